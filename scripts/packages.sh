# shellcheck shell=bash
# Sourced by the other scripts: makes sure that the system packages and toolchains they need are there.

# A linker and C headers, Mesa's Vulkan and GL drivers (which work without a GPU), what winit loads,
# and the libraries for sound and gamepads.
PLAY_PACKAGES=(gcc libc6-dev pkg-config libasound2-dev libudev-dev libvulkan1 mesa-vulkan-drivers libegl1 libgl1-mesa-dri
    libx11-xcb1 libxcursor1 libxi6 libxkbcommon-x11-0)

# Installs the packages to play with, and any others given, if they are missing.
need_packages() {
    need_only_packages "${PLAY_PACKAGES[@]}" "$@"
}

need_only_packages() {
    if ! command -v cargo >/dev/null; then
        echo "Texelstorm needs Rust 1.95 or newer: see https://rustup.rs" >&2
        exit 1
    fi
    local wanted=("$@") missing=() as_root=() package
    if ! command -v dpkg-query >/dev/null || ! command -v apt-get >/dev/null; then
        echo "On Linux, install your system's" \
            "equivalents of these Debian packages: ${wanted[*]}" >&2
        return
    fi
    for package in "${wanted[@]}"; do
        dpkg-query --show --showformat '${db:Status-Status}\n' "$package" 2>/dev/null |
            grep -x installed >/dev/null || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0

    echo "Installing system packages: ${missing[*]}" >&2
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# Runs a cargo command for another system, which takes its standard library. Where rustup cannot add that,
# conda-forge has it, with a compiler to match.
cargo_for() {
    local target=$1 command=$2 toolchain=$PWD/target/toolchains/$1 path=$PATH
    shift 2
    if ! rustup target add "$target" >&2; then
        if [ ! -d "$toolchain" ] && ! command -v micromamba >/dev/null; then
            echo "Rust's library for $target is missing. Install rustup or micromamba, and run this again." >&2
            exit 1
        fi
        [ -d "$toolchain" ] || micromamba create --quiet --yes -p "$toolchain" -c conda-forge rust=1.96.0 "rust-std-$target"
        path=$toolchain/bin:$PATH
    fi
    PATH=$path cargo "$command" --locked --target "$target" "$@"
}

# Installs Node.js if there is none, and the tools that check the page.
need_node() {
    command -v npm >/dev/null || need_only_packages nodejs npm
    [ web/node_modules -nt web/package-lock.json ] || npm ci --prefix web --silent >&2
}

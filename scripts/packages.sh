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
        echo "Texelstorm needs Rust 1.100 or newer: see https://rustup.rs" >&2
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
    # apt would fail, and not wait, if another of these scripts were using it.
    local in_turn=("${as_root[@]}" flock /var/lib/apt)
    "${in_turn[@]}" apt-get update -qq >&2
    "${in_turn[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# Runs a cargo command for another system, which takes its standard library.
cargo_for() {
    local target=$1 command=$2
    shift 2
    rustup target add "$target" >&2
    cargo "$command" --locked --target "$target" "$@"
}

# Installs the tools that check the page. Debian's own Node.js is too old for them.
need_node() {
    if ! node -e 'process.exit(parseInt(process.versions.node) >= 26 ? 0 : 1)' 2>/dev/null; then
        echo "The page needs Node.js 26 or newer: see https://nodejs.org" >&2
        exit 1
    fi
    [ web/node_modules -nt web/package-lock.json ] || npm ci --prefix web --silent >&2
}

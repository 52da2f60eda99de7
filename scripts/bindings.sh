# shellcheck shell=bash
# Sourced by the scripts that build the page and that check it.

source scripts/packages.sh

# Compiles the program for the page into target/web-bindings/, with the JavaScript that calls it and the types of that.
build_bindings() {
    need_only_packages gcc libc6-dev xz-utils
    need_node

    # Panic messages have paths in them, and the page should not give away where it was built.
    RUSTFLAGS="--remap-path-prefix=${CARGO_HOME:-$HOME/.cargo}/registry/src=" \
        cargo_for wasm32-unknown-unknown rustc --lib --crate-type cdylib --profile page --no-default-features --features web

    local wasm=target/wasm32-unknown-unknown/page/texelstorm.wasm
    local bindings=target/web-bindings
    if [ $wasm -nt $bindings/texelstorm.wasm.xz ]; then
        cargo run --locked --package bindgen-for-page -- $wasm $bindings
        xz --force --keep --check=crc32 --lzma2=preset=9e,dict=8MiB,pb=0,lc=4 $bindings/texelstorm_bg.wasm
        mv $bindings/texelstorm_bg.wasm.xz $bindings/texelstorm.wasm.xz
    fi
}

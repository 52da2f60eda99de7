// The built-in games are embedded by a macro, which cannot tell cargo what it read.
fn main() {
    println!("cargo::rerun-if-changed=shaders");
    println!("cargo::rerun-if-changed=assets");
}

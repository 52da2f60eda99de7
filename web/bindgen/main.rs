//! `wasm-bindgen --target web`, for `scripts/web`.
//!
//! That tool takes minutes to install, most of them for a test runner, and must have the version of the `wasm-bindgen`
//! crate. This is the library inside it, which the workspace's lock file keeps at the right version.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [wasm, folder] = arguments.as_slice() else { bail!("usage: bindgen-for-page WASM FOLDER") };
    Bindgen::new()
        .input_path(wasm)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(false)
        .remove_name_section(true)
        .generate(folder)
}

//! What `web/page.js` does for the program. Each function is described there.

use anyhow::{Error, anyhow};
use wasm_bindgen::prelude::{JsValue, wasm_bindgen};
use web_sys::{HtmlCanvasElement, js_sys::Uint8Array};

#[wasm_bindgen(raw_module = "./page.js")]
extern "C" {
    #[wasm_bindgen(js_name = newCanvas)]
    pub fn new_canvas() -> HtmlCanvasElement;

    #[wasm_bindgen(js_name = isContextLost)]
    pub fn is_context_lost(canvas: &HtmlCanvasElement) -> bool;

    #[wasm_bindgen(js_name = showProgress)]
    pub fn show_progress(text: &str, share: f64);

    #[wasm_bindgen(js_name = showGame)]
    pub fn show_game(name: &str, has_panels: bool, buttons: &str);

    #[wasm_bindgen(js_name = cartridgePath)]
    pub fn cartridge_path() -> Option<String>;

    #[wasm_bindgen(js_name = showEnd)]
    pub fn show_end(text: &str, has_failed: bool);

    pub fn tell(message: &str);

    #[wasm_bindgen(js_name = goToQuery)]
    pub fn go_to_query(query: &str);

    #[wasm_bindgen(js_name = startAgain)]
    pub fn start_again();

    #[wasm_bindgen(js_name = claimKey)]
    pub fn claim_key();

    #[wasm_bindgen(js_name = toggleFullScreen)]
    pub fn toggle_full_screen();

    #[wasm_bindgen(js_name = mayStartSound)]
    pub fn may_start_sound() -> bool;

    #[wasm_bindgen(js_name = describeBrowser)]
    pub fn describe_browser() -> String;

    pub fn copy(text: &str);

    pub fn download(name: &str, bytes: Vec<u8>);

    #[wasm_bindgen(catch, js_name = fetchFiles)]
    pub async fn fetch_files(paths: Vec<String>) -> Result<Vec<Uint8Array>, JsValue>;
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = console)]
    pub fn log(message: &str);

    #[wasm_bindgen(js_name = String)]
    fn text_of(value: &JsValue) -> String;
}

pub fn error_of(thrown: JsValue) -> Error {
    anyhow!(text_of(&thrown))
}

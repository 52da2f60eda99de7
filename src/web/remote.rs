//! What the page's menu and buttons can ask of the game in the canvas.

use super::tab::Request;
use crate::{app::Action, formats::MAX_SAVED_BYTES};
use wasm_bindgen::prelude::{JsError, wasm_bindgen};
use winit::event_loop::EventLoopProxy;

#[wasm_bindgen]
pub struct Remote {
    pub(super) tab: EventLoopProxy<Request>,
}

#[wasm_bindgen]
impl Remote {
    /// Presses or releases whatever has this name in the settings, such as `bomb` or `inspector`.
    pub fn hold(&self, name: &str, is_held: bool) -> Result<(), JsError> {
        let action = Action::named("keys", name).map_err(|error| JsError::new(&error.to_string()))?;
        self.send(Request::Hold(action, is_held));
        Ok(())
    }

    #[wasm_bindgen(js_name = openFile)]
    pub fn open_file(&self, name: String, bytes: Vec<u8>) {
        self.send(Request::OpenFile { name, bytes });
    }

    /// The largest file that `openFile` should be given.
    #[wasm_bindgen(js_name = maxFileBytes)]
    pub fn max_file_bytes() -> f64 {
        MAX_SAVED_BYTES as f64
    }

    #[wasm_bindgen(js_name = downloadReplay)]
    pub fn download_replay(&self) {
        self.send(Request::DownloadReplay);
    }

    pub fn paste(&self, text: String) {
        self.send(Request::Paste(text));
    }

    /// For when the page may be about to go.
    #[wasm_bindgen(js_name = backUp)]
    pub fn back_up(&self) {
        self.send(Request::BackUp);
    }

    fn send(&self, request: Request) {
        // The event loop lasts as long as the page.
        _ = self.tab.send_event(request);
    }
}

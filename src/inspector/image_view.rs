//! One of a game's images, shown in place of a texture.

use crate::game::Image;
use egui::{Color32, ColorImage, Rect, Scene, TextureHandle, TextureOptions, Ui, Vec2};
use image::imageops;

pub struct ImageView {
    pub name: String,
    /// With the key of the pixels that it was made from.
    texture: Option<(u128, Result<Uploaded, String>)>,
    /// The part that is in view. An empty one shows it all.
    in_view: Rect,
}

struct Uploaded {
    /// It is scaled down if the image is larger than the panels can take.
    handle: TextureHandle,
    size: Vec2,
}

impl ImageView {
    pub fn of(name: &str) -> ImageView {
        ImageView { name: name.to_owned(), texture: None, in_view: Rect::ZERO }
    }

    pub fn fit(&mut self) {
        self.in_view = Rect::ZERO;
    }

    pub fn ui(&mut self, ui: &mut Ui, image: &Image) {
        self.texture.take_if(|(key, _)| *key != image.key);
        let (_, texture) = self.texture.get_or_insert_with(|| (image.key, upload(ui, image)));
        match texture {
            Ok(Uploaded { handle, size }) => {
                ui.weak(format!("{}×{} pixels", size.x, size.y));
                let shown = egui::Image::new((handle.id(), *size)).bg_fill(Color32::from_gray(40));
                Scene::new().zoom_range(0.01..=64.0).show(ui, &mut self.in_view, |ui| ui.add(shown));
            }
            Err(cause) => _ = ui.colored_label(Color32::LIGHT_RED, &*cause),
        }
    }
}

fn upload(ui: &Ui, image: &Image) -> Result<Uploaded, String> {
    let mut pixels = image.decode().map_err(|cause| format!("{cause:#}"))?;
    let size = Vec2::new(pixels.width() as f32, pixels.height() as f32);
    let limit = ui.input(|input| input.max_texture_side) as u32;
    if pixels.width().max(pixels.height()) > limit {
        pixels = imageops::thumbnail(&pixels, pixels.width().min(limit), pixels.height().min(limit));
    }
    let sides = [pixels.width() as usize, pixels.height() as usize];
    let pixels = ColorImage::from_rgba_premultiplied(sides, &pixels);
    Ok(Uploaded { handle: ui.ctx().load_texture(&image.name, pixels, TextureOptions::NEAREST), size })
}

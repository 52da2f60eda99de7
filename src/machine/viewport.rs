//! Where on a target something is drawn.

use super::Region;
use crate::game::{FIELD, Texture};

/// A rectangle of the target, in its pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    pub corner: [u32; 2],
    pub size: [u32; 2],
}

impl Viewport {
    pub fn whole(target: &wgpu::TextureView) -> Viewport {
        Viewport { corner: [0, 0], size: Region::whole(target).size }
    }

    /// All of a layout's texture but its canvas.
    pub fn of_records(texture: &Texture) -> Viewport {
        Viewport { corner: [texture.canvas[0], 0], size: [texture.columns, texture.rows] }
    }

    /// The largest centred part that has the field's shape.
    pub fn letterboxed(self) -> Viewport {
        let scale = (self.size[0] as f32 / FIELD[0] as f32).min(self.size[1] as f32 / FIELD[1] as f32);
        let size = FIELD.map(|side| ((side as f32 * scale).round() as u32).max(1));
        Viewport { corner: [0, 1].map(|axis| self.corner[axis] + (self.size[axis] - size[axis]) / 2), size }
    }

    pub fn contains(self, point: [f64; 2]) -> bool {
        (0..2).all(|axis| {
            (0.0..f64::from(self.size[axis])).contains(&(point[axis] - f64::from(self.corner[axis])))
        })
    }

    /// The field pixel at this point of the target.
    pub fn field_pixel(self, point: [f64; 2]) -> [i32; 2] {
        [0, 1].map(|axis| {
            let across = (point[axis] - f64::from(self.corner[axis])) / f64::from(self.size[axis]);
            (across * f64::from(FIELD[axis])).floor() as i32
        })
    }

    /// Makes this the part of the target that a pass's vertices span.
    pub fn apply(self, render_pass: &mut wgpu::RenderPass) {
        let [x, y] = self.corner.map(|side| side as f32);
        let [width, height] = self.size.map(|side| side as f32);
        render_pass.set_viewport(x, y, width, height, 0.0, 1.0);
        self.clip(render_pass);
    }

    /// Keeps a pass from touching anything outside.
    pub fn clip(self, render_pass: &mut wgpu::RenderPass) {
        render_pass.set_scissor_rect(self.corner[0], self.corner[1], self.size[0], self.size[1]);
    }

    /// The part that is in both, if any is.
    pub fn within(self, other: Viewport) -> Option<Viewport> {
        let corner = [0, 1].map(|axis| self.corner[axis].max(other.corner[axis]));
        let end = [0, 1]
            .map(|axis| (self.corner[axis] + self.size[axis]).min(other.corner[axis] + other.size[axis]));
        let size = [0, 1].map(|axis| end[axis].saturating_sub(corner[axis]));
        if size.contains(&0) { None } else { Some(Viewport { corner, size }) }
    }
}

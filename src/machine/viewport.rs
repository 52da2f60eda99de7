//! Where on a target something is drawn.

use super::Region;
use crate::game::FIELD;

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

    /// The largest centred part that has the field's shape.
    pub fn letterboxed(self) -> Viewport {
        let scale = (self.size[0] as f32 / FIELD[0] as f32).min(self.size[1] as f32 / FIELD[1] as f32);
        let size = FIELD.map(|side| ((side as f32 * scale).round() as u32).max(1));
        Viewport { corner: [0, 1].map(|axis| self.corner[axis] + (self.size[axis] - size[axis]) / 2), size }
    }

    /// The field pixel at this point of the target.
    pub fn field_pixel(self, point: [f64; 2]) -> [i32; 2] {
        [0, 1].map(|axis| {
            let across = (point[axis] - f64::from(self.corner[axis])) / f64::from(self.size[axis]);
            (across * f64::from(FIELD[axis])).floor() as i32
        })
    }

    pub fn apply(self, render_pass: &mut wgpu::RenderPass) {
        let ([x, y], [width, height]) = (self.corner, self.size);
        render_pass.set_viewport(x as f32, y as f32, width as f32, height as f32, 0.0, 1.0);
        render_pass.set_scissor_rect(x, y, width, height);
    }
}

//! Arrows from what a texel read to the texel, over the picture or the texture.

use super::colour_of;
use crate::explain::{Explanation, Read};
use egui::{Color32, Painter, Pos2, emath::Rot2};

/// More would hide what is under them.
const MAX_ARROWS: usize = 48;
const HEAD_LENGTH: f32 = 9.0;

/// A read that has no place here is left out, and one that has is ringed even when there is nothing to point `to`.
pub fn draw(
    painter: &Painter,
    explanation: &Explanation,
    to: Option<Pos2>,
    place_of: impl Fn(&Read) -> Option<Pos2>,
) {
    let placed = explanation.reads.iter().filter_map(|read| Some((read, place_of(read)?)));
    // The ones that matter most come first, and so are drawn last.
    for (read, from) in placed.take(MAX_ARROWS).collect::<Vec<_>>().into_iter().rev() {
        let stroke = if read.is_decisive() && !read.is_remote {
            (2.5, colour_of(read.slot.record))
        } else {
            (1.0, Color32::from_white_alpha(70))
        };
        painter.circle_stroke(from, 4.0, stroke);
        if let Some(to) = to.filter(|to| to.distance(from) > HEAD_LENGTH / 2.0) {
            let back = (from - to).normalized() * HEAD_LENGTH;
            let [left, right] = [-0.4, 0.4].map(|angle| to + Rot2::from_angle(angle) * back);
            painter.line_segment([from, to], stroke);
            painter.line(vec![left, to, right], stroke);
        }
    }
}

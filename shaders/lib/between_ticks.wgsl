// @library
// For games that are drawn by draw passes, and so can be drawn between two ticks.

/// 0 at the previous tick, and 1 at the latest. @default
fn progress() -> f32 {
    return frame.progress;
}

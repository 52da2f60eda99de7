// For games that are drawn by draw passes, and so can be drawn between two ticks.

fn progress() -> f32 {
    return frame.progress;
}

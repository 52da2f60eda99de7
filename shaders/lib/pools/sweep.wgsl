// @library
// Whether two moving boxes touch at any moment of a tick, so that nothing can jump through anything.
//
// Seen from one box, the other's centre moves along a line. They touch if that line crosses a box as
// big as both together. It misses only if it lies wholly to one side of that box: along x, along y,
// or along its own normal.

/// The test counts in 64ths of a pixel, so that its products fit in 32 bits.
const SWEEP_SHIFT = vec2u(PIXEL_BITS - 6u);

/// One centre's line as seen from the other, with every length doubled to keep it whole.
struct Path {
    middle: vec2i,
    /// From the middle to the end.
    half: vec2i,
}

fn relative_path(at: vec2i, step: vec2i, other_at: vec2i, other_step: vec2i) -> Path {
    let start = (at - other_at) >> SWEEP_SHIFT;
    let end = (at + step - other_at - other_step) >> SWEEP_SHIFT;
    return Path(start + end, end - start);
}

/// `reach` is the sum of both boxes' reaches, and at most 512 pixels.
fn crosses(path: Path, reach: vec2i) -> bool {
    let box = (reach >> SWEEP_SHIFT) * 2;
    let half = abs(path.half);
    let off_line = abs(path.middle.x * path.half.y - path.middle.y * path.half.x);
    return all(abs(path.middle) < box + half) && off_line < max(box.x * half.y + box.y * half.x, 1);
}

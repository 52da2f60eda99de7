// @library
// Geometry in integers, which give the same bits on every GPU. Lengths count 4096ths of a pixel.

const PIXEL_BITS: u32 = 12u;
const PIXEL: i32 = 1i << PIXEL_BITS;
/// Enough for a position within 4096 pixels of the origin, either way.
const POSITION_BITS: u32 = 25u;
/// Enough for a speed below 32 pixels a tick, either way.
const SPEED_BITS: u32 = 18u;
const SPEED_LIMIT: i32 = (1i << (SPEED_BITS - 1u)) - 1;
const FIELD = vec2i(FIELD_PIXELS) * PIXEL;

/// Angles count 65536ths of a turn, clockwise on screen from the right.
const TURN: u32 = 65536u;
/// Sines count 16384ths.
const UNIT_BITS: u32 = 14u;
const UNIT: i32 = 1i << UNIT_BITS;

struct Box {
    centre: vec2i,
    /// Half the width and half the height.
    reach: vec2i,
}

fn pixels(x: i32, y: i32) -> vec2i {
    return vec2i(x, y) * PIXEL;
}

fn overlaps(a: Box, b: Box) -> bool {
    return all(abs(a.centre - b.centre) < a.reach + b.reach);
}

fn on_field(box: Box) -> bool {
    return overlaps(box, Box(FIELD / 2, FIELD / 2));
}

/// A polynomial over a quarter turn, mirrored for the others. It is within 0.0003 of the truth.
fn sine(angle: u32) -> i32 {
    let x = UNIT - abs(i32(angle % (TURN / 2u)) - UNIT);
    let squared = (x * x) >> UNIT_BITS;
    let inner = 42094 - ((4717 * squared) >> UNIT_BITS);
    let size = (x * (102913 - ((inner * squared) >> UNIT_BITS))) >> (UNIT_BITS + 2u);
    return select(size, -size, angle % TURN >= TURN / 2u);
}

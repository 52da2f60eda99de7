// @library
// From the state to the screen. Drawing may use floats, and counts in field pixels.

/// It is a single record of the state. Its clock counts the ticks that have been played. @required
struct Game {
    clock: u32,
}

const SCREEN = vec2f(FIELD_PIXELS);
const MIDDLE = SCREEN / 2.0;
const TAU = 6.2831853;
const QUAD_VERTICES: u32 = 6u;
/// Nothing flies this many pixels in one tick, so such a step is a jump.
const JUMP = 48.0;

fn in_pixels(at: vec2i) -> vec2f {
    return vec2f(at) / f32(PIXEL);
}

/// Where to draw something, sliding from its last place unless it is new or has jumped.
fn glide(was_alive: bool, was_at: vec2i, at: vec2i) -> vec2f {
    let slides = was_alive && length(in_pixels(at - was_at)) < JUMP;
    return mix(in_pixels(was_at), in_pixels(at), select(1.0, progress(), slides));
}

/// How much of a tick the display is behind the state. In a pause, none.
fn lag() -> f32 {
    return select(0.0, 1.0 - progress(), previous_game().clock + 1u == load_game().clock);
}

/// The game's clock, between ticks.
fn time() -> f32 {
    return f32(load_game().clock) - lag();
}

/// Rises from 0 at an event to 1 some ticks later. It is 1 for an event that never happened.
fn elapsed(event: u32, ticks: f32) -> f32 {
    return select(saturate((time() - f32(event)) / ticks), 1.0, event == 0u);
}

/// From (0, 0) to (1, 1). Both triangles wind the same way.
fn quad_corner(vertex: u32) -> vec2f {
    let corner = vertex % QUAD_VERTICES;
    return vec2f(vec2(corner == 1u || corner == 2u || corner == 4u, corner == 2u || corner >= 4u));
}

fn clip_position(at: vec2f) -> vec4f {
    return vec4f(at / SCREEN * vec2f(2.0, -2.0) + vec2f(-1.0, 1.0), 0.0, 1.0);
}

// The whole field as one quad.

struct ScreenCorner {
    @builtin(position) position: vec4f,
    @location(0) at: vec2f,
    /// The same from 0 to 1, with y first.
    @location(1) point: vec2f,
}

@vertex
fn place_screen(@builtin(vertex_index) vertex: u32) -> ScreenCorner {
    let at = quad_corner(vertex) * SCREEN;
    return ScreenCorner(clip_position(at), at, quad_corner(vertex).yx);
}

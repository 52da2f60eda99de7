// What every game is given, besides the constants, bindings and functions that are generated for it.

/// All that a tick knows of the outside world.
struct Input {
    /// 0 during set-up. It never stops, even in a pause.
    tick: u32,
    /// The `BUTTON_` bits that are held.
    buttons: u32,
    /// The mouse or the finger, in whole field pixels.
    pointer: vec2i,
    /// The same for a whole run. Random numbers are made from it.
    seed: u32,
    /// 1 while the window has the keyboard, and when there is no window.
    focused: u32,
    /// A gamepad's stick, up to `FULL_STICK` from the middle. Past halfway it also holds a direction's button.
    stick: vec2i,
}

/// All that a draw pass knows besides the state.
struct Frame {
    /// The picture, in screen pixels.
    size: vec2f,
    /// How far the display is from the previous tick (0) to the latest (1).
    progress: f32,
}

/// Up to 32 ASCII letters, four to a word with the first in the low byte. Any other text is kept by the host, and this
/// only says which it is.
struct Text {
    length: u32,
    head: vec4u,
    tail: vec4u,
}

/// One frame of a sprite, in the pixels of `sprite_sheet`. Further frames follow like words on a page.
struct Art {
    corner: vec2f,
    size: vec2f,
    /// How many frames there are to a row.
    columns: u32,
}

/// The default vertex shader: one triangle that covers the target.
@vertex
fn whole_target(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    return vec4f(select(-1.0, 3.0, vertex == 1u), select(-1.0, 3.0, vertex == 2u), 0.0, 1.0);
}

// A field's place is a constant, so each `& 31u` costs nothing. It shows that the shift needs no guard.
fn unsigned_field(word: u32, shift: u32, bits: u32) -> u32 {
    return (word << ((32u - shift - bits) & 31u)) >> ((32u - bits) & 31u);
}

fn signed_field(word: u32, shift: u32, bits: u32) -> i32 {
    return i32(word << ((32u - shift - bits) & 31u)) >> ((32u - bits) & 31u);
}

/// A value that does not fit wraps round, and leaves its neighbours alone.
fn placed_field(value: u32, shift: u32, bits: u32) -> u32 {
    return (value << ((32u - bits) & 31u)) >> ((32u - shift - bits) & 31u);
}

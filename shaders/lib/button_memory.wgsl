// @library
// Remembers the buttons from one tick to the next, so that a game's own records need not.

/// What the player was doing. @in(button_memory)
struct ButtonMemory {
    /// The `BUTTON_` bits that were held.
    buttons: u32,
}

fn last_buttons() -> u32 {
    return previous_button_memory().buttons;
}

@fragment
fn remember_buttons(@builtin(position) position: vec4f) -> @location(0) vec4u {
    return pack_button_memory(ButtonMemory(input.buttons), vec2u(position.xy));
}

/// All that has been seen. @in(state)
struct Seen {
    /// Presses. @axes(left, right, special, second)
    presses: vec4u,
    /// Notches.
    wheel: i32,
    /// The pointer. @axes(x, y)
    at: vec2i,
    /// The second player's stick, added up.
    pushed: i32,
}

@fragment
fn tick(@builtin(position) position: vec4f) -> @location(0) vec4u {
    var seen = load_seen();
    let second = button_of(1u, BUTTON_UP);
    seen.presses += vec4u(vec4(pressed(BUTTON_CLICK), pressed(BUTTON_RIGHT_CLICK), pressed(BUTTON_SPECIAL), pressed(second)));
    seen.wheel += i32(held(BUTTON_WHEEL_UP)) - i32(held(BUTTON_WHEEL_DOWN));
    seen.at = input.pointer;
    seen.pushed += input.second_stick.x;
    return pack_seen(seen, vec2u(position.xy));
}

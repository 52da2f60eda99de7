// Lesson 2: input, and a ship that moves.

const SPEED = 9;
const MARGIN = vec2i(40, 40);

/// The ship. @in(state)
struct Ship {
    /// Its centre, in pixels. @axes(x, y)
    at: vec2i,
}

fn held(button: u32) -> bool {
    return (input.buttons & button) != 0u;
}

/// -1, 0 or 1.
fn axis(less: u32, more: u32) -> i32 {
    return i32(held(more)) - i32(held(less));
}

fn next_ship() -> Ship {
    if input.tick == 0u { return Ship(vec2i(300, 540)); }

    var ship = load_ship();
    let direction = vec2i(axis(BUTTON_LEFT, BUTTON_RIGHT), axis(BUTTON_UP, BUTTON_DOWN));
    ship.at += direction * SPEED;
    ship.at = clamp(ship.at, MARGIN, vec2i(FIELD_PIXELS) - MARGIN);
    return ship;
}

@fragment
fn tick(@builtin(position) position: vec4f) -> @location(0) vec4u {
    return pack_ship(next_ship(), vec2u(position.xy));
}

@fragment
fn picture(pixel: Pixel) -> @location(0) vec4f {
    let ship = load_ship();
    var colour = mix(NIGHT, SLATE, numeral(pixel.at, vec2f(1860.0, 60.0), 20.0, u32(ship.at.x)));
    colour = mix(colour, SLATE, numeral(pixel.at, vec2f(1860.0, 200.0), 20.0, u32(ship.at.y)));
    return mix(colour, SKY, arrowhead(pixel.at, vec2f(ship.at)));
}

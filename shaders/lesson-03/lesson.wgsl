// Lesson 3: packing fields into bits, and fixed point. Two ships obey one rule and store the same word.

/// One pixel. Positions and speeds count 256ths of it.
const PIXEL = 256;
const THRUST = 20;
const TOP_SPEED = 7 * PIXEL;

/// The upper ship, packed by hand. @in(state)
struct ByHand {
    /// Its x in the low 20 bits, and its speed in the high 12.
    word: u32,
}

/// The lower ship, packed by the host. @in(state)
struct Ship {
    /// In pixels. @bits(20) @fraction(8)
    x: u32,
    /// In pixels a tick. @bits(12) @fraction(8)
    speed: i32,
}

fn packed(ship: Ship) -> u32 {
    return (ship.x & 0xfffffu) | (u32(ship.speed) << 20u);
}

fn unpacked(word: u32) -> Ship {
    // Shifting a signed number down copies its top bit, so a negative speed stays negative.
    return Ship(word & 0xfffffu, i32(word) >> 20u);
}

fn flown(old: Ship) -> Ship {
    if input.tick == 0u { return Ship(u32(300 * PIXEL), 2 * PIXEL); }

    let push = i32((input.buttons & BUTTON_RIGHT) != 0u) - i32((input.buttons & BUTTON_LEFT) != 0u);
    var speed = clamp(old.speed + push * THRUST, -TOP_SPEED, TOP_SPEED);
    let x = i32(old.x) + speed;
    if x < 40 * PIXEL { speed = abs(speed); }
    if x > 1880 * PIXEL { speed = -abs(speed); }
    return Ship(u32(i32(old.x) + speed), speed);
}

@fragment
fn tick(@builtin(position) position: vec4f) -> @location(0) vec4u {
    let texel = vec2u(position.xy);
    if holds_ship(texel) { return pack_ship(flown(load_ship()), texel); }
    return vec4u(packed(flown(unpacked(load_by_hand().word))), 0u, 0u, 0u);
}

@fragment
fn picture(pixel: Pixel) -> @location(0) vec4f {
    let upper = load_by_hand().word;
    let lower = textureLoad(state_texture, ship_texel(0u), 0).r;
    let field = select(SKY, GOLD, pixel.at.x < 760.0);
    let colour = mix(NIGHT, field, lamps(pixel.at, 420.0, upper) + lamps(pixel.at, 660.0, lower));
    let upper_ship = arrowhead(pixel.at, vec2f(f32(unpacked(upper).x) / PIXEL, 260.0));
    let lower_ship = arrowhead(pixel.at, vec2f(f32(load_ship().x) / PIXEL, 820.0));
    return mix(colour, SKY, upper_ship + lower_ship);
}

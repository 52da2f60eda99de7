// @library
// Angles, and the bullet patterns that are made of them. A pattern says where bullet `index` of a
// volley of `count` is headed.

fn polar(angle: u32, length: i32) -> vec2i {
    let unit = vec2i(sine(angle + TURN / 4u), sine(angle));
    // In two halves, because the whole product would not fit.
    return unit * (length >> UNIT_BITS) + ((unit * (length & (UNIT - 1)) + UNIT / 2) >> vec2u(UNIT_BITS));
}

/// The angle of an offset, to within a tenth of a degree: an arctangent over one octant, mirrored.
fn angle_of(offset: vec2i) -> u32 {
    let sides = vec2u(abs(offset)) >> vec2u(8u);
    let slope = (min(sides.x, sides.y) << UNIT_BITS) / max(max(sides.x, sides.y), 1u);
    let bulge = (slope * (u32(UNIT) - slope)) >> UNIT_BITS;
    var angle = slope / 2u + ((bulge * (2552u + ((692u * slope) >> UNIT_BITS))) >> UNIT_BITS);
    if sides.y > sides.x { angle = TURN / 4u - angle; }
    if offset.x < 0 { angle = TURN / 2u - angle; }
    if offset.y < 0 { angle = TURN - angle; }
    return angle % TURN;
}

/// Scales a value below 2^17 by a sine, or by any other number of 16384ths up to one.
fn scaled(value: i32, by: i32) -> i32 {
    return (value * by) >> UNIT_BITS;
}

/// How far through its volley a bullet is, in 65536ths. A huge volley goes in steps, so that the product fits.
fn share(index: u32, count: u32) -> u32 {
    let coarse = select(0u, 6u, count >= TURN);
    return ((index >> coarse) << 16u) / max(count >> coarse, 1u);
}

/// Evenly all the way round.
fn ring(index: u32, count: u32) -> u32 {
    return share(index, count);
}

/// Evenly over `spread`, with `heading` in the middle.
fn fan(index: u32, count: u32, heading: u32, spread: u32) -> u32 {
    return heading - spread / 2u + ((share(2u * index + 1u, 2u * count) * spread) >> 16u);
}

/// A ring that has turned a little further each time that it is fired.
fn spiral(index: u32, count: u32, time: u32, turn_per_tick: u32) -> u32 {
    return ring(index, count) + time * turn_per_tick;
}

/// The velocity of a ring whose speed swells into petals.
fn flower(angle: u32, petals: u32, speed: i32) -> vec2i {
    return polar(angle, speed + scaled(speed >> 1u, abs(sine(angle * petals / 2u))));
}

// @library
// The table of motions, baked once from the game's `motion(row)`.
//
// On each tick a bullet's velocity is multiplied by its row's `spin` as a complex number, which both
// turns it and speeds it up or slows it, and then `pull` is added. After a while it moves on to
// another row. A sharp change of course is a row with a big turn that lasts one tick.

const MOTIONS: u32 = 128u;
/// A bullet that reaches this row vanishes.
const MOTION_GONE = MOTIONS - 1u;
const SPIN_BITS: u32 = 13u;
/// The gain that leaves a speed as it is. The most is 1.4 times this.
const SAME_SPEED: i32 = 1i << SPIN_BITS;

/// One way for a bullet to fly. @pool(MOTIONS) @in(motions)
struct Motion {
    /// Multiplies the velocity on each tick. @axes(along, across) @bits(16) @fraction(SPIN_BITS)
    spin: vec2i,
    /// Added to the velocity on each tick. @axes(ax, ay) @bits(16) @fraction(PIXEL_BITS)
    pull: vec2i,
    /// How many ticks it lasts, or 0 for ever. @bits(11)
    lasts: u32,
    /// The row that comes next. @bits(7)
    then: u32,
}

const STRAIGHT = Motion(vec2i(SAME_SPEED, 0), vec2i(0), 0u, 0u);

/// `turn` is an angle per tick, clockwise.
fn curving(turn: i32, gain: i32) -> Motion {
    return Motion(polar(u32(turn), gain), vec2i(0), 0u, 0u);
}

fn lasting(ticks: u32, first: Motion, then: u32) -> Motion {
    return Motion(first.spin, first.pull, ticks, then);
}

fn steered_by_motion(old: Bullet) -> Bullet {
    var bullet = old;
    let row = load_motion(old.motion);
    let spun = old.velocity * row.spin.x + vec2i(-old.velocity.y, old.velocity.x) * row.spin.y;
    bullet.velocity = within_speed_limit(((spun + SAME_SPEED / 2) >> vec2u(SPIN_BITS)) + row.pull);
    bullet.age += 1u;
    if row.lasts != 0u && bullet.age >= row.lasts {
        bullet.motion = row.then;
        bullet.age = 0u;
    }
    return bullet;
}

fn within_speed_limit(velocity: vec2i) -> vec2i {
    return clamp(velocity, vec2i(-SPEED_LIMIT), vec2i(SPEED_LIMIT));
}

@fragment
fn bake_motions(@builtin(position) position: vec4f) -> @location(0) vec4u {
    let texel = vec2u(position.xy);
    return pack_motion(motion(motion_slot(texel)), texel);
}

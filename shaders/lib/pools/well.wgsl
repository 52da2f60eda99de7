// @library
// The well, which catches bullets and throws them back, and the wave, which turns them to gold.
//
// A bullet keeps its slot through all of this, and changes only its side:
//
//   hostile, if it is not heavy --+
//   loose (debris) ---------------+--> held --> thrown --> spent on an enemy or on scenery, or off the field
//                                       +-----> loose, if the well spills
//   hostile ------------------------------> gold --> banked
//
// So none can be lost or doubled on the way. One that has just changed sides has an age of 1, and cannot end on that
// tick. One that has just been spent or banked is no longer alive, but stays for a tick. census.wgsl counts by those signs.
//
// bullets.wgsl has already moved every bullet as if it were hostile. These passes write over those that are not. They are passes of
// their own so that they can be left out, by a quad with no size, for as long as there is nothing for them to do.

/// It says what the well and the wave do on this tick. @required
fn well_this_tick() -> Well {
    return Well();
}

/// Where gold flies to. @default
const BANK_AT = vec2i(140 * PIXEL, 80 * PIXEL);
/// The hue of a bullet that has been spilled. @default
const SPILLED_HUE = 0u;

/// Its lengths are whole pixels.
struct Well {
    /// How far from the ship it catches. At 0 it is closed, and lets go of all that it holds.
    reach: i32,
    /// Whether it then drops them, rather than throwing them.
    spills: bool,
    /// How many it holds, which widens their ring.
    held: u32,
    /// Two angles: where the river goes, and how wide it is.
    heading: u32,
    spread: u32,
    /// The wave is a disc. Its centre is a position like any other.
    wave_at: vec2i,
    wave_reach: i32,
}

const MAX_BULLET_AGE = 2047u;
const INNER_ORBIT = 58;
const WIDEST_RING = 120u;
/// Gold that keeps missing the bank is paid in after this long anyway.
const MAX_GOLD_TICKS = 150u;

fn is_within(offset: vec2i, reach: i32) -> bool {
    let whole = offset >> vec2u(PIXEL_BITS);
    return dot(whole, whole) < reach * reach;
}

/// Within a twentieth of the truth.
fn rough_length(offset: vec2i) -> i32 {
    let sides = abs(offset);
    return (max(sides.x, sides.y) * 31 + min(sides.x, sides.y) * 13) >> 5u;
}

fn is_catchable(bullet: Bullet) -> bool {
    return bullet.side == SIDE_LOOSE || (bullet.side == SIDE_HOSTILE && !bullet.heavy);
}

fn side_on_this_tick(bullet: Bullet, ship: Ship, well: Well) -> u32 {
    var side = bullet.side;
    if bullet.side == SIDE_HELD && well.reach == 0 { side = select(SIDE_THROWN, SIDE_LOOSE, well.spills); }
    if bullet.side == SIDE_HOSTILE && is_within(bullet.at - well.wave_at, well.wave_reach) { side = SIDE_GOLD; }
    if is_catchable(bullet) && is_within(bullet.at - ship.at, well.reach) { side = SIDE_HELD; }
    return side;
}

struct WellCover {
    @builtin(position) position: vec4f,
    /// Where the ship starts, and how far it moves.
    @location(0) @interpolate(flat) ship: vec4i,
    /// The well's reach, whether it spills, how many it holds, and its heading.
    @location(1) @interpolate(flat) well: vec4u,
    /// The wave's centre and reach, and the river's spread.
    @location(2) @interpolate(flat) wave: vec4i,
}

fn well_cover(vertex: u32, ship: Ship, well: Well, is_needed: bool) -> WellCover {
    let position = select(vec4f(0.0, 0.0, 0.0, 1.0), over_all_bullets(vertex), is_needed && !ship.bombing && !paused() && !wiping());
    let about_well = vec4u(u32(well.reach), u32(well.spills), well.held, well.heading);
    return WellCover(position, vec4i(ship.at, ship.step), about_well, vec4i(well.wave_at, well.wave_reach, i32(well.spread)));
}

fn well_of(given: WellCover) -> Well {
    return Well(i32(given.well.x), given.well.y != 0u, given.well.z, given.well.w, u32(given.wave.w), given.wave.xy, given.wave.z);
}

@vertex
fn cover_friends(@builtin(vertex_index) vertex: u32) -> WellCover {
    let well = well_this_tick();
    let has_friends = total(BULLET_POOL)[NOTABLE] > previous_outcome().grazes;
    return well_cover(vertex, ship_this_tick(), well, has_friends || well.reach > 0 || well.wave_reach > 0);
}

@fragment
fn move_friends(given: WellCover) -> @location(0) vec4u {
    let texel = vec2u(given.position.xy);
    let old = unpack_bullet(textureLoad(bullets_texture, texel, 0));
    let ship = Ship(given.ship.xy, given.ship.zw, false, false, false);
    let well = well_of(given);
    var bullet = old;
    bullet.side = side_on_this_tick(old, ship, well);
    if !old.alive || bullet.side == SIDE_HOSTILE || old.side == SIDE_THROWN { discard; }

    bullet.contact = CONTACT_NONE;
    bullet.age = select(1u, min(old.age + 1u, MAX_BULLET_AGE), bullet.side == old.side);
    if bullet.side == SIDE_LOOSE && old.side == SIDE_HELD { bullet.hue = SPILLED_HUE; }
    switch bullet.side {
        case SIDE_HELD { bullet = bent_towards(bullet, orbit_velocity(bullet, scramble(bullet_slot(texel)), ship, well)); }
        case SIDE_GOLD { bullet = next_gold(bullet); }
        case SIDE_LOOSE { bullet = next_loose(bullet); }
        // One that has just been thrown goes straight on, and is river.wgsl's from the next tick.
        default {}
    }
    bullet.at += bullet.velocity;
    return pack_bullet(bullet, texel);
}

/// It takes up a quarter of the difference on each tick, and so bends rather than turns.
fn bent_towards(old: Bullet, wanted_velocity: vec2i) -> Bullet {
    var bullet = old;
    bullet.velocity = within_speed_limit(old.velocity + ((wanted_velocity - old.velocity) >> vec2u(2u)));
    return bullet;
}

/// Each makes for a point a little further round a circle of its own. The inner circles turn faster.
fn orbit_velocity(bullet: Bullet, dice: u32, ship: Ship, well: Well) -> vec2i {
    let radius = INNER_ORBIT + i32(dice % 256u * min(16u + well.held / 16u, WIDEST_RING) / 256u);
    let offset = bullet.at - ship.at;
    let ahead = polar(angle_of(offset) + u32(7000 - 24 * radius), radius * PIXEL);
    return ship.step + ((ahead - offset) >> vec2u(2u));
}

/// A vector of about this length, in the direction of an offset.
fn towards(offset: vec2i, length: i32) -> vec2i {
    return (offset >> vec2u(PIXEL_BITS)) * i32(u32(length) / u32(max(rough_length(offset) >> PIXEL_BITS, 1)));
}

fn ended(old: Bullet) -> Bullet {
    var bullet = old;
    bullet.alive = false;
    bullet.contact = CONTACT_HIT;
    return bullet;
}

/// It hangs for a moment where the wave found it, and then gathers speed.
fn next_gold(old: Bullet) -> Bullet {
    let to_bank = BANK_AT - old.at;
    if old.age > 1u && (is_within(to_bank, 48) || old.age >= MAX_GOLD_TICKS) { return ended(old); }
    return bent_towards(old, towards(to_bank, min(i32(old.age * old.age) * (PIXEL / 64), 30 * PIXEL)));
}

fn next_loose(old: Bullet) -> Bullet {
    if !on_field(Box(old.at, vec2i(8 * PIXEL))) { return Bullet(); }
    var bullet = old;
    bullet.velocity.x += (-3 * PIXEL - bullet.velocity.x) >> 7u;
    bullet.velocity.y = min(bullet.velocity.y + PIXEL / 16, 12 * PIXEL);
    return bullet;
}

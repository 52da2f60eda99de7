// Lasers. Each is a curve from its enemy, shown as a hairline for a second before the beam runs along it.
// Each enemy's slot has six of its own, so none needs to find a free one, and they go out with their gun.

const LASERS_EACH = 6u;
const LASERS: u32 = ENEMIES * LASERS_EACH;
const LASER_PIECES = 16u;
const LASER_LENGTH = 2400 * PIXEL;
const LASER_RADIUS = 13 * PIXEL;
const WARNING_TICKS = 64u;
const BURNING_TICKS = 40u;

/// A beam, or the warning of one. @pool(LASERS) @in(lasers)
struct Laser {
    /// Whether this slot is in use.
    alive: bool,
    /// Where it starts, in field pixels. @axes(x, y) @bits(POSITION_BITS) @fraction(PIXEL_BITS)
    at: vec2i,
    /// The angle that it sets off at. @bits(16)
    heading: u32,
    /// How far that has turned by its end. @bits(17)
    bend: i32,
    /// Ticks since the warning began. @bits(8)
    age: u32,
    /// Whether it met the ship on this tick.
    touching: bool,
}

fn laser_point(laser: Laser, piece: u32) -> vec2i {
    let control = laser.at + polar(laser.heading, LASER_LENGTH / 3);
    let end = control + polar(laser.heading + u32(laser.bend), LASER_LENGTH * 2 / 3);
    return quadratic(laser.at, control, end, i32(piece * u32(UNIT) / LASER_PIECES));
}

/// The beam swells and fades, reaching each piece a tick after the one before.
fn laser_radius(laser: Laser, piece: u32) -> i32 {
    let burned = i32(laser.age) - i32(WARNING_TICKS + piece);
    return clamp(min(burned, i32(BURNING_TICKS) - burned), 0, 8) * (LASER_RADIUS / 8);
}

fn laser_stroke(laser: Laser, piece: u32) -> Stroke {
    let radii = vec2i(laser_radius(laser, piece), laser_radius(laser, piece + 1u));
    return Stroke(laser_point(laser, piece), laser_point(laser, piece + 1u), radii);
}

/// Lasers have a pass of their own because a software driver runs every branch of a shader for every texel.
@fragment
fn update_lasers(@builtin(position) position: vec4f) -> @location(0) vec4u {
    let texel = vec2u(position.xy);
    let game = updated_game();
    if game.clock <= 1u || !holds_laser(texel) { return vec4u(0u); }
    if game.phase == PHASE_PAUSED { return textureLoad(lasers_texture, texel, 0); }
    return pack_laser(next_laser(laser_slot(texel), game, updated_player()), texel);
}

fn next_laser(slot: u32, game: Game, player: Player) -> Laser {
    let enemy = updated_enemy(slot / LASERS_EACH);
    if !enemy.alive || enemy.kind == KIND_BUD || is_clearing(game, player) { return Laser(); }

    var laser = previous_laser(slot);
    laser.age += 1u;
    let squad = squad_of(enemy);
    let body = previous_body();
    var index = slot % LASERS_EACH;
    var own: Barrel;
    for (var number = 0u; number < barrels_of(squad) && belongs_to(enemy, squad); number++) {
        let barrel = barrel_of(squad, number, game.difficulty, body);
        let pattern = barrel.pattern;
        let is_laser = pattern.figure == FIGURE_LASER && (barrel.hand == 1 || pattern.paired);
        let lasers = select(0u, pattern.arms * pattern.count, is_laser);
        if index < lasers {
            own = barrel;
            break;
        }
        index -= lasers;
    }
    if is_firing(own, enemy) && on_field(Box(enemy.at, vec2i(0))) { laser = new_laser(own, enemy, index); }
    if !laser.alive || !own.can_fire || laser.age > WARNING_TICKS + LASER_PIECES + BURNING_TICKS { return Laser(); }

    laser.at = enemy.at + own.offset;
    laser.touching = false;
    for (var piece = 0u; laser.age > WARNING_TICKS && piece < LASER_PIECES; piece++) {
        laser.touching |= burns(laser_stroke(laser, piece), player);
    }
    return laser;
}

fn new_laser(barrel: Barrel, enemy: Enemy, index: u32) -> Laser {
    let pattern = barrel.pattern;
    let place = index % pattern.count;
    let heading = fan(place, pattern.count, arm_heading(barrel, enemy, index / pattern.count), u32(angle(i32(pattern.spread))));
    let outwards = select(sign(i32(2u * place + 1u) - i32(pattern.count)), barrel.hand, pattern.count == 1u);
    return Laser(true, enemy.at, heading % TURN, angle(pattern.bend) * outwards, 0u, false);
}

/// Only the bright middle of a beam hurts.
fn burns(beam: Stroke, player: Player) -> bool {
    let core = Stroke(beam.a, beam.b, beam.radii >> vec2u(1u));
    return all(beam.radii > vec2i(0)) && sweeps(core, previous_player().at, player.at, HIT_REACH.x);
}

fn is_burned() -> bool {
    var is_touching = false;
    let lasers = updated_plan().top[ENEMY_POOL] * LASERS_EACH;
    for (var slot = 0u; slot < lasers; slot++) { is_touching |= previous_laser(slot).touching; }
    for (var slot = 0u; slot < STRUTS; slot++) { is_touching |= previous_strut(slot).touching; }
    return is_touching;
}

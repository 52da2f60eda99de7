// Every newborn stands still, and its position says which request it came from.

/// @define
const BULLETS: u32 = 100u;
/// @define
const ENEMIES: u32 = 10u;
/// @define
const SHOTS: u32 = 10u;
/// @define
const PARTICLES: u32 = 10u;

const BULLETS_WRAP = false;
const HIT_REACH = vec2i(3, 2) * PIXEL;
const GRAZE_REACH = vec2i(24, 20) * PIXEL;
const SHOT_REACH = vec2i(2, 5) * PIXEL;

/// The pools' totals, and what to ask of them. @in(state)
struct Game {
    /// As in any game. @bits(2) @enum(PHASE_)
    phase: u32,
    /// As in any game.
    clock: u32,
    /// As in any game.
    buttons: u32,
    /// For the coming tick only. @axes(bullets_wanted, enemies_wanted, shots_wanted, particles_wanted)
    wanted: vec4u,
    /// On this tick. @axes(bullets, hits, grazes)
    bullet_totals: vec3u,
    /// On this tick. @axes(enemies, rams, points)
    enemy_totals: vec3u,
    /// Which of `patterned` the game's own bullets take, or 0.
    pattern: u32,
}

/// The ship. @in(state)
struct Player {
    /// Where it starts each tick. @axes(x, y) @fraction(PIXEL_BITS)
    at: vec2i,
    /// How far it moves. @axes(vx, vy) @fraction(PIXEL_BITS)
    step: vec2i,
    /// Whether it touches anything.
    solid: bool,
}

fn next_game() -> Game {
    let clock = select(now(), load_game().clock, paused());
    return Game(phase(), clock, input.buttons, vec4u(0u), total(BULLET_POOL).xyz, total(ENEMY_POOL).xyz, 0u);
}

fn next_player() -> Player { return load_player(); }
fn game_wants() -> vec4u { return load_game().wanted; }

fn ship_this_tick() -> Ship {
    let player = load_player();
    return Ship(player.at, player.step, player.solid, player.solid, held(BUTTON_BOMB));
}

fn signature(asked: Request) -> vec2i {
    return vec2i(i32(asked.index), i32(asked.source));
}

fn patterned(index: u32, count: u32) -> vec2i {
    switch load_game().pattern {
        case 1u { return polar(ring(index, count), 4 * PIXEL); }
        case 2u { return polar(fan(index, count, angle_of(load_player().at), TURN / 4u), 4 * PIXEL); }
        case 3u { return polar(spiral(index, count, 10u, TURN / 128u), 4 * PIXEL); }
        case 4u { return flower(ring(index, count), 5u, 4 * PIXEL); }
        default { return vec2i(0); }
    }
}

fn new_bullet(asked: Request) -> Bullet { return bullet_of(signature(asked), patterned(asked.index, granted(BULLET_POOL)), 0u, 0u, 0u); }
fn new_enemy(asked: Request) -> Enemy { return enemy_of(0u, 0u, signature(asked)); }
fn new_shot(asked: Request) -> Shot { return Shot(true, signature(asked), vec2i(0)); }
fn new_particle(asked: Request) -> Particle { return Particle(true, signature(asked), vec2i(0), 99u, 0u); }

fn traits(kind: u32) -> Traits { return Traits(9u, pixels(1 + 4 * i32(kind), 2 + 3 * i32(kind)), 7u, 1000u); }
fn piloted(enemy: Enemy) -> Enemy { return enemy; }
fn sparks(enemy: Enemy) -> u32 { return select(0u, enemy.pattern, enemy.alive); }

fn motion(row: u32) -> Motion {
    switch row {
        case 1u { return Motion(STRAIGHT.spin, vec2i(0, PIXEL / 8), 0u, 0u); }
        case 2u { return curving(0, SAME_SPEED + SAME_SPEED / 64); }
        case 3u { return curving(-i32(TURN / 256u), SAME_SPEED); }
        case 4u { return lasting(20u, STRAIGHT, 5u); }
        case 5u { return lasting(1u, curving(i32(TURN / 4u), SAME_SPEED), 0u); }
        case 6u { return lasting(30u, STRAIGHT, MOTION_GONE); }
        default { return STRAIGHT; }
    }
}

fn bullet_look(bullet: Bullet) -> Look { return Look(); }
fn particle_look(particle: Particle) -> Look { return Look(); }

fn obstructed(at: vec2i) -> bool {
    return false;
}

// Storm: how long can you last? An eye pours out walls of bullets with corridors between them, and
// grows fiercer until the pool is full. Sentinels circle it and shoot at you.
//
// This file keeps the score and says what to spawn. Then read player.wgsl, eye.wgsl and sentinels.wgsl.
// The moving, spawning and colliding is all done by ../lib/pools.

/// How many bullets can be alive at once. @define(1, 1048576)
const BULLETS: u32 = 1048576u;
/// How many sentinels can be alive at once. @define(1, 4096)
const ENEMIES: u32 = 12u;
/// How many shots can be in flight at once. @define(1, 4096)
const SHOTS: u32 = 32u;
/// How many sparks can be alight at once. @define(1, 32768)
const PARTICLES: u32 = 1024u;

/// How fierce it is at the start. At 255 it starts at its height, and keeps no score. @define(0, 255)
const FIRST_INTENSITY: u32 = 0u;

const BULLETS_WRAP = false;
const FULL_INTENSITY = 255u;
const TICKS_PER_INTENSITY = 40u;
const POINTS_FOR_GRAZE = 5u;

/// The game as a whole. @in(state)
struct Game {
    /// Playing, paused or lost. @bits(2) @enum(PHASE_)
    phase: u32,
    /// Points so far.
    score: u32,
    /// Whether the shader flies the ship.
    autopilot: bool,
    /// Whether everything passes through the ship.
    ghost: bool,
    /// How fierce the storm is. At 255 it fills the pool. @bits(8)
    intensity: u32,
    /// How many bullets are alive. @bits(21)
    bullets: u32,
    /// Ticks played, from 1. It stops in a pause. @bits(TIME_BITS)
    clock: u32,
    /// What was held on the last tick, to tell a press from a hold. @bits(9)
    buttons: u32,
    /// When the game was lost. @bits(TIME_BITS)
    ended_at: u32,
}

fn next_game() -> Game {
    var game = previous_game();
    if wiping() { return Game(PHASE_PLAY, 0u, game.autopilot, game.ghost, FIRST_INTENSITY, 0u, 0u, input.buttons, 0u); }
    if input.tick == 0u { game.intensity = FIRST_INTENSITY; }
    game.phase = phase();
    game.buttons = input.buttons;
    if paused() { return game; }

    game.clock = now();
    game.bullets = total(BULLET_POOL)[LIVE];
    if game.phase != PHASE_PLAY || starting() { return game; }

    let outcome = updated_outcome();
    let earned = 1u + points_from_well(outcome) + outcome.grazes * POINTS_FOR_GRAZE + total(ENEMY_POOL)[POINTS];
    game.score += min(earned, ~game.score);
    if now() % TICKS_PER_INTENSITY == 0u { game.intensity = min(game.intensity + 1u, FULL_INTENSITY); }
    if previous_player().life == 0u {
        game.phase = PHASE_LOST;
        game.ended_at = now();
    }
    return game;
}

/// Bullets, enemies, shots and particles for the coming tick.
fn game_wants() -> vec4u {
    let clock = updated_game().clock;
    let player = updated_player();
    if clock == 0u { return vec4u(0u); }
    let shots = select(0u, GUNS, player.fired_at == clock);
    return vec4u(eye_volley(), u32(sentinel_is_due()), shots, select(0u, 90u, player.hit_at == clock));
}

fn hits_on(enemy: u32) -> u32 {
    return strikes_on(enemy) + river_hits_on(enemy);
}

fn new_bullet(asked: Request) -> Bullet {
    if asked.source == THE_GAME { return eye_bullet(asked.index, granted(BULLET_POOL)); }
    return sentinel_bullet(previous_enemy(asked.source), asked.index);
}

fn new_particle(asked: Request) -> Particle {
    let dice = random(now(), asked.source * 128u + asked.index);
    let velocity = polar(dice % TURN, 2 * PIXEL + i32((dice >> 16u) % 12u) * PIXEL);
    let life = 14u + (dice >> 27u);
    if asked.source == THE_GAME { return Particle(true, previous_player().at, velocity, life, 0u); }
    return Particle(true, previous_enemy(asked.source).at, velocity, life, 1u);
}

const MOTION_STRAIGHT = 0u;
/// The eye's bullets all curl alike, which winds its walls into a spiral.
const MOTION_CURL = 1u;
const CURL = 26;
/// A sentinel's ring brakes, turns sharply, and gathers speed again.
const MOTION_BRAKE = 2u;
const MOTION_SWERVE = 3u;
const MOTION_SURGE = 4u;

fn motion(row: u32) -> Motion {
    switch row {
        case MOTION_CURL { return lasting(700u, curving(CURL, SAME_SPEED), MOTION_GONE); }
        case MOTION_BRAKE { return lasting(40u, curving(0, SAME_SPEED * 95 / 100), MOTION_SWERVE); }
        case MOTION_SWERVE { return lasting(1u, curving(i32(TURN / 6u), SAME_SPEED), MOTION_SURGE); }
        case MOTION_SURGE { return lasting(50u, curving(0, SAME_SPEED * 103 / 100), MOTION_STRAIGHT); }
        default { return STRAIGHT; }
    }
}

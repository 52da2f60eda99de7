// @library
// All that the pools take from a game. To change a default, declare the same name.

/// Up to 1,048,576. @default
const BULLETS: u32 = 4096u;
/// Up to 4,096. @default
const ENEMIES: u32 = 64u;
/// Up to 4,096. @default
const SHOTS: u32 = 64u;
/// Up to 32,768. @default
const PARTICLES: u32 = 1024u;

/// Whether a bullet that leaves the field comes back on the other side. @default
const BULLETS_WRAP = false;
/// Half the size of the box in which the ship is hit. @default
const HIT_REACH = vec2i(4 * PIXEL);
/// The same for a graze. @default
const GRAZE_REACH = vec2i(24 * PIXEL);
/// The same for a shot. @default
const SHOT_REACH = vec2i(8 * PIXEL);

/// It is a single record of the texture `state`, with whatever fields the game likes. @required
struct Player {
    at: vec2i,
}

/// It runs after the pools, so `total(POOL)` gives this tick's counts. @required
fn next_game() -> Game {
    return Game();
}

/// It runs after the pools, as `next_game` does. @required
fn next_player() -> Player {
    return Player();
}

/// It says where the ship starts, how it moves, whether it can be touched, and whether it bombs. @required
fn ship_this_tick() -> Ship {
    return Ship();
}

/// It asks for so many bullets, enemies, shots and particles on the coming tick, and can read only the state. @required
fn game_wants() -> vec4u {
    return vec4u(0u);
}

// The newborn for each request. All zeroes is nothing at all.

/// @default
fn new_bullet(asked: Request) -> Bullet {
    return Bullet();
}

/// @default
fn new_enemy(asked: Request) -> Enemy {
    return Enemy();
}

/// @default
fn new_shot(asked: Request) -> Shot {
    return Shot();
}

/// @default
fn new_particle(asked: Request) -> Particle {
    return Particle();
}

/// Whether scenery stops a bullet or a shot at this point. @default
fn obstructed(at: vec2i) -> bool {
    return false;
}

/// Whether something besides that stops a shot on its coming step. @default
fn stops_shot(shot: Shot) -> bool {
    return false;
}

/// The hits that an enemy takes on this tick. @default
fn hits_on(enemy: u32) -> u32 {
    return strikes_on(enemy);
}

/// How many of the bullets' slots to visit on the coming tick even if they are empty, since a pass of the game's may fill them. @default
fn reserved_bullets() -> u32 {
    return 0u;
}

/// A row of the table of motions. @default
fn motion(row: u32) -> Motion {
    return STRAIGHT;
}

/// Sets an enemy's `velocity` and `volley` for the coming tick. To leave, it returns `Enemy()`. @default
fn piloted(enemy: Enemy) -> Enemy {
    return enemy;
}

/// How many particles an enemy asks for. @default
fn sparks(enemy: Enemy) -> u32 {
    return 0u;
}

/// @default
fn bullet_look(bullet: Bullet) -> Look {
    return Look(f32(bullet.size), min(bullet.hue, DOT_ORANGE), false);
}

/// @default
fn particle_look(particle: Particle) -> Look {
    return Look(8.0, min(particle.hue, DOT_ORANGE), true);
}

// The workload that other engines are measured on, and the smallest game that the pools can run.
// Bullets start anywhere, drift at up to a pixel a tick on each axis, and wrap at the edges. Those
// that overlap a box of 24 pixels either way round the ship are counted.

/// How many bullets there are. @define(1, 1048576)
const BULLETS: u32 = 65536u;
const ENEMIES: u32 = 1u;
const SHOTS: u32 = 1u;
const PARTICLES: u32 = 1u;

const BULLETS_WRAP = true;
const GRAZE_REACH = vec2i(24 * PIXEL);
const HIT_REACH = vec2i(0);

/// The game as a whole. @in(state)
struct Game {
    /// Playing or paused. @bits(2) @enum(PHASE_)
    phase: u32,
    /// The overlaps of every tick so far.
    score: u32,
    /// Has no effect, since the ship has nothing to dodge.
    autopilot: bool,
    /// Whether overlaps go uncounted.
    ghost: bool,
    /// How many bullets are alive. @bits(21)
    bullets: u32,
    /// Ticks played, from 1. @bits(TIME_BITS)
    clock: u32,
    /// What was held on the last tick. @bits(9)
    buttons: u32,
}

/// The middle of the box. @in(state)
struct Player {
    /// Centre, in field pixels. @axes(x, y) @bits(POSITION_BITS) @fraction(PIXEL_BITS)
    at: vec2i,
    /// Nothing here can take it. @bits(7)
    life: u32,
}

fn next_game() -> Game {
    var game = load_game();
    if wiping() { return Game(PHASE_PLAY, 0u, game.autopilot, game.ghost, 0u, 0u, input.buttons); }
    game.phase = phase();
    game.buttons = input.buttons;
    if paused() { return game; }
    game.clock = now();
    game.bullets = total(BULLET_POOL)[LIVE];
    game.score += total(BULLET_POOL)[GRAZING];
    return game;
}

fn next_player() -> Player {
    if starting() { return Player(pixels(300, 540), 1u); }
    return load_player();
}

fn ship_this_tick() -> Ship {
    return Ship(load_player().at, vec2i(0), !load_game().ghost, false, false);
}

fn game_wants() -> vec4u {
    return vec4u(select(0u, BULLETS, load_game().clock == 0u), 0u, 0u, 0u);
}

/// Its size is 0, because the workload tests only a bullet's centre.
fn new_bullet(asked: Request) -> Bullet {
    let at = vec2u(random(0u, asked.index), random(1u, asked.index)) % vec2u(FIELD);
    let velocity = vec2u(random(2u, asked.index), random(3u, asked.index)) % u32(2 * PIXEL + 1);
    return bullet_of(vec2i(at), vec2i(velocity) - PIXEL, 0u, 0u, 0u);
}

fn bullet_look(bullet: Bullet) -> Look {
    return Look(8.0, DOT_ORANGE, true);
}

struct OrangeCorner {
    @builtin(position) position: vec4f,
    @location(0) from_centre: vec2f,
}

@vertex
fn place_orange_dot(@builtin(instance_index) batch: u32, @builtin(vertex_index) vertex: u32) -> OrangeCorner {
    let corner = bullet_triangle(batch, vertex, around_circle(vertex));
    return OrangeCorner(corner.position, corner.from_centre);
}

/// That same dot, worked out. A browser's software driver spends a third of its time on looking one up.
@fragment
fn orange_dots(corner: OrangeCorner) -> @location(0) vec4f {
    return vec4f(1.0, 0.5, 0.0, 1.0) * saturate(1.0 - length(corner.from_centre));
}

// Lesson 9: a brick breaker. Left and right move the bat, and Z serves.

const PIXEL = 256;
const COLUMNS = 12u;
const ROWS = 6u;
const BRICKS: u32 = COLUMNS * ROWS;
const BRICK_SIZE = vec2i(160, 50) * PIXEL;
const WALL_TOP = 200 * PIXEL;
const FIELD = vec2i(FIELD_PIXELS) * PIXEL;
const BAT_Y = 1000 * PIXEL;
const BAT_REACH = 130 * PIXEL;
const BALL_SPEED = 10 * PIXEL;
const NO_BRICK = BRICKS;

const PHASE_SERVE: u32 = 0u;
const PHASE_PLAY: u32 = 1u;
const PHASE_WON: u32 = 2u;
const PHASE_LOST: u32 = 3u;

/// The game as a whole. @in(state)
struct Game {
    /// What is going on. @bits(2) @enum(PHASE_)
    phase: u32,
    /// Balls left, counting this one. @bits(4)
    lives: u32,
    /// Points so far. @bits(16)
    score: u32,
}

/// The best score ever. The host saves it, and puts it back after set-up. @kept @in(state)
struct Best {
    /// Points. @bits(16)
    score: u32,
}

/// The player's bat. @in(state)
struct Bat {
    /// Its middle, in pixels. @bits(21) @fraction(8)
    x: i32,
}

/// The ball. @in(state)
struct Ball {
    /// Its centre, in pixels. @axes(x, y) @bits(21) @fraction(8)
    at: vec2i,
    /// Pixels a tick. @axes(vx, vy) @bits(14) @fraction(8)
    velocity: vec2i,
}

/// A brick. Its slot says where it is. @pool(BRICKS) @in(state)
struct Brick {
    /// Whether it is still standing.
    alive: bool,
}

/// What the host should play. @in(state)
struct Outbox {
    /// The ball turns. @bits(8)
    bounce: u32,
    /// A brick breaks. @bits(8)
    smash: u32,
}

fn held(button: u32) -> bool {
    return (input.buttons & button) != 0u;
}

fn is_starting() -> bool {
    return input.tick == 0u || held(BUTTON_RESTART) || (load_game().phase >= PHASE_WON && held(BUTTON_FIRE));
}

/// The standing brick at a point. The wall is a grid, so this needs no loop.
fn brick_at(at: vec2i) -> u32 {
    let cell = vec2u(at - vec2i(0, WALL_TOP)) / vec2u(BRICK_SIZE);
    let slot = cell.y * COLUMNS + cell.x;
    return select(NO_BRICK, slot, cell.x < COLUMNS && cell.y < ROWS && load_brick(slot).alive);
}

/// The brick that the ball is about to enter. The ball, the bricks, the score and the outbox all ask this.
fn struck_brick() -> u32 {
    let ball = load_ball();
    return select(NO_BRICK, brick_at(ball.at + ball.velocity), load_game().phase == PHASE_PLAY);
}

/// The ball's velocity, after anything that it is about to meet.
fn rebound(ball: Ball) -> vec2i {
    let next = ball.at + ball.velocity;
    let off_middle = next.x - load_bat().x;
    if ball.at.y < BAT_Y && next.y >= BAT_Y && abs(off_middle) < BAT_REACH {
        return vec2i(off_middle >> 4u, -BALL_SPEED);
    }
    var turns = vec2(next.x < 0 || next.x >= FIELD.x, next.y < 0);
    if struck_brick() != NO_BRICK {
        let is_from_side = brick_at(vec2i(next.x, ball.at.y)) == struck_brick();
        turns |= vec2(is_from_side, !is_from_side);
    }
    return ball.velocity * (1 - 2 * vec2i(turns));
}

fn next_ball() -> Ball {
    if is_starting() || load_game().phase != PHASE_PLAY {
        let slant = 2 * i32(random(input.tick, 0u) % 4u) - 3;
        return Ball(vec2i(next_bat().x, BAT_Y - 20 * PIXEL), vec2i(slant * PIXEL, -BALL_SPEED));
    }
    // On the tick that it turns it stays where it is, so it can never end up inside a brick.
    let ball = load_ball();
    let velocity = rebound(ball);
    return Ball(ball.at + velocity * i32(all(velocity == ball.velocity)), velocity);
}

fn next_bat() -> Bat {
    if input.tick == 0u { return Bat(FIELD.x / 2); }
    let step = (i32(held(BUTTON_RIGHT)) - i32(held(BUTTON_LEFT))) * 16 * PIXEL;
    return Bat(clamp(load_bat().x + step, BAT_REACH, FIELD.x - BAT_REACH));
}

fn next_brick(slot: u32) -> Brick {
    return Brick(is_starting() || (load_brick(slot).alive && struck_brick() != slot));
}

fn next_game() -> Game {
    if is_starting() { return Game(PHASE_SERVE, 3u, 0u); }
    var game = load_game();
    if game.phase == PHASE_SERVE && held(BUTTON_FIRE) { return Game(PHASE_PLAY, game.lives, game.score); }
    if game.phase != PHASE_PLAY { return game; }

    if struck_brick() != NO_BRICK { game.score += 10u * (ROWS - struck_brick() / COLUMNS); }
    if load_ball().at.y > FIELD.y {
        game.lives -= 1u;
        game.phase = select(PHASE_SERVE, PHASE_LOST, game.lives == 0u);
    }
    var standing = 0u;
    for (var slot = 0u; slot < BRICKS; slot++) { standing += u32(load_brick(slot).alive); }
    if standing == 0u { game.phase = PHASE_WON; }
    return game;
}

fn next_outbox() -> Outbox {
    var outbox = load_outbox();
    let ball = load_ball();
    outbox.bounce += u32(load_game().phase == PHASE_PLAY && any(rebound(ball) != ball.velocity));
    outbox.smash += u32(struck_brick() != NO_BRICK);
    return outbox;
}

@fragment
fn tick(@builtin(position) position: vec4f) -> @location(0) vec4u {
    let texel = vec2u(position.xy);
    if holds_game(texel) { return pack_game(next_game(), texel); }
    if holds_best(texel) { return pack_best(Best(max(load_best().score, load_game().score)), texel); }
    if holds_bat(texel) { return pack_bat(next_bat(), texel); }
    if holds_ball(texel) { return pack_ball(next_ball(), texel); }
    if holds_brick(texel) { return pack_brick(next_brick(brick_slot(texel)), texel); }
    if holds_outbox(texel) { return pack_outbox(next_outbox(), texel); }
    return vec4u(0u);
}

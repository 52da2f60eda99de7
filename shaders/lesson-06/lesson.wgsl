// Lesson 6: two ways to draw the same balls. Z switches between them.

/// How many balls there are. @define(1, 4096)
const BALLS: u32 = 32u;
const RADIUS = 24;

/// Which way is in use. @in(state)
struct Game {
    /// Whether each ball is a quad.
    quads: bool,
    /// Whether fire was held on the last tick.
    was_held: bool,
}

/// A ball. @pool(BALLS) @in(state)
struct Ball {
    /// Its centre, in pixels. @axes(x, y) @bits(16)
    at: vec2i,
    /// Pixels a tick. @axes(vx, vy) @bits(8)
    velocity: vec2i,
}

fn next_ball(slot: u32) -> Ball {
    if input.tick == 0u {
        let at = vec2u(slot * 1187u % 1800u, slot * 409u % 960u) + 60u;
        return Ball(vec2i(at), vec2i(vec2u(slot % 7u, slot % 5u)) * 2 - vec2i(7, 5));
    }
    var ball = load_ball(slot);
    let middle = vec2i(FIELD_PIXELS / 2u);
    ball.velocity *= 1 - 2 * vec2i(abs(ball.at + ball.velocity - middle) > middle - RADIUS);
    ball.at += ball.velocity;
    return ball;
}

@fragment
fn tick(@builtin(position) position: vec4f) -> @location(0) vec4u {
    let texel = vec2u(position.xy);
    if holds_ball(texel) { return pack_ball(next_ball(ball_slot(texel)), texel); }
    let game = load_game();
    let is_held = (input.buttons & BUTTON_FIRE) != 0u;
    return pack_game(Game(game.quads != (is_held && !game.was_held), is_held), texel);
}

/// The first way: every pixel asks every ball.
@fragment
fn picture(pixel: Pixel) -> @location(0) vec4f {
    var colour = NIGHT;
    for (var slot = 0u; slot < BALLS && !load_game().quads; slot++) {
        colour = mix(colour, ROSE, disc(pixel.at, vec2f(load_ball(slot).at), RADIUS));
    }
    return colour;
}

/// Two triangles for each ball.
const BALL_VERTICES: u32 = 6u * BALLS;

struct Corner {
    @builtin(position) position: vec4f,
    /// From the ball's centre. Between the corners, the GPU blends it for each pixel.
    @location(0) offset: vec2f,
}

/// The second way: each corner of a quad fetches its own ball, and goes there.
@vertex
fn place_ball(@builtin(vertex_index) vertex: u32) -> Corner {
    var corners = array(vec2f(-1, -1), vec2f(1, -1), vec2f(1, 1), vec2f(-1, -1), vec2f(1, 1), vec2f(-1, 1));
    let offset = corners[vertex % 6u] * RADIUS * f32(load_game().quads);
    let centre = vec2f(load_ball(vertex / 6u).at);
    return Corner(pixel_at(centre + offset).position, offset);
}

/// Runs only for the pixels that a quad covers.
@fragment
fn paint_ball(corner: Corner) -> @location(0) vec4f {
    return SKY * disc(corner.offset, vec2f(0.0), RADIUS);
}

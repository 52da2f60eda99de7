// Lesson 8: getting out. A ball bounces, and the host plays a sound that a shader made. Z throws it up.

const FLOOR = 960;
const TAU = 6.2831853;

/// The ball. @in(state)
struct Ball {
    /// Its centre, in pixels. @bits(16)
    y: i32,
    /// Pixels a tick, downwards. @bits(8)
    speed: i32,
}

/// What the host should do. It knows this record by its name. @in(state)
struct Outbox {
    /// Counts the times to play the sound of this name. @bits(8)
    bounce: u32,
}

fn lands(ball: Ball) -> bool {
    return ball.y + ball.speed > FLOOR;
}

fn next_ball() -> Ball {
    if input.tick == 0u { return Ball(200, 0); }
    let ball = load_ball();
    if lands(ball) { return Ball(FLOOR, -max(ball.speed - 4, 12)); }
    if (input.buttons & BUTTON_FIRE) != 0u && ball.y > 400 { return Ball(ball.y - 20, -20); }
    return Ball(ball.y + ball.speed, ball.speed + 1);
}

fn next_outbox() -> Outbox {
    var outbox = load_outbox();
    outbox.bounce += u32(lands(load_ball()));
    return outbox;
}

@fragment
fn tick(@builtin(position) position: vec4f) -> @location(0) vec4u {
    let texel = vec2u(position.xy);
    if holds_ball(texel) { return pack_ball(next_ball(), texel); }
    return pack_outbox(next_outbox(), texel);
}

/// How far out the loudspeaker is, from -1 to 1, `t` seconds after a bounce.
fn boing(t: f32) -> f32 {
    let cycles = 220.0 * t + 500.0 * t * t;
    return 0.5 * sin(TAU * cycles) * exp(-18.0 * t);
}

/// Runs once, for each sample of the sound. Its texture has a row for each tick.
@fragment
fn bounce_sound(@builtin(position) position: vec4f) -> @location(0) u32 {
    let texel = floor(position.xy);
    let t = (texel.y + texel.x / f32(SAMPLES_PER_TICK)) / 60.0;
    return pack2x16snorm(vec2f(boing(t)));
}

/// The ball, the counter, and the start of the sound's wave.
@fragment
fn picture(pixel: Pixel) -> @location(0) vec4f {
    let wave = 540.0 - 600.0 * boing((pixel.at.x - 700.0) / 9000.0);
    let is_under_wave = pixel.at.x > 700.0 && (pixel.at.y - 540.0) * (wave - pixel.at.y) > 0.0;
    var colour = mix(NIGHT, SLATE, f32(pixel.at.y > FLOOR + 40.0));
    colour = mix(colour, SKY * 0.7, f32(is_under_wave));
    colour = mix(colour, GOLD, numeral(pixel.at, vec2f(1880.0, 30.0), 16.0, load_outbox().bounce));
    return mix(colour, ROSE, disc(pixel.at, vec2f(350.0, f32(load_ball().y)), 40.0));
}

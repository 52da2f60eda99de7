// A ball whose whole state is one texel: x, y, and its speed on each axis, in 256ths of a pixel.

@group(0) @binding(0) var state: texture_2d<u32>;
/// Which of left, right, up and down are held.
@group(0) @binding(1) var<uniform> held: vec4i;

const PIXEL = 256;
const RADIUS = 24;
/// How far the ball's centre may go from the middle of the window.
const ROOM = (vec2i(400, 300) - RADIUS) * PIXEL;

struct Corner {
    @builtin(position) position: vec4f,
    /// In pixels from the middle of the window.
    @location(0) at: vec2f,
}

/// One triangle, big enough to cover the target, so that the fragment shader runs for every texel.
@vertex
fn cover(@builtin(vertex_index) index: u32) -> Corner {
    let clip = vec2f(select(-1.0, 3.0, index == 1u), select(-1.0, 3.0, index == 2u));
    return Corner(vec4f(clip, 0.0, 1.0), clip * vec2f(400.0, -300.0));
}

/// The rules: read the old texel, and return the new one. A new texture is all zeroes, which is a
/// ball at rest in the middle.
@fragment
fn tick() -> @location(0) vec4u {
    let ball = vec4i(textureLoad(state, vec2u(0), 0));
    let thrust = (held.yw - held.xz) * 100;
    let friction = sign(ball.zw) * ((abs(ball.zw) + 63) >> vec2u(6));
    let speed = ball.zw + thrust - friction;
    let at = ball.xy + speed;
    let bounced = speed * (1 - 2 * vec2i(abs(at) > ROOM));
    return vec4u(vec4i(clamp(at, -ROOM, ROOM), bounced));
}

/// The picture: every pixel asks whether it is inside the ball.
@fragment
fn draw(pixel: Corner) -> @location(0) vec4f {
    let ball = vec2f(vec2i(textureLoad(state, vec2u(0), 0).xy)) / PIXEL;
    let inside = saturate(RADIUS - distance(pixel.at, ball));
    return mix(vec4f(0.0, 0.0, 0.02, 1.0), vec4f(1.0, 0.5, 0.1, 1.0), inside);
}

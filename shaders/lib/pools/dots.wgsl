// Drawing bullets and particles: one triangle each, and one unfiltered fetch for each pixel.
//
// The dots image has a picture for every diameter in pixels, so a dot that is snapped to the screen's
// pixels needs no filtering. Red in it is the white core, and green is the body that takes the tint.

const DOT_VERTICES: u32 = 3u;
const BULLET_VERTICES: u32 = BULLETS * DOT_VERTICES;
const PARTICLE_VERTICES: u32 = PARTICLES * DOT_VERTICES;

/// The image is a grid of cells, each with a dot in its top left corner.
const DOT_CELL = 84.0;
const DOT_COLUMNS = 7u;
/// Cell 0 is a soft dot of 8 by 8. Each of the others is a rimmed dot, as many pixels across as its number.
const SOFT_DOT_SIZE = 8.0;
const LARGEST_DOT = 48.0;
/// The legs of a right triangle round a circle, in diameters.
const DOT_LEGS = 1.7072;

/// How the game wants a bullet or a particle to look.
struct Look {
    /// In field pixels.
    diameter: f32,
    colour: vec3f,
    soft: bool,
}

struct DotCorner {
    @builtin(position) position: vec4f,
    @location(0) texel: vec2f,
    @location(1) @interpolate(flat) colour: vec3f,
}

fn dot_corner(vertex: u32, alive: bool, at: vec2i, velocity: vec2i, look: Look) -> DotCorner {
    // Going back along its own velocity, a dot never slides in from a slot's last occupant or across a wrap.
    let centre = in_pixels(at) - in_pixels(velocity) * (f32(load_game().clock) - time());
    let scale = frame.size.y / SCREEN.y;
    let diameter = clamp(round(look.diameter * scale), 1.0, frame.size.y / 4.0 + 1.0);
    let picture = select(min(diameter, LARGEST_DOT), SOFT_DOT_SIZE, look.soft);
    let cell = select(u32(picture), 0u, look.soft);

    // Clipping is slow on a software driver. So the right angle points at the nearest corner of the
    // screen, where a triangle can be cut short by moving its legs.
    let inward = select(vec2f(1.0), vec2f(-1.0), centre > SCREEN / 2.0);
    let right_angle = round(centre * scale - inward * diameter / 2.0);
    let leg = vec2f(vec2u(vertex % DOT_VERTICES) == vec2u(1u, 2u));
    let pixel = clamp(right_angle + inward * leg * diameter * DOT_LEGS * f32(alive), vec2f(0.0), frame.size);

    let texel = vec2f(vec2u(cell % DOT_COLUMNS, cell / DOT_COLUMNS)) * DOT_CELL + abs(pixel - right_angle) * picture / diameter;
    return DotCorner(clip_position(pixel / frame.size * SCREEN), texel, look.colour);
}

@vertex
fn place_bullet(@builtin(vertex_index) vertex: u32) -> DotCorner {
    let bullet = load_bullet(vertex / DOT_VERTICES);
    return dot_corner(vertex, bullet.alive, bullet.at, bullet.velocity, bullet_look(bullet));
}

@vertex
fn place_particle(@builtin(vertex_index) vertex: u32) -> DotCorner {
    let particle = load_particle(vertex / DOT_VERTICES);
    return dot_corner(vertex, particle.alive, particle.at, particle.velocity, particle_look(particle));
}

@fragment
fn dots(corner: DotCorner) -> @location(0) vec4f {
    let ink = textureLoad(dots_image, vec2u(corner.texel), 0);
    return vec4f(ink.r + ink.g * corner.colour, ink.a);
}

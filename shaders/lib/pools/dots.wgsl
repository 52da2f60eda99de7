// @library
// Drawing bullets and particles, as quads cut from one sheet of dots.
//
// Mesa's software driver draws a quad twice as fast if it can treat it as a plain rectangle of
// texture. It can when the quad needs no clipping, the batch is small, nothing is `flat`, and the
// fragment shader is a bare lookup. So the sheet has every colour ready-made.
// Every other driver is quicker with the triangles of dot_triangles.wgsl.

/// Dots to an instance.
const DOT_BATCH = 256u;
const DOT_VERTICES: u32 = DOT_BATCH * QUAD_VERTICES;
const BULLET_BATCHES: u32 = (BULLETS + DOT_BATCH - 1u) / DOT_BATCH;
const PARTICLE_BATCHES: u32 = (PARTICLES + DOT_BATCH - 1u) / DOT_BATCH;

// The sheet's columns: a ramp from violet to gold, then four more colours, and a dot with a dark heart.
const DOT_RAMP = 24u;
const DOT_GREEN = 24u;
const DOT_BLUE = 25u;
const DOT_MINT = 26u;
const DOT_ORANGE = 27u;
const DOT_HEAVY = 28u;
/// Its rows are a soft dot 8 pixels across, then rimmed dots that double in size from 3 to 48.
const DOT_CELL = 50.0;
const DOT_SHEET = vec2f(29.0, 6.0) * DOT_CELL;

/// How the game wants a bullet or a particle to look.
struct Look {
    /// In field pixels.
    diameter: f32,
    colour: u32,
    soft: bool,
}

struct DotCorner {
    @builtin(position) position: vec4f,
    /// A point of the sheet, y first: Mesa recognises a bare lookup only through a swizzle.
    @location(0) point: vec2f,
}

/// A dot as it is drawn.
struct DotPlace {
    /// On the field, in its pixels.
    centre: vec2f,
    diameter: f32,
    /// On the sheet, in its pixels.
    cell_centre: vec2f,
    cell_diameter: f32,
}

fn dot_place(at: vec2i, velocity: vec2i, look: Look) -> DotPlace {
    // Going back along its own velocity, a dot never slides in from a slot's last occupant or across a wrap.
    let centre = in_pixels(at) - in_pixels(velocity) * lag();
    // However small the window, a bullet covers a pixel.
    let pixel = SCREEN.y / frame.size.y;
    let diameter = max(look.diameter, pixel);

    let doublings = dot(vec4f(vec4f(diameter / pixel) > vec4f(4.0, 7.0, 14.0, 28.0)), vec4f(1.0));
    let row = select(1.0 + doublings, 0.0, look.soft);
    let across = select(3.0 * exp2(doublings), 8.0, look.soft);
    return DotPlace(centre, diameter, vec2f(f32(look.colour), row) * DOT_CELL + 1.0 + across / 2.0, across);
}

fn dot_corner(vertex: u32, alive: bool, at: vec2i, velocity: vec2i, look: Look) -> DotCorner {
    let place = dot_place(at, velocity, look);
    let corner = clamp(place.centre + (quad_corner(vertex) - 0.5) * place.diameter * f32(alive), vec2f(0.0), SCREEN);
    let point = place.cell_centre + (corner - place.centre) / place.diameter * place.cell_diameter;
    return DotCorner(clip_position(corner), (point / DOT_SHEET).yx);
}

@vertex
fn place_bullet(@builtin(instance_index) batch: u32, @builtin(vertex_index) vertex: u32) -> DotCorner {
    let slot = batch * DOT_BATCH + vertex / QUAD_VERTICES;
    let bullet = load_bullet(slot);
    return dot_corner(vertex, bullet.alive && slot < BULLETS, bullet.at, bullet.velocity, bullet_look(bullet));
}

@vertex
fn place_particle(@builtin(instance_index) batch: u32, @builtin(vertex_index) vertex: u32) -> DotCorner {
    let slot = batch * DOT_BATCH + vertex / QUAD_VERTICES;
    let particle = load_particle(slot);
    let is_shown = particle.alive && slot < PARTICLES;
    return dot_corner(vertex, is_shown, particle.at, particle.velocity, particle_look(particle));
}

@fragment
fn dots(corner: DotCorner) -> @location(0) vec4f {
    return textureSample(dots_image, bilinear, corner.point.yx);
}

// A bullet's shape, for the inspector.

struct DotShape {
    @builtin(position) position: vec4f,
    @location(0) from_middle: vec2f,
    @location(1) @interpolate(flat) id: u32,
}

@vertex
fn bullet_shape(@builtin(vertex_index) vertex: u32) -> DotShape {
    let bullet = load_bullet(vertex / QUAD_VERTICES);
    let corner = dot_corner(vertex, bullet.alive, bullet.at, bullet.velocity, bullet_look(bullet));
    return DotShape(corner.position, quad_corner(vertex) * 2.0 - 1.0, bullet_id(vertex / QUAD_VERTICES));
}

@fragment
fn dot_ids(corner: DotShape) -> @location(0) u32 {
    if length(corner.from_middle) > 1.2 { discard; }
    return corner.id;
}

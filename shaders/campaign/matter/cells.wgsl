// The cells. Reads their old selves, the body, the claims and the art; writes `matter`.
//
// No cell can see whether a path still joins it to the core. So the cells round the core stamp themselves with the time, and
// every other takes the latest stamp that a neighbour has. While a path is there, a cell's stamp goes up by one on each tick.
// Once an arm is sawn through, the stamps beyond the cut stand still, and after a while those cells let go.

/// The core sits in a hole this many cells in radius.
const CORE_CELLS = 7;
/// How many cells a body grows in a tick, and how many it bursts.
const GROWTH = 2u;
const BURST = 3u;
/// A cut that only makes the path longer stops the stamps for a tick for each extra cell. This allows for that.
const STARVING_TICKS = 40u;
/// By this age the stamps have reached all that they ever will.
const SETTLED_AGE = 250u;
const FULL_HEAT = 31u;
const FORMS_ACROSS = 4u;

const FATE_NONE: u32 = 0u;
const FATE_STRUCK: u32 = 1u;
const FATE_SEVERED: u32 = 2u;
const FATE_BURST: u32 = 3u;

/// A piece of a body. @grid(MATTER_WIDTH, MATTER_HEIGHT) @in(matter) @unit(CELL_PIXELS) @origin(MatterView)
struct Cell {
    /// Whether it is solid.
    alive: bool,
    /// How it broke, if it did on this tick. @bits(2) @enum(FATE_)
    fate: u32,
    /// From its art. @axes(red, green, blue) @bits(8)
    colour: vec3u,
    /// The time at the core when the news that it has set out, or 0 before any has come. @bits(TIME_BITS)
    stamp: u32,
    /// How long that has stood still. @bits(6)
    starved: u32,
    /// Whether a shot has cracked it, so that the next will break it.
    cracked: bool,
    /// It glows for a while after it or a neighbour is struck. @bits(5)
    heat: u32,
}

/// Lets the passes leave the grid alone while it is empty. @in(matter)
struct Vacancy {
    /// Ticks with no body, up to 2. By then both halves of the ping-pong are clear. @bits(2)
    ticks: u32,
}

/// A pixel of bodies.png. @in(art)
struct ArtPixel {
    /// Its colour, and whether it is there. @axes(red, green, blue, alpha) @bits(8)
    colour: vec4u,
}

fn art_of(form: u32, at: vec2i) -> vec4u {
    let corner = vec2u(form % FORMS_ACROSS, form / FORMS_ACROSS) * vec2u(MATTER_WIDTH, MATTER_HEIGHT);
    return load_art_pixel(vec2i(corner) + at).colour;
}

/// In cells, from the middle of the grid.
fn distance_from_core(at: vec2i) -> i32 {
    return rough_length(2 * (at - MATTER_MIDDLE) + 1) / 2;
}

/// What every cell needs to know of the body and the time. A vertex shader works it out once.
struct Season {
    @builtin(position) position: vec4f,
    /// The body's age and how long it has been bursting, its form, and the time.
    @location(0) @interpolate(flat) numbers: vec4u,
    /// Whether there is a body, whether it is a wall, whether it dissolves, and whether the game is paused.
    @location(1) @interpolate(flat) flags: vec4u,
    /// The coming value of `Vacancy.ticks`.
    @location(2) @interpolate(flat) vacancy: u32,
}

fn baked_cell(form: u32, is_wall: bool, at: vec2i) -> Cell {
    let art = art_of(form, at);
    let is_in_hole = !is_wall && distance_from_core(at) < CORE_CELLS;
    if art.a < 128u || is_in_hole { return Cell(); }
    return Cell(true, FATE_NONE, art.rgb, 0u, 0u, false, FULL_HEAT / 2u);
}

fn is_root(is_wall: bool, at: vec2i) -> bool {
    if is_wall { return at.y == 0 || at.y == i32(MATTER_HEIGHT) - 1; }
    return distance_from_core(at) <= CORE_CELLS + 1;
}

fn broken(cell: Cell, fate: u32) -> Cell {
    return Cell(false, fate, cell.colour, 0u, 0u, false, 0u);
}

fn next_cell(at: vec2i, old: Cell, body: Body, is_wall: bool, time: u32) -> Cell {
    let distance = u32(distance_from_core(at));
    var cell = old;
    if !body.alive || !cell.alive || body.age <= distance / GROWTH { return Cell(); }
    // A boss's cell stands up to one shot, but not to the river.
    let claimant = previous_claim(at).claimant;
    let cracks = claimant == CLAIMED_BY_SHOT && !cell.cracked && !is_wall;
    if claimant != UNCLAIMED && !cracks { return broken(cell, FATE_STRUCK); }
    cell.cracked |= cracks;
    if body.bursting > distance / BURST && body.dissolves { return Cell(); }
    if body.bursting > distance / BURST { return broken(cell, FATE_BURST); }

    let left = previous_cell(at - vec2i(1, 0));
    let right = previous_cell(at + vec2i(1, 0));
    let above = previous_cell(at - vec2i(0, 1));
    let below = previous_cell(at + vec2i(0, 1));
    var stamp = max(max(left.stamp, right.stamp), max(above.stamp, below.stamp));
    if is_root(is_wall, at) { stamp = time; }
    let is_starving = stamp <= cell.stamp && (cell.stamp != 0u || body.age > SETTLED_AGE);
    cell.starved = select(0u, cell.starved + 1u, is_starving);
    cell.stamp = max(cell.stamp, stamp);
    if cell.starved > STARVING_TICKS { return broken(cell, FATE_SEVERED); }

    let is_beside_hit = any(vec4u(left.fate, right.fate, above.fate, below.fate) == vec4u(FATE_STRUCK));
    cell.heat = select(cell.heat - min(cell.heat, 1u), FULL_HEAT, is_beside_hit || cracks);
    return cell;
}

fn season(position: vec4f, body: Body) -> Season {
    let flags = vec4(body.alive && !wiping(), load_form(body.form).is_wall, body.dissolves, paused() && !wiping());
    let vacancy = select(min(previous_vacancy().ticks + 1u, 2u), 0u, body.alive || wiping());
    return Season(position, vec4u(body.age, body.bursting, body.form, now()), vec4u(flags), vacancy);
}

@vertex
fn cover_matter(@builtin(vertex_index) vertex: u32) -> Season {
    let body = previous_body();
    let is_empty = !body.alive && previous_vacancy().ticks == 2u;
    return season(cover(vertex, select(cell_texel(0u), vacancy_texel(0u), is_empty), vacancy_texel(0u), MATTER_SIZE), body);
}

@fragment
fn update_matter(given: Season) -> @location(0) vec4u {
    let texel = vec2u(given.position.xy);
    let old = textureLoad(matter_texture, texel, 0);
    let flags = vec4<bool>(given.flags);
    if flags.w { return old; }
    if !holds_cell(texel) { return pack_vacancy(Vacancy(given.vacancy), texel); }
    var body: Body;
    body.alive = flags.x;
    body.dissolves = flags.z;
    body.age = given.numbers.x;
    body.bursting = given.numbers.y;
    return pack_cell(next_cell(cell_at(texel), unpack_cell(old), body, flags.y, given.numbers.w), texel);
}

// A body grows from the middle outwards, a ring of cells on each tick. That has a pass of its own, which is left out once it is over.

@vertex
fn cover_growth(@builtin(vertex_index) vertex: u32) -> Season {
    let body = previous_body();
    let is_growing = body.alive && body.bursting == 0u && body.age <= u32(distance_from_core(vec2i(0))) / GROWTH;
    let position = cover(vertex, cell_texel(0u), vec2u(0u, MATTER_HEIGHT - 1u), MATTER_SIZE);
    return season(select(vec4f(0.0, 0.0, 0.0, 1.0), position, is_growing && !paused() && !wiping()), body);
}

@fragment
fn grow_matter(given: Season) -> @location(0) vec4u {
    let texel = vec2u(given.position.xy);
    let at = cell_at(texel);
    if u32(distance_from_core(at)) / GROWTH != given.numbers.x { discard; }
    return pack_cell(baked_cell(given.numbers.z, given.flags.y != 0u, at), texel);
}

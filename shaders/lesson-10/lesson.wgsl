// Lesson 10: sand and water. A grain cannot move itself, since a cell can write only itself. So the grid is cut into
// blocks of two by two. All four cells of a block work out the same shuffle, and each keeps its own part of the answer.

/// The cells across. @define(16, 3840)
const WIDTH: u32 = 240u;
const HEIGHT: u32 = WIDTH * FIELD_PIXELS.y / FIELD_PIXELS.x;

// From the lightest to the heaviest.
const MATTER_AIR: u32 = 0u;
const MATTER_WATER: u32 = 1u;
const MATTER_SAND: u32 = 2u;
const MATTER_WALL: u32 = 3u;

/// One place in the world. @grid(WIDTH, HEIGHT) @in(state)
struct Cell {
    /// What is there. @bits(2) @enum(MATTER_)
    matter: u32,
    /// How light its colour is. It moves with the grain. @bits(3)
    shade: u32,
}

/// What the mouse paints with. @in(state)
struct Brush {
    /// Centre, in field pixels. @axes(x, y)
    at: vec2i,
    /// In field pixels. @bits(9)
    radius: i32,
}

fn pixel_of(at: vec2i) -> vec2i {
    return at * vec2i(FIELD_PIXELS) / vec2i(vec2u(WIDTH, HEIGHT));
}

fn is_in_disc(pixel: vec2i, centre: vec2i, radius: i32) -> bool {
    let offset = abs(pixel - centre);
    return max(offset.x, offset.y) < radius && dot(offset, offset) < radius * radius;
}

fn first_matter(pixel: vec2i) -> u32 {
    if is_in_disc(pixel, vec2i(760, 300), 170) { return MATTER_SAND; }
    if is_in_disc(pixel, vec2i(1200, 300), 170) { return MATTER_WATER; }
    let is_funnel = abs(pixel.y - 800 + abs(pixel.x - 960) / 2) < 14 && abs(abs(pixel.x - 960) - 290) < 260;
    return select(MATTER_AIR, MATTER_WALL, is_funnel);
}

/// Outside the grid there is wall.
fn cell_or_wall(at: vec2i) -> Cell {
    if !cell_inside(at) { return Cell(MATTER_WALL, 0u); }
    return cell[at.x, at.y];
}

/// Swaps two cells, if the first is the heavier and is free to move.
fn sink(upper: ptr<function, Cell>, lower: ptr<function, Cell>, is_free: bool) -> bool {
    let grain = *upper;
    if !is_free || grain.matter == MATTER_WALL || grain.matter <= (*lower).matter { return false; }
    *upper = *lower;
    *lower = grain;
    return true;
}

/// Water runs sideways into air.
fn flow(left: ptr<function, Cell>, right: ptr<function, Cell>) {
    if !sink(left, right, (*left).matter == MATTER_WATER) { sink(right, left, (*right).matter == MATTER_WATER); }
}

/// The blocks shift by one cell on every other tick, so that a grain can cross from one to the next.
fn shuffled(at: vec2i) -> Cell {
    let within = (at + i32(input.tick % 2u)) % 2;
    let corner = at - within;
    var top_left = cell_or_wall(corner);
    var top_right = cell_or_wall(corner + vec2i(1, 0));
    var bottom_left = cell_or_wall(corner + vec2i(0, 1));
    var bottom_right = cell_or_wall(corner + vec2i(1, 1));

    // A grain that rests now and then keeps a stream from falling in stripes.
    let dice = random(input.tick, u32(corner.y) * WIDTH + u32(corner.x));
    let left_falls = sink(&top_left, &bottom_left, dice % 8u != 0u);
    let right_falls = sink(&top_right, &bottom_right, dice / 8u % 8u != 0u);
    let may_slide = !left_falls && !right_falls;
    sink(&top_left, &bottom_right, may_slide && top_right.matter != MATTER_WALL);
    sink(&top_right, &bottom_left, may_slide && top_left.matter != MATTER_WALL);
    if dice / 64u % 16u != 0u { flow(&top_left, &top_right); }
    if dice / 1024u % 16u != 0u { flow(&bottom_left, &bottom_right); }

    if within.y == 0 && within.x == 0 { return top_left; }
    if within.y == 0 { return top_right; }
    if within.x == 0 { return bottom_left; }
    return bottom_right;
}

fn next_cell(at: vec2i) -> Cell {
    let shade = random(input.tick, u32(at.y) * WIDTH + u32(at.x)) % 8u;
    if input.tick == 0u || held(BUTTON_RESTART) { return Cell(first_matter(pixel_of(at)), shade); }
    let moved = shuffled(at);
    if !is_in_disc(pixel_of(at), input.pointer, load_brush().radius) { return moved; }
    if held(BUTTON_BOMB) { return Cell(); }
    if held(BUTTON_FIRE) { return Cell(MATTER_WALL, shade); }
    if held(BUTTON_CLICK) && moved.matter == MATTER_AIR { return Cell(MATTER_SAND, shade); }
    if held(BUTTON_RIGHT_CLICK) && moved.matter == MATTER_AIR { return Cell(MATTER_WATER, shade); }
    return moved;
}

fn next_brush() -> Brush {
    if input.tick == 0u { return Brush(input.pointer, 36); }
    let notches = i32(held(BUTTON_WHEEL_UP)) - i32(held(BUTTON_WHEEL_DOWN));
    return Brush(input.pointer, clamp(load_brush().radius + 6 * notches, 6, 180));
}

@fragment
fn tick(@builtin(position) position: vec4f) -> @location(0) vec4u {
    let texel = vec2u(position.xy);
    if holds_cell(texel) { return pack_cell(next_cell(cell_at(texel)), texel); }
    return pack_brush(next_brush(), texel);
}

@fragment
fn picture(pixel: Pixel) -> @location(0) vec4f {
    let grain = load_cell(vec2i(pixel.at * f32(WIDTH) / f32(FIELD_PIXELS.x)));
    var colours = array(NIGHT, vec4f(0.15, 0.45, 0.95, 1.0), GOLD, SLATE * 3.0);
    let colour = colours[grain.matter] * select(0.8 + 0.03 * f32(grain.shade), 1.0, grain.matter == MATTER_AIR);
    let ring = saturate(2.0 - abs(distance(pixel.at, vec2f(load_brush().at)) - f32(load_brush().radius)));
    return mix(colour, vec4f(1.0), 0.5 * ring + words(pixel.at, vec2f(960.0, 50.0), 6.0, TEXT_HINT));
}

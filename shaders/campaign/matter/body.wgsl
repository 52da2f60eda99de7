// Matter: the body of a boss, or a wall, as a grid of live cells that goes wherever its enemy goes.
//
//   body.wgsl    where the grid is, and what is in the way of something that moves
//   cells.wgsl   how a cell grows, breaks, and knows that it has been cut off
//   claims.wgsl  how a shot or a thrown bullet tells a cell that it has hit it
//   debris.wgsl  from each broken cell to one loose bullet

/// A cell's side, in pixels.
const CELL_PIXELS: i32 = 6;
const MATTER_WIDTH: u32 = 112u;
const MATTER_HEIGHT: u32 = 180u;
const MATTER_MIDDLE = vec2i(vec2u(MATTER_WIDTH, MATTER_HEIGHT) / 2u);
const BODY_REACH = MATTER_MIDDLE * (CELL_PIXELS * PIXEL);

/// The body that is in the grid. @in(scene)
struct Body {
    /// Whether there is one.
    alive: bool,
    /// Its enemy's row of `Squad`. @bits(16)
    squad: u32,
    /// What it is baked from. @bits(8) @enum(FORM_)
    form: u32,
    /// The middle of the grid, in field pixels. @axes(x, y) @bits(POSITION_BITS) @fraction(PIXEL_BITS)
    at: vec2i,
    /// Its move on the coming tick. @axes(vx, vy) @bits(SPEED_BITS) @fraction(PIXEL_BITS)
    velocity: vec2i,
    /// Ticks since it began to grow. @bits(14)
    age: u32,
    /// Ticks since it began to come apart, from 1; or 0. @bits(8)
    bursting: u32,
    /// Whether it comes apart into birds, and so leaves no debris.
    dissolves: bool,
}

/// Tells the inspector where the grid is in the picture. @in(scene)
struct MatterView {
    /// The field's corner, from the grid's. @axes(x, y) @fraction(PIXEL_BITS)
    at: vec2i,
}

/// If two enemies have bodies, the grid goes to the younger.
fn body_now(game: Game) -> Body {
    var body: Body;
    for (var slot = 0u; slot < updated_plan().top[ENEMY_POOL]; slot++) {
        let enemy = updated_enemy(slot);
        let squad = squad_of(enemy);
        if enemy.alive && squad.form != FORM_NONE && squad.kind == enemy.kind && (!body.alive || enemy.age < body.age) {
            body = Body(true, squad_row(enemy), squad.form, enemy.at, enemy.velocity, min(enemy.age, 16383u), 0u, false);
        }
    }

    let change = change_of_body(game);
    let ticks = game.clock - change.time;
    if change.time != 0u && change.dissolves {
        body.bursting = min(ticks + 1u, 255u);
        body.dissolves = true;
    } else if change.time != 0u {
        body.age = ticks;
    }
    if game.done_at != 0u && !body.dissolves { body.bursting = min(game.clock - game.done_at + 1u, 255u); }
    return body;
}

fn body_corner(body: Body) -> vec2i {
    return body.at - BODY_REACH;
}

/// It may be outside the grid, where every cell is empty.
fn cell_under(point: vec2i, body: Body) -> vec2i {
    // Division rounds towards zero, so this keeps to positive numbers.
    const MARGIN = 1024;
    let pixels = ((point - body_corner(body)) >> vec2u(PIXEL_BITS)) + MARGIN * CELL_PIXELS;
    return vec2i(vec2u(pixels) / u32(CELL_PIXELS)) - MARGIN;
}

fn middle_of_cell(at: vec2i, body: Body) -> vec2i {
    return body_corner(body) + (2 * at + 1) * (CELL_PIXELS * PIXEL / 2);
}

fn is_matter(point: vec2i, body: Body) -> bool {
    return body.alive && load_cell(cell_under(point, body)).alive;
}

struct Meeting {
    is_met: bool,
    cell: vec2i,
}

/// The first live cell on the coming step of something that moves. It looks often enough to miss none at the top speed.
fn first_cell_met(is_moving: bool, at: vec2i, velocity: vec2i, body: Body) -> Meeting {
    const LOOKS = 8;
    let is_near = is_moving && body.alive && all(abs(at - body.at) < BODY_REACH + 48 * PIXEL);
    let step = (velocity - body.velocity) >> vec2u(3u);
    for (var look = 0; is_near && look <= LOOKS; look++) {
        let cell = cell_under(at + step * look, body);
        if load_cell(cell).alive { return Meeting(true, cell); }
    }
    return Meeting();
}

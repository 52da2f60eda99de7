// Lesson 11: two movers push crates onto marks. The level is level.txt: change it, save, and press R.

const TILE: u32 = 104u;
/// Where the level's top left corner is on the field.
const LEFT: i32 = (i32(FIELD_PIXELS.x) - i32(WIDTH_OF_LEVEL * TILE)) / 2;
const TOP: i32 = (i32(FIELD_PIXELS.y) - i32(HEIGHT_OF_LEVEL * TILE)) / 2;

// In the order of the frames of ground.png. Outside the map all is zero, and so wall.
const GROUND_WALL: u32 = 0u;
const GROUND_FLOOR: u32 = 1u;
const GROUND_MARK: u32 = 2u;

const STARTS_CRATE: u32 = 1u;
const STARTS_FIRST: u32 = 2u;
const STARTS_SECOND: u32 = 3u;

/// One square of the map. @in(level) @unit(TILE) @origin(LEFT, TOP)
struct Square {
    /// What it is made of. @bits(2) @enum(GROUND_)
    ground: u32,
    /// What stands on it at first. @bits(2) @enum(STARTS_)
    starts: u32,
}

/// The crate on a square. @grid(WIDTH_OF_LEVEL, HEIGHT_OF_LEVEL) @in(state) @unit(TILE) @origin(LEFT, TOP)
struct Cargo {
    /// Whether there is one.
    alive: bool,
}

/// One of the two players. @pool(2) @in(state) @unit(TILE) @origin(LEFT, TOP)
struct Mover {
    /// Their square. @axes(x, y) @bits(14)
    at: vec2i,
}

/// The puzzle as a whole. @in(state)
struct Game {
    /// Whether every crate is on a mark.
    solved: bool,
}

/// What the host should play. @in(state)
struct Outbox {
    /// A crate moves. @bits(8)
    push: u32,
    /// The puzzle is solved. @bits(8)
    done: u32,
}

/// A mover's move on this tick: the square that they end on, and the furthest one that they or their crate enter.
struct Move {
    to: vec2i,
    furthest: vec2i,
}

fn is_starting() -> bool {
    return input.tick == 0u || pressed(BUTTON_RESTART);
}

fn is_free(at: vec2i, player: u32) -> bool {
    return square[at.x, at.y].ground != GROUND_WALL && !cargo[at.x, at.y].alive && any(at != load_mover(1u - player).at);
}

/// What a mover would do, if the other stood still.
fn wish(player: u32) -> Move {
    let at = load_mover(player).at;
    var step = pressed_direction_of(player);
    if step.x != 0 { step.y = 0; }
    if is_free(at + step, player) { return Move(at + step, at + step); }
    if load_cargo(at + step).alive && is_free(at + 2 * step, player) { return Move(at + step, at + 2 * step); }
    return Move(at, at);
}

/// If both want one square, the first mover gets it. Every texel asks this same question, and so they all agree.
fn move_of(player: u32) -> Move {
    let own = wish(player);
    let first = wish(0u);
    let clashes = player == 1u && (all(own.furthest == first.furthest) || all(own.to == first.to));
    if clashes { return Move(load_mover(player).at, load_mover(player).at); }
    return own;
}

fn is_push(made: Move) -> bool {
    return any(made.to != made.furthest);
}

fn next_cargo(at: vec2i) -> Cargo {
    if is_starting() { return Cargo(load_square(at).starts == STARTS_CRATE); }
    for (var player = 0u; player < 2u; player++) {
        let made = move_of(player);
        if is_push(made) && all(at == made.to) { return Cargo(false); }
        if is_push(made) && all(at == made.furthest) { return Cargo(true); }
    }
    return load_cargo(at);
}

fn next_mover(player: u32) -> Mover {
    if !is_starting() { return Mover(move_of(player).to); }
    for (var y = 0u; y < HEIGHT_OF_LEVEL; y++) {
        for (var x = 0u; x < WIDTH_OF_LEVEL; x++) {
            if square[x, y].starts == STARTS_FIRST + player { return Mover(vec2i(vec2u(x, y))); }
        }
    }
    return Mover();
}

fn is_solved() -> bool {
    for (var y = 0u; y < HEIGHT_OF_LEVEL; y++) {
        for (var x = 0u; x < WIDTH_OF_LEVEL; x++) {
            if cargo[x, y].alive && square[x, y].ground != GROUND_MARK { return false; }
        }
    }
    return !is_starting();
}

fn next_outbox() -> Outbox {
    var outbox = load_outbox();
    outbox.push += u32(is_push(move_of(0u)) || is_push(move_of(1u)));
    outbox.done += u32(is_solved() && !load_game().solved);
    return outbox;
}

@fragment
fn tick(@builtin(position) position: vec4f) -> @location(0) vec4u {
    let texel = vec2u(position.xy);
    if holds_cargo(texel) { return pack_cargo(next_cargo(cargo_at(texel)), texel); }
    if holds_mover(texel) { return pack_mover(next_mover(mover_slot(texel)), texel); }
    if holds_game(texel) { return pack_game(Game(is_solved()), texel); }
    return pack_outbox(next_outbox(), texel);
}

fn camera() -> vec2f {
    return -vec2f(vec2i(LEFT, TOP));
}

/// @layer(square)
fn ground_tile(at: vec2i) -> Sprite {
    return tile(art_frame(ART_GROUND, load_square(at).ground), at);
}

/// It turns green on a mark. @layer(cargo)
fn crate_tile(at: vec2i) -> Sprite {
    let tint = select(vec4f(1.0), vec4f(0.6, 1.25, 0.9, 1.0), load_square(at).ground == GROUND_MARK);
    return shown_if(load_cargo(at).alive, tinted(tile(ART_CRATE, at), tint));
}

/// @layer(mover)
fn mover_tile(player: u32) -> Sprite {
    return tile(art_frame(ART_MOVERS, player), load_mover(player).at);
}

fn title() -> Label {
    return label(TEXT_TITLE, vec2f(MIDDLE.x, 62.0), 96.0, ALIGN_CENTRE, AMBER);
}

fn hint() -> Label {
    var text = TEXT_HINT;
    if load_game().solved { text = TEXT_SOLVED; }
    return label(text, vec2f(MIDDLE.x, 1018.0), 46.0, ALIGN_CENTRE, BRIGHT);
}

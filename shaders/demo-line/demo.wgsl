// A line to edit. Fire appends a node, focus inserts one after the cursor, and bomb deletes the one at it.
// Pause switches the view. In the flat view, left and right move the cursor, and up or down tips it into
// the solid one, which the arrows orbit.

/// How many nodes there is room for. @define(2, 4096)
const NODES: u32 = 64u;
const FIRST_NODES = 8u;
const ORBIT_SPEED = 200;

/// The demo as a whole. @in(state)
struct Game {
    /// Always playing. @bits(2) @enum(PHASE_)
    phase: u32,
    /// Ticks played, from 1. @bits(TIME_BITS)
    clock: u32,
    /// What was held on the last tick. @bits(9)
    buttons: u32,
    /// The fingerprint of the points in the source.
    source: u32,
    /// The node that edits apply to. @bits(12)
    cursor: u32,
    /// Whether the mouse is on an edge of the flat view, which moves the cursor there.
    pointing: bool,
    /// How far the solid view is turned, in 65536ths of a turn. @axes(yaw, pitch) @bits(16)
    orbit: vec2i,
}

@fragment
fn tick(@builtin(position) position: vec4f) -> @location(0) vec4u {
    let texel = vec2u(position.xy);
    if holds_game(texel) { return pack_game(next_game(), texel); }
    if holds_line(texel) { return pack_line(next_line(), texel); }
    if !source_is_new() { return pack_node(node_after(edit(), node_slot(texel)), texel); }
    if node_slot(texel) < FIRST_NODES { return pack_node(coiled_node(node_slot(texel)), texel); }
    return vec4u(0u);
}

fn next_game() -> Game {
    let old = load_game();
    if starting() { return Game(PHASE_PLAY, 1u, input.buttons, source_fingerprint(), 3u, false, vec2i(5000, 3000)); }
    var game = Game(PHASE_PLAY, now(), input.buttons, source_fingerprint(), old.cursor, false, old.orbit);
    if load_line().view == VIEW_SOLID {
        game.orbit += held_direction() * ORBIT_SPEED;
    } else {
        if pressed(BUTTON_RIGHT) { game.cursor += 1u; }
        if pressed(BUTTON_LEFT) && game.cursor > 0u { game.cursor -= 1u; }
        for (var edge = 0u; edge + 1u < node_count(); edge++) {
            if covers(edge_stroke(edge), input.pointer * PIXEL + PIXEL / 2, 0) {
                game.pointing = true;
                game.cursor = edge;
            }
        }
    }
    game.cursor = min(game.cursor, max(count_after(edit()), 1u) - 1u);
    return game;
}

fn next_line() -> Line {
    if starting() { return Line(min(FIRST_NODES, NODES), 28 * PIXEL, VIEW_FLAT, 12u, MARKER_SPHERE); }
    var line = load_line();
    line.count = count_after(edit());
    if source_is_new() { line.count = min(FIRST_NODES, NODES); }
    line.view ^= u32(pressed(BUTTON_PAUSE));
    if pressed_direction().y != 0 { line.view = VIEW_SOLID; }
    return line;
}

fn edit() -> LineEdit {
    let cursor = min(load_game().cursor, max(node_count(), 1u) - 1u);
    if pressed(BUTTON_FIRE) { return LineEdit(EDIT_INSERT, node_count(), coiled_node(node_count())); }
    if pressed(BUTTON_BOMB) { return LineEdit(EDIT_DELETE, cursor, Node()); }
    if !pressed(BUTTON_FOCUS) { return LineEdit(); }
    // Halfway to the next node, and a little aside so that it shows.
    var node = load_node(cursor);
    node.at = ((node.at + load_node(min(cursor + 1u, node_count() - 1u)).at) >> vec3u(1u)) + vec3i(70, 0, 0) * PIXEL;
    return LineEdit(EDIT_INSERT, cursor + 1u, node);
}

/// Nodes wind to and fro across the field, along a helix.
fn coiled_node(index: u32) -> Node {
    let x = 1620 - abs(i32(index * 150u % 2640u) - 1320);
    let around = polar(index * 23000u, 330 * PIXEL);
    return Node(true, vec3i(x * PIXEL, FIELD.y / 2 + around.x, around.y), 56 * PIXEL, index * 29u % 256u);
}

const SOURCE_POINTS = FIRST_NODES;

fn source_point(slot: u32) -> vec4i {
    let node = coiled_node(slot);
    return vec4i(node.at, node.size ^ i32(node.hue));
}

/// Turns a point about the middle of the field.
fn seen(point: vec3f) -> vec3f {
    let before = vec2f(previous_game().orbit);
    let moved = vec2f(((load_game().orbit - previous_game().orbit) << vec2u(16u)) >> vec2u(16u));
    let angles = (before + moved * progress()) / f32(TURN) * TAU;
    let from_middle = point - vec3f(SCREEN / 2.0, 0.0);
    let yawed = rotated(from_middle.xz, angles.x);
    let pitched = rotated(vec2f(from_middle.y, yawed.y), angles.y);
    return vec3f(vec2f(yawed.x, pitched.x) + SCREEN / 2.0, pitched.y);
}

// The flat view has nothing in it but the line.

fn editing_hint() -> Label {
    if load_line().view == VIEW_FLAT { return Label(); }
    return hint(TEXT_EDITING, 0u);
}

fn viewing_hint() -> Label {
    if load_line().view == VIEW_FLAT { return Label(); }
    return hint(TEXT_VIEWING, 1u);
}

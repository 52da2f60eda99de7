// @library
// A line of even width through nodes. A node cannot push the others along to make room, so on the
// tick of an edit every slot works out which old node is now its own.

/// How many nodes there is room for. @default
const NODES: u32 = 64u;

const VIEW_FLAT: u32 = 0u;
const VIEW_SOLID: u32 = 1u;
const MARKER_SPHERE: u32 = 0u;
const MARKER_CUBE: u32 = 1u;

/// The line as a whole. @in(state)
struct Line {
    /// How many nodes it has. @bits(13)
    count: u32,
    /// Its full width, in field pixels. @bits(22) @fraction(PIXEL_BITS)
    width: i32,
    /// Strokes on the field, or tubes in space. @bits(1) @enum(VIEW_)
    view: u32,
    /// How many sides a tube has, from 3 to 24. @bits(5)
    sides: u32,
    /// What marks a node in the solid view. @bits(1) @enum(MARKER_)
    marker: u32,
}

/// A corner of the line. @pool(NODES) @in(state)
struct Node {
    /// Follows the line's count.
    alive: bool,
    /// In field pixels, with z pointing into the screen. @axes(x, y, z) @bits(POSITION_BITS) @fraction(PIXEL_BITS)
    at: vec3i,
    /// The full size of its marker, or 0 for none. @bits(22) @fraction(PIXEL_BITS)
    size: i32,
    /// Its colour, round the wheel from red. @bits(8)
    hue: u32,
}

const EDIT_INSERT = 1u;
const EDIT_DELETE = 2u;

/// Inserting at the count appends, and `LineEdit()` changes nothing.
struct LineEdit {
    kind: u32,
    index: u32,
    node: Node,
}

fn node_count() -> u32 {
    return min(load_line().count, NODES);
}

fn inserts(edit: LineEdit) -> bool {
    return edit.kind == EDIT_INSERT && edit.index <= node_count() && node_count() < NODES;
}

fn deletes(edit: LineEdit) -> bool {
    return edit.kind == EDIT_DELETE && edit.index < node_count();
}

fn count_after(edit: LineEdit) -> u32 {
    return node_count() + u32(inserts(edit)) - u32(deletes(edit));
}

fn node_after(edit: LineEdit, slot: u32) -> Node {
    if slot >= count_after(edit) { return Node(); }
    var node = load_node(slot + u32(deletes(edit) && slot >= edit.index) - u32(inserts(edit) && slot > edit.index));
    if inserts(edit) && slot == edit.index { node = edit.node; }
    node.alive = true;
    return node;
}

/// The edge from a node to the next, on the field. Test it with `covers` or `sweeps`.
fn edge_stroke(edge: u32) -> Stroke {
    if edge + 1u >= node_count() { return Stroke(); }
    return Stroke(load_node(edge).at.xy, load_node(edge + 1u).at.xy, vec2i(max(load_line().width, 0) >> 1u));
}

fn node_colour(slot: u32) -> vec3f {
    return 0.62 + 0.38 * cos(TAU * (f32(load_node(slot).hue) / 256.0 - vec3f(0.0, 0.333, 0.667)));
}

fn marker_colour(slot: u32) -> vec3f {
    return mix(node_colour(slot), vec3f(1.0), 0.3);
}

// The flat view: every edge, and then every marker.

const FLAT_LINE_VERTICES: u32 = 2u * NODES * QUAD_VERTICES;

@vertex
fn place_flat_line(@builtin(vertex_index) vertex: u32) -> StrokeCorner {
    let slot = vertex / QUAD_VERTICES % NODES;
    let shown = i32(load_line().view == VIEW_FLAT && slot < node_count());
    if vertex / QUAD_VERTICES >= NODES {
        let node = load_node(slot);
        let marker = Stroke(node.at.xy, node.at.xy, vec2i(node.size >> 1u) * shown);
        return stroke_corner(marker, vertex, marker_colour(slot), marker_colour(slot));
    }
    var stroke = edge_stroke(slot);
    stroke.radii *= shown;
    return stroke_corner(stroke, vertex, node_colour(slot), node_colour(slot + 1u));
}

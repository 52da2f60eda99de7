// The cage: an icosahedron that turns in three dimensions round the last boss. Its twelve corners are
// enemies. A strut joins each two neighbours, and hurts only while both are whole.

const STRUTS: u32 = 30u;
const NODE_LIFE = 180u;
const REGROW_TICKS = 400u;
/// For the last of those ticks, its struts show where they will be.
const BUDDING_TICKS = 100u;
const STRUT_RADIUS = 6 * PIXEL;

/// An edge of the cage. @pool(STRUTS) @in(props)
struct Strut {
    /// Whether both of its nodes are there, or nearly.
    alive: bool,
    /// Whether both are whole.
    solid: bool,
    /// One end, in field pixels. @axes(x, y) @bits(POSITION_BITS) @fraction(PIXEL_BITS)
    a: vec2i,
    /// The other. @axes(end_x, end_y) @bits(POSITION_BITS) @fraction(PIXEL_BITS)
    b: vec2i,
    /// How far each end is behind the core, in pixels. @axes(depth, end_depth) @bits(11)
    depths: vec2i,
    /// Whether it met the ship on this tick.
    touching: bool,
}

fn turned(point: vec2i, by: u32) -> vec2i {
    return times(point, sine(by + TURN / 4u)) + times(vec2i(-point.y, point.x), sine(by));
}

/// The corners are those of three golden rectangles, one across each axis. The cage grows from the core.
fn cage_corner(squad: Squad, node: u32, time: u32) -> vec3i {
    let radius = squad.reach.x * i32(min(time - ticks_of_quarters(squad.bar), BUDDING_TICKS) * u32(PIXEL) / BUDDING_TICKS);
    let sides = vec2i(times(vec2i(radius), UNIT * 526 / 1000).x, times(vec2i(radius), UNIT * 851 / 1000).x);
    var corner = vec3i(0, sides * (1 - 2 * vec2i(vec2u(node, node >> 1u) % 2u)));
    if node >= 4u { corner = corner.zxy; }
    if node >= 8u { corner = corner.zxy; }
    let spin = u32(angle(squad.turn) / 60) * time;
    let spun = turned(corner.xz, spin);
    let tilted = turned(vec2i(corner.y, spun.y), spin * 3u / 8u);
    return vec3i(spun.x, tilted);
}

/// Six struts are the rectangles' short sides. The rest join each corner to two of the next rectangle's.
fn strut_nodes(strut: u32) -> vec2u {
    if strut >= 24u { return 2u * (strut - 24u) + vec2u(0u, 1u); }
    let node = strut / 2u;
    return vec2u(node, (node / 4u + 1u) % 3u * 4u + (node >> 1u) % 2u + 2u * (strut % 2u));
}

/// A node that has taken enough hits becomes a bud, and in time a node again.
fn regrown(before: Enemy) -> Enemy {
    var enemy = before;
    let is_broken = enemy.kind == KIND_NODE && enemy.life <= UNDYING - NODE_LIFE;
    if is_broken || (enemy.kind == KIND_BUD && enemy.age >= REGROW_TICKS) {
        enemy.kind = select(KIND_NODE, KIND_BUD, is_broken);
        enemy.life = UNDYING;
        enemy.age = 0u;
    }
    return enemy;
}

fn node_depth(node: Enemy) -> i32 {
    return cage_corner(squad_of(node), member_of(node), played(updated_game())).z >> PIXEL_BITS;
}

fn next_strut(slot: u32, player: Player) -> Strut {
    let nodes = strut_nodes(slot);
    var strut: Strut;
    var present = 0u;
    var whole = 0u;
    for (var other = 0u; other < updated_plan().top[ENEMY_POOL]; other++) {
        let enemy = updated_enemy(other);
        let is_there = enemy.kind == KIND_NODE || (enemy.kind == KIND_BUD && enemy.age >= REGROW_TICKS - BUDDING_TICKS);
        if !enemy.alive || !is_there || all(nodes != vec2u(member_of(enemy))) { continue; }
        present += 1u;
        whole += u32(enemy.kind == KIND_NODE);
        let depth = node_depth(enemy);
        if member_of(enemy) == nodes.x { strut.a = enemy.at; strut.depths.x = depth; }
        else { strut.b = enemy.at; strut.depths.y = depth; }
    }
    if present < 2u { return Strut(); }
    strut.alive = true;
    strut.solid = whole == 2u;
    strut.touching = strut.solid && burns(Stroke(strut.a, strut.b, vec2i(STRUT_RADIUS)), player);
    return strut;
}

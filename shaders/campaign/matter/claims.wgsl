// Claims: how something that moves breaks a cell, when a texel can write only itself. Reads the shots, the bullets and
// the cells; writes `claims`.
//
// It is a scatter. Each shot draws a small quad over the cells that it is about to meet, and a thrown bullet draws one
// point, which holds its own slot. On the coming tick a cell that finds a claim breaks, or cracks. Where several bullets
// drew on one cell, the last one stands. That bullet finds its own slot there, and is spent. The others wait, and then
// go on to the cell behind. So a cell takes one bullet, and a bullet one cell.

const UNCLAIMED = 0u;
/// A bullet's claim is its slot, plus one.
const CLAIMED_BY_SHOT = NOBODY;
const CRATER_VERTICES: u32 = SHOTS * QUAD_VERTICES;
/// One bullet of each block may claim on a tick. WebGL2 would otherwise run a point for every slot.
const CLAIM_POINTS: u32 = BULLETS / FAN_IN;

/// Who breaks a cell on the coming tick. @grid(MATTER_WIDTH, MATTER_HEIGHT) @in(claims) @unit(CELL_PIXELS) @origin(MatterView)
struct Claim {
    /// 0 for nobody.
    claimant: u32,
}

struct ClaimCorner {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat) claimant: u32,
}

const NO_CLAIM = ClaimCorner(vec4f(-2.0, -2.0, 0.0, 1.0), UNCLAIMED);

/// With no body, nothing reads the claims.
@vertex
fn cover_claims(@builtin(vertex_index) vertex: u32) -> ClaimCorner {
    if !updated_body().alive { return NO_CLAIM; }
    return ClaimCorner(clip_position(quad_corner(vertex) * SCREEN), UNCLAIMED);
}

@vertex
fn place_crater(@builtin(vertex_index) vertex: u32) -> ClaimCorner {
    let shot = updated_shot(vertex / QUAD_VERTICES);
    let meeting = first_cell_met(shot.alive, shot.at, shot.velocity, updated_body());
    if !meeting.is_met { return NO_CLAIM; }
    let reach = vec2i(load_hull(updated_game().ship).crater);
    let corner = mix(vec2f(meeting.cell - reach), vec2f(meeting.cell + reach + 1), quad_corner(vertex));
    return ClaimCorner(texture_position(corner, CLAIMS_SIZE), CLAIMED_BY_SHOT);
}

@vertex
fn place_river_claim(@builtin(vertex_index) block: u32) -> ClaimCorner {
    let body = updated_body();
    let end = select(0u, end_of_notable(block), block < updated_scene().claim_points);
    for (var slot = block * FAN_IN; slot < end; slot++) {
        let bullet = updated_bullet(slot);
        let meeting = first_cell_met(bullet.alive && bullet.side == SIDE_THROWN, bullet.at, bullet.velocity, body);
        if meeting.is_met { return ClaimCorner(point_on(vec2u(meeting.cell), CLAIMS_SIZE), slot + 1u); }
    }
    return NO_CLAIM;
}

@fragment
fn write_claim(corner: ClaimCorner) -> @location(0) vec4u {
    return pack_claim(Claim(corner.claimant), vec2u(corner.position.xy));
}

// On the next tick, each works out the same meeting again.

fn stops_shot(shot: Shot) -> bool {
    return first_cell_met(shot.alive, shot.at, shot.velocity, previous_body()).is_met;
}

fn scenery_against(slot: u32, bullet: Bullet) -> u32 {
    let meeting = first_cell_met(bullet.side == SIDE_THROWN, bullet.at, bullet.velocity, previous_body());
    if !meeting.is_met { return PASSES; }
    return select(WAITS, IS_SPENT, previous_claim(meeting.cell).claimant == slot + 1u);
}

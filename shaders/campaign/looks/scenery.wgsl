// The background, which stays dim: a backdrop for each stage, a few things that drift over it, and the shake.

const BACKDROPS = 3.0;
const BACKDROP_VERTICES: u32 = 2u * QUAD_VERTICES;
const SPACE_SCENERY = 0u;
const FORTRESS_SCENERY = 2u;

/// How far an explosion jolts the scenery and the enemies. It never moves the ship or a bullet.
fn jolt() -> vec2f {
    let left = 1.0 - elapsed(max(load_ledger().crashed_at, max(load_player().hit_at, load_player().bombed_at)), 26.0);
    return sin(time() * vec2f(1.9, 2.7)) * 7.0 * left * left * f32(load_profile().shake);
}

fn stage_shown() -> u32 {
    return load_section(load_game().section).stage;
}

/// Two quads that meet where the picture wraps round. Each is a bare lookup: see pools/dots.wgsl.
@vertex
fn place_backdrop(@builtin(vertex_index) vertex: u32) -> DotCorner {
    let stage = stage_shown();
    let shaken = jolt();
    let seam = scrolled(shaken.x, vec3f(0.6, 5.0, 3.0)[stage], SCREEN.x);
    let left = seam - SCREEN.x * f32(vertex < QUAD_VERTICES);
    let corner = clamp(vec2f(left, 0.0) + quad_corner(vertex) * SCREEN, vec2f(0.0), SCREEN);
    // A margin above and below leaves room to shake.
    let down = (corner.y + 10.0 - shaken.y) / (SCREEN.y + 20.0);
    let point = vec2f((corner.x - left) / SCREEN.x, (f32(stage) + down) / BACKDROPS);
    return DotCorner(clip_position(corner), point.yx);
}

@fragment
fn backdrop(corner: DotCorner) -> @location(0) vec4f {
    return textureSample(backdrops_image, bilinear, corner.point.yx);
}

/// It shows in one stage only, and shakes with the rest.
fn as_scenery_of(stage: u32, part: Sprite) -> Sprite {
    var drawn = part;
    drawn.centre += jolt();
    return shown_if(stage_shown() == stage, drawn);
}

/// @layer(STARS)
fn drifting_star(index: u32) -> Sprite {
    return as_scenery_of(SPACE_SCENERY, star(index));
}

fn planet() -> Sprite {
    let at = vec2f(scrolled(1500.0, 0.9, 9000.0) - 400.0, 760.0);
    return as_scenery_of(SPACE_SCENERY, tinted(sprite(ART_PLANET, at), vec4f(0.6, 0.6, 0.6, 1.0)));
}

/// They pass along both edges of the fortress. @layer(2)
fn girders(edge: u32) -> Sprite {
    let is_top = edge == 0u;
    let x = scrolled(select(0.0, 1900.0, is_top), 9.0, 2.0 * SCREEN.x) - MIDDLE.x;
    var drawn = sprite(ART_GIRDERS, vec2f(x, select(1022.0, 58.0, is_top)));
    if is_top { drawn.size.y *= -1.0; }
    return as_scenery_of(FORTRESS_SCENERY, drawn);
}

/// The player's own veil, and a fade to black between two stages.
fn gloom() -> Sprite {
    let game = load_game();
    var darkness = veil().tint.a;
    let section = load_section(game.section);
    if game.section > 0u && section.opens_stage { darkness = max(darkness, 1.0 - elapsed(game.began_at, 50.0)); }
    if section.part == PART_FINALE && game.done_at != 0u {
        darkness = max(darkness, elapsed(game.done_at + TICKS_TO_RESULT, 50.0));
    }
    return shown_if(darkness > 0.0, slab(MIDDLE, SCREEN, vec4f(0.0, 0.0, 0.0, darkness)));
}

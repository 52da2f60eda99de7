// The background, which stays dim: a backdrop for each stage, landmarks that pass over it at their own depths, and the shake.

const BACKDROPS = 4.0;
const SCENERY_VERTICES: u32 = 2u * QUAD_VERTICES;

// The frames of `ART_LANDMARKS`, and then one more.
const PICTURE_STATION: u32 = 0u;
const PICTURE_WRECK: u32 = 1u;
const PICTURE_MOON: u32 = 2u;
const PICTURE_OASIS: u32 = 3u;
const PICTURE_TEMPLE: u32 = 4u;
const PICTURE_REACTOR: u32 = 5u;
const PICTURE_HANGAR: u32 = 6u;
const PICTURE_TREE: u32 = 7u;
const PICTURE_TOWER: u32 = 8u;
const PICTURE_PLANET: u32 = 9u;

/// Something that passes in the background. The file lists the farthest first. @in(landmark)
struct Landmark {
    /// Its stage. @bits(6) @enum(STAGE_)
    stage: u32,
    /// What it is. @bits(4) @enum(PICTURE_)
    picture: u32,
    /// How many seconds into the stage it passes the middle of the field. @bits(10)
    seconds: u32,
    /// Its centre. @bits(12)
    y: i32,
    /// Its height. @bits(11) @min(1)
    size: u32,
    /// Pixels a second. What is near is fast. @bits(10)
    speed: u32,
    /// In hundredths. What is far is faint. @bits(7) @default(100) @max(100)
    light: u32,
}

/// How far an explosion jolts the scenery and the enemies. It never moves the ship or a bullet.
fn jolt() -> vec2f {
    let left = 1.0 - elapsed(max(load_ledger().crashed_at, max(load_player().hit_at, load_player().bombed_at)), 26.0);
    return sin(time() * vec2f(1.9, 2.7)) * 7.0 * left * left * f32(load_profile().shake && !load_profile().less_motion);
}

fn stage_shown() -> Stage {
    return load_stage(load_section(load_game().section).stage);
}

/// Two quads that meet where the picture wraps round. Each is a bare lookup: see pools/dots.wgsl.
@vertex
fn place_backdrop(@builtin(vertex_index) vertex: u32) -> DotCorner {
    let stage = stage_shown();
    let shaken = jolt();
    let seam = scrolled(shaken.x, f32(stage.scroll) / 60.0, SCREEN.x);
    let left = seam - SCREEN.x * f32(vertex < QUAD_VERTICES);
    let corner = clamp(vec2f(left, 0.0) + quad_corner(vertex) * SCREEN, vec2f(0.0), SCREEN);
    // A margin above and below leaves room to shake.
    let down = (corner.y + 10.0 - shaken.y) / (SCREEN.y + 20.0);
    let point = vec2f((corner.x - left) / SCREEN.x, (f32(stage.backdrop) + down) / BACKDROPS);
    return DotCorner(clip_position(corner), point.yx);
}

@fragment
fn backdrop(corner: DotCorner) -> @location(0) vec4f {
    return textureSample(backdrops_image, bilinear, corner.point.yx);
}

/// It shows over one backdrop only, and shakes with the rest.
fn as_scenery_of(backdrop: u32, part: Sprite) -> Sprite {
    var drawn = part;
    drawn.centre += jolt();
    return shown_if(stage_shown().backdrop == backdrop, drawn);
}

/// @layer(STARS)
fn drifting_star(index: u32) -> Sprite {
    return as_scenery_of(BACKDROP_SPACE, star(index));
}

/// @layer(COUNT_OF_LANDMARK)
fn landmark_sprite(row: u32) -> Sprite {
    let game = load_game();
    let landmark = load_landmark(row);
    let seconds = (time() - f32(game.stage_began_at)) / 60.0;
    let at = vec2f(MIDDLE.x + (f32(landmark.seconds) - seconds) * f32(landmark.speed), f32(landmark.y));
    var art = art_frame(ART_LANDMARKS, landmark.picture);
    if landmark.picture == PICTURE_PLANET { art = ART_PLANET; }
    let drawn = enlarged(sprite(art, at + jolt()), f32(landmark.size) / art.size.y);
    let is_shown = landmark.stage == load_section(game.section).stage && !load_profile().less_motion;
    return shown_if(is_shown, tinted(drawn, vec4f(vec3f(f32(landmark.light) / 100.0), 1.0)));
}

/// They pass along both edges of the fortress. @layer(2)
fn girders(edge: u32) -> Sprite {
    let is_top = edge == 0u;
    let x = scrolled(select(0.0, 1900.0, is_top), 9.0, 2.0 * SCREEN.x) - MIDDLE.x;
    var drawn = sprite(ART_GIRDERS, vec2f(x, select(1022.0, 58.0, is_top)));
    if is_top { drawn.size.y *= -1.0; }
    return as_scenery_of(BACKDROP_PLATES, drawn);
}

/// The player's own veil, and a fade to black between two stages.
fn gloom() -> Sprite {
    let game = load_game();
    var darkness = veil().tint.a;
    let section = load_section(game.section);
    if game.section > 0u && opens_stage(game.section) { darkness = max(darkness, 1.0 - elapsed(game.began_at, 50.0)); }
    if section.part == PART_FINALE && game.done_at != 0u {
        darkness = max(darkness, elapsed(game.done_at + TICKS_TO_RESULT, 50.0));
    }
    return shown_if(darkness > 0.0, slab(MIDDLE, SCREEN, vec4f(0.0, 0.0, 0.0, darkness)));
}

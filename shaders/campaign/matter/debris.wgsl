// Debris. Each row of cells counts those that have just broken, and the game asks for that many bullets. The k-th of those
// then finds the k-th broken cell, and takes its place and its colour.

/// Each of red, green and blue has this many levels in a piece of debris, whose hue is all three.
const DEBRIS_LEVELS = vec3u(6u, 7u, 6u);
const SPILLED_HUE = 3u + 6u * (2u + 7u * 1u);
const HULL_COLOUR = vec3u(150u, 190u, 240u);
const WRECKAGE = 240u;

/// One row of the grid. @pool(MATTER_HEIGHT) @in(strata)
struct Stratum {
    /// Its cells that are solid. @bits(8)
    solid: u32,
    /// Those that broke on this tick. @bits(8)
    broken: u32,
    /// The first that is solid, and one past the last. @axes(first, end) @bits(8)
    span: vec2u,
}

@fragment
fn count_strata(@builtin(position) position: vec4f) -> @location(0) vec4u {
    let texel = vec2u(position.xy);
    let width = select(0u, MATTER_WIDTH, updated_vacancy().ticks == 0u);
    var stratum: Stratum;
    for (var x = 0u; x < width; x++) {
        let cell = updated_cell(vec2i(vec2u(x, stratum_slot(texel))));
        if cell.alive { stratum.span = vec2u(select(stratum.span.x, x, stratum.solid == 0u), x + 1u); }
        stratum.solid += u32(cell.alive);
        stratum.broken += u32(cell.fate != FATE_NONE);
    }
    return pack_stratum(stratum, texel);
}

fn broken_cells() -> u32 {
    let rows = select(0u, MATTER_HEIGHT, load_vacancy().ticks == 0u);
    var count = 0u;
    for (var y = 0u; y < rows; y++) { count += load_stratum(y).broken; }
    return count;
}

fn hue_of_colour(colour: vec3u) -> u32 {
    let levels = (colour * (DEBRIS_LEVELS - 1u) + 127u) / 255u;
    return levels.r + DEBRIS_LEVELS.r * (levels.g + DEBRIS_LEVELS.g * levels.b);
}

fn colour_of_debris(hue: u32) -> vec3f {
    let levels = vec3u(hue, hue / DEBRIS_LEVELS.r, hue / (DEBRIS_LEVELS.r * DEBRIS_LEVELS.g)) % DEBRIS_LEVELS;
    return vec3f(levels) / vec3f(DEBRIS_LEVELS - 1u);
}

fn debris_of(at: vec2i, velocity: vec2i, colour: vec3u) -> Bullet {
    var bullet = bullet_of(at, velocity, MOTION_STRAIGHT, u32(CELL_PIXELS), hue_of_colour(colour));
    bullet.side = SIDE_LOOSE;
    return bullet;
}

/// Those that are asked for beyond the broken cells are the pieces of the ship.
fn new_debris(index: u32, is_wanted: bool) -> Bullet {
    let dice = random(now(), index);
    var rest = index;
    var y = 0u;
    for (; is_wanted && y < MATTER_HEIGHT && rest >= previous_stratum(y).broken; y++) { rest -= previous_stratum(y).broken; }

    for (var x = 0u; is_wanted && y < MATTER_HEIGHT && x < MATTER_WIDTH; x++) {
        let at = vec2i(vec2u(x, y));
        let cell = previous_cell(at);
        if cell.fate != FATE_NONE && rest == 0u {
            let body = previous_body();
            return debris_of(middle_of_cell(at, body), debris_velocity(cell.fate, at, body, dice), cell.colour);
        }
        rest -= u32(cell.fate != FATE_NONE);
    }
    return debris_of(previous_player().at, polar(dice, i32(dice >> 22u) * (PIXEL / 80)), HULL_COLOUR);
}

/// Chips fly back the way that the shots came. A severed arm keeps its shape as it falls.
fn debris_velocity(fate: u32, at: vec2i, body: Body, dice: u32) -> vec2i {
    let force = i32(dice >> 24u) * (PIXEL / 32);
    switch fate {
        case FATE_STRUCK { return polar(fan(dice % 256u, 256u, TURN / 2u + TURN / 30u, TURN / 4u), 3 * PIXEL + force); }
        case FATE_SEVERED { return body.velocity - pixels(2, 0) + polar(dice, PIXEL / 5); }
        default { return (at - MATTER_MIDDLE) * (PIXEL / 12) - pixels(4, 2) + polar(dice, force / 2); }
    }
}

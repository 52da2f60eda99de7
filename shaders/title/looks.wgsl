// How the title looks: the menu on the left, the controls on the right, and its own state below them.

const SHOWN_ROWS = 9u;
const MENU_LEFT = 170.0;
// These three are whole numbers, because the rules use them to find the row under a tap.
const MENU_RIGHT = 950;
const FIRST_ROW_Y = 400;
const ROW_HEIGHT = 62;
const RIGHT_COLUMN = 1180.0;
const KEYS = 7u;

const WHIRL = 180u;
/// A tile for each of the state's sixteen bytes.
const TILES = 16u;
const FIRST_WHIRL = STARS + 1u;
const FIRST_TILE = FIRST_WHIRL + WHIRL;
const FIRST_OTHER = FIRST_TILE + TILES;
const SPRITE_VERTICES: u32 = (FIRST_OTHER + 2u) * QUAD_VERTICES;
const HUD_LABELS = 2u * SHOWN_ROWS + KEYS + 5u;

/// A long page scrolls, to keep the cursor in the middle.
fn top_row(game: Game) -> u32 {
    let count = row_count(game.page);
    return min(game.row - min(game.row, SHOWN_ROWS / 2u), count - min(count, SHOWN_ROWS));
}

fn numbered_sprite(n: u32) -> Sprite {
    if n < STARS { return star(n); }
    if n == STARS { return veil(); }
    if n < FIRST_TILE { return whirling_bullet(n - FIRST_WHIRL); }
    if n < FIRST_OTHER { return tile(n - FIRST_TILE); }

    let game = load_game();
    let y = FIRST_ROW_Y + ROW_HEIGHT * f32(game.row - top_row(game));
    let size = vec2f(MENU_RIGHT - MENU_LEFT + 40.0, 56.0);
    var cursor = slab(vec2f((MENU_LEFT + MENU_RIGHT) / 2.0, y), size, vec4f(0.07, 0.14, 0.3, 0.7));
    if n > FIRST_OTHER {
        cursor = sprite(art_frame(ART_SHIP, 2u), vec2f(MENU_LEFT - 78.0 + 5.0 * sin(time() * 0.1), y));
        cursor.size *= 0.62;
    }
    return shown_if(game.page != PAGE_SCORES, cursor);
}

/// Five arms of bullets that turn beside the name.
fn whirling_bullet(index: u32) -> Sprite {
    let outwards = fract(f32(index / 5u) * 5.0 / f32(WHIRL) + time() / 600.0);
    let angle = f32(index % 5u) * TAU / 5.0 + outwards * 4.5 - time() / 200.0;
    var drawn = sprite(ART_BULLET, vec2f(1560.0, 190.0) + rotated(vec2f(outwards * 330.0, 0.0), angle) * vec2f(1.0, 0.52));
    drawn.size *= 0.2 + 0.4 * outwards;
    drawn.tint *= saturate(min(outwards * 8.0, (1.0 - outwards) * 4.0));
    return drawn;
}

/// Each word of the `Game` texel has a colour, and each of its bytes a brightness.
fn tile(index: u32) -> Sprite {
    let word = textureLoad(state_texture, game_texel(0u), 0)[index / 4u];
    let byte = unsigned_field(word, index % 4u * 8u, 8u);
    let hue = 0.6 + 0.4 * cos(TAU * (f32(index / 4u) / 4.0 - vec3f(0.0, 0.333, 0.667)));
    let colour = vec4f(hue * (0.14 + 0.86 * sqrt(f32(byte) / 255.0)), 1.0);
    return slab(vec2f(RIGHT_COLUMN + 20.0 + 38.0 * f32(index), 850.0), vec2f(34.0), colour);
}

fn hud_label(n: u32) -> Label {
    let game = load_game();
    let profile = load_profile();
    if n < 2u * SHOWN_ROWS { return row_label(n / 2u, n % 2u == 1u, game, profile); }
    let index = n - 2u * SHOWN_ROWS;
    if index < KEYS { return label(key_name(index), vec2f(RIGHT_COLUMN, 450.0 + 48.0 * f32(index)), 32.0, ALIGN_LEFT, MUTED); }

    var heading = main_name(select(game.page, game.page - 1u, game.page <= PAGE_PRACTICE));
    var advice = row_advice(game.page, game.row, profile);
    if is_loading(game) { advice = TEXT_LOADING; }
    switch index - KEYS {
        case 0u { return label(TEXT_TITLE, vec2f(MENU_LEFT - 14.0, 180.0), 140.0, ALIGN_LEFT, BRIGHT); }
        case 1u { return label(heading, vec2f(MENU_LEFT, 316.0), 40.0, ALIGN_LEFT, AMBER * f32(game.page != PAGE_MAIN)); }
        case 2u { return label(advice, vec2f(MENU_LEFT, 990.0), 32.0, ALIGN_LEFT, AMBER); }
        case 3u { return label(TEXT_PIXELS, vec2f(RIGHT_COLUMN, 906.0), 30.0, ALIGN_LEFT, MUTED); }
        default { return label(TEXT_INSPECT, vec2f(RIGHT_COLUMN, 950.0), 30.0, ALIGN_LEFT, BRIGHT); }
    }
}

fn row_label(place: u32, is_value: bool, game: Game, profile: Profile) -> Label {
    let row = top_row(game) + place;
    var text = row_name(game.page, row);
    if is_value { text = row_value(game.page, row, profile); }
    var colour = select(MUTED, BRIGHT, row == game.row) * f32(row < row_count(game.page));
    let is_within_stage = game.page == PAGE_PRACTICE && row > 0u && stage_name(row - 1u).length == 0u;
    if game.page == PAGE_SCORES {
        text = score_text(place, is_value, game.table);
        colour = select(MUTED, BRIGHT, place == 0u || is_value) * f32(place <= PLACES);
    }
    let x = select(MENU_LEFT + 60.0 * f32(is_within_stage), MENU_RIGHT, is_value);
    return label(text, vec2f(x, FIRST_ROW_Y + ROW_HEIGHT * f32(place)), 44.0, f32(is_value), colour);
}

/// The table's name, and then its places.
fn score_text(place: u32, is_value: bool, table: u32) -> Text {
    if place == 0u {
        if is_value && table == CLASSIC_TABLE { return Text(); }
        if is_value { return table_name(table); }
        if table == CLASSIC_TABLE { return TEXT_CLASSIC; }
        if table >= STORM_TABLES { return TEXT_STORM; }
        return TEXT_CAMPAIGN;
    }
    let entry = load_high_score(table * PLACES + place - 1u);
    if is_value { return number_text(entry.score, 1u); }
    var initials = initials_text(entry.initials);
    if !entry.alive { initials = prefixed(45u, prefixed(45u, prefixed(45u, Text()))); }
    return prefixed(48u + place, prefixed(32u, initials));
}

// How the title looks: the menu on the left, the controls on the right, and its own state below them.

const SHOWN_ROWS = 9u;
const MENU_LEFT = 170.0;
// These three are whole numbers, because the rules use them to find the row under a tap.
const MENU_RIGHT = 950;
const FIRST_ROW_Y = 400;
const ROW_HEIGHT = 62;
const RIGHT_COLUMN = 1180.0;

const WHIRL = 180u;
/// A tile for each of the state's sixteen bytes.
const TILES = 16u;

/// A long page scrolls, to keep the cursor in the middle.
fn top_row(game: Game) -> u32 {
    let count = row_count(game.page);
    return min(game.row - min(game.row, SHOWN_ROWS / 2u), count - min(count, SHOWN_ROWS));
}

fn place_y(place: u32) -> f32 {
    return FIRST_ROW_Y + ROW_HEIGHT * f32(place);
}

fn cursor_bar() -> Sprite {
    let game = load_game();
    let centre = vec2f((MENU_LEFT + MENU_RIGHT) / 2.0, place_y(game.row - top_row(game)));
    let bar = slab(centre, vec2f(MENU_RIGHT - MENU_LEFT + 40.0, 56.0), vec4f(0.07, 0.14, 0.3, 0.7));
    return shown_if(game.page != PAGE_SCORES, bar);
}

fn cursor_ship() -> Sprite {
    let game = load_game();
    let at = vec2f(MENU_LEFT - 78.0 + 5.0 * sin(time() * 0.1), place_y(game.row - top_row(game)));
    return shown_if(game.page != PAGE_SCORES, enlarged(sprite(art_frame(ART_SHIP, LEVEL_SHIP), at), 0.62));
}

/// Five arms of bullets that turn beside the name. @layer(WHIRL)
fn whirling_bullet(index: u32) -> Sprite {
    let outwards = fract(f32(index / 5u) * 5.0 / f32(WHIRL) + time() / 600.0);
    let angle = f32(index % 5u) * TAU / 5.0 + outwards * 4.5 - time() / 200.0;
    var drawn = sprite(ART_BULLET, vec2f(1560.0, 190.0) + rotated(vec2f(outwards * 330.0, 0.0), angle) * vec2f(1.0, 0.52));
    drawn.size *= 0.2 + 0.4 * outwards;
    drawn.tint *= saturate(min(outwards * 8.0, (1.0 - outwards) * 4.0));
    return drawn;
}

/// Each word of the `Game` texel has a colour, and each of its bytes a brightness. @layer(TILES)
fn state_tile(index: u32) -> Sprite {
    let word = textureLoad(state_texture, game_texel(0u), 0)[index / 4u];
    let byte = unsigned_field(word, index % 4u * 8u, 8u);
    let hue = 0.6 + 0.4 * cos(TAU * (f32(index / 4u) / 4.0 - vec3f(0.0, 0.333, 0.667)));
    let colour = vec4f(hue * (0.14 + 0.86 * sqrt(f32(byte) / 255.0)), 1.0);
    return slab(vec2f(RIGHT_COLUMN + 20.0 + 38.0 * f32(index), 850.0), vec2f(34.0), colour);
}

// How the title looks: the menu on the left, the controls on the right, and its own state below them.

const SHOWN_ROWS = 10u;
// These four are whole numbers, because the rules use them to find the row under the pointer.
const MENU_LEFT = 170;
const MENU_RIGHT = 1010;
const FIRST_ROW_Y = 392;
const ROW_HEIGHT = 56;
const RIGHT_COLUMN = 1180.0;

const WHIRL = 180u;
/// A tile for each of the state's sixteen bytes.
const TILES = 16u;

fn shown_list() -> List {
    return list_of(load_game().page);
}

fn shown_cursor() -> Cursor {
    return Cursor(load_game().row, load_game().top);
}

fn cursor_ship() -> Sprite {
    let game = load_game();
    let at = vec2f(MENU_LEFT - 78.0 + 5.0 * sin(scenery_time() * 0.1), place_y(shown_list(), game.row - game.top));
    return enlarged(sprite(art_frame(ART_SHIP, LEVEL_SHIP), at), 0.62);
}

/// Five arms of bullets that turn beside the name. @layer(WHIRL)
fn whirling_bullet(index: u32) -> Sprite {
    let outwards = fract(f32(index / 5u) * 5.0 / f32(WHIRL) + scenery_time() / 600.0);
    let angle = f32(index % 5u) * TAU / 5.0 + outwards * 4.5 - scenery_time() / 200.0;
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

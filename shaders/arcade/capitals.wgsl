// @library
// The built-in games' lettering: wide capitals from an image, which has ASCII 32 to 95 in sixteen columns.

const LETTER_ASPECT = 0.75;
const CAPITALS_GRID = vec2u(16u, 4u);
const ASCII_SPACE = 32u;
const ASCII_PLUS = 43u;
const ASCII_HYPHEN = 45u;
const ASCII_CAPITAL_A = 65u;
const ASCII_SMALL_A = 97u;
const LETTERS = 26u;

/// Any other letter comes from the host's sheet.
fn glyph_ink(place: GlyphPlace, blur: f32) -> f32 {
    var code = max(place.glyph, ASCII_SPACE);
    if code >= ASCII_SMALL_A && code < ASCII_SMALL_A + LETTERS { code -= ASCII_SMALL_A - ASCII_CAPITAL_A; }
    let index = code - ASCII_SPACE;
    if index >= CAPITALS_GRID.x * CAPITALS_GRID.y { return sheet_ink(place, blur); }

    let cell = vec2f(vec2u(index % CAPITALS_GRID.x, index / CAPITALS_GRID.x));
    return textureSampleLevel(capitals_image, bilinear, (cell + place.within) / vec2f(CAPITALS_GRID), 0.0).a;
}

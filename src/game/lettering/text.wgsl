// Reading a `Text`, and drawing its letters. Every game has this, as if it were a part of the library.
// Letters stand in a grid, so a place in a text is a column and a line.

/// A letter's width, for a height of 1. @default
const LETTER_ASPECT = 0.5;
/// In the pixels of `glyph_sheet`.
const GLYPH_CELL = vec2u(48u, 96u);

/// The text with this number, as a `@text` field has it.
fn stored_text(number: u32) -> Text {
    return Text(text_table_word(3u * number + 1u), vec4u(number, 0u, 0u, 0u), vec4u(0xffffffffu));
}

/// One line of it, from 0. Past the last, it is empty.
fn stored_line(number: u32, line: u32) -> Text {
    if line >= text_table_word(3u * number + 2u) { return Text(); }
    var text = stored_text(number);
    text.head.y = line + 1u;
    text.length = text_size(text).x;
    return text;
}

/// Whether its letters are in the table, rather than in itself.
fn is_stored(text: Text) -> bool {
    return text.tail.w == 0xffffffffu;
}

fn text_table_word(index: u32) -> u32 {
    let size = textureDimensions(text_table);
    let texel = vec2u(index / 4u % size.x, min(index / 4u / size.x, size.y - 1u));
    return textureLoad(text_table, texel, 0)[index % 4u];
}

/// Its columns and its lines.
fn text_size(text: Text) -> vec2u {
    if !is_stored(text) { return vec2u(text.length, 1u); }
    // `head.y` is the one line that is meant, counting from 1.
    if text.head.y > 0u {
        let starts = text_table_word(3u * text.head.x) + text.head.y - 1u;
        return vec2u(text_table_word(starts + 1u) - text_table_word(starts), 1u);
    }
    return vec2u(text_table_word(3u * text.head.x + 1u), text_table_word(3u * text.head.x + 2u));
}

/// The glyph at a column and a line, and where in its cell that is. A short line is moved right by `alignment` of what it lacks.
struct GlyphPlace {
    glyph: u32,
    within: vec2f,
}

fn glyph_place(text: Text, at: vec2f, alignment: f32) -> GlyphPlace {
    if !is_stored(text) {
        let index = min(u32(max(at.x, 0.0)), 31u);
        let word = select(text.head, text.tail, index >= 16u)[index / 4u % 4u];
        return GlyphPlace(unsigned_field(word, index % 4u * 8u, 8u), fract(at));
    }
    let size = text_size(text);
    let first_line = text_table_word(3u * text.head.x) + max(text.head.y, 1u) - 1u;
    let line = first_line + min(u32(max(at.y, 0.0)), max(size.y, 1u) - 1u);
    let start = text_table_word(line);
    let letters = f32(text_table_word(line + 1u) - start);
    let column = at.x - (f32(size.x) - letters) * alignment;
    let glyph = text_table_word(start + u32(max(column, 0.0)));
    return GlyphPlace(select(0u, glyph, column >= 0.0 && column < letters), fract(vec2f(column, at.y)));
}

/// How much ink a glyph has, from 0 to 1. `blur` is how much of the cell's height one pixel of the screen covers.
fn sheet_ink(place: GlyphPlace, blur: f32) -> f32 {
    let sheet = textureDimensions(glyph_sheet);
    let columns = sheet.x / GLYPH_CELL.x;
    let cell = vec2f(GLYPH_CELL);
    let corner = vec2f(vec2u(place.glyph % columns, place.glyph / columns)) * cell;
    // Four looks spread over the pixel keep small letters from sparkling.
    var ink = 0.0;
    var offset = vec2f(0.125, 0.375) * blur * cell.y;
    for (var look = 0; look < 4; look++) {
        let point = corner + clamp(place.within * cell + offset, vec2f(0.5), cell - 0.5);
        ink += textureSampleLevel(glyph_sheet, bilinear, point / vec2f(sheet), 0.0).a / 4.0;
        offset = vec2f(-offset.y, offset.x);
    }
    return ink;
}

/// A game with lettering of its own draws that here. @default
fn glyph_ink(place: GlyphPlace, blur: f32) -> f32 {
    return sheet_ink(place, blur);
}

/// How much ink there is at a point inside a text, measured in letters from its top left.
fn text_ink(text: Text, at: vec2f, alignment: f32) -> f32 {
    let blur = fwidth(at.y);
    return glyph_ink(glyph_place(text, at, alignment), blur);
}

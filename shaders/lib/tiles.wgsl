// @library
// Tile maps, and a camera. The world is counted in pixels of the field's size, and may be far larger than the field.

/// A tile's side, in pixels. @default
const TILE: u32 = 64u;
/// As many tiles as can be in view at once, for a layer over a map that is too large to draw whole.
const VIEW_COLUMNS: u32 = FIELD_PIXELS.x / TILE + 2u;
const VIEW_ROWS: u32 = FIELD_PIXELS.y / TILE + 2u;

/// The point of the world that is at the field's top left. @default
fn camera() -> vec2f {
    return vec2f(0.0);
}

/// Moves a sprite from its place in the world to its place on the field.
fn through_camera(drawn: Sprite) -> Sprite {
    var result = drawn;
    result.centre -= camera();
    return result;
}

/// Art that fills a cell of the map.
fn tile(art: Art, cell: vec2i) -> Sprite {
    let side = f32(TILE);
    return through_camera(Sprite(art, (vec2f(cell) + 0.5) * side, vec2f(side), 0.0, vec4f(1.0), 0.0));
}

/// The cell for a layer that is tagged `@layer(VIEW_COLUMNS, VIEW_ROWS)`.
fn cell_in_view(column: u32, row: u32) -> vec2i {
    return vec2i(floor(camera() / f32(TILE))) + vec2i(vec2u(column, row));
}

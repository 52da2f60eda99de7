// Draws a game's sprites and labels as quads. There is no vertex buffer: each vertex works out which
// one it belongs to, and the game's `numbered_sprite` or `hud_label` fetches that from the state.

const LABEL_VERTICES: u32 = HUD_LABELS * QUAD_VERTICES;

@vertex
fn place_sprite(@builtin(vertex_index) vertex: u32) -> SpriteCorner {
    return sprite_corner(numbered_sprite(vertex / QUAD_VERTICES), vertex);
}

@vertex
fn place_label(@builtin(vertex_index) vertex: u32) -> LabelCorner {
    return label_corner(hud_label(vertex / QUAD_VERTICES), vertex);
}

/// A square, which takes two texels. @grid(300, 200) @in(state) @unit(TILE) @origin(view)
struct Plot {
    /// Whether it is a wall.
    is_wall: bool,
    /// Room to fill a texel. @axes(a, b, c, d)
    spare: vec4u,
}

/// The world's pixel at the field's top left. @in(state)
struct View {
    /// In pixels. @axes(x, y)
    at: vec2i,
}

/// Something that nothing draws, counted in sixteenths of a tile. @in(state) @unit(TILE) @origin(view)
struct Sheep {
    /// In tiles. @axes(x, y) @fraction(4)
    at: vec2i,
}

@fragment
fn tick(@builtin(position) position: vec4f) -> @location(0) vec4u {
    let texel = vec2u(position.xy);
    if holds_view(texel) { return pack_view(load_view(), texel); }
    if holds_sheep(texel) { return pack_sheep(load_sheep(), texel); }
    if !holds_plot(texel) { return vec4u(0u); }
    // Everything moves one square to the right.
    let at = plot_at(texel);
    return pack_plot(plot[at.x - 1, at.y], texel);
}

fn camera() -> vec2f {
    return vec2f(load_view().at);
}

/// @layer(VIEW_COLUMNS, VIEW_ROWS)
fn ground_tile(column: u32, row: u32) -> Sprite {
    let at = cell_in_view(column, row);
    var art = ART_FLOOR;
    if load_plot(at).is_wall { art = ART_WALL; }
    return shown_if(plot_inside(at), tile(art, at));
}

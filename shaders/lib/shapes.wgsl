// Shapes for the inspector: a sprite again, but writing its slot's id wherever it is solid.

struct ShapeCorner {
    @builtin(position) position: vec4f,
    @location(0) point: vec2f,
    @location(1) @interpolate(flat) id: u32,
}

fn shape_corner(drawn: Sprite, vertex: u32, id: u32) -> ShapeCorner {
    let corner = sprite_corner(drawn, vertex);
    return ShapeCorner(corner.position, corner.point, id);
}

@fragment
fn sprite_ids(corner: ShapeCorner) -> @location(0) u32 {
    if sprite_colour(corner.point, vec4f(1.0), 0.0).a < 0.35 { discard; }
    return corner.id;
}

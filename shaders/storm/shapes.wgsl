// What the inspector outlines, and what a click in it selects, besides the pools' dots.

@vertex
fn sentinel_shape(@builtin(vertex_index) vertex: u32) -> ShapeCorner {
    return shape_corner(sentinel_sprite(vertex / QUAD_VERTICES, 2u), vertex, enemy_id(vertex / QUAD_VERTICES));
}

@vertex
fn shot_shape(@builtin(vertex_index) vertex: u32) -> ShapeCorner {
    return shape_corner(shot_sprite(vertex / QUAD_VERTICES), vertex, shot_id(vertex / QUAD_VERTICES));
}

@vertex
fn ship_shape(@builtin(vertex_index) vertex: u32) -> ShapeCorner {
    return shape_corner(ship_sprite(2u), vertex, player_id(0u));
}

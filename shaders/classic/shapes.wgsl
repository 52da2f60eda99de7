// What the inspector outlines, and what a click in it selects.

const ENEMY_VERTICES: u32 = ENEMY_PARTS * QUAD_VERTICES;

@vertex
fn enemy_shape(@builtin(vertex_index) vertex: u32) -> ShapeCorner {
    let slot = vertex / ENEMY_VERTICES;
    return shape_corner(enemy_sprite(slot, vertex / QUAD_VERTICES % ENEMY_PARTS), vertex, enemy_id(slot));
}

@vertex
fn bullet_shape(@builtin(vertex_index) vertex: u32) -> ShapeCorner {
    return shape_corner(bullet_sprite(vertex / QUAD_VERTICES), vertex, bullet_id(vertex / QUAD_VERTICES));
}

@vertex
fn shot_shape(@builtin(vertex_index) vertex: u32) -> ShapeCorner {
    return shape_corner(shot_sprite(vertex / QUAD_VERTICES), vertex, shot_id(vertex / QUAD_VERTICES));
}

@vertex
fn ship_shape(@builtin(vertex_index) vertex: u32) -> ShapeCorner {
    return shape_corner(ship_sprite(1u), vertex, player_id(0u));
}

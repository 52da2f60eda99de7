// For practice: the very boxes that the rules collide. A laser, a bank and matter hurt just where they are drawn.

const HOSTILE_BOX = vec4f(0.1, 1.0, 0.9, 1.0);

fn box_slab(at: vec2f, reach: vec2i, colour: vec4f) -> Sprite {
    return shown_if(load_game().shows_hit_boxes && reach.x > 0, slab(at, 2.0 * in_pixels(reach), colour));
}

/// @layer(ENEMIES)
fn enemy_hit_box(slot: u32) -> Sprite {
    let enemy = load_enemy(slot);
    let before = previous_enemy(slot);
    return shown_if(enemy.alive, box_slab(glide(before.alive, before.at, enemy.at), enemy_box(enemy).reach, HOSTILE_BOX * 0.35));
}

fn ship_hit_box() -> Sprite {
    return shown_if(load_player().life > 0u, box_slab(ship_shown_at(), HIT_REACH, vec4f(1.0, 0.1, 0.1, 1.0)));
}

const BULLET_BOX_VERTICES: u32 = DOT_BATCH * QUAD_VERTICES;

/// A bird is no bigger than its box, and needs none.
@vertex
fn place_bullet_box(@builtin(instance_index) batch: u32, @builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    let slot = batch * DOT_BATCH + vertex / QUAD_VERTICES;
    let bullet = load_bullet(slot);
    let is_shown = batch < load_scene().box_batches && bullet.side == SIDE_HOSTILE && is_drawn_as_bullet(slot, bullet);
    let offset = (2.0 * quad_corner(vertex) - 1.0) * in_pixels(bullet_reach(bullet)) * f32(is_shown);
    return clip_position(in_pixels(bullet.at) - in_pixels(bullet.velocity) * lag() + offset);
}

@fragment
fn bullet_box() -> @location(0) vec4f {
    return HOSTILE_BOX;
}

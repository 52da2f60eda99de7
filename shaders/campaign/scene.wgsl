// The scene: what many passes need to know of the state, worked out once. Reads the state; writes `scene`.

/// Odds and ends. @in(scene)
struct Scene {
    /// The row of `Squad` that a boss follows in this section.
    boss_squad: u32,
    /// The batches that it takes to draw all the bullets but the birds.
    bullet_batches: u32,
    /// The same, if any may be under gold and need drawing again.
    heavy_batches: u32,
    /// The batches that it takes to draw the birds.
    bird_batches: u32,
    /// The points that it takes for the river to claim its cells.
    claim_points: u32,
    /// The batches that it takes to draw the bullets' hit boxes.
    box_batches: u32,
}

@fragment
fn set_scene(@builtin(position) position: vec4f) -> @location(0) vec4u {
    let texel = vec2u(position.xy);
    let game = updated_game();
    let flock = flock_now(game);
    let body = body_now(game);
    if holds_flock(texel) { return pack_flock(flock, texel); }
    if holds_body(texel) { return pack_body(body, texel); }
    if holds_matter_view(texel) { return pack_matter_view(MatterView(-body_corner(body)), texel); }
    if holds_pilot(texel) { return pack_pilot(pilot_now(game, flock), texel); }

    let top = updated_plan().top[BULLET_POOL];
    let outcome = updated_outcome();
    let has_gold = total(BULLET_POOL)[NOTABLE] > outcome.grazes;
    let bullet_batches = batches_for(top_below_birds(flock));
    let bird_batches = select(0u, batches_for(top - min(top, FIRST_BIRD)), flock.alive);
    let claim_points = select(0u, (top + FAN_IN - 1u) / FAN_IN, body.alive && outcome.in_river > 0u);
    let boss_squad = load_summary(game.section).first_squad;
    let box_batches = select(0u, bullet_batches, game.shows_hit_boxes);
    return pack_scene(Scene(boss_squad, bullet_batches, bullet_batches * u32(has_gold), bird_batches, claim_points, box_batches), texel);
}

fn batches_for(slots: u32) -> u32 {
    return (slots + DOT_BATCH - 1u) / DOT_BATCH;
}

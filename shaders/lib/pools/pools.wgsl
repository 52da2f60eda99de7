// @library
// The pools: up to a million bullets, and thousands of enemies, shots and particles.
//
// They work as any small pool does, except that nothing may loop over a whole pool. Read on in
// this order:
//
//   bullets.wgsl, motions.wgsl   a bullet, and the table that bends its course
//   actors.wgsl                  enemies, shots and particles
//   pyramid.wgsl                 counting a million things
//   births.wgsl                  spawning by rank
//   sweep.wgsl, broad_phase.wgsl exact collisions
//   plan.wgsl                    paying only for what is alive
//   dots.wgsl, dot_triangles.wgsl  drawing them
//   well.wgsl, river.wgsl, census.wgsl   catching bullets and throwing them back, for a game that wants to
//
// A game includes pools.toml, and supplies what hooks.wgsl lists.

// The pools, as indices into a `vec4u` that holds one number for each.
const BULLET_POOL = 0u;
const ENEMY_POOL = 1u;
const SHOT_POOL = 2u;
const PARTICLE_POOL = 3u;
const POOL_SIZES = vec4u(BULLETS, ENEMIES, SHOTS, PARTICLES);

const_assert BULLETS <= 1048576u && ENEMIES <= 4096u && SHOTS <= 4096u && PARTICLES <= 32768u;

/// The ship during this tick, as the pools see it. The game supplies it.
struct Ship {
    /// Where it starts, and how far it moves.
    at: vec2i,
    step: vec2i,
    /// Whether it can be grazed, and whether it can be hit.
    present: bool,
    solid: bool,
    /// Whether a bomb clears every bullet.
    bombing: bool,
}

fn paused() -> bool {
    return phase() == PHASE_PAUSED;
}

/// A restart takes two ticks. This one empties the pools, and the game stops its clock at 0.
/// The next is then a set-up like any other.
fn wiping() -> bool {
    return asks_to_restart();
}

@fragment
fn update_state(@builtin(position) position: vec4f) -> @location(0) vec4u {
    let texel = vec2u(position.xy);
    if holds_game(texel) { return pack_game(next_game(), texel); }
    if holds_player(texel) { return pack_player(next_player(), texel); }
    if holds_wake(texel) { return pack_wake(Wake(load_plan().top), texel); }
    return vec4u(0u);
}

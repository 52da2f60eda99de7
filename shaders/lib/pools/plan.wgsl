// @library
// The plan for the coming tick: how many are born, and how much of each pool needs a visit.
//
// Births take the lowest free slots, so a pool that is nearly empty keeps to its first rows, and each
// pass covers only those. A pass must also cover the rows that were in use a tick earlier, because
// the half of the ping-pong that it writes still holds them.

/// How far each pool reached on the tick before this one. @in(state)
struct Wake {
    /// One past the last slot in use. @axes(bullets, enemies, shots, particles)
    top: vec4u,
}

/// What the coming tick has to do. @in(plan)
struct Plan {
    /// Slots at the end of each pool that need no visit. After an edit the plan starts out as zeroes,
    /// and so everything is visited. @axes(idle_bullets, idle_enemies, idle_shots, idle_particles)
    idle: vec4u,
    /// One past the last slot in use. @axes(top_bullet, top_enemy, top_shot, top_particle)
    top: vec4u,
    /// How many are alive. @axes(bullets, enemies, shots, particles)
    live: vec4u,
    /// Requests that will be met. @axes(bullet_births, enemy_births, shot_births, particle_births)
    births: vec4u,
    /// Requests made by enemies. @axes(bullet_orders, enemy_orders, shot_orders, particle_orders)
    from_enemies: vec4u,
    /// The points that the actors' births take.
    actor_points: u32,
    /// The batches that it takes to draw the bullets.
    bullet_batches: u32,
    /// The batches that it takes to draw the particles.
    particle_batches: u32,
}

@fragment
fn make_plan(@builtin(position) position: vec4f) -> @location(0) vec4u {
    let bullets = total(BULLET_POOL);
    let enemies = total(ENEMY_POOL);
    let shots = total(SHOT_POOL);
    let particles = total(PARTICLE_POOL);

    var plan: Plan;
    plan.live = vec4u(bullets[LIVE], enemies[LIVE], shots[LIVE], particles[LIVE]);
    plan.top = vec4u(bullets[TOP], enemies[TOP], shots[TOP], particles[TOP]);
    plan.from_enemies = enemies_want();
    plan.births = min(plan.from_enemies + min(game_wants(), POOL_SIZES), POOL_SIZES - plan.live);
    let in_use = max(max(plan.top, load_wake().top), plan.live + plan.births);
    plan.idle = POOL_SIZES - min(max(in_use, vec4u(reserved_bullets(), 0u, 0u, 0u)), POOL_SIZES);
    plan.actor_points = dot(plan.births, vec4u(0u, 2u, 1u, 1u));
    plan.bullet_batches = (plan.top[BULLET_POOL] + DOT_BATCH - 1u) / DOT_BATCH;
    plan.particle_batches = (plan.top[PARTICLE_POOL] + DOT_BATCH - 1u) / DOT_BATCH;
    return pack_plan(plan, vec2u(position.xy));
}

/// How many of a pool's slots this tick visits: at least one.
fn extent(pool: u32) -> u32 {
    return max((POOL_SIZES - load_plan().idle)[pool], 1u);
}

/// A corner of a quad over the whole rows from one texel to another.
fn cover(vertex: u32, first: vec2u, last: vec2u, size: vec2u) -> vec4f {
    let corner = mix(vec2f(0.0, f32(first.y)), vec2f(f32(size.x), f32(last.y + 1u)), quad_corner(vertex));
    return texture_position(corner, size);
}

fn texture_position(at: vec2f, size: vec2u) -> vec4f {
    return clip_position(at / vec2f(size) * SCREEN);
}

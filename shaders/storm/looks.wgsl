// How the storm looks. What hurts is rimmed and bright. What is the player's is soft: cool, or gold once it is caught.

/// The ramp's last colours are left for gold.
const HOSTILE_COLOURS = 17u;

fn bullet_look(bullet: Bullet) -> Look {
    if bullet.side != SIDE_HOSTILE {
        return Look(clamp(f32(bullet.size), 3.0, 10.0), select(DOT_RAMP - 1u, DOT_BLUE, bullet.side == SIDE_LOOSE), true);
    }
    // Hues run from coral through red to violet, and back.
    let warm = u32(abs(i32(bullet.hue) - 127)) * HOSTILE_COLOURS / 129u;
    return Look(f32(bullet.size), select(warm, DOT_HEAVY, bullet.heavy), false);
}

fn particle_look(particle: Particle) -> Look {
    return Look(min(f32(particle.life) * 0.6, 12.0), select(DOT_BLUE, DOT_MINT, particle.hue == 1u), true);
}

fn eye_shadow() -> Sprite {
    return shadow(MIDDLE, 380.0);
}

fn eye_halo() -> Sprite {
    return enlarged(spinning(ART_HALO, MIDDLE, -0.012), 0.52);
}

fn eye_sprite() -> Sprite {
    return watching_ship(ART_EYE, MIDDLE);
}

/// The art faces left.
fn watching_ship(art: Art, at: vec2f) -> Sprite {
    var drawn = sprite(art, at);
    drawn.angle = bearing(at - in_pixels(load_player().at));
    return drawn;
}

/// @layer(ENEMIES)
fn sentinel_shadow(slot: u32) -> Sprite {
    let enemy = load_enemy(slot);
    return as_part_of(enemy, shadow(sentinel_shown_at(enemy, slot), 200.0));
}

/// @layer(ENEMIES)
fn sentinel_blades(slot: u32) -> Sprite {
    let enemy = load_enemy(slot);
    let speed = select(-0.05, 0.13, enemy.kind == KIND_SNIPER);
    return as_part_of(enemy, spinning(ART_BLADES, sentinel_shown_at(enemy, slot), speed));
}

/// @layer(enemy)
fn sentinel_sprite(slot: u32) -> Sprite {
    let enemy = load_enemy(slot);
    return as_part_of(enemy, watching_ship(ART_DRONE, sentinel_shown_at(enemy, slot)));
}

fn sentinel_shown_at(enemy: Enemy, slot: u32) -> vec2f {
    let before = previous_enemy(slot);
    return glide(before.alive, before.at, enemy.at);
}

/// It grows as the sentinel arrives, and flashes when it is hit.
fn as_part_of(enemy: Enemy, part: Sprite) -> Sprite {
    let full_size = in_pixels(traits(enemy.kind).reach).x / 40.0;
    var drawn = enlarged(part, full_size * min(f32(enemy.age) / 40.0, 1.0));
    drawn.flash = 0.8 * (1.0 - elapsed(enemy.hit_at, 4.0)) * flashiness();
    return shown_if(enemy.alive, drawn);
}

/// @layer(shot)
fn shot_sprite(slot: u32) -> Sprite {
    let shot = load_shot(slot);
    let before = previous_shot(slot);
    var drawn = tinted(enlarged(sprite(ART_SHOT, glide(before.alive, before.at, shot.at)), 0.6), vec4f(0.7));
    drawn.angle = bearing(vec2f(shot.velocity));
    return shown_if(shot.alive, drawn);
}

const SHIP_SCALE = 0.55;

/// The ship always faces the eye.
fn ship_heading() -> f32 {
    return bearing(MIDDLE - ship_shown_at());
}

fn ship_shadow() -> Sprite {
    return shown_if(load_player().life > 0u, shadow(ship_shown_at(), 130.0));
}

fn ship_exhaust() -> Sprite {
    var drawn = enlarged(exhaust(vec2f(-52.0, 0.0), vec2f(1.0), SHIP_FLAME), SHIP_SCALE);
    drawn.angle = ship_heading();
    drawn.centre = ship_shown_at() + rotated(drawn.centre * SHIP_SCALE, drawn.angle);
    return as_part_of_ship(drawn);
}

/// @layer(player)
fn ship_sprite() -> Sprite {
    let heading = ship_heading();
    let sideways = rotated(in_pixels(load_player().at - previous_player().at), -heading).y;
    var drawn = enlarged(ship_hull(ship_shown_at(), sideways / 6.0), SHIP_SCALE);
    drawn.angle = heading;
    return as_part_of_ship(drawn);
}

fn hit_box() -> Sprite {
    return shown_if(load_player().life > 0u, sprite(ART_HEART, ship_shown_at()));
}

fn well_edge() -> Sprite {
    return ring_sprite(ship_shown_at(), f32(well_reach(load_player(), WELL_REACH)), GOLD_LIGHT * 0.5);
}

fn wave_front() -> Sprite {
    let age = elapsed(wave_began_at(load_player()), f32(WAVE_TICKS));
    return shown_if(age < 1.0, ring_sprite(ship_shown_at(), age * f32(WAVE_TICKS) * f32(WAVE_SPEED), GOLD_LIGHT * 0.3));
}

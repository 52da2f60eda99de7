// How the storm looks. Bullets are warm and bright; all that is the player's is cool.

fn bullet_look(bullet: Bullet) -> Look {
    // Hues run from gold through red to violet, and back.
    let warm = u32(abs(i32(bullet.hue) - 127)) * DOT_RAMP / 129u;
    return Look(f32(bullet.size), select(warm, DOT_GREEN, bullet.hue == SENTINEL_HUE), false);
}

fn particle_look(particle: Particle) -> Look {
    return Look(min(f32(particle.life) * 0.6, 12.0), select(DOT_BLUE, DOT_MINT, particle.hue == 1u), true);
}

// Sprites go over the bullets, so that nothing can hide the ship. They are numbered from back to front.
const EYE_PARTS = 3u;
const SENTINEL_PARTS = 3u;
const SHIP_PARTS = 7u;
const FIRST_SENTINEL = EYE_PARTS;
const FIRST_SHOT = FIRST_SENTINEL + ENEMIES * SENTINEL_PARTS;
const FIRST_SHIP = FIRST_SHOT + SHOTS;
const FIRST_HUD = FIRST_SHIP + SHIP_PARTS;
const SPRITE_VERTICES: u32 = (FIRST_HUD + HUD_SPRITES) * QUAD_VERTICES;

fn numbered_sprite(n: u32) -> Sprite {
    if n >= FIRST_HUD { return hud_sprite(n - FIRST_HUD); }
    if n >= FIRST_SHIP { return ship_sprite(n - FIRST_SHIP); }
    if n >= FIRST_SHOT { return shot_sprite(n - FIRST_SHOT); }
    if n >= FIRST_SENTINEL {
        return sentinel_sprite((n - FIRST_SENTINEL) / SENTINEL_PARTS, (n - FIRST_SENTINEL) % SENTINEL_PARTS);
    }
    return eye_sprite(n);
}

fn eye_sprite(part: u32) -> Sprite {
    if part == 0u { return shadow(MIDDLE, 380.0); }
    var drawn = spinning(ART_HALO, MIDDLE, -0.012);
    drawn.size *= 0.52;
    if part == 2u {
        drawn = sprite(ART_EYE, MIDDLE);
        drawn.angle = bearing(MIDDLE - in_pixels(load_player().at));
    }
    return drawn;
}

fn sentinel_sprite(slot: u32, part: u32) -> Sprite {
    let enemy = load_enemy(slot);
    let before = previous_enemy(slot);
    let at = glide(before.alive, before.at, enemy.at);
    var drawn = sprite(ART_DRONE, at);
    drawn.angle = bearing(at - in_pixels(load_player().at));
    if part == 1u { drawn = spinning(ART_BLADES, at, select(-0.05, 0.13, enemy.kind == KIND_SNIPER)); }
    drawn.flash = 0.8 * (1.0 - elapsed(enemy.hit_at, 4.0));
    if part == 0u { drawn = shadow(at, 200.0); }
    drawn.size *= in_pixels(traits(enemy.kind).reach).x / 40.0 * min(f32(enemy.age) / 40.0, 1.0);
    return shown_if(enemy.alive, drawn);
}

fn shot_sprite(slot: u32) -> Sprite {
    let shot = load_shot(slot);
    let before = previous_shot(slot);
    var drawn = sprite(ART_SHOT, glide(before.alive, before.at, shot.at));
    drawn.size *= 0.6;
    drawn.tint *= 0.7;
    drawn.angle = bearing(vec2f(shot.velocity));
    return shown_if(shot.alive, drawn);
}

fn ship_sprite(part: u32) -> Sprite {
    let player = load_player();
    let at = glide(true, previous_player().at, player.at);
    let heading = bearing(MIDDLE - at);
    if part == 6u { return explosion(1u, at, 14.0, elapsed(player.bombed_at, 45.0)); }
    if part >= 4u { return ship_explosion(part - 4u, at); }

    var drawn = ship_hull(at, rotated(in_pixels(player.at - previous_player().at), -heading).y / 6.0);
    if part == 1u { drawn = exhaust(vec2f(-52.0, 0.0), vec2f(1.0), vec3f(0.25, 0.7, 1.0)); }
    if part == 1u { drawn.centre = at + rotated(drawn.centre * 0.55, heading); }
    drawn.size *= 0.55;
    drawn.angle = heading;
    drawn.tint *= safety_blink();
    if part == 0u { drawn = shadow(at, 130.0); }
    if part == 3u { drawn = sprite(ART_HEART, at); }
    return shown_if(player.life > 0u, drawn);
}

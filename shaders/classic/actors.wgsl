// The sprites of everything that takes part. They only read the state, and game.toml says in what order they are drawn.

/// @layer(enemy)
fn enemy_hull(slot: u32) -> Sprite {
    let enemy = load_enemy(slot);
    var art = art_frame(ART_BOSS, jaw_frame(enemy.age));
    if enemy.kind == KIND_DRONE { art = ART_DRONE; }
    if enemy.kind == KIND_GUNSHIP { art = ART_GUNSHIP; }
    if enemy.kind == KIND_CRUISER { art = ART_CRUISER; }
    return as_part_of(enemy, sprite(art, enemy_shown_at(enemy, slot)));
}

/// What moves behind the hull. @layer(enemy)
fn enemy_drive(slot: u32) -> Sprite {
    let enemy = load_enemy(slot);
    let at = enemy_shown_at(enemy, slot);
    let tail = at + vec2f(in_pixels(traits(enemy.kind).reach).x + 12.0, 0.0);
    var drawn = exhaust(tail, vec2f(-0.8, 1.5), vec3f(0.9, 0.45, 0.15));
    if enemy.kind == KIND_DRONE { drawn = spinning(ART_BLADES, at, 0.13); }
    if enemy.kind == KIND_BOSS { drawn = spinning(ART_HALO, at + vec2f(20.0, 0.0), -0.02); }
    return as_part_of(enemy, drawn);
}

fn enemy_shown_at(enemy: Enemy, slot: u32) -> vec2f {
    let before = previous_enemy(slot);
    return glide(before.alive, before.at, enemy.at);
}

/// It flashes when the enemy is hit, and goes when the enemy does.
fn as_part_of(enemy: Enemy, part: Sprite) -> Sprite {
    var drawn = part;
    // A steady stream of shots would hide the boss under a full flash.
    drawn.flash = (1.0 - elapsed(enemy.hit_at, 4.0)) * select(0.8, 0.22, enemy.kind == KIND_BOSS) * flashiness();
    return shown_if(enemy.alive || just_destroyed(enemy), drawn);
}

/// The jaws open as a warning before each volley, and stay open through a lunge.
fn jaw_frame(age: u32) -> u32 {
    let opening = (max(age % 120u, 84u) - 84u) / 5u;
    let closing = 3u - min(age % 120u / 5u, 3u);
    let lunging = (max(age % 360u, 280u) - 280u) / 5u;
    return min(max(max(opening, closing), lunging), 3u);
}

/// @layer(ENEMIES, EXPLOSION_PARTS)
fn blast_sprite(slot: u32, part: u32) -> Sprite {
    let blast = load_blast(slot);
    let scale = in_pixels(traits(blast.kind).reach).x / 38.0;
    var drawn = explosion(part, in_pixels(blast.at), scale, elapsed(blast.began_at, f32(blast_ticks(blast))));
    drawn.angle = f32(blast.began_at % 7u);
    return shown_if(blast.alive, drawn);
}

/// @layer(bullet)
fn bullet_sprite(slot: u32) -> Sprite {
    let bullet = load_bullet(slot);
    let before = previous_bullet(slot);
    return shown_if(bullet.alive, sprite(ART_BULLET, glide(before.alive, before.at, bullet.at)));
}

/// @layer(shot)
fn shot_sprite(slot: u32) -> Sprite {
    let shot = load_shot(slot);
    let before = previous_shot(slot);
    return shown_if(shot.alive, sprite(ART_SHOT, glide(before.alive, before.at, shot.at)));
}

/// @layer(player)
fn ship_sprite() -> Sprite {
    return as_part_of_ship(ship_hull(ship_shown_at(), f32(load_player().bank) / f32(FULL_BANK)));
}

fn ship_exhaust() -> Sprite {
    return as_part_of_ship(exhaust(ship_shown_at() - vec2f(52.0, 0.0), vec2f(1.0), SHIP_FLAME));
}

fn muzzle_flash() -> Sprite {
    let light = vec4f(0.3, 0.7, 1.0, 0.0) * (1.0 - elapsed(load_player().fired_at, 5.0)) * flashiness();
    return as_part_of_ship(tinted(sprite(ART_GLOW, ship_shown_at() + vec2f(62.0, 0.0)), light));
}

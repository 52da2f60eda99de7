// The sprites of everything that takes part. They only read the state.

const ENEMY_PARTS = 2u;
const BLAST_PARTS = 2u;
/// The exhaust, the hull, the muzzle flash, and the blast of being hit.
const SHIP_PARTS = 3u + BLAST_PARTS;

/// Part 0 moves behind the hull, which is part 1.
fn enemy_sprite(slot: u32, part: u32) -> Sprite {
    let enemy = load_enemy(slot);
    let before = previous_enemy(slot);
    let at = glide(before.alive, before.at, enemy.at);
    var drawn = enemy_hull(enemy, at);
    if part == 0u { drawn = enemy_drive(enemy, at); }
    // A steady stream of shots would hide the boss under a full flash.
    drawn.flash = (1.0 - elapsed(enemy.hit_at, 4.0)) * select(0.8, 0.22, enemy.kind == KIND_BOSS);
    return shown_if(enemy.alive || just_destroyed(enemy), drawn);
}

fn enemy_hull(enemy: Enemy, at: vec2f) -> Sprite {
    switch enemy.kind {
        case KIND_DRONE { return sprite(ART_DRONE, at); }
        case KIND_GUNSHIP { return sprite(ART_GUNSHIP, at); }
        case KIND_CRUISER { return sprite(ART_CRUISER, at); }
        default { return sprite(art_frame(ART_BOSS, jaw_frame(enemy.age)), at); }
    }
}

/// The jaws open as a warning before each volley, and stay open through a lunge.
fn jaw_frame(age: u32) -> u32 {
    let opening = (max(age % 120u, 84u) - 84u) / 5u;
    let closing = 3u - min(age % 120u / 5u, 3u);
    let lunging = (max(age % 360u, 280u) - 280u) / 5u;
    return min(max(max(opening, closing), lunging), 3u);
}

fn enemy_drive(enemy: Enemy, at: vec2f) -> Sprite {
    switch enemy.kind {
        case KIND_DRONE { return spinning(ART_BLADES, at, 0.13); }
        case KIND_BOSS { return spinning(ART_HALO, at + vec2f(20.0, 0.0), -0.02); }
        default {
            let tail = at + vec2f(in_pixels(traits(enemy.kind).reach).x + 12.0, 0.0);
            return exhaust(tail, vec2f(-0.8, 1.5), vec3f(0.9, 0.45, 0.15));
        }
    }
}

fn bullet_sprite(slot: u32) -> Sprite {
    let bullet = load_bullet(slot);
    let before = previous_bullet(slot);
    return shown_if(bullet.alive, sprite(ART_BULLET, glide(before.alive, before.at, bullet.at)));
}

fn shot_sprite(slot: u32) -> Sprite {
    let shot = load_shot(slot);
    let before = previous_shot(slot);
    return shown_if(shot.alive, sprite(ART_SHOT, glide(before.alive, before.at, shot.at)));
}

fn ship_sprite(part: u32) -> Sprite {
    let player = load_player();
    let at = glide(true, previous_player().at, player.at);
    if part >= 3u { return ship_explosion(part - 3u, at); }
    var drawn = ship_hull(at, f32(player.bank) / f32(FULL_BANK));
    if part == 0u { drawn = exhaust(at - vec2f(52.0, 0.0), vec2f(1.0), vec3f(0.25, 0.7, 1.0)); }
    if part == 2u { drawn = muzzle_flash(at + vec2f(62.0, 0.0), player.fired_at); }
    drawn.tint *= safety_blink();
    return shown_if(player.life > 0u, drawn);
}

fn muzzle_flash(at: vec2f, fired_at: u32) -> Sprite {
    var drawn = sprite(ART_GLOW, at);
    drawn.tint = vec4f(0.3, 0.7, 1.0, 0.0) * (1.0 - elapsed(fired_at, 5.0));
    return drawn;
}

fn blast_sprite(slot: u32, part: u32) -> Sprite {
    let blast = load_blast(slot);
    let scale = in_pixels(traits(blast.kind).reach).x / 38.0;
    var drawn = explosion(part, in_pixels(blast.at), scale, elapsed(blast.began_at, f32(blast_ticks(blast))));
    drawn.angle = f32(blast.began_at % 7u);
    return shown_if(blast.alive, drawn);
}

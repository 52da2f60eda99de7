// How things look. Bullets are round, rimmed and the brightest; shots are faint, and pickups are angular.

fn particle_look(particle: Particle) -> Look {
    return Look(min(f32(particle.life) * 0.6, 11.0), select(DOT_BLUE, DOT_MINT, particle.hue == SPARK_DEBRIS), true);
}

/// It shows while there are ribbons to come, and brightens a little on each beat.
fn judgement_line() -> Sprite {
    let game = load_game();
    let rows = load_section(game.section).waypoints;
    let beat = 1.0 - f32((game.clock - game.music_from) % BEAT_TICKS) / f32(BEAT_TICKS);
    let colour = vec4f(0.1, 0.34, 0.3, 0.0) * (0.5 + 0.5 * beat * beat);
    let is_shown = rows.y > rows.x && played(game) < load_waypoint(max(rows.y, 1u) - 1u).time + BEAT_TICKS;
    return shown_if(is_shown, slab(vec2f(f32(JUDGEMENT_LINE / PIXEL), MIDDLE.y), vec2f(6.0, SCREEN.y), colour));
}

struct Figure {
    art: Art,
    scale: f32,
    /// In radians a tick, or `FACES_FORWARD`, or `FACES_SHIP`.
    spin: f32,
}

const FACES_FORWARD = 8.0;
const FACES_SHIP = 9.0;

/// Anything that goes behind an enemy's body.
fn backing_of(kind: u32) -> Figure {
    switch kind {
        case KIND_DRONE { return Figure(ART_BLADES, 0.85, 0.13); }
        case KIND_TURRET { return Figure(ART_TURRET, 1.0, 0.0); }
        case KIND_MAW { return Figure(ART_HALO, 0.9, -0.012); }
        case KIND_WARDEN { return Figure(ART_HALO, 0.7, 0.02); }
        default { return Figure(); }
    }
}

fn body_of(kind: u32) -> Figure {
    switch kind {
        case KIND_DRONE { return Figure(ART_DRONE, 0.9, FACES_SHIP); }
        case KIND_DART { return Figure(ART_DART, 1.0, FACES_FORWARD); }
        case KIND_MISSILE { return Figure(ART_MISSILE, 1.0, FACES_FORWARD); }
        case KIND_MOTH { return Figure(ART_MOTH, 1.0, FACES_FORWARD); }
        case KIND_TURRET { return Figure(art_frame(ART_TURRET, 1u), 1.0, FACES_SHIP); }
        case KIND_MINE { return Figure(ART_MINE, 1.0, 0.03); }
        case KIND_SHARD { return Figure(ART_SHARD, 1.0, FACES_FORWARD); }
        case KIND_NODE, KIND_BUD { return Figure(ART_NODE, 1.0, 0.04); }
        case KIND_GUNSHIP { return Figure(ART_GUNSHIP, 1.0, 0.0); }
        case KIND_LANCER { return Figure(ART_LANCER, 1.0, 0.0); }
        case KIND_BASTION { return Figure(ART_BASTION, 1.0, 0.008); }
        case KIND_OUTRIDER { return Figure(ART_CRUISER, 1.0, 0.0); }
        case KIND_MAW { return Figure(art_frame(ART_BOSS, u32(2.0 + 1.99 * sin(time() * 0.065))), 0.9, 0.0); }
        case KIND_SEXTON { return Figure(ART_SEXTON, 1.0, 0.0); }
        case KIND_CARILLON { return Figure(ART_CARILLON, 1.0, 0.0); }
        case KIND_WARDEN { return Figure(ART_EYE, 1.1, FACES_SHIP); }
        default { return Figure(ART_CORE, 1.0, -0.015); }
    }
}

/// @layer(ENEMIES)
fn enemy_backing(slot: u32) -> Sprite {
    let enemy = load_enemy(slot);
    var drawn = figure_sprite(backing_of(enemy.kind), enemy, previous_enemy(slot));
    // Every other turret hangs from the upper bank.
    if enemy.kind == KIND_TURRET && member_of(enemy) % 2u == 0u { drawn.size.y *= -1.0; }
    return drawn;
}

/// @layer(enemy)
fn enemy_body(slot: u32) -> Sprite {
    let enemy = load_enemy(slot);
    var drawn = figure_sprite(body_of(enemy.kind), enemy, previous_enemy(slot));
    let bars_of_music = (time() - f32(load_game().music_from)) / f32(BAR_TICKS);
    switch enemy.kind {
        case KIND_MOTH { drawn.size.y *= 0.85 + 0.15 * sin(time() * 0.4); }
        case KIND_CARILLON { drawn.angle = 0.07 * sin(2.0 * bars_of_music * TAU); }
        case KIND_NODE, KIND_BUD { drawn.size *= 1.0 - f32(node_depth(enemy)) / 1500.0; }
        default {}
    }
    if enemy.kind == KIND_BUD {
        drawn.size *= 0.25 + 0.5 * f32(enemy.age) / f32(REGROW_TICKS);
        drawn.tint *= 0.45;
    }
    return drawn;
}

fn figure_sprite(figure: Figure, enemy: Enemy, before: Enemy) -> Sprite {
    var drawn = spinning(figure.art, glide(before.alive, before.at, enemy.at) + jolt(), figure.spin);
    drawn.size *= figure.scale;
    if figure.spin == FACES_FORWARD { drawn.angle = bearing(-vec2f(enemy.velocity)); }
    if figure.spin == FACES_SHIP { drawn.angle = bearing(in_pixels(enemy.at - load_player().at)); }
    // A large enemy is hit all the time, so it only glows a little: a full flash would flicker.
    drawn.flash = 0.6 * (1.0 - elapsed(enemy.hit_at, 5.0));
    if is_large(enemy.kind) { drawn.flash = 0.12 * (1.0 - elapsed(enemy.hit_at, 20.0)); }
    return shown_if(enemy.alive, drawn);
}

/// @layer(SHOTS)
fn shot_sprite(slot: u32) -> Sprite {
    let shot = load_shot(slot);
    var drawn = sprite(ART_SHOT, in_pixels(shot.at) - in_pixels(shot.velocity) * lag());
    drawn.size *= vec2f(0.7, 0.5);
    drawn.tint *= 0.38;
    drawn.angle = bearing(vec2f(shot.velocity));
    return shown_if(shot.alive, drawn);
}

/// @layer(PICKUPS)
fn pickup_sprite(slot: u32) -> Sprite {
    let pickup = load_pickup(slot);
    let before = previous_pickup(slot);
    return shown_if(pickup.alive, sprite(art_frame(ART_PICKUP, pickup.kind), glide(before.alive, before.at, pickup.at)));
}

/// @layer(BLASTS, EXPLOSION_PARTS)
fn blast_sprite(slot: u32, part: u32) -> Sprite {
    let blast = load_blast(slot);
    let scale = select(0.6, select(1.4, 3.2, is_boss(blast.kind)), is_large(blast.kind));
    var drawn = explosion(part, in_pixels(blast.at), scale, elapsed(blast.began_at, f32(blast_ticks(blast))));
    drawn.tint *= 0.7;
    return drawn;
}

const SHIP_SCALE = 0.68;

/// Of riding a ribbon, or of a reward.
fn ship_glow() -> Sprite {
    let player = load_player();
    let glow = max(f32(load_ledger().riding) * 0.6, 1.0 - elapsed(player.rewarded_at, 40.0));
    let drawn = Sprite(ART_GLOW, ship_shown_at(), vec2f(220.0), 0.0, vec4f(0.2, 0.7, 0.6, 0.0) * glow, 0.0);
    return shown_if(player.life > 0u && glow > 0.0, drawn);
}

fn ship_exhaust() -> Sprite {
    return ship_part(exhaust(ship_shown_at() - vec2f(32.0, 0.0), vec2f(1.0), SHIP_FLAME));
}

/// @layer(player)
fn ship_sprite() -> Sprite {
    let dive = in_pixels(load_player().at - previous_player().at).y;
    return ship_part(ship_hull(ship_shown_at(), dive / 7.0));
}

/// It turns red for the moment in which a bomb can still undo a hit.
fn ship_part(part: Sprite) -> Sprite {
    var drawn = as_part_of_ship(tinted(enlarged(part, SHIP_SCALE), vec4f(0.85, 0.85, 0.85, 1.0)));
    if load_player().touched_at != 0u { drawn.tint = vec4f(1.0, 0.2, 0.2, 1.0); }
    return drawn;
}

/// @layer(EXPLOSION_PARTS)
fn death_blast(part: u32) -> Sprite {
    return explosion(part, ship_shown_at(), 1.8, elapsed(load_player().hit_at, 50.0));
}

fn bomb_wave() -> Sprite {
    let wave = explosion(SHOCK_WAVE, ship_shown_at(), 9.0, elapsed(load_player().bombed_at, 50.0));
    return tinted(wave, vec4f(0.25, 0.55, 0.9, 0.0));
}

// How things look. Bullets are round, rimmed and the brightest; shots are faint, and pickups are angular.

fn bullet_look(bullet: Bullet) -> Look {
    return Look(f32(bullet.size), min(bullet.hue, DOT_ORANGE), false);
}

fn particle_look(particle: Particle) -> Look {
    return Look(min(f32(particle.life) * 0.6, 11.0), select(DOT_BLUE, DOT_MINT, particle.hue == SPARK_DEBRIS), true);
}

// Sprites are numbered from back to front.
const ENEMY_PARTS = 2u;
const SHIP_PARTS = 6u;
const FIRST_SHOT = 1u;
const FIRST_ENEMY = FIRST_SHOT + SHOTS;
const FIRST_BLAST = FIRST_ENEMY + ENEMIES * ENEMY_PARTS;
const FIRST_PICKUP = FIRST_BLAST + 2u * BLASTS;
const FIRST_SHIP = FIRST_PICKUP + PICKUPS;
const SPRITE_VERTICES: u32 = (FIRST_SHIP + SHIP_PARTS) * QUAD_VERTICES;

fn numbered_sprite(n: u32) -> Sprite {
    if n >= FIRST_SHIP { return ship_sprite(n - FIRST_SHIP); }
    if n >= FIRST_PICKUP { return pickup_sprite(n - FIRST_PICKUP); }
    if n >= FIRST_BLAST { return blast_sprite((n - FIRST_BLAST) / 2u, (n - FIRST_BLAST) % 2u); }
    if n >= FIRST_ENEMY { return enemy_sprite((n - FIRST_ENEMY) / ENEMY_PARTS, (n - FIRST_ENEMY) % ENEMY_PARTS); }
    if n >= FIRST_SHOT { return shot_sprite(n - FIRST_SHOT); }
    return judgement_line();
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

/// Part 1 is the body, and part 0 anything that goes behind it.
fn figure_of(kind: u32, part: u32) -> Figure {
    if part == 0u {
        switch kind {
            case KIND_DRONE { return Figure(ART_BLADES, 0.85, 0.13); }
            case KIND_TURRET { return Figure(ART_TURRET, 1.0, 0.0); }
            case KIND_MAW { return Figure(ART_HALO, 0.9, -0.012); }
            case KIND_WARDEN { return Figure(ART_HALO, 0.7, 0.02); }
            default { return Figure(); }
        }
    }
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

fn enemy_sprite(slot: u32, part: u32) -> Sprite {
    let enemy = load_enemy(slot);
    let before = previous_enemy(slot);
    let figure = figure_of(enemy.kind, part);
    let now = time();
    var drawn = spinning(figure.art, glide(before.alive, before.at, enemy.at) + jolt(), figure.spin);
    drawn.size *= figure.scale;
    if figure.spin == FACES_FORWARD { drawn.angle = bearing(-vec2f(enemy.velocity)); }
    if figure.spin == FACES_SHIP { drawn.angle = bearing(in_pixels(enemy.at - load_player().at)); }
    // A large enemy is hit all the time, so it only glows a little: a full flash would flicker.
    drawn.flash = 0.6 * (1.0 - elapsed(enemy.hit_at, 5.0));
    if is_large(enemy.kind) { drawn.flash = 0.12 * (1.0 - elapsed(enemy.hit_at, 20.0)); }

    switch enemy.kind {
        case KIND_TURRET { drawn.size.y *= select(1.0, -1.0, part == 0u && member_of(enemy) % 2u == 0u); }
        case KIND_MOTH { drawn.size.y *= 0.85 + 0.15 * sin(now * 0.4); }
        case KIND_CARILLON { drawn.angle = 0.07 * sin((now - f32(load_game().music_from)) * TAU / f32(2u * BEAT_TICKS)); }
        case KIND_NODE, KIND_BUD { drawn.size *= 1.0 - f32(node_depth(enemy)) / 1500.0; }
        default {}
    }
    if enemy.kind == KIND_BUD {
        drawn.size *= 0.25 + 0.5 * f32(enemy.age) / f32(REGROW_TICKS);
        drawn.tint *= 0.45;
    }
    return shown_if(enemy.alive, drawn);
}

fn shot_sprite(slot: u32) -> Sprite {
    let shot = load_shot(slot);
    var drawn = sprite(ART_SHOT, in_pixels(shot.at) - in_pixels(shot.velocity) * lag());
    drawn.size *= vec2f(0.7, 0.5);
    drawn.tint *= 0.38;
    drawn.angle = bearing(vec2f(shot.velocity));
    return shown_if(shot.alive, drawn);
}

fn pickup_sprite(slot: u32) -> Sprite {
    let pickup = load_pickup(slot);
    let before = previous_pickup(slot);
    return shown_if(pickup.alive, sprite(art_frame(ART_PICKUP, pickup.kind), glide(before.alive, before.at, pickup.at)));
}

fn blast_sprite(slot: u32, part: u32) -> Sprite {
    let blast = load_blast(slot);
    let scale = select(0.6, select(1.4, 3.2, is_boss(blast.kind)), is_large(blast.kind));
    var drawn = explosion(part, in_pixels(blast.at), scale, elapsed(blast.began_at, f32(blast_ticks(blast))));
    drawn.tint *= 0.7;
    return drawn;
}

fn ship_shown_at() -> vec2f {
    return glide(true, previous_player().at, load_player().at);
}

/// The glow of a ribbon or a reward, the flame and the hull; then the explosions of a hit and of a bomb.
fn ship_sprite(part: u32) -> Sprite {
    let player = load_player();
    let at = ship_shown_at();
    if part >= 3u {
        let is_bomb = part == 5u;
        let age = elapsed(select(player.hit_at, player.bombed_at, is_bomb), 50.0);
        var drawn = explosion(min(part - 3u, 1u), at, select(1.8, 9.0, is_bomb), age);
        if is_bomb { drawn.tint *= vec4f(0.25, 0.55, 0.9, 0.0); }
        return drawn;
    }
    var drawn = ship_hull(at, in_pixels(player.at - previous_player().at).y / 7.0);
    if part == 1u { drawn = exhaust(at - vec2f(32.0, 0.0), vec2f(1.0), vec3f(0.25, 0.7, 1.0)); }
    drawn.size *= 0.68;
    drawn.tint *= safety_blink() * vec4f(0.85, 0.85, 0.85, 1.0);
    if player.touched_at != 0u { drawn.tint = vec4f(1.0, 0.2, 0.2, 1.0); }
    if part == 0u {
        let glow = max(f32(load_ledger().riding) * 0.6, 1.0 - elapsed(player.rewarded_at, 40.0));
        drawn = shown_if(glow > 0.0, Sprite(ART_GLOW, at, vec2f(220.0), 0.0, vec4f(0.2, 0.7, 0.6, 0.0) * glow, 0.0));
    }
    return shown_if(player.life > 0u, drawn);
}

// What the inspector outlines, and what a click in it selects, besides the pools' dots.

@vertex
fn enemy_shape(@builtin(vertex_index) vertex: u32) -> ShapeCorner {
    return shape_corner(enemy_sprite(vertex / QUAD_VERTICES, 1u), vertex, enemy_id(vertex / QUAD_VERTICES));
}

@vertex
fn ship_shape(@builtin(vertex_index) vertex: u32) -> ShapeCorner {
    return shape_corner(ship_sprite(2u), vertex, player_id(0u));
}

// How ships look. They are dimmer than bullets, shots are faint, and pickups are angular.

fn particle_look(particle: Particle) -> Look {
    return Look(min(f32(particle.life) * 0.6, 11.0), select(DOT_BLUE, DOT_MINT, particle.hue == SPARK_DEBRIS), true);
}

/// It shows while there are ribbons to come, and brightens a little on each beat.
fn judgement_line() -> Sprite {
    let game = load_game();
    let ribbons_end = load_summary(game.section).ribbons_end;
    let beat = 1.0 - f32((game.clock - game.music_from) % BEAT_TICKS) / f32(BEAT_TICKS);
    let colour = vec4f(0.1, 0.34, 0.3, 0.0) * (0.5 + 0.5 * beat * beat * flashiness());
    let is_shown = ribbons_end > 0u && played(game) < ribbons_end + BEAT_TICKS;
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

const LOOK_NOTHING: u32 = 0u;
const LOOK_DRONE: u32 = 1u;
const LOOK_DART: u32 = 2u;
const LOOK_MISSILE: u32 = 3u;
const LOOK_MOTH: u32 = 4u;
const LOOK_TURRET: u32 = 5u;
const LOOK_MINE: u32 = 6u;
const LOOK_SHARD: u32 = 7u;
const LOOK_NODE: u32 = 8u;
const LOOK_GUNSHIP: u32 = 9u;
const LOOK_LANCER: u32 = 10u;
const LOOK_BASTION: u32 = 11u;
const LOOK_SOWER: u32 = 12u;
const LOOK_EYE: u32 = 13u;
const LOOK_CORE: u32 = 14u;

/// Anything that goes behind an enemy's body.
fn backing_of(kind: u32) -> Figure {
    switch load_kind(kind).look {
        case LOOK_DRONE { return Figure(ART_BLADES, 0.85, 0.13); }
        case LOOK_TURRET { return Figure(ART_TURRET, 1.0, 0.0); }
        default { return Figure(); }
    }
}

fn figure_of(kind: u32) -> Figure {
    switch load_kind(kind).look {
        case LOOK_DRONE { return Figure(ART_DRONE, 0.9, FACES_SHIP); }
        case LOOK_DART { return Figure(ART_DART, 1.0, FACES_FORWARD); }
        case LOOK_MISSILE { return Figure(ART_MISSILE, 1.0, FACES_FORWARD); }
        case LOOK_MOTH { return Figure(ART_MOTH, 1.0, FACES_FORWARD); }
        case LOOK_TURRET { return Figure(art_frame(ART_TURRET, 1u), 1.0, FACES_SHIP); }
        case LOOK_MINE { return Figure(ART_MINE, 1.0, 0.03); }
        case LOOK_SHARD { return Figure(ART_SHARD, 1.0, FACES_FORWARD); }
        case LOOK_NODE { return Figure(ART_NODE, 1.0, 0.04); }
        case LOOK_GUNSHIP { return Figure(ART_GUNSHIP, 1.0, 0.0); }
        case LOOK_LANCER { return Figure(ART_LANCER, 1.0, 0.0); }
        case LOOK_BASTION { return Figure(ART_BASTION, 1.0, 0.008); }
        case LOOK_SOWER { return Figure(ART_SOWER, 1.0, 0.0); }
        case LOOK_EYE { return Figure(ART_EYE, 0.72, FACES_SHIP); }
        case LOOK_CORE { return Figure(ART_CORE, 0.72, -0.015); }
        default { return Figure(); }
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
    var drawn = figure_sprite(figure_of(enemy.kind), enemy, previous_enemy(slot));
    switch enemy.kind {
        case KIND_MOTH { drawn.size.y *= 0.85 + 0.15 * sin(time() * 0.4); }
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
    drawn.flash *= flashiness();
    return shown_if(enemy.alive, drawn);
}

/// A core that cannot be hurt for the moment has a ring round it.
fn core_shield() -> Sprite {
    let game = load_game();
    let is_shown = is_fighting(game, load_section(game.section)) && is_shielded(game, load_player());
    return shown_if(is_shown, ring_sprite(in_pixels(load_ledger().boss_at), 90.0, vec4f(0.5, 0.6, 1.0, 0.5)));
}

/// Shots grow longer, wider and brighter with power. @layer(SHOTS)
fn shot_sprite(slot: u32) -> Sprite {
    let shot = load_shot(slot);
    let power = f32(load_player().power) / f32(FULL_POWER);
    let weight = f32(load_hull(load_game().ship).damage) / 4.0;
    var drawn = sprite(ART_SHOT, in_pixels(shot.at) - in_pixels(shot.velocity) * lag());
    drawn.size *= mix(vec2f(0.55, 0.4), vec2f(1.0, 0.75), power) * vec2f(weight, 1.0);
    drawn.tint *= mix(vec4f(0.3, 0.36, 0.42, 0.4), vec4f(0.55, 0.6, 0.6, 0.4), power);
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
/// A ship that has been lost is gone for this long, and then the next fades in.
const ABSENT_TICKS = 36.0;

fn ship_art() -> Art {
    switch load_hull(load_game().ship).outline {
        case OUTLINE_NEEDLE { return ART_LANCET; }
        case OUTLINE_RAY { return ART_MANTA; }
        default { return ART_SHIP; }
    }
}

/// It keeps the ship in sight among any number of bullets.
fn ship_shadow() -> Sprite {
    return shown_if(load_player().life > 0u, shadow(ship_shown_at(), 190.0));
}

fn well_edge() -> Sprite {
    let reach = well_reach(load_player(), i32(load_hull(load_game().ship).well_reach));
    return ring_sprite(ship_shown_at(), f32(reach), GOLD_LIGHT * 0.45);
}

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
    drawn.tint *= smoothstep(0.7, 1.0, elapsed(load_player().hit_at, ABSENT_TICKS));
    if load_player().touched_at != 0u { drawn.tint = vec4f(1.0, 0.2, 0.2, 1.0); }
    return drawn;
}

/// @layer(EXPLOSION_PARTS)
fn death_blast(part: u32) -> Sprite {
    return explosion(part, ship_shown_at(), 2.6, elapsed(load_player().hit_at, 50.0));
}

fn wave_front() -> Sprite {
    let wave = wave_of(load_game(), load_player(), load_ledger().boss_at);
    let age = elapsed(wave.time, f32(CLEARING_TICKS));
    return shown_if(age < 0.8, ring_sprite(in_pixels(wave.centre), age * f32(CLEARING_TICKS) * f32(WAVE_SPEED), GOLD_LIGHT * 0.2));
}

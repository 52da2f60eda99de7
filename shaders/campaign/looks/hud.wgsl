// What the campaign adds to the shared HUD: the hit box, bombs, gauges, the high score, and the boss's name, phases and bonus.

const MAX_PIPS = 8u;
const GAUGE_BLUE = vec4f(0.25, 0.62, 0.8, 1.0);
const TROUGH = 0u;
const GAUGE_PARTS = 2u;

/// It is always there on Easy, and while the opening hint speaks of it. Practice can show the true box instead.
fn shows_hit_box() -> bool {
    let player = load_player();
    if load_game().shows_hit_boxes { return false; }
    return player.life > 0u && (player.focused || is_well_open(player) || load_game().difficulty == DIFFICULTY_EASY || opening() > 0.0);
}

fn hit_box_shadow() -> Sprite {
    return shown_if(shows_hit_box(), shadow(ship_shown_at(), 64.0));
}

fn hit_box() -> Sprite {
    return shown_if(shows_hit_box(), sprite(ART_HEART, ship_shown_at()));
}

/// @layer(MAX_LIVES_OR_BOMBS)
fn bomb_icon(index: u32) -> Sprite {
    return shown_if(index < load_player().bombs, sprite(ART_BOMB, vec2f(SCREEN.x - 64.0 - 50.0 * f32(index), 1030.0)));
}

/// A trough, and then its filling. `box` is the top left corner and the size.
fn gauge(part: u32, box: vec4f, full: f32, colour: vec4f) -> Sprite {
    if part == TROUGH { return slab(box.xy + box.zw / 2.0, box.zw, colour * vec4f(0.2, 0.2, 0.2, 0.8)); }
    let size = box.zw * vec2f(saturate(full), 1.0);
    return slab(box.xy + size / 2.0, size, colour);
}

/// For a boss that can only be outlasted, it shows the time that is left. @layer(GAUGE_PARTS)
fn boss_gauge(part: u32) -> Sprite {
    let game = load_game();
    let section = load_section(game.section);
    var full = f32(ticks_left(game)) / f32(ticks_of(section));
    if section.life > 0u { full = 1.0 - f32(game.damage) / f32(section.life); }
    return gauge(part, vec4f(560.0, 24.0, 800.0, 12.0), full, vec4f(0.8, 0.5, 0.2, 1.0) * f32(is_fighting(game, section)));
}

/// One for each phase that is still to come. @layer(MAX_PIPS)
fn phase_pip(index: u32) -> Sprite {
    let game = load_game();
    var drawn = slab(vec2f(536.0 - 28.0 * f32(index), 30.0), vec2f(15.0), vec4f(0.8, 0.5, 0.2, 1.0));
    drawn.angle = TAU / 8.0;
    return shown_if(is_fighting(game, load_section(game.section)) && index < load_summary(game.section).phases_left, drawn);
}

/// @layer(GAUGE_PARTS)
fn well_gauge(part: u32) -> Sprite {
    let player = load_player();
    let colour = select(vec4f(0.45, 0.45, 0.5, 1.0), GOLD_LIGHT, can_open_well(player) || is_well_open(player));
    return gauge(part, vec4f(150.0, 994.0, 240.0, 12.0), f32(player.well) / f32(FULL_WELL), colour);
}

/// Dark patches under the words and the gauges, so that no number of bullets can bury them. @layer(6)
fn hud_shade(place: u32) -> Sprite {
    const UNDER_BOSS_GAUGE = 4u;
    const UNDER_PRACTICE_NOTE = 5u;
    // Each is a centre and a size. The first four are the corners.
    var boxes = array(
        vec4f(200.0, 82.0, 400.0, 164.0), vec4f(210.0, 1022.0, 420.0, 116.0), vec4f(1660.0, 70.0, 520.0, 140.0),
        vec4f(1700.0, 1036.0, 440.0, 88.0), vec4f(900.0, 50.0, 1000.0, 100.0), vec4f(960.0, 1046.0, 200.0, 68.0),
    );
    let game = load_game();
    var is_needed = true;
    if place == UNDER_BOSS_GAUGE { is_needed = is_fighting(game, load_section(game.section)); }
    if place == UNDER_PRACTICE_NOTE { is_needed = is_practice(game); }
    let darkness = 0.7 * saturate((f32(game.bullets) - 2000.0) / 4000.0);
    return shown_if(is_needed && darkness > 0.0, slab(boxes[place].xy, boxes[place].zw, vec4f(0.0, 0.0, 0.0, darkness)));
}

/// @layer(GAUGE_PARTS)
fn power_gauge(part: u32) -> Sprite {
    return gauge(part, vec4f(150.0, 1028.0, 240.0, 12.0), f32(load_player().power) / f32(FULL_POWER), GAUGE_BLUE);
}

/// How near the next bomb is. @layer(GAUGE_PARTS)
fn charge_gauge(part: u32) -> Sprite {
    let charge = load_player().charge;
    return gauge(part, vec4f(1700.0, 1062.0, 180.0, 6.0), f32(charge) / f32(FULL_CHARGE), GAUGE_BLUE * f32(charge > 0u));
}

fn best_caption() -> Label {
    return label(TEXT_BEST, vec2f(40.0, 134.0), 24.0, ALIGN_LEFT, MUTED);
}

fn best_number() -> Label {
    let game = load_game();
    var best = load_high_score(ranking_of(game).table * PLACES).score;
    if game.practice { best = load_practice_record(practice_slot(game.section, game.difficulty)).best; }
    return label(number_text(max(best, game.score), 6u), vec2f(124.0, 134.0), 28.0, ALIGN_LEFT, MUTED);
}

fn well_caption() -> Label {
    return label(TEXT_WELL, vec2f(40.0, 1000.0), 26.0, ALIGN_LEFT, MUTED);
}

fn power_caption() -> Label {
    return label(TEXT_POWER, vec2f(40.0, 1034.0), 26.0, ALIGN_LEFT, MUTED);
}

fn phase_title() -> Label {
    let game = load_game();
    let shown = f32(is_fighting(game, load_section(game.section)));
    return label(stored_text(load_section(game.section).title), vec2f(556.0, 62.0), 30.0, ALIGN_LEFT, AMBER * shown);
}

fn phase_seconds() -> Label {
    let game = load_game();
    let section = load_section(game.section);
    let seconds_left = (ticks_left(game) + 59u) / 60u;
    return label(number_text(seconds_left, 1u), vec2f(1364.0, 62.0), 30.0, ALIGN_RIGHT, BRIGHT * f32(is_fighting(game, section)));
}

fn bonus_shown() -> u32 {
    let game = load_game();
    return live_bonus(game, load_player()) * u32(is_fighting(game, load_section(game.section)));
}

fn bonus_caption() -> Label {
    return label(TEXT_BONUS, vec2f(1130.0, 64.0), 24.0, ALIGN_RIGHT, MUTED * f32(bonus_shown() > 0u));
}

fn bonus_number() -> Label {
    return label(number_text(bonus_shown(), 1u), vec2f(1144.0, 62.0), 30.0, ALIGN_LEFT, BRIGHT * f32(bonus_shown() > 0u));
}

fn practice_note() -> Label {
    return centred(TEXT_PRACTICE, 1040.0, 26.0, MUTED * f32(is_practice(load_game()) && !load_game().autopilot));
}

fn hits_caption() -> Label {
    return label(TEXT_HITS, vec2f(1720.0, 116.0), 26.0, ALIGN_RIGHT, MUTED * f32(is_training(load_game())));
}

fn hits_number() -> Label {
    return label(number_text(load_ledger().spent.x, 1u), vec2f(1736.0, 114.0), 36.0, ALIGN_LEFT, AMBER * f32(is_training(load_game())));
}

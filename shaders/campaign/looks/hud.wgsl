// What the campaign adds to the shared HUD: the hit box, bombs, gauges, the chain and the boss's name.

const ASCII_X = 88u;
const GAUGE_BLUE = vec4f(0.25, 0.62, 0.8, 1.0);
const TROUGH = 0u;
const GAUGE_PARTS = 2u;

/// It is always there on Easy, and while the opening hint speaks of it.
fn shows_hit_box() -> bool {
    let player = load_player();
    return player.life > 0u && (player.focused || load_game().difficulty == DIFFICULTY_EASY || opening() > 0.0);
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
    var full = 1.0 - f32(played(game)) / f32(section.ticks);
    if section.life > 0u { full = 1.0 - f32(game.damage) / f32(section.life); }
    return gauge(part, vec4f(560.0, 24.0, 800.0, 12.0), full, vec4f(0.8, 0.5, 0.2, 1.0) * f32(is_fighting(game, section)));
}

/// @layer(GAUGE_PARTS)
fn chain_gauge(part: u32) -> Sprite {
    let chain = load_ledger().chain;
    let full = select(f32(chain % LINKS_PER_MULTIPLIER) / f32(LINKS_PER_MULTIPLIER), 1.0, chain == LONGEST_CHAIN);
    return gauge(part, vec4f(40.0, 158.0, 180.0, 6.0), full, GAUGE_BLUE);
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

fn chain_caption() -> Label {
    return label(TEXT_CHAIN, vec2f(40.0, 134.0), 22.0, ALIGN_LEFT, MUTED);
}

fn chain_multiplier() -> Label {
    let times = prefixed(ASCII_X, number_text(multiplier(load_ledger()), 1u));
    return label(times, vec2f(224.0, 132.0), 34.0, ALIGN_RIGHT, AMBER);
}

fn power_caption() -> Label {
    return label(TEXT_POWER, vec2f(40.0, 1034.0), 26.0, ALIGN_LEFT, MUTED);
}

fn phase_title() -> Label {
    let game = load_game();
    let shown = f32(is_fighting(game, load_section(game.section)));
    return label(stored_text(load_section_words(game.section).title), vec2f(556.0, 62.0), 30.0, ALIGN_LEFT, AMBER * shown);
}

fn phase_seconds() -> Label {
    let game = load_game();
    let section = load_section(game.section);
    let seconds_left = (section.ticks - min(played(game), section.ticks) + 59u) / 60u;
    return label(number_text(seconds_left, 1u), vec2f(1364.0, 62.0), 30.0, ALIGN_RIGHT, BRIGHT * f32(is_fighting(game, section)));
}

fn practice_note() -> Label {
    return centred(TEXT_PRACTICE, 1040.0, 26.0, MUTED * f32(load_game().start > 0u));
}

// The score, the lives, the boss's life bar, and the panel for a pause or the result.

const LIFE_ICONS = 8u;
const HUD_SPRITES = LIFE_ICONS + 3u;
const HUD_LABELS = 12u;

const BRIGHT = vec4f(0.92, 0.96, 1.0, 1.0);
const MUTED = vec4f(0.42, 0.62, 0.85, 1.0);
const AMBER = vec4f(1.0, 0.72, 0.28, 1.0);
const MIDDLE = SCREEN / 2.0;

fn hud_sprite(index: u32) -> Sprite {
    if index < LIFE_ICONS {
        var icon = ship_hull(vec2f(SCREEN.x - 64.0 - 58.0 * f32(index), 56.0), 0.0);
        icon.size *= 0.5;
        icon.angle = -TAU / 4.0;
        return shown_if(index < load_player().life, icon);
    }
    if index < LIFE_ICONS + 2u { return boss_bar(index - LIFE_ICONS); }
    var panel = sprite(ART_PANEL, MIDDLE);
    panel.size *= 1.25;
    panel.tint *= panel_opacity();
    return shown_if(panel.tint.a > 0.0, panel);
}

/// Part 0 is the frame. Part 1 is the filling, cut off at the boss's life.
fn boss_bar(part: u32) -> Sprite {
    var boss = Enemy();
    for (var slot = 0u; slot < ENEMIES; slot++) {
        let enemy = load_enemy(slot);
        if enemy.alive && enemy.kind == KIND_BOSS { boss = enemy; }
    }
    var art = art_frame(ART_GAUGE, part);
    if part == 1u {
        let full = saturate(min(f32(boss.life) / f32(traits(KIND_BOSS).life), f32(boss.age) / 90.0));
        art.size.x = mix(14.0, art.size.x - 14.0, full);
    }
    return shown_if(boss.alive, sprite(art, vec2f(MIDDLE.x + (art.size.x - ART_GAUGE.size.x) / 2.0, 56.0)));
}

/// The result waits for the last explosion.
fn panel_opacity() -> f32 {
    let game = load_game();
    if game.phase == PHASE_PLAY { return 0.0; }
    if game.phase == PHASE_PAUSED { return 1.0; }
    return smoothstep(0.6, 1.0, elapsed(game.ended_at, 80.0));
}

fn hud_label(index: u32) -> Label {
    let game = load_game();
    let playing = f32(game.phase == PHASE_PLAY);
    let opening = playing * (1.0 - smoothstep(200.0, 260.0, time()));
    let boss_is_near = game.entry == ENTRIES - 1u && time() > f32(game.spawned_at) + 60.0;
    let alarm = playing * f32(boss_is_near) * (0.6 + 0.4 * sin(time() * 0.2));
    switch index {
        case 0u { return label(TEXT_SCORE, vec2f(40.0, 34.0), 26.0, ALIGN_LEFT, MUTED); }
        case 1u { return label(number_text(game.score, 6u), vec2f(36.0, 78.0), 56.0, ALIGN_LEFT, BRIGHT); }
        case 2u { return label(TEXT_AUTOPILOT, vec2f(SCREEN.x - 40.0, 116.0), 26.0, ALIGN_RIGHT, MUTED * f32(game.autopilot)); }
        case 3u { return label(TEXT_CONTROLS, vec2f(MIDDLE.x, 720.0), 44.0, ALIGN_CENTRE, BRIGHT * opening); }
        case 4u { return label(TEXT_MORE_CONTROLS, vec2f(MIDDLE.x, 776.0), 30.0, ALIGN_CENTRE, MUTED * opening); }
        case 5u { return label(TEXT_WARNING, vec2f(MIDDLE.x, 300.0), 96.0, ALIGN_CENTRE, AMBER * alarm); }
        default { return panel_label(index - 6u, game); }
    }
}

fn panel_label(index: u32, game: Game) -> Label {
    let shown = panel_opacity();
    let seconds = select(game.ended_at, game.clock, game.ended_at == 0u) / 60u;
    var title = TEXT_PAUSED;
    var advice = TEXT_RESUME;
    if game.phase != PHASE_PAUSED {
        title = TEXT_LOST;
        advice = TEXT_AGAIN;
    }
    if game.phase == PHASE_WON { title = TEXT_WON; }
    switch index {
        case 0u { return label(title, MIDDLE - vec2f(0.0, 152.0), 84.0, ALIGN_CENTRE, AMBER * shown); }
        case 1u { return label(TEXT_SCORE, MIDDLE + vec2f(-350.0, -10.0), 44.0, ALIGN_LEFT, MUTED * shown); }
        case 2u { return label(number_text(game.score, 1u), MIDDLE + vec2f(350.0, -10.0), 56.0, ALIGN_RIGHT, BRIGHT * shown); }
        case 3u { return label(TEXT_SECONDS, MIDDLE + vec2f(-350.0, 66.0), 44.0, ALIGN_LEFT, MUTED * shown); }
        case 4u { return label(number_text(seconds, 1u), MIDDLE + vec2f(350.0, 66.0), 56.0, ALIGN_RIGHT, BRIGHT * shown); }
        default { return label(advice, MIDDLE + vec2f(0.0, 172.0), 34.0, ALIGN_CENTRE, BRIGHT * shown); }
    }
}

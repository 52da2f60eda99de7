// What every shooter shows: its score, its lives, and a panel for a pause or the result.
// It reads the game's `score`, `autopilot` and `ended_at`, and the player's `life`.

const LIFE_ICONS = 8u;
const SHARED_SPRITES = LIFE_ICONS + 1u;
const SHARED_LABELS = 9u;

const BRIGHT = vec4f(0.92, 0.96, 1.0, 1.0);
const MUTED = vec4f(0.42, 0.62, 0.85, 1.0);
const AMBER = vec4f(1.0, 0.72, 0.28, 1.0);
const MIDDLE = SCREEN / 2.0;

fn shared_sprite(index: u32) -> Sprite {
    if index < LIFE_ICONS {
        var icon = ship_hull(vec2f(SCREEN.x - 64.0 - 58.0 * f32(index), 56.0), 0.0);
        icon.size *= 0.5;
        icon.angle = -TAU / 4.0;
        return shown_if(index < load_player().life, icon);
    }
    var panel = sprite(ART_PANEL, MIDDLE);
    panel.size *= 1.25;
    panel.tint *= panel_opacity();
    return shown_if(panel.tint.a > 0.0, panel);
}

/// The result waits for the last explosion.
fn panel_opacity() -> f32 {
    let game = load_game();
    if game.phase == PHASE_PLAY { return 0.0; }
    if game.phase == PHASE_PAUSED { return 1.0; }
    return smoothstep(0.6, 1.0, elapsed(game.ended_at, 80.0));
}

/// 1 while the controls are shown at the start, then 0.
fn opening() -> f32 {
    return f32(load_game().phase == PHASE_PLAY) * (1.0 - smoothstep(200.0, 260.0, time()));
}

fn shared_label(index: u32) -> Label {
    let game = load_game();
    switch index {
        case 0u { return label(TEXT_SCORE, vec2f(40.0, 34.0), 26.0, ALIGN_LEFT, MUTED); }
        case 1u { return label(number_text(game.score, 6u), vec2f(36.0, 78.0), 56.0, ALIGN_LEFT, BRIGHT); }
        case 2u { return label(TEXT_AUTOPILOT, vec2f(SCREEN.x - 40.0, 116.0), 26.0, ALIGN_RIGHT, MUTED * f32(game.autopilot)); }
        default { return panel_label(index - 3u, game); }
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

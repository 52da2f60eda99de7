// What every shooter shows: its score, its lives, and a panel for a pause or the result.
// It reads the game's `score`, `autopilot` and `ended_at`, and the player's `life`.

const LIFE_ICONS = 8u;
const SHARED_SPRITES = LIFE_ICONS + 1u;
const SHARED_LABELS = 14u;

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
    return smoothstep(0.6, 1.0, elapsed(game.ended_at, f32(RESULT_TICKS)));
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
    let signing = load_signing();
    let signed = shown * f32(signing.alive);
    var caption = TEXT_SCORE;
    if index >= 3u { caption = TEXT_SECONDS; }
    let row = MIDDLE + vec2f(0.0, select(-34.0, 26.0, index >= 3u));
    let number = select(game.score, seconds, index >= 3u);
    let initials = MIDDLE + vec2f(350.0, 92.0);
    switch index {
        case 0u { return label(title, MIDDLE - vec2f(0.0, 152.0), 84.0, ALIGN_CENTRE, AMBER * shown); }
        case 1u, 3u { return label(caption, row - vec2f(350.0, 0.0), 40.0, ALIGN_LEFT, MUTED * shown); }
        case 2u, 4u { return label(number_text(number, 1u), row + vec2f(350.0, 0.0), 48.0, ALIGN_RIGHT, BRIGHT * shown); }
        case 5u { return label(advice, MIDDLE + vec2f(0.0, 196.0), 32.0, ALIGN_CENTRE, BRIGHT * shown); }
        case 6u { return label(TEXT_HIGH_SCORE, initials - vec2f(700.0, 0.0), 40.0, ALIGN_LEFT, AMBER * signed); }
        case 7u {
            let place = prefixed(35u, number_text(signing.high_score % PLACES + 1u, 1u));
            return label(place, initials - vec2f(370.0, 0.0), 40.0, ALIGN_LEFT, AMBER * signed);
        }
        case 8u { return label(initials_text(load_profile().initials), initials, 48.0, ALIGN_RIGHT, AMBER * signed); }
        case 9u {
            let under_letter = initials + vec2f(-36.0 * f32(2u - signing.letter), 10.0);
            return label(prefixed(95u, Text()), under_letter, 48.0, ALIGN_RIGHT, BRIGHT * signed);
        }
        default { return label(TEXT_SIGN, initials + vec2f(0.0, 52.0), 22.0, ALIGN_RIGHT, MUTED * signed); }
    }
}

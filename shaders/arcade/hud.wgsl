// @library
// What every shooter shows: its score and its lives. hud.toml lists these layers.

/// It is a single record of the state. @required
struct Player {
    life: u32,
}

const LIFE_ICONS = 8u;

/// @layer(LIFE_ICONS)
fn life_icon(index: u32) -> Sprite {
    var icon = enlarged(ship_hull(vec2f(SCREEN.x - 64.0 - 58.0 * f32(index), 56.0), 0.0), 0.5);
    icon.angle = -TAU / 4.0;
    return shown_if(index < load_player().life, icon);
}

fn score_caption() -> Label {
    return label(TEXT_SCORE, vec2f(40.0, 34.0), 26.0, ALIGN_LEFT, MUTED);
}

fn score_number() -> Label {
    return label(number_text(load_game().score, 6u), vec2f(36.0, 78.0), 56.0, ALIGN_LEFT, BRIGHT);
}

fn autopilot_note() -> Label {
    return label(TEXT_AUTOPILOT, vec2f(SCREEN.x - 40.0, 116.0), 26.0, ALIGN_RIGHT, MUTED * f32(load_game().autopilot));
}

/// 1 while the controls are shown at the start, then 0.
fn opening() -> f32 {
    return f32(load_game().phase == PHASE_PLAY) * (1.0 - smoothstep(200.0, 260.0, time()));
}

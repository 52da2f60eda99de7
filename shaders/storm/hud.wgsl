// What the storm adds to the shared HUD: the live count, the bombs, and a dark strip to read them on.

const BOMB_ICONS = 8u;
const HUD_SPRITES = 1u + BOMB_ICONS + SHARED_SPRITES;
const HUD_LABELS = 4u + SHARED_LABELS;

fn hud_sprite(index: u32) -> Sprite {
    if index == 0u { return sprite(ART_VISOR, vec2f(MIDDLE.x, ART_VISOR.size.y / 2.0)); }
    if index > BOMB_ICONS { return shared_sprite(index - 1u - BOMB_ICONS); }
    let at = vec2f(SCREEN.x - 40.0 - 58.0 * f32(min(load_player().life, LIFE_ICONS)) - 48.0 * f32(index), 58.0);
    return shown_if(index <= load_player().bombs, sprite(ART_BOMB, at));
}

fn hud_label(index: u32) -> Label {
    switch index {
        case 0u { return label(TEXT_BULLETS, vec2f(MIDDLE.x, 34.0), 26.0, ALIGN_CENTRE, MUTED); }
        case 1u { return label(number_text(load_game().bullets, 1u), vec2f(MIDDLE.x, 78.0), 56.0, ALIGN_CENTRE, AMBER); }
        case 2u { return label(TEXT_CONTROLS, vec2f(MIDDLE.x, 940.0), 44.0, ALIGN_CENTRE, BRIGHT * opening()); }
        case 3u { return label(TEXT_MORE_CONTROLS, vec2f(MIDDLE.x, 996.0), 30.0, ALIGN_CENTRE, MUTED * opening()); }
        default { return shared_label(index - 4u); }
    }
}

// What the campaign adds to the shared HUD: the hit box, bombs, gauges, the chain and the boss's name.

const LETTER_X = 88u;
const GAUGES = 4u;
const FIRST_BOMB_ICON = 2u + 2u * GAUGES;
const FIRST_SHARED_SPRITE = FIRST_BOMB_ICON + MAX_LIVES_OR_BOMBS + 1u;
const HUD_VERTICES: u32 = (FIRST_SHARED_SPRITE + SHARED_SPRITES) * QUAD_VERTICES;
const OWN_LABELS = 6u;
const HUD_LABELS = OWN_LABELS + BANNER_LABELS + SHARED_LABELS;

@vertex
fn place_hud(@builtin(vertex_index) vertex: u32) -> SpriteCorner {
    return sprite_corner(hud_sprite(vertex / QUAD_VERTICES), vertex);
}

fn hud_sprite(index: u32) -> Sprite {
    let player = load_player();
    if index >= FIRST_SHARED_SPRITE { return shared_sprite(index - FIRST_SHARED_SPRITE); }
    if index + 1u == FIRST_SHARED_SPRITE { return result_panel(); }
    if index >= FIRST_BOMB_ICON {
        let icon = index - FIRST_BOMB_ICON;
        return shown_if(icon < player.bombs, sprite(ART_BOMB, vec2f(SCREEN.x - 64.0 - 50.0 * f32(icon), 1030.0)));
    }
    if index >= 2u { return gauge((index - 2u) / 2u, index % 2u == 1u); }

    // The hit box, which is always there on Easy and while the opening hint speaks of it.
    let at = ship_shown_at();
    let is_shown = player.focused || load_game().difficulty == DIFFICULTY_EASY || opening() > 0.0;
    var drawn = sprite(ART_HEART, at);
    if index == 0u { drawn = shadow(at, 64.0); }
    return shown_if(player.life > 0u && is_shown, drawn);
}

/// The boss's life, the chain, the power, and the charge of the next bomb: each a trough, and its filling.
fn gauge(index: u32, is_filling: bool) -> Sprite {
    let game = load_game();
    let player = load_player();
    let section = load_section(game.section);
    let chain = load_ledger().chain;
    var box = vec4f(560.0, 24.0, 800.0, 12.0);
    var full = 1.0 - f32(played(game)) / f32(section.ticks);
    if section.life > 0u { full = 1.0 - f32(game.damage) / f32(section.life); }
    var colour = vec4f(0.8, 0.5, 0.2, 1.0) * f32(is_fighting(game, section));
    if index > 0u { colour = vec4f(0.25, 0.62, 0.8, 1.0); }
    if index == 1u {
        box = vec4f(40.0, 158.0, 180.0, 6.0);
        full = select(f32(chain % LINKS_PER_MULTIPLIER) / f32(LINKS_PER_MULTIPLIER), 1.0, chain == LONGEST_CHAIN);
    }
    if index == 2u { box = vec4f(150.0, 1028.0, 240.0, 12.0); full = f32(player.power) / f32(FULL_POWER); }
    if index == 3u {
        box = vec4f(1700.0, 1062.0, 180.0, 6.0);
        full = f32(player.charge) / f32(FULL_CHARGE);
        colour *= f32(player.charge > 0u);
    }
    let size = box.zw * vec2f(select(1.0, saturate(full), is_filling), 1.0);
    return slab(box.xy + size / 2.0, size, colour * select(vec4f(0.2, 0.2, 0.2, 0.8), vec4f(1.0), is_filling));
}

/// One label, before its number is spelt out. Spelling it in one place keeps the shader small.
struct Caption {
    text: Text,
    /// Used if there is no text.
    number: u32,
    at: vec2f,
    height: f32,
    alignment: f32,
    colour: vec4f,
}

fn worded(text: Text, left: vec2f, height: f32, colour: vec4f) -> Caption {
    return Caption(text, 0u, left, height, ALIGN_LEFT, colour);
}

fn tallied(number: u32, right: vec2f, height: f32, colour: vec4f) -> Caption {
    return Caption(Text(), number, right, height, ALIGN_RIGHT, colour);
}

fn centred(text: Text, y: f32, height: f32, colour: vec4f) -> Caption {
    return Caption(text, 0u, vec2f(MIDDLE.x, y), height, ALIGN_CENTRE, colour);
}

fn hud_label(index: u32) -> Label {
    if index >= OWN_LABELS + BANNER_LABELS { return shared_label(index - OWN_LABELS - BANNER_LABELS); }
    let game = load_game();
    let section = load_section(game.section);
    var caption = hud_caption(index, game, section);
    if index >= OWN_LABELS { caption = banner(index - OWN_LABELS, game, section); }
    if caption.text.length == 0u { caption.text = number_text(caption.number, 1u); }
    if index == 1u { caption.text = prefixed(LETTER_X, caption.text); }
    return label(caption.text, caption.at, caption.height, caption.alignment, caption.colour);
}

fn hud_caption(index: u32, game: Game, section: Section) -> Caption {
    let fighting = f32(is_fighting(game, section));
    let seconds_left = (section.ticks - min(played(game), section.ticks) + 59u) / 60u;
    switch index {
        case 0u { return worded(TEXT_CHAIN, vec2f(40.0, 134.0), 22.0, MUTED); }
        case 1u { return tallied(multiplier(load_ledger()), vec2f(224.0, 132.0), 34.0, AMBER); }
        case 2u { return worded(TEXT_POWER, vec2f(40.0, 1034.0), 26.0, MUTED); }
        case 3u { return worded(section_name(game.section), vec2f(556.0, 62.0), 30.0, AMBER * fighting); }
        case 4u { return tallied(seconds_left, vec2f(1364.0, 62.0), 30.0, BRIGHT * fighting); }
        default { return centred(TEXT_PRACTICE, 1040.0, 26.0, MUTED * f32(game.start > 0u)); }
    }
}

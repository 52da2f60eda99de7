// What comes and goes in the middle of the field: a stage's name, hints, a warning, results and the ending.

const BANNER_LABELS = 10u;

/// 1 between two times, in ticks after an event, with a short fade at each end.
fn showing(event: u32, first: f32, last: f32) -> f32 {
    let ticks = time() - f32(event);
    return saturate(min(ticks - first, last - ticks) / 15.0) * f32(event != 0u && load_game().phase == PHASE_PLAY);
}

fn result_shown(game: Game) -> f32 {
    let has_result = load_section(game.section).part == PART_FINALE;
    return f32(has_result) * showing(game.done_at, f32(TICKS_TO_RESULT), f32(TICKS_TO_NEXT_STAGE));
}

fn result_panel() -> Sprite {
    var panel = sprite(ART_PANEL, MIDDLE);
    panel.size *= vec2f(1.25, 1.5);
    panel.tint *= result_shown(load_game());
    return shown_if(panel.tint.a > 0.0, panel);
}

fn banner(index: u32, game: Game, section: Section) -> Caption {
    if game.phase == PHASE_LOST { return offer_to_continue(index, game); }
    if game.done_at != 0u && section.part == PART_FINALE { return stage_result(index, game); }
    if game.done_at != 0u { return phase_result(index, game); }
    if section.part == PART_ENDING { return story(index, game); }
    return introduction(index, game, section);
}

fn introduction(index: u32, game: Game, section: Section) -> Caption {
    let shown = showing(game.began_at, -15.0, 190.0);
    let is_stage = f32(section.opens_stage);
    let is_boss = f32(announces_boss(game, section));
    var name = section_name(game.section);
    var hint = TEXT_CONTROLS;
    if is_boss > 0.0 { name = TEXT_MAW; }
    if is_boss > 0.0 && section.stage == 1u { name = TEXT_CARILLON; }
    if is_boss > 0.0 && section.stage == 2u { name = TEXT_CAGE; }
    if game.section == SECTION_CANYON { hint = TEXT_RIDE; }
    let has_hint = game.section == SECTION_SPACE || game.section == SECTION_CANYON;
    let hinting = f32(has_hint) * showing(game.began_at, -15.0, 400.0);
    let surviving = f32(is_fighting(game, section) && section.life == 0u) * showing(game.began_at, 0.0, 300.0);
    switch index {
        case 0u { return worded(TEXT_STAGE, vec2f(870.0, 250.0), 36.0, MUTED * shown * is_stage); }
        case 1u { return tallied(section.stage + 1u, vec2f(1054.0, 250.0), 36.0, MUTED * shown * is_stage); }
        case 2u { return centred(name, 330.0, 84.0, BRIGHT * shown * max(is_stage, is_boss)); }
        case 3u { return centred(TEXT_WARNING, 240.0, 52.0, AMBER * shown * is_boss * (0.7 + 0.3 * sin(time() * 0.13))); }
        case 4u { return centred(hint, 860.0, 38.0, BRIGHT * hinting); }
        case 5u { return centred(TEXT_HIT_BOX, 915.0, 28.0, MUTED * hinting * f32(game.section == SECTION_SPACE)); }
        case 6u { return centred(TEXT_SURVIVE, 220.0, 84.0, AMBER * surviving); }
        case 7u { return centred(TEXT_CORRIDOR, 860.0, 38.0, BRIGHT * surviving); }
        default { return Caption(); }
    }
}

fn phase_result(index: u32, game: Game) -> Caption {
    let shown = showing(game.done_at, 0.0, 150.0) * f32(game.bonus > 0u);
    if index == 0u { return centred(TEXT_FLAWLESS, 270.0, 52.0, AMBER * shown); }
    return Caption(Text(), game.bonus, vec2f(MIDDLE.x, 335.0), 52.0, ALIGN_CENTRE, BRIGHT * shown * f32(index == 1u));
}

/// Four rows of a name and a number, then the heading and the way on.
fn stage_result(index: u32, game: Game) -> Caption {
    let shown = result_shown(game);
    if index == 8u { return centred(TEXT_CLEARED, 358.0, 84.0, AMBER * shown); }
    if index == 9u { return centred(TEXT_ONWARD, 776.0, 32.0, BRIGHT * shown); }
    let row = index / 2u;
    let y = 498.0 + 64.0 * f32(row);
    if index % 2u == 1u {
        return tallied(vec4u(load_ledger().stage, game.bonus)[min(row, 3u)], vec2f(1310.0, y), 48.0, BRIGHT * shown);
    }
    var name = TEXT_KILLS;
    if row == 1u { name = TEXT_GRAZES; }
    if row == 2u { name = TEXT_LOSSES; }
    if row == 3u { name = TEXT_BONUS; }
    return worded(name, vec2f(610.0, y), 40.0, MUTED * shown);
}

fn offer_to_continue(index: u32, game: Game) -> Caption {
    let shown = f32(can_continue(game));
    if index == 0u { return worded(TEXT_CONTINUES, vec2f(540.0, 830.0), 40.0, AMBER * shown); }
    return tallied(CONTINUES - game.continues, vec2f(1380.0, 830.0), 40.0, AMBER * shown * f32(index == 1u));
}

fn story(index: u32, game: Game) -> Caption {
    var line = TEXT_STORY_1;
    if index == 1u { line = TEXT_STORY_2; }
    if index == 2u { line = TEXT_STORY_3; }
    if index == 3u { line = TEXT_STORY_4; }
    if index == 4u { line = TEXT_STORY_5; }
    let shown = showing(game.began_at, 60.0 + 170.0 * f32(index), 1140.0) * f32(index < 5u);
    let y = 280.0 + 110.0 * f32(index) + 60.0 * f32(index == 4u);
    return centred(line, y, 52.0, select(BRIGHT, AMBER, index == 4u) * shown);
}

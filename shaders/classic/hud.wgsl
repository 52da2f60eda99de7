// What this stage adds to the shared HUD: the boss's life bar, a warning, and the controls.

/// From the last enemy before the boss.
const WARNING_DELAY = 60u;
const HUD_SPRITES = 2u + SHARED_SPRITES;
const HUD_LABELS = 3u + SHARED_LABELS;

fn hud_sprite(index: u32) -> Sprite {
    if index < 2u { return boss_bar(index); }
    return shared_sprite(index - 2u);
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

fn hud_label(index: u32) -> Label {
    let game = load_game();
    let boss_is_next = game.phase == PHASE_PLAY && game.entry == ENTRIES - 1u;
    let boss_is_near = boss_is_next && time() > f32(game.spawned_at) + f32(WARNING_DELAY);
    let alarm = f32(boss_is_near) * (0.6 + 0.4 * sin(time() * 0.2));
    switch index {
        case 0u { return label(TEXT_CONTROLS, vec2f(MIDDLE.x, 720.0), 44.0, ALIGN_CENTRE, BRIGHT * opening()); }
        case 1u { return label(TEXT_MORE_CONTROLS, vec2f(MIDDLE.x, 776.0), 30.0, ALIGN_CENTRE, MUTED * opening()); }
        case 2u { return label(TEXT_WARNING, vec2f(MIDDLE.x, 300.0), 96.0, ALIGN_CENTRE, AMBER * alarm); }
        default { return shared_label(index - 3u); }
    }
}

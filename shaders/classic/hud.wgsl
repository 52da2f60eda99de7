// What this stage adds to the shared HUD: the boss's life bar, a warning, and the controls.

/// From the last enemy before the boss.
const WARNING_DELAY = 60u;

/// All zeroes while there is none.
fn live_boss() -> Enemy {
    for (var slot = 0u; slot < ENEMIES; slot++) {
        let enemy = load_enemy(slot);
        if enemy.alive && enemy.kind == KIND_BOSS { return enemy; }
    }
    return Enemy();
}

fn boss_gauge() -> Sprite {
    return shown_if(live_boss().alive, sprite(ART_GAUGE, vec2f(MIDDLE.x, 56.0)));
}

/// The gauge's second frame is its filling, which is cut off at the boss's life. It fills up as the boss arrives.
fn boss_life() -> Sprite {
    let boss = live_boss();
    let full = saturate(min(f32(boss.life) / f32(traits(KIND_BOSS).life), f32(boss.age) / 90.0));
    var art = art_frame(ART_GAUGE, 1u);
    art.size.x = mix(14.0, art.size.x - 14.0, full);
    return shown_if(boss.alive, sprite(art, vec2f(MIDDLE.x + (art.size.x - ART_GAUGE.size.x) / 2.0, 56.0)));
}

fn controls_hint() -> Label {
    return label(TEXT_CONTROLS, vec2f(MIDDLE.x, 720.0), 44.0, ALIGN_CENTRE, BRIGHT * opening());
}

fn inspector_hint() -> Label {
    return label(TEXT_MORE_CONTROLS, vec2f(MIDDLE.x, 776.0), 30.0, ALIGN_CENTRE, MUTED * opening());
}

fn boss_warning() -> Label {
    let game = load_game();
    let boss_is_next = game.phase == PHASE_PLAY && game.entry == ENTRIES - 1u;
    let boss_is_near = boss_is_next && time() > f32(game.spawned_at) + f32(WARNING_DELAY);
    let pulse = 0.6 + 0.4 * flicker(0.2);
    return label(TEXT_WARNING, vec2f(MIDDLE.x, 300.0), 96.0, ALIGN_CENTRE, AMBER * pulse * f32(boss_is_near));
}

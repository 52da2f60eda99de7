// The score, the clock, winning and losing.

/// The game as a whole. @in(state)
struct Game {
    /// Playing, paused or over. @bits(2) @enum(PHASE_)
    phase: u32,
    /// Points so far.
    score: u32,
    /// Whether the shader flies the ship.
    autopilot: bool,
    /// Whether everything passes through the ship.
    ghost: bool,
    /// Ticks played, from 1. It stops in a pause. @bits(TIME_BITS)
    clock: u32,
    /// What was held on the last tick, to tell a press from a hold. @bits(9)
    buttons: u32,
    /// The next entry of the timeline. @bits(8)
    entry: u32,
    /// When the last enemy was spawned. @bits(TIME_BITS)
    spawned_at: u32,
    /// The last time that any enemy was alive. @bits(TIME_BITS)
    occupied_at: u32,
    /// When the game was won or lost. @bits(TIME_BITS)
    ended_at: u32,
}

fn next_game() -> Game {
    var game = load_game();
    game.buttons = input.buttons;
    if starting() {
        return Game(PHASE_PLAY, 0u, game.autopilot, game.ghost, 1u, game.buttons, 0u, 1u, 1u, 0u);
    }

    game.phase = phase();
    if game.phase == PHASE_PAUSED { return game; }
    game.clock = now();
    if game.phase != PHASE_PLAY { return game; }

    if spawning_slot() != NOBODY {
        game.entry += 1u;
        game.spawned_at = now();
    }
    if load_player().life == 0u { game.phase = PHASE_LOST; }

    // An enemy cannot add to the score, so the score visits each enemy.
    for (var slot = 0u; slot < ENEMIES; slot++) {
        let enemy = load_enemy(slot);
        game.score += points(enemy);
        if enemy.alive { game.occupied_at = game.clock - 1u; }
        if just_destroyed(enemy) && enemy.kind == KIND_BOSS { game.phase = PHASE_WON; }
    }
    if game.phase != PHASE_PLAY { game.ended_at = now(); }
    return game;
}

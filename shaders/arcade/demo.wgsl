// @library
// What the demos share.

/// The game's record with its phase, clock and buttons brought up to this tick. A start clears the rest.
fn clocked() -> Game {
    var game = load_game();
    game.phase = phase();
    if game.phase != PHASE_PAUSED { game.clock = now(); }
    if starting() {
        game = Game();
        game.clock = 1u;
    }
    game.buttons = input.buttons;
    return game;
}

/// Whether the texels other than the game's own should stay as they are.
fn frozen() -> bool {
    return phase() == PHASE_PAUSED && !starting();
}

fn hint(text: Text, row: u32) -> Label {
    return label(text, vec2f(40.0, 44.0 + 42.0 * f32(row)), 30.0, ALIGN_LEFT, MUTED);
}

fn small_ship(was_at: vec2i, at: vec2i) -> Sprite {
    return enlarged(sprite(art_frame(ART_SHIP, LEVEL_SHIP), glide(true, was_at, at)), 0.6);
}

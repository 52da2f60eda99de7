// A reload keeps the state, so control points that are changed in the source would not move. A game
// that keeps their fingerprint in `game.source` notices, and can place them again.
//
// The game supplies SOURCE_POINTS, and `source_point(slot)`: that point's numbers as the source has them.

fn source_fingerprint() -> u32 {
    var fingerprint = 0u;
    for (var slot = 0u; slot < SOURCE_POINTS; slot++) {
        let point = vec4u(source_point(slot));
        fingerprint = scramble(scramble(scramble(scramble(fingerprint ^ point.x) ^ point.y) ^ point.z) ^ point.w);
    }
    return fingerprint;
}

/// At the start of a game, and on the first tick after the points have been edited.
fn source_is_new() -> bool {
    return starting() || previous_game().source != source_fingerprint();
}

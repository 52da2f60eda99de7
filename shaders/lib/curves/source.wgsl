// @library
// A reload keeps the state, so control points that are changed in the source would not move. A game
// that keeps their fingerprint in `game.source` notices, and can place them again.

/// It is a single record of the state, and keeps `source_fingerprint()` in this field. @required
struct Game {
    source: u32,
}

/// It is how many control points the source has. @required
const SOURCE_POINTS: u32 = 0u;

/// It gives a point's numbers, as the source has them. @required
fn source_point(slot: u32) -> vec4i {
    return vec4i(0);
}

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

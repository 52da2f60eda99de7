// @library
// A shooter's last pass. It compares the game before and after this tick, and writes the cabinet:
// the sounds to play, and at the end of a run the high score.

/// It is a single record of the state. @required
struct Game {
    phase: u32,
    clock: u32,
    score: u32,
    ended_at: u32,
    autopilot: bool,
    ghost: bool,
}

/// It is a single record of the state. @required
struct Player {
    fired_at: u32,
    hit_at: u32,
}

/// Where this run's score goes. @default
fn ranking() -> Ranking {
    return Ranking(true, 0u, 0u, 1u);
}

/// Whether the game's one best replay may be replaced. It is not while it may be of a score that is in another table. @default
fn replaces_best_replay() -> bool {
    return true;
}

/// Whether any of three tables in a row has a score.
fn has_scores(first_table: u32) -> bool {
    var has_any = false;
    for (var table = first_table; table < first_table + 3u; table++) { has_any |= previous_high_score(table * PLACES).alive; }
    return has_any;
}

/// Counts this tick's sounds, besides those of the ship's gun and of its being hit, and chooses the song. @default
fn with_sounds(outbox: Outbox) -> Outbox {
    return outbox;
}

/// The result waits this long for the last explosion, and so that no one dismisses it by accident.
const RESULT_TICKS = 80u;

/// Where a run's score goes.
struct Ranking {
    counts: bool,
    table: u32,
    /// All of this game's tables: the first, and how many.
    first_table: u32,
    tables: u32,
}

/// The high score that the player is signing. @in(cabinet)
struct Signing {
    /// Whether there is one.
    alive: bool,
    /// Its slot. @bits(8)
    high_score: u32,
    /// Which of the three letters the arrows change. @bits(2)
    letter: u32,
}

@fragment
fn run_cabinet(@builtin(position) position: vec4f) -> @location(0) vec4u {
    let texel = vec2u(position.xy);
    let game = updated_game();
    let signing = next_signing(game);
    let profile = next_profile(game, signing);
    if holds_signing(texel) { return pack_signing(signing, texel); }
    if holds_profile(texel) { return pack_profile(profile, texel); }
    if holds_outbox(texel) { return pack_outbox(with_volumes(next_outbox(game), profile), texel); }
    if !holds_high_score(texel) { return vec4u(0u); }

    // A new score pushes down those below it: each of them takes the one above.
    let slot = high_score_slot(texel);
    let is_below = slot > signing.high_score && slot / PLACES == signing.high_score / PLACES;
    var entry = previous_high_score(slot - u32(signing.alive && just_ended(game) && is_below));
    if signing.alive && slot == signing.high_score { entry = HighScore(true, game.score, profile.initials); }
    return pack_high_score(entry, texel);
}

fn just_ended(game: Game) -> bool {
    return game.ended_at != 0u && previous_game().ended_at == 0u;
}

fn shows_result(game: Game) -> bool {
    return game.ended_at != 0u && game.clock >= game.ended_at + RESULT_TICKS;
}

fn is_ranked(game: Game) -> bool {
    return ranking().counts && !game.autopilot && !game.ghost;
}

/// How many scores in a table are at least as good.
fn place_in(table: u32, score: u32) -> u32 {
    var place = 0u;
    while place < PLACES && previous_high_score(table * PLACES + place).score >= score { place += 1u; }
    return place;
}

fn next_signing(game: Game) -> Signing {
    if game.ended_at == 0u { return Signing(); }
    if just_ended(game) {
        let table = ranking().table;
        let place = place_in(table, game.score);
        return Signing(is_ranked(game) && place < PLACES, table * PLACES + place, 0u);
    }
    var signing = previous_signing();
    // A better score may come from another window meanwhile, and push this one down.
    while signing.alive && previous_high_score(signing.high_score).score > game.score {
        signing.alive = signing.high_score % PLACES < PLACES - 1u;
        signing.high_score += u32(signing.alive);
    }
    if shows_result(game) { signing.letter = (signing.letter + u32(3 + pressed_direction().x)) % 3u; }
    return signing;
}

fn next_profile(game: Game, signing: Signing) -> Profile {
    var profile = current_profile();
    if just_ended(game) && is_ranked(game) && game.phase == PHASE_WON { profile.cleared |= 1u << ranking().table; }
    if signing.alive && shows_result(game) {
        let is_chosen = vec3u(vec3u(signing.letter) == vec3u(0u, 1u, 2u));
        profile.initials = (profile.initials + is_chosen * u32(i32(LETTERS) - pressed_direction().y)) % LETTERS;
    }
    return profile;
}

fn next_outbox(game: Game) -> Outbox {
    var outbox = previous_outbox();
    outbox.music_tick = game.clock;
    if game.clock == previous_game().clock + 1u {
        outbox.shot += u32(updated_player().fired_at == game.clock);
        outbox.hurt += u32(updated_player().hit_at == game.clock);
        outbox = with_sounds(outbox);
    } else if game.phase == PHASE_PAUSED {
        outbox.music_tick = previous_outbox().music_tick;
    }
    if game.phase == PHASE_LOST { outbox.music = 0u; }
    outbox.blip += u32(previous_signing().alive && shows_result(game) && any(pressed_direction() != vec2i(0)));

    outbox.link = LINK_TITLE;
    outbox.opens += u32(pressed(BUTTON_BOMB) && (previous_game().phase == PHASE_PAUSED || shows_result(game)));
    outbox.running = game.ended_at == 0u;
    outbox.bests += u32(just_ended(game) && is_ranked(game) && is_best(game.score) && replaces_best_replay());
    outbox.first_in = first_in(game);
    return outbox;
}

/// For the outbox: the table that a run has won on this tick, counting from 1. Otherwise 0.
fn first_in(game: Game) -> u32 {
    let ranking = ranking();
    let is_first = just_ended(game) && is_ranked(game) && game.score > previous_high_score(ranking.table * PLACES).score;
    return select(0u, ranking.table + 1u, is_first && ranking.tables > 1u);
}

fn is_best(score: u32) -> bool {
    let tables = ranking();
    var best = 0u;
    for (var table = 0u; table < tables.tables; table++) {
        best = max(best, previous_high_score((tables.first_table + table) * PLACES).score);
    }
    return score > best;
}

// @library
// High scores. However an attempt ends, by a loss, a win, a quit or a restart, its score takes its place at once, under
// the initials that were last used. Signing only changes those, so nothing is lost by leaving halfway.

/// Where a run's score goes.
struct Ranking {
    counts: bool,
    table: u32,
    /// All of this game's tables: the first, and how many.
    first_table: u32,
    tables: u32,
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

/// The high score that the player is signing. @in(cabinet)
struct Signing {
    /// Whether there is one.
    alive: bool,
    /// Its slot. @bits(8)
    high_score: u32,
    /// Which of the three letters the arrows change. @bits(2)
    letter: u32,
}

fn is_ranked(game: Game) -> bool {
    return ranking().counts && !game.autopilot && !game.ghost;
}

/// Whether an attempt ends on this tick, with a score that counts.
fn enters_score(game: Game) -> bool {
    let menu = previous_menu();
    let was_under_way = previous_game().ended_at == 0u && !menu.has_quit;
    return was_under_way && is_ranked(game) && (game.ended_at != 0u || menu.order == ORDER_QUIT || asks_to_restart());
}

/// A restart has already wiped the game's own.
fn final_score(game: Game) -> u32 {
    return select(game.score, previous_game().score, asks_to_restart());
}

/// How many scores in a table are at least as good.
fn place_in(table: u32, score: u32) -> u32 {
    var place = 0u;
    while place < PLACES && previous_high_score(table * PLACES + place).score >= score { place += 1u; }
    return place;
}

// The three letters stand in a row, and then a button that ends the signing.

const INITIALS = 3u;
const INITIAL_WIDTH = 130;

fn initial_at(place: u32) -> vec2i {
    let y = menu_top(MENU_SIGNING, 0u) + height_above_rows(MENU_SIGNING) + SIGNING_HEIGHT / 2;
    return vec2i(i32(FIELD_PIXELS.x) / 2 + INITIAL_WIDTH * (2 * i32(place) - i32(INITIALS)) / 2, y);
}

/// What the player does to the initials on this tick.
struct Penstroke {
    /// The letter that they are now on. One past the last means that they are done.
    letter: u32,
    /// How far it goes through the alphabet.
    step: i32,
}

fn penstroke() -> Penstroke {
    let letter = previous_signing().letter;
    if previous_menu().page != MENU_SIGNING { return Penstroke(letter, 0); }
    for (var place = 0u; tapped() && place <= INITIALS; place++) {
        if is_pointer_near(initial_at(place), vec2i(INITIAL_WIDTH, SIGNING_HEIGHT) / 2) {
            return Penstroke(place, select(-1, 1, input.pointer.y < initial_at(place).y + 40));
        }
    }
    if confirmed() { return Penstroke(letter + 1u, 0); }
    if pressed(BUTTON_BOMB) { return Penstroke(max(letter, 1u) - 1u, 0); }
    return Penstroke((letter + u32(i32(INITIALS) + pressed_direction().x)) % INITIALS, -nudge().y);
}

fn next_signing(game: Game) -> Signing {
    if enters_score(game) {
        let table = ranking().table;
        let place = place_in(table, final_score(game));
        return Signing(place < PLACES, table * PLACES + place, 0u);
    }
    if game.ended_at == 0u && (!previous_menu().has_quit || asks_to_restart()) { return Signing(); }

    var signing = previous_signing();
    // A better score may come from another window meanwhile, and push this one down.
    while signing.alive && previous_high_score(signing.high_score).score > game.score {
        signing.alive = signing.high_score % PLACES < PLACES - 1u;
        signing.high_score += u32(signing.alive);
    }
    signing.letter = penstroke().letter;
    if signing.letter == INITIALS { return Signing(); }
    return signing;
}

fn next_initials(initials: vec3u) -> vec3u {
    let stroke = penstroke();
    let is_chosen = vec3u(vec3u(stroke.letter) == vec3u(0u, 1u, 2u));
    return (initials + is_chosen * u32(i32(LETTERS) + stroke.step)) % LETTERS;
}

/// A new score pushes down those below it: each of them takes the one above.
fn next_high_score(slot: u32, game: Game, signing: Signing, initials: vec3u) -> HighScore {
    if signing.alive && slot == signing.high_score { return HighScore(true, final_score(game), initials); }
    let is_below = slot > signing.high_score && slot / PLACES == signing.high_score / PLACES;
    return previous_high_score(slot - u32(signing.alive && is_below && enters_score(game)));
}

/// For the outbox: the table that a run has won on this tick, counting from 1. Otherwise 0.
fn first_in(game: Game) -> u32 {
    let ranking = ranking();
    let is_first = enters_score(game) && final_score(game) > previous_high_score(ranking.table * PLACES).score;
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

// The ship. A touch does not cost a life at once: for a few ticks, a bomb can still undo it.

/// The player's ship. @in(state)
struct Player {
    /// Centre, in field pixels. @axes(x, y) @bits(POSITION_BITS) @fraction(PIXEL_BITS)
    at: vec2i,
    /// Ships left, counting this one. @bits(7)
    life: u32,
    /// How many bombs it has left. @bits(7)
    bombs: u32,
    /// Every third gives it another gun. @bits(4)
    power: u32,
    /// Ticks of riding ribbons, towards another bomb. @bits(10)
    charge: u32,
    /// How many lives the score has earned. @bits(4)
    extra_lives: u32,
    /// Whether it is flying slowly, with its guns drawn in.
    focused: bool,
    /// When it was touched, if that has not yet been paid for. @bits(TIME_BITS)
    touched_at: u32,
    /// When it last lost a life. @bits(TIME_BITS)
    hit_at: u32,
    /// When it last fired. @bits(TIME_BITS)
    fired_at: u32,
    /// When it last set off a bomb. @bits(TIME_BITS)
    bombed_at: u32,
    /// When it last gained a gun, a bomb or a life. @bits(TIME_BITS)
    rewarded_at: u32,
}

const HIT_REACH = vec2i(3 * PIXEL);
const GRAZE_REACH = vec2i(30 * PIXEL);
const SHOT_REACH = vec2i(16, 10) * PIXEL;
const SHIP_SPEED = 9 * PIXEL;
const FOCUSED_SPEED = 4 * PIXEL;

const FIRST_BOMBS = 3u;
const MAX_LIVES_OR_BOMBS = 8u;
const POWER_PER_GUN = 3u;
const FULL_POWER = 12u;
const FULL_CHARGE = 600u;
const RELOAD_TICKS = 5u;
const GRACE_TICKS = 10u;
/// How long a bomb, or a death, keeps the field clear; and how long after either the ship is safe.
const CLEARING_TICKS = 45u;
const SAFE_TICKS = 180u;

/// What the player, or the autopilot, asks for on this tick.
struct Helm {
    step: vec2i,
    focus: bool,
    fire: bool,
    bomb: bool,
}

fn helm(game: Game, player: Player) -> Helm {
    let is_touched = player.touched_at != 0u;
    if game.autopilot {
        let advice = previous_advice();
        return Helm(stride(advice.direction, speed_of(advice.focus)), advice.focus, true, is_touched);
    }
    // On Easy, a bomb goes off by itself to save the ship.
    let bomb = pressed(BUTTON_BOMB) || (is_touched && game.difficulty == DIFFICULTY_EASY);
    return Helm(steered(speed_of(held(BUTTON_FOCUS))), held(BUTTON_FOCUS), held(BUTTON_FIRE), bomb);
}

fn speed_of(focused: bool) -> i32 {
    return select(SHIP_SPEED, FOCUSED_SPEED, focused);
}

fn is_recent(event: u32, ticks: u32, game: Game) -> bool {
    return event != 0u && game.clock - event < ticks;
}

/// Whether bullets and lasers vanish.
fn is_clearing(game: Game, player: Player) -> bool {
    let latest = max(max(player.bombed_at, player.hit_at), game.continued_at);
    return game.done_at != 0u || is_recent(latest, CLEARING_TICKS, game);
}

fn ship_this_tick() -> Ship {
    let game = previous_game();
    let player = previous_player();
    let is_flying = phase() == PHASE_PLAY && player.life > 0u;
    let goal = on_screen(player.at + helm(game, player).step);
    let step = (inside_canyon(goal, 0) - player.at) * i32(is_flying);
    let is_safe = game.ghost || game.done_at != 0u || is_recent(max(player.hit_at, player.bombed_at), SAFE_TICKS, game);
    let is_solid = is_flying && !is_safe && player.touched_at == 0u;
    return Ship(player.at, step, is_solid, is_solid, is_clearing(game, player));
}

fn new_player(at: vec2i) -> Player {
    return Player(at, 3u, FIRST_BOMBS, 0u, 0u, 0u, false, 0u, 0u, 0u, 0u, 0u);
}

/// The difficulty and the section can be set after set-up, so this waits for the first tick.
fn with_starting_equipment(before: Player, game: Game) -> Player {
    var player = before;
    player.life += select(0u, 2u, game.difficulty == DIFFICULTY_EASY);
    // About what it would have collected on the way here.
    player.power = max(player.power, min(load_section(game.section).first_bar / 12u, FULL_POWER));
    return player;
}

fn next_player() -> Player {
    let game = previous_game();
    var player = previous_player();
    if starting() { return new_player(pixels(300, 540)); }
    if takes_continue() { return new_player(player.at); }
    if phase() != PHASE_PLAY { return player; }
    if game.clock == max(game.continued_at, 1u) { player = with_starting_equipment(player, game); }
    if player.life == 0u { return player; }

    let time = game.clock + 1u;
    let asked = helm(game, player);
    let ship = ship_this_tick();
    player.at += ship.step;
    player.focused = asked.focus;
    if asked.fire && time - player.fired_at >= RELOAD_TICKS { player.fired_at = time; }
    if asked.bomb && player.bombs > 0u && !ship.bombing {
        player.bombs -= 1u;
        player.bombed_at = time;
        player.touched_at = 0u;
    } else if ship.solid && is_touched(game, player.at) {
        player.touched_at = time;
    }
    if player.touched_at != 0u && time - player.touched_at >= GRACE_TICKS { player = wrecked(player, time); }
    return rewarded(player, game);
}

fn is_touched(game: Game, at: vec2i) -> bool {
    let banks = banks_at(at.x);
    let scrapes = (at.y <= banks.x || at.y >= banks.y) && game.difficulty != DIFFICULTY_EASY;
    return scrapes || previous_ledger().burned || total(BULLET_POOL)[TOUCHING] + total(ENEMY_POOL)[TOUCHING] > 0u;
}

fn wrecked(before: Player, time: u32) -> Player {
    var player = before;
    player.life -= 1u;
    player.bombs = max(player.bombs, FIRST_BOMBS);
    player.power -= min(player.power, 2u);
    player.touched_at = 0u;
    player.hit_at = time;
    return player;
}

/// The score that earns another life.
fn next_extra_life(earned: u32) -> u32 {
    return 400000u * (earned + 1u) * (earned + 1u);
}

fn rewarded(before: Player, game: Game) -> Player {
    var player = before;
    let ledger = previous_ledger();
    let has_scored = u32(game.score >= next_extra_life(player.extra_lives) && player.extra_lives < 15u);
    player.extra_lives += has_scored;
    player.charge += u32(ledger.riding);
    let charged = player.charge / FULL_CHARGE;
    player.charge %= FULL_CHARGE;

    let lives = has_scored + ledger.collected[PICKUP_LIFE];
    let bombs = charged + ledger.collected[PICKUP_BOMB];
    if player.life > 0u { player.life = max(player.life, min(player.life + lives, MAX_LIVES_OR_BOMBS)); }
    player.bombs = max(player.bombs, min(player.bombs + bombs, MAX_LIVES_OR_BOMBS));
    player.power = min(player.power + ledger.collected[PICKUP_POWER], FULL_POWER);
    if lives + bombs > 0u || gun_count(player) > gun_count(before) { player.rewarded_at = game.clock + 1u; }
    return player;
}

fn gun_count(player: Player) -> u32 {
    return 3u + player.power / POWER_PER_GUN;
}

fn new_shot(asked: Request) -> Shot {
    let player = previous_player();
    let guns = gun_count(player);
    let heading = fan(asked.index, guns, 0u, guns * select(TURN / 110u, TURN / 900u, player.focused));
    return Shot(true, player.at + pixels(30, 7 * (2 * i32(asked.index) + 1 - i32(guns))), polar(heading, 30 * PIXEL));
}

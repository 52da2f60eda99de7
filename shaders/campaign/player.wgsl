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
    /// The well's charge. @bits(12)
    well: u32,
    /// How long the well has been open, or 0. @bits(10)
    well_ticks: u32,
    /// The bullets in the well. @bits(21)
    held: u32,
}

const HIT_REACH = vec2i(3 * PIXEL);
const GRAZE_REACH = vec2i(30 * PIXEL);
const SHOT_REACH = vec2i(16, 10) * PIXEL;

const FIRST_BOMBS = 3u;
const MAX_LIVES_OR_BOMBS = 8u;
const FULL_POWER = 12u;
const FULL_CHARGE = 600u;
const WELL_CHARGE_FOR_RIDING = 10u;
const RELOAD_TICKS = 5u;
const GRACE_TICKS = 10u;
/// How long the wave of a bomb, or of a death, lasts; and how long after either the ship is safe.
const CLEARING_TICKS = 45u;
const SAFE_TICKS = 180u;

/// What the player, or the autopilot, asks for on this tick.
struct Helm {
    step: vec2i,
    focus: bool,
    fire: bool,
    bomb: bool,
    well: bool,
}

fn helm(game: Game, player: Player) -> Helm {
    let hull = load_hull(game.ship);
    let is_touched = player.touched_at != 0u;
    // On Easy, a bomb goes off by itself to save the ship.
    let is_saved = is_touched && game.difficulty == DIFFICULTY_EASY;
    if game.autopilot {
        let intent = due_intent(game);
        let step = stride(intent.direction, speed_of(hull, intent.holds.x || is_well_open(player)));
        let has_noticed = is_touched && game.clock - player.touched_at >= game.reaction;
        return Helm(step, intent.holds.x, true, intent.holds.z || has_noticed || is_saved, intent.holds.y);
    }
    let step = steered(speed_of(hull, held(BUTTON_FOCUS) || is_well_open(player)));
    return Helm(step, held(BUTTON_FOCUS), asks_to_fire(), pressed(BUTTON_BOMB) || is_saved, held(BUTTON_SPECIAL));
}

fn speed_of(hull: Hull, is_slow: bool) -> i32 {
    return i32(select(hull.speeds.x, hull.speeds.y, is_slow)) * (PIXEL / 4);
}

fn is_recent(event: u32, ticks: u32, game: Game) -> bool {
    return event != 0u && game.clock - event < ticks;
}

/// A wave spreads from the ship after a bomb, a death or a continue, and from the boss at the end of its phase.
struct Wave {
    /// When it began, or 0 if there is none.
    time: u32,
    centre: vec2i,
}

fn wave_of(game: Game, player: Player, boss_at: vec2i) -> Wave {
    let latest = max(max(player.bombed_at, player.hit_at), game.continued_at);
    if game.done_at != 0u { return Wave(game.done_at, boss_at); }
    return Wave(select(0u, latest, is_recent(latest, CLEARING_TICKS, game)), player.at);
}

/// Whether there is a wave. Lasers go out at once.
fn is_clearing(game: Game, player: Player) -> bool {
    return wave_of(game, player, vec2i(0)).time != 0u;
}

fn is_safe(game: Game, player: Player) -> bool {
    return game.ghost || game.done_at != 0u || is_recent(max(player.hit_at, player.bombed_at), SAFE_TICKS, game);
}

fn ship_this_tick() -> Ship {
    let game = previous_game();
    let player = previous_player();
    let is_flying = phase() == PHASE_PLAY && player.life > 0u;
    let goal = on_screen(player.at + helm(game, player).step);
    let step = (inside_canyon(goal, 0) - player.at) * i32(is_flying);
    let is_solid = is_flying && !is_safe(game, player) && player.touched_at == 0u;
    return Ship(player.at, step, is_solid, is_solid, false);
}

fn well_this_tick() -> Well {
    let game = previous_game();
    let player = previous_player();
    let hull = load_hull(game.ship);
    let wave = wave_of(game, player, previous_ledger().boss_at);
    let wave_reach = select(0, i32(min(now() - wave.time, CLEARING_TICKS)) * WAVE_SPEED, wave.time != 0u);
    let spread = u32(angle(i32(hull.river_spread)));
    return Well(well_reach(player, i32(hull.well_reach)), player.touched_at != 0u, player.held, 0u, spread, wave.centre, wave_reach);
}

fn new_player(at: vec2i) -> Player {
    var player: Player;
    player.at = at;
    player.life = 3u;
    player.bombs = FIRST_BOMBS;
    player.well = FULL_WELL;
    return player;
}

/// The difficulty and the section can be set after set-up, so this waits for the first tick.
fn with_starting_equipment(before: Player, game: Game) -> Player {
    var player = before;
    player.life += select(0u, 2u, game.difficulty == DIFFICULTY_EASY);
    player.power = max(player.power, starting_power(game));
    return player;
}

fn next_player() -> Player {
    let game = previous_game();
    var player = previous_player();
    if starting() { return new_player(pixels(300, 540)); }
    if takes_continue() { return new_player(player.at); }
    if paused() { return player; }
    if phase() != PHASE_PLAY { return with_well(player, false, 0u, 0u); }
    if game.clock == max(game.continued_at, 1u) { player = with_starting_equipment(player, game); }
    if player.life == 0u { return with_well(player, false, 0u, 0u); }

    let time = game.clock + 1u;
    let asked = helm(game, player);
    let ship = ship_this_tick();
    player.at += ship.step;
    player.focused = asked.focus;
    if asked.fire && time - player.fired_at >= RELOAD_TICKS { player.fired_at = time; }
    if asked.bomb && player.bombs > 0u && !is_clearing(game, player) {
        player.bombs -= 1u;
        player.bombed_at = time;
        player.touched_at = 0u;
    } else if ship.solid && is_touched(game, player.at) {
        player.touched_at = time;
    }
    if player.touched_at != 0u && time - player.touched_at >= GRACE_TICKS { player = wrecked(player, game, time); }

    let ledger = previous_ledger();
    let gain = ledger.close_kills * CHARGE_FOR_CLOSE_KILL + u32(ledger.riding) * WELL_CHARGE_FOR_RIDING;
    // It cannot be opened during a wave, or what a hit has spilled could be caught straight back.
    let is_in_wave = within(CLEARING_TICKS, max(player.hit_at, player.bombed_at));
    let wants_well = asked.well && player.touched_at == 0u && (is_well_open(player) || !is_in_wave);
    player = with_well(player, wants_well, load_hull(game.ship).well_drain, gain);
    return rewarded(player, game);
}

fn is_touched(game: Game, at: vec2i) -> bool {
    let banks = banks_at(at.x);
    let scrapes = (at.y <= banks.x || at.y >= banks.y) && game.difficulty != DIFFICULTY_EASY;
    return scrapes || previous_ledger().burned || total(BULLET_POOL)[TOUCHING] + total(ENEMY_POOL)[TOUCHING] > 0u;
}

fn wrecked(before: Player, game: Game, time: u32) -> Player {
    var player = before;
    if !is_training(game) {
        player.life -= 1u;
        player.bombs = max(player.bombs, FIRST_BOMBS - u32(game.difficulty == DIFFICULTY_HARD));
        player.power -= min(player.power, 2u);
    }
    player.touched_at = 0u;
    player.hit_at = time;
    return player;
}

const MAX_EXTRA_LIVES = 5u;

/// The score that earns another life: a million, and then four times as much for each one after.
fn next_extra_life(earned: u32) -> u32 {
    return 1000000u << (2u * earned);
}

fn rewarded(before: Player, game: Game) -> Player {
    var player = before;
    let ledger = previous_ledger();
    let has_scored = u32(game.score >= next_extra_life(player.extra_lives) && player.extra_lives < MAX_EXTRA_LIVES);
    player.extra_lives += has_scored;
    player.charge += u32(ledger.riding);
    let charged = player.charge / FULL_CHARGE;
    player.charge %= FULL_CHARGE;

    let lives = has_scored + ledger.collected[PICKUP_LIFE];
    let bombs = charged + ledger.collected[PICKUP_BOMB];
    if player.life > 0u { player.life = max(player.life, min(player.life + lives, MAX_LIVES_OR_BOMBS)); }
    player.bombs = max(player.bombs, min(player.bombs + bombs, MAX_LIVES_OR_BOMBS));
    player.power = min(player.power + ledger.collected[PICKUP_POWER], FULL_POWER);
    if lives + bombs > 0u || gun_count(game, player) > gun_count(game, before) { player.rewarded_at = game.clock + 1u; }
    return player;
}

fn gun_count(game: Game, player: Player) -> u32 {
    return load_hull(game.ship).guns + player.power / POWER_PER_GUN;
}

fn new_shot(asked: Request) -> Shot {
    let game = previous_game();
    let player = previous_player();
    let fans = load_hull(game.ship).fans;
    let guns = gun_count(game, player);
    let heading = fan(asked.index, guns, 0u, guns * select(fans.x, fans.y, player.focused) * TURN / (4u * 360u));
    return Shot(true, player.at + pixels(30, 7 * (2 * i32(asked.index) + 1 - i32(guns))), polar(heading, 30 * PIXEL));
}

fn hits_on(enemy: u32) -> u32 {
    return strikes_on(enemy) * load_hull(previous_game().ship).damage + river_hits_on(enemy);
}

// The ledger visits everything that may have earned or cost the player something, and sums it up for
// the game and the ship to read on the next tick.

/// A bullet grazes for several ticks, so only one tick in this many counts.
const GRAZE_TICKS = 4u;
const POINTS_FOR_GRAZE = 30u;
const POINTS_FOR_PICKUP = 300u;
const POINTS_FOR_RIDING = 500u;
/// Shooting out a node of the cage is worth this many hits on its core.
const NODE_DAMAGE = 180u;

/// What has just happened, and the running totals. @in(props)
struct Ledger {
    /// Points on this tick.
    earned: u32,
    /// Pickups on this tick. @axes(gems, powers, bombs, lives) @bits(7)
    collected: vec4u,
    /// Hits on the boss on this tick. @bits(16)
    boss_hits: u32,
    /// Enemies that fell near the ship on this tick. @bits(7)
    close_kills: u32,
    /// Whether a laser, a strut or matter touches the ship.
    burned: bool,
    /// Whether the ship is on a ribbon.
    riding: bool,
    /// Where the boss is. @axes(x, y) @bits(POSITION_BITS) @fraction(PIXEL_BITS)
    boss_at: vec2i,
    /// All that have fallen. It says whose turn it is among the pickups and the blasts. @bits(16)
    fallen: u32,
    /// When something large last blew up. @bits(TIME_BITS)
    crashed_at: u32,
    /// In this stage. @axes(kills, grazes, losses) @bits(16)
    stage: vec3u,
    /// The most that were thrown at once in this stage. @bits(21)
    best_catch: u32,
    /// The bombs that were used in this stage. @bits(8)
    stage_bombs: u32,
    /// In the whole run. @axes(misses, bombs_used) @bits(12)
    spent: vec2u,
    /// The most that were thrown at once in the whole run. @bits(21)
    largest_catch: u32,
}

fn next_ledger(game: Game, player: Player) -> Ledger {
    var ledger = previous_ledger();
    let outcome = updated_outcome();
    ledger.collected = vec4u(0u);
    ledger.boss_hits = 0u;
    ledger.close_kills = 0u;
    ledger.burned = is_burned() || is_matter(player.at, previous_body());
    ledger.riding = is_riding();
    if played(game) == 0u && opens_stage(game.section) {
        ledger.stage = vec3u(0u);
        ledger.best_catch = 0u;
        ledger.stage_bombs = 0u;
    }

    var kills = 0u;
    for (var slot = 0u; slot < updated_plan().top[ENEMY_POOL]; slot++) {
        let enemy = updated_enemy(slot);
        let has_fallen = falls(enemy, game);
        kills += u32(has_fallen);
        ledger.close_kills += u32(has_fallen && is_within(enemy.at - player.at, CLOSE_KILL_REACH));
        if has_fallen && is_large(enemy.kind) { ledger.crashed_at = game.clock; }
        if has_fallen && enemy.kind == KIND_BUD { ledger.boss_hits += NODE_DAMAGE; }
        if enemy.alive && is_boss(enemy.kind) {
            ledger.boss_at = enemy.at;
            ledger.boss_hits += enemy.hits;
        }
    }
    if is_shielded(game, player) { ledger.boss_hits = 0u; }
    for (var slot = 0u; slot < PICKUPS; slot++) {
        let pickup = previous_pickup(slot);
        ledger.collected += vec4u(vec4u(pickup.kind) == vec4u(0u, 1u, 2u, 3u)) * u32(pickup.taken);
    }

    let grazes = min(outcome.grazes, 4u) * u32(game.clock % GRAZE_TICKS == 0u);
    let beats = u32(ledger.riding && is_on_quaver(game));
    ledger.earned = points_from_well(outcome) + total(ENEMY_POOL)[POINTS] + grazes * POINTS_FOR_GRAZE
        + beats * POINTS_FOR_RIDING + dot(ledger.collected, vec4u(POINTS_FOR_PICKUP));
    ledger.fallen += kills;
    let spent = vec2u(vec2u(player.hit_at, player.bombed_at) == vec2u(game.clock));
    ledger.stage += vec3u(kills, grazes, spent.x);
    ledger.stage_bombs += spent.y;
    ledger.spent += spent;
    ledger.largest_catch = max(ledger.largest_catch, outcome.thrown);
    ledger.best_catch = max(ledger.best_catch, outcome.thrown);
    return ledger;
}

/// While the ship cannot be hurt, nor can a boss's core. Otherwise bombs and deaths would be a way to win.
fn is_shielded(game: Game, player: Player) -> bool {
    return is_recent(max(player.hit_at, player.bombed_at), SAFE_TICKS, game);
}

fn is_on_quaver(game: Game) -> bool {
    return (game.clock - game.music_from) % (BEAT_TICKS / 2u) == 0u;
}

/// What beating the boss now would pay. It runs down to a quarter, unless the boss can only be outlasted. A bomb or a loss ends it.
fn live_bonus(game: Game, player: Player) -> u32 {
    let section = load_section(game.section);
    let hundredths = select(100u - 75u * min(played(game), ticks_of(section)) / ticks_of(section), 100u, section.life == 0u);
    return select(0u, 1000u * (section.stage + 1u) * hundredths, max(player.hit_at, player.bombed_at) < game.began_at);
}

/// A stage also pays for all that was done in it.
fn bonus(game: Game, ledger: Ledger, has_won: bool) -> u32 {
    let player = previous_player();
    let part = load_section(game.section).part;
    let for_boss = select(0u, live_bonus(game, player), has_won);
    let for_stage = 200u * ledger.stage.x + 50u * ledger.stage.y + select(0u, 100000u, ledger.stage.z == 0u);
    let for_thrift = 100000u * min(player.life, MAX_LIVES_OR_BOMBS) + 20000u * min(player.bombs, MAX_LIVES_OR_BOMBS);
    if part == PART_WAVES { return 0u; }
    if part == PART_ENDING { return for_thrift; }
    return for_boss + select(0u, for_stage, part == PART_FINALE);
}

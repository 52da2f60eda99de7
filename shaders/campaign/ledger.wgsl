// The ledger visits everything that may have earned or cost the player something, and sums it up for
// the game and the ship to read on the next tick.

const LINKS_PER_MULTIPLIER = 15u;
const LONGEST_CHAIN = 9u * LINKS_PER_MULTIPLIER;
/// With nothing hit, grazed or ridden for this long, the chain starts to slip away.
const CHAIN_TICKS = 150u;
/// A bullet grazes for several ticks, so only one tick in this many counts.
const GRAZE_TICKS = 4u;
const POINTS_FOR_GRAZE = 30u;
const POINTS_FOR_PICKUP = 100u;
const POINTS_FOR_RIDING = 100u;
/// Shooting out a node of the cage is worth this many hits on its core.
const NODE_DAMAGE = 45u;

/// What has just happened, and the running totals. @in(props)
struct Ledger {
    /// Points on this tick. @bits(24)
    earned: u32,
    /// Pickups on this tick. @axes(gems, powers, bombs, lives) @bits(7)
    collected: vec4u,
    /// Hits on the boss on this tick. @bits(10)
    boss_hits: u32,
    /// Whether a laser or a strut touches the ship.
    burned: bool,
    /// Whether the ship is on a ribbon.
    riding: bool,
    /// Where the boss is. @axes(x, y) @bits(POSITION_BITS) @fraction(PIXEL_BITS)
    boss_at: vec2i,
    /// Kills, grazes and beats ridden, which raise the multiplier. @bits(8)
    chain: u32,
    /// When the chain was last kept up. @bits(TIME_BITS)
    chained_at: u32,
    /// All that have fallen. It says whose turn it is among the pickups and the blasts. @bits(16)
    fallen: u32,
    /// When something large last blew up. @bits(TIME_BITS)
    crashed_at: u32,
    /// In this stage. @axes(kills, grazes, losses) @bits(16)
    stage: vec3u,
}

fn multiplier(ledger: Ledger) -> u32 {
    return 1u + ledger.chain / LINKS_PER_MULTIPLIER;
}

fn next_ledger(game: Game, player: Player) -> Ledger {
    var ledger = previous_ledger();
    ledger.collected = vec4u(0u);
    ledger.boss_hits = 0u;
    ledger.burned = is_burned();
    ledger.riding = is_riding();
    if played(game) == 0u && load_section(game.section).opens_stage { ledger.stage = vec3u(0u); }

    var kills = 0u;
    for (var slot = 0u; slot < updated_plan().top[ENEMY_POOL]; slot++) {
        let enemy = updated_enemy(slot);
        let has_fallen = falls(enemy, game);
        kills += u32(has_fallen);
        if has_fallen && is_large(enemy.kind) { ledger.crashed_at = game.clock; }
        if has_fallen && enemy.kind == KIND_BUD { ledger.boss_hits += NODE_DAMAGE; }
        if enemy.alive && is_boss(enemy.kind) {
            ledger.boss_at = enemy.at;
            ledger.boss_hits += enemy.hits;
        }
    }
    for (var slot = 0u; slot < PICKUPS; slot++) {
        let pickup = previous_pickup(slot);
        ledger.collected += vec4u(vec4u(pickup.kind) == vec4u(0u, 1u, 2u, 3u)) * u32(pickup.taken);
    }

    let grazes = min(total(BULLET_POOL)[GRAZING], 4u) * u32(game.clock % GRAZE_TICKS == 0u);
    let beats = u32(ledger.riding && is_on_quaver(game));
    let is_lost = player.hit_at == game.clock;
    let worth = total(ENEMY_POOL)[POINTS] + grazes * POINTS_FOR_GRAZE + beats * POINTS_FOR_RIDING
        + dot(ledger.collected, vec4u(POINTS_FOR_PICKUP));
    ledger.earned = worth * multiplier(ledger);
    ledger.fallen += kills;
    ledger.stage += vec3u(kills, grazes, u32(is_lost));

    if worth > 0u || game.done_at != 0u { ledger.chained_at = game.clock; }
    if game.clock - ledger.chained_at > CHAIN_TICKS && game.clock % 3u == 0u { ledger.chain -= min(ledger.chain, 1u); }
    ledger.chain = min(ledger.chain + kills + min(grazes, 1u) + 2u * beats, LONGEST_CHAIN) * u32(!is_lost);
    return ledger;
}

fn is_on_quaver(game: Game) -> bool {
    return (game.clock - game.music_from) % (BEAT_TICKS / 2u) == 0u;
}

/// A boss's section pays if it was beaten with no bomb and no loss. A stage pays for all that was done in it.
fn bonus(section: Section, ledger: Ledger, is_beaten: bool, began_at: u32) -> u32 {
    let player = previous_player();
    let is_flawless = is_beaten && max(player.hit_at, player.bombed_at) < began_at;
    let for_boss = select(0u, 25000u * (section.stage + 1u), is_flawless);
    let for_stage = 200u * ledger.stage.x + 50u * ledger.stage.y + select(0u, 100000u, ledger.stage.z == 0u);
    let for_thrift = 100000u * min(player.life, MAX_LIVES_OR_BOMBS) + 20000u * min(player.bombs, MAX_LIVES_OR_BOMBS);
    if section.part == PART_WAVES { return 0u; }
    if section.part == PART_ENDING { return for_thrift; }
    return for_boss + select(0u, for_stage, section.part == PART_FINALE);
}

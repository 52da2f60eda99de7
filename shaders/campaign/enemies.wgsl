// Enemies: their kinds, their arrival on cue, and their ends. An enemy's `pattern` is its row of `Cue`,
// and its number within that squad.

const KIND_DRONE: u32 = 0u;
const KIND_DART: u32 = 1u;
const KIND_MISSILE: u32 = 2u;
const KIND_MOTH: u32 = 3u;
const KIND_TURRET: u32 = 4u;
const KIND_MINE: u32 = 5u;
const KIND_SHARD: u32 = 6u;
/// A node of the cage, and what is left of one while it grows back.
const KIND_NODE: u32 = 7u;
const KIND_BUD: u32 = 8u;
const KIND_GUNSHIP: u32 = 9u;
const KIND_LANCER: u32 = 10u;
const KIND_BASTION: u32 = 11u;
// The bosses.
const KIND_OUTRIDER: u32 = 12u;
const KIND_MAW: u32 = 13u;
const KIND_SEXTON: u32 = 14u;
const KIND_CARILLON: u32 = 15u;
const KIND_WARDEN: u32 = 16u;
const KIND_CORE: u32 = 17u;

/// More life than can be shot away. A boss's wounds are counted in `game.damage`, so that it outlives a phase.
const UNDYING = 16383u;
/// A box turned inside out, which nothing can touch.
const INTANGIBLE = vec2i(-256 * PIXEL);
const CUE_BITS = 9u;

fn traits(kind: u32) -> Traits {
    switch kind {
        case KIND_DRONE { return Traits(4u, vec2i(32, 32) * PIXEL, 10u, 200u); }
        case KIND_DART { return Traits(2u, vec2i(32, 24) * PIXEL, 10u, 100u); }
        case KIND_MISSILE { return Traits(3u, vec2i(16, 16) * PIXEL, 10u, 50u); }
        case KIND_MOTH { return Traits(5u, vec2i(30, 36) * PIXEL, 10u, 200u); }
        case KIND_TURRET { return Traits(8u, vec2i(36, 40) * PIXEL, 10u, 500u); }
        case KIND_MINE { return Traits(14u, vec2i(32, 32) * PIXEL, 10u, 400u); }
        case KIND_SHARD { return Traits(6u, vec2i(32, 28) * PIXEL, 10u, 300u); }
        case KIND_NODE { return Traits(UNDYING, vec2i(30, 30) * PIXEL, 20u, 500u); }
        case KIND_BUD { return Traits(UNDYING, INTANGIBLE, 100u, 0u); }
        case KIND_GUNSHIP { return Traits(55u, vec2i(70, 48) * PIXEL, 10u, 1500u); }
        case KIND_LANCER { return Traits(60u, vec2i(70, 36) * PIXEL, 10u, 1500u); }
        case KIND_BASTION { return Traits(110u, vec2i(66, 66) * PIXEL, 10u, 3000u); }
        case KIND_OUTRIDER, KIND_SEXTON, KIND_WARDEN { return Traits(UNDYING, vec2i(100, 76) * PIXEL, 10u, 10000u); }
        case KIND_CORE { return Traits(UNDYING, vec2i(70, 70) * PIXEL, 10u, 50000u); }
        default { return Traits(UNDYING, vec2i(140, 125) * PIXEL, 10u, 30000u); }
    }
}

fn is_large(kind: u32) -> bool {
    return kind == KIND_GUNSHIP || kind == KIND_LANCER || kind == KIND_BASTION || is_boss(kind);
}

fn is_boss(kind: u32) -> bool {
    let is_midboss = kind == KIND_OUTRIDER || kind == KIND_SEXTON || kind == KIND_WARDEN;
    return is_midboss || kind == KIND_MAW || kind == KIND_CARILLON || kind == KIND_CORE;
}

fn cue_of(enemy: Enemy) -> Cue {
    return load_cue(enemy.pattern % (1u << CUE_BITS));
}

fn member_of(enemy: Enemy) -> u32 {
    return enemy.pattern >> CUE_BITS;
}

/// Those that are due on a tick: how many, and the `pattern` of one of them.
struct Arrival {
    count: u32,
    pattern: u32,
}

fn arrival(game: Game, rank: u32) -> Arrival {
    let rows = load_section(game.section).cues;
    let is_on = game.done_at == 0u && game.ended_at == 0u;
    var due: Arrival;
    for (var row = rows.x + u32(game.has_boss); is_on && row < rows.y; row++) {
        let cue = load_cue(row);
        let late = played(game) - cue.time;
        let abreast = select(1u + u32(cue.mirrored), cue.count, cue.gap == 0u);
        let first = late / max(cue.gap, 1u) * abreast;
        if played(game) >= cue.time && late % max(cue.gap, 1u) == 0u && first < cue.count {
            if rank - due.count < abreast { due.pattern = row + ((first + rank - due.count) << CUE_BITS); }
            due.count += abreast;
        }
    }
    return due;
}

fn new_enemy(asked: Request) -> Enemy {
    var enemy: Enemy;
    enemy.pattern = arrival(previous_game(), asked.index).pattern;
    let cue = cue_of(enemy);
    enemy = enemy_of(cue.kind, enemy.pattern, entrance(cue, member_of(enemy)));
    if cue.kind == KIND_BUD { enemy.age = REGROW_TICKS - BUDDING_TICKS; }
    return enemy;
}

fn piloted(before: Enemy) -> Enemy {
    let game = previous_game();
    let player = previous_player();
    var enemy = before;
    let is_in_sight = on_field(Box(enemy.at, vec2i(-16 * PIXEL)));
    let is_mortal = traits(enemy.kind).life != UNDYING;
    let has_left = is_mortal && enemy.age > 120u && !on_field(Box(enemy.at, vec2i(150 * PIXEL)));
    if has_left || game.continued_at == game.clock { return Enemy(); }

    let is_bombed = is_in_sight && is_recent(player.bombed_at, CLEARING_TICKS, game);
    if is_bombed && enemy.kind != KIND_BUD { enemy = damaged(enemy, 2u); }
    if is_boss(enemy.kind) { enemy = renewed(enemy, game); }
    if enemy.kind == KIND_NODE || enemy.kind == KIND_BUD { enemy = regrown(enemy); }
    if is_doomed(enemy, game) {
        enemy.life = 1u;
        return damaged(enemy, 1u);
    }

    let cue = cue_of(enemy);
    enemy.velocity = flight_velocity(enemy, cue, game, player.at);
    // A small enemy holds its fire when there would be no time to dodge, or from behind.
    let is_fair = is_boss(enemy.kind) || (enemy.at.x > 260 * PIXEL && any(abs(enemy.at - player.at) > vec2i(170 * PIXEL)));
    if is_in_sight && is_fair && game.done_at == 0u { enemy.volley = volley_of(enemy, cue, game.difficulty); }
    return enemy;
}

/// A boss takes up each phase's cue as the phase begins.
fn renewed(before: Enemy, game: Game) -> Enemy {
    var enemy = before;
    enemy.life = UNDYING;
    if played(game) == 0u && game.has_boss {
        enemy.pattern = load_section(game.section).cues.x;
        enemy.age = 0u;
    }
    return enemy;
}

/// The end of a boss's section takes its helpers at once, and after its last the boss too.
fn is_doomed(enemy: Enemy, game: Game) -> bool {
    if game.done_at == 0u { return false; }
    let was_last = load_section(game.section).part != PART_PHASE;
    return !is_boss(enemy.kind) || (was_last && game.clock - game.done_at >= DYING_TICKS - 2u);
}

/// Whether it leaves a blast and a pickup on this tick. A boss does at the end of each phase.
fn falls(enemy: Enemy, game: Game) -> bool {
    let ends_phase = is_boss(enemy.kind) && game.done_at == game.clock;
    return just_destroyed(enemy) || (enemy.alive && (ends_phase || (enemy.kind == KIND_BUD && enemy.age == 0u)));
}

fn sparks(enemy: Enemy) -> u32 {
    if !just_destroyed(enemy) { return min(enemy.hits, 2u); }
    return select(18u, select(60u, 300u, is_boss(enemy.kind)), is_large(enemy.kind));
}

const SPARK_PLAIN = 0u;
const SPARK_DEBRIS = 1u;

fn new_particle(asked: Request) -> Particle {
    let dice = random(now(), asked.source * 512u + asked.index);
    let speed = 2 * PIXEL + i32((dice >> 16u) % 12u) * PIXEL;
    let life = 12u + (dice >> 27u);
    if asked.source == THE_GAME { return Particle(true, previous_player().at, polar(dice, speed), life, SPARK_PLAIN); }
    let enemy = previous_enemy(asked.source);
    let force = select(1, 2, is_large(enemy.kind));
    if !enemy.alive { return Particle(true, enemy.at, polar(dice, speed * force), life, SPARK_DEBRIS); }
    let struck_side = enemy.at - vec2i(max(traits(enemy.kind).reach.x, 0), 0);
    return Particle(true, struck_side, polar(TURN / 4u + dice % (TURN / 2u), speed), life / 2u, SPARK_PLAIN);
}

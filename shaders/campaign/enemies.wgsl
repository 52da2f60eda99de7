// Enemies: their arrival on cue, and their ends. An enemy's `pattern` is its row of `Squad`, and its number within that squad.

/// More life than can be shot away. A boss's wounds are counted in `game.damage`, so that it outlives a phase.
const UNDYING = 16383u;
/// A box turned inside out, which nothing can touch.
const INTANGIBLE = vec2i(-256 * PIXEL);
const SQUAD_BITS = 16u;
const POINTS_FOR_HIT = 2u;
const BOMB_DAMAGE = 8u;

fn traits(row: u32) -> Traits {
    let kind = load_kind(row);
    let reach = select(vec2i(kind.reach) * PIXEL, INTANGIBLE, all(kind.reach == vec2u(0u)));
    return Traits(select(kind.life, UNDYING, kind.life == 0u), reach, POINTS_FOR_HIT, kind.points);
}

fn is_large(kind: u32) -> bool {
    return load_kind(kind).rank != CLASS_SMALL;
}

fn is_boss(kind: u32) -> bool {
    return load_kind(kind).rank == CLASS_BOSS;
}

fn squad_row(enemy: Enemy) -> u32 {
    return enemy.pattern % (1u << SQUAD_BITS);
}

fn squad_of(enemy: Enemy) -> Squad {
    return load_squad(squad_row(enemy));
}

fn member_of(enemy: Enemy) -> u32 {
    return enemy.pattern >> SQUAD_BITS;
}

/// Its row may have come to be another squad's, if the file has been edited since it arrived.
fn belongs_to(enemy: Enemy, squad: Squad) -> bool {
    return squad.kind == select(enemy.kind, KIND_BUD, enemy.kind == KIND_NODE);
}

/// Those that are due on a tick: how many, and the `pattern` of one of them.
struct Arrival {
    count: u32,
    pattern: u32,
}

fn arrival(game: Game, rank: u32) -> Arrival {
    let is_on = game.done_at == 0u && game.ended_at == 0u;
    var due: Arrival;
    for (var row = load_summary(game.section).first_squad + u32(game.has_boss); is_on && row < COUNT_OF_SQUAD; row++) {
        let squad = load_squad(row);
        let time = ticks_of_quarters(squad.bar);
        let late = played(game) - time;
        let abreast = select(1u + u32(squad.mirrored), squad.count, squad.gap == 0u);
        let first = late / max(squad.gap, 1u) * abreast;
        if squad.section == game.section && played(game) >= time && late % max(squad.gap, 1u) == 0u && first < squad.count {
            if rank - due.count < abreast { due.pattern = row + ((first + rank - due.count) << SQUAD_BITS); }
            due.count += abreast;
        }
    }
    return due;
}

fn new_enemy(asked: Request) -> Enemy {
    var enemy: Enemy;
    enemy.pattern = arrival(previous_game(), asked.index).pattern;
    let squad = squad_of(enemy);
    enemy = enemy_of(squad.kind, enemy.pattern, entrance(squad, member_of(enemy)));
    if squad.kind == KIND_BUD { enemy.age = REGROW_TICKS - BUDDING_TICKS; }
    return enemy;
}

fn piloted(before: Enemy) -> Enemy {
    let game = previous_game();
    let player = previous_player();
    var enemy = before;
    let is_of_cage = enemy.kind == KIND_NODE || enemy.kind == KIND_BUD;
    let is_in_sight = on_field(Box(enemy.at, vec2i(-16 * PIXEL)));
    let has_left = !is_boss(enemy.kind) && !is_of_cage && enemy.age > 120u && !on_field(Box(enemy.at, vec2i(160 * PIXEL)));
    if has_left || game.continued_at == game.clock { return Enemy(); }

    let is_bombed = is_in_sight && is_recent(player.bombed_at, CLEARING_TICKS, game);
    if is_bombed && traits(enemy.kind).life != UNDYING { enemy = damaged(enemy, BOMB_DAMAGE); }
    if is_boss(enemy.kind) { enemy = renewed(enemy, game); }
    if is_of_cage { enemy = regrown(enemy); }
    if is_doomed(enemy, game) {
        enemy.life = 1u;
        return damaged(enemy, 1u);
    }

    let squad = squad_of(enemy);
    if !belongs_to(enemy, squad) && is_of_cage { return Enemy(); }
    if !belongs_to(enemy, squad) { return enemy; }
    enemy.velocity = flight_velocity(enemy, squad, game, player.at);
    // A small enemy holds its fire when there would be no time to dodge, or from behind.
    let is_fair = is_boss(enemy.kind) || (enemy.at.x > 260 * PIXEL && any(abs(enemy.at - player.at) > vec2i(170 * PIXEL)));
    if is_in_sight && is_fair && game.done_at == 0u { enemy.volley = volley_of(enemy, squad, game.difficulty); }
    return enemy;
}

/// A boss follows the first squad of each of its phases, and grows that squad's body as the phase begins.
fn renewed(before: Enemy, game: Game) -> Enemy {
    var enemy = before;
    enemy.life = UNDYING;
    enemy.pattern = previous_scene().boss_squad;
    if played(game) == 0u && game.has_boss { enemy.age = 0u; }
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
    return select(24u, select(120u, 400u, is_boss(enemy.kind)), is_large(enemy.kind));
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

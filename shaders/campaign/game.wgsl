// The campaign. Start here.
//
// What happens, and when, is in the data files of content/, and the rules only look things up in them. So this
// file has little to do: it steps from each section to the next. Then read:
//
//   menu.wgsl, content.wgsl     what those files hold
//   player.wgsl                 the ship, its bombs, its guns and its well
//   enemies.wgsl, flights.wgsl  who is born when, and how they move
//   guns.wgsl, motions.wgsl     from a pattern to bullets
//   matter/                     bosses and walls that wear away, a cell at a time
//   flock/                      the birds of the last stage
//   ledger.wgsl                 points, and the boss's wounds
//   props.wgsl                  pickups and explosions
//   lasers.wgsl, missiles.wgsl, canyon.wgsl, cage.wgsl   the curves
//   practice.wgsl               one section at a time, and its records
//   autopilot/                  a player that looks ahead
//
// ../lib/pools moves, spawns and collides, and has the well's bullets. looks/ only draws.

const BULLETS: u32 = 262144u;
const ENEMIES: u32 = 64u;
const SHOTS: u32 = 128u;
const PARTICLES: u32 = 2048u;
const BULLETS_WRAP = false;

const CONTINUES = 3u;
/// From the end of a boss to its last explosion, to the stage's result, and to the next stage.
const DYING_TICKS = 70u;
const TICKS_TO_RESULT = 170u;
const TICKS_TO_NEXT_STAGE = 600u;

/// The game as a whole. @in(state)
struct Game {
    /// Playing, paused or over. @bits(2) @enum(PHASE_)
    phase: u32,
    /// Points since the start, or since the last continue.
    score: u32,
    /// Whether the shader flies the ship.
    autopilot: bool,
    /// Whether everything passes through the ship.
    ghost: bool,
    /// How many ticks late the autopilot sees things. @bits(5)
    reaction: u32,
    /// Whether the autopilot does without the well.
    shuns_well: bool,
    /// The ship that is flown. @bits(4) @enum(HULL_)
    ship: u32,
    /// How many bullets are alive, of every side, and birds too. @bits(21)
    bullets: u32,
    /// How fast and how often enemies fire. @bits(2) @enum(DIFFICULTY_)
    difficulty: u32,
    /// The one that is being played. Set it at the start to practise. @bits(8) @enum(SECTION_)
    section: u32,
    /// Where a restart goes back to. @bits(8) @enum(SECTION_)
    start: u32,
    /// Whether it ends with that section, and follows the profile's rules for practice.
    practice: bool,
    /// Whether a hit in practice is only counted.
    trainer: bool,
    /// Whether practice shows the hit boxes.
    shows_hit_boxes: bool,
    /// Whether practice runs slowly.
    slowed: bool,
    /// Ticks played, from 1. It stops in a pause. @bits(TIME_BITS)
    clock: u32,
    /// What was held on the last tick, to tell a press from a hold. @bits(9)
    buttons: u32,
    /// When the section began. @bits(TIME_BITS)
    began_at: u32,
    /// When the stage did. @bits(TIME_BITS)
    stage_began_at: u32,
    /// When its boss was beaten or ran out of time. @bits(TIME_BITS)
    done_at: u32,
    /// When the song began. @bits(TIME_BITS)
    music_from: u32,
    /// Whether the boss is here from the phase before.
    has_boss: bool,
    /// Hits on the boss in this section. @bits(21)
    damage: u32,
    /// Ticks of this fight that do not count against its time, since the ship could not be hurt. @bits(14)
    overtime: u32,
    /// What the end of the section earned. @bits(22)
    bonus: u32,
    /// How many continues have been used. @bits(3)
    continues: u32,
    /// When the last was. @bits(TIME_BITS)
    continued_at: u32,
    /// The ticks that went by between a loss and its continue, in all. @bits(TIME_BITS)
    waited: u32,
    /// When the game was won or lost. @bits(TIME_BITS)
    ended_at: u32,
}

/// Ticks into the section.
fn played(game: Game) -> u32 {
    return game.clock - game.began_at;
}

/// Bombs and deaths stop a fight's clock, so that they are no way to outlast it.
fn ticks_left(game: Game) -> u32 {
    let limit = ticks_of(load_section(game.section)) + game.overtime;
    return limit - min(played(game), limit);
}

/// Whether a boss is on.
fn is_fighting(game: Game, section: Section) -> bool {
    return section.part != PART_WAVES && section.part != PART_ENDING && game.done_at == 0u;
}

fn next_game() -> Game {
    var game = previous_game();
    if input.tick == 0u { game.difficulty = DIFFICULTY_NORMAL; }
    if game.clock == 1u { game.start = game.section; }
    if game.clock == 1u && game.practice { game = with_practice_rules(game, previous_profile()); }
    if wiping() { return restarted(game); }
    game.phase = phase();
    game.buttons = input.buttons;
    if game.phase == PHASE_PAUSED { return game; }

    game.clock += 1u;
    game.bullets = total(BULLET_POOL)[LIVE];
    if game.clock == 1u { return begun(game, game.section, true); }
    if takes_continue() { return continued(game); }
    if game.phase != PHASE_PLAY { return game; }

    let ledger = previous_ledger();
    game.score += min(ledger.earned, ~game.score);
    if game.done_at == 0u { game.damage += ledger.boss_hits; }
    game = moved_on(game, ledger);
    if previous_player().life == 0u { game.phase = PHASE_LOST; }
    if game.phase != PHASE_PLAY { game.ended_at = game.clock; }
    return game;
}

fn moved_on(before: Game, ledger: Ledger) -> Game {
    var game = before;
    let section = load_section(game.section);
    if is_fighting(game, section) && is_shielded(game, previous_player()) { game.overtime = min(game.overtime + 1u, 16383u); }
    if game.done_at == 0u && ((section.life > 0u && is_beaten(game)) || ticks_left(game) == 0u) {
        game.done_at = game.clock;
        game.bonus = bonus(game, ledger, is_beaten(game));
        game.score += min(game.bonus, ~game.score);
    }
    if game.done_at == 0u { return game; }
    if game.practice {
        // The wave that ends a section has this long to bring its gold in.
        if game.clock - game.done_at > DYING_TICKS { game.phase = PHASE_WON; }
        return game;
    }
    if !may_move_on(game, section.part) { return game; }
    if game.section + 1u >= COUNT_OF_SECTION {
        game.phase = PHASE_WON;
        return game;
    }
    game.has_boss = section.part == PART_PHASE;
    return begun(game, game.section + 1u, song_of(game.section + 1u) != song_of(game.section));
}

fn song_of(index: u32) -> u32 {
    let section = load_section(index);
    let stage = load_stage(section.stage);
    return select(stage.song, stage.boss_song, section.part == PART_PHASE || section.part == PART_FINALE);
}

/// Within a stage, a section begins on a bar line. That keeps the ribbons on the beat.
fn may_move_on(game: Game, part: u32) -> bool {
    let waited = game.clock - game.done_at;
    if part == PART_FINALE {
        return waited >= TICKS_TO_NEXT_STAGE || (waited > TICKS_TO_RESULT + 60u && confirmed());
    }
    if part == PART_WAVES || part == PART_ENDING { return true; }
    return waited > DYING_TICKS && (game.clock - game.music_from) % BAR_TICKS == 0u;
}

fn begun(before: Game, section: u32, has_new_song: bool) -> Game {
    var game = before;
    game.section = section;
    game.began_at = game.clock;
    if opens_stage(section) { game.stage_began_at = game.clock; }
    game.done_at = 0u;
    game.damage = 0u;
    game.overtime = 0u;
    if has_new_song { game.music_from = game.clock; }
    return game;
}

fn restarted(old: Game) -> Game {
    var game: Game;
    game.autopilot = old.autopilot;
    game.reaction = old.reaction;
    game.shuns_well = old.shuns_well;
    game.ghost = old.ghost;
    game.ship = old.ship;
    game.difficulty = old.difficulty;
    game.practice = old.practice;
    game.start = old.start + u32(previous_menu().order == ORDER_NEXT_SECTION);
    game.section = game.start;
    game.buttons = input.buttons;
    return game;
}

fn continues_left(game: Game) -> u32 {
    return select(0u, CONTINUES - min(game.continues, CONTINUES), game.phase == PHASE_LOST && !game.practice);
}

/// Practice is there to be restarted, and a run that is over for good, and signed, has nothing left to lose.
fn guards_run(game: Game) -> bool {
    return !is_practice(game) && (game.ended_at == 0u || continues_left(game) > 0u || previous_signing().alive);
}

/// Whether this tick spends a continue. The game and the ship both ask here, so that they cannot disagree.
fn takes_continue() -> bool {
    return previous_menu().order == ORDER_CONTINUE;
}

/// The section starts again, and so does the score.
fn continued(before: Game) -> Game {
    var game = begun(before, before.section, true);
    game.phase = PHASE_PLAY;
    game.score = 0u;
    game.has_boss = false;
    game.continues += 1u;
    game.continued_at = game.clock;
    game.waited += game.clock - game.ended_at;
    game.ended_at = 0u;
    return game;
}

/// Bullets, enemies, shots and particles for the coming tick.
fn game_wants() -> vec4u {
    let game = updated_game();
    let player = updated_player();
    if game.clock == 0u { return vec4u(0u); }
    let shots = select(0u, gun_count(game, player), player.fired_at == game.clock);
    let is_wrecked = player.hit_at == game.clock;
    let sparks = select(min(updated_outcome().grazes, 1u), 140u, is_wrecked);
    return vec4u(broken_cells() + WRECKAGE * u32(is_wrecked), arrival(game, NOBODY).count, shots, sparks);
}

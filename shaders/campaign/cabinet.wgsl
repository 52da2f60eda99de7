// What the campaign tells ../arcade: where its score goes, and what there is to hear.

fn ranking() -> Ranking {
    return ranking_of(updated_game());
}

/// Practice sets no high score.
fn ranking_of(game: Game) -> Ranking {
    return Ranking(!is_practice(game), CAMPAIGN_TABLES + min(game.difficulty, DIFFICULTY_HARD), CAMPAIGN_TABLES, 3u);
}

fn replaces_best_replay() -> bool {
    return !has_scores(EARLIER_CAMPAIGN_TABLES);
}

fn with_sounds(before: Outbox) -> Outbox {
    let game = updated_game();
    var outbox = with_well_sounds(with_song(before, song_of(game.section)), game.clock);
    let player = updated_player();
    let ledger = updated_ledger();
    let old = previous_ledger();
    let section = load_section(game.section);
    let has_won_stage = section.part == PART_FINALE && game.done_at != 0u;
    if has_won_stage { outbox.music = 0u; }
    outbox.music_tick = game.clock - game.music_from;

    let fired = updated_plan().from_enemies[BULLET_POOL];
    let outcome = updated_outcome();
    let has_kill = ledger.fallen != old.fallen;
    outbox.kill += u32(has_kill);
    outbox.hit += u32(!has_kill && total(ENEMY_POOL)[POINTS] > 0u && game.clock % 3u == 0u);
    outbox.crash += u32(ledger.crashed_at == game.clock);
    // Many guns fire on every tick, which would be a drone.
    outbox.volley += u32(fired > 0u && is_on_quaver(game));
    outbox.graze += u32(ledger.stage.y > old.stage.y);
    outbox.blip += u32(player.touched_at == game.clock);
    outbox.bomb += u32(player.bombed_at == game.clock);
    outbox.pickup += u32(any(ledger.collected > vec4u(0u)) || (outcome.banked > 0u && game.clock % 6u == 0u));
    outbox.reward += u32(player.rewarded_at == game.clock);
    outbox.ride += u32(ledger.riding && is_on_quaver(game));
    outbox.alarm += u32(announces_boss(game, section) && played(game) == 1u);
    outbox.fanfare += u32(has_won_stage && game.clock - game.done_at == TICKS_TO_RESULT);

    // The game asks for a bullet for each cell that breaks. Only a piece that is cut off breaks this many at once.
    const CELLS_OF_A_PIECE = 80u;
    let broken = (updated_plan().births[BULLET_POOL] - fired) * u32(player.hit_at != game.clock);
    outbox.chip += u32(broken > 0u && game.clock % 4u == 0u);
    outbox.crumble += u32(broken >= CELLS_OF_A_PIECE && game.clock % 8u == 0u);
    outbox.wings += u32(updated_flock().alive && played(game) % (BAR_TICKS / 2u) == 1u);

    var heard = vec2(false);
    for (var slot = 0u; slot < updated_plan().top[ENEMY_POOL]; slot++) {
        let laser = updated_laser(slot * LASERS_EACH);
        heard |= vec2(laser.alive) & (vec2u(laser.age) == vec2u(WARNING_TICKS - 48u, WARNING_TICKS));
    }
    outbox.charge += u32(heard.x);
    outbox.beam += u32(heard.y);
    return outbox;
}

fn announces_boss(game: Game, section: Section) -> bool {
    return (section.part == PART_PHASE || section.part == PART_FINALE) && !game.has_boss;
}

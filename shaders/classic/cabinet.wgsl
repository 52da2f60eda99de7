// What this stage tells ../arcade: where its score goes, and what there is to hear.

fn ranking() -> Ranking {
    return Ranking(true, CLASSIC_TABLE, CLASSIC_TABLE, 1u);
}

fn with_sounds(before: Outbox) -> Outbox {
    var outbox = with_song(before, SONG_SPACE);
    for (var slot = 0u; slot < ENEMIES; slot++) {
        let enemy = updated_enemy(slot);
        outbox.hit += u32(enemy.alive && enemy.hits > 0u);
        outbox.kill += u32(just_destroyed(enemy));
        outbox.crash += u32(just_destroyed(enemy) && (enemy.kind == KIND_CRUISER || enemy.kind == KIND_BOSS));
    }
    let game = updated_game();
    outbox.alarm += u32(game.entry == ENTRIES - 1u && game.clock == game.spawned_at + WARNING_DELAY);
    outbox.fanfare += u32(game.phase == PHASE_WON && game.clock == game.ended_at + RESULT_TICKS);
    return outbox;
}

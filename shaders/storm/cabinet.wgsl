// What the storm tells ../arcade: where its score goes, and what there is to hear.

/// Each size that the title offers has its own table.
fn ranking() -> Ranking {
    return Ranking(FIRST_INTENSITY == 0u, STORM_TABLES + u32(BULLETS > 4096u) + u32(BULLETS > 65536u), STORM_TABLES, 3u);
}

fn replaces_best_replay() -> bool {
    return !has_scores(EARLIER_STORM_TABLES);
}

fn with_sounds(before: Outbox) -> Outbox {
    var outbox = with_well_sounds(with_song(before, SONG_STORM), now());
    outbox.bomb += u32(updated_player().bombed_at == now());
    outbox.graze += u32(updated_outcome().grazes > 0u && now() % 4u == 0u);
    outbox.volley += u32(updated_plan().from_enemies[BULLET_POOL] > 0u);
    var heard = vec2(false);
    for (var slot = 0u; slot < extent(ENEMY_POOL); slot++) {
        let enemy = updated_enemy(slot);
        heard |= vec2(enemy.alive && enemy.hits > 0u, just_destroyed(enemy));
    }
    outbox.hit += u32(heard.x);
    outbox.kill += u32(heard.y);
    return outbox;
}

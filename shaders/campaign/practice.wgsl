// Practice: one section at a time, under the rules that the player has set in the title. practice_book.wgsl has its records.

/// A section that is set at the start keeps no high score either, but the campaign goes on from it.
fn is_practice(game: Game) -> bool {
    return game.practice || game.start > 0u;
}

/// Whether a hit is only counted.
fn is_training(game: Game) -> bool {
    return game.practice && game.trainer;
}

/// On the first tick, when the profile has arrived.
fn with_practice_rules(before: Game, profile: Profile) -> Game {
    var game = before;
    game.trainer = profile.trainer;
    game.shows_hit_boxes = profile.hit_boxes;
    game.slowed = profile.slowness > 0u;
    return game;
}

fn starting_power(game: Game) -> u32 {
    let profile = previous_profile();
    if game.practice && profile.power != USUAL_POWER { return chosen_power(profile); }
    // About what the ship would have collected on the way here.
    return min(2u * game.section, FULL_POWER);
}

fn game_speed() -> u32 {
    return select(FULL_SPEED, practice_speed(previous_profile()), updated_game().slowed);
}

fn offers_next_section(game: Game) -> bool {
    return game.practice && load_section(game.section + 1u).part != PART_ENDING;
}

/// Whether the section ended as the player meant, and not by its boss's time running out.
fn is_beaten(game: Game) -> bool {
    return game.damage >= load_section(game.section).life;
}

fn other_cabinet_texel(texel: vec2u) -> vec4u {
    if !holds_practice_record(texel) { return vec4u(0u); }
    return pack_practice_record(next_practice_record(practice_record_slot(texel)), texel);
}

fn next_practice_record(slot: u32) -> PracticeRecord {
    var record = previous_practice_record(slot);
    let game = updated_game();
    let is_fair = game.practice && !game.trainer && !game.slowed && !game.autopilot && !game.ghost;
    if !is_fair || slot != practice_slot(game.section, game.difficulty) { return record; }

    let before = previous_game();
    if before.clock == 1u && game.clock == 2u {
        record.alive = true;
        record.tries += 1u;
    }
    if before.ended_at == 0u && game.ended_at != 0u {
        record.clears += u32(game.phase == PHASE_WON && is_beaten(game));
        record.best = max(record.best, game.score);
    }
    return record;
}

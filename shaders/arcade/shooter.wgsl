// @library
// A shooter's last pass. It compares the game before and after this tick, and writes the cabinet: the menu (menu.wgsl),
// the high scores (scores.wgsl), the profile, and the sounds to play.

/// It is a single record of the state. @required
struct Game {
    phase: u32,
    clock: u32,
    score: u32,
    ended_at: u32,
    autopilot: bool,
    ghost: bool,
}

/// It is a single record of the state. @required
struct Player {
    fired_at: u32,
    hit_at: u32,
}

/// Counts this tick's sounds, besides those of the ship's gun and of its being hit, and chooses the song. @default
fn with_sounds(outbox: Outbox) -> Outbox {
    return outbox;
}

/// How fast the host should run the game, in hundredths. @default
fn game_speed() -> u32 {
    return FULL_SPEED;
}

/// For any records of the game's own that are in the cabinet. @default
fn other_cabinet_texel(texel: vec2u) -> vec4u {
    return vec4u(0u);
}

@fragment
fn run_cabinet(@builtin(position) position: vec4f) -> @location(0) vec4u {
    let texel = vec2u(position.xy);
    let game = updated_game();
    let gesture = menu_gesture(game);
    let signing = next_signing(game);
    let menu = next_menu(game, signing.alive, gesture);
    let profile = next_profile(game, gesture);
    if holds_hand(texel) { return pack_hand(next_hand(), texel); }
    if holds_menu(texel) { return pack_menu(menu, texel); }
    if holds_signing(texel) { return pack_signing(signing, texel); }
    if holds_profile(texel) { return pack_profile(profile, texel); }
    if holds_outbox(texel) { return pack_outbox(with_volumes(next_outbox(game, menu, gesture), profile), texel); }
    if holds_high_score(texel) {
        return pack_high_score(next_high_score(high_score_slot(texel), game, signing, profile.initials), texel);
    }
    return other_cabinet_texel(texel);
}

fn next_profile(game: Game, gesture: Gesture) -> Profile {
    var profile = current_profile();
    if input.tick == 1u && is_ranked(game) { profile.table = ranking().table; }
    if enters_score(game) && game.phase == PHASE_WON { profile.cleared |= 1u << ranking().table; }
    profile.initials = next_initials(profile.initials);
    if previous_menu().page == MENU_OPTIONS { profile = with_option_turned(gesture.cursor.row, gesture, profile); }
    return profile;
}

fn next_outbox(game: Game, menu: Menu, gesture: Gesture) -> Outbox {
    var outbox = previous_outbox();
    outbox.music_tick = game.clock;
    if game.clock == previous_game().clock + 1u {
        outbox.shot += u32(updated_player().fired_at == game.clock);
        outbox.hurt += u32(updated_player().hit_at == game.clock);
        outbox = with_sounds(outbox);
    } else if game.phase == PHASE_PAUSED {
        // The music plays on in the options, so that its volume can be set by ear.
        outbox.music_tick = previous_outbox().music_tick + u32(menu.page == MENU_OPTIONS);
    }
    if game.phase == PHASE_LOST { outbox.music = 0u; }
    let is_in_menu = previous_menu().page != MENU_NONE;
    outbox.blip += u32(is_in_menu && (any(nudge() != vec2i(0)) || gesture.cursor.row != previous_menu().row || gesture.goes_back));
    outbox.confirm += u32(gesture.chooses);

    outbox.link = LINK_TITLE;
    outbox.opens += u32(menu.order == ORDER_LEAVE);
    outbox.request = REQUEST_CONTROLS;
    outbox.requests += u32(menu.order == ORDER_CONTROLS);
    outbox.speed = select(FULL_SPEED, game_speed(), game.phase == PHASE_PLAY);

    outbox.running = game.ended_at == 0u && !menu.has_quit;
    outbox.attempts += u32(asks_to_restart());
    outbox.bests += u32(enters_score(game) && is_best(final_score(game)) && replaces_best_replay());
    outbox.first_in = first_in(game);
    return outbox;
}

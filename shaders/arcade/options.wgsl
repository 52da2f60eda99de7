// @library
// The options, which the title and every pause menu list. Each is a field of the profile.

/// One of them. @in(option)
struct Option {
    /// Its name. @text @bits(12)
    label: u32,
    /// Its highest value. With 1, it is on or off. @bits(4) @min(1)
    top: u32,
    /// A line for while the cursor is on it. @text @bits(12)
    advice: u32,
}

/// A bit for each, in whichever version of the campaign it was cleared.
fn cleared_difficulties(profile: Profile) -> u32 {
    return ((profile.cleared >> CAMPAIGN_TABLES) | (profile.cleared >> EARLIER_CAMPAIGN_TABLES)) % 8u;
}

fn option_dial(option: u32, profile: Profile) -> Dial {
    var dial = Dial(0u, load_option(option).top);
    switch option {
        case OPTION_MUSIC { dial.value = profile.music_volume; }
        case OPTION_EFFECTS { dial.value = profile.sound_volume; }
        case OPTION_BRIGHTNESS { dial.value = profile.brightness; }
        case OPTION_SHAKE { dial.value = u32(profile.shake); }
        case OPTION_FEWER_FLASHES { dial.value = u32(profile.fewer_flashes); }
        case OPTION_LESS_MOTION { dial.value = u32(profile.less_motion); }
        case OPTION_AUTO_FIRE { dial.value = u32(profile.auto_fire); }
        default { dial = Dial(u32(profile.gold), u32(cleared_difficulties(profile) != 0u)); }
    }
    return dial;
}

fn with_option_turned(option: u32, gesture: Gesture, before: Profile) -> Profile {
    var profile = before;
    let value = turned(option_dial(option, profile), gesture);
    switch option {
        case OPTION_MUSIC { profile.music_volume = value; }
        case OPTION_EFFECTS { profile.sound_volume = value; }
        case OPTION_BRIGHTNESS { profile.brightness = value; }
        case OPTION_SHAKE { profile.shake = value == 1u; }
        case OPTION_FEWER_FLASHES { profile.fewer_flashes = value == 1u; }
        case OPTION_LESS_MOTION { profile.less_motion = value == 1u; }
        case OPTION_AUTO_FIRE { profile.auto_fire = value == 1u; }
        default { profile.gold = value == 1u; }
    }
    return profile;
}

fn dial_text(dial: Dial) -> Text {
    if dial.top == 0u { return TEXT_LOCKED; }
    if dial.top > 1u { return number_text(dial.value, 1u); }
    if dial.value == 1u { return TEXT_ON; }
    return TEXT_OFF;
}

fn option_look(option: u32) -> RowLook {
    return RowLook(stored_text(load_option(option).label), dial_text(option_dial(option, load_profile())), true, false);
}

// What they do to the picture.

/// Darkness over the background, for a player who has turned its brightness down.
fn veil() -> Sprite {
    let darkness = 1.0 - f32(load_profile().brightness) / f32(FULL_DIAL);
    return shown_if(darkness > 0.0, slab(SCREEN / 2.0, SCREEN, vec4f(0.0, 0.0, 0.0, darkness)));
}

fn scenery_time() -> f32 {
    return select(time(), 0.0, load_profile().less_motion);
}

/// What to multiply a flash by.
fn flashiness() -> f32 {
    return select(1.0, 0.0, load_profile().fewer_flashes);
}

/// Goes between -1 and 1, at this many radians a tick, unless the player wants fewer flashes.
fn flicker(speed: f32) -> f32 {
    return sin(time() * speed) * flashiness();
}

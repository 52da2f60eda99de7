// The options that a row can turn, each of which is a field of the profile.

const DIAL_MUSIC: u32 = 0u;
const DIAL_EFFECTS: u32 = 1u;
const DIAL_BRIGHTNESS: u32 = 2u;
const DIAL_SHAKE: u32 = 3u;
const DIAL_GOLD: u32 = 4u;
const DIAL_DIFFICULTY: u32 = 5u;
const DIAL_SHIP: u32 = 6u;

/// A bit for each, in whichever version of the campaign it was cleared.
fn cleared_difficulties(profile: Profile) -> u32 {
    return ((profile.cleared >> CAMPAIGN_TABLES) | (profile.cleared >> EARLIER_CAMPAIGN_TABLES)) % 8u;
}

fn dial(which: u32, profile: Profile) -> u32 {
    var values = array(
        profile.music_volume, profile.sound_volume, profile.brightness,
        u32(profile.shake), u32(profile.gold), profile.difficulty, profile.ship,
    );
    return values[min(which, DIAL_SHIP)];
}

fn dial_top(which: u32, profile: Profile) -> u32 {
    switch which {
        case DIAL_SHAKE { return 1u; }
        case DIAL_GOLD { return u32(cleared_difficulties(profile) != 0u); }
        case DIAL_DIFFICULTY { return DIFFICULTY_HARD; }
        case DIAL_SHIP { return COUNT_OF_HULL - 1u; }
        default { return FULL_DIAL; }
    }
}

fn dialled(which: u32, value: u32, before: Profile) -> Profile {
    var profile = before;
    switch which {
        case DIAL_MUSIC { profile.music_volume = value; }
        case DIAL_EFFECTS { profile.sound_volume = value; }
        case DIAL_BRIGHTNESS { profile.brightness = value; }
        case DIAL_SHAKE { profile.shake = value == 1u; }
        case DIAL_GOLD { profile.gold = value == 1u; }
        case DIAL_SHIP { profile.ship = value; }
        default { profile.difficulty = value; }
    }
    return profile;
}

// How the campaign is to be played and practised. Each of these dials is a field of the profile.

const DIAL_DIFFICULTY: u32 = 0u;
const DIAL_SHIP: u32 = 1u;
const DIAL_POWER: u32 = 2u;
const DIAL_TRAINER: u32 = 3u;
const DIAL_HIT_BOXES: u32 = 4u;
const DIAL_SPEED: u32 = 5u;

fn campaign_dial(which: u32, profile: Profile) -> Dial {
    switch which {
        case DIAL_DIFFICULTY { return Dial(profile.difficulty, DIFFICULTY_HARD); }
        case DIAL_SHIP { return Dial(profile.ship, COUNT_OF_HULL - 1u); }
        case DIAL_POWER { return Dial(profile.power, POWER_CHOICES); }
        case DIAL_TRAINER { return Dial(u32(profile.trainer), 1u); }
        case DIAL_HIT_BOXES { return Dial(u32(profile.hit_boxes), 1u); }
        default { return Dial(MAX_SLOWNESS - min(profile.slowness, MAX_SLOWNESS), MAX_SLOWNESS); }
    }
}

fn with_dial_turned(which: u32, gesture: Gesture, before: Profile) -> Profile {
    var profile = before;
    let value = turned(campaign_dial(which, profile), gesture);
    switch which {
        case DIAL_DIFFICULTY { profile.difficulty = value; }
        case DIAL_SHIP { profile.ship = value; }
        case DIAL_POWER { profile.power = value; }
        case DIAL_TRAINER { profile.trainer = value == 1u; }
        case DIAL_HIT_BOXES { profile.hit_boxes = value == 1u; }
        default { profile.slowness = MAX_SLOWNESS - value; }
    }
    return profile;
}

fn campaign_dial_text(which: u32, profile: Profile) -> Text {
    let dial = campaign_dial(which, profile);
    switch which {
        case DIAL_DIFFICULTY { return stored_text(load_table_name(dial.value).variant); }
        case DIAL_SHIP { return stored_text(load_hull(dial.value).title); }
        case DIAL_POWER {
            if dial.value == USUAL_POWER { return TEXT_USUAL; }
            return number_text(chosen_power(profile), 1u);
        }
        case DIAL_SPEED { return number_text(practice_speed(profile), 1u); }
        default { return dial_text(dial); }
    }
}

// The pages, and what choosing each row does.

const PAGE_MAIN: u32 = 0u;
const PAGE_CAMPAIGN: u32 = 1u;
const PAGE_PRACTICE: u32 = 2u;
const PAGE_STORM: u32 = 3u;
const PAGE_DEMOS: u32 = 4u;
const PAGE_LESSONS: u32 = 5u;
const PAGE_SCORES: u32 = 6u;
const PAGE_OPTIONS: u32 = 7u;

const ACTION_NONE = 0u;
/// To another page, through a link, or a dial of the profile: `goal` says which.
const ACTION_TURN = 1u;
const ACTION_OPEN = 2u;
const ACTION_DIAL = 3u;
const ACTION_QUIT = 4u;

struct Row {
    action: u32,
    goal: u32,
}

fn row_count(page: u32) -> u32 {
    switch page {
        case PAGE_MAIN, PAGE_LESSONS { return 9u; }
        case PAGE_CAMPAIGN, PAGE_STORM { return 3u; }
        // The difficulty, and then every section but the ending.
        case PAGE_PRACTICE { return 1u + SECTION_ENDING; }
        case PAGE_DEMOS { return 4u; }
        case PAGE_OPTIONS { return 5u; }
        default { return 1u; }
    }
}

/// The host numbers links in the order of their names, so `storm_2` follows `storm_1`.
fn row_of(page: u32, row: u32) -> Row {
    switch page {
        case PAGE_MAIN {
            if row == 2u { return Row(ACTION_OPEN, LINK_CLASSIC); }
            if row == 8u { return Row(ACTION_QUIT, 0u); }
            return Row(ACTION_TURN, select(row, row + 1u, row < 2u));
        }
        case PAGE_CAMPAIGN { return Row(ACTION_OPEN, LINK_CAMPAIGN); }
        case PAGE_PRACTICE {
            if row == 0u { return Row(ACTION_DIAL, DIAL_DIFFICULTY); }
            return Row(ACTION_OPEN, LINK_PRACTICE);
        }
        case PAGE_STORM { return Row(ACTION_OPEN, LINK_STORM_1 + row); }
        case PAGE_DEMOS { return Row(ACTION_OPEN, LINK_DEMO_1 + row); }
        case PAGE_LESSONS { return Row(ACTION_OPEN, LINK_LESSON_1 + row); }
        case PAGE_OPTIONS { return Row(ACTION_DIAL, row); }
        default { return Row(ACTION_TURN, PAGE_MAIN); }
    }
}

const DIAL_MUSIC = 0u;
const DIAL_EFFECTS = 1u;
const DIAL_BRIGHTNESS = 2u;
const DIAL_SHAKE = 3u;
const DIAL_GOLD = 4u;
const DIAL_DIFFICULTY = 5u;

fn dial(which: u32, profile: Profile) -> u32 {
    var values = array(
        profile.music_volume, profile.sound_volume, profile.brightness,
        u32(profile.shake), u32(profile.gold), profile.difficulty,
    );
    return values[min(which, DIAL_DIFFICULTY)];
}

fn dial_top(which: u32, profile: Profile) -> u32 {
    switch which {
        case DIAL_SHAKE { return 1u; }
        case DIAL_GOLD { return u32(profile.cleared % (1u << CLASSIC_TABLE) != 0u); }
        case DIAL_DIFFICULTY { return DIFFICULTY_HARD; }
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
        default { profile.difficulty = value; }
    }
    return profile;
}

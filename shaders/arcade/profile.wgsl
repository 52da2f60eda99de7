// @library
// What outlives a run. The host saves a `@kept` record when it changes, and writes it back by name
// into the next game that has it, straight after set-up.

const DIFFICULTY_EASY: u32 = 0u;
const DIFFICULTY_NORMAL: u32 = 1u;
const DIFFICULTY_HARD: u32 = 2u;
const FULL_DIAL = 10u;

/// The player's options, unlocks and last choices. @kept @in(cabinet)
struct Profile {
    /// From 0 to 10. @bits(4)
    music_volume: u32,
    /// From 0 to 10. @bits(4)
    sound_volume: u32,
    /// Whether explosions shake the scenery.
    shake: bool,
    /// Of the background, from 0 to 10. @bits(4)
    brightness: u32,
    /// Whether the ship is gold, as it may be once the campaign is cleared.
    gold: bool,
    /// A bit for each table of scores whose game has been won. @bits(16)
    cleared: u32,
    /// The last that were signed, from 0 for A. @axes(first, second, third) @bits(5)
    initials: vec3u,
    /// The last row chosen on the title's first page. @bits(4)
    row: u32,
    /// The last one chosen. @bits(2) @enum(DIFFICULTY_)
    difficulty: u32,
    /// The last section of the campaign that was practised. @bits(8)
    practice: u32,
    /// The last of the campaign's ships that was chosen. @bits(4)
    ship: u32,
    /// Whether nothing blinks, and explosions are dim.
    fewer_flashes: bool,
    /// Whether the background stands still.
    less_motion: bool,
    /// Whether the guns fire with no button held.
    auto_fire: bool,
    /// The table of scores that was last played for. @bits(4)
    table: u32,
    /// The title's page that the last game was opened from, if the title should open there. @bits(4)
    page: u32,
    /// The row of that page. @bits(8)
    place: u32,
    /// The power that practice starts with, as one of the title's choices. @bits(3)
    power: u32,
    /// Whether practice only counts hits.
    trainer: bool,
    /// Whether practice shows the hit boxes.
    hit_boxes: bool,
    /// How many quarters slower practice runs. @bits(2)
    slowness: u32,
}

fn new_profile() -> Profile {
    var profile: Profile;
    profile.music_volume = 7u;
    profile.sound_volume = 8u;
    profile.shake = true;
    profile.brightness = FULL_DIAL;
    profile.difficulty = DIFFICULTY_NORMAL;
    profile.table = CAMPAIGN_TABLES + DIFFICULTY_NORMAL;
    return profile;
}

// The tables of scores. The campaign has one for each difficulty, and storm one for each size. Those of version 0.1,
// when neither had the well, are kept as they were.
const EARLIER_CAMPAIGN_TABLES = 0u;
const CLASSIC_TABLE = 3u;
const EARLIER_STORM_TABLES = 4u;
const CAMPAIGN_TABLES = 7u;
const STORM_TABLES = 10u;
const SCORE_TABLES = 13u;
const PLACES = 5u;
const HIGH_SCORES: u32 = SCORE_TABLES * PLACES;

/// One place in a table of five, best first. @kept @pool(HIGH_SCORES) @in(cabinet)
struct HighScore {
    /// Whether anyone has taken it.
    alive: bool,
    /// Points.
    score: u32,
    /// From 0 for A. @axes(first, second, third) @bits(5)
    initials: vec3u,
}

/// Only set-up gives it its defaults. A restart leaves it alone.
fn current_profile() -> Profile {
    if input.tick == 0u { return new_profile(); }
    return load_profile();
}

fn initials_text(initials: vec3u) -> Text {
    return Text(3u, vec4u(dot(initials + ASCII_CAPITAL_A, vec3u(1u, 1u << 8u, 1u << 16u)), 0u, 0u, 0u), vec4u());
}

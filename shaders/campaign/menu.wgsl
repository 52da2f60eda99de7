// The stages, their sections and the ships: the part of content/ that the title lists too.

const BACKDROP_SPACE: u32 = 0u;
const BACKDROP_DUNES: u32 = 1u;
const BACKDROP_PLATES: u32 = 2u;
const BACKDROP_DUSK: u32 = 3u;

/// One place, with its own scenery and song. @in(stage)
struct Stage {
    /// Shown above its first section's title. @text @bits(12)
    caption: u32,
    /// The farthest picture. @bits(2) @enum(BACKDROP_)
    backdrop: u32,
    /// How fast that passes, in pixels a second. @bits(10)
    scroll: u32,
    /// It plays until the boss. @bits(7) @enum(SONG_)
    song: u32,
    /// It plays from then on. @bits(7) @enum(SONG_)
    boss_song: u32,
}

const PART_WAVES: u32 = 0u;
const PART_MIDBOSS: u32 = 1u;
const PART_PHASE: u32 = 2u;
/// A boss's last phase, which ends its stage.
const PART_FINALE: u32 = 3u;
const PART_ENDING: u32 = 4u;

/// A run of waves, a midboss, or one phase of a boss. They are played in the order of their file. @in(section)
struct Section {
    /// The stage that it is in. @bits(6) @enum(STAGE_)
    stage: u32,
    /// Which of those it is. @bits(3) @enum(PART_)
    part: u32,
    /// How long it lasts at most. @bits(8) @min(1) @max(170)
    bars: u32,
    /// The hits on the boss's core that end it sooner, or 0 if none can. @bits(20) @max(1000000)
    life: u32,
    /// Shown for a boss, at the start of a stage, and in Practice. @text @bits(12)
    title: u32,
    /// Whose phase it is, if it is one. @text @bits(12)
    boss: u32,
}

fn opens_stage(section: u32) -> bool {
    return section == 0u || load_section(section - 1u).stage != load_section(section).stage;
}

const OUTLINE_ARROW: u32 = 0u;
const OUTLINE_NEEDLE: u32 = 1u;
const OUTLINE_RAY: u32 = 2u;

/// One of the ships that the player can fly. @in(hull)
struct Hull {
    /// Its name. @text @bits(12)
    title: u32,
    /// A line about it. @text @bits(12)
    advice: u32,
    /// Its picture. @bits(2) @enum(OUTLINE_)
    outline: u32,
    /// Pixels a tick: freely, and while it is focused or its well is open. @axes(speed, slow_speed) @bits(6) @fraction(2)
    speeds: vec2u,
    /// How many it has with no power. @bits(3) @min(1) @max(5)
    guns: u32,
    /// Degrees from each gun to the next: freely, and focused. @axes(fan, focused_fan) @bits(6) @fraction(2)
    fans: vec2u,
    /// The hits that a shot counts for. A thrown bullet counts for one. @bits(5) @min(1)
    damage: u32,
    /// How many cells a shot breaks on each side of the one that it meets. @axes(crater_x, crater_y) @bits(3)
    crater: vec2u,
    /// How far the well catches, in pixels. @bits(9) @min(80)
    well_reach: u32,
    /// The charge that it takes on each tick, of 3,600. @bits(8) @min(4)
    well_drain: u32,
    /// How wide the river is, in degrees. @bits(7)
    river_spread: u32,
}

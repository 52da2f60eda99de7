// The score: the tables that stages/ is baked into. Lengths are whole pixels, and speeds pixels a second.

fn whole_score() {
    space_stage();
    canyon_stage();
    fortress_stage();
    ending(SECTION_ENDING, 12);
}

const PART_WAVES: u32 = 0u;
const PART_MIDBOSS: u32 = 1u;
const PART_PHASE: u32 = 2u;
/// A boss's last phase, which ends its stage.
const PART_FINALE: u32 = 3u;
const PART_ENDING: u32 = 4u;

const SECTIONS: u32 = 64u;
const CUES: u32 = 256u;
const GUNS: u32 = 256u;
const BARS: u32 = 768u;
const WAYPOINTS: u32 = 128u;

/// A run of waves, a midboss, or one phase of a boss. @pool(SECTIONS) @in(score)
struct Section {
    /// Which of those it is. @bits(3) @enum(PART_)
    part: u32,
    /// From 0. It chooses the scenery. @bits(2)
    stage: u32,
    /// Whether it is the first of that stage.
    opens_stage: bool,
    /// The section that follows it. @bits(6) @enum(SECTION_)
    next: u32,
    /// Its song. @bits(6) @enum(SOUND_)
    music: u32,
    /// How long it lasts at most. @bits(14)
    ticks: u32,
    /// The hits that end it sooner, or 0 if none can. @bits(14)
    life: u32,
    /// Its rows of `Cue`. A boss's is the first. @axes(first_cue, end_cue) @bits(9)
    cues: vec2u,
    /// Its rows of `Waypoint`. @axes(first_waypoint, end_waypoint) @bits(8)
    waypoints: vec2u,
    /// Its first row of `Bar`. @bits(10)
    first_bar: u32,
    /// Whether any of its bars has banks.
    has_canyon: bool,
}

/// A squad of enemies. Row 0 is blank, for an enemy that only sits there. @pool(CUES) @in(score)
struct Cue {
    /// When the first arrives, in ticks into the section. @bits(14)
    time: u32,
    /// What they are. @bits(5) @enum(KIND_)
    kind: u32,
    /// How many there are. @bits(7)
    count: u32,
    /// Ticks from each to the next, or 0 for all at once. @bits(9)
    gap: u32,
    /// Whether they come in pairs, mirrored top to bottom.
    mirrored: bool,
    /// Whether `at` counts from the boss.
    from_boss: bool,
    /// Where the first arrives. @axes(x, y) @bits(13)
    at: vec2i,
    /// From each one's place to the next one's. @axes(step_x, step_y) @bits(11)
    step: vec2i,
    /// How they move; flights.wgsl says what the next five mean for each. @bits(3) @enum(FLIGHT_)
    flight: u32,
    /// An angle. @bits(16)
    heading: u32,
    /// Pixels a second. @bits(11)
    speed: u32,
    /// An angle per tick. @bits(12)
    turn: i32,
    /// Two ages, in ticks. @axes(first_age, last_age) @bits(11)
    ages: vec2u,
    /// Pixels either way. @axes(reach_x, reach_y) @bits(12)
    reach: vec2i,
    /// Their rows of `Gun`. @axes(first_gun, end_gun) @bits(9)
    guns: vec2u,
    /// What the last of them leaves behind. @bits(2) @enum(PICKUP_)
    drop: u32,
}

/// A pattern, and when it is fired. @pool(GUNS) @in(score)
struct Gun {
    /// What each arm is. @bits(3) @enum(FIGURE_)
    figure: u32,
    /// The age at which it first fires. @bits(11)
    start: u32,
    /// Ticks from each burst to the next. @bits(11)
    every: u32,
    /// Volleys to a burst. @bits(7)
    rounds: u32,
    /// Ticks between those. @bits(6)
    gap: u32,
    /// Copies of the figure, evenly round the circle. @bits(7)
    arms: u32,
    /// Bullets in each. @bits(7)
    count: u32,
    /// Copies of it all, each faster than the last. @bits(3)
    layers: u32,
    /// How wide an arm is: an angle, or a curtain's gap in pixels. @bits(16)
    spread: u32,
    /// Whether `heading` counts from the line to the ship.
    aimed: bool,
    /// An angle. @bits(16)
    heading: u32,
    /// Added to the heading on each tick, or how far a laser bends. @bits(17)
    spin: i32,
    /// How far the heading swings either way, and how fast. @axes(sway, sway_rate) @bits(15)
    sway: vec2u,
    /// Pixels a second. @bits(11)
    speed: u32,
    /// The bullets' row of `Motion`. @bits(7)
    motion: u32,
    /// Their diameter. @bits(7)
    size: u32,
    /// Their column of the sheet of dots. @bits(5)
    hue: u32,
}

/// The canyon where one bar line reaches the judgement line. @pool(BARS) @in(score)
struct Bar {
    /// Halfway between the banks. @bits(12)
    middle: i32,
    /// From bank to bank, or 0 where there are none. @bits(12)
    width: i32,
}

/// A point of a ribbon. @pool(WAYPOINTS) @in(score)
struct Waypoint {
    /// When it reaches the line, in ticks into the section. @bits(14)
    time: u32,
    /// From 0 at the top. @bits(2)
    lane: u32,
    /// How the ribbon goes on. @bits(2) @enum(LEADS_)
    leads: u32,
}

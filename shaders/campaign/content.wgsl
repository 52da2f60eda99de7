// What the files in content/ hold, besides those of menu.wgsl. Lengths are whole pixels, speeds are pixels a second, and
// angles are degrees clockwise from the right, so 180 is leftwards. A time within a section is in bars, to a quarter.

/// Ticks to a beat, and to a bar, by which the content is timed: 150 beats a minute. Ribbons need a song of that tempo.
const BEAT_TICKS = 24u;
const BAR_TICKS = 4u * BEAT_TICKS;

const CLASS_SMALL: u32 = 0u;
const CLASS_LARGE: u32 = 1u;
const CLASS_BOSS: u32 = 2u;

/// One kind of enemy. A boss is only its core: the rest of it is matter. @in(kind)
struct Kind {
    /// How it falls, and whether the section's life is its own. @bits(2) @enum(CLASS_)
    rank: u32,
    /// The hits that destroy it, or 0 if none can. @bits(14) @max(16000)
    life: u32,
    /// Half the width and half the height of its box. With none, nothing can touch it. @axes(reach_x, reach_y) @bits(8)
    reach: vec2u,
    /// For destroying it. @bits(20)
    points: u32,
    /// Its picture. @bits(5) @enum(LOOK_)
    look: u32,
}

/// A body that can be baked into matter. bodies.png has them in the same order. @in(form)
struct Form {
    /// Whether it hangs from the top and the bottom of the field, rather than from a core.
    is_wall: bool,
}

/// Enemies that arrive together. In a boss's section, the first is the boss. @in(squad)
struct Squad {
    /// Its section. @bits(8) @enum(SECTION_)
    section: u32,
    /// When the first arrives. @bits(10) @fraction(2) @below(section.bars)
    bar: u32,
    /// What they are. @bits(6) @enum(KIND_)
    kind: u32,
    /// How many there are. @bits(7) @default(1) @min(1) @max(ENEMIES)
    count: u32,
    /// Ticks from each to the next, or 0 for all at once. @bits(9)
    gap: u32,
    /// Whether they come in pairs, mirrored top to bottom.
    mirrored: bool,
    /// Whether `x` and `y` count from the boss.
    from_boss: bool,
    /// Where the first arrives. @bits(13) @default(1990)
    x: i32,
    /// The same. @bits(13) @default(540)
    y: i32,
    /// From each one's place to the next one's. @axes(step_x, step_y) @bits(11)
    step: vec2i,
    /// How they move; flights.wgsl says what the next five mean for each. @bits(3) @enum(FLIGHT_)
    flight: u32,
    /// An angle. @bits(10) @default(180)
    heading: i32,
    /// Along it. @bits(11) @default(300) @max(1900)
    speed: u32,
    /// An angle. @bits(10)
    turn: i32,
    /// Two ages, in ticks. @axes(first_age, last_age) @bits(11)
    ages: vec2u,
    /// Either way. @axes(reach_x, reach_y) @bits(12)
    reach: vec2i,
    /// What each of them fires. @axes(gun_1, gun_2, gun_3, gun_4) @bits(12) @enum(PATTERN_)
    guns: vec4u,
    /// What the last of them leaves behind. @bits(2) @enum(PICKUP_)
    drop: u32,
    /// Its body of matter. There is room for one at a time. @bits(8) @enum(FORM_)
    form: u32,
}

/// What a gun fires, and when. @in(pattern)
struct Pattern {
    /// What each arm is. @bits(3) @enum(FIGURE_) @default(FIGURE_FAN)
    figure: u32,
    /// Copies of the figure, evenly round the circle. @bits(10) @default(1) @min(1)
    arms: u32,
    /// Bullets, or lasers, in each. @bits(10) @default(1) @min(1)
    count: u32,
    /// How wide an arm is: an angle, or a curtain's gap in pixels. @bits(10)
    spread: u32,
    /// Copies of it all, each faster than the last. @bits(5) @default(1) @min(1)
    layers: u32,
    /// By how many hundredths of the first one's speed. @bits(7) @default(20)
    faster: u32,
    /// Each bullet is up to this many hundredths faster again, at random. @bits(7)
    scatter: u32,
    /// The age at which it first fires. @bits(11) @default(48)
    start: u32,
    /// Ticks from each burst to the next. @bits(11) @default(96) @min(1)
    every: u32,
    /// Volleys to a burst. @bits(8) @default(1) @min(1)
    rounds: u32,
    /// Ticks between those. @bits(6) @default(1) @min(1)
    gap: u32,
    /// How many ticks a spray takes to open. @bits(10) @default(1) @min(1)
    swell: u32,
    /// Whether it points at the ship, rather than along `heading`.
    aimed: bool,
    /// An angle. @bits(10) @default(180)
    heading: i32,
    /// Degrees a second that are added to that. @bits(10)
    spin: i32,
    /// How far it swings either way: an angle, or for a curtain's gap pixels. @bits(9)
    sway: u32,
    /// The ticks that a whole swing takes. @bits(12) @default(600) @min(2)
    sway_ticks: u32,
    /// How far each laser curves outwards, or if negative inwards. @bits(9)
    bend: i32,
    /// Of the slowest bullet. @bits(11) @default(300) @max(1900)
    speed: u32,
    /// How the bullets fly. @bits(7) @enum(MOTION_)
    motion: u32,
    /// Rice and needles point where they go, and stars change course. @bits(2) @enum(SHAPE_) @default(SHAPE_RICE)
    shape: u32,
    /// Whether the well cannot catch them.
    heavy: bool,
    /// Their width. @bits(7) @default(14) @min(1)
    size: u32,
    /// Their colour. @bits(5) @enum(HUE_) @default(HUE_ROSE)
    hue: u32,
    /// Where the gun is, from its enemy's centre. On a body, it is silent once the matter there has gone. @axes(muzzle_x, muzzle_y) @bits(11)
    muzzle: vec2i,
    /// Whether there is a second gun, mirrored top to bottom.
    paired: bool,
}

/// The canyon where one bar line reaches the judgement line. @in(bank)
struct Bank {
    /// Its section. @bits(8) @enum(SECTION_)
    section: u32,
    /// The first three bars have none, so that it opens out of sight. @bits(8) @min(3) @below(section.bars)
    bar: u32,
    /// Halfway between the banks. @bits(12)
    middle: i32,
    /// From bank to bank. @bits(12) @min(200)
    width: i32,
}

/// A point of a ribbon. @in(waypoint)
struct Waypoint {
    /// Its section. @bits(8) @enum(SECTION_) @rows(RELAYS)
    section: u32,
    /// When it reaches the judgement line. @bits(10) @fraction(2) @below(section.bars)
    bar: u32,
    /// From 0 at the top. @bits(2)
    lane: u32,
    /// How the ribbon goes on to the next row. @bits(2) @enum(LEADS_)
    leads: u32,
}

/// What the flock does from some time on. A section's rows are in the order of their times. @in(flocking)
struct Flocking {
    /// Its section. @bits(8) @enum(SECTION_)
    section: u32,
    /// When it begins. @bits(10) @fraction(2) @below(section.bars)
    bar: u32,
    /// How many there are. With none, they settle into the boss's body. @bits(18) @max(MAX_BIRDS)
    birds: u32,
    /// How they fly. @bits(2) @enum(FORMATION_)
    formation: u32,
    /// For a likeness, what of. @bits(8) @enum(FORM_)
    form: u32,
    /// From its middle to its edge. @bits(11) @default(336)
    size: i32,
    /// Its middle, unless there is a boss to follow. @axes(x, y) @bits(13)
    at: vec2i,
    /// How far that roams either way. @axes(reach_x, reach_y) @bits(12)
    reach: vec2i,
    /// Whether the boss's body has gone into them.
    dissolves: bool,
}

/// Advice at the foot of the field. @in(hint)
struct Hint {
    /// Its section. @bits(8) @enum(SECTION_)
    section: u32,
    /// When it is shown, for three bars. @bits(10) @fraction(2) @below(section.bars)
    bar: u32,
    /// What it says. @text @bits(12)
    words: u32,
    /// A smaller line under that. @text @bits(12)
    more: u32,
}

fn ticks_of_quarters(quarter_bars: u32) -> u32 {
    return quarter_bars * BEAT_TICKS;
}

fn ticks_of(section: Section) -> u32 {
    return section.bars * BAR_TICKS;
}

fn angle(degrees: i32) -> i32 {
    return degrees * i32(TURN) / 360;
}

fn per_tick(pixels_a_second: u32) -> i32 {
    return i32(pixels_a_second * u32(PIXEL) / 60u);
}

/// What the other files say of a section, gathered once. @pool(COUNT_OF_SECTION) @in(summaries)
struct Summary {
    /// Its first row of `Squad`. @bits(16)
    first_squad: u32,
    /// Whether it has any banks.
    has_canyon: bool,
    /// When its last ribbon ends, or 0. @bits(14)
    ribbons_end: u32,
    /// How many more phases its boss has after it. @bits(8)
    phases_left: u32,
}

@fragment
fn summarise(@builtin(position) position: vec4f) -> @location(0) vec4u {
    let texel = vec2u(position.xy);
    let section = summary_slot(texel);
    var summary: Summary;
    for (var row = COUNT_OF_SQUAD; row > 0u; row--) {
        if load_squad(row - 1u).section == section { summary.first_squad = row - 1u; }
    }
    for (var row = 0u; row < COUNT_OF_BANK; row++) { summary.has_canyon |= load_bank(row).section == section; }
    for (var row = 0u; row < COUNT_OF_WAYPOINT; row++) {
        if load_waypoint(row).section == section { summary.ribbons_end = ticks_of_quarters(load_waypoint(row).bar); }
    }
    for (var row = section; row + 1u < COUNT_OF_SECTION && load_section(row).part == PART_PHASE; row++) {
        summary.phases_left += 1u;
    }
    return pack_summary(summary, texel);
}

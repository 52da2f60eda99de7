// The words that a stage is written in. Angles are degrees, clockwise from the right, so 180 is leftwards.
//
// A texel can write only itself, so it cannot append to a table. Instead every texel reads through the
// whole score, counting rows as it goes, and takes notice only while the row being written is its own.

/// How far the reading has got.
struct Reading {
    /// This texel's row, in whichever table it belongs to.
    own: u32,
    stage: u32,
    opens_stage: bool,
    music: u32,
    section: u32,
    /// The rows of `Bar` that the present section has.
    bars: vec2u,
    time: u32,
    /// The latest row of each of these.
    cue: u32,
    gun: u32,
    /// How many there are so far.
    waypoints: u32,
    ribbon_time: u32,
}

var<private> reading: Reading;
var<private> own_section: Section;
var<private> own_cue: Cue;
var<private> own_gun: Gun;
var<private> own_bar: Bar;
var<private> own_waypoint: Waypoint;

@fragment
fn bake_score(@builtin(position) position: vec4f) -> @location(0) vec4u {
    let texel = vec2u(position.xy);
    reading.own = waypoint_slot(texel);
    if holds_section(texel) { reading.own = section_slot(texel); }
    if holds_cue(texel) { reading.own = cue_slot(texel); }
    if holds_gun(texel) { reading.own = gun_slot(texel); }
    if holds_bar(texel) { reading.own = bar_slot(texel); }
    own_gun = plain_gun();
    whole_score();
    if holds_section(texel) { return pack_section(own_section, texel); }
    if holds_cue(texel) { return pack_cue(own_cue, texel); }
    if holds_gun(texel) { return pack_gun(own_gun, texel); }
    if holds_bar(texel) { return pack_bar(own_bar, texel); }
    return pack_waypoint(own_waypoint, texel);
}

fn is_own_section() -> bool { return reading.section == reading.own; }
fn is_own_cue() -> bool { return reading.cue == reading.own; }
fn is_own_gun() -> bool { return reading.gun == reading.own; }

fn angle(degrees: i32) -> i32 {
    return degrees * 182;
}

// Sections.

/// `number` is from 1.
fn stage(number: u32, music: u32) {
    reading.stage = number - 1u;
    reading.opens_stage = true;
    reading.music = music;
}

fn begin(section: u32, part: u32, bars: u32, life: u32, music: u32) {
    if is_own_section() { own_section.next = section; }
    reading.section = section;
    reading.bars = vec2u(reading.bars.y, reading.bars.y + bars);
    reading.time = 0u;
    if is_own_section() {
        own_section = Section(
            part, reading.stage, reading.opens_stage, section, music, bars * BAR_TICKS, life,
            vec2u(reading.cue + 1u), vec2u(reading.waypoints), reading.bars.x, false,
        );
    }
    reading.opens_stage = false;
}

fn waves(section: u32, bars: u32) {
    begin(section, PART_WAVES, bars, 0u, reading.music);
}

/// `part` is PART_MIDBOSS, PART_PHASE or PART_FINALE. With no `life`, it has to be outlasted.
fn boss(section: u32, part: u32, kind: u32, life: u32, bars: u32) {
    begin(section, part, bars, life, select(SOUND_BATTLE, reading.music, part == PART_MIDBOSS));
    squad(1u, kind, 0u);
}

fn ending(section: u32, bars: u32) {
    stage(1, SOUND_TITLE);
    begin(section, PART_ENDING, bars, 0u, SOUND_TITLE);
}

/// What follows happens this many bars into the section.
fn at_bar(bar: u32) {
    reading.time = bar * BAR_TICKS;
}

// Squads. Each word after `squad` describes the latest one.

fn squad(count: u32, kind: u32, ticks_apart: u32) {
    reading.cue += 1u;
    if is_own_section() { own_section.cues.y = reading.cue + 1u; }
    if is_own_cue() {
        own_cue.time = reading.time;
        own_cue.kind = kind;
        own_cue.count = min(count, 127u);
        own_cue.gap = ticks_apart;
        own_cue.guns = vec2u(reading.gun + 1u);
    }
}

fn enters(x: i32, y: i32) { if is_own_cue() { own_cue.at = vec2i(x, y); } }
fn enters_right(y: i32) { enters(1990, y); }
fn leaves_boss(x: i32, y: i32) { if is_own_cue() { own_cue.at = vec2i(x, y); own_cue.from_boss = true; } }
fn spaced(x: i32, y: i32) { if is_own_cue() { own_cue.step = vec2i(x, y); } }
fn mirrored() { if is_own_cue() { own_cue.mirrored = true; } }
fn drops(pickup: u32) { if is_own_cue() { own_cue.drop = pickup; } }

fn flight(style: u32, degrees: i32, speed: u32) {
    if is_own_cue() { own_cue.flight = style; own_cue.heading = u32(angle(degrees)); own_cue.speed = speed; }
}

fn flies(degrees: i32, speed: u32) { flight(FLIGHT_CRUISE, degrees, speed); }
fn weaves(reach: i32) { if is_own_cue() { own_cue.reach.y = reach; } }

fn turns(degrees: i32, first_age: u32, last_age: u32) {
    if is_own_cue() {
        own_cue.turn = angle(degrees) / i32(max(last_age - first_age, 1u));
        own_cue.ages = vec2u(first_age, last_age);
    }
}

/// Flies in as far as `x`, and goes back after some bars.
fn hovers(x: i32, bars: u32) {
    if is_own_cue() { own_cue.flight = FLIGHT_HOVER; own_cue.reach.x = x; own_cue.ages.y = bars * BAR_TICKS; }
}

fn homes(degrees: i32, speed: u32) { flight(FLIGHT_HOMING, degrees, speed); }
/// Moves with the ground, on the top bank; with `mirrored`, on both.
fn perches() { flight(FLIGHT_PERCH, 0, 0u); enters_right(0); }
/// For a boss: drifts this far either way round a point.
fn roams(x: i32, y: i32, reach_x: i32, reach_y: i32) {
    if is_own_cue() { own_cue.flight = FLIGHT_ROAM; own_cue.at = vec2i(x, y); own_cue.reach = vec2i(reach_x, reach_y); }
}

/// Twelve nodes round the boss.
fn cage(radius: i32, degrees_a_second: i32) {
    squad(CAGE_NODES, KIND_BUD, 0u);
    leaves_boss(0, 0);
    if is_own_cue() { own_cue.flight = FLIGHT_CAGE; own_cue.reach.x = radius; own_cue.turn = degrees_a_second * 3; }
}

// Guns. Each of the first six words gives the latest squad another, and those after describe the latest gun.

/// One volley a bar, to the left.
fn plain_gun() -> Gun {
    var gun: Gun;
    gun.start = 48u;
    gun.every = BAR_TICKS;
    gun.rounds = 1u;
    gun.gap = 1u;
    gun.layers = 1u;
    gun.heading = TURN / 2u;
    gun.speed = 300u;
    gun.size = 24u;
    gun.hue = HUE_ROSE;
    return gun;
}

fn arm_with(figure: u32, arms: u32, count: u32, spread: i32) {
    reading.gun += 1u;
    if is_own_cue() { own_cue.guns.y = reading.gun + 1u; }
    if is_own_gun() { own_gun.figure = figure; own_gun.arms = arms; own_gun.count = count; own_gun.spread = u32(spread); }
}

fn fires_fan(count: u32, degrees: i32) { arm_with(FIGURE_FAN, 1u, count, angle(degrees)); }
fn fires_ring(count: u32) { arm_with(FIGURE_FAN, count, 1u, 0); }
fn fires_flower(petals: u32, count: u32) { arm_with(FIGURE_PETAL, petals, count, i32(TURN / petals)); }
/// At random within an angle, which opens over the first few seconds.
fn fires_spray(count: u32, degrees: i32) { arm_with(FIGURE_SPRAY, 1u, count, angle(degrees)); }
/// A wall from the right edge of the field, with one gap.
fn fires_curtain(count: u32, gap: i32) { arm_with(FIGURE_CURTAIN, 1u, count, gap); }
/// Up to six. They last for two seconds, so they cannot come more often than that.
fn fires_lasers(count: u32, degrees: i32) { arm_with(FIGURE_LASER, 1u, count, angle(degrees)); }

fn all_round(arms: u32) { if is_own_gun() { own_gun.arms = arms; } }
fn layered(layers: u32) { if is_own_gun() { own_gun.layers = layers; } }
fn aimed() { if is_own_gun() { own_gun.aimed = true; own_gun.heading = 0u; } }
fn heading(degrees: i32) { if is_own_gun() { own_gun.heading = u32(angle(degrees)); } }
fn spins(degrees_a_second: i32) { if is_own_gun() { own_gun.spin = degrees_a_second * 3; } }
/// For lasers: each curves outwards by this much, or with a negative angle inwards.
fn bends(degrees: i32) { if is_own_gun() { own_gun.spin = angle(degrees); } }
fn sways(degrees: i32, ticks: u32) { if is_own_gun() { own_gun.sway = vec2u(u32(angle(degrees)), TURN / ticks); } }
fn every(ticks: u32, first_age: u32) { if is_own_gun() { own_gun.every = ticks; own_gun.start = first_age; } }
fn bursts(rounds: u32, ticks_apart: u32) { if is_own_gun() { own_gun.rounds = rounds; own_gun.gap = ticks_apart; } }
fn moving(motion: u32) { if is_own_gun() { own_gun.motion = motion; } }

fn shoots(hue: u32, size: u32, speed: u32) {
    if is_own_gun() { own_gun.hue = hue; own_gun.size = size; own_gun.speed = speed; }
}

// The canyon and the ribbons. Their time is when they reach the judgement line, two bars after they appear.

/// Leave the first three bars and the last two without, so that the canyon opens and closes out of sight.
fn banks(middle: i32, width: i32) {
    if is_own_section() { own_section.has_canyon = true; }
    if reading.bars.x + reading.time / BAR_TICKS == reading.own { own_bar = Bar(middle, width); }
}

/// Starts a ribbon in one of four lanes.
fn ribbon(lane: u32) {
    reading.ribbon_time = reading.time;
    add_waypoint(lane);
}

/// Leads the ribbon on for some beats.
fn to_lane(lane: u32, beats: u32, leads: u32) {
    if reading.waypoints == reading.own + 1u { own_waypoint.leads = leads; }
    reading.ribbon_time += beats * BEAT_TICKS;
    add_waypoint(lane);
}

fn add_waypoint(lane: u32) {
    if reading.waypoints == reading.own { own_waypoint = Waypoint(reading.ribbon_time, lane, LEADS_NOWHERE); }
    reading.waypoints += 1u;
    if is_own_section() { own_section.waypoints.y = reading.waypoints; }
}

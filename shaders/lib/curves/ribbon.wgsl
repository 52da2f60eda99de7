// @library
// Hold ribbons: the long notes of a rhythm game. They scroll left along four lanes to the judgement line.
//
// A ribbon is a run of relay points in neighbouring slots. Each point owns the stretch from itself to the
// next, and judges it. A stretch is cut into parallelograms whose ends are all upright, so stretches
// meet with no gap and a plain rectangle caps each end.

/// It is how many relay points there are. @required
const RELAYS: u32 = 1u;

/// It gives the point for a slot, made with `relay_of`. @required
fn chart(slot: u32) -> Relay {
    return Relay();
}

/// It says where the player is, and whether they are holding. @required
fn rider() -> Rider {
    return Rider();
}

/// It is how far into the chart the game is, in ticks. @required
fn chart_time() -> u32 {
    return 0u;
}

/// Whether to lay the points out again on this tick. @default
fn chart_is_new() -> bool {
    return starting();
}

const JUDGEMENT_LINE = 400 * PIXEL;
const RIBBON_SPEED = 8 * PIXEL;
const LANES = 4;
const LANE_HEIGHT = 190;
/// How many ticks early or late a start or an end may be.
const PERFECT_TICKS = 4;
const GOOD_TICKS = 10;
const HOLD_INTERVAL = 6u;
/// How far outside the drawn ribbon still counts as on it.
const HOLD_MARGIN = 20 * PIXEL;
const PIECE_LENGTH = 24u * u32(PIXEL);
const MOST_PIECES = 64u;

const LEADS_NOWHERE: u32 = 0u;
const LEADS_STRAIGHT: u32 = 1u;
const LEADS_TURNING_EARLY: u32 = 2u;
const LEADS_TURNING_LATE: u32 = 3u;
const VERDICT_NONE: u32 = 0u;
const VERDICT_PERFECT: u32 = 1u;
const VERDICT_GOOD: u32 = 2u;
const VERDICT_MISS: u32 = 3u;

/// A ribbon's start, its end, or a point between. @pool(RELAYS) @in(relays)
struct Relay {
    /// Whether this slot is in use.
    alive: bool,
    /// Its middle, in field pixels. It reaches the line at its time. @axes(x, y) @fraction(PIXEL_BITS)
    at: vec2i,
    /// The ribbon's full width here. @bits(22) @fraction(PIXEL_BITS)
    width: i32,
    /// How the ribbon goes on to the next slot. @bits(2) @enum(LEADS_)
    leads: u32,
    /// Whether its ribbon is being held.
    held: bool,
    /// How much of the ribbon from here on has been cut off. @fraction(PIXEL_BITS)
    cut: i32,
    /// Whether its timing has been judged, if it is a start or an end.
    judged: bool,
    /// The verdict on its timing, on this tick. @bits(2) @enum(VERDICT_)
    timing: u32,
    /// The verdict on holding its stretch, on this tick. @bits(2) @enum(VERDICT_)
    hold: u32,
}

/// The player on this tick.
struct Rider {
    y: i32,
    holding: bool,
    was_holding: bool,
}

fn lane_middle(lane: i32) -> i32 {
    return (FIELD.y >> 1u) + (2 * lane - LANES + 1) * (LANE_HEIGHT * PIXEL / 2);
}

/// A point that reaches the line `ticks` from now.
fn relay_of(ticks: i32, lane: i32, width: i32, leads: u32) -> Relay {
    let at = vec2i(JUDGEMENT_LINE + ticks * RIBBON_SPEED, lane_middle(lane));
    return Relay(true, at, width * PIXEL, leads, false, 0, false, VERDICT_NONE, VERDICT_NONE);
}

/// The ribbon from one point to the next.
struct Stretch {
    exists: bool,
    a: Relay,
    b: Relay,
}

/// There is none before the first slot, so `slot - 1u` may wrap round.
fn stretch_of(slot: u32) -> Stretch {
    let a = load_relay(slot);
    let b = load_relay(slot + 1u);
    return Stretch(slot < RELAYS - 1u && a.alive && a.leads != LEADS_NOWHERE && b.alive && b.at.x > a.at.x, a, b);
}

/// An upright cut through a ribbon.
struct CrossSection {
    at: vec2i,
    reach: i32,
}

fn pieces(stretch: Stretch) -> u32 {
    return clamp(u32(stretch.b.at.x - stretch.a.at.x) / PIECE_LENGTH, 1u, MOST_PIECES);
}

/// Where a piece begins. A curve's control point is halfway along, so time runs evenly.
fn piece_start(stretch: Stretch, piece: u32) -> CrossSection {
    let a = stretch.a;
    let b = stretch.b;
    var control = between(a.at, b.at, UNIT / 2);
    if a.leads == LEADS_TURNING_EARLY { control.y = b.at.y; }
    if a.leads == LEADS_TURNING_LATE { control.y = a.at.y; }
    let t = fraction(i32(piece), i32(pieces(stretch)));
    return CrossSection(quadratic(a.at, control, b.at, t), between(vec2i(a.width), vec2i(b.width), t).x >> 1u);
}

/// The line, as the points that have not yet made this tick's move see it.
const LINE_AHEAD = JUDGEMENT_LINE + RIBBON_SPEED;

/// The section that is drawn at the line, or else the stretch's nearer end.
fn section_at_line(stretch: Stretch) -> CrossSection {
    let along = u32(fraction(LINE_AHEAD - stretch.a.at.x, stretch.b.at.x - stretch.a.at.x));
    let piece = min((along * pieces(stretch)) >> UNIT_BITS, pieces(stretch) - 1u);
    let a = piece_start(stretch, piece);
    let b = piece_start(stretch, piece + 1u);
    let t = fraction(LINE_AHEAD - a.at.x, b.at.x - a.at.x);
    return CrossSection(between(a.at, b.at, t), between(vec2i(a.reach), vec2i(b.reach), t).x);
}

fn is_at_line(stretch: Stretch) -> bool {
    return stretch.exists && stretch.a.at.x <= LINE_AHEAD && LINE_AHEAD < stretch.b.at.x;
}

/// Negative before a point reaches the line.
fn ticks_late(relay: Relay) -> i32 {
    return (LINE_AHEAD - relay.at.x) / RIBBON_SPEED;
}

/// The first stretch of a point's ribbon that has not passed the line, or else the last.
fn current_stretch(slot: u32) -> Stretch {
    var first = slot;
    while stretch_of(first - 1u).exists { first -= 1u; }
    var current = Stretch();
    for (var later = first; ; later++) {
        let stretch = stretch_of(later);
        if stretch.exists { current = stretch; }
        if !stretch.exists || stretch.b.at.x > LINE_AHEAD { break; }
    }
    return current;
}

fn timing_verdict(relay: Relay, acts: bool) -> u32 {
    let late = ticks_late(relay);
    if relay.judged || late < -GOOD_TICKS { return VERDICT_NONE; }
    if late > GOOD_TICKS { return VERDICT_MISS; }
    return select(VERDICT_NONE, select(VERDICT_GOOD, VERDICT_PERFECT, abs(late) <= PERFECT_TICKS), acts);
}

fn next_relay(slot: u32) -> Relay {
    let own = stretch_of(slot);
    var relay = own.a;
    if !relay.alive { return Relay(); }
    let follows = stretch_of(slot - 1u).exists;
    let is_start = own.exists && !follows;
    let is_end = follows && !own.exists;

    let player = rider();
    let current = current_stretch(slot);
    let section = section_at_line(current);
    let rides = abs(player.y - section.at.y) <= section.reach + HOLD_MARGIN;
    relay.held = is_at_line(current) && rides && player.holding;
    if relay.held { relay.cut = max(LINE_AHEAD - relay.at.x, 0); }

    // A start wants a press, and an end a release.
    let acts = rides && player.holding != player.was_holding && player.holding == is_start;
    relay.timing = select(VERDICT_NONE, timing_verdict(relay, acts), is_start || is_end);
    relay.judged = relay.judged || relay.timing != VERDICT_NONE;

    // Holding is not judged while the start may still be pressed, or the end already released.
    let may_start = is_start && ticks_late(relay) <= GOOD_TICKS;
    let may_end = !stretch_of(slot + 1u).exists && ticks_late(own.b) >= -GOOD_TICKS;
    let is_due = is_at_line(own) && now() % HOLD_INTERVAL == 0u && !may_start && !may_end;
    relay.hold = select(VERDICT_NONE, select(VERDICT_MISS, VERDICT_PERFECT, relay.held), is_due);

    // Far off the field, points stop before they could wrap round.
    relay.at.x = max(relay.at.x - RIBBON_SPEED, -(1i << 30u));
    return relay;
}

/// A point of the chart, scrolled to the present. One that has already passed is not judged.
fn charted(slot: u32) -> Relay {
    var relay = chart(slot);
    if !relay.alive { return relay; }
    relay.at.x -= i32(min(chart_time(), (1u << 30u) / u32(RIBBON_SPEED))) * RIBBON_SPEED;
    relay.judged = relay.at.x < JUDGEMENT_LINE;
    return relay;
}

@fragment
fn scroll_ribbons(@builtin(position) position: vec4f) -> @location(0) vec4u {
    let texel = vec2u(position.xy);
    if phase() == PHASE_PAUSED && !starting() { return textureLoad(relays_texture, texel, 0); }
    if chart_is_new() { return pack_relay(charted(relay_slot(texel)), texel); }
    return pack_relay(next_relay(relay_slot(texel)), texel);
}

// Drawing.

const RIBBON_VERTICES: u32 = RELAYS * MOST_PIECES * QUAD_VERTICES;
const CAP_VERTICES: u32 = RELAYS * QUAD_VERTICES;
const CAP_REACH = 9.0;

struct RibbonCorner {
    @builtin(position) position: vec4f,
    /// How far right of the cut, how far below the middle, and the reach there.
    @location(0) local: vec3f,
    /// How much nearer its slope brings an edge, and whether it is held.
    @location(1) @interpolate(flat) look: vec2f,
}

fn scrolled_back(at: vec2i) -> vec2f {
    return in_pixels(at + vec2i(i32(lag() * f32(RIBBON_SPEED)), 0));
}

@vertex
fn place_ribbon(@builtin(vertex_index) vertex: u32) -> RibbonCorner {
    let stretch = stretch_of(vertex / QUAD_VERTICES / MOST_PIECES);
    let piece = vertex / QUAD_VERTICES % MOST_PIECES;
    if !stretch.exists || piece >= pieces(stretch) { return RibbonCorner(vec4f(0.0, 0.0, 0.0, 1.0), vec3f(), vec2f()); }

    let relay = stretch.a;
    let within = quad_corner(vertex);
    let section = piece_start(stretch, piece + u32(within.x));
    let slope = direction_of(in_pixels(section.at - piece_start(stretch, piece + 1u - u32(within.x)).at));
    let reach = f32(section.reach) / f32(PIXEL);
    let below = (within.y * 2.0 - 1.0) * (reach + 6.0 * pixel_size());
    let at = scrolled_back(section.at) + vec2f(0.0, below);

    var cut = select(-1e4, scrolled_back(relay.at + relay.cut).x, relay.cut > 0);
    if relay.held { cut = f32(JUDGEMENT_LINE / PIXEL); }
    let look = vec2f(max(abs(slope.x), 0.1), f32(relay.held));
    return RibbonCorner(clip_position(at), vec3f(at.x - cut, below, reach), look);
}

@fragment
fn ribbons(corner: RibbonCorner) -> @location(0) vec4f {
    return ribbon_colour(corner);
}

fn ribbon_colour(corner: RibbonCorner) -> vec4f {
    let distance = abs(corner.local.y) * corner.look.x;
    let reach = corner.local.z * corner.look.x;
    let body = mix(vec4f(0.1, 0.42, 0.4, 0.7), vec4f(0.25, 0.72, 0.6, 0.85), corner.look.y);
    let colour = mix(vec4f(0.6, 1.0, 0.88, 1.0), body, coverage(distance, max(reach - 4.0, 0.0)));
    return colour * coverage(distance, reach) * saturate(0.5 + corner.local.x / pixel_size());
}

@vertex
fn place_cap(@builtin(vertex_index) vertex: u32) -> RibbonCorner {
    let own = stretch_of(vertex / QUAD_VERTICES);
    let before = stretch_of(vertex / QUAD_VERTICES - 1u);
    let relay = own.a;
    // An end goes with the ribbon if that was held almost all the way to it.
    let uncut = relay.at.x - before.a.at.x - before.a.cut;
    let was_ridden = before.exists && before.a.cut > 0 && uncut <= (GOOD_TICKS + 1) * RIBBON_SPEED;
    let is_shown = own.exists != before.exists && relay.cut == 0 && !(was_ridden && relay.judged);
    let reach = f32(relay.width) / f32(2 * PIXEL);
    let local = (quad_corner(vertex) * 2.0 - 1.0) * (vec2f(CAP_REACH, reach) + pixel_size()) * f32(is_shown);
    return RibbonCorner(clip_position(scrolled_back(relay.at) + local), vec3f(local, reach), vec2f());
}

@fragment
fn caps(corner: RibbonCorner) -> @location(0) vec4f {
    let off_middle = abs(corner.local.xy);
    return vec4f(1.0, 0.85, 0.4, 1.0) * coverage(off_middle.x, CAP_REACH) * coverage(off_middle.y, corner.local.z);
}

// @library
// How the shooters' well is charged, spent, scored and shown. ../lib/pools/well.wgsl moves its bullets.

/// It is a single record of the state. @required
struct Player {
    life: u32,
    // The charge, up to `FULL_WELL`.
    well: u32,
    // How long it has been open, or 0.
    well_ticks: u32,
    held: u32,
}

const FULL_WELL = 3600u;
/// Opening takes this much at once, so that a tap is no cheap shield, and needs twice as much.
const OPENING_COST = 360u;
const CHARGE_FOR_WAITING = 2u;
const CHARGE_FOR_GRAZE = 6u;
const MAX_CHARGING_GRAZES = 4u;
const CHARGE_FOR_CLOSE_KILL = 300u;
/// In pixels.
const CLOSE_KILL_REACH = 480;
const WAVE_SPEED = 60;
const POINTS_FOR_GOLD = 10u;

fn is_well_open(player: Player) -> bool {
    return player.well_ticks > 0u;
}

fn can_open_well(player: Player) -> bool {
    return player.well >= 2u * OPENING_COST;
}

/// `drain` is the cost of a tick. `gain` is what the game adds to the charge for grazes and waiting.
fn with_well(before: Player, wants_it_open: bool, drain: u32, gain: u32) -> Player {
    var player = before;
    let outcome = updated_outcome();
    player.held = outcome.held;
    let can_be_open = select(can_open_well(player), player.well >= drain, is_well_open(player));
    if wants_it_open && can_be_open {
        player.well -= select(OPENING_COST, drain, is_well_open(player));
        player.well_ticks += 1u;
    } else {
        let grazing = min(outcome.grazes, MAX_CHARGING_GRAZES) * CHARGE_FOR_GRAZE;
        player.well = min(player.well + CHARGE_FOR_WAITING + grazing + gain, FULL_WELL);
        player.well_ticks = 0u;
    }
    return player;
}

/// It widens over its first few ticks. It starts wider than any bullet's step, so that none can jump in to the ship.
fn well_reach(player: Player, full_reach: i32) -> i32 {
    return select(0, min(60 + 20 * i32(player.well_ticks), full_reach), is_well_open(player));
}

/// Each bullet is worth more the more that are thrown with it.
fn points_for_throwing(bullets: u32) -> u32 {
    return bullets * min(10u + bullets / 10u, 1000u);
}

fn points_from_well(outcome: Outcome) -> u32 {
    return points_for_throwing(outcome.thrown) + outcome.banked * POINTS_FOR_GOLD;
}

/// The well's own sounds, and the music's layers: one for its charge, one for what it holds, and one for the last ship.
fn with_well_sounds(before: Outbox, time: u32) -> Outbox {
    const CATCHING_TICKS = 5u;
    const BULLETS_FOR_A_STEP = 20u;
    var outbox = before;
    let player = updated_player();
    let outcome = updated_outcome();
    outbox.well_opens += u32(player.well_ticks == 1u);
    outbox.well_catches += u32(outcome.caught > 0u && time % CATCHING_TICKS == 0u);
    outbox.well_throws += u32(outcome.thrown > 0u);
    outbox.well_fills += u32(player.well == FULL_WELL && previous_player().well < FULL_WELL && time > 1u);
    outbox.layer_1 = select(player.well * 6u / FULL_WELL, FULL_DIAL, player.well == FULL_WELL);
    outbox.layer_2 = select(0u, min(4u + player.held / BULLETS_FOR_A_STEP, FULL_DIAL), player.held > 0u);
    outbox.layer_3 = select(0u, FULL_DIAL, player.life == 1u);
    return outbox;
}

// Its looks.

const GOLD_LIGHT = vec4f(1.0, 0.74, 0.22, 1.0);
const WELL_BEADS = 24u;

fn ring_sprite(at: vec2f, radius: f32, colour: vec4f) -> Sprite {
    return shown_if(radius > 0.0, Sprite(ART_RING, at, vec2f(2.0 * radius), 0.0, colour, 0.0));
}

/// The charge, as a circle of beads round the ship. They are grey until there is enough to open it. @layer(WELL_BEADS)
fn well_bead(index: u32) -> Sprite {
    let player = load_player();
    let at = ship_shown_at() + rotated(vec2f(0.0, -52.0), TAU * f32(index) / f32(WELL_BEADS));
    let colour = select(vec4f(0.3, 0.32, 0.38, 0.6), GOLD_LIGHT * 0.8, can_open_well(player) || is_well_open(player));
    var drawn = slab(at, vec2f(6.0, 3.0), colour);
    drawn.angle = TAU * f32(index) / f32(WELL_BEADS);
    return shown_if(player.life > 0u && (index + 1u) * FULL_WELL <= player.well * WELL_BEADS, drawn);
}

/// Above the ring of bullets, or below it near the top of the field.
fn well_count_at() -> vec2f {
    let ship = ship_shown_at();
    return vec2f(clamp(ship.x, 130.0, SCREEN.x - 130.0), ship.y + select(-235.0, 215.0, ship.y < 400.0));
}

fn held_count() -> Label {
    let held = load_player().held;
    return label(number_text(held, 1u), well_count_at(), 56.0, ALIGN_CENTRE, BRIGHT * f32(held > 0u));
}

/// What letting go now would earn.
fn held_worth() -> Label {
    let held = load_player().held;
    let worth = prefixed(ASCII_PLUS, number_text(points_for_throwing(held), 1u));
    return label(worth, well_count_at() + vec2f(0.0, 44.0), 30.0, ALIGN_CENTRE, GOLD_LIGHT * f32(held > 0u));
}

fn held_shadow() -> Sprite {
    var drawn = shadow(well_count_at() + vec2f(0.0, 16.0), 200.0);
    drawn.size.x *= 2.0;
    return shown_if(load_player().held > 0u, drawn);
}

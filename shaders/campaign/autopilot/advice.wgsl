// What the autopilot chooses. It always fires.

/// A move that costs this much is expected to be a hit.
const DANGER = 9000u;
/// How many bullets nearby make it worth opening a well that is nearly full.
const WORTH_CATCHING = 80u;
/// For this long before the well runs dry, it minds the small bullets again.
const LAST_WELL_TICKS = 25;

/// What the autopilot has chosen on this tick. @in(advice)
struct Advice {
    /// -1, 0 or 1. @axes(right, down) @bits(2)
    direction: vec2i,
    /// The buttons. @axes(focus, well, bomb)
    holds: vec3<bool>,
}

@vertex
fn cover_advice(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    return only_for_autopilot(clip_position(quad_corner(vertex) * SCREEN));
}

/// At the judgement line: on a ribbon if there is one, or else in line with a good pickup or the nearest enemy.
/// Against a boss in the middle of the field, it keeps to a circle round it, where it cannot be cornered.
fn goal(game: Game, ship: vec2i) -> vec2i {
    let section = load_section(game.section);
    if is_fighting(game, section) && is_within(updated_ledger().boss_at - FIELD / 2, 60) {
        return FIELD / 2 + polar(angle_of(ship - FIELD / 2), 400 * PIXEL);
    }
    var height = FIELD.y / 2;
    var nearest = FIELD.x;
    for (var slot = 0u; slot < updated_plan().top[ENEMY_POOL]; slot++) {
        let enemy = updated_enemy(slot);
        let ahead = enemy.at.x - ship.x;
        let distance = select(ahead, FIELD.x / 8, is_boss(enemy.kind));
        if enemy.alive && ahead > 0 && distance < nearest {
            nearest = distance;
            height = enemy.at.y;
        }
    }
    for (var slot = 0u; slot < PICKUPS; slot++) {
        let pickup = updated_pickup(slot);
        if pickup.alive && pickup.kind != PICKUP_GEM && abs(pickup.at.x - ship.x) < 500 * PIXEL { height = pickup.at.y; }
    }
    for (var slot = 0u; slot < RELAYS; slot++) {
        let stretch = stretch_of(slot);
        if is_at_line(stretch) { height = section_at_line(stretch).at.y; }
    }
    // It holds still before a wall, to bore one wide hole.
    let body = updated_body();
    if body.alive && load_form(body.form).is_wall && body.at.x > ship.x - 150 * PIXEL { height = body.at.y; }
    // With a full well, it goes to meet the flock.
    let is_hunting = updated_flock().alive && !game.shuns_well && (updated_player().well == FULL_WELL || is_well_open(updated_player()));
    return vec2i(select(JUDGEMENT_LINE, 760 * PIXEL, is_hunting), height);
}

struct Choice {
    index: u32,
    cost: u32,
    /// The part of the cost that is for what may hit.
    risk: u32,
}

fn better(best: Choice, index: u32, risk: u32, astray: u32) -> Choice {
    if risk + astray < best.cost { return Choice(index, risk + astray, risk); }
    return best;
}

@fragment
fn advise(@builtin(position) position: vec4f) -> @location(0) vec4u {
    let game = updated_game();
    let player = updated_player();
    let pilot = updated_pilot();
    let wanted = goal(game, pilot.at);
    var dodging = Choice(0u, NOBODY, 0u);
    var catching = dodging;
    for (var index = 0u; index < MOVES; index++) {
        let offset = vec2u(abs(wanted - course_at(course_of(index, pilot), 5))) >> vec2u(PIXEL_BITS);
        let astray = offset.x + 2u * offset.y;
        var risk = Risk(0u, updated_hazard(index).cost);
        for (var share = 0u; share < BULLET_SHARES; share++) {
            let part = updated_risk(share * MOVES + index);
            risk = Risk(risk.small + part.small, risk.heavy + part.heavy);
        }
        dodging = better(dodging, index, risk.small + risk.heavy, astray);
        if is_slow(index) { catching = better(catching, index, risk.heavy, astray); }
    }

    let ticks_of_well = i32(player.well / load_hull(game.ship).well_drain) - pilot.delay;
    let uses_well = wants_well(game, player, pilot, dodging, catching);
    var choice = dodging;
    if uses_well && ticks_of_well > LAST_WELL_TICKS { choice = catching; }
    // A pilot that is too slow to undo a hit has to bomb before it.
    let bombs = game.reaction >= GRACE_TICKS && choice.risk > 2u * DANGER && !is_safe(game, player);
    let holds = vec3(is_slow(choice.index), uses_well, bombs);
    return pack_advice(Advice(direction_of_move(choice.index), holds), vec2u(position.xy));
}

fn wants_well(game: Game, player: Player, pilot: Pilot, dodging: Choice, catching: Choice) -> bool {
    var catchable = 0u;
    for (var slot = 0u; slot < sightings_in_use(pilot); slot++) { catchable += updated_sighting(slot).catchable; }
    if game.shuns_well { return false; }
    if pilot.has_well_open {
        // It lets go to dodge something heavy at full speed.
        let is_cornered = catching.risk > DANGER && dodging.risk < DANGER / 4u;
        return (is_well_open(player) || can_open_well(player)) && catchable > 4u && !is_cornered;
    }
    let is_needed = dodging.risk > DANGER / 3u && catching.risk < dodging.risk / 2u;
    let is_tempting = catchable >= WORTH_CATCHING && player.well > FULL_WELL * 7u / 8u;
    return can_open_well(player) && (is_needed || is_tempting);
}

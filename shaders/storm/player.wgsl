// The ship. Its guns always point at the eye.

/// The player's ship. @in(state)
struct Player {
    /// Centre, in field pixels. @axes(x, y) @bits(POSITION_BITS) @fraction(PIXEL_BITS)
    at: vec2i,
    /// How many more hits it can take. @bits(7)
    life: u32,
    /// How many bombs it has left. @bits(7)
    bombs: u32,
    /// When it was last hurt. @bits(TIME_BITS)
    hit_at: u32,
    /// When it last fired. @bits(TIME_BITS)
    fired_at: u32,
    /// When it last set off a bomb. @bits(TIME_BITS)
    bombed_at: u32,
    /// The well's charge. @bits(12)
    well: u32,
    /// How long the well has been open, or 0. @bits(10)
    well_ticks: u32,
    /// The bullets in the well. @bits(21)
    held: u32,
}

const NEW_PLAYER = Player(vec2i(540, 540) * PIXEL, 5u, 3u, 0u, 0u, 0u, FULL_WELL, 0u, 0u);
const HIT_REACH = vec2i(3 * PIXEL);
const GRAZE_REACH = vec2i(24 * PIXEL);
const SHOT_REACH = vec2i(10 * PIXEL);
const SHIP_SPEED = 8 * PIXEL;
const FOCUSED_SPEED = 7 * PIXEL / 2;
/// Long enough to cross a wall and find a corridor.
const SAFE_TICKS = 180u;
const RELOAD_TICKS = 6u;
const GUNS = 2u;
const WELL_REACH = 170;
const WELL_DRAIN = 24u;
/// How long the wave of a bomb, or of a hit, takes to cross the field.
const WAVE_TICKS = 40u;

fn in_play() -> bool {
    return phase() == PHASE_PLAY && previous_player().life > 0u;
}

fn bombing() -> bool {
    return in_play() && pressed(BUTTON_BOMB) && previous_player().bombs > 0u;
}

fn ship_this_tick() -> Ship {
    let player = previous_player();
    var step = steered(select(SHIP_SPEED, FOCUSED_SPEED, held(BUTTON_FOCUS) || is_well_open(player)));
    if previous_game().autopilot { step = stride(autopilot_direction(player.at), FOCUSED_SPEED); }
    step = (on_screen(player.at + step) - player.at) * i32(in_play());

    // While it is safe after a hit, it could earn grazes from inside a wall.
    let solid = in_play() && !previous_game().ghost && !within(SAFE_TICKS, player.hit_at);
    return Ship(player.at, step, solid, solid, false);
}

fn wave_began_at(player: Player) -> u32 {
    return max(player.bombed_at, player.hit_at);
}

/// The river goes to the eye, as the guns do.
fn well_this_tick() -> Well {
    let player = previous_player();
    let wave_reach = select(0, i32(since(wave_began_at(player))) * WAVE_SPEED, within(WAVE_TICKS, wave_began_at(player)));
    let is_hit = within(2u, player.hit_at);
    return Well(well_reach(player, WELL_REACH), is_hit, player.held, angle_of(EYE - player.at), TURN / 7u, player.at, wave_reach);
}

fn close_kills(ship: vec2i) -> u32 {
    var kills = 0u;
    for (var slot = 0u; slot < extent(ENEMY_POOL); slot++) {
        let enemy = updated_enemy(slot);
        kills += u32(just_destroyed(enemy) && is_within(enemy.at - ship, CLOSE_KILL_REACH));
    }
    return kills;
}

fn next_player() -> Player {
    if starting() { return NEW_PLAYER; }
    var player = previous_player();
    if !in_play() { return player; }

    player.at += ship_this_tick().step;
    let wants_to_fire = asks_to_fire() || previous_game().autopilot;
    if wants_to_fire && !within(RELOAD_TICKS, player.fired_at) { player.fired_at = now(); }
    if bombing() {
        player.bombs -= 1u;
        player.bombed_at = now();
    }
    if total(BULLET_POOL)[TOUCHING] + total(ENEMY_POOL)[TOUCHING] > 0u {
        player.life -= 1u;
        player.hit_at = now();
    }
    // A hit keeps it closed for a while, or what has been spilled could be caught straight back.
    let wants_well = held(BUTTON_SPECIAL) && !within(WAVE_TICKS, player.hit_at);
    return with_well(player, wants_well, WELL_DRAIN, close_kills(player.at) * CHARGE_FOR_CLOSE_KILL);
}

fn new_shot(asked: Request) -> Shot {
    let ship = previous_player().at;
    let heading = fan(asked.index, GUNS, angle_of(EYE - ship), TURN / 30u);
    return Shot(true, ship + polar(heading, 30 * PIXEL), polar(heading, 24 * PIXEL));
}

/// The autopilot keeps to the middle of the nearest corridor. It dodges nothing else.
fn autopilot_direction(ship: vec2i) -> vec2i {
    let middle = corridor_at_safe_radius();
    let nearest = (angle_of(ship - EYE) - middle + SECTOR / 2u) % TURN / SECTOR;
    let astray = EYE + polar(middle + nearest * SECTOR, SAFE_RADIUS) - ship;
    return sign(astray) * vec2i(abs(astray) > vec2i(FOCUSED_SPEED / 2));
}

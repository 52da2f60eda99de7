// The ship.

/// The player's ship. @in(state)
struct Player {
    /// Centre, in field pixels. @axes(x, y) @bits(POSITION_BITS) @fraction(PIXEL_BITS)
    at: vec2i,
    /// How many more hits it can take. @bits(7)
    life: u32,
    /// How far it leans: negative in a climb, positive in a dive. @bits(5)
    bank: i32,
    /// When it was last hurt. @bits(TIME_BITS)
    hit_at: u32,
    /// When it last fired. @bits(TIME_BITS)
    fired_at: u32,
}

const NEW_PLAYER = Player(vec2i(300, 540) * PIXEL, 5u, 0, 0u, 0u);
const SHIP_SPEED = 9 * PIXEL;
/// Much smaller than the picture, so that a near miss feels like skill.
const SHIP_REACH = vec2i(18, 10) * PIXEL;
const FULL_BANK = 8;
const SAFE_TICKS = 100u;
const RELOAD_TICKS = 6u;

fn next_player() -> Player {
    var player = load_player();
    if player.life == 0u { return player; }

    var step = steered(SHIP_SPEED);
    if load_game().autopilot { step = stride(autopilot_direction(), SHIP_SPEED); }
    player.at = on_screen(player.at + step);
    player.bank += sign(sign(step.y) * FULL_BANK - player.bank);

    if firing() { player.fired_at = now(); }
    if ship_is_hit() {
        player.life -= 1u;
        player.hit_at = now();
    }
    return player;
}

fn firing() -> bool {
    let player = load_player();
    let wants_to = asks_to_fire() || load_game().autopilot;
    return wants_to && phase() == PHASE_PLAY && player.life > 0u && !within(RELOAD_TICKS, player.fired_at);
}

/// After a hit the ship is briefly out of reach, both to be hurt and to ram.
fn touches_ship(box: Box) -> bool {
    let player = load_player();
    let solid = phase() == PHASE_PLAY && player.life > 0u && !load_game().ghost && !within(SAFE_TICKS, player.hit_at);
    return solid && overlaps(box, Box(player.at, SHIP_REACH));
}

fn ship_is_hit() -> bool {
    for (var slot = 0u; slot < ENEMIES; slot++) {
        let enemy = load_enemy(slot);
        if enemy.alive && touches_ship(enemy_box(enemy)) { return true; }
    }
    for (var slot = 0u; slot < BULLETS; slot++) {
        let bullet = load_bullet(slot);
        if bullet.alive && touches_ship(bullet_box(bullet)) { return true; }
    }
    return false;
}

// The pass that writes the ledger, the struts, the autopilot's intents, the pickups and the blasts, and the rules of the last two.
//
// Both are rings. The n-th enemy ever to fall gets slot n of each, counting round and round, so a slot
// knows from the ledger's total whether its turn has come.

const PICKUPS: u32 = 64u;
const BLASTS: u32 = 16u;
const PICKUP_GEM: u32 = 0u;
const PICKUP_POWER: u32 = 1u;
const PICKUP_BOMB: u32 = 2u;
const PICKUP_LIFE: u32 = 3u;
const MAGNET_REACH = vec2i(230 * PIXEL);
const COLLECTING_REACH = vec2i(44 * PIXEL);
const BLAST_TICKS = 36u;

/// Something to collect. @pool(PICKUPS) @in(props)
struct Pickup {
    /// Whether this slot is in use.
    alive: bool,
    /// What it gives. @bits(2) @enum(PICKUP_)
    kind: u32,
    /// Centre, in field pixels. @axes(x, y) @bits(POSITION_BITS) @fraction(PIXEL_BITS)
    at: vec2i,
    /// Whether it is being drawn to the ship.
    drawn: bool,
    /// Whether the ship took it on this tick.
    taken: bool,
}

/// An explosion. @pool(BLASTS) @in(props)
struct Blast {
    /// Whether this slot is in use.
    alive: bool,
    /// The kind of enemy that it was. @bits(6) @enum(KIND_)
    kind: u32,
    /// Centre, in field pixels. @axes(x, y) @bits(POSITION_BITS) @fraction(PIXEL_BITS)
    at: vec2i,
    /// When the enemy fell. @bits(TIME_BITS)
    began_at: u32,
}

@fragment
fn update_props(@builtin(position) position: vec4f) -> @location(0) vec4u {
    let texel = vec2u(position.xy);
    let game = updated_game();
    let player = updated_player();
    if game.clock <= 1u { return vec4u(0u); }
    if game.phase == PHASE_PAUSED { return textureLoad(props_texture, texel, 0); }
    if holds_ledger(texel) { return pack_ledger(next_ledger(game, player), texel); }
    if holds_strut(texel) { return pack_strut(next_strut(strut_slot(texel), player), texel); }
    if holds_intent(texel) { return pack_intent(next_intent(intent_slot(texel)), texel); }

    let is_pickup = holds_pickup(texel);
    if !is_pickup && !holds_blast(texel) { return vec4u(0u); }
    let slot = select(blast_slot(texel), pickup_slot(texel), is_pickup);
    let enemy = fallen_enemy((slot - previous_ledger().fallen) % select(BLASTS, PICKUPS, is_pickup), game);
    if is_pickup { return pack_pickup(next_pickup(slot, enemy, game, player), texel); }
    return pack_blast(next_blast(slot, enemy, game), texel);
}

/// The `rank`-th to fall on this tick, marked as alive; or else an empty slot.
fn fallen_enemy(rank: u32, game: Game) -> Enemy {
    var earlier = 0u;
    for (var slot = 0u; slot < updated_plan().top[ENEMY_POOL]; slot++) {
        var enemy = updated_enemy(slot);
        if !falls(enemy, game) { continue; }
        enemy.alive = true;
        if earlier == rank { return enemy; }
        earlier += 1u;
    }
    return Enemy();
}

fn next_pickup(slot: u32, fallen: Enemy, game: Game, player: Player) -> Pickup {
    var pickup = previous_pickup(slot);
    if fallen.alive {
        let squad = squad_of(fallen);
        // A boss falls twice at its end, and drops this the first time.
        let is_last = member_of(fallen) + 1u == squad.count && (!is_boss(fallen.kind) || fallen.life > 0u);
        let prize = select(squad.drop, PICKUP_BOMB, squad.drop == PICKUP_LIFE && game.difficulty == DIFFICULTY_HARD);
        return Pickup(true, select(PICKUP_GEM, prize, is_last), fallen.at, false, false);
    }
    if !pickup.alive || pickup.at.x < -COLLECTING_REACH.x { return Pickup(); }

    let offset = player.at - pickup.at;
    pickup.drawn = player.life > 0u && (pickup.drawn || all(abs(offset) < MAGNET_REACH) || is_clearing(game, player));
    pickup.taken = pickup.drawn && all(abs(offset) < COLLECTING_REACH);
    pickup.alive = !pickup.taken;
    let drifted = inside_canyon(pickup.at - pixels(4, 0), 30 * PIXEL);
    pickup.at = select(drifted, pickup.at + polar(angle_of(offset), 20 * PIXEL), pickup.drawn);
    return pickup;
}

fn next_blast(slot: u32, fallen: Enemy, game: Game) -> Blast {
    if fallen.alive { return Blast(true, fallen.kind, fallen.at, game.clock); }
    let blast = previous_blast(slot);
    if is_recent(blast.began_at, blast_ticks(blast), game) { return blast; }
    return Blast();
}

fn blast_ticks(blast: Blast) -> u32 {
    return select(BLAST_TICKS, 2u * BLAST_TICKS, is_boss(blast.kind));
}

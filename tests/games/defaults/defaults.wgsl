// Only what the library requires.

/// The game. @in(state)
struct Game {
    /// Its phase.
    phase: u32,
    /// Its clock.
    clock: u32,
    /// Its buttons.
    buttons: u32,
    /// Its score.
    score: u32,
    /// When it ended.
    ended_at: u32,
    /// Whether it plays itself.
    autopilot: bool,
    /// Whether it is safe.
    ghost: bool,
}

/// The player. @in(state)
struct Player {
    /// When it last fired.
    fired_at: u32,
    /// When it was last hit.
    hit_at: u32,
}

const RELAYS: u32 = 2u;

fn next_game() -> Game { return Game(); }
fn next_player() -> Player { return Player(); }
fn ship_this_tick() -> Ship { return Ship(); }
fn game_wants() -> vec4u { return vec4u(1u); }
fn trail_head(slot: u32) -> Head { return Head(); }
fn new_trail(slot: u32) -> Trail { return Trail(); }
fn chart(slot: u32) -> Relay { return Relay(); }
fn rider() -> Rider { return Rider(); }
fn chart_time() -> u32 { return 0u; }

@fragment
fn no_walls() -> @location(0) vec4u {
    return vec4u(u32(wall_velocity().x));
}

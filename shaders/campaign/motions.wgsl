// The ways that a bullet can fly. ../lib/pools/motions.wgsl bakes them into a table.

const MOTION_STRAIGHT = 0u;
const MOTION_CURL_RIGHT = 1u;
const MOTION_CURL_LEFT = 2u;
/// Brakes, turns sharply, and gathers speed again.
const MOTION_SWERVE = 3u;
const MOTION_SWERVING = 4u;
const MOTION_SURGE = 5u;
/// Slows and quickens with each beat.
const MOTION_PULSE = 6u;
const MOTION_UPBEAT = 7u;
/// Is blown to the left.
const MOTION_WIND = 8u;
/// Goes wherever flock/flock.wgsl steers it.
const MOTION_FLOCKING = 9u;

fn motion(row: u32) -> Motion {
    switch row {
        case MOTION_CURL_RIGHT { return lasting(150u, curving(70, SAME_SPEED), MOTION_STRAIGHT); }
        case MOTION_CURL_LEFT { return lasting(150u, curving(-70, SAME_SPEED), MOTION_STRAIGHT); }
        case MOTION_SWERVE { return lasting(48u, curving(0, SAME_SPEED * 96 / 100), MOTION_SWERVING); }
        case MOTION_SWERVING { return lasting(1u, curving(i32(TURN / 9u), SAME_SPEED), MOTION_SURGE); }
        case MOTION_SURGE { return lasting(48u, curving(0, SAME_SPEED * 103 / 100), MOTION_STRAIGHT); }
        case MOTION_PULSE { return lasting(BEAT_TICKS / 2u, curving(0, SAME_SPEED * 10 / 11), MOTION_UPBEAT); }
        case MOTION_UPBEAT { return lasting(BEAT_TICKS / 2u, curving(0, SAME_SPEED * 11 / 10), MOTION_PULSE); }
        case MOTION_WIND { return Motion(vec2i(SAME_SPEED * 99 / 100, 0), vec2i(-PIXEL / 20, 0), 0u, 0u); }
        default { return STRAIGHT; }
    }
}

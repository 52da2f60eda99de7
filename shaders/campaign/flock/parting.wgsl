// How the flock parts round the ship's fire. Reads the shots; writes `alarms`.
//
// A bird cannot look at every shot. So the field is cut into squares, each square finds the shot that is nearest to it,
// and a bird flees only from the one that its square names.

const ALARM_SQUARE: i32 = 64;
const ALARMS_ACROSS: u32 = 30u;
const ALARMS_DOWN: u32 = 17u;
/// How near a shot must pass to frighten a bird, in pixels.
const FRIGHT_REACH = 60;

/// The nearest shot to a square of the field. @grid(ALARMS_ACROSS, ALARMS_DOWN) @in(alarms) @unit(ALARM_SQUARE)
struct Alarm {
    /// Whether any is near enough to matter.
    alive: bool,
    /// How far down the field it is. @bits(POSITION_BITS) @fraction(PIXEL_BITS)
    shot_y: i32,
}

@vertex
fn cover_alarms(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    let has_birds = updated_plan().top[BULLET_POOL] > FIRST_BIRD;
    return select(vec4f(0.0, 0.0, 0.0, 1.0), clip_position(quad_corner(vertex) * SCREEN), has_birds || updated_flock().alive);
}

@fragment
fn raise_alarms(@builtin(position) position: vec4f) -> @location(0) vec4u {
    let texel = vec2u(position.xy);
    let middle = (2 * alarm_at(texel) + 1) * (ALARM_SQUARE * PIXEL / 2);
    var alarm: Alarm;
    var nearest = (FRIGHT_REACH + ALARM_SQUARE / 2) * PIXEL;
    for (var slot = 0u; slot < updated_plan().top[SHOT_POOL]; slot++) {
        let shot = updated_shot(slot);
        // Birds hear it coming, so distance along its path counts for less.
        let distance = rough_length((shot.at + 2 * shot.velocity - middle) >> vec2u(1u, 0u));
        if shot.alive && distance < nearest {
            nearest = distance;
            alarm = Alarm(true, shot.at.y);
        }
    }
    return pack_alarm(alarm, texel);
}

/// Up or down, out of the shot's way. Each bird asks a little off its true place, which hides the squares' edges.
fn push_of_shots(at: vec2i, dice: u32) -> vec2i {
    let asked = (at >> vec2u(PIXEL_BITS)) + vec2i(vec2u(dice >> 5u, dice >> 11u) % 64u) - 32;
    let alarm = previous_alarm(vec2i(vec2u(max(asked, vec2i(0))) / u32(ALARM_SQUARE)));
    let offset = at.y - alarm.shot_y;
    let fright = max(FRIGHT_REACH * PIXEL - abs(offset), 0) * i32(alarm.alive);
    return vec2i(0, select(-fright, fright, offset >= 0) >> 3u);
}

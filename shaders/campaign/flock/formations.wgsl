// Formations: each gives a bird its place, from the middle of the flock. `dice` is the same for a bird all its life.

/// A sheet that folds and twists in three dimensions. It is thickest where it is seen edge on.
const FORMATION_WHEEL: u32 = 0u;
/// Arms that wind round the middle.
const FORMATION_SPIRAL: u32 = 1u;
/// The art of one of the forms.
const FORMATION_LIKENESS: u32 = 2u;
/// A band that twists round a hollow middle.
const FORMATION_WREATH: u32 = 3u;

const PERCHES_EACH = 4096u;
const PERCHES: u32 = COUNT_OF_FORM * PERCHES_EACH;

/// A cell of a form, picked at random. Brighter ones are picked more often, so that a likeness has its details. @pool(PERCHES) @in(perches)
struct Perch {
    /// From the middle of the grid. @axes(right, down) @bits(8)
    cell: vec2i,
}

@fragment
fn pick_perches(@builtin(position) position: vec4f) -> @location(0) vec4u {
    let texel = vec2u(position.xy);
    let slot = perch_slot(texel);
    for (var attempt = 0u; attempt < 200u; attempt++) {
        let dice = scramble(slot * 256u + attempt);
        let at = vec2i(vec2u(dice % 4096u * MATTER_WIDTH, (dice >> 12u) % 4096u * MATTER_HEIGHT) / 4096u);
        let art = art_of(slot / PERCHES_EACH, at);
        if art.a >= 128u && (art.r + art.g + art.b) / 2u > 40u + (dice >> 24u) * 3u / 4u {
            return pack_perch(Perch(at - MATTER_MIDDLE), texel);
        }
    }
    return vec4u(0u);
}

/// `size` is how far the side of the grid is from its middle, in pixels.
fn place_in_likeness(dice: u32, form: u32, size: i32) -> vec2i {
    let cell = load_perch(form * PERCHES_EACH + (dice >> 20u)).cell;
    let sixteenths = 16 * cell + vec2i(vec2u(dice >> 3u, dice >> 8u) % 24u) - 4;
    return sixteenths * ((size * (65536 / MATTER_MIDDLE.x)) >> 8u);
}

fn place_in_formation(dice: u32, flock: Flock) -> vec2i {
    if flock.formation == FORMATION_LIKENESS {
        let place = place_in_likeness(dice, flock.form, flock.size);
        // It beats its wings, or whatever it has.
        return place + vec2i(scaled(abs(place.y) >> 8u, sine(flock.time * 500u)) * 40, 0);
    }

    // Two numbers from 0 to 65535, which spread the birds over the formation.
    let along = dice >> 16u;
    let across = (dice >> 3u) % 8192u * 8u;
    var unit: vec2i;
    switch flock.formation {
        case FORMATION_SPIRAL { unit = on_spiral(along, across, dice % 3u, flock.time); }
        case FORMATION_WREATH { unit = on_wreath(along, across, flock.time); }
        default { unit = on_wheel(along, across, flock.time); }
    }
    return (unit * flock.size) >> vec2u(UNIT_BITS - PIXEL_BITS);
}

// Each of these is in `UNIT`s of the flock's size.

fn on_wheel(along: u32, across: u32, time: u32) -> vec2i {
    let taper = sine(along / 2u);
    let aside = scaled(i32(across / 2u) - UNIT, taper);
    let twist = along * 3u / 4u + time * 170u;
    let spine = vec2i(sine(along * 5u / 8u + time * 90u), sine(along + time * 130u) * 5 / 8);
    let fold = scaled(sine(across + along + time * 230u), taper) / 6;
    return spine * 3 / 4 + vec2i(scaled(aside, sine(twist)) / 3 + fold, scaled(aside, sine(twist + TURN / 4u)) / 2);
}

fn on_spiral(along: u32, across: u32, arm: u32, time: u32) -> vec2i {
    let width = scaled(i32(across / 8u), sine(along / 2u));
    return polar(arm * (TURN / 3u) + along * 5u / 8u + u32(width) - time * 80u, UNIT / 8 + i32(along) * 7 / 32);
}

fn on_wreath(along: u32, across: u32, time: u32) -> vec2i {
    let aside = scaled(i32(across / 8u) - UNIT / 4, sine(along * 3u + time * 300u));
    return polar(along + time * 70u, UNIT * 3 / 4 + aside + sine(along * 5u - time * 210u) / 12);
}

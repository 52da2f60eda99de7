// The flock: a hundred thousand birds and more, each of which is a small bullet, and so can hit and be caught like any other.
//
// No bird looks at another. Each has a place of its own in a formation, which it works out from its slot and the time, and
// flies towards that, some more eagerly than others. Their lag is what makes the flock stretch and fold. Shots push them
// aside. They keep to the slots from `FIRST_BIRD` up, and an empty one there hatches by itself, with no request.

const FIRST_BIRD = 16384u;
const MAX_BIRDS: u32 = BULLETS - FIRST_BIRD;
const BIRD_SIZE = 3u;
const BIRD_SPEED = 11 * PIXEL;
/// A bird steers once in this many ticks, and glides between.
const GLIDING_TICKS = 4u;
/// An empty slot has its turn to hatch once in this many ticks. A body that dissolves gives them all theirs sooner. Both are powers of two.
const HATCHING_TICKS = 256u;
const DISSOLVING_TICKS = 32u;

/// What the birds do on the coming tick. @in(scene)
struct Flock {
    /// Whether this section has any.
    alive: bool,
    /// How many there should be. @bits(18)
    birds: u32,
    /// How they fly. @bits(2) @enum(FORMATION_)
    formation: u32,
    /// For a likeness, what of. @bits(8) @enum(FORM_)
    form: u32,
    /// From its middle to its edge, in pixels. @bits(11)
    size: i32,
    /// Its middle. @axes(x, y) @bits(POSITION_BITS) @fraction(PIXEL_BITS)
    at: vec2i,
    /// The game's clock. @bits(TIME_BITS)
    time: u32,
    /// Whether empty slots may hatch.
    hatches: bool,
    /// The body that they hatch from, while it dissolves. @bits(8) @enum(FORM_)
    hatches_from: u32,
}

/// Where a section has no flock, any birds that are left over fly off to the right.
fn flocking_of(game: Game) -> Flocking {
    var found = Flocking(NOBODY, 0u, 0u, FORMATION_WHEEL, FORM_NONE, 200, vec2i(2600, 300), vec2i(0), false);
    for (var row = 0u; row < COUNT_OF_FLOCKING; row++) {
        let flocking = load_flocking(row);
        if flocking.section == game.section && ticks_of_quarters(flocking.bar) <= played(game) { found = flocking; }
    }
    return found;
}

struct ChangeOfBody {
    /// By the game's clock, or 0 for none.
    time: u32,
    dissolves: bool,
}

/// The last time in this section that the boss dissolved, or formed again.
fn change_of_body(game: Game) -> ChangeOfBody {
    var change: ChangeOfBody;
    for (var row = 0u; row < COUNT_OF_FLOCKING; row++) {
        let flocking = load_flocking(row);
        let time = game.began_at + ticks_of_quarters(flocking.bar);
        if flocking.section == game.section && time <= game.clock && flocking.dissolves != change.dissolves {
            change = ChangeOfBody(time, flocking.dissolves);
        }
    }
    return change;
}

fn flock_now(game: Game) -> Flock {
    let flocking = flocking_of(game);
    let is_here = flocking.section != NOBODY;
    let section = load_section(game.section);
    var at = flocking.at * PIXEL + figure_of_eight(flocking.reach, played(game));
    if is_here && section.part != PART_WAVES { at = updated_ledger().boss_at; }

    let change = change_of_body(game);
    let is_dissolving = change.dissolves && game.clock - change.time < DISSOLVING_TICKS;
    let body = select(FORM_NONE, load_squad(load_summary(game.section).first_squad).form, is_dissolving);
    let hatches = !is_clearing(game, updated_player());
    return Flock(is_here, flocking.birds, flocking.formation, flocking.form, flocking.size, at, game.clock, hatches, body);
}

fn reserved_bullets() -> u32 {
    let birds = flocking_of(updated_game()).birds;
    return select(0u, FIRST_BIRD + birds, birds > 0u);
}

/// One past the last slot that holds a bullet of the ordinary kind.
fn top_below_birds(flock: Flock) -> u32 {
    if !flock.alive { return total(BULLET_POOL)[TOP]; }
    var top = 0u;
    for (var group = 0u; group < FIRST_BIRD / GROUP_SLOTS; group++) {
        top = max(top, load_group(first_block(BULLET_POOL) / FAN_IN + group).tally[TOP]);
    }
    return top;
}

fn is_bird(bullet: Bullet) -> bool {
    return bullet.alive && bullet.motion == MOTION_FLOCKING && bullet.side == SIDE_HOSTILE;
}

/// The birds' rows of the texture are in bands of four, which take turns to steer. The pools have moved the rest straight on.
const BAND_SLOTS = 4u * 512u;
const BIRD_BAND_VERTICES: u32 = (MAX_BIRDS / BAND_SLOTS + GLIDING_TICKS - 1u) / GLIDING_TICKS * QUAD_VERTICES;

@vertex
fn cover_birds(@builtin(vertex_index) vertex: u32) -> BulletCover {
    let first = FIRST_BIRD + (vertex / QUAD_VERTICES * GLIDING_TICKS + now() % GLIDING_TICKS) * BAND_SLOTS;
    let band = cover(vertex, bullet_texel(first), bullet_texel(first + BAND_SLOTS - 1u), BULLETS_SIZE);
    return bullet_cover(select(vec4f(0.0, 0.0, 0.0, 1.0), band, first < extent(BULLET_POOL) && !paused() && !wiping()));
}

@fragment
fn steer_birds(given: BulletCover) -> @location(0) vec4u {
    let texel = vec2u(given.position.xy);
    let index = bullet_slot(texel) - FIRST_BIRD;
    let flock = previous_flock();
    let old = unpack_bullet(textureLoad(bullets_texture, texel, 0));
    if !old.alive && is_due_to_hatch(index, flock) { return pack_bullet(hatched(index, flock), texel); }
    if !is_bird(old) { discard; }
    return pack_bullet(next_bullet(steered_bird(index, old, flock), ship_of(given)), texel);
}

fn is_due_to_hatch(index: u32, flock: Flock) -> bool {
    let turn = (scramble(index) >> 8u) + flock.time / GLIDING_TICKS;
    let turns = select(HATCHING_TICKS, DISSOLVING_TICKS, flock.hatches_from != FORM_NONE) / GLIDING_TICKS;
    return index < flock.birds && flock.hatches && (turn & (turns - 1u)) == 0u;
}

fn hatched(index: u32, flock: Flock) -> Bullet {
    let dice = scramble(index);
    var at = flock.at + vec2i(vec2u(dice, dice >> 6u) % 64u) * PIXEL - 32 * PIXEL;
    if flock.hatches_from != FORM_NONE { at = flock.at + place_in_likeness(dice, flock.hatches_from, BODY_REACH.x / PIXEL); }
    let hue = HUE_VIOLET + (dice >> 16u) * (HUE_ROSE - HUE_VIOLET) / 65536u;
    return bullet_of(at, vec2i(0), MOTION_FLOCKING, BIRD_SIZE, hue);
}

fn steered_bird(index: u32, old: Bullet, flock: Flock) -> Bullet {
    let dice = scramble(index);
    let home = flock.at + place_in_formation(dice, flock);
    // They turn back at the top and the bottom of the field, where they would otherwise be lost.
    let to_home = vec2i(home.x, clamp(home.y, 30 * PIXEL, FIELD.y - 30 * PIXEL)) - old.at;
    if index >= flock.birds && is_within(to_home, 24) { return Bullet(); }

    let eagerness = 16 + i32(dice % 8u);
    let wanted = (to_home >> vec2u(8u)) * eagerness;
    var bird = old;
    bird.velocity += ((clamp(wanted, vec2i(-BIRD_SPEED), vec2i(BIRD_SPEED)) - old.velocity) >> vec2u(1u)) + push_of_shots(old.at, dice);
    return bird;
}

// How bullets look. They differ in outline and in brightness as well as in colour:
//
//   hurts, and can be caught   a white heart and a dark rim. Rice and needles point where they go, and stars change course.
//   hurts, and is heavy        a dark heart in a bright ring
//   is yours                   a small gold diamond, with no heart and no rim
//   is debris                  a dim square, in the colour that it had
//
// Each is one triangle, whose fragment shader works the outline out.

const RIM = vec3f(0.07, 0.02, 0.11);
const GOLD = vec3f(0.86, 0.6, 0.12);

// An outline is where `longer + pinch * shorter` is 1, for the two distances from the centre along its axes.
const PINCH_ROUND = -1.0;
const PINCH_SQUARE = 0.0;
const PINCH_DIAMOND = 1.0;
const PINCH_STAR = 1.9;

struct BulletStyle {
    /// Half its length and half its width, in field pixels.
    reach: vec2f,
    /// The way that it points.
    along: vec2f,
    pinch: f32,
    heart: vec3f,
    body: vec3f,
    edge: vec3f,
}

struct BulletCorner {
    @builtin(position) position: vec4f,
    /// The outline is 1 away.
    @location(0) from_centre: vec2f,
    /// With its pinch, and then how many of the screen's pixels make 1.
    @location(1) @interpolate(flat) heart: vec4f,
    @location(2) @interpolate(flat) body: vec4f,
    @location(3) @interpolate(flat) edge: vec3f,
}

/// Gold is the player's, so nothing that hurts is warmer than coral.
fn colour_of_hue(hue: u32) -> vec3f {
    if hue == HUE_GREEN { return vec3f(0.4, 1.0, 0.3); }
    let violet_to_rose = mix(vec3f(0.5, 0.34, 1.0), vec3f(1.0, 0.18, 0.5), saturate(f32(hue) / f32(HUE_ROSE)));
    return mix(violet_to_rose, vec3f(1.0, 0.36, 0.34), saturate((f32(hue) - f32(HUE_ROSE)) / f32(HUE_CORAL - HUE_ROSE)));
}

fn style_of(bullet: Bullet) -> BulletStyle {
    let velocity = in_pixels(bullet.velocity);
    let along = normalize(velocity + vec2f(0.0001, 0.0));
    if bullet.side == SIDE_LOOSE {
        let colour = colour_of_debris(bullet.hue);
        return BulletStyle(vec2f(3.0), vec2f(1.0, 0.0), PINCH_SQUARE, colour, colour, colour);
    }
    if bullet.side != SIDE_HOSTILE {
        return BulletStyle(vec2f(4.0 + 0.4 * length(velocity), 3.0), along, PINCH_DIAMOND, GOLD * 1.15, GOLD, GOLD * 0.7);
    }

    let colour = colour_of_hue(bullet.hue);
    var style = BulletStyle(vec2f(f32(bullet.size) / 2.0), along, PINCH_ROUND, vec3f(1.0), colour, RIM);
    if bullet.heavy {
        style.heart = RIM;
        style.body = mix(colour, vec3f(1.0), 0.65);
    }
    switch bullet.shape {
        case SHAPE_RICE { style.reach *= vec2f(1.4, 0.8); }
        case SHAPE_NEEDLE { style.reach *= vec2f(2.6, 0.6); }
        case SHAPE_STAR {
            style.reach *= 1.5;
            style.pinch = PINCH_STAR;
            style.along = rotated(along, f32(bullet.age) * 0.12);
        }
        default {}
    }
    return style;
}

fn bullet_corner(bullet: Bullet, is_shown: bool, vertex: u32) -> BulletCorner {
    let style = style_of(bullet);
    // However small the window, a bullet covers a pixel.
    let pixel = SCREEN.y / frame.size.y;
    let reach = max(style.reach, vec2f(0.7 * pixel));
    let from_centre = around_circle(vertex) * select(1.0, 1.42, style.pinch == PINCH_SQUARE);
    let offset = from_centre * reach * f32(is_shown);
    let centre = in_pixels(bullet.at) - in_pixels(bullet.velocity) * lag();
    let at = centre + offset.x * style.along + offset.y * vec2f(-style.along.y, style.along.x);
    // One of only a few pixels has no room for a rim.
    let edge = mix(style.body, style.edge, saturate(reach.y / pixel - 2.0));
    return BulletCorner(clip_position(at), from_centre, vec4f(style.heart, style.pinch), vec4f(style.body, reach.y / pixel), edge);
}

/// The birds have a pass of their own.
fn is_drawn_as_bullet(slot: u32, bullet: Bullet) -> bool {
    return bullet.alive && slot < BULLETS && (slot < FIRST_BIRD || !load_flock().alive);
}

@vertex
fn place_any_bullet(@builtin(instance_index) batch: u32, @builtin(vertex_index) vertex: u32) -> BulletCorner {
    let slot = batch * DOT_BATCH + vertex / 3u;
    let bullet = load_bullet(slot);
    return bullet_corner(bullet, is_drawn_as_bullet(slot, bullet), vertex);
}

/// These are drawn once more, over all that is gold, since they are what can still hit a ship whose well is open.
@vertex
fn place_heavy_bullet(@builtin(instance_index) batch: u32, @builtin(vertex_index) vertex: u32) -> BulletCorner {
    let slot = batch * DOT_BATCH + vertex / 3u;
    let bullet = load_bullet(slot);
    let is_needed = batch < load_scene().heavy_batches && bullet.heavy && bullet.side == SIDE_HOSTILE;
    return bullet_corner(bullet, is_needed && is_drawn_as_bullet(slot, bullet), vertex);
}

@fragment
fn bullet_colour(corner: BulletCorner) -> @location(0) vec4f {
    let sides = abs(corner.from_centre);
    let pinch = corner.heart.w;
    let sharpness = corner.body.w;
    let out = select(max(sides.x, sides.y) + pinch * min(sides.x, sides.y), length(sides), pinch < 0.0);
    let inner = mix(corner.heart.rgb, corner.body.rgb, saturate((out - 0.48) * sharpness + 0.5));
    let colour = mix(inner, corner.edge, saturate((out - 0.82) * sharpness + 0.5));
    return vec4f(colour, 1.0) * saturate((1.0 - out) * sharpness);
}

// Birds. A software driver has time for only a point each.

const BIRD_BATCHES: u32 = MAX_BIRDS / DOT_BATCH;
const BIRD_POINTS: u32 = DOT_BATCH;

struct BirdCorner {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat) colour: vec3f,
}

/// A bird catches the light as it turns, so that waves of brightness run through the flock.
fn bird_corner(index: u32, tip: vec2f) -> BirdCorner {
    let bird = load_bullet(FIRST_BIRD + index);
    let velocity = in_pixels(bird.velocity);
    let along = normalize(velocity + vec2f(-0.01, 0.0));
    let at = in_pixels(bird.at) - velocity * lag() + tip.x * along + tip.y * vec2f(-along.y, along.x);
    let colour = mix(colour_of_hue(bird.hue), vec3f(1.0), 0.3 - 0.28 * along.y);
    let is_shown = bird.alive && load_flock().alive;
    return BirdCorner(clip_position(select(-SCREEN, at, is_shown)), select(GOLD, colour, bird.side == SIDE_HOSTILE));
}

@vertex
fn place_bird_point(@builtin(instance_index) batch: u32, @builtin(vertex_index) vertex: u32) -> BirdCorner {
    return bird_corner(batch * DOT_BATCH + vertex, vec2f(0.0));
}

@vertex
fn place_bird_triangle(@builtin(instance_index) batch: u32, @builtin(vertex_index) vertex: u32) -> BirdCorner {
    let corner = vertex % 3u;
    return bird_corner(batch * DOT_BATCH + vertex / 3u, select(vec2f(-1.6, select(-1.3, 1.3, corner == 1u)), vec2f(2.4, 0.0), corner == 0u));
}

@fragment
fn bird_colour(corner: BirdCorner) -> @location(0) vec4f {
    return vec4f(corner.colour, 1.0);
}

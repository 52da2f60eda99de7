// @library
// The maths that all four curves share. It is in integers, so a tick collides with the very points
// that a draw pass draws. A parameter `t` runs from 0 to UNIT.

/// `value` times `t`, in two halves because the whole product would not fit.
fn times(value: vec2i, t: i32) -> vec2i {
    return (value >> vec2u(UNIT_BITS)) * t + (((value & vec2i(UNIT - 1)) * t + UNIT / 2) >> vec2u(UNIT_BITS));
}

fn between(a: vec2i, b: vec2i, t: i32) -> vec2i {
    return a + times(b - a, t);
}

/// `part` of `whole` as a `t`, kept from 0 to UNIT. Both are scaled down until the product fits.
fn fraction(part: i32, whole: i32) -> i32 {
    var both = vec2u(vec2i(clamp(part, 0, max(whole, 1)), max(whole, 1)));
    both >>= vec2u(dot(vec4u(vec4u(both.y) >= vec4u(1u << 17u, 1u << 21u, 1u << 25u, 1u << 29u)), vec4u(4u)));
    return i32((both.x << UNIT_BITS) / both.y);
}

fn quadratic(a: vec2i, control: vec2i, b: vec2i, t: i32) -> vec2i {
    return between(between(a, control, t), between(control, b, t), t);
}

/// A Catmull-Rom spline from `a` to `b`, as the cubic Bézier curve that it is.
fn spline(before: vec2i, a: vec2i, b: vec2i, after: vec2i, t: i32) -> vec2i {
    let leaving = a + times(b - before, UNIT / 6);
    let arriving = b - times(after - a, UNIT / 6);
    return between(quadratic(a, leaving, arriving, t), quadratic(leaving, arriving, b, t), t);
}

/// In quarters of a pixel, so that two can be multiplied.
fn coarse(offset: vec2i) -> vec2i {
    return (offset + PIXEL / 8) >> vec2u(PIXEL_BITS - 2u);
}

/// An offset's length: its extent along its own direction.
fn length_of(offset: vec2i) -> i32 {
    let angle = angle_of(offset);
    return times(offset.xx, sine(angle + TURN / 4u)).x + times(offset.yy, sine(angle)).x;
}

/// A straight piece with round ends, whose radius changes evenly from one end to the other.
struct Stroke {
    a: vec2i,
    b: vec2i,
    radii: vec2i,
}

/// How far along a stroke it comes nearest to a point.
fn nearest_t(stroke: Stroke, point: vec2i) -> i32 {
    let along = coarse(stroke.b - stroke.a);
    return fraction(dot(coarse(point - stroke.a), along), dot(along, along));
}

/// Whether a circle touches a stroke.
fn covers(stroke: Stroke, centre: vec2i, radius: i32) -> bool {
    let t = nearest_t(stroke, centre);
    let apart = coarse(centre - between(stroke.a, stroke.b, t));
    let reach = coarse(between(stroke.radii.xx, stroke.radii.yy, t) + radius).x;
    return dot(apart, apart) < reach * reach;
}

/// Whether a circle touches a stroke anywhere on its way from `start` to `end`, however fast it goes.
fn sweeps(stroke: Stroke, start: vec2i, end: vec2i, radius: i32) -> bool {
    let path = Stroke(start, end, vec2i(radius));
    let crosses_over = side(stroke, start) * side(stroke, end) < 0 && side(path, stroke.a) * side(path, stroke.b) < 0;
    return crosses_over || covers(stroke, start, radius) || covers(stroke, end, radius)
        || covers(path, stroke.a, stroke.radii.x) || covers(path, stroke.b, stroke.radii.y);
}

fn side(stroke: Stroke, point: vec2i) -> i32 {
    let along = coarse(stroke.b - stroke.a);
    return sign(dot(vec2i(-along.y, along.x), coarse(point - stroke.a)));
}

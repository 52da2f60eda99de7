// @library
// Drawing a stroke: a quad round it, in which each pixel measures its distance as `covers` does.
// Round ends make round joins, so a run of strokes cannot pinch or twist, even where it turns back.

struct StrokeCorner {
    @builtin(position) position: vec4f,
    /// Along the stroke from its first end, and across it, in field pixels.
    @location(0) local: vec2f,
    /// Its length, and its radius at each end.
    @location(1) @interpolate(flat) size: vec3f,
    @location(2) @interpolate(flat) first_colour: vec3f,
    @location(3) @interpolate(flat) last_colour: vec3f,
}

/// How many field pixels a pixel of the screen is.
fn pixel_size() -> f32 {
    return SCREEN.y / frame.size.y;
}

/// A stroke of no length may point any way.
fn direction_of(offset: vec2f) -> vec2f {
    return select(vec2f(1.0, 0.0), offset / max(length(offset), 1e-6), length(offset) > 1e-6);
}

/// One with no radius is not drawn.
fn stroke_corner(stroke: Stroke, vertex: u32, first_colour: vec3f, last_colour: vec3f) -> StrokeCorner {
    let offset = in_pixels(stroke.b - stroke.a);
    let radii = in_pixels(stroke.radii);
    let reach = max(radii.x, radii.y) + pixel_size();
    let is_shown = any(radii > vec2f(0.0));
    let local = mix(vec2f(-reach), vec2f(length(offset) + reach, reach), quad_corner(vertex)) * f32(is_shown);
    let along = direction_of(offset);
    let at = in_pixels(stroke.a) + along * local.x + vec2f(-along.y, along.x) * local.y;
    return StrokeCorner(clip_position(at), local, vec3f(length(offset), radii), first_colour, last_colour);
}

/// How far along its stroke a pixel's nearest point is, from 0 to 1.
fn stroke_t(corner: StrokeCorner) -> f32 {
    return saturate(corner.local.x / max(corner.size.x, 1e-6));
}

/// How far a pixel is from its stroke's middle line.
fn stroke_distance(corner: StrokeCorner) -> f32 {
    return length(corner.local - vec2f(stroke_t(corner) * corner.size.x, 0.0));
}

/// The share of a pixel that is covered by a band, `distance` from its middle. A hairline fades away.
fn coverage(distance: f32, radius: f32) -> f32 {
    return min(saturate(0.5 + (radius - distance) / pixel_size()), 2.0 * radius / pixel_size());
}

@fragment
fn strokes(corner: StrokeCorner) -> @location(0) vec4f {
    let t = stroke_t(corner);
    let colour = mix(corner.first_colour, corner.last_colour, t);
    return vec4f(colour, 1.0) * coverage(stroke_distance(corner), mix(corner.size.y, corner.size.z, t));
}

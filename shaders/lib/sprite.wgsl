// @library
// Sprites: the pictures that the manifest names, placed on the field. A draw pass lists functions that return one as its `layers`.

/// Whether art that is enlarged is blurred, rather than showing its pixels as squares. @default
const SMOOTH_SPRITES = false;

struct Sprite {
    art: Art,
    centre: vec2f,
    /// Zero hides the sprite, and a negative side mirrors it.
    size: vec2f,
    /// Clockwise, in radians.
    angle: f32,
    /// Multiplies the premultiplied colour. With no alpha, the sprite adds light.
    tint: vec4f,
    /// How far the colour is washed towards white.
    flash: f32,
}

fn sprite(art: Art, centre: vec2f) -> Sprite {
    return Sprite(art, centre, art.size, 0.0, vec4f(1.0), 0.0);
}

/// A rectangle of one colour.
fn slab(centre: vec2f, size: vec2f, colour: vec4f) -> Sprite {
    return Sprite(SOLID_ART, centre, size, 0.0, colour, 0.0);
}

fn enlarged(drawn: Sprite, factor: f32) -> Sprite {
    var result = drawn;
    result.size *= factor;
    return result;
}

fn tinted(drawn: Sprite, tint: vec4f) -> Sprite {
    var result = drawn;
    result.tint *= tint;
    return result;
}

fn shown_if(condition: bool, drawn: Sprite) -> Sprite {
    var result = drawn;
    result.size *= f32(condition);
    return result;
}

fn art_frame(art: Art, index: u32) -> Art {
    let place = vec2u(index % art.columns, index / art.columns);
    return Art(art.corner + vec2f(place) * art.size, art.size, art.columns);
}

fn rotated(offset: vec2f, angle: f32) -> vec2f {
    return offset * cos(angle) + vec2f(-offset.y, offset.x) * sin(angle);
}

/// The middles of a frame's first and last pixels. A lookup keeps between them, so that tiles meet without a seam.
fn art_bounds(art: Art) -> vec4f {
    return vec4f(art.corner + 0.5, art.corner + art.size - 0.5);
}

/// `point` is in the sheet's pixels.
fn sprite_colour(point: vec2f, bounds: vec4f, tint: vec4f, flash: f32) -> vec4f {
    var looked_at = point;
    if !SMOOTH_SPRITES {
        // Only a pixel of the screen that lies across the edge between two of the art's gets a mix of them.
        let edge = round(point);
        looked_at = edge + clamp((point - edge) / clamp(fwidth(point), vec2f(0.001), vec2f(1.0)), vec2f(-0.5), vec2f(0.5));
    }
    let size = vec2f(textureDimensions(sprite_sheet));
    let colour = textureSampleLevel(sprite_sheet, bilinear, clamp(looked_at, bounds.xy, bounds.zw) / size, 0.0);
    return mix(colour, vec4f(colour.a), flash) * tint;
}

// A sprite as a quad: six vertices, and no vertex buffer.

struct SpriteCorner {
    @builtin(position) position: vec4f,
    @location(0) point: vec2f,
    @location(1) @interpolate(flat) bounds: vec4f,
    @location(2) @interpolate(flat) tint: vec4f,
    @location(3) @interpolate(flat) flash: f32,
}

fn sprite_corner(drawn: Sprite, vertex: u32) -> SpriteCorner {
    let within = quad_corner(vertex);
    let at = drawn.centre + rotated((within - 0.5) * drawn.size, drawn.angle);
    let point = drawn.art.corner + within * drawn.art.size;
    return SpriteCorner(clip_position(at), point, art_bounds(drawn.art), drawn.tint, drawn.flash);
}

@fragment
fn sprites(corner: SpriteCorner) -> @location(0) vec4f {
    return sprite_colour(corner.point, corner.bounds, corner.tint, corner.flash);
}

// Its shape, for the inspector: the same quad, but writing its slot's id wherever it is solid.

struct ShapeCorner {
    @builtin(position) position: vec4f,
    @location(0) point: vec2f,
    @location(1) @interpolate(flat) bounds: vec4f,
    @location(2) @interpolate(flat) id: u32,
}

/// A sprite that only adds light has no shape.
fn shape_corner(drawn: Sprite, vertex: u32, id: u32) -> ShapeCorner {
    let corner = sprite_corner(shown_if(drawn.tint.a > 0.0, drawn), vertex);
    return ShapeCorner(corner.position, corner.point, corner.bounds, id);
}

@fragment
fn sprite_ids(corner: ShapeCorner) -> @location(0) u32 {
    if sprite_colour(corner.point, corner.bounds, vec4f(1.0), 0.0).a < 0.35 { discard; }
    return corner.id;
}

// Sprites: pictures from the atlas, placed on the field.

/// One frame in the atlas, in its pixels. Further frames follow to the right.
struct Art {
    corner: vec2f,
    size: vec2f,
}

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

/// A rectangle of one colour, stretched from the solid middle of a glow.
fn slab(centre: vec2f, size: vec2f, colour: vec4f) -> Sprite {
    return Sprite(Art(ART_GLOW.corner + ART_GLOW.size / 2.0, vec2f(1.0)), centre, size, 0.0, colour, 0.0);
}

fn shown_if(condition: bool, drawn: Sprite) -> Sprite {
    var result = drawn;
    result.size *= f32(condition);
    return result;
}

fn art_frame(art: Art, index: u32) -> Art {
    return Art(art.corner + vec2f(art.size.x * f32(index), 0.0), art.size);
}

fn rotated(offset: vec2f, angle: f32) -> vec2f {
    return offset * cos(angle) + vec2f(-offset.y, offset.x) * sin(angle);
}

/// Where in the atlas image a point of the art is, given from (0, 0) to (1, 1).
fn atlas_point(art: Art, within: vec2f) -> vec2f {
    // Half a pixel in from each edge, so that tiles meet without a seam.
    return (art.corner + 0.5 + within * (art.size - 1.0)) / vec2f(textureDimensions(atlas_image));
}

fn sprite_colour(point: vec2f, tint: vec4f, flash: f32) -> vec4f {
    let colour = textureSampleLevel(atlas_image, bilinear, point, 0.0);
    return mix(colour, vec4f(colour.a), flash) * tint;
}

// A sprite as a quad: six vertices, and no vertex buffer.

struct SpriteCorner {
    @builtin(position) position: vec4f,
    @location(0) point: vec2f,
    @location(1) @interpolate(flat) tint: vec4f,
    @location(2) @interpolate(flat) flash: f32,
}

fn sprite_corner(drawn: Sprite, vertex: u32) -> SpriteCorner {
    let within = quad_corner(vertex);
    let at = drawn.centre + rotated((within - 0.5) * drawn.size, drawn.angle);
    return SpriteCorner(clip_position(at), atlas_point(drawn.art, within), drawn.tint, drawn.flash);
}

@fragment
fn sprites(corner: SpriteCorner) -> @location(0) vec4f {
    return sprite_colour(corner.point, corner.tint, corner.flash);
}

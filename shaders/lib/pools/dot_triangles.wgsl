// @library
// Drawing each bullet as one triangle round its dot, which takes half the vertices of a quad. The dots are those of dots.wgsl.

const DOT_TRIANGLE_VERTICES: u32 = DOT_BATCH * 3u;

struct DotTriangleCorner {
    @builtin(position) position: vec4f,
    /// The dot's edge is 1 away.
    @location(0) from_centre: vec2f,
    /// The centre of its picture on the sheet, and then its radius there.
    @location(1) @interpolate(flat) cell: vec3f,
}

/// A corner of a triangle round the square that a dot's quad would cover.
fn around_square(vertex: u32) -> vec2f {
    return select(vec2f(-1.0), vec2f(3.0), vec2u(vertex % 3u) == vec2u(1u, 2u));
}

/// The same round only the circle, which is a third smaller. It would clip the corners of a dot that is a pixel or two wide.
fn around_circle(vertex: u32) -> vec2f {
    let corner = vertex % 3u;
    return select(vec2f(select(-1.7321, 1.7321, corner == 2u), 1.0), vec2f(0.0, -2.0), corner == 0u);
}

fn bullet_triangle(batch: u32, vertex: u32, from_centre: vec2f) -> DotTriangleCorner {
    let slot = batch * DOT_BATCH + vertex / 3u;
    let bullet = load_bullet(slot);
    let place = dot_place(bullet.at, bullet.velocity, bullet_look(bullet));
    let radius = place.diameter / 2.0 * f32(bullet.alive && slot < BULLETS);
    let cell = vec3f(place.cell_centre, place.cell_diameter / 2.0);
    return DotTriangleCorner(clip_position(place.centre + from_centre * radius), from_centre, cell);
}

@vertex
fn place_bullet_triangle(@builtin(instance_index) batch: u32, @builtin(vertex_index) vertex: u32) -> DotTriangleCorner {
    return bullet_triangle(batch, vertex, around_square(vertex));
}

/// The triangle's tips would reach into the sheet's next cells.
@fragment
fn triangle_dots(corner: DotTriangleCorner) -> @location(0) vec4f {
    let point = corner.cell.xy + corner.from_centre * corner.cell.z;
    return textureSample(dots_image, bilinear, point / DOT_SHEET) * f32(all(abs(corner.from_centre) <= vec2f(1.0)));
}

// What a game is given if it has a streamed sound.

/// What that sound's fragment shader takes. The host bakes a few ticks at a time.
struct SongPlace {
    /// A row for each tick, and a texel for each of its samples.
    @builtin(position) position: vec4f,
    /// How far into the song the first row is.
    @location(0) @interpolate(flat) first_tick: u32,
    /// The outbox's `song`.
    @location(1) @interpolate(flat) song: u32,
}

/// The host says which strip of which song it wants by the instance that it draws. A strip is 8 ticks.
@vertex
fn place_song_strip(@builtin(vertex_index) vertex: u32, @builtin(instance_index) instance: u32) -> SongPlace {
    let corner = vec4f(select(-1.0, 3.0, vertex == 1u), select(-1.0, 3.0, vertex == 2u), 0.0, 1.0);
    return SongPlace(corner, instance / 128u * 8u, instance % 128u);
}

// Plays whichever song and layers `--set` asks for.

/// What is heard. @in(state)
struct Outbox {
    /// Always the songs. @bits(2) @enum(SOUND_)
    music: u32,
    /// Which one. @bits(7) @enum(SONG_)
    song: u32,
    /// How far into it.
    music_tick: u32,
    /// From 0 to 10. @axes(layer_1, layer_2, layer_3) @bits(4)
    layers: vec3u,
}

@fragment
fn tick(@builtin(position) position: vec4f) -> @location(0) vec4u {
    var outbox = load_outbox();
    outbox.music = SOUND_SONGS;
    outbox.music_tick += 1u;
    return pack_outbox(outbox, vec2u(position.xy));
}

// @library
// The music, written as lib/sound/song.wgsl explains. A game's manifest lists the songs that it plays.

/// Ticks to a beat, and to a bar, of every song but the title's: 150 beats a minute.
const BEAT_TICKS = 24u;
const BAR_TICKS = 4u * BEAT_TICKS;

/// Slow, for the menu and the ending.
@fragment
fn title_song(@builtin(position) texel: vec4f) -> @location(0) u32 {
    var song: Song;
    song.beat = 36u;
    song.key = -2.0;
    song.timbre = 2.0;
    song.form = 0x2323u;
    song.verse = Phrase(0x16371645u, array(
        0x50008070u, 0x60005030u, 0x50007080u, 0x900000f0u,
        0x80007050u, 0x60008060u, 0x40006080u, 0x700050f0u,
    ));
    song.chorus = Phrase(0x67316455u, array(
        0xa0009080u, 0x90007090u, 0xc000a070u, 0x800000f0u,
        0xa000c0d0u, 0xb000a080u, 0x9000c000u, 0x900000f0u,
    ));
    song.bass = 0x10000050u;
    song.kick = 0x60000030u;
    song.snare = 0x00000000u;
    song.hat = 0x00200020u;
    return performed(song, texel);
}

/// Wide and hopeful.
@fragment
fn space_song(@builtin(position) texel: vec4f) -> @location(0) u32 {
    var song: Song;
    song.beat = BEAT_TICKS;
    song.key = 0.0;
    song.timbre = 1.0;
    song.form = 0x2313u;
    song.verse = Phrase(0x11671145u, array(
        0x500809a0u, 0x90805000u, 0x600809a0u, 0xb0a09070u,
        0x500809a0u, 0xc0a08000u, 0xb00a0080u, 0x90007050u,
    ));
    song.chorus = Phrase(0x67314567u, array(
        0xa0a0c0d0u, 0xb0090079u, 0xc00a00c0u, 0xa0908000u,
        0xb0b0d0b0u, 0xc0090070u, 0x8090a0c0u, 0xb00090f0u,
    ));
    song.bass = 0x11811815u;
    song.kick = 0x90009060u;
    song.snare = 0x00900090u;
    song.hat = 0x48484848u;
    return performed(song, texel);
}

/// A kick on every beat, for the ribbons to arrive on.
@fragment
fn canyon_song(@builtin(position) texel: vec4f) -> @location(0) u32 {
    var song: Song;
    song.beat = BEAT_TICKS;
    song.key = -7.0;
    song.timbre = 3.0;
    song.form = 0x2313u;
    song.verse = Phrase(0x11371147u, array(
        0x80578078u, 0xa0870500u, 0x70357057u, 0x90740200u,
        0x80578078u, 0xa0bc0a80u, 0xb0860468u, 0x900070f0u,
    ));
    song.chorus = Phrase(0x44116711u, array(
        0xb00b08bdu, 0xb0806000u, 0xc00c0aceu, 0xc0a08000u,
        0xd0ca08a0u, 0xb0a90790u, 0x8000a0c0u, 0x800000f0u,
    ));
    song.bass = 0xf1f8f1f5u;
    song.kick = 0x90909090u;
    song.snare = 0x00700070u;
    song.hat = 0x09090909u;
    return performed(song, texel);
}

/// A march.
@fragment
fn fortress_song(@builtin(position) texel: vec4f) -> @location(0) u32 {
    var song: Song;
    song.beat = BEAT_TICKS;
    song.key = -5.0;
    song.timbre = 2.0;
    song.form = 0x2313u;
    song.verse = Phrase(0x11651145u, array(
        0x10130154u, 0x30201000u, 0x30360386u, 0x50007050u,
        0x80870857u, 0x80a09080u, 0xb0a08060u, 0x50007090u,
    ));
    song.chorus = Phrase(0x67116755u, array(
        0xa0008060u, 0xb0009070u, 0xc0a80ac0u, 0xe0c0a000u,
        0xd000c0a0u, 0xb000d0b0u, 0xc0009070u, 0x9a9070f0u,
    ));
    song.bass = 0x11f11f11u;
    song.kick = 0x90079000u;
    song.snare = 0x00900094u;
    song.hat = 0x75757575u;
    return performed(song, texel);
}

/// No room to breathe.
@fragment
fn battle_song(@builtin(position) texel: vec4f) -> @location(0) u32 {
    var song: Song;
    song.beat = BEAT_TICKS;
    song.key = -4.0;
    song.timbre = 1.0;
    song.form = 0x2323u;
    song.verse = Phrase(0x11671145u, array(
        0x85858a98u, 0x5858cba9u, 0xa6a6adcau, 0xb7b79bedu,
        0xc0a8c0a8u, 0xcdca8050u, 0xb086b086u, 0xc0979ce0u,
    ));
    song.chorus = Phrase(0x45116755u, array(
        0xb00d00b0u, 0xc00e00c0u, 0xc0ba0980u, 0x58ac0ac0u,
        0xd00c00a0u, 0xb00d00e0u, 0xc0e0c090u, 0x7597c9e0u,
    ));
    song.bass = 0x18181818u;
    song.kick = 0x90909097u;
    song.snare = 0x00904090u;
    song.hat = 0x68686868u;
    return performed(song, texel);
}

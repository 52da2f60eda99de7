// @library
// The band. No sample can see another, so each works out for itself where it is in the song, which notes are sounding
// there, and how long ago they began.

/// Where in a song a sample is.
struct Moment {
    passage: Passage,
    /// The line of the passage, and the tune's there.
    line: u32,
    tune: Tune,
    /// From the start of that line.
    samples: u32,
    step: u32,
    step_samples: u32,
}

fn moment_of(song: Song, sample: u32) -> Moment {
    let step_samples = song.step_ticks * SAMPLES_PER_TICK;
    let line_samples = BARS_IN_LINE * song.steps * step_samples;
    let lines = sample / line_samples;
    var number = lines / LINES_IN_PASSAGE;
    if number > 0u { number = 1u + (number - 1u) % (song.passages - 1u); }

    let passage = load_passage(song.first + number);
    let line = lines % LINES_IN_PASSAGE;
    let samples = sample % line_samples;
    return Moment(passage, line, load_tune(passage.tune + line), samples, samples / step_samples, step_samples);
}

fn letter_of(word: u32, place: u32) -> u32 {
    return (word >> (4u * (place % 8u))) & 15u;
}

fn letter_at(letters: vec4u, step: u32) -> u32 {
    return letter_of(letters[step / 8u % 4u], step);
}

struct Note {
    letter: u32,
    /// The step on which it began, and the seconds since.
    first_step: u32,
    t: f32,
    /// 1 while it is held, and falling to 0 just before the next, which would otherwise click.
    gate: f32,
}

/// The one that began on this step, and lasts until just before that one.
fn note_between(first_step: u32, end_step: u32, letter: u32, moment: Moment) -> Note {
    let t = seconds_of(moment.samples - first_step * moment.step_samples);
    return Note(letter, first_step, t, saturate(seconds_of(end_step * moment.step_samples - moment.samples) * 120.0));
}

fn note_of(letters: vec4u, song: Song, moment: Moment) -> Note {
    var first = moment.step;
    while first > 0u && letter_at(letters, first) == HOLD { first -= 1u; }
    let next = moment.step + 1u;
    let goes_on = next < BARS_IN_LINE * song.steps && letter_at(letters, next) == HOLD;
    return note_between(first, next + u32(goes_on), letter_at(letters, first), moment);
}

/// The root of the chord at a step, as the nearest degree of the scale to its first: from -3 to 3.
fn root_at(step: u32, song: Song, moment: Moment) -> i32 {
    return i32((letter_of(moment.tune.chords, step / song.steps) + 3u) % 7u) - 3;
}

/// `degree` counts from the scale's first note, and 7 is an octave.
fn hertz_of(degree: i32, song: Song, moment: Moment) -> f32 {
    // Division rounds towards zero, so this keeps to positive numbers.
    const OCTAVES_BELOW = 8;
    let raised = u32(degree + 7 * OCTAVES_BELOW);
    let semitones = i32(letter_of(song.scale, raised % 7u) + raised / 7u * 12u) - 12 * (OCTAVES_BELOW + 1);
    return pitch(f32(semitones + song.key + moment.passage.shift));
}

/// `raised` is how many degrees above its letter the note is played.
fn note_sound(voice: u32, note: Note, raised: i32, song: Song, moment: Moment) -> f32 {
    let hertz = hertz_of(i32(note.letter) - i32(FIRST_DEGREE) + raised, song, moment);
    return voice_sound(load_voice(voice), hertz, note.t) * note.gate * f32(note.letter > REST);
}

/// The tune, any harmony, and two echoes. An echo is the tune again, as it was a while ago.
fn lead_sound(song: Song, sample: u32) -> vec2f {
    const ECHO_STEPS = 3u;
    var level = vec2f(0.0);
    for (var part = 0u; part < 4u; part++) {
        let is_harmony = part == 3u;
        let delay = select(part, 0u, is_harmony) * ECHO_STEPS * song.step_ticks * SAMPLES_PER_TICK;
        let moment = moment_of(song, sample - min(delay, sample));
        let passage = moment.passage;
        let raised = 7 * passage.octave - select(0, i32(passage.harmony), is_harmony);
        var ears = array(vec2f(1.0), vec2f(0.3, 0.08), vec2f(0.04, 0.17), vec2f(0.35, 0.6) * f32(passage.harmony > 0u));
        level += ears[part] * note_sound(passage.lead, note_of(moment.tune.notes, song, moment), raised, song, moment);
    }
    return level;
}

fn riff_sound(riff: u32, voice: u32, octave: i32, song: Song, moment: Moment) -> f32 {
    let note = note_of(load_riff(riff).notes, song, moment);
    return note_sound(voice, note, root_at(note.first_step, song, moment) + 7 * octave, song, moment);
}

/// The chord, held for its bar, and a little out of tune between the ears.
fn chord_sound(voice: Voice, octave: i32, song: Song, moment: Moment) -> vec2f {
    let first_step = moment.step / song.steps * song.steps;
    let note = note_between(first_step, first_step + song.steps, FIRST_DEGREE, moment);
    var level = vec2f(0.0);
    for (var third = 0; third < 3; third++) {
        let hertz = hertz_of(root_at(first_step, song, moment) + 2 * third + 7 * octave, song, moment);
        level += vec2f(voice_sound(voice, hertz * 0.997, note.t), voice_sound(voice, hertz * 1.003, note.t));
    }
    return level * note.gate;
}

fn kit_sound(song: Song, moment: Moment) -> vec2f {
    let groove = select(moment.passage.groove, moment.passage.fill, moment.line == LINES_IN_PASSAGE - 1u);
    var level = vec2f(0.0);
    for (var row = 0u; row < DRUMS_IN_GROOVE; row++) {
        let drum = load_groove(groove + row);
        let hit = note_of(drum.hits, song, moment);
        let through = f32(hit.first_step % song.steps) / f32(song.steps);
        level += drum_sound(drum.drum, hit.t, through) * hit.gate * f32(hit.letter) / 9.0;
    }
    // A passage that has drums opens with a cymbal.
    if moment.line == 0u && moment.passage.groove != 0u { level += cymbal_sound(seconds_of(moment.samples)); }
    return level;
}

// The layers, which the host mixes in as loudly as the game asks. They follow the chords, so they fit any song.

/// High notes of the chord, one to a step, from side to side.
fn glitter_sound(song: Song, moment: Moment) -> vec2f {
    const CLIMB = 0x49724720u;
    let note = note_between(moment.step, moment.step + 1u, FIRST_DEGREE + letter_of(CLIMB, moment.step), moment);
    let left = 0.5 + 0.4 * tone(f32(moment.step) / 8.0);
    return vec2f(left, 1.0 - left) * note_sound(VOICE_GLITTER, note, root_at(moment.step, song, moment) + 14, song, moment);
}

/// Two thumps to a bar's half.
fn heartbeat_sound(song: Song, moment: Moment) -> vec2f {
    let t = seconds_of(moment.samples % (song.steps * moment.step_samples / 2u));
    let since = select(t, t - 0.19, t >= 0.19);
    return vec2f(0.2 * bent_tone(slide(since, 120.0, 62.0, 0.03), 1.0, 0.12) * struck(since, 0.19));
}

@fragment
fn play_song(place: SongPlace) -> @location(0) vec4u {
    let song = load_song(place.song);
    let sample = place.first_tick * SAMPLES_PER_TICK + sample_number(place.position);
    let moment = moment_of(song, sample);
    let passage = moment.passage;

    var level = lead_sound(song, sample) + kit_sound(song, moment);
    level += riff_sound(passage.bass, song.bass, -2, song, moment);
    level += vec2f(1.0, 0.6) * riff_sound(passage.figure, song.figure, 0, song, moment);
    level += f32(passage.pad) / 9.0 * chord_sound(load_voice(song.pad), 0, song, moment);
    return vec4u(
        pack2x16snorm(level * f32(song.level) / 100.0),
        pack2x16snorm(glitter_sound(song, moment)),
        pack2x16snorm(chord_sound(load_voice(VOICE_CHOIR), 1, song, moment)),
        pack2x16snorm(heartbeat_sound(song, moment)),
    );
}

// @library
// A band of six that can play any `Song`. Each sample works out for itself which notes
// are sounding, and how long ago they began.
//
// A bar is written as eight hexadecimal digits, one for each quaver. In a tune, 1 to E are steps of the
// minor scale, 0 holds the last note, and F is a rest. For a drum, a digit is how hard it is hit.

const REST = 15u;
const PHRASE_BARS = 8u;
const FORM_PHRASES = 4u;
// The digits of a song's form.
const BACKING = 1u;
const VERSE = 2u;
const CHORUS = 3u;

struct Phrase {
    /// A step of the scale for each bar.
    chords: u32,
    tune: array<u32, PHRASE_BARS>,
}

struct Song {
    /// In ticks, so that a game can keep time with it.
    beat: u32,
    /// In semitones above concert A.
    key: f32,
    /// The order of its four phrases, in the last four digits.
    form: u32,
    verse: Phrase,
    chorus: Phrase,
    /// A bar of tune, counted from the chord's root.
    bass: u32,
    kick: u32,
    snare: u32,
    hat: u32,
    /// The lead's `ratio`, as for `bent_tone`.
    timbre: f32,
}

/// Where in a song a sample is.
struct Moment {
    part: u32,
    chord: u32,
    tune: u32,
    /// From the start of the bar.
    samples: u32,
    quaver: u32,
}

fn digit(bar: u32, place: u32) -> u32 {
    return (bar >> (28u - 4u * place)) & 15u;
}

fn moment_of(song: Song, sample: u32) -> Moment {
    let quaver = song.beat * SAMPLES_PER_TICK / 2u;
    let bar = sample / (8u * quaver);
    let part = digit(song.form, 4u + bar / PHRASE_BARS % FORM_PHRASES);
    var phrase = song.verse;
    if part == CHORUS { phrase = song.chorus; }
    let tune = phrase.tune[bar % PHRASE_BARS] * u32(part != BACKING);
    return Moment(part, digit(phrase.chords, bar % PHRASE_BARS), tune, sample % (8u * quaver), quaver);
}

fn step_pitch(song: Song, step: u32, octave: f32) -> f32 {
    let semitones = digit(0x023578a0u, (step + 6u) % 7u) + (step + 6u) / 7u * 12u;
    return pitch(song.key + f32(semitones) + 12.0 * (octave - 1.0));
}

struct Note {
    step: u32,
    /// Seconds since it began.
    t: f32,
    /// 1 while it is held, and falling to 0 just before the next.
    gate: f32,
}

fn note_of(bar: u32, moment: Moment) -> Note {
    var first = moment.samples / moment.quaver;
    var end = first + 1u;
    while first > 0u && digit(bar, first) == 0u { first -= 1u; }
    while end < 8u && digit(bar, end) == 0u { end += 1u; }
    let step = digit(bar, first);
    let t = seconds_of(moment.samples - first * moment.quaver);
    let gate = saturate(t * 300.0) * saturate(seconds_of(end * moment.quaver - moment.samples) * 60.0);
    return Note(step, t, gate * f32(step != 0u && step != REST));
}

fn lead(song: Song, moment: Moment) -> f32 {
    let note = note_of(moment.tune, moment);
    let vibrato = 0.0002 * tone(note.t * 5.5) * saturate(note.t * 3.0);
    let cycles = (note.t + vibrato) * step_pitch(song, note.step, 0.0);
    return bent_tone(cycles, song.timbre, 0.12 + 0.2 * exp(-6.0 * note.t)) * note.gate * (0.6 + 0.4 * exp(-5.0 * note.t));
}

fn bass(song: Song, moment: Moment) -> f32 {
    let note = note_of(song.bass, moment);
    let cycles = note.t * step_pitch(song, moment.chord + note.step - 1u, -3.0);
    return bent_tone(cycles, 1.0, 0.15 + 0.4 * exp(-14.0 * note.t)) * note.gate * exp(-2.0 * note.t);
}

/// The chord's notes in semiquavers, from side to side.
fn arpeggio(song: Song, moment: Moment) -> vec2f {
    let length = moment.quaver / 2u;
    let count = moment.samples / length;
    let t = seconds_of(moment.samples % length);
    let cycles = t * step_pitch(song, moment.chord + digit(0x02474247u, count % 8u), -1.0);
    let left = 0.5 + 0.3 * tone(f32(count) / 8.0);
    return bent_tone(cycles, 3.0, 0.1) * struck(t, 1.05 * seconds_of(length)) * vec2f(left, 1.0 - left);
}

/// The chord, held for the bar and a little out of tune between the ears.
fn pad(song: Song, moment: Moment) -> vec2f {
    let t = seconds_of(moment.samples);
    var level = vec2f(0.0);
    for (var note = 0u; note < 3u; note++) {
        let cycles = t * step_pitch(song, moment.chord + 2u * note, -1.0);
        level += vec2f(bent_tone(cycles * 0.998, 1.0, 0.12), bent_tone(cycles * 1.002, 1.0, 0.12));
    }
    return level * sqrt(saturate(tone(f32(moment.samples) / f32(16u * moment.quaver))));
}

fn drums(song: Song, moment: Moment) -> f32 {
    let place = moment.samples / moment.quaver;
    let t = seconds_of(moment.samples % moment.quaver);
    let hits = vec3f(vec3u(digit(song.kick, place), digit(song.snare, place), digit(song.hat, place))) / 9.0;
    let kick = tone(slide(t, 190.0, 48.0, 0.022)) * struck(t, 0.2);
    let snare = (0.7 * noise(t, 8000.0) + 0.4 * tone(slide(t, 300.0, 180.0, 0.02))) * struck(t, 0.18);
    let hat = noise(t, 5000.0) * tone(t * 9000.0) * struck(t, 0.07);
    return dot(hits, vec3f(0.36 * kick, 0.22 * snare, 0.09 * hat));
}

fn performed(song: Song, texel: vec4f) -> u32 {
    let sample = sample_number(texel);
    let moment = moment_of(song, sample);
    var level = vec2f(drums(song, moment) + 0.17 * bass(song, moment));
    level += arpeggio(song, moment) * select(0.13, 0.22, moment.part == BACKING);
    level += pad(song, moment) * select(0.02, 0.035, moment.part == CHORUS);

    // An echo is the lead again, as it was a while ago. Going back from the start wraps round to the end.
    let whole = FORM_PHRASES * PHRASE_BARS * 8u * moment.quaver;
    var loudness = vec2f(0.12);
    for (var echo = 0u; echo < 3u; echo++) {
        level += loudness * lead(song, moment_of(song, sample + whole - echo * moment.quaver * 3u / 2u));
        loudness = loudness.yx * vec2f(0.4, 0.15 + 0.25 * f32(echo));
    }
    return pack2x16snorm(level);
}

// @library
// What the files beside this one hold.
//
// A song is a run of passages of eight bars. A passage says which tune, riffs and groove are played in it. Those are
// written in lines of two bars, with a letter for each step. Spaces and `|` are only there for the eye.
//
//   notes   1 to 7 are the scale, and 8, 9 and a to e the octave above it. `-` holds the last note, and `.` is a rest.
//   hits    1 to 9 are how hard a drum is struck, and `.` lets it ring.

const LINES_IN_PASSAGE = 4u;
const DRUMS_IN_GROOVE = 4u;
const BARS_IN_LINE = 2u;
// What a note's first three letters stand for.
const HOLD = 0u;
const REST = 1u;
const FIRST_DEGREE = 2u;

/// One piece of music. @in(song)
struct Song {
    /// The ticks of a step. With four steps to a beat, 6 is 150 beats a minute. @bits(4) @min(3)
    step_ticks: u32,
    /// The steps of a bar. @bits(5) @min(4) @max(16)
    steps: u32,
    /// The scale's first note, in semitones above the A below middle C. @bits(5)
    key: i32,
    /// Its seven notes, in semitones above that. @letters(0123456789ab)
    scale: u32,
    /// Its first passage. The others follow it in their file. @bits(10) @enum(PASSAGE_)
    first: u32,
    /// How many it has. The first is heard only once. @bits(5) @min(2)
    passages: u32,
    /// What plays the bass. @bits(6) @enum(VOICE_)
    bass: u32,
    /// What plays the figure. @bits(6) @enum(VOICE_)
    figure: u32,
    /// What holds the chords. @bits(6) @enum(VOICE_)
    pad: u32,
    /// How loud it all is, in hundredths. @bits(8) @default(100)
    level: u32,
}

/// Eight bars of a song. @in(passage)
struct Passage {
    /// The first of its tune's four lines. @bits(10) @enum(TUNE_)
    tune: u32,
    /// What plays that. The first voice is silent, and leaves only the tune's chords. @bits(6) @enum(VOICE_)
    lead: u32,
    /// How many octaves higher. @bits(3)
    octave: i32,
    /// A second voice follows this many notes of the scale below it. With 0 there is none. @bits(3)
    harmony: u32,
    /// The bass's line. @bits(8) @enum(RIFF_)
    bass: u32,
    /// The line between that and the tune. @bits(8) @enum(RIFF_)
    figure: u32,
    /// How loud the chords are. @bits(4) @max(9)
    pad: u32,
    /// The drums of the first six bars: the first of four rows. @bits(10) @enum(GROOVE_)
    groove: u32,
    /// Those of the last two. @bits(10) @enum(GROOVE_)
    fill: u32,
    /// How many semitones higher the whole passage is. @bits(5)
    shift: i32,
}

/// Two bars of a tune. @in(tune)
struct Tune {
    /// For each bar, the note of the scale that its chord is built on. @letters(1234567)
    chords: u32,
    /// The notes. @axes(notes_1, notes_2, notes_3, notes_4) @letters(-.123456789abcde)
    notes: vec4u,
}

/// Two bars that follow the chords. @in(riff)
struct Riff {
    /// The notes, in which 1 is the chord's root. @axes(notes_1, notes_2, notes_3, notes_4) @letters(-.123456789abcde)
    notes: vec4u,
}

const DRUM_KICK: u32 = 0u;
const DRUM_SNARE: u32 = 1u;
const DRUM_HAT: u32 = 2u;
const DRUM_OPEN_HAT: u32 = 3u;
const DRUM_TOM: u32 = 4u;
const DRUM_ANVIL: u32 = 5u;

/// Two bars of one drum. @in(groove)
struct Groove {
    /// Which. @bits(3) @enum(DRUM_)
    drum: u32,
    /// When it is struck. @axes(hits_1, hits_2, hits_3, hits_4) @letters(.123456789)
    hits: vec4u,
}

/// An instrument that plays notes. @in(voice)
struct Voice {
    /// How loud it is. @bits(9) @fraction(8)
    level: u32,
    /// Whether it has only the odd harmonics, as a square wave does. Otherwise it has all, as a saw.
    hollow: bool,
    /// How loud each harmonic is beside the one below: as a note begins, and later. @axes(bright, dull) @bits(8) @fraction(8)
    brightness: vec2u,
    /// The pitch of a second tone that bends it, as a multiple of its own. @bits(12) @fraction(8)
    ratio: u32,
    /// How far that bends it as a note begins. @bits(9) @fraction(8)
    bend: u32,
    /// How quickly its brightness and its bend fall away, for each second. @bits(9) @fraction(4)
    mellowing: u32,
    /// How quickly its loudness does. @bits(9) @fraction(4)
    fading: u32,
    /// How long it takes to swell, in thousandths of a second. @bits(10) @min(2) @default(3)
    attack: u32,
    /// Whether a long note wavers.
    vibrato: bool,
}

// @library
// The outbox: all that a game says to the host. The host copies it after each tick, but may see the
// copy a few frames late. So an event is not a flag but a counter, and any change means "it happened".

// The tables of scores, as the host names their best replays. Each is one more than its table's number.
const FIRST_IN_EASY: u32 = 8u;
const FIRST_IN_NORMAL: u32 = 9u;
const FIRST_IN_HARD: u32 = 10u;
const FIRST_IN_4096: u32 = 11u;
const FIRST_IN_65536: u32 = 12u;
const FIRST_IN_1048576: u32 = 13u;

// The window's own menus.
const REQUEST_CONTROLS: u32 = 1u;
const REQUEST_REPLAYS: u32 = 2u;

const FULL_SPEED = 100u;

/// What the host should play and do. @in(cabinet)
struct Outbox {
    /// The sound that plays the songs, or 0 for silence. @bits(6) @enum(SOUND_)
    music: u32,
    /// The song. @bits(7) @enum(SONG_)
    song: u32,
    /// How loud its layer for the well's charge is, from 0 to 10. @bits(4)
    layer_1: u32,
    /// The same for the bullets that are held. @bits(4)
    layer_2: u32,
    /// The same for the last ship. @bits(4)
    layer_3: u32,
    /// How far into the song the game is. While it stands still, so does the music. @bits(TIME_BITS)
    music_tick: u32,
    /// From 0 to 10. @bits(4)
    music_volume: u32,
    /// From 0 to 10. @bits(4)
    sound_volume: u32,
    /// The game to open. @bits(6) @enum(LINK_)
    link: u32,
    /// Counts requests to open it. @bits(4)
    opens: u32,
    /// Counts requests to close the window. @bits(4)
    quits: u32,
    /// The window's menu to open. @bits(2) @enum(REQUEST_)
    request: u32,
    /// Counts requests to open it. @bits(4)
    requests: u32,
    /// How fast to run the game, in hundredths, or 0 for its usual speed. @bits(7)
    speed: u32,
    /// Counts restarts. A replay begins at the latest. @bits(4)
    attempts: u32,
    /// Whether a run is under way. When it ends, the host keeps it as a replay.
    running: bool,
    /// Counts the runs that were the best so far. @bits(4)
    bests: u32,
    /// The table that the run came first in, if the game has several. @bits(4) @enum(FIRST_IN_)
    first_in: u32,
    /// The ship's gun. @bits(8)
    shot: u32,
    /// A shot lands. @bits(8)
    hit: u32,
    /// An enemy is destroyed. @bits(8)
    kill: u32,
    /// A large one is. @bits(8)
    crash: u32,
    /// Enemies fire. @bits(8)
    volley: u32,
    /// A near miss. @bits(8)
    graze: u32,
    /// The ship loses a life. @bits(8)
    hurt: u32,
    /// A bomb goes off. @bits(8)
    bomb: u32,
    /// Something is collected. @bits(8)
    pickup: u32,
    /// More power, a bomb or a life. @bits(8)
    reward: u32,
    /// A beat on a ribbon. @bits(8)
    ride: u32,
    /// A laser warns. @bits(8)
    charge: u32,
    /// A laser fires. @bits(8)
    beam: u32,
    /// A boss is near. @bits(8)
    alarm: u32,
    /// A stage is clear. @bits(8)
    fanfare: u32,
    /// A cursor moves. @bits(8)
    blip: u32,
    /// A choice is made. @bits(8)
    confirm: u32,
    /// The well opens. @bits(4)
    well_opens: u32,
    /// Bullets come into it. @bits(4)
    well_catches: u32,
    /// They are thrown. @bits(4)
    well_throws: u32,
    /// Its charge is full. @bits(4)
    well_fills: u32,
    /// Matter wears away. @bits(4)
    chip: u32,
    /// A piece of it breaks off. @bits(4)
    crumble: u32,
    /// The flock is flying. @bits(4)
    wings: u32,
}

fn with_song(before: Outbox, song: u32) -> Outbox {
    var outbox = before;
    outbox.music = SOUND_SONGS;
    outbox.song = song;
    return outbox;
}

/// Set-up is silent, because the player's own volumes arrive only after it.
fn with_volumes(before: Outbox, profile: Profile) -> Outbox {
    if input.tick == 0u { return Outbox(); }
    var outbox = before;
    outbox.music_volume = profile.music_volume;
    outbox.sound_volume = profile.sound_volume;
    return outbox;
}

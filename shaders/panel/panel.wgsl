// The window's own menus. Keys and files are the host's business, but a menu's cursor is pixels like any other.
//
// The host runs this beside the game. It says how many rows there are, and what they read. This says through its outbox
// which of them the player has chosen. See src/app/menus/.

/// The menu. @in(cabinet)
struct Game {
    /// Ticks so far. @bits(TIME_BITS)
    clock: u32,
    /// What was held on the last tick, to tell a press from a hold. @bits(9)
    buttons: u32,
    /// The row that the cursor is on. @bits(10)
    row: u32,
    /// The first row that is shown. @bits(10)
    top: u32,
    /// How long the player has done nothing. @bits(8)
    idle_ticks: u32,
}

/// What the host has set. @in(cabinet)
struct Form {
    /// How many rows there are. @bits(10)
    rows: u32,
    /// A bit for each of the first rows that is a dial.
    dials: u32,
    /// Whether it is a small one with a timeline, which leaves a replay in view.
    is_transport: bool,
    /// Whether that may get out of the way.
    may_hide: bool,
    /// How much of the timeline has been played, in thousandths. @bits(10)
    played: u32,
}

const REQUEST_CHOOSE: u32 = 1u;
const REQUEST_LESS: u32 = 2u;
const REQUEST_MORE: u32 = 3u;
const REQUEST_BACK: u32 = 4u;
const REQUEST_SEEK: u32 = 5u;

/// What the player has asked for. @in(cabinet)
struct Outbox {
    /// The latest. @bits(3) @enum(REQUEST_)
    request: u32,
    /// Its row, or for a seek its thousandths. @bits(10)
    request_value: u32,
    /// Counts them. @bits(4)
    requests: u32,
}

const HIDING_TICKS = 180u;
const TIMELINE_Y = 800;

fn is_hidden(game: Game, form: Form) -> bool {
    return form.may_hide && game.idle_ticks == HIDING_TICKS;
}

fn is_dial(form: Form, row: u32) -> bool {
    return row < 32u && (form.dials >> (row & 31u)) % 2u == 1u;
}

fn list_of(form: Form) -> List {
    if form.is_transport { return List(560, 1360, 864, 48, form.rows, form.rows, false); }
    return List(200, 1700, 270, 56, MAX_SHOWN_ROWS, form.rows, true);
}

@fragment
fn tick(@builtin(position) position: vec4f) -> @location(0) vec4u {
    let texel = vec2u(position.xy);
    var game = previous_game();
    let form = previous_form();
    let gesture = gesture_on(list_of(form), Cursor(game.row, game.top));
    if holds_form(texel) { return pack_form(form, texel); }
    if holds_hand(texel) { return pack_hand(next_hand(), texel); }
    // What cannot be seen cannot be tapped on, so the first tap only brings it back.
    let is_blind = tapped() && is_hidden(game, form);
    if holds_outbox(texel) && is_blind { return pack_outbox(previous_outbox(), texel); }
    if holds_outbox(texel) { return pack_outbox(next_outbox(form, gesture), texel); }

    game.clock += 1u;
    game.buttons = input.buttons;
    game.row = gesture.cursor.row;
    game.top = gesture.cursor.top;
    game.idle_ticks = select(0u, min(game.idle_ticks + 1u, HIDING_TICKS), input.buttons == 0u && !is_pointing());
    return pack_game(game, texel);
}

fn next_outbox(form: Form, gesture: Gesture) -> Outbox {
    let before = previous_outbox();
    let count = before.requests + 1u;
    let row = gesture.cursor.row;
    let list = list_of(form);
    let width = list.right - list.left;
    if form.is_transport && tapped() && is_pointer_near(vec2i(list.left + width / 2, TIMELINE_Y), vec2i(width / 2 + 30, 36)) {
        return Outbox(REQUEST_SEEK, u32(clamp(input.pointer.x - list.left, 0, width) * 1000 / width), count);
    }
    if gesture.goes_back || pressed(BUTTON_PAUSE) { return Outbox(REQUEST_BACK, row, count); }
    if gesture.turn != 0 && is_dial(form, row) { return Outbox(select(REQUEST_MORE, REQUEST_LESS, gesture.turn < 0), row, count); }
    if gesture.chooses { return Outbox(REQUEST_CHOOSE, row, count); }
    return before;
}

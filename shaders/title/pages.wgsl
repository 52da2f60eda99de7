// The pages and their rows, which are in pages.csv and rows.csv. A page has its rows in the order of the file.

const ACTION_NONE: u32 = 0u;
const ACTION_TURN: u32 = 1u;
const ACTION_OPEN: u32 = 2u;
const ACTION_DIAL: u32 = 3u;
const ACTION_QUIT: u32 = 4u;
/// Asks the window for one of its own menus.
const ACTION_REQUEST: u32 = 5u;
const ACTION_OPTION: u32 = 6u;
/// Shows another table of scores.
const ACTION_TABLE: u32 = 7u;

/// One list of choices. @in(page)
struct Page {
    /// What stands above it. @text @bits(12)
    heading: u32,
    /// Where going back leads. @bits(4) @enum(PAGE_)
    parent: u32,
    /// Whether leaving a game that it opened comes back to it.
    is_returned_to: bool,
}

/// One choice. @in(row)
struct Row {
    /// The page that it is on. @rows(MAX_PLACES) @bits(4) @enum(PAGE_)
    page: u32,
    /// What it says. @text @bits(12)
    label: u32,
    /// What choosing it does. @bits(3) @enum(ACTION_)
    action: u32,
    /// The page that it turns to. @bits(4) @enum(PAGE_)
    to_page: u32,
    /// The game that it opens. @bits(6) @enum(LINK_)
    link: u32,
    /// The dial that it turns. @bits(3) @enum(DIAL_)
    dial: u32,
    /// The window's menu that it asks for. @bits(2) @enum(REQUEST_)
    request: u32,
    /// A line for while the cursor is on it. @text @bits(12)
    advice: u32,
}

/// The most rows that the file can give one page.
const MAX_PLACES: u32 = 32u;

/// What is at each place, across, of each page, down. @grid(MAX_PLACES, COUNT_OF_PAGE) @in(listing)
struct Listing {
    /// Its slot among all the rows. @bits(8)
    row: u32,
    /// How many rows the whole page has. @bits(8)
    rows: u32,
}

@fragment
fn list_rows(@builtin(position) position: vec4f) -> @location(0) vec4u {
    let texel = vec2u(position.xy);
    let at = vec2u(listing_at(texel));
    var found = Listing();
    for (var slot = 0u; slot < COUNT_OF_ROW; slot++) {
        if load_row(slot).page != at.y { continue; }
        if found.rows == at.x { found.row = slot; }
        found.rows += 1u;
    }
    return pack_listing(found, texel);
}

// After its one row from the file, Practice has a row for each of the campaign's sections but the ending.
// Before its own, Options has a row for each of ../arcade/options.csv.

fn is_section(page: u32, place: u32) -> bool {
    return page == PAGE_PRACTICE && place > 0u;
}

fn section_at(place: u32) -> u32 {
    return place - 1u;
}

fn row_count(page: u32) -> u32 {
    let sections = select(0u, COUNT_OF_SECTION - 1u, page == PAGE_PRACTICE);
    return listing[0, page].rows + sections + options_on(page);
}

fn options_on(page: u32) -> u32 {
    return select(0u, COUNT_OF_OPTION, page == PAGE_OPTIONS);
}

fn row_of(page: u32, place: u32) -> Row {
    var row: Row;
    if is_section(page, place) {
        row.label = load_section(section_at(place)).title;
        row.action = ACTION_OPEN;
        row.link = LINK_PRACTICE;
    } else if place < options_on(page) {
        row.action = ACTION_OPTION;
        row.advice = load_option(place).advice;
    } else {
        row = load_row(listing[place - options_on(page), page].row);
    }
    return row;
}

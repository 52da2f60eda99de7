// What each row says. The words themselves are in game.toml.

fn row_name(page: u32, row: u32) -> Text {
    switch page {
        case PAGE_MAIN { return main_name(row); }
        case PAGE_CAMPAIGN { return table_name(CAMPAIGN_TABLES + row); }
        case PAGE_PRACTICE {
            if row == 0u { return TEXT_DIFFICULTY; }
            return section_name(row - 1u);
        }
        case PAGE_STORM { return table_name(STORM_TABLES + row); }
        case PAGE_DEMOS { return demo_name(row); }
        case PAGE_LESSONS { return lesson_name(row); }
        default { return dial_name(row); }
    }
}

/// What stands to the right of a row.
fn row_value(page: u32, index: u32, profile: Profile) -> Text {
    let row = row_of(page, index);
    if page == PAGE_CAMPAIGN && (profile.cleared >> index) % 2u == 1u { return TEXT_CLEARED; }
    if page == PAGE_PRACTICE && index > 0u { return stage_name(index - 1u); }
    if row.action != ACTION_DIAL { return Text(); }
    let value = dial(row.goal, profile);
    switch dial_top(row.goal, profile) {
        case 0u { return TEXT_LOCKED; }
        case 1u {
            if value == 1u { return TEXT_ON; }
            return TEXT_OFF;
        }
        case DIFFICULTY_HARD { return table_name(CAMPAIGN_TABLES + value); }
        default { return number_text(value, 1u); }
    }
}

/// A line about the row that the cursor is on.
fn row_advice(page: u32, index: u32, profile: Profile) -> Text {
    let row = row_of(page, index);
    if row.action == ACTION_DIAL && dial_top(row.goal, profile) == 0u { return TEXT_ABOUT_GOLD; }
    if row.action == ACTION_DIAL { return TEXT_ABOUT_DIAL; }
    if page == PAGE_STORM && index == 2u { return TEXT_ABOUT_MILLION; }
    if page == PAGE_SCORES { return TEXT_ABOUT_SCORES; }
    if page == PAGE_CAMPAIGN { return difficulty_advice(index); }
    if page == PAGE_MAIN { return main_advice(index); }
    return Text();
}

/// Empty for a section that does not open a stage.
fn stage_name(section: u32) -> Text {
    switch section {
        case SECTION_SPACE { return TEXT_STAGE_1; }
        case SECTION_CANYON { return TEXT_STAGE_2; }
        case SECTION_FORTRESS { return TEXT_STAGE_3; }
        default { return Text(); }
    }
}

fn main_name(index: u32) -> Text {
    switch index {
        case 0u { return TEXT_CAMPAIGN; }
        case 1u { return TEXT_PRACTICE; }
        case 2u { return TEXT_CLASSIC; }
        case 3u { return TEXT_STORM; }
        case 4u { return TEXT_DEMOS; }
        case 5u { return TEXT_LESSONS; }
        case 6u { return TEXT_SCORES; }
        case 7u { return TEXT_OPTIONS; }
        default { return TEXT_QUIT; }
    }
}

fn main_advice(index: u32) -> Text {
    switch index {
        case 0u { return TEXT_ABOUT_CAMPAIGN; }
        case 1u { return TEXT_ABOUT_PRACTICE; }
        case 2u { return TEXT_ABOUT_CLASSIC; }
        case 3u { return TEXT_ABOUT_STORM; }
        case 4u { return TEXT_ABOUT_DEMOS; }
        case 5u { return TEXT_ABOUT_LESSONS; }
        default { return Text(); }
    }
}

/// In the order of the tables of scores.
fn table_name(index: u32) -> Text {
    switch index {
        case 0u { return TEXT_EASY; }
        case 1u { return TEXT_NORMAL; }
        case 2u { return TEXT_HARD; }
        case 3u { return TEXT_CLASSIC; }
        case 4u { return TEXT_STORM_1; }
        case 5u { return TEXT_STORM_2; }
        default { return TEXT_STORM_3; }
    }
}

fn difficulty_advice(index: u32) -> Text {
    switch index {
        case DIFFICULTY_EASY { return TEXT_ABOUT_EASY; }
        case DIFFICULTY_NORMAL { return TEXT_ABOUT_NORMAL; }
        default { return TEXT_ABOUT_HARD; }
    }
}

fn demo_name(index: u32) -> Text {
    switch index {
        case 0u { return TEXT_DEMO_1; }
        case 1u { return TEXT_DEMO_2; }
        case 2u { return TEXT_DEMO_3; }
        default { return TEXT_DEMO_4; }
    }
}

fn lesson_name(index: u32) -> Text {
    switch index {
        case 0u { return TEXT_LESSON_1; }
        case 1u { return TEXT_LESSON_2; }
        case 2u { return TEXT_LESSON_3; }
        case 3u { return TEXT_LESSON_4; }
        case 4u { return TEXT_LESSON_5; }
        case 5u { return TEXT_LESSON_6; }
        case 6u { return TEXT_LESSON_7; }
        case 7u { return TEXT_LESSON_8; }
        default { return TEXT_LESSON_9; }
    }
}

fn dial_name(index: u32) -> Text {
    switch index {
        case DIAL_MUSIC { return TEXT_MUSIC; }
        case DIAL_EFFECTS { return TEXT_EFFECTS; }
        case DIAL_BRIGHTNESS { return TEXT_BRIGHTNESS; }
        case DIAL_SHAKE { return TEXT_SHAKE; }
        default { return TEXT_GOLD; }
    }
}

fn key_name(index: u32) -> Text {
    switch index {
        case 0u { return TEXT_KEY_1; }
        case 1u { return TEXT_KEY_2; }
        case 2u { return TEXT_KEY_3; }
        case 3u { return TEXT_KEY_4; }
        case 4u { return TEXT_KEY_5; }
        case 5u { return TEXT_KEY_6; }
        default { return TEXT_KEY_7; }
    }
}

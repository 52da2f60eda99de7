// What is kept of practice, and what its settings in the profile mean. The title shows these too.

const DIFFICULTIES = 3u;
const PRACTICE_RECORDS: u32 = COUNT_OF_SECTION * DIFFICULTIES;

/// How one section has gone on one difficulty, at full speed and with no trainer. @kept @pool(PRACTICE_RECORDS) @in(cabinet)
struct PracticeRecord {
    /// Whether it has been tried.
    alive: bool,
    /// How often it has been begun.
    tries: u32,
    /// How often it has been beaten.
    clears: u32,
    /// The most points at its end.
    best: u32,
}

fn practice_slot(section: u32, difficulty: u32) -> u32 {
    return section * DIFFICULTIES + min(difficulty, DIFFICULTY_HARD);
}

/// The first choice is what a ship would have by then. The others go from none to full, a gun at a time.
const USUAL_POWER = 0u;
const POWER_CHOICES = 5u;
const POWER_PER_GUN = 3u;

fn chosen_power(profile: Profile) -> u32 {
    return (min(profile.power, POWER_CHOICES) - 1u) * POWER_PER_GUN;
}

const MAX_SLOWNESS = 2u;

/// In hundredths.
fn practice_speed(profile: Profile) -> u32 {
    return FULL_SPEED - 25u * min(profile.slowness, MAX_SLOWNESS);
}

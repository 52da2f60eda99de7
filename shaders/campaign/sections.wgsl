// The campaign's sections: each a run of waves, a midboss, or one phase of a boss. Each row of sections.csv
// gives one its number, as in `SECTION_CANYON`. The game starts at 0, and goes on in the order that stages/ is written.

/// What is said of a section. @in(section)
struct SectionWords {
    /// Shown for a boss, at the start of a stage, and in Practice. @text @bits(12)
    title: u32,
    /// The stage that it opens, if it does. @text @bits(12)
    stage: u32,
    /// Whose phase it is, if it is one. @text @bits(12)
    boss: u32,
    /// Advice for when it starts. @text @bits(12)
    hint: u32,
    /// A smaller line under that. @text @bits(12)
    second_hint: u32,
}

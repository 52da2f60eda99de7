// The campaign's sections: each a run of waves, a midboss, or one phase of a boss. The title lists them
// too, for practice. A new one takes the next free number. The game starts at 0, and goes on in the
// order that stages/ is written.

const SECTION_SPACE: u32 = 0u;
const SECTION_OUTRIDER: u32 = 1u;
const SECTION_DEEP_SPACE: u32 = 2u;
const SECTION_PACK_HUNT: u32 = 3u;
const SECTION_SCYTHES: u32 = 4u;
const SECTION_FRENZY: u32 = 5u;
const SECTION_CANYON: u32 = 6u;
const SECTION_SEXTON: u32 = 7u;
const SECTION_NARROWS: u32 = 8u;
const SECTION_CALL: u32 = 9u;
const SECTION_PEAL: u32 = 10u;
const SECTION_CRESCENDO: u32 = 11u;
const SECTION_FORTRESS: u32 = 12u;
const SECTION_WARDEN: u32 = 13u;
const SECTION_KEEP: u32 = 14u;
const SECTION_LATTICE: u32 = 15u;
const SECTION_GYRE: u32 = 16u;
const SECTION_PRISM: u32 = 17u;
const SECTION_TEXELSTORM: u32 = 18u;
const SECTION_ENDING: u32 = 19u;

fn section_name(section: u32) -> Text {
    switch section {
        case SECTION_SPACE { return TEXT_SPACE; }
        case SECTION_OUTRIDER { return TEXT_OUTRIDER; }
        case SECTION_DEEP_SPACE { return TEXT_DEEP_SPACE; }
        case SECTION_PACK_HUNT { return TEXT_PACK_HUNT; }
        case SECTION_SCYTHES { return TEXT_SCYTHES; }
        case SECTION_FRENZY { return TEXT_FRENZY; }
        case SECTION_CANYON { return TEXT_CANYON; }
        case SECTION_SEXTON { return TEXT_SEXTON; }
        case SECTION_NARROWS { return TEXT_NARROWS; }
        case SECTION_CALL { return TEXT_CALL; }
        case SECTION_PEAL { return TEXT_PEAL; }
        case SECTION_CRESCENDO { return TEXT_CRESCENDO; }
        case SECTION_FORTRESS { return TEXT_FORTRESS; }
        case SECTION_WARDEN { return TEXT_WARDEN; }
        case SECTION_KEEP { return TEXT_KEEP; }
        case SECTION_LATTICE { return TEXT_LATTICE; }
        case SECTION_GYRE { return TEXT_GYRE; }
        case SECTION_PRISM { return TEXT_PRISM; }
        case SECTION_TEXELSTORM { return TEXT_TEXELSTORM; }
        case SECTION_ENDING { return TEXT_ENDING; }
        default { return TEXT_UNNAMED; }
    }
}

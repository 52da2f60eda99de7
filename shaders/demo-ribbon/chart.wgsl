// The chart. Each point is a time in ticks, a lane from the top, a width, and how the ribbon goes on.

const RELAYS: u32 = 20u;

fn chart(slot: u32) -> Relay {
    switch slot {
        case 0u { return relay_of(150, 1, 110, LEADS_STRAIGHT); }
        case 1u { return relay_of(240, 1, 110, LEADS_NOWHERE); }

        case 2u { return relay_of(300, 2, 110, LEADS_STRAIGHT); }
        case 3u { return relay_of(390, 0, 110, LEADS_NOWHERE); }

        case 4u { return relay_of(450, 0, 150, LEADS_TURNING_LATE); }
        case 5u { return relay_of(510, 1, 90, LEADS_TURNING_EARLY); }
        case 6u { return relay_of(570, 2, 150, LEADS_NOWHERE); }

        case 7u { return relay_of(630, 3, 100, LEADS_STRAIGHT); }
        case 8u { return relay_of(660, 2, 100, LEADS_STRAIGHT); }
        case 9u { return relay_of(690, 3, 100, LEADS_STRAIGHT); }
        case 10u { return relay_of(720, 2, 100, LEADS_NOWHERE); }

        case 11u { return relay_of(780, 1, 170, LEADS_TURNING_LATE); }
        case 12u { return relay_of(870, 3, 70, LEADS_NOWHERE); }

        case 13u { return relay_of(930, 3, 90, LEADS_TURNING_LATE); }
        case 14u { return relay_of(975, 2, 120, LEADS_TURNING_EARLY); }
        case 15u { return relay_of(1065, 0, 160, LEADS_TURNING_LATE); }
        case 16u { return relay_of(1110, 1, 120, LEADS_TURNING_EARLY); }
        case 17u { return relay_of(1155, 2, 90, LEADS_STRAIGHT); }
        case 18u { return relay_of(1230, 2, 180, LEADS_NOWHERE); }
        default { return Relay(); }
    }
}

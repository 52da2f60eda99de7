// Stage 2, the canyon: walls, turrets, and ribbons on the beat. ../notation.wgsl has the words.

fn canyon_stage() {
    stage(2, SOUND_CANYON);

    waves(SECTION_CANYON, 28);
    at_bar(1);  squad(8, KIND_MOTH, 18); mirrored(); enters_right(340); flies(180, 380); weaves(130);
    at_bar(3);  banks(540, 1040); ribbon(1); to_lane(1, 6, LEADS_STRAIGHT);
    at_bar(4);  banks(540, 900);
                squad(6, KIND_TURRET, 72); mirrored(); perches(); drops(PICKUP_POWER);
                    fires_fan(1, 0); aimed(); every(48, 24); shoots(HUE_GOLD, 24, 380);
    at_bar(5);  banks(500, 820); ribbon(1); to_lane(2, 4, LEADS_TURNING_LATE); to_lane(2, 3, LEADS_STRAIGHT);
    at_bar(6);  banks(620, 780);
    at_bar(7);  banks(660, 720); squad(7, KIND_MOTH, 16); enters_right(500); flies(180, 400); weaves(170);
                    fires_fan(3, 36); aimed(); every(96, 48); shoots(HUE_ROSE, 22, 320);
    at_bar(8);  banks(520, 760);
                ribbon(2); to_lane(1, 2, LEADS_TURNING_LATE); to_lane(0, 2, LEADS_TURNING_EARLY); to_lane(0, 3, LEADS_STRAIGHT);
    at_bar(9);  banks(400, 700);
    at_bar(10); banks(420, 720); squad(8, KIND_TURRET, 48); mirrored(); perches();
                    fires_fan(3, 30); aimed(); every(96, 36); shoots(HUE_GOLD, 22, 360);
    at_bar(11); banks(560, 800);
    at_bar(12); banks(660, 700); ribbon(3); to_lane(2, 4, LEADS_STRAIGHT); to_lane(1, 4, LEADS_TURNING_EARLY);
    at_bar(13); banks(600, 720);
                squad(5, KIND_MINE, 40); enters_right(300); spaced(0, 120); flies(180, 300); drops(PICKUP_POWER);
                    fires_ring(12); spins(20); every(96, 72); moving(MOTION_PULSE); shoots(HUE_GREEN, 24, 380);
    at_bar(14); banks(480, 760);
    at_bar(15); banks(540, 940);
    at_bar(16); banks(540, 980);
                ribbon(0); to_lane(1, 2, LEADS_STRAIGHT); to_lane(2, 4, LEADS_TURNING_LATE); to_lane(2, 2, LEADS_STRAIGHT);
                squad(1, KIND_GUNSHIP, 0); enters_right(540); hovers(1540, 4); weaves(100); drops(PICKUP_POWER);
                    fires_fan(7, 90); aimed(); every(48, 72); shoots(HUE_ORANGE, 24, 300);
    at_bar(17); banks(540, 900);
    at_bar(18); banks(620, 740);
    at_bar(19); banks(480, 680); squad(10, KIND_TURRET, 48); mirrored(); perches();
                    fires_fan(1, 0); aimed(); every(72, 24); bursts(3, 6); shoots(HUE_GOLD, 22, 400);
    at_bar(20); banks(400, 660);
    at_bar(21); banks(520, 680); ribbon(1); to_lane(2, 4, LEADS_STRAIGHT); to_lane(1, 6, LEADS_TURNING_LATE);
    at_bar(22); banks(660, 680);
                squad(10, KIND_MOTH, 14); mirrored(); enters_right(420); flies(180, 440); weaves(110); drops(PICKUP_POWER);
    at_bar(23); banks(560, 760);
    at_bar(24); banks(520, 900);
    at_bar(25); banks(540, 1100);

    boss(SECTION_SEXTON, PART_MIDBOSS, KIND_SEXTON, 850, 18); roams(1540, 540, 40, 240); drops(PICKUP_BOMB);
        fires_curtain(20, 260); sways(55, 700); every(96, 96); moving(MOTION_PULSE); shoots(HUE_VIOLET, 34, 440);
        fires_fan(5, 50); aimed(); every(96, 144); bursts(2, 12); shoots(HUE_GOLD, 22, 380);

    waves(SECTION_NARROWS, 28);
    at_bar(1);  squad(6, KIND_MINE, 36); mirrored(); enters_right(420); spaced(0, -130); flies(180, 300);
                    fires_ring(10); spins(25); every(96, 72); moving(MOTION_PULSE); shoots(HUE_GREEN, 24, 380);
    at_bar(3);  banks(540, 1000);
    at_bar(4);  banks(560, 700);
                ribbon(2); to_lane(2, 2, LEADS_STRAIGHT); to_lane(1, 4, LEADS_TURNING_LATE); to_lane(0, 2, LEADS_TURNING_EARLY);
                squad(8, KIND_TURRET, 72); mirrored(); perches(); drops(PICKUP_POWER);
                    fires_fan(1, 0); aimed(); every(48, 24); shoots(HUE_GOLD, 24, 400);
    at_bar(5);  banks(540, 520);
    at_bar(6);  banks(320, 500);
    at_bar(7);  banks(440, 480);
                ribbon(1); to_lane(2, 2, LEADS_TURNING_LATE); to_lane(3, 2, LEADS_TURNING_EARLY); to_lane(2, 4, LEADS_TURNING_LATE);
    at_bar(8);  banks(760, 500); squad(8, KIND_MOTH, 16); enters_right(540); flies(180, 420); weaves(90);
    at_bar(9);  banks(640, 460);
    at_bar(10); banks(380, 480);
    at_bar(11); banks(460, 640);
                squad(2, KIND_LANCER, 0); mirrored(); enters_right(330); hovers(1680, 4); drops(PICKUP_POWER);
                    fires_lasers(1, 0); aimed(); every(144, 72);
                    fires_fan(4, 50); aimed(); every(144, 144); shoots(HUE_ORANGE, 24, 300);
    at_bar(12); banks(540, 900); ribbon(1); to_lane(1, 3, LEADS_STRAIGHT);
    at_bar(13); banks(540, 960); ribbon(2); to_lane(2, 3, LEADS_STRAIGHT);
    at_bar(14); banks(540, 900); ribbon(1); to_lane(1, 3, LEADS_STRAIGHT);
    at_bar(15); banks(660, 620); squad(12, KIND_TURRET, 48); mirrored(); perches();
                    fires_fan(2, 24); aimed(); every(72, 24); shoots(HUE_GOLD, 22, 380);
    at_bar(16); banks(740, 480);
    at_bar(17); banks(480, 440);
                ribbon(1); to_lane(0, 4, LEADS_TURNING_EARLY); to_lane(2, 4, LEADS_STRAIGHT); to_lane(3, 4, LEADS_TURNING_EARLY);
    at_bar(18); banks(320, 440);
    at_bar(19); banks(600, 460);
                squad(6, KIND_MINE, 32); enters_right(540); flies(180, 340); weaves(80); drops(PICKUP_BOMB);
                    fires_ring(8); spins(25); every(96, 60); shoots(HUE_GREEN, 24, 260);
    at_bar(20); banks(760, 460);
    at_bar(21); banks(520, 500);
    at_bar(22); banks(420, 620);
                squad(14, KIND_MOTH, 12); mirrored(); enters_right(440); flies(180, 480); weaves(150); drops(PICKUP_POWER);
                    fires_fan(1, 0); aimed(); every(192, 48); shoots(HUE_ROSE, 24, 340);
    at_bar(23); banks(540, 760);
    at_bar(24); banks(540, 920);
    at_bar(25); banks(540, 1100);

    boss(SECTION_CALL, PART_PHASE, KIND_CARILLON, 1250, 24); roams(1560, 540, 0, 130); drops(PICKUP_POWER);
        fires_ring(36); spins(5); every(192, 192); bursts(4, 24); moving(MOTION_PULSE); shoots(HUE_VIOLET, 28, 400);
        fires_fan(5, 40); aimed(); every(192, 288); bursts(4, 24); shoots(HUE_GOLD, 24, 420);
    at_bar(3);  ribbon(1); to_lane(2, 4, LEADS_TURNING_LATE); to_lane(2, 2, LEADS_STRAIGHT);
    at_bar(6);  ribbon(2); to_lane(1, 4, LEADS_TURNING_EARLY); to_lane(1, 2, LEADS_STRAIGHT);
    at_bar(9);  ribbon(0); to_lane(2, 6, LEADS_TURNING_LATE);
    at_bar(12); ribbon(3); to_lane(1, 6, LEADS_TURNING_LATE);

    boss(SECTION_PEAL, PART_PHASE, KIND_CARILLON, 1250, 24); roams(1560, 540, 0, 200); drops(PICKUP_POWER);
        fires_curtain(24, 230); sways(50, 620); every(72, 72); shoots(HUE_MAGENTA, 32, 300);
        fires_flower(5, 6); spins(17); every(144, 120); moving(MOTION_SWERVE); shoots(HUE_GREEN, 22, 340);

    boss(SECTION_CRESCENDO, PART_FINALE, KIND_CARILLON, 1400, 26); roams(1460, 540, 80, 140); drops(PICKUP_LIFE);
        fires_fan(3, 14); all_round(5); sways(70, 384); every(12, 72); shoots(HUE_ORANGE, 22, 320);
        fires_ring(28); spins(13); every(48, 384); moving(MOTION_PULSE); shoots(HUE_VIOLET, 30, 360);
        fires_spray(2, 300); every(6, 768); moving(MOTION_WIND); shoots(HUE_GREEN, 18, 420);
}

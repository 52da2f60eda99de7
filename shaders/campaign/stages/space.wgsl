// Stage 1, open space: formations, homing missiles and curving lasers. ../notation.wgsl has the words.

fn space_stage() {
    stage(1, SOUND_SPACE);

    waves(SECTION_SPACE, 26);
    at_bar(2);  squad(5, KIND_DART, 16); enters_right(540); flies(180, 420); drops(PICKUP_POWER);
    at_bar(4);  squad(6, KIND_DART, 14); enters_right(200); flies(180, 480); turns(-50, 70, 150);
    at_bar(6);  squad(6, KIND_DART, 14); enters_right(880); flies(180, 480); turns(50, 70, 150); drops(PICKUP_POWER);
    at_bar(8);  squad(6, KIND_DRONE, 30); mirrored(); enters_right(440); spaced(0, -130); flies(180, 260);
                    fires_fan(1, 0); aimed(); every(144, 48); shoots(HUE_ROSE, 26, 300);
    at_bar(11); squad(1, KIND_GUNSHIP, 0); enters_right(540); hovers(1500, 4); weaves(120); drops(PICKUP_POWER);
                    fires_fan(5, 70); aimed(); every(96, 72); bursts(2, 12); shoots(HUE_ORANGE, 26, 320);
    at_bar(13); squad(12, KIND_DART, 12); mirrored(); enters(1500, -60); flies(100, 500); turns(110, 30, 130);
    at_bar(15); squad(4, KIND_MISSILE, 48); mirrored(); enters_right(160); homes(180, 400);
    at_bar(16); squad(8, KIND_DRONE, 20); enters_right(540); flies(180, 300); weaves(240); drops(PICKUP_POWER);
                    fires_fan(1, 0); aimed(); every(120, 60); shoots(HUE_ROSE, 26, 340);
    at_bar(19); squad(2, KIND_GUNSHIP, 0); mirrored(); enters_right(280); hovers(1560, 4);
                    fires_ring(20); spins(9); every(48, 72); shoots(HUE_VIOLET, 26, 250);
    at_bar(21); squad(14, KIND_DART, 10); mirrored(); enters_right(520); spaced(0, -60); flies(180, 520);
                    drops(PICKUP_POWER);

    boss(SECTION_OUTRIDER, PART_MIDBOSS, KIND_OUTRIDER, 620, 18); roams(1520, 540, 60, 260); drops(PICKUP_BOMB);
        fires_flower(6, 7); spins(14); every(96, 96); shoots(HUE_MAGENTA, 26, 210);
        fires_fan(3, 24); aimed(); every(96, 144); bursts(4, 6); shoots(HUE_GOLD, 20, 460);
    at_bar(3);  squad(12, KIND_MISSILE, 240); mirrored(); leaves_boss(0, -70); homes(-110, 380);

    waves(SECTION_DEEP_SPACE, 26);
    at_bar(1);  squad(1, KIND_LANCER, 0); enters_right(540); hovers(1640, 4); drops(PICKUP_POWER);
                    fires_lasers(2, 80); bends(-55); aimed(); every(144, 72);
    at_bar(3);  squad(12, KIND_DART, 12); mirrored(); enters_right(120); flies(170, 540); turns(-40, 50, 140);
    at_bar(5);  squad(2, KIND_LANCER, 0); mirrored(); enters_right(220); hovers(1660, 4);
                    fires_lasers(1, 0); aimed(); every(144, 72);
    at_bar(6);  squad(8, KIND_DRONE, 24); enters_right(540); flies(180, 280); weaves(160); drops(PICKUP_POWER);
                    fires_fan(3, 40); aimed(); every(144, 48); shoots(HUE_ROSE, 24, 300);
    at_bar(10); squad(8, KIND_MISSILE, 36); mirrored(); enters(1700, -40); spaced(-160, 0); homes(100, 420);
    at_bar(12); squad(10, KIND_DRONE, 0); mirrored(); enters_right(490); spaced(50, -100); flies(180, 240);
                    drops(PICKUP_POWER);
                    fires_fan(1, 0); aimed(); every(96, 72); layered(2); shoots(HUE_GOLD, 22, 300);
    at_bar(15); squad(3, KIND_GUNSHIP, 48); enters_right(240); spaced(0, 300); hovers(1540, 4);
                    fires_ring(4); spins(50); every(12, 72); shoots(HUE_VIOLET, 24, 280);
    at_bar(18); squad(16, KIND_DART, 10); mirrored(); enters(1200, -60); flies(60, 560); turns(200, 20, 130);
                    drops(PICKUP_POWER);
    at_bar(20); squad(2, KIND_LANCER, 0); mirrored(); enters_right(380); hovers(1700, 3);
                    fires_lasers(2, 70); bends(-60); every(144, 60);
                    fires_fan(5, 60); aimed(); every(96, 96); shoots(HUE_ORANGE, 24, 300);

    boss(SECTION_PACK_HUNT, PART_PHASE, KIND_MAW, 950, 24); roams(1500, 540, 50, 220); drops(PICKUP_POWER);
        fires_fan(9, 100); aimed(); every(72, 168); layered(2); shoots(HUE_ROSE, 30, 270);
        fires_ring(24); spins(11); every(144, 204); shoots(HUE_VIOLET, 44, 190);
    at_bar(2);  squad(44, KIND_MISSILE, 96); mirrored(); leaves_boss(70, -170); homes(-130, 430);

    boss(SECTION_SCYTHES, PART_PHASE, KIND_MAW, 1000, 24); roams(1560, 540, 0, 60); drops(PICKUP_POWER);
        fires_lasers(4, 150); bends(-70); aimed(); every(168, 72);
        fires_ring(26); spins(7); every(48, 96); moving(MOTION_CURL_RIGHT); shoots(HUE_GOLD, 22, 230);
        fires_fan(1, 0); aimed(); every(168, 160); layered(4); shoots(HUE_ROSE, 30, 330);

    boss(SECTION_FRENZY, PART_FINALE, KIND_MAW, 1150, 26); roams(1440, 540, 130, 200); drops(PICKUP_LIFE);
        fires_ring(7); spins(41); every(10, 72); moving(MOTION_CURL_LEFT); shoots(HUE_MAGENTA, 24, 280);
        fires_ring(7); spins(-41); every(10, 72); moving(MOTION_CURL_RIGHT); shoots(HUE_ORANGE, 24, 280);
        fires_fan(3, 36); aimed(); every(120, 144); shoots(HUE_GREEN, 46, 380);
}

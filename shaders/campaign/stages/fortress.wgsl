// Stage 3, the fortress, and the cage at its heart. ../notation.wgsl has the words.

fn fortress_stage() {
    stage(3, SOUND_FORTRESS);

    waves(SECTION_FORTRESS, 24);
    at_bar(1);  squad(12, KIND_SHARD, 12); mirrored(); enters_right(100); flies(180, 620); turns(-170, 70, 150);
                    fires_fan(1, 0); aimed(); every(192, 72); layered(2); shoots(HUE_ROSE, 22, 340);
    at_bar(3);  squad(2, KIND_BASTION, 0); mirrored(); enters_right(240); flies(180, 180); drops(PICKUP_POWER);
                    fires_fan(2, 10); all_round(6); spins(30); every(18, 48); shoots(HUE_ORANGE, 22, 260);
    at_bar(6);  squad(10, KIND_SHARD, 0); mirrored(); enters_right(490); spaced(40, -100); flies(180, 300);
                    fires_fan(3, 30); aimed(); every(192, 60); shoots(HUE_MAGENTA, 22, 360);
    at_bar(9);  squad(4, KIND_LANCER, 48); mirrored(); enters_right(160); spaced(0, 250); hovers(1720, 4);
                    drops(PICKUP_POWER);
                    fires_lasers(1, 0); every(144, 60);
                    fires_fan(3, 50); aimed(); every(144, 130); shoots(HUE_GOLD, 22, 320);
    at_bar(11); squad(6, KIND_MISSILE, 64); mirrored(); enters_right(500); homes(200, 440);
    at_bar(14); squad(3, KIND_BASTION, 96); enters_right(840); spaced(0, -300); flies(180, 180); drops(PICKUP_BOMB);
                    fires_flower(4, 7); spins(21); every(96, 60); shoots(HUE_VIOLET, 24, 200);
    at_bar(17); squad(16, KIND_SHARD, 10); mirrored(); enters(1700, -60); spaced(-90, 0); flies(95, 420);
                    turns(80, 40, 100);
                    fires_fan(1, 0); aimed(); every(192, 48); shoots(HUE_ROSE, 24, 380);
    at_bar(20); squad(8, KIND_SHARD, 16); enters_right(540); flies(180, 440); weaves(260); drops(PICKUP_POWER);

    boss(SECTION_WARDEN, PART_MIDBOSS, KIND_WARDEN, 950, 18); roams(1420, 540, 0, 50); drops(PICKUP_BOMB);
        fires_lasers(1, 0); all_round(6); bends(50); sways(90, 1100); every(132, 96);
        fires_ring(30); spins(8); every(44, 110); moving(MOTION_SWERVE); shoots(HUE_GREEN, 22, 420);
        fires_fan(3, 20); aimed(); every(132, 170); shoots(HUE_ROSE, 36, 400);

    waves(SECTION_KEEP, 20);
    at_bar(1);  squad(4, KIND_BASTION, 144); mirrored(); enters_right(160); spaced(0, 220); flies(180, 180);
                    drops(PICKUP_POWER);
                    fires_fan(5, 44); aimed(); every(96, 60); bursts(3, 8); shoots(HUE_ORANGE, 22, 330);
    at_bar(5);  squad(8, KIND_MINE, 30); mirrored(); enters_right(460); spaced(0, -110); flies(180, 260);
                    fires_ring(14); spins(31); every(144, 72); moving(MOTION_CURL_LEFT); shoots(HUE_GREEN, 22, 240);
    at_bar(8);  squad(2, KIND_LANCER, 0); mirrored(); enters_right(140); hovers(1700, 4);
                    fires_lasers(2, 60); bends(-45); aimed(); every(168, 60);
    at_bar(9);  squad(14, KIND_SHARD, 14); mirrored(); enters_right(480); flies(180, 460); weaves(200);
                    drops(PICKUP_POWER);
                    fires_fan(1, 0); aimed(); every(192, 48); layered(3); shoots(HUE_MAGENTA, 22, 280);
    at_bar(13); squad(3, KIND_GUNSHIP, 24); enters_right(220); spaced(0, 320); hovers(1580, 4); drops(PICKUP_LIFE);
                    fires_ring(5); spins(-57); every(12, 72); shoots(HUE_VIOLET, 24, 300);
    at_bar(15); squad(6, KIND_MISSILE, 48); mirrored(); enters(1500, -40); homes(90, 440);

    boss(SECTION_LATTICE, PART_PHASE, KIND_CORE, 1200, 24); roams(1440, 540, 0, 90); drops(PICKUP_POWER);
        fires_ring(32); spins(6); every(72, 192); shoots(HUE_VIOLET, 30, 220);
    at_bar(1);  cage(330, 28);
                    fires_fan(1, 0); aimed(); every(192, 24); layered(3); shoots(HUE_GOLD, 22, 300);

    boss(SECTION_GYRE, PART_PHASE, KIND_CORE, 1300, 24); roams(1260, 540, 220, 70); drops(PICKUP_POWER);
        fires_fan(2, 8); all_round(5); spins(-33); every(12, 120); shoots(HUE_MAGENTA, 22, 260);
    at_bar(1);  cage(450, 50);
                    fires_ring(9); spins(40); every(192, 24); moving(MOTION_CURL_RIGHT); shoots(HUE_GREEN, 22, 200);

    boss(SECTION_PRISM, PART_PHASE, KIND_CORE, 1300, 24); roams(1500, 540, 0, 30); drops(PICKUP_BOMB);
        fires_flower(8, 7); spins(10); every(96, 96); shoots(HUE_ORANGE, 24, 180);
        fires_fan(5, 30); aimed(); every(192, 240); shoots(HUE_ROSE, 34, 360);
    at_bar(1);  cage(290, 12);
                    fires_lasers(1, 0); aimed(); every(288, 130);

    // Five walls with a corridor between each two. They sway more slowly than a focused ship can fly.
    boss(SECTION_TEXELSTORM, PART_FINALE, KIND_CORE, 0, 22); roams(960, 540, 0, 0);
        fires_spray(18, 46); all_round(5); heading(0); spins(3); sways(22, 720); every(1, 240); shoots(HUE_EVERY, 8, 120);
    at_bar(2);  cage(150, 110);
}

// Where each sprite is in assets/atlas.png. Written by `cargo run --example art`.

const ART_BLADES = Art(vec2f(1922, 0), vec2f(112, 112));
const ART_BOMB = Art(vec2f(1996, 824), vec2f(44, 44));
const ART_BOSS = Art(vec2f(0, 0), vec2f(480, 420));
const ART_BULLET = Art(vec2f(1594, 1126), vec2f(64, 64));
const ART_BURST = Art(vec2f(0, 1126), vec2f(280, 280));
const ART_CRUISER = Art(vec2f(484, 1126), vec2f(280, 180));
const ART_DRONE = Art(vec2f(1922, 824), vec2f(72, 72));
const ART_EYE = Art(vec2f(1886, 422), vec2f(144, 144));
const ART_FIREBALL = Art(vec2f(282, 1126), vec2f(200, 200));
const ART_FLAME = Art(vec2f(1726, 1126), vec2f(96, 48));
const ART_GAUGE = Art(vec2f(0, 1682), vec2f(720, 28));
const ART_GIRDERS = Art(vec2f(0, 1550), vec2f(1920, 130));
const ART_GLOW = Art(vec2f(1660, 1126), vec2f(64, 64));
const ART_GUNSHIP = Art(vec2f(766, 1126), vec2f(184, 124));
const ART_HALO = Art(vec2f(0, 422), vec2f(400, 400));
const ART_HEART = Art(vec2f(1922, 1126), vec2f(18, 18));
const ART_PANEL = Art(vec2f(1164, 422), vec2f(720, 380));
const ART_PLANET = Art(vec2f(402, 422), vec2f(760, 400));
const ART_SHIP = Art(vec2f(952, 1126), vec2f(128, 96));
const ART_SHOT = Art(vec2f(1824, 1126), vec2f(96, 28));
const ART_SKYLINE = Art(vec2f(0, 824), vec2f(1920, 300));
const ART_VISOR = Art(vec2f(0, 1408), vec2f(1920, 140));

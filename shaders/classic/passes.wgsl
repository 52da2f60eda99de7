// The tick pass, which writes the state, and the order of the sprites for ../lib/quads.wgsl to draw.

@fragment
fn tick(@builtin(position) texel: vec4f) -> @location(0) vec4u {
    return next_texel(vec2u(texel.xy));
}

// Sprites are numbered from back to front.
const FIRST_ENEMY = SCENERY_SPRITES;
const FIRST_BLAST = FIRST_ENEMY + ENEMIES * ENEMY_PARTS;
const FIRST_BULLET = FIRST_BLAST + ENEMIES * BLAST_PARTS;
const FIRST_SHOT = FIRST_BULLET + BULLETS;
const FIRST_SHIP = FIRST_SHOT + SHOTS;
const FIRST_HUD = FIRST_SHIP + SHIP_PARTS;
const SPRITE_VERTICES: u32 = (FIRST_HUD + HUD_SPRITES) * QUAD_VERTICES;

fn numbered_sprite(n: u32) -> Sprite {
    if n >= FIRST_HUD { return hud_sprite(n - FIRST_HUD); }
    if n >= FIRST_SHIP { return ship_sprite(n - FIRST_SHIP); }
    if n >= FIRST_SHOT { return shot_sprite(n - FIRST_SHOT); }
    if n >= FIRST_BULLET { return bullet_sprite(n - FIRST_BULLET); }
    if n >= FIRST_BLAST { return blast_sprite((n - FIRST_BLAST) / BLAST_PARTS, (n - FIRST_BLAST) % BLAST_PARTS); }
    if n >= FIRST_ENEMY { return enemy_sprite((n - FIRST_ENEMY) / ENEMY_PARTS, (n - FIRST_ENEMY) % ENEMY_PARTS); }
    return scenery_sprite(n);
}

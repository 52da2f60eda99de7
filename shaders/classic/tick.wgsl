// The classic stage. Start here.
//
// The whole game is one small texture. Each texel holds one thing: an enemy, a bullet, the ship.
// Sixty times a second `next_texel` runs once for every texel, all at the same moment. It may read
// anything from the last tick, with `load_enemy(slot)` and its kin, but it can write only itself.
//
// So nothing is ever done *to* anything. A shot does not damage an enemy: the shot sees that it has
// hit and vanishes, and the enemy sees that it has been hit and loses life. Both ask the same
// question of the same old state, so they agree.
//
// Read on in this order. Each file declares a record, then says what it becomes on the next tick.
//
//   game.wgsl       the score, the clock, winning and losing
//   timeline.wgsl   which enemy comes when
//   player.wgsl     the ship
//   enemy.wgsl      being born, hit and destroyed
//   patterns.wgsl   how enemies fly and fire
//   bullet.wgsl     the enemies' fire, and how a free slot is claimed
//   shot.wgsl       the ship's fire
//   blast.wgsl      explosions
//   autopilot.wgsl  a player made of the same stuff
//   cabinet.wgsl    what a second pass needs for sound, menus and high scores
//
// From ../lib they take fixed.wgsl (integer geometry), buttons.wgsl, play.wgsl (pause and time) and
// damage.wgsl (what a hit does). The other files here only draw.

fn next_texel(texel: vec2u) -> vec4u {
    if holds_game(texel) { return pack_game(next_game(), texel); }

    if starting() {
        if holds_player(texel) { return pack_player(NEW_PLAYER, texel); }
        return vec4u(0u); // All zeroes is an empty slot.
    }
    if phase() == PHASE_PAUSED { return textureLoad(state_texture, texel, 0); }

    if holds_player(texel) { return pack_player(next_player(), texel); }
    if holds_enemy(texel) { return pack_enemy(next_enemy(enemy_slot(texel)), texel); }
    if holds_bullet(texel) { return pack_bullet(next_bullet(bullet_slot(texel)), texel); }
    if holds_shot(texel) { return pack_shot(next_shot(shot_slot(texel)), texel); }
    if holds_blast(texel) { return pack_blast(next_blast(blast_slot(texel)), texel); }
    return vec4u(0u);
}

// Explosions. Each enemy slot has one of its own, which burns on while the slot is used again.

const BLAST_TICKS = 40u;
const BOSS_BLAST_TICKS = 150u;

/// What is left of an enemy. @pool(ENEMIES) @in(state)
struct Blast {
    /// Whether this slot is in use.
    alive: bool,
    /// The kind of enemy that it was. @bits(2)
    kind: u32,
    /// Centre, in field pixels. @axes(x, y) @bits(POSITION_BITS) @fraction(PIXEL_BITS)
    at: vec2i,
    /// When the enemy was destroyed. @bits(TIME_BITS)
    began_at: u32,
}

fn next_blast(slot: u32) -> Blast {
    let enemy = load_enemy(slot);
    if just_destroyed(enemy) { return Blast(true, enemy.kind, enemy.at, enemy.hit_at); }

    let blast = load_blast(slot);
    if within(blast_ticks(blast), blast.began_at) { return blast; }
    return Blast();
}

fn blast_ticks(blast: Blast) -> u32 {
    return select(BLAST_TICKS, BOSS_BLAST_TICKS, blast.kind == KIND_BOSS);
}

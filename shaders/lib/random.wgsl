// @library
// Random numbers with no generator to store: each is a hash of the seed and of who is asking.

fn scramble(value: u32) -> u32 {
    var mixed = value * 0x9e3779b1u + 0x3c6ef372u;
    mixed = (mixed ^ (mixed >> 15u)) * 0x85ebca77u;
    mixed = (mixed ^ (mixed >> 13u)) * 0xc2b2ae3du;
    return mixed ^ (mixed >> 16u);
}

/// 32 random bits: the same for every texel that asks about the same time and subject.
fn random(time: u32, subject: u32) -> u32 {
    return scramble(scramble(scramble(input.seed) ^ time) ^ subject);
}

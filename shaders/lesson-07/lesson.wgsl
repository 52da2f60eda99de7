// Lesson 7: counting a million things, with a pyramid of sums. How many motes are in the net?

/// How many motes there are. @define(1, 1048576)
const MOTES: u32 = 65536u;
const FAN_IN = 128u;
const BLOCKS: u32 = (MOTES + FAN_IN - 1u) / FAN_IN;
const GROUPS: u32 = (BLOCKS + FAN_IN - 1u) / FAN_IN;
const NET_REACH = vec2i(200);

/// A speck of dust. @pool(MOTES) @in(motes)
struct Mote {
    /// In pixels. @axes(x, y) @bits(11)
    at: vec2u,
    /// Whether it is in the net.
    caught: bool,
}

/// The sum of 128 motes. @pool(BLOCKS) @in(blocks)
struct Block {
    /// How many are caught.
    caught: u32,
}

/// The sum of 128 blocks. @pool(GROUPS) @in(groups)
struct Group {
    /// How many are caught.
    caught: u32,
}

/// The net. @in(state)
struct Net {
    /// Its centre, from the middle of the field. @axes(x, y) @bits(16)
    at: vec2i,
    /// The sum of all the groups.
    caught: u32,
}

@fragment
fn move_motes(@builtin(position) position: vec4f) -> @location(0) vec4u {
    let texel = vec2u(position.xy);
    let slot = mote_slot(texel);
    var at = (load_mote(slot).at + vec2u(1u + slot % 3u, slot % 2u)) % FIELD_PIXELS;
    if input.tick == 0u { at = (((vec2u(0xc13fa9a9u, 0x91e10da5u) * slot) >> vec2u(16u)) * FIELD_PIXELS) >> vec2u(16u); }
    let caught = all(abs(vec2i(at) - vec2i(FIELD_PIXELS / 2u) - load_net().at) < NET_REACH);
    return pack_mote(Mote(at, caught), texel);
}

@fragment
fn sum_blocks(@builtin(position) position: vec4f) -> @location(0) vec4u {
    let first = block_slot(vec2u(position.xy)) * FAN_IN;
    var caught = 0u;
    for (var slot = first; slot < min(first + FAN_IN, MOTES); slot++) { caught += u32(load_mote(slot).caught); }
    return pack_block(Block(caught), vec2u(position.xy));
}

@fragment
fn sum_groups(@builtin(position) position: vec4f) -> @location(0) vec4u {
    let first = group_slot(vec2u(position.xy)) * FAN_IN;
    var caught = 0u;
    for (var slot = first; slot < min(first + FAN_IN, BLOCKS); slot++) { caught += load_block(slot).caught; }
    return pack_group(Group(caught), vec2u(position.xy));
}

fn axis(less: u32, more: u32) -> i32 {
    return i32((input.buttons & more) != 0u) - i32((input.buttons & less) != 0u);
}

@fragment
fn tick(@builtin(position) position: vec4f) -> @location(0) vec4u {
    let direction = vec2i(axis(BUTTON_LEFT, BUTTON_RIGHT), axis(BUTTON_UP, BUTTON_DOWN));
    var net = Net(clamp(load_net().at + 9 * direction, vec2i(-1100, -680), vec2i(1100, 680)), 0u);
    for (var slot = 0u; slot < GROUPS; slot++) { net.caught += load_group(slot).caught; }
    return pack_net(net, vec2u(position.xy));
}

struct Speck {
    @builtin(position) position: vec4f,
    @location(0) colour: vec4f,
}

@vertex
fn place_mote(@builtin(vertex_index) slot: u32) -> Speck {
    let mote = load_mote(slot);
    return Speck(pixel_at(vec2f(mote.at) + 0.3).position, select(SKY * 0.4, GOLD, mote.caught));
}

@fragment
fn paint_mote(speck: Speck) -> @location(0) vec4f {
    return speck.colour;
}

@fragment
fn picture(pixel: Pixel) -> @location(0) vec4f {
    let count = numeral(pixel.at, vec2f(1880.0, 30.0), 16.0, load_net().caught);
    return mix(NIGHT * block(pixel.at, vec2f(1700.0, 70.0), vec2f(220.0, 70.0)), GOLD, count);
}

// What WGSL specifies for some operations, in terms of those that every driver agrees on.
//
// A name ends with the type of the first argument. These are compiled along with a game, which may
// have its own `abs` or `clamp`, so they call no built-in function. Comments take whole lines.

// ---- Shifts. Only the low five bits of the count matter.

fn texelstorm_shift_left_u32(value: u32, count: u32) -> u32 { return value << (count & 31u); }
fn texelstorm_shift_left_i32(value: i32, count: u32) -> i32 { return value << (count & 31u); }
fn texelstorm_shift_right_u32(value: u32, count: u32) -> u32 { return value >> (count & 31u); }
fn texelstorm_shift_right_i32(value: i32, count: u32) -> i32 { return value >> (count & 31u); }

// ---- Division. To divide by 0 is to divide by 1.

fn texelstorm_divide_u32(value: u32, by: u32) -> u32 { return value / (by + u32(by == 0u)); }
fn texelstorm_remainder_u32(value: u32, by: u32) -> u32 { return value % (by + u32(by == 0u)); }

// Rounds towards zero. The lowest `i32` divided by -1 wraps round to itself.
fn texelstorm_divide_i32(value: i32, by: i32) -> i32 {
    let size = texelstorm_divide_u32(texelstorm_magnitude(value), texelstorm_magnitude(by));
    return i32(texelstorm_negated_if_negative(size, value ^ by));
}

// It has the sign of `value`.
fn texelstorm_remainder_i32(value: i32, by: i32) -> i32 {
    let size = texelstorm_remainder_u32(texelstorm_magnitude(value), texelstorm_magnitude(by));
    return i32(texelstorm_negated_if_negative(size, value));
}

fn texelstorm_magnitude(value: i32) -> u32 {
    return texelstorm_negated_if_negative(u32(value), value);
}

// To negate is to flip every bit and add 1, and a mask of all ones is -1.
fn texelstorm_negated_if_negative(value: u32, test: i32) -> u32 {
    let mask = u32(test >> 31u);
    return (value ^ mask) - mask;
}

// ---- Choosing.

fn texelstorm_abs_u32(value: u32) -> u32 { return value; }

fn texelstorm_select_u32(if_false: u32, if_true: u32, condition: bool) -> u32 {
    let mask = 0u - u32(condition);
    return (if_true & mask) | (if_false & ~mask);
}

fn texelstorm_select_i32(if_false: i32, if_true: i32, condition: bool) -> i32 {
    return i32(texelstorm_select_u32(u32(if_false), u32(if_true), condition));
}

fn texelstorm_select_bool(if_false: bool, if_true: bool, condition: bool) -> bool {
    return (if_true & condition) | (if_false & !condition);
}

// If the ends are the wrong way round, `high` wins.
fn texelstorm_clamp_u32(value: u32, low: u32, high: u32) -> u32 {
    let raised = texelstorm_select_u32(value, low, value < low);
    return texelstorm_select_u32(raised, high, raised > high);
}

fn texelstorm_clamp_i32(value: i32, low: i32, high: i32) -> i32 {
    let raised = texelstorm_select_i32(value, low, value < low);
    return texelstorm_select_i32(raised, high, raised > high);
}

// ---- Counting bits.

// Sums neighbouring bits, then neighbouring pairs, and so on up.
fn texelstorm_count_one_bits_u32(value: u32) -> u32 {
    let twos = (value & 0x55555555u) + ((value >> 1u) & 0x55555555u);
    let fours = (twos & 0x33333333u) + ((twos >> 2u) & 0x33333333u);
    let eights = (fours & 0x0f0f0f0fu) + ((fours >> 4u) & 0x0f0f0f0fu);
    let sixteens = (eights & 0x00ff00ffu) + ((eights >> 8u) & 0x00ff00ffu);
    return (sixteens & 0xffffu) + (sixteens >> 16u);
}

// Sets every bit below the highest that is set, and counts those that are still clear.
fn texelstorm_count_leading_zeros_u32(value: u32) -> u32 {
    var filled = value | (value >> 1u);
    filled |= filled >> 2u;
    filled |= filled >> 4u;
    filled |= filled >> 8u;
    filled |= filled >> 16u;
    return texelstorm_count_one_bits_u32(~filled);
}

// Taking 1 away sets the trailing zeroes, and no other bit that was clear.
fn texelstorm_count_trailing_zeros_u32(value: u32) -> u32 {
    return texelstorm_count_one_bits_u32((value - 1u) & ~value);
}

// With no bit set, these two give all ones.
fn texelstorm_first_leading_bit_u32(value: u32) -> u32 {
    return 31u - texelstorm_count_leading_zeros_u32(value);
}

fn texelstorm_first_trailing_bit_u32(value: u32) -> u32 {
    return texelstorm_select_u32(texelstorm_count_trailing_zeros_u32(value), 0xffffffffu, value == 0u);
}

// The highest bit that differs from the sign.
fn texelstorm_first_leading_bit_i32(value: i32) -> i32 {
    return i32(texelstorm_first_leading_bit_u32(u32(value ^ (value >> 31u))));
}

// Swaps neighbouring bits, then neighbouring pairs, and so on up.
fn texelstorm_reverse_bits_u32(value: u32) -> u32 {
    let twos = ((value & 0x55555555u) << 1u) | ((value >> 1u) & 0x55555555u);
    let fours = ((twos & 0x33333333u) << 2u) | ((twos >> 2u) & 0x33333333u);
    let eights = ((fours & 0x0f0f0f0fu) << 4u) | ((fours >> 4u) & 0x0f0f0f0fu);
    let sixteens = ((eights & 0x00ff00ffu) << 8u) | ((eights >> 8u) & 0x00ff00ffu);
    return (sixteens << 16u) | (sixteens >> 16u);
}

fn texelstorm_count_one_bits_i32(value: i32) -> i32 { return i32(texelstorm_count_one_bits_u32(u32(value))); }
fn texelstorm_count_leading_zeros_i32(value: i32) -> i32 { return i32(texelstorm_count_leading_zeros_u32(u32(value))); }
fn texelstorm_count_trailing_zeros_i32(value: i32) -> i32 { return i32(texelstorm_count_trailing_zeros_u32(u32(value))); }
fn texelstorm_first_trailing_bit_i32(value: i32) -> i32 { return i32(texelstorm_first_trailing_bit_u32(u32(value))); }
fn texelstorm_reverse_bits_i32(value: i32) -> i32 { return i32(texelstorm_reverse_bits_u32(u32(value))); }

// ---- Bit fields. The part of a field that lies past bit 31 is left out.

// Ones where the field is.
fn texelstorm_field_mask(offset: u32, count: u32) -> u32 {
    let ones = texelstorm_select_u32((1u << (count & 31u)) - 1u, 0xffffffffu, count >= 32u);
    return texelstorm_select_u32(ones << (offset & 31u), 0u, offset >= 32u);
}

fn texelstorm_extract_bits_u32(value: u32, offset: u32, count: u32) -> u32 {
    return (value & texelstorm_field_mask(offset, count)) >> (offset & 31u);
}

// The field's top bit is its sign, and so is worth minus what it would be.
fn texelstorm_extract_bits_i32(value: i32, offset: u32, count: u32) -> i32 {
    let field = texelstorm_extract_bits_u32(u32(value), offset, count);
    let ones = texelstorm_extract_bits_u32(0xffffffffu, offset, count);
    let top_bit = ones ^ (ones >> 1u);
    return i32((field ^ top_bit) - top_bit);
}

fn texelstorm_insert_bits_u32(value: u32, field: u32, offset: u32, count: u32) -> u32 {
    let mask = texelstorm_field_mask(offset, count);
    return (value & ~mask) | ((field << (offset & 31u)) & mask);
}

fn texelstorm_insert_bits_i32(value: i32, field: i32, offset: u32, count: u32) -> i32 {
    return i32(texelstorm_insert_bits_u32(u32(value), u32(field), offset, count));
}

// ---- Four bytes in a word, with the first lowest.

fn texelstorm_unpack_bytes_u32(word: u32) -> vec4<u32> {
    return (vec4(word) >> vec4(0u, 8u, 16u, 24u)) & vec4(0xffu);
}

fn texelstorm_unpack_signed_bytes_u32(word: u32) -> vec4<i32> {
    return vec4<i32>(vec4(word) << vec4(24u, 16u, 8u, 0u)) >> vec4(24u);
}

fn texelstorm_pack_bytes_u32(bytes: vec4<u32>) -> u32 {
    let placed = (bytes & vec4(0xffu)) << vec4(0u, 8u, 16u, 24u);
    return placed.x | placed.y | placed.z | placed.w;
}

fn texelstorm_pack_bytes_i32(bytes: vec4<i32>) -> u32 { return texelstorm_pack_bytes_u32(vec4<u32>(bytes)); }

fn texelstorm_pack_clamped_bytes_u32(values: vec4<u32>) -> u32 {
    return texelstorm_pack_bytes_u32(vec4(
        texelstorm_clamp_u32(values.x, 0u, 255u),
        texelstorm_clamp_u32(values.y, 0u, 255u),
        texelstorm_clamp_u32(values.z, 0u, 255u),
        texelstorm_clamp_u32(values.w, 0u, 255u),
    ));
}

fn texelstorm_pack_clamped_bytes_i32(values: vec4<i32>) -> u32 {
    return texelstorm_pack_bytes_i32(vec4(
        texelstorm_clamp_i32(values.x, -128, 127),
        texelstorm_clamp_i32(values.y, -128, 127),
        texelstorm_clamp_i32(values.z, -128, 127),
        texelstorm_clamp_i32(values.w, -128, 127),
    ));
}

fn texelstorm_dot_bytes_u32(a: u32, b: u32) -> u32 {
    let products = texelstorm_unpack_bytes_u32(a) * texelstorm_unpack_bytes_u32(b);
    return products.x + products.y + products.z + products.w;
}

fn texelstorm_dot_signed_bytes_u32(a: u32, b: u32) -> i32 {
    let products = texelstorm_unpack_signed_bytes_u32(a) * texelstorm_unpack_signed_bytes_u32(b);
    return products.x + products.y + products.z + products.w;
}

// ---- Floats. These make the built-ins run on WebGL2, and round no more alike than other floats do.

fn texelstorm_pack_unorm_bytes_f32(values: vec4<f32>) -> u32 {
    return texelstorm_pack_bytes_i32(texelstorm_scaled(values, 0.0, 255.0));
}

fn texelstorm_pack_snorm_bytes_f32(values: vec4<f32>) -> u32 {
    return texelstorm_pack_bytes_i32(texelstorm_scaled(values, -1.0, 127.0));
}

// Clamped between `low` and 1, times `scale`, and rounded. Adding 256 makes the conversion round down.
fn texelstorm_scaled(values: vec4<f32>, low: f32, scale: f32) -> vec4<i32> {
    let clamped = vec4(
        texelstorm_clamp_to_one(values.x, low),
        texelstorm_clamp_to_one(values.y, low),
        texelstorm_clamp_to_one(values.z, low),
        texelstorm_clamp_to_one(values.w, low),
    );
    return vec4<i32>(clamped * scale + 256.5) - 256;
}

fn texelstorm_clamp_to_one(value: f32, low: f32) -> f32 {
    if value < low { return low; }
    if value > 1.0 { return 1.0; }
    return value;
}

// -128 means the same as -127.
fn texelstorm_unpack_snorm_bytes_u32(word: u32) -> vec4<f32> {
    let bytes = texelstorm_unpack_signed_bytes_u32(word);
    return vec4<f32>(bytes + vec4<i32>(bytes == vec4(-128))) / 127.0;
}

// In two steps, since the power of two may not fit a float even though the result does.
fn texelstorm_ldexp_f32(value: f32, exponent: i32) -> f32 {
    let half = exponent >> 1u;
    return value * texelstorm_power_of_two(half) * texelstorm_power_of_two(exponent - half);
}

fn texelstorm_power_of_two(exponent: i32) -> f32 {
    return bitcast<f32>(texelstorm_clamp_i32(exponent + 127, 0, 254) << 23u);
}

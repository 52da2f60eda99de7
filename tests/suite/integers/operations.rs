//! WGSL's integer operations, each with what the specification says it gives.
//!
//! A value is an `i64` that holds an `i32` or a `u32`. A result is wrapped to 32 bits afterwards.

pub struct Operation {
    /// `A` to `D` are the operands, and `T` is their type.
    pub wgsl: &'static str,
    /// The last this many operands are `u32`s, which count bits.
    pub counts: usize,
    /// Whether a count is a vector when the value is.
    pub has_vector_counts: bool,
    pub result: fn([i64; 4], bool) -> i64,
}

const fn plain(wgsl: &'static str, result: fn([i64; 4], bool) -> i64) -> Operation {
    Operation { wgsl, counts: 0, has_vector_counts: false, result }
}

const fn shift(wgsl: &'static str, result: fn([i64; 4], bool) -> i64) -> Operation {
    Operation { wgsl, counts: 1, has_vector_counts: true, result }
}

const fn field(wgsl: &'static str, result: fn([i64; 4], bool) -> i64) -> Operation {
    Operation { wgsl, counts: 2, has_vector_counts: false, result }
}

/// These work on each component by itself.
pub const BY_COMPONENT: &[Operation] = &[
    plain("A + B", |[a, b, ..], _| a + b),
    plain("A - B", |[a, b, ..], _| a - b),
    plain("A * B", |[a, b, ..], _| a.wrapping_mul(b)),
    plain("A / B", |[a, b, ..], _| if b == 0 { a } else { a / b }),
    plain("A % B", |[a, b, ..], _| if b == 0 { 0 } else { a % b }),
    plain("A & B", |[a, b, ..], _| a & b),
    plain("A | B", |[a, b, ..], _| a | b),
    plain("A ^ B", |[a, b, ..], _| a ^ b),
    shift("A << B", |[a, b, ..], _| a << (b % 32)),
    shift("A >> B", |[a, b, ..], _| a >> (b % 32)),
    plain("~A", |[a, ..], _| !a),
    plain("-A", |[a, ..], _| -a),
    plain("abs(A)", |[a, ..], _| a.abs()),
    plain("sign(A)", |[a, ..], _| a.signum()),
    plain("min(A, B)", |[a, b, ..], _| a.min(b)),
    plain("max(A, B)", |[a, b, ..], _| a.max(b)),
    plain("clamp(A, B, C)", |[a, b, c, _], _| a.max(b).min(c)),
    plain("select(A, B, C < D)", |[a, b, c, d], _| if c < d { b } else { a }),
    plain("T(select(A < B, A == B, C < D))", |[a, b, c, d], _| i64::from(if c < d { a == b } else { a < b })),
    plain("countOneBits(A)", |[a, ..], _| (a as u32).count_ones().into()),
    plain("countLeadingZeros(A)", |[a, ..], _| (a as u32).leading_zeros().into()),
    plain("countTrailingZeros(A)", |[a, ..], _| (a as u32).trailing_zeros().into()),
    plain("firstLeadingBit(A)", |[a, ..], _| 63 - i64::from(a.max(!a).leading_zeros())),
    plain("firstTrailingBit(A)", |[a, ..], _| if a == 0 { -1 } else { a.trailing_zeros().into() }),
    plain("reverseBits(A)", |[a, ..], _| (a as u32).reverse_bits().into()),
    field("extractBits(A, B, C)", |[a, offset, count, _], is_signed| extract(a, offset, count, is_signed)),
    field("insertBits(A, B, C, D)", |[a, b, offset, count], _| {
        let mask = ((1 << count.min(32)) - 1) << offset.min(32);
        (a & !mask) | ((b << offset.min(32)) & mask)
    }),
];

/// These take and give scalars. `I8` stands for `U8` too.
pub const ACROSS_COMPONENTS: &[Operation] = &[
    plain("dot(vec2(A, B), vec2(C, D))", |[a, b, c, d], _| a.wrapping_mul(c).wrapping_add(b.wrapping_mul(d))),
    plain("dot4I8Packed(u32(A), u32(B))", |[a, b, ..], is_signed| {
        (0..4).map(|byte| extract(a, byte * 8, 8, is_signed) * extract(b, byte * 8, 8, is_signed)).sum()
    }),
    plain("dot(unpack4xI8(u32(A)), vec4<T>(1, 10, 100, 1000))", |[a, ..], is_signed| {
        (0..4).map(|byte| extract(a, byte * 8, 8, is_signed) * 10_i64.pow(byte as u32)).sum()
    }),
    plain("T(pack4xI8(vec4(A, B, C, D)) * 3u)", |bytes, _| pack(bytes) * 3),
    plain("T(pack4xI8Clamp(vec4(A, B, C, D)))", |values, is_signed| {
        pack(values.map(|value| if is_signed { value.clamp(-128, 127) } else { value.min(255) }))
    }),
    // Floats, at values that every driver holds or rounds alike.
    plain("T(pack4x8unorm(unpack4x8unorm(u32(A))))", |[a, ..], _| a),
    plain("T(pack4x8snorm(unpack4x8snorm(u32(A))))", |[a, ..], _| {
        pack([0, 8, 16, 24].map(|offset| extract(a, offset, 8, true).max(-127)))
    }),
    plain("T(ldexp(f32(A & 255), i32(B & 15)))", |[a, b, ..], _| (a & 255) << (b & 15)),
];

fn extract(value: i64, offset: i64, count: i64, is_signed: bool) -> i64 {
    let offset = offset.min(32);
    let count = count.min(32 - offset);
    let field = (value >> offset) & ((1 << count) - 1);
    if is_signed && count > 0 && field >> (count - 1) == 1 { field - (1 << count) } else { field }
}

fn pack(bytes: [i64; 4]) -> i64 {
    bytes.iter().rev().fold(0, |word, byte| (word << 8) | (byte & 255))
}

impl Operation {
    pub fn operands(&self) -> usize {
        let words: Vec<&str> = self.wgsl.split(|letter: char| !letter.is_alphanumeric()).collect();
        ["A", "B", "C", "D"].iter().filter(|operand| words.contains(operand)).count()
    }

    pub fn needs_sign(&self) -> bool {
        matches!(self.wgsl, "-A" | "sign(A)")
    }

    /// As in `/`, for an operation that has a compound assignment.
    pub fn operator(&self) -> Option<&'static str> {
        self.wgsl.strip_prefix("A ")?.strip_suffix(" B")
    }

    pub fn written(&self, operands: &[String], type_name: &str, is_signed: bool) -> String {
        let template = if is_signed { self.wgsl.to_owned() } else { self.wgsl.replace("I8", "U8") };
        let mut text = String::new();
        for piece in template.split_inclusive(|letter: char| !letter.is_alphanumeric()) {
            let word = piece.trim_end_matches(|letter: char| !letter.is_alphanumeric());
            text += match word {
                "A" | "B" | "C" | "D" => &operands[usize::from(word.as_bytes()[0] - b'A')],
                "T" => type_name,
                other => other,
            };
            text += &piece[word.len()..];
        }
        format!("({text})")
    }
}

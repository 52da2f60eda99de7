//! Random integer expressions give what WGSL specifies, on every driver.
//!
//! Each expression is a field of a pool, and each slot of the pool tries it on other numbers.

mod operations;

use crate::{
    determinism::{GL, SWIFTSHADER, VULKAN},
    harness::{Folder, stdout_of},
};
use fastrand::Rng;
use operations::{ACROSS_COMPONENTS, BY_COMPONENT, Operation};
use serde_json::Value;

/// Where drivers part ways.
const NUMBERS: [i32; 16] =
    [0, 1, -1, 3, -7, 31, 32, 33, 8, 200, -129, i32::MIN, i32::MAX, 0x1234_5678, -0x0123_4568, 0x01ff_ffff];
/// One for each pair of the numbers.
const SLOTS: usize = NUMBERS.len() * NUMBERS.len();

#[derive(Clone, Copy)]
struct Type {
    is_signed: bool,
    components: usize,
}

impl Type {
    fn name(self) -> String {
        let scalar = if self.is_signed { "i32" } else { "u32" };
        if self.components == 1 { scalar.to_owned() } else { format!("vec{}<{scalar}>", self.components) }
    }

    fn wrap(self, value: i64) -> i64 {
        if self.is_signed { (value as i32).into() } else { (value as u32).into() }
    }
}

struct Expression {
    wgsl: String,
    /// For each slot. A type with fewer than four components ignores the rest.
    values: Vec<[i64; 4]>,
}

/// Which of `NUMBERS` the variable `n0`, `n1`, `n2` or `n3` holds in a slot. The shader has the same sums.
fn number(variable: usize, slot: usize) -> i64 {
    let (low, high) = (slot % 16, slot / 16);
    NUMBERS[[low, high, low + high, low * 3 + high * 5 + 1][variable % 4] % 16].into()
}

fn variable(of: Type, first: usize) -> Expression {
    let components: Vec<_> = (first..first + of.components).map(|index| format!("n{}", index % 4)).collect();
    let signed = Type { is_signed: true, ..of }.name();
    Expression {
        wgsl: format!("{}({signed}({}))", of.name(), components.join(", ")),
        values: (0..SLOTS).map(|slot| [0, 1, 2, 3].map(|axis| of.wrap(number(first + axis, slot)))).collect(),
    }
}

/// Never 0, and as a count never past 31, since WGSL refuses such constants.
fn constant(of: Type, is_count: bool, random: &mut Rng) -> Expression {
    let value = if is_count { random.i64(0..32) } else { of.wrap(NUMBERS[random.usize(1..16)].into()) };
    Expression { wgsl: format!("{}({value})", of.name()), values: vec![[value; 4]; SLOTS] }
}

/// `operand` makes each operand, given its place, its type, and whether it counts bits.
fn apply(
    operation: &Operation,
    of: Type,
    mut operand: impl FnMut(usize, Type, bool) -> Expression,
) -> (Expression, Vec<String>) {
    let count =
        Type { is_signed: false, components: if operation.has_vector_counts { of.components } else { 1 } };
    let (mut texts, mut columns) = (Vec::new(), Vec::new());
    for place in 0..operation.operands() {
        let is_count = place + operation.counts >= operation.operands();
        let Expression { wgsl, mut values } = operand(place, if is_count { count } else { of }, is_count);
        if is_count && count.components == 1 {
            values = values.iter().map(|value| [value[0]; 4]).collect();
        }
        texts.push(wgsl);
        columns.push(values);
    }
    let value = |slot: usize, axis: usize| {
        let operands = [0, 1, 2, 3].map(|place| columns.get(place).map_or(0, |column| column[slot][axis]));
        of.wrap((operation.result)(operands, of.is_signed))
    };
    let values = (0..SLOTS).map(|slot| [0, 1, 2, 3].map(|axis| value(slot, axis))).collect();
    (Expression { wgsl: operation.written(&texts, &of.name(), of.is_signed), values }, texts)
}

fn random_expression(of: Type, depth: u32, random: &mut Rng) -> Expression {
    // Half are operators, since it is their ranges that decide whether a guard may be left out.
    let operation =
        &BY_COMPONENT[if random.bool() { random.usize(..10) } else { random.usize(..BY_COMPONENT.len()) }];
    if depth == 0 || (operation.needs_sign() && !of.is_signed) {
        return variable(of, random.usize(..4));
    }
    let operand = |place, of: Type, is_count| match random.u32(..5) {
        0 | 1 if place == 1 => constant(of, is_count, random),
        2 => {
            let other = random_expression(Type { is_signed: !of.is_signed, ..of }, depth - 1, random);
            let values = other.values.iter().map(|value| value.map(|component| of.wrap(component))).collect();
            Expression { wgsl: format!("{}({})", of.name(), other.wgsl), values }
        }
        _ => random_expression(of, depth - 1, random),
    };
    apply(operation, of, operand).0
}

/// Statements that leave something in `value`.
struct Case {
    statements: String,
    of: Type,
    values: Vec<[i64; 4]>,
}

impl Case {
    fn of(expression: Expression, of: Type) -> Case {
        Case { statements: format!("let value = {};", expression.wgsl), of, values: expression.values }
    }

    /// Each component is weighed differently, so that one word stands for them all.
    fn expected(&self, slot: usize) -> u64 {
        let components = self.values[slot].iter().zip([1, 31, 961, 29791]).take(self.of.components);
        u64::from(components.map(|(value, weight)| value * weight).sum::<i64>() as u32)
    }

    fn wgsl(&self, index: usize) -> String {
        let word = if self.of.components == 1 {
            "u32(value)".to_owned()
        } else {
            let terms =
                ["u32(value.x)", "u32(value.y) * 31u", "u32(value.z) * 961u", "u32(value.w) * 29791u"];
            terms[..self.of.components].join(" + ")
        };
        format!("    {{ {} answer.case{index} = {word}; }}\n", self.statements)
    }
}

fn every_operation(is_signed: bool) -> Vec<Case> {
    let mut cases = Vec::new();
    let scalar = Type { is_signed, components: 1 };
    for (index, operation) in BY_COMPONENT.iter().enumerate() {
        if operation.needs_sign() && !is_signed {
            continue;
        }
        for of in [scalar, Type { is_signed, components: 2 + index % 3 }] {
            let (expression, operands) = apply(operation, of, |place, of, _| variable(of, place));
            if let Some(operator @ ("/" | "%" | "<<" | ">>")) = operation.operator() {
                let statements = format!("var value = {}; value {operator}= {};", operands[0], operands[1]);
                cases.push(Case { statements, of, values: expression.values.clone() });
            }
            cases.push(Case::of(expression, of));
        }
    }
    for operation in ACROSS_COMPONENTS {
        cases.push(Case::of(apply(operation, scalar, |place, of, _| variable(of, place)).0, scalar));
    }
    cases
}

fn random_cases(seed: u64) -> Vec<Case> {
    let mut random = Rng::with_seed(seed);
    let mut cases = Vec::new();
    for _ in 0..60 {
        let of = Type { is_signed: random.bool(), components: [1, 1, 1, 2, 3, 4][random.usize(..6)] };
        cases.push(Case::of(random_expression(of, 3, &mut random), of));
    }
    cases
}

fn game(cases: &[Case]) -> Folder {
    let fields: String =
        (0..cases.len()).map(|index| format!("    /// A case.\n    case{index}: u32,\n")).collect();
    let statements: String = cases.iter().enumerate().map(|(index, case)| case.wgsl(index)).collect();
    let numbers = NUMBERS.map(|number| number.to_string()).join(", ");
    Folder::game(&format!(
        "/// What each case came to. @pool({SLOTS}) @in(state)
struct Answer {{
{fields}}}

const NUMBERS = array<i32, 16>({numbers});

@fragment
fn tick(@builtin(position) position: vec4f) -> @location(0) vec4u {{
    let texel = vec2u(position.xy);
    let low = answer_slot(texel) % 16u;
    let high = answer_slot(texel) / 16u;
    let n0 = NUMBERS[low];
    let n1 = NUMBERS[high % 16u];
    let n2 = NUMBERS[(low + high) % 16u];
    let n3 = NUMBERS[(low * 3u + high * 5u + 1u) % 16u];
    var answer: Answer;
{statements}    return pack_answer(answer, texel);
}}
"
    ))
}

pub fn games_of_every_operation() -> [Folder; 2] {
    [game(&every_operation(true)), game(&every_operation(false))]
}

fn check_on(driver: &[(&str, &str)]) {
    let mut faults = Vec::new();
    for cases in
        [every_operation(true), every_operation(false), random_cases(1), random_cases(2), random_cases(3)]
    {
        let folder = game(&cases);
        let json = stdout_of(folder.texelstorm("run . --json").envs(driver.iter().copied()));
        let state: Value = serde_json::from_str(&json).unwrap();
        for (index, case) in cases.iter().enumerate() {
            let answer = |slot: usize| state["answer"][slot][format!("case{index}")].as_u64().unwrap();
            if let Some(slot) = (0..SLOTS).find(|&slot| answer(slot) != case.expected(slot)) {
                let numbers = [0, 1, 2, 3].map(|variable| number(variable, slot));
                let (given, expected) = (answer(slot), case.expected(slot));
                faults.push(format!("{} with {numbers:?} gives {given}, not {expected}", case.statements));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn vulkan_gives_what_wgsl_specifies() {
    check_on(VULKAN);
}

#[test]
fn gl_gives_what_wgsl_specifies() {
    check_on(GL);
}

#[test]
fn swiftshader_gives_what_wgsl_specifies() {
    check_on(SWIFTSHADER);
}

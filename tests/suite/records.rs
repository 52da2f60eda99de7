//! Declared layouts: the generated WGSL and the host must agree on every bit.

use crate::harness::{Folder, Sim};
use serde_json::json;

#[test]
fn random_layouts_survive_the_trip_through_a_shader() {
    for seed in 0..12 {
        let mut random = fastrand::Rng::with_seed(seed);
        let (slots, count) = (random.usize(1..40), random.usize(1..24));
        let fields: Vec<(bool, u32)> = (0..count).map(|_| (random.bool(), random.u32(1..=32))).collect();
        let (mut members, mut increments) = (String::new(), String::new());
        for (index, (signed, bits)) in fields.iter().enumerate() {
            members +=
                &format!("/// A field. @bits({bits})\nf{index}: {},\n", if *signed { "i32" } else { "u32" });
            increments += &format!("thing.f{index} += 1;\n");
        }
        let folder = Folder::game(&format!(
            "/// Comes first. @pool(3) @in(state)\nstruct Filler {{\n/// Unused.\nunused: u32 }}
            /// Under test. @pool({slots}) @in(state)\nstruct Thing {{\n{members}}}
            @fragment fn tick(@builtin(position) at: vec4f) -> @location(0) vec4u {{
                let texel = vec2u(at.xy);
                if !holds_thing(texel) {{ return vec4u(0); }}
                var thing = load_thing(thing_slot(texel));
                {increments}
                return pack_thing(thing, texel);
            }}"
        ));

        let mut sim = Sim::new(&folder.path(""));
        let (mut assignments, mut expected) = (String::new(), Vec::new());
        for slot in 0..slots {
            let mut thing = json!({ "slot": slot });
            for (index, (signed, bits)) in fields.iter().enumerate() {
                let low = if *signed { -(1_i64 << (bits - 1)) } else { 0 };
                let high = low + (1 << bits) - 1;
                let value = [low, high, random.i64(low..=high)][random.usize(..3)];
                assignments += &format!(" thing[{slot}].f{index}={value}");
                thing[format!("f{index}")] = json!(if value == high { low } else { value + 1 });
            }
            expected.push(thing);
        }
        assert_eq!(sim.set(&assignments).run(1).live("thing"), expected, "seed {seed}");
    }
}

#[test]
fn tables_scratch_and_earlier_passes_are_read_at_the_right_moment() {
    let folder = Folder::game(
        "// A plain comment /* that nests /* twice */ fn { */ hides nothing.
        /** Counts ticks. @in(state) */ struct Counter { /** So far. */ count: u32 }
        /// @in(table)
        struct Step { /** How much to count by. */ size: u32 }
        /// @in(scratch)
        struct Twice { /** The count, doubled. */ count: u32 }
        /// @in(later)
        struct Seen { /** Now, before, and doubled. @axes(now, before, twice) */ counts: vec3u }
        @fragment fn bake() -> @location(0) vec4u { return pack_step(Step(10), vec2u()); }
        @fragment fn tick() -> @location(0) vec4u {
            return pack_counter(Counter(load_twice().count / 2 + load_step().size), vec2u());
        }
        @fragment fn double() -> @location(0) vec4u { return pack_twice(Twice(load_counter().count * 2), vec2u()); }
        @fragment fn see() -> @location(0) vec4u {
            return pack_seen(Seen(vec3u(load_counter().count, previous_counter().count, load_twice().count)), vec2u());
        }",
    );
    folder.write(
        "game.toml",
        "shaders = ['rules.wgsl']
        textures = { state.role = 'state', later.role = 'state', scratch.role = 'scratch', table.role = 'table' }
        bake = [{ into = 'table', fragment = 'bake' }]
        tick = [{ into = 'state', fragment = 'tick' }, { into = 'scratch', fragment = 'double' }, { into = 'later', fragment = 'see' }]",
    );
    let mut sim = Sim::new(&folder.path("game.toml"));
    assert_eq!(sim.run(2).get("seen"), json!({ "now": 30, "before": 20, "twice": 60 }));
    assert_eq!(
        sim.set("counter.count=500").run(1).get("seen"),
        json!({ "now": 510, "before": 500, "twice": 1020 })
    );
}

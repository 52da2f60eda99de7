//! Writes the WGSL that stands between a game and its textures, so that rules deal in plain structs.

use super::{
    Field, Image, Kind, Resource,
    layout::{Layout, Record, SLOT_BITS, WORDS_PER_TEXEL},
    linking::Names,
    manifest::Role,
    source::Owner,
};

/// All that may be generated for a record of this name.
pub fn names_for(record: &str) -> Vec<String> {
    let patterns = [
        "load_*",
        "previous_*",
        "updated_*",
        "holds_*",
        "pack_*",
        "unpack_*",
        "*_texel",
        "*_offset",
        "*_start",
        "*_slot",
        "*_id",
        "*_at",
        "*_inside",
    ];
    patterns.map(|pattern| pattern.replace('*', record)).into()
}

pub fn bindings_and_records(
    layout: &Layout,
    images: &[Image],
    resources: &[Resource],
    names: &Names,
) -> String {
    let mut lines = Vec::new();
    for (binding, resource) in resources.iter().enumerate() {
        lines.push(format!(
            "@group(0) @binding({binding}) {};",
            declaration(layout, images, *resource, names)
        ));
    }
    for texture in &layout.textures {
        let [width, height] = texture.size();
        lines.push(format!("const {}_SIZE = vec2u({width}u, {height}u);", texture.name.to_uppercase()));
    }
    lines.extend(
        (1..).zip(&layout.records).map(|(number, record)| record_functions(layout, record, number, names)),
    );
    lines.join("\n")
}

fn declaration(layout: &Layout, images: &[Image], resource: Resource, names: &Names) -> String {
    match resource {
        Resource::Input => format!("var<uniform> input: {}", names.resolve(Owner::Host, "Input")),
        Resource::Frame => format!("var<uniform> frame: {}", names.resolve(Owner::Host, "Frame")),
        Resource::Sampler => "var bilinear: sampler".to_owned(),
        Resource::Texture(index) => format!("var {}_texture: texture_2d<u32>", layout.textures[index].name),
        Resource::Previous(index) => format!("var {}_previous: texture_2d<u32>", layout.textures[index].name),
        Resource::Image(index) => format!("var {}: texture_2d<f32>", images[index].name),
        Resource::TextTable => "var text_table: texture_2d<u32>".to_owned(),
    }
}

fn record_functions(layout: &Layout, record: &Record, number: u32, names: &Names) -> String {
    let mut functions =
        vec![format!("\n// {}: {}", record.type_name, record.doc), addressing(layout, record)];
    functions.push(loader(layout, record, "load", "texture"));
    // `updated_` and scratch's `previous_` read what `load_` reads. The checker refuses them where that is the other tick's.
    match layout.textures[record.texture].role {
        Role::State => functions.push(loader(layout, record, "previous", "previous")),
        Role::Scratch => functions.push(loader(layout, record, "previous", "texture")),
        Role::Table => {}
    }
    if layout.textures[record.texture].role != Role::Table {
        functions.push(loader(layout, record, "updated", "texture"));
    }
    functions.push(format!(
        "fn {}_id(slot: u32) -> u32 {{ return {:#x}u + slot; }}",
        record.name,
        number << SLOT_BITS
    ));
    functions.extend([unpacker(record, names), packer(record, names)]);
    functions.join("\n")
}

/// Converts between texel coordinates and a count of texels from the record's start.
fn addressing(layout: &Layout, record: &Record) -> String {
    let texture = &layout.textures[record.texture];
    let (name, top, left, columns) = (&record.name, record.first_row, texture.canvas[0], record.columns);
    let (corner, texels) = (format!("vec2u({left}u, {top}u)"), record.texels());
    // Beside a wider record, some of a row's texels are no one's.
    let within_row =
        if columns < texture.columns { format!("texel.x < {}u && ", left + columns) } else { String::new() };
    let mut functions = format!(
        "fn {name}_texel(offset: u32) -> vec2u {{ return {corner} + vec2u(offset % {columns}u, offset / {columns}u); }}
fn {name}_offset(texel: vec2u) -> u32 {{ return (texel.y - {top}u) * {columns}u + texel.x - {left}u; }}
fn holds_{name}(texel: vec2u) -> bool {{ return all(texel >= {corner}) && {within_row}{name}_offset(texel) < {texels}u; }}"
    );
    if record.pool.is_some() {
        let each = record.texels_per_slot;
        functions += &format!("\nfn {name}_start(slot: u32) -> u32 {{ return slot * {each}u; }}");
        functions +=
            &format!("\nfn {name}_slot(texel: vec2u) -> u32 {{ return {name}_offset(texel) / {each}u; }}");
    }
    if let Some([width, height]) = record.grid {
        let each = record.texels_per_slot;
        functions += &format!(
            "
fn {name}_at(texel: vec2u) -> vec2i {{ return vec2i((texel - {corner}) / vec2u({each}u, 1u)); }}
fn {name}_inside(at: vec2i) -> bool {{ return all(vec2u(at) < vec2u({width}u, {height}u)); }}"
        );
    }
    functions
}

fn loader(layout: &Layout, record: &Record, verb: &str, half: &str) -> String {
    let (name, type_name, texture) = (&record.name, &record.type_name, &layout.textures[record.texture].name);
    if let Some([width, height]) = record.grid {
        let load = |part| format!("textureLoad({texture}_{half}, first + vec2u({part}u, 0u), 0) * is_inside");
        return format!(
            "fn {verb}_{name}(at: vec2i) -> {type_name} {{
    let nearest = min(vec2u(at), vec2u({}u, {}u));
    let first = {name}_texel(0u) + nearest * vec2u({}u, 1u);
    let is_inside = u32({name}_inside(at));
    return unpack_{name}({});
}}",
            width - 1,
            height - 1,
            record.texels_per_slot,
            each_texel(record, load).join(", ")
        );
    }
    // Drivers disagree on what lies outside a texture, so a slot past the end reads the last one.
    let (parameter, first) = match record.pool {
        Some(slots) => ("slot: u32", format!("min(slot, {}u) * {}u", slots - 1, record.texels_per_slot)),
        None => ("", "0u".to_owned()),
    };
    let load = |part| format!("textureLoad({texture}_{half}, {name}_texel(first + {part}u), 0)");
    let texels = each_texel(record, load).join(", ");
    format!(
        "fn {verb}_{name}({parameter}) -> {type_name} {{
    let first = {first};
    return unpack_{name}({texels});
}}"
    )
}

fn unpacker(record: &Record, names: &Names) -> String {
    let [unsigned, signed] = ["unsigned_field", "signed_field"].map(|name| names.resolve(Owner::Host, name));
    let assignment = |field: &Field| {
        let axis = ['x', 'y', 'z', 'w'][(field.word % WORDS_PER_TEXEL) as usize];
        let place =
            format!("texel{}.{axis}, {}u, {}u", field.word / WORDS_PER_TEXEL, field.shift, field.bits);
        let value = match field.kind {
            Kind::Flag => format!("{unsigned}({place}) == 1u"),
            Kind::Unsigned => format!("{unsigned}({place})"),
            Kind::Signed => format!("{signed}({place})"),
        };
        format!("    record.{} = {value};\n", field.member)
    };
    let (name, type_name) = (&record.name, &record.type_name);
    let parameters = each_texel(record, |part| format!("texel{part}: vec4u")).join(", ");
    let assignments: String = record.fields.iter().map(assignment).collect();
    format!(
        "fn unpack_{name}({parameters}) -> {type_name} {{\n    var record: {type_name};\n{assignments}    return record;\n}}"
    )
}

/// Every packer takes the texel, so that no rule changes when a record outgrows one.
fn packer(record: &Record, names: &Names) -> String {
    let placed_field = names.resolve(Owner::Host, "placed_field");
    let (name, type_name, each) = (&record.name, &record.type_name, record.texels_per_slot);
    let word = |word: u32| {
        let placed = |field: &Field| {
            format!("{placed_field}(u32(record.{}), {}u, {}u)", field.member, field.shift, field.bits)
        };
        let fields: Vec<_> = record.fields.iter().filter(|field| field.word == word).map(placed).collect();
        format!("        {},\n", if fields.is_empty() { "0u".to_owned() } else { fields.join(" | ") })
    };
    let texel = |part: u32| {
        let words: String = (0..WORDS_PER_TEXEL).map(|axis| word(part * WORDS_PER_TEXEL + axis)).collect();
        if part + 1 == each {
            return format!("    return vec4u(\n{words}    );\n");
        }
        format!("    if {name}_offset(texel) % {each}u == {part}u {{ return vec4u(\n{words}    ); }}\n")
    };
    format!(
        "fn pack_{name}(record: {type_name}, texel: vec2u) -> vec4u {{\n{}}}",
        each_texel(record, texel).concat()
    )
}

fn each_texel(record: &Record, write: impl Fn(u32) -> String) -> Vec<String> {
    (0..record.texels_per_slot).map(write).collect()
}

//! Layers: functions that each return a `Sprite` or a `Label`, which a draw pass lists from back to front.
//!
//! There is no vertex buffer. For each run of layers of one type, the host writes a vertex shader in which a
//! vertex works out from its number which layer it is in, and which of that layer's things. The library does
//! the rest, by names that follow from the type: for a `Sprite`, `sprite_corner`, `SpriteCorner` and `sprites`.

use super::{
    Blend, Layout, Record,
    constants::Constants,
    declarations::Declarations,
    linking::{Names, Root},
    manifest::{Manifest, PassEntry},
    mistakes::Mistakes,
    outline::{Outline, span},
    source::{Owner, Source},
    tags::Tags,
};
use crate::text::find_name;
use anyhow::{Context, Result, ensure};
use heck::ToSnakeCase;

const QUAD_VERTICES: u32 = 6;
const MAX_QUADS: u64 = 1 << 23;
/// What gives the inspector a sprite's outline: a function, what it returns, and a fragment shader.
const SPRITE_SHAPES: [&str; 3] = ["shape_corner", "ShapeCorner", "sprite_ids"];

/// The library's names that the layers of a game will need.
pub fn roots(manifest: &Manifest, declarations: &Declarations) -> Vec<Root> {
    let mut roots = Vec::new();
    for pass in &manifest.draw {
        for layer in &pass.layers {
            roots.push((pass.owner(), layer.clone()));
            let result = declarations.named(layer).and_then(|function| declarations.result_type(function));
            let mut names = Vec::from(result.map(names_for_type).unwrap_or_default());
            if result == Some("Sprite") {
                names.extend(SPRITE_SHAPES.map(str::to_owned));
            }
            roots.extend(names.into_iter().map(|name| (Owner::Library, name)));
        }
    }
    roots
}

/// As `SPRITE_SHAPES`, for drawing.
fn names_for_type(type_name: &str) -> [String; 3] {
    let name = type_name.to_snake_case();
    [format!("{name}_corner"), format!("{type_name}Corner"), format!("{name}s")]
}

pub struct Expander<'a> {
    pub source: &'a Source,
    pub outline: &'a Outline,
    pub constants: &'a Constants,
    pub names: &'a Names,
    pub layout: &'a Layout,
}

struct Layer<'a> {
    function: String,
    /// What it returns, as the library calls it.
    type_name: String,
    /// If it draws each slot of a record, that comes first among its arguments.
    record: Option<&'a Record>,
    /// How far each of its other arguments counts.
    counts: Vec<u32>,
}

impl<'a> Expander<'a> {
    /// Puts ordinary passes in the place of those that list layers. Returns their vertex shaders.
    pub fn expand(&self, manifest: &mut Manifest, mistakes: &mut Mistakes) -> String {
        let mut wgsl = String::new();
        // Each pass is a pipeline to compile, so lists that follow one another are drawn as one.
        let joins =
            |a: &PassEntry, b: &PassEntry| !a.layers.is_empty() && !b.layers.is_empty() && a.when == b.when;
        for passes in std::mem::take(&mut manifest.draw).chunk_by(joins) {
            let pass = &passes[0];
            let listed = passes.iter().flat_map(|pass| pass.layers.iter().map(|name| (pass.owner(), name)));
            let layers: Vec<Layer> =
                listed.filter_map(|(owner, name)| mistakes.note(self.layer(owner, name))).collect();
            for run in layers.chunk_by(|a, b| a.type_name == b.type_name) {
                let vertex = format!("place_layers_{}", manifest.draw.len());
                let [corner, result, fragment] = names_for_type(&run[0].type_name);
                wgsl += &self.vertex_shader(&vertex, &corner, &result, run);
                let quads = run.iter().map(Layer::quads).sum();
                manifest.draw.push(PassEntry {
                    blend: Blend::Over,
                    when: pass.when,
                    ..entry(vertex, &fragment, quads)
                });
            }
            for layer in layers.iter().filter(|layer| layer.type_name == "Sprite") {
                let Some(record) = layer.record else { continue };
                let vertex = format!("place_shapes_{}", manifest.shape.len());
                wgsl += &self.shape_shader(&vertex, layer, record);
                let shapes = entry(vertex, SPRITE_SHAPES[2], layer.quads_per_slot());
                manifest.shape.push(PassEntry { record: Some(record.name.clone()), ..shapes });
            }
            if pass.layers.is_empty() {
                manifest.draw.push(pass.clone());
            }
        }
        wgsl
    }

    fn layer(&self, owner: Owner, name: &str) -> Result<Layer<'a>> {
        let module = &self.outline.module;
        let named = module
            .functions
            .iter()
            .map(|(handle, function)| (handle, function.name.as_deref().unwrap_or("")));
        let (handles, known): (Vec<_>, Vec<_>) = named.unzip();
        let exact = known.iter().position(|known| *known == self.names.resolve(owner, name));
        let handle = handles[exact.with_context(|| {
            let own = handles.iter().zip(&known).filter(|(handle, _)| self.owner_of(**handle) == owner);
            let mistake = find_name("layer", name, own.map(|(_, name)| *name)).err();
            mistake.map_or(format!("the layer `{name}` differs from its function in letter case"), |it| {
                it.to_string()
            })
        })?];
        let start = module.functions.get_span(handle).to_range().unwrap_or_default().start;
        self.read_layer(handle).map_err(|error| {
            self.source.error_at(span(start..start + 2), format!("layer `{name}`: {error:#}"))
        })
    }

    fn owner_of(&self, function: naga::Handle<naga::Function>) -> Owner {
        self.source
            .owner_at(self.outline.module.functions.get_span(function).to_range().unwrap_or_default().start)
    }

    fn read_layer(&self, handle: naga::Handle<naga::Function>) -> Result<Layer<'a>> {
        let module = &self.outline.module;
        let function = &module.functions[handle];
        let result = function.result.as_ref().and_then(|result| module.types[result.ty].name.as_deref());
        let type_name = self.names.original(Owner::Library, result.unwrap_or_default()).to_owned();
        let [corner, ..] = names_for_type(&type_name);
        let corner = self.names.resolve(Owner::Library, &corner);
        let can_be_drawn = module.functions.iter().any(|(_, other)| other.name.as_deref() == Some(corner));
        ensure!(
            can_be_drawn,
            "it must return a `Sprite` of lib/sprites.toml, or a `Label` of lib/labels.toml"
        );

        let doc = module.doc_comments.as_ref().and_then(|docs| docs.functions.get(&handle));
        let tags = Tags::parse(doc, &["layer", "default"])?;
        let arguments = tags.list("layer");
        let record =
            self.layout.records.iter().find(|record| arguments.first() == Some(&record.name.as_str()));
        let counts = arguments[usize::from(record.is_some())..].iter();
        let counts =
            counts.map(|count| self.constants.count(self.owner_of(handle), count)).collect::<Result<_>>()?;
        let layer = Layer { function: function.name.clone().unwrap_or_default(), type_name, record, counts };

        let slots = u64::from(record.map_or(1, Record::slots));
        let quads = layer.counts.iter().fold(slots, |all, count| all.saturating_mul(u64::from(*count)));
        ensure!(
            (1..=MAX_QUADS).contains(&quads),
            "a layer has from 1 thing to the limit of {MAX_QUADS}, not {quads}"
        );
        let wanted: Vec<&str> = layer.arguments("").into_iter().map(|(of_type, _)| of_type).collect();
        let has =
            function.arguments.iter().map(|argument| type_of_argument(&module.types[argument.ty].inner));
        ensure!(
            has.eq(wanted.iter().copied()),
            "by its `@layer(...)` tag it takes ({}): a `u32` for a pool and for each count, and a `vec2i` for a grid",
            wanted.join(", ")
        );
        Ok(layer)
    }

    fn vertex_shader(&self, name: &str, corner: &str, result: &str, layers: &[Layer]) -> String {
        let [corner, result] = [corner, result].map(|name| self.names.resolve(Owner::Library, name));
        let thing = self.names.resolve(Owner::Library, &layers[0].type_name);
        let (mut first, mut steps) = (0, String::new());
        for layer in layers {
            let call = layer.call(&format!("(texelstorm_quad - {first}u)"));
            first += layer.quads();
            steps += &format!("    if texelstorm_quad < {first}u {{ return {call}; }}\n");
        }
        format!(
            "
fn {name}_thing(texelstorm_quad: u32) -> {thing} {{
{steps}    return {thing}();
}}
@vertex
fn {name}(@builtin(vertex_index) vertex: u32) -> {result} {{
    return {corner}({name}_thing(vertex / {QUAD_VERTICES}u), vertex);
}}"
        )
    }

    fn shape_shader(&self, name: &str, layer: &Layer, record: &Record) -> String {
        let [corner, result, _] = SPRITE_SHAPES.map(|name| self.names.resolve(Owner::Library, name));
        let id = format!("{}_id(texelstorm_quad / {}u)", record.name, layer.quads_per_slot());
        format!(
            "
@vertex
fn {name}(@builtin(vertex_index) texelstorm_vertex: u32) -> {result} {{
    let texelstorm_quad = texelstorm_vertex / {QUAD_VERTICES}u;
    return {corner}({}, texelstorm_vertex, {id});
}}",
            layer.call("texelstorm_quad")
        )
    }
}

fn entry(vertex: String, fragment: &str, quads: u64) -> PassEntry {
    PassEntry {
        vertex: Some(vertex),
        fragment: fragment.to_owned(),
        vertices: Some((quads * u64::from(QUAD_VERTICES)).to_string()),
        library: true,
        ..PassEntry::default()
    }
}

fn type_of_argument(of_type: &naga::TypeInner) -> &'static str {
    match *of_type {
        naga::TypeInner::Scalar(naga::Scalar::U32) => "u32",
        naga::TypeInner::Vector { size: naga::VectorSize::Bi, scalar: naga::Scalar::I32 } => "vec2i",
        _ => "something else",
    }
}

impl Layer<'_> {
    fn quads_per_slot(&self) -> u64 {
        self.counts.iter().copied().map(u64::from).product()
    }

    fn quads(&self) -> u64 {
        u64::from(self.record.map_or(1, Record::slots)) * self.quads_per_slot()
    }

    /// The type and the value of each, for the thing whose number within the layer is `index`. The last counts fastest.
    fn arguments(&self, index: &str) -> Vec<(&'static str, String)> {
        let mut stride = self.quads_per_slot();
        let slot = format!("{index} / {stride}u");
        let mut arguments = match self.record {
            Some(Record { grid: Some([width, _]), .. }) => {
                vec![("vec2i", format!("vec2i(vec2u({slot} % {width}u, {slot} / {width}u))"))]
            }
            Some(Record { pool: Some(_), .. }) => vec![("u32", slot)],
            _ => Vec::new(),
        };
        for count in &self.counts {
            stride /= u64::from(*count);
            arguments.push(("u32", format!("{index} / {stride}u % {count}u")));
        }
        arguments
    }

    fn call(&self, index: &str) -> String {
        let values: Vec<String> = self.arguments(index).into_iter().map(|(_, value)| value).collect();
        format!("{}({})", self.function, values.join(", "))
    }
}

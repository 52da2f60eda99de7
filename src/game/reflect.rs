//! Finds a game's records: the structs whose doc comments are tagged `@in(texture)`.

use super::{
    Field, Kind, Origin, Placement,
    constants::Constants,
    data::{Constraints, DataFile, MAX_ALPHABET, ROWS_TEXTURE, Shape},
    layout::{MAX_SIDE, MAX_TEXELS, Record},
    manifest::TextureEntry,
    mistakes::Mistakes,
    outline::{Outline, span},
    source::{Owner, Source},
    tags::Tags,
};
use crate::text::find_name;
use anyhow::{Context, Result, bail, ensure};
use heck::ToSnakeCase;
use naga::{Handle, Scalar, StructMember, Type, TypeInner};
use std::collections::BTreeMap;

pub const MAX_FIELDS: usize = 128;
pub const MAX_RECORDS: usize = 128;

const FIELD_TAGS: &[&str] = &["bits", "fraction", "enum", "axes", "text"];
const DATA_TAGS: &[&str] = &["default", "min", "max", "rows", "below", "letters"];

/// The records in order of declaration, not yet placed.
pub fn records(
    source: &Source,
    outline: &Outline,
    constants: &Constants,
    textures: &BTreeMap<String, TextureEntry>,
    data: &[DataFile],
) -> Result<Vec<Record>> {
    let types = &outline.module.types;
    let mut declared: Vec<Handle<Type>> = types.iter().map(|(handle, _)| handle).collect();
    declared.sort_by_key(|handle| types.get_span(*handle).to_range().map(|bytes| bytes.start));
    let (mut records, mut mistakes) = (Vec::new(), Mistakes::default());
    for handle in declared {
        let owner = source.owner_at(types.get_span(handle).to_range().unwrap_or_default().start);
        let reflector = Reflector { source, outline, textures, data, constants, owner };
        records.extend(mistakes.note(reflector.record(handle)).flatten());
    }
    mistakes.into_result()?;
    ensure!(records.len() <= MAX_RECORDS, "a game has at most {MAX_RECORDS} records");
    for record in &records {
        check_camera(record, &records).with_context(|| record.declared_at.clone())?;
    }
    Ok(records)
}

fn check_camera(record: &Record, records: &[Record]) -> Result<()> {
    let Origin::Camera(name) = &record.placement.origin else { return Ok(()) };
    let camera = &records[find_name("record", name, records.iter().map(|record| record.name.as_str()))?];
    let has_position = camera.field("x").is_some() && camera.field("y").is_some();
    ensure!(
        camera.pool.is_none() && has_position,
        "`@origin({name})` needs a single record with an `x` and a `y`"
    );
    Ok(())
}

struct Reflector<'a> {
    source: &'a Source,
    outline: &'a Outline,
    textures: &'a BTreeMap<String, TextureEntry>,
    data: &'a [DataFile],
    constants: &'a Constants,
    /// Of the struct.
    owner: Owner,
}

impl Reflector<'_> {
    fn record(&self, handle: Handle<Type>) -> Result<Option<Record>> {
        let module = &self.outline.module;
        let (Type { name: Some(type_name), inner: TypeInner::Struct { members, .. } }, Some(docs)) =
            (&module.types[handle], &module.doc_comments)
        else {
            return Ok(None);
        };
        let place = module.types.get_span(handle);
        let in_struct = |error| self.source.error_at(place, format!("struct `{type_name}`: {error:#}"));
        let tags = Tags::parse(
            docs.types.get(&handle),
            &["in", "pool", "grid", "unit", "origin", "kept", "required"],
        )
        .map_err(in_struct)?;
        let member_docs = |index| docs.struct_members.get(&(handle, index));
        let untagged = |index| Tags::parse(member_docs(index), &[]).is_ok();
        if tags.get("required").is_some() || (tags.is_empty() && (0..members.len()).all(untagged)) {
            return Ok(None);
        }
        let mut record = self.empty_record(type_name, tags).map_err(in_struct)?;

        let mut previous_end = place.to_range().unwrap_or_default().start;
        record.declared_at = self.source.place(previous_end);
        let mut mistakes = Mistakes::default();
        for (index, (member, bytes)) in members.iter().zip(self.outline.member_names(place)).enumerate() {
            // After a member with no doc comment, naga gives the others' comments to the wrong members.
            let documented = self.outline.has_doc_comment(previous_end..bytes.start);
            if let Err(error) =
                self.add_member(&mut record, member, member_docs(index).filter(|_| documented))
            {
                let message =
                    format!("field `{type_name}.{}`: {error:#}", &self.source.text()[bytes.clone()]);
                mistakes.add(self.source.error_at(span(bytes.clone()), message));
            }
            if !documented {
                break;
            }
            previous_end = bytes.end;
        }
        mistakes.into_result()?;
        Ok(Some(record))
    }

    fn empty_record(&self, type_name: &str, tags: Tags) -> Result<Record> {
        let texture = tags.get("in").context("a record needs `@in(TEXTURE)` in its doc comment")?;
        let textures = self
            .textures
            .keys()
            .map(String::as_str)
            .filter(|name| *name != ROWS_TEXTURE || self.data.is_empty());
        let rows =
            self.data.iter().filter(|file| file.texture() == ROWS_TEXTURE).map(|file| file.name.as_str());
        let places: Vec<&str> = textures.chain(rows).collect();
        let place = places[find_name("texture", texture, places.iter().copied())?];
        let file = self.data.iter().find(|file| file.name == place);
        let texture = file.map_or(place, DataFile::texture);
        let texture = self.textures.keys().take_while(|name| *name != texture).count();
        let shape = match file {
            Some(file) => {
                let has_size = tags.get("pool").is_some() || tags.get("grid").is_some();
                ensure!(!has_size, "its size comes from its data file, so it needs no `@pool` or `@grid`");
                file.shape()
            }
            None => self.shape(&tags)?,
        };
        let (pool, grid) = match shape {
            Shape::Single => (None, None),
            Shape::Pool(slots) => (Some(slots), None),
            Shape::Grid([width, height]) => (Some(width * height), Some([width, height])),
        };
        let slots = pool.unwrap_or(1);
        ensure!((1..=MAX_TEXELS).contains(&slots.into()), "a pool has 1 to {MAX_TEXELS} slots, not {slots}");
        let name = type_name.to_snake_case();
        ensure!(name != "tick", "JSON output uses the name `tick` itself");
        Ok(Record {
            name,
            type_name: type_name.to_owned(),
            texture,
            data: file.map(|file| file.name.clone()),
            declared_at: String::new(),
            kept: tags.get("kept").is_some(),
            placement: self.placement(&tags)?,
            doc: tags.prose,
            pool,
            grid,
            fields: Vec::new(),
            first_row: 0,
            columns: 0,
            texels_per_slot: 0,
        })
    }

    fn shape(&self, tags: &Tags) -> Result<Shape> {
        let count = |text| self.constants.count(self.owner, text);
        match (tags.get("pool"), tags.get("grid"), &tags.list("grid")[..]) {
            (None, None, _) => Ok(Shape::Single),
            (Some(slots), None, _) => Ok(Shape::Pool(count(slots)?)),
            (None, Some(_), &[width, height]) => {
                let [width, height] = [count(width)?, count(height)?];
                let fits = width.min(height) > 0 && width.max(height) <= MAX_SIDE;
                ensure!(
                    fits,
                    "a grid has from 1 cell to the limit of {MAX_SIDE} on a side, not {width}x{height}"
                );
                Ok(Shape::Grid([width, height]))
            }
            _ => bail!("write `@pool(SLOTS)` or `@grid(WIDTH, HEIGHT)`"),
        }
    }

    fn placement(&self, tags: &Tags) -> Result<Placement> {
        let pixels = |text| self.constants.integer(self.owner, text).map(|whole| whole as f64);
        let unit = tags.get("unit").map(pixels).transpose()?;
        ensure!(unit.is_none_or(|unit| unit > 0.0), "`@unit` is a number of field pixels, from 1 up");
        let origin = match (tags.get("origin"), &tags.list("origin")[..]) {
            (None, _) => Origin::default(),
            (_, &[x, y]) => Origin::Fixed([pixels(x)?, pixels(y)?]),
            (_, &[camera]) => Origin::Camera(camera.to_snake_case()),
            _ => bail!("write `@origin(X, Y)`, or `@origin(RECORD)` for a camera"),
        };
        Ok(Placement { unit, origin })
    }

    /// Adds a scalar as one field, and a vector as one field for each axis.
    fn add_member(
        &self,
        record: &mut Record,
        member: &StructMember,
        doc: Option<&Vec<String>>,
    ) -> Result<()> {
        ensure!(doc.is_some(), "every field of a record needs a `///` doc comment above it");
        let tags = Tags::parse(doc, &[FIELD_TAGS, DATA_TAGS].concat())?;
        if let Some(tag) = DATA_TAGS.iter().find(|tag| tags.get(tag).is_some() && record.data.is_none()) {
            bail!("`@{tag}` is only for a record that a data file fills");
        }
        let member_name = member.name.clone().unwrap_or_default();
        let axes = tags.list("axes");
        let (scalar, spellings) = match self.outline.module.types[member.ty].inner {
            TypeInner::Scalar(scalar) => {
                ensure!(axes.is_empty(), "only a vector has `@axes`");
                (scalar, vec![(member_name.clone(), member_name)])
            }
            TypeInner::Vector { size, scalar } => {
                ensure!(
                    axes.len() == size as usize,
                    "name each of the vector's components, as in `@axes(x, y)`"
                );
                let spell = |(name, axis): (&&str, char)| (name.to_string(), format!("{member_name}.{axis}"));
                (scalar, axes.iter().zip("xyzw".chars()).map(spell).collect())
            }
            _ => bail!("a field is a `bool`, `u32` or `i32`, or a vector of them"),
        };
        let field = self.field(scalar, &tags)?;
        for (name, member) in spellings {
            let taken = record.fields.iter().any(|other| other.name == name);
            ensure!(!taken, "there is already a field named `{name}`");
            ensure!(name != "slot" || record.pool.is_none(), "JSON output uses the name `slot` itself");
            let is_coordinate = matches!(&*name, "x" | "y") && record.grid.is_some();
            ensure!(
                !is_coordinate,
                "a grid's `x` and `y` are where each cell is, so no field can have those names"
            );
            ensure!(name != "alive" || field.kind == Kind::Flag, "`alive` must be a `bool`");
            ensure!(record.fields.len() < MAX_FIELDS, "a record has at most {MAX_FIELDS} fields");
            record.fields.push(Field { name, member, ..field.clone() });
        }
        Ok(())
    }

    fn field(&self, scalar: Scalar, tags: &Tags) -> Result<Field> {
        let (kind, widest) = match scalar {
            Scalar::BOOL => (Kind::Flag, 1),
            Scalar::U32 => (Kind::Unsigned, 32),
            Scalar::I32 => (Kind::Signed, 32),
            _ => bail!("rules use integers only; store a fraction as an `i32` with `@fraction`"),
        };
        let number =
            |tag, default| tags.get(tag).map_or(Ok(default), |text| self.constants.count(self.owner, text));
        let (bits, fraction) = (number("bits", widest)?, number("fraction", 0)?);
        ensure!((1..=widest).contains(&bits), "`@bits` is from 1 to {widest} for this type, not {bits}");
        ensure!(fraction <= bits, "`@fraction({fraction})` is more than the field's {bits} bits");
        let is_text = tags.get("text").is_some();
        let meanings = [kind == Kind::Flag, fraction > 0, tags.get("enum").is_some(), is_text];
        ensure!(
            meanings.iter().filter(|has| **has).count() <= 1,
            "`bool`, `@fraction`, `@enum` and `@text` do not mix"
        );

        let (name, member, doc) = (String::new(), String::new(), tags.prose.clone());
        let mut field = Field {
            name,
            member,
            doc,
            kind,
            bits,
            fraction,
            names: Vec::new(),
            is_text,
            constraints: Constraints::default(),
            word: 0,
            shift: 0,
        };
        if let Some(prefix) = tags.get("enum") {
            field.names = self.constants.with_prefix(self.owner, prefix);
            ensure!(!prefix.is_empty(), "`@enum` needs the prefix of its constants, as in `@enum(PHASE_)`");
            ensure!(
                !field.names.is_empty(),
                "no constant with a type (`u32` or `i32`) starts with `{prefix}`"
            );
            for (name, value) in &field.names {
                ensure!(
                    field.range().contains(value),
                    "`{name}` is {value}, which does not fit in {bits} bits"
                );
            }
        }
        field.constraints = self.constraints(&field, tags)?;
        Ok(field)
    }

    fn constraints(&self, field: &Field, tags: &Tags) -> Result<Constraints> {
        let stored = |tag| {
            let Some(text) = tags.get(tag) else { return Ok(None) };
            let number = self.constants.integer(self.owner, text).map(|number| number.to_string());
            field.encode(number.as_deref().unwrap_or(text)).with_context(|| format!("`@{tag}`")).map(Some)
        };
        let below = tags.get("below").map(|path| path.split_once('.').context("write `@below(FIELD.FIELD)`"));
        if let Some(alphabet) = tags.get("letters") {
            let count = alphabet.chars().count();
            ensure!((1..=MAX_ALPHABET).contains(&count), "`@letters` lists from 1 to {MAX_ALPHABET} letters");
            ensure!(
                field.kind == Kind::Unsigned && field.bits == 32,
                "`@letters` needs all the bits of a `u32`"
            );
        }
        Ok(Constraints {
            letters: tags.get("letters").map(str::to_owned),
            default: stored("default")?.unwrap_or(0),
            min: stored("min")?,
            max: stored("max")?,
            max_rows: tags.get("rows").map(|text| self.constants.count(self.owner, text)).transpose()?,
            below: below.transpose()?.map(|(link, limit)| (link.to_owned(), limit.to_owned())),
        })
    }
}

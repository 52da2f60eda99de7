//! Reading textures and images.

use super::{Frame, Interpreter, SlotRead};
use crate::{
    explain::{
        causes::Origin,
        values::{Scalar, Value},
    },
    game::{Resource, WORDS_PER_TEXEL},
    machine::Moment,
    state::SlotId,
};
use anyhow::{Result, bail};
use naga::{Expression, Handle, ImageQuery};

impl<'a> Interpreter<'a> {
    pub(super) fn load_texel(
        &mut self,
        frame: &mut Frame<'a>,
        handle: Handle<Expression>,
        image: Handle<Expression>,
        coordinate: Handle<Expression>,
    ) -> Result<Value> {
        let (resource, at) = (self.resource(frame, image)?, self.operand(frame, coordinate)?);
        let (texel, size) = ([at[0].bits, at[1].bits], self.size_of(resource)?);
        let place = self.trace.causes.both(at[0].cause, at[1].cause);
        let place = self.trace.causes.remote(place);
        let with_cause = |words: [u32; 4]| words.map(|bits| Scalar { cause: place, ..Scalar::of(bits) });
        if texel[0] >= size[0] || texel[1] >= size[1] {
            let [x, y] = texel.map(u32::cast_signed);
            let what = format!("({x}, {y}) is outside the texture, and drivers differ on what that gives");
            self.warn(frame.code.function.expressions.get_span(handle), &what);
            return Ok(with_cause([0; 4]).into());
        }
        let (texture, moment) = match resource {
            Resource::Texture(texture) => (texture, self.texels.moment_seen_by(self.pass, texture)),
            Resource::Previous(texture) => (texture, Moment::Before),
            Resource::Image(image) => {
                return Ok(with_cause(self.colour(image, texel)?.map(f32::to_bits)).into());
            }
            _ => return Ok(with_cause(self.texels.text_texel(texel)).into()),
        };

        let mut value = with_cause(self.texels.get(texture, moment, texel));
        if let Some((slot, part)) =
            SlotId::at_texel(&self.game.layout, texture, texel).filter(|_| !self.is_outside_grid)
        {
            let read = self.note_read(slot, moment);
            for (word, scalar) in (part * WORDS_PER_TEXEL..).zip(&mut value) {
                scalar.cause = self.trace.causes.origin(Origin::Word { read, word }, place);
            }
        }
        Ok(value.into())
    }

    /// Returns the number of the read.
    fn note_read(&mut self, slot: SlotId, moment: Moment) -> usize {
        let trace = &mut *self.trace;
        *trace.read_numbers.entry((slot, moment)).or_insert_with(|| {
            trace.reads.push(SlotRead { slot, moment, step: trace.steps.all.len() });
            trace.reads.len() - 1
        })
    }

    /// As the `bilinear` sampler does it.
    pub(super) fn sample(
        &mut self,
        frame: &mut Frame<'a>,
        image: Handle<Expression>,
        coordinate: Handle<Expression>,
    ) -> Result<Value> {
        let (resource, at) = (self.resource(frame, image)?, self.operand(frame, coordinate)?);
        let Resource::Image(image) = resource else { bail!("only an image can be sampled") };
        let size = self.size_of(resource)?;
        let point = [0, 1].map(|axis| at[axis].float() * size[axis] as f32 - 0.5);
        let mut mixed = [0.0; 4];
        for corner in [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [1.0, 1.0]] {
            let pixel = [0, 1].map(|axis| point[axis].floor() + corner[axis]);
            let weight = (1.0 - (point[0] - pixel[0]).abs()) * (1.0 - (point[1] - pixel[1]).abs());
            let colour = self.colour(image, [0, 1].map(|axis| (pixel[axis] as u32).min(size[axis] - 1)))?;
            mixed = std::array::from_fn(|channel| mixed[channel] + weight * colour[channel]);
        }
        let cause = self.trace.causes.both(at[0].cause, at[1].cause);
        Ok(mixed.map(|channel| Scalar { cause, ..Scalar::of_float(channel) }).into())
    }

    pub(super) fn measure(
        &mut self,
        frame: &mut Frame<'a>,
        image: Handle<Expression>,
        query: ImageQuery,
    ) -> Result<Value> {
        let resource = self.resource(frame, image)?;
        Ok(match query {
            ImageQuery::Size { .. } => self.size_of(resource)?.into_iter().map(Scalar::of).collect(),
            _ => Value::from([Scalar::of(1)]),
        })
    }

    fn resource(&mut self, frame: &mut Frame<'a>, image: Handle<Expression>) -> Result<Resource> {
        Ok(self.game.resources[self.operand(frame, image)?[0].bits as usize])
    }

    fn size_of(&mut self, resource: Resource) -> Result<[u32; 2]> {
        Ok(match resource {
            Resource::Texture(texture) | Resource::Previous(texture) => {
                self.game.layout.textures[texture].size()
            }
            Resource::Image(image) => self.texels.image(image)?.dimensions().into(),
            _ => self.texels.text_table().size,
        })
    }

    fn colour(&mut self, image: usize, [x, y]: [u32; 2]) -> Result<[f32; 4]> {
        Ok(self.texels.image(image)?.get_pixel(x, y).0.map(|channel| f32::from(channel) / 255.0))
    }
}

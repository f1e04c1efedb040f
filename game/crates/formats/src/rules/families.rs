//! Families of actions or effects, whose numbers are made of bit fields. Boom calls these generalised types.
//!
//! Boom's families have over twenty thousand numbers. So a member is made only if the map in hand uses its number.

use std::ops::RangeInclusive;

use super::TICKS;
use super::fields::{Fields, RuleValue};
use crate::Result;

pub struct Family<'a> {
    pub numbers: RangeInclusive<u16>,
    bit_fields: Vec<BitField<'a>>,
}

struct BitField<'a> {
    mask: u16,
    /// The table for each value of the field, from 0. A value past the end adds nothing.
    tables: Vec<RuleValue<'a>>,
}

impl<'a> Family<'a> {
    /// Returns `None` for a table that is not a family.
    pub fn read(table: RuleValue<'a>) -> Result<Option<Self>> {
        let mut fields = Fields::new([table])?;
        let Some(numbers) = fields.get("numbers") else {
            let refusal =
                |bits: RuleValue<'_>| bits.error("`bits` needs `numbers` beside it, as in numbers = [0x9000, 0x90ff]");
            return fields.get("bits").map(refusal).map_or(Ok(None), Err);
        };
        let [first, last] = numbers.array("[0x6000, 0x7fff]", |number| Ok(number.integer(&TICKS)? as u16))?;
        if first > last {
            return Err(numbers.error("the first number is greater than the last; swap them"));
        }
        let bit_fields = fields.get("bits").into_iter().flat_map(RuleValue::list).map(BitField::read);
        Ok(Some(Self { numbers: first..=last, bit_fields: bit_fields.collect::<Result<_>>()? }))
    }

    /// Numbers of the family that between them choose each of its tables.
    pub fn samples(&self) -> impl Iterator<Item = u16> {
        let with_value = |field: &BitField<'_>, value: usize| {
            self.numbers.start() & !field.mask | spread_over_mask(field.mask, value)
        };
        let samples = self
            .bit_fields
            .iter()
            .flat_map(move |field| (0..field.tables.len()).map(move |value| with_value(field, value)));
        samples.filter(|number| self.numbers.contains(number))
    }

    /// The tables that a number's fields choose. Earlier tables override later ones.
    pub fn tables(&self, number: u16) -> Vec<RuleValue<'a>> {
        self.bit_fields.iter().filter_map(|field| field.tables.get(field.value(number)).copied()).collect()
    }
}

impl<'a> BitField<'a> {
    fn read(table: RuleValue<'a>) -> Result<Self> {
        let mut fields = Fields::new([table])?;
        let mask = fields.required("mask", "0x0018")?.integer(&TICKS)? as u16;
        let values = fields.required("values", "[{ speed = 1 }, { speed = 2 }]")?;
        let tables = Vec::from_iter(values.list());
        let most = 1 << mask.count_ones();
        if tables.len() > most {
            return Err(values.error(format!("the mask {mask:#06x} has only {most} values; widen it, or list fewer")));
        }
        fields.finish().map(|()| Self { mask, tables })
    }

    /// Packs the bits of `number` that the mask selects. They need not be next to each other.
    fn value(&self, number: u16) -> usize {
        let selected = (0..u16::BITS).rev().filter(|bit| self.mask >> bit & 1 == 1);
        selected.fold(0, |value, bit| value << 1 | usize::from(number >> bit & 1))
    }
}

/// Puts the bits of `value`, from the lowest, at the places of the mask's bits. The result is the part of a family's
/// number that chooses that value of a bit field.
pub fn spread_over_mask(mask: u16, value: usize) -> u16 {
    let selected = (0..u16::BITS).filter(|bit| mask >> bit & 1 == 1);
    selected.enumerate().fold(0, |bits, (place, bit)| bits | u16::from(value >> place & 1 == 1) << bit)
}

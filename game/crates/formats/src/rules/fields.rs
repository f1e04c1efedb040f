//! TOML values that know where they were written, and tables that can lie over one another.
//!
//! Rules name each other across files, and `like` borrows keys from another file's table. serde's errors
//! cannot point into two texts, so the rules are read from the parser's own tree.

use std::fmt::Display;
use std::ops::{Range, RangeInclusive};

use serde::Deserialize;
use toml::Spanned;
use toml::de::{DeTable, DeValue, ValueDeserializer};

use crate::name::{composed, offer};
use crate::{Error, Result, Text, fold};

#[derive(Clone, Copy)]
pub struct Value<'a> {
    pub text: Text<'a>,
    pub value: &'a Spanned<DeValue<'a>>,
}

impl<'a> Value<'a> {
    pub fn error(self, message: impl Display) -> Error {
        self.text.error(self.value.span(), message)
    }

    pub fn place(self) -> String {
        self.text.place(self.value.span())
    }

    fn unlike(self, wanted: impl Display) -> Error {
        self.error(format!("expected {wanted}, and found {}", self.value.get_ref().type_str()))
    }

    pub fn text(self) -> Result<&'a str> {
        self.value.get_ref().as_str().ok_or_else(|| self.unlike("text in quotes"))
    }

    pub fn flag(self) -> Result<bool> {
        self.value.get_ref().as_bool().ok_or_else(|| self.unlike("true or false"))
    }

    pub fn number(self, limits: &RangeInclusive<f64>) -> Result<f64> {
        let number =
            f64::deserialize(ValueDeserializer::from(self.value.clone())).map_err(|_| self.unlike("a number"))?;
        let refusal =
            || format!("{number} is past the limit; use a number from {} to {}", limits.start(), limits.end());
        limits.contains(&number).then_some(number).ok_or_else(|| self.error(refusal()))
    }

    pub fn whole(self, limits: &RangeInclusive<u32>) -> Result<u32> {
        let number = self.number(&(f64::from(*limits.start())..=f64::from(*limits.end())))?;
        (number.fract() == 0.0)
            .then_some(number as u32)
            .ok_or_else(|| self.error(format!("{number} must be a whole number")))
    }

    /// About how many bytes it takes to keep.
    pub fn bulk(self) -> usize {
        let inner = |value| Self { value, ..self }.bulk();
        16 + match self.value.get_ref() {
            DeValue::String(text) => text.len(),
            DeValue::Array(items) => items.iter().map(inner).sum(),
            DeValue::Table(table) => table.iter().map(|(key, value)| key.get_ref().len() + inner(value)).sum(),
            _ => 0,
        }
    }

    /// A lone value counts as a list of one.
    pub fn list(self) -> impl Iterator<Item = Self> {
        let values = self.value.get_ref().as_array().map_or(std::slice::from_ref(self.value), |array| &array[..]);
        values.iter().map(move |value| Self { value, ..self })
    }

    /// A list of just so many.
    pub fn several<Item, const COUNT: usize>(
        self,
        example: &str,
        item: impl Fn(Self) -> Result<Item>,
    ) -> Result<[Item; COUNT]> {
        let items = self.list().map(item).collect::<Result<Vec<Item>>>()?;
        items.try_into().map_err(|_| self.error(format!("expected {COUNT} of these, as in {example}")))
    }

    pub fn pair(self, limits: &RangeInclusive<f64>) -> Result<[f64; 2]> {
        self.several("[10, 20]", |number| number.number(limits))
    }

    pub fn colour(self) -> Result<[u8; 3]> {
        let channels = self.list().map(|channel| Ok(channel.whole(&(0..=255))? as u8)).collect::<Result<Vec<u8>>>()?;
        channels.try_into().map_err(|_| self.error("a colour is red, green and blue, as in [255, 200, 0]"))
    }

    fn table(self) -> Result<&'a DeTable<'a>> {
        self.value.get_ref().as_table().ok_or_else(|| self.unlike("a table, as in { key = value }"))
    }

    /// A table whose keys are names, each folded, with where it is written.
    pub fn entries(self) -> Result<Vec<(String, Range<usize>, Self)>> {
        let mut entries = Vec::from_iter(
            self.table()?.iter().map(|(key, value)| (fold(key.get_ref()), key.span(), Self { value, ..self })),
        );
        entries.sort_by(|a, b| (&a.0, a.1.start).cmp(&(&b.0, b.1.start)));
        match entries.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            Some([_, (name, span, _)]) => {
                Err(self.text.error(span.clone(), format!("{name:?} is here twice, letter case aside; rename one")))
            }
            _ => Ok(entries),
        }
    }

    /// The place of its text among some names.
    pub fn among<Name: AsRef<str>>(self, what: &str, names: &[Name]) -> Result<usize> {
        let name = fold(self.text()?);
        let known = || names.iter().map(Name::as_ref);
        known().position(|known| known == name).ok_or_else(|| self.error(offer(what, &name, known())))
    }

    pub fn choice<Meaning: Copy>(self, what: &str, choices: &[(&str, Meaning)]) -> Result<Meaning> {
        Ok(choices[self.among(what, &Vec::from_iter(choices.iter().map(|(name, _)| name)))?].1)
    }
}

/// Tables, each over those after it. It notes which keys are asked for, and so knows the others to be mistakes.
pub struct Fields<'a> {
    layers: Vec<(Value<'a>, &'a DeTable<'a>)>,
    asked: Vec<&'static str>,
}

impl<'a> Fields<'a> {
    pub fn new(layers: impl IntoIterator<Item = Value<'a>>) -> Result<Self> {
        let layers = layers.into_iter().map(|layer| Ok((layer, layer.table()?))).collect::<Result<_>>()?;
        Ok(Self { layers, asked: Vec::new() })
    }

    /// Every layer's value for a key, the topmost first.
    pub fn all(&mut self, key: &'static str) -> Vec<Value<'a>> {
        self.asked.push(key);
        self.layers.iter().filter_map(|&(layer, table)| Some(Value { value: table.get(key)?, ..layer })).collect()
    }

    pub fn get(&mut self, key: &'static str) -> Option<Value<'a>> {
        self.all(key).first().copied()
    }

    /// There must be a layer.
    pub fn error(&self, message: impl Display) -> Error {
        self.layers[0].0.error(message)
    }

    pub fn required(&mut self, key: &'static str, example: &str) -> Result<Value<'a>> {
        self.get(key).ok_or_else(|| {
            // The key may be there, misspelt.
            let hint = |(layer, table): &(Value<'_>, &DeTable<'_>)| {
                let near = table.keys().find(|own| !crate::did_you_mean(own.get_ref(), [key]).is_empty())?;
                Some(layer.text.error(near.span(), offer("key", near.get_ref(), [key].into_iter())))
            };
            self.layers
                .iter()
                .find_map(hint)
                .unwrap_or_else(|| self.error(format!("this needs `{key}`, as in {key} = {example}")))
        })
    }

    pub fn flag(&mut self, key: &'static str, default: bool) -> Result<bool> {
        self.get(key).map_or(Ok(default), Value::flag)
    }

    pub fn text(&mut self, key: &'static str, default: &str) -> Result<String> {
        self.get(key).map_or(Ok(default), Value::text).map(composed)
    }

    /// An empty name takes back what a table that this one is like has said.
    pub fn named(&mut self, key: &'static str) -> Option<Value<'a>> {
        self.get(key).filter(|value| value.text() != Ok(""))
    }

    pub fn choice<Meaning: Copy>(
        &mut self,
        key: &'static str,
        what: &str,
        choices: &[(&str, Meaning)],
    ) -> Result<Option<Meaning>> {
        self.named(key).map(|value| value.choice(what, choices)).transpose()
    }

    pub fn maybe_number(&mut self, key: &'static str, limits: RangeInclusive<f64>) -> Result<Option<f64>> {
        self.get(key).map(|value| value.number(&limits)).transpose()
    }

    pub fn number(&mut self, key: &'static str, limits: RangeInclusive<f64>, default: f64) -> Result<f64> {
        Ok(self.maybe_number(key, limits)?.unwrap_or(default))
    }

    pub fn maybe_whole(&mut self, key: &'static str, limits: RangeInclusive<u32>) -> Result<Option<u32>> {
        self.get(key).map(|value| value.whole(&limits)).transpose()
    }

    pub fn whole(&mut self, key: &'static str, limits: RangeInclusive<u32>, default: u32) -> Result<u32> {
        Ok(self.maybe_whole(key, limits)?.unwrap_or(default))
    }

    /// Refuses any key that was not asked for.
    pub fn finish(self) -> Result<()> {
        self.finish_layers(usize::MAX)
    }

    /// Likewise, but in the topmost few layers only.
    pub fn finish_layers(self, count: usize) -> Result<()> {
        for (layer, table) in self.layers.iter().take(count) {
            if let Some(key) = table.keys().find(|key| !self.asked.contains(&key.get_ref().as_ref())) {
                return Err(layer.text.error(key.span(), offer("key", key.get_ref(), self.asked.iter().copied())));
            }
        }
        Ok(())
    }
}

//! TOML values that know their source location, and layered tables in which one table overrides another.
//!
//! Rules refer to each other across files, and `like` inherits keys from a table in another file. serde's errors cannot
//! point into two files, so the rules are read from the TOML parser's own tree.

use std::fmt::Display;
use std::ops::{Range, RangeInclusive};

use serde::Deserialize;
use toml::Spanned;
use toml::de::{DeTable, DeValue, ValueDeserializer};

use crate::name::{compose_accents, unknown_name_message};
use crate::{FormatError, Result, TomlText, fold_name};

#[derive(Clone, Copy)]
pub struct RuleValue<'a> {
    pub text: TomlText<'a>,
    pub value: &'a Spanned<DeValue<'a>>,
}

impl<'a> RuleValue<'a> {
    pub fn error(self, message: impl Display) -> FormatError {
        self.text.error(self.value.span(), message)
    }

    pub fn place(self) -> String {
        self.text.place(self.value.span())
    }

    fn type_error(self, wanted: impl Display) -> FormatError {
        self.error(format!("expected {wanted}, and found {}", self.value.get_ref().type_str()))
    }

    pub fn text(self) -> Result<&'a str> {
        self.value.get_ref().as_str().ok_or_else(|| self.type_error("text in quotes"))
    }

    pub fn flag(self) -> Result<bool> {
        self.value.get_ref().as_bool().ok_or_else(|| self.type_error("true or false"))
    }

    pub fn number(self, limits: &RangeInclusive<f64>) -> Result<f64> {
        let fix = || format!("use a number from {} to {}", limits.start(), limits.end());
        let Ok(number) = f64::deserialize(ValueDeserializer::from(self.value.clone())) else {
            return Err(self.error(format!(
                "expected a number, and found {}; {}",
                self.value.get_ref().type_str(),
                fix()
            )));
        };
        let refusal = || format!("{number} is past the limit; {}", fix());
        limits.contains(&number).then_some(number).ok_or_else(|| self.error(refusal()))
    }

    pub fn integer(self, limits: &RangeInclusive<u32>) -> Result<u32> {
        let number = self.number(&(f64::from(*limits.start())..=f64::from(*limits.end())))?;
        (number.fract() == 0.0).then_some(number as u32).ok_or_else(|| {
            self.error(format!("{number} must be a whole number from {} to {}", limits.start(), limits.end()))
        })
    }

    /// Estimates how many bytes of memory the value needs.
    pub fn estimated_bytes(self) -> usize {
        let inner = |value| Self { value, ..self }.estimated_bytes();
        16 + match self.value.get_ref() {
            DeValue::String(text) => text.len(),
            DeValue::Array(items) => items.iter().map(inner).sum(),
            DeValue::Table(table) => table.iter().map(|(key, value)| key.get_ref().len() + inner(value)).sum(),
            _ => 0,
        }
    }

    pub fn is_list(self) -> bool {
        self.value.get_ref().is_array()
    }

    /// Iterates over the items of a list. A single value counts as a list of one.
    pub fn list(self) -> impl Iterator<Item = Self> {
        let values = self.value.get_ref().as_array().map_or(std::slice::from_ref(self.value), |array| &array[..]);
        values.iter().map(move |value| Self { value, ..self })
    }

    /// Reads a list of exactly `COUNT` items.
    pub fn array<Item, const COUNT: usize>(
        self,
        example: &str,
        item: impl Fn(Self) -> Result<Item>,
    ) -> Result<[Item; COUNT]> {
        let items = self.list().map(item).collect::<Result<Vec<Item>>>()?;
        items.try_into().map_err(|_| self.error(format!("expected {COUNT} of these, as in {example}")))
    }

    pub fn pair(self, limits: &RangeInclusive<f64>) -> Result<[f64; 2]> {
        self.array("[10, 20]", |number| number.number(limits))
    }

    /// Reads a colour as `"#ffc800"` or as `[255, 200, 0]`.
    pub fn colour(self) -> Result<[u8; 3]> {
        let refusal = || self.error("a colour is red, green and blue, as in [255, 200, 0] or \"#ffc800\"");
        if let Some(text) = self.value.get_ref().as_str() {
            return parse_hex_colour(text).ok_or_else(refusal);
        }
        let channels =
            self.list().map(|channel| Ok(channel.integer(&(0..=255))? as u8)).collect::<Result<Vec<u8>>>()?;
        channels.try_into().map_err(|_| refusal())
    }

    fn table(self) -> Result<&'a DeTable<'a>> {
        self.value.get_ref().as_table().ok_or_else(|| self.type_error("a table, as in { property = value }"))
    }

    /// Reads a table whose keys are names. Returns each folded name with its span and its value, sorted by name.
    pub fn entries(self) -> Result<Vec<(String, Range<usize>, Self)>> {
        let mut entries = Vec::from_iter(
            self.table()?.iter().map(|(key, value)| (fold_name(key.get_ref()), key.span(), Self { value, ..self })),
        );
        entries.sort_by(|a, b| (&a.0, a.1.start).cmp(&(&b.0, b.1.start)));
        match entries.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            Some([_, (name, span, _)]) => Err(self
                .text
                .error(span.clone(), format!("{name:?} appears twice, apart from letter case; rename one"))),
            _ => Ok(entries),
        }
    }

    /// Returns the index of this string value in `names`.
    pub fn index_in<Name: AsRef<str>>(self, what: &str, names: &[Name]) -> Result<usize> {
        let name = fold_name(self.text()?);
        let known = || names.iter().map(Name::as_ref);
        known().position(|known| known == name).ok_or_else(|| self.error(unknown_name_message(what, &name, known())))
    }

    pub fn choice<Meaning: Copy>(self, what: &str, choices: &[(&str, Meaning)]) -> Result<Meaning> {
        Ok(choices[self.index_in(what, &Vec::from_iter(choices.iter().map(|(name, _)| name)))?].1)
    }
}

fn parse_hex_colour(text: &str) -> Option<[u8; 3]> {
    let digits = text.strip_prefix('#')?;
    if digits.len() != 6 || !digits.bytes().all(|digit| digit.is_ascii_hexdigit()) {
        return None;
    }
    let [_, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    Some([red, green, blue])
}

/// A stack of tables, in which each table overrides the later ones. `Fields` records which keys are requested, so that
/// `finish` can report all other keys as mistakes.
pub struct Fields<'a> {
    layers: Vec<(RuleValue<'a>, &'a DeTable<'a>)>,
    requested: Vec<&'static str>,
    accepts_every_key: bool,
    /// Where an error about the whole table points.
    place: Option<RuleValue<'a>>,
}

impl<'a> Fields<'a> {
    pub fn new(layers: impl IntoIterator<Item = RuleValue<'a>>) -> Result<Self> {
        let layers: Vec<_> = layers.into_iter().map(|layer| Ok((layer, layer.table()?))).collect::<Result<_>>()?;
        Ok(Self {
            place: layers.first().map(|&(layer, _)| layer),
            layers,
            requested: Vec::new(),
            accepts_every_key: false,
        })
    }

    /// Makes errors point at `place`. A stack with no tables needs this.
    pub fn located_at(self, place: RuleValue<'a>) -> Self {
        Self { place: Some(place), ..self }
    }

    /// Returns the top layer's value for a key, and never an inherited one.
    pub fn own(&self, key: &str) -> Option<RuleValue<'a>> {
        let &(layer, table) = self.layers.first()?;
        Some(RuleValue { value: table.get(key)?, ..layer })
    }

    /// Returns every layer's value for a key, starting with the top layer.
    pub fn all(&mut self, key: &'static str) -> Vec<RuleValue<'a>> {
        self.requested.push(key);
        self.layers.iter().filter_map(|&(layer, table)| Some(RuleValue { value: table.get(key)?, ..layer })).collect()
    }

    pub fn get(&mut self, key: &'static str) -> Option<RuleValue<'a>> {
        self.all(key).first().copied()
    }

    /// Makes an error that points at the top layer. Panics if there are no layers and no place.
    pub fn error(&self, message: impl Display) -> FormatError {
        self.place.expect("a table or a place was given").error(message)
    }

    pub fn required(&mut self, key: &'static str, example: &str) -> Result<RuleValue<'a>> {
        self.get(key).ok_or_else(|| {
            // The key may be present but misspelt.
            let hint = |(layer, table): &(RuleValue<'_>, &DeTable<'_>)| {
                let near = table.keys().find(|own| !crate::did_you_mean(own.get_ref(), [key]).is_empty())?;
                Some(layer.text.error(near.span(), unknown_name_message("property", near.get_ref(), [key].into_iter())))
            };
            self.layers
                .iter()
                .find_map(hint)
                .unwrap_or_else(|| self.error(format!("this needs `{key}`, as in {key} = {example}")))
        })
    }

    pub fn flag(&mut self, key: &'static str, default: bool) -> Result<bool> {
        self.get(key).map_or(Ok(default), RuleValue::flag)
    }

    pub fn optional_flag(&mut self, key: &'static str) -> Result<Option<bool>> {
        self.get(key).map(RuleValue::flag).transpose()
    }

    pub fn text(&mut self, key: &'static str, default: &str) -> Result<String> {
        self.get(key).map_or(Ok(default), RuleValue::text).map(compose_accents)
    }

    /// Like `get`, but treats an empty string as absent. An empty string cancels a value inherited through `like`.
    pub fn named(&mut self, key: &'static str) -> Option<RuleValue<'a>> {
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

    pub fn optional_number(&mut self, key: &'static str, limits: RangeInclusive<f64>) -> Result<Option<f64>> {
        self.get(key).map(|value| value.number(&limits)).transpose()
    }

    pub fn number(&mut self, key: &'static str, limits: RangeInclusive<f64>, default: f64) -> Result<f64> {
        Ok(self.optional_number(key, limits)?.unwrap_or(default))
    }

    pub fn optional_integer(&mut self, key: &'static str, limits: RangeInclusive<u32>) -> Result<Option<u32>> {
        self.get(key).map(|value| value.integer(&limits)).transpose()
    }

    pub fn integer(&mut self, key: &'static str, limits: RangeInclusive<u32>, default: u32) -> Result<u32> {
        Ok(self.optional_integer(key, limits)?.unwrap_or(default))
    }

    /// The keys that have not been requested, from the top layer down. The flag is true below the top layer.
    pub fn unrequested(&self) -> impl Iterator<Item = (&'a str, RuleValue<'a>, bool)> {
        let entries = self.layers.iter().enumerate().flat_map(|(depth, &(layer, table))| {
            table.iter().map(move |(key, value)| (key.get_ref().as_ref(), RuleValue { value, ..layer }, depth > 0))
        });
        entries.filter(|(key, ..)| !self.requested.contains(key))
    }

    /// Makes `finish` report no key as unknown.
    pub fn accept_every_key(&mut self) {
        self.accepts_every_key = true;
    }

    /// Returns an error if any layer has a key that was never requested.
    pub fn finish(self) -> Result<()> {
        self.finish_layers(usize::MAX)
    }

    /// Like `finish`, but checks only the top `count` layers.
    pub fn finish_layers(self, count: usize) -> Result<()> {
        for (layer, table) in self.layers.iter().take(if self.accepts_every_key { 0 } else { count }) {
            if let Some(key) = table.keys().find(|key| !self.requested.contains(&key.get_ref().as_ref())) {
                return Err(layer.text.error(
                    key.span(),
                    unknown_name_message("property", key.get_ref(), self.requested.iter().copied()),
                ));
            }
        }
        Ok(())
    }
}

//! Named tables, which take each other's place from file to file and borrow from each other with `like`.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use world::Kind;

use super::TICKS;
use super::fields::{Fields, Value};
use crate::name::offer;
use crate::{Result, fold};

/// How many tables may be `like` one another in a row.
const MOST_LIKES: usize = 16;
/// Of one kind of table. `like` copies, so a small file could otherwise fill the memory.
const MOST_BULK: usize = 64 << 20;

/// The tables of one kind, such as `[things.NAME]`, in the order of their names.
pub struct Section<'a> {
    what: &'static str,
    /// The index of the first.
    first: u32,
    /// Each name's index, and its tables from the first file to the last.
    tables: BTreeMap<String, (u32, Vec<Value<'a>>)>,
    /// Every table, in the order of the files.
    written: Vec<(String, Value<'a>)>,
}

impl<'a> Section<'a> {
    pub fn new(what: &'static str, first: u32, files: Vec<Value<'a>>) -> Result<Self> {
        let (mut tables, mut written) = (BTreeMap::<String, (u32, Vec<Value<'a>>)>::new(), Vec::new());
        for file in files.into_iter().rev() {
            for (name, _, table) in file.entries()? {
                tables.entry(name.clone()).or_default().1.push(table);
                written.push((name, table));
            }
        }
        (first..).zip(tables.values_mut()).for_each(|(index, (own, _))| *own = index);
        Ok(Self { what, first, tables, written })
    }

    fn unknown(&self, name: &str) -> String {
        offer(self.what, name, self.tables.keys().map(String::as_str))
    }

    pub fn names(&self) -> Vec<String> {
        self.tables.keys().cloned().collect()
    }

    /// Of a name that it is known to have.
    pub fn index_of(&self, name: &str) -> u32 {
        self.tables[name].0
    }

    pub fn index(&self, value: Value<'_>) -> Result<u32> {
        let name = fold(value.text()?);
        self.tables.get(&name).map(|(index, _)| *index).ok_or_else(|| value.error(self.unknown(&name)))
    }

    pub fn maybe<Id>(&self, fields: &mut Fields<'_>, key: &'static str, id: fn(u32) -> Id) -> Result<Option<Id>> {
        fields.named(key).map(|value| self.index(value).map(id)).transpose()
    }

    /// A table of its names, each with a whole number, as in `{ imp = 3, bat = 1 }`.
    pub fn amounts<Id>(
        &self,
        table: Value<'_>,
        limits: RangeInclusive<u32>,
        id: fn(u32) -> Id,
    ) -> Result<Vec<(Id, u32)>> {
        let amounts = table.entries()?.into_iter().map(|(name, span, amount)| {
            let (index, _) = self.tables.get(&name).ok_or_else(|| amount.text.error(span, self.unknown(&name)))?;
            Ok((id(*index), amount.whole(&limits)?))
        });
        amounts.collect()
    }

    /// Reads each name's last table, over those that it is like.
    pub fn read<Item>(&self, mut item: impl FnMut(&str, &mut Fields<'a>) -> Result<Item>) -> Result<Vec<Item>> {
        let mut bulk = 0;
        let mut read = |name: &String| {
            let layers = self.layers(name)?;
            bulk += layers.iter().map(|layer| layer.bulk()).sum::<usize>();
            if bulk > MOST_BULK {
                let limit = MOST_BULK >> 20;
                return Err(
                    layers[0].error(format!("with all that `like` copies, these tables pass the limit of {limit} MiB"))
                );
            }
            let mut fields = Fields::new(layers)?;
            fields.all("like");
            let item = item(name, &mut fields)?;
            // What it is like may be of another kind, with other keys, and is checked in its own right.
            fields.finish_layers(1).map(|()| item)
        };
        self.tables.keys().map(&mut read).collect()
    }

    /// A table that is like its own name is like the one that it replaces.
    fn layers(&self, name: &str) -> Result<Vec<Value<'a>>> {
        let (mut name, mut history, mut layers) = (name.to_owned(), self.tables[name].1.as_slice(), Vec::new());
        while let [earlier @ .., table] = history {
            layers.push(*table);
            let Some(like) = Fields::new([*table])?.get("like") else { break };
            let other = fold(like.text()?);
            history = match self.tables.get(&other) {
                _ if layers.len() > MOST_LIKES => {
                    return Err(like.error(format!("`like` goes round in a circle, or more than {MOST_LIKES} deep")));
                }
                Some(_) if other == name && earlier.is_empty() => {
                    return Err(like.error(format!("no earlier file has the {} {name:?}; name another", self.what)));
                }
                Some(_) if other == name => earlier,
                Some((_, tables)) => tables,
                None => return Err(like.error(self.unknown(&other))),
            };
            name = other;
        }
        Ok(layers)
    }

    /// What maps call each. A number stays with its name when a later table leaves it out.
    pub fn kinds<Id>(&self, id: fn(u32) -> Id) -> Result<BTreeMap<Kind, Id>> {
        let mut kinds = BTreeMap::from_iter(
            (self.first..).zip(self.tables.keys()).map(|(index, name)| (Kind::Name(name.clone()), id(index))),
        );
        for (name, table) in &self.written {
            let number = Fields::new([*table])?.maybe_whole("number", TICKS)?;
            kinds.extend(number.map(|number| (Kind::Number(number as u16), id(self.index_of(name)))));
        }
        Ok(kinds)
    }
}

//! Reads lists in which a single item needs no brackets.

use std::fmt;
use std::marker::PhantomData;

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{Error, IntoDeserializer, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use toml::Spanned;

use super::names::AssetName;

enum Written<Item> {
    Word(String),
    Items(Vec<Item>),
}

struct ListVisitor<Item>(PhantomData<Item>);

impl<'de, Item: Deserialize<'de>> Visitor<'de> for ListVisitor<Item> {
    type Value = Written<Item>;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a list, or one item of it")
    }

    fn visit_str<Failure: Error>(self, word: &str) -> Result<Self::Value, Failure> {
        Ok(Written::Word(word.to_owned()))
    }

    fn visit_map<Table: MapAccess<'de>>(self, table: Table) -> Result<Self::Value, Table::Error> {
        Ok(Written::Items(vec![Item::deserialize(MapAccessDeserializer::new(table))?]))
    }

    fn visit_seq<List: SeqAccess<'de>>(self, list: List) -> Result<Self::Value, List::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(list)).map(Written::Items)
    }
}

impl<'de, Item: Deserialize<'de>> Deserialize<'de> for Written<Item> {
    fn deserialize<Source: Deserializer<'de>>(source: Source) -> Result<Self, Source::Error> {
        source.deserialize_any(ListVisitor(PhantomData))
    }
}

/// Reads tables or keywords. `List` is a `Vec`, or an `Option` of one.
pub(super) fn items<'de, Source, Item, List>(source: Source) -> Result<List, Source::Error>
where
    Source: Deserializer<'de>,
    Item: Deserialize<'de>,
    List: From<Vec<Item>> + ListOf<Item>,
{
    Ok(List::from(match Written::deserialize(source)? {
        Written::Word(word) => vec![Item::deserialize(word.into_deserializer())?],
        Written::Items(items) => items,
    }))
}

/// Reads names, each with its place in the file. `List` is a `Vec`, or an `Option` of one.
pub(super) fn names<'de, Source, List>(source: Source) -> Result<List, Source::Error>
where
    Source: Deserializer<'de>,
    List: From<Vec<AssetName>>,
{
    let written = Spanned::<Written<AssetName>>::deserialize(source)?;
    let span = written.span();
    Ok(List::from(match written.into_inner() {
        Written::Word(name) => vec![AssetName::written_at(span, name)],
        Written::Items(names) => names,
    }))
}

/// Lets the compiler work out a list's item from the type of its field.
pub(super) trait ListOf<Item> {}

impl<Item> ListOf<Item> for Vec<Item> {}

impl<Item> ListOf<Item> for Option<Vec<Item>> {}

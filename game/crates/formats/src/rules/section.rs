//! Named tables. A table replaces one of the same name in an earlier file, and can inherit keys with `like`.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use world::TypeRef;

use super::TICKS;
use super::families::Family;
use super::fields::{Fields, RuleValue};
use crate::name::unknown_name_message;
use crate::{Result, fold_name};

/// The longest allowed chain of `like` references.
const MAX_LIKE_DEPTH: usize = 16;
/// The memory limit for all tables of one kind. `like` copies values, so without a limit a small file could fill the
/// memory.
const MAX_SECTION_BYTES: usize = 64 << 20;

/// The tables of one kind, such as `[things.NAME]`, sorted by name.
pub struct Section<'a> {
    what: &'static str,
    /// The index given to the first name.
    first: u32,
    /// Each name's index, and its tables from the first file to the last.
    tables: BTreeMap<String, (u32, Vec<RuleValue<'a>>)>,
    /// Every table, in the order of the files.
    written: Vec<(String, RuleValue<'a>)>,
    /// The members of families that have been made, by their names, which are also in `tables`.
    members: BTreeMap<String, FamilyMember<'a>>,
}

struct FamilyMember<'a> {
    family: String,
    /// `None` if a later family has the same number.
    number: Option<u16>,
    /// The tables that the number's bit fields choose.
    tables: Vec<RuleValue<'a>>,
}

/// A table whose `like` is its own name waits for the first table that defines the name. A plugin's rules can thus add to
/// a thing of a game folder, which is read after them.
fn put_definition_first(name: &str, history: &mut [RuleValue<'_>]) -> Result<()> {
    if history.len() < 2 {
        return Ok(());
    }
    for index in 0..history.len() {
        let like = Fields::new([history[index]])?.get("like").and_then(|like| like.text().ok());
        if like.is_none_or(|like| fold_name(like) != name) {
            history[..=index].rotate_right(1);
            break;
        }
    }
    Ok(())
}

impl<'a> Section<'a> {
    pub fn new(what: &'static str, first: u32, files: Vec<RuleValue<'a>>) -> Result<Self> {
        let (mut tables, mut written) = (BTreeMap::<String, (u32, Vec<RuleValue<'a>>)>::new(), Vec::new());
        for file in files.into_iter().rev() {
            for (name, _, table) in file.entries()? {
                tables.entry(name.clone()).or_default().1.push(table);
                written.push((name, table));
            }
        }
        for (name, (_, history)) in &mut tables {
            put_definition_first(name, history)?;
        }
        let mut section = Self { what, first, tables, written, members: BTreeMap::new() };
        section.assign_indices();
        Ok(section)
    }

    fn assign_indices(&mut self) {
        for (index, (own, _)) in (self.first..).zip(self.tables.values_mut()) {
            *own = index;
        }
    }

    /// Makes a table named `FAMILY#NUMBER` for each such name or number that is `used`, or that an `also` gives. With
    /// `adds_samples`, makes enough members besides to show every mistake in the families.
    pub fn add_family_members(&mut self, used: &BTreeSet<TypeRef>, adds_samples: bool) -> Result<()> {
        let written = self.kinds(std::convert::identity)?;
        let mut families = Vec::new();
        let mut used = used.clone();
        for (name, table) in self.written.iter().rev() {
            families.extend(Family::read(*table)?.map(|family| (name, family)));
            let chained = Fields::new([*table])?.get("also").and_then(|also| also.text().ok());
            used.extend(chained.map(|name| TypeRef::Name(fold_name(name))));
        }
        for (name, family) in families.iter().filter(|_| adds_samples) {
            used.extend(family.samples().map(|number| TypeRef::Name(format!("{name}#{number}"))));
        }
        for kind in used.iter().filter(|kind| !written.contains_key(kind)) {
            let (family_name, number) = match kind {
                TypeRef::Number(number) => (None, Some(*number)),
                TypeRef::Name(name) => {
                    name.rsplit_once('#').map_or((None, None), |(family, number)| (Some(family), number.parse().ok()))
                }
                TypeRef::Foreign(_) => (None, None),
            };
            let Some(number) = number else { continue };
            let mut having_number = families.iter().filter(|(_, family)| family.numbers.contains(&number)).enumerate();
            let Some((rank, (name, family))) =
                having_number.find(|(_, (name, _))| family_name.is_none_or(|wanted| wanted == *name))
            else {
                continue;
            };
            let number_in_wads = (rank == 0).then_some(number);
            let member =
                FamilyMember { family: (*name).clone(), number: number_in_wads, tables: family.tables(number) };
            self.members.insert(format!("{name}#{number}"), member);
        }
        // A table that is written out under a member's name stays as it is written.
        self.members.retain(|name, _| !self.tables.contains_key(name));
        self.tables.extend(self.members.keys().map(|name| (name.clone(), (0, Vec::new()))));
        self.assign_indices();
        Ok(())
    }

    fn unknown(&self, name: &str) -> String {
        unknown_name_message(self.what, name, self.tables.keys().map(String::as_str))
    }

    /// Every table that the files have, including those that later files replace.
    pub fn written_tables(&self) -> impl Iterator<Item = RuleValue<'a>> {
        self.written.iter().map(|&(_, table)| table)
    }

    /// The index after the last name's.
    pub fn end_index(&self) -> u32 {
        self.first + self.tables.len() as u32
    }

    pub fn names(&self) -> Vec<String> {
        self.tables.keys().cloned().collect()
    }

    /// Returns the index of a name. Panics if the section does not have the name.
    pub fn index_of(&self, name: &str) -> u32 {
        self.tables[name].0
    }

    pub fn index(&self, value: RuleValue<'_>) -> Result<u32> {
        let name = fold_name(value.text()?);
        self.tables.get(&name).map(|(index, _)| *index).ok_or_else(|| value.error(self.unknown(&name)))
    }

    pub fn optional_id<Id>(&self, fields: &mut Fields<'_>, key: &'static str, id: fn(u32) -> Id) -> Result<Option<Id>> {
        fields.named(key).map(|value| self.index(value).map(id)).transpose()
    }

    /// Reads a table that maps this section's names to whole numbers, such as `{ imp = 3, bat = 1 }`.
    pub fn amounts<Id>(
        &self,
        table: RuleValue<'_>,
        limits: RangeInclusive<u32>,
        id: fn(u32) -> Id,
    ) -> Result<Vec<(Id, u32)>> {
        let amounts = table.entries()?.into_iter().map(|(name, span, amount)| {
            let (index, _) = self.tables.get(&name).ok_or_else(|| amount.text.error(span, self.unknown(&name)))?;
            Ok((id(*index), amount.integer(&limits)?))
        });
        amounts.collect()
    }

    /// Calls `item` for each name, with the name's last table layered over the tables that it inherits from.
    pub fn read<Item>(&self, mut item: impl FnMut(&str, &mut Fields<'a>) -> Result<Item>) -> Result<Vec<Item>> {
        let mut estimated_bytes = 0;
        let mut read = |name: &String| {
            let layers = self.layers(name)?;
            estimated_bytes += layers.iter().map(|layer| layer.estimated_bytes()).sum::<usize>();
            if estimated_bytes > MAX_SECTION_BYTES {
                let limit = MAX_SECTION_BYTES >> 20;
                return Err(
                    layers[0].error(format!("with all that `like` copies, these tables pass the limit of {limit} MiB"))
                );
            }
            let mut fields = Fields::new(layers)?;
            fields.all("like");
            let item = item(name, &mut fields)?;
            // Check only the top layer. An inherited table may be of another kind, with other keys, and is checked
            // separately.
            let own_layers = self.members.get(name).map_or(1, |member| member.tables.len());
            fields.finish_layers(own_layers).map(|()| item)
        };
        self.tables.keys().map(&mut read).collect()
    }

    /// Returns a table that has no name, layered over the named table that its `like` refers to.
    pub fn in_place(&self, table: RuleValue<'a>) -> Result<Fields<'a>> {
        let mut layers = vec![table];
        if let Some(like) = Fields::new([table])?.get("like") {
            self.index(like)?;
            layers.extend(self.layers(&fold_name(like.text()?))?);
        }
        let mut fields = Fields::new(layers)?;
        fields.all("like");
        Ok(fields)
    }

    /// Returns a name's last table, followed by the tables that it inherits from. A table whose `like` is its own name
    /// inherits from the table that it replaces.
    fn layers(&self, name: &str) -> Result<Vec<RuleValue<'a>>> {
        if let Some(member) = self.members.get(name) {
            return self.member_layers(member);
        }
        let (mut name, mut history, mut layers) = (name.to_owned(), self.tables[name].1.as_slice(), Vec::new());
        while let [earlier @ .., table] = history {
            layers.push(*table);
            let Some(like) = Fields::new([*table])?.get("like") else { break };
            let other = fold_name(like.text()?);
            history = match self.tables.get(&other) {
                _ if layers.len() > MAX_LIKE_DEPTH => {
                    return Err(
                        like.error(format!("`like` forms a loop, or a chain of more than {MAX_LIKE_DEPTH} tables"))
                    );
                }
                Some(_) if other == name && earlier.is_empty() => {
                    return Err(like.error(format!("no earlier file has the {} {name:?}; name another", self.what)));
                }
                Some(_) if other == name => earlier,
                Some(_) if self.members.contains_key(&other) => return Err(like.error(self.unknown(&other))),
                Some((_, tables)) => tables,
                None => return Err(like.error(self.unknown(&other))),
            };
            name = other;
        }
        Ok(layers)
    }

    /// Returns the tables that a member's bit fields choose, then those that they inherit from, and then its family's.
    fn member_layers(&self, member: &FamilyMember<'a>) -> Result<Vec<RuleValue<'a>>> {
        let mut layers = member.tables.clone();
        for &table in &member.tables {
            if let Some(like) = Fields::new([table])?.get("like") {
                self.index(like)?;
                let name = fold_name(like.text()?);
                if self.members.contains_key(&name) {
                    return Err(like.error("a bit field cannot be `like` a member of a family; name another"));
                }
                layers.extend(self.layers(&name)?);
            }
        }
        layers.extend(self.layers(&member.family)?);
        Ok(layers)
    }

    /// Returns the id for each name and number that maps can use. A name keeps its number even if a later table leaves
    /// `number` out.
    pub fn kinds<Id>(&self, id: fn(u32) -> Id) -> Result<BTreeMap<TypeRef, Id>> {
        let mut kinds = BTreeMap::from_iter(
            (self.first..).zip(self.tables.keys()).map(|(index, name)| (TypeRef::Name(name.clone()), id(index))),
        );
        for (name, member) in &self.members {
            kinds.extend(member.number.map(|number| (TypeRef::Number(number), id(self.index_of(name)))));
        }
        for (name, table) in &self.written {
            let number = Fields::new([*table])?.optional_integer("number", TICKS)?;
            if let Some(number) = number {
                kinds.insert(TypeRef::Number(number as u16), id(self.index_of(name)));
            }
        }
        Ok(kinds)
    }
}

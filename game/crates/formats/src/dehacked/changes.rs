//! What patches change, and how each kind of line changes it.

use std::collections::BTreeMap;

use super::cheats::CheatCodes;
use super::fault::Fault;
use super::headers::Block;
use super::names::{LumpNames, NameKind};
use super::pointers::{POINTERS, Pointer};
use super::source::{split_word, trim, without_comment};
use super::strings::{self, Strings};
use super::tables::{Frame, Tables, Thing};
use super::warnings::Entry;
use super::{fields, values};

const MAX_THINGS: usize = 8192;
const MAX_FRAMES: usize = 65536;

#[derive(Clone)]
pub struct Changes {
    pub tables: Tables,
    pub lump_names: LumpNames,
    pub strings: Strings,
    pub cheat_codes: CheatCodes,
    /// In seconds, by each map's folded name.
    pub par_times: BTreeMap<String, u32>,
}

impl Default for Changes {
    fn default() -> Self {
        Self {
            tables: Tables::original().clone(),
            lump_names: LumpNames::default(),
            strings: Strings::new(),
            cheat_codes: CheatCodes::default(),
            par_times: BTreeMap::new(),
        }
    }
}

impl Changes {
    /// Makes room in the tables for the thing or frame that a block changes.
    pub fn begin_block(&mut self, block: Block) -> Result<(), Fault> {
        match block {
            Block::Thing(number) => self.thing(number).map(drop),
            Block::Frame(number) | Block::Pointer(number) => self.frame(number).map(drop),
            _ => Ok(()),
        }
    }

    /// Applies a `name = value` line. Returns the entry of the tables that it has changed, if any.
    pub fn set(&mut self, block: Block, name: &str, value: &str) -> Result<Option<Entry>, Fault> {
        match block {
            Block::Thing(number) => fields::set_in_thing(self.thing(number)?, name, value)?,
            Block::Frame(number) => fields::set_in_frame(self.frame(number)?, name, value)?,
            Block::Pointer(number) => fields::set_in_pointer(self.frame(number)?, name, value)?,
            Block::Weapon(index) => fields::set_in_weapon(&mut self.tables.weapons[index], name, value)?,
            Block::Ammo(index) => fields::set_in_ammo(&mut self.tables.ammo[index], name, value)?,
            Block::Misc => fields::set_in_misc(&mut self.tables, name, value)?,
            Block::Sound => fields::check_in_sound(name, value)?,
            Block::Sprite => fields::check_in_sprite(name, value)?,
            Block::Helper => fields::check_in_helper(name, value)?,
            Block::Cheat => self.cheat_codes.read_line(name, value)?,
            Block::Strings => strings::set_by_name(&mut self.strings, name, value)?,
            Block::Names(kind) => self.lump_names.read_line(kind, name, value)?,
            Block::CodePointers => return self.set_code_pointer(name, value).map(Some),
            Block::Pars => return Err(PAR_HINT.into()),
        }
        Ok(match block {
            Block::Thing(number) => Some(Entry::Thing(number)),
            Block::Frame(number) | Block::Pointer(number) => Some(Entry::Frame(number)),
            Block::Weapon(index) => Some(Entry::Weapon(index)),
            Block::Ammo(index) => Some(Entry::Ammo(index)),
            Block::Misc => Some(Entry::Misc),
            _ => None,
        })
    }

    /// Applies a line such as `FRAME 196 = Chase`.
    fn set_code_pointer(&mut self, frame: &str, value: &str) -> Result<Entry, Fault> {
        let Some(number) = strip_prefix_in_any_case(frame, "frame") else {
            return Err("a line of [CODEPTR] must name a frame, as in `FRAME 196 = Chase`".into());
        };
        let number = values::index(number)?;
        let name = split_word(without_comment(value)).0;
        let name = strip_prefix_in_any_case(name, "A_").unwrap_or(name);
        let pointer = Pointer::named(name);
        if pointer.is_none() && !name.eq_ignore_ascii_case("NULL") {
            return Err(Fault::unknown("code pointer", name, POINTERS.iter().map(|(own, _)| *own)));
        }
        self.frame(number)?.pointer = pointer;
        Ok(Entry::Frame(number))
    }

    /// Applies `par 1 2 75`, which is for E1M2, or `par 7 120`, which is for MAP07.
    pub fn set_par_time(&mut self, line: &str) -> Result<(), Fault> {
        let rest = strip_prefix_in_any_case(without_comment(line), "par").ok_or(PAR_HINT)?;
        let words = rest.split_whitespace().take_while(|word| values::starts_as_number(word));
        match words.map(values::index).collect::<Result<Vec<_>, _>>()?[..] {
            [episode, map, seconds] => self.par_times.insert(format!("e{episode}m{map}"), seconds),
            [map, seconds] => self.par_times.insert(format!("map{map:02}"), seconds),
            _ => return Err(PAR_HINT.into()),
        };
        Ok(())
    }

    /// Applies a `Text` block, whose old text may be the name of a sprite, a sound or a piece of music.
    pub fn replace_text(&mut self, old: &str, new: &str) -> Result<(), Fault> {
        match NameKind::ALL.into_iter().find_map(|kind| Some((kind, kind.number_of(old)?))) {
            Some((kind, number)) => self.lump_names.rename(kind, number, trim(new)),
            None => strings::set_by_old_text(&mut self.strings, old, new),
        }
    }

    fn thing(&mut self, number: u32) -> Result<&mut Thing, Fault> {
        check_room(&self.tables.things, number, MAX_THINGS, "things")?;
        Ok(self.tables.things.entry(number).or_insert_with(|| Thing::blank(number)))
    }

    fn frame(&mut self, number: u32) -> Result<&mut Frame, Fault> {
        check_room(&self.tables.frames, number, MAX_FRAMES, "frames")?;
        Ok(self.tables.frames.entry(number).or_insert_with(|| Frame::blank(number)))
    }
}

const PAR_HINT: &str = "this is not a par time; write `par 7 120` for MAP07, or `par 1 2 75` for E1M2";

fn check_room<T>(table: &BTreeMap<u32, T>, number: u32, limit: usize, what: &str) -> Result<(), Fault> {
    let has_room = table.len() < limit || table.contains_key(&number);
    if has_room { Ok(()) } else { Err(format!("this passes the limit of {limit} {what}; define fewer").into()) }
}

fn strip_prefix_in_any_case<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    text.split_at_checked(prefix.len()).filter(|(start, _)| start.eq_ignore_ascii_case(prefix)).map(|(_, rest)| rest)
}

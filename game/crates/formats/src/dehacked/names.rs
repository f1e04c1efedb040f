//! The names that patches give to the lumps of sprites, sounds and music.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::fault::{Fault, quoted};
use super::original::rows;
use super::source::without_comment;
use super::tables::Tables;
use super::values::index;
use crate::fold_name;

const MUSIC: &str = include_str!("../../../../rules/dehacked/music.tsv");
const MAX_NAMES: usize = 16384;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NameKind {
    Sprite,
    Sound,
    Music,
}

impl NameKind {
    pub const ALL: [Self; 3] = [Self::Sprite, Self::Sound, Self::Music];

    /// What comes before a patch's name in the lump's name.
    fn prefix(self) -> &'static str {
        ["", "DS", "D_"][self as usize]
    }

    fn word(self) -> &'static str {
        ["sprite", "sound", "music"][self as usize]
    }

    /// The unpatched names by number, each with its prefix.
    fn original_names(self) -> &'static BTreeMap<u32, String> {
        static MUSIC_NAMES: LazyLock<BTreeMap<u32, String>> =
            LazyLock::new(|| (1..).zip(rows(MUSIC).map(|mut row| format!("D_{}", row.text()))).collect());
        match self {
            Self::Sprite => &Tables::original().sprites,
            Self::Sound => &Tables::original().sounds,
            Self::Music => &MUSIC_NAMES,
        }
    }

    fn short_names(self) -> impl Iterator<Item = (&'static str, u32)> + Clone {
        self.original_names().iter().map(move |(&number, name)| (&name[self.prefix().len()..], number))
    }

    /// Looks up an unpatched name, as a patch writes it.
    pub fn number_of(self, name: &str) -> Option<u32> {
        static NUMBERS: LazyLock<[BTreeMap<&str, u32>; 3]> =
            LazyLock::new(|| NameKind::ALL.map(|kind| kind.short_names().collect()));
        NUMBERS[self as usize].get(name.to_ascii_uppercase().as_str()).copied()
    }
}

/// The lump's name for each number that a patch has named. Indexed by `NameKind`.
#[derive(Clone, Default)]
pub struct LumpNames([BTreeMap<u32, String>; 3]);

/// For each name in the rules that stands for a lump of another name, that other name. Both are folded.
#[derive(Clone, Default)]
pub struct Aliases {
    pub sprites: BTreeMap<String, String>,
    pub sounds: BTreeMap<String, String>,
    pub music: BTreeMap<String, String>,
}

impl LumpNames {
    /// Reads a line of `[SPRITES]`, `[SOUNDS]` or `[MUSIC]`. `old` is an unpatched name, or DSDHacked's number.
    pub fn read_line(&mut self, kind: NameKind, old: &str, new: &str) -> Result<(), Fault> {
        let is_number = kind != NameKind::Music && old.bytes().all(|digit| digit.is_ascii_digit());
        let unknown = || Fault::unknown(kind.word(), old, kind.short_names().map(|(name, _)| name));
        let number = if is_number { index(old)? } else { kind.number_of(old).ok_or_else(unknown)? };
        self.rename(kind, number, without_comment(new))
    }

    pub fn rename(&mut self, kind: NameKind, number: u32, name: &str) -> Result<(), Fault> {
        let (lengths, wanted) = if kind == NameKind::Sprite { (4..=4, "4") } else { (1..=6, "1 to 6") };
        if !lengths.contains(&name.len()) || !name.bytes().all(|letter| letter.is_ascii_graphic()) {
            return Err(format!("{} cannot be a {} name; use {wanted} letters", quoted(name), kind.word()).into());
        }
        if kind == NameKind::Sound && number == 0 {
            return Err("sound 0 is silence, and cannot have a name; use another number".into());
        }
        let names = &mut self.0[kind as usize];
        if names.len() == MAX_NAMES && !names.contains_key(&number) {
            return Err(format!("this passes the limit of {MAX_NAMES} {} names; use fewer", kind.word()).into());
        }
        names.insert(number, format!("{}{}", kind.prefix(), name.to_ascii_uppercase()));
        Ok(())
    }

    /// Adds the new sprites and sounds to `tables`. Doom's own keep their names there, and get aliases instead, so that
    /// the new lumps also reach the rules that no patch changes.
    pub fn resolve(&self, tables: &mut Tables) -> Aliases {
        let aliases = Aliases {
            sprites: self.resolve_kind(NameKind::Sprite, &mut tables.sprites),
            sounds: self.resolve_kind(NameKind::Sound, &mut tables.sounds),
            music: self.resolve_kind(NameKind::Music, &mut BTreeMap::new()),
        };
        // The invisible sprite has no lumps for an alias to lead to.
        let invisible = self.0[NameKind::Sprite as usize].iter().filter(|(_, name)| *name == "TNT1");
        tables.sprites.extend(invisible.map(|(&number, name)| (number, name.clone())));
        aliases
    }

    fn resolve_kind(&self, kind: NameKind, rule_names: &mut BTreeMap<u32, String>) -> BTreeMap<String, String> {
        let originals = kind.original_names();
        let lumps = &self.0[kind as usize];
        let mut aliases = BTreeMap::new();
        for (number, lump) in lumps {
            if let Some(original) = originals.get(number).filter(|&original| original != lump) {
                aliases.insert(fold_name(original), fold_name(lump));
            }
        }
        for (&number, lump) in lumps.iter().filter(|(number, _)| !originals.contains_key(number)) {
            let mut name = lump.clone();
            // If the lump's own name has become an alias, the rules need another name for the lump.
            if aliases.contains_key(&fold_name(lump)) {
                name = format!("{}_{number}", kind.word());
                aliases.insert(name.clone(), fold_name(lump));
            }
            rule_names.insert(number, name);
        }
        aliases
    }
}

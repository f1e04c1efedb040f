//! Lists a library's sounds and music, so that they can be checked for damage.

use std::borrow::Cow;
use std::collections::BTreeSet;

use world::Rules;

use crate::{File, Library, Music, Result, decode_genmidi, decode_music, decode_sound};

/// The first bytes of the formats that no other kind of lump is mistaken for.
const SIGNATURES: [&[u8]; 5] = [b"OggS", b"fLaC", b"ID3", b"MThd", b"MUS\x1a"];

pub enum SoundFile {
    Effect(File),
    Music(File),
    OplInstruments(File),
}

impl SoundFile {
    /// Decodes the whole file, and returns the warning that playing it would give.
    pub fn check(&self) -> Result<()> {
        match self {
            Self::Effect(file) => decode_sound(file).map(drop),
            Self::OplInstruments(file) => decode_genmidi(file).map(drop),
            Self::Music(file) => match decode_music(file)? {
                Music::Recording(recording) => recording.check(),
                Music::Score(_) => Ok(()),
            },
        }
    }
}

impl Library {
    /// The GENMIDI lump of the last WAD that has one.
    pub fn opl_instruments(&self) -> Option<File> {
        self.lumps.get("genmidi").map(|lump| lump.to_file())
    }

    /// Lists the game folders' sounds and music, and the lumps that are either. Built-in files are left out.
    pub fn sound_files(&self, rules: &Rules) -> Vec<SoundFile> {
        let is_own = |file: &&File| matches!(*file.bytes, Cow::Owned(_));
        let mut files = Vec::from_iter(self.sounds.values().filter(is_own).cloned().map(SoundFile::Effect));
        files.extend(self.music.values().filter(is_own).cloned().map(SoundFile::Music));
        let effects =
            BTreeSet::from_iter(rules.sounds.iter().flatten().filter_map(|name| Some(&self.sound_lump(name)?.name)));
        for (name, lump) in &self.lumps {
            // Doom's music lumps are named D_ and more. An empty one is a marker.
            let is_named_as_music = name.starts_with("d_") && !lump.bytes().is_empty();
            if effects.contains(&lump.name) {
                files.push(SoundFile::Effect(lump.to_file()));
            } else if is_named_as_music || SIGNATURES.iter().any(|signature| lump.bytes().starts_with(signature)) {
                files.push(SoundFile::Music(lump.to_file()));
            }
        }
        files.extend(self.opl_instruments().map(SoundFile::OplInstruments));
        files
    }
}

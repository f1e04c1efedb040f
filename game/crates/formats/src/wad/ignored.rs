//! Finds the lumps and patch sections that change how a WAD plays in other ports, and that Pilaster does not read.

use std::collections::BTreeSet;

use super::Lump;
use crate::text::strip_bom;
use crate::{File, FormatError};

#[rustfmt::skip]
const LUMPS: [&str; 20] = [
    "ANIMDEFS", "DDFGAME", "DDFLINE", "DDFTHING", "DECOHACK", "DECORATE", "DEHSUPP", "EDFROOT", "EMAPINFO", "FSGLOBAL",
    "KEYCONF", "LOADACS", "LOCKDEFS", "MAPINFO", "OPTIONS", "SNDINFO", "TERRAIN", "TEXTURES", "ZMAPINFO",
    "ZSCRIPT",
];
/// A DeHackEd block begins with one of these words and a number.
const BLOCKS: [&str; 9] = ["Ammo", "Frame", "Misc", "Pointer", "Sound", "Sprite", "Text", "Thing", "Weapon"];
/// The sections of a DEHACKED lump that Pilaster reads, and so does not warn of.
const HARMLESS_SECTIONS: [&str; 2] = ["[STRINGS]", "[PARS]"];
/// The most sections that a warning lists. A damaged patch could have any number.
const MAX_SECTIONS: usize = 16;

/// Returns one warning that lists everything ignored in a WAD, or `None` if nothing is ignored.
pub fn warning(file: &File, lumps: &[Lump]) -> Option<FormatError> {
    let mut names = BTreeSet::new();
    let mut sections = BTreeSet::new();
    for lump in lumps {
        if LUMPS.contains(&lump.name.as_str()) {
            names.insert(lump.name.clone());
        } else if lump.name == "DEHACKED" {
            find_sections(&String::from_utf8_lossy(lump.bytes()), &mut sections);
        }
    }
    if !sections.is_empty() {
        let sections = Vec::from_iter(sections.into_iter().take(MAX_SECTIONS));
        names.insert(format!("DEHACKED ({})", sections.join(", ")));
    }
    let list = Vec::from_iter(names).join(", ");
    let message = format!("Pilaster does not read its {list}, so it may not play as its author intended");
    (!list.is_empty()).then(|| FormatError::new(&file.name, message))
}

fn find_sections(patch: &str, sections: &mut BTreeSet<String>) {
    let mut is_in_frame = false;
    for line in strip_bom(patch).lines().map(str::trim).filter(|line| !line.starts_with('#')) {
        if let Some(section) = section_name(line) {
            is_in_frame = false;
            if !HARMLESS_SECTIONS.contains(&section.as_str()) {
                sections.insert(section);
            }
        } else if let Some(block) = block_name(line) {
            is_in_frame = block == "Frame";
            if !is_in_frame {
                sections.insert(block.into());
            }
        } else if is_in_frame && line.contains('=') && !line.to_ascii_lowercase().starts_with("sprite") {
            // A frame that changes only its sprite does not affect gameplay. Freedoom has a few such frames.
            sections.insert("Frame".into());
        }
    }
}

/// The name in a line such as `[CODEPTR]`.
fn section_name(line: &str) -> Option<String> {
    let (name, _) = line.strip_prefix('[')?.split_once(']')?;
    let is_plain = name.len() <= 16 && name.bytes().all(|byte| byte.is_ascii_alphanumeric());
    is_plain.then(|| format!("[{}]", name.to_ascii_uppercase()))
}

/// The first word of a line such as `Thing 12 (Imp)`.
fn block_name(line: &str) -> Option<&'static str> {
    let mut words = line.split_whitespace();
    let first = words.next()?;
    words.next().filter(|number| number.starts_with(|letter: char| letter.is_ascii_digit()))?;
    BLOCKS.into_iter().find(|block| block.eq_ignore_ascii_case(first))
}

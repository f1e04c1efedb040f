//! Recognises the lines that begin a block, a section or an include.

use std::sync::LazyLock;

use super::fault::{Fault, quoted};
use super::names::NameKind;
use super::source::{split_word, trim, without_comment};
use super::tables::Tables;
use super::values::{index, starts_as_number};

/// What the lines after a header change.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Block {
    Thing(u32),
    Frame(u32),
    /// The code pointer of the frame that has this number.
    Pointer(u32),
    Weapon(usize),
    Ammo(usize),
    Sound,
    Sprite,
    Cheat,
    Misc,
    Strings,
    Pars,
    CodePointers,
    Names(NameKind),
    Helper,
}

pub enum Header<'a> {
    Block(Block),
    /// The lengths of the old text and of the new text, which follow with nothing between them.
    Text([usize; 2]),
    Include {
        name: &'a str,
        has_texts: bool,
    },
}

const KEYWORDS: [&str; 10] =
    ["thing", "frame", "pointer", "weapon", "ammo", "sound", "sprite", "cheat", "misc", "text"];
const SECTIONS: [(&str, Block); 7] = [
    ("[STRINGS]", Block::Strings),
    ("[PARS]", Block::Pars),
    ("[CODEPTR]", Block::CodePointers),
    ("[SPRITES]", Block::Names(NameKind::Sprite)),
    ("[SOUNDS]", Block::Names(NameKind::Sound)),
    ("[MUSIC]", Block::Names(NameKind::Music)),
    ("[HELPER]", Block::Helper),
];

impl Block {
    /// Whether the block is one of BEX's, which has its name in brackets.
    pub fn is_section(self) -> bool {
        SECTIONS.iter().any(|&(_, section)| section == self)
    }
}

/// Returns `None` if the line is not a header.
pub fn read(line: &str) -> Option<Result<Header<'_>, Fault>> {
    if let Some(inside) = line.strip_prefix('[') {
        let name = format!("[{}]", trim(inside.split(']').next()?));
        let section = SECTIONS.iter().find(|(own, _)| own.eq_ignore_ascii_case(&name));
        let unknown = || Fault::unknown("section", &name, SECTIONS.map(|(own, _)| own));
        return Some(section.map(|&(_, block)| Header::Block(block)).ok_or_else(unknown));
    }
    // An `=` in a name or a comment, as in `Thing 3 (a = b)`, does not make the line a property.
    if without_comment(line).split('(').next()?.contains('=') {
        return None;
    }
    let (word, rest) = split_word(line);
    if word.eq_ignore_ascii_case("include") {
        return Some(Ok(include(rest)));
    }
    let keyword = KEYWORDS.into_iter().find(|keyword| keyword.eq_ignore_ascii_case(word))?;
    (rest.is_empty() || starts_as_number(rest)).then(|| numbered(keyword, rest))
}

fn include(rest: &str) -> Header<'_> {
    let (word, after_word) = split_word(rest);
    let has_texts = !word.eq_ignore_ascii_case("notext");
    let path = if has_texts { rest } else { after_word };
    let path = trim(path.split(" #").next().unwrap_or_default()).trim_matches('"');
    // Only a file beside the patch may be included, so the folders in the path mean nothing.
    Header::Include { name: path.rsplit(['/', '\\', ':']).next().unwrap_or_default(), has_texts }
}

fn numbered<'a>(keyword: &str, rest: &str) -> Result<Header<'a>, Fault> {
    let original = Tables::original();
    let index_below = |count: usize| match index(rest)? as usize {
        number if number < count => Ok(number),
        number => Err(Fault::from(format!("there is no {keyword} {number}; give 0 to {}", count - 1))),
    };
    Ok(Header::Block(match keyword {
        "thing" => match index(rest)? {
            0 => return Err("there is no thing 0; the first, which is the player, is 1".into()),
            number => Block::Thing(number),
        },
        "frame" => Block::Frame(index(rest)?),
        "pointer" => Block::Pointer(frame_of_pointer(rest)?),
        "weapon" => Block::Weapon(index_below(original.weapons.len())?),
        "ammo" => Block::Ammo(index_below(original.ammo.len())?),
        "sound" => Block::Sound,
        "sprite" => Block::Sprite,
        "cheat" => Block::Cheat,
        "misc" => Block::Misc,
        _ => return Ok(Header::Text([index(rest)? as usize, index(split_word(rest).1)? as usize])),
    }))
}

/// Reads `93 (Frame 196)`. Without the brackets, the number counts the frames that have a pointer in Doom.
fn frame_of_pointer(text: &str) -> Result<u32, Fault> {
    let text = without_comment(text);
    if let Some((_, inside)) = text.split_once('(') {
        return index(inside.split(')').next().unwrap_or_default().split_whitespace().last().unwrap_or_default());
    }
    static WITH_POINTERS: LazyLock<Vec<u32>> = LazyLock::new(|| {
        let frames = Tables::original().frames.iter();
        frames.filter(|(_, frame)| frame.pointer.is_some()).map(|(&number, _)| number).collect()
    });
    let fault = || format!("there is no pointer {}; name its frame, as in `Pointer 0 (Frame 196)`", quoted(text));
    WITH_POINTERS.get(index(text)? as usize).copied().ok_or_else(|| fault().into())
}

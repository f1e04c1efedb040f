//! The texts that a patch replaces: by name in `[STRINGS]`, or by quoting the old text in a `Text` block.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::LazyLock;

use super::fault::{Fault, quoted};
use super::original::rows;
use super::source::trim;
use crate::fold_name;

const STRINGS: &str = include_str!("../../../../rules/dehacked/strings.tsv");
const MAX_TEXT_BYTES: usize = 16 << 10;
const HASHED_LETTERS: usize = 32;
/// Any name that begins with one of these is accepted. The last three are for other ports, and for a game's own rules.
const NAME_PREFIXES: [&str; 8] = ["hustr_", "phustr_", "thustr_", "quitmsg", "startup", "ob_", "tag_", "user_"];

/// A row of strings.tsv.
struct KnownText {
    name: Option<&'static str>,
    hash: Option<u32>,
}

static KNOWN_TEXTS: LazyLock<Vec<KnownText>> = LazyLock::new(|| {
    let parse_hash = |cell| u32::from_str_radix(cell, 16).expect("the table's hashes are hexadecimal");
    let texts = rows(STRINGS);
    texts.map(|mut row| KnownText { name: row.optional_text(), hash: row.optional_text().map(parse_hash) }).collect()
});

/// Each text, by its folded name.
pub type Strings = BTreeMap<String, String>;

/// Stores an entry of `[STRINGS]`, whose lines have been joined. It is stored even if Doom has no such name.
pub fn set_by_name(strings: &mut Strings, name: &str, written: &str) -> Result<(), Fault> {
    let folded = match fold_name(name).as_str() {
        // WhackEd4 writes this name with one L.
        "gotredskul" => "gotredskull".to_owned(),
        folded => folded.to_owned(),
    };
    let known = KNOWN_TEXTS.iter().filter_map(|text| text.name);
    let is_known = NAME_PREFIXES.iter().any(|prefix| folded.starts_with(prefix))
        || known.clone().any(|own| own.eq_ignore_ascii_case(&folded));
    insert(strings, folded, &unescaped(written))?;
    if is_known { Ok(()) } else { Err(Fault::unknown("string", name, known)) }
}

/// Stores the new text of a `Text` block.
pub fn set_by_old_text(strings: &mut Strings, old: &str, new: &str) -> Result<(), Fault> {
    let hash = Some(hash(old));
    let known = KNOWN_TEXTS.iter().find(|text| text.hash == hash);
    match known.and_then(|text| text.name).map(fold_name).or_else(|| name_of_map_title(old)) {
        Some(name) => insert(strings, name, trim(new)),
        None if known.is_some() || may_be_unshown(old) => Ok(()),
        None => Err(format!("Doom has no text {}; check its spelling and the two lengths", quoted(old)).into()),
    }
}

fn insert(strings: &mut Strings, name: String, text: &str) -> Result<(), Fault> {
    if text.len() > MAX_TEXT_BYTES {
        return Err(format!("this text passes the limit of {} KiB; shorten it", MAX_TEXT_BYTES >> 10).into());
    }
    strings.insert(name, text.replace(|letter: char| letter.is_control() && letter != '\n', ""));
    Ok(())
}

/// Resolves backslash escapes.
fn unescaped(written: &str) -> String {
    let mut letters = written.chars();
    let mut text = String::new();
    while let Some(letter) = letters.next() {
        text.extend(match letter {
            '\\' => match letters.next() {
                Some('n') => Some('\n'),
                Some('t') => Some(' '),
                Some('r') => None,
                other => other,
            },
            _ => Some(letter),
        });
    }
    text
}

/// The hash that strings.tsv describes.
fn hash(text: &str) -> u32 {
    let letters = text.bytes().filter(u8::is_ascii_alphanumeric).take(HASHED_LETTERS);
    letters.fold(0x811c_9dc5, |hash, letter| (hash ^ u32::from(letter.to_ascii_lowercase())).wrapping_mul(0x0100_0193))
}

/// Recognises a title that begins with `level 7:` or `E1M3:`. Those of Plutonia and TNT are known by their hashes.
fn name_of_map_title(title: &str) -> Option<String> {
    let map = fold_name(title.split_once(':')?.0);
    if let [b'e', b'0'..=b'9', b'm', b'0'..=b'9'] = map.as_bytes() {
        return Some(format!("hustr_{map}"));
    }
    let number: u8 = map.strip_prefix("level")?.trim().parse().ok()?;
    Some(format!("hustr_{number}"))
}

/// Whether a text looks like one of the hundreds that only Doom's own program uses: its start-up messages, prompts and
/// errors, and the names of its files and options. Four capitals are more likely a sprite's name that is misspelt.
fn may_be_unshown(text: &str) -> bool {
    let is_like_sprite = text.len() == 4 && !text.contains(|letter: char| letter.is_ascii_lowercase());
    let is_one_word = !text.is_empty() && !text.contains(' ');
    text.contains(['\n', '%', '_', ':']) || text.starts_with("  ") || (is_one_word && !is_like_sprite)
}

/// Doom's rules use Doom II's names for titles and stories. If the base game is Plutonia or TNT, this gives those names
/// that game's texts. As in other ports, the base game is known by its file's name.
pub fn use_texts_of_game(strings: &mut Strings, base_game: &str) {
    let letter = match fold_name(&Path::new(base_game).file_stem().unwrap_or_default().to_string_lossy()).as_str() {
        "plutonia" => 'p',
        "tnt" => 't',
        _ => return,
    };
    let titles = (1..=32).map(|map| (format!("{letter}hustr_{map}"), format!("hustr_{map}")));
    let stories = (1..=6).map(|story| (format!("{letter}{story}text"), format!("c{story}text")));
    for (own_name, usual_name) in titles.chain(stories) {
        if let Some(text) = strings.get(&own_name).cloned() {
            strings.insert(usual_name, text);
        }
    }
}

//! Turns a game's title, which may be any text, into names that are safe for files on every system.

use anyhow::{Result, ensure};
use session::files;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::cli::plugin::is_windows_device;
use crate::packed_game::is_word_letter;

const MAX_TITLE_CHARS: usize = 200;
const MAX_NAME_BYTES: usize = 60;
/// The punctuation that may stay in the name of an exe or an app.
const HARMLESS_PUNCTUATION: &str = "'!,()&+-";

pub struct GameNames {
    /// The title, on one line.
    pub title: String,
    /// Lower-case letters, digits and hyphens, as in `my-game`. It names the archive's folder, the player's folder,
    /// and the program on Linux.
    pub folder_name: String,
    /// The name of the Windows exe and of the macOS app, without the extension, as in `My Game`.
    pub app_name: String,
}

impl GameNames {
    /// `name` is the text to make the files' names from, if that is not the title.
    pub fn new(title: &str, name: Option<&str>) -> Result<Self> {
        // XML cannot hold the two non-characters.
        let title = join_words(title, |letter| !letter.is_control() && !matches!(letter, '\u{fffe}' | '\u{ffff}'), " ");
        ensure!(
            title.chars().count() <= MAX_TITLE_CHARS,
            "the game's title passes the limit of {MAX_TITLE_CHARS} characters; shorten it in game.toml"
        );
        let source = name.unwrap_or(&title);
        let plain = plain_name(source);
        let readable =
            join_words(source, |letter| is_word_letter(letter) || HARMLESS_PUNCTUATION.contains(letter), " ");
        let is_usable = readable.starts_with(char::is_alphanumeric)
            && readable.len() <= MAX_NAME_BYTES
            && !is_windows_device(&readable);
        let readable = if is_usable { readable } else { plain.clone() };
        Ok(Self {
            title: if title.is_empty() { readable.clone() } else { title },
            folder_name: plain,
            app_name: readable,
        })
    }

    /// The identifier of the macOS bundle, which may have only ASCII characters.
    pub fn bundle_identifier(&self) -> String {
        if self.folder_name.is_ascii() {
            return format!("game.pilaster.{}", self.folder_name);
        }
        format!("game.pilaster.game-{:08x}", files::checksum(self.folder_name.as_bytes()))
    }
}

/// Splits a text at white space and at every character that is not kept, and joins the words with `separator`.
fn join_words(text: &str, is_kept: impl Fn(char) -> bool, separator: &str) -> String {
    let text = String::from_iter(text.nfc());
    let words = text.split(|letter: char| letter.is_whitespace() || !is_kept(letter));
    // A mark at the start of a word belonged to a character that was dropped, such as an emoji.
    let words = words.map(|word| word.trim_start_matches(is_combining_mark)).filter(|word| !word.is_empty());
    Vec::from_iter(words).join(separator)
}

fn plain_name(text: &str) -> String {
    let name = join_words(&text.to_lowercase().replace(['\'', '’'], ""), is_word_letter, "-");
    if is_windows_device(&name) {
        return format!("{name}-game");
    }
    // The checksum keeps apart the titles that have no letters, and those that differ only near their ends.
    let checksum = format!("-{:08x}", files::checksum(text.as_bytes()));
    match name.len() {
        0 => format!("game{checksum}"),
        1..=MAX_NAME_BYTES => name,
        _ => format!("{}{checksum}", &name[..name.floor_char_boundary(MAX_NAME_BYTES - checksum.len())]),
    }
}

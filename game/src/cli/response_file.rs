//! Replaces each `@FILE` on the command line with the arguments in that file.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use session::files;

const MAX_BYTES: u64 = 1 << 20;
const MAX_DEPTH: usize = 8;
const MAX_FILES: usize = 64;
/// DOS editors end a text file with this character.
const END_OF_FILE: u8 = 0x1a;

/// `takes_value` tells the flags whose values are never expanded. Nor is anything after `--`, or the name of a file
/// that really begins with `@`.
pub fn expand(words: Vec<OsString>, takes_value: impl Fn(&OsStr) -> bool) -> Result<Vec<OsString>> {
    let mut pending = Vec::from_iter(words.into_iter().rev().map(|word| (word, 0)));
    let mut expanded: Vec<OsString> = Vec::new();
    let mut files_read = 0;
    while let Some((word, depth)) = pending.pop() {
        if word == "--" {
            expanded.push(word);
            expanded.extend(pending.into_iter().rev().map(|(word, _)| word));
            break;
        }
        let may_expand = || expanded.last().is_some_and(|last| !takes_value(last)) && !Path::new(&word).exists();
        let Some(name) = word.as_encoded_bytes().strip_prefix(b"@").filter(|_| may_expand()) else {
            expanded.push(word);
            continue;
        };
        let path = PathBuf::from(to_word(name.to_vec()));
        let shown = path.display();
        files_read += 1;
        ensure!(
            depth < MAX_DEPTH,
            "@{shown} passes the limit of {MAX_DEPTH} nested files; check that none names itself"
        );
        ensure!(files_read <= MAX_FILES, "@{shown} passes the limit of {MAX_FILES} files of arguments; join some");
        let file = files::read(&path, MAX_BYTES, "a file of arguments")?;
        let words = split(&file.name, &decode(&file.bytes))?;
        pending.extend(words.into_iter().rev().map(|word| (word, depth + 1)));
    }
    Ok(expanded)
}

/// Removes a byte-order mark. UTF-16, which Windows PowerShell writes, becomes UTF-8.
fn decode(bytes: &[u8]) -> Vec<u8> {
    let (rest, to_unit): (_, fn([u8; 2]) -> u16) = match bytes {
        [0xff, 0xfe, rest @ ..] => (rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => (rest, u16::from_be_bytes),
        _ => return formats::text::strip_bom_bytes(bytes).to_vec(),
    };
    let units = Vec::from_iter(rest.as_chunks().0.iter().copied().map(to_unit));
    String::from_utf16_lossy(&units).into_bytes()
}

/// Splits at white space outside double quotes. Backslashes and apostrophes are plain letters, since paths have them.
fn split(file: &str, text: &[u8]) -> Result<Vec<OsString>> {
    ensure!(!text.contains(&0), "{file}: this is not a text file; put @ only before a file of arguments");
    let mut words = Vec::new();
    for (number, line) in (1..).zip(text.split(|&byte| byte == b'\n')) {
        let mut word = Vec::new();
        let mut is_quoted = false;
        for &byte in line.iter().chain(b" ") {
            if byte == b'"' {
                is_quoted = !is_quoted;
            } else if is_quoted || !(byte.is_ascii_whitespace() || byte == END_OF_FILE) {
                word.push(byte);
            } else if !word.is_empty() {
                words.push(to_word(std::mem::take(&mut word)));
            }
        }
        ensure!(!is_quoted, "{file}:{number}: a quote is not closed; add a \" on this line");
    }
    Ok(words)
}

#[cfg(unix)]
fn to_word(bytes: Vec<u8>) -> OsString {
    std::os::unix::ffi::OsStringExt::from_vec(bytes)
}

#[cfg(not(unix))]
fn to_word(bytes: Vec<u8>) -> OsString {
    String::from_utf8_lossy(&bytes).into_owned().into()
}

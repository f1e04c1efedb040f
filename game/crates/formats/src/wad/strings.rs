//! Reads the `[STRINGS]` section of a DEHACKED lump. Each entry is `NAME = text`, and a `\` at the end of a line
//! continues the text on the next line.

use crate::fold_name;
use crate::text::strip_bom;

/// Returns each folded name with its text. The rest of the lump is ignored.
pub fn read(bytes: &[u8]) -> Vec<(String, String)> {
    let text = String::from_utf8_lossy(bytes);
    let mut strings = Vec::new();
    let mut is_inside = false;
    let mut lines = strip_bom(&text).lines().map(str::trim);
    while let Some(line) = lines.next() {
        if line.starts_with('[') {
            is_inside = fold_name(line).starts_with("[strings]");
        } else if let Some((name, first)) = line.split_once('=').filter(|_| is_inside && !line.starts_with('#')) {
            let mut written = first.trim_start().to_owned();
            while let Some(more) = written.ends_with('\\').then(|| lines.next()).flatten() {
                written.pop();
                written.push_str(more);
            }
            strings.push((fold_name(name), unescaped(&written)));
        }
    }
    strings
}

/// Resolves backslash escapes, and removes control codes. Only a newline written as `\n` is kept.
fn unescaped(written: &str) -> String {
    let mut letters = written.chars().filter(|letter| !letter.is_control());
    let mut text = String::new();
    while let Some(letter) = letters.next() {
        text.extend(match letter {
            '\\' => letters.next().map(|escaped| if escaped == 'n' { '\n' } else { escaped }),
            _ => Some(letter),
        });
    }
    text
}

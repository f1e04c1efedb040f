//! The `[STRINGS]` section of a DEHACKED lump: `NAME = text`, carried over to the next line by a last `\`.

use crate::fold;

/// Each folded name with its text. The rest of the lump is passed over.
pub fn read(bytes: &[u8]) -> Vec<(String, String)> {
    let (text, mut strings, mut is_inside) = (String::from_utf8_lossy(bytes), Vec::new(), false);
    let mut lines = text.trim_start_matches('\u{feff}').lines().map(str::trim);
    while let Some(line) = lines.next() {
        if line.starts_with('[') {
            is_inside = fold(line).starts_with("[strings]");
        } else if let Some((name, first)) = line.split_once('=').filter(|_| is_inside && !line.starts_with('#')) {
            let mut written = first.trim_start().to_owned();
            while let Some(more) = written.ends_with('\\').then(|| lines.next()).flatten() {
                written.pop();
                written.push_str(more);
            }
            strings.push((fold(name), unescaped(&written)));
        }
    }
    strings
}

/// No control code but a line's end is let through.
fn unescaped(written: &str) -> String {
    let (mut letters, mut text) = (written.chars().filter(|letter| !letter.is_control()), String::new());
    while let Some(letter) = letters.next() {
        text.extend(match letter {
            '\\' => letters.next().map(|escaped| if escaped == 'n' { '\n' } else { escaped }),
            _ => Some(letter),
        });
    }
    text
}

//! Cuts the old text and the new text out of a `Text` block.

use super::fault::Fault;
use super::headers::{self, Header};
use super::source::{Lines, trim};

pub struct TextBlock<'a> {
    pub old: &'a str,
    pub new: &'a str,
    /// Whether the last line goes on after the new text.
    pub has_leftover: bool,
}

/// Reads the lines after the header. A length that is too great does not take in the next block, since editors often
/// remove the spaces with which a new text was padded.
pub fn read<'a>(lines: &mut Lines<'a>, [old_length, new_length]: [usize; 2]) -> Result<TextBlock<'a>, Fault> {
    let rest = lines.rest;
    let length = old_length.saturating_add(new_length);
    let ends_line = |end: usize| rest.get(end..).is_some_and(|after| trim(first_line(after)).is_empty());
    // In UTF-8, ports count bytes, where editors count letters.
    let end = match next_block(rest, length) {
        Some(end) => end,
        None if ends_line(length) => length,
        None => byte_index(rest, length).unwrap_or(rest.len()),
    };
    lines.skip_bytes(end);
    let Some(middle) = byte_index(&rest[..end], old_length) else {
        return Err("the text after this line is shorter than its first number says; correct the numbers".into());
    };
    let is_at_line_start = end == 0 || rest[..end].ends_with('\n');
    let new = rest[middle..end].split('\0').next().unwrap_or_default();
    Ok(TextBlock { old: &rest[..middle], new, has_leftover: !is_at_line_start && !ends_line(end) })
}

fn first_line(text: &str) -> &str {
    text.split('\n').next().unwrap_or_default()
}

/// Where the text is after this many letters, if it has so many.
fn byte_index(text: &str, letters: usize) -> Option<usize> {
    text.char_indices().map(|(index, _)| index).chain([text.len()]).nth(letters)
}

/// Finds a blank line that has a header after it, within the first `length` bytes.
fn next_block(text: &str, length: usize) -> Option<usize> {
    let is_before_header = |&at: &usize| {
        let next_line = text[at..].strip_prefix("\n\n").map(|after| trim(first_line(after)));
        matches!(next_line.and_then(headers::read), Some(Ok(Header::Block(_) | Header::Text(_))))
    };
    text.match_indices('\n').map(|(at, _)| at).take_while(|&at| at < length).find(is_before_header)
}

//! Handles the UTF-8 byte-order mark (BOM), which some Windows editors put at the start of a text file.
//!
//! This module does not decode text. Callers do that with `str::from_utf8` or `String::from_utf8_lossy`.

const BOM: &str = "\u{feff}";

/// Removes all byte-order marks from the start of `text`.
pub fn strip_bom(text: &str) -> &str {
    text.trim_start_matches(BOM)
}

/// Removes at most one byte-order mark from the start of `bytes`, which need not be valid UTF-8.
pub fn strip_bom_bytes(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix(BOM.as_bytes()).unwrap_or(bytes)
}

/// Returns one byte-order mark if `text` starts with one, and otherwise an empty string. Code that rewrites a file can
/// put the result before the new text to keep the file's mark.
pub fn leading_bom(text: &str) -> &'static str {
    if text.starts_with(BOM) { BOM } else { "" }
}

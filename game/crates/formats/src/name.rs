//! Compares names that people type, and suggests corrections for misspelt ones.

use std::collections::BTreeSet;

use unicode_normalization::UnicodeNormalization;

/// Longer names count as similar to no other name. A comparison needs time and memory in proportion to the product of
/// the two lengths.
const MAX_COMPARED_LENGTH: usize = 64;
const MIN_SIMILARITY: f64 = 0.6;

/// Returns the form in which names are compared: trimmed, in lower case, and with accents composed (Unicode NFC).
pub fn fold_name(name: &str) -> String {
    compose_accents(&name.trim().to_lowercase())
}

/// Combines each accent with its letter (Unicode NFC). The font needs this form for text that the player sees.
pub(crate) fn compose_accents(text: &str) -> String {
    if text.is_ascii() { text.to_owned() } else { text.nfc().collect() }
}

pub fn without_accents(name: &str) -> String {
    name.nfd().filter(|&letter| !unicode_normalization::char::is_combining_mark(letter)).collect()
}

/// Returns the known name most similar to `name`, with its similarity from 0 to 1. A similarity below `least` may be
/// returned as zero.
fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>, least: f64) -> Option<(f64, &'a str)> {
    let name = fold_name(name);
    let length = name.chars().count();
    let similarity = |known: &str| {
        let known = fold_name(known);
        let other = known.chars().count();
        // The similarity of two names is never more than the ratio of their lengths.
        let shorter = length.min(other);
        let longer = length.max(other);
        let is_far = longer > MAX_COMPARED_LENGTH || (shorter as f64) < least * longer as f64;
        if is_far { 0.0 } else { strsim::normalized_damerau_levenshtein(&name, &known) }
    };
    known.into_iter().map(|known| (similarity(known), known)).max_by(|a, b| a.0.total_cmp(&b.0).then(b.1.cmp(a.1)))
}

/// Returns a "did you mean" hint with the most similar known name, or an empty string if no name is similar.
pub fn did_you_mean<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let near = nearest(name, known, MIN_SIMILARITY).filter(|(similarity, _)| *similarity >= MIN_SIMILARITY);
    near.map_or_else(String::new, |(_, known)| format!(" (did you mean {known:?}?)"))
}

/// Returns a message that `name` is unknown. The message suggests a similar known name. If none is similar, it lists
/// all known names when there are few, and otherwise gives the nearest.
pub fn unknown_name_message<'a>(what: &str, name: &str, known: impl Iterator<Item = &'a str>) -> String {
    const FEW: usize = 32;
    let known = Vec::from_iter(BTreeSet::from_iter(known));
    let help = match (did_you_mean(name, known.iter().copied()), nearest(name, known.iter().copied(), 0.0)) {
        (hint, None) => hint + ", nor any other",
        (hint, _) if !hint.is_empty() => hint,
        _ if known.len() <= FEW => format!("; use one of: {}", known.join(", ")),
        (_, Some((_, nearest))) => format!("; the nearest is {nearest:?}"),
    };
    format!("there is no {what} {name:?}{help}")
}

/// Removes the frame letter and the rotation from a sprite file's name: `imp-a-1` becomes `imp`.
pub fn sprite_name(file_name: &str) -> &str {
    stem(stem(file_name))
}

/// Removes one frame letter or rotation from the end of a sprite file's name.
pub fn stem(name: &str) -> &str {
    name.rsplit_once('-').filter(|(_, frame_use)| frame_use.len() == 1).map_or(name, |(stem, _)| stem)
}

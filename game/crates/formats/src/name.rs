//! Names as people type them.

use std::collections::BTreeSet;

use unicode_normalization::UnicodeNormalization;

/// Comparing two names takes time and memory as the product of their lengths, so longer ones are like no other.
const LONGEST_COMPARED: usize = 64;
const NEAR: f64 = 0.6;

/// The form in which names are compared: no letter case, and one spelling of each accent.
pub fn fold(name: &str) -> String {
    composed(&name.trim().to_lowercase())
}

/// Text for the player, with each accent on its letter, which is how the font has them.
pub(crate) fn composed(text: &str) -> String {
    if text.is_ascii() { text.to_owned() } else { text.nfc().collect() }
}

pub fn without_accents(name: &str) -> String {
    name.nfd().filter(|&letter| !unicode_normalization::char::is_combining_mark(letter)).collect()
}

/// A likeness under `least` may be given as zero.
fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>, least: f64) -> Option<(f64, &'a str)> {
    let name = fold(name);
    let length = name.chars().count();
    let likeness = |known: &str| {
        let known = fold(known);
        let other = known.chars().count();
        // Two names are never more alike than their lengths are.
        let (shorter, longer) = (length.min(other), length.max(other));
        let is_far = longer > LONGEST_COMPARED || (shorter as f64) < least * longer as f64;
        if is_far { 0.0 } else { strsim::normalized_damerau_levenshtein(&name, &known) }
    };
    known.into_iter().map(|known| (likeness(known), known)).max_by(|a, b| a.0.total_cmp(&b.0).then(b.1.cmp(a.1)))
}

/// A sentence that offers the nearest known name, or nothing if none is near.
pub fn did_you_mean<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let near = nearest(name, known, NEAR).filter(|(likeness, _)| *likeness >= NEAR);
    near.map_or_else(String::new, |(_, known)| format!(" (did you mean {known:?}?)"))
}

/// Says that a name is unknown, and offers the nearest; or if none is near, all of a few.
pub fn offer<'a>(what: &str, name: &str, known: impl Iterator<Item = &'a str>) -> String {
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

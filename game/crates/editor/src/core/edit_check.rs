//! Finds out whether an edit has broken a map.

use std::collections::BTreeSet;

use formats::{Finding, FindingKind};

use super::built_map::BuiltMap;

/// The message of an error or overlap that `after` has, if it has more of that kind than `before`. A map that has errors
/// already can still be edited, as long as it gains none.
pub fn new_error(before: &BuiltMap, after: &BuiltMap) -> Option<String> {
    let kinds = BTreeSet::from_iter(faults(after).map(|finding| finding.kind));
    // Broken geometry also leaves things outside, and is the more useful of the two to report.
    let (outside, others): (Vec<_>, Vec<_>) = kinds.into_iter().partition(|&kind| kind == FindingKind::Outside);
    others.into_iter().chain(outside).find_map(|kind| {
        let old = Vec::from_iter(faults(before).filter(|finding| finding.kind == kind));
        let new = Vec::from_iter(faults(after).filter(|finding| finding.kind == kind));
        let old_places = BTreeSet::from_iter(old.iter().map(|finding| finding.at));
        let fresh = new.iter().find(|finding| !old_places.contains(&finding.at)).or(new.first())?;
        (new.len() > old.len()).then(|| fresh.message.clone())
    })
}

fn faults(built: &BuiltMap) -> impl Iterator<Item = &Finding> {
    let is_broken_geometry = |kind| [FindingKind::Overlap, FindingKind::Crossing].contains(&kind);
    built.reading.findings.iter().filter(move |finding| finding.is_error || is_broken_geometry(finding.kind))
}

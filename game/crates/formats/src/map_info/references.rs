//! Reports the maps, pictures and music that UMAPINFO and MUSINFO name, and that no file has.

use std::collections::BTreeSet;

use crate::FormatError;

/// The most names that one warning lists.
const MAX_LISTED: usize = 6;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ReferenceKind {
    Map,
    Picture,
    Music,
}

#[derive(Clone)]
pub struct Reference {
    pub kind: ReferenceKind,
    pub name: String,
    /// The WAD, the lump and the line.
    pub place: String,
}

/// Returns one warning for each kind of name, at the first that is missing. One absent file can cause a great many.
pub fn warnings(missing: &[&Reference]) -> Vec<FormatError> {
    let kinds = [(ReferenceKind::Map, "map"), (ReferenceKind::Picture, "picture"), (ReferenceKind::Music, "music")];
    let warning = |(kind, noun): (ReferenceKind, &str)| {
        let mut of_kind = missing.iter().filter(|reference| reference.kind == kind);
        let first = of_kind.next()?;
        let others = BTreeSet::from_iter(of_kind.map(|other| other.name.as_str()).filter(|name| *name != first.name));
        let mut message = format!("there is no {noun} {}", first.name);
        if !others.is_empty() {
            message += &format!(", nor {}", Vec::from_iter(others.iter().copied().take(MAX_LISTED)).join(", "));
        }
        if others.len() > MAX_LISTED {
            message += &format!(" and {} more", others.len() - MAX_LISTED);
        }
        Some(FormatError::new(&first.place, message + "; correct the name, or give the WAD that has it"))
    };
    kinds.into_iter().filter_map(warning).collect()
}

//! A parsed map, and the errors and warnings found in it.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::Serialize;
use world::{Grid, Map, Point, SavedBspNode, TypeRef};

use crate::{Origin, Origins, Result};

/// The kind of problem that a finding reports. The variant names appear in the JSON output of `pilaster check`, so they
/// must not change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum FindingKind {
    Unreadable,
    Empty,
    NoStart,
    BrokenReference,
    Unclosed,
    Overlap,
    Crossing,
    ZeroLength,
    Heights,
    Outside,
    Stuck,
    Unreachable,
    Unchecked,
    NoBaseGame,
    Unsupported,
    MissingTexture,
    MissingSprite,
    MissingFile,
    Untextured,
    UnknownThing,
    UnknownAction,
    UnknownEffect,
    NoTarget,
}

/// An error or a warning about a map.
#[derive(Clone, Debug)]
pub struct Finding {
    pub kind: FindingKind,
    /// True if the problem makes the map unplayable, or makes the exit or a key unreachable.
    pub is_error: bool,
    pub origin: Origin,
    pub at: Option<Point>,
    /// What is wrong, and how to fix it.
    pub message: String,
    /// The name or number that the rules do not define, if that is the problem.
    pub unknown: Option<TypeRef>,
    /// A short label for this finding, used in lists of findings of the same kind.
    pub label: String,
}

impl Finding {
    pub fn warning(fault: FindingKind, origin: Origin, at: Option<Point>, message: impl Into<String>) -> Self {
        Self { kind: fault, is_error: false, origin, at, message: message.into(), unknown: None, label: String::new() }
    }

    pub fn error(fault: FindingKind, origin: Origin, at: Option<Point>, message: impl Into<String>) -> Self {
        Self { is_error: true, ..Self::warning(fault, origin, at, message) }
    }
}

/// A map as it was read from its file, with its source locations and its findings.
pub struct ParsedMap {
    /// If any finding is an error, the map may have no start or no lines.
    pub map: Map,
    pub origins: Origins,
    pub findings: Vec<Finding>,
    /// The game whose art and rules the map was made for. `None` for Pilaster's own maps.
    pub base_game: Option<&'static str>,
    /// For a TOML map that has `doom_map`, the name of the WAD's map whose rules apply to it.
    pub doom_map: Option<String>,
    pub saved_tree: Option<Vec<SavedBspNode>>,
    /// The indices of the triggers that come from a linedef's action and tag.
    pub linedef_triggers: Range<usize>,
}

impl ParsedMap {
    /// Returns the map if no finding is an error, and otherwise the first error.
    pub fn into_playable(self) -> Result<Self> {
        match self.findings.iter().find(|finding| finding.is_error) {
            Some(finding) => Err(self.origins.error(finding.origin, &finding.message)),
            None => Ok(self),
        }
    }

    /// Returns a warning for each thing, and for the start, that is outside every sector.
    pub fn outside_warnings(&self, grid: &Grid) -> Vec<Finding> {
        let Self { map, origins, .. } = self;
        let things = map.things.iter().zip(&origins.things);
        let placed = (things.map(|(thing, &origin)| ("thing", thing.pose.at, origin)))
            .chain(origins.start.map(|origin| ("start", map.start.at, origin)));
        let stray = |(what, at, origin): (&str, Point, Origin)| {
            let message = format!("the {what} at {at} is outside every sector; move it inside one");
            Finding::warning(FindingKind::Outside, origin, Some(at), message)
        };
        placed.filter(|&(_, at, _)| map.sector_at(grid, at).is_none()).map(stray).collect()
    }

    /// Returns the warnings to show to a player: a line for each kind of problem that a player would notice.
    pub fn summary(&self) -> Vec<String> {
        const MAX_LISTED: usize = 24;
        let mut kinds: BTreeMap<FindingKind, Vec<&Finding>> = BTreeMap::new();
        for finding in &self.findings {
            kinds.entry(finding.kind).or_default().push(finding);
        }
        let mut lines = Vec::new();
        for (fault, findings) in kinds {
            let told = |finding: &Finding, message: &str| format!("{}: {message}", self.origins.place(finding.origin));
            let and_more = |told: usize| match findings.len().saturating_sub(told) {
                0 => String::new(),
                more => format!(" (and {more} more, which `pilaster check` lists)"),
            };
            let heading = match fault {
                FindingKind::MissingTexture => "a chequered placeholder is drawn for each missing texture",
                FindingKind::MissingSprite => "a chequered placeholder is drawn for each missing picture",
                FindingKind::UnknownThing => "things that no game.toml describes are left out",
                FindingKind::UnknownAction => "actions that no game.toml describes do nothing",
                FindingKind::UnknownEffect => "effects that no game.toml describes do nothing",
                FindingKind::NoTarget => "these actions have no `target`, and do nothing",
                FindingKind::ZeroLength | FindingKind::Overlap => continue,
                FindingKind::BrokenReference => {
                    lines.push(told(findings[0], &findings[0].message) + &and_more(1));
                    continue;
                }
                _ => {
                    lines.extend(findings.iter().map(|finding| told(finding, &finding.message)));
                    continue;
                }
            };
            let briefs = findings.iter().map(|finding| finding.label.as_str()).filter(|brief| !brief.is_empty());
            let list = Vec::from_iter(briefs.take(MAX_LISTED)).join(", ");
            if !list.is_empty() {
                lines.push(told(findings[0], &format!("{heading}: {list}")) + &and_more(MAX_LISTED));
            }
        }
        lines
    }
}

//! A map as it was read, and the faults found in it.

use std::collections::BTreeMap;

use serde::Serialize;
use world::{Cut, Grid, Kind, Map, Point};

use crate::{Origin, Origins, Result};

/// Their names are in `check`'s JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Fault {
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

#[derive(Clone, Debug)]
pub struct Finding {
    pub fault: Fault,
    /// It stops the map from being played, or puts its exit or a key out of reach.
    pub is_error: bool,
    pub origin: Origin,
    pub at: Option<Point>,
    /// What is wrong, and the mend.
    pub message: String,
    /// The name or number that nothing describes.
    pub unknown: Option<Kind>,
    /// How a list of its kind names it.
    pub brief: String,
}

impl Finding {
    pub fn warning(fault: Fault, origin: Origin, at: Option<Point>, message: impl Into<String>) -> Self {
        Self { fault, is_error: false, origin, at, message: message.into(), unknown: None, brief: String::new() }
    }

    pub fn error(fault: Fault, origin: Origin, at: Option<Point>, message: impl Into<String>) -> Self {
        Self { is_error: true, ..Self::warning(fault, origin, at, message) }
    }
}

pub struct Reading {
    /// With an error among the findings, it may lack a start, or any lines.
    pub map: Map,
    pub origins: Origins,
    pub findings: Vec<Finding>,
    /// The game whose art and rules it was made for. Our own maps have none.
    pub base_game: Option<&'static str>,
    pub saved_tree: Option<Vec<Cut>>,
    /// How many of a WAD's things are only for multiplayer, and so are not in the map.
    pub multiplayer_things: usize,
}

impl Reading {
    /// Refuses it at its first error.
    pub fn playable(self) -> Result<Self> {
        match self.findings.iter().find(|finding| finding.is_error) {
            Some(finding) => Err(self.origins.error(finding.origin, &finding.message)),
            None => Ok(self),
        }
    }

    /// A warning for each thing, and for the start, if it is in no sector.
    pub fn strays(&self, grid: &Grid) -> Vec<Finding> {
        let Self { map, origins, .. } = self;
        let things = map.things.iter().zip(&origins.things);
        let placed = (things.map(|(thing, &origin)| ("thing", thing.pose.at, origin)))
            .chain(origins.start.map(|origin| ("start", map.start.at, origin)));
        let stray = |(what, at, origin): (&str, Point, Origin)| {
            let message = format!("the {what} at {at} is outside every sector; move it inside one");
            Finding::warning(Fault::Outside, origin, Some(at), message)
        };
        placed.filter(|&(_, at, _)| map.sector_at(grid, at).is_none()).map(stray).collect()
    }

    /// What a player is told: a line for each kind of fault that they would notice.
    pub fn summary(&self) -> Vec<String> {
        const MOST_LISTED: usize = 24;
        let mut kinds: BTreeMap<Fault, Vec<&Finding>> = BTreeMap::new();
        self.findings.iter().for_each(|finding| kinds.entry(finding.fault).or_default().push(finding));
        let mut lines = Vec::new();
        for (fault, findings) in kinds {
            let told = |finding: &Finding, message: &str| format!("{}: {message}", self.origins.place(finding.origin));
            let and_more = |told: usize| match findings.len().saturating_sub(told) {
                0 => String::new(),
                more => format!(" (and {more} more, which `pilaster check` lists)"),
            };
            let heading = match fault {
                Fault::MissingTexture => "a chequered stand-in is drawn for each missing texture",
                Fault::MissingSprite => "a chequered stand-in is drawn for each missing picture",
                Fault::UnknownThing => "things that no game.toml describes are left out",
                Fault::UnknownAction => "actions that no game.toml describes do nothing",
                Fault::UnknownEffect => "effects that no game.toml describes do nothing",
                Fault::NoTarget => "these actions have no `target`, and do nothing",
                Fault::ZeroLength | Fault::Overlap => continue,
                Fault::BrokenReference => {
                    lines.push(told(findings[0], &findings[0].message) + &and_more(1));
                    continue;
                }
                _ => {
                    lines.extend(findings.iter().map(|finding| told(finding, &finding.message)));
                    continue;
                }
            };
            let briefs = findings.iter().map(|finding| finding.brief.as_str()).filter(|brief| !brief.is_empty());
            let list = Vec::from_iter(briefs.take(MOST_LISTED)).join(", ");
            if !list.is_empty() {
                lines.push(told(findings[0], &format!("{heading}: {list}")) + &and_more(MOST_LISTED));
            }
        }
        lines
    }
}

//! What the rules say of maps that cannot say it themselves, as a WAD's cannot.

use super::{FrameId, ThingId};
use crate::{Kind, Tag};

#[derive(Clone, Debug, Default)]
pub struct MapRule {
    pub title: String,
    pub music: Option<String>,
    pub sky: Option<String>,
    /// These two are by [`Exit`](super::Exit): where it leads, and what is told on the way.
    pub next: [Option<String>; 2],
    pub story: [String; 2],
    /// For a player who came here from another map, the secret exit leads to this map again.
    pub secret_repeats: bool,
    pub backdrop: Option<FrameId>,
    pub deaths: Vec<(ThingId, Sequel)>,
}

/// What the death of the last thing of a kind sets off.
#[derive(Clone, Debug)]
pub struct Sequel {
    pub action: Kind,
    pub tag: Option<Tag>,
    /// The first death will do.
    pub is_for_any: bool,
}

/// A place from which a new game can begin.
#[derive(Clone, Debug)]
pub struct Chapter {
    pub title: String,
    pub first_map: String,
}

/// Textures that take each other's place in turn: all from the first to the last, in a WAD's order.
#[derive(Clone, Debug)]
pub struct Cycle {
    pub ends: [String; 2],
    pub ticks: u16,
}

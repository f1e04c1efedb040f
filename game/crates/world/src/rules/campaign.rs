//! Rules that add to a map what its own format cannot store, such as the title and music of a WAD's map.

use super::{FrameId, ThingId};
use crate::{Tag, TypeRef};

#[derive(Clone, Debug, Default)]
pub struct MapRule {
    pub title: String,
    pub music: Option<String>,
    pub sky: Option<String>,
    /// The map that each exit leads to, indexed by [`ExitKind`](super::ExitKind).
    pub next: [Option<String>; 2],
    /// The story text shown after each exit, indexed by [`ExitKind`](super::ExitKind).
    pub story: [String; 2],
    /// For a player who came here from another map, the secret exit leads to this map again.
    pub secret_repeats: bool,
    pub backdrop: Option<FrameId>,
    pub death_triggers: Vec<(ThingId, DeathTrigger)>,
}

/// An action that runs when the last thing of one type dies, like Doom's boss death.
#[derive(Clone, Debug)]
pub struct DeathTrigger {
    pub action: TypeRef,
    pub tag: Option<Tag>,
    /// The action runs when the first thing of the type dies, instead of the last.
    pub on_first_death: bool,
}

/// A starting point for a new game, like one of Doom's episodes.
#[derive(Clone, Debug)]
pub struct Chapter {
    pub title: String,
    pub first_map: String,
}

/// An animated texture. Its frames are all the textures from `ends[0]` to `ends[1]`, in the order of the WAD.
#[derive(Clone, Debug)]
pub struct TextureCycle {
    pub ends: [String; 2],
    pub ticks: u16,
}

//! Rules that add to a map what its own format cannot store, such as the title and music of a WAD's map.

use std::collections::BTreeMap;

use super::{ExitKind, FrameId, ThingId};
use crate::{Tag, TypeRef};

#[derive(Clone, Debug, Default)]
pub struct MapRule {
    /// The map's label and its name, as in "E1M1: Hangar".
    pub title: String,
    /// The title without its label.
    pub name: String,
    pub author: String,
    pub music: Option<String>,
    /// The music that things can change to, by its number from 1. Track 0 is the map's own music.
    pub music_tracks: BTreeMap<u8, String>,
    pub sky: Option<String>,
    pub normal_exit: ExitRule,
    pub secret_exit: ExitRule,
    /// For a player who came here from another map, the secret exit leads to this map again.
    pub secret_repeats: bool,
    /// The map was made for Boom or a later port, even if it uses none of their actions.
    pub is_for_boom: bool,
    /// A monster that teleports kills whatever is in its way, unless the map is for MBF21.
    pub monsters_telefrag: bool,
    pub backdrop: Option<FrameId>,
    pub death_triggers: Vec<(ThingId, DeathTrigger)>,
}

impl MapRule {
    pub const MAX_MUSIC_TRACK: u8 = 64;

    pub fn exit(&self, kind: ExitKind) -> &ExitRule {
        match kind {
            ExitKind::Normal => &self.normal_exit,
            ExitKind::Secret => &self.secret_exit,
        }
    }
}

/// What follows one of a map's exits.
#[derive(Clone, Debug, Default)]
pub struct ExitRule {
    pub next_map: Option<String>,
    /// The story text that is shown after the tally.
    pub story: String,
}

/// An action that runs when the last thing of one type dies, like Doom's boss death.
#[derive(Clone, Debug)]
pub struct DeathTrigger {
    pub action: TypeRef,
    pub tag: Option<Tag>,
    /// The action runs when the first thing of the type dies, instead of the last.
    pub on_first_death: bool,
    /// The action belongs to the type, and not to the things that the map begins with. It runs whenever the last living
    /// thing of the type dies, even one that was spawned or revived, and beside any other action of that type.
    pub is_always: bool,
}

/// A starting point for a new game, like one of Doom's episodes.
#[derive(Clone, Debug)]
pub struct Chapter {
    pub title: String,
    pub first_map: String,
    /// The folded name of a picture that the menu shows in place of the title.
    pub picture: Option<String>,
}

/// An animated texture. Its frames are all the textures from `ends[0]` to `ends[1]`, in the order of the WAD.
#[derive(Clone, Debug)]
pub struct TextureCycle {
    pub ends: [String; 2],
    pub ticks: u16,
}

//! The parts of `game.toml` that surround play: the theme, the screens, captions and cheats.
//!
//! These always come from the game's present files, and never from the rules inside a save or a demo.
//! docs/making/screens.md describes every key.

mod cheats;
mod lists;
mod names;
mod screens;
mod theme;

use std::collections::BTreeMap;

pub use cheats::{Cheat, CheatEffect};
pub use names::AssetName;
pub use screens::{CastMember, Journey, JourneyPlace, MapScreens, Page, Screens};
pub use theme::{InterfaceSounds, Theme};

use crate::fold_name;
use crate::name::compose_accents;

/// The settings that a game inherits from the files before it, even if it has maps of its own.
#[derive(Clone, Default)]
pub struct Interface {
    pub theme: Theme,
    /// The words that stand for each sound, by the sound's folded name.
    pub captions: BTreeMap<String, String>,
    /// Each cheat, by its code in lower case.
    pub cheats: BTreeMap<String, Cheat>,
    /// The `[strings]` tables, by folded name.
    pub(crate) strings: BTreeMap<String, String>,
}

impl Interface {
    pub(crate) fn merge(&mut self, later: Self) {
        self.theme.merge(later.theme);
        for (sound, words) in later.captions {
            self.captions.insert(fold_name(&sound), compose_accents(&words));
        }
        for (code, cheat) in later.cheats {
            self.cheats.insert(fold_name(&code), cheat);
        }
        for (name, text) in later.strings {
            self.strings.insert(fold_name(&name), text);
        }
    }
}

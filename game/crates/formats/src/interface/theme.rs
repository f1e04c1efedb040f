//! The `[theme]` table: how the menus and the screens between maps look and sound.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::lists;
use super::names::{AssetName, override_with, scale};
use crate::fold_name;

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Theme {
    /// A frame that is cut in thirds each way, and stretched to any size by repeating its middle parts.
    pub panel: Option<AssetName>,
    /// The pictures that point at the selected row, in turn.
    #[serde(deserialize_with = "lists::names")]
    pub cursor: Option<Vec<AssetName>>,
    /// A name in which `#` stands for a character's ASCII code, in three digits.
    pub heading_font: Option<AssetName>,
    /// Pictures that are drawn in place of whole headings, or of single characters.
    pub labels: BTreeMap<String, AssetName>,
    pub menu_logo: Option<AssetName>,
    pub tally_backdrop: Option<AssetName>,
    /// How many of the screen's 400 rows each row of these pictures covers.
    #[serde(deserialize_with = "scale")]
    pub scale: Option<u8>,
    /// Whether each screen melts into the next.
    pub melts: Option<bool>,
    pub sounds: InterfaceSounds,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct InterfaceSounds {
    #[serde(rename = "move")]
    pub cursor_move: Option<AssetName>,
    pub select: Option<AssetName>,
    pub back: Option<AssetName>,
    /// Repeats while the tally counts up.
    pub count: Option<AssetName>,
    pub counted: Option<AssetName>,
}

impl Theme {
    pub(super) fn merge(&mut self, later: Self) {
        override_with(&mut self.panel, later.panel);
        override_with(&mut self.cursor, later.cursor);
        override_with(&mut self.heading_font, later.heading_font);
        override_with(&mut self.menu_logo, later.menu_logo);
        override_with(&mut self.tally_backdrop, later.tally_backdrop);
        override_with(&mut self.scale, later.scale);
        override_with(&mut self.melts, later.melts);
        override_with(&mut self.sounds.cursor_move, later.sounds.cursor_move);
        override_with(&mut self.sounds.select, later.sounds.select);
        override_with(&mut self.sounds.back, later.sounds.back);
        override_with(&mut self.sounds.count, later.sounds.count);
        override_with(&mut self.sounds.counted, later.sounds.counted);
        for (words, picture) in later.labels {
            self.labels.insert(fold_name(&words), picture);
        }
    }

    /// Every picture that the table names, except the font's.
    pub fn pictures(&self) -> impl Iterator<Item = &AssetName> {
        let single = [&self.panel, &self.menu_logo].into_iter().flatten();
        single.chain(self.cursor.iter().flatten()).chain(self.labels.values())
    }

    /// Each character that a heading font may have, with the name of its picture.
    pub fn heading_letters(&self) -> Vec<(char, String)> {
        let Some(pattern) = self.heading_font.as_ref().map(AssetName::folded) else { return Vec::new() };
        (b'!'..=b'~').map(|code| (char::from(code), pattern.replace('#', &format!("{code:03}")))).collect()
    }
}

impl InterfaceSounds {
    pub(crate) fn names(&self) -> impl Iterator<Item = &AssetName> {
        [&self.cursor_move, &self.select, &self.back, &self.count, &self.counted].into_iter().flatten()
    }
}

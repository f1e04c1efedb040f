//! A game's own art for its menus and cards.

use std::collections::BTreeMap;
use std::sync::Arc;

use pilaster_api::world::Animation;

/// The height of a heading's capitals in a game that has no art for headings, in dots.
const PLAIN_HEADING_HEIGHT: f64 = 20.0;
/// The logo's largest width and height, in dots.
pub(crate) const LOGO_SIZE: [f64; 2] = [480.0, 120.0];
/// The usual height of the capitals in a label, in the label's own pixels.
const LABEL_HEIGHT: f64 = 14.0;

/// Every part is optional. What is missing is drawn plainly.
pub struct Theme {
    /// A frame that is cut in thirds each way, and stretched by repeating its middle parts.
    pub panel: Option<Arc<Animation>>,
    /// The pictures that point at the selected row, in turn.
    pub cursor: Vec<Arc<Animation>>,
    /// The font for headings and large menus.
    pub letters: BTreeMap<char, Arc<Animation>>,
    /// Pictures of whole headings or of single characters, by their text in lower case.
    pub labels: BTreeMap<String, Arc<Animation>>,
    /// The pictures that a menu's rows ask for, by name.
    pub row_pictures: BTreeMap<String, Arc<Animation>>,
    /// The picture over the main menu.
    pub logo: Option<Arc<Animation>>,
    /// How many dots each pixel of these pictures covers.
    pub scale: f64,
}

impl Default for Theme {
    fn default() -> Self {
        Self {
            panel: None,
            cursor: Vec::new(),
            letters: BTreeMap::new(),
            labels: BTreeMap::new(),
            row_pictures: BTreeMap::new(),
            logo: None,
            scale: 1.0,
        }
    }
}

impl Theme {
    /// The height of a heading's capitals at their usual size, in dots.
    pub(crate) fn heading_height(&self) -> f64 {
        match self.letters.get(&'A') {
            Some(letter) => letter.frame(0).height as f64 * self.scale,
            None => (LABEL_HEIGHT * self.scale).max(PLAIN_HEADING_HEIGHT),
        }
    }
}

/// How a menu or a card looks: the game's theme, and the player's choice of text size.
#[derive(Clone, Copy)]
pub struct Style<'a> {
    pub theme: &'a Theme,
    /// A factor, which is 1 by default. Text grows only as far as it still fits.
    pub text_size: f64,
}

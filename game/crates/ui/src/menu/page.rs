//! What a page of a menu holds.

use pilaster_api::world::Picture;

#[derive(Clone, Debug, PartialEq)]
pub enum RowWidget {
    /// A heading, which cannot be selected.
    Heading,
    Button,
    Text(String),
    /// A value that Left and Right change.
    Choice(String),
    /// A value that Left and Right change.
    Slider {
        text: String,
        /// How full the bar is, from 0 to 1.
        fraction: f32,
    },
}

pub struct MenuRow {
    pub label: String,
    /// The name of one of the theme's `row_pictures`, which a page of large buttons shows in place of the label.
    pub label_picture: Option<String>,
    pub widget: RowWidget,
    /// Text shown below the rows while this row is selected.
    pub hint: String,
    /// A picture shown beside the hint, on a page of [`PageKind::Pictures`].
    pub picture: Option<Picture>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum PageKind {
    /// A list in small text, which scrolls.
    #[default]
    List,
    /// A list in which each row may have a picture.
    Pictures,
    /// A few buttons in large text.
    Large,
    /// Large buttons under the game's logo.
    Main,
}

#[derive(Default)]
pub struct MenuPage {
    pub kind: PageKind,
    pub title: String,
    pub rows: Vec<MenuRow>,
    /// A line that says which input does what.
    pub footer: String,
}

/// What the player asks the selected row to do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RowRequest {
    Choose,
    Adjust(i32),
    /// Sets a slider to this fraction of its range.
    Set(f32),
}

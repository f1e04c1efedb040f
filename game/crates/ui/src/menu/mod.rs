//! A menu widget: a page of rows to choose from. The widget does not know what the rows mean.

mod layout;
mod paint;

use layout::MenuLayout;
use pilaster_api::Palette;
use raster::{ColourTable, Kernels};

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
    pub widget: RowWidget,
    /// Text shown below the rows while this row is selected.
    pub hint: String,
}

#[derive(Default)]
pub struct MenuPage {
    pub title: String,
    pub rows: Vec<MenuRow>,
    /// A line that says which input does what.
    pub footer: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MenuInput {
    /// Moves the selection down by this many rows, or up if negative.
    Move(i32),
    /// Changes the value by this many steps: right if positive, left if negative.
    Adjust(i32),
    Select,
    /// The pointer is at this pixel of the frame.
    Point([i32; 2]),
    /// The pointer is at this pixel, with its button held.
    Drag([i32; 2]),
    /// A click at the pointer's last position.
    Click,
}

/// What the player asks the selected row to do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RowRequest {
    Choose,
    Adjust(i32),
    /// Sets a slider to this fraction of its range.
    Set(f32),
}

pub struct Menu {
    page: MenuPage,
    selected: usize,
    /// The top row in view.
    first_visible: usize,
    /// Text that replaces the rows while the game waits for an answer.
    pub prompt: Option<String>,
    pointer: Option<[i32; 2]>,
    /// Whether the last click was on a slider's bar.
    is_sliding: bool,
    /// The layout with which the menu was last drawn.
    layout: MenuLayout,
    kernels: Kernels,
    /// The colour table that dims the game, with the palette that it was made for. Opening another game may change the
    /// palette.
    dim_table: Option<(Palette, ColourTable)>,
}

impl Menu {
    pub fn new(kernels: Kernels) -> Self {
        let (page, layout) = (MenuPage::default(), MenuLayout::default());
        Self {
            page,
            selected: 0,
            first_visible: 0,
            prompt: None,
            pointer: None,
            is_sliding: false,
            layout,
            kernels,
            dim_table: None,
        }
    }

    /// Shows a page. The page must have at least one row that is not a heading.
    pub fn show(&mut self, page: MenuPage, selected: usize) {
        if page.title != self.page.title {
            self.first_visible = 0;
        }
        self.page = page;
        self.selected = selected.min(self.page.rows.len() - 1);
        if self.page.rows[self.selected].widget == RowWidget::Heading {
            self.step(1);
        }
    }

    pub fn reset_pointer(&mut self) {
        self.pointer = None;
    }

    pub fn selected(&self) -> usize {
        self.selected
    }

    pub fn handle_input(&mut self, gesture: MenuInput) -> Option<RowRequest> {
        let shown = &self.page.rows[self.selected].widget;
        let is_adjustable = matches!(shown, RowWidget::Choice(_) | RowWidget::Slider { .. });
        self.is_sliding &= matches!(gesture, MenuInput::Drag(_) | MenuInput::Move(0));
        match gesture {
            MenuInput::Move(rows) => (0..rows.abs()).for_each(|_| self.step(rows.signum())),
            MenuInput::Adjust(steps) => return is_adjustable.then_some(RowRequest::Adjust(steps)),
            MenuInput::Select => return Some(RowRequest::Choose),
            MenuInput::Point(pixel) => {
                // A released pointer reappears at a position that the player did not choose, so only movement selects a
                // row.
                let has_moved = self.pointer.replace(pixel).is_some_and(|old| old != pixel);
                self.selected = self.row_under_pointer().filter(|_| has_moved).unwrap_or(self.selected);
            }
            MenuInput::Drag(pixel) => {
                self.pointer = Some(pixel);
                return self.is_sliding.then(|| RowRequest::Set(self.layout.slider_fraction_at(pixel)));
            }
            MenuInput::Click => {
                self.selected = self.row_under_pointer()?;
                let request = self.layout.request_at(self.pointer?, &self.page.rows[self.selected].widget);
                self.is_sliding = matches!(request, RowRequest::Set(_));
                return Some(request);
            }
        }
        None
    }

    fn row_under_pointer(&self) -> Option<usize> {
        let row = self.first_visible + self.layout.line_at(self.pointer?)?;
        self.page.rows.get(row).filter(|row| row.widget != RowWidget::Heading).map(|_| row)
    }

    /// Selects the next row that is not a heading, wrapping around at the ends.
    fn step(&mut self, direction: i32) {
        let count = self.page.rows.len() as i32;
        let mut onward = (1..=count).map(|rows| (self.selected as i32 + rows * direction).rem_euclid(count) as usize);
        self.selected = onward.find(|&row| self.page.rows[row].widget != RowWidget::Heading).unwrap_or(self.selected);
    }
}

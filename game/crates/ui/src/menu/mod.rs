//! A page of rows to choose from. It knows nothing of what they mean.

mod layout;
mod paint;

use layout::Layout;
use pilaster_api::Palette;
use raster::{Kernels, Table};

#[derive(Clone, Debug, PartialEq)]
pub enum Shown {
    /// Cannot be selected.
    Heading,
    Button,
    Text(String),
    /// Left and right change it.
    Choice(String),
    /// Likewise, with how full it is, from 0 to 1.
    Slider(String, f32),
}

pub struct Row {
    pub label: String,
    pub shown: Shown,
    /// Under the page, while the row is selected.
    pub hint: String,
}

#[derive(Default)]
pub struct Page {
    pub title: String,
    pub rows: Vec<Row>,
    /// Which inputs do what.
    pub footer: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gesture {
    /// So many rows down.
    Move(i32),
    /// One step right or left.
    Adjust(i32),
    Select,
    /// At a pixel of the frame.
    Point([i32; 2]),
    /// Likewise, with its button held.
    Drag([i32; 2]),
    /// Where it last pointed.
    Click,
}

/// What is asked of the selected row.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Request {
    Choose,
    Adjust(i32),
    /// To a share of a slider.
    Set(f32),
}

pub struct Menu {
    page: Page,
    selected: usize,
    /// The top row in view.
    first: usize,
    /// Takes the place of the rows while the game waits for an answer.
    pub prompt: Option<String>,
    pointer: Option<[i32; 2]>,
    /// The last click was on a slider's bar.
    is_sliding: bool,
    /// As last drawn.
    layout: Layout,
    kernels: Kernels,
    /// With the palette that it was made for, since another game may be opened.
    dimmer: Option<(Palette, Table)>,
}

impl Menu {
    pub fn new(kernels: Kernels) -> Self {
        let (page, layout) = (Page::default(), Layout::default());
        Self {
            page,
            selected: 0,
            first: 0,
            prompt: None,
            pointer: None,
            is_sliding: false,
            layout,
            kernels,
            dimmer: None,
        }
    }

    /// It must have a row that is no heading.
    pub fn show(&mut self, page: Page, selected: usize) {
        if page.title != self.page.title {
            self.first = 0;
        }
        self.page = page;
        self.selected = selected.min(self.page.rows.len() - 1);
        if self.page.rows[self.selected].shown == Shown::Heading {
            self.step(1);
        }
    }

    pub fn forget_pointer(&mut self) {
        self.pointer = None;
    }

    pub fn selected(&self) -> usize {
        self.selected
    }

    pub fn take(&mut self, gesture: Gesture) -> Option<Request> {
        let shown = &self.page.rows[self.selected].shown;
        let is_adjustable = matches!(shown, Shown::Choice(_) | Shown::Slider(..));
        self.is_sliding &= matches!(gesture, Gesture::Drag(_) | Gesture::Move(0));
        match gesture {
            Gesture::Move(rows) => (0..rows.abs()).for_each(|_| self.step(rows.signum())),
            Gesture::Adjust(steps) => return is_adjustable.then_some(Request::Adjust(steps)),
            Gesture::Select => return Some(Request::Choose),
            Gesture::Point(pixel) => {
                // A pointer that is given back appears somewhere, without the player having meant it.
                let has_moved = self.pointer.replace(pixel).is_some_and(|old| old != pixel);
                self.selected = self.row_under_pointer().filter(|_| has_moved).unwrap_or(self.selected);
            }
            Gesture::Drag(pixel) => {
                self.pointer = Some(pixel);
                return self.is_sliding.then(|| Request::Set(self.layout.share_at(pixel)));
            }
            Gesture::Click => {
                self.selected = self.row_under_pointer()?;
                let request = self.layout.request_at(self.pointer?, &self.page.rows[self.selected].shown);
                self.is_sliding = matches!(request, Request::Set(_));
                return Some(request);
            }
        }
        None
    }

    fn row_under_pointer(&self) -> Option<usize> {
        let row = self.first + self.layout.line_at(self.pointer?)?;
        self.page.rows.get(row).filter(|row| row.shown != Shown::Heading).map(|_| row)
    }

    /// To the next row that is no heading, wrapping round.
    fn step(&mut self, direction: i32) {
        let count = self.page.rows.len() as i32;
        let mut onward = (1..=count).map(|rows| (self.selected as i32 + rows * direction).rem_euclid(count) as usize);
        self.selected = onward.find(|&row| self.page.rows[row].shown != Shown::Heading).unwrap_or(self.selected);
    }
}

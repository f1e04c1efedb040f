//! A menu widget: a page of rows to choose from. The widget does not know what the rows mean.

mod large;
mod list;
mod list_layout;
mod page;

use large::{LargeLayout, LargePage};
use list::ListPage;
use list_layout::ListLayout;
pub use page::{MenuPage, MenuRow, PageKind, RowRequest, RowWidget};
use pilaster_api::{Frame, Overlay, OverlayContext, Palette};
use raster::{ColourTable, Kernels};

use crate::theme::Style;

pub(crate) const COLOURS: [[u8; 3]; 2] = [list::HIGHLIGHT_COLOUR, list::FAINT_COLOUR];

/// How much of its brightness the game loses behind a menu.
const DIMMING: f32 = 0.5;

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

/// Where a page's parts were drawn.
#[derive(Clone, Copy)]
enum PageLayout {
    List(ListLayout),
    Large(LargeLayout),
}

/// What the last click took hold of.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Dragged {
    Nothing,
    Slider,
    ScrollBar,
}

pub struct Menu {
    page: MenuPage,
    selected: usize,
    /// The top row in view.
    first_visible: usize,
    /// Text that replaces the rows while the game waits for an answer.
    pub prompt: Option<String>,
    pointer: Option<[i32; 2]>,
    dragged: Dragged,
    /// The layout with which the menu was last drawn.
    layout: PageLayout,
    /// How often the selection has moved. The cursor shows its next picture at each move, and a still menu stays still.
    move_count: usize,
    kernels: Kernels,
    /// The colour table that dims the game, with the palette that it was made for. Opening another game may change the
    /// palette.
    dim_table: Option<(Palette, ColourTable)>,
}

impl Menu {
    pub fn new(kernels: Kernels) -> Self {
        Self {
            page: MenuPage::default(),
            selected: 0,
            first_visible: 0,
            prompt: None,
            pointer: None,
            dragged: Dragged::Nothing,
            layout: PageLayout::List(ListLayout::default()),
            move_count: 0,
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

    pub fn handle_input(&mut self, input: MenuInput) -> Option<RowRequest> {
        let selected_before = self.selected;
        let request = self.apply_input(input);
        self.move_count += usize::from(self.selected != selected_before);
        request
    }

    fn apply_input(&mut self, input: MenuInput) -> Option<RowRequest> {
        if !matches!(input, MenuInput::Drag(_) | MenuInput::Move(0)) {
            self.dragged = Dragged::Nothing;
        }
        match input {
            MenuInput::Move(rows) => (0..rows.abs()).for_each(|_| self.step(rows.signum())),
            MenuInput::Adjust(steps) => {
                let widget = &self.page.rows[self.selected].widget;
                let is_adjustable = matches!(widget, RowWidget::Choice(_) | RowWidget::Slider { .. });
                return is_adjustable.then_some(RowRequest::Adjust(steps));
            }
            MenuInput::Select => return Some(RowRequest::Choose),
            MenuInput::Point(pixel) => {
                // A released pointer reappears at a position that the player did not choose, so only movement selects a
                // row.
                let has_moved = self.pointer.replace(pixel).is_some_and(|old| old != pixel);
                self.selected = self.row_under_pointer().filter(|_| has_moved).unwrap_or(self.selected);
            }
            MenuInput::Drag(pixel) => return self.drag_to(pixel),
            MenuInput::Click => return self.click(),
        }
        None
    }

    fn click(&mut self) -> Option<RowRequest> {
        let pixel = self.pointer?;
        let PageLayout::List(layout) = self.layout else {
            self.selected = self.row_under_pointer()?;
            return Some(RowRequest::Choose);
        };
        if layout.lines < self.page.rows.len() && layout.is_on_scroll_bar(pixel) {
            self.dragged = Dragged::ScrollBar;
            return self.drag_to(pixel);
        }
        self.selected = self.row_under_pointer()?;
        let request = layout.request_at(pixel, &self.page.rows[self.selected].widget);
        if matches!(request, RowRequest::Set(_)) {
            self.dragged = Dragged::Slider;
        }
        Some(request)
    }

    fn drag_to(&mut self, pixel: [i32; 2]) -> Option<RowRequest> {
        self.pointer = Some(pixel);
        let PageLayout::List(layout) = self.layout else { return None };
        match self.dragged {
            Dragged::Nothing => {}
            Dragged::Slider => return Some(RowRequest::Set(layout.slider_fraction_at(pixel))),
            Dragged::ScrollBar => {
                let rows = &self.page.rows;
                let middle_row = (layout.scroll_fraction_at(pixel) * rows.len() as f32) as usize;
                let last_first = rows.len().saturating_sub(layout.lines);
                self.first_visible = middle_row.saturating_sub(layout.lines / 2).min(last_first);
                let in_view = self.first_visible..rows.len().min(self.first_visible + layout.lines);
                let selectable = in_view.filter(|&row| rows[row].widget != RowWidget::Heading);
                self.selected = selectable.min_by_key(|row| row.abs_diff(self.selected)).unwrap_or(self.selected);
            }
        }
        None
    }

    fn row_under_pointer(&self) -> Option<usize> {
        let row = match self.layout {
            PageLayout::List(layout) => self.first_visible + layout.line_at(self.pointer?)?,
            PageLayout::Large(layout) => layout.row_at(self.pointer?)?,
        };
        self.page.rows.get(row).filter(|row| row.widget != RowWidget::Heading).map(|_| row)
    }

    /// Scrolls to keep the selected row in view, together with the page's first heading if that is directly above it.
    fn scroll(&mut self, lines: usize) {
        let has_heading = self.selected == 1 && self.page.rows[0].widget == RowWidget::Heading;
        let first_visible = if has_heading { 0 } else { self.first_visible.min(self.selected) };
        self.first_visible =
            first_visible.max((self.selected + 1).saturating_sub(lines)).min(self.page.rows.len() - lines);
    }

    fn dim(&mut self, frame: &mut Frame<'_>, palette: &Palette) {
        self.dim_table.take_if(|(own, _)| own != palette);
        let (_, table) = self.dim_table.get_or_insert_with(|| (palette.clone(), palette.tint([0; 3], DIMMING)));
        for row in frame.rows_mut() {
            self.kernels.recolour(row, table);
        }
    }

    /// Selects the next row that is not a heading, wrapping around at the ends.
    fn step(&mut self, direction: i32) {
        let count = self.page.rows.len() as i32;
        let mut onward = (1..=count).map(|rows| (self.selected as i32 + rows * direction).rem_euclid(count) as usize);
        self.selected = onward.find(|&row| self.page.rows[row].widget != RowWidget::Heading).unwrap_or(self.selected);
    }
}

/// Draws a menu in a game's style.
pub struct MenuOverlay<'a> {
    pub menu: &'a mut Menu,
    pub style: Style<'a>,
    /// Whether the title screen is behind the menu. Its picture is not dimmed, if the theme has a panel for the text.
    pub is_over_title: bool,
}

impl Overlay for MenuOverlay<'_> {
    fn draw(&mut self, frame: &mut Frame<'_>, context: &OverlayContext<'_>) {
        let style = self.style;
        let menu = &mut *self.menu;
        if !self.is_over_title || style.theme.panel.is_none() {
            menu.dim(frame, context.palette());
        }
        if matches!(menu.page.kind, PageKind::Large | PageKind::Main) && menu.page.rows.len() <= large::MAX_ROWS {
            let page = LargePage { page: &menu.page, style, selected: menu.selected, cursor_step: menu.move_count };
            menu.layout = PageLayout::Large(page.draw(frame, context));
            return;
        }
        let layout = ListLayout::new([frame.width() as i32, frame.height() as i32], &menu.page, style.text_size);
        menu.layout = PageLayout::List(layout);
        menu.scroll(layout.lines);
        let Menu { page, selected, first_visible, prompt, .. } = &*menu;
        ListPage { page, style, layout, selected: *selected, first_visible: *first_visible, prompt: prompt.as_deref() }
            .draw(frame, context);
    }
}

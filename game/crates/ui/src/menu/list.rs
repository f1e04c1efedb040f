//! Draws a page as a list of rows in small text.

use pilaster_api::world::Picture;
use pilaster_api::{Frame, Overlay, OverlayContext, World};

use super::list_layout::{
    BAR_SPAN, LETTER_WIDTH, ListLayout, MARGIN, PICTURE_SIZE, ROW_HEIGHT, TITLE_HEIGHT, VALUE_SPAN,
};
use super::page::{MenuPage, MenuRow, RowWidget};
use crate::canvas::{BACKGROUND, GOLD, UiCanvas};
use crate::heading::{HeadingFont, Tint};
use crate::label::{self, TEXT_COLOUR};
use crate::panel::{self, PixelBox};
use crate::theme::{Style, Theme};

pub const HIGHLIGHT_COLOUR: [u8; 3] = [92, 60, 26];
pub const FAINT_COLOUR: [u8; 3] = [170, 160, 140];
/// The height of the title's capitals, in the list's dots.
const TITLE_LETTER_HEIGHT: f64 = 14.0;

pub struct ListPage<'a> {
    pub page: &'a MenuPage,
    pub style: Style<'a>,
    pub layout: ListLayout,
    pub selected: usize,
    pub first_visible: usize,
    /// Text that replaces the rows.
    pub prompt: Option<&'a str>,
}

struct ListPainter<'a, 'pixels> {
    frame: &'a mut Frame<'pixels>,
    layout: ListLayout,
    background: u8,
    highlight: u8,
    faint: u8,
    plain: u8,
    gold: u8,
}

impl Overlay for ListPage<'_> {
    fn draw(&mut self, frame: &mut Frame<'_>, context: &OverlayContext<'_>) {
        let [background, highlight, faint, plain, gold] =
            [BACKGROUND, HIGHLIGHT_COLOUR, FAINT_COLOUR, TEXT_COLOUR, GOLD]
                .map(|colour| context.palette().nearest(colour));
        let ListLayout { size: [width, height], lines, .. } = self.layout;
        let mut painter = ListPainter { frame, layout: self.layout, background, highlight, faint, plain, gold };
        let rows = &self.page.rows;
        let rows_bottom = TITLE_HEIGHT + lines as i32 * ROW_HEIGHT + 2;
        painter.panel_and_title(context.world(), self.style.theme, &self.page.title);
        painter.fill([MARGIN, rows_bottom], [width - 2 * MARGIN, 1], highlight);
        if let Some(prompt) = self.prompt {
            let text = label::wrapped(prompt, painter.columns(), lines.max(2));
            let top = (TITLE_HEIGHT + rows_bottom - text.lines().count() as i32 * ROW_HEIGHT) / 2;
            for (y, line) in (top..).step_by(ROW_HEIGHT as usize).zip(text.lines()) {
                painter.centred(line, y, plain);
            }
            return;
        }
        for (line, (index, row)) in (0..).zip(rows.iter().enumerate().skip(self.first_visible).take(lines)) {
            painter.row(row, TITLE_HEIGHT + line * ROW_HEIGHT, index == self.selected);
        }
        if lines < rows.len() {
            let place = |row: usize| (row * lines * ROW_HEIGHT as usize / rows.len()) as i32;
            painter.fill([width - 4, TITLE_HEIGHT], [3, place(rows.len())], highlight);
            painter.fill([width - 4, TITLE_HEIGHT + place(self.first_visible)], [3, place(lines).max(2)], faint);
        }
        painter.notes(&rows[self.selected], rows_bottom + 4, height - 14);
        painter.centred(&truncate(&self.page.footer, painter.columns()), height - 12, faint);
    }
}

impl ListPainter<'_, '_> {
    fn panel_and_title(&mut self, world: World<'_>, theme: &Theme, title: &str) {
        let ListLayout { scale, corner, size, .. } = self.layout;
        let area = PixelBox { corner, size: size.map(|side| side * scale) };
        if !panel::draw_frame(&mut UiCanvas::for_world(self.frame, world), theme, area) {
            self.fill([0, 0], size, self.highlight);
            self.fill([1, 1], size.map(|side| side - 2), self.background);
        }
        let middle = self.pixel([size[0] / 2, TITLE_HEIGHT / 2]);
        let mut canvas = UiCanvas::for_world(self.frame, world);
        let [across, down] = canvas.pixels_per_dot;
        let factor = TITLE_LETTER_HEIGHT * f64::from(scale) / down / theme.heading_height();
        let max_width = f64::from(area.size[0] - 2 * MARGIN * scale) / across;
        let heading = HeadingFont::new(theme, world, factor, max_width).heading(&canvas, title);
        heading.draw_centred(
            &mut canvas,
            [f64::from(middle[0]) / across, f64::from(middle[1]) / down],
            Tint::plain(GOLD),
        );
    }

    /// Draws a row's hint, and its picture if it has one, between two heights.
    fn notes(&mut self, row: &MenuRow, top: i32, bottom: i32) {
        let mut left = MARGIN;
        if let Some(picture) = &row.picture {
            self.fill([MARGIN - 1, top - 1], PICTURE_SIZE.map(|side| side + 2), self.highlight);
            self.picture(picture, [MARGIN, top]);
            left += PICTURE_SIZE[0] + MARGIN;
        }
        let columns = (self.layout.size[0] - MARGIN - left) / LETTER_WIDTH;
        let lines = ((bottom - top) / (ROW_HEIGHT - 1)).max(2);
        self.text([left, top], &label::wrapped(&row.hint, columns as usize, lines as usize), self.plain);
    }

    fn picture(&mut self, picture: &Picture, corner: [i32; 2]) {
        let [left, top] = self.pixel(corner).map(|edge| edge as usize);
        let [width, height] = PICTURE_SIZE.map(|side| (side * self.layout.scale) as usize);
        for (y, row) in self.frame.rows_mut().skip(top).take(height).enumerate() {
            let source = &picture.indices[y * picture.height / height * picture.width..];
            for (x, pixel) in row.iter_mut().skip(left).take(width).enumerate() {
                *pixel = source[x * picture.width / width];
            }
        }
    }

    fn row(&mut self, MenuRow { label, widget: shown, .. }: &MenuRow, top: i32, is_selected: bool) {
        let y = top + 2;
        let colour = if is_selected { self.gold } else { self.plain };
        let width = self.layout.size[0];
        if is_selected {
            self.fill([MARGIN - 3, top], [width - 2 * MARGIN + 6, ROW_HEIGHT], self.highlight);
        }
        let letters = |from: i32, to: i32| ((to - from) / LETTER_WIDTH) as usize;
        match shown {
            RowWidget::Heading => return self.centred(label, y, self.faint),
            RowWidget::Button => return self.text([MARGIN, y], label, colour),
            RowWidget::Text(text) => {
                self.text([VALUE_SPAN[0], y], &truncate(text, letters(VALUE_SPAN[0], VALUE_SPAN[1])), colour)
            }
            RowWidget::Choice(text) => {
                self.text([BAR_SPAN[0], y], &truncate(text, letters(BAR_SPAN[0], VALUE_SPAN[1] - LETTER_WIDTH)), colour)
            }
            RowWidget::Slider { text, fraction } => {
                let length = BAR_SPAN[1] - BAR_SPAN[0];
                self.fill(
                    [BAR_SPAN[0], y + 2],
                    [length, 3],
                    if is_selected { self.background } else { self.highlight },
                );
                self.fill([BAR_SPAN[0], y + 2], [(fraction * length as f32) as i32, 3], colour);
                self.text([BAR_SPAN[1] + LETTER_WIDTH, y], text, colour);
            }
        }
        self.text([MARGIN, y], &truncate(label, letters(MARGIN, VALUE_SPAN[0] - 2)), colour);
        if is_selected && !matches!(shown, RowWidget::Text(_)) {
            self.text([VALUE_SPAN[0], y], "<", colour);
            self.text([VALUE_SPAN[1] - LETTER_WIDTH + 1, y], ">", colour);
        }
    }

    fn columns(&self) -> usize {
        ((self.layout.size[0] - 2 * MARGIN) / LETTER_WIDTH) as usize
    }

    fn pixel(&self, dot: [i32; 2]) -> [i32; 2] {
        [0, 1].map(|axis| self.layout.corner[axis] + dot[axis] * self.layout.scale)
    }

    fn fill(&mut self, corner: [i32; 2], size: [i32; 2], colour: u8) {
        let ([x, y], [width, height]) = (self.pixel(corner), size.map(|side| (side * self.layout.scale) as u32));
        self.frame.fill_rect(x, y, width, height, colour);
    }

    fn text(&mut self, corner: [i32; 2], text: &str, colour: u8) {
        let [x, y] = self.pixel(corner);
        self.frame.draw_text(x, y, text, self.layout.scale as u32, colour);
    }

    fn centred(&mut self, text: &str, top: i32, colour: u8) {
        let width = text.chars().count() as i32 * LETTER_WIDTH - 1;
        self.text([(self.layout.size[0] - width) / 2, top], text, colour);
    }
}

fn truncate(text: &str, columns: usize) -> String {
    if text.chars().count() <= columns {
        text.to_owned()
    } else {
        text.chars().take(columns - 2).chain("..".chars()).collect()
    }
}

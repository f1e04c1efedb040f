//! Draws a menu over the dimmed game.

use pilaster_api::{Frame, Overlay, OverlayContext};

use super::layout::{BAR_SPAN, LETTER_WIDTH, MARGIN, MenuLayout, ROW_HEIGHT, TITLE_HEIGHT, VALUE_SPAN};
use super::{Menu, MenuRow, RowWidget};
use crate::canvas::{BACKGROUND, GOLD};
use crate::label::{self, TEXT_COLOUR};

struct MenuPainter<'a, 'pixels> {
    frame: &'a mut Frame<'pixels>,
    layout: MenuLayout,
    background: u8,
    highlight: u8,
    faint: u8,
    plain: u8,
    gold: u8,
}

impl Overlay for Menu {
    fn draw(&mut self, frame: &mut Frame<'_>, context: &OverlayContext<'_>) {
        self.dim_table.take_if(|(palette, _)| palette != context.palette());
        let (_, dim_table) =
            self.dim_table.get_or_insert_with(|| (context.palette().clone(), context.palette().tint([0; 3], 0.45)));
        for row in frame.rows_mut() {
            self.kernels.recolour(row, dim_table);
        }
        self.layout = MenuLayout::new([frame.width() as i32, frame.height() as i32], &self.page);
        self.scroll();

        let [background, highlight, faint, plain, gold] =
            [BACKGROUND, [92, 60, 26], [150, 140, 125], TEXT_COLOUR, GOLD]
                .map(|colour| context.palette().nearest(colour));
        let MenuLayout { size: [width, height], lines, .. } = self.layout;
        let mut painter = MenuPainter { frame, layout: self.layout, background, highlight, faint, plain, gold };
        let rows_bottom = TITLE_HEIGHT + lines as i32 * ROW_HEIGHT + 2;
        painter.fill([0, 0], [width, height], highlight);
        painter.fill([1, 1], [width - 2, height - 2], background);
        painter.centred(&self.page.title, 5, 2, gold);
        painter.fill([MARGIN, rows_bottom], [width - 2 * MARGIN, 1], highlight);
        if let Some(prompt) = &self.prompt {
            let text = label::wrapped(prompt, painter.columns(), lines.max(2));
            let top = (TITLE_HEIGHT + rows_bottom - text.lines().count() as i32 * ROW_HEIGHT) / 2;
            for (y, line) in (top..).step_by(ROW_HEIGHT as usize).zip(text.lines()) {
                painter.centred(line, y, 1, plain);
            }
            return;
        }
        for (line, (index, row)) in (0..).zip(self.page.rows.iter().enumerate().skip(self.first_visible).take(lines)) {
            painter.row(row, TITLE_HEIGHT + line * ROW_HEIGHT, index == self.selected);
        }
        if lines < self.page.rows.len() {
            let place = |row: usize| (row * lines * ROW_HEIGHT as usize / self.page.rows.len()) as i32;
            painter.fill([width - 4, TITLE_HEIGHT + place(self.first_visible)], [2, place(lines)], faint);
        }
        let hint = label::wrapped(&self.page.rows[self.selected].hint, painter.columns(), 2);
        painter.text([MARGIN, rows_bottom + 4], &hint, 1, plain);
        painter.centred(&truncate(&self.page.footer, painter.columns()), height - 12, 1, faint);
    }
}

impl Menu {
    /// Scrolls to keep the selected row in view, together with the page's first heading if that is directly above it.
    fn scroll(&mut self) {
        let (lines, has_heading) =
            (self.layout.lines, self.selected == 1 && self.page.rows[0].widget == RowWidget::Heading);
        let first_visible = if has_heading { 0 } else { self.first_visible.min(self.selected) };
        self.first_visible =
            first_visible.max((self.selected + 1).saturating_sub(lines)).min(self.page.rows.len() - lines);
    }
}

impl MenuPainter<'_, '_> {
    fn row(&mut self, MenuRow { label, widget: shown, .. }: &MenuRow, top: i32, is_selected: bool) {
        let y = top + 2;
        let colour = if is_selected { self.gold } else { self.plain };
        let width = self.layout.size[0];
        if is_selected {
            self.fill([MARGIN - 3, top], [width - 2 * MARGIN + 6, ROW_HEIGHT], self.highlight);
        }
        let letters = |from: i32, to: i32| ((to - from) / LETTER_WIDTH) as usize;
        match shown {
            RowWidget::Heading => return self.centred(label, y, 1, self.faint),
            RowWidget::Button if self.layout.is_narrow => return self.centred(label, y, 1, colour),
            RowWidget::Button => return self.text([MARGIN, y], label, 1, colour),
            RowWidget::Text(text) => {
                self.text([VALUE_SPAN[0], y], &truncate(text, letters(VALUE_SPAN[0], VALUE_SPAN[1])), 1, colour)
            }
            RowWidget::Choice(text) => self.text(
                [BAR_SPAN[0], y],
                &truncate(text, letters(BAR_SPAN[0], VALUE_SPAN[1] - LETTER_WIDTH)),
                1,
                colour,
            ),
            RowWidget::Slider { text, fraction } => {
                let length = BAR_SPAN[1] - BAR_SPAN[0];
                self.fill(
                    [BAR_SPAN[0], y + 2],
                    [length, 3],
                    if is_selected { self.background } else { self.highlight },
                );
                self.fill([BAR_SPAN[0], y + 2], [(fraction * length as f32) as i32, 3], colour);
                self.text([BAR_SPAN[1] + LETTER_WIDTH, y], text, 1, colour);
            }
        }
        self.text([MARGIN, y], &truncate(label, letters(MARGIN, VALUE_SPAN[0] - 2)), 1, colour);
        if is_selected && !matches!(shown, RowWidget::Text(_)) {
            self.text([VALUE_SPAN[0], y], "<", 1, colour);
            self.text([VALUE_SPAN[1] - LETTER_WIDTH + 1, y], ">", 1, colour);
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

    fn text(&mut self, corner: [i32; 2], text: &str, size: i32, colour: u8) {
        let [x, y] = self.pixel(corner);
        self.frame.draw_text(x, y, text, (size * self.layout.scale) as u32, colour);
    }

    fn centred(&mut self, text: &str, top: i32, size: i32, colour: u8) {
        self.text(
            [(self.layout.size[0] - text.chars().count() as i32 * LETTER_WIDTH * size + size) / 2, top],
            text,
            size,
            colour,
        );
    }
}

fn truncate(text: &str, columns: usize) -> String {
    if text.chars().count() <= columns {
        text.to_owned()
    } else {
        text.chars().take(columns - 2).chain("..".chars()).collect()
    }
}

//! Draws a menu over the dimmed game.

use pilaster_api::{Frame, Overlay, OverlayContext};

use super::layout::{BAR, LETTER, Layout, MARGIN, ROW_HEIGHT, TITLE_HEIGHT, VALUE};
use super::{Menu, Row, Shown};
use crate::easel::{GOLD, GROUND};
use crate::label::{self, PLAIN};

struct Pen<'a, 'pixels> {
    frame: &'a mut Frame<'pixels>,
    layout: Layout,
    ground: u8,
    highlight: u8,
    faint: u8,
    plain: u8,
    gold: u8,
}

impl Overlay for Menu {
    fn draw(&mut self, frame: &mut Frame<'_>, context: &OverlayContext<'_>) {
        self.dimmer.take_if(|(palette, _)| palette != context.palette());
        let (_, dimmer) =
            self.dimmer.get_or_insert_with(|| (context.palette().clone(), context.palette().tint([0; 3], 0.45)));
        frame.rows_mut().for_each(|row| self.kernels.recolour(row, dimmer));
        self.layout = Layout::new([frame.width() as i32, frame.height() as i32], &self.page);
        self.scroll();

        let [ground, highlight, faint, plain, gold] =
            [GROUND, [92, 60, 26], [150, 140, 125], PLAIN, GOLD].map(|colour| context.palette().nearest(colour));
        let Layout { size: [width, height], lines, .. } = self.layout;
        let mut pen = Pen { frame, layout: self.layout, ground, highlight, faint, plain, gold };
        let foot = TITLE_HEIGHT + lines as i32 * ROW_HEIGHT + 2;
        pen.fill([0, 0], [width, height], highlight);
        pen.fill([1, 1], [width - 2, height - 2], ground);
        pen.centred(&self.page.title, 5, 2, gold);
        pen.fill([MARGIN, foot], [width - 2 * MARGIN, 1], highlight);
        if let Some(prompt) = &self.prompt {
            let text = label::wrapped(prompt, pen.columns(), lines.max(2));
            let top = (TITLE_HEIGHT + foot - text.lines().count() as i32 * ROW_HEIGHT) / 2;
            return (top..)
                .step_by(ROW_HEIGHT as usize)
                .zip(text.lines())
                .for_each(|(y, line)| pen.centred(line, y, 1, plain));
        }
        for (line, (index, row)) in (0..).zip(self.page.rows.iter().enumerate().skip(self.first).take(lines)) {
            pen.row(row, TITLE_HEIGHT + line * ROW_HEIGHT, index == self.selected);
        }
        if lines < self.page.rows.len() {
            let place = |row: usize| (row * lines * ROW_HEIGHT as usize / self.page.rows.len()) as i32;
            pen.fill([width - 4, TITLE_HEIGHT + place(self.first)], [2, place(lines)], faint);
        }
        let hint = label::wrapped(&self.page.rows[self.selected].hint, pen.columns(), 2);
        pen.text([MARGIN, foot + 4], &hint, 1, plain);
        pen.centred(&cut(&self.page.footer, pen.columns()), height - 12, 1, faint);
    }
}

impl Menu {
    /// Keeps the selected row in view, with the heading over it.
    fn scroll(&mut self) {
        let (lines, has_heading) = (self.layout.lines, self.selected == 1 && self.page.rows[0].shown == Shown::Heading);
        let first = if has_heading { 0 } else { self.first.min(self.selected) };
        self.first = first.max((self.selected + 1).saturating_sub(lines)).min(self.page.rows.len() - lines);
    }
}

impl Pen<'_, '_> {
    fn row(&mut self, Row { label, shown, .. }: &Row, top: i32, is_selected: bool) {
        let (y, ink, width) = (top + 2, if is_selected { self.gold } else { self.plain }, self.layout.size[0]);
        if is_selected {
            self.fill([MARGIN - 3, top], [width - 2 * MARGIN + 6, ROW_HEIGHT], self.highlight);
        }
        let letters = |from: i32, to: i32| ((to - from) / LETTER) as usize;
        match shown {
            Shown::Heading => return self.centred(label, y, 1, self.faint),
            Shown::Button if self.layout.is_narrow => return self.centred(label, y, 1, ink),
            Shown::Button => return self.text([MARGIN, y], label, 1, ink),
            Shown::Text(text) => self.text([VALUE[0], y], &cut(text, letters(VALUE[0], VALUE[1])), 1, ink),
            Shown::Choice(text) => self.text([BAR[0], y], &cut(text, letters(BAR[0], VALUE[1] - LETTER)), 1, ink),
            Shown::Slider(text, share) => {
                let length = BAR[1] - BAR[0];
                self.fill([BAR[0], y + 2], [length, 3], if is_selected { self.ground } else { self.highlight });
                self.fill([BAR[0], y + 2], [(share * length as f32) as i32, 3], ink);
                self.text([BAR[1] + LETTER, y], text, 1, ink);
            }
        }
        self.text([MARGIN, y], &cut(label, letters(MARGIN, VALUE[0] - 2)), 1, ink);
        if is_selected && !matches!(shown, Shown::Text(_)) {
            self.text([VALUE[0], y], "<", 1, ink);
            self.text([VALUE[1] - LETTER + 1, y], ">", 1, ink);
        }
    }

    fn columns(&self) -> usize {
        ((self.layout.size[0] - 2 * MARGIN) / LETTER) as usize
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
            [(self.layout.size[0] - text.chars().count() as i32 * LETTER * size + size) / 2, top],
            text,
            size,
            colour,
        );
    }
}

fn cut(text: &str, columns: usize) -> String {
    if text.chars().count() <= columns {
        text.to_owned()
    } else {
        text.chars().take(columns - 2).chain("..".chars()).collect()
    }
}

//! Draws a page of a few large buttons, in the game's own art.

use pilaster_api::world::Picture;
use pilaster_api::{Frame, Overlay, OverlayContext, World};

use super::page::{MenuPage, MenuRow, PageKind};
use crate::canvas::{GOLD, UiCanvas};
use crate::cards::Prompt;
use crate::heading::{Heading, HeadingFont, Tint};
use crate::label::TEXT_COLOUR;
use crate::lettering::Font;
use crate::panel::{self, PixelBox};
use crate::theme::{LOGO_SIZE, Style};

/// A page with more rows than this is drawn as a list.
pub const MAX_ROWS: usize = 11;
/// The gap between two rows, and the least that it shrinks to before the text does. In dots.
const ROW_GAP: f64 = 7.0;
const LEAST_ROW_GAP: f64 = 2.0;
const MARGIN: f64 = 10.0;
/// The room on each side of the rows for the cursor, in rows' heights.
const CURSOR_ROOM: f64 = 1.9;
const HINT_SIZE: f64 = 1.4;
const HINT_LINES: usize = 2;
/// Which of the 32 light tables dims the rows that are not selected. Without a panel, they would be too dark to read.
const UNSELECTED_TABLE: usize = 7;

/// Where the rows were drawn.
#[derive(Clone, Copy)]
pub struct LargeLayout {
    rows: PixelBox,
    row_count: usize,
}

impl LargeLayout {
    pub fn row_at(&self, pixel: [i32; 2]) -> Option<usize> {
        let PixelBox { corner, size } = self.rows;
        let [x, y] = [0, 1].map(|axis| pixel[axis].saturating_sub(corner[axis]));
        let is_inside = (0..size[0]).contains(&x) && (0..size[1]).contains(&y);
        is_inside.then(|| y as usize * self.row_count / size[1] as usize)
    }
}

pub struct LargePage<'a> {
    pub page: &'a MenuPage,
    pub style: Style<'a>,
    pub selected: usize,
    /// Chooses among the cursor's pictures.
    pub cursor_step: usize,
}

impl LargePage<'_> {
    pub fn draw(&self, frame: &mut Frame<'_>, context: &OverlayContext<'_>) -> LargeLayout {
        let world = context.world();
        let Style { theme, text_size } = self.style;
        let rows = &self.page.rows;
        Prompt { text: &self.page.footer, text_size }.draw(frame, context);
        let mut canvas = UiCanvas::for_world(frame, world);
        let middle = canvas.size[0] / 2.0;
        let hint_top = self.draw_hint(&mut canvas, world);

        let logo = theme.logo.as_ref().filter(|_| self.page.kind == PageKind::Main).map(|logo| logo.frame(0));
        // A title takes the room of a row and a half.
        let line_count = rows.len() as f64 + if logo.is_some() { 0.0 } else { 1.5 };
        let border = panel::border(theme);
        let room = hint_top - 2.0 * (MARGIN + border);
        let wanted_step = (theme.heading_height() + ROW_GAP) * text_size;
        let logo_room = (room - line_count * wanted_step).clamp(0.25 * room, LOGO_SIZE[1].max(0.25 * room));
        let logo_scale = |logo: &Picture| (LOGO_SIZE[0] / logo.width as f64).min(logo_room / logo.height as f64);
        let logo_height = logo.map_or(0.0, |logo| logo.height as f64 * logo_scale(logo) + MARGIN / 2.0);
        let step = wanted_step.min((room - logo_height) / line_count);
        let factor = text_size.min((step - LEAST_ROW_GAP) / theme.heading_height());
        let max_width = canvas.size[0] - 2.0 * (CURSOR_ROOM * step + border);
        let font = HeadingFont { row_step: Some(step), ..HeadingFont::new(theme, world, factor, max_width) };

        let labels = self.labels(&canvas, font);
        let title = logo.is_none().then(|| font.heading(&canvas, &self.page.title));
        let widest = labels.iter().chain(&title).map(|heading| heading.size[0]).fold(0.0, f64::max);
        let size = [widest + 2.0 * CURSOR_ROOM * step, line_count * step + MARGIN];
        let top = (hint_top - size[1] + logo_height) / 2.0;
        if let Some(logo) = logo {
            canvas.centred(logo, [middle, top - border - (logo_height + MARGIN / 2.0) / 2.0], logo_scale(logo));
        }
        let area = PixelBox::around(&canvas, [middle, top + size[1] / 2.0], size);
        let has_frame = panel::draw_frame(&mut canvas, theme, area);
        if !has_frame {
            panel::draw_shadow(canvas.frame, world, area);
        }
        if let Some(title) = &title {
            title.draw_centred(&mut canvas, [middle, top + (MARGIN + step) / 2.0], Tint::plain(GOLD));
            let rule_width = size[0] - 2.0 * MARGIN;
            canvas.fill([middle - rule_width / 2.0, top + MARGIN / 2.0 + 1.2 * step], [rule_width, 1.0], GOLD);
        }

        let rows_height = rows.len() as f64 * step;
        let rows_top = top + size[1] - MARGIN / 2.0 - rows_height;
        for (index, label) in labels.iter().enumerate() {
            let at = [middle, rows_top + (index as f64 + 0.5) * step];
            if index == self.selected {
                label.draw_centred(&mut canvas, at, Tint::plain(GOLD));
                self.draw_cursor(&mut canvas, label, at, step);
            } else {
                let table = has_frame.then(|| &world.light_tables()[UNSELECTED_TABLE]);
                label.draw_centred(&mut canvas, at, Tint { colour: TEXT_COLOUR, table });
            }
        }
        let rows_box = PixelBox::around(&canvas, [middle, rows_top + rows_height / 2.0], [size[0], rows_height]);
        LargeLayout { rows: rows_box, row_count: rows.len() }
    }

    /// The rows' own pictures are used only if all of them are there, so that the rows look alike.
    fn labels<'f>(&self, canvas: &UiCanvas<'_, '_>, font: HeadingFont<'f>) -> Vec<Heading<'f>> {
        let pictures = &font.theme.row_pictures;
        let has_all = self.page.rows.iter().flat_map(|row| &row.label_picture).all(|name| pictures.contains_key(name));
        let label = |row: &MenuRow| {
            let Some(name) = &row.label_picture else { return font.heading(canvas, &row.label) };
            let picture = pictures.get(name).filter(|_| has_all).map(|picture| picture.frame(0));
            picture.and_then(|picture| font.picture(canvas, picture)).unwrap_or_else(|| font.spelt(canvas, &row.label))
        };
        self.page.rows.iter().map(label).collect()
    }

    /// Draws the selected row's hint over the footer. Returns the top of the room that any row's hint needs.
    fn draw_hint(&self, canvas: &mut UiCanvas<'_, '_>, world: World<'_>) -> f64 {
        let font = Font::built_in();
        let size = HINT_SIZE * self.style.text_size;
        let wrap = |hint: &str| font.wrap(canvas, hint, size, canvas.size[0] - 2.0 * MARGIN);
        let most_lines = self.page.rows.iter().map(|row| wrap(&row.hint).lines().count()).max().unwrap_or(0);
        let hint = wrap(&self.page.rows[self.selected].hint);
        let line_height = font.line_height(canvas, size) + 2.0;
        let bottom = canvas.size[1] - Prompt::room(canvas, self.style.text_size);
        let top = bottom - most_lines.min(HINT_LINES) as f64 * line_height;
        for (index, line) in hint.lines().take(HINT_LINES).enumerate() {
            let middle = [canvas.size[0] / 2.0, top + (index as f64 + 0.5) * line_height];
            let area = PixelBox::around(canvas, middle, [font.width(canvas, line, size) + MARGIN, line_height]);
            panel::draw_shadow(canvas.frame, world, area);
            font.write(canvas, [middle[0], middle[1] - 0.35 * line_height], line, size, GOLD);
        }
        top
    }

    /// `middle` is the middle of the selected label, and `step` is the height of its row.
    fn draw_cursor(&self, canvas: &mut UiCanvas<'_, '_>, label: &Heading<'_>, middle: [f64; 2], step: f64) {
        let at = [middle[0] - label.size[0] / 2.0 - 0.5 * CURSOR_ROOM * step, middle[1]];
        let pictures = Vec::from_iter(self.style.theme.cursor.iter().flat_map(|cursor| cursor.frames()));
        if pictures.is_empty() {
            canvas.fill(at.map(|middle| middle - step / 8.0), [step / 4.0; 2], GOLD);
            return;
        }
        let picture = pictures[self.cursor_step % pictures.len()];
        let largest = 1.3 * step / picture.height as f64;
        canvas.centred(picture, at, (self.style.theme.scale * self.style.text_size).min(largest));
    }
}

//! The card that counts up what the player has done in a map.

use std::time::Duration;

use pilaster_api::{Frame, Overlay, OverlayContext, World};

use super::journey::MapTitle;
use super::prompt::Prompt;
use crate::canvas::{GOLD, UiCanvas};
use crate::heading::{HeadingFont, Tint};
use crate::label::TEXT_COLOUR;
use crate::panel::{self, PixelBox};
use crate::theme::Style;

/// The table's width at the usual text size, in headings' heights.
const TABLE_WIDTH: f64 = 17.0;
/// The distance from one row to the next, in headings' heights.
const ROW_STEP: f64 = 1.5;
/// Where the middle of the small count lies, as a share of the table's width.
const COUNT_COLUMN: f64 = 0.62;
/// The size of the count's text, for each dot of a heading's height.
const COUNT_SIZE: f64 = 0.085;
/// The room that the author's name takes, in rows.
const BYLINE_ROWS: f64 = 0.7;
const MARGIN: f64 = 16.0;

/// A row such as "Time" or "Par".
pub struct TallyTime {
    pub label: &'static str,
    pub text: String,
}

pub struct TallyCard<'a> {
    pub style: Style<'a>,
    pub title: MapTitle<'a>,
    pub times: Vec<TallyTime>,
    pub age: Duration,
}

struct TallyRow {
    label: &'static str,
    /// Small text between the label and the value.
    count: String,
    value: String,
}

impl TallyCard<'_> {
    /// How long the numbers take to count up.
    pub const COUNT_TIME: Duration = Duration::from_millis(900);

    fn rows(&self, world: World<'_>) -> Vec<TallyRow> {
        let counted = self.age.div_duration_f64(Self::COUNT_TIME).min(1.0);
        let tally = world.tally();
        let mut rows = Vec::new();
        for (label, progress) in [("Kills", tally.kills), ("Treasures", tally.treasures), ("Secrets", tally.secrets)] {
            if progress.total > 0 {
                let count = (f64::from(progress.count) * counted) as u64;
                let percent = count * 100 / u64::from(progress.total);
                rows.push(TallyRow {
                    label,
                    count: format!("{count} of {}", progress.total),
                    value: format!("{percent}%"),
                });
            }
        }
        for TallyTime { label, text } in &self.times {
            rows.push(TallyRow { label, count: String::new(), value: text.clone() });
        }
        rows
    }
}

impl Overlay for TallyCard<'_> {
    fn draw(&mut self, frame: &mut Frame<'_>, context: &OverlayContext<'_>) {
        let world = context.world();
        let mut canvas = UiCanvas::for_world(frame, world);
        let Style { theme, text_size } = self.style;
        let rows = self.rows(world);

        // The title and the word under it take two rows, and a gap takes half of one.
        let line_count = rows.len() as f64 + 2.5 + if self.title.author.is_empty() { 0.0 } else { BYLINE_ROWS };
        let room =
            [canvas.size[0] - 2.0 * (MARGIN + panel::border(theme)), canvas.size[1] - Prompt::room(&canvas, text_size)];
        let step = (theme.heading_height() * text_size * ROW_STEP)
            .min((room[1] - MARGIN - 2.0 * panel::border(theme)) / line_count);
        let width = (TABLE_WIDTH * theme.heading_height() * text_size).min(room[0]);
        let largest = (step / 1.2).min(width / TABLE_WIDTH) / theme.heading_height();
        let font =
            HeadingFont { row_step: Some(step), ..HeadingFont::new(theme, world, text_size.min(largest), room[0]) };
        let title = self.title.heading(&canvas, font);
        let byline = self.title.byline(&canvas, font);

        let middle = [canvas.size[0] / 2.0, room[1] / 2.0];
        let widest = byline.iter().fold(width.max(title.size[0]), |widest, line| widest.max(line.size[0]));
        let size = [widest + 2.0 * MARGIN, line_count * step + MARGIN];
        let area = PixelBox::around(&canvas, middle, size);
        let has_frame = panel::draw_frame(&mut canvas, theme, area);
        let left = middle[0] - width / 2.0;
        let mut y = middle[1] - (line_count - 1.0) * step / 2.0;
        title.draw_centred(&mut canvas, [middle[0], y], Tint::plain(GOLD));
        if let Some(byline) = byline {
            byline.draw_centred(
                &mut canvas,
                [middle[0], y + (1.0 + BYLINE_ROWS) * step / 2.0],
                Tint::plain(TEXT_COLOUR),
            );
            y += BYLINE_ROWS * step;
        }
        y += step;
        font.heading(&canvas, "Finished").draw_centred(&mut canvas, [middle[0], y], Tint::plain(TEXT_COLOUR));
        if has_frame {
            canvas.fill([left, y + 0.7 * step], [width, 1.0], GOLD);
        }
        y += 1.5 * step;
        for row in &rows {
            font.heading(&canvas, row.label).draw(&mut canvas, [left, y], Tint::plain(TEXT_COLOUR));
            let value = font.heading(&canvas, &row.value);
            value.draw(&mut canvas, [left + width - value.size[0], y], Tint::plain(GOLD));
            let count_size = COUNT_SIZE * font.height();
            let half_height = 3.5 * f64::from(canvas.text_scale(count_size)) / canvas.pixels_per_dot[1];
            canvas.text([left + COUNT_COLUMN * width, y - half_height], &row.count, count_size, TEXT_COLOUR);
            y += step;
        }
    }
}

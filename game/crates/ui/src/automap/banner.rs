//! The strip across the top of the automap: the map's title, the tally, and the prompts.

use std::fmt::Write;

use pilaster_api::World;

use super::AutomapOptions;
use crate::canvas::{BACKGROUND, GOLD, UiCanvas};
use crate::label::TEXT_COLOUR;
use crate::shapes::shade;
use crate::text::TextStyle;

const TITLE_SIZE: f64 = 1.9;
const TALLY_SIZE: f64 = 1.5;
const PROMPT_SIZE: f64 = 1.25;
/// The banner shrinks by this factor, again and again, until it covers no more than this share of the frame.
const SHRINK: f64 = 0.85;
const MAX_SHARE: f64 = 0.34;
const LEAST_TEXT_SIZE: f64 = 0.6;
/// The gap round the banner's text, in dots.
const MARGIN: f64 = 6.0;
/// The gap between two rows of the banner, in dots.
const ROW_GAP: f64 = 2.0;
pub const BRONZE: [u8; 3] = [110, 80, 40];
const TICKS_PER_SECOND: u64 = 35;

/// Says which input does something. The player may also click on it.
pub struct AutomapPrompt {
    pub input: String,
    pub effect: &'static str,
}

/// A rectangle in dots.
#[derive(Clone, Copy)]
struct Area {
    corner: [f64; 2],
    size: [f64; 2],
}

impl Area {
    fn contains(self, point: [f64; 2]) -> bool {
        (0..2).all(|axis| (0.0..self.size[axis]).contains(&(point[axis] - self.corner[axis])))
    }
}

#[derive(Default)]
pub struct Banner {
    pub prompts: Vec<AutomapPrompt>,
    /// Where each prompt was in the last frame.
    prompt_areas: Vec<Area>,
    /// The banner's height in the last frame, in dots.
    pub height: f64,
    /// Kept between frames, so that writing it allocates nothing.
    tally: String,
}

impl Banner {
    pub fn prompt_at(&self, point: [f64; 2]) -> Option<usize> {
        self.prompt_areas.iter().position(|area| area.contains(point))
    }

    pub fn draw(
        &mut self,
        canvas: &mut UiCanvas<'_, '_>,
        world: World<'_>,
        options: &AutomapOptions,
        pointer: Option<[f64; 2]>,
    ) {
        self.tally.clear();
        if options.shows_tally {
            write_tally(&mut self.tally, world).expect("a string accepts any text");
        }
        let mut size = options.text_size;
        while self.lay_out(canvas, world, options, size) > MAX_SHARE * canvas.size[1] && size > LEAST_TEXT_SIZE {
            size *= SHRINK;
        }
        if options.is_overlay {
            shade(canvas, world, [0.0; 2], [canvas.size[0], self.height]);
        } else {
            canvas.fill([0.0; 2], [canvas.size[0], self.height], BACKGROUND);
            canvas.fill([0.0, self.height], [canvas.size[0], 1.0], BRONZE);
        }

        let middle = canvas.size[0] / 2.0;
        let title_style = TextStyle::of_game(canvas, world, TITLE_SIZE * size);
        let (title, _) = title_style.split_line(canvas, world.map_title(), line_width(canvas));
        title_style.write(canvas, [middle, MARGIN], title, GOLD);
        let mut top = MARGIN + title_style.line_height(canvas) + ROW_GAP;
        let tally_style = TextStyle::built_in(TALLY_SIZE * size);
        let mut rest = self.tally.as_str();
        while !rest.is_empty() {
            let (line, later) = tally_style.split_line(canvas, rest, line_width(canvas));
            tally_style.write(canvas, [middle, top], line, TEXT_COLOUR);
            top += tally_style.line_height(canvas) + ROW_GAP;
            rest = later;
        }
        self.draw_prompts(canvas, TextStyle::built_in(PROMPT_SIZE * size), pointer);
    }

    fn draw_prompts(&self, canvas: &mut UiCanvas<'_, '_>, style: TextStyle<'_>, pointer: Option<[f64; 2]>) {
        let space = style.width(canvas, " ");
        for (prompt, area) in self.prompts.iter().zip(&self.prompt_areas) {
            if pointer.is_some_and(|pointer| area.contains(pointer)) {
                canvas.fill(area.corner, area.size, BRONZE);
            }
            let [left, top] = [area.corner[0] + space, area.corner[1] + ROW_GAP];
            let input_width = style.write_from(canvas, [left, top], &prompt.input, GOLD);
            style.write_from(canvas, [left + input_width + space, top], prompt.effect, TEXT_COLOUR);
        }
    }

    /// Places the prompts in centred rows under the title and the tally. Returns the banner's height.
    fn lay_out(&mut self, canvas: &UiCanvas<'_, '_>, world: World<'_>, options: &AutomapOptions, size: f64) -> f64 {
        let mut top = MARGIN + TextStyle::of_game(canvas, world, TITLE_SIZE * size).line_height(canvas) + ROW_GAP;
        let tally_style = TextStyle::built_in(TALLY_SIZE * size);
        let mut rest = self.tally.as_str();
        while !rest.is_empty() {
            rest = tally_style.split_line(canvas, rest, line_width(canvas)).1;
            top += tally_style.line_height(canvas) + ROW_GAP;
        }

        let style = TextStyle::built_in(PROMPT_SIZE * size);
        let width_of = |prompt: &AutomapPrompt| {
            style.width(canvas, &prompt.input) + style.width(canvas, prompt.effect) + style.width(canvas, "   ")
        };
        let row_height = style.line_height(canvas) + ROW_GAP;
        self.prompt_areas.clear();
        let mut unplaced = if options.shows_prompts { self.prompts.as_slice() } else { &[] };
        while !unplaced.is_empty() {
            let row_width = |count: usize| unplaced[..count].iter().map(width_of).sum::<f64>();
            let count =
                (2..=unplaced.len()).take_while(|&count| row_width(count) <= canvas.size[0]).last().unwrap_or(1);
            let mut left = (canvas.size[0] - row_width(count)) / 2.0;
            for prompt in &unplaced[..count] {
                self.prompt_areas.push(Area { corner: [left, top], size: [width_of(prompt), row_height] });
                left += width_of(prompt);
            }
            unplaced = &unplaced[count..];
            top += row_height;
        }
        self.height = top + ROW_GAP;
        self.height
    }
}

fn line_width(canvas: &UiCanvas<'_, '_>) -> f64 {
    canvas.size[0] - 2.0 * MARGIN
}

/// A no-break space joins each word to its figures, so that a line never breaks between them.
fn write_tally(text: &mut String, world: World<'_>) -> std::fmt::Result {
    let tally = world.tally();
    for (name, progress) in [("Kills", tally.kills), ("Treasures", tally.treasures), ("Secrets", tally.secrets)] {
        write!(text, "{name}\u{a0}{}/{}  ", progress.count, progress.total)?;
    }
    let seconds = world.ticks() / TICKS_PER_SECOND;
    write!(text, "{}:{:02}", seconds / 60, seconds % 60)
}

//! Where the parts of a menu go. It is measured in dots, each a whole number of pixels, so it is always crisp.

use super::{Page, Request, Shown};

pub const ROW_HEIGHT: i32 = 11;
pub const MARGIN: i32 = 8;
pub const LETTER: i32 = 6;
/// Over the rows.
pub const TITLE_HEIGHT: i32 = 24;
/// Where a row's value begins and ends, arrows included.
pub const VALUE: [i32; 2] = [134, WIDE - MARGIN];
/// Where a slider's bar begins and ends.
pub const BAR: [i32; 2] = [VALUE[0] + 2 * LETTER, VALUE[1] - 8 * LETTER];
const WIDE: i32 = 308;
const NARROW: i32 = 176;
/// Two lines of hint, and the footer.
const NOTES_HEIGHT: i32 = 39;
const FOOTER_HEIGHT: i32 = 18;
/// The least room that it is laid out for, and the height that leaves a good border.
const LEAST: [i32; 2] = [320, 200];
const ROOMY_HEIGHT: i32 = 240;

#[derive(Clone, Copy, Default)]
pub struct Layout {
    /// Pixels a dot.
    pub scale: i32,
    /// In pixels.
    pub corner: [i32; 2],
    pub size: [i32; 2],
    /// How many rows are in view.
    pub lines: usize,
    /// It is only buttons, with no hints.
    pub is_narrow: bool,
}

impl Layout {
    pub fn new(frame: [i32; 2], page: &Page) -> Self {
        let scale = (frame[0] / LEAST[0]).min(frame[1] / ROOMY_HEIGHT).max(1);
        let is_narrow = page.rows.iter().all(|row| row.shown == Shown::Button && row.hint.is_empty());
        let fixed = TITLE_HEIGHT + if is_narrow { FOOTER_HEIGHT } else { NOTES_HEIGHT };
        let room = frame[1] / scale;
        let border = if room > LEAST[1] { 4 * MARGIN } else { 4 };
        let lines = (((room - border - fixed) / ROW_HEIGHT).max(1) as usize).min(page.rows.len());
        let size = [if is_narrow { NARROW } else { WIDE }, fixed + lines as i32 * ROW_HEIGHT];
        let corner = [0, 1].map(|axis| ((frame[axis] - size[axis] * scale) / 2).max(0));
        Self { scale, corner, size, lines, is_narrow }
    }

    fn dots(&self, pixel: [i32; 2]) -> [i32; 2] {
        [0, 1].map(|axis| pixel[axis].saturating_sub(self.corner[axis]).div_euclid(self.scale.max(1)))
    }

    /// Counting from the top row in view.
    pub fn line_at(&self, pixel: [i32; 2]) -> Option<usize> {
        let [x, y] = self.dots(pixel);
        let line = usize::try_from(y.saturating_sub(TITLE_HEIGHT).div_euclid(ROW_HEIGHT)).ok()?;
        ((0..self.size[0]).contains(&x) && line < self.lines).then_some(line)
    }

    /// How far along a slider's bar.
    pub fn share_at(&self, pixel: [i32; 2]) -> f32 {
        ((self.dots(pixel)[0] as f32 - BAR[0] as f32) / (BAR[1] - BAR[0]) as f32).clamp(0.0, 1.0)
    }

    pub fn request_at(&self, pixel: [i32; 2], shown: &Shown) -> Request {
        let [x, _] = self.dots(pixel);
        match shown {
            Shown::Choice(_) | Shown::Slider(..) if (VALUE[0] - LETTER..BAR[0] - 2).contains(&x) => Request::Adjust(-1),
            Shown::Choice(_) | Shown::Slider(..) if x >= VALUE[1] - 2 * LETTER => Request::Adjust(1),
            Shown::Slider(..) if (BAR[0] - 2..BAR[1] + 2).contains(&x) => Request::Set(self.share_at(pixel)),
            _ => Request::Choose,
        }
    }
}

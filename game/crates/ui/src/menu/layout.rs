//! The positions of a menu's parts, in dots. A menu dot is a whole number of pixels, so the menu is always sharp.

use super::{MenuPage, RowRequest, RowWidget};

pub const ROW_HEIGHT: i32 = 11;
pub const MARGIN: i32 = 8;
pub const LETTER_WIDTH: i32 = 6;
/// The height of the title area above the rows.
pub const TITLE_HEIGHT: i32 = 24;
/// Where a row's value begins and ends, arrows included.
pub const VALUE_SPAN: [i32; 2] = [134, WIDE_WIDTH - MARGIN];
/// Where a slider's bar begins and ends.
pub const BAR_SPAN: [i32; 2] = [VALUE_SPAN[0] + 2 * LETTER_WIDTH, VALUE_SPAN[1] - 8 * LETTER_WIDTH];
const WIDE_WIDTH: i32 = 308;
const NARROW_WIDTH: i32 = 176;
/// The height of two lines of hint plus the footer.
const NOTES_HEIGHT: i32 = 39;
const FOOTER_HEIGHT: i32 = 18;
/// The smallest frame that the layout is designed for.
const MIN_SIZE: [i32; 2] = [320, 200];
/// The frame height, in dots, that leaves a good border around the menu.
const ROOMY_HEIGHT: i32 = 240;

#[derive(Clone, Copy, Default)]
pub struct MenuLayout {
    /// Pixels per dot.
    pub scale: i32,
    /// The menu's top left corner, in pixels.
    pub corner: [i32; 2],
    pub size: [i32; 2],
    /// How many rows are in view.
    pub lines: usize,
    /// Whether the page has only buttons and no hints, and so uses the narrow width.
    pub is_narrow: bool,
}

impl MenuLayout {
    pub fn new(frame: [i32; 2], page: &MenuPage) -> Self {
        let scale = (frame[0] / MIN_SIZE[0]).min(frame[1] / ROOMY_HEIGHT).max(1);
        let is_narrow = page.rows.iter().all(|row| row.widget == RowWidget::Button && row.hint.is_empty());
        let fixed = TITLE_HEIGHT + if is_narrow { FOOTER_HEIGHT } else { NOTES_HEIGHT };
        let room = frame[1] / scale;
        let border = if room > MIN_SIZE[1] { 4 * MARGIN } else { 4 };
        let lines = (((room - border - fixed) / ROW_HEIGHT).max(1) as usize).min(page.rows.len());
        let size = [if is_narrow { NARROW_WIDTH } else { WIDE_WIDTH }, fixed + lines as i32 * ROW_HEIGHT];
        let corner = [0, 1].map(|axis| ((frame[axis] - size[axis] * scale) / 2).max(0));
        Self { scale, corner, size, lines, is_narrow }
    }

    fn dots(&self, pixel: [i32; 2]) -> [i32; 2] {
        [0, 1].map(|axis| pixel[axis].saturating_sub(self.corner[axis]).div_euclid(self.scale.max(1)))
    }

    /// Returns the line under a pixel, counting from the top visible row.
    pub fn line_at(&self, pixel: [i32; 2]) -> Option<usize> {
        let [x, y] = self.dots(pixel);
        let line = usize::try_from(y.saturating_sub(TITLE_HEIGHT).div_euclid(ROW_HEIGHT)).ok()?;
        ((0..self.size[0]).contains(&x) && line < self.lines).then_some(line)
    }

    /// Returns a pixel's position along a slider's bar, from 0 to 1.
    pub fn slider_fraction_at(&self, pixel: [i32; 2]) -> f32 {
        ((self.dots(pixel)[0] as f32 - BAR_SPAN[0] as f32) / (BAR_SPAN[1] - BAR_SPAN[0]) as f32).clamp(0.0, 1.0)
    }

    pub fn request_at(&self, pixel: [i32; 2], shown: &RowWidget) -> RowRequest {
        let [x, _] = self.dots(pixel);
        match shown {
            RowWidget::Choice(_) | RowWidget::Slider { .. }
                if (VALUE_SPAN[0] - LETTER_WIDTH..BAR_SPAN[0] - 2).contains(&x) =>
            {
                RowRequest::Adjust(-1)
            }
            RowWidget::Choice(_) | RowWidget::Slider { .. } if x >= VALUE_SPAN[1] - 2 * LETTER_WIDTH => {
                RowRequest::Adjust(1)
            }
            RowWidget::Slider { .. } if (BAR_SPAN[0] - 2..BAR_SPAN[1] + 2).contains(&x) => {
                RowRequest::Set(self.slider_fraction_at(pixel))
            }
            _ => RowRequest::Choose,
        }
    }
}

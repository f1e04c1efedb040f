//! The positions of a list's parts, in dots. A list's dot is a whole number of pixels, so its text is always sharp.

use super::page::{MenuPage, PageKind, RowRequest, RowWidget};

pub const ROW_HEIGHT: i32 = 11;
pub const MARGIN: i32 = 8;
pub const LETTER_WIDTH: i32 = 6;
/// The height of the title area above the rows.
pub const TITLE_HEIGHT: i32 = 24;
/// Where a row's value begins and ends, arrows included.
pub const VALUE_SPAN: [i32; 2] = [134, WIDTH - MARGIN];
/// Where a slider's bar begins and ends.
pub const BAR_SPAN: [i32; 2] = [VALUE_SPAN[0] + 2 * LETTER_WIDTH, VALUE_SPAN[1] - 8 * LETTER_WIDTH];
const WIDTH: i32 = 308;
/// The size of a row's picture.
pub const PICTURE_SIZE: [i32; 2] = [96, 60];
/// The height of two lines of hint plus the footer.
const NOTES_HEIGHT: i32 = 39;
/// The height of a picture plus the footer.
const PICTURE_NOTES_HEIGHT: i32 = PICTURE_SIZE[1] + 22;
/// The smallest frame that the layout is designed for.
const MIN_SIZE: [i32; 2] = [320, 200];
/// With large text, the frame may be as low as this. The list then scrolls more.
const LOWEST_HEIGHT: i32 = 160;
/// The frame height, in dots, that leaves a good border around the menu.
const ROOMY_HEIGHT: i32 = 240;

#[derive(Clone, Copy, Default)]
pub struct ListLayout {
    /// Pixels per dot.
    pub scale: i32,
    /// The menu's top left corner, in pixels.
    pub corner: [i32; 2],
    pub size: [i32; 2],
    /// How many rows are in view.
    pub lines: usize,
}

impl ListLayout {
    pub fn new(frame: [i32; 2], page: &MenuPage, text_size: f64) -> Self {
        let widest = frame[0] / MIN_SIZE[0];
        let usual = widest.min(frame[1] / ROOMY_HEIGHT);
        let wanted = (f64::from(usual) * text_size).round() as i32;
        let scale = wanted.min(widest).min(frame[1] / LOWEST_HEIGHT).max(1);
        let fixed = TITLE_HEIGHT + if page.kind == PageKind::Pictures { PICTURE_NOTES_HEIGHT } else { NOTES_HEIGHT };
        let room = frame[1] / scale;
        let border = if room > MIN_SIZE[1] { 4 * MARGIN } else { 4 };
        let lines = (((room - border - fixed) / ROW_HEIGHT).max(1) as usize).min(page.rows.len());
        let size = [WIDTH, fixed + lines as i32 * ROW_HEIGHT];
        let corner = [0, 1].map(|axis| ((frame[axis] - size[axis] * scale) / 2).max(0));
        Self { scale, corner, size, lines }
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

    pub fn is_on_scroll_bar(&self, pixel: [i32; 2]) -> bool {
        let [x, y] = self.dots(pixel);
        let rows = TITLE_HEIGHT..TITLE_HEIGHT + self.lines as i32 * ROW_HEIGHT;
        (WIDTH - MARGIN + 1..WIDTH + MARGIN).contains(&x) && rows.contains(&y)
    }

    /// Returns a pixel's position down the scroll bar, from 0 to 1.
    pub fn scroll_fraction_at(&self, pixel: [i32; 2]) -> f32 {
        let length = self.lines as f32 * ROW_HEIGHT as f32;
        ((self.dots(pixel)[1] as f32 - TITLE_HEIGHT as f32) / length).clamp(0.0, 1.0)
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

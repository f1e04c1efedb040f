//! The title screen: the game's logo and name.

use pilaster_api::world::Picture;
use pilaster_api::{Frame, Overlay, OverlayContext};

use crate::canvas::{GOLD, UiCanvas};
use crate::heading::{HeadingFont, Tint};
use crate::theme::{LOGO_SIZE, Style};

const TOP_MARGIN: f64 = 18.0;
/// A name that has no logo over it is this many times as large.
const LONE_TITLE_FACTOR: f64 = 2.0;

pub struct TitleCard<'a> {
    pub style: Style<'a>,
    pub logo: Option<&'a Picture>,
    pub title: &'a str,
    /// Whether the card is drawn small, to leave room for a demo.
    pub is_small: bool,
}

impl Overlay for TitleCard<'_> {
    fn draw(&mut self, frame: &mut Frame<'_>, context: &OverlayContext<'_>) {
        let world = context.world();
        let mut canvas = UiCanvas::for_world(frame, world);
        let middle = canvas.size[0] / 2.0;
        let shrink = if self.is_small { 0.6 } else { 1.0 };
        let mut top = TOP_MARGIN * shrink;
        if let Some(logo) = self.logo {
            let scale = shrink * (LOGO_SIZE[0] / logo.width as f64).min(LOGO_SIZE[1] / logo.height as f64);
            let height = logo.height as f64 * scale;
            canvas.centred(logo, [middle, top + height / 2.0], scale);
            top += height;
        }
        let factor = if self.logo.is_some() { 1.0 } else { LONE_TITLE_FACTOR };
        let max_width = canvas.size[0] - 2.0 * TOP_MARGIN;
        let font = HeadingFont::new(self.style.theme, world, factor * shrink, max_width);
        let title = font.heading(&canvas, self.title);
        title.draw_centred(&mut canvas, [middle, top + font.height()], Tint::plain(GOLD));
    }
}

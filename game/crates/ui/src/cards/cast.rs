//! One member of the cast, with its name.

use pilaster_api::world::Picture;
use pilaster_api::{Frame, Overlay, OverlayContext};

use super::prompt::Prompt;
use crate::canvas::{GOLD, UiCanvas};
use crate::heading::{HeadingFont, Tint};
use crate::theme::Style;

/// The name is this tall at the usual text size, in dots.
const NAME_HEIGHT: f64 = 20.0;
/// The gap between the member's feet and its name, in dots.
const GAP: f64 = 14.0;

pub struct CastMemberCard<'a> {
    pub style: Style<'a>,
    pub sprite: Option<&'a Picture>,
    pub name: &'a str,
}

impl Overlay for CastMemberCard<'_> {
    fn draw(&mut self, frame: &mut Frame<'_>, context: &OverlayContext<'_>) {
        let world = context.world();
        let mut canvas = UiCanvas::for_world(frame, world);
        let Style { theme, text_size } = self.style;
        let factor = text_size * NAME_HEIGHT / theme.heading_height();
        let font = HeadingFont::new(theme, world, factor, canvas.size[0] - 2.0 * GAP);
        let middle = canvas.size[0] / 2.0;
        let name_top = canvas.size[1] - Prompt::room(&canvas, text_size) - font.height();
        if let Some(sprite) = self.sprite {
            let scale = canvas.classic_scale();
            let feet = [middle, name_top - GAP];
            let corner = [0, 1].map(|axis| feet[axis] - sprite.anchor_in_units()[axis] * scale);
            canvas.scaled_picture(sprite, corner, scale, None);
        }
        let name = font.heading(&canvas, self.name);
        name.draw_centred(&mut canvas, [middle, name_top + font.height() / 2.0], Tint::plain(GOLD));
    }
}

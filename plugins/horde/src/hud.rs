//! Draws the wave, the monsters left and the score. This is an ordinary effect, which reads the gameplay state.

use pilaster_api::gameplay::TICKS_PER_SECOND;
use pilaster_api::plugin::{self, Canvas, Font, Layer, Plugin, Result, Setup, World};

use crate::state::{Horde, Phase};

/// Sizes are in dots. A dot is a whole number of pixels, so that the font stays sharp.
const FRAME_DOTS: usize = 330;
const COLUMN_WIDTH: f32 = 54.0;
const PANEL_TOP: f32 = 4.0;
const PANEL_HEIGHT: f32 = 32.0;
const FONT_HEIGHT: f32 = 7.0;

const GREY: [u8; 3] = [190, 182, 165];
const WHITE: [u8; 3] = [255, 250, 238];
const GOLD: [u8; 3] = [255, 195, 70];

pub struct Hud {
    shade: [u8; 256],
}

impl Plugin for Hud {
    const LAYER: Layer = Layer::OverHud;

    fn new(setup: &mut Setup<'_>) -> Result<Self> {
        Ok(Self { shade: setup.palette().tint([0; 3], 0.6) })
    }

    fn draw(&mut self, world: &World<'_>, canvas: &mut Canvas<'_>) {
        let Some(horde) = world.gameplay::<Horde>() else { return };
        if world.phase() != plugin::Phase::Playing {
            return;
        }
        let progress = match &horde.phase {
            Phase::Resting { ticks_left } => ("STARTS", ticks_left.div_ceil(TICKS_PER_SECOND).into(), GOLD),
            Phase::Fighting { wave } => ("LEFT", wave.monsters_left() as u64, WHITE),
        };
        let columns = [("WAVE", horde.wave_number().into(), WHITE), progress, ("SCORE", horde.score, WHITE)];

        let dot = (canvas.height().min(canvas.width()) / FRAME_DOTS).max(1) as f32;
        let width = columns.len() as f32 * COLUMN_WIDTH * dot;
        let left = (canvas.width() as f32 - width) / 2.0;
        canvas.recolour(left as i32, (PANEL_TOP * dot) as i32, width as u32, (PANEL_HEIGHT * dot) as u32, &self.shade);
        for (index, (label, number, colour)) in columns.into_iter().enumerate() {
            let middle = left + (index as f32 + 0.5) * COLUMN_WIDTH * dot;
            let mut draw_centred = |text: &str, top: f32, scale: f32, colour: [u8; 3]| {
                let height = FONT_HEIGHT * scale * dot;
                let x = middle - world.game_text_width(text, Font::Text, height) / 2.0;
                let y = (PANEL_TOP + top) * dot;
                canvas.draw_game_text(x.round(), y, text, Font::Text, height, world.palette().nearest(colour));
            };
            draw_centred(label, 3.0, 1.0, GREY);
            // Five digits do not fit a column at twice the size.
            draw_centred(&number.to_string(), 14.0, if number < 10_000 { 2.0 } else { 1.0 }, colour);
        }
    }
}

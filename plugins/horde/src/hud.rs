//! Draws the wave, the monsters left and the score. This is an ordinary effect, which reads the gameplay state.

use pilaster_api::gameplay::TICKS_PER_SECOND;
use pilaster_api::plugin::{self, Canvas, Layer, Plugin, Result, Setup, World};
use pilaster_api::text_size;

use crate::state::{Horde, Phase};

/// Sizes are in dots. A dot is a whole number of pixels, so that the font stays sharp.
const FRAME_DOTS: usize = 270;
const COLUMN_WIDTH: u32 = 52;
const PANEL_TOP: u32 = 2;
const PANEL_HEIGHT: u32 = 30;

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

        let dot = (canvas.height().min(canvas.width()) / FRAME_DOTS).max(1) as u32;
        let width = columns.len() as u32 * COLUMN_WIDTH * dot;
        let left = (canvas.width() as i32 - width as i32) / 2;
        canvas.recolour(left, (PANEL_TOP * dot) as i32, width, PANEL_HEIGHT * dot, &self.shade);
        for (index, (label, number, colour)) in (0..).zip(columns) {
            let middle = left + ((2 * index + 1) * COLUMN_WIDTH * dot / 2) as i32;
            let mut draw_centred = |text: &str, top: u32, scale: u32, colour: [u8; 3]| {
                let [width, _] = text_size(text, scale * dot);
                let y = ((PANEL_TOP + top) * dot) as i32;
                canvas.draw_text(middle - width as i32 / 2, y, text, scale * dot, world.palette().nearest(colour));
            };
            draw_centred(label, 2, 1, GREY);
            // Five digits do not fit a column at twice the size.
            draw_centred(&number.to_string(), 11, if number < 10_000 { 2 } else { 1 }, colour);
        }
    }
}

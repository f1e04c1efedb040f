//! The HUD: gauges or a status bar, the crosshair, messages, and where an attack came from.

mod gauges;
mod state;
mod status_bar;

use pilaster_api::world::hud::HudPart;
use pilaster_api::{Frame, Overlay, OverlayContext};
use state::HudState;
pub use status_bar::status_bar_share;
use status_bar::{StatusBar, has_status_bar};

use crate::canvas::{GOLD, RED, STRETCH, UiCanvas};
use crate::label::TEXT_COLOUR;
use crate::lettering::Font;

/// The radius of the arc that points at an attacker, in dots.
const WOUND_RADIUS: f64 = 52.0;

#[derive(Default)]
pub struct Hud {
    /// The crosshair is hidden while the automap is open.
    pub is_crosshair_hidden: bool,
    state: HudState,
}

impl Overlay for Hud {
    fn draw(&mut self, frame: &mut Frame<'_>, context: &OverlayContext<'_>) {
        let world = context.world();
        self.state.update(world);
        let Some(player) = world.player() else { return };
        let mut canvas = UiCanvas::for_world(frame, world);
        let bar_share = status_bar_share(world);
        if has_status_bar(world) {
            StatusBar { world, player, state: &self.state }.draw(&mut canvas);
        } else {
            gauges::draw(&mut canvas, world, &player, self.state.wound.is_some());
        }

        let aim = [canvas.size[0] / 2.0, canvas.size[1] * ((1.0 - bar_share) / 2.0)];
        let can_aim = player.held_weapon.is_some() && player.is_alive();
        if can_aim && !self.is_crosshair_hidden && !world.is_hidden(HudPart::Crosshair) {
            draw_crosshair(&mut canvas, aim);
        }
        if let Some(bearing) = self.state.wound.and_then(|wound| wound.bearing(world))
            && !world.is_hidden(HudPart::DamageDirection)
        {
            draw_wound(&mut canvas, aim, bearing, world.palette().nearest(RED));
        }
        if !world.is_hidden(HudPart::Messages) {
            Font::of(world).write(&mut canvas, [aim[0], 44.0], &self.state.message, 1.8, TEXT_COLOUR);
        }
    }
}

fn draw_crosshair(canvas: &mut UiCanvas<'_, '_>, [x, y]: [f64; 2]) {
    canvas.fill([x - 2.0, y - 1.7], [4.0, 3.4], [0; 3]);
    canvas.fill([x - 1.0, y - 0.85], [2.0, 1.7], GOLD);
}

/// Draws an arc round the crosshair, towards an attacker. The arc shows even when flashes are turned off.
fn draw_wound(canvas: &mut UiCanvas<'_, '_>, [x, y]: [f64; 2], bearing: f64, colour: u8) {
    let point = |canvas: &UiCanvas<'_, '_>, step: i32| {
        let (sine, cosine) = (bearing + f64::from(step) * 0.1).sin_cos();
        canvas.pixel([x - STRETCH * WOUND_RADIUS * sine, y - WOUND_RADIUS * cosine])
    };
    for step in -4..4 {
        let thickness = (canvas.pixels_per_dot[1] * (5.5 - (f64::from(step) + 0.5).abs())).ceil() as u32;
        canvas.frame.draw_line(point(canvas, step), point(canvas, step + 1), thickness, colour);
    }
}

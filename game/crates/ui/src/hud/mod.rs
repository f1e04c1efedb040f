//! The HUD: gauges or a status bar, the crosshair, messages, and the signs of hits that are given and taken.

mod aim;
mod gauges;
mod message;
mod numbers;
mod options;
mod state;
mod status_bar;

pub use options::{Crosshair, HitMarker, HudOptions, HudStyle};
use pilaster_api::world::Player;
use pilaster_api::world::hud::HudPart;
use pilaster_api::{Frame, Overlay, OverlayContext, World};
use state::HudState;
pub use state::Strike;
use status_bar::{BarSizes, StatusBar, has_status_bar};

use crate::canvas::UiCanvas;

pub const COLOURS: [[u8; 3]; 4] = [aim::HIT_COLOUR, aim::KILL_COLOUR, gauges::HEALTH_COLOUR, gauges::ARMOUR_COLOUR];

pub struct Hud {
    pub options: HudOptions,
    /// The crosshair and the hit marker are hidden while the automap hides the view.
    pub is_aim_hidden: bool,
    /// The share of the frame's height that the automap's banner covers. Messages go under that.
    pub covered_top_share: f64,
    state: HudState,
    /// The sizes of status bar that suited the last frame.
    bar_sizes: BarSizes,
}

impl Hud {
    pub fn new(options: HudOptions) -> Self {
        Self {
            options,
            is_aim_hidden: false,
            covered_top_share: 0.0,
            state: HudState::default(),
            bar_sizes: BarSizes::default(),
        }
    }

    /// Takes away the message that is on the screen.
    pub fn dismiss_message(&mut self) {
        self.state.message.clear();
    }

    /// The share of the frame's height that the game's status bar covers. Gives 0 if no bar is shown.
    pub fn status_bar_share(&self, world: World<'_>) -> f64 {
        if self.options.style != HudStyle::Full || !has_status_bar(world) || world.is_hidden(HudPart::StatusBar) {
            return 0.0;
        }
        status_bar::usual_share(world) * self.bar_sizes.nearest_to(self.options.size)
    }

    fn draw_figures(&self, canvas: &mut UiCanvas<'_, '_>, world: World<'_>, player: Player<'_>) {
        let size = self.bar_sizes.nearest_to(self.options.size);
        let bar = has_status_bar(world).then_some(StatusBar { world, player, state: &self.state, size });
        match (self.options.style, bar) {
            (HudStyle::None, _) => {}
            (HudStyle::Full, Some(bar)) => bar.draw(canvas),
            (_, bar) => {
                let is_hurt = self.state.wound().is_some();
                gauges::Gauges { world, player, options: &self.options, bar, is_hurt }.draw(canvas);
            }
        }
    }

    fn draw_aim(&self, canvas: &mut UiCanvas<'_, '_>, world: World<'_>, player: Player<'_>) {
        let options = &self.options;
        let middle = [canvas.size[0] / 2.0, canvas.size[1] * (1.0 - self.status_bar_share(world)) / 2.0];
        if options.shows_damage_direction && !world.is_hidden(HudPart::DamageDirection) {
            for wound in self.state.wounds() {
                aim::draw_damage_direction(canvas, world, middle, wound);
            }
        }
        // A plugin that hides the crosshair has its own, or has moved the camera away from the player's aim.
        if self.is_aim_hidden || world.is_hidden(HudPart::Crosshair) || !player.is_alive() {
            return;
        }
        if player.held_weapon.is_some() {
            aim::draw_crosshair(canvas, world, middle, options);
        }
        let shows_marker = match options.hit_marker {
            HitMarker::Auto => !has_status_bar(world),
            HitMarker::On => true,
            HitMarker::Off => false,
        };
        if let Some(marker) = self.state.marker.filter(|_| shows_marker) {
            aim::draw_hit_marker(canvas, world, middle, marker, options);
        }
    }
}

impl Overlay for Hud {
    fn draw(&mut self, frame: &mut Frame<'_>, context: &OverlayContext<'_>) {
        let world = context.world();
        self.state.update(world, self.options.flashes);
        let Some(player) = world.player() else { return };
        let mut canvas = UiCanvas::for_world(frame, world);
        self.bar_sizes = BarSizes::for_frame(&canvas, world);
        self.draw_figures(&mut canvas, world, player);
        self.draw_aim(&mut canvas, world, player);
        if self.options.shows_messages && !world.is_hidden(HudPart::Messages) {
            message::draw(&mut canvas, world, &self.state.message, self.covered_top_share, self.options.text_size);
        }
    }
}

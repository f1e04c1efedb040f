//! The weapon in the player's hands, and the colours that a power gives the view.

use std::f64::consts::PI;

use pilaster_api::world::hud::HudPart;
use pilaster_api::world::{Picture, Player};
use pilaster_api::{Frame, Overlay, OverlayContext};
use raster::Kernels;

use crate::canvas::UiCanvas;
use crate::weapon_light::WeaponLight;

/// How far the weapon swings at a run, in dots: sideways, and down.
const SWAY: [f64; 2] = [18.0, 14.0];
/// From this light level up, the weapon is drawn at full brightness.
const FULL_LIGHT: u8 = 208;
/// Each light table is for this many light levels.
const LEVELS_PER_TABLE: usize = 10;

#[derive(Default)]
pub struct WeaponOverlay {
    /// The share of the frame's height by which the weapon is raised, to clear a status bar.
    pub lift: f64,
    /// The player's head bob setting, from 0 to 1. The weapon swings fully from 0.5 up.
    pub head_bob: f64,
    light: WeaponLight,
}

impl WeaponOverlay {
    /// The head bobs this many times a second, and the weapon swings half as often.
    pub const BOBS_PER_SECOND: f64 = 1.75;

    /// How strongly the head and the weapon bob at a speed in units a tick: from 0 at rest to 1 at a run.
    pub fn bob_strength(speed: f64) -> f64 {
        const FULL_BOB_SPEED: f64 = 12.0;
        (speed / FULL_BOB_SPEED).min(1.0)
    }

    /// From -1, which is the far left of the swing, to 1.
    fn swing(&self, player: &Player<'_>, seconds: f64) -> f64 {
        let strength = Self::bob_strength(player.speed) * (2.0 * self.head_bob).min(1.0);
        strength * (PI * Self::BOBS_PER_SECOND * seconds).sin()
    }
}

impl Overlay for WeaponOverlay {
    fn draw(&mut self, frame: &mut Frame<'_>, context: &OverlayContext<'_>) {
        let world = context.world();
        let Some(player) = world.player() else { return };
        let Some(weapon) = player.held_weapon.filter(|_| !world.is_hidden(HudPart::Weapon)) else { return };
        let Some(picture) = weapon.sprite.and_then(|sprite| world.sprite_picture(sprite)) else { return };

        let mut canvas = UiCanvas::for_world(frame, world);
        let scale = 2.0 * weapon.scale;
        let swing = self.swing(&player, world.seconds());
        let anchor =
            |picture: &Picture| [0, 1].map(|axis| (picture.anchor_in_units()[axis] - weapon.origin[axis]) * scale);
        // The weapon is drawn one dot too low, so that rounding never leaves a gap under it.
        let drop = 1.0 + SWAY[1] * swing * swing + weapon.lowered * anchor(picture)[1];
        let base = [canvas.size[0] / 2.0 + SWAY[0] * swing, canvas.size[1] * (1.0 - self.lift) + drop];
        let corner = |picture: &Picture| [0, 1].map(|axis| base[axis] - anchor(picture)[axis]);

        let light_tables = world.view_light_tables();
        if player.powers().any(|power| power.is_showing && power.is_invisibility) {
            let milliseconds = (world.seconds() * 1000.0) as u64;
            let fuzz = |texel: u8| raster::fuzz_table(light_tables, texel, milliseconds);
            canvas.recolour_under(picture, corner(picture), scale, &fuzz);
        } else {
            let row = usize::from(FULL_LIGHT.saturating_sub(weapon.light)) / LEVELS_PER_TABLE;
            let table = if weapon.is_bright { &light_tables[row] } else { self.light.table(world, row) };
            canvas.scaled_picture(picture, corner(picture), scale, Some(table));
        }
        if let Some(flash) = weapon.flash.and_then(|flash| world.sprite_picture(flash)) {
            canvas.scaled_picture(flash, corner(flash), scale, world.view_colormap().map(|_| &light_tables[0]));
        }
    }
}

/// Recolours the view for a power that has a colour table, as Doom's invulnerability has.
pub struct PowerEffect {
    pub kernels: Kernels,
}

impl Overlay for PowerEffect {
    fn draw(&mut self, frame: &mut Frame<'_>, context: &OverlayContext<'_>) {
        let Some(player) = context.world().player() else { return };
        if let Some(table) = player.powers().filter(|power| power.is_showing).find_map(|power| power.colour_table) {
            for row in frame.rows_mut() {
                self.kernels.recolour(row, table);
            }
        }
    }
}

//! Tints the whole palette when the player is hurt, takes a pickup or has a power.

use std::ops::RangeInclusive;

use pilaster_api::world::EventKind;
use pilaster_api::{Palette, World};
use session::{ActiveLevel, showing_powers};

use crate::settings::Config;

/// A tint's strength is the share of each colour that it replaces.
const WEAKEST_HURT: f32 = 0.1;
const STRONGEST_HURT: f32 = 0.55;
const HURT_PER_DAMAGE: f32 = 0.014;
const PICKUP_STRENGTH: f32 = 0.12;
const POWER_STRENGTH: f32 = 0.125;
const FADE_PER_SECOND: f32 = 0.6;
const HURT_COLOUR: [u8; 3] = [255, 10, 0];
const PICKUP_COLOUR: [u8; 3] = [255, 220, 110];

/// The strengths of the two flashes that fade.
#[derive(Default)]
pub struct PaletteFlash {
    hurt: f32,
    pickup: f32,
}

struct Tint {
    strength: f32,
    colour: [u8; 3],
    /// The number of a WAD's palette to show in place of the tint, if the rules name one.
    wad_palette: Option<u8>,
}

impl PaletteFlash {
    /// Fades for the frame's time, and then takes in the frame's events.
    pub fn update(&mut self, world: World<'_>) {
        let fade = FADE_PER_SECOND * world.elapsed().as_secs_f32();
        self.hurt = (self.hurt - fade).max(0.0);
        self.pickup = (self.pickup - fade).max(0.0);
        for event in world.events() {
            match event.kind {
                EventKind::MapStart => *self = Self::default(),
                EventKind::PlayerHurt => {
                    let added = event.amount as f32 * HURT_PER_DAMAGE;
                    self.hurt = (self.hurt.max(WEAKEST_HURT) + added).min(STRONGEST_HURT);
                }
                EventKind::Pickup => self.pickup = PICKUP_STRENGTH,
                _ => {}
            }
        }
    }

    /// The level's colours, with every tint that is showing.
    pub fn colours(&self, level: &ActiveLevel) -> [[u8; 3]; 256] {
        let mut colours = *level.art().palette.colours();
        for tint in self.tints(level).filter(|tint| tint.strength > 0.0) {
            if let Some(palette) = tint.wad_palette.and_then(|number| level.art().palettes.get(usize::from(number))) {
                return *palette.colours();
            }
            for colour in &mut colours {
                for (channel, towards) in colour.iter_mut().zip(tint.colour) {
                    let kept = f32::from(*channel) * (1.0 - tint.strength);
                    *channel = (kept + f32::from(towards) * tint.strength) as u8;
                }
            }
        }
        colours
    }

    fn tints(&self, level: &ActiveLevel) -> impl Iterator<Item = Tint> {
        let hud = &level.sim().rules().hud;
        let hurt_palette = pick_palette(&hud.hurt_palettes, self.hurt / STRONGEST_HURT);
        let pickup_palette = pick_palette(&hud.pickup_palettes, self.pickup / PICKUP_STRENGTH / 3.0);
        let hurt = Tint { strength: self.hurt, colour: HURT_COLOUR, wad_palette: hurt_palette };
        let pickup = Tint { strength: self.pickup, colour: PICKUP_COLOUR, wad_palette: pickup_palette };
        let power = showing_powers(level.sim()).find(|power| power.tint.is_some() || power.palette.is_some());
        let power = power.map(|power| Tint {
            strength: POWER_STRENGTH,
            colour: power.tint.unwrap_or_default(),
            wad_palette: power.palette,
        });
        [hurt, pickup].into_iter().chain(power)
    }
}

/// Picks from a run of palettes that goes from the faintest flash to the strongest. `share` is from 0 to 1.
fn pick_palette(run: &Option<RangeInclusive<u8>>, share: f32) -> Option<u8> {
    let (first, last) = run.clone()?.into_inner();
    Some(first + (f32::from(last - first) * share.min(1.0)).round() as u8)
}

/// Weakens a frame's flashes as far as the player has asked, and then applies the gamma.
pub fn graded(mut colours: [[u8; 3]; 256], untinted: &Palette, config: &Config) -> Palette {
    let flashes = config.flashes as f32;
    let gamma = config.gamma as f32;
    if flashes != 1.0 || gamma != 1.0 {
        for (channel, &plain) in colours.as_flattened_mut().iter_mut().zip(untinted.colours().as_flattened()) {
            let weakened = f32::from(plain) + (f32::from(*channel) - f32::from(plain)) * flashes;
            *channel = ((weakened / 255.0).powf(gamma.recip()) * 255.0 + 0.5) as u8;
        }
    }
    Palette::new(colours)
}

//! Gives each sector its flats' names in the WAD, and one of Doom's or Boom's effect numbers.

use world::rules::{LightEffect, SectorEffect};
use world::{Rules, Surface, TextureUse, TypeRef};

use super::own_art::{OwnArt, Shape};
use crate::Origin;
use crate::exchange::kinds::{Numbers, describe};
use crate::exchange::losses::Losses;
use crate::wad::RawMap;

/// Boom's generalised effects have a light in their five lowest bits, then two bits for damage, and then a secret.
const DAMAGE_BITS: [u16; 3] = [32, 64, 96];
const SECRET_BIT: u16 = 128;
/// Doom's plain effects for each of [`DAMAGE_BITS`], and for a secret.
const PLAIN_DAMAGE: [u16; 3] = [7, 5, 16];
const PLAIN_SECRET: u16 = 9;
/// Doom's floors hurt once in this many ticks.
const DAMAGE_INTERVAL: f64 = 32.0;

pub fn convert(records: &mut RawMap, rules: &Rules, art: &mut OwnArt<'_>, losses: &mut Losses) {
    let numbers = Numbers::of(&rules.effect_kinds);
    for (sector, _) in &mut records.sectors {
        for surface in [&mut sector.floor_surface, &mut sector.ceiling_surface] {
            if let Surface::Texture(id) = surface {
                let name = art.name_for(&records.names.get(*id).name, TextureUse::Flat, Shape::PLAIN, losses);
                *id = records.names.id(&name, TextureUse::Flat, Origin::Whole);
            }
        }
        let mut number = 0;
        if let Some(kind) = &sector.effect {
            number = numbers.get(kind).unwrap_or_else(|| {
                let Some(&id) = rules.effect_kinds.get(kind) else { return 0 };
                let nearest = nearest_effect(&rules[id]);
                let what = if nearest == 0 {
                    "effects that Doom has nothing like"
                } else {
                    "effects that got Doom's nearest timing and strength"
                };
                losses.add_named(what, &describe(kind));
                nearest
            });
        }
        if sector.is_secret {
            number = with_secret(number);
        }
        sector.effect = Some(TypeRef::Number(number));

        let lost = [
            ("floor and ceiling offsets", [sector.floor_offset, sector.ceiling_offset] != [[0.0; 2]; 2]),
            ("the scrolling of floors (`flow`)", sector.floor_scroll != [0.0; 2]),
            ("fractions of sectors' heights", sector.floor.fract() != 0.0 || sector.ceiling.fract() != 0.0),
        ];
        for (what, is_lost) in lost {
            losses.add_many(what, is_lost.into());
        }
    }
}

fn nearest_effect(effect: &SectorEffect) -> u16 {
    let light = match effect.lighting {
        None => 0,
        Some(LightEffect::Falter) => 1,
        Some(LightEffect::Blink) if effect.period < 30 => 2,
        Some(LightEffect::Blink) => 3,
        Some(LightEffect::Glow) => 8,
        Some(LightEffect::Flicker) => 17,
    };
    let damage = f64::from(effect.damage) * DAMAGE_INTERVAL / f64::from(effect.damage_interval.max(1));
    let strength = usize::from(damage > 7.5) + usize::from(damage > 15.0);
    let number = match light {
        _ if effect.damage <= 0 => light,
        0 => PLAIN_DAMAGE[strength],
        _ => light | DAMAGE_BITS[strength],
    };
    if effect.is_secret { with_secret(number) } else { number }
}

fn with_secret(number: u16) -> u16 {
    match PLAIN_DAMAGE.iter().position(|&plain| plain == number) {
        _ if number == 0 || number == PLAIN_SECRET => PLAIN_SECRET,
        Some(strength) => DAMAGE_BITS[strength] | SECRET_BIT,
        None => number | SECRET_BIT,
    }
}

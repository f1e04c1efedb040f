//! Reads the actions that change only how a map looks.

use std::ops::RangeInclusive;

use world::Point;
use world::rules::Plane;
use world::rules::appearance::{AppearanceRule, ShortName, SkyRule, Tint, WaterLevel, WaterRule};

use super::FRACTION;
use super::fields::Fields;
use crate::{Result, fold_name};

/// The values of `do` that this module reads.
pub const KINDS: [&str; 8] =
    ["water", "false_ceiling", "copy_heights", "tint", "floor_light", "ceiling_light", "translucent", "sky"];
const HEIGHT: RangeInclusive<f64> = -Point::LIMIT..=Point::LIMIT;
const DEFAULT_TINT_STRENGTH: f64 = 0.6;

pub fn read(kind: &str, fields: &mut Fields<'_>) -> Result<AppearanceRule> {
    Ok(match kind {
        "water" => AppearanceRule::Water(water(fields)?),
        "false_ceiling" => AppearanceRule::FalseCeiling(fields.required("height", "96")?.number(&HEIGHT)?),
        "copy_heights" => AppearanceRule::CopyHeights,
        "tint" => {
            let colour = fields.required("tint", "\"#3070c0\"")?.colour()?;
            AppearanceRule::Tint(Tint { colour, strength: tint_strength(fields)? })
        }
        "floor_light" => AppearanceRule::PlaneLight(Plane::Floor, light(fields)?),
        "ceiling_light" => AppearanceRule::PlaneLight(Plane::Ceiling, light(fields)?),
        "translucent" => {
            AppearanceRule::Translucent(fields.optional_number("opacity", FRACTION)?.map(|share| share as f32))
        }
        "sky" => AppearanceRule::Sky(SkyRule {
            texture: texture(fields, "texture")?,
            is_mirrored: fields.flag("mirrored", false)?,
            degrees_per_second: fields.number("turns", -360.0..=360.0, 0.0)?,
        }),
        _ => return Err(fields.error(format!("there is no kind of action {kind:?}"))),
    })
}

fn water(fields: &mut Fields<'_>) -> Result<WaterRule> {
    let level = match (fields.optional_number("height", HEIGHT)?, fields.get("depth")) {
        (Some(_), Some(depth)) => return Err(depth.error("give either `depth` or `height`, and not both")),
        (Some(height), None) => WaterLevel::Height(height),
        (None, _) => WaterLevel::Depth(fields.required("depth", "24")?.number(&HEIGHT)?),
    };
    let colour = fields.named("tint").map(|colour| colour.colour()).transpose()?;
    let strength = tint_strength(fields)?;
    let tint = colour.map(|colour| Tint { colour, strength });
    Ok(WaterRule { level, light: light(fields)?, bed: texture(fields, "bed")?, tint })
}

fn tint_strength(fields: &mut Fields<'_>) -> Result<f32> {
    Ok(fields.number("tint_strength", FRACTION, DEFAULT_TINT_STRENGTH)? as f32)
}

fn light(fields: &mut Fields<'_>) -> Result<Option<u8>> {
    Ok(fields.optional_integer("light", 0..=255)?.map(|level| level as u8))
}

fn texture(fields: &mut Fields<'_>, key: &'static str) -> Result<Option<ShortName>> {
    let Some(value) = fields.named(key) else { return Ok(None) };
    let too_long = || value.error(format!("this name passes the limit of {} bytes; shorten it", ShortName::MAX_BYTES));
    ShortName::new(&fold_name(value.text()?)).map(Some).ok_or_else(too_long)
}

//! Reads `[lights.NAME]`, `[marks.NAME]` and `[glows]`, and the lights and marks that are written in place.

use std::collections::BTreeMap;

use pilaster_api::world::{Decal, Glow, Light};
use toml::de::DeValue;
use world::Point;
use world::rules::{GlowRule, LightId, LightRule, MarkId, MarkRule};

use super::fields::{Fields, RuleValue};
use super::section::Section;
use super::{FRACTION, RulesReader};
use crate::Result;

const MAX_BRIGHTNESS: f64 = 4.0;
const DEFAULT_GLOW_HEIGHT: f64 = 64.0;

impl<'a> RulesReader<'a, '_> {
    pub(super) fn light(&mut self, value: Option<RuleValue<'a>>) -> Result<Option<LightId>> {
        let Some(value) = value else { return Ok(None) };
        let example = "{ colour = \"#ff6020\", radius = 200 }";
        let lights = &mut self.located.rules.lights;
        Ok(named_or_in_place(value, &self.sections.lights, lights, light_rule, example)?.map(LightId))
    }

    pub(super) fn mark(&mut self, value: Option<RuleValue<'a>>) -> Result<Option<MarkId>> {
        let Some(value) = value else { return Ok(None) };
        let example = "{ shape = \"hole\", radius = 3 }";
        let marks = &mut self.located.rules.marks;
        Ok(named_or_in_place(value, &self.sections.marks, marks, mark_rule, example)?.map(MarkId))
    }
}

/// Reads a value that is a name from `section`, a table of its own, or `false`. Gives its index in `list`.
fn named_or_in_place<'a, Rule>(
    value: RuleValue<'a>,
    section: &Section<'a>,
    list: &mut Vec<Rule>,
    read: fn(&mut Fields<'_>) -> Result<Rule>,
    example: &str,
) -> Result<Option<u32>> {
    match value.value.get_ref() {
        DeValue::Boolean(false) => Ok(None),
        DeValue::String(name) if name.is_empty() => Ok(None),
        DeValue::String(_) => section.index(value).map(Some),
        DeValue::Table(_) => {
            let mut fields = section.in_place(value)?;
            list.push(read(&mut fields)?);
            fields.finish_layers(1)?;
            Ok(Some(list.len() as u32 - 1))
        }
        _ => Err(value.error(format!("expected a table such as {example}, a name in quotes, or false"))),
    }
}

pub fn light_rule(fields: &mut Fields<'_>) -> Result<LightRule> {
    Ok(LightRule {
        colour: strengths(fields)?,
        radius: fields.required("radius", "200")?.number(&(1.0..=Light::MAX_RADIUS))?,
        flicker: fields.number("flicker", FRACTION, 0.0)?,
        height: fields.optional_number("height", -Point::LIMIT..=Point::LIMIT)?,
        fades: fields.flag("fades", false)?,
    })
}

pub fn mark_rule(fields: &mut Fields<'_>) -> Result<MarkRule> {
    Ok(MarkRule {
        shape: fields.required("shape", "\"hole\"")?.choice("shape", &MarkRule::SHAPES)?,
        colour: fields.get("colour").map_or(Ok([0; 3]), RuleValue::colour)?,
        radius: fields.required("radius", "3")?.number(&(1.0..=Decal::MAX_RADIUS))?,
        opacity: fields.number("opacity", FRACTION, 1.0)? as f32,
    })
}

/// Merges the `[glows]` tables of all the files. The last file comes first in `files`. Each rule comes with
/// the value that gave it.
pub fn glows(files: Vec<RuleValue<'_>>) -> Result<Vec<(GlowRule, RuleValue<'_>)>> {
    let mut glows = BTreeMap::new();
    for file in files.into_iter().rev() {
        for (texture, span, value) in file.entries()? {
            if texture.strip_suffix('*').unwrap_or(&texture).contains('*') {
                return Err(value.text.error(span, "`*` works only at the end of a name, as in \"lava*\""));
            }
            let rule = GlowRule { texture: texture.clone(), glow: glow(value)? };
            glows.insert(texture, (rule, value));
        }
    }
    Ok(glows.into_values().collect())
}

fn glow(value: RuleValue<'_>) -> Result<Option<Glow>> {
    if value.flag() == Ok(false) {
        return Ok(None);
    }
    let mut fields = Fields::new([value])?;
    let colour = strengths(&mut fields)?;
    let height = fields.number("height", 1.0..=Light::MAX_RADIUS, DEFAULT_GLOW_HEIGHT)?;
    fields.finish()?;
    Ok(Some(Glow::new(colour, height)))
}

/// Reads `colour` and `brightness` as the strengths of red, green and blue.
fn strengths(fields: &mut Fields<'_>) -> Result<[f32; 3]> {
    let colour = fields.required("colour", "\"#ff6020\"")?.colour()?;
    let brightness = fields.number("brightness", 0.0..=MAX_BRIGHTNESS, 1.0)?;
    Ok(colour.map(|channel| (f64::from(channel) / 255.0 * brightness) as f32))
}

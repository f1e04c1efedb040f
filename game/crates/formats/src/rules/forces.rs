//! Reads the actions that scroll, carry and push.

use world::Point;
use world::rules::{ForceKind, ForceRule, ScrollDrive, ScrollRule, ScrollSpeed, ScrolledParts, ThingId};

use super::fields::{Fields, RuleValue};
use super::section::Section;
use super::{FRACTION, SPEED};
use crate::Result;

const DRIVES: [(&str, ScrollDrive); 2] =
    [("displacement", ScrollDrive::Displacement), ("acceleration", ScrollDrive::Acceleration)];
/// A line scrolls one unit a tick for this many units of its length.
const LINE_LENGTH_PER_SPEED: f64 = 32.0;

pub fn scroll(fields: &mut Fields<'_>) -> Result<ScrollRule> {
    const PARTS: [&str; 5] = ["own_wall", "walls", "floor", "ceiling", "things"];
    let mut is_listed = [false; PARTS.len()];
    for part in fields.get("moves").into_iter().flat_map(RuleValue::list) {
        is_listed[part.index_in("thing to scroll", &PARTS)?] = true;
    }
    let [own_wall, walls, floor, ceiling, things] = is_listed;
    let own_wall = own_wall || !is_listed.contains(&true);
    let parts = ScrolledParts { own_wall, walls, floor, ceiling, things };

    let speeds = -*SPEED.end()..=*SPEED.end();
    let is_derived = fields.get("speed").is_some_and(|speed| speed.text().is_ok());
    let scale = if is_derived { fields.number("scale", speeds.clone(), 1.0)? } else { 1.0 };
    let sources =
        [("line", ScrollSpeed::Line(scale / LINE_LENGTH_PER_SPEED)), ("offsets", ScrollSpeed::Offsets(scale))];
    let speed = match fields.get("speed") {
        None => ScrollSpeed::Fixed([1.0, 0.0]),
        Some(speed) if speed.text().is_ok() => speed.choice("place to take a speed from", &sources)?,
        Some(speed) if speed.is_list() => ScrollSpeed::Fixed(speed.pair(&speeds)?),
        Some(speed) => ScrollSpeed::Fixed([speed.number(&speeds)?, 0.0]),
    };
    let drive = fields.choice("driven_by", "way to drive a scroller", &DRIVES)?.unwrap_or(ScrollDrive::Steady);
    Ok(ScrollRule { parts, speed, drive })
}

/// `kind` is the action's `do`: `friction`, `wind`, `current` or `point_force`.
pub fn force(kind: &str, fields: &mut Fields<'_>, things: &Section<'_>) -> Result<ForceRule> {
    let mut push = || {
        fields
            .get("force")
            .map(|force| {
                force.array("[0.5, 0], for east and north", |part| part.number(&(-*SPEED.end()..=*SPEED.end())))
            })
            .transpose()
    };
    let kind = match kind {
        "wind" => ForceKind::Wind(push()?),
        "current" => ForceKind::Current(push()?),
        "friction" => ForceKind::Friction(fields.optional_number("keeps", FRACTION)?),
        _ => ForceKind::Point {
            range: fields.optional_number("range", 1.0..=Point::LIMIT)?,
            pusher: things.optional_id(fields, "pusher", ThingId)?,
            puller: things.optional_id(fields, "puller", ThingId)?,
        },
    };
    if let ForceKind::Point { pusher: None, puller: None, .. } = kind {
        return Err(fields.error("this needs a kind of thing as its `pusher` or `puller`, as in pusher = \"fan\""));
    }
    Ok(ForceRule { kind, is_switched: fields.flag("switched", false)? })
}

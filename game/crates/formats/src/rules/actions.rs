//! `[actions.NAME]` and `[effects.NAME]`.

use world::Point;
use world::rules::{Action, ActionId, Effect, Goal, KeyId, Lighting, Movement, Plane, Response, ThingId, Triggers};

use super::fields::{Fields, Value};
use super::{AMOUNT, Reader, SPEED, TICKS};
use crate::Result;

const RESPONSES: [&str; 7] = ["move_floor", "move_ceiling", "stop", "light", "teleport", "summon", "exit"];
const GOALS: [(&str, Goal); 8] = [
    ("floor", Goal::Own(Plane::Floor)),
    ("ceiling", Goal::Own(Plane::Ceiling)),
    ("lowest_floor", Goal::Lowest(Plane::Floor)),
    ("highest_floor", Goal::Highest(Plane::Floor)),
    ("next_floor", Goal::NextAbove(Plane::Floor)),
    ("lowest_ceiling", Goal::Lowest(Plane::Ceiling)),
    ("highest_ceiling", Goal::Highest(Plane::Ceiling)),
    ("next_ceiling", Goal::NextAbove(Plane::Ceiling)),
];
const LIGHTINGS: [(&str, Lighting); 3] =
    [("blink", Lighting::Blink), ("flicker", Lighting::Flicker), ("glow", Lighting::Glow)];
/// How many actions one `also` after another may do.
const LONGEST_CHAIN: usize = 16;

impl<'a> Reader<'a, '_> {
    pub(super) fn actions(&mut self) -> Result<Vec<Action>> {
        let section = &self.sections.actions;
        let read = section.read(|_, fields| Ok((self.action(fields)?, fields.get("also"))))?;
        for (action, also) in &read {
            let mut chain = std::iter::successors(action.also, |id| read[id.0 as usize].0.also);
            if let Some(also) = also.filter(|_| chain.nth(LONGEST_CHAIN).is_some()) {
                return Err(
                    also.error(format!("`also` goes round in a circle, or on for more than {LONGEST_CHAIN} actions"))
                );
            }
        }
        Ok(read.into_iter().map(|(action, _)| action).collect())
    }

    fn action(&mut self, fields: &mut Fields<'a>) -> Result<Action> {
        let mut ways = [false; 3];
        for way in fields.get("on").into_iter().flat_map(Value::list) {
            ways[way.among("way to set an action off", &["use", "cross", "shot"])?] = true;
        }
        let response =
            match RESPONSES[fields.required("do", "\"move_ceiling\"")?.among("kind of action", &RESPONSES)?] {
                "move_floor" => Response::Move(self.movement(Plane::Floor, fields)?),
                "move_ceiling" => Response::Move(self.movement(Plane::Ceiling, fields)?),
                "stop" => Response::Stop,
                "light" => Response::Light(fields.required("light", "255")?.whole(&(0..=255))? as u8),
                "teleport" => Response::Teleport(self.sections.things.maybe(fields, "flash", ThingId)?),
                "summon" => Response::Summon(self.sections.things.maybe(fields, "flash", ThingId)?),
                _ => Response::Exit,
            };
        Ok(Action {
            triggers: Triggers { on_use: ways[0], on_cross: ways[1], on_shot: ways[2] },
            is_once: fields.flag("once", false)?,
            key: self.sections.keys.maybe(fields, "key", KeyId)?,
            is_for_monsters: fields.flag("monsters", false)?,
            response,
            message: fields.text("message", "")?,
            switch_sound: self.sound(fields, "switch_sound")?,
            also: self.sections.actions.maybe(fields, "also", ActionId)?,
        })
    }

    fn movement(&mut self, plane: Plane, fields: &mut Fields<'a>) -> Result<Movement> {
        let (repeats, wait) = (fields.flag("repeats", false)?, fields.maybe_whole("wait", TICKS)?);
        Ok(Movement {
            plane,
            goal: fields.get("to").map_or(Ok(Goal::Own(plane)), |goal| goal.choice("height", &GOALS))?,
            offset: fields.number("offset", -Point::LIMIT..=Point::LIMIT, 0.0)?,
            speed: fields.number("speed", 0.01..=*SPEED.end(), 2.0)?,
            wait: wait.or(repeats.then_some(0)).map(|ticks| ticks as u16),
            repeats,
            crush: fields.whole("crush", AMOUNT, 0)? as i32,
            sound: self.sound(fields, "sound")?,
            back_sound: self.sound(fields, "back_sound")?,
            stop_sound: self.sound(fields, "stop_sound")?,
        })
    }

    pub(super) fn effect(&mut self, fields: &mut Fields<'a>) -> Result<Effect> {
        Ok(Effect {
            damage: fields.whole("damage", AMOUNT, 0)? as i32,
            every: fields.whole("every", 1..=*TICKS.end(), 32)? as u16,
            sound: self.sound(fields, "sound")?,
            lighting: fields.get("light").map(|light| light.choice("kind of light", &LIGHTINGS)).transpose()?,
            dims: fields.whole("dims", 0..=255, 64)? as u8,
            period: fields.whole("period", 1..=*TICKS.end(), 35)? as u16,
        })
    }
}

//! `[actions.NAME]` and `[effects.NAME]`.

use world::Point;
use world::rules::{
    Action, ActionId, Brightness, Effect, EffectId, Exit, Goal, KeyId, Lighting, Model, Movement, NewEffect, Plane,
    Refloor, Response, Spread, ThingId, Triggers,
};

use super::fields::{Fields, Value};
use super::{AMOUNT, Reader, SHARE, SPEED, TICKS};
use crate::Result;

const RESPONSES: [&str; 11] = [
    "move_floor",
    "move_ceiling",
    "stop",
    "pause",
    "light",
    "effect",
    "teleport",
    "summon",
    "exit",
    "secret_exit",
    "scroll",
];
const GOALS: [(&str, Goal); 9] = [
    ("floor", Goal::Own(Plane::Floor)),
    ("ceiling", Goal::Own(Plane::Ceiling)),
    ("lowest_floor", Goal::Lowest(Plane::Floor)),
    ("highest_floor", Goal::Highest(Plane::Floor)),
    ("next_floor", Goal::NextAbove(Plane::Floor)),
    ("lowest_ceiling", Goal::Lowest(Plane::Ceiling)),
    ("highest_ceiling", Goal::Highest(Plane::Ceiling)),
    ("next_ceiling", Goal::NextAbove(Plane::Ceiling)),
    ("shortest_texture", Goal::ShortestTexture),
];
const LIGHTINGS: [(&str, Lighting); 4] = [
    ("blink", Lighting::Blink),
    ("flicker", Lighting::Flicker),
    ("glow", Lighting::Glow),
    ("falter", Lighting::Falter),
];
const MODELS: [(&str, Model); 2] = [("line", Model::Line), ("goal", Model::Goal)];
const NEW_EFFECTS: [(&str, NewEffect); 3] =
    [("keep", NewEffect::Keep), ("clear", NewEffect::Clear), ("copy", NewEffect::Copy)];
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
        fields.all("number");
        let mut ways = [false; 3];
        for way in fields.get("on").into_iter().flat_map(Value::list) {
            ways[way.among("way to set an action off", &["use", "cross", "shot"])?] = true;
        }
        let response =
            match RESPONSES[fields.required("do", "\"move_ceiling\"")?.among("kind of action", &RESPONSES)?] {
                "move_floor" => Response::Move(self.movement(Plane::Floor, fields)?),
                "move_ceiling" => Response::Move(self.movement(Plane::Ceiling, fields)?),
                "stop" => Response::Stop,
                "pause" => Response::Pause,
                "light" => Response::Light(brightness(fields.required("light", "255")?)?),
                "effect" => {
                    Response::Effect(EffectId(self.sections.effects.index(fields.required("effect", "\"blink\"")?)?))
                }
                "teleport" => Response::Teleport(
                    self.sections.things.maybe(fields, "flash", ThingId)?,
                    fields.whole("freezes", TICKS, 0)? as u16,
                ),
                "summon" => Response::Summon(self.sections.things.maybe(fields, "flash", ThingId)?),
                "scroll" => Response::Scroll(
                    fields.number("speed", -*SPEED.end()..=*SPEED.end(), 1.0)? * f64::from(world::TICKS_PER_SECOND),
                ),
                "secret_exit" => Response::Exit(Exit::Secret),
                _ => Response::Exit(Exit::Usual),
            };
        Ok(Action {
            triggers: Triggers { on_use: ways[0], on_cross: ways[1], on_shot: ways[2] },
            is_once: fields.flag("once", false)?,
            has_one_try: fields.flag("one_try", false)?,
            is_front_only: fields.flag("front_only", false)?,
            is_spent_from_back: fields.flag("spent_from_back", false)?,
            counts_in_place: fields.flag("in_place", false)?,
            reach: fields.maybe_number("reach", 1.0..=Action::USUAL_REACH)?,
            blocks_use: fields.flag("blocks_use", false)?,
            crosses_by_touch: fields.flag("by_touch", false)?,
            works_on_untagged: fields.flag("untagged", false)?,
            is_for_the_dead: fields.flag("dead", false)?,
            is_for_projectiles: fields.flag("projectiles", true)?,
            works_behind: fields.flag("behind", false)?,
            is_for_player: fields.flag("player", true)?,
            key: self.sections.keys.maybe(fields, "key", KeyId)?,
            is_for_monsters: fields.flag("monsters", false)?,
            response,
            message: self.words(fields, "message", "")?,
            switch_sound: self.sound(fields, "switch_sound")?,
            also: self.sections.actions.maybe(fields, "also", ActionId)?,
        })
    }

    fn movement(&mut self, plane: Plane, fields: &mut Fields<'a>) -> Result<Movement> {
        let (repeats, wait) = (fields.flag("repeats", false)?, fields.maybe_whole("wait", TICKS)?);
        let speeds = 0.01..=*SPEED.end();
        let speed = fields.number("speed", speeds.clone(), 2.0)?;
        let effect = fields.choice("effect", "thing to do with its effect", &NEW_EFFECTS)?.unwrap_or(NewEffect::Keep);
        Ok(Movement {
            plane,
            goal: fields.choice("to", "height", &GOALS)?.unwrap_or(Goal::Own(plane)),
            offset: fields.number("offset", -Point::LIMIT..=Point::LIMIT, 0.0)?,
            way: fields.choice("way", "way", &[("up", 1.0), ("down", -1.0)])?,
            jumps: fields.flag("jumps", false)?,
            speed,
            wait: wait.or(repeats.then_some(0)).map(|ticks| ticks as u16),
            home: fields.choice("back_to", "height", &GOALS)?,
            repeats,
            rest: fields.whole("rest", TICKS, 0)? as u16,
            reopens: fields.flag("reopens", true)?,
            reverses: fields.flag("reverses", false)?,
            crush: fields.whole("crush", AMOUNT, 0)? as i32,
            crush_speed: fields.number("crush_speed", speeds, speed)?,
            spread: fields.choice("spreads", "way to spread", &[("stairs", Spread::Stairs), ("ring", Spread::Ring)])?,
            refloor: (fields.choice("texture_from", "place to take a texture from", &MODELS)?)
                .map(|model| Refloor { model, effect }),
            sound: self.sound(fields, "sound")?,
            back_sound: self.sound(fields, "back_sound")?,
            stop_sound: self.sound(fields, "stop_sound")?,
            moving_sound: self.sound(fields, "moving_sound")?,
        })
    }

    pub(super) fn effect(&mut self, fields: &mut Fields<'a>) -> Result<Effect> {
        let (action, after) =
            (self.sections.actions.maybe(fields, "action", ActionId)?, fields.whole("after", TICKS, 0)?);
        let dims = match fields.get("dims") {
            Some(dims) if dims.text().is_ok() => dims.choice("depth", &[("to_dimmest", None)])?,
            dims => Some(dims.map_or(Ok(64), |dims| dims.whole(&(0..=255)))? as u8),
        };
        fields.all("number");
        Ok(Effect {
            damage: fields.whole("damage", AMOUNT, 0)? as i32,
            every: fields.whole("every", 1..=*TICKS.end(), 32)? as u16,
            leaks: fields.number("leaks", SHARE, 0.0)?,
            exits_at: fields.maybe_whole("exits_at", 1..=*AMOUNT.end())?.map(|health| health as i32),
            is_secret: fields.flag("secret", false)?,
            timer: action.map(|action| (action, after as u16)),
            sound: self.sound(fields, "sound")?,
            lighting: fields.choice("light", "kind of light", &LIGHTINGS)?,
            dims,
            period: fields.whole("period", 1..=*TICKS.end(), 35)? as u16,
            lit: fields.number("lit", SHARE, 0.5)?,
            is_in_step: fields.flag("in_step", true)?,
        })
    }
}

fn brightness(light: Value<'_>) -> Result<Brightness> {
    match light.text() {
        Ok(_) => light.choice("light", &[("brightest", Brightness::Brightest), ("dimmest", Brightness::Dimmest)]),
        Err(_) => Ok(Brightness::Level(light.whole(&(0..=255))? as u8)),
    }
}

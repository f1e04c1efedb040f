//! Reads `[actions.NAME]` and `[effects.NAME]`.

use world::Point;
use world::rules::{
    ActionBehaviour, ActionId, ActionRule, Activation, EffectChange, EffectId, ExitKind, FloorTextureChange,
    FloorTextureSource, HeightGoal, KeyId, LightEffect, LightTarget, MovementSpread, Plane, PlaneDirection,
    PlaneMovement, SectorEffect, ThingId, TimedAction,
};

use super::fields::{Fields, RuleValue};
use super::{AMOUNT, FRACTION, RulesReader, SPEED, TICKS, appearance};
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
const GOALS: [(&str, HeightGoal); 9] = [
    ("floor", HeightGoal::Own(Plane::Floor)),
    ("ceiling", HeightGoal::Own(Plane::Ceiling)),
    ("lowest_floor", HeightGoal::Lowest(Plane::Floor)),
    ("highest_floor", HeightGoal::Highest(Plane::Floor)),
    ("next_floor", HeightGoal::NextAbove(Plane::Floor)),
    ("lowest_ceiling", HeightGoal::Lowest(Plane::Ceiling)),
    ("highest_ceiling", HeightGoal::Highest(Plane::Ceiling)),
    ("next_ceiling", HeightGoal::NextAbove(Plane::Ceiling)),
    ("shortest_texture", HeightGoal::ShortestTexture),
];
const LIGHTINGS: [(&str, LightEffect); 4] = [
    ("blink", LightEffect::Blink),
    ("flicker", LightEffect::Flicker),
    ("glow", LightEffect::Glow),
    ("falter", LightEffect::Falter),
];
const MODELS: [(&str, FloorTextureSource); 2] =
    [("line", FloorTextureSource::Line), ("goal", FloorTextureSource::Goal)];
const NEW_EFFECTS: [(&str, EffectChange); 3] =
    [("keep", EffectChange::Keep), ("clear", EffectChange::Clear), ("copy", EffectChange::Copy)];
/// The most actions that a chain of `also` keys may run.
const MAX_ALSO_CHAIN: usize = 16;

impl<'a> RulesReader<'a, '_> {
    pub(super) fn actions(&mut self) -> Result<Vec<ActionRule>> {
        let section = &self.sections.actions;
        let read = section.read(|_, fields| Ok((self.action(fields)?, fields.get("also"))))?;
        for (action, also) in &read {
            let mut chain = std::iter::successors(action.chained_action, |id| read[id.0 as usize].0.chained_action);
            if let Some(also) = also.filter(|_| chain.nth(MAX_ALSO_CHAIN).is_some()) {
                return Err(
                    also.error(format!("`also` forms a loop, or a chain of more than {MAX_ALSO_CHAIN} actions"))
                );
            }
        }
        Ok(read.into_iter().map(|(action, _)| action).collect())
    }

    fn action(&mut self, fields: &mut Fields<'a>) -> Result<ActionRule> {
        fields.all("number");
        let mut ways = [false; 3];
        for way in fields.get("on").into_iter().flat_map(RuleValue::list) {
            ways[way.index_in("way to activate an action", &["use", "cross", "shot"])?] = true;
        }
        let kinds = [&RESPONSES[..], &appearance::KINDS].concat();
        let response = match kinds[fields.required("do", "\"move_ceiling\"")?.index_in("kind of action", &kinds)?] {
            "move_floor" => ActionBehaviour::Move(self.movement(Plane::Floor, fields)?),
            "move_ceiling" => ActionBehaviour::Move(self.movement(Plane::Ceiling, fields)?),
            "stop" => ActionBehaviour::Stop,
            "pause" => ActionBehaviour::Pause,
            "light" => ActionBehaviour::Light(brightness(fields.required("light", "255")?)?),
            "effect" => {
                ActionBehaviour::Effect(EffectId(self.sections.effects.index(fields.required("effect", "\"blink\"")?)?))
            }
            "teleport" => ActionBehaviour::Teleport {
                fog: self.sections.things.optional_id(fields, "flash", ThingId)?,
                freeze_ticks: fields.integer("freezes", TICKS, 0)? as u16,
            },
            "summon" => ActionBehaviour::Summon(self.sections.things.optional_id(fields, "flash", ThingId)?),
            "scroll" => ActionBehaviour::Scroll(
                fields.number("speed", -*SPEED.end()..=*SPEED.end(), 1.0)? * f64::from(world::TICKS_PER_SECOND),
            ),
            "secret_exit" => ActionBehaviour::Exit(ExitKind::Secret),
            "exit" => ActionBehaviour::Exit(ExitKind::Normal),
            kind => ActionBehaviour::Appearance(appearance::read(kind, fields)?),
        };
        Ok(ActionRule {
            activation: Activation { on_use: ways[0], on_cross: ways[1], on_shot: ways[2] },
            is_once: fields.flag("once", false)?,
            has_one_try: fields.flag("one_try", false)?,
            is_front_only: fields.flag("front_only", false)?,
            is_spent_from_back: fields.flag("spent_from_back", false)?,
            succeeds_without_change: fields.flag("in_place", false)?,
            use_range: fields.optional_number("reach", 1.0..=ActionRule::DEFAULT_USE_RANGE)?,
            blocks_use: fields.flag("blocks_use", false)?,
            crosses_by_touch: fields.flag("by_touch", false)?,
            works_on_untagged: fields.flag("untagged", false)?,
            is_for_the_dead: fields.flag("dead", false)?,
            is_for_projectiles: fields.flag("projectiles", true)?,
            targets_back_sector: fields.flag("behind", false)?,
            is_for_player: fields.flag("player", true)?,
            key: self.sections.keys.optional_id(fields, "key", KeyId)?,
            is_for_monsters: fields.flag("monsters", false)?,
            behaviour: response,
            message: self.player_text(fields, "message", "")?,
            switch_sound: self.sound(fields, "switch_sound")?,
            chained_action: self.sections.actions.optional_id(fields, "also", ActionId)?,
        })
    }

    fn movement(&mut self, plane: Plane, fields: &mut Fields<'a>) -> Result<PlaneMovement> {
        let repeats = fields.flag("repeats", false)?;
        let wait = fields.optional_integer("wait", TICKS)?;
        let speeds = 0.01..=*SPEED.end();
        let speed = fields.number("speed", speeds.clone(), 2.0)?;
        let effect =
            fields.choice("effect", "way to change the sector's effect", &NEW_EFFECTS)?.unwrap_or(EffectChange::Keep);
        Ok(PlaneMovement {
            plane,
            goal: fields.choice("to", "height", &GOALS)?.unwrap_or(HeightGoal::Own(plane)),
            offset: fields.number("offset", -Point::LIMIT..=Point::LIMIT, 0.0)?,
            direction: fields.choice(
                "way",
                "direction",
                &[("up", PlaneDirection::Up), ("down", PlaneDirection::Down)],
            )?,
            snaps_to_goal: fields.flag("jumps", false)?,
            speed,
            wait_ticks: wait.or(repeats.then_some(0)).map(|ticks| ticks as u16),
            return_goal: fields.choice("back_to", "height", &GOALS)?,
            repeats,
            rest_ticks: fields.integer("rest", TICKS, 0)? as u16,
            reopens: fields.flag("reopens", true)?,
            reverses: fields.flag("reverses", false)?,
            crush_damage: fields.integer("crush", AMOUNT, 0)? as i32,
            crush_speed: fields.number("crush_speed", speeds, speed)?,
            spread: fields.choice(
                "spreads",
                "way to spread",
                &[("stairs", MovementSpread::Stairs), ("ring", MovementSpread::Ring)],
            )?,
            texture_change: (fields.choice("texture_from", "place to take a texture from", &MODELS)?)
                .map(|model| FloorTextureChange { source: model, effect }),
            sound: self.sound(fields, "sound")?,
            back_sound: self.sound(fields, "back_sound")?,
            stop_sound: self.sound(fields, "stop_sound")?,
            moving_sound: self.sound(fields, "moving_sound")?,
        })
    }

    pub(super) fn effect(&mut self, fields: &mut Fields<'a>) -> Result<SectorEffect> {
        let action = self.sections.actions.optional_id(fields, "action", ActionId)?;
        let after = fields.integer("after", TICKS, 0)?;
        let dims = match fields.get("dims") {
            Some(dims) if dims.text().is_ok() => dims.choice("depth", &[("to_dimmest", None)])?,
            dims => Some(dims.map_or(Ok(64), |dims| dims.integer(&(0..=255)))? as u8),
        };
        fields.all("number");
        Ok(SectorEffect {
            damage: fields.integer("damage", AMOUNT, 0)? as i32,
            damage_interval: fields.integer("every", 1..=*TICKS.end(), 32)? as u16,
            leak_chance: fields.number("leaks", FRACTION, 0.0)?,
            exit_health: fields.optional_integer("exits_at", 1..=*AMOUNT.end())?.map(|health| health as i32),
            is_secret: fields.flag("secret", false)?,
            timer: action.map(|action| TimedAction { action, tick: after as u16 }),
            sound: self.sound(fields, "sound")?,
            lighting: fields.choice("light", "kind of light", &LIGHTINGS)?,
            dim_amount: dims,
            period: fields.integer("period", 1..=*TICKS.end(), 35)? as u16,
            lit_fraction: fields.number("lit", FRACTION, 0.5)?,
            is_synchronised: fields.flag("in_step", true)?,
        })
    }
}

fn brightness(light: RuleValue<'_>) -> Result<LightTarget> {
    match light.text() {
        Ok(_) => light.choice("light", &[("brightest", LightTarget::Brightest), ("dimmest", LightTarget::Dimmest)]),
        Err(_) => Ok(LightTarget::Level(light.integer(&(0..=255))? as u8)),
    }
}

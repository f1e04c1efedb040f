//! Reads `[actions.NAME]` and `[effects.NAME]`.

use world::Point;
use world::rules::{
    ActionBehaviour, ActionId, ActionRule, Activation, Compatibility, EffectChange, EffectId, ExitKind,
    FloorTextureChange, FloorTextureSource, HeightGoal, KeyId, LightEffect, LightTarget, Lock, MovementSpread, Plane,
    PlaneDirection, PlaneMovement, SectorEffect, TeleportKind, ThingId, TimedAction,
};

use super::behaviours::is_behaviour;
use super::fields::{Fields, RuleValue};
use super::{AMOUNT, COMPATIBILITY_LEVELS, FRACTION, RulesReader, SPEED, TICKS, appearance, forces};
use crate::{Result, fold_name};

const RESPONSES: [&str; 17] = [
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
    "change_floor",
    "light_effect",
    "scroll",
    "friction",
    "wind",
    "current",
    "point_force",
];
const GOALS: [(&str, HeightGoal); 13] = [
    ("floor", HeightGoal::Own(Plane::Floor)),
    ("ceiling", HeightGoal::Own(Plane::Ceiling)),
    ("lowest_floor", HeightGoal::Lowest(Plane::Floor)),
    ("highest_floor", HeightGoal::Highest(Plane::Floor)),
    ("next_floor", HeightGoal::NextAbove(Plane::Floor)),
    ("lowest_ceiling", HeightGoal::Lowest(Plane::Ceiling)),
    ("highest_ceiling", HeightGoal::Highest(Plane::Ceiling)),
    ("next_ceiling", HeightGoal::NextAbove(Plane::Ceiling)),
    ("next_lower_floor", HeightGoal::NextBelow(Plane::Floor)),
    ("next_lower_ceiling", HeightGoal::NextBelow(Plane::Ceiling)),
    ("shortest_texture", HeightGoal::ShortestTexture),
    ("shortest_upper_texture", HeightGoal::ShortestUpperTexture),
    ("line_floor", HeightGoal::LineFloor),
];
const LIGHTINGS: [(&str, LightEffect); 4] = [
    ("blink", LightEffect::Blink),
    ("flicker", LightEffect::Flicker),
    ("glow", LightEffect::Glow),
    ("falter", LightEffect::Falter),
];
const MODELS: [(&str, FloorTextureSource); 3] = [
    ("line", FloorTextureSource::Line),
    ("line_on_arrival", FloorTextureSource::LineOnArrival),
    ("goal", FloorTextureSource::Goal),
];
const SPREADS: [(&str, MovementSpread); 3] = [
    ("stairs", MovementSpread::Stairs),
    ("stairs_of_any_texture", MovementSpread::StairsOfAnyTexture),
    ("ring", MovementSpread::Ring),
];
const ARRIVALS: [(&str, TeleportKind); 4] = [
    ("at_rest", TeleportKind::ToThing),
    ("moving", TeleportKind::KeepingMotion),
    ("from_line", TeleportKind::ToLine { is_reversed: false }),
    ("from_back_of_line", TeleportKind::ToLine { is_reversed: true }),
];
const PLANES: [(&str, Plane); 2] = [("floor", Plane::Floor), ("ceiling", Plane::Ceiling)];
const EXITS: [(&str, ExitKind); 2] = [("normal", ExitKind::Normal), ("secret", ExitKind::Secret)];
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
        let port = numbering(fields)?;
        let mut ways = [false; 3];
        for way in fields.get("on").into_iter().flat_map(RuleValue::list) {
            ways[way.index_in("way to activate an action", &["use", "cross", "shot"])?] = true;
        }
        let name = fields.required("do", "\"move_ceiling\"")?;
        Ok(ActionRule {
            port,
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
            lock: self.lock(fields)?,
            is_for_monsters: fields.flag("monsters", false)?,
            message: self.player_text(fields, "message", "")?,
            switch_sound: self.sound(fields, "switch_sound")?,
            chained_action: self.sections.actions.optional_id(fields, "also", ActionId)?,
            // This comes last, because a plugin's behaviour takes all the keys that are left.
            behaviour: match is_behaviour(name) {
                true => ActionBehaviour::Plugin(self.behaviour_call(name, fields)?),
                false => self.behaviour(name, fields)?,
            },
        })
    }

    fn behaviour(&mut self, name: RuleValue<'a>, fields: &mut Fields<'a>) -> Result<ActionBehaviour> {
        let kinds = [&RESPONSES[..], &appearance::KINDS].concat();
        let kind = kinds[name.index_in("kind of action", &kinds)?];
        let sections = self.sections;
        let effect =
            |fields: &mut Fields<'a>| sections.effects.index(fields.required("effect", "\"blink\"")?).map(EffectId);
        Ok(match kind {
            "move_floor" => ActionBehaviour::Move(self.movement(Plane::Floor, fields)?),
            "move_ceiling" => ActionBehaviour::Move(self.movement(Plane::Ceiling, fields)?),
            "stop" => ActionBehaviour::Stop,
            "pause" => ActionBehaviour::Pause(fields.choice("plane", "plane", &PLANES)?),
            "change_floor" => match texture_change(fields)? {
                Some(change) => ActionBehaviour::ChangeFloor(change),
                None => return Err(fields.error("this needs `texture_from`, as in texture_from = \"line\"")),
            },
            "light" => ActionBehaviour::Light(brightness(fields.required("light", "255")?)?),
            "effect" => ActionBehaviour::Effect(effect(fields)?),
            "light_effect" => ActionBehaviour::LightEffect(effect(fields)?),
            "teleport" => ActionBehaviour::Teleport {
                kind: fields.choice("arrives", "way to arrive", &ARRIVALS)?.unwrap_or(TeleportKind::ToThing),
                fog: sections.things.optional_id(fields, "flash", ThingId)?,
                freeze_ticks: fields.integer("freezes", TICKS, 0)? as u16,
            },
            "summon" => ActionBehaviour::Summon(sections.things.optional_id(fields, "flash", ThingId)?),
            "exit" => ActionBehaviour::Exit(ExitKind::Normal),
            "secret_exit" => ActionBehaviour::Exit(ExitKind::Secret),
            "scroll" => ActionBehaviour::Scroll(forces::scroll(fields)?),
            "friction" | "wind" | "current" | "point_force" => {
                ActionBehaviour::Force(forces::force(kind, fields, &sections.things)?)
            }
            _ => ActionBehaviour::Appearance(appearance::read(kind, fields)?),
        })
    }

    fn lock(&self, fields: &mut Fields<'a>) -> Result<Option<Lock>> {
        let names = fields.named("key").into_iter().flat_map(RuleValue::list);
        let keys = names.map(|name| self.sections.keys.index(name).map(KeyId)).collect::<Result<Vec<_>>>()?;
        let takes_any = fields.flag("any_key", false)?;
        let is_exact = fields.flag("exact_key", false)?;
        let mut message = self.player_text(fields, "locked_message", "")?;
        if message.is_empty() {
            let messages = Vec::from_iter(keys.iter().map(|&key| self.located.rules[key].message.as_str()));
            message = messages.join(if takes_any { " / " } else { ". " });
        }
        Ok((!keys.is_empty()).then_some(Lock { keys, takes_any, is_exact, message }))
    }

    fn movement(&mut self, plane: Plane, fields: &mut Fields<'a>) -> Result<PlaneMovement> {
        let toggles = fields.flag("toggles", false)?;
        let repeats = fields.flag("repeats", false)? || toggles;
        let wait = fields.optional_integer("wait", TICKS)?;
        let speeds = 0.01..=*SPEED.end();
        let speed = match fields.get("speed") {
            Some(speed) if speed.text().is_ok_and(|text| fold_name(text) == "instant") => PlaneMovement::INSTANT,
            Some(speed) => speed.number(&speeds)?,
            None => 2.0,
        };
        Ok(PlaneMovement {
            plane,
            goal: fields.choice("to", "height", &GOALS)?.unwrap_or(HeightGoal::Own(plane)),
            fallback: fields.optional_number("or_to", -Point::LIMIT..=Point::LIMIT)?,
            offset: fields.number("offset", -Point::LIMIT..=Point::LIMIT, 0.0)?,
            direction: fields.choice(
                "way",
                "direction",
                &[("up", PlaneDirection::Up), ("down", PlaneDirection::Down)],
            )?,
            snaps_to_goal: fields.flag("jumps", false)?,
            speed,
            shares_sector: fields.flag("shares_sector", false)?,
            moves_both_planes: fields.flag("elevator", false)?,
            toggles,
            alternates: fields.flag("alternates", false)?,
            bounces: fields.flag("bounces", false)?,
            shuts: fields.flag("shuts", false)?,
            is_pausable: fields.flag("pausable", repeats)?,
            lights_tagged: fields.flag("lights_tagged", false)?,
            wait_ticks: wait.or(repeats.then_some(0)).map(|ticks| ticks as u16),
            return_goal: fields.choice("back_to", "height", &GOALS)?,
            repeats,
            rest_ticks: fields.integer("rest", TICKS, 0)? as u16,
            reopens: fields.flag("reopens", true)?,
            reverses: fields.flag("reverses", false)?,
            crush_damage: fields.integer("crush", AMOUNT, 0)? as i32,
            crush_speed: fields.number("crush_speed", speeds, speed)?,
            spread: fields.choice("spreads", "way to spread", &SPREADS)?,
            texture_change: texture_change(fields)?,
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
        Ok(SectorEffect {
            port: numbering(fields)?,
            damage: fields.integer("damage", AMOUNT, 0)? as i32,
            damage_interval: fields.integer("every", 1..=*TICKS.end(), 32)? as u16,
            leak_chance: fields.number("leaks", FRACTION, 0.0)?,
            exit_health: fields.optional_integer("exits_at", 1..=*AMOUNT.end())?.map(|health| health as i32),
            exit: fields.choice("exit", "kind of exit", &EXITS)?,
            kills_monsters: fields.flag("kills_monsters", false)?,
            enables_friction: fields.flag("friction", false)?,
            enables_pushers: fields.flag("pushers", false)?,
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

/// Requests the properties by which a WAD refers to an action or effect, which `Section` reads. Returns the port.
fn numbering(fields: &mut Fields<'_>) -> Result<Compatibility> {
    for key in ["number", "numbers", "bits"] {
        fields.all(key);
    }
    Ok(fields.choice("port", "port", &COMPATIBILITY_LEVELS)?.unwrap_or(Compatibility::Doom))
}

fn texture_change(fields: &mut Fields<'_>) -> Result<Option<FloorTextureChange>> {
    let effect = fields.choice("effect", "way to change the sector's effect", &NEW_EFFECTS)?;
    let source = fields.choice("texture_from", "place to take a texture from", &MODELS)?;
    let plane = fields.choice("texture_of", "plane", &PLANES)?.unwrap_or(Plane::Floor);
    Ok(source.map(|source| FloorTextureChange { plane, source, effect: effect.unwrap_or(EffectChange::Keep) }))
}

fn brightness(light: RuleValue<'_>) -> Result<LightTarget> {
    match light.text() {
        Ok(_) => light.choice("light", &[("brightest", LightTarget::Brightest), ("dimmest", LightTarget::Dimmest)]),
        Err(_) => Ok(LightTarget::Level(light.integer(&(0..=255))? as u8)),
    }
}

//! Reads a step's `do`: one action, or a list of them.

use std::ops::RangeInclusive;

use world::rules::{
    ActionId, ActionSpan, AttackId, Seek, Spawn, StateAction, StepAction, StepId, ThingId, WeaponAction,
};
use world::{Point, Tag, TypeRef};

use super::attacks::ATTACK_KINDS;
use super::behaviours::is_behaviour;
use super::conditions::{field_of_view, subject};
use super::fields::{Fields, RuleValue};
use super::{AMOUNT, DISTANCE, RulesReader, SPEED, TICKS};
use crate::name::unknown_name_message;
use crate::{Result, fold_name};

const FOR_THINGS: [&str; 13] = [
    "look",
    "chase",
    "face",
    "track",
    "follow",
    "seek",
    "find_tracer",
    "forget_tracer",
    "resurrect",
    "set_off",
    "turn",
    "halt",
    "die",
];
const FOR_WEAPONS: [&str; 7] = ["ready", "refire", "check_ammo", "lower", "raise", "use_ammo", "flash"];
/// Version 1 of the format allows these in a weapon's steps, where they do nothing.
const IGNORED_BY_WEAPONS: [&str; 6] = ["look", "chase", "face", "track", "follow", "set_off"];
const FOR_BOTH: [&str; 10] =
    ["attack", "spawn", "heal", "sound", "noise", "flags", "map_action", "jump", "skip", "remove"];
const MAX_ACTIONS_PER_STEP: usize = 64;
const DEGREES: RangeInclusive<f64> = -360.0..=360.0;
/// Stands for a state until all the states of its thing or weapon have been read.
const UNRESOLVED: StepId = StepId(0);

/// What a state machine belongs to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Performer {
    Thing,
    Weapon,
}

/// Where a step is written.
pub struct StepContext<'a, 'name> {
    pub performer: Performer,
    pub state: &'name str,
    /// Each action that names a state, by its index in the rules, with that name.
    pub destinations: &'name mut Vec<(usize, RuleValue<'a>)>,
}

impl<'a> RulesReader<'a, '_> {
    /// Reads a step's `do`. A lone name takes its parameters from the step's own table, so call this after the step's
    /// other properties have been read.
    pub(super) fn step_actions(
        &mut self,
        step: &mut Fields<'a>,
        context: &mut StepContext<'a, '_>,
    ) -> Result<ActionSpan> {
        let start = self.located.rules.step_actions.len() as u32;
        match step.named("do") {
            None => {}
            Some(name) if name.text().is_ok() => {
                // A step's `if` belongs to its `goto`, if it has one.
                let condition = step.named("if").filter(|_| step.get("goto").is_none());
                self.add_action(name, condition, step, context)?;
            }
            Some(list) if list.list().count() > MAX_ACTIONS_PER_STEP => {
                return Err(list.error(format!("a step can have {MAX_ACTIONS_PER_STEP} actions; use several steps")));
            }
            Some(list) => {
                for item in list.list() {
                    let is_name = item.text().is_ok();
                    let mut fields = Fields::new((!is_name).then_some(item))?.located_at(item);
                    let name = if is_name { item } else { fields.required("do", "\"face\"")? };
                    self.add_action(name, fields.get("if"), &mut fields, context)?;
                    fields.finish()?;
                }
            }
        }
        Ok(ActionSpan { start, end: self.located.rules.step_actions.len() as u32 })
    }

    fn add_action(
        &mut self,
        name: RuleValue<'a>,
        condition: Option<RuleValue<'a>>,
        fields: &mut Fields<'a>,
        context: &mut StepContext<'a, '_>,
    ) -> Result<()> {
        let condition = condition.map(|table| self.condition(table)).transpose()?;
        let mut action = self.state_action(name, fields, context)?;
        if action.destination_mut().is_some() {
            let state = fields.required("to", "\"chase\"")?;
            context.destinations.push((self.located.rules.step_actions.len(), state));
        }
        self.located.rules.step_actions.push(StepAction { action, condition });
        Ok(())
    }

    fn state_action(
        &mut self,
        value: RuleValue<'a>,
        fields: &mut Fields<'a>,
        context: &StepContext<'a, '_>,
    ) -> Result<StateAction> {
        let name = fold_name(value.text()?);
        let name = name.as_str();
        let is_weapon = context.performer == Performer::Weapon;
        if is_behaviour(value) {
            self.behaviour_call(value, fields).map(StateAction::Behaviour)
        } else if FOR_WEAPONS.contains(&name) && is_weapon {
            weapon_action(name, fields).map(StateAction::Weapon)
        } else if FOR_THINGS.contains(&name) && !is_weapon {
            self.thing_action(name, fields)
        } else if FOR_BOTH.contains(&name) {
            self.shared_action(name, fields)
        } else if ATTACK_KINDS.contains(&name) {
            self.attack_in_place(name, context.state, fields).map(StateAction::Attack)
        } else if FOR_WEAPONS.contains(&name) {
            Err(value.error(format!("only a weapon's steps can do {name:?}; remove it")))
        } else if IGNORED_BY_WEAPONS.contains(&name) {
            Ok(StateAction::Nothing)
        } else if FOR_THINGS.contains(&name) {
            Err(value.error(format!("only a thing's steps can do {name:?}; remove it")))
        } else {
            let own: &[&str] = if is_weapon { &FOR_WEAPONS } else { &FOR_THINGS };
            let known = own.iter().chain(&FOR_BOTH).chain(&ATTACK_KINDS).copied();
            Err(value.error(unknown_name_message("`do` action", name, known)))
        }
    }

    fn thing_action(&mut self, name: &str, fields: &mut Fields<'a>) -> Result<StateAction> {
        Ok(match name {
            "look" => StateAction::Look,
            "chase" => StateAction::Chase { gives_up: fields.flag("gives_up", false)? },
            "face" => StateAction::Face(subject(fields)?),
            "track" => StateAction::Track,
            "follow" => StateAction::Follow,
            "seek" => StateAction::Seek(Seek {
                turn: fields.number("turn", 0.0..=180.0, 15.0)?,
                snap: fields.number("snap", 0.0..=180.0, 0.0)?,
                speed: fields.optional_number("speed", SPEED)?,
            }),
            "find_tracer" => StateAction::FindTracer {
                range: fields.number("range", DISTANCE, 1280.0)?,
                field_of_view: field_of_view(fields)?,
            },
            "forget_tracer" => StateAction::ForgetTracer,
            "resurrect" => StateAction::Resurrect { then: UNRESOLVED, sound: self.sound(fields, "corpse_sound")? },
            "set_off" => StateAction::ActivateTrigger,
            "turn" => match fields.optional_number("angle", DEGREES)? {
                Some(angle) => StateAction::TurnTo(angle),
                None => StateAction::TurnBy(fields.required("by", "90")?.number(&DEGREES)?),
            },
            "halt" => StateAction::Halt,
            _ => StateAction::Die,
        })
    }

    fn shared_action(&mut self, name: &str, fields: &mut Fields<'a>) -> Result<StateAction> {
        Ok(match name {
            "attack" => {
                StateAction::Attack(AttackId(self.sections.attacks.index(fields.required("name", "\"spit\"")?)?))
            }
            "spawn" => StateAction::Spawn(self.spawn_action(fields)?),
            "heal" => StateAction::Heal(fields.required("amount", "10")?.integer(&AMOUNT)? as i32),
            "sound" => {
                let name = fields.required("name", "\"growl\"")?;
                let sound = self.sound(fields, "name")?.ok_or_else(|| name.error("name at least one sound"))?;
                StateAction::Sound { sound, is_loud: fields.flag("loud", false)? }
            }
            "noise" => StateAction::Noise(fields.number("range", DISTANCE, 1024.0)?),
            "flags" => StateAction::ChangeFlags {
                set: self.flag_list(fields, "set")?,
                clear: self.flag_list(fields, "clear")?,
            },
            "map_action" => self.map_action(fields)?,
            "jump" => StateAction::Jump(UNRESOLVED),
            "skip" => StateAction::Skip,
            _ => StateAction::Remove,
        })
    }

    fn spawn_action(&mut self, fields: &mut Fields<'a>) -> Result<Spawn> {
        let mut vector = |key: &'static str, limit: f64| match fields.get(key) {
            Some(list) => list.array("[ahead, left, up]", |part| Ok(part.number(&(-limit..=limit))? as f32)),
            None => Ok([0.0; 3]),
        };
        Ok(Spawn {
            offset: vector("offset", Point::LIMIT)?,
            velocity: vector("velocity", *SPEED.end())?,
            thing: ThingId(self.sections.things.index(fields.required("thing", "\"spark\"")?)?),
            count: fields.integer("count", 1..=100, 1)? as u16,
            turn: fields.number("turn", DEGREES, 0.0)?,
            clear: self.flag_list(fields, "clear")?,
            takes_side: fields.flag("same_side", true)?,
            is_at_target: fields.flag("at_target", false)?,
        })
    }

    /// A number that no action has does nothing, as on a map's line.
    fn map_action(&mut self, fields: &mut Fields<'a>) -> Result<StateAction> {
        let value = fields.required("action", "\"door\"")?;
        let action = match value.text() {
            Ok(_) => Some(ActionId(self.sections.actions.index(value)?)),
            Err(_) => self.located.rules.action_kinds.get(&TypeRef::Number(value.integer(&TICKS)? as u16)).copied(),
        };
        let tag = fields.optional_integer("tag", TICKS)?.map(Tag);
        let is_switch = fields.flag("as_switch", false)?;
        Ok(action.map_or(StateAction::Nothing, |action| StateAction::MapAction { action, tag, is_switch }))
    }
}

fn weapon_action(name: &str, fields: &mut Fields<'_>) -> Result<WeaponAction> {
    Ok(match name {
        "ready" => WeaponAction::Ready,
        "refire" => WeaponAction::Refire,
        "check_ammo" => WeaponAction::CheckAmmo,
        "lower" => WeaponAction::Lower,
        "raise" => WeaponAction::Raise,
        "use_ammo" => {
            let limit = f64::from(*AMOUNT.end());
            WeaponAction::UseAmmo(fields.optional_number("amount", -limit..=limit)?.map(|amount| amount as i32))
        }
        _ => WeaponAction::Flash(UNRESOLVED),
    })
}

/// The numbers that the `map_action` actions in a `states` table give.
pub(super) fn numbered_map_actions(states: RuleValue<'_>) -> Result<Vec<TypeRef>> {
    let mut numbers = Vec::new();
    for (_, _, state) in states.entries()? {
        for step in state.list() {
            let listed = Fields::new([step])?.get("do").into_iter().flat_map(RuleValue::list);
            for table in listed.chain([step]).filter(|item| item.text().is_err()) {
                let number = Fields::new([table])?.get("action").and_then(|action| action.integer(&TICKS).ok());
                numbers.extend(number.map(|number| TypeRef::Number(number as u16)));
            }
        }
    }
    Ok(numbers)
}

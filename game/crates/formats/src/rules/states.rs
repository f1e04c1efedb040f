//! Reads the states of things and weapons. A state is a named list of steps.

use std::collections::{BTreeMap, BTreeSet};

use world::rules::{
    AttackId, JumpCondition, NamedState, StateAction, StateNames, StateStep, StepId, StepLight, ThingId,
};

use super::behaviours::{has_hooks, is_behaviour};
use super::fields::{Fields, RuleValue};
use super::{FRACTION, RulesReader, TICKS};
use crate::name::unknown_name_message;
use crate::{Result, fold_name};

const MAX_STEPS: usize = 1 << 20;
const STATE_ACTIONS: [(&str, StateAction); 6] = [
    ("look", StateAction::Look),
    ("chase", StateAction::Chase),
    ("face", StateAction::FaceTarget),
    ("track", StateAction::Track),
    ("follow", StateAction::Follow),
    ("set_off", StateAction::ActivateTrigger),
];

/// What happens after the last step of a state.
#[derive(Clone, Copy)]
pub enum StateEnd {
    Loop,
    /// Go to `chase`, or else to `idle`. With neither state, go to the step after all the states, which begins the
    /// thing's default idle loop.
    Resume,
    /// There is no next step.
    Stop,
}

/// A `goto` whose target is looked up after all the states have been read.
struct PendingJump<'a> {
    step: usize,
    state: RuleValue<'a>,
    condition: Option<JumpCondition>,
}

/// The states that the simulation enters by itself. Any other must be reached by a `goto`.
pub type BuiltInStates = &'static [(&'static str, StateEnd)];

impl<'a> RulesReader<'a, '_> {
    /// Reads the states of a thing or a weapon. A table's state replaces a state of the same name inherited through
    /// `like`.
    pub(super) fn states(
        &mut self,
        fields: &mut Fields<'a>,
        sprite: Option<RuleValue<'a>>,
        known: BuiltInStates,
        others: StateEnd,
    ) -> Result<StateNames> {
        let earlier_behaviours = self.located.rules.behaviours.len();
        let mut written = BTreeMap::new();
        let flash_sprite = fields.get("flash_sprite");
        for layer in fields.all("states").into_iter().rev() {
            written.extend(layer.entries()?.into_iter().map(|(name, span, steps)| (name, (span, steps))));
        }
        let mut spans = BTreeMap::new();
        let mut jumps = Vec::new();
        for (name, (_, list)) in &written {
            let first = self.located.rules.steps.len();
            for step in list.list() {
                self.add_steps(step, [sprite, flash_sprite], &mut jumps)?;
            }
            let count = self.located.rules.steps.len() - first;
            if count > 0 {
                spans.insert(name.clone(), (StepId(first as u32), first + count - 1));
            }
        }
        let after_all = StepId(self.located.rules.steps.len() as u32);
        for (name, &(first, last)) in &spans {
            let end = known.iter().find(|(own, _)| own == name).map_or(others, |(_, end)| *end);
            self.located.rules.steps[last].next = match end {
                StateEnd::Loop => Some(first),
                StateEnd::Resume => Some(spans.get("chase").or(spans.get("idle")).map_or(after_all, |work| work.0)),
                StateEnd::Stop => None,
            };
        }
        let mut reached = BTreeSet::from_iter(known.iter().map(|(name, _)| name.to_string()));
        for PendingJump { step, state, condition } in jumps {
            let name = fold_name(state.text()?);
            let step = &mut self.located.rules.steps[step];
            let unknown = || state.error(unknown_name_message("state", &name, spans.keys().map(String::as_str)));
            let &(first, _) = spans.get(&name).ok_or_else(unknown)?;
            match condition {
                Some(condition) => step.jump = Some((first, condition)),
                None => step.next = Some(first),
            }
            reached.insert(name);
        }
        // A behaviour can enter any state by its name.
        let has_behaviours = self.located.rules.behaviours.len() > earlier_behaviours || has_hooks(fields);
        if let Some(name) = spans.keys().find(|&name| !has_behaviours && !reached.contains(name)) {
            let (span, list) = &written[name];
            let hint = unknown_name_message("state", name, known.iter().map(|(name, _)| *name));
            return Err(list.text.error(
                span.clone(),
                format!("this state is never used: no `goto` leads here, and among the built-in states {hint}"),
            ));
        }
        let states =
            spans.into_iter().map(|(name, (first, last))| NamedState { name, steps: first.0..last as u32 + 1 });
        Ok(StateNames(states.collect()))
    }

    /// Reads one step table, and adds a step for each of its frame letters.
    fn add_steps(
        &mut self,
        value: RuleValue<'a>,
        [sprite, flash_sprite]: [Option<RuleValue<'a>>; 2],
        jumps: &mut Vec<PendingJump<'a>>,
    ) -> Result<()> {
        let mut fields = Fields::new([value])?;
        let sprite = fields.get("sprite").or(sprite);
        let letters = fields.get("frames");
        let ticks = fields.optional_integer("ticks", TICKS)?.map(|ticks| ticks as u16);
        let flash = fields.get("flash").map(|letter| {
            let sprite = flash_sprite
                .or(sprite)
                .ok_or_else(|| letter.error("this flash has no `flash_sprite`; give the weapon one"))?;
            match *letter.text()?.as_bytes() {
                [only @ b'A'..=b'z'] => self.frame(sprite, letter, only.into()),
                _ => Err(letter.error("a flash is one letter, as in \"A\"")),
            }
        });
        let light = fields.get("light");
        let step = StateStep {
            flash: flash.transpose()?,
            light: self.light(light)?.map(|rule| StepLight { rule, fade: None }),
            is_bright: fields.flag("bright", false)?,
            ticks: ticks.or(letters.is_none().then_some(0)),
            action: fields
                .get("do")
                .filter(|&name| !is_behaviour(name))
                .map(|name| name.choice("`do` action", &STATE_ACTIONS))
                .transpose()?,
            attack: self.sections.attacks.optional_id(&mut fields, "attack", AttackId)?,
            sound: self.sound(&mut fields, "sound")?,
            spawn: self.sections.things.optional_id(&mut fields, "spawn", ThingId)?,
            shield: fields.number("shield", FRACTION, 0.0)?,
            ..StateStep::default()
        };
        let first_step = self.located.rules.steps.len() as u32;
        match (letters, sprite) {
            (Some(letters), None) => {
                return Err(letters.error("these frames have no `sprite`; give the thing or this step one"));
            }
            (Some(letters), Some(sprite)) => self.add_frames(step, sprite, Some(letters))?,
            (None, _) => self.add_step(step, value)?,
        }
        if light.is_some() {
            self.steps_with_light_property.extend((first_step..self.located.rules.steps.len() as u32).map(StepId));
        }
        let goto = fields.get("goto");
        let chance = fields.optional_number("chance", FRACTION)?;
        let condition = fields
            .choice("if", "condition", &[("firing", JumpCondition::Firing)])?
            .or(chance.map(JumpCondition::Chance));
        if goto.is_none() && condition.is_some() {
            fields.required("goto", "\"chase\"")?;
        }
        if let Some(state) = goto {
            jumps.push(PendingJump { step: self.located.rules.steps.len() - 1, state, condition });
        }
        if let Some(name) = fields.get("do").filter(|&name| is_behaviour(name)) {
            let action = Some(StateAction::Behaviour(self.behaviour_call(name, &mut fields)?));
            for step in &mut self.located.rules.steps[first_step as usize..] {
                step.action = action;
            }
        }
        fields.finish()
    }

    pub(super) fn add_frames(
        &mut self,
        step: StateStep,
        sprite: RuleValue<'a>,
        letters: Option<RuleValue<'a>>,
    ) -> Result<()> {
        let text = letters.map_or(Ok("A"), RuleValue::text)?;
        if let Some(letters) =
            letters.filter(|_| text.is_empty() || !text.chars().all(|letter| ('A'..='z').contains(&letter)))
        {
            return Err(letters.error("frames are letters with nothing between them, as in \"ABCD\""));
        }
        for letter in text.chars() {
            let frame = Some(self.frame(sprite, letters.unwrap_or(sprite), letter)?);
            self.add_step(StateStep { frame, ..step }, sprite)?;
        }
        Ok(())
    }

    /// Adds a step whose `next` is the step that will be added after it.
    pub(super) fn add_step(&mut self, step: StateStep, place: RuleValue<'_>) -> Result<()> {
        let steps = &mut self.located.rules.steps;
        steps.push(StateStep { next: Some(StepId(steps.len() as u32 + 1)), ..step });
        if steps.len() > MAX_STEPS {
            return Err(place.error(format!("the rules pass the limit of {MAX_STEPS} steps in all")));
        }
        Ok(())
    }
}

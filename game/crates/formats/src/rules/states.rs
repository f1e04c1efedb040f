//! Reads the states of things and weapons. A state is a named list of steps.

use std::collections::{BTreeMap, BTreeSet};

use world::rules::{
    AttackId, FrameName, JumpCondition, NamedState, StateAction, StateNames, StateStep, StepId, StepLight, ThingId,
};

use super::behaviours::has_hooks;
use super::fields::{Fields, RuleValue};
use super::state_actions::{Performer, StepContext};
use super::{FRACTION, RulesReader, TICKS};
use crate::name::unknown_name_message;
use crate::{Result, fold_name};

const MAX_STEPS: usize = 1 << 20;
const MAX_WALK_SPEED: f64 = 64.0;
/// The states that the simulation enters by itself. Any other must be reached by a `goto` or an action.
const THING_STATES: &[(&str, StateEnd)] = &[
    ("idle", StateEnd::Loop),
    ("chase", StateEnd::Loop),
    ("melee", StateEnd::Resume),
    ("missile", StateEnd::Resume),
    ("pain", StateEnd::Resume),
    ("crash", StateEnd::Resume),
    ("death", StateEnd::Stop),
    ("burst", StateEnd::Stop),
    ("crushed", StateEnd::Stop),
    ("heal", StateEnd::Resume),
    ("revive", StateEnd::Resume),
];
const WEAPON_STATES: &[(&str, StateEnd)] =
    &[("ready", StateEnd::Loop), ("fire", StateEnd::Stop), ("lower", StateEnd::Stop), ("raise", StateEnd::Stop)];

/// What happens after the last step of a state.
#[derive(Clone, Copy)]
enum StateEnd {
    Loop,
    /// Go to `chase`, or else to `idle`. With neither state, go to the step after all the states, which begins the
    /// thing's default idle loop.
    Resume,
    /// There is no next step.
    Stop,
}

/// What a step takes from its thing or weapon, unless it gives its own.
struct StepDefaults<'a> {
    sprite: Option<RuleValue<'a>>,
    flash_sprite: Option<RuleValue<'a>>,
    speed: f64,
}

/// A `goto` whose target is looked up after all the states have been read.
struct PendingJump<'a> {
    step: usize,
    state: RuleValue<'a>,
    condition: Option<JumpCondition>,
}

impl<'a> RulesReader<'a, '_> {
    /// Reads the states of a thing or a weapon. A table's state replaces a state of the same name inherited through
    /// `like`.
    pub(super) fn states(
        &mut self,
        fields: &mut Fields<'a>,
        sprite: Option<RuleValue<'a>>,
        performer: Performer,
    ) -> Result<StateNames> {
        let earlier_behaviours = self.located.rules.behaviours.len();
        let (known, others) = match performer {
            Performer::Thing => (THING_STATES, StateEnd::Resume),
            Performer::Weapon => (WEAPON_STATES, StateEnd::Stop),
        };
        let speed =
            if performer == Performer::Thing { fields.number("speed", 0.0..=MAX_WALK_SPEED, 0.0)? } else { 0.0 };
        let mut written = BTreeMap::new();
        let flash_sprite = fields.get("flash_sprite");
        for layer in fields.all("states").into_iter().rev() {
            written.extend(layer.entries()?.into_iter().map(|(name, span, steps)| (name, (span, steps))));
        }
        let mut spans = BTreeMap::new();
        let mut jumps = Vec::new();
        let mut destinations = Vec::new();
        for (name, (_, list)) in &written {
            let first = self.located.rules.steps.len();
            for step in list.list() {
                let context = StepContext { performer, state: name, destinations: &mut destinations };
                self.add_steps(step, StepDefaults { sprite, flash_sprite, speed }, context, &mut jumps)?;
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
        let mut first_step_of = |state: RuleValue<'_>| {
            let name = fold_name(state.text()?);
            let unknown = || state.error(unknown_name_message("state", &name, spans.keys().map(String::as_str)));
            let &(first, _) = spans.get(&name).ok_or_else(unknown)?;
            reached.insert(name);
            Ok(first)
        };
        for PendingJump { step, state, condition } in jumps {
            let step = &mut self.located.rules.steps[step];
            match condition {
                Some(condition) => step.jump = Some((first_step_of(state)?, condition)),
                None => step.next = Some(first_step_of(state)?),
            }
        }
        for (index, state) in destinations {
            if let Some(step) = self.located.rules.step_actions[index].action.destination_mut() {
                *step = first_step_of(state)?;
            }
        }
        // A table may replace the only state that led to an inherited one.
        let own_states = fields.own("states").map(RuleValue::entries).transpose()?.unwrap_or_default();
        let mut own_names = own_states.iter().map(|(name, _, _)| name);
        // A behaviour can enter any state by its name.
        let has_behaviours = self.located.rules.behaviours.len() > earlier_behaviours || has_hooks(fields);
        if let Some(name) =
            own_names.find(|&name| !has_behaviours && spans.contains_key(name) && !reached.contains(name))
        {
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
        StepDefaults { sprite, flash_sprite, speed }: StepDefaults<'a>,
        mut context: StepContext<'a, '_>,
        jumps: &mut Vec<PendingJump<'a>>,
    ) -> Result<()> {
        let mut fields = Fields::new([value])?;
        let sprite = fields.get("sprite").or(sprite);
        let letters = fields.get("frames");
        let ticks = match fields.get("ticks") {
            Some(word) if word.text() == Ok("forever") => None,
            Some(number) => Some(number.integer(&TICKS)? as u16),
            None => letters.is_none().then_some(0),
        };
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
        let shift = fields.get("shift").map_or(Ok([0.0; 2]), |shift| shift.pair(&(-1000.0..=1000.0)))?;
        let own_speed = fields.optional_number("walks", -MAX_WALK_SPEED..=MAX_WALK_SPEED)?;
        let goto = fields.get("goto");
        let condition = jump_condition(&mut fields, goto.is_some())?;
        let mut step = StateStep {
            shift: shift.map(|pixels| pixels as i16),
            hurries: fields.flag("hurries", false)?,
            flash: flash.transpose()?,
            light: self.light(light)?.map(|rule| StepLight { rule, fade: None }),
            is_bright: fields.flag("bright", false)?,
            ticks,
            attack: self.sections.attacks.optional_id(&mut fields, "attack", AttackId)?,
            sound: self.sound(&mut fields, "sound")?,
            spawn: self.sections.things.optional_id(&mut fields, "spawn", ThingId)?,
            pickup: self.sections.things.optional_id(&mut fields, "gives_as", ThingId)?,
            shield: fields.number("shield", FRACTION, 0.0)?,
            ..StateStep::default()
        };
        step.actions = self.step_actions(&mut fields, &mut context)?;
        let chases = self.located.rules.actions_of(&step).any(|action| matches!(action, StateAction::Chase { .. }));
        step.walk_speed = chases.then_some(own_speed.unwrap_or(speed));
        step.walks_at_once = chases && own_speed.is_some() && ticks == Some(0);
        if self.located.rules.actions_of(&step).any(StateAction::drives_weapon) {
            // A step that lasted for ever would leave the weapon stuck.
            step.ticks = step.ticks.or(Some(1));
        }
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
        if let Some(state) = goto {
            jumps.push(PendingJump { step: self.located.rules.steps.len() - 1, state, condition });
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
            let frame = self.frame(sprite, letters.unwrap_or(sprite), letter)?;
            let is_bright = step.is_bright || self.bright_frames.contains(&self.located.rules[frame]);
            self.add_step(StateStep { frame: Some(frame), is_bright, ..step }, sprite)?;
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

/// Reads the condition of a step's `goto`. Without a `goto`, an `if` table belongs to the step's action.
fn jump_condition(fields: &mut Fields<'_>, has_goto: bool) -> Result<Option<JumpCondition>> {
    let chance = fields.optional_number("chance", FRACTION)?.map(JumpCondition::Chance);
    let is_lone_action = !has_goto && fields.get("do").is_some_and(|action| action.text().is_ok());
    let condition = match fields.named("if") {
        Some(name) if is_lone_action && name.text().is_ok() => {
            return Err(name.error("an action's `if` is a table, as in if = { in_sight = true }"));
        }
        Some(name) if name.text().is_ok() => Some(name.choice("condition", &[("firing", JumpCondition::Firing)])?),
        Some(table) if !is_lone_action => {
            let example = "{ do = \"jump\", to = \"chase\", if = { health_below = 20 } }";
            return Err(table.error(format!("an `if` table belongs beside the name of one action, as in {example}")));
        }
        _ => chance,
    };
    if let Some(chance) = fields.get("chance").filter(|_| is_lone_action) {
        return Err(chance.error("this `chance` needs a `goto`; for the action's chance, write if = { chance = 0.5 }"));
    }
    if condition.is_some() {
        fields.required("goto", "\"chase\"")?;
    }
    Ok(condition)
}

/// Reads the top-level `bright_frames` tables, such as `{ torch = "AB" }`.
pub(super) fn bright_frames(tables: Vec<RuleValue<'_>>) -> Result<BTreeSet<FrameName>> {
    let mut frames = BTreeSet::new();
    for table in tables {
        for (sprite, _, letters) in table.entries()? {
            let frame = |letter: char| FrameName { sprite: sprite.clone(), letter: letter.to_ascii_lowercase() };
            frames.extend(letters.text()?.chars().map(frame));
        }
    }
    Ok(frames)
}

//! States: named lists of steps, for things and for weapons.

use std::collections::{BTreeMap, BTreeSet};

use world::rules::{AttackId, Condition, Deed, NamedState, StateNames, Step, StepId, ThingId};

use super::fields::{Fields, Value};
use super::{Reader, SHARE, TICKS};
use crate::name::offer;
use crate::{Result, fold};

const MOST_STEPS: usize = 1 << 20;
const DEEDS: [(&str, Deed); 6] = [
    ("look", Deed::Look),
    ("chase", Deed::Chase),
    ("face", Deed::Face),
    ("track", Deed::Track),
    ("follow", Deed::Follow),
    ("set_off", Deed::SetOff),
];

/// Where a state leads when its last step is over.
#[derive(Clone, Copy)]
pub enum End {
    Loop,
    /// To `chase`, or else `idle`; or with neither, to the step after all the states, which is the thing's plain loop.
    BackToWork,
    /// Off the end.
    Stop,
}

/// The states that the simulation enters by itself. Any other must be reached by a `goto`.
pub type Known = &'static [(&'static str, End)];

impl<'a> Reader<'a, '_> {
    /// Reads a thing's or a weapon's states. A state in a table takes the place of one in the table that it is like.
    pub(super) fn states(
        &mut self,
        fields: &mut Fields<'a>,
        sprite: Option<Value<'a>>,
        known: Known,
        others: End,
    ) -> Result<StateNames> {
        let (mut written, flash_sprite) = (BTreeMap::new(), fields.get("flash_sprite"));
        for layer in fields.all("states").into_iter().rev() {
            written.extend(layer.entries()?.into_iter().map(|(name, span, steps)| (name, (span, steps))));
        }
        let (mut spans, mut jumps) = (BTreeMap::new(), Vec::new());
        for (name, (_, list)) in &written {
            let first = self.placed.rules.steps.len();
            for step in list.list() {
                self.add_steps(step, [sprite, flash_sprite], &mut jumps)?;
            }
            let count = self.placed.rules.steps.len() - first;
            spans.extend((count > 0).then(|| (name.clone(), (StepId(first as u32), first + count - 1))));
        }
        let after_all = StepId(self.placed.rules.steps.len() as u32);
        for (name, &(first, last)) in &spans {
            let end = known.iter().find(|(own, _)| own == name).map_or(others, |(_, end)| *end);
            self.placed.rules.steps[last].next = match end {
                End::Loop => Some(first),
                End::BackToWork => Some(spans.get("chase").or(spans.get("idle")).map_or(after_all, |work| work.0)),
                End::Stop => None,
            };
        }
        let mut reached = BTreeSet::from_iter(known.iter().map(|(name, _)| name.to_string()));
        for (step, state, condition) in jumps {
            let (name, step) = (fold(state.text()?), &mut self.placed.rules.steps[step]);
            let unknown = || state.error(offer("state", &name, spans.keys().map(String::as_str)));
            let &(first, _) = spans.get(&name).ok_or_else(unknown)?;
            match condition {
                Some(condition) => step.jump = Some((first, condition)),
                None => step.next = Some(first),
            }
            reached.insert(name);
        }
        if let Some(name) = spans.keys().find(|&name| !reached.contains(name)) {
            let ((span, list), hint) = (&written[name], offer("state", name, known.iter().map(|(name, _)| *name)));
            return Err(list.text.error(span.clone(), format!("no `goto` leads here, and in the engine {hint}")));
        }
        let states =
            spans.into_iter().map(|(name, (first, last))| NamedState { name, steps: first.0..last as u32 + 1 });
        Ok(StateNames(states.collect()))
    }

    /// One for each of its letters.
    fn add_steps(
        &mut self,
        value: Value<'a>,
        [sprite, flash_sprite]: [Option<Value<'a>>; 2],
        jumps: &mut Vec<(usize, Value<'a>, Option<Condition>)>,
    ) -> Result<()> {
        let mut fields = Fields::new([value])?;
        let (sprite, letters) = (fields.get("sprite").or(sprite), fields.get("frames"));
        let ticks = fields.maybe_whole("ticks", TICKS)?.map(|ticks| ticks as u16);
        let flash = fields.get("flash").map(|letter| {
            let sprite = flash_sprite
                .or(sprite)
                .ok_or_else(|| letter.error("this flash has no `flash_sprite`; give the weapon one"))?;
            match *letter.text()?.as_bytes() {
                [only @ b'A'..=b'z'] => self.frame(sprite, letter, only.into()),
                _ => Err(letter.error("a flash is one letter, as in \"A\"")),
            }
        });
        let step = Step {
            flash: flash.transpose()?,
            is_bright: fields.flag("bright", false)?,
            ticks: ticks.or(letters.is_none().then_some(0)),
            deed: fields.get("do").map(|deed| deed.choice("deed", &DEEDS)).transpose()?,
            attack: self.sections.attacks.maybe(&mut fields, "attack", AttackId)?,
            sound: self.sound(&mut fields, "sound")?,
            spawn: self.sections.things.maybe(&mut fields, "spawn", ThingId)?,
            shield: fields.number("shield", SHARE, 0.0)?,
            ..Step::default()
        };
        match (letters, sprite) {
            (Some(letters), None) => {
                return Err(letters.error("these frames have no `sprite`; give the thing or this step one"));
            }
            (Some(letters), Some(sprite)) => self.add_frames(step, sprite, Some(letters))?,
            (None, _) => self.add_step(step, value)?,
        }
        let (goto, chance) = (fields.get("goto"), fields.maybe_number("chance", SHARE)?);
        let condition =
            fields.choice("if", "condition", &[("firing", Condition::Firing)])?.or(chance.map(Condition::Chance));
        if goto.is_none() && condition.is_some() {
            fields.required("goto", "\"chase\"")?;
        }
        jumps.extend(goto.map(|state| (self.placed.rules.steps.len() - 1, state, condition)));
        fields.finish()
    }

    pub(super) fn add_frames(&mut self, step: Step, sprite: Value<'a>, letters: Option<Value<'a>>) -> Result<()> {
        let text = letters.map_or(Ok("A"), Value::text)?;
        if let Some(letters) =
            letters.filter(|_| text.is_empty() || !text.chars().all(|letter| ('A'..='z').contains(&letter)))
        {
            return Err(letters.error("frames are letters with nothing between them, as in \"ABCD\""));
        }
        text.chars().try_for_each(|letter| {
            let frame = Some(self.frame(sprite, letters.unwrap_or(sprite), letter)?);
            self.add_step(Step { frame, ..step }, sprite)
        })
    }

    /// It leads to whichever is added next.
    pub(super) fn add_step(&mut self, step: Step, place: Value<'_>) -> Result<()> {
        let steps = &mut self.placed.rules.steps;
        steps.push(Step { next: Some(StepId(steps.len() as u32 + 1)), ..step });
        let refusal = || place.error(format!("the rules pass the limit of {MOST_STEPS} steps in all"));
        (steps.len() <= MOST_STEPS).then_some(()).ok_or_else(refusal)
    }
}

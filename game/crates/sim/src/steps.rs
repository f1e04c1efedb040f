//! Takes things and weapons through their states, a step at a time.

use world::Rules;
use world::rules::{Condition, Deed, Step, StepId};

use crate::Sim;
use crate::random::Random;

/// In one tick, so that a loop of steps that take no time cannot hang the game.
pub const MOST_STEPS: usize = 32;

/// A step is begun on its owner's own turn, never on being entered, so one death sets off the next without recursion.
#[derive(Clone, Copy, Debug)]
pub struct Cursor {
    /// `None` once it has run off the end.
    pub step: Option<StepId>,
    pub has_begun: bool,
    /// Ticks until the step begins or ends. With none, it never does.
    pub left: Option<u16>,
}

impl Cursor {
    pub fn at(step: Option<StepId>) -> Self {
        Self { step, has_begun: false, left: Some(0) }
    }

    pub fn delay(&mut self, ticks: u32) {
        self.left = Some(ticks as u16);
    }

    /// The next step that begins in this tick. Ask until there is none.
    #[inline]
    pub fn advance(&mut self, rules: &Rules, random: &mut Random, is_firing: bool) -> Option<Step> {
        if self.left? > 0 {
            self.left = self.left.map(|left| left - 1);
            return None;
        }
        if self.has_begun {
            let Step { jump, next, .. } = rules[self.step?];
            let holds = |&(_, condition): &(StepId, Condition)| match condition {
                Condition::Chance(likelihood) => random.chance(likelihood),
                Condition::Firing => is_firing,
            };
            self.step = jump.filter(holds).map(|(step, _)| step).or(next);
        }
        let step = rules[self.step?];
        (self.has_begun, self.left) = (true, step.ticks);
        Some(step)
    }
}

impl Sim {
    #[inline]
    pub(crate) fn think(&mut self, index: usize) {
        for _ in 0..MOST_STEPS {
            match self.actors[index].cursor.advance(&self.rules, &mut self.state.random, false) {
                Some(step) => self.perform(index, step),
                None if self.actors[index].cursor.step.is_none() => return self.actors.remove(index),
                None => return,
            }
        }
    }

    fn perform(&mut self, index: usize, step: Step) {
        let goes_on = match step.deed {
            Some(Deed::Look) => self.look(index),
            Some(Deed::Chase) => self.chase(index),
            Some(Deed::Track) => self.track(index),
            Some(Deed::Face) => {
                self.face(index);
                true
            }
            Some(Deed::Follow) => {
                self.follow(index);
                true
            }
            Some(Deed::SetOff) => {
                self.spend_thing(index);
                true
            }
            None => true,
        };
        if !goes_on {
            return;
        }
        let actor = &self.actors[index];
        let (place, angle, target) = (self.middle(index), actor.angle, actor.mind.target);
        let is_loud = self.rules[actor.kind].is_loud && step.deed.is_none() && step.attack.is_none();
        self.play_sound(step.sound, Some(place).filter(|_| !is_loud));
        if let Some(child) = self.spawn_centred(step.spawn, place, angle).filter(|_| target.is_some()) {
            self.actors[child].mind.target = target;
            self.rules[self.actors[child].kind].chase.into_iter().for_each(|chase| self.enter(child, chase));
        }
        if let Some(attack) = step.attack {
            self.attack(index, attack, self.slope_to_target(index));
        }
    }

    /// It ends any charge.
    pub(crate) fn enter(&mut self, index: usize, step: StepId) {
        let actor = &mut self.actors[index];
        actor.cursor = Cursor::at(Some(step));
        if actor.payload.take().is_some() {
            actor.velocity = [0.0; 3];
        }
    }
}

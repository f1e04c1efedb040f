//! Runs the state machines of things and weapons, one step at a time.

use world::rules::{StateAction, StateStep, StepId};

use crate::Sim;
use crate::actor::ActorSlot;
use crate::state_cursor::StateCursor;

/// The limit on steps in one tick, so that a loop of steps with no duration cannot hang the game.
pub const MAX_STEPS_PER_TICK: usize = 32;

impl Sim {
    #[inline]
    pub(crate) fn think(&mut self, actor: ActorSlot) {
        for _ in 0..MAX_STEPS_PER_TICK {
            match self.actors[actor].cursor.advance(&self.rules, &mut self.state.random, false) {
                Some(step) => self.perform_step(actor, step),
                None if self.actors[actor].cursor.step.is_none() => return self.actors.remove(actor),
                None => return,
            }
        }
    }

    fn perform_step(&mut self, actor: ActorSlot, step: StateStep) {
        let goes_on = match step.action {
            Some(StateAction::Look) => self.look_for_player(actor),
            Some(StateAction::Chase) => self.chase(actor),
            Some(StateAction::Track) => self.track_target(actor),
            Some(StateAction::FaceTarget) => {
                self.face_target(actor);
                true
            }
            Some(StateAction::Follow) => {
                self.move_in_front_of_target(actor);
                true
            }
            Some(StateAction::ActivateTrigger) => {
                self.activate_thing_trigger(actor);
                true
            }
            Some(StateAction::Behaviour(id)) => self.run_state_behaviour(actor, id),
            None => true,
        };
        if !goes_on {
            return;
        }
        let data = &self.actors[actor];
        let place = self.centre_of(actor);
        let angle = data.angle;
        let target = data.ai.target;
        let is_loud = self.rules[data.kind].is_loud && step.action.is_none() && step.attack.is_none();
        self.play_sound(step.sound, (!is_loud).then_some(place));
        if let Some(child) = self.spawn_centred(step.spawn, place, angle)
            && target.is_some()
        {
            self.actors[child].ai.target = target;
            if let Some(chase) = self.rules[self.actors[child].kind].chase {
                self.enter_state(child, chase);
            }
        }
        if let Some(attack) = step.attack {
            self.attack(actor, attack, self.slope_to_target(actor));
        }
    }

    /// Puts an actor at the given step, and ends any charge.
    pub(crate) fn enter_state(&mut self, actor: ActorSlot, step: StepId) {
        let data = &mut self.actors[actor];
        data.cursor = StateCursor::at(Some(step));
        if data.contact_attack.take().is_some() {
            data.velocity = [0.0; 3];
        }
    }
}

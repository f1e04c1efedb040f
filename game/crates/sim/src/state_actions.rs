//! Performs the actions of a step, for things and weapons alike.

use world::rules::{ActionId, ActionSpan, SoundId, StateAction};
use world::{Angle, Tag, TriggerTarget};

use crate::Sim;
use crate::actor::{ActorSlot, PLAYER};
use crate::cause::Cause;
use crate::state_cursor::StateCursor;

/// One of the state machines that are running.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Machine {
    Actor(ActorSlot),
    Weapon,
    /// The weapon's second animation, which is usually its muzzle flash.
    Flash,
}

impl Machine {
    /// The actor that performs the machine's actions.
    #[inline]
    pub fn actor(self) -> ActorSlot {
        match self {
            Self::Actor(actor) => actor,
            Self::Weapon | Self::Flash => PLAYER,
        }
    }
}

impl Sim {
    /// Performs a step's actions in order. Returns whether the rest of the step should run.
    #[inline(always)]
    pub(crate) fn run_actions(&mut self, machine: Machine, actions: ActionSpan) -> bool {
        for index in actions.indices() {
            let condition = self.rules.step_actions[index].condition;
            if condition.is_some_and(|condition| !self.holds(condition, machine.actor())) {
                continue;
            }
            let goes_on = match self.rules.step_actions[index].action {
                // Nearly every step of a crowd has one of these two actions.
                StateAction::Look => self.look_for_enemy(machine.actor()),
                StateAction::Chase { gives_up } => self.chase(machine.actor(), gives_up),
                action => self.with_searches_counted(|sim| sim.perform_action(machine, action)),
            };
            // An action may have sent the machine to another step, for example by killing its actor.
            if !goes_on || !self.cursor_of(machine).has_begun {
                return false;
            }
        }
        true
    }

    #[inline]
    pub(crate) fn cursor_of(&mut self, machine: Machine) -> &mut StateCursor {
        match machine {
            Machine::Actor(actor) => &mut self.actors[actor].cursor,
            Machine::Weapon => &mut self.state.player.weapon_state.cursor,
            Machine::Flash => &mut self.state.player.weapon_state.flash_cursor,
        }
    }

    /// Returns whether the step's remaining actions should run.
    #[inline(never)]
    fn perform_action(&mut self, machine: Machine, action: StateAction) -> bool {
        let actor = machine.actor();
        match action {
            StateAction::Look => return self.look_for_enemy(actor),
            StateAction::Chase { gives_up } => return self.chase(actor, gives_up),
            StateAction::Track => return self.track_target(actor),
            StateAction::Behaviour(id) => return self.run_state_behaviour(actor, id),
            StateAction::Skip => return false,
            StateAction::Nothing => {}
            StateAction::Face(subject) => self.face(actor, self.subject_of(actor, subject)),
            StateAction::Follow => self.move_in_front_of_target(actor),
            StateAction::TurnBy(degrees) => {
                self.actors[actor].angle = self.actors[actor].angle + Angle::from_degrees(degrees);
            }
            StateAction::TurnTo(degrees) => self.actors[actor].angle = Angle::from_degrees(degrees),
            StateAction::Halt => self.actors[actor].velocity = [0.0; 3],
            StateAction::Seek(seek) => self.seek_tracer(actor, seek),
            StateAction::FindTracer { range, field_of_view } => self.find_tracer(actor, range, field_of_view),
            StateAction::ForgetTracer => self.actors[actor].ai.tracer = None,
            StateAction::Attack(attack) if actor == PLAYER => self.attack_with_weapon(attack),
            StateAction::Attack(attack) => self.attack(actor, attack, self.slope_to_target(actor)),
            StateAction::Spawn(spawn) => self.spawn_from(actor, spawn),
            StateAction::Heal(amount) => self.heal(actor, amount),
            StateAction::Resurrect { then, sound } => {
                if self.has_work_left()
                    && let Some(corpse) = self.resurrect_nearby(actor, then)
                {
                    self.play_sound(sound, Some(self.centre_of(corpse)));
                }
            }
            StateAction::Die => self.kill(actor),
            StateAction::Remove => *self.cursor_of(machine) = StateCursor::at(None),
            StateAction::Jump(step) => *self.cursor_of(machine) = StateCursor::at(Some(step)),
            StateAction::Sound { sound, is_loud } => self.play_sound_of(actor, sound, is_loud),
            StateAction::Noise(range) => self.make_noise(actor, range),
            StateAction::ChangeFlags { set, clear } => self.change_flags(actor, set, clear),
            StateAction::ActivateTrigger => self.activate_thing_trigger(actor),
            StateAction::MapAction { action, tag, is_switch } => self.run_map_action(actor, action, tag, is_switch),
            StateAction::Weapon(action) => self.perform_weapon_action(action),
        }
        true
    }

    fn play_sound_of(&mut self, actor: ActorSlot, sound: SoundId, is_loud: bool) {
        if self.spend_work(1) {
            let has_place = !is_loud && actor != PLAYER;
            self.play_sound(Some(sound), has_place.then(|| self.centre_of(actor)));
        }
    }

    fn heal(&mut self, actor: ActorSlot, amount: i32) {
        let data = &mut self.actors[actor];
        if data.is_alive() {
            data.health = (data.health + amount).min(self.rules[data.kind].health).max(data.health);
        }
    }

    /// Runs an action on the sectors with a tag, which by default is the actor's own. It needs no key.
    fn run_map_action(&mut self, actor: ActorSlot, action: ActionId, tag: Option<Tag>, is_switch: bool) {
        let rule = &self.rules[action];
        let suits_switch = rule.activation.on_use && !rule.targets_back_sector;
        let target = tag.or(self.actors[actor].tag).map_or(TriggerTarget::Nothing, TriggerTarget::Tagged);
        if (suits_switch || !is_switch) && self.spend_work(1 + self.tables.sectors(&target).len()) {
            self.run_action_chain(action, target, Cause::by(actor));
        }
    }
}

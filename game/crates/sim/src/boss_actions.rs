//! Runs the actions that a map gives to a whole type of thing, like UMAPINFO's boss actions.

use world::{Trigger, TriggerId};

use crate::Sim;
use crate::actor::{ActorSlot, PLAYER, Presence};
use crate::cause::Cause;

impl Sim {
    pub(crate) fn is_boss_trigger(&self, trigger: TriggerId) -> bool {
        self.map.boss_triggers.iter().any(|&(_, own)| own == trigger)
    }

    /// Runs every action of a dead actor's type, if the player is alive and no other actor of that type is.
    pub(crate) fn run_boss_actions(&mut self, boss: ActorSlot) {
        let kind = self.actors[boss].kind;
        if !self.map.boss_triggers.iter().any(|&(own, _)| own == kind) || !self.actors[PLAYER].is_alive() {
            return;
        }
        if self
            .actors
            .all()
            .iter()
            .any(|actor| actor.kind == kind && actor.health > 0 && actor.presence != Presence::Gone)
        {
            return;
        }
        for index in 0..self.map.boss_triggers.len() {
            let (own_kind, trigger) = self.map.boss_triggers[index];
            if let Some(action) = self.tables.actions[trigger.0 as usize].filter(|_| own_kind == kind) {
                let Trigger { target, .. } = self.map.triggers[trigger.0 as usize];
                self.run_action_chain(action, target, Cause::by(PLAYER));
            }
        }
    }
}

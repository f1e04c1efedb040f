//! Calls one behaviour, and then the calls that have had to wait for it.

use std::sync::Arc;

use pilaster_api::abi::{self, BehaviourCall, GameActorId};
use world::rules::BehaviourId;

use super::Binding;
use crate::Sim;
use crate::actor::ActorSlot;

/// A plugin that is called more often than this in one tick is taken to be in an endless chain of hooks.
const MAX_CALLS_PER_TICK: usize = 100_000;
const MAX_CALLS_PER_ACTOR: usize = 16;

impl Sim {
    pub(super) fn id_of(&self, actor: ActorSlot) -> GameActorId {
        GameActorId(self.actors[actor].serial)
    }

    /// `cause` is one of `PILASTER_CAUSE_...`.
    pub(super) fn new_call(&self, cause: u32, actor: ActorSlot, other: Option<ActorSlot>) -> BehaviourCall {
        let other = other.map(|other| self.id_of(other)).unwrap_or_default();
        BehaviourCall { cause, actor: self.id_of(actor), other, tag: abi::PILASTER_NO_TAG, ..BehaviourCall::default() }
    }

    /// Whether an actor is in the map, as behaviours see it.
    pub(super) fn is_present(&self, actor: ActorSlot) -> bool {
        self.actors[actor].is_here() && !self.behaviours.removed.contains(&self.actors[actor].serial)
    }

    pub(super) fn slot_of(&self, GameActorId(serial): GameActorId) -> Option<ActorSlot> {
        let slots = &self.behaviours.slots_by_serial;
        let (_, slot) = slots[slots.binary_search_by_key(&serial, |&(serial, _)| serial).ok()?];
        (self.actors[slot].serial == serial && self.is_present(slot)).then_some(slot)
    }

    pub(super) fn binding(&self, id: BehaviourId) -> Option<Binding> {
        *self.behaviours.bindings.get(id.0 as usize)?
    }

    /// Runs a behaviour now, unless its plugin is running already or has stopped. Returns whether it ran to its end.
    pub(super) fn call_now(&mut self, id: BehaviourId, call: &mut BehaviourCall) -> bool {
        let was_calling = std::mem::replace(&mut self.behaviours.is_calling, true);
        let has_run = self.enter_plugin(id, call);
        self.behaviours.is_calling = was_calling;
        self.call_the_waiting();
        has_run
    }

    /// Runs a behaviour now if it can, and otherwise when its plugin has returned. Returns false if it has refused.
    pub(super) fn call_soon(&mut self, id: BehaviourId, mut call: BehaviourCall) -> bool {
        let Some(Binding { plugin, .. }) = self.binding(id) else { return false };
        let plugin = &self.behaviours.plugins[plugin];
        if plugin.instance.is_none() && plugin.fault.is_none() {
            self.behaviours.waiting.push_back((id, call));
            return true;
        }
        self.call_now(id, &mut call) && !call.is_refused
    }

    /// Runs the calls that are waiting, and those that they lead to. It does nothing inside a behaviour.
    pub(super) fn call_the_waiting(&mut self) {
        if self.behaviours.is_calling {
            return;
        }
        self.behaviours.is_calling = true;
        while let Some((id, mut call)) = self.behaviours.waiting.pop_front() {
            if call.cause != abi::PILASTER_CAUSE_SPAWN || self.slot_of(call.actor).is_some() {
                self.enter_plugin(id, &mut call);
            }
        }
        self.behaviours.is_calling = false;
    }

    fn enter_plugin(&mut self, id: BehaviourId, call: &mut BehaviourCall) -> bool {
        let Some(Binding { plugin: index, behaviour }) = self.binding(id) else { return false };
        let limit = MAX_CALLS_PER_TICK + MAX_CALLS_PER_ACTOR * self.actors.slot_count();
        let plugin = &mut self.behaviours.plugins[index];
        let Some(mut instance) = plugin.instance.take() else { return false };
        plugin.calls_in_tick += 1;
        plugin.call_counts[behaviour as usize] += 1;
        let is_endless = plugin.calls_in_tick > limit;

        let rules = Arc::clone(&self.rules);
        let mut answered = *call;
        std::mem::swap(&mut self.crossings, &mut plugin.crossings);
        let caller = self.behaviours.running.replace(id);
        let outcome = if is_endless {
            Err(format!("its behaviours set each other off more than {MAX_CALLS_PER_TICK} times in one tick"))
        } else {
            instance.run(behaviour, &rules[id].parameters, &mut answered, self)
        };
        self.behaviours.running = caller;
        let plugin = &mut self.behaviours.plugins[index];
        std::mem::swap(&mut self.crossings, &mut plugin.crossings);

        if let Err(reason) = outcome {
            plugin.stop(&format!("in its behaviour {}.{}", rules[id].plugin, rules[id].behaviour), &reason);
            return false;
        }
        plugin.instance = Some(instance);
        call.damage = answered.damage;
        call.is_refused = answered.is_refused;
        true
    }
}

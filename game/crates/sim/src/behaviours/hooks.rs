//! The moments at which the rest of the simulation calls behaviours. Without plugins, each costs one comparison.

use std::sync::Arc;

use pilaster_api::abi::{self, BehaviourCall};
use world::rules::{BehaviourId, Hook, ThingId};
use world::{Rules, TriggerTarget};

use crate::actor::{ActorSlot, PLAYER, Presence};
use crate::damage::DamageInfo;
use crate::{Inventory, Sim};

/// The index of actors is rebuilt when it has this many more entries than twice the slots.
const SPARE_INDEX_ENTRIES: usize = 256;

/// A kind's own behaviours for a hook, and then the whole game's.
fn hooks_for(rules: &Rules, kind: ThingId, hook: Hook) -> impl Iterator<Item = BehaviourId> {
    rules[kind].hooks.on(hook).chain(rules.hooks.on(hook))
}

impl Sim {
    #[inline]
    fn has_gameplay(&self) -> bool {
        !self.behaviours.plugins.is_empty()
    }

    /// Call this at the start of a tick.
    #[inline]
    pub(crate) fn begin_behaviours(&mut self) {
        if self.has_gameplay() {
            self.index_actors();
            self.run_start_hooks();
        }
    }

    /// Call this at the end of a tick.
    #[inline]
    pub(crate) fn end_behaviours(&mut self) {
        if self.has_gameplay() {
            self.run_tick_hooks();
            self.free_removed_actors();
            self.keep_gameplay_states();
        }
    }

    /// Runs a step's behaviour. For a weapon's step, the actor is the player. Returns whether the rest of the step
    /// should run, which it should not if the behaviour has removed the actor.
    pub(crate) fn run_state_behaviour(&mut self, actor: ActorSlot, id: BehaviourId) -> bool {
        // The actor's `on_spawn` comes before its first step.
        self.call_the_waiting();
        if self.is_present(actor) {
            self.call_soon(id, self.new_call(abi::PILASTER_CAUSE_STEP, actor, None));
        }
        self.is_present(actor)
    }

    /// Runs an action's behaviour. Returns whether the action counts as done.
    pub(crate) fn run_action_behaviour(
        &mut self,
        id: BehaviourId,
        target: TriggerTarget,
        activator: ActorSlot,
    ) -> bool {
        let tag = if let TriggerTarget::Tagged(tag) = target { tag.0 } else { abi::PILASTER_NO_TAG };
        self.call_soon(id, BehaviourCall { tag, ..self.new_call(abi::PILASTER_CAUSE_ACTION, activator, None) })
    }

    /// Call this when an actor has been spawned or summoned. The hooks wait, so that the spawner can finish its work.
    #[inline]
    pub(crate) fn run_spawn_hooks(&mut self, actor: ActorSlot) {
        if self.has_gameplay() {
            self.note_spawn(actor);
        }
    }

    /// Gives the hit as the hooks have changed it, or `None` if they have cancelled it or the victim has died.
    #[inline]
    pub(crate) fn run_damage_hooks(&mut self, victim: ActorSlot, hit: DamageInfo) -> Option<DamageInfo> {
        if self.has_gameplay() { self.change_damage(victim, hit) } else { Some(hit) }
    }

    #[inline]
    pub(crate) fn run_death_hooks(&mut self, victim: ActorSlot, attacker: Option<ActorSlot>) {
        if self.has_gameplay() {
            self.note_death(victim, attacker);
        }
    }

    /// Returns whether the pickup may be taken.
    #[inline]
    pub(crate) fn run_pickup_hooks(&mut self, item: ActorSlot, collector: ActorSlot) -> bool {
        !self.has_gameplay() || self.allows_pickup(item, collector)
    }

    /// The index lacks even the player at the start of a map, and after a snapshot has been restored.
    fn index_actors(&mut self) {
        let index = &mut self.behaviours.slots_by_serial;
        let lacks_player = index.first().is_none_or(|&(_, slot)| slot != PLAYER);
        if lacks_player || index.len() > 2 * self.actors.slot_count() + SPARE_INDEX_ENTRIES {
            let slots = self.actors.slots().filter(|&slot| self.actors[slot].presence != Presence::Gone);
            index.clear();
            index.extend(slots.map(|slot| (self.actors[slot].serial, slot)));
            index.sort_unstable();
        }
    }

    fn run_start_hooks(&mut self) {
        if self.behaviours.plugins.iter().all(|plugin| plugin.has_started) {
            return;
        }
        let start = self.new_call(abi::PILASTER_CAUSE_START, PLAYER, None);
        let mut calls = Vec::from_iter(self.rules.hooks.on(Hook::Start).map(|id| (id, start)));
        for actor in self.actors.slots().filter(|&actor| self.is_present(actor)) {
            let spawn = self.new_call(abi::PILASTER_CAUSE_SPAWN, actor, None);
            calls.extend(hooks_for(&self.rules, self.actors[actor].kind, Hook::Spawn).map(|id| (id, spawn)));
        }
        calls.retain(|&(id, _)| self.binding(id).is_some_and(|own| !self.behaviours.plugins[own.plugin].has_started));
        for plugin in &mut self.behaviours.plugins {
            plugin.has_started = true;
        }
        self.behaviours.waiting.extend(calls);
        self.call_the_waiting();
    }

    fn run_tick_hooks(&mut self) {
        let rules = Arc::clone(&self.rules);
        self.call_the_waiting();
        if self.behaviours.has_thing_tick_hooks {
            for actor in self.actors.slots() {
                for id in rules[self.actors[actor].kind].hooks.on(Hook::Tick) {
                    if self.is_present(actor) {
                        self.call_soon(id, self.new_call(abi::PILASTER_CAUSE_TICK, actor, None));
                    }
                }
            }
        }
        for id in rules.hooks.on(Hook::Tick) {
            self.call_soon(id, self.new_call(abi::PILASTER_CAUSE_TICK, PLAYER, None));
        }
    }

    fn free_removed_actors(&mut self) {
        while let Some(serial) = self.behaviours.removed.pop_first() {
            // An actor that has had a turn since then is gone already.
            if let Some(actor) = self.slot_of(abi::GameActorId(serial)) {
                self.actors.remove(actor);
            }
        }
    }

    fn keep_gameplay_states(&mut self) {
        for plugin in &mut self.behaviours.plugins {
            if std::mem::take(&mut plugin.calls_in_tick) > 0
                && let Some(instance) = &mut plugin.instance
                && let Err(reason) = instance.save(&mut plugin.state)
            {
                plugin.stop("while its state was being saved", &reason);
            }
        }
    }

    fn note_spawn(&mut self, actor: ActorSlot) {
        let entry = (self.actors[actor].serial, actor);
        if let Err(place) = self.behaviours.slots_by_serial.binary_search(&entry) {
            self.behaviours.slots_by_serial.insert(place, entry);
        }
        let call = self.new_call(abi::PILASTER_CAUSE_SPAWN, actor, None);
        self.behaviours
            .waiting
            .extend(hooks_for(&self.rules, self.actors[actor].kind, Hook::Spawn).map(|id| (id, call)));
    }

    fn change_damage(&mut self, victim: ActorSlot, hit: DamageInfo) -> Option<DamageInfo> {
        let rules = Arc::clone(&self.rules);
        let mut call = self.new_call(abi::PILASTER_CAUSE_DAMAGE, victim, hit.attacker);
        call.damage = hit.damage;
        for id in hooks_for(&rules, self.actors[victim].kind, Hook::Damage) {
            let before = call.damage;
            self.call_now(id, &mut call);
            call.damage = call.damage.clamp(0, Inventory::MAX_HEALTH);
            if (call.damage == 0 && before > 0) || !self.actors[victim].is_alive() {
                return None;
            }
        }
        Some(DamageInfo { damage: call.damage, ..hit })
    }

    fn note_death(&mut self, victim: ActorSlot, attacker: Option<ActorSlot>) {
        let rules = Arc::clone(&self.rules);
        let call = self.new_call(abi::PILASTER_CAUSE_DEATH, victim, attacker);
        for id in hooks_for(&rules, self.actors[victim].kind, Hook::Death) {
            self.call_soon(id, call);
        }
    }

    fn allows_pickup(&mut self, item: ActorSlot, collector: ActorSlot) -> bool {
        let rules = Arc::clone(&self.rules);
        let was_alive = self.actors[PLAYER].is_alive();
        let mut call = self.new_call(abi::PILASTER_CAUSE_PICKUP, item, Some(collector));
        for id in hooks_for(&rules, self.actors[item].kind, Hook::Pickup) {
            if self.is_present(item) && !call.is_refused {
                self.call_now(id, &mut call);
            }
        }
        // A gift of health must not bring back a player whom a hook has just killed.
        let has_died = was_alive && !self.actors[PLAYER].is_alive();
        self.is_present(item) && !call.is_refused && !has_died
    }
}

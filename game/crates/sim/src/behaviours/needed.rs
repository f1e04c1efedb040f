//! Finds the actors without which a map may be impossible to finish. No behaviour can remove these.

use world::rules::{StateAction, StepId, ThingId};

use crate::Sim;
use crate::actor::ActorSlot;

/// What one kind of thing does for the way through the map.
#[derive(Clone, Copy, Default)]
pub struct KindRole {
    pub is_boss: bool,
    pub drops_key: bool,
}

impl Sim {
    /// The role of each kind. A kind also has the roles of the things that it drops or spawns.
    pub(super) fn find_kind_roles(&self) -> Vec<KindRole> {
        let rules = &*self.rules;
        let mut roles = vec![KindRole::default(); rules.things.len()];
        let mut spawners = vec![Vec::new(); rules.things.len()];
        for (index, rule) in rules.things.iter().enumerate() {
            let role = &mut roles[index];
            role.is_boss = rule.death_trigger.is_some()
                || self.map.boss_triggers.iter().any(|&(boss, _)| boss == ThingId(index as u32));
            let mut spawned = rule.drops.clone();
            for step in rule.steps.clone().map(|step| &rules[StepId(step)]) {
                spawned.extend(step.spawn);
                for action in rules.actions_of(step) {
                    match action {
                        // `set_off` acts only through the actor's trigger or the map's boss actions, which count anyway.
                        StateAction::MapAction { .. } => role.is_boss = true,
                        StateAction::Spawn(spawn) => spawned.push(spawn.thing),
                        _ => {}
                    }
                }
            }
            for kind in spawned {
                role.drops_key |= rules[kind].pickup.as_ref().is_some_and(|gift| gift.key.is_some());
                spawners[kind.0 as usize].push(index);
            }
        }
        let mut changed = Vec::from_iter(0..roles.len());
        while let Some(kind) = changed.pop() {
            let KindRole { is_boss, drops_key } = roles[kind];
            for &spawner in &spawners[kind] {
                let role = &mut roles[spawner];
                if (is_boss && !role.is_boss) || (drops_key && !role.drops_key) {
                    role.is_boss |= is_boss;
                    role.drops_key |= drops_key;
                    changed.push(spawner);
                }
            }
        }
        roles
    }

    pub(super) fn role_of(&self, kind: ThingId) -> KindRole {
        self.behaviours.roles[kind.0 as usize]
    }

    pub(super) fn is_needed(&self, slot: ActorSlot) -> bool {
        let actor = &self.actors[slot];
        let key = self.rules[actor.kind].pickup.as_ref().and_then(|gift| gift.key);
        let is_missing_key = key.is_some_and(|key| !self.state.player.inventory.keys[key.0 as usize]);
        // A dying monster's last steps may be the ones that open the way.
        let can_act = actor.is_alive() || actor.step().is_some_and(|step| self.rules[step].ticks.is_some());
        let role = self.role_of(actor.kind);
        let has_role = actor.home.is_some() && can_act && (role.is_boss || role.drops_key);
        actor.trigger.is_some() || is_missing_key || has_role
    }
}

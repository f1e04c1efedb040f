//! Tests the condition of a state action.

use world::rules::{ActorFlags, Condition, ConditionId, Subject};

use crate::Sim;
use crate::actor::ActorSlot;

/// Whether a part of a condition is absent, or has the wanted answer.
fn agrees(wanted: Option<bool>, answer: impl FnOnce() -> bool) -> bool {
    wanted.is_none_or(|wanted| wanted == answer())
}

impl Sim {
    #[inline(never)]
    pub(crate) fn holds(&mut self, id: ConditionId, actor: ActorSlot) -> bool {
        let condition = &self.rules[id];
        let holds = self.holds_for_actor(condition, actor)
            && self.holds_for_weapon(condition)
            && self.holds_for_subject(condition, actor);
        holds && condition.chance.is_none_or(|chance| self.state.random.chance(chance))
    }

    pub(crate) fn subject_of(&self, actor: ActorSlot, subject: Subject) -> Option<ActorSlot> {
        let data = &self.actors[actor];
        self.actors.find(match subject {
            Subject::Target => data.ai.target,
            Subject::Tracer => data.ai.tracer,
            Subject::Owner => data.owner,
        })
    }

    fn holds_for_actor(&self, condition: &Condition, actor: ActorSlot) -> bool {
        let data = &self.actors[actor];
        let flags = if data.is_alive() { data.flags } else { data.flags.without(ActorFlags::SHOOTABLE) };
        let own_health = if data.is_alive() { data.health } else { -data.ai.overkill };
        condition.period.is_none_or(|period| self.state.ticks.is_multiple_of(period.into()))
            && condition.health_below.is_none_or(|health| own_health < health)
            && flags.has(condition.flags_set)
            && !flags.has_any(condition.flags_clear)
            && agrees(condition.is_last_of_kind, || self.actors.living(data.kind) <= u32::from(data.is_alive()))
    }

    fn holds_for_subject(&self, condition: &Condition, actor: ActorSlot) -> bool {
        let data = &self.actors[actor];
        let subject = self.subject_of(actor, condition.subject);
        let is_closer =
            |range: f64| subject.is_some_and(|other| data.body.at.distance(self.actors[other].body.at) < range);
        let is_seen =
            |other: ActorSlot| self.is_in_view(actor, other, condition.field_of_view) && self.sees(actor, other);
        let is_reached = |other: ActorSlot| self.is_in_melee_range(actor, other, self.rules[data.kind].melee_range);
        agrees(condition.subject_exists, || subject.is_some())
            && condition.closer_than.is_none_or(is_closer)
            && agrees(condition.is_in_sight, || subject.is_some_and(is_seen))
            && agrees(condition.is_in_reach, || subject.is_some_and(is_reached))
    }

    fn holds_for_weapon(&self, condition: &Condition) -> bool {
        let player = &self.state.player;
        let hand = &player.weapon_state;
        let ammo = || Some(player.inventory.ammo[self.rules[hand.weapon?].ammo?.0 as usize]);
        let is_loaded = || hand.weapon.is_some_and(|weapon| player.inventory.can_fire(weapon, &self.rules));
        condition.ammo_below.is_none_or(|amount| ammo().is_some_and(|held| held < amount))
            && agrees(condition.is_loaded, is_loaded)
            && agrees(condition.is_firing, || self.keeps_firing())
            && agrees(condition.is_refiring, || hand.is_refiring)
    }
}

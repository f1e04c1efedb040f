//! Damage: armour, knockback, pain, infighting and death.

use world::Angle;

use crate::actor::{ActorSlot, PLAYER};
use crate::event::{CombatReport, WorldPosition};
use crate::state_cursor::StateCursor;
use crate::{Inventory, Sim, SimEvent};

/// The knockback speed, in map units per tick, for each point of damage to a mass of 1.
const KNOCKBACK: f64 = 12.5;
const MAX_KNOCKBACK_SPEED: f64 = 24.0;
/// For this many ticks, a monster keeps the attacker that it turned on as its target.
const RETARGET_TICKS: u64 = 105;

#[derive(Clone, Copy, Default)]
pub struct DamageInfo {
    pub damage: i32,
    pub attacker: Option<ActorSlot>,
    /// The direction in which the attack was travelling.
    pub heading: Option<Angle>,
    pub is_parried: bool,
    /// How far the attack rose for each unit along its heading. Only events use this.
    pub slope: f64,
    /// Where the attacker or the blast was. Only events use this.
    pub origin: Option<WorldPosition>,
    /// Where the attack landed, if not on the victim's centre. Only events use this.
    pub wound: Option<WorldPosition>,
}

impl Sim {
    pub(crate) fn apply_damage(&mut self, victim: ActorSlot, hit: DamageInfo) {
        if !self.actors[victim].is_alive() {
            return;
        }
        if self.rules[self.actors[victim].kind].is_voodoo_doll {
            self.knock_back(victim, hit);
            return self.apply_damage(PLAYER, DamageInfo { heading: None, origin: None, wound: None, ..hit });
        }
        let Some(hit) = self.run_damage_hooks(victim, hit) else { return };
        let before_armour = if victim == PLAYER { self.damage_to_player(hit) } else { hit.damage };
        let report = CombatReport { damage: before_armour, ..self.report_damage(victim, hit) };
        if before_armour > 0 {
            self.events.push(SimEvent::Damage(report));
        }
        let damage = if victim == PLAYER { self.absorb_with_armour(before_armour) } else { before_armour };
        self.knock_back(victim, hit);
        let min_health = i32::from(victim == PLAYER && self.is_in_exit_sector());
        let actor = &mut self.actors[victim];
        let left = actor.health - damage;
        actor.health = left.max(min_health);
        if !actor.is_alive() {
            self.events.push(SimEvent::Death(CombatReport { position: self.centre_of(victim), ..report }));
            self.die(victim, hit.attacker, -left);
            self.run_death_hooks(victim, hit.attacker);
        } else if victim != PLAYER {
            self.react_to_damage(victim, hit);
        } else if damage > 0 && self.state.ticks >= self.actors[PLAYER].ai.next_missile_tick {
            // The delay makes one sound play for a whole volley of hits.
            self.actors[PLAYER].ai.next_missile_tick = self.state.ticks + 8;
            self.play_sound(self.rules.player.hurt_sound, None);
        }
    }

    pub(crate) fn report_damage(&self, victim: ActorSlot, hit: DamageInfo) -> CombatReport {
        CombatReport {
            source: hit.attacker.map(|attacker| self.actor_ref(attacker)),
            target: Some(self.actor_ref(victim)),
            origin: hit.origin,
            position: hit.wound.unwrap_or_else(|| self.centre_of(victim)),
            direction: hit.heading.map(Angle::direction).map(|[east, north]| [east, north, hit.slope]),
            damage: hit.damage,
        }
    }

    fn knock_back(&mut self, victim: ActorSlot, hit: DamageInfo) {
        let actor = &mut self.actors[victim];
        if let Some(heading) = hit.heading
            && actor.contact_attack.is_none()
        {
            let push = f64::from(hit.damage) * KNOCKBACK / self.rules[actor.kind].mass;
            for (speed, part) in actor.velocity.iter_mut().zip(heading.direction()) {
                *speed = (*speed + part * push).clamp(-MAX_KNOCKBACK_SPEED, MAX_KNOCKBACK_SPEED);
            }
        }
    }

    /// The damage to the player that remains after power-ups and the skill level.
    fn damage_to_player(&mut self, hit: DamageInfo) -> i32 {
        if hit.damage < Inventory::MAX_HEALTH && self.powers().any(|(power, _)| power.makes_invulnerable) {
            return 0;
        }
        let damage = (f64::from(hit.damage) * self.rules[self.state.skill].damage_multiplier).ceil() as i32;
        let from = hit.heading.map(|heading| self.actors[PLAYER].body.at.moved(heading.direction(), -256.0));
        if damage > 0 {
            self.events.push(SimEvent::Hurt(damage, from));
        }
        damage
    }

    /// Uses up some of the player's armour, and returns the damage that remains.
    fn absorb_with_armour(&mut self, damage: i32) -> i32 {
        let inventory = &mut self.state.player.inventory;
        let absorbed = ((f64::from(damage) * inventory.absorbs) as i32).min(inventory.armour);
        inventory.armour -= absorbed;
        damage - absorbed
    }

    fn react_to_damage(&mut self, victim: ActorSlot, hit: DamageInfo) {
        let actor = self.actors[victim];
        let ticks = self.state.ticks;
        let is_enemy = |&attacker: &ActorSlot| {
            attacker != victim
                && self.actors[attacker].is_alive()
                && self.rules[self.actors[attacker].kind].provokes_infighting
        };
        let attacker = hit.attacker.filter(is_enemy);
        if actor.ai.target.is_none() {
            self.wake(victim, attacker.unwrap_or(PLAYER));
        }
        if let Some(attacker) = attacker
            && ticks >= actor.ai.next_retarget_tick
            && self.rules[actor.kind].is_monster()
        {
            let target = Some(self.actors.handle(attacker));
            self.actors[victim].ai.target = target;
            self.actors[victim].ai.next_retarget_tick = ticks + RETARGET_TICKS;
        }
        let rule = &self.rules[actor.kind];
        if let Some(pain) = rule.pain
            && !hit.is_parried
            && actor.contact_attack.is_none()
            && self.state.random.chance(rule.pain_chance)
        {
            self.enter_state(victim, pain);
        }
    }

    /// Kills an actor. `excess` is the damage beyond what was needed to kill it.
    fn die(&mut self, victim: ActorSlot, attacker: Option<ActorSlot>, excess: i32) {
        let rules = std::sync::Arc::clone(&self.rules);
        let actor = self.actors[victim];
        self.actors[victim].is_solid = false;
        self.actors.relink(victim);
        if victim == PLAYER {
            return self.play_sound(rules.player.death_sound, None);
        }
        let rule = &rules[actor.kind];
        self.state.tally.kills.count += u32::from(rule.counts_as_kill);
        // The killer of an exploding barrel is responsible for the blast.
        self.actors[victim].owner = attacker.map(|attacker| self.actors.handle(attacker));
        let death = if excess > rule.health { rule.burst.or(rule.death) } else { rule.death };
        let corpse = &mut self.actors[victim];
        corpse.cursor = StateCursor::at(death);
        corpse.contact_attack = None;
        corpse.ai.died_at = self.state.ticks;
        for &drop in &rule.drops {
            self.spawn(drop, actor.position(0.0), actor.angle);
        }
        if !rule.triggers_from_step {
            self.activate_thing_trigger(victim);
        }
    }
}

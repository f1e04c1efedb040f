//! Damage: armour, knockback, pain, infighting and death.

use world::Angle;
use world::rules::ActorFlags;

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
    /// The hit causes no knockback.
    pub is_gentle: bool,
    /// How far the attack rose for each unit along its heading. Only events use this.
    pub slope: f64,
    /// Where the attacker or the blast was. Only events use this.
    pub origin: Option<WorldPosition>,
    /// Where the attack landed, if not on the victim's centre. Only events use this.
    pub wound: Option<WorldPosition>,
}

impl Sim {
    pub(crate) fn apply_damage(&mut self, victim: ActorSlot, hit: DamageInfo) {
        if !self.actors[victim].is_vulnerable() {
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
            if let Some(pain) = self.rules[self.actors[PLAYER].kind].pain {
                self.enter_state(PLAYER, pain);
            }
        }
    }

    /// Kills an actor, even one that cannot be hurt. A thing that never had health goes to its death state.
    pub(crate) fn kill(&mut self, actor: ActorSlot) {
        let data = &mut self.actors[actor];
        let rule = &self.rules[data.kind];
        if data.is_alive() {
            let hit = DamageInfo { damage: std::mem::take(&mut data.health), ..DamageInfo::default() };
            self.events.push(SimEvent::Death(self.report_damage(actor, hit)));
            let shooter = Some(self.shooter_behind(actor)).filter(|&shooter| shooter != actor);
            self.die(actor, shooter, 0);
            self.run_death_hooks(actor, shooter);
        } else if rule.health == 0 {
            match rule.death {
                Some(death) => self.enter_state(actor, death),
                None => data.cursor = StateCursor::at(None),
            }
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
            && !hit.is_gentle
            && !actor.flags.has(ActorFlags::NO_CLIP)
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
            let other = &self.actors[attacker];
            let group = self.rules[other.kind].groups.infighting;
            let is_spared = self.are_allies(attacker, victim)
                || (group.is_some() && group == self.rules[actor.kind].groups.infighting);
            attacker != victim && other.is_alive() && other.flags.has(ActorFlags::PROVOKES) && !is_spared
        };
        let attacker = hit.attacker.filter(is_enemy);
        if actor.ai.target.is_none() && self.rules[actor.kind].wakes_when_hurt {
            self.wake(victim, attacker.unwrap_or(PLAYER));
        }
        if let Some(attacker) = attacker
            && (ticks >= actor.ai.next_retarget_tick || actor.flags.has(ActorFlags::FICKLE))
            && self.rules[actor.kind].retaliates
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
        let rule = &rules[actor.kind];
        self.actors[victim].flags.set(ActorFlags::SOLID, actor.is_solid() && rule.is_solid_when_dead);
        self.actors[victim].flags.set(ActorFlags::MISSILE, false);
        self.actors.relink(victim);
        let death = if excess > rule.health { rule.burst.or(rule.death) } else { rule.death };
        if victim == PLAYER {
            self.actors[PLAYER].cursor = StateCursor::at(death);
            self.start_lowering_weapon();
            return self.play_sound(rules.player.death_sound, None);
        }
        self.state.tally.kills.count += u32::from(actor.counts_as_kill());
        // The killer of an exploding barrel is responsible for the blast.
        self.actors[victim].owner = attacker.map(|attacker| self.actors.handle(attacker));
        let corpse = &mut self.actors[victim];
        corpse.cursor = StateCursor::at(death);
        corpse.contact_attack = None;
        corpse.flags.set(ActorFlags::FLIES_WHEN_DEAD, rule.flags.has(ActorFlags::FLIES_WHEN_DEAD));
        corpse.ai.overkill = excess.min(Inventory::MAX_HEALTH);
        corpse.ai.died_at = self.state.ticks;
        for &drop in &rule.drops {
            self.spawn(drop, actor.position(0.0), actor.angle);
        }
        if rule.triggers_at_death {
            self.activate_thing_trigger(victim);
        }
    }
}

//! Being hurt: armour, knock-back, flinching, grudges and death.

use world::Angle;

use crate::actors::PLAYER;
use crate::steps::Cursor;
use crate::{Event, Inventory, Sim};

/// Units a tick, for each point of damage, on a mass of one.
const KNOCK: f64 = 12.5;
const FASTEST_KNOCK: f64 = 24.0;
/// Ticks for which a monster keeps to whoever last hurt it.
const GRUDGE: u64 = 105;

#[derive(Clone, Copy, Default)]
pub struct Blow {
    pub damage: i32,
    pub culprit: Option<usize>,
    /// Which way it was going.
    pub heading: Option<Angle>,
    pub is_parried: bool,
}

impl Sim {
    pub(crate) fn hurt(&mut self, victim: usize, blow: Blow) {
        if !self.actors[victim].is_alive() {
            return;
        }
        if self.rules[self.actors[victim].kind].is_effigy {
            self.knock(victim, blow);
            return self.hurt(PLAYER, Blow { heading: None, ..blow });
        }
        let damage = if victim == PLAYER { self.soften(blow) } else { blow.damage };
        self.knock(victim, blow);
        let least = i32::from(victim == PLAYER && self.is_on_an_exit());
        let actor = &mut self.actors[victim];
        let left = actor.health - damage;
        actor.health = left.max(least);
        if !actor.is_alive() {
            self.die(victim, blow.culprit, -left);
        } else if victim != PLAYER {
            self.react(victim, blow);
        } else if damage > 0 && self.state.ticks >= self.actors[PLAYER].mind.rested_at {
            // One cry for a whole volley.
            self.actors[PLAYER].mind.rested_at = self.state.ticks + 8;
            self.play_sound(self.rules.player.hurt_sound, None);
        }
    }

    fn knock(&mut self, victim: usize, blow: Blow) {
        let actor = &mut self.actors[victim];
        if let Some(heading) = blow.heading.filter(|_| actor.payload.is_none()) {
            let push = f64::from(blow.damage) * KNOCK / self.rules[actor.kind].mass;
            for (speed, part) in actor.velocity.iter_mut().zip(heading.direction()) {
                *speed = (*speed + part * push).clamp(-FASTEST_KNOCK, FASTEST_KNOCK);
            }
        }
    }

    /// What is left of a blow to the player after their powers, the skill and the armour.
    fn soften(&mut self, blow: Blow) -> i32 {
        if blow.damage < Inventory::MOST_HEALTH && self.powers().any(|(power, _)| power.protects) {
            return 0;
        }
        let damage = (f64::from(blow.damage) * self.rules[self.state.skill].damage).ceil() as i32;
        let from = blow.heading.map(|heading| self.actors[PLAYER].body.at.moved(heading.direction(), -256.0));
        self.events.extend((damage > 0).then_some(Event::Hurt(damage, from)));
        let inventory = &mut self.state.player.inventory;
        let absorbed = ((f64::from(damage) * inventory.absorbs) as i32).min(inventory.armour);
        inventory.armour -= absorbed;
        damage - absorbed
    }

    fn react(&mut self, victim: usize, blow: Blow) {
        let (actor, ticks) = (self.actors[victim], self.state.ticks);
        let is_foe = |&culprit: &usize| {
            culprit != victim && self.actors[culprit].is_alive() && self.rules[self.actors[culprit].kind].provokes
        };
        let culprit = blow.culprit.filter(is_foe);
        if actor.mind.target.is_none() {
            self.wake(victim, culprit.unwrap_or(PLAYER));
        }
        if let Some(culprit) =
            culprit.filter(|_| ticks >= actor.mind.forgives_at && self.rules[actor.kind].is_monster())
        {
            let target = Some(self.actors.handle(culprit));
            (self.actors[victim].mind.target, self.actors[victim].mind.forgives_at) = (target, ticks + GRUDGE);
        }
        let rule = &self.rules[actor.kind];
        if let Some(pain) = rule.pain.filter(|_| !blow.is_parried && actor.payload.is_none())
            && self.state.random.chance(rule.pain_chance)
        {
            self.enter(victim, pain);
        }
    }

    /// `excess` is the damage beyond what killed it.
    fn die(&mut self, victim: usize, culprit: Option<usize>, excess: i32) {
        let (rules, actor) = (std::sync::Arc::clone(&self.rules), self.actors[victim]);
        self.events.push(Event::Death(actor.kind, self.middle(victim)));
        self.actors[victim].is_solid = false;
        if victim == PLAYER {
            return self.play_sound(rules.player.death_sound, None);
        }
        let rule = &rules[actor.kind];
        self.state.tally.kills[0] += u32::from(rule.counts);
        // Whoever sets off a keg is to blame for the blast.
        self.actors[victim].owner = culprit.map(|culprit| self.actors.handle(culprit));
        let (corpse, death) = (&mut self.actors[victim], rule.burst.filter(|_| excess > rule.health).or(rule.death));
        (corpse.cursor, corpse.payload, corpse.mind.died_at) = (Cursor::at(death), None, self.state.ticks);
        for &drop in &rule.drops {
            self.spawn(drop, actor.place(0.0), actor.angle);
        }
        if !rule.sets_off_late {
            self.spend_thing(victim);
        }
    }
}

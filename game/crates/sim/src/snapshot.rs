//! All that has changed since a map began: for saving, and for telling two games apart.

use serde::{Deserialize, Serialize};
use world::Point;
use world::rules::Response;

use crate::actor::{Actor, Presence};
use crate::actors::PLAYER;
use crate::floors::Flooring;
use crate::movers::{Mover, Phase};
use crate::{Inventory, Sim, State};

/// No height, speed or angle of a real game comes near this.
const LARGEST_NUMBER: f64 = 1e9;
const FASTEST: f64 = 1024.0;

/// It has meaning only with the map and rules that it was taken on.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Snapshot {
    state: State,
    actors: Vec<Actor>,
    serials: u32,
    /// Each one's floor, ceiling and light.
    sectors: Vec<(f64, f64, u8)>,
}

impl Sim {
    pub fn snapshot(&self) -> Snapshot {
        let sectors = self.map.sectors.iter().map(|sector| (sector.floor, sector.ceiling, sector.light)).collect();
        Snapshot {
            state: self.state.clone(),
            actors: self.actors.all().to_vec(),
            serials: self.actors.serials,
            sectors,
        }
    }

    /// Whether it fitted this map and these rules. If not, nothing has changed.
    #[must_use]
    pub fn restore(&mut self, snapshot: Snapshot) -> bool {
        if !self.fits(&snapshot) {
            return false;
        }
        let old = std::mem::replace(&mut self.state, snapshot.state);
        for (trigger, _) in old.pressed {
            self.flip_switch(trigger, false);
        }
        for (sector, _) in old.floorings {
            self.lay(sector, self.layout.floorings[sector.0 as usize]);
        }
        for (sector, flooring) in self.state.floorings.clone() {
            self.lay(sector, flooring);
        }
        for (trigger, _) in self.state.pressed.clone() {
            self.flip_switch(trigger, true);
        }
        for (sector, saved) in self.map.sectors.iter_mut().zip(snapshot.sectors) {
            (sector.floor, sector.ceiling, sector.light) = saved;
        }
        self.actors.refill(snapshot.actors);
        self.actors.serials = snapshot.serials;
        self.events.clear();
        true
    }

    /// Every index is in range and every number is sane, so that no file can make a tick panic or hang.
    fn fits(&self, Snapshot { state, actors, sectors, .. }: &Snapshot) -> bool {
        let (map, rules, player) = (&self.map, &self.rules, &state.player);
        let within = |index: Option<u32>, count: usize| index.is_none_or(|index| (index as usize) < count);
        let are_sane = |numbers: &[f64]| numbers.iter().all(|number| number.abs() < LARGEST_NUMBER);
        let is_on_map = |at: Point| at.units().iter().all(|along| along.abs() <= Point::LIMIT);
        let actor_fits = |actor: &Actor| {
            within(Some(actor.kind.0), rules.things.len())
                && within(Some(actor.sector.0), map.sectors.len())
                && within(actor.cursor.step.map(|step| step.0), rules.steps.len())
                && within(actor.trigger.map(|trigger| trigger.0), map.triggers.len())
                && within(actor.payload.map(|attack| attack.0), rules.attacks.len())
                && (0..=Inventory::MOST_HEALTH).contains(&actor.health)
                && are_sane(&[actor.body.feet, actor.before.feet, actor.room.floor, actor.room.ceiling])
                && actor.velocity[..2].iter().all(|speed| speed.abs() < FASTEST)
                && are_sane(&actor.velocity)
                && is_on_map(actor.body.at)
                && is_on_map(actor.before.at)
                && actor.home.is_none_or(|(at, _)| is_on_map(at))
        };
        let flooring_fits = |flooring: Flooring| {
            within(flooring.texture, map.textures.len()) && within(flooring.effect.map(|id| id.0), rules.effects.len())
        };
        let mover_fits = |mover: &Mover| {
            within(Some(mover.sector.0), map.sectors.len())
                && rules
                    .actions
                    .get(mover.action.0 as usize)
                    .is_some_and(|action| matches!(action.response, Response::Move(_)))
                && mover.flooring.is_none_or(flooring_fits)
                && are_sane(&[mover.home, mover.goal, mover.rise[0], mover.rise[1]])
        };
        let (inventory, hand, tally) = (&player.inventory, player.hand, state.tally);
        [sectors.len(), state.heard.len(), state.found.len()] == [map.sectors.len(); 3]
            && [state.spent.len(), state.seen.len()] == [map.triggers.len(), map.lines.len()]
            && [inventory.ammo.len(), inventory.weapons.len(), inventory.keys.len()]
                == [rules.ammo.len(), rules.weapons.len(), rules.keys.len()]
            && [hand.weapon, hand.wanted]
                .iter()
                .all(|weapon| within(weapon.map(|weapon| weapon.0), rules.weapons.len()))
            && within(hand.cursor.step.map(|step| step.0), rules.steps.len())
            && within(Some(state.skill.0), rules.skills.len())
            && state.pressed.iter().all(|(trigger, _)| within(Some(trigger.0), map.triggers.len()))
            && sectors.iter().all(|&(floor, ceiling, _)| are_sane(&[floor, ceiling]))
            && are_sane(&[state.ticks as f64, player.pitch, player.step_lag])
            && are_sane(
                &[tally.kills, tally.treasures, tally.secrets].concat().into_iter().map(f64::from).collect::<Vec<_>>(),
            )
            && (0.0..=1.0).contains(&inventory.absorbs)
            && (0..=Inventory::MOST_HEALTH).contains(&inventory.armour)
            && hand.lowered.max(player.dying) < u8::MAX
            && actors.get(PLAYER).is_some_and(|avatar| avatar.is_here() && avatar.kind == self.actors[PLAYER].kind)
            && player.powers.iter().all(|(power, _)| within(Some(power.0), rules.powers.len()))
            && state
                .floorings
                .iter()
                .all(|&(id, flooring)| within(Some(id.0), map.sectors.len()) && flooring_fits(flooring))
            && actors.iter().all(actor_fits)
            && state.movers.iter().all(mover_fits)
    }

    /// Of the game's state. Demos store it, so it lists its fields by hand: one that a later release adds
    /// must not change it. It is FNV-1a, which no platform does differently.
    pub fn hash(&self) -> u64 {
        let mut hash: u64 = 0xcbf2_9ce4_8422_2325;
        let mut add = |numbers: &[f64]| {
            // Adding zero gives both zeros one spelling.
            for byte in numbers.iter().flat_map(|number| (number + 0.0).to_le_bytes()) {
                hash = (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
            }
        };
        let (state, player) = (&self.state, &self.state.player);
        let or_none = |number: Option<u32>| number.map_or(-1.0, f64::from);
        add(&[state.ticks as f64, (state.random.0 >> 11) as f64, player.pitch, player.step_lag]);
        add(&[player.inventory.armour.into(), or_none(player.hand.weapon.map(|weapon| weapon.0))]);
        add(&[state.tally.kills[0], state.tally.treasures[0], state.tally.secrets[0]].map(f64::from));
        player.inventory.ammo.iter().for_each(|&held| add(&[held.into()]));
        for flags in [&player.inventory.weapons, &player.inventory.keys, &state.spent, &state.heard] {
            flags.iter().for_each(|&flag| add(&[flag.into()]));
        }
        for actor in self.actors.all().iter().filter(|actor| actor.presence != Presence::Gone) {
            add(&actor.place(0.0));
            add(&actor.velocity);
            add(&[
                actor.serial.into(),
                actor.angle.turns(),
                actor.health.into(),
                or_none(actor.cursor.left.map(u32::from)),
            ]);
        }
        self.map.sectors.iter().for_each(|sector| add(&[sector.floor, sector.ceiling, sector.light.into()]));
        for mover in state.movers.iter().filter(|mover| mover.phase != Phase::Done) {
            add(&[mover.sector.0.into(), mover.goal]);
        }
        player.powers.iter().for_each(|&(power, since)| add(&[power.0.into(), since as f64]));
        for (sector, Flooring { effect, .. }) in &state.floorings {
            add(&[sector.0.into(), or_none(effect.map(|effect| effect.0))]);
        }
        hash
    }
}

//! Counts and lists of actors that would otherwise need a visit to every actor. All of it follows from the actors, so
//! saves do not store it.

use world::rules::{AttackKind, ThingId};
use world::{Rules, Tag, TriggerId};

use crate::actor::{ActorSlot, SimActor};

pub struct Census {
    /// For each kind of thing, how many are in the map and alive, apart from the player and voodoo dolls.
    living: Vec<u32>,
    /// For each trigger, how many actors have it, including those that wait to be summoned.
    trigger_holders: Vec<u32>,
    /// The slots that have held an actor with a tag, sorted by tag.
    tagged: Vec<(Tag, ActorSlot)>,
    /// For each kind of thing, whether it is a destination for teleporters or for a `send` attack.
    is_destination: Vec<bool>,
    /// The slots that have held a destination, sorted.
    destinations: Vec<ActorSlot>,
}

impl Census {
    pub fn new(rules: &Rules) -> Self {
        let mut is_destination = Vec::from_iter(rules.things.iter().map(|thing| thing.is_teleport_destination));
        for attack in &rules.attacks {
            if let AttackKind::Send { destination, .. } = attack.kind {
                is_destination[destination.0 as usize] = true;
            }
        }
        Self {
            living: vec![0; rules.things.len()],
            trigger_holders: Vec::new(),
            tagged: Vec::new(),
            is_destination,
            destinations: Vec::new(),
        }
    }

    /// Records an actor that is in the map or waits to be summoned. Call [`Self::sort_tags`] if it has a tag.
    pub fn add(&mut self, slot: ActorSlot, actor: &SimActor) {
        if let Some(TriggerId(trigger)) = actor.trigger {
            self.trigger_holders.resize(self.trigger_holders.len().max(trigger as usize + 1), 0);
            self.trigger_holders[trigger as usize] += 1;
        }
        if let Some(tag) = actor.tag {
            self.tagged.push((tag, slot));
        }
        if self.is_destination[actor.kind.0 as usize]
            && let Err(place) = self.destinations.binary_search(&slot)
        {
            self.destinations.insert(place, slot);
        }
    }

    pub fn sort_tags(&mut self) {
        self.tagged.sort_unstable();
    }

    pub fn add_living(&mut self, kind: ThingId) {
        self.living[kind.0 as usize] += 1;
    }

    pub fn remove_living(&mut self, kind: ThingId) {
        self.living[kind.0 as usize] -= 1;
    }

    pub fn living(&self, kind: ThingId) -> u32 {
        self.living[kind.0 as usize]
    }

    pub fn remove_holder(&mut self, trigger: TriggerId) {
        self.trigger_holders[trigger.0 as usize] -= 1;
    }

    pub fn is_held(&self, trigger: TriggerId) -> bool {
        self.trigger_holders.get(trigger.0 as usize).is_some_and(|&holders| holders > 0)
    }

    /// The slots that have held an actor with this tag, in order.
    pub fn tagged(&self, tag: Tag) -> impl Iterator<Item = ActorSlot> {
        let first = self.tagged.partition_point(|&(other, _)| other < tag);
        self.tagged[first..].iter().take_while(move |&&(other, _)| other == tag).map(|&(_, slot)| slot)
    }

    pub fn destinations(&self) -> &[ActorSlot] {
        &self.destinations
    }
}

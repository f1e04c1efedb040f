//! Brings one wave's monsters into the map, and sees to it that the wave can always end.
//!
//! A monster waits in the queue, then behind a gate, and then fights. One that is lost or out of reach is brought back
//! to the player. It is dropped from the wave if that does not help, or if there is no place for it.

use pilaster_api::gameplay::{ActorId, Game, PerActor, TICKS_PER_SECOND, Vector};
use pilaster_api::impl_state;

use crate::places;

const GATE: &str = "horde-gate";
const MAX_FIGHTING: usize = 24;
const TICKS_BETWEEN_TRIES: u64 = 20;
/// A monster appears at least this far from the player. After some tries, a nearer place will do.
const FAIR_DISTANCE: f64 = 288.0;
const LEAST_DISTANCE: f64 = 96.0;
const TRIES_AT_FAIR_DISTANCE: u32 = 2;
/// A monster for which this many tries find no place is dropped.
const MAX_TRIES: u32 = 5;
/// A monster that has not been hurt for this long is brought back. Time out of sight counts three times.
const MAX_IDLE_SECONDS: u32 = 30;
/// A monster that has been brought back this often, and still has not been hurt, is dropped.
const MAX_RECALLS: u32 = 2;

#[derive(Default)]
pub struct Wave {
    /// The kinds of the monsters that are still to come. The last is next.
    queue: Vec<String>,
    /// How often the next monster has failed to appear.
    failed_tries: u32,
    /// The kind of monster behind each gate that is opening.
    gates: PerActor<String>,
    fighters: PerActor<Fighter>,
    /// How many monsters the wave began with.
    size: usize,
    kills: usize,
}

#[derive(Default)]
struct Fighter {
    last_health: i32,
    idle_seconds: u32,
    recalls: u32,
}

impl_state!(Wave { queue, failed_tries, gates, fighters, size, kills });
impl_state!(Fighter { last_health, idle_seconds, recalls });

impl Wave {
    pub fn of(queue: Vec<String>) -> Self {
        Self { size: queue.len(), queue, ..Self::default() }
    }

    pub fn monsters_left(&self) -> usize {
        self.queue.len() + self.gates.len() + self.fighters.len()
    }

    /// A wave counts only if most of its monsters were killed, and not dropped.
    pub fn is_won(&self) -> bool {
        2 * self.kills > self.size
    }

    pub fn tick(&mut self, game: &mut Game<'_>) {
        game.forget_gone(&mut self.gates);
        self.fighters.retain(|&id, _| game.actor(id).is_some_and(|monster| monster.is_alive()));
        if game.ticks().is_multiple_of(TICKS_BETWEEN_TRIES) && self.gates.len() + self.fighters.len() < MAX_FIGHTING {
            self.open_gate(game);
        }
        if game.ticks().is_multiple_of(TICKS_PER_SECOND.into()) {
            self.fighters.retain(|&id, fighter| fighter.stays_in_fight(game, id));
        }
    }

    /// Returns false if the monster is not one of this wave's.
    pub fn count_kill(&mut self, monster: ActorId) -> bool {
        let is_in_wave = self.fighters.remove(&monster).is_some();
        self.kills += usize::from(is_in_wave);
        is_in_wave
    }

    pub fn arrive(&mut self, game: &mut Game<'_>, gate: ActorId) {
        let Some(kind) = self.gates.remove(&gate) else { return };
        let Some(place) = game.actor(gate).map(|gate| gate.position) else { return };
        if !game.fits(&kind, place) {
            // Someone has walked into the gate, so the monster needs another.
            self.queue.push(kind);
            return;
        }
        let player = game.player_actor();
        if let Some(monster) = game.spawn(&kind, place, (player.position - place).angle()) {
            game.set_flag(monster, "friendly", false);
            game.set_target(monster, Some(player.id));
            self.fighters.insert(monster, Fighter::default());
        }
    }

    fn open_gate(&mut self, game: &mut Game<'_>) {
        let Some(kind) = self.queue.pop() else { return };
        let distance = if self.failed_tries < TRIES_AT_FAIR_DISTANCE { FAIR_DISTANCE } else { LEAST_DISTANCE };
        let gate = places::for_monster(game, &kind, distance).and_then(|place| spawn_gate(game, place));
        self.failed_tries += 1;
        if let Some(gate) = gate {
            self.gates.insert(gate, kind);
        } else if self.failed_tries < MAX_TRIES {
            self.queue.push(kind);
            return;
        }
        self.failed_tries = 0;
    }
}

impl Fighter {
    /// Call it once a second. Returns false if the monster has been taken out of the map.
    fn stays_in_fight(&mut self, game: &mut Game<'_>, id: ActorId) -> bool {
        let Some(monster) = game.actor(id) else { return false };
        if monster.health < self.last_health {
            *self = Self::default();
        }
        self.last_health = monster.health;
        self.idle_seconds += if game.can_see(game.player().id, id) { 1 } else { 3 };
        if self.idle_seconds < MAX_IDLE_SECONDS {
            return true;
        }

        self.idle_seconds = 0;
        self.recalls += 1;
        spawn_gate(game, monster.position);
        let fair_place = places::for_monster(game, monster.kind(), FAIR_DISTANCE);
        let place = fair_place.or_else(|| places::for_monster(game, monster.kind(), LEAST_DISTANCE));
        let Some(place) = place.filter(|_| self.recalls <= MAX_RECALLS) else {
            game.remove(id);
            return false;
        };
        spawn_gate(game, place);
        game.set_position(id, place);
        true
    }
}

fn spawn_gate(game: &mut Game<'_>, place: Vector) -> Option<ActorId> {
    game.spawn(GATE, place, 0.0)
}

//! Friends and enemies: who is on the player's side, and how an actor finds someone to fight.

use world::Bounds;
use world::rules::ActorFlags;

use crate::Sim;
use crate::actor::{ActorSlot, PLAYER};
use crate::actor_grid::{FINE_CELL_SIZE, Layer, Search};
use crate::work_limit::ACTORS_PER_UNIT;

/// A search tests the line of sight to only this many of the nearest candidates.
const MAX_SIGHT_TESTS: usize = 32;
/// The limit for a monster that looks for the player's friends. There may be thousands of such monsters.
const MAX_SIGHT_TESTS_OF_FRIENDS: usize = 4;
/// Each time that a friend cannot see its enemy, this is the chance that it returns to the player.
const GIVE_UP_CHANCE: f64 = 0.1;

impl Sim {
    /// Whether two actors are both on the player's side. The other monsters are not allies, since they infight.
    #[inline]
    pub(crate) fn are_allies(&self, first: ActorSlot, second: ActorSlot) -> bool {
        self.actors[first].is_friendly() && self.actors[second].is_friendly()
    }

    /// Whether `other` is within a field of view that is this many degrees wide.
    pub(crate) fn is_in_view(&self, viewer: ActorSlot, other: ActorSlot, degrees: f64) -> bool {
        let viewer = &self.actors[viewer];
        let aside = || (viewer.body.at.angle_to(self.actors[other].body.at) - viewer.angle).signed_degrees().abs();
        degrees >= 360.0 || aside() <= degrees / 2.0
    }

    /// The nearest monster of the other side that `viewer` can see, at any distance. Never the player.
    #[inline]
    pub(crate) fn nearest_enemy(&mut self, viewer: ActorSlot, field_of_view: f64) -> Option<ActorSlot> {
        let is_friendly = self.actors[viewer].is_friendly();
        if (!is_friendly && self.actors.friends().is_empty()) || !self.has_work_to_spare() {
            return None;
        }
        let mut candidates = std::mem::take(&mut self.nearby);
        if is_friendly {
            candidates.extend(self.actors.slots().filter(|&other| self.actors[other].is_alive()));
            self.spend_work(self.actors.slot_count() / ACTORS_PER_UNIT / ACTORS_PER_UNIT);
        } else {
            candidates.extend(self.actors.friends());
        }
        candidates.retain(|&other| {
            let data = &self.actors[other];
            self.rules[data.kind].is_monster() || data.flags.has(ActorFlags::COUNTS)
        });
        self.nearest_visible(viewer, is_friendly, field_of_view, candidates)
    }

    /// The nearest thing within `range` that a seeker can see, that can be shot, and that is not on its shooter's side.
    pub(crate) fn nearest_victim(&mut self, seeker: ActorSlot, range: f64, field_of_view: f64) -> Option<ActorSlot> {
        let is_friendly = self.actors[self.shooter_behind(seeker)].is_friendly();
        let at = self.actors[seeker].body.at;
        let mut candidates = std::mem::take(&mut self.nearby);
        if is_friendly && self.spend_work(1 + (range / FINE_CELL_SIZE) as usize) {
            let search = Search::new(&[Layer::Small, Layer::Large], Bounds::around(at), range).except(seeker);
            self.actors.for_each_near(search, |other| candidates.push(other));
        } else if !is_friendly && self.has_work_left() {
            candidates.extend(self.actors.friends());
        }
        candidates.retain(|&other| at.distance(self.actors[other].body.at) <= range);
        self.nearest_visible(seeker, is_friendly, field_of_view, candidates)
    }

    /// Chooses among the candidates that are not on the viewer's side. The list is the `nearby` buffer, and is put back.
    fn nearest_visible(
        &mut self,
        viewer: ActorSlot,
        is_friendly: bool,
        field_of_view: f64,
        mut candidates: Vec<ActorSlot>,
    ) -> Option<ActorSlot> {
        let most_tests = if is_friendly { MAX_SIGHT_TESTS } else { MAX_SIGHT_TESTS_OF_FRIENDS };
        self.spend_work(candidates.len() / ACTORS_PER_UNIT + candidates.len().min(most_tests));
        candidates.retain(|&other| {
            let data = &self.actors[other];
            let is_enemy = data.is_here() && data.is_shootable() && data.is_friendly() != is_friendly;
            is_enemy && self.is_in_view(viewer, other, field_of_view)
        });
        let at = self.actors[viewer].body.at;
        let distance = |other: ActorSlot| at.distance(self.actors[other].body.at);
        let nearest_first = |a: &ActorSlot, b: &ActorSlot| distance(*a).total_cmp(&distance(*b)).then(a.cmp(b));
        if candidates.len() > most_tests {
            candidates.select_nth_unstable_by(most_tests, nearest_first);
            candidates.truncate(most_tests);
        }
        candidates.sort_unstable_by(nearest_first);
        let found = candidates.iter().copied().find(|&other| self.sees(viewer, other));
        candidates.clear();
        self.nearby = candidates;
        found
    }

    /// The actor that a friend walks towards: an enemy if it has one or can see one, or else the player.
    #[inline(never)]
    pub(crate) fn choose_friends_target(&mut self, friend: ActorSlot) -> Option<ActorSlot> {
        let target = self.living_target(friend);
        let is_due = target.is_none() || self.state.ticks >= self.actors[friend].ai.next_steer_tick;
        let enemy = target.filter(|&target| !self.are_allies(friend, target) && self.actors[target].is_shootable());
        let player = self.actors[PLAYER].is_alive().then_some(PLAYER);
        if !is_due || enemy.is_some_and(|enemy| self.sees(friend, enemy)) {
            return enemy.or(player);
        }
        let nearest = self.nearest_enemy(friend, 360.0);
        nearest.or_else(|| enemy.filter(|_| !self.state.random.chance(GIVE_UP_CHANCE))).or(player)
    }
}

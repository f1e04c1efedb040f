//! Friends and enemies: who is on the player's side, and how an actor finds someone to fight.

use world::Bounds;
use world::rules::ActorFlags;

use crate::Sim;
use crate::actor::{ActorSlot, PLAYER};
use crate::actor_grid::{Layer, Search};

/// Friends and the other monsters notice each other within this distance.
pub const ENEMY_SEARCH_RANGE: f64 = 1280.0;
/// A search tests the line of sight to only this many of the nearest candidates.
const MAX_SIGHT_TESTS: usize = 32;
/// Looking at this many candidates counts as one unit of work.
const CANDIDATES_PER_UNIT: usize = 16;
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

    /// The nearest monster that `viewer` can see, and that is not on the side of `fighter`. Never the player.
    pub(crate) fn nearest_enemy(
        &mut self,
        viewer: ActorSlot,
        fighter: ActorSlot,
        range: f64,
        field_of_view: f64,
    ) -> Option<ActorSlot> {
        let is_friendly = self.actors[fighter].is_friendly();
        if (!is_friendly && self.actors.friends().is_empty()) || !self.spend_work(1) {
            return None;
        }
        let at = self.actors[viewer].body.at;
        let mut nearby = std::mem::take(&mut self.nearby);
        if is_friendly {
            let search = Search::new(&[Layer::Small, Layer::Large], Bounds::around(at), range).except(viewer);
            self.actors.for_each_near(search, |other| nearby.push(other));
        } else {
            nearby.extend(self.actors.friends());
        }
        self.spend_work(nearby.len() / CANDIDATES_PER_UNIT);
        let distance = |other: ActorSlot| at.distance(self.actors[other].body.at);
        nearby.retain(|&other| {
            let data = &self.actors[other];
            let is_monster = self.rules[data.kind].is_monster() || data.flags.has(ActorFlags::COUNTS);
            let is_enemy = data.is_here() && data.is_shootable() && is_monster && data.is_friendly() != is_friendly;
            is_enemy && distance(other) <= range && self.is_in_view(viewer, other, field_of_view)
        });
        let nearest_first = |a: &ActorSlot, b: &ActorSlot| distance(*a).total_cmp(&distance(*b)).then(a.cmp(b));
        if nearby.len() > MAX_SIGHT_TESTS {
            nearby.select_nth_unstable_by(MAX_SIGHT_TESTS, nearest_first);
            nearby.truncate(MAX_SIGHT_TESTS);
        }
        nearby.sort_unstable_by(nearest_first);
        let found = nearby.iter().copied().find(|&other| self.sees(viewer, other));
        nearby.clear();
        self.nearby = nearby;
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
        let nearest = self.nearest_enemy(friend, friend, ENEMY_SEARCH_RANGE, 360.0);
        nearest.or_else(|| enemy.filter(|_| !self.state.random.chance(GIVE_UP_CHANCE))).or(player)
    }
}

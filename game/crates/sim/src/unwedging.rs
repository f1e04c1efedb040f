//! Lets the player and monsters walk out when a fall, a push, a teleport or a spawn has left them among solid things.
//!
//! Walking never makes two bodies overlap, so the first two rules need one of those causes:
//!
//! 1. A thing that the body already overlaps does not block it.
//! 2. While the body overlaps scenery, other scenery does not block it, so it can leave a whole heap of kegs.
//! 3. The player can push through low scenery that pens them into a gap with no way out.
//!
//! Scenery is any solid thing that is not a monster or the player. Low scenery has a height, so it can be fallen
//! on. Overlapping low scenery never opens a way through the other kind, which maps use as fences.

use world::{Bounds, Point};

use crate::Sim;
use crate::actor::{ActorSlot, PLAYER};
use crate::actor_grid::{Layer, Search};
use crate::body::BodyPosition;
use crate::collision::{Collider, SKIN, Unwedging};

/// A body that walks up to another can overlap it by this much, through rounding.
const ROUNDING_OVERLAP: f64 = 2.0 * SKIN;
/// The player is pushing against scenery when the gap is less than this.
const TOUCHING_GAP: f64 = 1.0;
/// The search for a way out tries places this far apart, and succeeds after this many steps in one direction.
const SEARCH_STEP: f64 = 4.0;
const SEARCH_STEPS: usize = 12;
const SEARCH_SIDE: usize = 2 * SEARCH_STEPS + 1;

impl Sim {
    /// The collider for a player who is trying to walk.
    pub(crate) fn collider_for_walking_player(&self) -> Collider<'_> {
        let mut collider = self.collider(PLAYER);
        let body = self.actors[PLAYER].body;
        let touches_low_scenery = || collider.any_scenery_near(body, TOUCHING_GAP, |actor| collider.is_low(actor));
        if collider.unwedging == Unwedging::Usual && touches_low_scenery() {
            collider.unwedging = Unwedging::OnlySceneryBlocks;
            collider.unwedging = if collider.has_way_out(body) { Unwedging::Usual } else { Unwedging::PennedIn };
        }
        collider
    }
}

impl Collider<'_> {
    /// Whether a body that is at `from` may move into another actor.
    #[inline]
    pub fn may_pass(&self, other: ActorSlot, from: Point, feet: f64) -> bool {
        let body = BodyPosition { at: from, feet };
        match self.unwedging {
            Unwedging::Off => false,
            Unwedging::OnlySceneryBlocks => !self.is_scenery(other),
            _ if !self.is_scenery(other) => self.is_nearer_than(-ROUNDING_OVERLAP, &self.actors[other], body),
            Unwedging::PennedIn if self.is_low(other) => true,
            Unwedging::Usual | Unwedging::PennedIn => {
                self.any_scenery_near(body, -ROUNDING_OVERLAP, |inside| self.is_low(other) || !self.is_low(inside))
            }
        }
    }

    #[inline]
    fn is_scenery(&self, actor: ActorSlot) -> bool {
        actor != PLAYER && !self.rules[self.actors[actor].kind].is_monster()
    }

    fn is_low(&self, actor: ActorSlot) -> bool {
        self.rules[self.actors[actor].kind].height.is_some()
    }

    fn any_scenery_near(&self, body: BodyPosition, gap: f64, is_wanted: impl Fn(ActorSlot) -> bool) -> bool {
        let search = Search::new(Layer::UNBURIED_BODIES, Bounds::around(body.at), self.radius + gap);
        self.actors.any_near(search, |actor| {
            self.is_scenery(actor) && self.is_nearer_than(gap, &self.actors[actor], body) && is_wanted(actor)
        })
    }

    /// A flood fill over a small grid of places round the body. It allocates nothing.
    fn has_way_out(&self, body: BodyPosition) -> bool {
        let place = |cell: [usize; 2]| body.at.moved(cell.map(|along| along as f64 - SEARCH_STEPS as f64), SEARCH_STEP);
        let mut is_reached = [[false; SEARCH_SIDE]; SEARCH_SIDE];
        let mut stack = [[SEARCH_STEPS; 2]; SEARCH_SIDE * SEARCH_SIDE];
        let mut stack_length = 1;
        is_reached[SEARCH_STEPS][SEARCH_STEPS] = true;
        while stack_length > 0 {
            stack_length -= 1;
            let [x, y] = stack[stack_length];
            if x.min(y) == 0 || x.max(y) == SEARCH_SIDE - 1 {
                return true;
            }
            let from = BodyPosition { at: place([x, y]), ..body };
            for next in [[x + 1, y], [x - 1, y], [x, y + 1], [x, y - 1]] {
                if !is_reached[next[0]][next[1]] && self.try_step(from, place(next)).is_ok() {
                    is_reached[next[0]][next[1]] = true;
                    stack[stack_length] = next;
                    stack_length += 1;
                }
            }
        }
        false
    }
}

//! The list of actors, and the ways to find some of them without visiting all.
//!
//! A new actor takes the lowest free slot. That does not depend on earlier events, so a loaded game gives its actors
//! their turns in the same order as the game that was saved.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::{ControlFlow, Index, IndexMut};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use world::rules::ThingId;
use world::{Bounds, Point, Rules, Tag, TriggerId};

use crate::actor::{ActorHandle, ActorSlot, PLAYER, Presence, SimActor};
use crate::actor_grid::{ActorGrid, FINE_CELL_SIZE, Layer, MAX_SMALL_RADIUS, Search};
use crate::census::Census;
use crate::step_cache::StepCache;

/// The limit on spawned actors, not counting the map's own things. The limit stops rules that spawn endlessly from
/// filling the memory.
pub const MAX_SPAWNED: usize = 1 << 16;
/// The limit on spawned actors that can be shot, which take far more time than puffs and projectiles do.
const MAX_SPAWNED_ALIVE: usize = 1 << 10;
/// The limit on spawned actors that are solid but not alive. The grid buries none of those, so a heap of them is slow.
const MAX_SPAWNED_OBSTACLES: usize = 1 << 11;
/// Slots reserved for projectiles and puffs, so that a fight need not allocate.
const SPARE_SLOTS: usize = 1024;
const SPARE_FRIENDS: usize = 64;

pub struct Actors {
    list: Vec<SimActor>,
    free: BinaryHeap<Reverse<ActorSlot>>,
    /// The serial number that was last given to an actor.
    pub last_serial: u32,
    rules: Arc<Rules>,
    /// The area that the grid covers.
    bounds: Bounds,
    /// Whether the grid buries most of a heap.
    buries: bool,
    grid: ActorGrid,
    census: Census,
    /// One for each slot.
    step_caches: Vec<StepCache>,
    /// The number of spawned actors that were alive when this tick began, plus those spawned since. Saves need not
    /// store it.
    spawned_alive: usize,
    /// Like `spawned_alive`, for those that are solid but not alive.
    spawned_obstacles: usize,
    /// How many actors `for_each_near` has visited. Only a tick writes this, but drawing threads share the list.
    visits: AtomicUsize,
    awake_count: usize,
    /// The living friendly actors, apart from the player, when this tick began.
    friends: Vec<ActorSlot>,
    /// Until an actor other than the player has been friendly, no tick looks for friends.
    may_have_friends: bool,
    /// The greatest radius in the rules.
    max_radius: f64,
    /// Nothing more is spawned while this many slots are in use.
    pub max_slots: usize,
}

impl Actors {
    /// Makes a list that holds nothing until it is refilled.
    pub fn new(rules: Arc<Rules>, bounds: Bounds, buries: bool, max_slots: usize) -> Self {
        Self {
            list: Vec::new(),
            free: BinaryHeap::with_capacity(SPARE_SLOTS),
            last_serial: 0,
            bounds,
            buries,
            grid: ActorGrid::new(Bounds::default(), buries, 0),
            census: Census::new(&rules),
            step_caches: Vec::new(),
            spawned_alive: 0,
            spawned_obstacles: 0,
            visits: AtomicUsize::new(0),
            awake_count: 0,
            friends: Vec::with_capacity(SPARE_FRIENDS),
            may_have_friends: false,
            max_radius: rules.things.iter().fold(0.0, |max_radius, thing| thing.radius.max(max_radius)),
            max_slots,
            rules,
        }
    }

    /// Replaces all the actors with `list`.
    pub fn refill(&mut self, list: Vec<SimActor>) {
        self.free.clear();
        self.list = list;
        self.list.reserve(SPARE_SLOTS);
        self.grid = ActorGrid::new(self.bounds, self.buries, self.list.capacity());
        self.census = Census::new(&self.rules);
        self.step_caches = Vec::with_capacity(self.list.capacity());
        self.step_caches.resize(self.list.len(), StepCache::default());
        for slot in self.slots() {
            if self[slot].presence == Presence::Gone {
                self.free.push(Reverse(slot));
            } else {
                self.census.add(slot, &self.list[slot.0]);
                self.link(slot);
            }
        }
        self.census.sort_tags();
    }

    pub fn next_serial(&mut self) -> u32 {
        self.last_serial = self.last_serial.wrapping_add(1);
        self.last_serial
    }

    /// Adds an actor that has no tag, and returns its slot. Returns `None` if either spawn limit has been reached.
    pub fn add(&mut self, actor: SimActor) -> Option<ActorSlot> {
        if actor.is_shootable() && self.spawned_alive >= MAX_SPAWNED_ALIVE {
            return None;
        }
        let slot = match self.free.pop() {
            Some(Reverse(slot)) => slot,
            None if self.list.len() >= self.max_slots => return None,
            None => {
                self.list.push(actor);
                self.step_caches.push(StepCache::default());
                ActorSlot(self.list.len() - 1)
            }
        };
        self[slot] = actor;
        self.spawned_alive += usize::from(actor.is_shootable());
        self.census.add(slot, &actor);
        self.link(slot);
        Some(slot)
    }

    /// Counts one more spawned obstacle. Returns `false` if there are too many, and it must not be solid.
    pub fn admit_obstacle(&mut self) -> bool {
        self.spawned_obstacles += 1;
        self.spawned_obstacles <= MAX_SPAWNED_OBSTACLES
    }

    /// A count of the actors that whole searches have found. Only the difference between two counts has meaning.
    pub fn visits(&self) -> usize {
        self.visits.load(Ordering::Relaxed)
    }

    pub fn remove(&mut self, slot: ActorSlot) {
        self.unlink(slot);
        self.take_trigger(slot);
        self[slot].presence = Presence::Gone;
        self[slot].health = 0;
        self.free.push(Reverse(slot));
    }

    pub fn summon(&mut self, slot: ActorSlot) {
        self[slot].presence = Presence::Here;
        self.link(slot);
    }

    /// Moves an actor and updates the grid. No other code may change an actor's `body.at`.
    #[inline(always)]
    pub fn set_position(&mut self, slot: ActorSlot, at: Point) {
        self[slot].body.at = at;
        self.grid.set_position(slot, at);
    }

    /// Call this after an actor has died or come back to life, or its `solid` or `friendly` flag has changed.
    pub fn relink(&mut self, slot: ActorSlot) {
        self.unlink(slot);
        self.link(slot);
    }

    /// Takes an actor's trigger away. No other code may change an actor's `trigger`.
    pub fn take_trigger(&mut self, slot: ActorSlot) -> Option<TriggerId> {
        let trigger = self[slot].trigger.take()?;
        self.census.remove_holder(trigger);
        Some(trigger)
    }

    #[inline]
    pub fn step_cache(&self, slot: ActorSlot) -> &StepCache {
        &self.step_caches[slot.0]
    }

    #[inline]
    pub fn step_cache_mut(&mut self, slot: ActorSlot) -> &mut StepCache {
        &mut self.step_caches[slot.0]
    }

    pub fn begin_tick(&mut self) {
        debug_assert!(self.slots().all(|slot| self.grid.layer(slot) == self.layer_for(slot)), "`relink` is missing");
        self.grid.settle_heaps();
        self.spawned_alive = 0;
        self.spawned_obstacles = 0;
        self.awake_count = 0;
        self.friends.clear();
        for (slot, actor) in (0..).map(ActorSlot).zip(&mut self.list) {
            actor.begin_tick();
            self.awake_count += usize::from(actor.is_alive() & actor.is_awake());
            if actor.home.is_none() && slot != PLAYER {
                self.spawned_alive += usize::from(actor.is_shootable());
                self.spawned_obstacles += usize::from(actor.is_here() && actor.is_solid() && !actor.is_alive());
            }
        }
        if self.may_have_friends {
            let is_friend = |&slot: &ActorSlot| {
                self.list[slot.0].is_friendly() && self.list[slot.0].is_alive() && self.list[slot.0].is_here()
            };
            self.friends.extend((PLAYER.next().0..self.list.len()).map(ActorSlot).filter(is_friend));
        }
    }

    /// The slots that held the player's living friends when this tick began, in order.
    #[inline]
    pub fn friends(&self) -> &[ActorSlot] {
        &self.friends
    }

    /// How many living actors were awake when this tick began.
    #[inline]
    pub fn awake_count(&self) -> usize {
        self.awake_count
    }

    /// The slots that exist now, in order, including those of waiting and removed actors.
    pub fn slots(&self) -> impl DoubleEndedIterator<Item = ActorSlot> + use<> {
        (0..self.list.len()).map(ActorSlot)
    }

    pub fn slot_count(&self) -> usize {
        self.list.len()
    }

    /// How many actors fit before the list must allocate.
    pub fn capacity(&self) -> usize {
        self.list.capacity()
    }

    /// Every slot, including waiting and removed actors.
    pub fn all(&self) -> &[SimActor] {
        &self.list
    }

    pub fn handle(&self, slot: ActorSlot) -> ActorHandle {
        ActorHandle::new(slot, self[slot].serial)
    }

    pub fn find(&self, handle: Option<ActorHandle>) -> Option<ActorSlot> {
        let handle = handle?;
        let slot = handle.slot();
        let actor = self.list.get(slot.0)?;
        (actor.serial == handle.serial && actor.is_here()).then_some(slot)
    }

    /// Whether any actor in the map, or waiting to be summoned, has this trigger.
    pub fn is_held(&self, trigger: TriggerId) -> bool {
        self.census.is_held(trigger)
    }

    /// How many living things of one kind are in the map.
    pub fn living(&self, kind: ThingId) -> u32 {
        self.census.living(kind)
    }

    /// The actors that have a tag, in order of slot, including those that wait to be summoned.
    pub fn tagged(&self, tag: Tag) -> impl Iterator<Item = ActorSlot> {
        self.census
            .tagged(tag)
            .filter(move |&slot| self[slot].tag == Some(tag) && self[slot].presence != Presence::Gone)
    }

    /// The destinations for teleporters and `send` attacks that are in the map, in order of slot. Some other actors may
    /// be among them.
    pub fn destinations(&self) -> impl Iterator<Item = ActorSlot> {
        self.census.destinations().iter().copied().filter(|&slot| self[slot].is_here())
    }

    /// Whether an actor is deep in a heap. See `actor_grid.rs`.
    #[inline]
    pub fn is_buried(&self, slot: ActorSlot) -> bool {
        self.grid.is_buried(slot)
    }

    /// A key that puts the results of a search in a fixed order.
    #[inline]
    pub fn order(&self, slot: ActorSlot) -> impl Ord + Copy + use<> {
        self.grid.order(slot)
    }

    /// Visits the actors that a search finds. What `visit` works out must not depend on their order.
    #[inline]
    pub fn for_each_near(&self, search: Search, mut visit: impl FnMut(ActorSlot)) {
        let mut visits = 0;
        let _ = self.grid.search::<()>(search, |slot| {
            visit(slot);
            visits += 1;
            ControlFlow::Continue(())
        });
        self.visits.store(self.visits().wrapping_add(visits), Ordering::Relaxed);
    }

    /// Whether a search finds any actor that is wanted.
    #[inline]
    pub fn any_near(&self, search: Search, is_wanted: impl Fn(ActorSlot) -> bool) -> bool {
        self.some_near(search, is_wanted).is_some()
    }

    /// One of the wanted actors that a search finds. Nothing in play may depend on which.
    #[inline]
    pub fn some_near(&self, search: Search, is_wanted: impl Fn(ActorSlot) -> bool) -> Option<ActorSlot> {
        let visit = |slot| if is_wanted(slot) { ControlFlow::Break(slot) } else { ControlFlow::Continue(()) };
        self.grid.search(search, visit).break_value()
    }

    #[inline]
    pub fn is_found_by(&self, slot: ActorSlot, search: Search) -> bool {
        self.grid.is_found_by(slot, search)
    }

    /// The first wanted actor that a search finds, in the fixed order.
    pub fn first_near(&self, search: Search, is_wanted: impl Fn(ActorSlot) -> bool) -> Option<ActorSlot> {
        let mut first = None;
        self.for_each_near(search, |slot| {
            if first.is_none_or(|first| self.order(slot) < self.order(first)) && is_wanted(slot) {
                first = Some(slot);
            }
        });
        first
    }

    /// Fills `found` with the wanted actors that a search finds, in the fixed order.
    pub fn list_near(&self, search: Search, is_wanted: impl Fn(ActorSlot) -> bool, found: &mut Vec<ActorSlot>) {
        found.clear();
        self.for_each_near(search, |slot| {
            if is_wanted(slot) {
                found.push(slot);
            }
        });
        found.sort_unstable_by_key(|&slot| self.order(slot));
    }

    /// Fills `found` with the wanted actors in and around a sector that has these bounds, in the fixed order. The margin
    /// is wide, because a thing that follows another takes its sector, and may be outside that sector.
    pub fn list_around_sector(
        &self,
        bounds: Bounds,
        is_wanted: impl Fn(ActorSlot) -> bool,
        found: &mut Vec<ActorSlot>,
    ) {
        let area = bounds.grown((self.max_radius * f64::from(Point::STEPS_PER_UNIT)) as i32 + 1);
        let search = Search::new(&Layer::ALL, area, FINE_CELL_SIZE);
        self.list_near(search, |slot| self.grid.is_in_cells_of(slot, area) && is_wanted(slot), found);
    }

    /// The layer of the grid that an actor belongs in. `None` if the actor is not in the map.
    fn layer_for(&self, slot: ActorSlot) -> Option<Layer> {
        let actor = &self[slot];
        let rule = &self.rules[actor.kind];
        let layer = match actor.is_alive() {
            _ if slot == PLAYER => Layer::Fixtures,
            true if rule.is_voodoo_doll => Layer::Fixtures,
            true if rule.radius <= MAX_SMALL_RADIUS => Layer::Small,
            true => Layer::Large,
            false if actor.is_solid() => Layer::Fixtures,
            false if rule.revive.is_some() => Layer::Corpses,
            false => Layer::Loose,
        };
        actor.is_here().then_some(layer)
    }

    fn link(&mut self, slot: ActorSlot) {
        let Some(layer) = self.layer_for(slot) else { return };
        let SimActor { kind, body, .. } = self[slot];
        self.may_have_friends |= self[slot].is_friendly() && slot != PLAYER;
        self.grid.insert(slot, layer, body.at, self.rules[kind].radius);
        if matches!(layer, Layer::Small | Layer::Large) {
            self.census.add_living(kind);
        }
    }

    fn unlink(&mut self, slot: ActorSlot) {
        let Some(layer) = self.grid.layer(slot) else { return };
        self.grid.remove(slot);
        if matches!(layer, Layer::Small | Layer::Large) {
            self.census.remove_living(self[slot].kind);
        }
    }
}

impl Index<ActorSlot> for Actors {
    type Output = SimActor;

    #[inline]
    fn index(&self, slot: ActorSlot) -> &SimActor {
        &self.list[slot.0]
    }
}

impl IndexMut<ActorSlot> for Actors {
    #[inline]
    fn index_mut(&mut self, slot: ActorSlot) -> &mut SimActor {
        &mut self.list[slot.0]
    }
}

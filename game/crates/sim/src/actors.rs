//! The list of actors, with a grid for finding the actors near a position.
//!
//! Each grid cell lists its actors in order of slot, and a new actor takes the lowest free slot. Neither order depends
//! on earlier events, so a loaded game visits actors in the same order as the game that was saved.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::iter::successors;
use std::ops::{Index, IndexMut};

use world::{Bounds, Point};

use crate::actor::{ActorHandle, ActorSlot, PLAYER, Presence, SimActor};

/// The limit on spawned actors, not counting the map's own things. The limit stops rules that spawn endlessly from
/// filling the memory.
pub const MAX_SPAWNED: usize = 1 << 16;
/// The limit on spawned actors that have health. When such actors are in one heap, the time that they take grows as the
/// square of their number.
const MAX_SPAWNED_ALIVE: usize = 1 << 10;
/// Slots reserved for projectiles and puffs, so that a fight need not allocate.
const SPARE_SLOTS: usize = 1024;
/// A grid cell is `1 << CELL_SHIFT` lattice steps wide, which is 64 map units.
const CELL_SHIFT: u32 = 14;
const NONE: u32 = u32::MAX;

pub struct Actors {
    list: Vec<SimActor>,
    free: BinaryHeap<Reverse<ActorSlot>>,
    /// The serial number that was last given to an actor.
    pub last_serial: u32,
    /// The area that the grid covers. An actor outside this area is kept in the nearest cell.
    bounds: Bounds,
    columns: usize,
    /// For each cell, the first actor in its linked list.
    heads: Vec<u32>,
    /// For each actor, the next actor in the same cell.
    links: Vec<u32>,
    /// The actor that was linked last, or `NONE` after an unlink. Linking an actor that it spawns can start from here,
    /// and need not walk the cell's list from the start.
    newest: u32,
    /// The number of spawned actors that were alive when this tick began, plus those spawned since. Saves need not
    /// store it.
    spawned_alive: usize,
    /// The greatest radius in the rules.
    max_radius: f64,
    /// Nothing more is spawned while this many slots are in use.
    pub max_slots: usize,
}

impl Actors {
    pub fn new(bounds: Bounds, max_radius: f64, max_slots: usize) -> Self {
        let [columns, rows] =
            [bounds.max.x - bounds.min.x, bounds.max.y - bounds.min.y].map(|side| (side >> CELL_SHIFT) as usize + 1);
        Self {
            list: Vec::new(),
            free: BinaryHeap::with_capacity(SPARE_SLOTS),
            last_serial: 0,
            bounds,
            columns,
            heads: vec![NONE; columns * rows],
            links: Vec::new(),
            newest: NONE,
            spawned_alive: 0,
            max_radius,
            max_slots,
        }
    }

    /// Replaces all the actors with `list`.
    pub fn refill(&mut self, list: Vec<SimActor>) {
        self.heads.fill(NONE);
        self.free.clear();
        self.newest = NONE;
        self.links = vec![NONE; list.len()];
        self.list = list;
        self.list.reserve(SPARE_SLOTS);
        self.links.reserve(SPARE_SLOTS);
        for slot in self.slots().rev() {
            match self[slot].presence {
                Presence::Here => self.link(slot),
                Presence::Gone => self.free.push(Reverse(slot)),
                Presence::Waiting => {}
            }
        }
    }

    pub fn next_serial(&mut self) -> u32 {
        self.last_serial = self.last_serial.wrapping_add(1);
        self.last_serial
    }

    /// Adds an actor and returns its slot. Returns `None` if either spawn limit has been reached.
    pub fn add(&mut self, actor: SimActor) -> Option<ActorSlot> {
        if actor.is_alive() && self.spawned_alive >= MAX_SPAWNED_ALIVE {
            return None;
        }
        let slot = match self.free.pop() {
            Some(Reverse(slot)) => slot,
            None if self.list.len() >= self.max_slots => return None,
            None => {
                self.list.push(actor);
                self.links.push(NONE);
                ActorSlot(self.list.len() - 1)
            }
        };
        self[slot] = actor;
        self.spawned_alive += usize::from(actor.is_alive());
        self.link(slot);
        Some(slot)
    }

    pub fn remove(&mut self, slot: ActorSlot) {
        self.unlink(slot);
        self[slot].presence = Presence::Gone;
        self[slot].health = 0;
        self.free.push(Reverse(slot));
    }

    pub fn summon(&mut self, slot: ActorSlot) {
        self[slot].presence = Presence::Here;
        self.link(slot);
    }

    /// Moves an actor and updates the grid. No other code may change an actor's `body.at`.
    pub fn set_position(&mut self, slot: ActorSlot, at: Point) {
        if self.cell(at) == self.cell(self[slot].body.at) {
            self[slot].body.at = at;
        } else {
            self.unlink(slot);
            self[slot].body.at = at;
            self.link(slot);
        }
    }

    pub fn begin_tick(&mut self) {
        self.spawned_alive = 0;
        for (slot, actor) in (0..).map(ActorSlot).zip(&mut self.list) {
            actor.previous_body = actor.body;
            self.spawned_alive += usize::from(actor.is_alive() && actor.home.is_none() && slot != PLAYER);
        }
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
        ActorHandle { slot, serial: self[slot].serial }
    }

    pub fn find(&self, handle: Option<ActorHandle>) -> Option<ActorSlot> {
        let ActorHandle { slot, serial } = handle?;
        let actor = self.list.get(slot.0)?;
        (actor.serial == serial && actor.is_here()).then_some(slot)
    }

    /// Every actor that comes within `reach` of `bounds`, and possibly some that are further away.
    #[inline]
    pub fn near(&self, bounds: Bounds, reach: f64) -> impl Iterator<Item = ActorSlot> {
        let bounds = bounds.grown(((reach + self.max_radius) * f64::from(Point::STEPS_PER_UNIT)) as i32 + 1);
        let [west, south] = self.column_and_row(bounds.min);
        let [east, north] = self.column_and_row(bounds.max);
        let heads = (south..north + 1).flat_map(move |row| &self.heads[row * self.columns..][west..east + 1]);
        let listed = |link: u32| (link != NONE).then_some(ActorSlot(link as usize));
        heads.flat_map(move |&head| successors(listed(head), move |&slot| listed(self.links[slot.0])))
    }

    #[inline]
    fn column_and_row(&self, at: Point) -> [usize; 2] {
        let Bounds { min, max } = self.bounds;
        [at.x.clamp(min.x, max.x) - min.x, at.y.clamp(min.y, max.y) - min.y].map(|steps| (steps >> CELL_SHIFT) as usize)
    }

    #[inline]
    fn cell(&self, at: Point) -> usize {
        let [column, row] = self.column_and_row(at);
        row * self.columns + column
    }

    /// The link in an actor's cell that points to the actor, or that would if the actor were linked.
    fn link_to(&mut self, slot: ActorSlot) -> &mut u32 {
        let cell = self.cell(self[slot].body.at);
        let is_earlier = |other: u32| (other < slot.0 as u32).then_some(ActorSlot(other as usize));
        let newest = is_earlier(self.newest).filter(|&newest| self.cell(self[newest].body.at) == cell);
        let first = newest.or(is_earlier(self.heads[cell]));
        let previous = successors(first, |&other| is_earlier(self.links[other.0])).last();
        match previous {
            Some(earlier) => &mut self.links[earlier.0],
            None => &mut self.heads[cell],
        }
    }

    fn link(&mut self, slot: ActorSlot) {
        self.links[slot.0] = std::mem::replace(self.link_to(slot), slot.0 as u32);
        self.newest = slot.0 as u32;
    }

    fn unlink(&mut self, slot: ActorSlot) {
        *self.link_to(slot) = self.links[slot.0];
        self.newest = NONE;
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

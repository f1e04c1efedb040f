//! All the actors, and which are near a place.
//!
//! Each cell lists its actors by index, and a new actor takes the lowest free slot. So neither depends
//! on what happened before, and a loaded game meets things in the same order as the one that was saved.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::iter::successors;
use std::ops::{Index, IndexMut};

use world::{Bounds, Point};

use crate::actor::{Actor, Handle, Presence};

pub const PLAYER: usize = 0;
/// Besides the map's own things. The limit stops rules that breed from filling the memory.
pub const MOST_SPAWNED: usize = 1 << 16;
/// Of those that have health, besides the map's own. In one heap, they cost time as the square of their number.
const MOST_SPAWNED_ALIVE: usize = 1 << 10;
/// Room for shots and sparks, so that a fight need not allocate.
const SPARE_SLOTS: usize = 1024;
/// 64 units, in lattice steps.
const CELL_SHIFT: u32 = 14;
const NONE: u32 = u32::MAX;

pub struct Actors {
    list: Vec<Actor>,
    free: BinaryHeap<Reverse<usize>>,
    pub serials: u32,
    /// What lies outside these is kept in the nearest cell.
    bounds: Bounds,
    columns: usize,
    /// By cell, its first actor; and by actor, the next in its cell.
    heads: Vec<u32>,
    links: Vec<u32>,
    /// The last to be linked, if it still is. What it spawns need not walk their cell from the start.
    newest: u32,
    /// The spawned that were alive as this tick began, and those born since. Saves need not hold it.
    spawned_alive: usize,
    /// The greatest radius in the rules.
    widest: f64,
    /// Nothing more is spawned while this many slots are in use.
    pub most_slots: usize,
}

impl Actors {
    pub fn new(bounds: Bounds, widest: f64, most_slots: usize) -> Self {
        let [columns, rows] =
            [bounds.max.x - bounds.min.x, bounds.max.y - bounds.min.y].map(|side| (side >> CELL_SHIFT) as usize + 1);
        let (list, links, heads) = (Vec::new(), Vec::new(), vec![NONE; columns * rows]);
        let free = BinaryHeap::with_capacity(SPARE_SLOTS);
        Self {
            list,
            free,
            serials: 0,
            bounds,
            columns,
            heads,
            links,
            newest: NONE,
            spawned_alive: 0,
            widest,
            most_slots,
        }
    }

    /// Puts these in place of all that it has.
    pub fn refill(&mut self, list: Vec<Actor>) {
        self.heads.fill(NONE);
        self.free.clear();
        self.newest = NONE;
        (self.links, self.list) = (vec![NONE; list.len()], list);
        self.list.reserve(SPARE_SLOTS);
        self.links.reserve(SPARE_SLOTS);
        for index in (0..self.list.len()).rev() {
            match self.list[index].presence {
                Presence::Here => self.link(index),
                Presence::Gone => self.free.push(Reverse(index)),
                Presence::Waiting => {}
            }
        }
    }

    pub fn next_serial(&mut self) -> u32 {
        self.serials = self.serials.wrapping_add(1);
        self.serials
    }

    /// `None` past either limit.
    pub fn add(&mut self, actor: Actor) -> Option<usize> {
        if actor.is_alive() && self.spawned_alive >= MOST_SPAWNED_ALIVE {
            return None;
        }
        let index = match self.free.pop() {
            Some(Reverse(index)) => index,
            None if self.list.len() >= self.most_slots => return None,
            None => {
                self.list.push(actor);
                self.links.push(NONE);
                self.list.len() - 1
            }
        };
        self.list[index] = actor;
        self.spawned_alive += usize::from(actor.is_alive());
        self.link(index);
        Some(index)
    }

    pub fn remove(&mut self, index: usize) {
        self.unlink(index);
        (self.list[index].presence, self.list[index].health) = (Presence::Gone, 0);
        self.free.push(Reverse(index));
    }

    pub fn summon(&mut self, index: usize) {
        self.list[index].presence = Presence::Here;
        self.link(index);
    }

    /// The only way that an actor's `at` may change.
    pub fn put(&mut self, index: usize, at: Point) {
        if self.cell(at) == self.cell(self.list[index].body.at) {
            self.list[index].body.at = at;
        } else {
            self.unlink(index);
            self.list[index].body.at = at;
            self.link(index);
        }
    }

    pub fn begin_tick(&mut self) {
        self.spawned_alive = 0;
        for (index, actor) in self.list.iter_mut().enumerate() {
            actor.before = actor.body;
            self.spawned_alive += usize::from(actor.is_alive() && actor.home.is_none() && index != PLAYER);
        }
    }

    pub fn slots(&self) -> usize {
        self.list.len()
    }

    /// How many there can be before it must allocate.
    pub fn capacity(&self) -> usize {
        self.list.capacity()
    }

    /// Whatever their presence.
    pub fn all(&self) -> &[Actor] {
        &self.list
    }

    pub fn handle(&self, index: usize) -> Handle {
        Handle { index, serial: self.list[index].serial }
    }

    pub fn find(&self, handle: Option<Handle>) -> Option<usize> {
        let Handle { index, serial } = handle?;
        self.list.get(index).filter(|actor| actor.serial == serial && actor.is_here()).map(|_| index)
    }

    /// All that come within `reach` of the box, and some that do not.
    #[inline]
    pub fn near(&self, bounds: Bounds, reach: f64) -> impl Iterator<Item = usize> {
        let bounds = bounds.grown(((reach + self.widest) * f64::from(Point::STEPS_PER_UNIT)) as i32 + 1);
        let ([west, south], [east, north]) = (self.column_and_row(bounds.min), self.column_and_row(bounds.max));
        let heads = (south..north + 1).flat_map(move |row| &self.heads[row * self.columns..][west..east + 1]);
        let listed = |index: u32| (index != NONE).then_some(index as usize);
        heads.flat_map(move |&head| successors(listed(head), move |&index| listed(self.links[index])))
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

    /// The link in its cell that leads to an actor, or would.
    fn link_to(&mut self, index: usize) -> &mut u32 {
        let cell = self.cell(self.list[index].body.at);
        let is_earlier = |other: u32| (other < index as u32).then_some(other as usize);
        let newest = is_earlier(self.newest).filter(|&newest| self.cell(self.list[newest].body.at) == cell);
        match successors(newest.or(is_earlier(self.heads[cell])), |&other| is_earlier(self.links[other])).last() {
            Some(earlier) => &mut self.links[earlier],
            None => &mut self.heads[cell],
        }
    }

    fn link(&mut self, index: usize) {
        self.links[index] = std::mem::replace(self.link_to(index), index as u32);
        self.newest = index as u32;
    }

    fn unlink(&mut self, index: usize) {
        *self.link_to(index) = self.links[index];
        self.newest = NONE;
    }
}

impl Index<usize> for Actors {
    type Output = Actor;

    #[inline]
    fn index(&self, index: usize) -> &Actor {
        &self.list[index]
    }
}

impl IndexMut<usize> for Actors {
    #[inline]
    fn index_mut(&mut self, index: usize) -> &mut Actor {
        &mut self.list[index]
    }
}

//! Finds the actors near a position. Doom's term is the blockmap's thing links.
//!
//! The grid has a layer of cells for each class of actor, so that a step is not tested against corpses and pickups,
//! and one huge monster does not widen the search for all the small ones.
//!
//! A cell's list is in no fixed order, which lets an actor join or leave it in constant time. That order differs after
//! a save is loaded, so no result may depend on it. Where order matters, use [`ActorGrid::order`].
//!
//! A cell has room for several times as many bodies as can stand in it. In a heap, those that find no room are *buried*.
//! Monsters do not search the buried layer, so a monster's turn takes a limited time however large the heap is.

use std::ops::ControlFlow;

use world::{Bounds, Point};

use crate::actor::ActorSlot;

/// A fine cell is `1 << FINE_SHIFT` lattice steps wide, which is 64 map units. The large layer's are twice as wide.
const FINE_SHIFT: u32 = 14;
pub const FINE_CELL_SIZE: f64 = 64.0;
/// The greatest radius in the layer of small bodies, in map units.
pub const MAX_SMALL_RADIUS: f64 = 32.0;
/// The room in one cell. A body takes from 1 to 16 of it, by its area, so a cell holds 16 ordinary monsters.
const CELL_ROOM: u16 = 256;
/// A search reads the cells in square blocks that are this many cells wide. One block is enough for most steps.
const BLOCK: usize = 3;
/// The end of a list.
const NONE: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    /// Monsters and other things that have health, up to [`MAX_SMALL_RADIUS`].
    Small,
    Large,
    /// Dead things that a healer can resurrect.
    Corpses,
    /// The player, voodoo dolls and solid things that have no health.
    Fixtures,
    /// Pickups, projectiles and everything else that can neither block nor be hit.
    Loose,
    /// The actors that found no room in `Small`, `Large` or `Corpses`.
    Buried,
}

impl Layer {
    pub const ALL: [Self; 6] = [Self::Small, Self::Large, Self::Corpses, Self::Fixtures, Self::Loose, Self::Buried];
    /// The layers that hold whatever can block or be hit.
    pub const ALL_BODIES: &[Self] = &[Self::Small, Self::Large, Self::Fixtures, Self::Buried];
    pub const UNBURIED_BODIES: &[Self] = &[Self::Small, Self::Large, Self::Fixtures];
}

/// Says which actors to find: those whose bounding box touches `area`.
#[derive(Clone, Copy)]
pub struct Search {
    layers: &'static [Layer],
    area: Bounds,
    except: ActorSlot,
}

impl Search {
    /// Finds every actor in `layers` that comes within `reach` of `bounds`, and some that are a little further away.
    #[inline]
    pub fn new(layers: &'static [Layer], bounds: Bounds, reach: f64) -> Self {
        Self { layers, area: bounds.grown(steps_above(reach)), except: ActorSlot::MISSING }
    }

    #[inline]
    pub fn except(self, actor: ActorSlot) -> Self {
        Self { except: actor, ..self }
    }

    #[inline]
    fn accepts(&self, slot: usize, node: &Node) -> bool {
        Bounds::around(node.at).grown(node.radius).touches(self.area) & (slot != self.except.0)
    }
}

/// One actor's entry. It repeats the actor's position, so that a search reads little memory.
#[derive(Clone, Copy)]
struct Node {
    at: Point,
    /// In lattice steps.
    radius: i32,
    next: u32,
    previous: u32,
    /// The layer that the actor belongs in, even while it is buried. `None` if the actor is not in the grid.
    layer: Option<Layer>,
    is_buried: bool,
}

impl Node {
    const UNUSED: Self =
        Self { at: Point { x: 0, y: 0 }, radius: 0, next: NONE, previous: NONE, layer: None, is_buried: false };
}

/// The cells of one layer. An actor outside `bounds` is kept in the nearest cell.
struct Cells {
    bounds: Bounds,
    shift: u32,
    columns: usize,
    rows: usize,
    /// The distance between two rows in `heads`.
    stride: usize,
    /// For each cell, the first actor in its list. Empty cells to the north and east let a block begin at any cell.
    heads: Vec<u32>,
    /// For each cell, the room that its actors take. Empty if this layer buries nothing.
    room_taken: Vec<u16>,
    count: usize,
    /// How many actors belong in this layer but are buried.
    buried_count: usize,
    /// No actor in this layer has a greater radius, in lattice steps.
    max_radius: i32,
}

impl Cells {
    fn new(layer: Layer, bounds: Bounds, buries: bool) -> Self {
        let shift = FINE_SHIFT + u32::from(layer == Layer::Large);
        let columns = ((bounds.max.x - bounds.min.x) >> shift) as usize + 1;
        let rows = ((bounds.max.y - bounds.min.y) >> shift) as usize + 1;
        let buries = buries && matches!(layer, Layer::Small | Layer::Large | Layer::Corpses);
        let stride = columns + BLOCK - 1;
        let heads = vec![NONE; stride * (rows + BLOCK - 1)];
        let room_taken = if buries { vec![0; heads.len()] } else { Vec::new() };
        Self { bounds, shift, columns, rows, stride, heads, room_taken, count: 0, buried_count: 0, max_radius: 0 }
    }

    #[inline]
    fn column_and_row(&self, at: Point) -> [usize; 2] {
        let east = (at.x - self.bounds.min.x).max(0) >> self.shift;
        let north = (at.y - self.bounds.min.y).max(0) >> self.shift;
        [(east as usize).min(self.columns - 1), (north as usize).min(self.rows - 1)]
    }

    #[inline]
    fn index(&self, at: Point) -> usize {
        let [column, row] = self.column_and_row(at);
        row * self.stride + column
    }

    /// The lists of the block whose south-west cell is given.
    #[inline(always)]
    fn block(&self, column: usize, row: usize) -> Queue {
        let mut queue = Queue { links: [NONE; _], front: 0, back: 0 };
        let rows: [&[u32]; BLOCK] =
            std::array::from_fn(|north| &self.heads[(row + north) * self.stride + column..][..BLOCK]);
        // Most blocks of a sparse layer are empty. `NONE` has every bit set.
        if rows.iter().copied().flatten().fold(NONE, |all, &head| all & head) != NONE {
            for &head in rows.iter().copied().flatten() {
                queue.push(head);
            }
        }
        queue
    }

    fn room_for(&self, node: Node) -> u16 {
        let sixteenths_of_a_cell = (node.radius >> (self.shift - 4)).clamp(1, 4) as u16;
        sixteenths_of_a_cell * sixteenths_of_a_cell
    }

    /// Takes room for an actor in its cell. Returns `false` if there is not enough.
    fn take_room(&mut self, node: Node) -> bool {
        let needed = self.room_for(node);
        let cell = self.index(node.at);
        match self.room_taken.get_mut(cell) {
            Some(taken) if *taken + needed > CELL_ROOM => return false,
            Some(taken) => *taken += needed,
            None => {}
        }
        true
    }

    fn free_room(&mut self, node: Node) {
        let freed = self.room_for(node);
        let cell = self.index(node.at);
        if let Some(taken) = self.room_taken.get_mut(cell) {
            *taken -= freed;
        }
    }
}

/// The next actor of each list that a search has yet to finish.
///
/// A search takes one actor from each list in turn. That needs only one loop, whose reads of memory can overlap.
struct Queue {
    links: [u32; Self::CAPACITY],
    front: usize,
    back: usize,
}

impl Queue {
    const CAPACITY: usize = (BLOCK * BLOCK).next_power_of_two();

    /// Adds a link, unless it is the end of a list. This has no branch, since the processor could not predict one.
    #[inline]
    fn push(&mut self, link: u32) {
        self.links[self.back % Self::CAPACITY] = link;
        self.back += usize::from(link != NONE);
    }

    #[inline]
    fn pop(&mut self) -> usize {
        let link = self.links[self.front % Self::CAPACITY];
        self.front += 1;
        link as usize
    }

    #[inline]
    fn is_empty(&self) -> bool {
        self.front == self.back
    }
}

pub struct ActorGrid {
    layers: [Cells; Layer::ALL.len()],
    /// One for each slot.
    nodes: Vec<Node>,
}

impl ActorGrid {
    /// Makes an empty grid for `capacity` actors. Unless `buries` is set, a cell has room for any number.
    pub fn new(bounds: Bounds, buries: bool, capacity: usize) -> Self {
        Self { layers: Layer::ALL.map(|layer| Cells::new(layer, bounds, buries)), nodes: Vec::with_capacity(capacity) }
    }

    pub fn insert(&mut self, slot: ActorSlot, layer: Layer, at: Point, radius: f64) {
        if slot.0 >= self.nodes.len() {
            self.nodes.resize(slot.0 + 1, Node::UNUSED);
        }
        self.nodes[slot.0] = Node { at, radius: steps_above(radius), layer: Some(layer), ..Node::UNUSED };
        self.link(slot.0);
    }

    pub fn remove(&mut self, slot: ActorSlot) {
        self.unlink(slot.0);
        self.nodes[slot.0].layer = None;
    }

    #[inline]
    pub fn set_position(&mut self, slot: ActorSlot, at: Point) {
        let origin = self.layers[Layer::Small as usize].bounds.min;
        let fine_cell = |at: Point| [(at.x - origin.x) >> FINE_SHIFT, (at.y - origin.y) >> FINE_SHIFT];
        if fine_cell(at) == fine_cell(self.nodes[slot.0].at) {
            self.nodes[slot.0].at = at;
        } else {
            self.unlink(slot.0);
            self.nodes[slot.0].at = at;
            self.link(slot.0);
        }
    }

    /// The layer that an actor belongs in, even while it is buried.
    pub fn layer(&self, slot: ActorSlot) -> Option<Layer> {
        self.nodes.get(slot.0)?.layer
    }

    #[inline]
    pub fn is_buried(&self, slot: ActorSlot) -> bool {
        self.nodes[slot.0].is_buried
    }

    /// Gives the room in each cell to the lowest slots. Who is buried then no longer depends on who came first, which a
    /// save does not record.
    pub fn settle_heaps(&mut self) {
        let has_heap = self.layers.each_ref().map(|cells| cells.buried_count > 0);
        if !has_heap.contains(&true) {
            return;
        }
        let is_unsettled = |node: &Node| node.layer.is_some_and(|layer| has_heap[layer as usize]);
        for slot in 0..self.nodes.len() {
            if is_unsettled(&self.nodes[slot]) {
                self.unlink(slot);
            }
        }
        for slot in 0..self.nodes.len() {
            if is_unsettled(&self.nodes[slot]) {
                self.link(slot);
            }
        }
    }

    /// A key that sorts actors by row, then by column, and then by slot. Demos depend on this order.
    #[inline]
    pub fn order(&self, slot: ActorSlot) -> (usize, ActorSlot) {
        (self.layers[Layer::Small as usize].index(self.nodes[slot.0].at), slot)
    }

    /// Whether an actor is in one of the fine cells that `area` covers.
    pub fn is_in_cells_of(&self, slot: ActorSlot, area: Bounds) -> bool {
        let fine = &self.layers[Layer::Small as usize];
        let [west, south] = fine.column_and_row(area.min);
        let [east, north] = fine.column_and_row(area.max);
        let [column, row] = fine.column_and_row(self.nodes[slot.0].at);
        (west..=east).contains(&column) && (south..=north).contains(&row)
    }

    #[inline]
    pub fn is_found_by(&self, slot: ActorSlot, search: Search) -> bool {
        self.nodes.get(slot.0).is_some_and(|node| {
            let layer = if node.is_buried { Some(Layer::Buried) } else { node.layer };
            search.accepts(slot.0, node) && node.layer.and(layer).is_some_and(|layer| search.layers.contains(&layer))
        })
    }

    /// Calls `visit` for each actor that the search finds, in no fixed order, until `visit` breaks.
    #[inline(always)]
    pub fn search<T>(&self, search: Search, mut visit: impl FnMut(ActorSlot) -> ControlFlow<T>) -> ControlFlow<T> {
        for &layer in search.layers {
            let cells = &self.layers[layer as usize];
            if cells.count == 0 {
                continue;
            }
            let area = search.area.grown(cells.max_radius);
            let [west, south] = cells.column_and_row(area.min);
            let [east, north] = cells.column_and_row(area.max);
            let mut row = south;
            while row <= north {
                let mut column = west;
                while column <= east {
                    self.search_lists(cells.block(column, row), search, &mut visit)?;
                    column += BLOCK;
                }
                row += BLOCK;
            }
        }
        ControlFlow::Continue(())
    }

    /// The actors that are found are put aside with no branch, and visited a few at a time.
    #[inline(always)]
    fn search_lists<T>(
        &self,
        mut queue: Queue,
        search: Search,
        visit: &mut impl FnMut(ActorSlot) -> ControlFlow<T>,
    ) -> ControlFlow<T> {
        while !queue.is_empty() {
            let mut found = [0; 8];
            let mut count = 0;
            while count < found.len() && !queue.is_empty() {
                let slot = queue.pop();
                let node = &self.nodes[slot];
                queue.push(node.next);
                found[count] = slot as u32;
                count += usize::from(search.accepts(slot, node));
            }
            for &slot in &found[..count] {
                visit(ActorSlot(slot as usize))?;
            }
        }
        ControlFlow::Continue(())
    }

    /// Puts an actor at the head of its cell's list, or buries it if the cell is full.
    fn link(&mut self, slot: usize) {
        let node = self.nodes[slot];
        let Some(layer) = node.layer else { return };
        let is_buried = !self.layers[layer as usize].take_room(node);
        self.layers[layer as usize].buried_count += usize::from(is_buried);
        let cells = &mut self.layers[if is_buried { Layer::Buried } else { layer } as usize];
        cells.count += 1;
        cells.max_radius = cells.max_radius.max(node.radius);
        let cell = cells.index(node.at);
        let next = std::mem::replace(&mut cells.heads[cell], slot as u32);
        self.nodes[slot] = Node { next, previous: NONE, is_buried, ..node };
        if next != NONE {
            self.nodes[next as usize].previous = slot as u32;
        }
    }

    fn unlink(&mut self, slot: usize) {
        let node = self.nodes[slot];
        let Some(layer) = node.layer else { return };
        if node.is_buried {
            self.layers[layer as usize].buried_count -= 1;
        } else {
            self.layers[layer as usize].free_room(node);
        }
        let cells = &mut self.layers[if node.is_buried { Layer::Buried } else { layer } as usize];
        cells.count -= 1;
        if node.previous == NONE {
            let cell = cells.index(node.at);
            cells.heads[cell] = node.next;
        } else {
            self.nodes[node.previous as usize].next = node.next;
        }
        if node.next != NONE {
            self.nodes[node.next as usize].previous = node.previous;
        }
    }
}

/// A distance in lattice steps, with a margin for rounding.
#[inline]
fn steps_above(units: f64) -> i32 {
    (units * f64::from(Point::STEPS_PER_UNIT)) as i32 + 1
}

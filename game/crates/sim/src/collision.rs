//! Tests a body against the map and other bodies, and moves a round body through the map. `square_slide.rs` moves a
//! square one.
//!
//! The cylinder moves in substeps that are shorter than its radius. After each substep, it is pushed straight out of
//! whatever it overlaps, which keeps the part of the movement that runs along the wall. A substep is accepted only if
//! an exact test finds that the centre crossed no wall, so the cylinder never passes through one.

use world::rules::Physics;
use world::{Bounds, CellLine, Edge, Grid, Line, LineId, Map, Point, Rules, SectorId, dot};

use crate::Sim;
use crate::actor::{ActorSlot, PLAYER, SimActor};
use crate::actor_grid::{Layer, Search};
use crate::actors::Actors;
use crate::body::{BodyPosition, Headroom};
use crate::square::{Separation, axis_distance};

pub const MAX_STEP_HEIGHT: f64 = 24.0;
const SUBSTEPS_PER_RADIUS: f64 = 4.0;
/// A tolerance. A push aims for the exact radius but is rounded to the lattice, so only a deeper overlap than this
/// counts.
pub const SKIN: f64 = 2.0 / Point::STEPS_PER_UNIT as f64;
/// The limit on pushes in one substep. One push can cause another in a corner.
const MAX_PUSHES: usize = 8;
/// Under Doom's physics, a thing with no height of its own fits through an opening this high.
const ITEM_HEIGHT: f64 = 16.0;
/// Under Doom's physics, a corpse has this fraction of its living height.
const CORPSE_HEIGHT_SHARE: f64 = 0.25;

/// The reason that a step is blocked.
#[derive(Clone, Copy)]
pub enum Obstacle {
    Line(LineId),
    Actor(ActorSlot),
    /// An opening that is too low, or a drop.
    Headroom,
}

/// The distance from a body's centre to an obstacle's surface, and the direction away from the obstacle.
pub struct Contact {
    pub distance: f64,
    away: [f64; 2],
}

impl Contact {
    #[inline]
    fn new(centre: [f64; 2], obstacle: [f64; 2], radius: f64) -> Self {
        let offset = [centre[0] - obstacle[0], centre[1] - obstacle[1]];
        let length = dot(offset, offset).sqrt();
        Self { distance: length - radius, away: if length > 0.0 { offset.map(|part| part / length) } else { [0.0; 2] } }
    }

    /// The contact of a square with the given radius. Its distance is less than the radius if there is an overlap.
    fn of_square(Separation { gap, away }: Separation, radius: f64) -> Self {
        Self { distance: gap + radius, away }
    }
}

/// An obstacle that a body has moved into.
struct Overlap {
    depth: f64,
    contact: Contact,
    obstacle: Obstacle,
}

/// Which solid things a body may walk through. The numbered rules are in `unwedging.rs`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Unwedging {
    /// Every solid thing blocks.
    Off,
    /// Rules 1 and 2.
    Usual,
    /// Rule 3 as well.
    PennedIn,
    /// Used while searching for a way out: all scenery blocks, and no monster does.
    OnlySceneryBlocks,
}

/// The kinds of body that a line's flags tell apart.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Walker {
    Player,
    /// Anything else that does not fly, including barrels, pickups and corpses.
    LandMonster,
    FlyingMonster,
}

/// Collision tests for one actor against the map and the other actors.
pub struct Collider<'a> {
    pub map: &'a Map,
    pub grid: &'a Grid,
    pub rules: &'a Rules,
    pub actors: &'a Actors,
    /// The actor whose body is tested.
    pub actor: ActorSlot,
    pub radius: f64,
    pub height: f64,
    pub is_square: bool,
    /// Things block the body however far above or below it they are. Doom's scripts rely on that for dolls.
    pub ignores_heights: bool,
    pub walker: Walker,
    pub unwedging: Unwedging,
}

impl Sim {
    #[inline(always)]
    pub(crate) fn collider(&self, actor: ActorSlot) -> Collider<'_> {
        let Self { map, grid, rules, actors, .. } = self;
        let rule = &rules[actors[actor].kind];
        let radius = rule.radius.max(1.0);
        let is_square = rules.physics == Physics::Doom;
        let height = match rule.height {
            None if is_square && rule.health == 0 => ITEM_HEIGHT,
            Some(height) if is_square && rule.health > 0 && !actors[actor].is_alive() => height * CORPSE_HEIGHT_SHARE,
            _ => rule.effective_height(),
        };
        let walker = if actor == PLAYER || rule.is_voodoo_doll {
            Walker::Player
        } else if actors[actor].flies() {
            Walker::FlyingMonster
        } else {
            Walker::LandMonster
        };
        let can_walk = actor == PLAYER || rule.is_monster();
        let unwedging = if can_walk && self.revision.frees_wedged_bodies() { Unwedging::Usual } else { Unwedging::Off };
        let ignores_heights = is_square && rule.is_voodoo_doll;
        Collider { map, grid, rules, actors, actor, radius, height, is_square, ignores_heights, walker, unwedging }
    }

    /// The distance between two centres, measured so that two bodies overlap if it is less than the sum of their radii.
    #[inline]
    pub(crate) fn body_distance(&self, from: Point, to: Point) -> f64 {
        if self.rules.physics == Physics::Doom { axis_distance(from, to) } else { from.distance(to) }
    }

    /// The sectors that an actor's body touches. A sector may come more than once.
    pub(crate) fn touched_sectors(&self, actor: ActorSlot) -> impl Iterator<Item = SectorId> {
        let collider = self.collider(actor);
        let at = self.actors[actor].body.at;
        let area = Bounds::around(at).grown((collider.radius * f64::from(Point::STEPS_PER_UNIT)) as i32);
        let lines = self.grid.lines_near(area).filter(move |line| line.two_sided && collider.touches(at, line.edge));
        let sides = lines.flat_map(|line| [Some(&self.map[line.line].front), self.map[line.line].back.as_ref()]);
        std::iter::once(self.actors[actor].sector).chain(sides.flatten().map(|side| side.sector))
    }

    pub(crate) fn touches_sector(&self, actor: ActorSlot, sector: SectorId) -> bool {
        self.touched_sectors(actor).any(|touched| touched == sector)
    }

    /// Whether sight, sound and the player's "use" pass through a line.
    pub fn is_line_open(&self, line: LineId) -> bool {
        Headroom::clear_through(&self.map, line).is_some()
    }

    /// Whether a line is open, and the player could walk across it with their feet at the height `feet`.
    pub fn is_walkable(&self, line: LineId, feet: f64) -> bool {
        let gap = Headroom::clear_through(&self.map, line);
        let is_barred = self.map[line].blocking || self.map[line].flags.blocks_players;
        !is_barred && gap.is_some_and(|gap| self.collider(PLAYER).fits(gap, feet))
    }
}

impl Collider<'_> {
    /// Moves the body by the velocity, climbing steps. Removes the part of the velocity that ran into a wall.
    pub fn slide(&self, body: &mut BodyPosition, velocity: &mut [f64; 2]) {
        let substeps = (dot(*velocity, *velocity).sqrt() / (self.radius / SUBSTEPS_PER_RADIUS)).ceil();
        for _ in 0..substeps as u32 {
            match self.substep(*body, velocity, substeps) {
                Some(moved) => *body = moved,
                None => {
                    *velocity = [0.0; 2];
                    return;
                }
            }
        }
    }

    /// Tests a step that is taken whole or not at all, as a monster's step is.
    pub fn try_step(&self, from: BodyPosition, to: Point) -> Result<(), Obstacle> {
        match self.deepest_overlap(from.at, BodyPosition { at: to, ..from }) {
            Some(overlap) => Err(overlap.obstacle),
            None => self.wall_on_the_way(from, to).map_or(Ok(()), |line| Err(Obstacle::Line(line))),
        }
    }

    /// The highest floor and the lowest ceiling that the body touches. `own` holds the heights at its centre.
    pub fn headroom(&self, body: BodyPosition, own: Headroom) -> Headroom {
        let touched = self.lines_near(body.at).filter(|line| self.touches(body.at, line.edge));
        touched.filter_map(|line| self.opening(line, body.feet)).fold(own, Headroom::within)
    }

    #[inline]
    pub fn touches(&self, centre: Point, edge: Edge) -> bool {
        self.contact_with_edge(centre, edge).distance < self.radius - SKIN
    }

    #[inline(always)]
    pub fn contact_with_edge(&self, centre: Point, edge: Edge) -> Contact {
        if self.is_square {
            Contact::of_square(Separation::from_edge(centre, self.radius, edge), self.radius)
        } else {
            Contact::new(centre.units(), edge.nearest(centre), 0.0)
        }
    }

    #[inline(always)]
    pub fn contact_with_actor(&self, centre: Point, other: ActorSlot) -> Contact {
        let other = &self.actors[other];
        let radius = self.rules[other.kind].radius;
        if self.is_square {
            Contact::of_square(Separation::from_square(centre, other.body.at, self.radius + radius), self.radius)
        } else {
            Contact::new(centre.units(), other.body.at.units(), radius)
        }
    }

    /// The highest floor and the lowest ceiling that the body touches, even those that it could not step into.
    pub fn tightest_headroom(&self, at: Point, own: Headroom) -> Headroom {
        let touched = self.lines_near(at).filter(|line| self.touches(at, line.edge) && !self.map[line.line].blocking);
        touched.filter_map(|line| Headroom::through(self.map, line.line)).fold(own, Headroom::within)
    }

    #[inline]
    pub fn fits(&self, headroom: Headroom, feet: f64) -> bool {
        headroom.floor - feet <= MAX_STEP_HEIGHT && headroom.ceiling - headroom.floor.max(feet) >= self.height
    }

    /// The headroom at a position. Returns `None` outside the map.
    fn headroom_at(&self, body: BodyPosition) -> Option<Headroom> {
        Some(self.headroom(body, Headroom::of(&self.map[self.map.sector_at(self.grid, body.at)?])))
    }

    fn substep(&self, body: BodyPosition, velocity: &mut [f64; 2], substeps: f64) -> Option<BodyPosition> {
        let mut moved = BodyPosition { at: body.at.moved(*velocity, 1.0 / substeps), ..body };
        for _ in 0..MAX_PUSHES {
            let Some(Overlap { depth, contact, .. }) = self.deepest_overlap(body.at, moved) else {
                return self.arrive(body, moved);
            };
            moved.at = moved.at.moved(contact.away, depth + SKIN);
            let into_wall = dot(*velocity, contact.away).min(0.0);
            *velocity = [0, 1].map(|axis| velocity[axis] - contact.away[axis] * into_wall);
        }
        None
    }

    pub fn wall_on_the_way(&self, from: BodyPosition, to: Point) -> Option<LineId> {
        let path = Edge { start: from.at, end: to };
        let stops = |line: &&CellLine| enters(path, line) && self.opening(line, from.feet).is_none();
        self.grid.lines_near(path.bounds()).find(stops).map(|line| line.line)
    }

    pub fn arrive(&self, from: BodyPosition, to: BodyPosition) -> Option<BodyPosition> {
        if self.wall_on_the_way(from, to.at).is_some() {
            return None;
        }
        // A body may fit each of two openings, and still not fit the space that they leave together.
        let Some(headroom) = self.headroom_at(to) else { return Some(to) };
        let was_cramped = || self.headroom_at(from).is_none_or(|headroom| !self.fits(headroom, from.feet));
        (self.fits(headroom, to.feet) || was_cramped())
            .then(|| BodyPosition { feet: to.feet.max(headroom.floor), ..to })
    }

    /// The obstacle that a body overlaps most deeply. If the body already overlapped an obstacle at `before`, as at a
    /// cramped start, only the added depth counts. Otherwise the body could never leave.
    fn deepest_overlap(&self, before: Point, body: BodyPosition) -> Option<Overlap> {
        let mut deepest: Option<Overlap> = None;
        let mut meet = |contact: &dyn Fn(Point) -> Contact, obstacle: Obstacle| {
            let now = contact(body.at);
            let touching = self.radius - SKIN;
            if now.distance < touching {
                let depth = contact(before).distance.min(touching) - now.distance;
                if depth > 0.0 && deepest.as_ref().is_none_or(|deepest| self.is_deeper(depth, obstacle, deepest)) {
                    deepest = Some(Overlap { depth, contact: now, obstacle });
                }
            }
        };
        for line in self.lines_near(body.at).filter(|line| self.opening(line, body.feet).is_none()) {
            meet(&|at| self.contact_with_edge(at, line.edge), Obstacle::Line(line.line));
        }
        if self.actors[self.actor].is_solid() {
            self.actors.for_each_near(self.search_for_obstacles(body.at, 0.0), |other| {
                if self.overlaps(&self.actors[other], body) && !self.may_pass(other, before, body.feet) {
                    meet(&|at| self.contact_with_actor(at, other), Obstacle::Actor(other));
                }
            });
        }
        deepest
    }

    /// Whether a new overlap is deeper than `deepest`. A tie goes to the later obstacle, with actors in their fixed order.
    fn is_deeper(&self, depth: f64, obstacle: Obstacle, deepest: &Overlap) -> bool {
        match (obstacle, deepest.obstacle) {
            (Obstacle::Actor(new), Obstacle::Actor(old)) if depth == deepest.depth => {
                self.actors.order(new) > self.actors.order(old)
            }
            _ => depth >= deepest.depth,
        }
    }

    /// Finds the actors that may block the body within `margin` of `at`. A body that is buried in a heap blocks only
    /// the player, and is blocked only by the player and by scenery that has no health.
    #[inline(always)]
    pub fn search_for_obstacles(&self, at: Point, margin: f64) -> Search {
        let layers = if self.actors.is_buried(self.actor) {
            &[Layer::Fixtures]
        } else if self.actor == PLAYER && self.unwedging != Unwedging::OnlySceneryBlocks {
            Layer::ALL_BODIES
        } else {
            Layer::UNBURIED_BODIES
        };
        Search::new(layers, Bounds::around(at), self.radius + margin).except(self.actor)
    }

    #[inline]
    pub fn overlaps(&self, other: &SimActor, body: BodyPosition) -> bool {
        self.is_nearer_than(0.0, other, body)
    }

    /// Whether the gap between the body and a solid actor at its height is less than `gap`. An overlap is negative.
    #[inline]
    pub fn is_nearer_than(&self, gap: f64, other: &SimActor, body: BodyPosition) -> bool {
        let rule = &self.rules[other.kind];
        let offset = other.body.at - body.at;
        let reach = (rule.radius + self.radius + gap) * f64::from(Point::STEPS_PER_UNIT);
        let is_level = |height: f64| other.body.feet < body.feet + self.height && body.feet < other.body.feet + height;
        let is_near = match self.is_square {
            true => (offset.x.abs().max(offset.y.abs()) as f64) < reach,
            false => (offset.dot(offset) as f64) < reach * reach,
        };
        (other.is_solid() & is_near) && (self.ignores_heights || rule.height.is_none_or(is_level))
    }

    /// The opening of a line, if a body with its feet at the height `feet` can pass through.
    #[inline]
    pub fn opening(&self, line: &CellLine, feet: f64) -> Option<Headroom> {
        let is_barred = |Line { blocking, flags, .. }: &Line| match self.walker {
            Walker::Player => *blocking || flags.blocks_players,
            Walker::LandMonster => *blocking || flags.blocks_monsters || flags.blocks_land_monsters,
            Walker::FlyingMonster => *blocking || flags.blocks_monsters,
        };
        Headroom::through(self.map, line.line).filter(|&gap| !is_barred(&self.map[line.line]) && self.fits(gap, feet))
    }

    #[inline]
    pub fn lines_near(&self, point: Point) -> impl Iterator<Item = &CellLine> {
        self.grid.lines_near(Bounds::around(point).grown((self.radius * f64::from(Point::STEPS_PER_UNIT)) as i32))
    }
}

/// Whether a path reaches or crosses a line. A path that begins on a line may leave it towards an open side.
#[inline]
pub fn enters(path: Edge, line: &CellLine) -> bool {
    let [from, to] = [path.start, path.end].map(|point| line.edge.side(point).signum());
    let changes_side = if from == 0 { to < 0 && !line.two_sided } else { from != to };
    changes_side && path.side(line.edge.start).signum() * path.side(line.edge.end).signum() <= 0
}

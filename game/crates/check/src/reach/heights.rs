//! Tracks the lowest and highest possible height of each floor and ceiling, given the actions activated so far.

use std::collections::{BTreeMap, BTreeSet};

use world::rules::{HeightGoal, MovementSpread, Plane, PlaneDirection, PlaneMovement};
use world::{Map, Point, Sector, SectorId, Tag, TriggerTarget};

/// A range of heights: the lowest and then the highest.
type HeightRange = [f64; 2];

/// The circumstances in which a movement is started.
#[derive(Clone, Copy)]
pub struct MovementStart {
    pub is_first_time: bool,
    /// The action can be activated again.
    pub repeats: bool,
    /// The sector in front of the action's line.
    pub front: Option<SectorId>,
}

pub struct HeightRanges {
    /// The height ranges, indexed by sector and then by [`Plane`].
    ranges: Vec<[HeightRange; 2]>,
    /// For each sector, the other sectors that its lines lead to. The flag says whether sight and shots pass the line.
    neighbours: Vec<Vec<(SectorId, bool)>>,
    /// For each sector, the sectors behind its lines' front faces. A stair builder continues into these sectors.
    next_steps: Vec<Vec<SectorId>>,
    tagged: BTreeMap<Tag, Vec<SectorId>>,
    /// For each sector, whether a crusher has been started in it.
    pub crushing: Vec<bool>,
}

impl HeightRanges {
    pub fn new(map: &Map) -> Self {
        let mut neighbours = vec![Vec::new(); map.sectors.len()];
        let mut tagged = BTreeMap::<Tag, Vec<SectorId>>::new();
        let mut next_steps = vec![Vec::new(); map.sectors.len()];
        for (face, side) in map.faces() {
            let Some((_, Some(behind))) = map.sides(face) else { continue };
            if behind.sector == side.sector {
                continue;
            }
            neighbours[side.sector.0 as usize].push((behind.sector, !map[face.line()].opaque));
            if !face.is_back() {
                next_steps[side.sector.0 as usize].push(behind.sector);
            }
        }
        for (id, sector) in (0..).map(SectorId).zip(&map.sectors) {
            if let Some(tag) = sector.tag {
                tagged.entry(tag).or_default().push(id);
            }
        }
        Self {
            ranges: map.sectors.iter().map(|sector| [[sector.floor; 2], [sector.ceiling; 2]]).collect(),
            neighbours,
            next_steps,
            tagged,
            crushing: vec![false; map.sectors.len()],
        }
    }

    pub fn range(&self, sector: SectorId, plane: Plane) -> HeightRange {
        self.ranges[sector.0 as usize][plane as usize]
    }

    /// Whether there can ever be a gap between two sectors, through which the player can see and use lines.
    pub fn can_open(&self, sectors: [SectorId; 2]) -> bool {
        let floors = sectors.map(|sector| self.range(sector, Plane::Floor)[0]);
        let ceilings = sectors.map(|sector| self.range(sector, Plane::Ceiling)[1]);
        ceilings[0].min(ceilings[1]) > floors[0].max(floors[1])
    }

    /// For each sector, whether a shot from one of the `entered` sectors might reach it.
    pub fn exposed(&self, entered: &[bool]) -> Vec<bool> {
        let mut exposed = entered.to_vec();
        let mut stack = Vec::from_iter((0..entered.len() as u32).map(SectorId).filter(|id| entered[id.0 as usize]));
        while let Some(sector) = stack.pop() {
            for &(other, is_clear) in &self.neighbours[sector.0 as usize] {
                if is_clear && self.can_open([sector, other]) && !exposed[other.0 as usize] {
                    exposed[other.0 as usize] = true;
                    stack.push(other);
                }
            }
        }
        exposed
    }

    pub fn sectors(&self, target: TriggerTarget) -> Vec<SectorId> {
        match target {
            // Only a WAD's lines have tag 0, and reachability is not checked for those maps.
            TriggerTarget::Nothing | TriggerTarget::Untagged => Vec::new(),
            TriggerTarget::Sector(sector) => vec![sector],
            TriggerTarget::Tagged(tag) => self.tagged.get(&tag).cloned().unwrap_or_default(),
        }
    }

    /// Widens the height ranges to include every height that a movement can reach. Returns the sectors whose ranges
    /// changed.
    pub fn widen(
        &mut self,
        map: &Map,
        target: TriggerTarget,
        movement: &PlaneMovement,
        start: MovementStart,
    ) -> Vec<SectorId> {
        let mut widened = self.widen_one_way(map, target, movement, start);
        if movement.alternates && start.repeats {
            widened.extend(self.widen_one_way(map, target, &movement.reversed(), start));
        }
        if let Some(goal) = movement.return_goal {
            widened.extend(self.widen_one_way(map, target, &PlaneMovement { goal, offset: 0.0, ..*movement }, start));
        }
        widened
    }

    fn widen_one_way(
        &mut self,
        map: &Map,
        target: TriggerTarget,
        movement: &PlaneMovement,
        start: MovementStart,
    ) -> Vec<SectorId> {
        let mut widened = Vec::new();
        let mut stairs = BTreeSet::new();
        for sector in self.sectors(target) {
            self.crushing[sector.0 as usize] |= movement.crush_damage > 0;
            let fixed = map[sector].moves_to.map(|height| [height; 2]);
            let goal = fixed.or_else(|| self.goal(&map[sector], sector, movement, start));
            let goals = match (movement.spread, goal) {
                (Some(MovementSpread::Ring), _) => self.ring_goals(sector, movement.plane),
                (Some(MovementSpread::Stairs | MovementSpread::StairsOfAnyTexture), Some(goal)) => {
                    self.stair_goals(map, sector, goal, movement, &mut stairs)
                }
                (None, Some(goal)) => vec![(sector, goal)],
                (_, None) => Vec::new(),
            };
            for (moved, goal) in goals {
                let mut is_wider = self.include(moved, movement.plane, goal);
                if movement.moves_both_planes {
                    let gap = map[moved].ceiling - map[moved].floor;
                    is_wider |= match movement.plane {
                        Plane::Floor => self.include(moved, Plane::Ceiling, goal.map(|height| height + gap)),
                        Plane::Ceiling => self.include(moved, Plane::Floor, goal.map(|height| height - gap)),
                    };
                }
                if is_wider {
                    widened.push(moved);
                }
            }
        }
        widened
    }

    /// Widens one range, and returns whether it changed.
    fn include(&mut self, sector: SectorId, plane: Plane, [low, high]: HeightRange) -> bool {
        let range = &mut self.ranges[sector.0 as usize][plane as usize];
        let wider = [range[0].min(low), range[1].max(high)].map(|height| height.clamp(-Point::LIMIT, Point::LIMIT));
        std::mem::replace(range, wider) != wider
    }

    /// Each step of the staircase that begins at `first`, with its goal. `taken` holds the steps of all the staircases
    /// so far.
    fn stair_goals(
        &self,
        map: &Map,
        first: SectorId,
        mut goal: HeightRange,
        movement: &PlaneMovement,
        taken: &mut BTreeSet<SectorId>,
    ) -> Vec<(SectorId, HeightRange)> {
        let mut goals = Vec::new();
        let mut next = Some(first);
        while let Some(step) = next {
            if !taken.insert(step) {
                break;
            }
            goals.push((step, goal));
            goal = goal.map(|height| height + movement.offset);
            let takes_any = movement.spread == Some(MovementSpread::StairsOfAnyTexture);
            let is_alike = |other: SectorId| takes_any || map[other].floor_surface == map[step].floor_surface;
            let is_next = |other: &SectorId| is_alike(*other) && !taken.contains(other);
            next = self.next_steps[step.0 as usize].iter().copied().find(is_next);
        }
        goals
    }

    /// The goals for Doom's donut: a sector and the ring round it both move level with the sector beyond the ring.
    fn ring_goals(&self, centre: SectorId, plane: Plane) -> Vec<(SectorId, HeightRange)> {
        let neighbours = |sector: SectorId| self.neighbours[sector.0 as usize].iter().map(|&(other, _)| other);
        let Some(ring) = neighbours(centre).next() else { return Vec::new() };
        let Some(beyond) = neighbours(ring).find(|&other| other != centre) else { return Vec::new() };
        let goal = self.range(beyond, plane);
        vec![(centre, goal), (ring, goal)]
    }

    /// The range of heights that a movement can lead to. `initial` is the sector as it was when the map began.
    fn goal(
        &self,
        initial: &Sector,
        sector: SectorId,
        movement: &PlaneMovement,
        MovementStart { is_first_time, repeats, front }: MovementStart,
    ) -> Option<HeightRange> {
        let around =
            |plane: Plane| self.neighbours[sector.0 as usize].iter().map(move |&(other, _)| self.range(other, plane));
        let pick = |plane: Plane, better: fn(f64, f64) -> f64| {
            let found = around(plane).reduce(|a, b| [better(a[0], b[0]), better(a[1], b[1])]);
            found.or(movement.fallback.map(|height| [height; 2]))
        };
        let own = self.range(sector, movement.plane);
        let accumulates = repeats && movement.wait_ticks.is_none();
        let [low, high] = match movement.goal {
            HeightGoal::Lowest(plane) => pick(plane, f64::min)?,
            HeightGoal::Highest(plane) => pick(plane, f64::max)?,
            HeightGoal::NextAbove(plane) if accumulates => [own[0], pick(plane, f64::max)?[1]],
            HeightGoal::Own(plane) if accumulates && plane == movement.plane => {
                own.map(|height| height + movement.offset * Point::LIMIT)
            }
            HeightGoal::NextAbove(plane) => {
                let began = if movement.plane == Plane::Floor { initial.floor } else { initial.ceiling };
                let from = if is_first_time { own[1] } else { began };
                // Only a neighbour that is always higher is sure to stop the plane. Any other neighbour may have been
                // moved out of the way.
                let stop = around(plane).filter(|[low, _]| *low > from).map(|[_, high]| high).reduce(f64::min);
                [stop.or_else(|| Some(pick(plane, f64::max)?[1]).filter(|&high| high > from))?; 2]
            }
            HeightGoal::ShortestTexture | HeightGoal::ShortestUpperTexture => match movement.direction {
                Some(PlaneDirection::Down) => [-Point::LIMIT, own[1]],
                _ => [own[0], Point::LIMIT],
            },
            HeightGoal::NextBelow(plane) => [pick(plane, f64::min)?[0], own[1]],
            HeightGoal::LineFloor => self.range(front?, Plane::Floor),
            HeightGoal::Own(plane) => is_first_time.then(|| self.range(sector, plane))?,
        };
        Some([low + movement.offset, high + movement.offset])
    }
}

//! The lowest and highest that each floor and ceiling can be, by the actions set off so far.

use std::collections::{BTreeMap, BTreeSet};

use world::rules::{Goal, Movement, Plane, Spread};
use world::{Map, Point, Sector, SectorId, Tag, Target};

/// From the lowest to the highest.
type Span = [f64; 2];

pub struct Heights {
    /// By sector, then by [`Plane`].
    spans: Vec<[Span; 2]>,
    /// By sector: each other that a line leads to, and whether sight and shots pass that line.
    neighbours: Vec<Vec<(SectorId, bool)>>,
    /// By sector: the sectors behind its lines' front faces. A stair builder goes on into these.
    next_steps: Vec<Vec<SectorId>>,
    tagged: BTreeMap<Tag, Vec<SectorId>>,
    /// By sector: whether a crusher has been set going in it.
    pub crushing: Vec<bool>,
}

impl Heights {
    pub fn new(map: &Map) -> Self {
        let (mut neighbours, mut tagged) = (vec![Vec::new(); map.sectors.len()], BTreeMap::<Tag, Vec<SectorId>>::new());
        let mut next_steps = vec![Vec::new(); map.sectors.len()];
        for (face, side) in map.faces() {
            let behind = map.sides(face).and_then(|(_, behind)| behind).filter(|behind| behind.sector != side.sector);
            neighbours[side.sector.0 as usize].extend(behind.map(|behind| (behind.sector, !map[face.line()].opaque)));
            next_steps[side.sector.0 as usize].extend(behind.filter(|_| !face.is_back()).map(|behind| behind.sector));
        }
        for (id, sector) in (0..).map(SectorId).zip(&map.sectors) {
            sector.tag.into_iter().for_each(|tag| tagged.entry(tag).or_default().push(id));
        }
        Self {
            spans: map.sectors.iter().map(|sector| [[sector.floor; 2], [sector.ceiling; 2]]).collect(),
            neighbours,
            next_steps,
            tagged,
            crushing: vec![false; map.sectors.len()],
        }
    }

    pub fn span(&self, sector: SectorId, plane: Plane) -> Span {
        self.spans[sector.0 as usize][plane as usize]
    }

    /// Whether sight, and the player's arm, can ever pass from one to the other.
    pub fn can_open(&self, sectors: [SectorId; 2]) -> bool {
        let [floors, ceilings] = [(Plane::Floor, 0), (Plane::Ceiling, 1)]
            .map(|(plane, end)| sectors.map(|sector| self.span(sector, plane)[end]));
        ceilings[0].min(ceilings[1]) > floors[0].max(floors[1])
    }

    /// By sector: whether a shot might get there from one of those.
    pub fn exposed(&self, entered: &[bool]) -> Vec<bool> {
        let mut exposed = entered.to_vec();
        let mut waiting = Vec::from_iter((0..entered.len() as u32).map(SectorId).filter(|id| entered[id.0 as usize]));
        while let Some(sector) = waiting.pop() {
            for &(other, is_clear) in &self.neighbours[sector.0 as usize] {
                if is_clear
                    && self.can_open([sector, other])
                    && !std::mem::replace(&mut exposed[other.0 as usize], true)
                {
                    waiting.push(other);
                }
            }
        }
        exposed
    }

    /// Takes in where a movement can lead, the first time or again. Gives the sectors for which that is new.
    pub fn widen(&mut self, map: &Map, target: Target, movement: &Movement, times: [bool; 2]) -> Vec<SectorId> {
        let targets = match target {
            // Only a WAD's lines have tag 0, and those maps are not walked.
            Target::Nothing | Target::Untagged => Vec::new(),
            Target::Sector(sector) => vec![sector],
            Target::Tagged(tag) => self.tagged.get(&tag).cloned().unwrap_or_default(),
        };
        let mut widened = Vec::new();
        let mut stairs = BTreeSet::new();
        for sector in targets {
            self.crushing[sector.0 as usize] |= movement.crush > 0;
            let fixed = map[sector].moves_to.map(|height| [height; 2]);
            let goal = fixed.or_else(|| self.goal(&map[sector], sector, movement, times));
            let goals = match (movement.spread, goal) {
                (Some(Spread::Ring), _) => self.ring_goals(sector, movement.plane),
                (Some(Spread::Stairs), Some(goal)) => self.stair_goals(map, sector, goal, movement, &mut stairs),
                (None, Some(goal)) => vec![(sector, goal)],
                (_, None) => Vec::new(),
            };
            for (moved, [low, high]) in goals {
                let span = &mut self.spans[moved.0 as usize][movement.plane as usize];
                let wider =
                    [span[0].min(low), span[1].max(high)].map(|height| height.clamp(-Point::LIMIT, Point::LIMIT));
                if std::mem::replace(span, wider) != wider {
                    widened.push(moved);
                }
            }
        }
        widened
    }

    /// Each step of the stair that begins at `first`, with its goal. `taken` holds the steps of the stairs so far.
    fn stair_goals(
        &self,
        map: &Map,
        first: SectorId,
        mut goal: Span,
        movement: &Movement,
        taken: &mut BTreeSet<SectorId>,
    ) -> Vec<(SectorId, Span)> {
        let mut goals = Vec::new();
        let mut next = Some(first);
        while let Some(step) = next {
            if !taken.insert(step) {
                break;
            }
            goals.push((step, goal));
            goal = goal.map(|height| height + movement.offset);
            let is_next =
                |other: &SectorId| map[*other].floor_surface == map[step].floor_surface && !taken.contains(other);
            next = self.next_steps[step.0 as usize].iter().copied().find(is_next);
        }
        goals
    }

    /// A sector and the ring round it both come level with the sector beyond the ring.
    fn ring_goals(&self, centre: SectorId, plane: Plane) -> Vec<(SectorId, Span)> {
        let neighbours = |sector: SectorId| self.neighbours[sector.0 as usize].iter().map(|&(other, _)| other);
        let Some(ring) = neighbours(centre).next() else { return Vec::new() };
        let Some(beyond) = neighbours(ring).find(|&other| other != centre) else { return Vec::new() };
        let goal = self.span(beyond, plane);
        vec![(centre, goal), (ring, goal)]
    }

    fn goal(
        &self,
        first: &Sector,
        sector: SectorId,
        movement: &Movement,
        [is_first_time, repeats]: [bool; 2],
    ) -> Option<Span> {
        let around =
            |plane: Plane| self.neighbours[sector.0 as usize].iter().map(move |&(other, _)| self.span(other, plane));
        let pick = |plane: Plane, better: fn(f64, f64) -> f64| {
            around(plane).reduce(|a, b| [better(a[0], b[0]), better(a[1], b[1])])
        };
        let (own, goes_on) = (self.span(sector, movement.plane), repeats && movement.wait.is_none());
        let [low, high] = match movement.goal {
            Goal::Lowest(plane) => pick(plane, f64::min)?,
            Goal::Highest(plane) => pick(plane, f64::max)?,
            Goal::NextAbove(plane) if goes_on => [own[0], pick(plane, f64::max)?[1]],
            Goal::Own(plane) if goes_on && plane == movement.plane => {
                own.map(|height| height + movement.offset * Point::LIMIT)
            }
            Goal::NextAbove(plane) => {
                let began = if movement.plane == Plane::Floor { first.floor } else { first.ceiling };
                let from = if is_first_time { own[1] } else { began };
                // Only a neighbour that is always above can stop it, and any other may have been moved out of its way.
                let stop = around(plane).filter(|[low, _]| *low > from).map(|[_, high]| high).reduce(f64::min);
                [stop.or_else(|| Some(pick(plane, f64::max)?[1]).filter(|&high| high > from))?; 2]
            }
            Goal::ShortestTexture => [own[0], Point::LIMIT],
            Goal::Own(plane) => is_first_time.then(|| self.span(sector, plane))?,
        };
        Some([low + movement.offset, high + movement.offset])
    }
}

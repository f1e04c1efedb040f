//! The lowest and highest that each floor and ceiling can be, by the actions set off so far.

use std::collections::BTreeMap;

use world::rules::{Goal, Movement, Plane};
use world::{Map, Point, Sector, SectorId, Tag, Target};

/// From the lowest to the highest.
type Span = [f64; 2];

pub struct Heights {
    /// By sector, then by [`Plane`].
    spans: Vec<[Span; 2]>,
    /// By sector: each other that a line leads to, and whether sight and shots pass that line.
    neighbours: Vec<Vec<(SectorId, bool)>>,
    tagged: BTreeMap<Tag, Vec<SectorId>>,
    /// By sector: whether a crusher has been set going in it.
    pub crushing: Vec<bool>,
}

impl Heights {
    pub fn new(map: &Map) -> Self {
        let (mut neighbours, mut tagged) = (vec![Vec::new(); map.sectors.len()], BTreeMap::<Tag, Vec<SectorId>>::new());
        for (face, side) in map.faces() {
            let behind = map.sides(face).and_then(|(_, behind)| behind).filter(|behind| behind.sector != side.sector);
            neighbours[side.sector.0 as usize].extend(behind.map(|behind| (behind.sector, !map[face.line()].opaque)));
        }
        for (id, sector) in (0..).map(SectorId).zip(&map.sectors) {
            sector.tag.into_iter().for_each(|tag| tagged.entry(tag).or_default().push(id));
        }
        Self {
            spans: map.sectors.iter().map(|sector| [[sector.floor; 2], [sector.ceiling; 2]]).collect(),
            neighbours,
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
        let mut sectors = match target {
            // Only a WAD's lines have tag 0, and those maps are not walked.
            Target::Nothing | Target::Untagged => Vec::new(),
            Target::Sector(sector) => vec![sector],
            Target::Tagged(tag) => self.tagged.get(&tag).cloned().unwrap_or_default(),
        };
        sectors.retain(|&sector| {
            self.crushing[sector.0 as usize] |= movement.crush > 0;
            let fixed = map[sector].moves_to.map(|height| [height; 2]);
            let Some([low, high]) = fixed.or_else(|| self.goal(&map[sector], sector, movement, times)) else {
                return false;
            };
            let span = &mut self.spans[sector.0 as usize][movement.plane as usize];
            let wider = [span[0].min(low), span[1].max(high)].map(|height| height.clamp(-Point::LIMIT, Point::LIMIT));
            std::mem::replace(span, wider) != wider
        });
        sectors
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

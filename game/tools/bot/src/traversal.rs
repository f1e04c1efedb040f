//! Decides whether the player can step or leap between squares, now or after doors and lifts have moved.

use sim::{GRAVITY, MAX_STEP_HEIGHT, Sim};
use world::rules::{ActionBehaviour, ActionRule, Plane};
use world::{Edge, FaceId, Point, SectorId, TriggerId};

use crate::nav_grid::{NavGrid, SQUARE_SIZE, SquareId};

/// No leap starts from a drop of this height or less.
pub const LOW_STEP: f64 = 12.0;
/// The longest run-up, in squares.
const LONGEST_RUN_UP: u32 = 24;
/// The longest leap, in squares.
const LONGEST_LEAP: u32 = 64;

/// The lowest and highest heights that a floor can have, and the highest that the ceiling can have.
#[derive(Clone, Copy, PartialEq)]
pub struct PossibleHeights {
    pub floors: [f64; 2],
    ceiling: f64,
}

#[derive(Clone)]
pub struct Traversal<'a> {
    pub sim: &'a Sim,
    pub nav_grid: &'a NavGrid,
    /// The possible heights of each sector.
    sector_heights: Vec<PossibleHeights>,
    /// The floor damage of each sector.
    floor_damages: Vec<i32>,
    player_height: f64,
}

impl<'a> Traversal<'a> {
    fn new(sim: &'a Sim, nav_grid: &'a NavGrid) -> Self {
        let sector_heights = Vec::from_iter(
            sim.map()
                .sectors
                .iter()
                .map(|sector| PossibleHeights { floors: [sector.floor; 2], ceiling: sector.ceiling }),
        );
        let mut floor_damages = vec![0; sector_heights.len()];
        let is_safe = |(power, age): (&world::rules::PowerRule, u64)| {
            (power.blocks_floor_damage || power.makes_invulnerable)
                && power.duration.is_none_or(|lasts| age + 350 < lasts.into())
        };
        for (sector, effect) in
            sim.effects().filter(|(_, effect)| effect.exit_health.is_none() && !sim.powers().any(is_safe))
        {
            floor_damages[sector.0 as usize] = effect.damage;
        }
        Self {
            sim,
            nav_grid,
            sector_heights,
            floor_damages,
            player_height: sim.rules()[sim.player_actor().kind].effective_height(),
        }
    }

    pub fn current(sim: &'a Sim, nav_grid: &'a NavGrid) -> Self {
        let mut traversal = Self::new(sim, nav_grid);
        for mover in sim.movers().iter().filter(|mover| !mover.is_paused) {
            // A crusher is entered only as it opens.
            let crushes = matches!(sim.rules()[mover.action].behaviour,
                ActionBehaviour::Move(movement) if movement.crush_damage > 0 && movement.repeats);
            let is_under = nav_grid
                .within(sim.player_actor().at(), SQUARE_SIZE)
                .any(|at| nav_grid.sectors(at).contains(&mover.sector));
            if crushes && !is_under && mover.ceiling_rise - mover.floor_rise <= 0.0 {
                traversal.sector_heights[mover.sector.0 as usize].ceiling = f64::MIN;
            }
        }
        traversal
    }

    /// Includes the heights that the sectors now moving will reach.
    pub fn predicted(sim: &'a Sim, nav_grid: &'a NavGrid) -> Self {
        let mut traversal = Self::new(sim, nav_grid);
        for mover in sim.movers().iter().filter(|mover| !mover.is_paused) {
            let ActionBehaviour::Move(movement) = sim.rules()[mover.action].behaviour else { continue };
            for height in [Some(mover.goal), movement.wait_ticks.map(|_| mover.home)].into_iter().flatten() {
                traversal.allow(mover.sector, movement.plane, height);
            }
        }
        traversal
    }

    /// Records that a sector's floor or ceiling can reach `height`. Returns whether that widened the known range.
    pub fn allow(&mut self, sector: SectorId, plane: Plane, height: f64) -> bool {
        let possible_heights = &mut self.sector_heights[sector.0 as usize];
        let wider = match plane {
            Plane::Floor => PossibleHeights {
                floors: [possible_heights.floors[0].min(height), possible_heights.floors[1].max(height)],
                ..*possible_heights
            },
            Plane::Ceiling => PossibleHeights { ceiling: possible_heights.ceiling.max(height), ..*possible_heights },
        };
        std::mem::replace(possible_heights, wider) != wider
    }

    pub fn possible_heights(&self, square: SquareId) -> PossibleHeights {
        let open = PossibleHeights { floors: [f64::MIN; 2], ceiling: f64::MAX };
        self.nav_grid.sectors(square).iter().map(|sector| self.sector_heights[sector.0 as usize]).fold(open, |a, b| {
            PossibleHeights {
                floors: [0, 1].map(|end| a.floors[end].max(b.floors[end])),
                ceiling: a.ceiling.min(b.ceiling),
            }
        })
    }

    /// Whether a player here is held up only by the ledge beside them.
    pub fn overhangs(&self, square: SquareId) -> bool {
        let sectors = self.nav_grid.sectors(square);
        sectors.len() > 1
            && self.possible_heights(square).floors[0] - self.sector_heights[sectors[0].0 as usize].floors[1]
                > MAX_STEP_HEIGHT
    }

    /// The damage that the floor does to a player on this square.
    pub fn floor_damage(&self, square: SquareId) -> i32 {
        let own = self.nav_grid.sectors(square)[0].0 as usize;
        if self.floor_damages[own] > 0 && self.possible_heights(square).floors[0] <= self.sector_heights[own].floors[0]
        {
            self.floor_damages[own]
        } else {
            0
        }
    }

    /// The height of the drop from a square to its neighbour, or `None` if the player cannot take that step.
    #[inline]
    pub fn drop_height(&self, from: SquareId, to: SquareId) -> Option<f64> {
        if self.nav_grid.squares[from].zone == self.nav_grid.squares[to].zone {
            return Some(0.0);
        }
        let here = self.possible_heights(from);
        let there = self.possible_heights(to);
        let fits = there.floors[0] - here.floors[1] <= MAX_STEP_HEIGHT
            && there.ceiling - there.floors[0].max(here.floors[0]) >= self.player_height;
        fits.then_some(here.floors[0] - there.floors[1])
    }

    /// The square that best matches a player at `at`, whose feet are at the height `feet`.
    pub fn square_for(&self, at: Point, feet: f64) -> Option<SquareId> {
        let misfit = |&square: &SquareId| {
            let PossibleHeights { floors, ceiling } = self.possible_heights(square);
            let cramp = if ceiling - floors[0] < self.player_height { 100.0 } else { 0.0 };
            (self.nav_grid.centre(square).distance(at) + cramp + (floors[0] - feet).max(feet - floors[1]).max(0.0))
                as u32
        };
        self.nav_grid.within(at, 3.5 * SQUARE_SIZE).min_by_key(misfit)
    }

    /// The square on which to wait, fully inside a moving sector if possible. A lift does not rise while the player is
    /// half off it and under a lower ceiling.
    pub fn waiting_place(&self, square: SquareId) -> usize {
        let at = self.nav_grid.centre(square);
        let own = self.nav_grid.sectors(square)[0];
        let clear = self
            .nav_grid
            .within(at, 2.0 * SQUARE_SIZE)
            .filter(|&other| self.sim.is_moving(own) && self.nav_grid.sectors(other) == [own]);
        clear.min_by_key(|&other| self.nav_grid.centre(other).distance(at) as u32).unwrap_or(square)
    }

    pub fn own_square(&self) -> Option<SquareId> {
        self.square_for(self.sim.player_actor().at(), self.sim.player_actor().feet())
    }

    /// The trigger that the player could activate from this face of a line.
    pub fn usable_trigger(&self, face: FaceId) -> Option<(TriggerId, &'a ActionRule)> {
        let trigger = self.sim.map().sides(face)?.0.trigger?;
        let action = self.sim.live_action(trigger)?;
        let has_key = action.lock.as_ref().is_none_or(|lock| self.sim.player().inventory.opens(lock, self.sim.rules()));
        (has_key && action.is_for_player && !(action.is_front_only && face.is_back())).then_some((trigger, action))
    }

    /// The triggers that a step from one square to another activates.
    pub fn crossed(&self, from: SquareId, to: SquareId) -> impl Iterator<Item = (TriggerId, &'a ActionRule)> {
        let path = Edge { start: self.nav_grid.centre(from), end: self.nav_grid.centre(to) };
        let nearby = &self.nav_grid.squares[from].triggers;
        let walked_over = nearby.iter().filter_map(move |&line| {
            let edge = self.sim.map()[line].edge;
            path.crossing(edge)?;
            Some(FaceId::new(line, edge.side(path.start) < 0))
        });
        let brushed = (!nearby.is_empty()).then(|| self.sim.faces_brushed_by_player(path));
        let faces = walked_over.chain(brushed.into_iter().flatten());
        faces.filter_map(|face| self.usable_trigger(face)).filter(|(_, action)| action.activation.on_cross)
    }

    /// The teleport destination, if a step crosses a teleporter's line.
    pub fn teleport(&self, from: SquareId, to: SquareId) -> Option<Point> {
        let mut teleporters =
            self.crossed(from, to).filter(|(_, action)| matches!(action.behaviour, ActionBehaviour::Teleport { .. }));
        teleporters.find_map(|(trigger, _)| {
            Some(self.sim.teleport_destination(self.sim.map().triggers[trigger.0 as usize].target)?.at)
        })
    }

    /// Whether the player can walk along `path`, which starts in the square `from`, with no fall, teleport or extra
    /// floor damage.
    pub fn is_level_walk(&self, from: SquareId, path: Edge) -> bool {
        let steps = (path.length() / (SQUARE_SIZE * 0.75)).ceil();
        let walked = (1..=steps as u32).try_fold(from, |square, step| {
            let next = self.nav_grid.at(Point::from_units(path.at(f64::from(step) / steps)))?;
            let is_safe = next == square
                || (self.drop_height(square, next)? <= MAX_STEP_HEIGHT
                    && !self.overhangs(next)
                    && self.floor_damage(next) <= self.floor_damage(from)
                    && self.teleport(square, next).is_none());
            is_safe.then_some(next)
        });
        walked.is_some()
    }

    /// The longest run-up, in map units, that ends at the square `edge` and heads in `direction`.
    pub fn run_up(&self, edge: SquareId, direction: [f64; 2]) -> f64 {
        let start = self.nav_grid.centre(edge);
        let mut square = edge;
        let mut clear_squares = 0;
        for back in 1..=LONGEST_RUN_UP {
            let Some(earlier) = self.nav_grid.at(start.moved(direction, -SQUARE_SIZE * f64::from(back))) else { break };
            if self.drop_height(earlier, square).is_none() || self.drop_height(square, earlier).is_none() {
                break;
            }
            square = earlier;
            clear_squares = back;
        }
        SQUARE_SIZE * f64::from(clear_squares)
    }

    /// The highest square beyond a gap that the player can reach by running off a ledge.
    pub fn leap(&self, from: SquareId, direction: [f64; 2]) -> Option<SquareId> {
        // Try the longest run-up first. Most leaps fail at any speed, and the real run-up is slow to measure.
        self.leap_after(from, direction, SQUARE_SIZE * f64::from(LONGEST_RUN_UP))?;
        self.leap_after(from, direction, self.run_up(from, direction))
    }

    fn leap_after(&self, from: SquareId, direction: [f64; 2], run_up: f64) -> Option<SquareId> {
        let start = self.nav_grid.centre(from);
        let top = self.possible_heights(from).floors[1];
        // Approximates the speed after the run-up, for a player who runs and sidesteps at once.
        let speed = 2.3 * (run_up + SQUARE_SIZE).powf(0.39);
        let mut last = from;
        let mut bottom = top;
        let mut best = None;
        for distance in (1..=LONGEST_LEAP).map(|squares| SQUARE_SIZE * f64::from(squares)) {
            let Some(next) = self.nav_grid.at(start.moved(direction, distance)) else { break };
            let PossibleHeights { floors: [low, high], ceiling } = self.possible_heights(next);
            if last == from && low >= top - LOW_STEP {
                // The leap may need two squares to get clear of the starting square's row.
                if distance < 2.0 * SQUARE_SIZE && low <= top {
                    continue;
                }
                return None;
            }
            let ticks = distance / speed;
            let feet = top - GRAVITY * ticks * (ticks + 1.0) / 2.0;
            if low - feet > MAX_STEP_HEIGHT
                || ceiling - feet.max(low) < self.player_height
                || self.teleport(last, next).is_some()
            {
                break;
            }
            if high - bottom > MAX_STEP_HEIGHT && best.is_none_or(|(_, best)| high - best > MAX_STEP_HEIGHT) {
                best = Some((next, high));
            }
            if feet <= low {
                break;
            }
            (last, bottom) = (next, bottom.min(high));
        }
        best.map(|(square, _)| square)
    }
}

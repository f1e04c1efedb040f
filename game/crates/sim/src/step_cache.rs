//! What an actor's last steps have found out, which makes its next steps faster. A step has the same result with or
//! without any of it, so saves do not store it.

use world::{Angle, Bounds, Grid, LineId};

use crate::actor::ActorSlot;

const MAX_LINES: usize = 15;

#[derive(Clone, Copy)]
pub struct StepCache {
    angle: Angle,
    direction: [f64; 2],
    /// The actor that last blocked a step. In a crowd, the same actor often blocks the next.
    pub blocker: ActorSlot,
    area: Bounds,
    /// How many of `lines` are in use. `None` if `area` has more lines than fit.
    line_count: Option<u8>,
    /// The lines whose bounding boxes touch `area`.
    lines: [LineId; MAX_LINES],
}

impl Default for StepCache {
    fn default() -> Self {
        Self {
            angle: Angle(0),
            direction: Angle(0).direction(),
            blocker: ActorSlot::MISSING,
            area: Bounds::default(),
            line_count: None,
            lines: [LineId(0); MAX_LINES],
        }
    }
}

impl StepCache {
    /// The unit vector of an angle. It is slow to compute, and a monster walks straight for many ticks.
    #[inline]
    pub fn direction(&mut self, angle: Angle) -> [f64; 2] {
        if self.angle != angle {
            self.angle = angle;
            self.direction = angle.direction();
        }
        self.direction
    }

    #[inline]
    pub fn covers(&self, area: Bounds) -> bool {
        self.area.contains(area)
    }

    /// Every line that touches an area, and some that do not. `None` if they are not known.
    #[inline]
    pub fn lines_near(&self, area: Bounds) -> Option<&[LineId]> {
        let count = self.line_count.filter(|_| self.covers(area))?;
        Some(&self.lines[..usize::from(count)])
    }

    pub fn find_lines(&mut self, grid: &Grid, area: Bounds) {
        self.area = area;
        self.line_count = None;
        let mut count = 0;
        for row in grid.rows_near(area) {
            for near in row {
                if near.edge.bounds().touches(area) && !self.lines[..count].contains(&near.line) {
                    if count == MAX_LINES {
                        return;
                    }
                    self.lines[count] = near.line;
                    count += 1;
                }
            }
        }
        self.line_count = Some(count as u8);
    }
}

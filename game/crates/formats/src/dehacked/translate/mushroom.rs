//! The fireballs that `Mushroom` throws up. Their number and their times of flight were measured in dsda-doom.

use world::Angle;

use super::limits::{OFFSET, VELOCITY};
use super::machine::MachineWriter;
use super::numbers::MANCUBUS_BALL;
use super::text::{Table, from_fixed};
use crate::dehacked::tables::{Frame, UNIT};

/// Each fireball flies over one point of a square grid round the thing. The grid is twice as wide as the thing's damage.
const GRID_SPACING: i32 = 8;
/// A wider grid has its points further apart.
const MAX_GRID_GAPS: i32 = 14;
const DEFAULT_STEEPNESS: i32 = 4 * UNIT;
const DEFAULT_SPEED_SHARE: i32 = UNIT / 2;
/// The fireballs start this far above the thing's feet.
const START_HEIGHT: i32 = 32;

impl MachineWriter<'_> {
    pub fn mushroom(&mut self, frame: &Frame) -> Vec<Table> {
        let setting = |value: i32, default: i32| from_fixed(if value == 0 { default } else { value }, OFFSET);
        let steepness = setting(frame.misc[0], DEFAULT_STEEPNESS);
        let speed_share = setting(frame.misc[1], DEFAULT_SPEED_SHARE);
        let speed = from_fixed(self.context.tables.thing(MANCUBUS_BALL as u32).speed, VELOCITY) * speed_share;
        let Some(spawn) = self.spawn(MANCUBUS_BALL).filter(|_| self.thing.damage >= 0) else { return Vec::new() };
        let fireballs = |count: i32, point: [f64; 2]| {
            let distance = point[0].max(point[1]) + point[0].min(point[1]) / 2.0;
            let velocity = [speed, 0.0, distance * steepness * speed_share];
            spawn
                .clone()
                .with("count", count)
                .with("turn", Angle::from_vector(point).signed_degrees())
                .with("offset", vec![0, 0, START_HEIGHT])
                .with("velocity", Vec::from(velocity.map(|part| part.clamp(*VELOCITY.start(), *VELOCITY.end()))))
                .with("clear", "flies")
        };

        let gaps = (self.thing.damage / (GRID_SPACING / 2)).min(MAX_GRID_GAPS);
        let half_gap = f64::from(self.thing.damage) / f64::from(gaps.max(1));
        // One quarter of the grid is listed, and each action repeats its point four times round the thing.
        let quarter = || (gaps % 2..=gaps).step_by(2).map(|half_gaps| f64::from(half_gaps) * half_gap);
        let mut actions = Vec::from_iter((gaps % 2 == 0).then(|| fireballs(1, [0.0; 2])));
        for ahead in quarter().filter(|&ahead| ahead > 0.0) {
            actions.extend(quarter().map(|left| fireballs(4, [ahead, left])));
        }
        actions
    }
}

//! Where a tick's attacks have landed, for the marks that they leave. The simulation never reads these back.

use world::rules::{MarkId, Plane};
use world::{FaceId, SectorId};

use crate::Sim;
use crate::event::WorldPosition;

#[derive(Clone, Copy, Debug)]
pub struct Impact {
    pub mark: MarkId,
    pub position: WorldPosition,
    pub kind: ImpactKind,
}

#[derive(Clone, Copy, Debug)]
pub enum ImpactKind {
    Wall(FaceId),
    Plane(SectorId, Plane),
    /// An explosion, which may be in mid-air.
    Splash,
    /// An attack has hurt an actor.
    Wound {
        /// The victim's serial number.
        victim: u32,
        /// The horizontal unit vector along which the attack travelled.
        direction: [f64; 2],
    },
}

impl Sim {
    /// The impacts of the last tick that leave a mark.
    pub fn impacts(&self) -> &[Impact] {
        &self.impacts
    }

    pub(crate) fn report_impact(&mut self, mark: Option<MarkId>, position: WorldPosition, kind: ImpactKind) {
        if let Some(mark) = mark {
            self.impacts.push(Impact { mark, position, kind });
        }
    }
}

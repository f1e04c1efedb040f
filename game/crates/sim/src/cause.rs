//! What set off an action.

use world::{FaceId, SectorId};

use crate::actor::ActorSlot;

#[derive(Clone, Copy)]
pub struct Cause {
    pub activator: ActorSlot,
    /// The face that was used, crossed or shot.
    pub face: Option<FaceId>,
    /// The sector in front of the action's line.
    pub front: Option<SectorId>,
    /// An alternating action goes the other way this time.
    pub is_reversed: bool,
}

impl Cause {
    /// A cause that involves no line.
    pub fn by(activator: ActorSlot) -> Self {
        Self { activator, face: None, front: None, is_reversed: false }
    }
}

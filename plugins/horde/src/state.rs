//! The plugin's whole state. The game keeps it in saves, so a game that is saved during a wave goes on with that wave.

use pilaster_api::gameplay::ActorId;
use pilaster_api::impl_state;

use crate::wave::Wave;

#[derive(Default)]
pub struct Horde {
    pub phase: Phase,
    pub waves_cleared: u32,
    pub score: u64,
    /// The supplies that were last laid out.
    pub pickups: Vec<ActorId>,
    /// The monsters that have died since the last wave began. The next wave clears them away.
    pub corpses: Vec<ActorId>,
}

pub enum Phase {
    Resting { ticks_left: u32 },
    Fighting { wave: Wave },
}

impl_state!(Horde { phase, waves_cleared, score, pickups, corpses });
impl_state!(enum Phase { Resting { ticks_left }, Fighting { wave } });

impl Horde {
    /// The wave that is being fought, or else the next one. The first is 1.
    pub fn wave_number(&self) -> u32 {
        self.waves_cleared + 1
    }
}

impl Default for Phase {
    fn default() -> Self {
        Self::Resting { ticks_left: 0 }
    }
}

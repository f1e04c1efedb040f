//! The plugin's whole state. The game keeps it in saves, so a game that is saved during a pull goes on with that pull.

use pilaster_api::gameplay::Vector;
use pilaster_api::impl_state;

use crate::pull::Pull;

#[derive(Default)]
pub struct Grapple {
    pub hook: Hook,
    /// Where the hook is, unless it is stowed.
    pub position: Vector,
    /// Where the hook was one tick ago, so that it can be drawn between ticks.
    pub last_position: Vector,
    /// The fire button is still down from the press that threw the hook, or let go of it.
    pub is_press_used: bool,
}

#[derive(Default)]
pub enum Hook {
    #[default]
    Stowed,
    Flying {
        direction: Vector,
        range_left: f64,
    },
    Pulling {
        pull: Pull,
    },
    Returning,
}

impl_state!(Grapple { hook, position, last_position, is_press_used });
impl_state!(enum Hook { Stowed, Flying { direction, range_left }, Pulling { pull }, Returning });

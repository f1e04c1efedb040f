//! The game's side of gameplay plugins. The simulation calls [`Behaviours`], which call back through [`Simulation`].

mod game_calls;
mod loaded;
mod plugin;
mod simulation;

pub use plugin::{Behaviours, DeclaredBehaviour, GameplayPlugin, MAX_STATE_BYTES, Manifest, ParameterType};
pub use simulation::Simulation;

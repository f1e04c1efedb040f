//! The game's half of the ABI. It is here so that [`Harness`](crate::plugin::Harness) runs a plugin
//! with the very code that the game does. It is no part of the public API, and may change.

mod call;
mod calls_to_draw;
mod calls_to_play;
mod calls_to_set_up;
mod code;
mod colours;
mod image;
mod instance;
mod lens;
mod settings;
mod stage;

pub use code::{Code, is_name};
pub use colours::{Colours, LIGHT_LEVELS, SOLID};
pub(crate) use image::check_picture_size;
pub use image::{Image, Look, Source};
pub use instance::{ActionState, Declared, Instance, Services, Target};
pub use lens::Lens;
pub use settings::{Setting, Settings};
pub use stage::{Map, Stage, actor, line, sector};

pub use crate::plugin::Value;
pub use crate::plugin::event::EVENT_KINDS;

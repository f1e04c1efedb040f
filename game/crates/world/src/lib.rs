//! The game world as plain data. This crate does not read files, keep time or draw.

mod angle;
pub mod appearance;
mod art;
mod bridges;
mod geometry;
mod grid;
mod labels;
mod locate;
mod map;
mod opl;
pub mod rules;
mod scene;
mod tree;

pub use angle::Angle;
pub use art::{Art, LIGHT_ROWS, LightTables, MidiMessage, MidiSong, SKY_COLUMNS_PER_TURN, SKY_HORIZON_ROW, ThingFrame};
pub use bridges::{Bridges, ConvexPolygon, Regions, SectorBranch, SectorNode, SectorTree, UnclosedBridge};
pub use geometry::{Bounds, Edge, Fraction, Point, Vector, dot, signed_area};
pub use grid::{CellLine, Grid};
pub use labels::{Tag, Tier, TypeRef};
pub use map::{
    FaceId, Line, LineFlags, Map, MiddleFill, Pose, ScrolledSurface, Sector, Side, Surface, TextureName, TextureUse,
    Thing, Trigger, TriggerId, TriggerTarget,
};
pub use opl::{OplBank, OplInstrument, OplOperator, OplPatch};
pub use pilaster_api::host::SoundSamples;
pub use pilaster_api::world::{Animation, LineId, Pegging, Picture, Progress, SectorId, Tally, TextureId};
pub use rules::Rules;
pub use scene::{Camera, Scene, Sprite};
pub use tree::{BspChild, BspLeaf, BspNode, BspTree, FixedPoint, LeafEdge, SavedBspNode, Segment};

/// The number of simulation steps in one second.
pub const TICKS_PER_SECOND: u32 = 35;

//! The world as plain data. Nothing here reads a file, keeps time or draws.

mod angle;
mod art;
mod geometry;
mod grid;
mod locate;
mod map;
pub mod rules;
mod scene;
mod tree;

pub use angle::Angle;
pub use art::{
    Animation, Art, LIGHT_ROWS, LightTables, Picture, SKY_COLUMNS_PER_TURN, SKY_HORIZON_ROW, Score, Sound, ThingFrame,
};
pub use geometry::{Bounds, Edge, Fraction, Point, Vector};
pub use grid::{CellLine, Grid};
pub use map::{
    FaceId, Kind, Line, LineId, Map, Marks, Middle, Pegging, Pose, Sector, SectorId, Side, Surface, Tag, Target,
    TextureId, TextureName, TextureUse, Thing, Tier, Trigger, TriggerId,
};
pub use rules::Rules;
pub use scene::{Camera, Scene, Sprite};
pub use tree::{Border, Child, Cut, FinePoint, Leaf, Node, Segment, Tree};

/// How often the simulation steps.
pub const TICKS_PER_SECOND: u32 = 35;

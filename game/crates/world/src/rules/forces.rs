//! The rules for actions that work from the start of a map: scrollers, conveyors, friction and wind.
//!
//! A WAD gives these their strength and direction by the line that has the action. A rule can give them instead.

use super::ThingId;

/// Scrolls textures, or carries things along a floor.
#[derive(Clone, Copy, Debug)]
pub struct ScrollRule {
    pub parts: ScrolledParts,
    pub speed: ScrollSpeed,
    pub drive: ScrollDrive,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ScrolledParts {
    /// The line that has the action.
    pub own_wall: bool,
    /// The front sides of the other lines that have the target's tag.
    pub walls: bool,
    pub floor: bool,
    pub ceiling: bool,
    /// The things that stand on the floor.
    pub things: bool,
}

/// Where a scroller's speed comes from. All speeds are in map units per tick.
#[derive(Clone, Copy, Debug)]
pub enum ScrollSpeed {
    /// East and north for floors, ceilings and things. Left and up for walls.
    Fixed([f64; 2]),
    /// The length and direction of the line, times this factor.
    Line(f64),
    /// The texture offsets of the line's side, times this factor.
    Offsets(f64),
}

/// How a scroller follows the heights of its control sector, which is the sector in front of its line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScrollDrive {
    /// The scroller has no control sector.
    Steady,
    /// The scroller moves while the control sector's floor or ceiling moves.
    Displacement,
    /// The scroller's speed changes while the control sector's floor or ceiling moves.
    Acceleration,
}

#[derive(Clone, Copy, Debug)]
pub struct ForceRule {
    pub kind: ForceKind,
    /// The force works only while its sector has an effect that enables it.
    pub is_switched: bool,
}

/// A value of `None` is taken from the line that has the action.
#[derive(Clone, Copy, Debug)]
pub enum ForceKind {
    /// The fraction of its speed that a body on the floor keeps after each tick.
    Friction(Option<f64>),
    /// The speed that a player in the air gains in each tick, east and north. A player on the floor gains half.
    Wind(Option<[f64; 2]>),
    /// The speed that a player on the floor or under water gains in each tick, east and north.
    Current(Option<[f64; 2]>),
    /// Things of two kinds push bodies away and pull them in, from up to `range` away.
    Point { range: Option<f64>, pusher: Option<ThingId>, puller: Option<ThingId> },
}

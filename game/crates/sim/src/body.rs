//! Where an actor's body is, and how much vertical space it has.

use world::{LineId, Map, Point, Sector};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BodyPosition {
    pub at: Point,
    pub feet: f64,
}

/// The vertical space between a floor and a ceiling.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Headroom {
    pub floor: f64,
    pub ceiling: f64,
}

impl Headroom {
    pub const OUTSIDE: Self = Self { floor: 0.0, ceiling: Point::LIMIT };
    pub const UNLIMITED: Self = Self { floor: f64::NEG_INFINITY, ceiling: f64::INFINITY };

    pub fn of(sector: &Sector) -> Self {
        Self { floor: sector.floor, ceiling: sector.ceiling }
    }

    pub fn within(self, other: Self) -> Self {
        Self { floor: self.floor.max(other.floor), ceiling: self.ceiling.min(other.ceiling) }
    }

    /// The opening of a two-sided line, however small. Returns `None` for a one-sided line.
    #[inline]
    pub fn through(map: &Map, line: LineId) -> Option<Self> {
        let line = &map[line];
        Some(Self::of(&map[line.back.as_ref()?.sector]).within(Self::of(&map[line.front.sector])))
    }

    /// The opening of a line, if sight and sound can pass through it.
    #[inline]
    pub fn clear_through(map: &Map, line: LineId) -> Option<Self> {
        Self::through(map, line).filter(|gap| gap.ceiling > gap.floor && !map[line].opaque)
    }
}

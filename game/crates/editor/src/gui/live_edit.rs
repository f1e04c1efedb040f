//! An edit that is previewed in the map while the user adjusts it. The edit becomes one undo step when it is applied.

use std::collections::BTreeSet;
use std::sync::Arc;

use world::Edge;

use crate::core::{BuiltMap, Curve, MapElement, MapModel, TextureFit, Transform, TransformSet, WallChoice};

pub struct LiveEdit {
    /// The map when the edit began.
    pub before: Arc<BuiltMap>,
    pub selection_before: BTreeSet<MapElement>,
    /// The model that the preview last put in the document.
    pub shown: MapModel,
    /// Why the settings could not be previewed.
    pub refusal: Option<&'static str>,
    pub settings: LiveSettings,
}

pub enum LiveSettings {
    Transform(TransformSettings),
    Curve { lines: Vec<Edge>, curve: Curve },
    Fit { choice: WallChoice, fit: TextureFit, nearest: TextureFit },
}

pub struct TransformSettings {
    pub set: Box<TransformSet>,
    pub transform: Transform,
    pub keeps_proportions: bool,
    pub stretches_neighbours: bool,
    pub drag: Option<HandleDrag>,
}

/// A part of the box around the selection that can be dragged.
#[derive(Clone, Copy, PartialEq)]
pub enum Handle {
    /// A corner or the middle of a side. Each coordinate is -1, 0 or 1, measured from the box's centre.
    Scale([f64; 2]),
    Rotate,
    Move,
}

#[derive(Clone, Copy)]
pub struct HandleDrag {
    pub handle: Handle,
    /// The pointer's position in map units, and the transform, when the drag began.
    pub from: [f64; 2],
    pub before: Transform,
}

impl TransformSettings {
    /// The limits of a scale factor's size.
    pub const MIN_SCALE: f64 = 0.01;
    pub const MAX_SCALE: f64 = 100.0;

    /// The selection's width and height before the transform, in map units.
    pub fn size(&self) -> [f64; 2] {
        Edge { start: self.set.bounds.min, end: self.set.bounds.max }.vector()
    }
}

impl LiveEdit {
    pub fn title(&self) -> &'static str {
        match self.settings {
            LiveSettings::Transform(_) => "Scale and rotate",
            LiveSettings::Curve { .. } => "Curve lines",
            LiveSettings::Fit { .. } => "Fit texture",
        }
    }

    pub fn hint(&self) -> &'static str {
        match self.settings {
            LiveSettings::Transform(_) => {
                "Drag a square to scale, the circle to rotate, or the inside to move. Enter applies; Esc cancels"
            }
            _ => "Set the values in the left panel. Enter applies; Esc cancels",
        }
    }
}

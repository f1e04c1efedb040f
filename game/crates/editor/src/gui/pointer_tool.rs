//! The current tool, and the state of the pointer in the 2D viewport.

use std::collections::BTreeSet;

use egui::{Pos2, Ui};
use world::Point;

use crate::core::{DragSet, EntryId, MapElement, MapModel};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tool {
    Vertices,
    Lines,
    Sectors,
    Things,
    Draw,
    Rectangle,
    Circle,
    Stairs,
    Wall,
}

impl Tool {
    /// Whether this is a selection tool. The other tools draw.
    pub fn selects(self) -> bool {
        matches!(self, Self::Vertices | Self::Lines | Self::Sectors | Self::Things)
    }
}

pub enum DragState {
    /// The button is down, but the pointer has not moved far enough to drag.
    Pressed(Pos2, Option<MapElement>),
    BoxSelect(Pos2),
    /// The selection is being moved.
    Moving {
        drag_set: DragSet,
        /// The dragged point that snaps to other vertices and to the grid.
        anchor: Point,
        /// Where the pointer was when the drag began.
        from: Point,
        before: Box<BeforeDrag>,
    },
}

/// The state to restore if a drag is cancelled.
pub struct BeforeDrag {
    pub model: MapModel,
    pub selection: BTreeSet<MapElement>,
}

pub struct PointerTool {
    pub tool: Tool,
    pub cursor: Option<Point>,
    /// The place on the floor or ceiling that is under the pointer in the 3D viewport.
    pub cursor_in_3d: Option<Point>,
    pub hovered: Option<MapElement>,
    /// The points clicked so far for an unfinished shape.
    pub path: Vec<Point>,
    pub circle_sides: usize,
    /// The entries whose `target` property the next click sets.
    pub awaiting_target: Vec<EntryId>,
    /// The tools whose elements that click may choose, in order of preference.
    pub target_tools: &'static [Tool],
    pub drag: Option<DragState>,
}

impl PointerTool {
    pub fn new(tool: Tool) -> Self {
        Self {
            tool,
            cursor: None,
            cursor_in_3d: None,
            hovered: None,
            path: Vec::new(),
            circle_sides: 16,
            awaiting_target: Vec::new(),
            target_tools: &[Tool::Things, Tool::Sectors],
            drag: None,
        }
    }

    pub fn is_moving(&self) -> bool {
        matches!(self.drag, Some(DragState::Moving { .. }))
    }

    pub fn hint(&self) -> &'static str {
        match (self.tool, self.path.is_empty(), self.hovered) {
            _ if !self.awaiting_target.is_empty() => {
                "Click the sector, line or thing that the action targets. Esc cancels"
            }
            _ if self.is_moving() => "Release the button to finish the move. Esc cancels",
            (Tool::Draw, true, _) => {
                "Click to begin a sector. It may stand alone, or touch, cross or lie inside another"
            }
            (Tool::Draw, false, _) => {
                "Click the next corner, or the first to close. Right-click ends here; Backspace removes the last point"
            }
            (Tool::Wall, true, _) => "Click to begin a free-standing wall",
            (Tool::Wall, false, _) => {
                "Click the next point. Right-click ends the wall; Backspace removes the last point"
            }
            (Tool::Rectangle, ..) => "Drag, or click twice, from one corner to the other",
            (Tool::Circle, ..) => "Drag, or click twice, from the centre to the rim",
            (Tool::Stairs, ..) => "Drag, or click twice, from a corner at the foot to the far corner at the top",
            (.., Some(_)) => "Click to select, Shift-click to add, drag to move. Shift-drag for a box",
            (Tool::Things, ..) => "Right-click to place the thing that is chosen in the panel. Drag for a box",
            (Tool::Vertices, ..) => {
                "Right-click a line to add a vertex. Drag for a box; middle-drag or Space-drag pans"
            }
            _ => "Drag for a box; middle-drag or Space-drag pans; the wheel zooms",
        }
    }
}

/// How far the mouse wheel turned in this frame. Positive is away from the user.
pub fn wheel_notches(ui: &Ui) -> f64 {
    let turn =
        |event: &egui::Event| if let egui::Event::MouseWheel { delta, .. } = event { f64::from(delta.y) } else { 0.0 };
    ui.input(|input| input.events.iter().map(turn).sum())
}

//! A plugin's read-only view of the game.

use super::link::HostLink;
use super::{Action, Actor, Level, Line, Projection, Sector};
use crate::Palette;
use crate::abi::View;

/// The position and direction that the frame is seen from.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Camera {
    /// The camera's position: east, north and up, in map units.
    pub position: [f32; 3],
    /// The camera's direction in radians, anticlockwise from east.
    pub angle: f32,
    /// The slope of the line of sight. Positive looks up.
    pub pitch: f32,
}

/// The game's state in this frame. No method here changes the game.
///
/// ```
/// use pilaster_api::plugin::{Canvas, Harness, Plugin, Result, Setup, World};
///
/// /// Writes each actor's kind over its head.
/// struct Labels;
///
/// impl Plugin for Labels {
///     fn new(_setup: &mut Setup<'_>) -> Result<Self> {
///         Ok(Self)
///     }
///
///     fn draw(&mut self, world: &World<'_>, canvas: &mut Canvas<'_>) {
///         let white = world.palette().nearest([255; 3]);
///         for actor in world.actors() {
///             let [x, y, z] = actor.position;
///             if let Some(head) = world.project([x, y, z + actor.height]) {
///                 canvas.draw_text(head.x as i32, head.y as i32 - 10, actor.kind(), 1, white);
///             }
///         }
///     }
/// }
///
/// let mut harness = Harness::<Labels>::new(&[])?;
/// harness.frame(320, 200, 0.0);
/// assert_eq!(harness.changed_pixels(), 0);
/// harness.add_actor("urn", [200.0, 0.0, 0.0]);
/// harness.frame(320, 200, 0.0);
/// assert!(harness.changed_pixels() > 0);
/// # Ok::<(), pilaster_api::plugin::Error>(())
/// ```
pub struct World<'a> {
    pub(super) link: HostLink<'a>,
    pub(super) view: View<'a>,
}

impl<'a> World<'a> {
    /// The game's palette, without any changes that plugins make to this frame's colours.
    pub fn palette(&self) -> &'a Palette {
        self.link.palette()
    }

    /// Writes a line to the game's log.
    pub fn log(&self, level: Level, text: &str) {
        self.link.log(level, text);
    }

    /// The camera that this frame is seen from.
    pub fn camera(&self) -> Camera {
        Camera { position: self.view.eye, angle: self.view.angle, pitch: self.view.pitch }
    }

    /// The frame's width and height in pixels. The next frame may have a different size.
    pub fn frame_size(&self) -> [usize; 2] {
        [self.view.width as usize, self.view.height as usize]
    }

    /// A pixel's height divided by its width, as displayed. The value is 1.2 at 320x200.
    pub fn pixel_aspect(&self) -> f32 {
        self.view.pixel_aspect
    }

    /// Seconds of game time since the map started. The value is interpolated between ticks.
    pub fn seconds(&self) -> f64 {
        self.view.seconds
    }

    /// Seconds of game time since the previous frame.
    pub fn delta_seconds(&self) -> f32 {
        self.view.delta_seconds
    }

    /// The map's name, as the `--map` option takes it.
    pub fn map_name(&self) -> &'a str {
        self.view.map_name.as_str()
    }

    /// Every line of the map: solid walls, and openings between sectors.
    pub fn lines(&self) -> impl Iterator<Item = Line> {
        (0..self.view.line_count).map_while(|index| fetch!(self.link, line(index)))
    }

    /// Every actor except the player.
    pub fn actors(&self) -> impl Iterator<Item = Actor<'a>> {
        (0..self.view.actor_count).map_while(|index| fetch!(self.link, actor(index)))
    }

    /// The sectors on a line's right and left, in that order. A solid wall has only the right one.
    pub fn sides(&self, line: &Line) -> [Option<Sector>; 2] {
        [line.front, line.back].map(|index| fetch!(self.link, sector(index)))
    }

    /// The sector at a point, or `None` outside the map.
    pub fn sector_at(&self, [x, y]: [f32; 2]) -> Option<Sector> {
        let index = call!(self.link, sector_at(x, y));
        fetch!(self.link, sector(index))
    }

    /// Projects a point onto the frame, even if a wall hides the point. Returns `None` if the point is less than one
    /// unit in front of the camera.
    pub fn project(&self, [x, y, z]: [f32; 3]) -> Option<Projection> {
        fetch!(self.link, project(x, y, z))
    }

    /// Whether an action was pressed in this frame.
    pub fn was_pressed(&self, action: Action) -> bool {
        call!(self.link, action_presses(action.0)) > 0
    }

    /// Whether an action is held at least half way.
    pub fn is_held(&self, action: Action) -> bool {
        self.level(action) >= 0.5
    }

    /// How far an action is pressed, from 0 to 1.
    pub fn level(&self, action: Action) -> f32 {
        call!(self.link, action_level(action.0))
    }

    /// How far a mouse that is bound to an action moved in this frame, in mouse counts.
    pub fn motion(&self, action: Action) -> f32 {
        call!(self.link, action_motion(action.0))
    }
}

impl<'a> Actor<'a> {
    /// The name of the actor's kind in the game's rules, in lower case.
    pub fn kind(&self) -> &'a str {
        self.kind.as_str()
    }
}

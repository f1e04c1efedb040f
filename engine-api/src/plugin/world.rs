//! What a plugin may read of the game.

use super::link::Link;
use super::{Action, Actor, Level, Line, Projection, Sector};
use crate::Palette;
use crate::abi::View;

/// Where the frame is seen from.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Camera {
    /// Of the eye: east, north and up, in map units.
    pub position: [f32; 3],
    /// Radians, anticlockwise from east.
    pub angle: f32,
    /// The slope of the line of sight. Positive looks up.
    pub pitch: f32,
}

/// The game as it stands in this frame. Nothing here changes it.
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
    pub(super) link: Link<'a>,
    pub(super) view: View<'a>,
}

impl<'a> World<'a> {
    /// The game's colours, whatever plugins do to this frame's.
    pub fn palette(&self) -> &'a Palette {
        self.link.palette()
    }

    /// Writes a line to the game's log.
    pub fn log(&self, level: Level, text: &str) {
        self.link.log(level, text);
    }

    /// Where the frame is seen from.
    pub fn camera(&self) -> Camera {
        Camera { position: self.view.eye, angle: self.view.angle, pitch: self.view.pitch }
    }

    /// The frame's width and height, which may differ in the next.
    pub fn frame_size(&self) -> [usize; 2] {
        [self.view.width as usize, self.view.height as usize]
    }

    /// A pixel's height over its width, as shown: 1.2 at 320x200.
    pub fn pixel_aspect(&self) -> f32 {
        self.view.pixel_aspect
    }

    /// Game time since the map began. It runs smoothly between ticks.
    pub fn seconds(&self) -> f64 {
        self.view.seconds
    }

    /// Game time since the frame before.
    pub fn delta_seconds(&self) -> f32 {
        self.view.delta_seconds
    }

    /// As `--map` names it.
    pub fn map_name(&self) -> &'a str {
        self.view.map_name.as_str()
    }

    /// Every wall and opening.
    pub fn lines(&self) -> impl Iterator<Item = Line> {
        (0..self.view.line_count).map_while(|index| fetch!(self.link, line(index)))
    }

    /// Every thing but the player.
    pub fn actors(&self) -> impl Iterator<Item = Actor<'a>> {
        (0..self.view.actor_count).map_while(|index| fetch!(self.link, actor(index)))
    }

    /// The sectors to the right and left of a line. A solid wall has only the first.
    pub fn sides(&self, line: &Line) -> [Option<Sector>; 2] {
        [line.front, line.back].map(|index| fetch!(self.link, sector(index)))
    }

    /// The sector at a point; `None` outside the map.
    pub fn sector_at(&self, [x, y]: [f32; 2]) -> Option<Sector> {
        let index = call!(self.link, sector_at(x, y));
        fetch!(self.link, sector(index))
    }

    /// Where a point falls on the frame, hidden or not; `None` if it is less than a unit ahead.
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

    /// How far an action is held, from 0 to 1.
    pub fn level(&self, action: Action) -> f32 {
        call!(self.link, action_level(action.0))
    }

    /// How many counts a mouse bound to an action moved in this frame.
    pub fn motion(&self, action: Action) -> f32 {
        call!(self.link, action_motion(action.0))
    }
}

impl<'a> Actor<'a> {
    /// Its name in the game's rules, in lower case.
    pub fn kind(&self) -> &'a str {
        self.kind.as_str()
    }
}

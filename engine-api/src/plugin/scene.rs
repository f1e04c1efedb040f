//! The scene, which a plugin adds to before a frame is drawn.

use super::Sprite;
use super::link::HostLink;

/// The scene of the frame that is about to be drawn. Anything added lasts for that frame only.
///
/// ```
/// use pilaster_api::plugin::{Harness, Picture, Plugin, Result, Scene, Setup, World};
///
/// struct Beacon(Picture);
///
/// impl Plugin for Beacon {
///     fn new(setup: &mut Setup<'_>) -> Result<Self> {
///         Ok(Self(setup.make_picture(8, 8, |_, _| Some([0, 255, 0]))?))
///     }
///
///     fn update(&mut self, _world: &World<'_>, scene: &mut Scene<'_>) {
///         scene.add_sprite(self.0.sprite().scale(2.0).centred(), [100.0, 0.0, 41.0]);
///     }
/// }
///
/// let mut harness = Harness::<Beacon>::new(&[])?;
/// harness.frame(320, 200, 0.0);
/// assert_eq!(harness.colour_at(160, 100), [0, 255, 0]);
/// # Ok::<(), pilaster_api::plugin::Error>(())
/// ```
pub struct Scene<'a> {
    pub(super) link: HostLink<'a>,
}

impl Scene<'_> {
    /// Adds a sprite that stands on a point in the world. The sprite is lit and occluded like the game's own sprites.
    /// Sprites after the first 65,536 are ignored.
    pub fn add_sprite(&mut self, sprite: Sprite, [x, y, z]: [f32; 3]) {
        call!(self.link, add_sprite(&sprite, x, y, z));
    }

    /// Requests [`Canvas::depth`](super::Canvas::depth) for this frame. The depth buffer takes extra time to make.
    pub fn request_depth(&mut self) {
        call!(self.link, request_depth());
    }
}

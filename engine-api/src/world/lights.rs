//! Coloured light: points that shine, and floors that glow.

/// A point that shines on the walls, floors, ceilings and sprites round it. Walls and shut doors stop its light.
///
/// A surface's lit colour is its colour in the sector's light, plus `texture colour * colour * falloff`. At a distance
/// `d` from the light, the falloff is `(1 - d² / radius²)²`.
///
/// ```
/// use pilaster_api::world::Light;
///
/// let torch = Light::new([0.0, 0.0, 48.0], [1.0, 0.5, 0.0], 200.0);
/// assert_eq!(torch.falloff([0.0, 0.0, 48.0]), 1.0);
/// assert_eq!(torch.falloff([100.0, 0.0, 48.0]), 0.5625);
/// assert_eq!(torch.falloff([300.0, 0.0, 48.0]), 0.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Light {
    /// The light's x, y and z, between two ticks.
    pub position: [f64; 3],
    /// The strength of red, green and blue, with any flicker applied. At 1, the light adds the texture's full colour.
    pub colour: [f32; 3],
    /// The distance at which the light has faded to nothing.
    pub radius: f64,
    #[doc(hidden)]
    pub _more: (),
}

impl Light {
    /// The largest radius that a renderer has to draw.
    pub const MAX_RADIUS: f64 = 1024.0;

    /// Makes a light, for [`RenderContext::with_lights`](crate::RenderContext::with_lights).
    pub fn new(position: [f64; 3], colour: [f32; 3], radius: f64) -> Self {
        Self { position, colour, radius, _more: () }
    }

    /// The share of the light that reaches a point if nothing is in the way, from 0 to 1.
    pub fn falloff(&self, point: [f64; 3]) -> f32 {
        let squared_distance: f64 = (0..3).map(|axis| (point[axis] - self.position[axis]).powi(2)).sum();
        let share = (1.0 - squared_distance / (self.radius * self.radius)).max(0.0);
        (share * share) as f32
    }
}

/// The light that a bright floor, such as lava, throws on the walls that stand in its sector.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Glow {
    /// The strength of red, green and blue at the foot of a wall, as in [`Light::colour`].
    pub colour: [f32; 3],
    /// The height above the floor at which the glow has faded to nothing.
    pub height: f64,
    #[doc(hidden)]
    pub _more: (),
}

impl Glow {
    /// Makes a glow.
    pub fn new(colour: [f32; 3], height: f64) -> Self {
        Self { colour, height, _more: () }
    }
}

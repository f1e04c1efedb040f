//! The player's choices for the HUD.

/// How much of the HUD is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HudStyle {
    /// The game's status bar, or else gauges on plates.
    Full,
    /// Icons and numbers in the corners, over a view that fills the frame.
    Compact,
    /// Small numbers over thin bars.
    Minimal,
    None,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Crosshair {
    Off,
    Dot,
    Cross,
    Circle,
    Chevron,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HitMarker {
    /// On, except in a game with a status bar like Doom's.
    Auto,
    On,
    Off,
}

#[derive(Clone, Copy, Debug)]
pub struct HudOptions {
    pub style: HudStyle,
    /// A factor for the gauges or the status bar.
    pub size: f64,
    /// The gauges keep within a box of this shape, as its width over its height. Infinity puts them at the edges.
    pub max_aspect: f64,
    pub crosshair: Crosshair,
    pub crosshair_size: f64,
    pub hit_marker: HitMarker,
    pub shows_damage_direction: bool,
    pub shows_messages: bool,
    /// From 0 to 1. With less, the hit marker is dimmer and steadier.
    pub flashes: f64,
    pub text_size: f64,
}

//! A map's sectors and lines.

use super::lights::Glow;
use super::looks::BlendTableId;
use super::pictures::TextureId;

/// The number of a sector in its map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SectorId(pub u32);

/// The number of a line in its map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LineId(pub u32);

/// An area with one floor and one ceiling.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sector {
    /// The floor's height. A floor that is moving is between two ticks.
    pub floor: f64,
    /// The ceiling's height.
    pub ceiling: f64,
    /// The floor's texture. `None` shows the sky.
    pub floor_texture: Option<TextureId>,
    /// The ceiling's texture. `None` shows the sky.
    pub ceiling_texture: Option<TextureId>,
    /// The light in this frame, from 0 to 255, with any blinking or muzzle flash.
    pub light: u8,
    /// The light without blinking or muzzle flashes.
    pub steady_light: u8,
    /// How many map units a second the floor's texture moves east and north.
    pub floor_scroll: [f64; 2],
    /// The light that the floor's present texture throws on the sector's walls. `None` while lights are turned off.
    pub floor_glow: Option<Glow>,
    #[doc(hidden)]
    pub _more: (),
}

/// A solid wall if it has no back side, and otherwise an opening between two sectors. Doom calls it a linedef.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Line {
    /// The line's first end. Seen from the front side, it is on the left.
    pub start: [f64; 2],
    /// The line's other end.
    pub end: [f64; 2],
    /// The side to the right of someone who walks from `start` to `end`.
    pub front: Side,
    /// The other side, if the line is an opening.
    pub back: Option<Side>,
    /// Whether the opening stops actors, whatever its height.
    pub blocks_movement: bool,
    /// Whether the opening stops sight and shots, whatever its height.
    pub blocks_sight: bool,
    /// Whether the automap should show the line as a plain wall.
    pub is_secret: bool,
    /// Whether the map gives either side an action, such as a door or a switch.
    pub has_action: bool,
    /// How the textures are tied to the floor and ceiling. With `None`, each texture repeats from height zero.
    pub pegging: Option<Pegging>,
    /// Whether a middle texture fills the opening. Otherwise it is drawn once, like a fence.
    pub is_middle_tiled: bool,
    /// How many map units a second the textures slide left and up. Scrolling by an action is in [`Side::offset`].
    pub scroll: [f64; 2],
    /// The [table](super::World::blend_table) that blends the middle textures of an opening with what is behind them.
    pub translucency: Option<BlendTableId>,
    #[doc(hidden)]
    pub _more: (),
}

/// One side of a line. Doom calls it a sidedef.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Side {
    /// The sector from which this side is seen.
    pub sector: SectorId,
    /// The texture above an opening.
    pub upper: Option<TextureId>,
    /// The texture of a solid wall, or one that hangs in an opening.
    pub middle: Option<TextureId>,
    /// The texture under an opening.
    pub lower: Option<TextureId>,
    /// How many map units all three textures are slid left and up in this frame.
    pub offset: [f64; 2],
    /// Further offsets for the upper, the middle and the lower texture.
    pub part_offsets: [[f32; 2]; 3],
    /// How many times the textures repeat, across and down, in the space of one normal repeat. The offsets are
    /// measured in the texture, so they shrink with it.
    pub scale: [f32; 2],
    #[doc(hidden)]
    pub _more: (),
}

/// How a line's textures are tied to the heights round them, as in Doom.
///
/// With neither flag, an upper texture stands on the opening, a lower texture hangs from the opening, and a middle
/// texture hangs from the ceiling.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pegging {
    /// The upper texture hangs from the ceiling.
    pub upper_unpegged: bool,
    /// The middle texture stands on the floor, and the lower texture is aligned as if it hung from the ceiling.
    pub lower_unpegged: bool,
}

/// What a line does, as far as a player's map should tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LineAction {
    /// The action needs the key of this red, green and blue.
    Locked([u8; 3]),
    /// The action ends the map.
    Exit,
    /// The action teleports players.
    Teleporter,
    /// Any other action.
    Other,
}

/// A node of a BSP tree: a line that parts the map in two.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BspNode {
    /// One point on the partition line.
    pub start: [f64; 2],
    /// Another point on the partition line.
    pub end: [f64; 2],
    /// The numbers of the nodes in front of the partition and behind it. `None` is a leaf.
    pub children: [Option<u32>; 2],
    #[doc(hidden)]
    pub _more: (),
}

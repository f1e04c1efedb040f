//! The parts of a map: its lines, its sectors and their surfaces.

/// The sector index that means "no sector".
pub const PILASTER_NO_SECTOR: u32 = 0xffff_ffff;

/// The kind of a surface that is absent.
pub const PILASTER_SURFACE_NONE: u32 = 0;
/// A sector's floor.
pub const PILASTER_SURFACE_FLOOR: u32 = 1;
/// A sector's ceiling.
pub const PILASTER_SURFACE_CEILING: u32 = 2;
/// One face of a line: a solid wall, a step, or the wall over an opening.
pub const PILASTER_SURFACE_WALL: u32 = 3;
/// The sky.
pub const PILASTER_SURFACE_SKY: u32 = 4;

/// A line has no action, or its action is used up.
pub const PILASTER_LINE_NO_ACTION: u32 = 0;
/// A line's action needs a key.
pub const PILASTER_LINE_LOCKED: u32 = 1;
/// A line's action ends the map.
pub const PILASTER_LINE_EXIT: u32 = 2;
/// A line's action teleports the player.
pub const PILASTER_LINE_TELEPORTER: u32 = 3;
/// A line has any other action, such as a door or a lift.
pub const PILASTER_LINE_OTHER_ACTION: u32 = 4;

/// A wall, or an opening between two sectors.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Line {
    /// The size of this struct.
    pub(crate) size: u32,
    /// The line's start: east and north, in map units.
    pub start: [f32; 2],
    /// The line's end: east and north, in map units.
    pub end: [f32; 2],
    /// The index of the sector on the line's right.
    pub(crate) front: u32,
    /// The index of the sector on the line's left, or `PILASTER_NO_SECTOR` for a solid wall.
    pub(crate) back: u32,
    /// True if nothing can walk through the line, whatever the floor and ceiling heights are.
    pub blocking: bool,
    /// The line's index in the map.
    pub index: u32,
    /// True if nothing can see or shoot through the line, whatever the floor and ceiling heights are.
    pub blocks_sight: bool,
    /// True if a map for the player should show the line as a plain wall, because it hides a secret.
    pub is_secret: bool,
}

/// The textures on one side of a line. Doom calls this a sidedef.
///
/// An upper texture stands on its opening, a lower one hangs from its opening, and a middle one hangs from the ceiling,
/// unless a flag here says otherwise.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Side {
    /// The size of this struct.
    pub(crate) size: u32,
    /// The picture ids of the upper, middle and lower textures. An absent texture is 0.
    pub(crate) textures: [u32; 3],
    /// How many map units the upper, middle and lower textures are slid left in this frame.
    pub offset_x: [f32; 3],
    /// How many map units the upper, middle and lower textures are slid up in this frame.
    pub offset_y: [f32; 3],
    /// True if every texture repeats from height zero, whatever the floors and ceilings do.
    pub is_fixed_to_world: bool,
    /// True if the upper texture hangs from the ceiling.
    pub upper_unpegged: bool,
    /// True if the middle texture stands on the floor, and the lower one is aligned as if it hung from the ceiling.
    pub lower_unpegged: bool,
    /// True if a middle texture fills its opening. Otherwise it is drawn once, like a fence.
    pub is_middle_tiled: bool,
    /// How many times the textures repeat, across and down, in the space of one normal repeat. The offsets are
    /// measured in the texture, so they shrink with it.
    pub scale: [f32; 2],
}

/// An area of the map with one floor, one ceiling and one light level.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Sector {
    /// The size of this struct.
    pub(crate) size: u32,
    /// The floor's height.
    pub floor: f32,
    /// The ceiling's height.
    pub ceiling: f32,
    /// The light level, from 0 (dark) to 255.
    pub light: u8,
    /// True if the sector's ceiling is the sky.
    pub sky: bool,
    /// The sector's index in the map.
    pub index: u32,
    /// The picture id of the floor's texture, or 0 for the sky.
    pub(crate) floor_texture: u32,
    /// The picture id of the ceiling's texture, or 0 for the sky.
    pub(crate) ceiling_texture: u32,
    /// How many map units a second the floor's texture moves east and north.
    pub floor_scroll: [f32; 2],
    /// The light level as it is drawn in this frame, with any blinking or muzzle flash.
    pub drawn_light: u8,
}

/// How to draw a sector in this frame, where that differs from its `Sector`. Each pair is for the floor and the ceiling.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct SectorLook {
    /// The size of this struct.
    pub(crate) size: u32,
    /// The heights at which the planes are drawn.
    pub heights: [f32; 2],
    /// The picture ids of the planes' textures, or 0 for the sky.
    pub(crate) textures: [u32; 2],
    /// How many map units the planes' textures have moved east.
    pub offset_x: [f32; 2],
    /// How many map units the planes' textures have moved north.
    pub offset_y: [f32; 2],
    /// The lowest and the highest height at which the sector's sprites show. Either may be infinite.
    pub sprite_heights: [f32; 2],
    /// The picture id of the sector's own sky, or 0 if it has the map's.
    pub(crate) sky: u32,
    /// How many of that sky's columns to add to the direction of view. A full turn has 1,024.
    pub sky_turn: f32,
    /// The row of that sky that lies on the horizon.
    pub sky_horizon_row: f32,
    /// True if that sky's columns run from right to left, as those of the map's sky do.
    pub is_sky_mirrored: bool,
    /// The planes' light levels.
    pub lights: [u8; 2],
    /// The walls' light level.
    pub wall_light: u8,
}

/// One floor, one ceiling, or one face of a wall. Other structs contain this one, so it never grows.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Surface {
    /// One of `PILASTER_SURFACE_...`.
    pub(crate) kind: u32,
    /// The index of the sector from which the surface is seen.
    pub sector: u32,
    /// The index of a wall's line.
    pub(crate) line: u32,
    /// The picture id of the surface's texture, or 0 if it has none.
    pub(crate) texture: u32,
    /// The unit vector that points out of the surface, into the open.
    pub normal: [f32; 3],
    /// True if a wall is on its line's left side.
    pub is_back: bool,
}

/// The first thing that a ray meets.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Hit {
    /// The size of this struct.
    pub(crate) size: u32,
    /// Where the ray stops. The point is just clear of a surface, so another ray can start from it.
    pub position: [f32; 3],
    /// The distance from the start of the ray, in map units.
    pub distance: f32,
    /// The unit vector that points out of what was hit.
    pub normal: [f32; 3],
    /// The id of the actor that was hit, or `PILASTER_NO_ACTOR`.
    pub(crate) actor: u32,
    /// The surface that was hit. Its kind is `PILASTER_SURFACE_NONE` if an actor was hit.
    pub(crate) surface: Surface,
}

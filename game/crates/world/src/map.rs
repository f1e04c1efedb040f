//! A map: sectors, the lines between them, and things.

use std::ops::Index;

use pilaster_api::world::Pegging;
use pilaster_api::world::{LineId, SectorId, TextureId};

use crate::appearance::MapAppearance;
use crate::rules::ThingId;
use crate::{Angle, Bounds, Bridges, Edge, Point, Tag, TypeRef};

/// An index into [`Map::triggers`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct TriggerId(pub u32);

/// One of a line's two faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FaceId(u32);

impl FaceId {
    #[inline]
    pub fn new(line: LineId, is_back: bool) -> Self {
        Self(line.0 << 1 | u32::from(is_back))
    }

    #[inline]
    pub fn line(self) -> LineId {
        LineId(self.0 >> 1)
    }

    #[inline]
    pub fn is_back(self) -> bool {
        self.0 & 1 == 1
    }

    /// The opposite face of the same line.
    pub fn other(self) -> Self {
        Self(self.0 ^ 1)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Map {
    pub name: String,
    pub sectors: Vec<Sector>,
    /// No line has zero length.
    pub lines: Vec<Line>,
    pub things: Vec<Thing>,
    pub start: Pose,
    pub textures: Vec<TextureName>,
    /// The picture shown by every [`Surface::Sky`].
    pub sky: String,
    pub triggers: Vec<Trigger>,
    /// The triggers that run whenever the last living thing of a type dies. A thing of that type with no trigger of its
    /// own has the first of these, which marks it as needed.
    pub boss_triggers: Vec<(ThingId, TriggerId)>,
    /// The off texture and the on texture of each switch that the map uses.
    pub switches: Vec<[TextureId; 2]>,
    /// The map's name as it is shown to the player.
    pub title: String,
    pub music: Option<String>,
    /// The map that the exit leads to. `None` leads to the game's ending.
    pub next: Option<String>,
    /// The map that a secret exit leads to. With `None`, a secret exit leads to `next`.
    pub secret_next: Option<String>,
    /// The height of each texture, if known, indexed by [`TextureId`].
    pub texture_heights: Vec<Option<u16>>,
    /// The texture height to use for a side with no lower texture, when a floor rises by the shortest texture.
    pub blank_texture_height: Option<u16>,
    /// The map was made for Boom or a later port, so the rules' quirks of Doom do not apply to it.
    pub is_for_boom: bool,
    /// A monster that teleports kills whatever is in its way, as the player does.
    pub monsters_telefrag: bool,
    pub appearance: MapAppearance,
    /// Where the self-referencing sectors are. `None` if the map has none.
    pub bridges: Option<Bridges>,
    /// The UDMF lines that block only the player, but that blocked everything in the simulation's first revision.
    pub once_impassable: Vec<LineId>,
}

impl Map {
    pub const MAX_LINES: usize = 1_000_000;

    /// Makes the map what it was to the simulation's first revision, which old demos need.
    pub fn revert_to_first_revision(&mut self) {
        self.bridges = None;
        for Line { flags, .. } in &mut self.lines {
            flags.blocks_land_monsters = false;
            flags.blocks_players = false;
            flags.passes_use |= flags.once_passed_use;
        }
        for thing in &mut self.things {
            thing.is_friendly = false;
        }
        for line in &self.once_impassable {
            self.lines[line.0 as usize].blocking = true;
        }
    }

    pub fn bounds(&self) -> Bounds {
        self.lines.iter().map(|line| line.edge.bounds()).reduce(Bounds::union).unwrap_or_default()
    }

    /// Every face that has a side, in the order of the lines.
    pub fn faces(&self) -> impl Iterator<Item = (FaceId, &Side)> {
        (0..).map(LineId).zip(&self.lines).flat_map(|(id, line)| {
            std::iter::once((FaceId::new(id, false), &line.front))
                .chain(line.back.as_ref().map(|back| (FaceId::new(id, true), back)))
        })
    }

    /// A face's edge, running from left to right as seen from in front of the face.
    #[inline]
    pub fn edge(&self, face: FaceId) -> Edge {
        let edge = self[face.line()].edge;
        if face.is_back() { edge.reversed() } else { edge }
    }

    /// A face's own side, and the side behind it. Returns `None` for the back of a one-sided line.
    #[inline]
    pub fn sides(&self, face: FaceId) -> Option<(&Side, Option<&Side>)> {
        let line = &self[face.line()];
        if face.is_back() {
            Some((line.back.as_ref()?, Some(&line.front)))
        } else {
            Some((&line.front, line.back.as_ref()))
        }
    }
}

impl Index<SectorId> for Map {
    type Output = Sector;

    #[inline]
    fn index(&self, id: SectorId) -> &Sector {
        &self.sectors[id.0 as usize]
    }
}

impl Index<LineId> for Map {
    type Output = Line;

    #[inline]
    fn index(&self, id: LineId) -> &Line {
        &self.lines[id.0 as usize]
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Sector {
    pub floor: f64,
    pub ceiling: f64,
    pub floor_surface: Surface,
    pub ceiling_surface: Surface,
    pub light: u8,
    /// The speed at which the floor scrolls east and north, in map units per second.
    pub floor_scroll: [f64; 2],
    /// How far the floor's texture is shifted east and north, in map units.
    pub floor_offset: [f64; 2],
    /// How far the ceiling's texture is shifted east and north, in map units.
    pub ceiling_offset: [f64; 2],
    pub tag: Option<Tag>,
    pub effect: Option<TypeRef>,
    pub is_secret: bool,
    /// A height that replaces the destination of any action that moves this sector.
    pub moves_to: Option<f64>,
}

impl Sector {
    /// A sector with no tag, effect or other special behaviour.
    pub fn plain([floor, ceiling]: [f64; 2], [floor_surface, ceiling_surface]: [Surface; 2], light: u8) -> Self {
        Self {
            floor,
            ceiling,
            floor_surface,
            ceiling_surface,
            light,
            floor_scroll: [0.0; 2],
            floor_offset: [0.0; 2],
            ceiling_offset: [0.0; 2],
            tag: None,
            effect: None,
            is_secret: false,
            moves_to: None,
        }
    }
}

/// A surface whose texture can scroll.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ScrolledSurface {
    Floor(SectorId),
    Ceiling(SectorId),
    Side(FaceId),
}

/// An action and its target. Several lines or things may share one trigger.
#[derive(Clone, Debug, PartialEq)]
pub struct Trigger {
    pub action: TypeRef,
    pub target: TriggerTarget,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum TriggerTarget {
    Nothing,
    Sector(SectorId),
    Tagged(Tag),
    /// Every sector that has no tag.
    Untagged,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Surface {
    Texture(TextureId),
    Sky,
}

impl Surface {
    pub fn texture(self) -> Option<TextureId> {
        if let Self::Texture(texture) = self { Some(texture) } else { None }
    }
}

/// A solid wall if `back` is `None`, and otherwise an opening between two sectors. Doom's term is linedef.
#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    pub edge: Edge,
    pub front: Side,
    pub back: Option<Side>,
    /// No actor can walk through the line, whatever the heights of its sectors.
    pub blocking: bool,
    /// With `None`, every texture repeats from a top row at height zero, so neighbouring walls line up.
    pub pegging: Option<Pegging>,
    pub middle: MiddleFill,
    /// The line blocks sight and shots, whatever the heights of its sectors.
    pub opaque: bool,
    /// The speed at which the line's textures scroll left and up, in map units per second.
    pub scroll: [f64; 2],
    pub flags: LineFlags,
    /// The label by which an action finds this line. On a WAD's line, it also names the target of the line's own action.
    pub tag: Option<Tag>,
}

/// What a line blocks besides all walking, and how the automap and "use" treat it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LineFlags {
    pub blocks_monsters: bool,
    /// The line blocks the monsters that do not fly.
    pub blocks_land_monsters: bool,
    /// The line blocks the player and voodoo dolls.
    pub blocks_players: bool,
    /// A sound passes through one line with this flag, but not through a second.
    pub blocks_sound: bool,
    /// The automap shows the line as a plain wall, and monsters do not use the line.
    pub is_secret: bool,
    /// Forces the automap to show or hide the line. With `None`, the line is shown once it has been seen.
    pub shows_on_automap: Option<bool>,
    /// The player can use another line through this one, whatever its action says.
    pub passes_use: bool,
    /// The WAD sets that flag among stray ones. Only the simulation's first revision obeys it.
    pub once_passed_use: bool,
}

impl Line {
    /// A line with no flags and no scrolling.
    pub fn plain(edge: Edge, front: Side, back: Option<Side>) -> Self {
        Self {
            edge,
            front,
            back,
            blocking: false,
            pegging: None,
            middle: MiddleFill::Tiled,
            opaque: false,
            scroll: [0.0; 2],
            flags: LineFlags::default(),
            tag: None,
        }
    }

    /// Whether both sides are in the same sector. Such a line is not part of a sector's boundary.
    pub fn is_self_referencing(&self) -> bool {
        self.back.as_ref().is_some_and(|back| back.sector == self.front.sector)
    }
}

/// How a middle texture fills an opening.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MiddleFill {
    /// The texture is drawn one picture high, like a fence or a banner.
    Once,
    /// The texture repeats from floor to ceiling, like a wall.
    Tiled,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Side {
    pub sector: SectorId,
    pub upper: Option<TextureId>,
    pub middle: Option<TextureId>,
    pub lower: Option<TextureId>,
    /// The distance by which all the side's textures are shifted left and up, in texels.
    pub offset: [f64; 2],
    /// Separate offsets for the upper, middle and lower texture. Each is added to `offset`.
    pub part_offsets: [[f32; 2]; 3],
    /// How many times the textures repeat, across and down, in the space of one normal repeat. The offsets are
    /// measured in the texture, so they shrink with it.
    pub scale: [f32; 2],
    /// The trigger that is activated by using, crossing or shooting the line from this side.
    pub trigger: Option<TriggerId>,
}

impl Side {
    /// The smallest and the largest scale.
    pub const SCALES: std::ops::RangeInclusive<f64> = 1.0 / 64.0..=64.0;

    /// A side with no textures.
    pub fn untextured(sector: SectorId) -> Self {
        Self {
            sector,
            upper: None,
            middle: None,
            lower: None,
            offset: [0.0; 2],
            part_offsets: [[0.0; 2]; 3],
            scale: [1.0; 2],
            trigger: None,
        }
    }
}

/// A texture's name and use. The use is needed because a WAD may give a wall texture and a flat the same name.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TextureName {
    pub name: String,
    pub used_as: TextureUse,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TextureUse {
    Wall,
    Flat,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pose {
    pub at: Point,
    pub angle: Angle,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Thing {
    pub kind: TypeRef,
    pub pose: Pose,
    /// Whether the thing is present on each difficulty, indexed by [`Tier`](crate::Tier).
    pub tiers: [bool; 3],
    /// A sound wakes the thing only if the thing can see the player.
    pub ambush: bool,
    /// The thing fights on the player's side.
    pub is_friendly: bool,
    /// The thing is absent until an action summons it.
    pub waits_for_summon: bool,
    pub tag: Option<Tag>,
    /// The trigger is activated when the last thing that has it is killed or picked up.
    pub trigger: Option<TriggerId>,
}

impl Thing {
    /// A thing that is present on every difficulty and has no trigger.
    pub fn plain(kind: TypeRef, pose: Pose) -> Self {
        Self {
            kind,
            pose,
            tiers: [true; 3],
            ambush: false,
            is_friendly: false,
            waits_for_summon: false,
            tag: None,
            trigger: None,
        }
    }
}

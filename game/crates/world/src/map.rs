//! A map: sectors, the lines between them, and things.

use std::ops::Index;

use serde::Deserialize;

use crate::{Angle, Bounds, Edge, Point};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SectorId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LineId(pub u32);

/// An index into [`Map::textures`], and into the art loaded for them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TextureId(pub u32);

/// An index into [`Map::triggers`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct TriggerId(pub u32);

/// Shared by the sectors and things that an action works on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tag(pub u32);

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

    /// Of the same line.
    pub fn other(self) -> Self {
        Self(self.0 ^ 1)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Map {
    pub name: String,
    pub sectors: Vec<Sector>,
    /// None has zero length.
    pub lines: Vec<Line>,
    pub things: Vec<Thing>,
    pub start: Pose,
    pub textures: Vec<TextureName>,
    /// The picture shown by every [`Surface::Sky`].
    pub sky: String,
    pub triggers: Vec<Trigger>,
    /// The textures of each switch that it uses, off and on.
    pub switches: Vec<[TextureId; 2]>,
    /// What the player is told that it is called.
    pub title: String,
    pub music: Option<String>,
    /// Where its exit leads. With none, to the ending.
    pub next: Option<String>,
    /// With none, a secret exit leads to the same.
    pub secret_next: Option<String>,
    /// By texture, where it is known.
    pub texture_heights: Vec<Option<u16>>,
    /// The height that a side with no lower texture counts as, when a floor rises by the shortest texture.
    pub blank_texture_height: Option<u16>,
}

impl Map {
    pub const MAX_LINES: usize = 1_000_000;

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

    /// A face's edge, running left to right for whoever sees it.
    #[inline]
    pub fn edge(&self, face: FaceId) -> Edge {
        let edge = self[face.line()].edge;
        if face.is_back() { edge.reversed() } else { edge }
    }

    /// A face's own side, and the side behind it. The back of a solid wall has neither.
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
    /// Texels a second by which the floor moves east and north.
    pub flow: [f64; 2],
    pub tag: Option<Tag>,
    pub effect: Option<Kind>,
    pub is_secret: bool,
    /// Takes the place of the height that an action would move it to.
    pub moves_to: Option<f64>,
}

impl Sector {
    /// One that does nothing.
    pub fn plain([floor, ceiling]: [f64; 2], [floor_surface, ceiling_surface]: [Surface; 2], light: u8) -> Self {
        let (flow, tag, effect, moves_to) = ([0.0; 2], None, None, None);
        Self { floor, ceiling, floor_surface, ceiling_surface, light, flow, tag, effect, is_secret: false, moves_to }
    }
}

/// An action, and what it works on. Several lines or things may share one.
#[derive(Clone, Debug, PartialEq)]
pub struct Trigger {
    pub action: Kind,
    pub target: Target,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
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

/// A solid wall if it has no back, and otherwise an opening between two sectors.
#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    pub edge: Edge,
    pub front: Side,
    pub back: Option<Side>,
    /// Nobody walks through, whatever the heights.
    pub blocking: bool,
    /// With none, every texture's top row repeats from height zero, so neighbours line up.
    pub pegging: Option<Pegging>,
    pub middle: Middle,
    /// It stops sight and shots, whatever the heights.
    pub opaque: bool,
    /// Texels a second by which its textures slide left and up.
    pub scroll: [f64; 2],
    pub marks: Marks,
}

/// What only a WAD's lines can have.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Marks {
    pub stops_monsters: bool,
    /// A sound passes one such line, and not a second.
    pub muffles: bool,
    /// The automap shows a plain wall, and monsters do not use it.
    pub is_secret: bool,
    /// Whether the automap shows it, if that does not go by whether it has been seen.
    pub is_charted: Option<bool>,
    /// The player can use another line through this one, whatever its action says.
    pub passes_use: bool,
}

impl Line {
    /// One that stops nothing, and whose textures stay where they are.
    pub fn plain(edge: Edge, front: Side, back: Option<Side>) -> Self {
        Self {
            edge,
            front,
            back,
            blocking: false,
            pegging: None,
            middle: Middle::Tiled,
            opaque: false,
            scroll: [0.0; 2],
            marks: Marks::default(),
        }
    }

    /// With one sector on both sides, it bounds nothing.
    pub fn is_within_a_sector(&self) -> bool {
        self.back.as_ref().is_some_and(|back| back.sector == self.front.sector)
    }
}

/// Ties textures to the heights around them. Unless unpegged, an upper texture stands on the
/// opening, a lower hangs from it, and a middle hangs from the ceiling.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pegging {
    /// The upper texture hangs from the ceiling.
    pub upper_unpegged: bool,
    /// The middle texture stands on the floor, and the lower is aligned as if hung from the ceiling.
    pub lower_unpegged: bool,
}

/// How a middle texture fills an opening.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Middle {
    /// One picture high, like a fence or a banner.
    Once,
    /// From floor to ceiling, like a wall.
    Tiled,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Side {
    pub sector: SectorId,
    pub upper: Option<TextureId>,
    pub middle: Option<TextureId>,
    pub lower: Option<TextureId>,
    /// Texels by which the textures are slid left and up.
    pub offset: [f64; 2],
    /// Added to that for the upper, the middle and the lower texture alone.
    pub nudges: [[f32; 2]; 3],
    /// Set off by whoever uses, crosses or shoots the line from this side.
    pub trigger: Option<TriggerId>,
}

impl Side {
    /// One with no textures.
    pub fn bare(sector: SectorId) -> Self {
        Self { sector, upper: None, middle: None, lower: None, offset: [0.0; 2], nudges: [[0.0; 2]; 3], trigger: None }
    }
}

/// A WAD may give a wall texture and a flat the same name, so a name comes with its use.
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
    pub kind: Kind,
    pub pose: Pose,
    /// Whether it is there, by [`Tier`].
    pub tiers: [bool; 3],
    /// A sound wakes it only if it can see the player.
    pub ambush: bool,
    /// It is not there until it is summoned.
    pub waits: bool,
    pub tag: Option<Tag>,
    /// Set off when the last thing that has it is killed or taken.
    pub trigger: Option<TriggerId>,
}

impl Thing {
    /// One that is always there, and sets nothing off.
    pub fn plain(kind: Kind, pose: Pose) -> Self {
        Self { kind, pose, tiers: [true; 3], ambush: false, waits: false, tag: None, trigger: None }
    }
}

/// The three sets of things that a map holds. Each skill takes one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Tier {
    Easy,
    Normal,
    Hard,
}

/// What a map calls a thing, an action or an effect: TOML maps use names, and WADs numbers.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Name(String),
    Number(u16),
    /// A number from a list that rules cannot describe, as a Hexen-format map's actions are.
    Foreign(u16),
}

//! A WAD's map as its records have it, whatever their format, and how that becomes a [`Map`].
//!
//! Records name each other by number, and any number may be wrong. What is sound is kept.

use std::collections::{BTreeSet, HashMap};

use world::{
    Edge, Kind, Line, Map, Marks, Middle, Pegging, Point, Pose, Sector, SectorId, Side, Surface, Tag, Target,
    TextureId, TextureUse, Thing, Trigger, TriggerId,
};

use super::customs;
use crate::texture_names::TextureNames;
use crate::{Fault, Finding, Origin, Origins, Reading};

pub const PLAYER_START: u16 = 1;
const DEATHMATCH_START: u16 = 11;

pub struct Linedef {
    pub ends: [u32; 2],
    pub sides: [Option<u32>; 2],
    pub is_two_sided: bool,
    pub blocking: bool,
    pub pegging: Option<Pegging>,
    pub middle: Middle,
    pub opaque: bool,
    pub scroll: [f64; 2],
    pub marks: Marks,
    pub action: Option<Kind>,
    pub tag: Option<Tag>,
    pub origin: Origin,
}

impl Linedef {
    pub fn new(ends: [u32; 2], sides: [Option<u32>; 2], is_two_sided: bool, origin: Origin) -> Self {
        let (pegging, middle, scroll, action, tag) = (None, Middle::Once, [0.0; 2], None, None);
        let marks = Marks::default();
        Self {
            ends,
            sides,
            is_two_sided,
            blocking: false,
            pegging,
            middle,
            opaque: false,
            scroll,
            marks,
            action,
            tag,
            origin,
        }
    }
}

pub struct Placement {
    pub thing: Thing,
    pub is_in_single_player: bool,
    /// As a start, it is for arriving from another map of a hub.
    pub is_side_entrance: bool,
    pub origin: Origin,
}

impl Placement {
    pub fn new(kind: Kind, pose: Pose, tiers: [bool; 3], ambush: bool, origin: Origin) -> Self {
        let thing = Thing { tiers, ambush, ..Thing::plain(kind, pose) };
        Self { thing, is_in_single_player: true, is_side_entrance: false, origin }
    }
}

#[derive(Default)]
pub struct Draft {
    /// So far only its name, title, sky, music and exit.
    pub map: Map,
    /// It was compiled from a TOML map.
    pub is_our_own: bool,
    /// Its actions and effects are numbered as Hexen's are.
    pub has_foreign_numbers: bool,
    pub namespace: String,
    pub vertices: Vec<Point>,
    pub sides: Vec<(Side, Origin)>,
    pub lines: Vec<Linedef>,
    pub sectors: Vec<(Sector, Origin)>,
    pub things: Vec<Placement>,
    pub triggers: Vec<(Trigger, Origin)>,
    pub unsupported: BTreeSet<&'static str>,
    names: TextureNames,
    findings: Vec<Finding>,
}

/// How a map's lines stand to the records, which nodes must name.
pub struct Numbering {
    pub vertices: Vec<Point>,
    pub linedefs: usize,
    /// By line.
    pub lines: Vec<Numbered>,
}

#[derive(Clone, Copy)]
pub struct Numbered {
    pub linedef: u32,
    /// The line's front is the linedef's back.
    pub is_flipped: bool,
    /// The line's own start and end.
    pub vertices: [u32; 2],
}

impl Draft {
    pub fn new(name: &str) -> Self {
        let map = Map { name: name.to_owned(), title: name.to_owned(), sky: customs::sky(name), ..Map::default() };
        Self { map, ..Self::default() }
    }

    pub fn texture(&mut self, name: &str, used_as: TextureUse) -> Option<TextureId> {
        (!name.is_empty() && name != "-").then(|| self.names.id(name, used_as, Origin::Whole))
    }

    pub fn surface(&mut self, name: &str) -> Surface {
        match customs::SKY_FLATS.contains(&name) {
            true => Surface::Sky,
            false => Surface::Texture(self.names.id(name, TextureUse::Flat, Origin::Whole)),
        }
    }

    /// A line's action or a sector's effect.
    pub fn numbered(&self, number: u16) -> Option<Kind> {
        (number != 0).then_some(if self.has_foreign_numbers { Kind::Foreign(number) } else { Kind::Number(number) })
    }

    pub fn finish(mut self, mut origins: Origins) -> (Reading, Numbering) {
        let lacking = if self.sectors.is_empty() && !self.lines.is_empty() { "sectors" } else { "usable lines" };
        self.lines.retain(|_| !self.sectors.is_empty());
        let numbered = self.join_lines(&mut origins);
        self.adopt_orphans(&origins);
        (self.map.sectors, origins.sectors) = std::mem::take(&mut self.sectors).into_iter().unzip();
        (self.map.triggers, origins.triggers) = std::mem::take(&mut self.triggers).into_iter().unzip();
        self.keep_used_textures(&mut origins);
        let multiplayer_things = self.things.iter().filter(|placed| !placed.is_in_single_player).count();
        self.place_things(&mut origins);
        let Self { mut map, mut findings, mut unsupported, .. } = self;
        if map.lines.is_empty() {
            findings.insert(
                0,
                Finding::error(Fault::Empty, Origin::Whole, None, format!("it has no {lacking}; draw a room in it")),
            );
        }
        for trigger in &mut map.triggers {
            if matches!(trigger.target, Target::Sector(sector) if sector.0 as usize >= map.sectors.len()) {
                trigger.target = Target::Nothing;
            }
        }
        unsupported.extend(customs::unsupported(&map));
        if !unsupported.is_empty() {
            let brief = Vec::from_iter(unsupported).join(", ");
            let message = format!("Pilaster plays it without these, which it does not support: {brief}");
            findings.push(Finding { brief, ..Finding::warning(Fault::Unsupported, Origin::Whole, None, message) });
        }
        let base_game = (!self.is_our_own).then(|| customs::base_game(&map, &self.namespace));
        let numbering = Numbering { vertices: self.vertices, linedefs: self.lines.len(), lines: numbered };
        (Reading { map, origins, findings, base_game, saved_tree: None, multiplayer_things }, numbering)
    }

    fn join_lines(&mut self, origins: &mut Origins) -> Vec<Numbered> {
        let (mut numbered, mut backs) = (Vec::with_capacity(self.lines.len()), Vec::new());
        self.map.lines.reserve(self.lines.len());
        for (number, linedef) in (0..).zip(&self.lines) {
            let Linedef { ends, blocking, pegging, middle, opaque, scroll, marks, origin, .. } = *linedef;
            let corners = ends.map(|vertex| self.vertices.get(vertex as usize).copied());
            let mut warn = |fault: Fault, message: String| {
                self.findings.push(Finding::warning(fault, origin, corners[0].or(corners[1]), message));
            };
            let [Some(start), Some(end)] = corners else {
                let vertex = ends[usize::from(corners[0].is_some())];
                warn(
                    Fault::BrokenReference,
                    format!("it names vertex {vertex}, which is not there, and is left out; draw it again"),
                );
                continue;
            };
            if start == end {
                warn(Fault::ZeroLength, format!("this line at {start} has zero length, and is left out; delete it"));
                continue;
            }
            let [front, back] = linedef.sides.map(|side| {
                let found = self.sides.get(side? as usize);
                if found.is_none() {
                    warn(
                        Fault::BrokenReference,
                        format!("it names sidedef {}, which is not there; give it a side", side?),
                    );
                }
                found.map(|(side, _)| side.clone())
            });
            if linedef.sides[0].is_none() {
                warn(Fault::BrokenReference, "it has no front side; flip it, or give it one".into());
            }
            let trigger = linedef.action.clone().map(|action| {
                let own = back.as_ref().map_or(Target::Nothing, |back| Target::Sector(back.sector));
                self.triggers.push((Trigger { action, target: linedef.tag.map_or(own, Target::Tagged) }, origin));
                TriggerId(self.triggers.len() as u32 - 1)
            });
            let line = |is_flipped: bool, front: Side, back: Option<Side>| {
                let armed = |side: Side| Side { trigger: side.trigger.or(trigger), ..side };
                // A solid wall shows only its middle.
                let front = if back.is_some() { front } else { Side { upper: None, lower: None, ..front } };
                let (edge, vertices) = match is_flipped {
                    true => (Edge { start: end, end: start }, [ends[1], ends[0]]),
                    false => (Edge { start, end }, ends),
                };
                let line = Line {
                    edge,
                    front: armed(front),
                    back: back.map(armed),
                    blocking,
                    pegging,
                    middle,
                    opaque,
                    scroll,
                    marks,
                };
                (line, origin, Numbered { linedef: number, is_flipped, vertices })
            };
            let made = match (front, back) {
                (Some(front), back) if linedef.is_two_sided => Some(line(false, front, back)),
                // Without the flag, each side that there is stands as a solid wall.
                (front, back) => {
                    backs.extend(back.map(|back| line(true, back, None)));
                    front.map(|front| line(false, front, None))
                }
            };
            if let Some((line, origin, numbers)) = made {
                self.map.lines.push(line);
                origins.lines.push(origin);
                numbered.push(numbers);
            }
        }
        origins.flipped = self.map.lines.len()..self.map.lines.len() + backs.len();
        for (line, origin, numbers) in backs {
            self.map.lines.push(line);
            origins.lines.push(origin);
            numbered.push(numbers);
        }
        numbered
    }

    /// A side that names no real sector takes that of the side which follows it round its room.
    fn adopt_orphans(&mut self, origins: &Origins) {
        let (map, is_real) = (&self.map, |side: &Side| (side.sector.0 as usize) < self.sectors.len());
        let orphans =
            Vec::from_iter(map.faces().filter(|(_, side)| !is_real(side)).map(|(face, side)| (face, side.sector)));
        let mut leaving: HashMap<Point, Vec<(Edge, SectorId)>> =
            orphans.iter().map(|&(face, _)| (map.edge(face).end, Vec::new())).collect();
        for (face, side) in map.faces().filter(|(_, side)| !orphans.is_empty() && is_real(side)) {
            // No real corner has more, and each is tried for every orphan there.
            const MOST_AT_A_CORNER: usize = 64;
            let others = leaving.get_mut(&map.edge(face).start).filter(|others| others.len() < MOST_AT_A_CORNER);
            others.into_iter().for_each(|others| others.push((map.edge(face), side.sector)));
        }
        for (face, named) in orphans {
            let edge = self.map.edge(face);
            let turn = |(next, _): &&(Edge, SectorId)| {
                (next.start.bearing(next.end) - edge.end.bearing(edge.start)).0.wrapping_sub(1)
            };
            let sector = leaving[&edge.end].iter().min_by_key(turn).map_or(SectorId(0), |&(_, sector)| sector);
            let line = &mut self.map.lines[face.line().0 as usize];
            line.back.as_mut().filter(|_| face.is_back()).unwrap_or(&mut line.front).sector = sector;
            let named = if named.0 == u32::MAX {
                "no sector".into()
            } else {
                format!("sector {}, which is not there", named.0)
            };
            let message = format!(
                "its {} side names {named}, and is taken to be in sector {}; give it one",
                origins.side(face),
                sector.0
            );
            let origin = origins.lines[face.line().0 as usize];
            self.findings.push(Finding::warning(Fault::BrokenReference, origin, Some(edge.middle()), message));
        }
    }

    /// Sides that no line uses, and parts that are never seen, often name textures that no file has.
    fn keep_used_textures(&mut self, origins: &mut Origins) {
        let (all, _) = std::mem::take(&mut self.names).into_lists();
        let mut kept: Vec<Option<TextureId>> = vec![None; all.len()];
        let mut keep = |texture: &mut TextureId, origin: Origin| {
            let named = &all[texture.0 as usize];
            *texture =
                *kept[texture.0 as usize].get_or_insert_with(|| self.names.id(&named.name, named.used_as, origin));
        };
        for (sector, &origin) in self.map.sectors.iter_mut().zip(&origins.sectors) {
            for surface in [&mut sector.floor_surface, &mut sector.ceiling_surface] {
                if let Surface::Texture(texture) = surface {
                    keep(texture, origin);
                }
            }
        }
        for (line, &origin) in self.map.lines.iter_mut().zip(&origins.lines) {
            for side in std::iter::once(&mut line.front).chain(&mut line.back) {
                [&mut side.upper, &mut side.middle, &mut side.lower]
                    .into_iter()
                    .flatten()
                    .for_each(|texture| keep(texture, origin));
            }
        }
        (self.map.textures, origins.textures) = std::mem::take(&mut self.names).into_lists();
    }

    /// The last start counts.
    fn place_things(&mut self, origins: &mut Origins) {
        let start = [(PLAYER_START, false), (PLAYER_START, true), (DEATHMATCH_START, false)].into_iter().find_map(
            |(number, any)| {
                self.things
                    .iter()
                    .rfind(|placed| placed.thing.kind == Kind::Number(number) && (any || !placed.is_side_entrance))
            },
        );
        (self.map.start, origins.start) =
            (start.map(|start| start.thing.pose).unwrap_or_default(), start.map(|start| start.origin));
        if start.is_none() {
            let message = "it has no player start; add a thing of type 1";
            self.findings.push(Finding::error(Fault::NoStart, Origin::Whole, None, message));
        }
        let placed = std::mem::take(&mut self.things).into_iter();
        let kept = placed.filter(|placed| placed.is_in_single_player && Some(placed.origin) != origins.start);
        (self.map.things, origins.things) = kept.map(|placed| (placed.thing, placed.origin)).unzip();
    }
}

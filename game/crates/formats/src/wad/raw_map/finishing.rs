//! Builds a map from a WAD's records. It keeps the valid parts, and reports the others as findings.

use std::collections::HashMap;

use world::{Edge, Line, LineId, Point, SectorId, Side, Surface, TextureId, Trigger, TriggerId, TriggerTarget};

use super::{Linedef, RawMap};
use crate::wad::conventions;
use crate::{Finding, FindingKind, Origin, Origins, ParsedMap};

/// Relates a map's lines to the WAD's records. BSP nodes must refer to the records by number.
pub struct RecordNumbers {
    pub vertices: Vec<Point>,
    pub linedefs: usize,
    /// Has the same indices as the map's lines.
    pub lines: Vec<LineNumbers>,
}

#[derive(Clone, Copy)]
pub struct LineNumbers {
    pub linedef: u32,
    /// The line's front is the linedef's back.
    pub is_flipped: bool,
    /// The vertex numbers of the line's start and end, in the line's direction.
    pub vertices: [u32; 2],
}

impl RawMap {
    pub fn finish(mut self, mut origins: Origins) -> (ParsedMap, RecordNumbers) {
        let lacking = if self.sectors.is_empty() && !self.lines.is_empty() { "sectors" } else { "usable lines" };
        if self.sectors.is_empty() {
            self.lines.clear();
        }
        let first_linedef_trigger = self.triggers.len();
        let numbered = self.build_lines(&mut origins);
        let linedef_triggers = first_linedef_trigger..self.triggers.len();
        self.repair_missing_sectors(&origins);
        (self.map.sectors, origins.sectors) = std::mem::take(&mut self.sectors).into_iter().unzip();
        (self.map.triggers, origins.triggers) = std::mem::take(&mut self.triggers).into_iter().unzip();
        self.keep_used_textures(&mut origins);
        self.place_things(&mut origins);
        let Self { mut map, mut findings, mut unsupported, doom_map, .. } = self;
        if map.lines.is_empty() {
            findings.insert(
                0,
                Finding::error(
                    FindingKind::Empty,
                    Origin::Whole,
                    None,
                    format!("it has no {lacking}; draw a room in it"),
                ),
            );
        }
        for trigger in &mut map.triggers {
            if matches!(trigger.target, TriggerTarget::Sector(sector) if sector.0 as usize >= map.sectors.len()) {
                trigger.target = TriggerTarget::Nothing;
            }
        }
        unsupported.extend(conventions::unsupported(&map));
        if !unsupported.is_empty() {
            let brief = Vec::from_iter(unsupported).join(", ");
            let message = format!("Pilaster plays it without these, which it does not support: {brief}");
            findings.push(Finding {
                label: brief,
                ..Finding::warning(FindingKind::Unsupported, Origin::Whole, None, message)
            });
        }
        let marker = doom_map.as_ref().unwrap_or(&map.name);
        let base_game = (!self.is_compiled_from_toml).then(|| conventions::base_game(&map, marker, &self.namespace));
        let numbering = RecordNumbers { vertices: self.vertices, linedefs: self.lines.len(), lines: numbered };
        (ParsedMap { map, origins, findings, base_game, doom_map, saved_tree: None, linedef_triggers }, numbering)
    }

    fn build_lines(&mut self, origins: &mut Origins) -> Vec<LineNumbers> {
        let mut numbered = Vec::with_capacity(self.lines.len());
        let mut backs = Vec::new();
        self.map.lines.reserve(self.lines.len());
        for (number, linedef) in (0..).zip(&self.lines) {
            let Linedef { ends, blocking, pegging, middle, opaque, scroll, marks, origin, .. } = *linedef;
            let corners = ends.map(|vertex| self.vertices.get(vertex as usize).copied());
            let mut warn = |fault: FindingKind, message: String| {
                self.findings.push(Finding::warning(fault, origin, corners[0].or(corners[1]), message));
            };
            let [Some(start), Some(end)] = corners else {
                let vertex = ends[usize::from(corners[0].is_some())];
                warn(
                    FindingKind::BrokenReference,
                    format!("it names vertex {vertex}, which is not there, and is left out; draw it again"),
                );
                continue;
            };
            if start == end {
                warn(
                    FindingKind::ZeroLength,
                    format!("this line at {start} has zero length, and is left out; delete it"),
                );
                continue;
            }
            let [front, back] = linedef.sides.map(|side| {
                let found = self.sides.get(side? as usize);
                if found.is_none() {
                    warn(
                        FindingKind::BrokenReference,
                        format!("it names sidedef {}, which is not there; give it a side", side?),
                    );
                }
                found.map(|(side, _)| side.clone())
            });
            if linedef.sides[0].is_none() {
                warn(FindingKind::BrokenReference, "it has no front side; flip it, or give it one".into());
            }
            let trigger = linedef.action.clone().map(|action| {
                let own = back.as_ref().map_or(TriggerTarget::Nothing, |back| TriggerTarget::Sector(back.sector));
                self.triggers
                    .push((Trigger { action, target: linedef.tag.map_or(own, TriggerTarget::Tagged) }, origin));
                TriggerId(self.triggers.len() as u32 - 1)
            });
            let unseen = front
                .as_ref()
                .filter(|side| trigger.or(side.trigger).is_some() && (back.is_none() || !linedef.is_two_sided));
            let unseen = unseen.map(|side| [side.upper, side.lower]).filter(|textures| *textures != [None; 2]);
            let line = |is_flipped: bool, front: Side, back: Option<Side>| {
                let with_trigger = |side: Side| Side { trigger: side.trigger.or(trigger), ..side };
                // A solid wall shows only its middle texture.
                let front = if back.is_some() { front } else { Side { upper: None, lower: None, ..front } };
                let (edge, vertices) = match is_flipped {
                    true => (Edge { start: end, end: start }, [ends[1], ends[0]]),
                    false => (Edge { start, end }, ends),
                };
                let line = Line {
                    edge,
                    front: with_trigger(front),
                    back: back.map(with_trigger),
                    blocking,
                    pegging,
                    middle,
                    opaque,
                    scroll,
                    flags: marks,
                    tag: linedef.tag,
                };
                (line, origin, LineNumbers { linedef: number, is_flipped, vertices })
            };
            let made = match (front, back) {
                (Some(front), back) if linedef.is_two_sided => Some(line(false, front, back)),
                // Without the two-sided flag, each side that exists becomes a solid wall.
                (front, back) => {
                    backs.extend(back.map(|back| line(true, back, None)));
                    front.map(|front| line(false, front, None))
                }
            };
            if let Some((line, origin, numbers)) = made {
                let id = LineId(self.map.lines.len() as u32);
                self.unseen_textures.extend(unseen.map(|textures| (id, textures)));
                self.map.lines.push(line);
                origins.lines.push(origin);
                numbered.push(numbers);
            }
        }
        origins.flipped_lines = self.map.lines.len()..self.map.lines.len() + backs.len();
        for (line, origin, numbers) in backs {
            self.map.lines.push(line);
            origins.lines.push(origin);
            numbered.push(numbers);
        }
        numbered
    }

    /// Repairs each side that names a missing sector. The side gets the sector of the next side round its room.
    fn repair_missing_sectors(&mut self, origins: &Origins) {
        let map = &self.map;
        let is_real = |side: &Side| (side.sector.0 as usize) < self.sectors.len();
        let orphans =
            Vec::from_iter(map.faces().filter(|(_, side)| !is_real(side)).map(|(face, side)| (face, side.sector)));
        let mut leaving: HashMap<Point, Vec<(Edge, SectorId)>> =
            orphans.iter().map(|&(face, _)| (map.edge(face).end, Vec::new())).collect();
        for (face, side) in map.faces().filter(|(_, side)| !orphans.is_empty() && is_real(side)) {
            // No real map has more sides at one corner. The limit matters because each side is tried for every broken
            // side there.
            const MAX_SIDES_AT_CORNER: usize = 64;
            let others = leaving.get_mut(&map.edge(face).start).filter(|others| others.len() < MAX_SIDES_AT_CORNER);
            if let Some(others) = others {
                others.push((map.edge(face), side.sector));
            }
        }
        for (face, named) in orphans {
            let edge = self.map.edge(face);
            let turn = |(next, _): &&(Edge, SectorId)| {
                (next.start.angle_to(next.end) - edge.end.angle_to(edge.start)).0.wrapping_sub(1)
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
                "its {} side names {named}, so it is treated as part of sector {}; give it one",
                origins.side(face),
                sector.0
            );
            let origin = origins.lines[face.line().0 as usize];
            self.findings.push(Finding::warning(FindingKind::BrokenReference, origin, Some(edge.middle()), message));
        }
    }

    /// Drops the textures that are not used. Unused sidedefs and parts that are never seen often name textures that no
    /// file has.
    fn keep_used_textures(&mut self, origins: &mut Origins) {
        let (all, _) = std::mem::take(&mut self.names).into_lists();
        for &(line, textures) in &self.unseen_textures {
            let names = textures.map(|texture| texture.map(|id| all[id.0 as usize].name.clone()));
            self.map.appearance.unseen_names.insert(line, names);
        }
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
                for texture in [&mut side.upper, &mut side.middle, &mut side.lower].into_iter().flatten() {
                    keep(texture, origin);
                }
            }
        }
        (self.map.textures, origins.textures) = std::mem::take(&mut self.names).into_lists();
    }

    /// Sets the map's start and things.
    fn place_things(&mut self, origins: &mut Origins) {
        let is_toml = self.doom_map.is_some();
        let start = self.start_index();
        if start.is_none() {
            let fix = if is_toml { "add [start] with at = [x, y]" } else { "add a thing of type 1" };
            let message = format!("it has no player start; {fix}");
            self.findings.push(Finding::error(FindingKind::NoStart, Origin::Whole, None, message));
        }
        for (index, mut placed) in std::mem::take(&mut self.things).into_iter().enumerate() {
            let is_start = Some(index) == start;
            if is_start {
                self.map.start = placed.thing.pose;
                origins.start = Some(placed.origin);
            }
            if is_start || !placed.is_in_single_player {
                // The editor needs a thing for each [[thing]] of a TOML map, so it stays, on no skill level.
                if !is_toml || Some(index) == self.start {
                    continue;
                }
                placed.thing.tiers = [false; 3];
            }
            self.map.things.push(placed.thing);
            origins.things.push(placed.origin);
        }
    }
}

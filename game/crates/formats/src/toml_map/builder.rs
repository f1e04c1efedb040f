//! Converts the sectors and walls of a TOML map into lines with sides.

use std::collections::BTreeMap;

use toml::Spanned;
use world::appearance::MapAppearance;
use world::{
    Line, LineFlags, LineId, MiddleFill, Pegging, Point, Sector, SectorId, Side, Surface, TextureId, TextureUse,
    TriggerId, TriggerTarget,
};

use super::file::{AutomapVisibility, Pair, SectorEntry, WallEntry};
use super::geometry::{EdgeUse, SharedEdge};
use super::shapes::{ShapeRole, Shapes};
use super::triggers::{OptionalName, TriggerTable};
use crate::texture_names::{SKY, TextureNames};
use crate::{Finding, FindingKind, Origin, Origins, Result, TomlText, fold_name};

pub const DEFAULT_CEILING: f64 = 128.0;
pub const DEFAULT_LIGHT: u8 = 192;

/// A sector's wall texture, and the textures of the steps (lower) and lintels (upper) that lead into the sector.
struct SectorWalls {
    wall: TextureId,
    step: Option<TextureId>,
    lintel: Option<TextureId>,
    /// The trigger for every side that leads into the sector.
    trigger: Option<TriggerId>,
    /// The sector may move, so its step and lintel textures must move with its floor and ceiling.
    may_move: bool,
}

/// A `[[wall]]` entry that runs along an edge.
#[derive(Clone, Copy)]
struct WallOnEdge<'a> {
    entry: &'a WallEntry,
    edge_use: &'a EdgeUse,
    trigger: Option<TriggerId>,
}

impl WallOnEdge<'_> {
    fn covers(&self, face: usize) -> bool {
        !self.entry.one_side || self.edge_use.right == face
    }
}

/// Collects the parts of a TOML map. `sectors` and `sector_walls` have the same indices.
pub struct MapBuilder<'a> {
    pub text: TomlText<'a>,
    is_doom_map: bool,
    pub trigger_table: TriggerTable,
    pub names: TextureNames,
    pub sectors: Vec<Sector>,
    /// The light levels outside 0 to 255, which only a Doom map may have.
    pub wide_lights: BTreeMap<SectorId, i16>,
    pub origins: Origins,
    pub findings: Vec<Finding>,
    pub appearance: MapAppearance,
    sector_walls: Vec<SectorWalls>,
    pub shapes: Shapes<'a>,
}

impl<'a> MapBuilder<'a> {
    pub fn new(text: TomlText<'a>, trigger_table: TriggerTable, origins: Origins, is_doom_map: bool) -> Self {
        let names = TextureNames::default();
        let shapes = Shapes::new(is_doom_map);
        Self {
            text,
            is_doom_map,
            trigger_table,
            names,
            appearance: MapAppearance::default(),
            sectors: vec![],
            wide_lights: BTreeMap::new(),
            origins,
            findings: vec![],
            sector_walls: vec![],
            shapes,
        }
    }

    /// Adds a sector. Each key's value comes from the first of `layers` that has the key.
    pub fn add_sector(&mut self, spanned: &Spanned<SectorEntry>, layers: &[&SectorEntry]) -> Result<()> {
        let entry = spanned.get_ref();
        let text = self.text;
        let origin = Origin::of("sector", spanned);
        let floor_texture = required_name(text, spanned, layers, "floor_texture", |entry| &entry.floor_texture)?;
        let floor_surface = self.surface(floor_texture);
        let ceiling_texture = required_name(text, spanned, layers, "ceiling_texture", |entry| &entry.ceiling_texture)?;
        let ceiling_surface = self.surface(ceiling_texture);
        let floor = layers.iter().find_map(|layer| layer.floor).unwrap_or_default().0;
        let ceiling = layers.iter().find_map(|layer| layer.ceiling).map_or(DEFAULT_CEILING, |ceiling| ceiling.0);
        let corner = entry.points.first().map(|pair| pair.point());
        if ceiling < floor && !self.is_doom_map {
            let message = format!("this sector's ceiling ({ceiling}) is below its floor ({floor}); raise it");
            self.findings.push(Finding::error(FindingKind::Heights, origin, corner, message));
        }
        let id = SectorId(self.sectors.len() as u32);
        let level = layers.iter().find_map(|layer| layer.light.as_ref());
        let level = level.map_or(DEFAULT_LIGHT.into(), |level| *level.get_ref() as i16);
        let light = level.clamp(0, 255) as u8;
        if level != i16::from(light) {
            self.wide_lights.insert(id, level);
        }
        let effect = first_name(layers, |entry| &entry.effect);
        self.origins.sectors.push(origin);
        self.sectors.push(Sector {
            floor_scroll: layers.iter().find_map(|layer| layer.flow).unwrap_or_default().0,
            floor_offset: layers.iter().find_map(|layer| layer.floor_offset).unwrap_or_default().0,
            ceiling_offset: layers.iter().find_map(|layer| layer.ceiling_offset).unwrap_or_default().0,
            tag: self.trigger_table.tag(entry.tag.as_ref()),
            effect: effect.and_then(|name| self.trigger_table.special(name.get_ref())),
            is_secret: entry.secret == Some(true),
            moves_to: entry.moves_to.map(|height| height.0),
            ..Sector::plain([floor, ceiling], [floor_surface, ceiling_surface], light)
        });
        let action = layers.iter().find_map(|layer| layer.action.clone());
        let trigger = self.trigger_table.trigger(&action, &entry.target, TriggerTarget::Sector(id), corner);
        let may_move = entry.tag.is_some() || (action.is_some() && entry.target.is_none());

        let wall_texture = required_name(text, spanned, layers, "wall_texture", |entry| &entry.wall_texture)?;
        let wall = self.texture(wall_texture, TextureUse::Wall);
        let hole_texture = self.optional_texture(layers, |entry| &entry.hole_texture);
        let step = self.optional_texture(layers, |entry| &entry.step_texture);
        let lintel = self.optional_texture(layers, |entry| &entry.lintel_texture);
        self.sector_walls.push(SectorWalls { wall, step, lintel, trigger, may_move });
        // In a Doom map, walls can name a sector that has no outline.
        if self.is_doom_map && entry.points.is_empty() {
            return Ok(());
        }
        self.add_shape(&entry.points, ShapeRole::Outline(id), origin);
        for hole in &entry.holes {
            self.add_shape(hole.get_ref(), ShapeRole::Hole(hole_texture), Origin::of("hole", hole));
        }
        Ok(())
    }

    pub fn add_wall(&mut self, spanned: &'a Spanned<WallEntry>) {
        let wall = spanned.get_ref();
        let trigger = self.trigger_table.trigger(
            &wall.action,
            &wall.target,
            TriggerTarget::Nothing,
            wall.points.first().map(|pair| pair.point()),
        );
        self.add_shape(&wall.points, ShapeRole::Wall(wall, trigger), Origin::of("wall", spanned));
    }

    pub fn add_shape(&mut self, pairs: &[Pair], role: ShapeRole<'a>, origin: Origin) {
        let points: Vec<Point> = pairs.iter().map(|pair| pair.point()).collect();
        self.findings.extend(self.shapes.add(points, role, origin));
    }

    fn texture(&mut self, name: &Spanned<String>, used_as: TextureUse) -> TextureId {
        let written = name.get_ref();
        let stored = if self.is_doom_map { written.to_ascii_uppercase() } else { fold_name(written) };
        self.names.id(&stored, used_as, Origin::of("texture", name))
    }

    fn optional_texture(&mut self, layers: &[&SectorEntry], property: SectorProperty) -> Option<TextureId> {
        let name = first_name(layers, property)?;
        Some(self.texture(name, TextureUse::Wall))
    }

    fn surface(&mut self, name: &Spanned<String>) -> Surface {
        if fold_name(name.get_ref()) == SKY {
            return Surface::Sky;
        }
        Surface::Texture(self.texture(name, TextureUse::Flat))
    }

    pub fn lines(&mut self) -> Result<Vec<Line>> {
        let mut lines = Vec::new();
        let mut drawn = Vec::new();
        let shared_edges = self.shapes.shared_edges(&self.origins, &mut self.findings)?;
        for shared_edge in &shared_edges {
            let rings = shared_edge.rings.each_ref().map(|rings| rings.first().copied());
            if let Some(line) = self.line(shared_edge, rings) {
                // Use the last path as the line's origin: walls come last, and a wall sets most of a line's properties.
                self.origins.lines.extend(shared_edge.uses.last().map(|used| self.shapes.origins[used.path]));
                if line.back.is_none() && line.front.trigger.is_some() {
                    self.keep_unseen_names(shared_edge, LineId(lines.len() as u32));
                }
                lines.push(line);
                drawn.push(shared_edge);
            }
        }
        self.findings.extend(self.shapes.hidden_paths(&drawn));
        Ok(lines)
    }

    /// Keeps the upper and lower names of a solid wall. They are never drawn, but an action may take a sky from them.
    fn keep_unseen_names(&mut self, shared_edge: &SharedEdge, line: LineId) {
        let walls = self.walls_on(shared_edge);
        let Some(wall) = walls.iter().find(|wall| wall.trigger.is_some()) else { return };
        let text = |name: &OptionalName| name.as_ref().map(|name| fold_name(name.get_ref()));
        let names = [&wall.entry.upper, &wall.entry.lower].map(|name| text(name).filter(|name| !name.is_empty()));
        if names != [None, None] {
            self.appearance.unseen_names.insert(line, names);
        }
    }

    /// Builds the line along an edge. `rings` has the innermost outline or hole on each face of the edge. Returns
    /// `None` if the edge needs no line.
    pub fn line(&mut self, shared_edge: &SharedEdge, rings: [Option<usize>; 2]) -> Option<Line> {
        let walls = self.walls_on(shared_edge);
        if walls.is_empty() && self.sector_of(rings[0]) == self.sector_of(rings[1]) {
            return None;
        }
        let front = self.face_side(shared_edge, rings, &walls, 0);
        let back = self.face_side(shared_edge, rings, &walls, 1);
        let directing = walls.iter().find(|wall| wall.entry.directed || wall.entry.tag.is_some());
        let is_turned = front.is_none() || (back.is_some() && directing.is_some_and(|wall| wall.edge_use.right == 1));
        let mut line = match is_turned {
            false => Line::plain(shared_edge.edge, front?, back),
            true => Line::plain(shared_edge.edge.reversed(), back?, front),
        };
        line.tag = self.trigger_table.tag(walls.iter().find_map(|wall| wall.entry.tag.as_ref()));
        line.pegging = self.may_move(&line).then_some(Pegging { upper_unpegged: false, lower_unpegged: false });
        if let Some(wall) = walls.first() {
            apply_wall_properties(&mut line, wall.entry);
        }
        for wall in walls.iter().rev() {
            add_flags(&mut line.flags, wall.entry);
        }
        Some(line)
    }

    /// Returns the walls along an edge, starting with the one that comes last in the file.
    fn walls_on<'e>(&self, shared_edge: &'e SharedEdge) -> Vec<WallOnEdge<'e>>
    where
        'a: 'e,
    {
        let mut walls = Vec::new();
        for edge_use in shared_edge.uses.iter().rev() {
            if let ShapeRole::Wall(entry, trigger) = self.shapes.roles[edge_use.path] {
                walls.push(WallOnEdge { entry, edge_use, trigger });
            }
        }
        walls
    }

    /// Returns the sector that a ring is the outline of. A hole has none.
    fn sector_of(&self, ring: Option<usize>) -> Option<SectorId> {
        match self.shapes.roles[ring?] {
            ShapeRole::Outline(sector) => Some(sector),
            _ => None,
        }
    }

    /// Whether a side that faces from one sector into another needs an upper and a lower texture.
    pub fn needed_textures(&self, sector: SectorId, behind: SectorId) -> [bool; 2] {
        let [near, far] = [sector, behind].map(|id| &self.sectors[id.0 as usize]);
        let SectorWalls { lintel, step, .. } = self.sector_walls[behind.0 as usize];
        [far.ceiling < near.ceiling || lintel.is_some(), far.floor > near.floor || step.is_some()]
    }

    fn is_door(&self, sector: SectorId) -> bool {
        let Sector { floor, ceiling, .. } = &self.sectors[sector.0 as usize];
        self.sector_walls[sector.0 as usize].may_move && floor == ceiling
    }

    /// Whether a line is an opening between two sectors of which at least one may move.
    fn may_move(&self, line: &Line) -> bool {
        let Some(back) = &line.back else { return false };
        let moves = |side: &Side| self.sector_walls[side.sector.0 as usize].may_move;
        back.sector != line.front.sector && (moves(back) || moves(&line.front))
    }

    /// Builds the side on one face of an edge. Returns `None` if no sector lies on that face.
    fn face_side(
        &mut self,
        shared_edge: &SharedEdge,
        rings: [Option<usize>; 2],
        walls: &[WallOnEdge<'_>],
        face: usize,
    ) -> Option<Side> {
        let own_ring = rings[face];
        let ring_behind = rings[1 - face];
        let sector = self.sector_of(own_ring)?;
        let wall = walls.iter().find(|wall| wall.covers(face));
        let faces_door = self.sector_of(ring_behind).is_some_and(|behind| self.is_door(behind));
        let distance = match wall {
            Some(wall) => wall.edge_use.distance[face],
            // A door's texture starts at the door's edge, wherever the door is along the room's outline.
            None if faces_door => 0.0,
            None => {
                let own_use = shared_edge.uses.iter().find(|edge_use| Some(edge_use.path) == own_ring);
                own_use.unwrap_or(&shared_edge.uses[0]).distance[face]
            }
        };
        let behind = ring_behind.map(|ring| self.shapes.roles[ring]);
        let side = self.side(sector, behind, wall.map(|wall| wall.entry), distance);
        let wall_trigger = walls.iter().filter(|wall| wall.covers(face)).find_map(|wall| wall.trigger);
        Some(Side { trigger: wall_trigger.or(side.trigger), ..side })
    }

    /// Builds a side. `distance` is how far along its path the side begins, which is where its textures begin.
    pub fn side(
        &mut self,
        sector: SectorId,
        behind: Option<ShapeRole<'_>>,
        wall: Option<&WallEntry>,
        distance: f64,
    ) -> Side {
        let upper = wall.and_then(|wall| self.texture_override(&wall.upper));
        let middle = wall.and_then(|wall| self.texture_override(&wall.texture)).flatten();
        let lower = wall.and_then(|wall| self.texture_override(&wall.lower));
        let [across, up] = wall.map_or([0.0; 2], |wall| wall.offset.0);
        let scale = wall.and_then(|wall| wall.scale).map_or([1.0; 2], |scale| scale.0);
        let offset = [distance * f64::from(scale[0]) + across, up];
        let own_texture = Some(self.sector_walls[sector.0 as usize].wall);

        let mut side = Side { offset, scale, ..Side::untextured(sector) };
        match behind {
            Some(ShapeRole::Outline(behind)) => {
                let SectorWalls { lintel, step, trigger, .. } = self.sector_walls[behind.0 as usize];
                side.upper = upper.unwrap_or(lintel.or(own_texture));
                side.middle = middle;
                side.lower = lower.unwrap_or(step.or(own_texture));
                side.trigger = trigger.filter(|_| behind != sector);
            }
            Some(ShapeRole::Hole(hole_texture)) => side.middle = middle.or(hole_texture).or(own_texture),
            _ => side.middle = middle.or(own_texture),
        }
        side
    }

    /// Returns the texture that a wall puts in place of its sector's, or `None` if the wall names none. An empty name
    /// means no texture, and gives `Some(None)`.
    pub fn texture_override(&mut self, name: &OptionalName) -> Option<Option<TextureId>> {
        let name = name.as_ref()?;
        if name.get_ref().is_empty() {
            return Some(None);
        }
        Some(Some(self.texture(name, TextureUse::Wall)))
    }
}

/// Selects one of a sector's properties whose value is a name.
type SectorProperty = fn(&SectorEntry) -> &OptionalName;

/// Returns a property's value from the first of `layers` that has the property.
fn first_name<'e>(layers: &[&'e SectorEntry], property: SectorProperty) -> Option<&'e Spanned<String>> {
    layers.iter().find_map(|layer| property(layer).as_ref())
}

/// Like [`first_name`], but fails if no layer has the property. `key` is the property's name in the file.
fn required_name<'e>(
    text: TomlText<'_>,
    sector: &Spanned<SectorEntry>,
    layers: &[&'e SectorEntry],
    key: &str,
    property: SectorProperty,
) -> Result<&'e Spanned<String>> {
    first_name(layers, property).ok_or_else(|| {
        text.error(sector.span(), format!("this sector has no {key}; give it one here or under [defaults]"))
    })
}

/// Adds a wall's flags to those that earlier walls on the same line have set.
pub fn add_flags(flags: &mut LineFlags, wall: &WallEntry) {
    flags.blocks_monsters |= wall.blocks_monsters;
    flags.blocks_land_monsters |= wall.blocks_land_monsters;
    flags.blocks_players |= wall.blocks_players;
    flags.blocks_sound |= wall.blocks_sound;
    flags.passes_use |= wall.passes_use;
    flags.is_secret |= wall.secret;
    match wall.automap {
        Some(AutomapVisibility::Seen) => flags.shows_on_automap = None,
        Some(AutomapVisibility::Always) => flags.shows_on_automap = Some(true),
        Some(AutomapVisibility::Never) => flags.shows_on_automap = Some(false),
        None => {}
    }
}

fn apply_wall_properties(line: &mut Line, wall: &WallEntry) {
    let is_drawn_once = wall.tiled == Some(false);
    if is_drawn_once || wall.upper_unpegged.is_some() || wall.lower_unpegged.is_some() {
        line.pegging = Some(Pegging {
            upper_unpegged: wall.upper_unpegged.unwrap_or(false),
            lower_unpegged: wall.lower_unpegged.unwrap_or(is_drawn_once),
        });
    }
    line.blocking = wall.blocking.unwrap_or(wall.texture.is_some());
    line.middle = if is_drawn_once { MiddleFill::Once } else { MiddleFill::Tiled };
    line.opaque = line.blocking && wall.texture.is_some() && !is_drawn_once && !wall.see_through;
    line.scroll = wall.scroll.0;
}

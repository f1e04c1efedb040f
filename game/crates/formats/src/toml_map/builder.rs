//! Converts the sectors and walls of a TOML map into lines with sides.

use toml::Spanned;
use world::{
    Line, MiddleFill, Pegging, Point, Sector, SectorId, Side, Surface, TextureId, TextureUse, TriggerId, TriggerTarget,
    TypeRef,
};

use super::SKY;
use super::file::{Pair, SectorEntry, WallEntry};
use super::geometry::{EdgeUse, SharedEdge};
use super::shapes::{ShapeRole, Shapes};
use super::triggers::{OptionalName, TriggerTable};
use crate::texture_names::TextureNames;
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

/// Collects the parts of a TOML map. `sectors` and `sector_walls` have the same indices.
pub struct MapBuilder<'a> {
    text: TomlText<'a>,
    pub trigger_table: TriggerTable,
    pub names: TextureNames,
    pub sectors: Vec<Sector>,
    pub origins: Origins,
    pub findings: Vec<Finding>,
    sector_walls: Vec<SectorWalls>,
    shapes: Shapes<'a>,
}

impl<'a> MapBuilder<'a> {
    pub fn new(text: TomlText<'a>, trigger_table: TriggerTable, origins: Origins) -> Self {
        let names = TextureNames::default();
        let shapes = Shapes::default();
        Self { text, trigger_table, names, sectors: vec![], origins, findings: vec![], sector_walls: vec![], shapes }
    }

    /// Adds a sector. Each key's value comes from the first of `layers` that has the key.
    pub fn add_sector(&mut self, spanned: &Spanned<SectorEntry>, layers: &[&SectorEntry]) -> Result<()> {
        let entry = spanned.get_ref();
        let text = self.text;
        let origin = Origin::of("sector", spanned);
        let name = |pick: fn(&SectorEntry) -> &OptionalName| layers.iter().find_map(|layer| pick(layer).as_ref());
        let required = |key: &str, pick: fn(&SectorEntry) -> &OptionalName| {
            name(pick).ok_or_else(|| {
                text.error(spanned.span(), format!("this sector has no {key}; give it one here or under [defaults]"))
            })
        };
        let mut surface = |name: &Spanned<String>| match fold_name(name.get_ref()) == SKY {
            true => Surface::Sky,
            false => Surface::Texture(self.texture(name, TextureUse::Flat)),
        };
        let floor_surface = surface(required("floor_texture", |entry| &entry.floor_texture)?);
        let ceiling_surface = surface(required("ceiling_texture", |entry| &entry.ceiling_texture)?);
        let floor = layers.iter().find_map(|layer| layer.floor).unwrap_or_default().0;
        let ceiling = layers.iter().find_map(|layer| layer.ceiling).map_or(DEFAULT_CEILING, |ceiling| ceiling.0);
        let corner = entry.points.first().map(|pair| pair.point());
        if ceiling < floor {
            let message = format!("this sector's ceiling ({ceiling}) is below its floor ({floor}); raise it");
            self.findings.push(Finding::error(FindingKind::Heights, origin, corner, message));
        }
        let light = layers.iter().find_map(|layer| layer.light).map_or(DEFAULT_LIGHT, |light| light.0);
        let id = SectorId(self.sectors.len() as u32);
        let effect = name(|entry| &entry.effect).map(|name| fold_name(name.get_ref()));
        self.origins.sectors.push(origin);
        self.sectors.push(Sector {
            floor_scroll: layers.iter().find_map(|layer| layer.flow).unwrap_or_default().0,
            tag: self.trigger_table.tag(entry.tag.as_ref()),
            effect: effect.filter(|name| !name.is_empty()).map(TypeRef::Name),
            is_secret: entry.secret == Some(true),
            moves_to: entry.moves_to.map(|height| height.0),
            ..Sector::plain([floor, ceiling], [floor_surface, ceiling_surface], light)
        });
        let action = layers.iter().find_map(|layer| layer.action.clone());
        let trigger = self.trigger_table.trigger(&action, &entry.target, TriggerTarget::Sector(id), corner);
        let may_move = entry.tag.is_some() || (action.is_some() && entry.target.is_none());

        let mut texture = |name: &Spanned<String>| self.texture(name, TextureUse::Wall);
        let wall = texture(required("wall_texture", |entry| &entry.wall_texture)?);
        let hole_role = ShapeRole::Hole(name(|entry| &entry.hole_texture).map(&mut texture));
        let step = name(|entry| &entry.step_texture).map(&mut texture);
        let lintel = name(|entry| &entry.lintel_texture).map(&mut texture);
        self.sector_walls.push(SectorWalls { wall, step, lintel, trigger, may_move });
        self.add_shape(&entry.points, ShapeRole::Outline(id), origin);
        for hole in &entry.holes {
            self.add_shape(hole.get_ref(), hole_role, Origin::of("hole", hole));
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

    fn add_shape(&mut self, pairs: &[Pair], role: ShapeRole<'a>, origin: Origin) {
        let points: Vec<Point> = pairs.iter().map(|pair| pair.point()).collect();
        self.findings.extend(self.shapes.add(points, role, origin));
    }

    fn texture(&mut self, name: &Spanned<String>, used_as: TextureUse) -> TextureId {
        self.names.id(&fold_name(name.get_ref()), used_as, Origin::of("texture", name))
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
                lines.push(line);
                drawn.push(shared_edge);
            }
        }
        self.findings.extend(self.shapes.hidden_paths(&drawn));
        Ok(lines)
    }

    fn line(&mut self, shared_edge: &SharedEdge, rings: [Option<usize>; 2]) -> Option<Line> {
        let sectors = rings.map(|ring| match self.shapes.roles[ring?] {
            ShapeRole::Outline(sector) => Some(sector),
            _ => None,
        });
        let walls =
            Vec::from_iter(shared_edge.uses.iter().rev().filter_map(|used| match self.shapes.roles[used.path] {
                ShapeRole::Wall(wall, trigger) => Some((wall, used, trigger)),
                _ => None,
            }));
        let wall = walls.first().map(|&(wall, used, _)| (wall, used));
        if wall.is_none() && sectors[0] == sectors[1] {
            return None;
        }
        let [front, back] = [0, 1].map(|face| {
            let mut walls = walls.iter().copied().filter(|(wall, used, _)| !wall.one_side || used.right == face);
            let wall = walls.clone().next().map(|(wall, used, _)| (wall, used));
            let own_trigger = walls.find_map(|(.., trigger)| trigger);
            let own = shared_edge.uses.iter().find(|used| Some(used.path) == rings[face]);
            let ruler: &EdgeUse = wall.map(|(_, used)| used).or(own).unwrap_or(&shared_edge.uses[0]);
            let behind = rings[1 - face].map(|ring| self.shapes.roles[ring]);
            // A door's texture starts at the door's edge, wherever the door is along the room's outline.
            let is_door = |sector: SectorId| {
                let Sector { floor, ceiling, .. } = &self.sectors[sector.0 as usize];
                let sector_walls = &self.sector_walls[sector.0 as usize];
                sector_walls.may_move && floor == ceiling
            };
            let distance =
                if wall.is_none() && sectors[1 - face].is_some_and(is_door) { 0.0 } else { ruler.distance[face] };
            let side = self.side(sectors[face]?, behind, wall.map(|(wall, _)| wall), distance);
            Some(Side { trigger: own_trigger.or(side.trigger), ..side })
        });
        let (edge, front, back) = match (front, back) {
            (Some(front), back) => (shared_edge.edge, front, back),
            (None, back) => (shared_edge.edge.reversed(), back?, None),
        };
        let may_move = back.as_ref().is_some_and(|back| {
            back.sector != front.sector
                && [back, &front].iter().any(|side| self.sector_walls[side.sector.0 as usize].may_move)
        });
        let pegged = may_move.then_some(Pegging { upper_unpegged: false, lower_unpegged: false });
        let Some((wall, _)) = wall else { return Some(Line { pegging: pegged, ..Line::plain(edge, front, back) }) };
        let once = wall.tiled == Some(false);
        let pegging = (once || wall.upper_unpegged.or(wall.lower_unpegged).is_some()).then(|| Pegging {
            upper_unpegged: wall.upper_unpegged.unwrap_or(false),
            lower_unpegged: wall.lower_unpegged.unwrap_or(once),
        });
        let blocking = wall.blocking.unwrap_or(wall.texture.is_some());
        Some(Line {
            blocking,
            pegging: pegging.or(pegged),
            middle: if once { MiddleFill::Once } else { MiddleFill::Tiled },
            opaque: blocking && wall.texture.is_some() && !once && !wall.see_through,
            scroll: wall.scroll.0,
            ..Line::plain(edge, front, back)
        })
    }

    fn side(
        &mut self,
        sector: SectorId,
        behind: Option<ShapeRole<'_>>,
        wall: Option<&WallEntry>,
        distance: f64,
    ) -> Side {
        // An empty name means no texture, and overrides the sector's texture.
        let mut named = |pick: fn(&WallEntry) -> &OptionalName| {
            pick(wall?).as_ref().map(|name| (!name.get_ref().is_empty()).then(|| self.texture(name, TextureUse::Wall)))
        };
        let upper = named(|wall| &wall.upper);
        let middle = named(|wall| &wall.texture).flatten();
        let lower = named(|wall| &wall.lower);
        let [across, up] = wall.map_or([0.0; 2], |wall| wall.offset.0);
        let own = Some(self.sector_walls[sector.0 as usize].wall);
        let offset = [distance + across, up];
        let solid = |texture: Option<TextureId>| Side {
            middle: middle.or(texture).or(own),
            offset,
            ..Side::untextured(sector)
        };
        match behind {
            Some(ShapeRole::Outline(behind)) => {
                let SectorWalls { lintel, step, trigger, .. } = self.sector_walls[behind.0 as usize];
                Side {
                    upper: upper.unwrap_or(lintel.or(own)),
                    middle,
                    lower: lower.unwrap_or(step.or(own)),
                    offset,
                    trigger: trigger.filter(|_| behind != sector),
                    ..Side::untextured(sector)
                }
            }
            Some(ShapeRole::Hole(texture)) => solid(texture),
            _ => solid(None),
        }
    }
}

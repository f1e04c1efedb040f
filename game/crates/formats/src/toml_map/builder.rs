//! Turns sectors and walls, as they are written, into lines with sides.

use std::ops::Range;

use toml::Spanned;
use world::{
    Kind, Line, Map, Middle, Pegging, Point, Sector, SectorId, Side, Surface, Target, TextureId, TextureUse, TriggerId,
};

use super::SKY;
use super::file::{Pair, SectorEntry, WallEntry};
use super::links::Links;
use super::plan::{self, Fault, Path, Strand, Use};
use crate::name::TextureNames;
use crate::{Error, Result, Text, fold};

const DEFAULT_CEILING: f64 = 128.0;
const DEFAULT_LIGHT: u8 = 192;

/// What a path was written as.
#[derive(Clone, Copy)]
enum Role<'a> {
    Outline(SectorId),
    /// With the texture of its walls, if that is not the sector's.
    Hole(Option<TextureId>),
    Wall(&'a WallEntry, Option<TriggerId>),
}

/// A sector's wall textures, and those of the steps and lintels that lead into it.
struct Trim {
    wall: TextureId,
    step: Option<TextureId>,
    lintel: Option<TextureId>,
    /// On each way into it.
    trigger: Option<TriggerId>,
    /// Its steps and lintels must go with its floor and ceiling.
    may_move: bool,
}

/// `paths`, `roles`, `spans` and `areas` run in parallel, and so do `sectors` and `trims`.
pub struct Builder<'a> {
    text: Text<'a>,
    pub links: Links<'a>,
    pub names: TextureNames,
    pub sectors: Vec<Sector>,
    trims: Vec<Trim>,
    paths: Vec<Path>,
    roles: Vec<Role<'a>>,
    spans: Vec<Range<usize>>,
    areas: Vec<u128>,
}

impl<'a> Builder<'a> {
    pub fn new(text: Text<'a>, links: Links<'a>) -> Self {
        let names = TextureNames::default();
        Self {
            text,
            links,
            names,
            sectors: vec![],
            trims: vec![],
            paths: vec![],
            roles: vec![],
            spans: vec![],
            areas: vec![],
        }
    }

    /// Each key is taken from the first of the layers that has it.
    pub fn add_sector(&mut self, spanned: &Spanned<SectorEntry>, layers: &[&SectorEntry]) -> Result<()> {
        let (entry, text) = (spanned.get_ref(), self.text);
        let name = |pick: fn(&SectorEntry) -> &Option<String>| {
            layers.iter().find_map(|layer| pick(layer).as_deref()).map(fold)
        };
        let required = |key: &str, pick: fn(&SectorEntry) -> &Option<String>| {
            name(pick).ok_or_else(|| {
                text.error(spanned.span(), format!("this sector has no {key}; give it one here or under [defaults]"))
            })
        };
        let mut surface = |name: String| {
            if name == SKY { Surface::Sky } else { Surface::Texture(self.names.id(&name, TextureUse::Flat)) }
        };
        let floor_surface = surface(required("floor_texture", |entry| &entry.floor_texture)?);
        let ceiling_surface = surface(required("ceiling_texture", |entry| &entry.ceiling_texture)?);
        let floor = layers.iter().find_map(|layer| layer.floor).unwrap_or_default().0;
        let ceiling = layers.iter().find_map(|layer| layer.ceiling).map_or(DEFAULT_CEILING, |ceiling| ceiling.0);
        if ceiling < floor {
            return Err(text.error(
                spanned.span(),
                format!("this sector's ceiling ({ceiling}) is below its floor ({floor}); raise it"),
            ));
        }
        let light = layers.iter().find_map(|layer| layer.light).map_or(DEFAULT_LIGHT, |light| light.0);
        let id = SectorId(self.sectors.len() as u32);
        self.sectors.push(Sector {
            flow: layers.iter().find_map(|layer| layer.flow).unwrap_or_default().0,
            tag: self.links.tag(entry.tag.as_ref()),
            effect: name(|entry| &entry.effect).filter(|name| !name.is_empty()).map(Kind::Name),
            is_secret: entry.secret == Some(true),
            moves_to: entry.moves_to.map(|height| height.0),
            ..Sector::plain([floor, ceiling], [floor_surface, ceiling_surface], light)
        });
        let action = layers.iter().find_map(|layer| layer.action.clone());
        let trigger = self.links.trigger(&action, &entry.target, Target::Sector(id))?;
        let may_move = entry.tag.is_some() || (action.is_some() && entry.target.is_none());

        let mut texture = |name: String| self.names.id(&name, TextureUse::Wall);
        let wall = texture(required("wall_texture", |entry| &entry.wall_texture)?);
        let (step, lintel) = (name(|entry| &entry.step_texture), name(|entry| &entry.lintel_texture));
        let hole_role = Role::Hole(name(|entry| &entry.hole_texture).map(&mut texture));
        self.trims.push(Trim {
            wall,
            step: step.map(&mut texture),
            lintel: lintel.map(&mut texture),
            trigger,
            may_move,
        });
        self.add_path(&entry.points, Role::Outline(id), spanned.span())?;
        entry.holes.iter().try_for_each(|hole| self.add_path(hole.get_ref(), hole_role, hole.span()))
    }

    pub fn add_wall(&mut self, spanned: &'a Spanned<WallEntry>) -> Result<()> {
        let wall = spanned.get_ref();
        let trigger = self.links.trigger(&wall.action, &wall.target, Target::Nothing)?;
        self.add_path(&wall.points, Role::Wall(wall, trigger), spanned.span())
    }

    fn add_path(&mut self, pairs: &[Pair], role: Role<'a>, span: Range<usize>) -> Result<()> {
        let is_ring = !matches!(role, Role::Wall(..));
        let mut points: Vec<Point> =
            pairs.iter().chain(pairs.first().filter(|_| is_ring)).map(|pair| pair.point()).collect();
        points.dedup();
        let path = Path { points, is_ring };
        if path.points.len() < if is_ring { 4 } else { 2 } {
            let least = if is_ring { "three" } else { "two" };
            return Err(self.text.error(span, format!("this {} needs at least {least} different points", noun(role))));
        }
        self.paths.push(path);
        self.roles.push(role);
        self.spans.push(span);
        Ok(())
    }

    pub fn lines(&mut self) -> Result<Vec<Line>> {
        // Each line belongs to at most two outlines in an ordinary map.
        let edges: usize = self.paths.iter().map(|path| path.points.len() - 1).sum();
        let text = self.text;
        let too_many =
            || text.error(0..0, format!("this map passes the limit of {} lines; split it in two", Map::MAX_LINES));
        if edges > 2 * Map::MAX_LINES {
            return Err(too_many());
        }
        plan::weld(&mut self.paths);
        self.areas = self.paths.iter().map(Path::area).collect();
        let strands = plan::strands(&self.paths).map_err(|fault| self.explain(&fault))?;
        if strands.len() > Map::MAX_LINES {
            return Err(too_many());
        }
        let mut seen = vec![false; self.paths.len()];
        let mut lines = Vec::new();
        for strand in &strands {
            let rings = strand.rings.each_ref().map(|rings| self.innermost(rings));
            let Some(line) = self.line(strand, rings) else { continue };
            let walls =
                strand.uses.iter().map(|used| used.path).filter(|&path| !matches!(self.roles[path], Role::Outline(_)));
            rings.into_iter().flatten().chain(walls).for_each(|path| seen[path] = true);
            lines.push(line);
        }
        let Some(path) = seen.iter().position(|seen| !seen) else { return Ok(lines) };
        Err(self.error(
            path,
            match self.roles[path] {
                Role::Outline(_) => {
                    "has no area of its own: its points are in a row, or other sectors cover it; move or remove it"
                }
                _ => "is outside every sector; move it inside one",
            },
        ))
    }

    /// The smallest ring decides, and a sector fills a hole of its own size.
    fn innermost(&self, rings: &[usize]) -> Option<usize> {
        rings.iter().copied().min_by_key(|&ring| (self.areas[ring], matches!(self.roles[ring], Role::Hole(_)), ring))
    }

    fn line(&mut self, strand: &Strand, rings: [Option<usize>; 2]) -> Option<Line> {
        let sectors = rings.map(|ring| match self.roles[ring?] {
            Role::Outline(sector) => Some(sector),
            _ => None,
        });
        let walls = strand.uses.iter().rev().filter_map(|used| match self.roles[used.path] {
            Role::Wall(wall, trigger) => Some((wall, used, trigger)),
            _ => None,
        });
        let (wall, own_trigger) = (
            walls.clone().next().map(|(wall, used, _)| (wall, used)),
            walls.filter_map(|(.., trigger)| trigger).next(),
        );
        if wall.is_none() && sectors[0] == sectors[1] {
            return None;
        }
        let [front, back] = [0, 1].map(|face| {
            let own = strand.uses.iter().find(|used| Some(used.path) == rings[face]);
            let ruler: &Use = wall.map(|(_, used)| used).or(own).unwrap_or(&strand.uses[0]);
            let behind = rings[1 - face].map(|ring| self.roles[ring]);
            // A door's picture begins at the door, however far round the room that is.
            let is_door = |sector: SectorId| {
                let (Sector { floor, ceiling, .. }, trim) =
                    (&self.sectors[sector.0 as usize], &self.trims[sector.0 as usize]);
                trim.may_move && floor == ceiling
            };
            let distance =
                if wall.is_none() && sectors[1 - face].is_some_and(is_door) { 0.0 } else { ruler.distance[face] };
            let side = self.side(sectors[face]?, behind, wall.map(|(wall, _)| wall), distance);
            Some(Side { trigger: own_trigger.or(side.trigger), ..side })
        });
        let (edge, front, back) = match (front, back) {
            (Some(front), back) => (strand.edge, front, back),
            (None, back) => (strand.edge.reversed(), back?, None),
        };
        let may_move = back.as_ref().is_some_and(|back| {
            back.sector != front.sector && [back, &front].iter().any(|side| self.trims[side.sector.0 as usize].may_move)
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
            middle: if once { Middle::Once } else { Middle::Tiled },
            opaque: blocking && wall.texture.is_some() && !once && !wall.see_through,
            scroll: wall.scroll.0,
            ..Line::plain(edge, front, back)
        })
    }

    fn side(&mut self, sector: SectorId, behind: Option<Role<'_>>, wall: Option<&WallEntry>, distance: f64) -> Side {
        let mut named = |pick: fn(&WallEntry) -> &Option<String>| {
            Some(self.names.id(&fold(pick(wall?).as_ref()?), TextureUse::Wall))
        };
        let (upper, middle, lower) =
            (named(|wall| &wall.upper), named(|wall| &wall.texture), named(|wall| &wall.lower));
        let [across, up] = wall.map_or([0.0; 2], |wall| wall.offset.0);
        let (own, offset) = (Some(self.trims[sector.0 as usize].wall), [distance + across, up]);
        let solid = |texture: Option<TextureId>| Side {
            sector,
            upper: None,
            middle: middle.or(texture).or(own),
            lower: None,
            offset,
            trigger: None,
        };
        match behind {
            Some(Role::Outline(behind)) => {
                let Trim { lintel, step, trigger, .. } = self.trims[behind.0 as usize];
                Side {
                    sector,
                    upper: upper.or(lintel).or(own),
                    middle,
                    lower: lower.or(step).or(own),
                    offset,
                    trigger: trigger.filter(|_| behind != sector),
                }
            }
            Some(Role::Hole(texture)) => solid(texture),
            _ => solid(None),
        }
    }

    fn explain(&self, fault: &Fault) -> Error {
        match *fault {
            Fault::Crossing { paths: [path, other], at } if path == other => {
                self.error(path, format!("crosses itself at {at}; list its points in order round the edge"))
            }
            Fault::Crossing { paths: [path, other], at } => {
                let (noun, line) = (noun(self.roles[other]), self.text.line(self.spans[other].clone()));
                self.error(
                    path,
                    format!("crosses the {noun} on line {line} at {at}; move one, or give both a point there"),
                )
            }
            Fault::TooDeep { path, limit } => {
                self.error(path, format!("passes the limit of {limit} sectors one inside another"))
            }
        }
    }

    fn error(&self, path: usize, fault: impl std::fmt::Display) -> Error {
        self.text.error(self.spans[path].clone(), format!("this {} {fault}", noun(self.roles[path])))
    }
}

fn noun(role: Role<'_>) -> &'static str {
    match role {
        Role::Outline(_) => "sector",
        Role::Hole(_) => "hole",
        Role::Wall(..) => "wall",
    }
}

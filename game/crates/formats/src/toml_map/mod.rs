//! The native map: sectors as lists of points, turned into lines with sides.

mod file;
mod plan;

use std::ops::Range;

use file::{MapFile, Pair, SectorEntry, WallEntry};
use plan::{Fault, Path, Strand, Use};
use toml::Spanned;
use world::{
    Grid, Line, Map, Middle, Pegging, Point, Sector, SectorId, Side, Surface, TextureId, TextureUse, Thing, ThingKind,
};

use crate::name::TextureNames;
use crate::{Error, Result, Text, fold};

const SKY: &str = "sky";
const DEFAULT_CEILING: f64 = 128.0;
const DEFAULT_LIGHT: u8 = 192;

/// What a path was written as.
#[derive(Clone, Copy)]
enum Role<'a> {
    Outline(SectorId),
    /// With the texture of its walls, if that is not the sector's.
    Hole(Option<TextureId>),
    Wall(&'a WallEntry),
}

/// A sector's wall textures, and those of the steps and lintels that lead into it.
struct Trim {
    wall: TextureId,
    step: Option<TextureId>,
    lintel: Option<TextureId>,
}

/// `paths`, `roles`, `spans` and `areas` run in parallel, and so do `sectors` and `trims`.
struct Builder<'a> {
    text: Text<'a>,
    names: TextureNames,
    sectors: Vec<Sector>,
    trims: Vec<Trim>,
    paths: Vec<Path>,
    roles: Vec<Role<'a>>,
    spans: Vec<Range<usize>>,
    areas: Vec<u128>,
}

pub fn read_map(name: &str, text: Text<'_>) -> Result<Map> {
    let file: MapFile = text.parse()?;
    let no_defaults = Spanned::new(0..0, SectorEntry::default());
    let defaults = file.defaults.as_ref().unwrap_or(&no_defaults);
    if !defaults.get_ref().points.is_empty() || !defaults.get_ref().holes.is_empty() {
        return Err(text.error(defaults.span(), "[defaults] cannot have points or holes; move them to a [[sector]]"));
    }
    if file.sector.is_empty() {
        return Err(text.error(0..0, "this map has no rooms; add a [[sector]] with its points"));
    }
    let mut builder = Builder::new(text);
    for sector in &file.sector {
        builder.add_sector(sector, defaults.get_ref())?;
    }
    for wall in &file.wall {
        builder.add_path(&wall.get_ref().points, Role::Wall(wall.get_ref()), wall.span())?;
    }
    let lines = builder.lines()?;
    let start =
        file.start.as_ref().ok_or_else(|| text.error(0..0, "this map has no start; add [start] with at = [x, y]"))?;
    let things = file
        .thing
        .iter()
        .map(Spanned::get_ref)
        .map(|thing| Thing { kind: ThingKind::Name(fold(&thing.kind)), pose: thing.at.facing(thing.angle) });
    let map = Map {
        name: name.to_owned(),
        sectors: builder.sectors,
        lines,
        things: things.collect(),
        start: start.get_ref().at.facing(start.get_ref().angle),
        textures: builder.names.into_list(),
        sky: file.sky.clone().unwrap_or_else(|| SKY.to_owned()),
    };
    let grid = Grid::new(&map.lines);
    let placed = file.thing.iter().map(|thing| ("thing", thing.get_ref().at.point(), thing.span()));
    for (what, at, span) in placed.chain([("start", map.start.at, start.span())]) {
        if map.sector_at(&grid, at).is_none() {
            return Err(text.error(span, format!("the {what} at {at} is outside every sector; move it inside one")));
        }
    }
    Ok(map)
}

impl<'a> Builder<'a> {
    fn new(text: Text<'a>) -> Self {
        let names = TextureNames::default();
        Self { text, names, sectors: vec![], trims: vec![], paths: vec![], roles: vec![], spans: vec![], areas: vec![] }
    }

    fn add_sector(&mut self, spanned: &Spanned<SectorEntry>, defaults: &SectorEntry) -> Result<()> {
        let (entry, text) = (spanned.get_ref(), self.text);
        let name =
            |pick: fn(&SectorEntry) -> &Option<String>| pick(entry).as_deref().or(pick(defaults).as_deref()).map(fold);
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
        let floor = entry.floor.or(defaults.floor).unwrap_or_default().0;
        let ceiling = entry.ceiling.or(defaults.ceiling).map_or(DEFAULT_CEILING, |ceiling| ceiling.0);
        if ceiling < floor {
            return Err(text.error(
                spanned.span(),
                format!("this sector's ceiling ({ceiling}) is below its floor ({floor}); raise it"),
            ));
        }
        let light = entry.light.or(defaults.light).map_or(DEFAULT_LIGHT, |light| light.0);
        let id = SectorId(self.sectors.len() as u32);
        self.sectors.push(Sector { floor, ceiling, floor_surface, ceiling_surface, light });

        let mut texture = |name: String| self.names.id(&name, TextureUse::Wall);
        let wall = texture(required("wall_texture", |entry| &entry.wall_texture)?);
        let (step, lintel) = (name(|entry| &entry.step_texture), name(|entry| &entry.lintel_texture));
        let hole_role = Role::Hole(name(|entry| &entry.hole_texture).map(&mut texture));
        self.trims.push(Trim { wall, step: step.map(&mut texture), lintel: lintel.map(&mut texture) });
        self.add_path(&entry.points, Role::Outline(id), spanned.span())?;
        entry.holes.iter().try_for_each(|hole| self.add_path(hole.get_ref(), hole_role, hole.span()))
    }

    fn add_path(&mut self, pairs: &[Pair], role: Role<'a>, span: Range<usize>) -> Result<()> {
        let is_ring = !matches!(role, Role::Wall(_));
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

    fn lines(&mut self) -> Result<Vec<Line>> {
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
        let wall = strand.uses.iter().rev().find_map(|used| match self.roles[used.path] {
            Role::Wall(wall) => Some((wall, used)),
            _ => None,
        });
        if wall.is_none() && sectors[0] == sectors[1] {
            return None;
        }
        let [front, back] = [0, 1].map(|face| {
            let own = strand.uses.iter().find(|used| Some(used.path) == rings[face]);
            let ruler: &Use = wall.map(|(_, used)| used).or(own).unwrap_or(&strand.uses[0]);
            Some(self.side(
                sectors[face]?,
                rings[1 - face].map(|ring| self.roles[ring]),
                wall.map(|(wall, _)| wall),
                ruler.distance[face],
            ))
        });
        let (edge, front, back) = match (front, back) {
            (Some(front), back) => (strand.edge, front, back),
            (None, back) => (strand.edge.reversed(), back?, None),
        };
        let Some((wall, _)) = wall else {
            return Some(Line { edge, front, back, blocking: false, pegging: None, middle: Middle::Tiled });
        };
        let once = wall.tiled == Some(false);
        let pegging = (once || wall.upper_unpegged.or(wall.lower_unpegged).is_some()).then(|| Pegging {
            upper_unpegged: wall.upper_unpegged.unwrap_or(false),
            lower_unpegged: wall.lower_unpegged.unwrap_or(once),
        });
        let blocking = wall.blocking.unwrap_or(wall.texture.is_some());
        Some(Line { edge, front, back, blocking, pegging, middle: if once { Middle::Once } else { Middle::Tiled } })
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
        };
        match behind {
            Some(Role::Outline(behind)) => {
                let Trim { lintel, step, .. } = self.trims[behind.0 as usize];
                Side { sector, upper: upper.or(lintel).or(own), middle, lower: lower.or(step).or(own), offset }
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
        Role::Wall(_) => "wall",
    }
}

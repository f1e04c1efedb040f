//! Turns sectors and walls, as they are written, into lines with sides.

use toml::Spanned;
use world::{
    Kind, Line, Middle, Pegging, Point, Sector, SectorId, Side, Surface, Target, TextureId, TextureUse, TriggerId,
};

use super::SKY;
use super::file::{Pair, SectorEntry, WallEntry};
use super::links::{Links, Name};
use super::plan::{Strand, Use};
use super::shapes::{Role, Shapes};
use crate::texture_names::TextureNames;
use crate::{Fault, Finding, Origin, Origins, Result, Text, fold};

pub const DEFAULT_CEILING: f64 = 128.0;
pub const DEFAULT_LIGHT: u8 = 192;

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

/// `sectors` and `trims` run in parallel.
pub struct Builder<'a> {
    text: Text<'a>,
    pub links: Links,
    pub names: TextureNames,
    pub sectors: Vec<Sector>,
    pub origins: Origins,
    pub findings: Vec<Finding>,
    trims: Vec<Trim>,
    shapes: Shapes<'a>,
}

impl<'a> Builder<'a> {
    pub fn new(text: Text<'a>, links: Links, origins: Origins) -> Self {
        let (names, shapes) = (TextureNames::default(), Shapes::default());
        Self { text, links, names, sectors: vec![], origins, findings: vec![], trims: vec![], shapes }
    }

    /// Each key is taken from the first of the layers that has it.
    pub fn add_sector(&mut self, spanned: &Spanned<SectorEntry>, layers: &[&SectorEntry]) -> Result<()> {
        let (entry, text, origin) = (spanned.get_ref(), self.text, Origin::of("sector", spanned));
        let name = |pick: fn(&SectorEntry) -> &Name| layers.iter().find_map(|layer| pick(layer).as_ref());
        let required = |key: &str, pick: fn(&SectorEntry) -> &Name| {
            name(pick).ok_or_else(|| {
                text.error(spanned.span(), format!("this sector has no {key}; give it one here or under [defaults]"))
            })
        };
        let mut surface = |name: &Spanned<String>| match fold(name.get_ref()) == SKY {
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
            self.findings.push(Finding::error(Fault::Heights, origin, corner, message));
        }
        let light = layers.iter().find_map(|layer| layer.light).map_or(DEFAULT_LIGHT, |light| light.0);
        let id = SectorId(self.sectors.len() as u32);
        let effect = name(|entry| &entry.effect).map(|name| fold(name.get_ref()));
        self.origins.sectors.push(origin);
        self.sectors.push(Sector {
            flow: layers.iter().find_map(|layer| layer.flow).unwrap_or_default().0,
            tag: self.links.tag(entry.tag.as_ref()),
            effect: effect.filter(|name| !name.is_empty()).map(Kind::Name),
            is_secret: entry.secret == Some(true),
            moves_to: entry.moves_to.map(|height| height.0),
            ..Sector::plain([floor, ceiling], [floor_surface, ceiling_surface], light)
        });
        let action = layers.iter().find_map(|layer| layer.action.clone());
        let trigger = self.links.trigger(&action, &entry.target, Target::Sector(id), corner);
        let may_move = entry.tag.is_some() || (action.is_some() && entry.target.is_none());

        let mut texture = |name: &Spanned<String>| self.texture(name, TextureUse::Wall);
        let wall = texture(required("wall_texture", |entry| &entry.wall_texture)?);
        let hole_role = Role::Hole(name(|entry| &entry.hole_texture).map(&mut texture));
        let step = name(|entry| &entry.step_texture).map(&mut texture);
        let lintel = name(|entry| &entry.lintel_texture).map(&mut texture);
        self.trims.push(Trim { wall, step, lintel, trigger, may_move });
        self.add_shape(&entry.points, Role::Outline(id), origin);
        entry.holes.iter().for_each(|hole| self.add_shape(hole.get_ref(), hole_role, Origin::of("hole", hole)));
        Ok(())
    }

    pub fn add_wall(&mut self, spanned: &'a Spanned<WallEntry>) {
        let wall = spanned.get_ref();
        let trigger = self.links.trigger(
            &wall.action,
            &wall.target,
            Target::Nothing,
            wall.points.first().map(|pair| pair.point()),
        );
        self.add_shape(&wall.points, Role::Wall(wall, trigger), Origin::of("wall", spanned));
    }

    fn add_shape(&mut self, pairs: &[Pair], role: Role<'a>, origin: Origin) {
        let points: Vec<Point> = pairs.iter().map(|pair| pair.point()).collect();
        self.findings.extend(self.shapes.add(points, role, origin));
    }

    fn texture(&mut self, name: &Spanned<String>, used_as: TextureUse) -> TextureId {
        self.names.id(&fold(name.get_ref()), used_as, Origin::of("texture", name))
    }

    pub fn lines(&mut self) -> Result<Vec<Line>> {
        let (mut lines, mut drawn) = (Vec::new(), Vec::new());
        let strands = self.shapes.strands(&self.origins, &mut self.findings)?;
        for strand in &strands {
            let rings = strand.rings.each_ref().map(|rings| rings.first().copied());
            if let Some(line) = self.line(strand, rings) {
                // Walls come last, and say most about a line.
                self.origins.lines.extend(strand.uses.last().map(|used| self.shapes.origins[used.path]));
                lines.push(line);
                drawn.push(strand);
            }
        }
        self.findings.extend(self.shapes.unseen(&drawn));
        Ok(lines)
    }

    fn line(&mut self, strand: &Strand, rings: [Option<usize>; 2]) -> Option<Line> {
        let sectors = rings.map(|ring| match self.shapes.roles[ring?] {
            Role::Outline(sector) => Some(sector),
            _ => None,
        });
        let walls = Vec::from_iter(strand.uses.iter().rev().filter_map(|used| match self.shapes.roles[used.path] {
            Role::Wall(wall, trigger) => Some((wall, used, trigger)),
            _ => None,
        }));
        let wall = walls.first().map(|&(wall, used, _)| (wall, used));
        if wall.is_none() && sectors[0] == sectors[1] {
            return None;
        }
        let [front, back] = [0, 1].map(|face| {
            let mut walls = walls.iter().copied().filter(|(wall, used, _)| !wall.one_side || used.right == face);
            let (wall, own_trigger) =
                (walls.clone().next().map(|(wall, used, _)| (wall, used)), walls.find_map(|(.., trigger)| trigger));
            let own = strand.uses.iter().find(|used| Some(used.path) == rings[face]);
            let ruler: &Use = wall.map(|(_, used)| used).or(own).unwrap_or(&strand.uses[0]);
            let behind = rings[1 - face].map(|ring| self.shapes.roles[ring]);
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
        // An empty name asks for no texture, where the sector would give one.
        let mut named = |pick: fn(&WallEntry) -> &Name| {
            pick(wall?).as_ref().map(|name| (!name.get_ref().is_empty()).then(|| self.texture(name, TextureUse::Wall)))
        };
        let (upper, middle, lower) =
            (named(|wall| &wall.upper), named(|wall| &wall.texture).flatten(), named(|wall| &wall.lower));
        let [across, up] = wall.map_or([0.0; 2], |wall| wall.offset.0);
        let (own, offset) = (Some(self.trims[sector.0 as usize].wall), [distance + across, up]);
        let solid =
            |texture: Option<TextureId>| Side { middle: middle.or(texture).or(own), offset, ..Side::bare(sector) };
        match behind {
            Some(Role::Outline(behind)) => {
                let Trim { lintel, step, trigger, .. } = self.trims[behind.0 as usize];
                Side {
                    upper: upper.unwrap_or(lintel.or(own)),
                    middle,
                    lower: lower.unwrap_or(step.or(own)),
                    offset,
                    trigger: trigger.filter(|_| behind != sector),
                    ..Side::bare(sector)
                }
            }
            Some(Role::Hole(texture)) => solid(texture),
            _ => solid(None),
        }
    }
}

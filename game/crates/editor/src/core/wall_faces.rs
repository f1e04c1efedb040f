//! Connects the faces of a built map's lines with the wall entries that describe them, so that one face can be edited
//! alone.

use std::collections::{BTreeSet, HashMap, HashSet};

use world::{Edge, FaceId, LineId, Map, MiddleFill, Point, Side, Surface, TextureId};

use super::built_map::BuiltMap;
use super::elements::MapElement;
use super::geometry::covers;
use super::line_walls::{FROM_LAST_WALL, LineWalls, shows_through};
use super::model::{EntryId, EntryRole, MapEntry, MapModel};

/// One of the three textures of a face, in the order of [`Side::part_offsets`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WallPart {
    Upper,
    Middle,
    Lower,
}

impl WallPart {
    /// Where a face has several textures to choose from, the earliest of these is taken.
    pub const BY_PREFERENCE: [Self; 3] = [Self::Middle, Self::Lower, Self::Upper];

    /// The wall's property that names this texture.
    pub fn key(self) -> &'static str {
        match self {
            Self::Upper => "upper",
            Self::Middle => "texture",
            Self::Lower => "lower",
        }
    }

    pub fn texture(self, side: &Side) -> Option<TextureId> {
        match self {
            Self::Upper => side.upper,
            Self::Middle => side.middle,
            Self::Lower => side.lower,
        }
    }
}

/// A texture that a face shows.
#[derive(Clone, Copy, Debug)]
pub struct WallSurface {
    pub face: FaceId,
    pub part: WallPart,
    pub texture: TextureId,
    pub bottom: f64,
    pub top: f64,
    /// The texture is drawn once, as a fence is, and does not repeat vertically.
    pub is_drawn_once: bool,
}

#[derive(Clone, Copy)]
struct WallOnLine {
    id: EntryId,
    /// The only face that the wall covers. `None` if it covers both.
    only: Option<FaceId>,
}

pub struct WallFaces<'a> {
    pub built: &'a BuiltMap,
    pub map: &'a Map,
    by_edge: HashMap<Edge, FaceId>,
    /// The walls on each line, in the order of the file.
    walls: Vec<Vec<WallOnLine>>,
}

impl<'a> WallFaces<'a> {
    pub fn new(built: &'a BuiltMap) -> Self {
        let map = &built.reading.map;
        let both_faces = (0..map.lines.len() as u32).flat_map(|line| faces_of_line(LineId(line)));
        let by_edge = both_faces.map(|face| (map.edge(face), face)).collect();
        let mut faces = Self { built, map, by_edge, walls: vec![Vec::new(); map.lines.len()] };
        for (id, wall) in built.model.of_role(EntryRole::Wall) {
            let is_one_sided = wall.properties.get("one_side") == Some(&true.into());
            for edge in wall.edges() {
                for face in faces.along(edge) {
                    faces.walls[face.line().0 as usize].push(WallOnLine { id, only: is_one_sided.then_some(face) });
                }
            }
        }
        faces
    }

    /// The faces on the right of an edge, which may span several lines. A face may be the back of a solid wall.
    pub fn along(&self, edge: Edge) -> Vec<FaceId> {
        if let Some(&face) = self.by_edge.get(&edge) {
            return vec![face];
        }
        let near = self.built.grid.lines_near(edge.bounds().grown(Point::STEPS_PER_UNIT));
        let covered = near.filter(|line| covers(edge, line.edge));
        let faces = covered.map(|line| FaceId::new(line.line, line.edge.direction().dot(edge.direction()) < 0));
        BTreeSet::from_iter(faces).into_iter().collect()
    }

    /// The faces of the elements, in the elements' order: both faces of a line or wall, and the faces that are seen from
    /// inside a sector.
    pub fn of_elements(&self, elements: &[MapElement]) -> Vec<FaceId> {
        let mut of_sectors = HashMap::<u32, Vec<FaceId>>::new();
        for (face, side) in self.map.faces() {
            of_sectors.entry(side.sector.0).or_default().push(face);
        }
        let both_faces = |edge: Edge| self.along(edge).into_iter().flat_map(|face| [face, face.other()]);
        let mut faces = Vec::new();
        for &element in elements {
            match element {
                MapElement::Vertex(_) => {}
                MapElement::Line(edge) => faces.extend(both_faces(edge)),
                MapElement::Entry(id) => match self.built.sectors.binary_search(&id) {
                    Ok(sector) => faces.extend(of_sectors.remove(&(sector as u32)).unwrap_or_default()),
                    Err(_) => faces
                        .extend(self.built.model.get(id).into_iter().flat_map(MapEntry::edges).flat_map(both_faces)),
                },
            }
        }
        let mut seen = HashSet::new();
        faces.retain(|&face| self.map.sides(face).is_some() && seen.insert(face));
        faces
    }

    /// One of a face's textures. Returns `None` if the face does not show that texture.
    pub fn surface(&self, face: FaceId, part: WallPart) -> Option<WallSurface> {
        let (side, behind) = self.map.sides(face)?;
        let near = &self.map[side.sector];
        let far = behind.map_or(near, |behind| &self.map[behind.sector]);
        let is_under_sky = near.ceiling_surface == Surface::Sky && far.ceiling_surface == Surface::Sky;
        let [bottom, top] = match part {
            WallPart::Upper if far.ceiling < near.ceiling && !is_under_sky => [far.ceiling, near.ceiling],
            WallPart::Lower if far.floor > near.floor => [near.floor, far.floor],
            WallPart::Middle => [near.floor.max(far.floor), near.ceiling.min(far.ceiling)],
            _ => return None,
        };
        let is_drawn_once =
            part == WallPart::Middle && behind.is_some() && self.map[face.line()].middle == MiddleFill::Once;
        Some(WallSurface { face, part, texture: part.texture(side)?, bottom, top, is_drawn_once })
    }

    /// The textures that a face shows, in the order of [`WallPart::BY_PREFERENCE`].
    pub fn surfaces(&self, face: FaceId) -> impl Iterator<Item = WallSurface> {
        WallPart::BY_PREFERENCE.into_iter().filter_map(move |part| self.surface(face, part))
    }

    pub fn texture_name(&self, texture: TextureId) -> &'a str {
        &self.map.textures[texture.0 as usize].name
    }

    /// The wall entries that cover a face. The last one sets its appearance.
    pub fn walls_on(&self, face: FaceId) -> impl DoubleEndedIterator<Item = EntryId> {
        let walls = self.walls[face.line().0 as usize].iter();
        walls.filter(move |wall| wall.only.is_none_or(|only| only == face)).map(|wall| wall.id)
    }

    /// The wall entry that sets a face's appearance.
    pub fn wall(&self, face: FaceId) -> Option<EntryId> {
        self.walls_on(face).next_back()
    }

    /// The same as [`LineWalls::new`], without a search through all the walls.
    pub fn line_walls(&self, edge: Edge) -> LineWalls {
        let mut walls = LineWalls { face: edge, all: Vec::new(), on_face: Vec::new() };
        if let Some(&face) = self.along(edge).first() {
            walls.all.extend(self.walls[face.line().0 as usize].iter().map(|wall| wall.id));
            walls.on_face.extend(self.walls_on(face));
        }
        walls
    }

    /// Returns a wall entry that sets the appearance of this face and of no other. If there is none, one is added that
    /// leaves the map as it looks and plays.
    pub fn ensure_own_wall(&mut self, model: &mut MapModel, face: FaceId) -> EntryId {
        let has_other_face = self.map.sides(face.other()).is_some();
        let is_shared = has_other_face && self.wall(face) == self.wall(face.other());
        if let Some(id) = self.wall(face).filter(|&id| !is_shared && self.is_one_line(model, id, face)) {
            return id;
        }
        let id = self.add_wall(model, face);
        // Only a last wall with a texture makes a line opaque, so the other face's wall must come last again.
        if has_other_face && self.map[face.line()].opaque && model.value(id, "texture").is_none() {
            self.add_wall(model, face.other());
        }
        id
    }

    fn is_one_line(&self, model: &MapModel, wall: EntryId, face: FaceId) -> bool {
        let Edge { start, end } = self.map.edge(face);
        model.get(wall).is_some_and(|wall| wall.paths[0] == [start, end] || wall.paths[0] == [end, start])
    }

    /// Lays a new wall over one face, with the appearance that the face has now.
    fn add_wall(&mut self, model: &mut MapModel, face: FaceId) -> EntryId {
        let line = &self.map[face.line()];
        let below = self.wall(face);
        let last = self.walls[face.line().0 as usize].last().map(|wall| wall.id);
        let mut properties = below.and_then(|id| model.get(id)).map(|wall| wall.properties.clone()).unwrap_or_default();
        // Repeating an action would make a second trigger, and repeating `sectors` a second line.
        properties.retain(|key, _| !shows_through(key));
        let Edge { start, end } = self.map.edge(face);
        let id = model.add(MapEntry { role: EntryRole::Wall, paths: vec![vec![start, end]], properties });
        model.set(id, "one_side", line.back.is_some().then_some(true.into()));
        if let Some(last) = last.filter(|&last| Some(last) != below) {
            for key in FROM_LAST_WALL {
                model.set(id, key, model.value(last, key).cloned());
            }
            model.set(id, "blocking", Some(line.blocking.into()));
            if line.blocking && !line.opaque && line.middle == MiddleFill::Tiled {
                model.set(id, "see_through", Some(true.into()));
            }
        }
        // The built offset includes the face's distance along a longer wall or outline.
        if !below.is_some_and(|below| self.is_one_line(model, below, face))
            && let Some((side, _)) = self.map.sides(face)
        {
            model.set_pair(id, "offset", side.offset.map(|offset| offset % Point::LIMIT));
        }
        self.walls[face.line().0 as usize].push(WallOnLine { id, only: Some(face) });
        id
    }
}

fn faces_of_line(line: LineId) -> [FaceId; 2] {
    [false, true].map(|is_back| FaceId::new(line, is_back))
}

//! Finds and replaces textures, thing kinds, actions, effects and tags.

use std::collections::BTreeSet;
use std::sync::Arc;

use formats::fold_name;
use world::FaceId;

use super::built_map::BuiltMap;
use super::elements::MapElement;
use super::model::{EntryId, MapModel};
use super::wall_faces::{WallFaces, WallPart};

const FLAT_KEYS: [&str; 2] = ["floor_texture", "ceiling_texture"];
/// A sector's properties that name the textures of the walls that are seen from inside it.
const INNER_WALL_KEYS: [&str; 2] = ["wall_texture", "hole_texture"];
/// All the properties of sectors and walls that name wall textures.
const WALL_KEYS: [&str; 7] =
    ["wall_texture", "hole_texture", "step_texture", "lintel_texture", "upper", "texture", "lower"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FindKind {
    Texture,
    WallTexture,
    FloorTexture,
    CeilingTexture,
    Thing,
    Action,
    Effect,
    /// A tag, and the targets that name it.
    Tag,
}

impl FindKind {
    /// The properties to look at. Wall textures are found on the built map's faces instead.
    fn keys(self) -> &'static [&'static str] {
        match self {
            Self::Texture => &FLAT_KEYS,
            Self::WallTexture => &[],
            Self::FloorTexture => &FLAT_KEYS[..1],
            Self::CeilingTexture => &FLAT_KEYS[1..],
            Self::Thing => &["kind"],
            Self::Action => &["action"],
            Self::Effect => &["effect"],
            Self::Tag => &["tag", "target"],
        }
    }

    fn has_walls(self) -> bool {
        matches!(self, Self::Texture | Self::WallTexture)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct FindQuery {
    pub kind: FindKind,
    /// The name to find, in any letter case. A `*` stands for any text.
    pub pattern: String,
    /// The elements to look in. With `None`, the whole map is searched.
    pub within: Option<BTreeSet<MapElement>>,
}

/// One use of a name.
#[derive(Clone, Debug, PartialEq)]
pub struct Found {
    pub element: MapElement,
    /// The property that has the name. For a line, this is the property that a wall on it would have.
    pub key: &'static str,
    pub name: String,
}

/// A query, prepared for one map.
struct Search<'a> {
    faces: WallFaces<'a>,
    kind: FindKind,
    pattern: String,
    /// The entries to look at.
    entries: BTreeSet<EntryId>,
    /// The faces to look at.
    searched_faces: Vec<FaceId>,
}

impl<'a> Search<'a> {
    fn new(built: &'a BuiltMap, query: &FindQuery) -> Self {
        let faces = WallFaces::new(built);
        let mut entries = BTreeSet::new();
        let searched_faces;
        if let Some(elements) = &query.within {
            searched_faces = faces.of_elements(&Vec::from_iter(elements.iter().copied()));
            entries.extend(searched_faces.iter().flat_map(|&face| faces.walls_on(face)));
            for &element in elements {
                if let MapElement::Entry(id) = element {
                    entries.insert(id);
                }
            }
        } else {
            searched_faces = faces.map.faces().map(|(face, _)| face).collect();
            entries.extend(built.model.entries().filter(|(_, entry)| !entry.paths.is_empty()).map(|(id, _)| id));
        }
        Self { faces, kind: query.kind, pattern: fold_name(query.pattern.trim()), entries, searched_faces }
    }

    /// The value of a property if it matches, whether the entry has its own value or inherits one.
    fn matching<'m>(&self, model: &'m MapModel, id: EntryId, key: &str) -> Option<&'m str> {
        model.value(id, key)?.as_str().filter(|name| matches(&self.pattern, &fold_name(name)))
    }

    /// The matching wall textures. A texture that does not show counts only if a wall names it, as on a lift.
    fn wall_textures(&self) -> Vec<(FaceId, WallPart, &'a str)> {
        let faces = &self.faces;
        let is_match =
            Vec::from_iter(faces.map.textures.iter().map(|own| matches(&self.pattern, &fold_name(&own.name))));
        let mut found = Vec::new();
        for &face in self.searched_faces.iter().filter(|_| self.kind.has_walls()) {
            let Some((side, _)) = faces.map.sides(face) else { continue };
            for part in WallPart::BY_PREFERENCE {
                let Some(texture) = part.texture(side).filter(|texture| is_match[texture.0 as usize]) else { continue };
                if faces.surface(face, part).is_some() || self.is_named(face, part) {
                    found.push((face, part, faces.texture_name(texture)));
                }
            }
        }
        found
    }

    /// Whether a face's wall entry names one of its textures.
    fn is_named(&self, face: FaceId, part: WallPart) -> bool {
        self.faces.wall(face).is_some_and(|id| self.faces.built.model.value(id, part.key()).is_some())
    }

    /// Whether a face has a texture from one of the [`INNER_WALL_KEYS`] of a searched sector.
    fn follows_searched_sector(&self, face: FaceId, part: WallPart) -> bool {
        let built = self.faces.built;
        let Some((side, behind)) = self.faces.map.sides(face) else { return false };
        let key = if part == WallPart::Upper { "lintel_texture" } else { "step_texture" };
        let is_from_behind =
            behind.is_some_and(|behind| built.model.value(built.sector_entry(behind.sector), key).is_some());
        self.entries.contains(&built.sector_entry(side.sector)) && !self.is_named(face, part) && !is_from_behind
    }

    fn results(&self) -> Vec<Found> {
        let mut found = Vec::new();
        for &id in &self.entries {
            for &key in self.kind.keys() {
                if let Some(name) = self.matching(&self.faces.built.model, id, key) {
                    found.push(Found { element: MapElement::Entry(id), key, name: name.into() });
                }
            }
        }
        for (face, part, name) in self.wall_textures() {
            found.push(Found {
                element: MapElement::Line(self.faces.map.edge(face)),
                key: part.key(),
                name: fold_name(name),
            });
        }
        found
    }

    fn rename(&self, model: &mut MapModel, id: EntryId, keys: &[&str], name: &str) {
        for key in keys {
            if self.matching(model, id, key).is_some_and(|old| old != name) {
                model.set(id, key, Some(name.into()));
            }
        }
    }

    /// Renames wherever the name is written. Styles and defaults come first, so that sectors go on inheriting from them.
    fn replace_everywhere(&self, model: &mut MapModel, name: &str) {
        let wall_keys: &[&str] = if self.kind.has_walls() { &WALL_KEYS } else { &[] };
        let keys = [self.kind.keys(), wall_keys].concat();
        for (key, value) in Arc::make_mut(&mut model.styles).values_mut().flatten() {
            if keys.contains(&key.as_str()) && value.as_str().is_some_and(|old| matches(&self.pattern, &fold_name(old)))
            {
                *value = name.into();
            }
        }
        let shared = self.faces.built.model.entries().filter(|(_, entry)| entry.paths.is_empty()).map(|(id, _)| id);
        for id in shared.chain(self.entries.iter().copied()) {
            self.rename(model, id, &keys, name);
        }
    }

    fn replace_within(&mut self, model: &mut MapModel, name: &str) {
        for &id in &self.entries {
            self.rename(model, id, self.kind.keys(), name);
            if self.kind.has_walls() {
                self.rename(model, id, &INNER_WALL_KEYS, name);
            }
        }
        let mut on_faces = self.wall_textures();
        on_faces.retain(|&(face, part, _)| !self.follows_searched_sector(face, part));
        for (face, part, _) in on_faces {
            let id = self.faces.ensure_own_wall(model, face);
            model.set(id, part.key(), Some(name.into()));
        }
        if self.kind == FindKind::Tag {
            self.follow_renamed_tags(model, name);
        }
    }

    /// Renames the targets, anywhere in the map, whose tag nothing has any more.
    fn follow_renamed_tags(&self, model: &mut MapModel, name: &str) {
        let before = &self.faces.built.model;
        let [old_tags, new_tags] =
            [before, model].map(|model| BTreeSet::from_iter(model.tags().into_iter().map(fold_name)));
        for (id, entry) in before.entries() {
            if entry
                .text("target")
                .map(fold_name)
                .is_some_and(|tag| old_tags.contains(&tag) && !new_tags.contains(&tag))
            {
                model.set(id, "target", Some(name.into()));
            }
        }
    }
}

/// Whether a name fits a pattern in which `*` stands for any text. An empty name means "none", and fits nothing.
fn matches(pattern: &str, name: &str) -> bool {
    let Some((head, others)) = pattern.split_once('*') else { return !name.is_empty() && pattern == name };
    let (middle, tail) = others.rsplit_once('*').unwrap_or(("", others));
    let between = name.strip_prefix(head).and_then(|rest| rest.strip_suffix(tail)).filter(|_| !name.is_empty());
    between.and_then(|rest| middle.split('*').try_fold(rest, |rest, piece| Some(rest.split_once(piece)?.1))).is_some()
}

/// Lists the uses of a name. Values that come from a style or from the defaults count.
pub fn find(built: &BuiltMap, query: &FindQuery) -> Vec<Found> {
    Search::new(built, query).results()
}

/// Replaces what [`find`] finds with `name`, and returns the number of uses.
pub fn replace(model: &mut MapModel, built: &BuiltMap, query: &FindQuery, name: &str) -> Result<usize, &'static str> {
    let name = name.trim();
    if name.is_empty() {
        return Err("Type the name to replace it with");
    }
    let mut search = Search::new(built, query);
    let count = search.results().len();
    if count == 0 {
        return Err("Nothing was found to replace");
    }
    match query.within {
        None => search.replace_everywhere(model, name),
        Some(_) => search.replace_within(model, name),
    }
    Ok(count)
}

/// The query for everything that is like an element: a thing's kind, a sector's floor texture, or a line's action or
/// else its texture. With `part`, a line is matched by that texture.
pub fn query_for_same(built: &BuiltMap, element: MapElement, part: Option<WallPart>) -> Option<FindQuery> {
    let model = &built.model;
    let query = |kind: FindKind, name: &str| FindQuery { kind, pattern: name.into(), within: None };
    let by_property = |id: EntryId, kind: FindKind| Some(query(kind, model.value(id, kind.keys()[0])?.as_str()?));
    if let MapElement::Entry(id) = element
        && let Some(query) = by_property(id, FindKind::Thing).or_else(|| by_property(id, FindKind::FloorTexture))
    {
        return Some(query);
    }
    let faces = WallFaces::new(built);
    let own_faces = faces.of_elements(&[element]);
    let mut walls = own_faces.iter().flat_map(|&face| faces.walls_on(face));
    let by_action = walls.find_map(|id| by_property(id, FindKind::Action)).filter(|_| part.is_none());
    let mut surfaces = own_faces.iter().flat_map(|&face| faces.surfaces(face));
    let surface = surfaces.find(|surface| part.is_none_or(|part| part == surface.part));
    by_action.or_else(|| Some(query(FindKind::WallTexture, faces.texture_name(surface?.texture))))
}

//! A map's TOML entries as data. Copies of a model share their entries, so copying is cheap and changes are easy to
//! find.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use formats::fold_name;
use toml::Value;
use world::{Edge, Point};

use super::geometry::{covers, edges, points_within};

/// The values that a thing's `skills` property may hold, in the order of [`world::Tier`].
pub const SKILLS: [&str; 3] = ["easy", "normal", "hard"];

pub type Properties = BTreeMap<String, Value>;

/// Identifies an entry. Entries with the same role are written to the file in the order of their ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct EntryId(u32);

impl EntryId {
    pub const HEADER: Self = Self(0);
    pub const DEFAULTS: Self = Self(1);
    pub const START: Self = Self(2);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum EntryRole {
    /// The properties before the file's first table.
    Header,
    Defaults,
    Start,
    Sector,
    Wall,
    Thing,
}

#[derive(Clone, Debug, PartialEq)]
pub struct MapEntry {
    pub role: EntryRole,
    /// A sector's outline followed by its holes, a wall's points, or the single position of a thing or the player
    /// start.
    pub paths: Vec<Vec<Point>>,
    /// All the entry's properties other than its geometry.
    pub properties: Properties,
}

/// Converts a number to TOML. A whole number is written without a fraction.
pub fn number_value(value: f64) -> Value {
    if value.fract() == 0.0 { Value::Integer(value as i64) } else { Value::Float(value) }
}

impl MapEntry {
    pub fn new<'a>(
        role: EntryRole,
        points: Vec<Point>,
        properties: impl IntoIterator<Item = (&'a str, Value)>,
    ) -> Self {
        Self {
            role,
            paths: vec![points],
            properties: properties.into_iter().map(|(key, value)| (key.to_owned(), value)).collect(),
        }
    }

    pub fn points(&self) -> impl Iterator<Item = Point> {
        self.paths.iter().flatten().copied()
    }

    /// The position of a thing or of the player start. Other entries have none.
    pub fn position(&self) -> Option<Point> {
        self.points().next().filter(|_| matches!(self.role, EntryRole::Thing | EntryRole::Start))
    }

    pub fn edges(&self) -> impl Iterator<Item = Edge> {
        self.paths.iter().flat_map(|path| edges(path, self.role == EntryRole::Sector))
    }

    /// Whether this wall lies on the right side of `face`. A wall with `one_side` covers only its own right side.
    pub(super) fn covers_face(&self, face: Edge) -> bool {
        let is_one_sided = self.properties.get("one_side") == Some(&Value::Boolean(true));
        self.edges().any(|edge| covers(edge, face) && (!is_one_sided || edge.direction().dot(face.direction()) > 0))
    }

    /// The names in a wall's `sectors`. An empty name means no sector, and is left out.
    pub(super) fn sector_names(&self) -> impl Iterator<Item = &str> {
        let names = self.properties.get("sectors").and_then(Value::as_array);
        names.into_iter().flatten().filter_map(Value::as_str).filter(|name| !name.is_empty())
    }

    pub fn text(&self, key: &str) -> Option<&str> {
        self.properties.get(key)?.as_str()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StyleName {
    /// The name as the mapper wrote it.
    pub written: String,
    /// The style's name in the file that was opened. `None` for a new style.
    pub in_file: Option<String>,
}

#[derive(Clone, Debug, Default)]
pub struct MapModel {
    pub(super) entries: BTreeMap<EntryId, Arc<MapEntry>>,
    /// The sector styles, by case-folded name.
    pub styles: Arc<BTreeMap<String, Properties>>,
    /// The names of the styles, with the same keys as `styles`.
    pub style_names: Arc<BTreeMap<String, StyleName>>,
    /// The number of ids given out. An id is never reused, so a new entry is never mistaken for one that the file had.
    added: u32,
}

impl PartialEq for MapModel {
    fn eq(&self, other: &Self) -> bool {
        let are_same = |(ours, theirs): (&Arc<MapEntry>, &Arc<MapEntry>)| Arc::ptr_eq(ours, theirs) || ours == theirs;
        self.entries.keys().eq(other.entries.keys())
            && self.entries.values().zip(other.entries.values()).all(are_same)
            && self.styles == other.styles
            && self.style_names == other.style_names
    }
}

impl MapModel {
    pub fn get(&self, id: EntryId) -> Option<&MapEntry> {
        self.entries.get(&id).map(Arc::as_ref)
    }

    pub fn entries(&self) -> impl DoubleEndedIterator<Item = (EntryId, &MapEntry)> {
        self.entries.iter().map(|(&id, entry)| (id, entry.as_ref()))
    }

    pub fn of_role(&self, role: EntryRole) -> impl DoubleEndedIterator<Item = (EntryId, &MapEntry)> {
        self.entries().filter(move |(_, entry)| entry.role == role)
    }

    /// Adds an entry. A map has only one header, one set of defaults and one player start, so a new one replaces the
    /// old.
    pub fn add(&mut self, entry: MapEntry) -> EntryId {
        let id = match entry.role {
            EntryRole::Header => EntryId::HEADER,
            EntryRole::Defaults => EntryId::DEFAULTS,
            EntryRole::Start => EntryId::START,
            _ => {
                self.added += 1;
                EntryId(EntryId::START.0 + self.added)
            }
        };
        self.entries.insert(id, Arc::new(entry));
        id
    }

    pub fn remove(&mut self, id: EntryId) {
        self.entries.remove(&id);
    }

    pub fn change(&mut self, id: EntryId, change: impl FnOnce(&mut MapEntry)) {
        if let Some(entry) = self.entries.get_mut(&id) {
            change(Arc::make_mut(entry));
        }
    }

    /// Sets a property, or removes it if `value` is `None`.
    pub fn set(&mut self, id: EntryId, key: &str, value: Option<Value>) {
        self.change(id, |entry| match value {
            Some(value) => drop(entry.properties.insert(key.to_owned(), value)),
            None => drop(entry.properties.remove(key)),
        });
    }

    /// The value of a property. A sector without its own value inherits one from its style, or else from the map's
    /// defaults.
    pub fn value(&self, id: EntryId, key: &str) -> Option<&Value> {
        let entry = self.get(id)?;
        let style = || self.styles.get(&fold_name(entry.text("style")?))?.get(key);
        let inherited = || {
            style()
                .or_else(|| self.get(EntryId::DEFAULTS)?.properties.get(key))
                .filter(|_| entry.role == EntryRole::Sector)
        };
        entry.properties.get(key).or_else(inherited)
    }

    /// The value of a numeric property, or the map format's default if it is not set.
    pub fn number(&self, id: EntryId, key: &str) -> f64 {
        self.value(id, key).and_then(as_number).unwrap_or(match key {
            "ceiling" => formats::DEFAULT_CEILING,
            "light" => formats::DEFAULT_LIGHT.into(),
            _ => 0.0,
        })
    }

    pub fn pair(&self, id: EntryId, key: &str) -> [f64; 2] {
        [0, 1].map(|axis| self.value(id, key).and_then(|pair| as_number(pair.get(axis)?)).unwrap_or_default())
    }

    /// Sets a numeric property, limited to its valid range. A floor cannot rise above its ceiling, nor a ceiling sink
    /// below its floor.
    pub fn set_number(&mut self, id: EntryId, key: &str, amount: f64) {
        let amount = match key {
            "floor" => amount.min(self.number(id, "ceiling")),
            "ceiling" => amount.max(self.number(id, "floor")),
            "light" => amount.round().clamp(0.0, 255.0),
            "angle" => amount.rem_euclid(360.0),
            _ => amount,
        };
        self.set(id, key, Some(number_value(amount.clamp(-Point::LIMIT, Point::LIMIT))));
    }

    pub fn set_pair(&mut self, id: EntryId, key: &str, pair: [f64; 2]) {
        let value = Value::Array(pair.map(|along| number_value(along.clamp(-Point::LIMIT, Point::LIMIT))).into());
        self.set(id, key, Some(value).filter(|_| pair != [0.0; 2]));
    }

    /// Gives each sector any required texture that it lacks. The texture comes from another sector, or else from the
    /// built-in game.
    pub fn fill_missing_textures(&mut self) {
        let sectors = Vec::from_iter(self.of_role(EntryRole::Sector).map(|(id, _)| id));
        for (key, usual) in [("wall_texture", "marble"), ("floor_texture", "tiles"), ("ceiling_texture", "coffers")] {
            let texture =
                sectors.iter().rev().find_map(|&id| self.value(id, key)).cloned().unwrap_or_else(|| usual.into());
            for &id in &sectors {
                if self.value(id, key).is_none() {
                    self.set(id, key, Some(texture.clone()));
                }
            }
        }
    }

    /// The corners of all sectors and walls.
    pub fn vertices(&self) -> BTreeSet<Point> {
        self.entries().filter(|(_, entry)| entry.position().is_none()).flat_map(|(_, entry)| entry.points()).collect()
    }

    pub fn tags(&self) -> BTreeSet<&str> {
        self.entries().filter_map(|(_, entry)| entry.text("tag")).collect()
    }

    /// Returns an entry's tag, after giving the entry a new tag if it has none.
    pub fn ensure_tag(&mut self, id: EntryId) -> String {
        let taken = BTreeSet::from_iter(self.tags().into_iter().map(fold_name));
        let fresh = || (1..).map(|count| format!("tag-{count}")).find(|tag| !taken.contains(tag));
        let tag = self.get(id).and_then(|entry| entry.text("tag")).map(String::from).or_else(fresh).unwrap_or_default();
        self.set(id, "tag", Some(tag.clone().into()));
        tag
    }

    /// The wall entry that sets a face's appearance, if there is one.
    pub fn wall_on(&self, face: Edge) -> Option<EntryId> {
        self.of_role(EntryRole::Wall).rfind(|(_, wall)| wall.covers_face(face)).map(|(id, _)| id)
    }

    /// Like [`Self::wall_on`], but adds a wall entry if there is none.
    pub fn ensure_wall_on(&mut self, face: Edge) -> EntryId {
        self.wall_on(face).unwrap_or_else(|| self.add(MapEntry::new(EntryRole::Wall, vec![face.start, face.end], [])))
    }

    /// Rewrites the paths of sectors and walls. `new` gets a path and whether it is closed, and returns `None` to keep
    /// it. Repeated points are removed, and so is any hole or entry with too few points left.
    pub(super) fn rewrite_paths(&mut self, mut new: impl FnMut(&[Point], bool) -> Option<Vec<Point>>) {
        self.entries.retain(|_, entry| {
            let is_ring = entry.role == EntryRole::Sector;
            for index in (0..entry.paths.len()).rev() {
                if entry.position().is_some() {
                    continue;
                }
                let Some(mut path) = new(&entry.paths[index], is_ring) else { continue };
                path.dedup();
                if is_ring && path.len() > 1 && path.first() == path.last() {
                    path.pop();
                }
                let min_points = if is_ring { 3 } else { 2 };
                if path.len() >= min_points {
                    Arc::make_mut(entry).paths[index] = path;
                } else if index == 0 {
                    return false;
                } else {
                    Arc::make_mut(entry).paths.remove(index);
                }
            }
            true
        });
    }

    /// Makes each point a corner of every edge that it lies on, among the edges that `is_wanted` accepts.
    pub(super) fn insert_vertices(&mut self, points: &BTreeSet<Point>, is_wanted: impl Fn(Edge) -> bool) {
        self.rewrite_paths(|path, is_ring| {
            let within = |edge: Edge| if is_wanted(edge) { points_within(edge, points) } else { Vec::new() };
            edges(path, is_ring).any(|edge| !within(edge).is_empty()).then(|| {
                let pinned = edges(path, is_ring).flat_map(|edge| [edge.start].into_iter().chain(within(edge)));
                pinned.chain(path.last().copied().filter(|_| !is_ring)).collect()
            })
        });
    }
}

pub fn as_number(value: &Value) -> Option<f64> {
    value.as_float().or(value.as_integer().map(|whole| whole as f64))
}

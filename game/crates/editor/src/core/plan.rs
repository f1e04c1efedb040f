//! A map's TOML entries as data. Copies share their items, so a copy is cheap and a change is easy to find.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use formats::fold;
use toml::Value;
use world::{Edge, Point};

use super::geometry::{covers, edges, points_within};

/// What a thing's `skills` may hold, in the order of [`world::Tier`].
pub const SKILLS: [&str; 3] = ["easy", "normal", "hard"];

pub type Keys = BTreeMap<String, Value>;

/// Items of one role are written in the order of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ItemId(u32);

impl ItemId {
    pub const HEAD: Self = Self(0);
    pub const DEFAULTS: Self = Self(1);
    pub const START: Self = Self(2);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    /// The keys before the first table.
    Head,
    Defaults,
    Start,
    Sector,
    Wall,
    Thing,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Item {
    pub role: Role,
    /// Its points and then its holes; or the one place where it stands.
    pub paths: Vec<Vec<Point>>,
    /// All its other keys.
    pub keys: Keys,
}

/// As a person would write it: with no fraction if it has none.
pub fn number(value: f64) -> Value {
    if value.fract() == 0.0 { Value::Integer(value as i64) } else { Value::Float(value) }
}

impl Item {
    pub fn new<'a>(role: Role, points: Vec<Point>, keys: impl IntoIterator<Item = (&'a str, Value)>) -> Self {
        Self { role, paths: vec![points], keys: keys.into_iter().map(|(key, value)| (key.to_owned(), value)).collect() }
    }

    pub fn points(&self) -> impl Iterator<Item = Point> {
        self.paths.iter().flatten().copied()
    }

    /// Of a thing or the start.
    pub fn place(&self) -> Option<Point> {
        self.points().next().filter(|_| matches!(self.role, Role::Thing | Role::Start))
    }

    pub fn edges(&self) -> impl Iterator<Item = Edge> {
        self.paths.iter().flat_map(|path| edges(path, self.role == Role::Sector))
    }

    pub fn text(&self, key: &str) -> Option<&str> {
        self.keys.get(key)?.as_str()
    }
}

#[derive(Clone, Debug, Default)]
pub struct Plan {
    pub(super) items: BTreeMap<ItemId, Arc<Item>>,
    /// By folded name. They are not edited.
    pub styles: Arc<BTreeMap<String, Keys>>,
    /// No number is used twice, so an item can always be told from the one that the file had.
    added: u32,
}

impl PartialEq for Plan {
    fn eq(&self, other: &Self) -> bool {
        let are_same = |(ours, theirs): (&Arc<Item>, &Arc<Item>)| Arc::ptr_eq(ours, theirs) || ours == theirs;
        self.items.keys().eq(other.items.keys()) && self.items.values().zip(other.items.values()).all(are_same)
    }
}

impl Plan {
    pub fn get(&self, id: ItemId) -> Option<&Item> {
        self.items.get(&id).map(Arc::as_ref)
    }

    pub fn items(&self) -> impl DoubleEndedIterator<Item = (ItemId, &Item)> {
        self.items.iter().map(|(&id, item)| (id, item.as_ref()))
    }

    pub fn of_role(&self, role: Role) -> impl DoubleEndedIterator<Item = (ItemId, &Item)> {
        self.items().filter(move |(_, item)| item.role == role)
    }

    /// There is only one head, defaults and start, so another takes its place.
    pub fn add(&mut self, item: Item) -> ItemId {
        let id = match item.role {
            Role::Head => ItemId::HEAD,
            Role::Defaults => ItemId::DEFAULTS,
            Role::Start => ItemId::START,
            _ => {
                self.added += 1;
                ItemId(ItemId::START.0 + self.added)
            }
        };
        self.items.insert(id, Arc::new(item));
        id
    }

    pub fn remove(&mut self, id: ItemId) {
        self.items.remove(&id);
    }

    pub fn change(&mut self, id: ItemId, change: impl FnOnce(&mut Item)) {
        if let Some(item) = self.items.get_mut(&id) {
            change(Arc::make_mut(item));
        }
    }

    /// With no value, the key is removed.
    pub fn set(&mut self, id: ItemId, key: &str, value: Option<Value>) {
        self.change(id, |item| match value {
            Some(value) => drop(item.keys.insert(key.to_owned(), value)),
            None => drop(item.keys.remove(key)),
        });
    }

    /// Its own, or for a sector its style's or the default.
    pub fn value(&self, id: ItemId, key: &str) -> Option<&Value> {
        let item = self.get(id)?;
        let style = || self.styles.get(&fold(item.text("style")?))?.get(key);
        let inherited =
            || style().or_else(|| self.get(ItemId::DEFAULTS)?.keys.get(key)).filter(|_| item.role == Role::Sector);
        item.keys.get(key).or_else(inherited)
    }

    /// A number, or what the format takes it to be.
    pub fn amount(&self, id: ItemId, key: &str) -> f64 {
        self.value(id, key).and_then(as_number).unwrap_or(match key {
            "ceiling" => formats::DEFAULT_CEILING,
            "light" => formats::DEFAULT_LIGHT.into(),
            _ => 0.0,
        })
    }

    pub fn pair(&self, id: ItemId, key: &str) -> [f64; 2] {
        [0, 1].map(|axis| self.value(id, key).and_then(|pair| as_number(pair.get(axis)?)).unwrap_or_default())
    }

    /// Within what the key can hold. A floor and its ceiling stop at each other.
    pub fn set_amount(&mut self, id: ItemId, key: &str, amount: f64) {
        let amount = match key {
            "floor" => amount.min(self.amount(id, "ceiling")),
            "ceiling" => amount.max(self.amount(id, "floor")),
            "light" => amount.round().clamp(0.0, 255.0),
            "angle" => amount.rem_euclid(360.0),
            _ => amount,
        };
        self.set(id, key, Some(number(amount.clamp(-Point::LIMIT, Point::LIMIT))));
    }

    pub fn set_pair(&mut self, id: ItemId, key: &str, pair: [f64; 2]) {
        let value = Value::Array(pair.map(|along| number(along.clamp(-Point::LIMIT, Point::LIMIT))).into());
        self.set(id, key, Some(value).filter(|_| pair != [0.0; 2]));
    }

    /// Gives each sector the textures that it must have and lacks: another sector's, or the built-in game's.
    pub fn furnish(&mut self) {
        let sectors = Vec::from_iter(self.of_role(Role::Sector).map(|(id, _)| id));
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

    /// The corners of its sectors and walls.
    pub fn vertices(&self) -> BTreeSet<Point> {
        self.items().filter(|(_, item)| item.place().is_none()).flat_map(|(_, item)| item.points()).collect()
    }

    pub fn tags(&self) -> BTreeSet<&str> {
        self.items().filter_map(|(_, item)| item.text("tag")).collect()
    }

    /// Gives it a new one if it has none.
    pub fn tag(&mut self, id: ItemId) -> String {
        let taken = BTreeSet::from_iter(self.tags().into_iter().map(fold));
        let fresh = || (1..).map(|count| format!("tag-{count}")).find(|tag| !taken.contains(tag));
        let tag = self.get(id).and_then(|item| item.text("tag")).map(String::from).or_else(fresh).unwrap_or_default();
        self.set(id, "tag", Some(tag.clone().into()));
        tag
    }

    /// The wall entry that decides how a face looks, if any does.
    pub fn wall_on(&self, face: Edge) -> Option<ItemId> {
        let is_on_it = |item: &Item| {
            let is_one_sided = item.keys.get("one_side") == Some(&Value::Boolean(true));
            item.edges().any(|edge| covers(edge, face) && (!is_one_sided || edge.direction().dot(face.direction()) > 0))
        };
        self.of_role(Role::Wall).rfind(|(_, item)| is_on_it(item)).map(|(id, _)| id)
    }

    /// Likewise, made if there is none.
    pub fn wall_for(&mut self, face: Edge) -> ItemId {
        self.wall_on(face).unwrap_or_else(|| self.add(Item::new(Role::Wall, vec![face.start, face.end], [])))
    }

    /// Rewrites the paths of sectors and walls. Repeated points go, and so does whatever has too few left.
    pub(super) fn reshape(&mut self, mut new: impl FnMut(&[Point], bool) -> Option<Vec<Point>>) {
        self.items.retain(|_, item| {
            let is_ring = item.role == Role::Sector;
            for place in (0..item.paths.len()).rev() {
                let Some(mut path) = item.place().is_none().then(|| new(&item.paths[place], is_ring)).flatten() else {
                    continue;
                };
                path.dedup();
                if is_ring && path.len() > 1 && path.first() == path.last() {
                    path.pop();
                }
                match path.len() > 1 + usize::from(is_ring) {
                    true => Arc::make_mut(item).paths[place] = path,
                    false if place == 0 => return false,
                    false => drop(Arc::make_mut(item).paths.remove(place)),
                }
            }
            true
        });
    }

    /// Makes each of these points a corner of every wanted edge that it lies on.
    pub(super) fn pin(&mut self, points: &BTreeSet<Point>, is_wanted: impl Fn(Edge) -> bool) {
        self.reshape(|path, is_ring| {
            let within = |edge: Edge| if is_wanted(edge) { points_within(edge, points) } else { Vec::new() };
            edges(path, is_ring).any(|edge| !within(edge).is_empty()).then(|| {
                let pinned = edges(path, is_ring).flat_map(|edge| [edge.start].into_iter().chain(within(edge)));
                pinned.chain(path.last().copied().filter(|_| !is_ring)).collect()
            })
        });
    }
}

pub(super) fn as_number(value: &Value) -> Option<f64> {
    value.as_float().or(value.as_integer().map(|whole| whole as f64))
}

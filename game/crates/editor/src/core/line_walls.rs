//! Several wall entries can lie on one line, as they do after one side's texture has been fitted. This module finds the
//! wall that holds each of the line's properties, by the map reader's rules.

use toml::Value;
use world::Edge;

use super::geometry::covers;
use super::model::{EntryId, EntryRole, MapEntry, MapModel};

/// A line has each of these flags if any of its walls has it.
const LINE_FLAGS: [&str; 6] =
    ["blocks_players", "blocks_monsters", "blocks_land_monsters", "blocks_sound", "passes_use", "secret"];
/// The properties that go with an action, and so are best kept on one wall.
const ACTION_KEYS: [&str; 4] = ["action", "target", "tag", "directed"];
/// The other properties that a line takes from whichever wall has them.
const FROM_ANY_WALL: [&str; 4] = ["automap", "two_sided", "extra_flags", "sectors"];
/// The properties that a line takes only from the last of its walls.
pub(super) const FROM_LAST_WALL: [&str; 6] =
    ["tiled", "blocking", "see_through", "scroll", "upper_unpegged", "lower_unpegged"];

/// Whether a property still counts when another wall is laid over the wall that has it.
pub(super) fn shows_through(key: &str) -> bool {
    ACTION_KEYS.contains(&key) || LINE_FLAGS.contains(&key) || FROM_ANY_WALL.contains(&key)
}

/// The walls on one line, seen from one of its faces.
pub struct LineWalls {
    pub(super) face: Edge,
    /// All the walls on the line, in the order of the file.
    pub(super) all: Vec<EntryId>,
    /// The walls that cover `face`, in the order of the file.
    pub(super) on_face: Vec<EntryId>,
}

impl LineWalls {
    pub fn new(model: &MapModel, face: Edge) -> Self {
        let mut walls = Self { face, all: Vec::new(), on_face: Vec::new() };
        for (id, wall) in model.of_role(EntryRole::Wall) {
            if wall.edges().any(|edge| covers(edge, face)) {
                walls.all.push(id);
                if wall.covers_face(face) {
                    walls.on_face.push(id);
                }
            }
        }
        walls
    }

    /// The wall from which the face gets a property, or to which a new value belongs. `None` if that takes a new wall.
    pub fn holder(&self, model: &MapModel, key: &str) -> Option<EntryId> {
        let top = self.on_face.last().copied();
        let is_doom_map = model.came_from_wad();
        // Each face has its own action, except in a Doom map.
        let action_walls = if is_doom_map { &self.all } else { &self.on_face };
        let action_wall = || ACTION_KEYS.iter().find_map(|key| last_with(model, action_walls, key)).or(top);
        match key {
            "target" if is_doom_map => last_with(model, &self.all, key).or_else(action_wall),
            "action" | "target" => action_wall(),
            "tag" | "directed" => last_with(model, &self.all, key).or_else(action_wall),
            _ if FROM_LAST_WALL.contains(&key) && !is_doom_map => self.all.last().copied(),
            _ if FROM_LAST_WALL.contains(&key) => self.all.iter().copied().rfind(|&id| has(model, id, key)).or(top),
            "two_sided" => self.all.iter().copied().rfind(|&id| has(model, id, key)).or(top),
            _ if shows_through(key) => last_with(model, &self.all, key).or(top),
            _ => top,
        }
    }

    /// Like [`Self::holder`], but adds a wall if there is none.
    pub fn ensure_holder(&self, model: &mut MapModel, key: &str) -> EntryId {
        let new_wall = || MapEntry::new(EntryRole::Wall, vec![self.face.start, self.face.end], []);
        self.holder(model, key).unwrap_or_else(|| model.add(new_wall()))
    }

    /// The walls on which to set a property so that it counts. To clear a line's flag, every wall must lose it.
    pub fn walls_to_change(&self, model: &mut MapModel, key: &str) -> Vec<EntryId> {
        let is_flagged = |id: &EntryId| LINE_FLAGS.contains(&key) && has(model, *id, key);
        let flagged = Vec::from_iter(self.all.iter().copied().filter(is_flagged));
        if flagged.is_empty() { vec![self.ensure_holder(model, key)] } else { flagged }
    }

    /// Whether one of the walls decides which side of the line is its front.
    pub(super) fn is_directed(&self, model: &MapModel) -> bool {
        model.came_from_wad() || ["directed", "tag"].iter().any(|key| last_with(model, &self.all, key).is_some())
    }
}

fn has(model: &MapModel, wall: EntryId, key: &str) -> bool {
    model.value(wall, key).is_some()
}

/// The last of the walls that has a value for a property. A flag that is `false` does not count.
fn last_with(model: &MapModel, walls: &[EntryId], key: &str) -> Option<EntryId> {
    walls.iter().copied().rfind(|&id| model.value(id, key).is_some_and(|value| *value != Value::Boolean(false)))
}

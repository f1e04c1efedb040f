//! Test helpers: documents to edit, and an in-memory disk.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::rc::{Rc, Weak};

use pilaster_editor::core::{
    Disk, Document, EntryId, Lock, MapElement, MapModel, Transform, TransformSet, draw, rectangle,
};
use world::{Edge, Map, Point};

pub const HEADER: &str =
    "start.at = [8, 8]\ndefaults = { wall_texture = 'a', floor_texture = 'b', ceiling_texture = 'c' }\n";

#[derive(Default)]
pub struct MemoryDisk {
    pub files: RefCell<BTreeMap<PathBuf, Vec<u8>>>,
    locks: RefCell<BTreeMap<PathBuf, Weak<()>>>,
}

impl Disk for MemoryDisk {
    fn read(&self, path: &Path) -> Result<Option<Vec<u8>>, String> {
        Ok(self.files.borrow().get(path).cloned())
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> Result<(), String> {
        self.files.borrow_mut().insert(path.into(), bytes.into());
        Ok(())
    }

    fn remove(&self, path: &Path) {
        self.files.borrow_mut().remove(path);
    }

    fn lock(&self, path: &Path) -> Result<Option<Lock>, String> {
        if self.locks.borrow().get(path).is_some_and(|lock| lock.strong_count() > 0) {
            return Ok(None);
        }
        let lock = Rc::new(());
        self.locks.borrow_mut().insert(path.into(), Rc::downgrade(&lock));
        Ok(Some(Box::new(lock)))
    }
}

pub fn open(text: &str) -> Document {
    Document::from_text(Path::new("a.toml"), text.as_bytes()).unwrap()
}

pub fn at([x, y]: [i32; 2]) -> Point {
    Point::from_units([x.into(), y.into()])
}

pub fn draw_path(document: &mut Document, points: &[Point], is_closed: bool) -> Result<Vec<EntryId>, &'static str> {
    let built = document.build_map().unwrap();
    draw(&mut document.model, &built, points, is_closed)
}

pub fn draw_room(document: &mut Document, from: [i32; 2], to: [i32; 2]) -> Vec<EntryId> {
    draw_path(document, &rectangle(at(from), at(to)), true).unwrap()
}

/// The floor height at each position. Asserts that the game reads the map without any problem.
pub fn floors<const COUNT: usize>(document: &Document, places: [[i32; 2]; COUNT]) -> [Option<f64>; COUNT] {
    let built = document.build_map().unwrap();
    assert!(built.reading.findings.is_empty(), "{:?}\n{}", built.reading.findings, document.text());
    places.map(|place| built.sector_at(at(place)).map(|id| document.model.number(id, "floor")))
}

/// The model with the elements rotated. Returns `None` if the editor refuses that.
pub fn rotated(model: &MapModel, elements: &BTreeSet<MapElement>, degrees: f64) -> Option<MapModel> {
    let result = TransformSet::new(model, elements)?.apply(Transform { degrees, ..Transform::IDENTITY }, true);
    Some(result.ok()?.model)
}

pub fn edge(start: [i32; 2], end: [i32; 2]) -> Edge {
    Edge { start: at(start), end: at(end) }
}

/// The map that the game reads. Asserts that it does so without any problem.
pub fn sound_map(document: &Document) -> Map {
    let reading = document.build_map().unwrap().reading;
    assert!(reading.findings.is_empty(), "{:?}\n{}", reading.findings, document.text());
    reading.map
}

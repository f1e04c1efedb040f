//! A document to work on, and a disk in memory.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::{Rc, Weak};

use pilaster_editor::core::{Disk, Document, ItemId, Lock, draw, rectangle};
use world::Point;

pub const HEAD: &str =
    "start.at = [8, 8]\ndefaults = { wall_texture = 'a', floor_texture = 'b', ceiling_texture = 'c' }\n";

#[derive(Default)]
pub struct Memory(pub RefCell<BTreeMap<PathBuf, Vec<u8>>>, RefCell<BTreeMap<PathBuf, Weak<()>>>);

impl Disk for Memory {
    fn read(&self, path: &Path) -> Result<Option<Vec<u8>>, String> {
        Ok(self.0.borrow().get(path).cloned())
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> Result<(), String> {
        self.0.borrow_mut().insert(path.into(), bytes.into());
        Ok(())
    }

    fn remove(&self, path: &Path) {
        self.0.borrow_mut().remove(path);
    }

    fn lock(&self, path: &Path) -> Result<Option<Lock>, String> {
        if self.1.borrow().get(path).is_some_and(|lock| lock.strong_count() > 0) {
            return Ok(None);
        }
        let lock = Rc::new(());
        self.1.borrow_mut().insert(path.into(), Rc::downgrade(&lock));
        Ok(Some(Box::new(lock)))
    }
}

pub fn open(text: &str) -> Document {
    Document::unsaved(Path::new("a.toml"), text.as_bytes()).unwrap()
}

pub fn at([x, y]: [i32; 2]) -> Point {
    Point::from_units([x.into(), y.into()])
}

pub fn lines(document: &mut Document, points: &[Point], is_closed: bool) -> Result<Vec<ItemId>, &'static str> {
    let survey = document.survey().unwrap();
    draw(&mut document.plan, &survey, points, is_closed)
}

pub fn room(document: &mut Document, from: [i32; 2], to: [i32; 2]) -> Vec<ItemId> {
    lines(document, &rectangle(at(from), at(to)), true).unwrap()
}

/// The floor at each place, once the game has read the map and found no fault.
pub fn floors<const COUNT: usize>(document: &Document, places: [[i32; 2]; COUNT]) -> [Option<f64>; COUNT] {
    let survey = document.survey().unwrap();
    assert!(survey.reading.findings.is_empty(), "{:?}\n{}", survey.reading.findings, document.text());
    places.map(|place| survey.sector_at(at(place)).map(|id| document.plan.amount(id, "floor")))
}

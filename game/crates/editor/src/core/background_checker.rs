//! Builds and checks each new version of the model on background threads, so that a large map never delays the GUI.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};

use formats::Library;
use world::{FixedPoint, Point};

use super::built_map::BuiltMap;
use super::document::Document;
use super::model::MapModel;
use super::toml_source::TomlSource;

pub struct MapProblem {
    pub is_error: bool,
    pub at: Option<Point>,
    pub message: String,
}

pub enum CheckerUpdate {
    Built(Arc<BuiltMap>),
    /// The game cannot read the model's text, for the reason in `problem`.
    Unreadable {
        model: MapModel,
        text: String,
        problem: MapProblem,
    },
    /// The map check has finished. `partitions` are the partition lines of the map's BSP tree.
    Checked {
        model: MapModel,
        problems: Vec<MapProblem>,
        partitions: Vec<[FixedPoint; 2]>,
    },
}

struct BuildRequest {
    name: String,
    source: Arc<TomlSource>,
    model: MapModel,
}

pub struct BackgroundChecker {
    requests: Sender<BuildRequest>,
    pub updates: Receiver<CheckerUpdate>,
}

/// Starts a worker thread that runs until the sender is dropped. When several requests are waiting, the worker handles
/// only the newest.
fn spawn_worker<Work: Send + 'static>(mut work: impl FnMut(Work) + Send + 'static) -> Sender<Work> {
    let (sender, waiting) = channel();
    std::thread::spawn(move || {
        for first in &waiting {
            let newest = waiting.try_iter().last().unwrap_or(first);
            work(newest);
        }
    });
    sender
}

impl BackgroundChecker {
    pub fn new(library: Library) -> Self {
        let (build_results, updates) = channel();
        let check_results = build_results.clone();
        let to_check =
            spawn_worker(move |built: Arc<BuiltMap>| _ = check_results.send(check_map(library.clone(), &built)));
        let requests = spawn_worker(move |BuildRequest { name, source, model }| {
            let update = match BuiltMap::new(&name, &source, &model).map(Arc::new) {
                Ok(built) => {
                    _ = to_check.send(Arc::clone(&built));
                    CheckerUpdate::Built(built)
                }
                Err(error) => CheckerUpdate::Unreadable { text: source.render(&model), model, problem: fatal(&error) },
            };
            _ = build_results.send(update);
        });
        Self { requests, updates }
    }

    pub fn submit(&self, document: &Document) {
        let request =
            BuildRequest { name: document.name(), source: Arc::clone(&document.source), model: document.model.clone() };
        _ = self.requests.send(request);
    }
}

fn fatal(error: &formats::FormatError) -> MapProblem {
    MapProblem { is_error: true, at: None, message: error.to_string() }
}

/// A finding's message may begin with "it", so the problem first says what kind of part it is about.
fn problem_of(finding: formats::Finding) -> MapProblem {
    let (initial, rest) = finding.origin.noun().split_at(1);
    let message = format!("{}{rest}: {}", initial.to_uppercase(), finding.message);
    MapProblem { is_error: finding.is_error, at: finding.at, message }
}

fn check_map(mut library: Library, built: &BuiltMap) -> CheckerUpdate {
    let map = &built.reading.map;
    library.replace_map(&map.name, built.file.clone());
    let problems = library.read_map(Some(&map.name)).and_then(|mut reading| {
        let rules = library.load_rules_and_art(&mut reading)?.rules;
        check::check_map(&mut reading, &rules);
        Ok(reading.findings.into_iter().map(problem_of).collect())
    });
    let outlines = bsp::build(map, |_| {}).map(|tree| bsp::outlines(&tree, map.bounds())).unwrap_or_default();
    let partitions =
        outlines.into_iter().flatten().filter(|border| border.face.is_none() && border.ends[0] < border.ends[1]);
    CheckerUpdate::Checked {
        model: built.model.clone(),
        problems: problems.unwrap_or_else(|error| vec![fatal(&error)]),
        partitions: partitions.map(|border| border.ends).collect(),
    }
}

//! Reads and checks each new plan on threads of their own, so that a large map never holds up the hand.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};

use formats::Library;
use world::{FinePoint, Point};

use super::document::Document;
use super::plan::Plan;
use super::source::Source;
use super::survey::Survey;

pub struct Problem {
    pub is_error: bool,
    pub at: Option<Point>,
    pub message: String,
}

pub enum News {
    Surveyed(Arc<Survey>),
    /// Its text, and why the game cannot read it.
    Unreadable(Plan, String, Problem),
    /// With the BSP tree's partitions.
    Checked(Plan, Vec<Problem>, Vec<[FinePoint; 2]>),
}

pub struct Workshop {
    orders: Sender<(String, Arc<Source>, Plan)>,
    pub news: Receiver<News>,
}

/// Takes only the newest of those that wait, until the sender has gone.
fn serve<Order: Send + 'static>(mut work: impl FnMut(Order) + Send + 'static) -> Sender<Order> {
    let (orders, waiting) = channel();
    std::thread::spawn(move || waiting.iter().for_each(|first| work(waiting.try_iter().last().unwrap_or(first))));
    orders
}

impl Workshop {
    pub fn new(library: Library) -> Self {
        let (surveyor, news) = channel();
        let checker = surveyor.clone();
        let to_check = serve(move |survey: Arc<Survey>| _ = checker.send(examine(library.clone(), &survey)));
        let orders = serve(move |(name, source, plan): (String, Arc<Source>, Plan)| {
            let news = match Survey::new(&name, &source, &plan).map(Arc::new) {
                Ok(survey) => {
                    _ = to_check.send(Arc::clone(&survey));
                    News::Surveyed(survey)
                }
                Err(error) => News::Unreadable(plan.clone(), source.render(&plan), fatal(&error)),
            };
            _ = surveyor.send(news);
        });
        Self { orders, news }
    }

    pub fn order(&self, document: &Document) {
        _ = self.orders.send((document.name(), Arc::clone(&document.source), document.plan.clone()));
    }
}

fn fatal(error: &formats::Error) -> Problem {
    Problem { is_error: true, at: None, message: error.to_string() }
}

fn examine(mut library: Library, survey: &Survey) -> News {
    let map = &survey.reading.map;
    library.replace_map(&map.name, survey.file.clone());
    let problems = library.read_map(Some(&map.name)).and_then(|mut reading| {
        let (rules, ..) = library.dress(&mut reading)?;
        check::examine(&mut reading, &rules);
        Ok(reading
            .findings
            .into_iter()
            .map(|found| Problem { is_error: found.is_error, at: found.at, message: found.message })
            .collect())
    });
    let outlines = bsp::build(map, |_| {}).map(|tree| bsp::outlines(&tree, map.bounds())).unwrap_or_default();
    let partitions =
        outlines.into_iter().flatten().filter(|border| border.face.is_none() && border.ends[0] < border.ends[1]);
    News::Checked(
        survey.plan.clone(),
        problems.unwrap_or_else(|error| vec![fatal(&error)]),
        partitions.map(|border| border.ends).collect(),
    )
}

//! `pilaster check`: finds the faults in maps.

use std::fmt::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;
use clap::builder::{PathBufValueParser, TypedValueParser};
use formats::{Fault, Finding, Library, Reading};
use rayon::prelude::*;
use serde::Serialize;
use serde_json::{Value, json};
use world::Kind;

use super::progress::Progress;
use crate::output::{Output, OutputKind};
use crate::stack;

#[derive(Args)]
pub struct Check {
    /// Game folders, TOML maps and WADs; later ones override earlier ones [default: the built-in game]
    #[arg(value_parser = PathBufValueParser::new().map(crate::doom::found))]
    files: Vec<PathBuf>,
    /// The one map to check [default: all, but for an IWAD's when another file has any]
    #[arg(long, value_name = "NAME")]
    map: Option<String>,
    /// Draw the map from above, with its faults marked [of several maps: the first in the last file]
    #[arg(long, value_name = "PNG", value_parser = PathBufValueParser::new().try_map(super::arguments::png_path))]
    plot: Option<PathBuf>,
    /// Draw the BSP tree's partitions on the plot too
    #[arg(long, requires = "plot")]
    partitions: bool,
    /// Let --plot replace a file that it did not make
    #[arg(long, requires = "plot")]
    force: bool,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Default, Serialize)]
struct Report {
    name: String,
    errors: Vec<Entry>,
    warnings: Vec<Entry>,
    unknown_things: Vec<Value>,
    unknown_actions: Vec<Value>,
    unknown_effects: Vec<Value>,
}

#[derive(Serialize)]
struct Entry {
    kind: Fault,
    place: String,
    at: Option<[f64; 2]>,
    message: String,
}

pub fn run(options: Check) -> Result<()> {
    let library = stack::of(&options.files)?.library;
    // A fault in the rules is no map's.
    library.read_rules()?;
    let plotted = library.find_map(options.map.as_deref().unwrap_or(library.first_map()))?;
    let has_own_maps = library.map_names().any(|name| !library.is_base_map(name));
    let is_wanted =
        |name: &&str| *name == plotted || (options.map.is_none() && !(has_own_maps && library.is_base_map(name)));
    let names = Vec::from_iter(library.map_names().filter(is_wanted));
    let mut reports: Vec<Report> = Progress::during(|progress| {
        progress.begin("checking", names.iter().map(|_| 1));
        let one = |(part, &name): (usize, &&str)| {
            let plot = options.plot.as_deref().filter(|_| name == plotted);
            let plot = plot.map(|path| Output { path, kind: OutputKind::View, input: None, force: options.force });
            report(&library, name, plot, options.partitions).inspect(|_| progress.set(part, 1.0))
        };
        names.par_iter().enumerate().map(one).collect::<Result<_>>()
    })?;
    // These belong to no one map, and are listed once.
    if let Some(report) = reports.iter_mut().find(|report| report.name == plotted) {
        for formats::Error { place, message } in library.ignored_lumps().iter().cloned() {
            report.add(false, Entry { kind: Fault::Unsupported, place, at: None, message });
        }
    }
    if options.plot.is_some() && names.len() > 1 {
        log::warn!("the plot is of {plotted}; choose another with --map");
    }
    let text =
        || Vec::from_iter(reports.iter().map(|report| report.text(options.plot.is_some() && report.name == plotted)));
    super::print(if options.json { json!({ "maps": reports }).to_string() } else { text().join("\n") })?;
    let failed =
        reports.iter().filter(|report| !report.errors.is_empty() || (options.strict && !report.warnings.is_empty()));
    let failed = Vec::from_iter(failed.map(|report| report.name.as_str()));
    ensure!(failed.is_empty(), "the check failed for {}", failed.join(", "));
    Ok(())
}

fn report(library: &Library, name: &str, plot: Option<Output<'_>>, has_partitions: bool) -> Result<Report> {
    let mut report = Report { name: name.to_owned(), ..Report::default() };
    let unreadable = |formats::Error { place, message }| Entry { kind: Fault::Unreadable, place, at: None, message };
    let mut reading = match library.read_map(Some(name)) {
        Ok(reading) => reading,
        Err(error) => {
            plot.into_iter().for_each(|_| log::warn!("{name} cannot be read, so there is no plot"));
            return Ok(Report { errors: vec![unreadable(error)], ..report });
        }
    };
    let (rules, others) = match library.dress(&mut reading) {
        Ok((rules, _, others)) => (rules, others.into_iter().map(|other| (false, unreadable(other))).collect()),
        Err(error) => (library.read_rules()?, vec![(true, unreadable(error))]),
    };
    check::examine(&mut reading, &rules);
    if let Some(output) = plot {
        draw(&reading, &output, has_partitions)?;
    }
    for Finding { fault, is_error, origin, at, message, unknown, .. } in reading.findings {
        let list = match fault {
            Fault::UnknownThing => &mut report.unknown_things,
            Fault::UnknownAction => &mut report.unknown_actions,
            _ => &mut report.unknown_effects,
        };
        list.extend(unknown.map(|kind| match kind {
            Kind::Name(name) => json!(name),
            Kind::Number(number) | Kind::Foreign(number) => json!(number),
        }));
        report.add(
            is_error,
            Entry { kind: fault, place: reading.origins.place(origin), at: at.map(world::Point::units), message },
        );
    }
    others.into_iter().for_each(|(is_error, entry)| report.add(is_error, entry));
    Ok(report)
}

fn draw(reading: &Reading, output: &Output<'_>, has_partitions: bool) -> Result<()> {
    let map = &reading.map;
    let tree = has_partitions.then(|| crate::level::tree(map, reading.saved_tree.as_deref())).transpose()?;
    let plot = check::plot(reading, &tree.map_or_else(Vec::new, |tree| bsp::outlines(&tree, map.bounds())));
    output.write(&formats::encode_png(&plot.pixels, plot.width, &plot.palette).context("cannot make the plot")?)
}

impl Report {
    fn add(&mut self, is_error: bool, entry: Entry) {
        if is_error { &mut self.errors } else { &mut self.warnings }.push(entry);
    }

    /// Numbers match those on the plot.
    fn text(&self, is_numbered: bool) -> String {
        let entries = self
            .errors
            .iter()
            .map(|entry| ("error", entry))
            .chain(self.warnings.iter().map(|entry| ("warning", entry)));
        let mut text = String::new();
        for (number, (level, Entry { place, at, message, .. })) in (1..).zip(entries) {
            let at = at.map(|at| world::Point::from_units(at).to_string());
            let number = if is_numbered && at.is_some() { format!(" {number}") } else { String::new() };
            let at = at.filter(|at| !message.contains(at)).map_or_else(String::new, |at| format!("at {at}, "));
            _ = writeln!(text, "{place}: {level}{number}: {at}{message}");
        }
        let count = |count: usize, noun: &str| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
        match [self.errors.len(), self.warnings.len()] {
            [0, 0] => format!("{}: no faults", self.name),
            [errors, warnings] => {
                format!("{text}{}: {}, {}", self.name, count(errors, "error"), count(warnings, "warning"))
            }
        }
    }
}

//! `pilaster check`: checks maps for errors.

use std::fmt::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;
use clap::builder::{PathBufValueParser, TypedValueParser};
use formats::{Finding, FindingKind, Library, ParsedMap};
use rayon::prelude::*;
use serde::Serialize;
use serde_json::{Value, json};
use world::TypeRef;

use super::progress::ProgressDisplay;
use crate::cli::output::{OutputFile, OutputKind};
use session::content;

#[derive(Args)]
pub struct CheckArgs {
    /// Game folders, TOML maps and WADs; later ones override earlier ones [default: the built-in game]
    #[arg(value_parser = PathBufValueParser::new().map(crate::installed_games::resolve_wad_name))]
    files: Vec<PathBuf>,
    /// The only map to check [default: all maps, but not the IWAD's if another file has maps]
    #[arg(long, value_name = "NAME")]
    map: Option<String>,
    /// Draw the map from above, with its problems marked. With several maps, this draws the first map of the last file
    #[arg(long, value_name = "PNG", value_parser = PathBufValueParser::new().try_map(super::output::parse_png_path))]
    plot: Option<PathBuf>,
    /// Also draw the BSP tree's partition lines on the plot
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
struct MapReport {
    name: String,
    errors: Vec<ReportEntry>,
    warnings: Vec<ReportEntry>,
    unknown_things: Vec<Value>,
    unknown_actions: Vec<Value>,
    unknown_effects: Vec<Value>,
}

#[derive(Serialize)]
struct ReportEntry {
    kind: FindingKind,
    place: String,
    at: Option<[f64; 2]>,
    message: String,
}

pub fn run(options: CheckArgs) -> Result<()> {
    let library = content::load(&options.files)?.library;
    // An error in the rules belongs to no map, so it is reported before any map is checked.
    library.read_rules()?;
    let plotted = library.find_map(options.map.as_deref().unwrap_or(library.first_map()))?;
    let has_own_maps = library.map_names().any(|name| !library.is_base_map(name));
    let is_wanted =
        |name: &&str| *name == plotted || (options.map.is_none() && !(has_own_maps && library.is_base_map(name)));
    let names = Vec::from_iter(library.map_names().filter(is_wanted));
    let mut reports: Vec<MapReport> = ProgressDisplay::during(|progress| {
        progress.begin("checking", names.iter().map(|_| 1));
        let check_one = |(part, &name): (usize, &&str)| {
            let plot = options.plot.as_deref().filter(|_| name == plotted);
            let plot = plot.map(|path| OutputFile { path, kind: OutputKind::View, input: None, force: options.force });
            report(&library, name, plot, options.partitions).inspect(|_| progress.set(part, 1.0))
        };
        names.par_iter().enumerate().map(check_one).collect::<Result<_>>()
    })?;
    // Ignored lumps belong to no single map, so they are listed once.
    if let Some(report) = reports.iter_mut().find(|report| report.name == plotted) {
        for formats::Error { place, message } in library.ignored_lumps().iter().cloned() {
            report.add(false, ReportEntry { kind: FindingKind::Unsupported, place, at: None, message });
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

fn report(library: &Library, name: &str, plot: Option<OutputFile<'_>>, has_partitions: bool) -> Result<MapReport> {
    let mut report = MapReport { name: name.to_owned(), ..MapReport::default() };
    let unreadable =
        |formats::Error { place, message }| ReportEntry { kind: FindingKind::Unreadable, place, at: None, message };
    let mut parsed = match library.read_map(Some(name)) {
        Ok(parsed) => parsed,
        Err(error) => {
            if plot.is_some() {
                log::warn!("{name} cannot be read, so there is no plot");
            }
            return Ok(MapReport { errors: vec![unreadable(error)], ..report });
        }
    };
    let (rules, others) = match library.load_rules_and_art(&mut parsed) {
        Ok((rules, _, others)) => (rules, others.into_iter().map(|other| (false, unreadable(other))).collect()),
        Err(error) => (library.read_rules()?, vec![(true, unreadable(error))]),
    };
    check::check_map(&mut parsed, &rules);
    if let Some(output) = plot {
        write_plot(&parsed, &output, has_partitions)?;
    }
    for Finding { kind, is_error, origin, at, message, unknown, .. } in parsed.findings {
        let list = match kind {
            FindingKind::UnknownThing => &mut report.unknown_things,
            FindingKind::UnknownAction => &mut report.unknown_actions,
            _ => &mut report.unknown_effects,
        };
        list.extend(unknown.map(|type_ref| match type_ref {
            TypeRef::Name(name) => json!(name),
            TypeRef::Number(number) | TypeRef::Foreign(number) => json!(number),
        }));
        report.add(
            is_error,
            ReportEntry { kind, place: parsed.origins.place(origin), at: at.map(world::Point::units), message },
        );
    }
    for (is_error, entry) in others {
        report.add(is_error, entry);
    }
    Ok(report)
}

fn write_plot(parsed: &ParsedMap, output: &OutputFile<'_>, has_partitions: bool) -> Result<()> {
    let map = &parsed.map;
    let tree = has_partitions
        .then(|| render::bsp_tree(map, parsed.saved_tree.as_deref()))
        .transpose()
        .map_err(anyhow::Error::msg)?;
    let plot = check::plot(parsed, &tree.map_or_else(Vec::new, |tree| bsp::outlines(&tree, map.bounds())));
    output.write(&formats::encode_png(&plot.pixels, plot.width, &plot.palette).context("cannot make the plot")?)
}

impl MapReport {
    fn add(&mut self, is_error: bool, entry: ReportEntry) {
        let list = if is_error { &mut self.errors } else { &mut self.warnings };
        list.push(entry);
    }

    /// Formats the report. If `is_numbered` is set, the entries have the same numbers as the marks on the plot.
    fn text(&self, is_numbered: bool) -> String {
        let entries = self
            .errors
            .iter()
            .map(|entry| ("error", entry))
            .chain(self.warnings.iter().map(|entry| ("warning", entry)));
        let mut text = String::new();
        for (number, (level, ReportEntry { place, at, message, .. })) in (1..).zip(entries) {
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

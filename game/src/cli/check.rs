//! `pilaster check`: checks maps for errors.

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;
use clap::builder::{PathBufValueParser, TypedValueParser};
use formats::{Finding, FindingKind, Library, ParsedMap, RulesAndArt};
use pilaster_api::gameplay::GameplayPlugin;
use rayon::prelude::*;
use serde::Serialize;
use serde_json::{Value, json};
use session::content::{self, LoadedFiles};
use session::gameplay::{check_behaviours, with_plugins_files};
use world::TypeRef;

use super::content_args::ContentArgs;
use super::progress::ProgressDisplay;
use crate::cli::output::{OutputFile, OutputKind};

#[derive(Args, Default)]
pub struct CheckArgs {
    #[command(flatten)]
    pub content: ContentArgs,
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
    /// Load a gameplay plugin whose behaviours or things the files use. Plugins are trusted native code
    #[arg(long = "plugin", value_name = "LIBRARY")]
    pub plugins: Vec<PathBuf>,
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

pub fn run(gameplay: &[GameplayPlugin], options: CheckArgs) -> Result<()> {
    let files = content::load_with(&options.content.options())?;
    check_and_print(gameplay, files, options).map(drop)
}

/// What the maps use that the game does not have.
#[derive(Default)]
pub struct MissingContent {
    /// Whether any picture or thing is missing.
    pub lacks_art: bool,
    /// The unknown things, actions and effects in TOML maps, each as a string or a number.
    pub unknown_in_toml_maps: Vec<Value>,
}

/// Checks the files as `check` does with no flags.
pub fn check_files(gameplay: &[GameplayPlugin], files: LoadedFiles) -> Result<MissingContent> {
    let toml_maps = files.library.map_names().filter(|name| files.library.map_file(name).is_some());
    let toml_maps = BTreeSet::from_iter(toml_maps.map(str::to_owned));
    let art_kinds =
        [FindingKind::MissingTexture, FindingKind::MissingSprite, FindingKind::UnknownThing, FindingKind::NoBaseGame];
    let mut missing = MissingContent::default();
    for report in check_and_print(gameplay, files, CheckArgs::default())? {
        missing.lacks_art |= report.warnings.iter().any(|warning| art_kinds.contains(&warning.kind));
        if toml_maps.contains(&report.name) {
            let unknown = [report.unknown_things, report.unknown_actions, report.unknown_effects];
            missing.unknown_in_toml_maps.extend(unknown.concat());
        }
    }
    Ok(missing)
}

fn check_and_print(
    gameplay: &[GameplayPlugin],
    mut files: LoadedFiles,
    mut options: CheckArgs,
) -> Result<Vec<MapReport>> {
    files.library = with_plugins_files(&files.library, gameplay)?;
    let chosen_map = options.content.start_map(options.map.as_deref());
    options.map = chosen_map.map(|map| map.name_in(&files.library)).transpose()?;
    let unread = Vec::from_iter(files.unread_warnings());
    let interface_warnings = files.interface_warnings()?;
    let library = files.library;
    // An error in the rules belongs to no map, so it is reported before any map is checked.
    let rules = library.read_rules()?;
    check_behaviours(&rules, gameplay)?;
    let plotted = library.find_map(options.map.as_deref().unwrap_or(library.first_map()))?;
    let names = maps_to_check(&library, &options, plotted);
    let mut reports = check_maps(&library, &options, &names, plotted)?;
    // Ignored lumps, damaged sounds and the screens belong to no single map, so they are listed once.
    if let Some(report) = reports.iter_mut().find(|report| report.name == plotted) {
        for warning in unread {
            report.warnings.push(ReportEntry::from_error(FindingKind::Unsupported, warning));
        }
        let damaged: Vec<_> = library.sound_files(&rules).par_iter().filter_map(|file| file.check().err()).collect();
        for error in damaged {
            report.warnings.push(ReportEntry::from_error(FindingKind::Unreadable, error));
        }
        for warning in interface_warnings {
            report.warnings.push(ReportEntry::from_error(FindingKind::MissingFile, warning));
        }
    }
    if options.plot.is_some() && names.len() > 1 {
        log::warn!("the plot is of {plotted}; choose another with --map");
    }
    print_reports(&reports, &options, plotted)?;

    let failed = reports.iter().filter(|report| report.has_failed(options.strict));
    let failed_names = Vec::from_iter(failed.map(|report| report.name.as_str()));
    ensure!(failed_names.is_empty(), "the check failed for {}", failed_names.join(", "));
    Ok(reports)
}

/// Returns the map that `--map` names, or else all maps. The IWAD's maps are left out if another file has maps.
fn maps_to_check<'a>(library: &'a Library, options: &CheckArgs, plotted: &str) -> Vec<&'a str> {
    let has_own_maps = library.map_names().any(|name| !library.is_base_map(name));
    let is_left_out = |name: &str| options.map.is_some() || (has_own_maps && library.is_base_map(name));
    library.map_names().filter(|&name| name == plotted || !is_left_out(name)).collect()
}

/// Checks the maps in parallel, and shows the progress.
fn check_maps(library: &Library, options: &CheckArgs, names: &[&str], plotted: &str) -> Result<Vec<MapReport>> {
    ProgressDisplay::during(|progress| {
        progress.begin("checking", names.iter().map(|_| 1));
        let check_one = |(index, &name): (usize, &&str)| {
            let path = options.plot.as_deref().filter(|_| name == plotted);
            let plot = path.map(|path| OutputFile { path, kind: OutputKind::View, input: None, force: options.force });
            let report = check_map(library, name, plot, options.partitions)?;
            progress.set(index, 1.0);
            Ok(report)
        };
        names.par_iter().enumerate().map(check_one).collect()
    })
}

fn check_map(library: &Library, name: &str, plot: Option<OutputFile<'_>>, has_partitions: bool) -> Result<MapReport> {
    let mut report = MapReport { name: name.to_owned(), ..MapReport::default() };
    let unreadable = |error| ReportEntry::from_error(FindingKind::Unreadable, error);
    let mut parsed = match library.read_map(Some(name)) {
        Ok(parsed) => parsed,
        Err(error) => {
            if plot.is_some() {
                log::warn!("{name} cannot be read, so there is no plot");
            }
            report.errors.push(unreadable(error));
            return Ok(report);
        }
    };
    let loaded = library.load_rules_and_art(&mut parsed);
    let rules = match &loaded {
        Ok(loaded) => loaded.rules.clone(),
        Err(_) => library.read_rules()?,
    };
    // The art is not needed, so its memory is freed before the check begins.
    let file_warnings = loaded.map(|RulesAndArt { warnings, .. }| warnings);
    check::check_map(&mut parsed, &rules);
    if let Some(output) = plot {
        write_plot(&parsed, &output, has_partitions)?;
    }
    for finding in parsed.findings {
        let place = parsed.origins.place(finding.origin);
        report.add_finding(finding, place);
    }
    match file_warnings {
        Ok(warnings) => report.warnings.extend(warnings.into_iter().map(unreadable)),
        Err(error) => report.errors.push(unreadable(error)),
    }
    Ok(report)
}

fn write_plot(parsed: &ParsedMap, output: &OutputFile<'_>, has_partitions: bool) -> Result<()> {
    let mut outlines = Vec::new();
    if has_partitions {
        let tree = render::bsp_tree(&parsed.map, parsed.saved_tree.as_deref()).map_err(anyhow::Error::msg)?;
        outlines = bsp::outlines(&tree, parsed.map.bounds());
    }
    let plot = check::plot(parsed, &outlines);
    let png = formats::encode_png(&plot.pixels, plot.width, &plot.palette).context("cannot make the plot")?;
    output.write(&png)
}

fn print_reports(reports: &[MapReport], options: &CheckArgs, plotted: &str) -> Result<()> {
    if options.json {
        return super::print(json!({ "maps": reports }));
    }
    let mut texts = Vec::new();
    for report in reports {
        let is_numbered = options.plot.is_some() && report.name == plotted;
        texts.push(report.text(is_numbered));
    }
    super::print(texts.join("\n"))
}

impl MapReport {
    fn add_finding(&mut self, finding: Finding, place: String) {
        let Finding { kind, is_error, at, message, unknown, .. } = finding;
        if let Some(unknown) = unknown {
            self.add_unknown(kind, unknown);
        }
        let entry = ReportEntry { kind, place, at: at.map(world::Point::units), message };
        let list = if is_error { &mut self.errors } else { &mut self.warnings };
        list.push(entry);
    }

    fn add_unknown(&mut self, kind: FindingKind, unknown: TypeRef) {
        let list = match kind {
            FindingKind::UnknownThing => &mut self.unknown_things,
            FindingKind::UnknownAction => &mut self.unknown_actions,
            _ => &mut self.unknown_effects,
        };
        list.push(match unknown {
            TypeRef::Name(name) => json!(name),
            TypeRef::Number(number) | TypeRef::Foreign(number) => json!(number),
        });
    }

    fn has_failed(&self, is_strict: bool) -> bool {
        !self.errors.is_empty() || (is_strict && !self.warnings.is_empty())
    }

    /// Formats the report. If `is_numbered` is set, the entries have the same numbers as the marks on the plot.
    fn text(&self, is_numbered: bool) -> String {
        if self.errors.is_empty() && self.warnings.is_empty() {
            return format!("{}: no problems", self.name);
        }
        let errors = self.errors.iter().map(|entry| ("error", entry));
        let warnings = self.warnings.iter().map(|entry| ("warning", entry));
        let mut text = String::new();
        for (number, (severity, entry)) in (1..).zip(errors.chain(warnings)) {
            text += &entry.line(severity, is_numbered.then_some(number));
        }
        let error_count = counted(self.errors.len(), "error");
        let warning_count = counted(self.warnings.len(), "warning");
        format!("{text}{}: {error_count}, {warning_count}", self.name)
    }
}

impl ReportEntry {
    fn from_error(kind: FindingKind, error: formats::FormatError) -> Self {
        Self { kind, place: error.place, at: None, message: error.message }
    }

    /// Formats the entry as one line. Only an entry with coordinates has a mark on the plot, and so shows its number.
    fn line(&self, severity: &str, number: Option<usize>) -> String {
        let Self { place, message, .. } = self;
        let Some(at) = self.at else { return format!("{place}: {severity}: {message}\n") };
        let at = world::Point::from_units(at).to_string();
        let number = number.map(|number| format!(" {number}")).unwrap_or_default();
        let position = if message.contains(&at) { String::new() } else { format!("at {at}, ") };
        format!("{place}: {severity}{number}: {position}{message}\n")
    }
}

/// Returns text such as "1 error" or "2 errors".
fn counted(count: usize, noun: &str) -> String {
    let ending = if count == 1 { "" } else { "s" };
    format!("{count} {noun}{ending}")
}

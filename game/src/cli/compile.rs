//! `pilaster compile`: builds BSP trees, and saves them with their maps.

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::Args;
use clap::builder::{PathBufValueParser, TypedValueParser};
use formats::{CompiledMap, FindingKind, Library, Origin, ParsedMap, WadArchive, fold_name, unknown_name_message};
use rayon::prelude::*;
use serde::Serialize;

use super::progress::ProgressDisplay;
use crate::cli::output::{OutputFile, OutputKind};
use session::content;
use session::files;

/// The map marker for a TOML map whose own name is not valid in a WAD.
pub(super) const DEFAULT_MAP_MARKER: &str = "MAP01";

#[derive(Args)]
pub struct CompileArgs {
    /// A WAD, or a TOML map
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// The WAD to write, which may be the input file
    #[arg(long, value_name = "WAD", value_parser = PathBufValueParser::new().try_map(parse_wad_path))]
    out: PathBuf,
    /// For a WAD, the only map to compile. For a TOML map, its name in the new WAD
    #[arg(long, value_name = "NAME")]
    map: Option<String>,
    /// Leave each map's REJECT lump empty, like its BLOCKMAP, instead of filling it with zeros
    #[arg(long)]
    empty_blockmap: bool,
    /// Keep each map's BLOCKMAP, REJECT and GL nodes. They are valid only if its lines and sectors have not changed
    #[arg(long, conflicts_with = "empty_blockmap")]
    keep_tables: bool,
    /// Replace the file even if this command did not make it
    #[arg(long)]
    force: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct MapStatistics {
    name: String,
    lines: usize,
    segs: usize,
    subsectors: usize,
    nodes: usize,
    depth: usize,
}

/// What is printed about one compiled map.
struct CompileSummary {
    statistics: MapStatistics,
    warnings: Vec<String>,
}

/// Parses the path of the WAD to write. A new file must not end in .toml, as a map's source does. If the file exists,
/// [`OutputFile`] decides whether it may be replaced.
pub(super) fn parse_wad_path(path: PathBuf) -> Result<PathBuf, &'static str> {
    if files::has_extension(&path, "toml") && !path.exists() {
        Err("the result is a WAD; give it a name that ends in .wad")
    } else {
        Ok(path)
    }
}

pub fn run(options: CompileArgs) -> Result<()> {
    let summaries = ProgressDisplay::during(|progress| {
        progress.begin("reading", []);
        let (archive, chosen) = open(&options)?;
        progress.begin("building", chosen.iter().map(|&map| archive.estimated_work(map)));
        let compile_one =
            |(part, &map): (usize, &usize)| compile(&archive, map, &options, |share| progress.set(part, share));
        // Collect every result before looking for errors, so that the first failed map is always the one reported.
        let outcomes: Vec<_> = chosen.par_iter().enumerate().map(compile_one).collect();
        let (compiled, summaries): (Vec<CompiledMap>, Vec<CompileSummary>) =
            outcomes.into_iter().collect::<Result<_>>()?;
        progress.begin("writing", []);
        let is_toml = files::has_extension(&options.input, "toml");
        let kind = if is_toml { OutputKind::CompiledMap } else { OutputKind::CompiledWad };
        let output = OutputFile { path: &options.out, kind, input: Some(&options.input), force: options.force };
        output.write(&archive.write(&compiled)?)?;
        anyhow::Ok(summaries)
    })?;
    let mut statistics = Vec::new();
    for summary in summaries {
        for warning in &summary.warnings {
            log::warn!("{warning}");
        }
        statistics.push(summary.statistics);
    }
    let describe = |MapStatistics { name, lines, segs, subsectors, nodes, depth }: &MapStatistics| {
        format!("{name}: {lines} lines, {segs} segs, {subsectors} subsectors, {nodes} nodes, depth {depth}")
    };
    super::print(match options.json {
        true => serde_json::json!({ "maps": statistics }).to_string(),
        false => Vec::from_iter(statistics.iter().map(describe)).join("\n"),
    })
}

/// Opens the input as a WAD. Also returns the indices of the maps to compile.
fn open(CompileArgs { input: path, map: name, .. }: &CompileArgs) -> Result<(WadArchive, Vec<usize>)> {
    let shown = path.display();
    let name = name.as_deref();
    ensure!(!path.is_dir(), "{shown}: this is a folder; give a WAD, or one .toml map");
    if files::has_extension(path, "toml") {
        let mut library = Library::default();
        content::add_map(&mut library, path)?;
        let reading = library.read_map(None)?;
        ensure!(
            reading.doom_map.is_none(),
            "{shown}: this map has `doom_map`, so it needs a WAD in Doom's format; make one with `pilaster export`"
        );
        let map = reading.into_playable()?.map;
        let marker = match name {
            Some(name) => WadArchive::marker_name(name)
                .ok_or_else(|| anyhow!("--map {name}: use up to 8 letters and digits, as in MAP01"))?,
            None => WadArchive::marker_name(&map.name).unwrap_or_else(|| {
                log::warn!("{shown}: no WAD can name a map {:?}, so it is {DEFAULT_MAP_MARKER} there, also to any `next`; choose a name with --map", map.name);
                DEFAULT_MAP_MARKER.into()
            }),
        };
        return Ok((WadArchive::from_map(&shown.to_string(), &marker, &map)?, vec![0]));
    }
    let archive = WadArchive::open(content::read_wad(path)?)?;
    let is_wanted = |(_, own): &(usize, &str)| name.is_none_or(|name| fold_name(name) == fold_name(own));
    let chosen = Vec::from_iter(archive.map_names().enumerate().filter(is_wanted).map(|(map, _)| map));
    match name {
        _ if !chosen.is_empty() => Ok((archive, chosen)),
        Some(name) => bail!("{shown}: {}", unknown_name_message("map", name, archive.map_names())),
        None => bail!("{shown}: this WAD has no maps; give a WAD that has maps"),
    }
}

/// Compiles one map, which need not be playable yet.
fn compile(
    archive: &WadArchive,
    map: usize,
    options: &CompileArgs,
    mut progress: impl FnMut(f64),
) -> Result<(CompiledMap, CompileSummary)> {
    let mut source = archive.read(map)?;
    source
        .reading
        .findings
        .retain(|finding| [FindingKind::Empty, FindingKind::BrokenReference].contains(&finding.kind));
    let ParsedMap { map, origins, .. } = &source.reading;
    let mut warnings = source.reading.summary();
    let place = origins.place(Origin::Whole);
    let tree = bsp::build(map, &mut progress).context(place.clone())?;
    let mut compiled = source.with_tree(&tree, || bsp::outlines(&tree, map.bounds()))?;
    if !options.keep_tables {
        let reject = if options.empty_blockmap { Vec::new() } else { source.blank_reject() };
        archive.replace_old_tables(&mut compiled, reject);
    } else if let Some((linedef, at)) = source.unlisted_line() {
        warnings.push(format!("{place}: its BLOCKMAP is stale, so in other ports linedef {linedef} at {at} can be walked through; leave out --keep-tables"));
    }
    progress(1.0);
    let statistics = MapStatistics {
        name: map.name.clone(),
        lines: map.lines.len(),
        segs: compiled.segs,
        subsectors: tree.leaves.len(),
        nodes: tree.nodes.len(),
        depth: tree.depth,
    };
    Ok((compiled, CompileSummary { statistics, warnings }))
}

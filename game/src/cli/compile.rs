//! `pilaster compile`: builds BSP trees, and saves them with their maps.

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::Args;
use clap::builder::{PathBufValueParser, TypedValueParser};
use formats::{Archive, Compiled, Fault, Library, Origin, Reading, fold, offer};
use rayon::prelude::*;
use serde::Serialize;

use super::progress::Progress;
use crate::files;
use crate::output::{Output, OutputKind};
use crate::stack;

/// For a TOML map whose own name no WAD can hold.
const USUAL_MARKER: &str = "MAP01";

#[derive(Args)]
pub struct Compile {
    /// A WAD, or a TOML map
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// The WAD to write, which may be the one that is read
    #[arg(long, value_name = "WAD", value_parser = PathBufValueParser::new().try_map(wad_path))]
    out: PathBuf,
    /// The one map of a WAD to compile; or the name that a TOML map is to have
    #[arg(long, value_name = "NAME")]
    map: Option<String>,
    /// Leave each map's REJECT empty, as its BLOCKMAP is, and not filled with zeros
    #[arg(long)]
    empty_blockmap: bool,
    /// Keep each map's BLOCKMAP, REJECT and GL nodes. They are right only if its lines and sectors have not changed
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
struct Figures {
    name: String,
    lines: usize,
    segs: usize,
    subsectors: usize,
    nodes: usize,
    depth: usize,
}

/// A new WAD must not be named as a map's source. For a file that exists, [`crate::output`] decides.
fn wad_path(path: PathBuf) -> Result<PathBuf, &'static str> {
    if files::has_extension(&path, "toml") && !path.exists() {
        Err("the result is a WAD; give it a name that ends in .wad")
    } else {
        Ok(path)
    }
}

pub fn run(options: Compile) -> Result<()> {
    let (figures, warnings): (Vec<Figures>, Vec<Vec<String>>) = Progress::during(|progress| {
        progress.begin("reading", []);
        let (archive, chosen) = open(&options)?;
        progress.begin("building", chosen.iter().map(|&map| archive.weight(map)));
        let one = |(part, &map): (usize, &usize)| compile(&archive, map, &options, |share| progress.set(part, share));
        // Gathered whole, so that the error is always the first map's.
        let outcomes: Vec<_> = chosen.par_iter().enumerate().map(one).collect();
        let (compiled, told): (Vec<Compiled>, Vec<_>) = outcomes.into_iter().collect::<Result<_>>()?;
        progress.begin("writing", []);
        let is_toml = files::has_extension(&options.input, "toml");
        let kind = if is_toml { OutputKind::CompiledMap } else { OutputKind::CompiledWad };
        let output = Output { path: &options.out, kind, input: Some(&options.input), force: options.force };
        output.write(&archive.write(&compiled)?)?;
        anyhow::Ok(told.into_iter().unzip())
    })?;
    warnings.iter().flatten().for_each(|warning| log::warn!("{warning}"));
    let told = |Figures { name, lines, segs, subsectors, nodes, depth }: &Figures| {
        format!("{name}: {lines} lines, {segs} segs, {subsectors} subsectors, {nodes} nodes, depth {depth}")
    };
    super::print(match options.json {
        true => serde_json::json!({ "maps": figures }).to_string(),
        false => Vec::from_iter(figures.iter().map(told)).join("\n"),
    })
}

/// With the maps to be compiled.
fn open(Compile { input: path, map: name, .. }: &Compile) -> Result<(Archive, Vec<usize>)> {
    let (shown, name) = (path.display(), name.as_deref());
    ensure!(!path.is_dir(), "{shown}: this is a folder; give a WAD, or one .toml map");
    if files::has_extension(path, "toml") {
        let mut library = Library::default();
        stack::add_map(&mut library, path)?;
        let map = library.read_map(None)?.playable()?.map;
        let marker = match name {
            Some(name) => Archive::marker(name)
                .ok_or_else(|| anyhow!("--map {name}: use up to 8 letters and digits, as in MAP01"))?,
            None => Archive::marker(&map.name).unwrap_or_else(|| {
                log::warn!("{shown}: no WAD can name a map {:?}, so it is {USUAL_MARKER} there, also to any `next`; choose a name with --map", map.name);
                USUAL_MARKER.into()
            }),
        };
        return Ok((Archive::of_map(&shown.to_string(), &marker, &map)?, vec![0]));
    }
    let archive = Archive::open(stack::wad(path)?)?;
    let is_wanted = |(_, own): &(usize, &str)| name.is_none_or(|name| fold(name) == fold(own));
    let chosen = Vec::from_iter(archive.map_names().enumerate().filter(is_wanted).map(|(map, _)| map));
    match name {
        _ if !chosen.is_empty() => Ok((archive, chosen)),
        Some(name) => bail!("{shown}: {}", offer("map", name, archive.map_names())),
        None => bail!("{shown}: this WAD has no maps; give one that has"),
    }
}

/// A map need not be playable yet.
fn compile(
    archive: &Archive,
    map: usize,
    options: &Compile,
    mut progress: impl FnMut(f64),
) -> Result<(Compiled, (Figures, Vec<String>))> {
    let mut source = archive.read(map)?;
    source.reading.findings.retain(|finding| [Fault::Empty, Fault::BrokenReference].contains(&finding.fault));
    let (Reading { map, origins, .. }, mut warnings) = (&source.reading, source.reading.summary());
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
    let figures = Figures {
        name: map.name.clone(),
        lines: map.lines.len(),
        segs: compiled.segs,
        subsectors: tree.leaves.len(),
        nodes: tree.nodes.len(),
        depth: tree.depth,
    };
    Ok((compiled, (figures, warnings)))
}

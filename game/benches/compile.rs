//! `pilaster compile` beside `zdbsp -X -R`, and how it grows: `cargo bench --bench compile`. See docs/performance.md.

pub mod common;
#[path = "../tests/support/mod.rs"]
pub mod support;

use std::path::{Path, PathBuf};
use std::process::Command;

use support::nodes::{Nodes, lumps};
use support::sketch::Sketch;
use support::wad::wad;

const ROUNDS: usize = 9;
const SIZES: [usize; 5] = [12_500, 25_000, 50_000, 100_000, 200_000];

/// Extracts the `count` largest binary maps, largest first. Returns each map's line count, name and own WAD file.
fn largest(files: impl IntoIterator<Item = PathBuf>, count: usize) -> Vec<(usize, String, Vec<u8>)> {
    let mut maps = Vec::new();
    for file in files.into_iter().map(|path| std::fs::read(path).unwrap()) {
        for map in lumps(&file).windows(11).filter(|map| map[1].0 == "THINGS" && map[10].0 == "BLOCKMAP") {
            let own = Vec::from_iter(map.iter().map(|(name, bytes)| (&*name.clone().leak(), bytes.to_vec())));
            maps.push((map[2].1.len() / 14, map[0].0.clone(), wad(&own)));
        }
    }
    maps.sort_by(|a, b| b.cmp(a));
    maps.truncate(count);
    maps
}

fn milliseconds(command: &mut Command) -> f64 {
    common::milliseconds(|| assert!(command.output().unwrap().status.success()))
}

fn ours(folder: &Path) -> f64 {
    milliseconds(support::pilaster().current_dir(folder).args(["compile", "in.wad", "--out", "ours.wad"]))
}

fn segs(path: PathBuf) -> usize {
    let file = std::fs::read(path).unwrap();
    Nodes::read(lumps(&file).into_iter().find(|(name, _)| name.ends_with("NODES")).unwrap().1).segs.len()
}

fn beside_zdbsp(folder: &Path) {
    let freedoom = ["freedoom1.wad", "freedoom2.wad"].into_iter().filter_map(support::iwad);
    let corpus = std::env::var_os("PILASTER_CORPUS").and_then(|corpus| Path::new(&corpus).join("wads").read_dir().ok());
    let corpus = corpus.into_iter().flatten().map(|entry| entry.unwrap().path());
    println!("map     lines  zdbsp ms  our ms  speed  zdbsp segs  our segs  ratio");
    for (lines, name, bytes) in [largest(freedoom, 3), largest(corpus, 2)].concat() {
        std::fs::write(folder.join("in.wad"), bytes).unwrap();
        let theirs =
            || milliseconds(Command::new("zdbsp").current_dir(folder).args(["-X", "-R", "-o", "theirs.wad", "in.wad"]));
        let rounds = (0..ROUNDS).map(|_| [theirs(), ours(folder)]);
        let [theirs, ours] = rounds.reduce(|best, round| [best[0].min(round[0]), best[1].min(round[1])]).unwrap();
        let [their_segs, our_segs] = ["theirs.wad", "ours.wad"].map(|file| segs(folder.join(file)));
        let (speed, ratio) = (theirs / ours, our_segs as f64 / their_segs as f64);
        println!("{name:6} {lines:6} {theirs:9.0} {ours:7.0} {speed:6.2} {their_segs:11} {our_segs:9} {ratio:6.3}");
    }
}

fn growth(folder: &Path) {
    println!("\nshape    lines      ms     segs  time over n log n, against the smallest");
    for (shape, make) in ["town", "spiral", "comb"].into_iter().zip([Sketch::town, Sketch::spiral, Sketch::comb]) {
        let mut smallest = None;
        for sketch in SIZES.map(make) {
            std::fs::write(folder.join("in.wad"), wad(&sketch.udmf("MAP01"))).unwrap();
            let (lines, time) = (sketch.lines.len() as f64, (0..3).map(|_| ours(folder)).fold(f64::MAX, f64::min));
            let cost = time / (lines * lines.ln());
            println!(
                "{shape:6} {lines:7} {time:7.0} {:8} {:5.2}",
                segs(folder.join("ours.wad")),
                cost / *smallest.get_or_insert(cost)
            );
        }
    }
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    match which::which("zdbsp") {
        Ok(_) => beside_zdbsp(folder.path()),
        Err(_) => println!("zdbsp is not installed, so there is nothing to compare with"),
    }
    growth(folder.path());
}

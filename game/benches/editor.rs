//! Times a vertex drag up to the live view, on Freedoom's MAP12: `cargo bench --bench editor`. See docs/performance.md.

#[path = "../tests/support/mod.rs"]
pub mod support;

use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use editor::core::{Document, DragSet, MapElement, PickTarget, Preview, import, pick};
use raster::Kernels;
use world::{Camera, Point};

const SIZE: [usize; 2] = [1280, 720];
const MOVES: usize = 200;

fn timed<Made>(work: impl FnOnce() -> Made) -> (Made, f64) {
    let began = Instant::now();
    (work(), began.elapsed().as_secs_f64() * 1000.0)
}

fn main() {
    let iwad = support::iwad("freedoom2.wad").expect("Freedoom is installed");
    let library = pilaster::tools::campaign(&[iwad], Default::default()).unwrap().library;
    let map = library.read_map(Some("MAP12")).unwrap().map;
    let mut document =
        Document::from_text(Path::new("map12.toml"), import(&library, Some("MAP12")).unwrap().text.as_bytes()).unwrap();
    let mut preview = Preview::new(&library, Arc::new(document.build_map().unwrap()), Kernels::best()).unwrap();
    let floor = map[map.sector_at(&preview.grid, map.start.at).unwrap()].floor;
    let camera = Camera { at: map.start.at, height: floor + 41.0, angle: map.start.angle, pitch: 0.0 };
    let wall = |x: usize| match pick(&preview, camera, [x as f64, SIZE[1] as f64 / 2.0], SIZE)?.spot {
        PickTarget::Middle(edge) => Some(edge),
        _ => None,
    };
    let vertex = (SIZE[0] / 8..SIZE[0]).find_map(wall).expect("a wall is in view").start;

    let (grip, taking_hold) = timed(|| DragSet::new(&document.model, &[MapElement::Vertex(vertex)].into()));
    let (first, mut times) = (preview.draw(camera, SIZE), Vec::new());
    for step in 1..=MOVES {
        let to = |point: Point| point.moved([0.3, 0.2], step as f64);
        let (picture, time) = timed(|| {
            document.model = grip.moved(to).model;
            preview.drag(&grip, to);
            preview.draw(camera, SIZE)
        });
        assert!(step < MOVES || picture != first, "the vertex is not in view");
        times.push(time);
    }
    times.sort_by(f64::total_cmp);
    let drawing = timed(|| preview.draw(camera, SIZE)).1;
    println!("{} lines; taking hold {taking_hold:.1} ms", preview.map.lines.len());
    println!(
        "a move, to the picture: median {:.1} ms, worst {:.1} ms; drawing alone {drawing:.1} ms",
        times[MOVES / 2],
        times[MOVES - 1]
    );
    println!(
        "reading the map again after the drag ends, on another thread: {:.0} ms",
        timed(|| document.build_map()).1
    );
}

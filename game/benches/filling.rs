//! Compares drawing a frame with only filling it: `cargo bench --bench filling`. See docs/performance.md.

pub mod common;
#[path = "../tests/support/mod.rs"]
pub mod support;

use std::hint::black_box;

use common::{FULL_HD, Viewer, bar, plans, race};
use pilaster::Options;
use pilaster::api::GraphicsBackend;
use raster::{Expansion, Kernels};

const FRAMES: usize = 128;

fn main() {
    let iwad = support::iwad("freedoom2.wad").expect("Freedoom is installed");
    let open = |options: Options| Viewer::open(options, "bsp", FULL_HD);
    let views = [
        ("The square room", Viewer::of_text(&plans::square_room(), "bsp", FULL_HD)),
        ("The first built-in map's start", open(Options::default().with_map("temple"))),
        ("Freedoom MAP12's start", open(Options::default().with_file(iwad).with_map("MAP12"))),
    ];
    let mut expanded = vec![0; 4 * FULL_HD[0] * FULL_HD[1]];
    println!("| View | Bits | Filling, ms | Drawing, over filling | |\n|---|---|---|---|---|");
    for (name, mut viewer) in views {
        let (kernels, expansion) = (Kernels::best(), Expansion::new(viewer.backend.palette()));
        let [filled, drawn, filled_wide, drawn_wide] = race(FRAMES, |side, frame| {
            match side {
                0 => black_box(viewer.backend.back_buffer().pixels_mut()).fill(frame as u8),
                2 => black_box(&mut expanded).fill(frame as u8),
                _ => viewer.draw_turned(360.0 * frame as f64 / FRAMES as f64),
            }
            if side == 3 {
                kernels.expand(&viewer.backend.back_buffer(), &expansion, black_box(&mut expanded), 4 * FULL_HD[0]);
            }
        });
        for (bits, filled, drawn) in [(8, filled, drawn), (32, filled_wide, drawn_wide)] {
            println!("| {name} | {bits} | {filled:.3} | {:.1} | {} |", drawn / filled, bar(drawn / filled));
        }
    }
}

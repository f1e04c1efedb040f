//! Measures what should not slow a frame down: `cargo bench --bench scaling`. See docs/performance.md.

pub mod common;

use common::{FULL_HD, PAPERS_SIZE, RENDERERS, Viewer, bar, plans, race};
use pilaster::api::GraphicsBackend;

const FRAMES: usize = 128;

struct Case {
    name: &'static str,
    maps: [String; 2],
    /// The degrees that the view sweeps through.
    sweep: f64,
    is_same_view: bool,
}

impl Case {
    /// Returns the mean frame time of each of the two maps.
    fn time(&self, renderer: &str, size: [usize; 2]) -> [f64; 2] {
        let mut viewers = self.maps.each_ref().map(|map| Viewer::of_text(map, renderer, size));
        let times =
            race(FRAMES, |side, frame| viewers[side].draw_turned(self.sweep * (frame as f64 / FRAMES as f64 - 0.5)));
        let [plain, other] = viewers.map(|mut viewer| viewer.backend.back_buffer().pixels_mut().to_vec());
        assert_eq!(plain == other, self.is_same_view, "{}", self.name);
        times
    }
}

fn main() {
    let case = |name, maps, sweep, is_same_view| Case { name, maps, sweep, is_same_view };
    let cases = [
        case("Six columns in the square room", [plans::square_room(), plans::hall_of_columns()], 360.0, false),
        case("A field round the small room", [plans::small_room(), plans::small_room_in_a_field()], 360.0, true),
        case("10,280 lines for 1,028", [1, 10].map(plans::pillared_halls), 360.0, true),
        // The view is 106 degrees wide, so the whole crowd stays in it.
        case("1,000 monsters in the large hall", [0, 1000].map(plans::large_hall), 12.0, false),
    ];
    for size @ [width, height] in [FULL_HD, PAPERS_SIZE] {
        println!("| {width}x{height} | Renderer | Without, ms | With, over without | |\n|---|---|---|---|---|");
        for (case, renderer) in cases.iter().flat_map(|case| RENDERERS.map(|renderer| (case, renderer))) {
            let [without, with] = case.time(renderer, size);
            println!(
                "| {} | {renderer} | {without:.3} | {:.2} | {} |",
                case.name,
                with / without,
                bar(8.0 * with / without)
            );
        }
        println!();
    }
}

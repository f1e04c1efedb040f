//! The two papers' own experiments, at 320x200: `cargo bench --bench papers`. See docs/performance.md.

pub mod common;

use std::hint::black_box;

use common::{PAPERS_SIZE, Viewer, bar, milliseconds, plans, race};
use raster::{
    BLOCK_WIDTH, ColourTable, Column, ColumnBlock, FrameStrip, Kernels, Rasterizer, Simd, TEXEL, TILE_WIDTH, Texture,
};
use world::{Angle, Camera, Point};

const WIDTH: usize = PAPERS_SIZE[0];
const HEIGHT: usize = PAPERS_SIZE[1];

/// One wall across the frame, in a square texture.
struct Wall {
    side: usize,
    /// The texels, in column-major order.
    texels: Vec<u8>,
    light: ColourTable,
    texture: Texture,
    columns: Vec<Column>,
    /// The same columns, as the kernels take them.
    blocks: Vec<ColumnBlock>,
}

impl Wall {
    /// Creates a wall whose slivers (screen columns) are `left` and `right` pixels tall at its two ends.
    fn new(side: usize, [left, right]: [usize; 2]) -> Self {
        let texel = |x: usize, y: usize| ((x * 5 + y * 3 + x * y) % 48) as u8;
        let light: ColourTable = std::array::from_fn(|index| (index * 3) as u8);
        let rows = Vec::from_iter((0..side * side).map(|at| texel(at % side, at / side)));
        let sliver = |x: usize| {
            let tall = left + (right - left) * x / WIDTH;
            let step = (side << 16) / tall;
            let shown = tall.min(HEIGHT);
            Column {
                x,
                top: ((HEIGHT - shown) / 2) as u16,
                bottom: ((HEIGHT + shown) / 2) as u16,
                u: (x / 2 % side) as u32,
                v: ((tall - shown) / 2 * step) as u32,
                step: step as u32,
                light: 0,
            }
        };
        let columns = Vec::from_iter((0..WIDTH).map(sliver));
        let mut blocks = Vec::from_iter((0..WIDTH).step_by(BLOCK_WIDTH).map(|x| ColumnBlock::empty(x, 0)));
        for &column in &columns {
            blocks[column.x / BLOCK_WIDTH].insert(column);
        }
        Self {
            side,
            texels: (0..side * side).map(|at| texel(at / side, at % side)).collect(),
            light,
            texture: Texture::new(side, side, &rows, &vec![true; rows.len()], &[light]),
            columns,
            blocks,
        }
    }

    /// The plain loop: a pixel at a time, straight down the frame. `rows` gives a column's texture rows.
    fn draw_plainly<Rows: Iterator<Item = usize>>(&self, frame: &mut [u8], rows: impl Fn(&Column) -> Rows) {
        for column in &self.columns {
            let texels = &self.texels[column.u as usize * self.side..][..self.side];
            for (y, row) in (column.top..column.bottom).zip(rows(column)) {
                frame[usize::from(y) * WIDTH + column.x] = self.light[usize::from(texels[row])];
            }
        }
    }

    fn draw(&self, frame: &mut [u8], rasterizer: &mut Rasterizer) {
        let mut strip = FrameStrip::of_rows(frame, WIDTH, WIDTH);
        for tile in self.blocks.chunks(TILE_WIDTH / BLOCK_WIDTH) {
            for block in tile {
                rasterizer.draw_columns(block, &self.texture);
            }
            rasterizer.copy_tile(&mut strip, tile);
        }
    }

    fn pixels(&self, frame: &[u8]) -> Vec<u8> {
        let places = |column: &Column| (column.top..column.bottom).zip(std::iter::repeat(column.x));
        self.columns.iter().flat_map(places).map(|(y, x)| frame[usize::from(y) * WIDTH + x]).collect()
    }
}

fn stepping<Number: Copy + std::ops::Add<Output = Number>>(
    start: Number,
    step: Number,
) -> impl Iterator<Item = Number> {
    std::iter::successors(Some(start), move |&at| Some(at + step))
}

const LOOPS: [&str; 7] = [
    "Plain: floating point, any size",
    "Plain: fixed point, any size",
    "Plain: fixed point, a power of two",
    "Scalar kernel, 60x60",
    "Scalar kernel, 64x64",
    "Best kernel, 60x60",
    "Best kernel, 64x64",
];

/// The milliseconds that each of `LOOPS` takes over a wall.
fn time_loops(slivers: [usize; 2]) -> [f64; LOOPS.len()] {
    let [odd, even] = [60, 64].map(|side| Wall::new(side, slivers));
    let mut rasterizers = [Kernels::new(Simd::Scalar), Some(Kernels::best())]
        .map(|kernels| Rasterizer::new(kernels.expect("any CPU has it"), HEIGHT));
    let (mut frames, side) = (LOOPS.map(|_| vec![0; WIDTH * HEIGHT]), black_box(even.side as u32));
    let times = race(200, |index, _| {
        let frame = black_box(&mut frames[index]);
        match index {
            0 => even.draw_plainly(frame, |column| {
                stepping(f64::from(column.v) / TEXEL, f64::from(column.step) / TEXEL)
                    .map(|v| (v as u32 % side) as usize)
            }),
            1 => {
                even.draw_plainly(frame, |column| stepping(column.v, column.step).map(|v| ((v >> 16) % side) as usize))
            }
            2 => even
                .draw_plainly(frame, |column| stepping(column.v, column.step).map(|v| (v >> 16 & (side - 1)) as usize)),
            _ => [&even, &odd][index % 2].draw(frame, &mut rasterizers[(index - 3) / 2]),
        }
    });
    assert!([1, 2, 4, 6].iter().all(|&index| even.pixels(&frames[index]) == even.pixels(&frames[0])));
    assert!(odd.pixels(&frames[3]) == odd.pixels(&frames[5]));
    times
}

fn column_loops() {
    let [short, tall] = [[100, 200], [200, 600]].map(time_loops);
    println!("| Column loop | Slivers shorter than the screen | | Taller | |\n|---|---|---|---|---|");
    for (index, name) in LOOPS.iter().enumerate() {
        let [short, tall] = [short, tall].map(|times| times[0] / times[index]);
        println!("| {name} | {short:.2} | {} | {tall:.2} | {} |", bar(short), bar(tall));
    }
}

/// One walk from the round room's middle to the hall's far end, turning five times on the way.
fn large_map() {
    let mut viewer = Viewer::of_text(&plans::large_map(), "grid", PAPERS_SIZE);
    assert_eq!(viewer.lines(), 140);
    let start = viewer.start();
    let mut run = |run: u32| {
        let cameras = (100 * run..100 * (run + 1)).map(f64::from).map(|frame| Camera {
            at: Point::from_units([1.5 * frame, 0.0]),
            angle: Angle::from_degrees(1.8 * frame),
            ..start
        });
        100_000.0 / milliseconds(|| cameras.for_each(|camera| viewer.draw(camera)))
    };
    (0..10).for_each(|warming| _ = run(warming));
    let rates = Vec::from_iter((0..10).map(run));
    let mean = rates.iter().sum::<f64>() / 10.0;
    let deviation = (rates.iter().map(|rate| (rate - mean).powi(2)).sum::<f64>() / 9.0).sqrt();
    println!("| Frames | Frames a second | |\n|---|---|---|");
    for (run, rate) in rates.iter().enumerate() {
        println!("| {} to {} | {rate:.0} | {} |", 100 * run + 1, 100 * run + 100, bar(16.0 * rate / mean));
    }
    println!("| Mean, and standard deviation | {mean:.0}, {deviation:.0} | |");
}

fn main() {
    column_loops();
    println!();
    large_map();
}

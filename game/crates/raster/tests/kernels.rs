//! Compares the kernels of each instruction set with a simple formula for each pixel.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use pilaster_api::{Frame, Palette};
use pilaster_raster::{
    BLOCK_WIDTH, Blit, BlitAxis, Column, ColumnBlock, DecoratedColumns, DecoratedPlane, Expansion, FrameStrip, Kernels,
    Rasterizer, Simd, Span, SpanBlock, TILE_WIDTH, Texture, ThreadPool,
};
use proptest::prelude::*;

const WIDTH: usize = 205;
const HEIGHT: usize = 139;
const STRIDE: usize = 214;
const LIGHT: u8 = 1;

static BLEND_TABLES: LazyLock<[[u8; 256]; 256]> =
    LazyLock::new(|| std::array::from_fn(|front| std::array::from_fn(|behind| front.wrapping_sub(behind) as u8)));
static BACKGROUND: LazyLock<Vec<u8>> = LazyLock::new(|| (0..STRIDE * HEIGHT).map(|at| (at * 7 % 251) as u8).collect());

fn apply_light(index: u8) -> u8 {
    index.wrapping_mul(index / 7 + 3) ^ 0x5a
}

#[derive(Clone, Copy, Debug)]
struct TestPicture {
    size: [i64; 2],
    colours: i64,
    has_holes: bool,
}

impl TestPicture {
    fn texel(&self, x: i64, y: i64) -> u8 {
        ((x * 31 + y * 17 + x * y) % self.colours * 167) as u8
    }

    fn is_opaque(&self, x: i64, y: i64) -> bool {
        !self.has_holes || (x + 2 * y) % 3 != 1
    }

    /// Returns the lit texel at a position in the repeating picture, or `None` at a hole.
    fn lit_texel(&self, x: i64, y: i64) -> Option<u8> {
        let x = x.rem_euclid(self.size[0]);
        let y = y.rem_euclid(self.size[1]);
        self.is_opaque(x, y).then(|| apply_light(self.texel(x, y)))
    }

    fn texture(&self) -> Texture {
        let [width, height] = self.size;
        let pixels = (0..height).flat_map(|y| (0..width).map(move |x| (self.texel(x, y), self.is_opaque(x, y))));
        let (indices, opaque): (Vec<u8>, Vec<bool>) = pixels.unzip();
        let lights = [[9; 256], std::array::from_fn(|index| apply_light(index as u8))];
        Texture::new(width as usize, height as usize, &indices, &opaque, &lights)
    }
}

fn picture(has_holes: impl Strategy<Value = bool>) -> impl Strategy<Value = TestPicture> {
    let size = prop_oneof![
        Just([64, 64]),
        Just([16, 32]),
        Just([64, 128]),
        Just([100, 72]),
        [1..5_i64, 1..5_i64],
        [1..300_i64, 1..300_i64]
    ];
    let colours = prop_oneof![1..20_i64, 1..=256_i64, 127..130_i64, Just(256)];
    (size, colours, has_holes).prop_map(|(size, colours, has_holes)| TestPicture { size, colours, has_holes })
}

fn step() -> impl Strategy<Value = i64> {
    prop_oneof![0..65_536_i64, 0..16_000_i64, 65_530..65_540_i64, 0..3_i64, 0..300_000_i64, 0..1_i64 << 31]
}

/// Paints over the background once with each available instruction set, in `strips` strips, and returns the results.
fn painted<Pixel: From<u8> + Send>(
    strips: usize,
    paint: impl Fn(&mut Rasterizer, &mut FrameStrip<'_, Pixel>),
) -> impl Iterator<Item = (Simd, Vec<Pixel>)> {
    Simd::available().map(move |simd| {
        let mut pixels = Vec::from_iter(BACKGROUND.iter().map(|&index| Pixel::from(index)));
        let mut rasterizer = Rasterizer::new(Kernels::new(simd).unwrap(), HEIGHT);
        let mut rest = FrameStrip::of_rows(&mut pixels, WIDTH, STRIDE);
        for border in (1..strips).map(|strip| strip * TILE_WIDTH).chain([WIDTH]) {
            paint(&mut rasterizer, &mut rest.split_off_left(border));
        }
        (simd, pixels)
    })
}

fn assert_changes_only<Pixel: From<u8> + Send + PartialEq + std::fmt::Debug>(
    changes: impl Iterator<Item = (usize, Pixel)>,
    mut results: impl Iterator<Item = (Simd, Vec<Pixel>)>,
) {
    let mut expected = Vec::from_iter(BACKGROUND.iter().map(|&index| Pixel::from(index)));
    for (at, pixel) in changes {
        expected[at] = pixel;
    }
    if let Some((simd, pixels)) = results.find(|(_, pixels)| *pixels != expected) {
        let at = pixels.iter().zip(&expected).position(|(a, b)| a != b).unwrap();
        panic!("{simd:?} drew {:?} instead of {:?} at {}, {}", pixels[at], expected[at], at % STRIDE, at / STRIDE);
    }
}

/// The random parameters of one column. `start` and `step` are in fixed point.
#[derive(Debug)]
struct ColumnCase {
    top: usize,
    length: usize,
    u: i64,
    start: i64,
    step: i64,
}

fn column_cases() -> impl Strategy<Value = Vec<ColumnCase>> {
    let start = prop_oneof![0..1_i64 << 25, 0..1_i64 << 17];
    let case = (0..HEIGHT, 1..=HEIGHT, 0..2_i64, start, step()).prop_map(|(top, length, u, start, step)| ColumnCase {
        top,
        length,
        u,
        start,
        step,
    });
    prop::collection::vec(case, 1..40)
}

/// Returns the columns in blocks, and the frame offset and expected value of each pixel that they cover. The columns
/// start at `left`, and end with its tile at the latest.
fn column_blocks(picture: &TestPicture, left: usize, cases: Vec<ColumnCase>) -> (Vec<ColumnBlock>, Vec<(usize, u8)>) {
    let tile_end = WIDTH.min((left + 1).next_multiple_of(TILE_WIDTH));
    let mut blocks = Vec::new();
    let mut covered = Vec::new();
    for (x, ColumnCase { top, length, u, start, step }) in (left..tile_end).zip(cases) {
        let bottom = HEIGHT.min(top + length);
        let lit_texel =
            |y: usize| Some((y * STRIDE + x, picture.lit_texel(u, (start + (y - top) as i64 * step) >> 16)?));
        covered.extend((top..bottom).filter_map(lit_texel));
        if x == left || x % BLOCK_WIDTH == 0 {
            blocks.push(ColumnBlock::empty(x, 0));
        }
        let u = (u % picture.size[0]) as u32;
        let v = (start % (picture.size[1] << 16)) as u32;
        let column = Column { x, top: top as u16, bottom: bottom as u16, u, v, step: step as u32, light: LIGHT };
        blocks.last_mut().unwrap().insert(column);
    }
    (blocks, covered)
}

/// A random span in row `y`. `step` gives the size of its step along each axis, in fixed point.
fn span(y: usize, step: impl Fn() -> BoxedStrategy<i64>) -> impl Strategy<Value = Span> {
    let start = [0..1_i64 << 40, 0..1_i64 << 40];
    (0..WIDTH, 1..=WIDTH, start, [step(), step()], any::<[bool; 2]>()).prop_map(
        move |(left, length, start, speed, is_backwards)| {
            let step = [0, 1].map(|axis| if is_backwards[axis] { -speed[axis] } else { speed[axis] });
            Span { y, left, right: WIDTH.min(left + length), start, step, light: LIGHT }
        },
    )
}

/// Yields the frame offset and the texel `[u, v]` of each pixel of a span.
fn span_pixels(span: Span) -> impl Iterator<Item = (usize, [i64; 2])> {
    (span.left..span.right).map(move |x| {
        let texel = [0, 1].map(|axis| (span.start[axis] + (x - span.left) as i64 * span.step[axis]) >> 16);
        (span.y * STRIDE + x, texel)
    })
}

fn span_block(picture: &TestPicture, spans: &[Span]) -> SpanBlock {
    let mut block = SpanBlock { count: spans.len(), ..SpanBlock::default() };
    for (lane, span) in spans.iter().enumerate() {
        block.y[lane] = span.y as u16;
        block.left[lane] = span.left as u16;
        block.right[lane] = span.right as u16;
        block.light[lane] = span.light;
        for axis in 0..2 {
            block.start[axis][lane] = span.start[axis].rem_euclid(picture.size[axis] << 16) as u32;
            block.step[axis][lane] = span.step[axis] as i32;
        }
    }
    block
}

/// The texel at a position of the decorated picture that the tests use. The value 0 is a hole.
fn decorated_texel(u: i64, v: i64) -> u8 {
    if (u / 5 + v / 3) % 4 == 0 { 0 } else { (u * 13 + v * 7 + u * v) as u8 }
}

static DECORATED_PLANE: LazyLock<DecoratedPlane> = LazyLock::new(|| {
    let mut plane = DecoratedPlane::new();
    let [columns, rows] = DecoratedPlane::CELLS;
    for cell in (0..columns).flat_map(|column| (0..rows).map(move |row| [column, row])) {
        let [left, top] = cell.map(|place| place * DecoratedPlane::CELL_SIZE);
        let row = |y: usize| std::array::from_fn(|x| decorated_texel((left + x) as i64, (top + y) as i64));
        plane.set_cell(cell, &std::array::from_fn(row));
    }
    plane
});

/// Returns, for one axis of a blit: the pixels that it covers, its `BlitAxis`, and the texel that each pixel shows.
fn blit_axis(
    first: usize,
    limit: usize,
    start: i64,
    step: i64,
    count: i64,
) -> (std::ops::Range<usize>, BlitAxis, Vec<i64>) {
    let start = start % (count << 16);
    let step = step.min(count << 16);
    let texels = Vec::from_iter(
        (0..(limit - first) as i64).map(|pixel| (start + pixel * step) >> 16).filter(|&texel| texel < count),
    );
    let axis = BlitAxis::new(first, start as f64 / 65536.0, step as f64 / 65536.0, count as u32);
    (first..first + texels.len(), axis, texels)
}

#[test]
fn the_kernels_that_this_cpu_has_are_among_those_tested() {
    #[cfg(target_arch = "x86_64")]
    let wanted =
        [(is_x86_feature_detected!("avx2"), Simd::Avx2), (is_x86_feature_detected!("avx512vbmi"), Simd::Avx512)];
    #[cfg(not(target_arch = "x86_64"))]
    let wanted = [(cfg!(target_arch = "aarch64"), Simd::Neon)];
    let expected =
        Vec::from_iter([(true, Simd::Scalar)].into_iter().chain(wanted).filter_map(|(has, simd)| has.then_some(simd)));
    assert_eq!(Vec::from_iter(Simd::available()), expected);
    assert_eq!(Some(&Kernels::best().simd()), expected.last());
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(1500))]

    #[test]
    fn solid_columns_sample_their_texture_and_keep_within_the_frame(
        picture in picture(Just(false)),
        left in 0..WIDTH,
        cases in column_cases(),
    ) {
        let texture = picture.texture();
        let (blocks, covered) = column_blocks(&picture, left, cases);
        let results = painted(1, |rasterizer, strip| {
            blocks.iter().for_each(|block| rasterizer.draw_columns(block, &texture));
            rasterizer.copy_tile(strip, &blocks);
        });
        for (simd, pixels) in results {
            assert!(covered.iter().all(|&(at, index)| pixels[at] == index), "{simd:?} differs");
            assert!(pixels.chunks(STRIDE).zip(BACKGROUND.chunks(STRIDE)).all(|(a, b)| a[WIDTH..] == b[WIDTH..]));
        }
    }

    #[test]
    fn masked_columns_touch_only_what_they_cover(
        picture in picture(any::<bool>()),
        left in 0..WIDTH,
        cases in column_cases(),
    ) {
        let textures = [picture.texture()];
        let (blocks, covered) = column_blocks(&picture, left, cases);
        assert_changes_only(
            covered.iter().copied(),
            painted(1, |rasterizer, strip| {
                blocks.iter().for_each(|block| rasterizer.draw_columns(block, &textures[0]));
                rasterizer.copy_masked_tile(strip, &textures, &blocks);
            }),
        );
        assert_changes_only(
            covered.iter().map(|&(at, _)| (at, 1000 + (at % STRIDE) as u16)),
            painted(1, |rasterizer, strip| {
                rasterizer.write_masked_depths(strip, &textures, &blocks, |column| 1000 + column.x as u16);
            }),
        );
    }

    #[test]
    fn decorated_columns_show_their_lines_with_no_light(
        columns in prop::collection::vec((0..HEIGHT, 1..=HEIGHT, 0..16_u32, 0..1_u32 << 20, 0..=1_u32 << 16), 1..=16),
    ) {
        let mut texels = DecoratedColumns::new(HEIGHT + 32);
        for u in 0..BLOCK_WIDTH {
            for (v, texel) in (0..).zip(texels.line_mut(u).as_flattened_mut()) {
                *texel = decorated_texel(u as i64, v);
            }
        }
        let mut block = ColumnBlock::empty(80, 0);
        for (x, (top, length, u, v, step)) in (80..).zip(columns) {
            let bottom = HEIGHT.min(top + length) as u16;
            block.insert(Column { x, top: top as u16, bottom, u, v, step, light: LIGHT });
        }
        let results = painted(1, |rasterizer, strip| {
            rasterizer.draw_decorated_columns(&block, &texels);
            rasterizer.copy_tile(strip, [&block]);
        });
        for (simd, pixels) in results {
            for column in block.columns() {
                for (down, y) in (0..).zip(column.rows()) {
                    let expected = decorated_texel(column.u.into(), ((column.v + down * column.step) >> 16).into());
                    assert_eq!(pixels[y * STRIDE + column.x], expected, "{simd:?}");
                }
            }
        }
    }

    #[test]
    fn spans_sample_their_texture_and_touch_nothing_else(
        picture in picture(Just(false)),
        spans in Vec::from_iter((0..BLOCK_WIDTH).map(|y| span(y, || step().boxed()))),
        count in 1..=BLOCK_WIDTH,
        is_prepared: bool,
    ) {
        let pixels = spans[..count].iter().copied().flat_map(span_pixels);
        let mut texture = picture.texture();
        if is_prepared {
            texture.prepare_for_spans();
        }
        let block = span_block(&picture, &spans[..count]);
        assert_changes_only(
            pixels.map(|(at, [u, v])| (at, picture.lit_texel(u, v).unwrap())),
            painted(1, |rasterizer, strip| rasterizer.draw_spans(strip, &texture, &block)),
        );
    }

    #[test]
    fn a_span_with_the_most_extreme_steps_stays_inside_its_texture(
        picture in picture(Just(false)),
        step in [0..4_usize, 0..4_usize].prop_map(|axes| axes.map(|axis| [i32::MIN, i32::MAX, 0, 999][axis])),
    ) {
        let span = Span { y: 0, left: 0, right: WIDTH, start: [0; 2], step: step.map(i64::from), light: LIGHT };
        let mut texture = picture.texture();
        texture.prepare_for_spans();
        let block = span_block(&picture, &[span]);
        assert_changes_only(
            span_pixels(span).map(|(at, [u, v])| (at, picture.lit_texel(u, v).unwrap())),
            painted(1, |rasterizer, strip| rasterizer.draw_spans(strip, &texture, &block)),
        );
    }

    #[test]
    fn a_decorated_span_draws_all_but_its_holes(
        span in span(7, || prop_oneof![0..65_536_i64, 0..9_000_i64, 0..3_i64, Just(65_535)].boxed()),
    ) {
        let [width, height] = DecoratedPlane::CELLS.map(|cells| (cells * DecoratedPlane::CELL_SIZE) as i64);
        let pixels = span_pixels(span).map(|(at, [u, v])| (at, decorated_texel(u.rem_euclid(width), v.rem_euclid(height))));
        assert_changes_only(
            pixels.filter(|&(_, texel)| texel != 0),
            painted(1, |rasterizer, strip| rasterizer.draw_decorated_span(strip, &DECORATED_PLANE, &span)),
        );
    }

    #[test]
    fn a_textures_own_table_gives_its_lit_colours(picture in picture(Just(false)), count in 0..300_i64) {
        let texture = picture.texture();
        let places = Vec::from_iter((0..count).map(|index| [index % picture.size[0], index * 7 % picture.size[1]]));
        let expected = Vec::from_iter(places.iter().map(|&[x, y]| picture.lit_texel(x, y).unwrap()));
        for kernels in Simd::available().filter_map(Kernels::new) {
            let mut texels = Vec::from_iter(places.iter().map(|&[x, y]| texture.texel(x as u32, y as u32)));
            kernels.look_up(&mut texels, texture.light(LIGHT));
            assert_eq!(texels, expected, "{kernels:?}");
        }
    }

    #[test]
    fn blits_cover_their_texels_within_their_windows_in_any_strips(
        picture in picture(any::<bool>()),
        (left, top, strips) in (0..WIDTH, 0..HEIGHT, 1..5_usize),
        start in prop_oneof![[0..1_i64 << 16, 0..1_i64 << 16], [0..1_i64 << 25, 0..1_i64 << 25]],
        step in [step(), step()],
        windows in prop::option::of(prop::collection::vec([0..=HEIGHT as u16, 0..=HEIGHT as u16], 1..20)),
    ) {
        let (columns, across, us) = blit_axis(left, WIDTH, start[0], step[0], picture.size[0]);
        let (rows, down, vs) = blit_axis(top, HEIGHT, start[1], step[1], picture.size[1]);
        let windows = windows.map(|few| Vec::from_iter((0..WIDTH).map(|x| few[x * few.len() / WIDTH])));
        let mut covered = Vec::new();
        for (x, &u) in columns.clone().zip(&us) {
            let window = windows.as_ref().map(|windows| windows[x]);
            for (y, &v) in rows.clone().zip(&vs) {
                let is_open = window.is_none_or(|[top, bottom]| (top..bottom).contains(&(y as u16)));
                if is_open && let Some(index) = picture.lit_texel(u, v) {
                    covered.push((y * STRIDE + x, index));
                }
            }
        }
        let texture = picture.texture();
        let blit = |strip: std::ops::Range<usize>| {
            let columns = columns.start.max(strip.start)..columns.end.min(strip.end);
            let windows = windows.as_deref();
            let colours = texture.light(LIGHT);
            let blit = Blit { texture: &texture, colours, columns, rows: rows.clone(), across, down, windows };
            (!blit.columns.is_empty()).then_some(blit)
        };
        assert_changes_only(
            covered.iter().copied(),
            painted(strips, |rasterizer, strip| {
                if let Some(blit) = blit(strip.columns()) {
                    rasterizer.draw_blit(strip, &blit);
                }
            }),
        );
        assert_changes_only(
            covered.iter().map(|&(at, index)| (at, index.wrapping_sub(BACKGROUND[at]))),
            painted(strips, |rasterizer, strip| {
                if let Some(blit) = blit(strip.columns()) {
                    rasterizer.draw_translucent_blit(strip, &blit, |front| &BLEND_TABLES[usize::from(front)]);
                }
            }),
        );
        assert_changes_only(
            covered.iter().map(|&(at, _)| (at, 40_000)),
            painted(strips, |rasterizer, strip| {
                if let Some(blit) = blit(strip.columns()) {
                    rasterizer.write_blit_depth(strip, &blit, 40_000);
                }
            }),
        );
    }

    #[test]
    fn recolouring_takes_each_pixels_own_table(
        runs in prop::collection::vec((any::<u8>(), prop_oneof![0..300_u16, any::<u16>()], 1..140_usize), 0..8),
        count in prop_oneof![1..=256_usize, Just(256)],
        scale in any::<u16>(),
    ) {
        let (row, depths): (Vec<u8>, Vec<u16>) = runs.iter()
            .flat_map(|&(index, depth, length)| (0..length).map(move |x| (index ^ (x * 37) as u8, depth)))
            .unzip();
        let entry = |table: usize, index: u8| apply_light(index).wrapping_add(table as u8);
        let tables = Vec::from_iter((0..count).map(|table| std::array::from_fn(|index| entry(table, index as u8))));
        for kernels in Simd::available().filter_map(Kernels::new) {
            let mut recoloured = row.clone();
            let mut by_depth = row.clone();
            kernels.recolour(&mut recoloured, &tables[0]);
            kernels.recolour_by_depth(&mut by_depth, &depths, &tables, scale);
            for (x, &index) in row.iter().enumerate() {
                let table = (f64::from(depths[x]) * f64::from(scale) / 65536.0) as usize;
                assert_eq!([recoloured[x], by_depth[x]], [entry(0, index), entry(table.min(count - 1), index)]);
            }
        }
    }
}

#[test]
fn expansion_follows_the_latest_palette_and_both_strides_at_any_width() {
    let mut expansion = Expansion::new(&Palette::new([[1; 3]; 256]));
    expansion.set(&Palette::new(std::array::from_fn(|index| [index as u8, apply_light(index as u8), !index as u8])));
    for (kernels, width) in
        Simd::available().filter_map(Kernels::new).flat_map(|kernels| (1..=WIDTH).map(move |width| (kernels, width)))
    {
        let mut pixels = Vec::from_iter((0..3 * STRIDE).map(|at| (at * 89) as u8));
        let pitch = 4 * width + 12;
        let mut out = vec![0; 3 * pitch];
        let mut expected = vec![0; 3 * pitch];
        kernels.expand(&Frame::new(&mut pixels, width, 3, STRIDE), &expansion, &mut out, pitch);
        for (x, y) in (0..3).flat_map(|y| (0..width).map(move |x| (x, y))) {
            let index = pixels[y * STRIDE + x];
            let pixel = 0xff00_0000 | u32::from(index) << 16 | u32::from(apply_light(index)) << 8 | u32::from(!index);
            expected[y * pitch + 4 * x..][..4].copy_from_slice(&pixel.to_ne_bytes());
        }
        assert!(out == expected, "{kernels:?} differs at width {width}");
    }
}

#[test]
fn a_thread_pool_runs_each_item_once_and_survives_a_panic() {
    let mut pool = ThreadPool::new(4).unwrap();
    let failing = std::panic::AssertUnwindSafe(|| pool.for_each(0..50, |item| assert_ne!(item, 30)));
    assert!(std::panic::catch_unwind(failing).is_err());
    for _ in 0..2000 {
        let sum = AtomicUsize::new(0);
        pool.for_each(1..=100, |item| _ = sum.fetch_add(item, Ordering::Relaxed));
        assert_eq!(sum.into_inner(), 5050);
    }
}

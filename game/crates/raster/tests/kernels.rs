//! Every set of kernels against the plain formula for each pixel.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use pilaster_api::{Frame, Palette};
use pilaster_raster::{Blit, Brush, Column, Crew, Expansion, Kernels, Simd, Span, Stretch, Strip, TILE_WIDTH, Texture};
use proptest::prelude::*;

const WIDTH: usize = 205;
const HEIGHT: usize = 139;
const STRIDE: usize = 214;
const LIGHT: u8 = 1;

static VEILS: LazyLock<[[u8; 256]; 256]> =
    LazyLock::new(|| std::array::from_fn(|front| std::array::from_fn(|behind| front.wrapping_sub(behind) as u8)));
static BACKGROUND: LazyLock<Vec<u8>> = LazyLock::new(|| (0..STRIDE * HEIGHT).map(|at| (at * 7 % 251) as u8).collect());

fn lit(index: u8) -> u8 {
    index.wrapping_mul(index / 7 + 3) ^ 0x5a
}

#[derive(Clone, Copy, Debug)]
struct Picture {
    size: [i64; 2],
    colours: i64,
    has_holes: bool,
}

impl Picture {
    fn texel(&self, x: i64, y: i64) -> u8 {
        ((x * 31 + y * 17 + x * y) % self.colours * 167) as u8
    }

    fn is_opaque(&self, x: i64, y: i64) -> bool {
        !self.has_holes || (x + 2 * y) % 3 != 1
    }

    /// `None` at a hole.
    fn shown(&self, x: i64, y: i64) -> Option<u8> {
        let (x, y) = (x.rem_euclid(self.size[0]), y.rem_euclid(self.size[1]));
        self.is_opaque(x, y).then(|| lit(self.texel(x, y)))
    }

    fn texture(&self) -> Texture {
        let [width, height] = self.size;
        let pixels = (0..height).flat_map(|y| (0..width).map(move |x| (self.texel(x, y), self.is_opaque(x, y))));
        let (indices, opaque): (Vec<u8>, Vec<bool>) = pixels.unzip();
        let lights = [[9; 256], std::array::from_fn(|index| lit(index as u8))];
        Texture::new(width as usize, height as usize, &indices, &opaque, &lights)
    }
}

fn picture(has_holes: impl Strategy<Value = bool>) -> impl Strategy<Value = Picture> {
    let size = prop_oneof![Just([64, 128]), Just([100, 72]), [1..5_i64, 1..5_i64], [1..300_i64, 1..300_i64]];
    let colours = prop_oneof![1..20_i64, 1..=256_i64, 127..130_i64, Just(256)];
    (size, colours, has_holes).prop_map(|(size, colours, has_holes)| Picture { size, colours, has_holes })
}

fn step() -> impl Strategy<Value = i64> {
    prop_oneof![0..65_536_i64, 0..16_000_i64, 65_530..65_540_i64, 0..3_i64, 0..300_000_i64, 0..1_i64 << 31]
}

/// What each set of kernels makes of the background, in so many strips.
fn painted<Pixel: From<u8> + Send>(
    strips: usize,
    paint: impl Fn(&mut Brush, &mut Strip<'_, Pixel>),
) -> impl Iterator<Item = (Simd, Vec<Pixel>)> {
    Simd::available().map(move |simd| {
        let mut pixels = Vec::from_iter(BACKGROUND.iter().map(|&index| Pixel::from(index)));
        let mut brush = Brush::new(Kernels::new(simd).unwrap(), HEIGHT);
        Strip::split_rows(&mut pixels, WIDTH, STRIDE, strips).for_each(|mut strip| paint(&mut brush, &mut strip));
        (simd, pixels)
    })
}

fn assert_changes_only<Pixel: From<u8> + Send + PartialEq + std::fmt::Debug>(
    changes: impl Iterator<Item = (usize, Pixel)>,
    mut results: impl Iterator<Item = (Simd, Vec<Pixel>)>,
) {
    let mut expected = Vec::from_iter(BACKGROUND.iter().map(|&index| Pixel::from(index)));
    changes.for_each(|(at, pixel)| expected[at] = pixel);
    if let Some((simd, pixels)) = results.find(|(_, pixels)| *pixels != expected) {
        let at = pixels.iter().zip(&expected).position(|(a, b)| a != b).unwrap();
        panic!("{simd:?} has {:?} for {:?} at {}, {}", pixels[at], expected[at], at % STRIDE, at / STRIDE);
    }
}

type Run = (usize, usize, i64, i64, i64);

fn runs() -> impl Strategy<Value = Vec<Run>> {
    prop::collection::vec((0..HEIGHT, 1..=HEIGHT, 0..2_i64, prop_oneof![0..1_i64 << 25, 0..1_i64 << 17], step()), 1..40)
}

/// With each pixel that they cover, by its place in the frame.
fn columns(
    picture: &Picture,
    texture: &Texture,
    xs: std::ops::Range<usize>,
    runs: Vec<Run>,
) -> (Vec<Column>, Vec<(usize, u8)>) {
    let (mut columns, mut covered) = (Vec::new(), Vec::new());
    for (x, (top, length, u, start, step)) in xs.zip(runs) {
        let bottom = HEIGHT.min(top + length);
        let shown = |y: usize| Some((y * STRIDE + x, picture.shown(u, (start + (y - top) as i64 * step) >> 16)?));
        covered.extend((top..bottom).filter_map(shown));
        let ((u, v), [x, top, bottom]) = (texture.wrap(u << 16, start), [x, top, bottom].map(|at| at as u16));
        columns.push(Column { x, top, bottom, u, v, step: step as u32, texture: 0, light: LIGHT });
    }
    (columns, covered)
}

/// The pixels that one side of a blit takes, its stretch, and the texel that each shows.
fn side(first: usize, limit: usize, start: i64, step: i64, count: i64) -> (std::ops::Range<usize>, Stretch, Vec<i64>) {
    let (start, step) = (start % (count << 16), step.min(count << 16));
    let texels = Vec::from_iter(
        (0..(limit - first) as i64).map(|pixel| (start + pixel * step) >> 16).filter(|&texel| texel < count),
    );
    let stretch = Stretch::new(first, start as f64 / 65536.0, step as f64 / 65536.0, count as u32);
    (first..first + texels.len(), stretch, texels)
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
        runs in runs(),
    ) {
        let textures = [picture.texture()];
        let (columns, covered) = columns(&picture, &textures[0], left..WIDTH.min((left + 1).next_multiple_of(TILE_WIDTH)), runs);
        for (simd, pixels) in painted(1, |brush, strip| brush.columns(strip, &textures, &columns)) {
            assert!(covered.iter().all(|&(at, index)| pixels[at] == index), "{simd:?} differs");
            assert!(pixels.chunks(STRIDE).zip(BACKGROUND.chunks(STRIDE)).all(|(a, b)| a[WIDTH..] == b[WIDTH..]));
        }
    }

    #[test]
    fn masked_columns_touch_only_what_they_cover(picture in picture(any::<bool>()), left in 0..WIDTH, runs in runs()) {
        let textures = [picture.texture()];
        let (columns, covered) = columns(&picture, &textures[0], left..WIDTH, runs);
        assert_changes_only(covered.iter().copied(), painted(1, |brush, strip| brush.masked_columns(strip, &textures, &columns)));
        assert_changes_only(
            covered.iter().map(|&(at, _)| (at, 1000 + (at % STRIDE) as u16)),
            painted(1, |brush, strip| brush.masked_depths(strip, &textures, &columns, |column| 1000 + column.x)),
        );
    }

    #[test]
    fn spans_sample_their_texture_and_touch_nothing_else(
        picture in picture(Just(false)),
        paths in prop::collection::vec(
            (0..WIDTH, 1..=WIDTH, [-1_i64 << 40..1 << 40, -1_i64 << 40..1 << 40], [step(), step()], any::<[bool; 2]>()),
            1..20,
        ),
    ) {
        let spans = Vec::from_iter(paths.into_iter().enumerate().map(|(y, (left, length, start, speed, backwards))| {
            let step = [0, 1].map(|axis| if backwards[axis] { -speed[axis] } else { speed[axis] });
            Span { y, left, right: WIDTH.min(left + length), start, step, light: LIGHT }
        }));
        let pixels = spans.iter().flat_map(|span| (span.left..span.right).map(move |x| {
            let [u, v] = [0, 1].map(|axis| (span.start[axis] + (x - span.left) as i64 * span.step[axis]) >> 16);
            (span.y * STRIDE + x, picture.shown(u, v).unwrap())
        }));
        let texture = picture.texture();
        assert_changes_only(pixels, painted(1, |brush, strip| brush.spans(strip, &texture, &spans)));
    }

    #[test]
    fn a_span_with_the_most_extreme_steps_stays_inside_its_texture(
        picture in picture(Just(false)),
        step in [0..4_usize, 0..4_usize].prop_map(|axes| axes.map(|axis| [i64::MIN, i64::MAX, 0, 999][axis])),
    ) {
        let span = Span { y: 0, left: 0, right: WIDTH, start: [0; 2], step, light: LIGHT };
        let pixels = (0..WIDTH).map(|x| {
            let period = picture.size.map(|side| side << 16);
            let [u, v] = [0, 1].map(|axis| (x as i64 * step[axis].rem_euclid(period[axis])) >> 16);
            (x, picture.shown(u, v).unwrap())
        });
        let texture = picture.texture();
        let spans = [span];
        assert_changes_only(pixels, painted(1, |brush, strip| brush.spans(strip, &texture, &spans)));
    }

    #[test]
    fn blits_cover_their_texels_within_their_windows_in_any_strips(
        picture in picture(any::<bool>()),
        (left, top, strips) in (0..WIDTH, 0..HEIGHT, 1..5_usize),
        start in prop_oneof![[0..1_i64 << 16, 0..1_i64 << 16], [0..1_i64 << 25, 0..1_i64 << 25]],
        step in [step(), step()],
        windows in prop::option::of(prop::collection::vec([0..=HEIGHT as u16, 0..=HEIGHT as u16], 1..20)),
    ) {
        let (columns, across, us) = side(left, WIDTH, start[0], step[0], picture.size[0]);
        let (rows, down, vs) = side(top, HEIGHT, start[1], step[1], picture.size[1]);
        let windows = windows.map(|few| Vec::from_iter((0..WIDTH).map(|x| few[x * few.len() / WIDTH])));
        let mut covered = Vec::new();
        for ((x, &u), (y, &v)) in columns.clone().zip(&us).flat_map(|column| rows.clone().zip(&vs).map(move |row| (column, row))) {
            let is_open = windows.as_ref().is_none_or(|windows| (windows[x][0]..windows[x][1]).contains(&(y as u16)));
            covered.extend(picture.shown(u, v).filter(|_| is_open).map(|index| (y * STRIDE + x, index)));
        }
        let texture = picture.texture();
        let blit = |strip: std::ops::Range<usize>| {
            let columns = columns.start.max(strip.start)..columns.end.min(strip.end);
            (!columns.is_empty()).then(|| Blit { texture: &texture, light: LIGHT, columns, rows: rows.clone(), across, down, windows: windows.as_deref() })
        };
        assert_changes_only(
            covered.iter().copied(),
            painted(strips, |brush, strip| blit(strip.columns()).iter().for_each(|blit| brush.blit(strip, blit))),
        );
        assert_changes_only(
            covered.iter().map(|&(at, index)| (at, index.wrapping_sub(BACKGROUND[at]))),
            painted(strips, |brush, strip| {
                blit(strip.columns()).iter().for_each(|blit| brush.translucent_blit(strip, blit, |front| &VEILS[usize::from(front)]));
            }),
        );
        assert_changes_only(
            covered.iter().map(|&(at, _)| (at, 40_000)),
            painted(strips, |brush, strip| blit(strip.columns()).iter().for_each(|blit| brush.blit_depth(strip, blit, 40_000))),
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
        let entry = |table: usize, index: u8| lit(index).wrapping_add(table as u8);
        let tables = Vec::from_iter((0..count).map(|table| std::array::from_fn(|index| entry(table, index as u8))));
        for kernels in Simd::available().filter_map(Kernels::new) {
            let (mut plain, mut deep) = (row.clone(), row.clone());
            kernels.recolour(&mut plain, &tables[0]);
            kernels.recolour_by_depth(&mut deep, &depths, &tables, scale);
            for (x, &index) in row.iter().enumerate() {
                let table = (f64::from(depths[x]) * f64::from(scale) / 65536.0) as usize;
                assert_eq!([plain[x], deep[x]], [entry(0, index), entry(table.min(count - 1), index)]);
            }
        }
    }
}

#[test]
fn expansion_follows_the_latest_palette_and_both_strides_at_any_width() {
    let mut expansion = Expansion::new(&Palette::new([[1; 3]; 256]));
    expansion.set(&Palette::new(std::array::from_fn(|index| [index as u8, lit(index as u8), !index as u8])));
    for (kernels, width) in
        Simd::available().filter_map(Kernels::new).flat_map(|kernels| (1..=WIDTH).map(move |width| (kernels, width)))
    {
        let (mut pixels, pitch) = (Vec::from_iter((0..3 * STRIDE).map(|at| (at * 89) as u8)), 4 * width + 12);
        let (mut out, mut expected) = (vec![0; 3 * pitch], vec![0; 3 * pitch]);
        kernels.expand(&Frame::new(&mut pixels, width, 3, STRIDE), &expansion, &mut out, pitch);
        for (x, y) in (0..3).flat_map(|y| (0..width).map(move |x| (x, y))) {
            let index = pixels[y * STRIDE + x];
            let pixel = 0xff00_0000 | u32::from(index) << 16 | u32::from(lit(index)) << 8 | u32::from(!index);
            expected[y * pitch + 4 * x..][..4].copy_from_slice(&pixel.to_ne_bytes());
        }
        assert!(out == expected, "{kernels:?} differs at width {width}");
    }
}

#[test]
fn a_crew_does_each_item_once_and_outlives_a_panic() {
    let mut crew = Crew::new(4).unwrap();
    let failing = std::panic::AssertUnwindSafe(|| crew.for_each(0..50, |item| assert_ne!(item, 30)));
    assert!(std::panic::catch_unwind(failing).is_err());
    for _ in 0..2000 {
        let sum = AtomicUsize::new(0);
        crew.for_each(1..=100, |item| _ = sum.fetch_add(item, Ordering::Relaxed));
        assert_eq!(sum.into_inner(), 5050);
    }
}

//! Every set of kernels against the plain formula for each pixel.

use std::sync::atomic::{AtomicUsize, Ordering};

use pilaster_api::{Frame, Palette};
use pilaster_raster::{Brush, Column, Crew, Kernels, Light, Paints, Simd, Span, Strip, Texture, packed_colours};
use proptest::prelude::*;

const WIDTH: usize = 141;
const HEIGHT: usize = 203;
const STRIDE: usize = 150;
const BLANK: u8 = 77;

static VEILS: std::sync::LazyLock<[[u8; 256]; 256]> = std::sync::LazyLock::new(|| {
    std::array::from_fn(|front| std::array::from_fn(|behind| front.wrapping_sub(behind) as u8))
});

fn texel(x: i64, y: i64) -> u8 {
    (x * 31 + y * 17 + x * y) as u8
}

fn is_opaque(x: i64, y: i64) -> bool {
    (x + 2 * y) % 3 != 1
}

fn lit(index: u8) -> u8 {
    index.wrapping_mul(index / 7 + 3) ^ 0x5a
}

fn paints([width, height]: [i64; 2]) -> Paints {
    let pixels = || (0..height).flat_map(move |y| (0..width).map(move |x| (x, y)));
    let indices: Vec<u8> = pixels().map(|(x, y)| texel(x, y)).collect();
    let opaque: Vec<bool> = pixels().map(|(x, y)| is_opaque(x, y)).collect();
    let light = Light::new(std::array::from_fn(|index| lit(index as u8)));
    Paints { textures: vec![Texture::new(width as usize, height as usize, &indices, &opaque)], lights: vec![light] }
}

fn with_each_kernel(paint: impl Fn(&mut Brush, &mut Strip<'_>), check: impl Fn(&[u8]) -> bool) {
    for simd in Simd::available() {
        let mut pixels = vec![BLANK; STRIDE * HEIGHT];
        let mut frame = Frame::new(&mut pixels, WIDTH, HEIGHT, STRIDE);
        paint(&mut Brush::new(Kernels::new(simd).unwrap(), HEIGHT), &mut Strip::split(&mut frame, 1).next().unwrap());
        assert!(check(&pixels), "{simd:?} differs");
    }
}

fn size() -> impl Strategy<Value = [i64; 2]> {
    prop_oneof![Just([64, 128]), Just([100, 72]), [1..5_i64, 1..5_i64], [1..300_i64, 1..300_i64]]
}

fn step() -> impl Strategy<Value = i64> {
    prop_oneof![0..65_536_i64, 65_530..65_540_i64, 0..3_i64, 0..300_000_i64, 0..1_i64 << 31]
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(2000))]

    #[test]
    fn columns_sample_their_texture(
        size in size(),
        left in (0..5_usize).prop_map(|tile| tile * 32),
        runs in prop::collection::vec((0..HEIGHT, 1..=HEIGHT, 0..2_i64, 0..1_i64 << 25, step()), 1..13),
    ) {
        let paints = paints(size);
        let (mut columns, mut solid, mut masked) = (Vec::new(), Vec::new(), vec![BLANK; STRIDE * HEIGHT]);
        let mut covered = Vec::new();
        for (x, (top, length, u, start, step)) in (left..).zip(runs) {
            let bottom = HEIGHT.min(top + length);
            for y in top..bottom {
                let (u, v) = (u % size[0], ((start + (y - top) as i64 * step) >> 16) % size[1]);
                solid.push((y * STRIDE + x, lit(texel(u, v))));
                if is_opaque(u, v) {
                    masked[y * STRIDE + x] = lit(texel(u, v));
                    covered.push((y * STRIDE + x, lit(texel(u, v))));
                }
            }
            let (u, v) = paints.textures[0].wrap(u << 16, start);
            columns.push(Column { x: x as u16, top: top as u16, bottom: bottom as u16, u, v, step: step as u32, texture: 0, light: 0 });
        }
        with_each_kernel(|brush, strip| brush.masked_columns(strip, &paints, &columns), |pixels| pixels == masked);
        let mut depths = vec![u16::MAX; STRIDE * HEIGHT];
        let mut mixed = vec![BLANK; STRIDE * HEIGHT];
        for &(at, index) in &covered {
            (depths[at], mixed[at]) = (1000 + (at % STRIDE) as u16, index.wrapping_sub(BLANK));
        }
        with_each_kernel(|brush, strip| brush.translucent_columns(strip, &paints, &columns, |front| &VEILS[usize::from(front)]), |pixels| pixels == mixed);
        with_each_kernel(
            |brush, _| {
                let mut own = vec![u16::MAX; STRIDE * HEIGHT];
                brush.masked_depths(&mut Strip::split_rows(&mut own, WIDTH, STRIDE, 1).next().unwrap(), &paints, &columns, |column| 1000 + column.x);
                assert!(own == depths);
            },
            |pixels| pixels.iter().all(|&pixel| pixel == BLANK),
        );
        with_each_kernel(
            |brush, strip| brush.columns(strip, &paints, &columns),
            |pixels| solid.iter().all(|&(at, index)| pixels[at] == index)
                && pixels.chunks(STRIDE).all(|row| row[WIDTH..] == [BLANK; STRIDE - WIDTH]),
        );
    }

    #[test]
    fn spans_sample_their_texture_and_touch_nothing_else(
        size in size(),
        (left, length) in (0..WIDTH, 1..=WIDTH),
        start in [-1_i64 << 40..1 << 40, -1_i64 << 40..1 << 40],
        speed in [step(), step()],
        backwards in any::<[bool; 2]>(),
    ) {
        let step = [0, 1].map(|axis| if backwards[axis] { -speed[axis] } else { speed[axis] });
        let span = Span { y: 5, left, right: WIDTH.min(left + length), start, step, texture: 0, light: 0 };
        let mut expected = vec![BLANK; STRIDE * HEIGHT];
        for x in span.left..span.right {
            let [u, v] = [0, 1].map(|axis| ((start[axis] + (x - left) as i64 * step[axis]) >> 16).rem_euclid(size[axis]));
            expected[5 * STRIDE + x] = lit(texel(u, v));
        }
        let paints = paints(size);
        with_each_kernel(|brush, strip| brush.span(strip, &paints, &span), |pixels| pixels == expected);
    }

    #[test]
    fn recolouring_takes_each_pixels_own_table(
        runs in prop::collection::vec((any::<u8>(), prop_oneof![0..300_u16, any::<u16>()], 1..70_usize), 0..8),
        count in prop_oneof![1..=256_usize, Just(256)],
        scale in any::<u16>(),
    ) {
        let (row, depths): (Vec<u8>, Vec<u16>) = runs.iter()
            .flat_map(|&(index, depth, length)| (0..length).map(move |x| (index ^ (x * 37) as u8, depth)))
            .unzip();
        let entry = |table: usize, index: u8| lit(index).wrapping_add(table as u8);
        let tables = Vec::from_iter((0..count).map(|table| Light::new(std::array::from_fn(|index| entry(table, index as u8)))));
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
fn expansion_follows_the_palette_and_both_strides() {
    let palette = Palette::new(std::array::from_fn(|index| [index as u8, 2, 3]));
    let mut out = [0; 16];
    Kernels::best().expand(&Frame::new(&mut [7, 0, 0, 9, 0, 0], 1, 2, 3), &packed_colours(&palette), &mut out, 8);
    assert_eq!(
        out.as_chunks().0.iter().map(|&pixel| u32::from_ne_bytes(pixel)).collect::<Vec<_>>(),
        [0xff07_0203, 0, 0xff09_0203, 0]
    );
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

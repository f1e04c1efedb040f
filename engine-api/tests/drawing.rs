//! The drawing helpers clip, whatever they are given.

use std::cell::RefCell;

use pilaster_api::plugin::{Canvas, Harness, Picture, Plugin, Result, Scene, Setup, Sprite, World};
use pilaster_api::{Frame, text_size};
use proptest::prelude::*;

/// The pixels that are set in a frame of that size. The padding must be spared.
fn marked([width, height]: [usize; 2], draw: impl FnOnce(&mut Frame<'_>)) -> Vec<[i32; 2]> {
    let (stride, mut pixels) = (width + 3, vec![0; (width + 3) * height]);
    draw(&mut Frame::new(&mut pixels, width, height, stride));
    let marked = Vec::from_iter(
        (0..pixels.len()).filter(|&at| pixels[at] != 0).map(|at| [(at % stride) as i32, (at / stride) as i32]),
    );
    assert!(marked.iter().all(|&[x, _]| x < width as i32));
    marked
}

/// Drawing in a small frame gives just what shows through that window of a large one.
fn clips_cleanly(draw: impl Fn(&mut Frame<'_>, i32)) -> bool {
    let whole = marked([200, 200], |frame| draw(frame, 80)).into_iter().map(|point| point.map(|along| along - 80));
    marked([23, 17], |frame| draw(frame, 0))
        == Vec::from_iter(whole.filter(|[x, y]| (0..23).contains(x) && (0..17).contains(y)))
}

fn extreme() -> impl Strategy<Value = i32> {
    prop_oneof![any::<i32>(), Just(i32::MIN), Just(i32::MAX), -30..30]
}

fn any_float() -> impl Strategy<Value = f32> {
    prop_oneof![
        any::<u32>().prop_map(f32::from_bits),
        Just(f32::NAN),
        Just(f32::INFINITY),
        Just(f32::MAX),
        -30.0..30.0_f32
    ]
}

type Style = Box<dyn Fn(Sprite) -> (Sprite, [f32; 3])>;

thread_local!(static STYLE: RefCell<Style> = RefCell::new(Box::new(|sprite| (sprite, [0.0; 3]))));

/// Red and green, over a hole and blue: on the frame, and in the world.
struct Tile(Picture);

impl Plugin for Tile {
    fn new(setup: &mut Setup<'_>) -> Result<Self> {
        assert!(
            setup.make_picture(0, 1, |_, _| None).is_err() && setup.make_picture(u32::MAX, 9, |_, _| None).is_err()
        );
        let pixels = [Some([255, 0, 0]), Some([0, 255, 0]), None, Some([0, 0, 255])];
        setup.make_picture(2, 2, |x, y| pixels[(2 * y + x) as usize]).map(Self)
    }

    fn update(&mut self, _: &World<'_>, scene: &mut Scene<'_>) {
        let (sprite, [x, y, depth]) = STYLE.with_borrow(|style| style(self.0.sprite()));
        scene.add_sprite(sprite, [depth, x, y]);
    }

    fn draw(&mut self, _: &World<'_>, canvas: &mut Canvas<'_>) {
        let (sprite, [x, y, _]) = STYLE.with_borrow(|style| style(self.0.sprite()));
        canvas.draw_sprite(sprite, x, y);
    }
}

fn styled(harness: &mut Harness<Tile>, style: impl Fn(Sprite) -> (Sprite, [f32; 3]) + 'static) {
    STYLE.set(Box::new(style));
    harness.frame(20, 10, 0.0);
}

proptest! {
    #[test]
    fn a_line_has_its_ends_and_one_pixel_a_step(from in [0..40, 0..40], to in [0..40, 0..40]) {
        let line = marked([40, 40], |frame| frame.draw_line(from, to, 1, 1));
        let run = [to[0] - from[0], to[1] - from[1]];
        let steps = run[0].abs().max(run[1].abs());
        assert!(line.contains(&from) && line.contains(&to) && line.len() as i32 == steps + 1);
        assert!(line.iter().all(|[x, y]| 2 * ((x - from[0]) * run[1] - (y - from[1]) * run[0]).abs() <= steps));
    }

    #[test]
    fn text_is_clipped_and_keeps_within_its_size(at in [-40..40, -40..40], text in "[ -~éÇ☃\n]{0,6}", scale in 0..3_u32) {
        assert!(clips_cleanly(|frame, shift| frame.draw_text(at[0] + shift, at[1] + shift, &text, scale, 1)));
        let size = text_size(&text, scale).map(|side| side as i32);
        assert!(marked([200, 200], |frame| frame.draw_text(0, 0, &text, scale, 1)).iter().all(|&[x, y]| x < size[0] && y < size[1]));
    }

    #[test]
    fn a_thick_line_is_clipped(from in [-40..40, -40..40], run in [-16..16, -16..16], thickness in 0..5_u32) {
        // Odd runs have no ties in their rounding.
        let to = [0, 1].map(|axis| from[axis] + 2 * run[axis] + 1);
        assert!(clips_cleanly(|frame, shift| frame.draw_line(from.map(|at| at + shift), to.map(|at| at + shift), thickness, 1)));
    }

    #[test]
    fn extreme_numbers_stay_in_the_frame(from in [extreme(), extreme()], to in [extreme(), extreme()], size in extreme()) {
        marked([9, 7], |frame| {
            frame.draw_line(from, to, size as u32, 1);
            frame.draw_text(from[0], from[1], "Two\nlines", size as u32, 1);
        });
    }

    #[test]
    fn a_sprite_with_any_numbers_shows_only_its_own_colours(at in [any_float(), any_float(), any_float()], scale in [any_float(), any_float()], frame in any::<u32>()) {
        let mut harness = Harness::<Tile>::new(&[]).unwrap();
        styled(&mut harness, move |sprite| (sprite.stretch(scale[0], scale[1]).frame(frame).centred(), at));
        let allowed = [[102; 3], [255, 0, 0], [0, 255, 0], [0, 0, 255]];
        assert!((0..200).all(|at| allowed.contains(&harness.colour_at(at % 20, at / 20))));
    }
}

#[test]
fn a_sprite_is_scaled_lit_and_translucent() {
    let mut harness = Harness::<Tile>::new(&[]).unwrap();
    styled(&mut harness, |sprite| (sprite.stretch(3.0, 2.0), [-1.0, 7.0, 0.0]));
    assert_eq!(
        [(1, 8), (2, 8), (1, 9), (4, 9)].map(|(x, y)| harness.colour_at(x, y)),
        [[255, 0, 0], [0, 255, 0], [102; 3], [0, 0, 255]]
    );
    assert_eq!(harness.changed_pixels(), 2 * 2 + 3 * 2 + 3);
    styled(&mut harness, |sprite| (sprite.light(96), [0.0; 3]));
    assert_eq!(harness.colour_at(0, 0), [102, 0, 0]);
    styled(&mut harness, |sprite| (sprite.opacity(0.625), [0.0; 3]));
    assert_eq!(harness.colour_at(0, 0), [204, 51, 51]);
}

#[test]
fn every_printable_character_has_a_glyph_of_its_own() {
    let glyphs = Vec::from_iter(
        (' '..='~')
            .chain("éèêëñçå☃".chars())
            .map(|letter| marked([6, 10], |frame| frame.draw_text(0, 0, &letter.to_string(), 1, 1))),
    );
    assert_eq!(std::collections::BTreeSet::from_iter(&glyphs).len(), glyphs.len());
}

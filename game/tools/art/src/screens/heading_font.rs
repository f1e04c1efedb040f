//! The heading font: chiselled capitals with a dark outline.
//!
//! A glyph is a path for a pen that is three pixels wide and two high. The x axis counts columns, and the y axis goes
//! down from 1 at the top stroke to 15 at the bottom stroke. A path is a list of commands, separated by commas:
//!
//! | Command | Meaning |
//! |---|---|
//! | `M x y` | Moves the pen without drawing |
//! | `L x y` | Draws a line |
//! | `Q bend_x bend_y x y` | Draws a quadratic curve |
//! | `S x y` | Adds a serif to a stem that ends on the top or bottom stroke |
//! | `W width` | Makes the glyph as wide as if its path reached this x |

use crate::paint::Image;
use crate::sprites::sculpture::{GOLD, SOOT, hypot};
use crate::textures::shapes::{Disc, disc, stroke};

const HEIGHT: usize = 20;
const PEN_HALF_WIDTH: f32 = 1.5;
const PEN_HALF_HEIGHT: f32 = 1.08;
/// Where the path's origin is in the picture.
const ORIGIN: [f32; 2] = [2.5, 1.0];

pub const GLYPHS: &[(char, &str)] = &[
    ('!', "M 1 1, L 1 9.5, S 1 1, M 1 14, L 1 15, W 2"),
    ('"', "M 0 1, L 0 5, M 5 1, L 5 5"),
    ('#', "M 4 2, L 2 14, M 10 2, L 8 14, M 0 5, L 12 5, M 0 11, L 12 11"),
    ('$', "M 9 4, Q 0 1 0 5.5, Q 0 7.5 5 8, Q 10 8.5 10 11, Q 10 15 0 12.5, M 5 1, L 5 16"),
    (
        '%',
        "M 2.5 1, Q 0 1 0 4, Q 0 7 2.5 7, Q 5 7 5 4, Q 5 1 2.5 1, M 12.5 1, L 3.5 15, \
           M 13.5 9, Q 11 9 11 12, Q 11 15 13.5 15, Q 16 15 16 12, Q 16 9 13.5 9",
    ),
    ('&', "M 12 15, L 3.5 6, Q 0.5 1 5 1, Q 10 1.5 6 6, L 2 9, Q -1.5 15 4.5 15, Q 10 15 11.5 8"),
    ('\'', "M 1 1, L 1 3, L 0 6"),
    ('(', "M 4 1, Q 0 4 0 8.5, Q 0 13 4 16"),
    (')', "M 0 1, Q 4 4 4 8.5, Q 4 13 0 16"),
    ('*', "M 4 1, L 4 9, M 0 3, L 8 7, M 8 3, L 0 7"),
    ('+', "M 4 4, L 4 12, M 0 8, L 8 8"),
    (',', "M 1 13, L 1 15, L 0 17"),
    ('-', "M 0 9, L 6 9"),
    ('.', "M 0 13.5, L 0 15, L 1 15, L 1 13.5"),
    ('/', "M 7 1, L 0 15"),
    ('0', "M 4.5 1, Q 0 1 0 8, Q 0 15 4.5 15, Q 9 15 9 8, Q 9 1 4.5 1"),
    ('1', "M 1 4, L 5 1, L 5 15, M 1 15, L 9 15"),
    ('2', "M 0 4, Q 0.5 1 4.5 1, Q 8.5 1 8.5 4.5, Q 8.5 7 4.5 10, L 0 15, L 9 15, L 9 13.5"),
    ('3', "M 0.5 2.5, Q 2 1 4.5 1, Q 8.5 1 8.5 4, Q 8.5 7 4 7.5, Q 9 7.5 9 11, Q 9 15 4 15, Q 1.5 15 0 13.5"),
    ('4', "M 7 15, L 7 1, L 6.5 1, L 0 10.5, L 0 11, L 9 11"),
    ('5', "M 8 1, L 1 1, L 1 7, L 4 7, Q 9 7 9 11, Q 9 15 4 15, Q 1.5 15 0 13.5"),
    ('6', "M 7.5 1, Q 0 1 0 10, Q 0 15 4.5 15, Q 9 15 9 11, Q 9 7 5 7, Q 2 7 0.5 9"),
    ('7', "M 0 2.5, L 0 1, L 9 1, Q 4.5 8 3 15"),
    (
        '8',
        "M 4.5 7.5, Q 0.5 6.5 0.5 4, Q 0.5 1 4.5 1, Q 8.5 1 8.5 4, Q 8.5 6.5 4.5 7.5, \
           Q 0 8.5 0 11.5, Q 0 15 4.5 15, Q 9 15 9 11.5, Q 9 8.5 4.5 7.5",
    ),
    ('9', "M 1.5 15, Q 9 15 9 6, Q 9 1 4.5 1, Q 0 1 0 5, Q 0 9 4 9, Q 7 9 8.5 7"),
    (':', "M 0 5, L 0 6.5, L 1 6.5, L 1 5, M 0 13.5, L 0 15, L 1 15, L 1 13.5"),
    (';', "M 1 5, L 1 7, M 1 13, L 1 15, L 0 17"),
    ('<', "M 7 3, L 0 8, L 7 13"),
    ('=', "M 0 6, L 8 6, M 0 11, L 8 11"),
    ('>', "M 0 3, L 7 8, L 0 13"),
    ('?', "M 0 3.5, Q 0.5 1 4 1, Q 8 1 8 4, Q 8 6 6 7, Q 4 8 4 10, M 4 14, L 4 15"),
    (
        '@',
        "M 10 5, L 10 11, Q 15 11 15 7, Q 15 1 7.5 1, Q 0 1 0 8, Q 0 15 7.5 15, L 11 15, \
           M 10 5, Q 5 4.5 5 8, Q 5 11.5 10 10",
    ),
    ('A', "M 1 15, L 6.5 1, L 12 15, M 3 11, L 10 11, S 1 15, S 12 15"),
    (
        'B',
        "M 1 1, L 1 15, L 5.5 15, Q 10 15 10 11, Q 10 7.5 5 7, L 1 7, M 1 1, L 5 1, Q 9 1 9 4, Q 9 7 5 7, \
           S 1 1, S 1 15",
    ),
    ('C', "M 11 4, L 11 2.3, Q 9 1 6.5 1, Q 0 1 0 8, Q 0 15 6.5 15, Q 9.5 15 11 13"),
    ('D', "M 1 1, L 1 15, L 5 15, Q 12 15 12 8, Q 12 1 5 1, L 1 1, S 1 1, S 1 15"),
    ('E', "M 9 2.5, L 9 1, L 1 1, L 1 15, L 9 15, L 9.5 13, M 1 8, L 7 8, S 1 1, S 1 15"),
    ('F', "M 9 2.5, L 9 1, L 1 1, L 1 15, M 1 8, L 7 8, S 1 1, S 1 15"),
    ('G', "M 11 3.5, L 11 2.3, Q 9 1 6.5 1, Q 0 1 0 8, Q 0 15 6.5 15, Q 9 15 11 14, L 11 9, M 8 9, L 12 9"),
    ('H', "M 1 1, L 1 15, M 11 1, L 11 15, M 1 8, L 11 8, S 1 1, S 1 15, S 11 1, S 11 15"),
    ('I', "M 1 1, L 1 15, S 1 1, S 1 15"),
    ('J', "M 6 1, L 6 11, Q 6 15 2.5 15, Q 0.5 15 0 13, S 6 1"),
    ('K', "M 1 1, L 1 15, M 10 1, L 2.5 8.5, M 4.5 7, L 11 15, S 1 1, S 1 15, S 10 1, S 11 15"),
    ('L', "M 1 1, L 1 15, L 8.5 15, L 9 13, S 1 1, S 1 15"),
    ('M', "M 1 15, L 1 1, L 2 1, L 8 13.5, L 14 1, L 15 1, L 15 15, S 1 1, S 15 1, S 1 15, S 15 15"),
    ('N', "M 1 15, L 1 1, L 1.5 1, L 10.5 15, L 11 15, L 11 1, S 1 1, S 1 15, S 11 1"),
    ('O', "M 6.5 1, Q 0 1 0 8, Q 0 15 6.5 15, Q 13 15 13 8, Q 13 1 6.5 1"),
    ('P', "M 1 15, L 1 1, L 5 1, Q 10 1 10 5, Q 10 9 5 9, L 1 9, S 1 1, S 1 15"),
    ('Q', "M 6.5 1, Q 0 1 0 8, Q 0 15 6.5 15, Q 13 15 13 8, Q 13 1 6.5 1, M 7 11.5, Q 10 17 13 17"),
    ('R', "M 1 15, L 1 1, L 5 1, Q 9.5 1 9.5 5, Q 9.5 9 4.5 9, L 1 9, M 6 9, L 11 15, S 1 1, S 1 15, S 11 15"),
    (
        'S',
        "M 8.5 3.5, L 8.5 2, Q 7 1 4.5 1, Q 0.3 1 0.3 4.3, Q 0.3 6.5 4.5 7.8, Q 9 9.2 9 11.6, Q 9 15 4.5 15, \
           Q 2 15 0 14, L 0 12.5",
    ),
    ('T', "M 0 3, L 0 1, L 12 1, L 12 3, M 6 1, L 6 15, S 6 15"),
    ('U', "M 1 1, L 1 10, Q 1 15 6 15, Q 11 15 11 10, L 11 1, S 1 1, S 11 1"),
    ('V', "M 1 1, L 6.5 15, L 12 1, S 1 1, S 12 1"),
    ('W', "M 1 1, L 5 15, L 9.5 2, L 14 15, L 18 1, S 1 1, S 18 1"),
    ('X', "M 1 1, L 11 15, M 11 1, L 1 15, S 1 1, S 11 1, S 1 15, S 11 15"),
    ('Y', "M 1 1, L 6 9, L 11 1, M 6 9, L 6 15, S 1 1, S 11 1, S 6 15"),
    ('Z', "M 0 2.5, L 0 1, L 10 1, L 0 15, L 10 15, L 10 13"),
    ('[', "M 3 1, L 0 1, L 0 16, L 3 16"),
    ('\\', "M 0 1, L 7 15"),
    (']', "M 0 1, L 3 1, L 3 16, L 0 16"),
    ('^', "M 0 7, L 4 1, L 8 7"),
    ('_', "M 0 17, L 9 17"),
];

#[derive(Default)]
struct Outline {
    /// The ends of each line that the pen draws, in units of the pen's size.
    lines: Vec<[Disc; 2]>,
    serifs: Vec<[f32; 2]>,
    /// The greatest x that the glyph reaches.
    right: f32,
}

impl Outline {
    fn parse(path: &str) -> Self {
        let mut outline = Self::default();
        let mut pen = [0.0; 2];
        for command in path.split(',').map(str::trim) {
            let (letter, numbers) = command.split_at(1);
            let numbers = Vec::from_iter(numbers.split_whitespace().map(|number| number.parse().expect("a number")));
            match (letter, &numbers[..]) {
                ("M", &[x, y]) => pen = [x, y],
                ("L", &[x, y]) => pen = outline.add_line(pen, [x, y]),
                ("Q", &[bend_x, bend_y, x, y]) => pen = outline.add_curve(pen, [bend_x, bend_y], [x, y]),
                ("S", &[x, y]) => {
                    outline.serifs.push([x, y]);
                    outline.right = outline.right.max(x + 1.0);
                }
                ("W", &[width]) => outline.right = width,
                _ => panic!("the heading font has a bad command: {command}"),
            }
        }
        outline
    }

    /// Adds a line, and returns its end.
    fn add_line(&mut self, from: [f32; 2], to: [f32; 2]) -> [f32; 2] {
        self.lines.push([from, to].map(|[x, y]| disc(x / PEN_HALF_WIDTH, y / PEN_HALF_HEIGHT, 1.0)));
        self.right = self.right.max(from[0]).max(to[0]);
        to
    }

    /// Adds a quadratic curve, and returns its end.
    fn add_curve(&mut self, from: [f32; 2], bend: [f32; 2], to: [f32; 2]) -> [f32; 2] {
        let mut pen = from;
        for step in 1..=8_u8 {
            let done = f32::from(step) / 8.0;
            let left = 1.0 - done;
            let next =
                [0, 1].map(|axis| left * left * from[axis] + 2.0 * left * done * bend[axis] + done * done * to[axis]);
            pen = self.add_line(pen, next);
        }
        to
    }

    fn contains(&self, x: f32, y: f32) -> bool {
        let in_line = |&[from, to]: &[Disc; 2]| stroke(x / PEN_HALF_WIDTH, y / PEN_HALF_HEIGHT, from, to) > 0.0;
        let in_serif = |&[stem, end]: &[f32; 2]| {
            let inwards = if end < 8.0 { y - end + 1.0 } else { end + 1.0 - y };
            (0.0..2.6).contains(&inwards) && (x - stem).abs() < (3.2 - inwards * 0.75).min(2.5)
        };
        self.lines.iter().any(in_line) || self.serifs.iter().any(in_serif)
    }

    /// Returns how much of a pixel the glyph covers.
    fn coverage(&self, x: f32, y: f32) -> f32 {
        let offset = |index: u8| (f32::from(index) - 1.5) / 4.0;
        let covered = (0..16).filter(|sample| self.contains(x + offset(sample % 4), y + offset(sample / 4)));
        covered.count() as f32 / 16.0
    }
}

/// Paints the glyph that `path` describes.
pub fn paint(path: &str) -> Image {
    let outline = Outline::parse(path);
    let coverage = |x: f32, y: f32| outline.coverage(x - ORIGIN[0], y - ORIGIN[1]);
    // An even width keeps every glyph of a line on the same columns when a half-size screen drops every second one.
    let width = (outline.right.round() as usize + 5).next_multiple_of(2);
    let face = Image::paint(width, HEIGHT, |x, y| {
        let covered = coverage(x, y);
        if covered < 0.3 {
            return None;
        }
        let lit_edge = hypot(1.0 - coverage(x, y - 1.0), 0.7 * (1.0 - coverage(x - 1.0, y)));
        let shaded_edge = hypot(1.0 - coverage(x, y + 1.0), 0.8 * (1.0 - coverage(x + 1.0, y)));
        let brightness = 0.93 - y * 0.014 + 0.2 * lit_edge - 0.17 * shaded_edge;
        Some(GOLD.shade(brightness * (0.35 + covered * 0.8).min(1.0)))
    });
    let pixel = |x: f32, y: f32| {
        // The outline is one row deeper below the glyph, where it is also a shadow.
        let is_near = |down: f32| [-1.0, 0.0, 1.0].iter().any(|right| face.pixel(x + right, y + down).is_some());
        face.pixel(x, y).or_else(|| [-2.0, -1.0, 0.0, 1.0].into_iter().any(is_near).then(|| SOOT.shade(0.04)))
    };
    Image::paint(width, HEIGHT, pixel).undithered()
}

//! Digits and Roman capitals, drawn with a broad pen and rendered as bevelled gold. The y axis points down here.

use super::sculpture::{GOLD, SOOT, hypot, v};
use crate::paint::Image;

/// A point, as x and y.
type PenPoint = (f32, f32);

struct PenSegment {
    from: PenPoint,
    to: PenPoint,
    half_width: f32,
}

/// The half widths of a broad pen's horizontal (`thin`) and vertical (`thick`) strokes.
#[derive(Clone, Copy)]
struct Pen {
    thin: f32,
    thick: f32,
}

/// A character's shape, made of short line segments.
#[derive(Default)]
pub struct PenGlyph {
    segments: Vec<PenSegment>,
}

pub struct Capital {
    pub glyph: PenGlyph,
    pub width: f32,
}

impl PenGlyph {
    fn line(mut self, from: PenPoint, to: PenPoint, half_width: f32) -> Self {
        self.segments.push(PenSegment { from, to, half_width });
        self
    }

    /// Adds a smooth stroke through the points. The stroke is thick where it is vertical and thin where it is
    /// horizontal.
    fn curve(mut self, points: &[PenPoint], Pen { thin, thick }: Pen) -> Self {
        const STEPS: usize = 8;
        let point = |step: usize| {
            let fraction = (step % STEPS) as f32 / STEPS as f32;
            let [a, b, c, d] = [0, 1, 2, 3]
                .map(|next| points[(step / STEPS + next).saturating_sub(1).min(points.len() - 1)])
                .map(|(x, y)| v(x, y, 0));
            // A Catmull-Rom spline from `b` to `c`.
            let linear = c - a;
            let quadratic = a * 2.0 - b * 5.0 + c * 4.0 - d;
            let cubic = (b - c) * 3.0 + d - a;
            let at = b + (linear + (quadratic + cubic * fraction) * fraction) * (fraction / 2.0);
            (at.x, at.y)
        };
        for step in 0..(points.len() - 1) * STEPS {
            let (from_x, from_y) = point(step);
            let (to_x, to_y) = point(step + 1);
            let steepness = (to_y - from_y).abs() / hypot(to_x - from_x, to_y - from_y);
            self = self.line((from_x, from_y), (to_x, to_y), thin + (thick - thin) * steepness * steepness);
        }
        self
    }

    /// Adds a serif that tapers from `root` to `tip`.
    fn serif(mut self, root: PenPoint, tip: PenPoint, half_width: f32) -> Self {
        let (root_x, root_y) = root;
        let (tip_x, tip_y) = tip;
        let point = |fraction: f32| (root_x + (tip_x - root_x) * fraction, root_y + (tip_y - root_y) * fraction);
        for step in 0..10_u8 {
            let fraction = f32::from(step) / 10.0;
            let tapered = 1.6 + (half_width - 1.6) * (1.0 - fraction).powi(2);
            self = self.line(point(fraction), point(fraction + 0.1), tapered);
        }
        self
    }

    /// Adds serifs to both sides of a stem that ends on the line `y`.
    fn stem_serifs(self, x: f32, y: f32) -> Self {
        let inwards = if y > 0.0 { -1.0 } else { 1.0 };
        let root = (x, y + inwards * 7.0);
        let tip_y = y + inwards * 1.6;
        self.serif(root, (x - 14.0, tip_y), 7.0).serif(root, (x + 14.0, tip_y), 7.0)
    }

    fn stem(self, x: f32) -> Self {
        self.line((x, 7.0), (x, 73.0), 7.0).stem_serifs(x, 0.0).stem_serifs(x, 80.0)
    }

    /// Returns how far a point is inside the shape.
    pub fn depth(&self, x: f32, y: f32) -> f32 {
        let inside = |&PenSegment { from, to, half_width }: &PenSegment| {
            let (from_x, from_y) = from;
            let (to_x, to_y) = to;
            let run = to_x - from_x;
            let rise = to_y - from_y;
            let across = x - from_x;
            let down = y - from_y;
            let fraction = ((across * run + down * rise) / (run * run + rise * rise)).clamp(0.0, 1.0);
            half_width - hypot(across - run * fraction, down - rise * fraction)
        };
        self.segments.iter().map(inside).fold(f32::MIN, f32::max)
    }
}

/// Returns a digit's shape, in a cell of 22 by 32.
pub fn digit(value: usize) -> PenGlyph {
    const PEN: Pen = Pen { thin: 2.0, thick: 3.0 };
    let six = [
        (15.5, 4.5),
        (9.5, 6.5),
        (5.6, 13.0),
        (5.2, 21.0),
        (7.5, 26.2),
        (11.0, 27.5),
        (15.0, 26.0),
        (16.8, 20.8),
        (15.0, 15.8),
        (11.0, 14.6),
        (6.5, 17.0),
    ];
    let oval = |y: f32, wide: f32, tall: f32| -> Vec<PenPoint> {
        (0..=14_u8)
            .map(|step| (f32::from(step) * 30.0).to_radians().sin_cos())
            .map(|(sine, cosine)| (11.0 + wide * sine, y + tall * cosine))
            .collect()
    };
    let glyph = PenGlyph::default();
    match value {
        0 => glyph.curve(&oval(16.0, 6.0, 11.6), PEN),
        1 => glyph.line((11.5, 5.4), (11.5, 26.0), 3.0).line((10.5, 4.6), (5.5, 8.5), 1.9).line(
            (5.5, 27.6),
            (17.0, 27.6),
            1.9,
        ),
        2 => glyph
            .curve(&[(5.2, 9.0), (7.0, 5.4), (11.0, 4.4), (15.2, 6.0), (16.0, 11.0), (11.5, 18.0), (5.2, 26.5)], PEN)
            .line((5.0, 27.2), (17.5, 27.2), 2.3),
        3 => glyph
            .curve(&[(5.0, 6.8), (10.5, 4.4), (15.0, 6.0), (15.6, 10.5), (13.0, 14.0), (9.5, 15.0)], PEN)
            .curve(&[(9.5, 15.0), (14.5, 16.4), (16.6, 21.0), (15.0, 26.0), (10.0, 27.6), (4.6, 25.2)], PEN),
        4 => glyph.line((14.4, 5.3), (14.4, 26.7), 2.8).line((13.0, 4.6), (3.8, 20.5), 1.8).line(
            (3.8, 21.0),
            (18.2, 21.0),
            1.9,
        ),
        5 => glyph.line((6.8, 4.8), (16.5, 4.8), 2.3).line((6.6, 5.0), (5.8, 14.5), 2.1).curve(
            &[(6.0, 14.8), (11.0, 13.6), (15.4, 16.0), (16.6, 21.0), (14.8, 26.0), (10.0, 27.6), (4.6, 25.2)],
            PEN,
        ),
        6 => glyph.curve(&six, PEN),
        7 => glyph.line((4.6, 4.8), (17.2, 4.8), 2.3).curve(&[(17.0, 5.6), (12.0, 15.5), (9.0, 26.7)], PEN),
        8 => glyph
            .curve(&oval(9.7, 5.0, 5.3), Pen { thin: 1.9, thick: 2.6 })
            .curve(&oval(21.4, 6.0, 6.2), Pen { thin: 1.9, thick: 2.8 }),
        _ => glyph.curve(&six.map(|(x, y)| (22.0 - x, 32.0 - y)), PEN),
    }
}

/// Returns one of the title's letters, 80 units tall, and its width. Any other letter gives a gap.
pub fn capital(letter: char) -> Capital {
    const PEN: Pen = Pen { thin: 3.2, thick: 7.2 };
    let glyph = PenGlyph::default();
    let bowl = [(15.0, 3.2), (32.0, 3.6), (45.0, 10.0), (49.0, 22.0), (44.5, 35.0), (32.0, 41.5), (18.0, 42.0)];
    let arm = |glyph: PenGlyph, y: f32, end: f32, tip: f32| {
        glyph.line((15.0, y), (end - 2.0, y), 3.3).serif(
            (end - 3.0, y + (tip - y).signum() * 1.5),
            (end + 2.0, tip),
            4.8,
        )
    };
    let (glyph, width) = match letter {
        'P' => (glyph.stem(15.0).curve(&bowl, PEN), 59.0),
        'L' => (arm(glyph.stem(15.0), 76.7, 50.0, 58.0), 57.0),
        'A' => {
            let legs = glyph.line((35.0, 3.0), (13.0, 74.0), 3.8).line((37.0, 7.0), (59.0, 73.0), 7.0);
            (legs.line((21.0, 52.0), (50.0, 52.0), 3.0).stem_serifs(14.0, 80.0).stem_serifs(59.0, 80.0), 76.0)
        }
        'S' => {
            let upper = [(43.0, 8.0), (28.0, 2.6), (14.0, 7.0), (9.0, 18.0), (14.0, 30.0)];
            let lower = [(41.0, 48.0), (46.0, 61.0), (40.0, 73.0), (25.0, 77.4), (8.0, 71.0)];
            let spine = glyph.curve(&[upper, lower].concat(), PEN).line((14.5, 30.0), (40.5, 48.0), 6.6);
            (spine.serif((42.0, 8.0), (45.5, 23.0), 4.6).serif((8.5, 71.0), (4.5, 55.0), 4.6), 55.0)
        }
        'T' => {
            let bar = glyph.line((6.0, 3.3), (58.0, 3.3), 3.3).serif((7.0, 4.8), (2.5, 21.0), 4.8).serif(
                (57.0, 4.8),
                (61.5, 21.0),
                4.8,
            );
            (bar.line((32.0, 7.0), (32.0, 73.0), 7.0).stem_serifs(32.0, 80.0), 66.0)
        }
        'E' => {
            let top = arm(glyph.stem(15.0), 3.3, 49.0, 20.0);
            let outer = arm(top, 76.7, 51.0, 58.0);
            (outer.line((15.0, 38.5), (41.0, 38.5), 3.2).line((42.0, 31.0), (42.0, 46.0), 2.0), 59.0)
        }
        'R' => {
            let upper = glyph.stem(15.0).curve(&bowl, PEN);
            (upper.line((33.0, 46.0), (53.0, 73.0), 6.8).serif((53.0, 73.0), (70.0, 78.4), 7.0), 72.0)
        }
        _ => (glyph, 46.0),
    };
    Capital { glyph, width }
}

/// Renders a gold shape with a dark outline. `depth` gives how far a point is inside the shape, and `sheen` gives each
/// row's brightness.
pub fn gilded(
    width: usize,
    height: usize,
    bevel: f32,
    depth: impl Fn(f32, f32) -> f32,
    sheen: impl Fn(f32) -> f32,
) -> Image {
    let outline = 1.0 + bevel * 0.4;
    let pixel = |x: f32, y: f32| {
        let inside = depth(x, y);
        if inside < 0.0 {
            let is_dark = inside > -outline || depth(x - bevel * 0.3, y - bevel * 0.4) > -outline;
            return is_dark.then(|| SOOT.shade(0.04));
        }
        let elevation = |right: f32, down: f32| depth(x + right, y + down).min(bevel);
        let facing =
            (elevation(0.5, 0.0) - elevation(-0.5, 0.0)) * 0.6 + (elevation(0.0, 0.5) - elevation(0.0, -0.5)) * 0.8;
        let tarnish = 0.008 * bevel * (v(x, y, 0).noise(7.0) + v(x, y, 0).noise(2.0));
        Some(GOLD.shade((sheen(y) + 0.42 * facing + tarnish) * (0.7 + inside * 0.5).min(1.0)))
    };
    Image::paint(width, height, pixel).undithered()
}

//! A map from above, with each finding ringed and numbered.

use formats::Reading;
use pilaster_api::{Frame, Palette, text_size};
use world::{Border, Bounds, Point};

/// In pixels.
const LONGER_SIDE: f64 = 1600.0;
const LEAST_WIDTH: usize = 960;
const MARGIN: i32 = 48;
const HEADING: i32 = 72;
const RING: f64 = 12.0;
/// A small room is not blown up past this many pixels a unit.
const MOST_ZOOM: f64 = 2.0;
const TEXT_SCALE: u32 = 2;

#[derive(Clone, Copy)]
enum Ink {
    Paper,
    Grid,
    Scale,
    Partition,
    Opening,
    Wall,
    Action,
    Thing,
    Start,
    Warning,
    Error,
}

/// By [`Ink`].
const COLOURS: [[u8; 3]; 11] = [
    [18, 20, 26],
    [32, 36, 46],
    [120, 128, 146],
    [58, 108, 196],
    [112, 118, 130],
    [232, 232, 236],
    [84, 200, 200],
    [160, 132, 210],
    [96, 220, 110],
    [255, 190, 40],
    [255, 72, 72],
];

/// Row-major indices.
pub struct Plot {
    pub pixels: Vec<u8>,
    pub width: usize,
    pub palette: Palette,
}

struct Sheet<'a> {
    frame: Frame<'a>,
    /// The place at the picture's top left, and the pixels to a unit.
    corner: [f64; 2],
    zoom: f64,
}

/// `outlines` are the leaves of a tree, whose partitions are drawn where they run inside the map.
pub fn plot(Reading { map, origins, findings, .. }: &Reading, outlines: &[Vec<Border>]) -> Plot {
    let corners = map.lines.iter().flat_map(|line| [line.edge.start, line.edge.end]);
    let places = corners.chain(findings.iter().filter_map(|finding| finding.at));
    let Bounds { min, max } = places.map(Bounds::around).reduce(Bounds::union).unwrap_or_default();
    let extent = [0, 1].map(|axis| max.units()[axis] - min.units()[axis]);
    let zoom = (LONGER_SIDE / extent[0].max(extent[1])).min(MOST_ZOOM);
    let width = ((extent[0] * zoom) as usize + 2 * MARGIN as usize).max(LEAST_WIDTH);
    let height = (extent[1] * zoom) as usize + (2 * MARGIN + HEADING) as usize;
    let corner =
        [min.units()[0] - (width as f64 / zoom - extent[0]) / 2.0, max.units()[1] + f64::from(MARGIN + HEADING) / zoom];
    let mut pixels = vec![Ink::Paper as u8; width * height];
    let mut sheet = Sheet { frame: Frame::new(&mut pixels, width, height, width), corner, zoom };

    sheet.grid();
    for border in outlines.iter().flatten().filter(|border| border.face.is_none()) {
        sheet.line(border.ends.map(|end| end.units()), 1, Ink::Partition);
    }
    for line in &map.lines {
        let is_wall = line.back.is_none() || line.blocking;
        let has_action = line.front.trigger.or(line.back.as_ref().and_then(|back| back.trigger)).is_some();
        let ink = if has_action {
            Ink::Action
        } else if is_wall {
            Ink::Wall
        } else {
            Ink::Opening
        };
        sheet.line([line.edge.start, line.edge.end].map(Point::units), if is_wall && zoom > 0.25 { 2 } else { 1 }, ink);
    }
    for [x, y] in Vec::from_iter(map.things.iter().map(|thing| sheet.pixel(thing.pose.at.units()))) {
        sheet.frame.fill_rect(x - 1, y - 1, 4, 4, Ink::Thing as u8);
    }
    if origins.start.is_some() {
        let (at, [east, north]) = (map.start.at, map.start.angle.direction());
        let arrow = [[-1.0, 0.0], [1.0, 0.0], [0.2, 0.6], [1.0, 0.0], [0.2, -0.6]].map(|[ahead, left]| {
            at.moved([east * ahead - north * left, north * ahead + east * left], RING / zoom).units()
        });
        arrow.windows(2).for_each(|ends| sheet.line([ends[0], ends[1]], 2, Ink::Start));
    }
    // The first are the worst, and go on top.
    for (index, finding) in findings.iter().enumerate().rev() {
        finding
            .at
            .into_iter()
            .for_each(|at| sheet.mark(at, index + 1, if finding.is_error { Ink::Error } else { Ink::Warning }));
    }
    let errors = findings.iter().filter(|finding| finding.is_error).count();
    let counts =
        [(format!("errors: {errors}"), Ink::Error), (format!("warnings: {}", findings.len() - errors), Ink::Warning)];
    let key = [
        ("wall", Ink::Wall),
        ("opening", Ink::Opening),
        ("action", Ink::Action),
        ("thing", Ink::Thing),
        ("start", Ink::Start),
    ];
    let key = key.into_iter().chain((!outlines.is_empty()).then_some(("partition", Ink::Partition)));
    sheet.frame.fill_rect(0, 0, width as u32, HEADING as u32, Ink::Grid as u8);
    sheet.words(12, [(map.name.clone(), Ink::Wall)].into_iter().chain(counts));
    sheet.words(42, key.map(|(word, ink)| (word.to_owned(), ink)));
    Plot { pixels, width, palette: Palette::new(std::array::from_fn(|index| *COLOURS.get(index).unwrap_or(&[0; 3]))) }
}

impl Sheet<'_> {
    fn pixel(&self, [x, y]: [f64; 2]) -> [i32; 2] {
        [x - self.corner[0], self.corner[1] - y].map(|units| (units * self.zoom).round() as i32)
    }

    fn line(&mut self, ends: [[f64; 2]; 2], thickness: u32, ink: Ink) {
        self.frame.draw_line(self.pixel(ends[0]), self.pixel(ends[1]), thickness, ink as u8);
    }

    /// With each line's coordinate at its end.
    fn grid(&mut self) {
        let spacing = ((128.0 / self.zoom) as u32).next_power_of_two() as i32;
        let [width, height] = [self.frame.width(), self.frame.height()].map(|side| side as u32);
        let limit = Point::LIMIT as i32;
        for along in (-limit..=limit).step_by(spacing as usize) {
            let [x, y] = self.pixel([along.into(); 2]);
            self.frame.fill_rect(x, 0, 1, height, Ink::Grid as u8);
            self.frame.fill_rect(0, y, width, 1, Ink::Grid as u8);
            self.frame.draw_text(x + 4, height as i32 - 14, &along.to_string(), 1, Ink::Scale as u8);
            self.frame.draw_text(4, y - 12, &along.to_string(), 1, Ink::Scale as u8);
        }
    }

    fn mark(&mut self, at: Point, number: usize, ink: Ink) {
        const SIDES: u32 = 16;
        let corner = |side: u32| at.moved(world::Angle((side % SIDES) << 28).direction(), RING / self.zoom).units();
        for ends in Vec::from_iter((0..SIDES).map(|side| [corner(side), corner(side + 1)])) {
            self.line(ends, 2, ink);
        }
        let ([x, y], label) = (self.pixel(at.units()), number.to_string());
        let ([width, height], left, top) = (text_size(&label, TEXT_SCALE), x + RING as i32, y - 2 * RING as i32);
        self.frame.fill_rect(left - 1, top - 1, width + 2, height + 2, Ink::Paper as u8);
        self.frame.draw_text(left, top, &label, TEXT_SCALE, ink as u8);
    }

    fn words(&mut self, y: i32, words: impl Iterator<Item = (String, Ink)>) {
        let mut x = 16;
        for (word, ink) in words {
            self.frame.draw_text(x, y, &word, TEXT_SCALE, ink as u8);
            x += text_size(&word, TEXT_SCALE)[0] as i32 + 28;
        }
    }
}

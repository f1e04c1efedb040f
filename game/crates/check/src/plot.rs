//! Draws a map from above, with a numbered ring round each problem.

use formats::ParsedMap;
use pilaster_api::{Frame, Palette, text_size};
use world::{Bounds, LeafEdge, Point};

/// The size of the map's longer side, in pixels. The next four constants are also in pixels.
const LONGER_SIDE: f64 = 1600.0;
const MIN_WIDTH: usize = 960;
const MARGIN: i32 = 48;
const HEADER_HEIGHT: i32 = 72;
const RING_RADIUS: f64 = 12.0;
/// The largest scale, in pixels per map unit. The limit keeps a small map from being enlarged too much.
const MAX_ZOOM: f64 = 2.0;
const TEXT_SCALE: u32 = 2;

#[derive(Clone, Copy)]
enum PlotColour {
    Background,
    Grid,
    GridLabel,
    Partition,
    Opening,
    Wall,
    Action,
    Thing,
    Start,
    Warning,
    Error,
}

/// The RGB values, indexed by [`PlotColour`].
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

/// An image of palette indices, stored row by row.
pub struct Plot {
    pub pixels: Vec<u8>,
    pub width: usize,
    pub palette: Palette,
}

struct Plotter<'a> {
    frame: Frame<'a>,
    /// The map position at the top left of the image.
    corner: [f64; 2],
    /// The scale, in pixels per map unit.
    zoom: f64,
}

/// Draws a map and its problems. `outlines` are the outlines of a BSP tree's leaves, and may be empty. The tree's
/// partitions are drawn where they run inside the map.
pub fn plot(ParsedMap { map, origins, findings, .. }: &ParsedMap, outlines: &[Vec<LeafEdge>]) -> Plot {
    let corners = map.lines.iter().flat_map(|line| [line.edge.start, line.edge.end]);
    let places = corners.chain(findings.iter().filter_map(|finding| finding.at));
    let Bounds { min, max } = places.map(Bounds::around).reduce(Bounds::union).unwrap_or_default();
    let extent = [0, 1].map(|axis| max.units()[axis] - min.units()[axis]);
    let zoom = (LONGER_SIDE / extent[0].max(extent[1])).min(MAX_ZOOM);
    let width = ((extent[0] * zoom) as usize + 2 * MARGIN as usize).max(MIN_WIDTH);
    let height = (extent[1] * zoom) as usize + (2 * MARGIN + HEADER_HEIGHT) as usize;
    let corner = [
        min.units()[0] - (width as f64 / zoom - extent[0]) / 2.0,
        max.units()[1] + f64::from(MARGIN + HEADER_HEIGHT) / zoom,
    ];
    let mut pixels = vec![PlotColour::Background as u8; width * height];
    let mut plotter = Plotter { frame: Frame::new(&mut pixels, width, height, width), corner, zoom };

    plotter.draw_grid();
    for border in outlines.iter().flatten().filter(|border| border.face.is_none()) {
        plotter.line(border.ends.map(|end| end.units()), 1, PlotColour::Partition);
    }
    for line in &map.lines {
        let is_wall = line.back.is_none() || line.blocking;
        let has_action = line.front.trigger.or(line.back.as_ref().and_then(|back| back.trigger)).is_some();
        let colour = if has_action {
            PlotColour::Action
        } else if is_wall {
            PlotColour::Wall
        } else {
            PlotColour::Opening
        };
        plotter.line(
            [line.edge.start, line.edge.end].map(Point::units),
            if is_wall && zoom > 0.25 { 2 } else { 1 },
            colour,
        );
    }
    for thing in &map.things {
        let [x, y] = plotter.pixel(thing.pose.at.units());
        plotter.frame.fill_rect(x - 1, y - 1, 4, 4, PlotColour::Thing as u8);
    }
    if origins.start.is_some() {
        let at = map.start.at;
        let [east, north] = map.start.angle.direction();
        let arrow = [[-1.0, 0.0], [1.0, 0.0], [0.2, 0.6], [1.0, 0.0], [0.2, -0.6]].map(|[ahead, left]| {
            at.moved([east * ahead - north * left, north * ahead + east * left], RING_RADIUS / zoom).units()
        });
        for ends in arrow.windows(2) {
            plotter.line([ends[0], ends[1]], 2, PlotColour::Start);
        }
    }
    // The first problems are the most serious, so they are drawn last and appear on top.
    for (index, finding) in findings.iter().enumerate().rev() {
        if let Some(at) = finding.at {
            plotter.draw_marker(at, index + 1, if finding.is_error { PlotColour::Error } else { PlotColour::Warning });
        }
    }
    let errors = findings.iter().filter(|finding| finding.is_error).count();
    let counts = [
        (format!("errors: {errors}"), PlotColour::Error),
        (format!("warnings: {}", findings.len() - errors), PlotColour::Warning),
    ];
    let legend = [
        ("wall", PlotColour::Wall),
        ("opening", PlotColour::Opening),
        ("action", PlotColour::Action),
        ("thing", PlotColour::Thing),
        ("start", PlotColour::Start),
    ];
    let legend = legend.into_iter().chain((!outlines.is_empty()).then_some(("partition", PlotColour::Partition)));
    plotter.frame.fill_rect(0, 0, width as u32, HEADER_HEIGHT as u32, PlotColour::Grid as u8);
    plotter.words(12, [(map.name.clone(), PlotColour::Wall)].into_iter().chain(counts));
    plotter.words(42, legend.map(|(word, colour)| (word.to_owned(), colour)));
    Plot { pixels, width, palette: Palette::new(std::array::from_fn(|index| *COLOURS.get(index).unwrap_or(&[0; 3]))) }
}

impl Plotter<'_> {
    fn pixel(&self, [x, y]: [f64; 2]) -> [i32; 2] {
        [x - self.corner[0], self.corner[1] - y].map(|units| (units * self.zoom).round() as i32)
    }

    fn line(&mut self, ends: [[f64; 2]; 2], thickness: u32, colour: PlotColour) {
        self.frame.draw_line(self.pixel(ends[0]), self.pixel(ends[1]), thickness, colour as u8);
    }

    /// Draws the background grid, and labels each grid line with its coordinate.
    fn draw_grid(&mut self) {
        let spacing = ((128.0 / self.zoom) as u32).next_power_of_two() as i32;
        let [width, height] = [self.frame.width(), self.frame.height()].map(|side| side as u32);
        let limit = Point::LIMIT as i32;
        for along in (-limit..=limit).step_by(spacing as usize) {
            let [x, y] = self.pixel([along.into(); 2]);
            self.frame.fill_rect(x, 0, 1, height, PlotColour::Grid as u8);
            self.frame.fill_rect(0, y, width, 1, PlotColour::Grid as u8);
            self.frame.draw_text(x + 4, height as i32 - 14, &along.to_string(), 1, PlotColour::GridLabel as u8);
            self.frame.draw_text(4, y - 12, &along.to_string(), 1, PlotColour::GridLabel as u8);
        }
    }

    fn draw_marker(&mut self, at: Point, number: usize, colour: PlotColour) {
        const SIDES: u32 = 16;
        let corner =
            |side: u32| at.moved(world::Angle((side % SIDES) << 28).direction(), RING_RADIUS / self.zoom).units();
        for ends in Vec::from_iter((0..SIDES).map(|side| [corner(side), corner(side + 1)])) {
            self.line(ends, 2, colour);
        }
        let [x, y] = self.pixel(at.units());
        let label = number.to_string();
        let [width, height] = text_size(&label, TEXT_SCALE);
        let left = x + RING_RADIUS as i32;
        let top = y - 2 * RING_RADIUS as i32;
        self.frame.fill_rect(left - 1, top - 1, width + 2, height + 2, PlotColour::Background as u8);
        self.frame.draw_text(left, top, &label, TEXT_SCALE, colour as u8);
    }

    fn words(&mut self, y: i32, words: impl Iterator<Item = (String, PlotColour)>) {
        let mut x = 16;
        for (word, colour) in words {
            self.frame.draw_text(x, y, &word, TEXT_SCALE, colour as u8);
            x += text_size(&word, TEXT_SCALE)[0] as i32 + 28;
        }
    }
}

//! Counts colours in tables of a fixed size, so that the later steps' work does not grow with the pictures.

use pilaster_api::Palette;
use world::LIGHT_ROWS;

/// Each channel is cut into this many ranges.
const LEVELS: usize = 64;
/// A colour is also wanted as each light table dims it. These are the weights of its brightest and its darkest shade,
/// if the colour itself has 1. The dark counts for more, because the eye sees smaller steps there.
const SHADE_WEIGHTS: [f64; 2] = [0.03, 0.11];
/// The share of all the weight that goes to greys, for text, shadows and smoke.
const GREY_SHARE: f64 = 0.01;
/// The share that is spread over all colours, for coloured light and marks.
const ANY_COLOUR_SHARE: f64 = 0.002;

pub type Colour = [f64; 3];

#[derive(Clone, Copy)]
pub struct Sample {
    pub colour: Colour,
    pub weight: f64,
}

/// The weighted mean of some colours.
#[derive(Clone, Copy, Default)]
pub struct ColourSum {
    sums: Colour,
    weight: f64,
}

impl ColourSum {
    pub fn add(&mut self, colour: Colour, weight: f64) {
        for (sum, channel) in self.sums.iter_mut().zip(colour) {
            *sum += channel * weight;
        }
        self.weight += weight;
    }

    /// Gives `None` if nothing has been added.
    pub fn mean(&self) -> Option<Sample> {
        (self.weight > 0.0).then(|| Sample { colour: self.sums.map(|sum| sum / self.weight), weight: self.weight })
    }
}

/// Weighted colours, of which those that are very close are merged.
pub struct Histogram(Vec<ColourSum>);

impl Histogram {
    pub fn new() -> Self {
        Self(vec![ColourSum::default(); LEVELS.pow(3)])
    }

    pub fn add(&mut self, colour: Colour, weight: f64) {
        let [red, green, blue] = colour.map(|channel| usize::from(channel as u8) * LEVELS / 256);
        self.0[(red * LEVELS + green) * LEVELS + blue].add(colour, weight);
    }

    pub fn weight(&self) -> f64 {
        self.0.iter().map(|cell| cell.weight).sum()
    }

    pub fn samples(&self) -> Vec<Sample> {
        self.0.iter().filter_map(ColourSum::mean).collect()
    }

    /// Adds another histogram's colours, and the shades that they fade through.
    pub fn add_with_shades(&mut self, other: &Self, share: f64) {
        for Sample { colour, weight } in other.samples() {
            self.add(colour, weight * share);
            for row in 1..LIGHT_ROWS {
                let [brightest, darkest] = SHADE_WEIGHTS;
                let shade_weight = brightest + (darkest - brightest) * row as f64 / LIGHT_ROWS as f64;
                self.add(dimmed(colour, row), weight * share * shade_weight);
            }
        }
    }

    /// Adds a little of every grey and every hue. This also makes sure that there are more colours than a palette has.
    pub fn add_spare_colours(&mut self) {
        const STEPS: u32 = 8;
        let total = self.weight();
        for level in 0..=u8::MAX {
            self.add([level.into(); 3], total * GREY_SHARE / 256.0);
        }
        for index in 0..STEPS.pow(3) {
            let steps = [index % STEPS, index / STEPS % STEPS, index / STEPS / STEPS];
            let colour = steps.map(|step| f64::from(step * 255 / (STEPS - 1)));
            self.add(colour, total * ANY_COLOUR_SHARE / f64::from(STEPS.pow(3)));
        }
    }
}

/// How many pixels have each 24-bit colour.
pub struct ExactCounts {
    /// Only the pages that are touched use memory.
    counts: Vec<u32>,
    colours: Vec<[u8; 3]>,
}

impl ExactCounts {
    pub fn new() -> Self {
        Self { counts: vec![0; 1 << 24], colours: Vec::new() }
    }

    pub fn add(&mut self, colour: [u8; 3]) {
        let count = &mut self.counts[index_of(colour)];
        if *count == 0 {
            self.colours.push(colour);
        }
        *count = count.saturating_add(1);
    }

    /// Each colour that some pixel has, once.
    pub fn colours(&self) -> &[[u8; 3]] {
        &self.colours
    }

    /// The mean distance from a pixel to the palette's nearest colour.
    pub fn mean_error(&self, palette: &Palette) -> f64 {
        let mut error = 0.0;
        let mut pixels = 0.0;
        for &colour in &self.colours {
            let count = f64::from(self.counts[index_of(colour)]);
            let shown = palette.colours()[usize::from(palette.nearest(colour))];
            error += count * squared_distance(colour.map(f64::from), shown.map(f64::from)).sqrt();
            pixels += count;
        }
        error / f64::max(pixels, 1.0)
    }
}

fn index_of([red, green, blue]: [u8; 3]) -> usize {
    u32::from_be_bytes([0, red, green, blue]) as usize
}

pub fn squared_distance(first: Colour, second: Colour) -> f64 {
    let [red, green, blue] = [first[0] - second[0], first[1] - second[1], first[2] - second[2]];
    red * red + green * green + blue * blue
}

/// The colour that a light table would give if the palette had every colour.
pub fn dimmed(colour: Colour, row: usize) -> Colour {
    colour.map(|channel| channel * (LIGHT_ROWS - row) as f64 / LIGHT_ROWS as f64)
}

pub fn rounded(colour: Colour) -> [u8; 3] {
    colour.map(|channel| (channel + 0.5) as u8)
}

/// How bright a colour looks, from 0 to 255.
pub fn luma([red, green, blue]: Colour) -> f64 {
    0.299 * red + 0.587 * green + 0.114 * blue
}

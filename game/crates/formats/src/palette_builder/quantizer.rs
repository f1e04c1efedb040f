//! Chooses 256 colours for weighted samples.
//!
//! The samples are split into groups, always where that lowers the squared error most. The groups' means are then
//! improved with k-means. Distances are in plain RGB, because that is how the engine maps a picture to the palette.

use pilaster_api::Palette;

use super::histogram::{Colour, ColourSum, Sample, luma, rounded, squared_distance};

const K_MEANS_ROUNDS: usize = 16;
/// The palette is sorted into this many ramps of similar hue, after the greys.
const HUES: i32 = 12;

/// Some samples, and the best way to split them in two.
struct Group {
    samples: Vec<Sample>,
    mean: Colour,
    /// The channel in which the samples are most spread out.
    split_channel: usize,
    /// How much the squared error falls if the group is split at its mean in that channel.
    gain: f64,
}

impl Group {
    fn new(samples: Vec<Sample>) -> Self {
        let mean = mean_of(samples.iter()).map_or([0.0; 3], |mean| mean.colour);
        let gains = [0, 1, 2].map(|channel| {
            let halves = [false, true].map(|is_upper| {
                mean_of(samples.iter().filter(|sample| (sample.colour[channel] > mean[channel]) == is_upper))
            });
            match halves {
                [Some(lower), Some(upper)] => {
                    lower.weight * squared_distance(lower.colour, mean)
                        + upper.weight * squared_distance(upper.colour, mean)
                }
                _ => 0.0,
            }
        });
        let split_channel = (0..3).max_by(|&a, &b| gains[a].total_cmp(&gains[b])).unwrap_or_default();
        Self { samples, mean, split_channel, gain: gains[split_channel] }
    }

    fn split(self) -> [Self; 2] {
        let Self { samples, mean, split_channel: channel, .. } = self;
        let (upper, lower) = samples.into_iter().partition(|sample| sample.colour[channel] > mean[channel]);
        [Self::new(lower), Self::new(upper)]
    }
}

fn mean_of<'a>(samples: impl Iterator<Item = &'a Sample>) -> Option<Sample> {
    let mut sum = ColourSum::default();
    for sample in samples {
        sum.add(sample.colour, sample.weight);
    }
    sum.mean()
}

/// The palette has each of the `fixed` colours exactly. There must be fewer than 256 of those.
pub fn choose_palette(samples: Vec<Sample>, fixed: &[[u8; 3]]) -> Palette {
    let mut colours = fixed.to_vec();
    colours.sort_unstable();
    colours.dedup();
    let fixed_count = colours.len();

    // A sample that a fixed colour already serves needs no group.
    let is_served = |sample: &&Sample| colours.binary_search(&rounded(sample.colour)).is_ok();
    let mut groups = vec![Group::new(samples.iter().filter(|sample| !is_served(sample)).copied().collect())];
    while fixed_count + groups.len() < 256 {
        let best = (0..groups.len()).max_by(|&a, &b| groups[a].gain.total_cmp(&groups[b].gain)).unwrap_or_default();
        let halves = groups.swap_remove(best).split();
        groups.extend(halves);
    }
    colours.extend(groups.iter().map(|group| rounded(group.mean)));
    let mut colours: [[u8; 3]; 256] = std::array::from_fn(|index| colours[index]);

    for _ in 0..K_MEANS_ROUNDS {
        move_to_means(&mut colours, fixed_count, &samples);
    }
    colours.sort_by_key(|&colour| (ramp_of(colour), (luma(colour.map(f64::from)) * 16.0) as u32, colour));
    Palette::new(colours)
}

/// Moves each colour after the fixed ones to the mean of the samples that are nearest to it. The first colour that
/// serves no sample goes to the sample with the greatest error.
fn move_to_means(colours: &mut [[u8; 3]; 256], fixed_count: usize, samples: &[Sample]) {
    let palette = Palette::new(*colours);
    let mut sums = [ColourSum::default(); 256];
    let mut worst_error = 0.0;
    let mut worst_served = None;
    for sample in samples {
        let nearest = usize::from(palette.nearest(rounded(sample.colour)));
        sums[nearest].add(sample.colour, sample.weight);
        let error = sample.weight * squared_distance(sample.colour, colours[nearest].map(f64::from));
        if error > worst_error {
            worst_error = error;
            worst_served = Some(*sample);
        }
    }
    for (colour, sum) in colours.iter_mut().zip(&sums).skip(fixed_count) {
        if let Some(target) = sum.mean().or_else(|| worst_served.take()) {
            *colour = rounded(target.colour);
        }
    }
}

/// Gives 0 for a grey, and otherwise the number of the colour's range of hues, counting from red.
fn ramp_of(colour: [u8; 3]) -> i32 {
    let [red, green, blue] = colour.map(i32::from);
    let highest = red.max(green).max(blue);
    let chroma = highest - red.min(green).min(blue);
    if chroma * 8 <= highest {
        return 0;
    }
    // A full turn of hue is six times the chroma.
    let hue = if highest == red {
        green - blue
    } else if highest == green {
        2 * chroma + blue - red
    } else {
        4 * chroma + red - green
    };
    1 + hue.rem_euclid(6 * chroma) * HUES / (6 * chroma)
}

//! A table from any colour to palette indices.
//!
//! A palette has few hues, so the nearest entry alone would turn a smooth light into hard rings. Each cell of the cube
//! therefore holds several entries whose mean is close to the cell's colour, and neighbouring texels take turns among
//! them. This is known as pattern dithering.

use std::array::from_fn;
use std::sync::{Arc, Mutex, PoisonError};

/// The cube has this many cells along each of its red, green and blue sides.
const SIDE: usize = 64;
const CELLS: usize = SIDE * SIDE * SIDE;
/// The number of palette indices in each cell. The first is the nearest to the cell's colour.
pub const CHOICES: usize = 4;
/// A power of two that is larger than any key. A key modulo this size needs no bounds check.
const KEYS: usize = 2 * CELLS * CHOICES;
/// The number of channel values in one cell.
const CELL_SIZE: usize = 256 / SIDE;
/// The cube is filled in boxes with this many cells on a side. Only a few palette entries can be the nearest in a box.
const BOX_SIDE: usize = 8;
/// How much an error in red, green and blue matters to the eye.
const CHANNEL_WEIGHTS: [i32; 3] = [15, 20, 10];
/// How bright red, green and blue look. An error in brightness counts too, because a mix of equally bright colours
/// looks smooth.
const BRIGHTNESS_WEIGHTS: [i32; 3] = [3, 6, 1];
/// A choice makes up for the errors of earlier choices by at most this much in each channel. With more, a colour that
/// the palette lacks would become a speckle of very different colours.
const MAX_CORRECTION: i16 = 24;

/// The number of palettes whose cubes are kept for later maps.
const CACHED_CUBES: usize = 4;

type Colour = [i32; 3];

/// The cubes that were built last, oldest first.
static CACHE: Mutex<Vec<CachedCube>> = Mutex::new(Vec::new());

struct CachedCube {
    palette: [[u8; 3]; 256],
    cube: ColourCube,
}

#[derive(Clone)]
pub struct ColourCube {
    /// The choices for each cell, followed by the 256 indices themselves. The rest is unused.
    entries: Arc<[u8; KEYS]>,
    /// A palette index that no cell holds, so it can mark a texel as "not drawn". Another entry has nearly its colour.
    pub spare_index: u8,
}

impl ColourCube {
    /// Returns the cube of a palette. A cube is slow to build, so all maps and renderers with one palette share one.
    pub fn for_palette(palette: &[[u8; 3]; 256]) -> Self {
        let mut cache = CACHE.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(cached) = cache.iter().find(|cached| cached.palette == *palette) {
            return cached.cube.clone();
        }
        if cache.len() == CACHED_CUBES {
            cache.remove(0);
        }
        let cube = Self::build(palette);
        cache.push(CachedCube { palette: *palette, cube: cube.clone() });
        cube
    }

    fn build(palette: &[[u8; 3]; 256]) -> Self {
        let colours = palette.map(|colour| colour.map(i32::from));
        let distance_to_twin = |index: usize| {
            let others = (0..colours.len()).filter(|&other| other != index);
            others.map(|other| distance(colours[index], colours[other])).min()
        };
        let spare_index = (0..colours.len()).rev().min_by_key(|&index| distance_to_twin(index)).unwrap_or(0) as u8;
        let candidates = Vec::from_iter((0..=u8::MAX).zip(colours).filter(|&(index, _)| index != spare_index));
        let mut nearest = vec![0; CELLS];
        let boxes = SIDE / BOX_SIDE;
        for index in 0..boxes.pow(3) {
            let corner = [index / boxes / boxes, index / boxes % boxes, index % boxes].map(|place| place * BOX_SIDE);
            fill_box(&mut nearest, corner, &candidates);
        }

        let mut entries = vec![0; KEYS];
        let (cells, indices) = entries.split_at_mut(CELLS * CHOICES);
        for (row, cells) in cells.as_chunks_mut().0.as_chunks_mut().0.iter_mut().enumerate() {
            choose_row(cells, [row / SIDE, row % SIDE], &nearest, &colours);
        }
        for (entry, index) in indices.iter_mut().zip(0..=u8::MAX) {
            *entry = index;
        }
        Self { entries: Arc::<[u8]>::from(entries).try_into().expect("the length is right"), spare_index }
    }

    /// Returns the key under which [`look_up`](Self::look_up) finds one of the choices for a colour. Each channel must
    /// be from 0 to 255.
    #[inline(always)]
    pub fn key_of_colour(colour: [u32; 3], choice: u32) -> u32 {
        cell_of(colour) * CHOICES as u32 + choice
    }

    /// Returns the key under which [`look_up`](Self::look_up) finds exactly this palette index.
    #[inline(always)]
    pub fn key_of_index(index: u32) -> u32 {
        (CELLS * CHOICES) as u32 + index
    }

    #[inline(always)]
    pub fn look_up(&self, key: u32) -> u8 {
        self.entries[key as usize % KEYS]
    }

    #[inline]
    pub fn nearest(&self, colour: [u8; 3]) -> u8 {
        self.look_up(Self::key_of_colour(colour.map(u32::from), 0))
    }
}

/// Finds the nearest of the candidates for each cell of one box.
fn fill_box(nearest: &mut [u8], corner: [usize; 3], candidates: &[(u8, Colour)]) {
    let low = corner.map(cell_centre);
    let high = corner.map(|cell| cell_centre(cell + BOX_SIDE - 1));
    // `gap` measures from one value to a range of values, either to its nearest or to its farthest end.
    let bound = |colour: Colour, gap: fn(i32, i32, i32) -> i32| {
        let channels = [0, 1, 2].map(|channel| gap(colour[channel], low[channel], high[channel]));
        weigh(channels, gap(brightness(colour), brightness(low), brightness(high)))
    };
    let least_distance = |colour: Colour| bound(colour, |value, low, high| value - value.clamp(low, high));
    let greatest_distance = |colour: Colour| bound(colour, |value, low, high| (value - low).max(high - value));
    let limit = candidates.iter().map(|&(_, colour)| greatest_distance(colour)).fold(u32::MAX, u32::min);

    // Each rank has the distance in its high bits, and the palette index in its low byte.
    let mut ranks = [[[u32::MAX; BOX_SIDE]; BOX_SIDE]; BOX_SIDE];
    for &(index, colour) in candidates.iter().filter(|&&(_, colour)| least_distance(colour) <= limit) {
        for (red, ranks) in (corner[0]..).zip(&mut ranks) {
            for (green, ranks) in (corner[1]..).zip(ranks) {
                for (blue, rank) in (corner[2]..).zip(ranks) {
                    let centre = [cell_centre(red), cell_centre(green), cell_centre(blue)];
                    *rank = (*rank).min(distance(centre, colour) << 8 | u32::from(index));
                }
            }
        }
    }
    for (red, ranks) in (corner[0]..).zip(ranks) {
        for (green, ranks) in (corner[1]..).zip(ranks) {
            let first = (red * SIDE + green) * SIDE + corner[2];
            nearest[first..][..BOX_SIDE].copy_from_slice(&ranks.map(|rank| rank as u8));
        }
    }
}

/// Makes the choices for the cells with one red and one green. Each choice makes up for most of the error so far.
fn choose_row(cells: &mut [[u8; CHOICES]; SIDE], [red, green]: [usize; 2], nearest: &[u8], colours: &[Colour; 256]) {
    let centres: [[i16; SIDE]; 3] = [
        from_fn(|_| cell_centre(red) as i16),
        from_fn(|_| cell_centre(green) as i16),
        from_fn(|blue| cell_centre(blue) as i16),
    ];
    let mut errors = [[0; SIDE]; 3];
    for choice in 0..CHOICES {
        let corrected = |channel: usize, cell: usize| {
            let correction = (errors[channel][cell] * 3 / 4).clamp(-MAX_CORRECTION, MAX_CORRECTION);
            (centres[channel][cell] + correction).clamp(0, 255) as u32
        };
        let aims: [u32; SIDE] = from_fn(|cell| cell_of([corrected(0, cell), corrected(1, cell), corrected(2, cell)]));
        for (cell, (choices, aim)) in cells.iter_mut().zip(aims).enumerate() {
            let index = nearest[aim as usize];
            choices[choice] = index;
            for channel in 0..3 {
                errors[channel][cell] += centres[channel][cell] - colours[usize::from(index)][channel] as i16;
            }
        }
    }
}

#[inline(always)]
fn cell_of([red, green, blue]: [u32; 3]) -> u32 {
    let place = |channel: u32| channel / CELL_SIZE as u32;
    (place(red) * SIDE as u32 + place(green)) * SIDE as u32 + place(blue)
}

fn cell_centre(cell: usize) -> i32 {
    (cell * CELL_SIZE + (CELL_SIZE - 1) / 2) as i32
}

fn brightness([red, green, blue]: Colour) -> i32 {
    BRIGHTNESS_WEIGHTS[0] * red + BRIGHTNESS_WEIGHTS[1] * green + BRIGHTNESS_WEIGHTS[2] * blue
}

/// Combines the errors in each channel and in brightness. The result is less than 2^24.
fn weigh([red, green, blue]: Colour, brightness: i32) -> u32 {
    let [red_weight, green_weight, blue_weight] = CHANNEL_WEIGHTS;
    (red_weight * red * red + green_weight * green * green + blue_weight * blue * blue + brightness * brightness) as u32
}

fn distance(a: Colour, b: Colour) -> u32 {
    let error = [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
    weigh(error, brightness(error))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_cell_starts_with_the_colour_that_a_search_of_the_whole_palette_finds() {
        let palette =
            std::array::from_fn(|index| [37, 101, 203].map(|factor| (index * factor + index * index / 7) as u8));
        let cube = ColourCube::for_palette(&palette);
        for cell in (0..CELLS).step_by(41) {
            let centre = [cell / SIDE / SIDE, cell / SIDE % SIDE, cell % SIDE].map(cell_centre);
            let error = |&index: &u8| distance(centre, palette[usize::from(index)].map(i32::from));
            let nearest = (0..=u8::MAX).filter(|&index| index != cube.spare_index).min_by_key(error);
            assert_eq!(Some(cube.nearest(centre.map(|channel| channel as u8))), nearest);
        }
    }

    #[test]
    fn each_palette_gets_its_own_cube_however_many_have_been_used() {
        for white_index in (0..=CACHED_CUBES).chain([CACHED_CUBES, 0]) {
            let mut palette = [[0; 3]; 256];
            palette[white_index] = [255; 3];
            assert_eq!(usize::from(ColourCube::for_palette(&palette).nearest([255; 3])), white_index);
        }
    }

    #[test]
    fn the_choices_of_a_cell_mix_a_colour_that_the_palette_lacks() {
        // The palette has only eight greys, which are 32 apart.
        let palette = from_fn(|index| [(index % 8 * 32) as u8; 3]);
        let cube = ColourCube::for_palette(&palette);
        for level in 0..=224 {
            let chosen = (0..CHOICES as u32).map(|choice| cube.look_up(ColourCube::key_of_colour([level; 3], choice)));
            let mean = chosen.map(|index| u32::from(palette[usize::from(index)][0])).sum::<u32>() / CHOICES as u32;
            assert!(mean.abs_diff(level) <= 7, "{mean} for {level}");
        }
    }
}

//! Makes light tables in which each colour keeps its hue, and never gets brighter on its way to black.

use pilaster_api::Palette;
use world::{LIGHT_ROWS, LightTables};

use super::histogram::{Colour, Sample, dimmed, luma, rounded, squared_distance};

/// How much more a wrong tint counts than a wrong brightness. A band of another hue is easier to see on a wall.
const TINT_WEIGHT: f64 = 2.0;

pub fn light_tables(palette: &Palette) -> LightTables {
    let colours = palette.colours().map(|colour| colour.map(f64::from));
    let lumas = colours.map(luma);
    let mut tables = [std::array::from_fn(|index| index as u8); LIGHT_ROWS];
    for row in 1..LIGHT_ROWS {
        for (index, &colour) in colours.iter().enumerate() {
            let wanted = dimmed(colour, row);
            let mut best = usize::from(tables[row - 1][index]);
            let brightest = lumas[best];
            let mut least_cost = cost(wanted, colours[best]);
            for candidate in (0..256).filter(|&candidate| lumas[candidate] < brightest) {
                let cost = cost(wanted, colours[candidate]);
                if cost < least_cost {
                    best = candidate;
                    least_cost = cost;
                }
            }
            tables[row][index] = best as u8;
        }
    }
    tables
}

fn cost(wanted: Colour, shown: Colour) -> f64 {
    let mean_difference = (wanted[0] - shown[0] + wanted[1] - shown[1] + wanted[2] - shown[2]) / 3.0;
    let in_brightness = 3.0 * mean_difference * mean_difference;
    in_brightness + TINT_WEIGHT * (squared_distance(wanted, shown) - in_brightness)
}

/// The mean distance from the samples' dimmed colours to those that are shown, over all the tables.
pub fn mean_error(samples: &[Sample], palette: &Palette, tables: &LightTables) -> f64 {
    let mut error = 0.0;
    let mut weight = 0.0;
    for sample in samples {
        let index = usize::from(palette.nearest(rounded(sample.colour)));
        for (row, table) in tables.iter().enumerate() {
            let shown = palette.colours()[usize::from(table[index])].map(f64::from);
            error += sample.weight * squared_distance(dimmed(sample.colour, row), shown).sqrt();
            weight += sample.weight;
        }
    }
    error / weight
}

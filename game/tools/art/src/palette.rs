//! The palette. Each material has a colour ramp that runs down to near black, so that it fades well.

use pilaster_api::Palette;

use crate::paint::{FloatRgb, gradient, scale};

pub const MARBLE: FloatRgb = [226.0, 212.0, 188.0];
pub const SLATE: FloatRgb = [150.0, 158.0, 168.0];
pub const SAND: FloatRgb = [200.0, 168.0, 122.0];
pub const BRONZE: FloatRgb = [190.0, 126.0, 52.0];
pub const VERDIGRIS: FloatRgb = [96.0, 168.0, 140.0];
pub const WATER: FloatRgb = [40.0, 128.0, 148.0];
pub const LAPIS: FloatRgb = [52.0, 78.0, 150.0];
pub const CLAY: FloatRgb = [178.0, 84.0, 54.0];
pub const MOSS: FloatRgb = [92.0, 122.0, 58.0];
pub const RUBY: FloatRgb = [196.0, 26.0, 32.0];

// The highlight colours that the ramps above end in.
pub const PALE_MARBLE: FloatRgb = [255.0, 250.0, 238.0];
pub const PALE_SLATE: FloatRgb = [208.0, 216.0, 224.0];
pub const PALE_SAND: FloatRgb = [238.0, 210.0, 164.0];
pub const PALE_BRONZE: FloatRgb = [255.0, 214.0, 128.0];
pub const PALE_VERDIGRIS: FloatRgb = [150.0, 210.0, 184.0];
pub const PALE_WATER: FloatRgb = [140.0, 214.0, 216.0];
pub const PALE_LAPIS: FloatRgb = [92.0, 122.0, 200.0];
pub const PALE_CLAY: FloatRgb = [226.0, 134.0, 94.0];
pub const PALE_MOSS: FloatRgb = [146.0, 172.0, 88.0];
pub const PALE_RUBY: FloatRgb = [255.0, 84.0, 72.0];

/// The colours of the cold light that powers the clockwork.
pub const AETHER: [FloatRgb; 2] = [[70.0, 226.0, 240.0], [226.0, 255.0, 255.0]];
pub const FIRE: [FloatRgb; 4] =
    [[170.0, 36.0, 10.0], [244.0, 116.0, 20.0], [255.0, 204.0, 70.0], [255.0, 252.0, 220.0]];
/// The colours of the evening sky, from the zenith to the horizon.
pub const DUSK: [FloatRgb; 5] =
    [[28.0, 34.0, 78.0], [66.0, 62.0, 116.0], [138.0, 92.0, 128.0], [218.0, 132.0, 112.0], [252.0, 200.0, 136.0]];

/// The part of the palette that belongs to one material.
struct MaterialRamp {
    body: FloatRgb,
    highlight: FloatRgb,
    /// The number of palette entries in the ramp.
    shades: usize,
}

/// Returns `count` evenly spaced colours along a gradient.
fn ramp(stops: &[FloatRgb], count: usize) -> Vec<FloatRgb> {
    (0..count).map(|step| gradient(stops, step as f32 / (count - 1) as f32)).collect()
}

pub fn palette() -> Palette {
    let materials = [
        MaterialRamp { body: MARBLE, highlight: PALE_MARBLE, shades: 34 },
        MaterialRamp { body: SLATE, highlight: PALE_SLATE, shades: 24 },
        MaterialRamp { body: SAND, highlight: PALE_SAND, shades: 22 },
        MaterialRamp { body: BRONZE, highlight: PALE_BRONZE, shades: 26 },
        MaterialRamp { body: VERDIGRIS, highlight: PALE_VERDIGRIS, shades: 16 },
        MaterialRamp { body: WATER, highlight: PALE_WATER, shades: 22 },
        MaterialRamp { body: RUBY, highlight: PALE_RUBY, shades: 10 },
        MaterialRamp { body: LAPIS, highlight: PALE_LAPIS, shades: 16 },
        MaterialRamp { body: CLAY, highlight: PALE_CLAY, shades: 20 },
        MaterialRamp { body: MOSS, highlight: PALE_MOSS, shades: 18 },
    ];
    let black = [0.0; 3];
    let mut colours: Vec<FloatRgb> = vec![black];
    for MaterialRamp { body, highlight, shades } in materials {
        let mut stops = [0.05, 0.24, 0.47, 0.73, 1.0].map(|brightness| scale(body, brightness)).to_vec();
        stops.push(highlight);
        colours.extend(ramp(&stops, shades));
    }
    colours.extend(ramp(&FIRE, 12));
    colours.extend(ramp(&AETHER, 4));
    colours.extend(ramp(&DUSK, 30));
    // Magenta is for the engine's placeholder for a missing image.
    colours.push([255.0, 0.0, 255.0]);
    assert_eq!(colours.len(), 256);
    Palette::new(std::array::from_fn(|index| colours[index].map(|channel| channel.round() as u8)))
}

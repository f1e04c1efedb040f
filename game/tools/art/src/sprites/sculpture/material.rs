//! Materials. Lighting picks a shade from a ramp that follows one of the palette's ramps, so that hues stay clean.

use crate::paint::{FloatRgb, gradient, scale};
use crate::palette::{
    self, AETHER, FIRE, PALE_BRONZE, PALE_CLAY, PALE_LAPIS, PALE_MARBLE, PALE_MOSS, PALE_RUBY, PALE_SAND, PALE_SLATE,
    PALE_VERDIGRIS,
};

#[derive(Clone, Copy, PartialEq)]
pub enum Finish {
    Matte,
    Glazed,
    Metal,
    Glowing,
    /// Smoke-like: the surface thins out to scattered dots at its edges.
    Vapour,
}

#[derive(Clone, Copy)]
pub struct Material {
    pub(super) ramp: &'static [FloatRgb; 7],
    pub tone: f32,
    pub finish: Finish,
}

impl Material {
    const fn new(ramp: &'static [FloatRgb; 7], finish: Finish) -> Self {
        Self { ramp, tone: 1.0, finish }
    }

    /// Returns the material with its brightness multiplied by `factor`.
    pub const fn toned(self, factor: f32) -> Self {
        Self { tone: self.tone * factor, ..self }
    }

    const fn finished(self, finish: Finish) -> Self {
        Self { finish, ..self }
    }

    /// Returns the material without its colour and its shine. Warm colours turn brown, and cool colours turn grey.
    pub fn tarnished(self) -> Self {
        let [red, _, blue] = self.ramp[4];
        let dull = if red > blue { SAND } else { STONE };
        dull.toned(0.62 * self.tone.min(1.0))
    }

    pub fn is_solid(&self) -> bool {
        !matches!(self.finish, Finish::Glowing | Finish::Vapour)
    }

    /// Returns the colour at a brightness from 0 to 1. A highlight can go a little above 1.
    pub fn shade(&self, brightness: f32) -> FloatRgb {
        gradient(self.ramp, brightness / 1.2)
    }
}

const fn ramp(body: FloatRgb, highlight: FloatRgb, glint: FloatRgb) -> [FloatRgb; 7] {
    [scale(body, 0.05), scale(body, 0.24), scale(body, 0.47), scale(body, 0.73), body, highlight, glint]
}

const PEACH: FloatRgb = [244.0, 184.0, 130.0];

pub const BRONZE: Material = Material::new(&ramp(palette::BRONZE, PALE_BRONZE, FIRE[3]), Finish::Metal);
pub const OLD_BRONZE: Material = BRONZE.toned(0.68);
pub const GOLD: Material = {
    use palette::BRONZE;
    const RAMP: [FloatRgb; 7] = [
        scale(BRONZE, 0.15),
        scale(BRONZE, 0.5),
        scale(BRONZE, 0.88),
        [226.0, 168.0, 76.0],
        FIRE[2],
        [255.0, 232.0, 150.0],
        PALE_MARBLE,
    ];
    Material::new(&RAMP, Finish::Metal)
};
pub const STEEL: Material = Material::new(&ramp(palette::SLATE, PALE_SLATE, PALE_MARBLE), Finish::Metal);
pub const SILVER: Material = STEEL.toned(1.35);
pub const IRON: Material = STEEL.toned(0.52);
pub const SOOT: Material = STONE.toned(0.22);
pub const STONE: Material = STEEL.finished(Finish::Matte);
pub const VERDIGRIS: Material =
    Material::new(&ramp(palette::VERDIGRIS, PALE_VERDIGRIS, AETHER[1]), Finish::Metal).toned(1.12);
pub const LAPIS: Material =
    Material::new(&ramp(palette::LAPIS, PALE_LAPIS, [190.0, 215.0, 235.0]), Finish::Glazed).toned(1.15);
pub const BLUE_CLOTH: Material = LAPIS.finished(Finish::Matte);
pub const RUBY: Material = Material::new(&ramp(palette::RUBY, PALE_RUBY, PALE_MARBLE), Finish::Glazed);
pub const RED_CLOTH: Material = RUBY.finished(Finish::Matte);
pub const MARBLE: Material = Material::new(&ramp(palette::MARBLE, PALE_MARBLE, PALE_MARBLE), Finish::Matte);
pub const IVORY: Material = MARBLE.finished(Finish::Glazed).toned(1.15);
/// A vivid yellow enamel, which no wall or floor has.
pub const AMBER: Material = {
    use palette::BRONZE;
    const RAMP: [FloatRgb; 7] =
        [scale(BRONZE, 0.15), FIRE[0], FIRE[1], [250.0, 164.0, 46.0], FIRE[2], [255.0, 222.0, 110.0], FIRE[3]];
    Material::new(&RAMP, Finish::Glazed)
};
pub const CLAY: Material = Material::new(&ramp(palette::CLAY, PALE_CLAY, PEACH), Finish::Glazed);
pub const LEATHER: Material = CLAY.finished(Finish::Matte).toned(0.52);
pub const WOOD: Material = BRONZE.finished(Finish::Matte).toned(0.66);
pub const SAND: Material = Material::new(&ramp(palette::SAND, PALE_SAND, PALE_MARBLE), Finish::Matte);
pub const LEAF: Material = Material::new(&ramp(palette::MOSS, PALE_MOSS, PALE_MOSS), Finish::Matte);
pub const SKIN: Material = {
    use palette::CLAY;
    const RAMP: [FloatRgb; 7] = [
        scale(CLAY, 0.15),
        scale(CLAY, 0.42),
        scale(CLAY, 0.75),
        [200.0, 108.0, 72.0],
        [230.0, 152.0, 116.0],
        PEACH,
        PEACH,
    ];
    Material::new(&RAMP, Finish::Matte)
};
pub const FLAME: Material = Material::new(
    &[
        [24.0, 14.0, 10.0],
        [72.0, 32.0, 22.0],
        FIRE[0],
        [232.0, 100.0, 18.0],
        [250.0, 164.0, 46.0],
        [255.0, 222.0, 110.0],
        FIRE[3],
    ],
    Finish::Glowing,
);
pub const SMOKE: Material = STONE.finished(Finish::Vapour);
pub const DUST: Material = MARBLE.finished(Finish::Vapour);
pub const COLD_LIGHT: Material = {
    use palette::WATER;
    Material::new(
        &[scale(WATER, 0.3), scale(WATER, 0.6), WATER, AETHER[0], AETHER[0], AETHER[1], AETHER[1]],
        Finish::Glowing,
    )
};
pub const CRYSTAL: Material = {
    use palette::WATER;
    const RAMP: [FloatRgb; 7] = [
        scale(WATER, 0.3),
        scale(WATER, 0.6),
        WATER,
        [84.0, 168.0, 180.0],
        AETHER[0],
        [174.0, 245.0, 250.0],
        AETHER[1],
    ];
    Material::new(&RAMP, Finish::Glowing)
};
pub const RED_LIGHT: Material = RUBY.finished(Finish::Glowing).toned(1.1);

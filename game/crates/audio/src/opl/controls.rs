//! The state of one MIDI channel's controllers.

use super::chip::Pan;

const DATA_ENTRY: u8 = 6;
const VOLUME: u8 = 7;
const PAN: u8 = 10;
const EXPRESSION: u8 = 11;
const SUSTAIN_PEDAL: u8 = 64;
const OTHER_PARAMETER_LOW: u8 = 98;
const OTHER_PARAMETER_HIGH: u8 = 99;
const PARAMETER_LOW: u8 = 100;
const PARAMETER_HIGH: u8 = 101;
const RESET_CONTROLLERS: u8 = 121;
const BEND_RANGE_PARAMETER: [u8; 2] = [0, 0];
const NO_PARAMETER: [u8; 2] = [127, 127];

#[derive(Clone, Copy)]
pub struct Controls {
    pub program: u8,
    pub pan: Pan,
    pub is_pedal_down: bool,
    /// From -1 to 1.
    pub bend: f32,
    /// The semitones of a full bend.
    bend_range: u8,
    volume: u8,
    expression: u8,
    /// The registered parameter that `DATA_ENTRY` sets.
    parameter: [u8; 2],
}

impl Controls {
    /// General MIDI's defaults.
    pub const DEFAULT: Self = Self {
        program: 0,
        pan: Pan::Centre,
        is_pedal_down: false,
        bend: 0.0,
        bend_range: 2,
        volume: 100,
        expression: 127,
        parameter: NO_PARAMETER,
    };

    pub fn set(&mut self, controller: u8, value: u8) {
        match controller {
            VOLUME => self.volume = value,
            EXPRESSION => self.expression = value,
            PAN if value < 40 => self.pan = Pan::Left,
            PAN if value > 88 => self.pan = Pan::Right,
            PAN => self.pan = Pan::Centre,
            SUSTAIN_PEDAL => self.is_pedal_down = value >= 64,
            PARAMETER_HIGH => self.parameter[0] = value,
            PARAMETER_LOW => self.parameter[1] = value,
            OTHER_PARAMETER_HIGH | OTHER_PARAMETER_LOW => self.parameter = NO_PARAMETER,
            DATA_ENTRY if self.parameter == BEND_RANGE_PARAMETER => self.bend_range = value,
            RESET_CONTROLLERS => {
                let Self { program, pan, volume, bend_range, .. } = *self;
                *self = Self { program, pan, volume, bend_range, ..Self::DEFAULT };
            }
            _ => {}
        }
    }

    pub fn bend_semitones(&self) -> f32 {
        self.bend * f32::from(self.bend_range)
    }

    /// The level of a note, for `Chip::set_level`.
    pub fn level(&self, velocity: u8) -> f32 {
        // This curve is fitted to recordings of dsda-doom's OPL music, so that the parts keep their balance.
        let curve = |value: u8| 1.0 - (1.0 - f32::from(value) / 127.0).powf(1.7);
        curve(velocity) * curve(self.volume) * curve(self.expression)
    }
}

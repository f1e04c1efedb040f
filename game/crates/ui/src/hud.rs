//! Health, armour, ammunition, keys, the crosshair, messages, and where a blow came from.

use pilaster_api::{Frame, Overlay, OverlayContext};
use world::Picture;

use crate::Font;
use crate::easel::{Easel, GOLD, GROUND, RED, STRETCH};
use crate::label::PLAIN;

/// In dots.
const PLATE: [f64; 2] = [124.0, 44.0];
const MARGIN: f64 = 6.0;
const ICON: f64 = 30.0;
const ICON_MIDDLE: f64 = 24.0;
const DIGITS_LEFT: f64 = 48.0;
const DIGIT_WIDTH: f64 = 22.0;
const WOUND_RADIUS: f64 = 52.0;

#[derive(Clone, Copy)]
pub struct Gauge<'a> {
    pub icon: Option<&'a Picture>,
    pub value: u32,
    /// It is framed in red.
    pub is_alarming: bool,
}

pub struct Gauges<'a> {
    pub plate: Option<&'a Picture>,
    /// 0 to 9, side by side.
    pub digits: Option<&'a Picture>,
    pub health: Gauge<'a>,
    pub armour: Option<Gauge<'a>>,
    pub ammo: Option<Gauge<'a>>,
    /// Those that the player has, each with the colour that stands in for a picture.
    pub keys: &'a mut dyn Iterator<Item = (Option<&'a Picture>, [u8; 3])>,
    pub pixel_aspect: f64,
}

pub struct Sights<'a> {
    /// How far down the frame the line of fire is, from 0 to 1.
    pub level: f64,
    pub has_crosshair: bool,
    /// Where the last blow came from, in radians to the left.
    pub wound: Option<f64>,
    pub message: &'a str,
    pub font: Font<'a>,
    pub pixel_aspect: f64,
}

impl Overlay for Gauges<'_> {
    fn draw(&mut self, frame: &mut Frame<'_>, context: &OverlayContext<'_>) {
        let mut easel = Easel::new(frame, context.palette(), self.pixel_aspect);
        let (width, top) = (easel.size[0], easel.size[1] - MARGIN - PLATE[1]);
        let gauges = [
            (Some(self.health), MARGIN, top),
            (self.armour, MARGIN, top - PLATE[1] - MARGIN / 2.0),
            (self.ammo, width - MARGIN - PLATE[0], top),
        ];
        for (gauge, left, top) in gauges {
            if let Some(gauge) = gauge {
                self.gauge(&mut easel, gauge, [left, top]);
            }
        }
        for (place, (icon, colour)) in (0..).zip(&mut *self.keys) {
            let middle = [width - MARGIN - ICON * (0.5 + f64::from(place)), top - ICON * 0.6];
            match icon {
                Some(icon) => draw_icon(&mut easel, icon, middle),
                None => easel.fill(middle.map(|along| along - ICON / 4.0), [ICON / 2.0; 2], colour),
            }
        }
    }
}

impl Overlay for Sights<'_> {
    fn draw(&mut self, frame: &mut Frame<'_>, context: &OverlayContext<'_>) {
        let mut easel = Easel::new(frame, context.palette(), self.pixel_aspect);
        let middle @ [x, y] = [easel.size[0] / 2.0, easel.size[1] * self.level];
        if self.has_crosshair {
            easel.fill([x - 2.0, y - 1.7], [4.0, 3.4], [0; 3]);
            easel.fill([x - 1.0, y - 0.85], [2.0, 1.7], GOLD);
        }
        if let Some(bearing) = self.wound {
            draw_wound(&mut easel, middle, bearing, context.palette().nearest(RED));
        }
        self.font.write(&mut easel, [x, 44.0], self.message, 1.8, PLAIN);
    }
}

impl Gauges<'_> {
    fn gauge(&self, easel: &mut Easel<'_, '_>, gauge: Gauge<'_>, [left, top]: [f64; 2]) {
        if gauge.is_alarming {
            easel.fill([left - 3.0, top - 3.0], PLATE.map(|side| side + 6.0), RED);
        }
        match self.plate {
            Some(plate) => {
                easel.centred(plate, [left + PLATE[0] / 2.0, top + PLATE[1] / 2.0], PLATE[0] / plate.width as f64)
            }
            None => easel.fill([left, top], PLATE, GROUND),
        }
        if let Some(icon) = gauge.icon {
            draw_icon(easel, icon, [left + ICON_MIDDLE, top + PLATE[1] / 2.0]);
        }
        let value = gauge.value.min(999) as usize;
        for (place, worth) in (0..).zip([100, 10, 1]).filter(|&(_, worth)| value >= worth || worth == 1) {
            let (digit, left) = (value / worth % 10, left + DIGITS_LEFT + DIGIT_WIDTH * f64::from(place));
            match self.digits.filter(|digits| digits.width >= 10) {
                Some(digits) => {
                    let (cell, scale) = (digits.width / 10, DIGIT_WIDTH / (digits.width / 10) as f64);
                    let corner = [left, top + (PLATE[1] - digits.height as f64 * scale) / 2.0];
                    easel.picture(digits, digit * cell..(digit + 1) * cell, corner, scale, None);
                }
                None => {
                    easel.text([left + DIGIT_WIDTH / 2.0, top + 12.0], &"0123456789"[digit..=digit], 3.0, GOLD);
                }
            }
        }
    }
}

fn draw_icon(easel: &mut Easel<'_, '_>, icon: &Picture, middle: [f64; 2]) {
    easel.centred(icon, middle, (ICON / icon.width.max(icon.height) as f64).min(1.5));
}

/// An arc round the crosshair. It is no flash, so it shows however those are dimmed.
fn draw_wound(easel: &mut Easel<'_, '_>, [x, y]: [f64; 2], bearing: f64, colour: u8) {
    let point = |easel: &Easel<'_, '_>, step: i32| {
        let (sine, cosine) = (bearing + f64::from(step) * 0.1).sin_cos();
        easel.pixel([x - STRETCH * WOUND_RADIUS * sine, y - WOUND_RADIUS * cosine])
    };
    for step in -4..4 {
        let thickness = (easel.dot[1] * (5.5 - (f64::from(step) + 0.5).abs())).ceil() as u32;
        easel.frame.draw_line(point(easel, step), point(easel, step + 1), thickness, colour);
    }
}

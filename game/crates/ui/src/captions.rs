//! Words for the sounds that matter, each with an arrow that points to where the sound came from.

use std::collections::BTreeMap;
use std::f64::consts::PI;
use std::time::Duration;

use pilaster_api::world::{Camera, EventKind};
use pilaster_api::{Frame, Overlay, OverlayContext, World, text_size};

use crate::canvas::GOLD;
use crate::label::TEXT_COLOUR;
use crate::text::label_scale;

const CAPTION_TIME: Duration = Duration::from_millis(2500);
const MAX_CAPTIONS: usize = 4;
/// A sound that is farther away than this is too faint to matter. In map units.
const HEARING_RANGE: f64 = 1600.0;
/// A sound that is nearer than this has no direction.
const NEAR: f64 = 16.0;
/// The captions lie between these shares of the frame's height. The HUD draws nothing there.
pub(crate) const CAPTION_BAND: [f64; 2] = [0.62, 0.78];
/// Captions are read in the middle of a fight, so they are this many times as large as notices.
const CAPTION_SIZE: f64 = 1.4;
/// Captions grow only as far as this many letters fit across the frame.
const USUAL_COLUMNS: u32 = 36;
/// The height of one caption's box, in the font's pixels.
const BOX_HEIGHT: u32 = 13;

struct Caption {
    words: String,
    position: [f64; 3],
    time_left: Duration,
}

/// The captions on screen, oldest first.
#[derive(Default)]
pub struct Captions {
    shown: Vec<Caption>,
    pub text_size: f64,
}

fn offset_from(camera: Camera, position: [f64; 3]) -> [f64; 2] {
    [position[0] - camera.position[0], position[1] - camera.position[1]]
}

impl Captions {
    /// Takes in a frame's sounds. `words` has the caption for each sound that matters, by the sound's name.
    pub fn update(&mut self, world: World<'_>, words: &BTreeMap<String, String>) {
        for caption in &mut self.shown {
            caption.time_left = caption.time_left.saturating_sub(world.elapsed());
        }
        self.shown.retain(|caption| !caption.time_left.is_zero());
        for event in world.events() {
            if event.kind == EventKind::MapStart {
                self.shown.clear();
            }
            // A sound with no position is the player's own, and is no news.
            let Some(position) = event.position else { continue };
            let [x, y] = offset_from(world.camera(), position);
            if event.kind == EventKind::Sound
                && x.hypot(y) <= HEARING_RANGE
                && let Some(words) = words.get(event.name).filter(|words| !words.is_empty())
            {
                self.add(words, position);
            }
        }
    }

    /// A caption that is already shown keeps its line, so that a crowd does not make the lines jump.
    fn add(&mut self, words: &str, position: [f64; 3]) {
        if let Some(caption) = self.shown.iter_mut().find(|caption| caption.words == words) {
            caption.position = position;
            caption.time_left = CAPTION_TIME;
            return;
        }
        if self.shown.len() == MAX_CAPTIONS {
            self.shown.remove(0);
        }
        self.shown.push(Caption { words: words.to_owned(), position, time_left: CAPTION_TIME });
    }
}

impl Overlay for Captions {
    fn draw(&mut self, frame: &mut Frame<'_>, context: &OverlayContext<'_>) {
        let [top, bottom] = CAPTION_BAND.map(|share| (share * frame.height() as f64) as i32);
        let scale = label_scale(frame, CAPTION_SIZE * self.text_size, USUAL_COLUMNS);
        let height = (BOX_HEIGHT * scale) as i32;
        let room = ((bottom - top) / height).max(2) as usize;
        let [black, plain, gold] = [[0; 3], TEXT_COLOUR, GOLD].map(|colour| context.palette().nearest(colour));
        let camera = context.world().camera();

        let mut y = bottom;
        for caption in self.shown.iter().rev().take(room) {
            y -= height;
            let offset = Some(offset_from(camera, caption.position)).filter(|[x, y]| x.hypot(*y) > NEAR);
            let arrow_width = if offset.is_some() { height } else { 0 };
            let margin = 3 * scale as i32;
            let width = text_size(&caption.words, scale)[0] as i32 + arrow_width + 2 * margin;
            let left = ((frame.width() as i32 - width) / 2).max(0);
            frame.fill_rect(left, y, width as u32, height as u32, black);
            frame.draw_text(left + margin + arrow_width, y + 2 * scale as i32, &caption.words, scale, plain);
            if let Some([east, north]) = offset {
                let middle = [left + scale as i32 + height / 2, y + height / 2];
                draw_arrow(frame, middle, north.atan2(east) - camera.angle, scale, gold);
            }
        }
    }
}

/// `angle` is in radians to the left of straight ahead, which is up.
fn draw_arrow(frame: &mut Frame<'_>, middle: [i32; 2], angle: f64, scale: u32, colour: u8) {
    let step = |from: [i32; 2], angle: f64, length: f64| {
        let length = length * f64::from(scale);
        [from[0] - (angle.sin() * length).round() as i32, from[1] - (angle.cos() * length).round() as i32]
    };
    let tip = step(middle, angle, 4.0);
    for (turn, length) in [(PI, 8.0), (0.78 * PI, 4.5), (-0.78 * PI, 4.5)] {
        frame.draw_line(tip, step(tip, angle + turn, length), scale, colour);
    }
}

//! Runs the game on a back end and an input device of its own: a terminal, and an autopilot.
//!
//! `cargo run --release --example terminal [-- PLUGIN...]`

use std::fmt::Write as _;
use std::io::Write;

use pilaster::api::{BackendError, Frame, GraphicsBackend, InputDevice, InputEvent, Palette};
use pilaster::{Game, Options};

/// A character cell shows two pixels, one above the other.
const SIZE: [usize; 2] = [80, 46];

struct Terminal<Out> {
    out: Out,
    pixels: Vec<u8>,
    colours: [[u8; 3]; 256],
    frames_left: u32,
}

impl<Out: Write> GraphicsBackend for Terminal<Out> {
    fn back_buffer(&mut self) -> Frame<'_> {
        Frame::new(&mut self.pixels, SIZE[0], SIZE[1], SIZE[0])
    }

    fn set_palette(&mut self, palette: &Palette) -> Result<(), BackendError> {
        self.colours = *palette.colours();
        Ok(())
    }

    fn flip(&mut self) -> Result<(), BackendError> {
        let mut text = String::from("\x1b[H");
        for rows in self.pixels.chunks(2 * SIZE[0]) {
            for (&upper, &lower) in rows.iter().zip(&rows[SIZE[0]..]) {
                for (ground, index) in [(38, upper), (48, lower)] {
                    let [red, green, blue] = self.colours[usize::from(index)];
                    write!(text, "\x1b[{ground};2;{red};{green};{blue}m")?;
                }
                text.push('▀');
            }
            text.push_str("\x1b[0m\n");
        }
        self.out.write_all(text.as_bytes())?;
        self.frames_left -= 1;
        std::thread::sleep(std::time::Duration::from_millis(33));
        Ok(())
    }

    fn is_open(&self) -> bool {
        self.frames_left > 0
    }
}

/// An input device that plays by itself. Its controls are named after keys, so the default bindings work.
#[derive(Default)]
struct Autopilot {
    has_started: bool,
}

impl InputDevice for Autopilot {
    fn controls(&self) -> Vec<String> {
        ["D", "Left"].map(String::from).into()
    }

    fn poll(&mut self, report: &mut dyn FnMut(InputEvent)) {
        // Strafes in a circle around the fountain. A control keeps its level until a new one is reported.
        if !std::mem::replace(&mut self.has_started, true) {
            for (control, level) in [0.5, 0.17].into_iter().enumerate() {
                report(InputEvent::Level { control, level });
            }
        }
    }
}

fn play(options: &Options, out: impl Write, frames: u32) -> Result<(), pilaster::Error> {
    let mut game = Game::open(&options.clone().with_map("temple"))?;
    game.add_device(Autopilot::default());
    game.run(&mut Terminal { out, pixels: vec![0; SIZE[0] * SIZE[1]], colours: [[0; 3]; 256], frames_left: frames })
}

fn main() -> Result<(), pilaster::Error> {
    print!("\x1b[2J");
    play(&std::env::args_os().skip(1).fold(Options::default(), Options::with_plugin), std::io::stdout(), 300)
}

#[test]
fn the_autopilot_moves_the_picture() {
    let mut out = Vec::new();
    play(&Options::default(), &mut out, 8).unwrap();
    let text = String::from_utf8(out).unwrap();
    let frames = Vec::from_iter(text.split("\x1b[H").skip(1));
    assert_eq!((frames.len(), frames[0].matches('▀').count()), (8, 80 * 23));
    // The bottom row shows only flagstones.
    assert!(frames[0].lines().last() != frames[7].lines().last());
}

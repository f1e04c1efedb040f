//! Shows the renderer, the frame rate, the worst frame and each plugin's time.

use std::fmt::Write;
use std::time::Duration;

use pilaster_api::{Frame, Overlay, OverlayContext};

use crate::label;
use crate::text::label_scale;

/// The time between updates, which is long enough to read the figures.
const PERIOD: Duration = Duration::from_millis(500);

/// The counter grows only as far as this many letters fit across the frame.
const COLUMNS: u32 = 34;

pub struct FrameCounter {
    pub text_size: f64,
    frames: u32,
    total: Duration,
    worst: Duration,
    /// The frames per second and the longest frame time, over the last complete period.
    shown: Option<(f64, Duration)>,
    plugins: Vec<PluginTime>,
    text: String,
}

#[derive(Default)]
struct PluginTime {
    name: String,
    is_running: bool,
    total: Duration,
    /// The mean time per frame over the last complete period.
    shown: Option<Duration>,
}

impl Default for FrameCounter {
    fn default() -> Self {
        Self {
            text_size: 1.0,
            frames: 0,
            total: Duration::ZERO,
            worst: Duration::ZERO,
            shown: None,
            plugins: Vec::new(),
            text: String::with_capacity(1024),
        }
    }
}

impl FrameCounter {
    /// Records each plugin's time in one frame. `None` means that the plugin is not running.
    pub fn add_plugin_times<'a>(&mut self, times: impl Iterator<Item = (&'a str, Option<Duration>)>) {
        let mut count = 0;
        for (index, (name, time)) in times.enumerate() {
            count += 1;
            if self.plugins.get(index).is_none_or(|plugin| plugin.name != name) {
                self.plugins.truncate(index);
                self.plugins.push(PluginTime { name: name.to_owned(), ..PluginTime::default() });
            }
            self.plugins[index].is_running = time.is_some();
            self.plugins[index].total += time.unwrap_or_default();
        }
        self.plugins.truncate(count);
    }

    fn count(&mut self, context: &OverlayContext<'_>) {
        self.frames += u32::from(!context.frame_time().is_zero());
        self.total += context.frame_time();
        self.worst = self.worst.max(context.frame_time());
        if self.total >= PERIOD {
            self.shown = Some((f64::from(self.frames) / self.total.as_secs_f64(), self.worst));
            for plugin in &mut self.plugins {
                plugin.shown = std::mem::take(&mut plugin.total).checked_div(self.frames);
            }
            self.frames = 0;
            self.total = Duration::ZERO;
            self.worst = Duration::ZERO;
        }
    }

    fn write(&mut self, renderer: &str) -> std::fmt::Result {
        self.text.clear();
        match self.shown {
            Some((rate, worst)) => {
                write!(self.text, "{renderer}  {rate:.0} fps  worst {:.1} ms", worst.as_secs_f64() * 1000.0)?
            }
            None => write!(self.text, "{renderer}  -- fps")?,
        }
        let width = self.plugins.iter().map(|plugin| plugin.name.chars().count()).max().unwrap_or(0);
        for PluginTime { name, is_running, shown, .. } in &self.plugins {
            write!(self.text, "\n{name:width$}  ")?;
            match shown {
                _ if !is_running => write!(self.text, "off")?,
                Some(time) => write!(self.text, "{:.2} ms", time.as_secs_f64() * 1000.0)?,
                None => write!(self.text, "-- ms")?,
            }
        }
        Ok(())
    }
}

impl Overlay for FrameCounter {
    fn draw(&mut self, frame: &mut Frame<'_>, context: &OverlayContext<'_>) {
        self.count(context);
        self.write(context.renderer()).expect("a string accepts any text");
        let scale = label_scale(frame, self.text_size, COLUMNS);
        label::draw(frame, 0, &self.text, scale, label::TEXT_COLOUR, context.palette());
    }
}

#[cfg(test)]
mod tests {
    use pilaster_api::Palette;

    use super::*;

    #[test]
    fn one_slow_frame_is_shown_beside_the_mean() {
        let (palette, mut counter) = (Palette::new([[0; 3]; 256]), FrameCounter::default());
        for milliseconds in [0, 100].into_iter().chain([10; 40]) {
            let context = OverlayContext::new(&palette)
                .with_renderer("grid")
                .with_frame_time(Duration::from_millis(milliseconds));
            counter.draw(&mut Frame::new(&mut [0; 4], 2, 2, 2), &context);
        }
        assert_eq!(counter.text, "grid  82 fps  worst 100.0 ms");
    }

    #[test]
    fn each_plugin_has_its_mean_time_or_is_shown_to_be_off() {
        let (palette, mut counter) = (Palette::new([[0; 3]; 256]), FrameCounter::default());
        for microseconds in [100, 400] {
            counter
                .add_plugin_times([("fog", Some(Duration::from_micros(microseconds))), ("weather", None)].into_iter());
            let context = OverlayContext::new(&palette).with_frame_time(PERIOD / 2);
            counter.draw(&mut Frame::new(&mut [0; 4], 2, 2, 2), &context);
        }
        assert!(counter.text.ends_with(" ms\nfog      0.25 ms\nweather  off"), "{}", counter.text);
    }
}

//! Each setting: what it may hold, and how the menus show it. The defaults are in config.toml.

use crate::actions::PRESETS;

#[derive(Clone, Copy)]
pub enum Kind {
    Flag,
    /// The least and the most; then the menus' step, and the most that they offer.
    Number([f64; 2], f64, f64),
    Whole([i64; 2], &'static [i64]),
    Choice(&'static [&'static str]),
    Size,
    /// It is not in the menus.
    Path,
}

pub struct Key {
    pub section: &'static str,
    pub name: &'static str,
    pub kind: Kind,
    pub title: &'static str,
    pub hint: &'static str,
}

impl PartialEq for Key {
    fn eq(&self, other: &Self) -> bool {
        (self.section, self.name) == (other.section, other.name)
    }
}

impl Key {
    pub fn named(section: &str, name: &str) -> &'static Self {
        KEYS.iter().find(|key| (key.section, key.name) == (section, name)).expect("the code names only keys that exist")
    }
}

const fn key(section: &'static str, name: &'static str, kind: Kind, title: &'static str, hint: &'static str) -> Key {
    Key { section, name, kind, title, hint }
}

const SHARE: Kind = Kind::Number([0.0, 1.0], 0.1, 1.0);

#[rustfmt::skip]
pub static KEYS: [Key; 30] = [
    key("video", "size", Kind::Size, "Size", "Native draws a pixel for each of the window's. Others are scaled to it."),
    key("video", "whole_scaling", Kind::Flag, "Whole scaling", "Scales only by whole numbers, so all pixels match, and leaves a border."),
    key("video", "fullscreen", Kind::Flag, "Fullscreen", ""),
    key("video", "display", Kind::Whole([1, 64], &[1, 2, 3, 4]), "Display", "Which monitor."),
    key("video", "vsync", Kind::Flag, "Vsync", "Waits for the monitor, so that the picture never tears."),
    key("video", "frame_cap", Kind::Whole([0, 10_000], &[35, 60, 75, 120, 144, 165, 250, 500, 0]), "Frame cap", "The most frames a second; 0 for no cap."),
    key("video", "field_of_view", Kind::Number([60.0, 120.0], 5.0, 120.0), "Field of view", "Degrees across a 4:3 picture. A wider picture sees more."),
    key("video", "gamma", Kind::Number([0.5, 2.0], 0.1, 2.0), "Gamma", "Higher is brighter."),
    key("video", "renderer", Kind::Choice(&["bsp", "grid"]), "Renderer", "A BSP walk or a grid ray caster. They draw the same picture."),
    key("video", "threads", Kind::Whole([0, 256], &[0, 1, 2, 3, 4, 6, 8, 12, 16]), "Threads", "How many draw each frame; 0 for one a core."),
    key("video", "frame_counter", Kind::Flag, "Frame counter", "The frame rate, the worst frame, and each plugin's time."),
    key("audio", "volume", SHARE, "Volume", ""),
    key("audio", "effects", SHARE, "Effects", ""),
    key("audio", "music", SHARE, "Music", ""),
    key("audio", "soundfont", Kind::Path, "SoundFont", ""),
    key("input", "preset", Kind::Choice(&PRESETS), "Preset", "Modern, the classic keyboard, or walking by the mouse's buttons. Your own changes stay."),
    key("input", "always_run", Kind::Flag, "Always run", "With this, holding Run walks."),
    key("input", "aim_assist", Kind::Flag, "Aim assist", "Shots go up or down to whatever is straight ahead."),
    key("mouse", "sensitivity", Kind::Number([0.0, 10.0], 0.01, 0.5), "Sensitivity", "Degrees turned for each count of movement."),
    key("mouse", "invert_x", Kind::Flag, "Invert turning", ""),
    key("mouse", "invert_y", Kind::Flag, "Invert looking", ""),
    key("pad", "dead_zone", Kind::Number([0.0, 0.9], 0.05, 0.9), "Dead zone", "How far a stick moves before it counts. Raise it if the view drifts."),
    key("pad", "curve", Kind::Number([1.0, 4.0], 0.25, 4.0), "Curve", "Higher gives finer control near the middle."),
    key("pad", "sensitivity", Kind::Number([0.0, 10.0], 0.1, 3.0), "Sensitivity", "How fast a stick turns and looks."),
    key("pad", "invert_x", Kind::Flag, "Invert turning", ""),
    key("pad", "invert_y", Kind::Flag, "Invert looking", ""),
    key("pad", "rumble", SHARE, "Rumble", ""),
    key("comfort", "flashes", SHARE, "Flashes", "How strongly the whole picture may flash or be tinted."),
    key("comfort", "blinking_lights", Kind::Flag, "Blinking lights", "Off makes lights that blink, flicker or glow steady."),
    key("comfort", "head_bob", SHARE, "Head bob", "How far the view rises and falls as you walk."),
];

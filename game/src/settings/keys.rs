//! The table of settings: the values that each accepts, and how the menus show it. The defaults are in config.toml.

use crate::settings::actions::PRESETS;

#[derive(Clone, Copy)]
pub enum SettingKind {
    Flag,
    /// A real number from `min` to `max`. The menus change it by `step`, and offer values up to `menu_max`.
    Number {
        min: f64,
        max: f64,
        step: f64,
        menu_max: f64,
    },
    /// An integer. The fields are the minimum and maximum, and the values that the menus offer.
    Integer([i64; 2], &'static [i64]),
    Choice(&'static [&'static str]),
    Size,
    /// The name of one of the game's renderers, or of a plugin.
    Renderer,
    /// A file path. The menus do not show paths.
    Path,
}

pub struct SettingKey {
    pub section: &'static str,
    pub name: &'static str,
    pub kind: SettingKind,
    pub title: &'static str,
    pub hint: &'static str,
}

impl PartialEq for SettingKey {
    fn eq(&self, other: &Self) -> bool {
        (self.section, self.name) == (other.section, other.name)
    }
}

impl SettingKey {
    pub fn named(section: &str, name: &str) -> &'static Self {
        KEYS.iter().find(|key| (key.section, key.name) == (section, name)).expect("the code names only keys that exist")
    }
}

const fn key(
    section: &'static str,
    name: &'static str,
    kind: SettingKind,
    title: &'static str,
    hint: &'static str,
) -> SettingKey {
    SettingKey { section, name, kind, title, hint }
}

const fn held_action(name: &'static str, title: &'static str) -> SettingKey {
    let hint = "With toggle, one press turns it on and the next turns it off.";
    key("held_actions", name, SettingKind::Choice(&["hold", "toggle"]), title, hint)
}

const FRACTION: SettingKind = SettingKind::Number { min: 0.0, max: 1.0, step: 0.1, menu_max: 1.0 };

pub(super) const HUD_LAYOUTS: [&str; 4] = ["full", "compact", "minimal", "none"];
pub(super) const HUD_WIDTHS: [&str; 4] = ["full", "21:9", "16:9", "4:3"];
pub(super) const CROSSHAIRS: [&str; 5] = ["off", "dot", "cross", "circle", "chevron"];
pub(super) const HIT_MARKERS: [&str; 3] = ["auto", "on", "off"];

#[rustfmt::skip]
pub static KEYS: &[SettingKey] = &[
    key("video", "size", SettingKind::Size, "Size", "Native draws at the window's size. Other sizes are scaled to fit."),
    key("video", "whole_scaling", SettingKind::Flag, "Whole scaling", "Scales only by whole numbers, so all pixels match, and leaves a border."),
    key("video", "fullscreen", SettingKind::Flag, "Fullscreen", ""),
    key("video", "display", SettingKind::Integer([1, 64], &[1, 2, 3, 4]), "Display", "Which monitor."),
    key("video", "vsync", SettingKind::Flag, "Vsync", "Waits for the monitor, so that the picture never tears."),
    key("video", "frame_cap", SettingKind::Integer([0, 10_000], &[35, 60, 75, 120, 144, 165, 250, 500, 0]), "Frame cap", "The most frames a second; 0 for no cap."),
    key("video", "field_of_view", SettingKind::Number { min: 60.0, max: 120.0, step: 5.0, menu_max: 120.0 }, "Field of view", "Degrees across a 4:3 picture. A wider picture sees more."),
    key("video", "gamma", SettingKind::Number { min: 0.5, max: 2.0, step: 0.1, menu_max: 2.0 }, "Gamma", "Higher is brighter."),
    key("video", "lights", SettingKind::Flag, "Lights", "Coloured light from fire and shots, glowing floors, and shadows."),
    key("video", "decals", SettingKind::Flag, "Decals", "Bullet holes, scorches and stains."),
    key("video", "mipmaps", SettingKind::Flag, "Mipmaps", "Stops distant floors and walls from sparkling."),
    key("video", "renderer", SettingKind::Renderer, "Renderer", "bsp and grid draw the same picture. A plugin may add another."),
    key("video", "threads", SettingKind::Integer([0, 256], &[0, 1, 2, 3, 4, 6, 8, 12, 16]), "Threads", "How many threads draw each frame; 0 means one for each core."),
    key("video", "frame_counter", SettingKind::Flag, "Frame counter", "The frame rate, the worst frame, and each plugin's time."),
    key("hud", "layout", SettingKind::Choice(&HUD_LAYOUTS), "Layout", "How much of the screen the gauges take. In a Doom WAD, Full is the status bar."),
    key("hud", "size", SettingKind::Number { min: 0.5, max: 1.5, step: 0.1, menu_max: 1.5 }, "Size", "The size of the gauges or the status bar, as far as they fit and can be read."),
    key("hud", "width", SettingKind::Choice(&HUD_WIDTHS), "Width", "On a wide screen, keeps the gauges towards the middle."),
    key("hud", "crosshair", SettingKind::Choice(&CROSSHAIRS), "Crosshair", ""),
    key("hud", "crosshair_size", SettingKind::Number { min: 0.5, max: 3.0, step: 0.25, menu_max: 3.0 }, "Crosshair size", ""),
    key("hud", "hit_marker", SettingKind::Choice(&HIT_MARKERS), "Hit marker", "Marks each hit and kill at the crosshair. Auto leaves it out of Doom WADs."),
    key("hud", "hit_sounds", SettingKind::Flag, "Hit sounds", "A sound for each hit and kill, in games that have those sounds."),
    key("hud", "damage_direction", SettingKind::Flag, "Damage direction", "An arc points to where each hit on you came from."),
    key("hud", "messages", SettingKind::Flag, "Messages", "Words about pickups, locked doors and secrets."),
    key("automap", "follow", SettingKind::Flag, "Follow", "The map opens following you. Otherwise it opens ready to pan."),
    key("automap", "rotate", SettingKind::Flag, "Rotate", "The map turns as you do. Otherwise north is up."),
    key("automap", "overlay", SettingKind::Flag, "Overlay", "The map lies over the view, and you can fight with it open."),
    key("automap", "tally", SettingKind::Flag, "Tally", "Kills, treasures, secrets and the time."),
    key("automap", "keys", SettingKind::Flag, "Keys", "Shows the keys that lie in places that you have seen."),
    key("automap", "prompts", SettingKind::Flag, "Prompts", "Lists the map's controls."),
    key("audio", "volume", FRACTION, "Volume", ""),
    key("audio", "effects", FRACTION, "Effects", ""),
    key("audio", "music", FRACTION, "Music", ""),
    key("audio", "soundfont", SettingKind::Path, "SoundFont", ""),
    key("input", "preset", SettingKind::Choice(&PRESETS), "Preset", "Modern, the classic keyboard, or walking by the mouse's buttons. Your own changes stay."),
    key("input", "always_run", SettingKind::Flag, "Always run", "If this is on, you run unless you hold the Run key."),
    key("input", "aim_assist", SettingKind::Flag, "Aim assist", "Shots go up or down to whatever is straight ahead."),
    key("mouse", "sensitivity", SettingKind::Number { min: 0.0, max: 10.0, step: 0.01, menu_max: 0.5 }, "Sensitivity", "Degrees turned for each count of movement."),
    key("mouse", "invert_x", SettingKind::Flag, "Invert turning", ""),
    key("mouse", "invert_y", SettingKind::Flag, "Invert looking", ""),
    key("pad", "dead_zone", SettingKind::Number { min: 0.0, max: 0.9, step: 0.05, menu_max: 0.9 }, "Dead zone", "How far a stick moves before it counts. Raise it if the view drifts."),
    key("pad", "curve", SettingKind::Number { min: 1.0, max: 4.0, step: 0.25, menu_max: 4.0 }, "Curve", "Higher gives finer control near the middle."),
    key("pad", "sensitivity", SettingKind::Number { min: 0.0, max: 10.0, step: 0.1, menu_max: 3.0 }, "Sensitivity", "How fast a stick turns and looks."),
    key("pad", "invert_x", SettingKind::Flag, "Invert turning", ""),
    key("pad", "invert_y", SettingKind::Flag, "Invert looking", ""),
    key("pad", "rumble", FRACTION, "Rumble", ""),
    key("comfort", "flashes", FRACTION, "Flashes", "How strongly the whole picture may flash or be tinted."),
    key("comfort", "blinking_lights", SettingKind::Flag, "Blinking lights", "Off makes lights that blink, flicker or glow steady."),
    key("comfort", "head_bob", FRACTION, "Head bob", "How far the view rises and falls as you walk."),
    key("comfort", "shake", FRACTION, "Shake", "How far the view may shake."),
    key("comfort", "screen_melt", SettingKind::Flag, "Screen melt", "Whether one screen melts into the next, in games that do that."),
    key("comfort", "captions", SettingKind::Flag, "Captions", "Words for the sounds that matter, with their direction."),
    key("comfort", "text_size", SettingKind::Number { min: 0.75, max: 2.0, step: 0.25, menu_max: 2.0 }, "Text size", "Text grows only as far as it still fits on the screen."),
    held_action("run", "Run"),
    held_action("fire", "Fire"),
    held_action("strafe", "Strafe, not turn"),
    held_action("automap", "Automap"),
    held_action("forward", "Forward"),
    held_action("back", "Back"),
    held_action("strafe_left", "Strafe left"),
    held_action("strafe_right", "Strafe right"),
    held_action("turn_left", "Turn left"),
    held_action("turn_right", "Turn right"),
    held_action("look_up", "Look up"),
    held_action("look_down", "Look down"),
];

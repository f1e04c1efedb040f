//! The settings: the values in config.toml, on top of the built-in defaults.

pub mod actions;
mod edit;
mod entry;
mod hud;
mod keys;
mod live;
mod location;
mod packed_defaults;
mod plugins;
mod read;
mod store;
mod values;

use std::path::{Path, PathBuf};

use anyhow::Result;
pub use edit::ConfigChange;
use formats::TomlText;
pub use keys::{KEYS, SettingKey, SettingKind};
pub use location::{data_folder, find, usual_path};
use pilaster_api::Presentation;
use pilaster_api::host::Value;
use plugin_host::PluginConfig;
pub use store::ConfigStore;

use crate::packed_game::{PackedGame, PackedManifest};
use actions::{ACTIONS, InputAction, PRESETS};
pub use live::{NOTICE_TOPIC, Settings};
pub use values::{
    BUILT_IN_RENDERERS, RenderSize, ThreadCount, built_in_renderer, parse_renderer, unknown_renderer_message,
};

pub const DEFAULT_TEXT: &str = include_str!("../../../config.toml");

/// The text of the config file that the first run writes.
pub fn first_text() -> &'static str {
    if PackedGame::current().is_some() { packed_defaults::FIRST_TEXT } else { DEFAULT_TEXT }
}

/// One line of `[bindings]`.
#[derive(Clone)]
pub struct ConfigBinding {
    pub action: String,
    pub inputs: Vec<String>,
    pub place: String,
}

/// Which of a device's axes are inverted.
#[derive(Clone, Copy, Default)]
pub struct InvertedAxes {
    pub turning: bool,
    pub looking: bool,
}

pub struct Config {
    pub presentation: Presentation,
    pub fullscreen: bool,
    pub vsync: bool,
    /// The maximum number of frames per second. Zero means no limit.
    pub frame_cap: u32,
    pub zoom: f64,
    pub gamma: f64,
    pub lights: bool,
    pub decals: bool,
    pub mipmaps: bool,
    /// The name of one of the game's renderers, or of a plugin.
    pub renderer: String,
    /// Where the file sets the renderer, for messages.
    pub renderer_place: Option<String>,
    pub threads: ThreadCount,
    pub frame_counter: bool,
    pub hud: ui::HudOptions,
    pub hit_sounds: bool,
    pub automap: ui::AutomapOptions,
    /// An index into [`PRESETS`].
    pub preset: usize,
    pub always_run: bool,
    pub aim_assist: bool,
    /// The effects volume, already multiplied by the master volume.
    pub effects_volume: f64,
    pub music_volume: f64,
    pub soundfont: Option<PathBuf>,
    /// Degrees of rotation per count of mouse movement.
    pub mouse_sensitivity: f64,
    pub mouse_inverted: InvertedAxes,
    pub dead_zone: f64,
    pub curve: f64,
    pub pad_sensitivity: f64,
    pub pad_inverted: InvertedAxes,
    pub rumble: f64,
    pub flashes: f64,
    pub blinking_lights: bool,
    pub head_bob: f64,
    pub shake: f64,
    pub screen_melt: bool,
    pub captions: bool,
    pub text_size: f64,
    /// The actions that one press turns on and the next turns off.
    pub toggled_actions: Vec<InputAction>,
    pub bindings: Vec<ConfigBinding>,
    /// Only the plugins in the user's own file, and a packed game's. The built-in default config loads no native code.
    pub plugins: Vec<PluginConfig>,
    /// The folder that contains the config file.
    pub folder: Option<PathBuf>,
    /// The folder for saves and screenshots.
    pub data_folder: Option<PathBuf>,
    /// The packed game that these settings are for. `None` in Pilaster itself.
    pub packed_game: Option<&'static PackedManifest>,
    pub warnings: Vec<String>,
    values: SettingValues,
}

impl Config {
    /// Parses a config file. The values in `overrides` replace those in the text.
    fn parse(text: TomlText<'_>, folder: Option<&Path>, overrides: &[(&SettingKey, Value)]) -> Result<Self> {
        let mut user = read::read(text, folder)?;
        let packed_game = PackedGame::current();
        if let Some(game) = packed_game {
            packed_defaults::fill_in(&mut user, game)?;
        }
        let defaults = read::read(TomlText::new("", DEFAULT_TEXT.as_bytes())?, None)?;
        let values = SettingValues::merge(overrides, user.values, defaults.values);

        let mut presentation = Presentation::default();
        presentation.size = values.text("video", "size").parse::<RenderSize>().map_err(anyhow::Error::msg)?.0;
        presentation.whole_scaling = values.flag("video", "whole_scaling");
        presentation.display = values.number("video", "display") as usize - 1;
        let mut plugins = user.plugins;
        mark_optional_plugins(&mut plugins, &defaults.plugins);
        Ok(Self {
            presentation,
            fullscreen: values.flag("video", "fullscreen"),
            vsync: values.flag("video", "vsync"),
            frame_cap: values.number("video", "frame_cap") as u32,
            zoom: zoom_for(values.number("video", "field_of_view")),
            gamma: values.number("video", "gamma"),
            lights: values.flag("video", "lights"),
            decals: values.flag("video", "decals"),
            mipmaps: values.flag("video", "mipmaps"),
            renderer: values.text("video", "renderer").to_owned(),
            renderer_place: user.renderer_place,
            threads: ThreadCount::try_from(values.number("video", "threads") as i64).map_err(anyhow::Error::msg)?,
            frame_counter: values.flag("video", "frame_counter"),
            hud: values.hud_options(),
            hit_sounds: values.flag("hud", "hit_sounds"),
            automap: values.automap_options(),
            preset: PRESETS.iter().position(|&preset| preset == values.text("input", "preset")).unwrap_or(0),
            always_run: values.flag("input", "always_run"),
            aim_assist: values.flag("input", "aim_assist"),
            effects_volume: values.number("audio", "volume") * values.number("audio", "effects"),
            music_volume: values.number("audio", "volume") * values.number("audio", "music"),
            soundfont: values.path("audio", "soundfont", folder),
            blinking_lights: values.flag("comfort", "blinking_lights"),
            mouse_sensitivity: values.number("mouse", "sensitivity"),
            mouse_inverted: values.inverted_axes("mouse"),
            dead_zone: values.number("pad", "dead_zone"),
            curve: values.number("pad", "curve"),
            pad_sensitivity: values.number("pad", "sensitivity"),
            pad_inverted: values.inverted_axes("pad"),
            rumble: values.number("pad", "rumble"),
            flashes: values.number("comfort", "flashes"),
            head_bob: values.number("comfort", "head_bob"),
            shake: values.number("comfort", "shake"),
            screen_melt: values.flag("comfort", "screen_melt"),
            toggled_actions: toggled_actions(&values),
            captions: values.flag("comfort", "captions"),
            text_size: values.number("comfort", "text_size"),
            bindings: user.bindings,
            plugins,
            folder: folder.map(Path::to_owned),
            data_folder: folder.map(data_folder),
            packed_game: packed_game.map(|game| &game.manifest),
            warnings: user.warnings,
            values,
        })
    }

    pub fn value(&self, key: &SettingKey) -> &Value {
        self.values.get(key)
    }
}

/// The value of each setting, in the order of [`KEYS`].
struct SettingValues(Vec<Value>);

impl SettingValues {
    /// Takes each value from the overrides, or else from the user's file, or else from the defaults.
    fn merge(overrides: &[(&SettingKey, Value)], user: Vec<Option<Value>>, defaults: Vec<Option<Value>>) -> Self {
        let mut values = Vec::with_capacity(KEYS.len());
        for ((key, user), default) in KEYS.iter().zip(user).zip(defaults) {
            let overridden = overrides.iter().find(|(other, _)| *other == key).map(|(_, value)| value.clone());
            values.push(overridden.or(user).or(default).expect("the built-in config has every key"));
        }
        Self(values)
    }

    fn get(&self, key: &SettingKey) -> &Value {
        &self.0[index(key)]
    }

    fn flag(&self, section: &str, name: &str) -> bool {
        *self.get(SettingKey::named(section, name)) == Value::Flag(true)
    }

    fn number(&self, section: &str, name: &str) -> f64 {
        match self.get(SettingKey::named(section, name)) {
            Value::Number(number) => *number,
            _ => 0.0,
        }
    }

    fn text(&self, section: &str, name: &str) -> &str {
        match self.get(SettingKey::named(section, name)) {
            Value::Text(text) => text,
            _ => "",
        }
    }

    /// Returns a path, which is relative to `folder` in the file. Returns `None` if the setting is empty.
    fn path(&self, section: &str, name: &str, folder: Option<&Path>) -> Option<PathBuf> {
        let path = self.text(section, name);
        if path.is_empty() {
            return None;
        }
        Some(folder.unwrap_or(Path::new("")).join(path))
    }

    fn inverted_axes(&self, section: &str) -> InvertedAxes {
        InvertedAxes { turning: self.flag(section, "invert_x"), looking: self.flag(section, "invert_y") }
    }
}

/// Converts a field of view in degrees to a zoom. The zoom is rounded to `f32`, so that 90 degrees gives exactly 1.
fn zoom_for(field_of_view: f64) -> f64 {
    let zoom = (field_of_view / 2.0).to_radians().tan().recip();
    f64::from(zoom as f32)
}

/// A plugin is optional if the default config turns it on, and the user has not named a library for it.
fn mark_optional_plugins(plugins: &mut [PluginConfig], defaults: &[PluginConfig]) {
    for plugin in plugins {
        let is_on_by_default = defaults.iter().any(|default| default.enabled && default.name == plugin.name);
        plugin.is_optional = is_on_by_default && plugin.library.is_none();
    }
}

fn index(key: &SettingKey) -> usize {
    KEYS.iter().position(|known| known == key).expect("every key is in the table")
}

/// Normalises a key, so that different spellings compare equal.
fn fold_key(key: &str) -> String {
    formats::fold_name(key).replace([' ', '-'], "_")
}

fn toggled_actions(values: &SettingValues) -> Vec<InputAction> {
    let is_toggled = |action: &InputAction| values.text("held_actions", ACTIONS[*action as usize].name) == "toggle";
    InputAction::HELD.into_iter().filter(is_toggled).collect()
}

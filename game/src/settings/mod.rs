//! The settings: the values in config.toml, on top of the built-in defaults.

pub mod actions;
mod edit;
mod entry;
mod keys;
mod live;
mod location;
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

use actions::PRESETS;
pub use live::{NOTICE_TOPIC, Settings};
use render::RendererKind;
pub use values::{RenderSize, ThreadCount, parse_renderer};

pub const DEFAULT_TEXT: &str = include_str!("../../../config.toml");

/// One line of `[bindings]`.
#[derive(Clone)]
pub struct ConfigBinding {
    pub action: String,
    pub inputs: Vec<String>,
    pub place: String,
}

pub struct Config {
    pub presentation: Presentation,
    pub fullscreen: bool,
    pub vsync: bool,
    /// The maximum number of frames per second. Zero means no limit.
    pub frame_cap: u32,
    pub zoom: f64,
    pub gamma: f64,
    pub renderer: RendererKind,
    pub threads: ThreadCount,
    pub frame_counter: bool,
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
    /// Whether turning is inverted, and whether looking is inverted.
    pub mouse_inverted: [bool; 2],
    pub dead_zone: f64,
    pub curve: f64,
    pub pad_sensitivity: f64,
    pub pad_inverted: [bool; 2],
    pub rumble: f64,
    pub flashes: f64,
    pub blinking_lights: bool,
    pub head_bob: f64,
    pub bindings: Vec<ConfigBinding>,
    /// Only the plugins in the user's own file. The built-in default config loads no native code.
    pub plugins: Vec<PluginConfig>,
    /// The folder that contains the config file.
    pub folder: Option<PathBuf>,
    /// The folder for saves and screenshots.
    pub data_folder: Option<PathBuf>,
    pub warnings: Vec<String>,
    /// The value of each setting, in the order of [`KEYS`].
    values: Vec<Value>,
}

impl Config {
    /// Parses a config file. The values in `overrides` replace those in the text.
    fn parse(text: TomlText<'_>, folder: Option<&Path>, overrides: &[(&SettingKey, Value)]) -> Result<Self> {
        let user = read::read(text, folder)?;
        let defaults = read::read(TomlText::new("", DEFAULT_TEXT.as_bytes())?, None)?;
        let chosen = |(key, (user, default)): (&SettingKey, (Option<Value>, Option<Value>))| {
            let flag = overrides.iter().find(|(overridden, _)| *overridden == key).map(|(_, value)| value.clone());
            flag.or(user).or(default).expect("the built-in config has every key")
        };
        let values = Vec::from_iter(KEYS.iter().zip(user.values.into_iter().zip(defaults.values)).map(chosen));
        let value = |section: &str, name: &str| &values[index(SettingKey::named(section, name))];
        let flag = |section: &str, name: &str| *value(section, name) == Value::Flag(true);
        let number =
            |section: &str, name: &str| if let Value::Number(number) = value(section, name) { *number } else { 0.0 };
        let text =
            |section: &str, name: &str| if let Value::Text(text) = value(section, name) { text.as_str() } else { "" };

        let mut presentation = Presentation::default();
        presentation.size = text("video", "size").parse::<RenderSize>().map_err(anyhow::Error::msg)?.0;
        presentation.whole_scaling = flag("video", "whole_scaling");
        presentation.display = number("video", "display") as usize - 1;
        let mut plugins = user.plugins;
        for table in &mut plugins {
            let is_on_by_default = defaults.plugins.iter().any(|default| default.enabled && default.name == table.name);
            table.is_optional = is_on_by_default && table.library.is_none();
        }
        Ok(Self {
            presentation,
            fullscreen: flag("video", "fullscreen"),
            vsync: flag("video", "vsync"),
            frame_cap: number("video", "frame_cap") as u32,
            // The zoom is rounded to `f32`, so that 90 degrees gives exactly 1.
            zoom: f64::from((number("video", "field_of_view") / 2.0).to_radians().tan().recip() as f32),
            gamma: number("video", "gamma"),
            renderer: parse_renderer(text("video", "renderer")).map_err(anyhow::Error::msg)?,
            threads: ThreadCount::try_from(number("video", "threads") as i64).map_err(anyhow::Error::msg)?,
            frame_counter: flag("video", "frame_counter"),
            preset: PRESETS.iter().position(|&preset| preset == text("input", "preset")).unwrap_or(0),
            always_run: flag("input", "always_run"),
            aim_assist: flag("input", "aim_assist"),
            effects_volume: number("audio", "volume") * number("audio", "effects"),
            music_volume: number("audio", "volume") * number("audio", "music"),
            soundfont: Some(text("audio", "soundfont"))
                .filter(|path| !path.is_empty())
                .map(|path| folder.unwrap_or(Path::new("")).join(path)),
            blinking_lights: flag("comfort", "blinking_lights"),
            mouse_sensitivity: number("mouse", "sensitivity"),
            mouse_inverted: [flag("mouse", "invert_x"), flag("mouse", "invert_y")],
            dead_zone: number("pad", "dead_zone"),
            curve: number("pad", "curve"),
            pad_sensitivity: number("pad", "sensitivity"),
            pad_inverted: [flag("pad", "invert_x"), flag("pad", "invert_y")],
            rumble: number("pad", "rumble"),
            flashes: number("comfort", "flashes"),
            head_bob: number("comfort", "head_bob"),
            bindings: user.bindings,
            plugins,
            folder: folder.map(Path::to_owned),
            data_folder: folder.map(data_folder),
            warnings: user.warnings,
            values,
        })
    }

    pub fn value(&self, key: &SettingKey) -> &Value {
        &self.values[index(key)]
    }
}

fn index(key: &SettingKey) -> usize {
    KEYS.iter().position(|known| known == key).expect("every key is in the table")
}

/// Normalises a key, so that different spellings compare equal.
fn fold_key(key: &str) -> String {
    formats::fold_name(key).replace([' ', '-'], "_")
}

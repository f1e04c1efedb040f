//! config.toml: where it is, and what it says over the built-in defaults.

mod plugins;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::Result;
use etcetera::BaseStrategy;
use formats::{Text, TextFormat, did_you_mean};
use plugin_host::Table;
pub use plugins::PluginBinding;
use serde::Deserialize;
use serde::de::IgnoredAny;
use toml::Spanned;
use toml::de::DeTable;

use crate::bindings::{Action, Binding};
use crate::files;
use crate::settings::{RendererKind, Size, Threads};

const DEFAULT_TEXT: &str = include_str!("../../../config.toml");
const FILE_NAME: &str = "config.toml";
const MAX_BYTES: u64 = 1 << 20;
const NAMES_IN_QUOTES: &str = "expected names in quotes, as in [\"W\", \"1\"]";

pub struct Config {
    pub size: Size,
    pub fullscreen: bool,
    pub vsync: bool,
    /// Zero for none.
    pub frame_cap: u32,
    pub renderer: RendererKind,
    pub threads: Threads,
    pub frame_counter: bool,
    /// Degrees a count.
    pub sensitivity: f64,
    pub bindings: Vec<Binding>,
    /// Only those in the user's own file: the built-in default loads no native code.
    pub plugins: Vec<Table>,
    pub plugin_bindings: Vec<PluginBinding>,
    /// That the file is in.
    pub folder: Option<PathBuf>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct ConfigFile {
    version: Option<u32>,
    video: Video,
    mouse: Mouse,
    bindings: BTreeMap<String, Spanned<Inputs>>,
}

impl TextFormat for ConfigFile {
    const VERSION: u32 = 1;

    fn version(&self) -> Option<u32> {
        self.version
    }
}

#[derive(Default, Deserialize)]
#[serde(expecting = "a table of settings")]
struct Video {
    size: Option<Size>,
    fullscreen: Option<bool>,
    vsync: Option<bool>,
    frame_cap: Option<Spanned<f64>>,
    renderer: Option<RendererKind>,
    threads: Option<Threads>,
    frame_counter: Option<bool>,
}

#[derive(Default, Deserialize)]
#[serde(expecting = "a table of settings")]
struct Mouse {
    sensitivity: Option<Spanned<f64>>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Inputs {
    One(String),
    Many(Vec<String>),
    Other(IgnoredAny),
}

impl Config {
    /// With no path, the defaults.
    pub fn read(path: Option<&Path>) -> Result<Self> {
        let built_in = Text::new("the built-in config", DEFAULT_TEXT.as_bytes())?;
        let defaults: ConfigFile = built_in.parse()?;
        let file = path.map(|path| files::read(path, MAX_BYTES, "a config file")).transpose()?;
        let text = file.as_ref().map_or(Text::new("", b""), formats::File::text)?;
        let own: ConfigFile = text.parse()?;
        let (mut keys, default_keys) =
            (DeTable::parse(text.as_str())?.into_inner(), DeTable::parse(DEFAULT_TEXT)?.into_inner());
        let folder = path.and_then(Path::parent);
        let plugins = plugins::tables(text, &keys, &default_keys, folder.unwrap_or(Path::new("")))?;
        let plugin_bindings = plugins::take_bindings(text, &mut keys)?;
        // Only a plugin knows its own keys.
        keys.remove("plugins");
        warn_of_unknown_keys(text, &keys, &default_keys);

        let mut bindings = Vec::new();
        for (name, action) in Action::NAMED {
            let written = own.bindings.get(name);
            let inputs = written.unwrap_or(&defaults.bindings[name]);
            let names = match inputs.get_ref() {
                Inputs::One(name) => std::slice::from_ref(name),
                Inputs::Many(names) => names,
                Inputs::Other(_) => Err(text.error(inputs.span(), NAMES_IN_QUOTES))?,
            };
            let place = written.map(|inputs| text.place(inputs.span()));
            let action = action as usize;
            bindings.extend(names.iter().map(|input| Binding { action, input: input.clone(), place: place.clone() }));
        }
        let within = |value: Spanned<f64>, most: f64| {
            let valid = Some(*value.get_ref()).filter(|number| (0.0..=most).contains(number));
            valid.ok_or_else(|| {
                text.error(
                    value.span(),
                    format!("{} is past the limits; use a number from 0 to {most}", value.get_ref()),
                )
            })
        };
        let (video, default) = (own.video, defaults.video);
        Ok(Self {
            size: either(video.size, default.size),
            fullscreen: either(video.fullscreen, default.fullscreen),
            vsync: either(video.vsync, default.vsync),
            frame_cap: within(either(video.frame_cap, default.frame_cap), 10_000.0)?.ceil() as u32,
            renderer: either(video.renderer, default.renderer),
            threads: either(video.threads, default.threads),
            frame_counter: either(video.frame_counter, default.frame_counter),
            sensitivity: within(either(own.mouse.sensitivity, defaults.mouse.sensitivity), 10.0)?,
            bindings,
            plugins,
            plugin_bindings,
            folder: folder.map(Path::to_owned),
        })
    }
}

fn either<Value>(own: Option<Value>, default: Option<Value>) -> Value {
    own.or(default).expect("the built-in config has every key")
}

fn warn_of_unknown_keys(text: Text<'_>, own: &DeTable<'_>, known: &DeTable<'_>) {
    for (key, value) in own {
        let Some(known_value) = known.get(key.get_ref().as_ref()) else {
            let hint = did_you_mean(key.get_ref(), known.keys().map(|key| key.get_ref().as_ref()));
            log::warn!("{}", text.error(key.span(), format!("unknown key {:?} is ignored{hint}", key.get_ref())));
            continue;
        };
        if let (Some(own), Some(known)) = (value.get_ref().as_table(), known_value.get_ref().as_table()) {
            warn_of_unknown_keys(text, own, known);
        }
    }
}

/// The file to read, if there is one. With `create`, the first run writes the commented default.
pub fn find(flag: Option<PathBuf>, create: bool) -> Option<PathBuf> {
    let from_environment = || std::env::var_os("PILASTER_CONFIG").filter(|path| !path.is_empty()).map(PathBuf::from);
    let beside_program = || Some(std::env::current_exe().ok()?.with_file_name(FILE_NAME)).filter(|path| path.exists());
    flag.or_else(from_environment).or_else(beside_program).or_else(|| {
        let folder = etcetera::base_strategy::choose_native_strategy().ok()?;
        // On macOS the crate's config folder is Preferences, which is meant for property lists only.
        let folder = if cfg!(target_os = "macos") { folder.data_dir() } else { folder.config_dir() }.join("pilaster");
        let path = folder.join(FILE_NAME);
        if create && !path.exists() {
            let written = std::fs::create_dir_all(&folder)
                .map_err(Into::into)
                .and_then(|()| files::replace(&path, DEFAULT_TEXT.as_bytes()));
            if let Err(error) = written {
                log::warn!("the default settings could not be saved in {}: {}", folder.display(), error.root_cause());
            }
        }
        path.exists().then_some(path)
    })
}

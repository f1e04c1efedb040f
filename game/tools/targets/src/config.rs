//! Fuzzes config.toml: parses it, binds its inputs, reads it as a plugin would, and changes it as the menus would. No
//! plugin library is loaded.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use fastrand::Rng;
use pilaster::tools::{self, Config, ConfigChange, ConfigStore, KEYS};
use pilaster_api::Palette;
use pilaster_api::host::{ColourTables, LIGHT_LEVELS, PluginSettings};
use plugin_host::{PluginLoader, Plugins, same_name};
use raster::Kernels;

use crate::{Target, fixture};

pub const CONFIG: Target = Target {
    run,
    seeds: || vec![fixture!("v1/config.toml").into(), fixture!("v1/plugin/config.toml").into(), UNUSUAL_CONFIG.into()],
    words: "VIDEO Bindings native 1x1 7680x4320 under_hud inf 0x10 1979-05-27 {} [] [[a]] '''\"''' gamepad_lb Joy1+ İ é",
};

const UNUSUAL_CONFIG: &str = "\u{feff}Video = { Size = '640 × 400', frame-cap = 60 }\r\nplugins.fog.colour = [1, 2, 3]\r\n\
    [bindings]\r\n# forward = [\"W\", \"Up\"]\r\nback = [\r\n'S', # Mine.\r\n'kp-']\r\n'fog.more' = ' '\r\n\
    minimap = { zoom = 'M' }\r\n[bindings.weather]\r\nnext = '''\r\nN'''\r\n";

thread_local! {
    static NO_PLUGINS: Plugins = {
        let colours = ColourTables::new(Palette::new([[0; 3]; 256]), [[0; 256]; LIGHT_LEVELS]);
        Plugins::new(PluginLoader::new(|_, _, _| unreachable!(), None), Arc::new(colours), Kernels::best(), Vec::new())
    };
}

fn run(bytes: &[u8]) -> bool {
    let Some(mut store) = str::from_utf8(bytes).ok().and_then(|text| ConfigStore::holding(text).ok()) else {
        return false;
    };
    let config = store.config();
    NO_PLUGINS.with(|plugins| tools::bind(&config, plugins));
    for table in &config.plugins {
        read_every_way(table.settings.clone());
    }

    // One change per run keeps the target fast. The input bytes seed the choice, so a failure can be reproduced.
    let mut hasher = DefaultHasher::new();
    bytes.hash(&mut hasher);
    let changes = [random_change(&config, &mut Rng::with_seed(hasher.finish()))];
    if store.change(&changes).is_ok() {
        assert!(has(&store.config(), &changes[0]), "a change was taken, and lost");
    }
    true
}

fn read_every_way(mut settings: PluginSettings) {
    for key in Vec::from_iter(settings.written.iter().take(16).map(|setting| setting.key.clone())) {
        drop((settings.flag(&key), settings.integer(&key, i64::MIN, i64::MAX), settings.number(&key, 0.0, 9.0)));
        drop((settings.colour(&key), settings.choice(&key, &["first", "second"])));
        drop(settings.list(&key));
    }
}

fn random_change(config: &Config, random: &mut Rng) -> ConfigChange {
    let actions = config.bindings.iter().map(|written| written.action.as_str()).chain(["forward", "fog.more"]);
    let plugins = config.plugins.iter().map(|table| table.name.as_str()).chain(["fog"]);
    let [action, plugin] =
        [Vec::from_iter(actions), Vec::from_iter(plugins)].map(|names| names[random.usize(..names.len())].to_owned());
    let key = &KEYS[random.usize(..KEYS.len())];
    match random.u8(..4) {
        0 => ConfigChange::Set(key, config.value(key).clone()),
        1 => ConfigChange::EnablePlugin(plugin, random.bool()),
        2 => ConfigChange::Bind(action, Some(vec!["\\".into(), "'".into()])),
        _ => ConfigChange::Bind(action, None),
    }
}

fn has(config: &Config, change: &ConfigChange) -> bool {
    match change {
        ConfigChange::Set(key, value) => config.value(key) == value,
        ConfigChange::EnablePlugin(name, is_on) => {
            config.plugins.iter().any(|table| same_name(&table.name, name) && table.enabled == *is_on)
        }
        ConfigChange::SetPluginSetting { plugin, key, value } => {
            let table = config.plugins.iter().find(|table| same_name(&table.name, plugin));
            table.is_some_and(|table| table.settings.written.iter().any(|own| own.key == *key && own.value == *value))
        }
        ConfigChange::ForgetPlugin(name) => {
            !config.plugins.iter().any(|table| same_name(&table.name, name) && table.enabled)
        }
        ConfigChange::Bind(action, inputs) => {
            config.bindings.iter().find(|written| written.action == *action).map(|written| &written.inputs)
                == inputs.as_ref()
        }
    }
}

//! A packed game's own default config, which lies between the built-in defaults and the player's file.

use anyhow::Result;
use formats::TomlText;
use pilaster_api::host::Value;
use plugin_host::{PluginConfig, same_name};

use super::read::{self, ParsedConfig};
use super::{SettingKey, fold_key, index};
use crate::packed_game::PackedGame;

/// The player's first config file. It sets nothing, so that the game's defaults apply, even after an update.
pub const FIRST_TEXT: &str = "# Your settings for this game. A setting that you leave out keeps the game's default.\n\
     # The menus save their changes here. When you save this file, the running game applies it.\n\
     version = 1\n";

/// Adds the game's defaults for everything that the player's config leaves out.
pub fn fill_in(player: &mut ParsedConfig, game: &PackedGame) -> Result<()> {
    let name = game.config_path().display().to_string();
    let mut defaults = read::read(TomlText::new(&name, game.config_text.as_bytes())?, None)?;
    if let Some(Value::Text(soundfont)) = &mut defaults.values[index(SettingKey::named("audio", "soundfont"))]
        && !soundfont.is_empty()
    {
        *soundfont = game.game_folder().join(&*soundfont).display().to_string();
    }
    for (own, default) in player.values.iter_mut().zip(defaults.values) {
        if own.is_none() {
            *own = default;
        }
    }
    for binding in defaults.bindings {
        if !player.bindings.iter().any(|own| own.action == binding.action) {
            player.bindings.push(binding);
        }
    }
    // Only the manifest says which plugins there are. The game's config supplies their settings, and nothing more.
    for plugin in &game.manifest.plugins {
        let written = defaults.plugins.iter().find(|table| same_name(&table.name, plugin));
        let table = PluginConfig {
            name: plugin.clone(),
            enabled: true,
            library: Some(game.plugin_library(plugin)),
            ..written.cloned().unwrap_or(PluginConfig { place: name.clone(), ..PluginConfig::default() })
        };
        match player.plugins.iter_mut().find(|own| same_name(&own.name, plugin)) {
            Some(own) => fill_in_plugin(own, table),
            None => player.plugins.push(table),
        }
    }
    Ok(())
}

fn fill_in_plugin(own: &mut PluginConfig, default: PluginConfig) {
    own.library = own.library.take().or(default.library);
    own.layer = own.layer.or(default.layer);
    own.order = own.order.or(default.order);
    for setting in default.settings.written {
        if !own.settings.written.iter().any(|written| fold_key(&written.key) == fold_key(&setting.key)) {
            own.settings.written.push(setting);
        }
    }
}

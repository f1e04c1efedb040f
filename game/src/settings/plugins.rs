//! Reads the tables under `[plugins]`.

use std::path::Path;

use anyhow::Result;
use formats::TomlText;
use pilaster_api::host::PluginSettings;
use pilaster_api::plugin::Layer;
use plugin_host::PluginConfig;

use super::entry::TomlEntry;

const LAYERS: [(&str, Layer); 2] = [("under_hud", Layer::UnderHud), ("over_hud", Layer::OverHud)];
const NOT_A_TABLE_MESSAGE: &str = "each plugin needs a table of its own, as in [plugins.fog]";

/// Returns each plugin's config, in file order. A `library` path is relative to `folder`.
pub fn tables(text: TomlText<'_>, plugins: &TomlEntry<'_, '_>, folder: &Path) -> Result<Vec<PluginConfig>> {
    let table = |plugin: &TomlEntry<'_, '_>| {
        let written = plugin.entries(text, NOT_A_TABLE_MESSAGE)?.iter().map(|entry| entry.setting(text)).collect();
        let (name, place) = (plugin.key.get_ref().to_string(), text.place(plugin.key.span()));
        let mut table = PluginConfig {
            name,
            place,
            settings: PluginSettings { written, requested_keys: Vec::new() },
            ..PluginConfig::default()
        };
        read_reserved_keys(&mut table, folder).map_err(anyhow::Error::msg)?;
        Ok(table)
    };
    plugins.entries(text, NOT_A_TABLE_MESSAGE)?.iter().map(table).collect()
}

fn read_reserved_keys(table: &mut PluginConfig, folder: &Path) -> Result<(), String> {
    let mut reserved = table.settings.take_reserved();
    table.enabled = reserved.flag("enabled")?.unwrap_or(true);
    table.library = reserved.text("library")?.map(|path| folder.join(path));
    table.layer = reserved.choice("layer", &LAYERS.map(|(name, _)| name))?.map(|index| LAYERS[index].1);
    table.order = reserved.integer("order", i32::MIN.into(), i32::MAX.into())?.map(|order| order as i32);
    Ok(())
}

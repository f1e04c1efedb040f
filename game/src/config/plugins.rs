//! The tables under `[plugins]`.

use std::path::Path;

use anyhow::Result;
use formats::Text;
use pilaster_api::host::Settings;
use pilaster_api::plugin::Layer;
use plugin_host::Table;

use super::read::Entry;

const LAYERS: [(&str, Layer); 2] = [("under_hud", Layer::UnderHud), ("over_hud", Layer::OverHud)];
const NO_TABLE: &str = "each plugin needs a table of its own, as in [plugins.fog]";

/// In the order that they are written. A `library` is found from `folder`.
pub fn tables(text: Text<'_>, plugins: &Entry<'_, '_>, folder: &Path) -> Result<Vec<Table>> {
    let table = |plugin: &Entry<'_, '_>| {
        let written = plugin.entries(text, NO_TABLE)?.iter().map(|entry| entry.setting(text)).collect();
        let (name, place) = (plugin.key.get_ref().to_string(), text.place(plugin.key.span()));
        let mut table = Table { name, place, settings: Settings { written, asked: Vec::new() }, ..Table::default() };
        read_reserved_keys(&mut table, folder).map_err(anyhow::Error::msg)?;
        Ok(table)
    };
    plugins.entries(text, NO_TABLE)?.iter().map(table).collect()
}

fn read_reserved_keys(table: &mut Table, folder: &Path) -> Result<(), String> {
    let mut reserved = table.settings.take_reserved();
    table.enabled = reserved.flag("enabled")?.unwrap_or(true);
    table.library = reserved.text("library")?.map(|path| folder.join(path));
    table.layer = reserved.choice("layer", &LAYERS.map(|(name, _)| name))?.map(|index| LAYERS[index].1);
    table.order = reserved.integer("order", i32::MIN.into(), i32::MAX.into())?.map(|order| order as i32);
    Ok(())
}

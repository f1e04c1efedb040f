//! What config.toml says of plugins: their tables, and their actions' bindings.

use std::path::Path;

use anyhow::Result;
use formats::Text;
use pilaster_api::host::{Setting, Settings, Value};
use pilaster_api::plugin::Layer;
use plugin_host::{Table, same_name};
use toml::de::{DeTable, DeValue};

use super::NAMES_IN_QUOTES;

const LAYERS: [(&str, Layer); 2] = [("under_hud", Layer::UnderHud), ("over_hud", Layer::OverHud)];

/// `plugin.action = inputs`, under `[bindings]`.
#[derive(Clone)]
pub struct PluginBinding {
    pub plugin: String,
    pub action: String,
    pub inputs: Vec<String>,
    pub place: String,
}

fn section<'a, 'text>(root: &'a DeTable<'text>, name: &str) -> Option<&'a DeTable<'text>> {
    root.get(name)?.get_ref().as_table()
}

/// In the order that they are written. A `library` is found from `folder`.
pub fn tables(text: Text<'_>, root: &DeTable<'_>, defaults: &DeTable<'_>, folder: &Path) -> Result<Vec<Table>> {
    let Some(plugins) = root.get("plugins") else { return Ok(Vec::new()) };
    let not_a_table =
        |span: std::ops::Range<usize>| text.error(span, "each plugin needs a table of its own, as in [plugins.fog]");
    let mut written = Vec::from_iter(plugins.get_ref().as_table().ok_or_else(|| not_a_table(plugins.span()))?);
    written.sort_by_key(|(name, _)| name.span().start);
    let mut tables: Vec<Table> = Vec::new();
    for (name, keys) in written {
        let keys = keys.get_ref().as_table().ok_or_else(|| not_a_table(name.span()))?.iter();
        let written = keys.map(|(key, own)| Setting {
            key: key.get_ref().to_string(),
            value: value(own.get_ref()),
            place: text.place(own.span()),
        });
        let settings = Settings { written: written.collect(), asked: Vec::new() };
        let mut table =
            Table { name: name.get_ref().to_string(), place: text.place(name.span()), settings, ..Table::default() };
        if let Some(first) = tables.iter().find(|first| same_name(&first.name, &table.name)) {
            Err(text.error(name.span(), format!("this plugin has a table already, at {}; merge them", first.place)))?;
        }
        read_reserved_keys(&mut table, folder).map_err(anyhow::Error::msg)?;
        let by_default = || section(section(defaults, "plugins")?, &table.name)?.get("enabled")?.get_ref().as_bool();
        table.is_optional = table.library.is_none() && by_default() == Some(true);
        tables.push(table);
    }
    Ok(tables)
}

fn read_reserved_keys(table: &mut Table, folder: &Path) -> Result<(), String> {
    let mut reserved = table.settings.take_reserved();
    table.enabled = reserved.flag("enabled")?.unwrap_or(true);
    table.library = reserved.text("library")?.map(|path| folder.join(path));
    table.layer = reserved.choice("layer", &LAYERS.map(|(name, _)| name))?.map(|index| LAYERS[index].1);
    table.order = reserved.integer("order", i32::MIN.into(), i32::MAX.into())?.map(|order| order as i32);
    Ok(())
}

fn value(written: &DeValue<'_>) -> Value {
    let number = |parsed: Option<f64>| Value::Number(parsed.unwrap_or(f64::INFINITY));
    match written {
        DeValue::Boolean(flag) => Value::Flag(*flag),
        DeValue::String(text) => Value::Text(text.to_string()),
        DeValue::Integer(whole) => {
            number(i128::from_str_radix(whole.as_str(), whole.radix()).ok().map(|whole| whole as f64))
        }
        DeValue::Float(float) => number(float.as_str().parse().ok()),
        DeValue::Array(items) => Value::List(items.iter().map(|item| value(item.get_ref())).collect()),
        DeValue::Table(_) | DeValue::Datetime(_) => Value::Other,
    }
}

/// Takes them out of `[bindings]`, whether written `a.b`, `"a.b"` or under `[bindings.a]`.
pub fn take_bindings(text: Text<'_>, root: &mut DeTable<'_>) -> Result<Vec<PluginBinding>> {
    let Some(DeValue::Table(all)) = root.get_mut("bindings").map(toml::Spanned::get_mut) else { return Ok(Vec::new()) };
    let mut bindings = Vec::new();
    for (key, written) in std::mem::take(all) {
        let actions = match (key.get_ref().split_once('.'), written.get_ref().as_table()) {
            (Some((plugin, action)), _) => vec![(plugin, action, &written)],
            (None, Some(table)) => table
                .iter()
                .map(|(action, inputs)| (key.get_ref().as_ref(), action.get_ref().as_ref(), inputs))
                .collect(),
            (None, None) => {
                all.insert(key, written);
                continue;
            }
        };
        for (plugin, action, inputs) in actions {
            let (place, names) = (text.place(inputs.span()), value(inputs.get_ref()));
            let names = names.as_texts().ok_or_else(|| text.error(inputs.span(), NAMES_IN_QUOTES))?;
            let inputs = names.into_iter().map(str::to_owned).collect();
            bindings.push(PluginBinding { plugin: plugin.to_owned(), action: action.to_owned(), inputs, place });
        }
    }
    Ok(bindings)
}

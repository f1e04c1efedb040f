//! Edits the text of a config file, and keeps everything else as the user wrote it.

use anyhow::{Context, Result};
use pilaster_api::host::Value;
use plugin_host::same_name;
use toml_edit::{DocumentMut, Item, Table, TableLike};

use super::{DEFAULT_TEXT, SettingKey, SettingKind, fold_key};

pub enum ConfigChange {
    Set(&'static SettingKey, Value),
    /// Sets an action's inputs. `None` resets the action to its default.
    Bind(String, Option<Vec<String>>),
    EnablePlugin(String, bool),
    /// Sets one of a plugin's own settings. A plugin that had no table gets one, but is not turned on by it.
    SetPluginSetting {
        plugin: String,
        key: String,
        value: Value,
    },
    /// Deletes a plugin's table. If the table has settings or comments, they stay, and the plugin is only turned off.
    ForgetPlugin(String),
}

/// `packed_plugins` are the plugins that a packed game has.
pub fn apply(text: &str, changes: &[ConfigChange], packed_plugins: &[String]) -> Result<String> {
    let mut body = formats::text::strip_bom(text).to_owned();
    for change in changes {
        body = apply_one(&body, change, packed_plugins)?;
    }
    // `toml_edit` keeps neither the byte order mark nor CRLF line endings, so they are restored here.
    let bom = formats::text::leading_bom(text);
    let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
    Ok(bom.to_owned() + &body.replace("\r\n", "\n").replace('\n', line_end))
}

fn apply_one(text: &str, change: &ConfigChange, packed_plugins: &[String]) -> Result<String> {
    let mut document: DocumentMut = text.parse()?;
    match change {
        ConfigChange::Set(key, value) => {
            let is_decimal = matches!(key.kind, SettingKind::Number { step, .. } if step < 1.0);
            set(child_table(document.as_table_mut(), key.section, false)?, key.name, to_toml(value, is_decimal))
        }
        ConfigChange::EnablePlugin(plugin, enabled) => {
            set(
                child_table(child_table(document.as_table_mut(), "plugins", false)?, plugin, false)?,
                "enabled",
                (*enabled).into(),
            );
        }
        ConfigChange::SetPluginSetting { plugin, key, value } => {
            let plugins = child_table(document.as_table_mut(), "plugins", false)?;
            let had_table = find_key(plugins, plugin).is_some();
            let table = child_table(plugins, plugin, false)?;
            // A packed game's plugins are on without a table.
            if !had_table && !packed_plugins.iter().any(|packed| same_name(packed, plugin)) {
                set(table, "enabled", false.into());
            }
            set(table, key, to_toml(value, false));
        }
        ConfigChange::ForgetPlugin(plugin) => {
            let plugins = child_table(document.as_table_mut(), "plugins", false)?;
            let Some(key) = find_key(plugins, plugin) else { return Ok(text.to_owned()) };
            let has_settings = child_table(plugins, &key, false)?.iter().any(|(name, _)| fold_key(name) != "enabled");
            plugins.remove(&key);
            let loses_comment = document.to_string().matches('#').count() < text.matches('#').count();
            if has_settings || loses_comment {
                return apply_one(text, &ConfigChange::EnablePlugin(key, false), packed_plugins);
            }
        }
        ConfigChange::Bind(action, Some(inputs)) => {
            document = with_default_line(text, action).unwrap_or(document);
            let (table, name) = binding_table(&mut document, action)?;
            set(table, name, toml_edit::Value::from_iter(inputs));
        }
        ConfigChange::Bind(action, None) => {
            let (table, name) = binding_table(&mut document, action)?;
            let Some(key) = find_key(table, name) else { return Ok(text.to_owned()) };
            comment_out(table, &key);
            // An inline table can hold no comment, so there the key is removed.
            if document.to_string().parse::<DocumentMut>().is_err() {
                binding_table(&mut document, action)?.0.remove(&key);
            }
        }
    }
    Ok(document.to_string())
}

/// Returns the table that holds or should hold an action's binding, and the action's key in that table.
fn binding_table<'a, 'name>(
    document: &'a mut DocumentMut,
    action: &'name str,
) -> Result<(&'a mut dyn TableLike, &'name str)> {
    let bindings = child_table(document.as_table_mut(), "bindings", false)?;
    Ok(match action.split_once('.').filter(|_| find_key(bindings, action).is_none()) {
        Some((plugin, action)) => (child_table(bindings, plugin, true)?, action),
        None => (bindings, action),
    })
}

/// Returns the document with a line for the action, uncommenting the default file's line if necessary, so that the file
/// never has the line twice.
fn with_default_line(text: &str, action: &str) -> Option<DocumentMut> {
    let line = DEFAULT_TEXT.lines().find(|line| line.starts_with(&format!("# {action} = ")))?;
    let has_line = |text: &str| {
        let mut document: DocumentMut = text.parse().ok()?;
        let (table, name) = binding_table(&mut document, action).ok()?;
        find_key(table, name).is_some().then_some(document)
    };
    has_line(text).or_else(|| has_line(&text.replacen(&format!("\n{line}"), &format!("\n{}", &line[2..]), 1)))
}

/// Comments a key out. Removing the key would also remove the comments around it.
fn comment_out(table: &mut dyn TableLike, key: &str) {
    let Some((mut key, item)) = table.get_key_value_mut(key) else { return };
    let before = key.leaf_decor().prefix().and_then(|prefix| prefix.as_str()).unwrap_or_default().to_owned();
    key.leaf_decor_mut().set_prefix(before + "# ");
    if let Some(array) = item.as_array_mut() {
        array.fmt();
    }
}

fn find_key(table: &dyn TableLike, name: &str) -> Option<String> {
    table.iter().map(|(key, _)| key.to_owned()).find(|key| fold_key(key) == fold_key(name))
}

/// Returns a child table. A missing table is created, either with dotted keys or under its own header.
fn child_table<'a>(table: &'a mut dyn TableLike, name: &str, is_dotted: bool) -> Result<&'a mut dyn TableLike> {
    let key = find_key(table, name).unwrap_or_else(|| {
        let mut new_table = Table::new();
        new_table.set_implicit(true);
        new_table.set_dotted(is_dotted);
        table.insert(name, Item::Table(new_table));
        name.to_owned()
    });
    table.get_mut(&key).and_then(Item::as_table_like_mut).with_context(|| format!("`{key}` is not a table"))
}

fn set(table: &mut dyn TableLike, name: &str, mut new: toml_edit::Value) {
    let key = find_key(table, name).unwrap_or_else(|| name.to_owned());
    match table.get_mut(&key).and_then(Item::as_value_mut) {
        Some(old) => {
            *new.decor_mut() = old.decor().clone();
            *old = new;
        }
        None => drop(table.insert(&key, Item::Value(new))),
    }
}

/// With `is_decimal`, even a whole number is written with a decimal point.
fn to_toml(value: &Value, is_decimal: bool) -> toml_edit::Value {
    match value {
        Value::Number(number) if is_decimal || number.fract() != 0.0 => (*number).into(),
        Value::Number(number) => (*number as i64).into(),
        Value::Text(text) => text.into(),
        _ => (*value == Value::Flag(true)).into(),
    }
}

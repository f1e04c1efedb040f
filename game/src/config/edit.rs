//! Changes a config's text, and keeps all else as it was written.

use anyhow::{Context, Result};
use pilaster_api::host::Value;
use toml_edit::{DocumentMut, Item, Table, TableLike};

use super::{Key, Kind, fold_key};

const BYTE_ORDER_MARK: &str = "\u{feff}";

pub enum Change {
    Set(&'static Key, Value),
    /// With no list, the action goes back to its default.
    Bind(String, Option<Vec<String>>),
    Enable(String, bool),
}

pub fn apply(text: &str, changes: &[Change]) -> Result<String> {
    let mut document: DocumentMut = text.trim_start_matches(BYTE_ORDER_MARK).parse()?;
    for change in changes {
        let root = document.as_table_mut();
        match change {
            Change::Set(key, value) => set(inner(root, key.section, false)?, key.name, Some(written(key, value))),
            Change::Enable(plugin, enabled) => {
                set(inner(inner(root, "plugins", false)?, plugin, false)?, "enabled", Some((*enabled).into()))
            }
            Change::Bind(action, inputs) => {
                let (bindings, list) =
                    (inner(root, "bindings", false)?, inputs.as_ref().map(toml_edit::Value::from_iter));
                match action.split_once('.').filter(|_| spelling(bindings, action).is_none()) {
                    Some((plugin, action)) => set(inner(bindings, plugin, true)?, action, list),
                    None => set(bindings, action, list),
                }
            }
        }
    }
    // The crate writes neither of these back.
    let mark = if text.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK } else { "" };
    let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
    Ok(mark.to_owned() + &document.to_string().replace("\r\n", "\n").replace('\n', line_end))
}

fn spelling(table: &dyn TableLike, name: &str) -> Option<String> {
    table.iter().map(|(key, _)| key.to_owned()).find(|key| fold_key(key) == fold_key(name))
}

/// Made if it is absent: with dotted keys, or under a header of its own.
fn inner<'a>(table: &'a mut dyn TableLike, name: &str, is_dotted: bool) -> Result<&'a mut dyn TableLike> {
    let key = spelling(table, name).unwrap_or_else(|| {
        let mut fresh = Table::new();
        fresh.set_implicit(true);
        fresh.set_dotted(is_dotted);
        table.insert(name, Item::Table(fresh));
        name.to_owned()
    });
    table.get_mut(&key).and_then(Item::as_table_like_mut).with_context(|| format!("`{key}` is no table"))
}

fn set(table: &mut dyn TableLike, name: &str, value: Option<toml_edit::Value>) {
    let key = spelling(table, name).unwrap_or_else(|| name.to_owned());
    match (table.get_mut(&key).and_then(Item::as_value_mut), value) {
        (Some(old), Some(mut new)) => {
            *new.decor_mut() = old.decor().clone();
            *old = new;
        }
        (None, Some(new)) => drop(table.insert(&key, Item::Value(new))),
        (_, None) => drop(table.remove(&key)),
    }
}

fn written(key: &Key, value: &Value) -> toml_edit::Value {
    match (key.kind, value) {
        (Kind::Number(_, step, _), Value::Number(number)) if step < 1.0 => (*number).into(),
        (_, Value::Number(number)) => (*number as i64).into(),
        (_, Value::Text(text)) => text.into(),
        _ => (*value == Value::Flag(true)).into(),
    }
}

//! Changes a config's text, and keeps all else as it was written.

use anyhow::{Context, Result};
use pilaster_api::host::Value;
use toml_edit::{DocumentMut, Item, Table, TableLike};

use super::{DEFAULT_TEXT, Key, Kind, fold_key};

const BYTE_ORDER_MARK: &str = "\u{feff}";

pub enum Change {
    Set(&'static Key, Value),
    /// With no list, the action goes back to its default.
    Bind(String, Option<Vec<String>>),
    Enable(String, bool),
}

pub fn apply(text: &str, changes: &[Change]) -> Result<String> {
    let body = changes
        .iter()
        .try_fold(text.trim_start_matches(BYTE_ORDER_MARK).to_owned(), |text, change| apply_one(&text, change))?;
    // The crate writes neither of these back.
    let mark = if text.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK } else { "" };
    let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
    Ok(mark.to_owned() + &body.replace("\r\n", "\n").replace('\n', line_end))
}

fn apply_one(text: &str, change: &Change) -> Result<String> {
    let mut document: DocumentMut = text.parse()?;
    match change {
        Change::Set(key, value) => {
            set(inner(document.as_table_mut(), key.section, false)?, key.name, written(key, value))
        }
        Change::Enable(plugin, enabled) => {
            set(inner(inner(document.as_table_mut(), "plugins", false)?, plugin, false)?, "enabled", (*enabled).into());
        }
        Change::Bind(action, Some(inputs)) => {
            document = with_default_line(text, action).unwrap_or(document);
            let (table, name) = binding(&mut document, action)?;
            set(table, name, toml_edit::Value::from_iter(inputs));
        }
        Change::Bind(action, None) => {
            let (table, name) = binding(&mut document, action)?;
            let Some(key) = spelling(table, name) else { return Ok(text.to_owned()) };
            comment_out(table, &key);
            // An inline table can hold no comment, so there the key is removed.
            if document.to_string().parse::<DocumentMut>().is_err() {
                binding(&mut document, action)?.0.remove(&key);
            }
        }
    }
    Ok(document.to_string())
}

/// The table that an action's line is in or belongs in, and its key there.
fn binding<'a, 'name>(
    document: &'a mut DocumentMut,
    action: &'name str,
) -> Result<(&'a mut dyn TableLike, &'name str)> {
    let bindings = inner(document.as_table_mut(), "bindings", false)?;
    Ok(match action.split_once('.').filter(|_| spelling(bindings, action).is_none()) {
        Some((plugin, action)) => (inner(bindings, plugin, true)?, action),
        None => (bindings, action),
    })
}

/// With the `#` taken from the default file's line for an action, so that the file never has it twice.
fn with_default_line(text: &str, action: &str) -> Option<DocumentMut> {
    let line = DEFAULT_TEXT.lines().find(|line| line.starts_with(&format!("# {action} = ")))?;
    let has_line = |text: &str| {
        let mut document: DocumentMut = text.parse().ok()?;
        let (table, name) = binding(&mut document, action).ok()?;
        spelling(table, name).is_some().then_some(document)
    };
    has_line(text).or_else(|| has_line(&text.replacen(&format!("\n{line}"), &format!("\n{}", &line[2..]), 1)))
}

/// Removing the key would take the comments round it too.
fn comment_out(table: &mut dyn TableLike, key: &str) {
    let Some((mut key, item)) = table.get_key_value_mut(key) else { return };
    let before = key.leaf_decor().prefix().and_then(|prefix| prefix.as_str()).unwrap_or_default().to_owned();
    key.leaf_decor_mut().set_prefix(before + "# ");
    item.as_array_mut().into_iter().for_each(toml_edit::Array::fmt);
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

fn set(table: &mut dyn TableLike, name: &str, mut new: toml_edit::Value) {
    let key = spelling(table, name).unwrap_or_else(|| name.to_owned());
    match table.get_mut(&key).and_then(Item::as_value_mut) {
        Some(old) => {
            *new.decor_mut() = old.decor().clone();
            *old = new;
        }
        None => drop(table.insert(&key, Item::Value(new))),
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

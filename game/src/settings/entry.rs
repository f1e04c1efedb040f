//! The entries of a TOML table, with their locations in the file.

use anyhow::Result;
use formats::TomlText;
use pilaster_api::host::{PluginSetting, Value};
use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

use super::fold_key;

pub struct TomlEntry<'a, 'text> {
    /// The key, normalised by [`fold_key`].
    pub name: String,
    pub key: &'a Spanned<DeString<'text>>,
    pub value: &'a Spanned<DeValue<'text>>,
}

impl<'a, 'text> TomlEntry<'a, 'text> {
    pub fn setting(&self, text: TomlText<'_>) -> PluginSetting {
        PluginSetting {
            key: self.key.get_ref().to_string(),
            value: value(self.value.get_ref()),
            place: text.place(self.value.span()),
        }
    }

    /// Returns the entries of this table. If the value is not a table, the error message is `fix`.
    pub fn entries(&self, text: TomlText<'_>, fix: &str) -> Result<Vec<Self>> {
        entries(text, self.value.get_ref().as_table().ok_or_else(|| text.error(self.key.span(), fix))?)
    }
}

/// Returns a table's entries in file order. Two spellings of the same key are an error.
pub fn entries<'a, 'text>(text: TomlText<'_>, table: &'a DeTable<'text>) -> Result<Vec<TomlEntry<'a, 'text>>> {
    let mut entries =
        Vec::from_iter(table.iter().map(|(key, value)| TomlEntry { name: fold_key(key.get_ref()), key, value }));
    entries.sort_by_key(|entry| entry.key.span().start);
    for (later, entry) in entries.iter().enumerate() {
        if let Some(first) = entries[..later].iter().find(|first| first.name == entry.name) {
            let message =
                format!("{:?} is on line {} already; merge the two", entry.key.get_ref(), text.line(first.key.span()));
            Err(text.error(entry.key.span(), message))?;
        }
    }
    Ok(entries)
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

//! Checks the text of a config file, key by key.

use std::path::Path;

use anyhow::Result;
use formats::{Text, TextFormat, did_you_mean};
use pilaster_api::host::{Setting, Settings, Value};
use plugin_host::Table;
use serde::Deserialize;
use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

use super::{KEYS, Key, Kind, Written, fold_key, index, plugins};
use crate::actions::ACTIONS;
use crate::settings::Size;

/// Far more than anyone needs. Checking each against every other would take long.
const MOST_KEYS: usize = 4096;

#[derive(Deserialize)]
struct Header {
    #[serde(alias = "Version", alias = "VERSION")]
    version: Option<u32>,
}

impl TextFormat for Header {
    const VERSION: u32 = 1;

    fn version(&self) -> Option<u32> {
        self.version
    }
}

#[derive(Default)]
pub struct Contents {
    /// In the order of [`KEYS`].
    pub values: Vec<Option<Value>>,
    pub bindings: Vec<Written>,
    pub plugins: Vec<Table>,
    pub warnings: Vec<String>,
}

pub struct Entry<'a, 'text> {
    /// Folded.
    pub name: String,
    pub key: &'a Spanned<DeString<'text>>,
    pub value: &'a Spanned<DeValue<'text>>,
}

impl<'a, 'text> Entry<'a, 'text> {
    pub fn setting(&self, text: Text<'_>) -> Setting {
        Setting {
            key: self.key.get_ref().to_string(),
            value: value(self.value.get_ref()),
            place: text.place(self.value.span()),
        }
    }

    /// `mend` says how to make it a table, if it is none.
    pub fn entries(&self, text: Text<'_>, mend: &str) -> Result<Vec<Self>> {
        entries(text, self.value.get_ref().as_table().ok_or_else(|| text.error(self.key.span(), mend))?)
    }
}

/// In the order that they are written.
fn entries<'a, 'text>(text: Text<'_>, table: &'a DeTable<'text>) -> Result<Vec<Entry<'a, 'text>>> {
    let mut entries =
        Vec::from_iter(table.iter().map(|(key, value)| Entry { name: fold_key(key.get_ref()), key, value }));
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

fn count(value: &DeValue<'_>) -> usize {
    match value {
        DeValue::Table(table) => table.values().map(|value| 1 + count(value.get_ref())).sum(),
        DeValue::Array(items) => items.iter().map(|item| 1 + count(item.get_ref())).sum(),
        _ => 0,
    }
}

pub fn read(text: Text<'_>, folder: Option<&Path>) -> Result<Contents> {
    text.parse::<Header>()?;
    let root = DeTable::parse(text.as_str())?.into_inner();
    if root.values().map(|value| 1 + count(value.get_ref())).sum::<usize>() > MOST_KEYS {
        Err(text.error(0..0, format!("this file passes the limit of {MOST_KEYS} keys and list items")))?;
    }
    let mut contents = Contents { values: vec![None; KEYS.len()], ..Contents::default() };
    let sections = || KEYS.iter().map(|key| key.section).chain(["bindings", "plugins", "version"]);
    for section in entries(text, &root)? {
        let own_entries =
            || section.entries(text, &format!("this is a table of settings; begin it with [{}]", section.name));
        match section.name.as_str() {
            "version" => {}
            "plugins" => contents.plugins = plugins::tables(text, &section, folder.unwrap_or(Path::new("")))?,
            "bindings" => own_entries()?.iter().try_for_each(|entry| contents.add_binding(text, entry))?,
            name if sections().any(|known| known == name) => {
                own_entries()?.iter().try_for_each(|entry| contents.add_value(text, name, entry))?
            }
            _ => contents.warn_of(text, &section, sections()),
        }
    }
    Ok(contents)
}

impl Contents {
    fn add_value(&mut self, text: Text<'_>, section: &str, entry: &Entry<'_, '_>) -> Result<()> {
        let keys = || KEYS.iter().filter(|key| key.section == section);
        match keys().find(|key| key.name == entry.name) {
            Some(key) => self.values[index(key)] = checked(key, entry.setting(text)).map_err(anyhow::Error::msg)?,
            None => self.warn_of(text, entry, keys().map(|key| key.name)),
        }
        Ok(())
    }

    /// A plugin's action may be written `a.b`, `"a.b"`, or under `[bindings.a]`.
    fn add_binding(&mut self, text: Text<'_>, entry: &Entry<'_, '_>) -> Result<()> {
        let is_own = ACTIONS.iter().any(|(name, ..)| *name == entry.name);
        match entry.value.get_ref().as_table().filter(|_| !is_own) {
            Some(table) => entries(text, table)?
                .iter()
                .try_for_each(|inner| self.bind(text, format!("{}.{}", entry.name, inner.name), inner))?,
            None if is_own || entry.name.contains('.') => self.bind(text, entry.name.clone(), entry)?,
            None => self.warn_of(text, entry, ACTIONS.iter().map(|(name, ..)| *name)),
        }
        Ok(())
    }

    fn bind(&mut self, text: Text<'_>, action: String, entry: &Entry<'_, '_>) -> Result<()> {
        let Setting { value, place, .. } = entry.setting(text);
        if let Some(first) = self.bindings.iter().find(|first| first.action == action) {
            Err(text.error(entry.key.span(), format!("{action} is bound at {} already; merge the two", first.place)))?;
        }
        let inputs = value
            .as_texts()
            .ok_or_else(|| text.error(entry.value.span(), "expected names in quotes, as in [\"W\", \"1\"]"))?;
        // Emptying the quotes is another way that people unbind.
        let inputs = inputs.into_iter().filter(|input| !input.is_empty());
        self.bindings.push(Written {
            action,
            inputs: inputs.map(|input| if input == " " { "Space" } else { input }.to_owned()).collect(),
            place,
        });
        Ok(())
    }

    fn warn_of<'a>(&mut self, text: Text<'_>, entry: &Entry<'_, '_>, known: impl Iterator<Item = &'a str>) {
        let homes =
            KEYS.iter().map(|key| (key.section, key.name)).chain(ACTIONS.iter().map(|(name, ..)| ("bindings", *name)));
        let homes =
            Vec::from_iter(homes.filter(|(_, name)| *name == entry.name).map(|(section, _)| format!("[{section}]")));
        let hint = if homes.is_empty() {
            did_you_mean(&entry.name, known)
        } else {
            format!("; it belongs under {}", homes.join(" or "))
        };
        self.warnings.push(
            text.error(entry.key.span(), format!("unknown key {:?} is ignored{hint}", entry.key.get_ref())).to_string(),
        );
    }
}

/// The value in its one spelling.
fn checked(key: &Key, setting: Setting) -> Result<Option<Value>, String> {
    let (name, place) = (setting.key.clone(), setting.place.clone());
    let mut settings = Settings { written: vec![setting], asked: Vec::new() };
    Ok(match key.kind {
        Kind::Flag => settings.flag(&name)?.map(Value::Flag),
        Kind::Number([least, most], ..) => settings.number(&name, least, most)?.map(Value::Number),
        Kind::Whole([least, most], _) => settings.integer(&name, least, most)?.map(|whole| Value::Number(whole as f64)),
        Kind::Choice(names) => settings.choice(&name, names)?.map(|chosen| names[chosen].into()),
        Kind::Path => settings.text(&name)?.map(Value::from),
        Kind::Size => {
            let refusal = settings.refusal(&name, "write one like \"1280x720\", or \"native\"");
            let size = settings.text(&name).map_err(|_| refusal)?.map(str::parse::<Size>).transpose();
            size.map_err(|error| format!("{place}: {error}"))?.map(|size| Value::Text(size.to_string()))
        }
    })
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

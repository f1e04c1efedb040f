//! Parses and validates a config file, key by key.

use std::path::Path;

use anyhow::{Result, ensure};
use formats::{TextFormat, TomlText, did_you_mean};
use pilaster_api::host::{PluginSetting, PluginSettings, Value};
use plugin_host::{PluginConfig, same_name};
use render::RendererKind;
use serde::Deserialize;
use toml::de::{DeTable, DeValue};

use super::entry::{TomlEntry, entries};
use super::values::{BUILT_IN_RENDERERS, RenderSize, built_in_renderer, parse_renderer, unknown_renderer_message};
use super::{ConfigBinding, KEYS, SettingKey, SettingKind, index, plugins};
use crate::settings::actions::ACTIONS;

/// The limit is far above what anyone needs. It exists because every key is compared with every other, which is slow.
const MAX_KEYS: usize = 4096;

#[derive(Deserialize)]
struct ConfigHeader {
    #[serde(alias = "Version", alias = "VERSION")]
    version: Option<u32>,
}

impl TextFormat for ConfigHeader {
    const VERSION: u32 = 1;

    fn version(&self) -> Option<u32> {
        self.version
    }
}

#[derive(Default)]
pub struct ParsedConfig {
    /// The value that the file gives each setting, in the order of [`KEYS`].
    pub values: Vec<Option<Value>>,
    pub renderer_place: Option<String>,
    pub bindings: Vec<ConfigBinding>,
    pub plugins: Vec<PluginConfig>,
    pub warnings: Vec<String>,
}

fn count_nested(value: &DeValue<'_>) -> usize {
    match value {
        DeValue::Table(table) => table.values().map(|value| 1 + count_nested(value.get_ref())).sum(),
        DeValue::Array(items) => items.iter().map(|item| 1 + count_nested(item.get_ref())).sum(),
        _ => 0,
    }
}

pub fn read(text: TomlText<'_>, folder: Option<&Path>) -> Result<ParsedConfig> {
    text.parse::<ConfigHeader>()?;
    let root = DeTable::parse(text.as_str())?.into_inner();
    if root.values().map(|value| 1 + count_nested(value.get_ref())).sum::<usize>() > MAX_KEYS {
        Err(text.error(0..0, format!("this file passes the limit of {MAX_KEYS} keys and list items")))?;
    }
    let mut contents = ParsedConfig { values: vec![None; KEYS.len()], ..ParsedConfig::default() };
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
            _ => contents.warn_unknown_key(text, &section, sections()),
        }
    }
    contents.check_renderer()?;
    Ok(contents)
}

impl ParsedConfig {
    /// Refuses a slip of the finger in a built-in renderer's name. Any other name may be a plugin's.
    fn check_renderer(&self) -> Result<()> {
        let value = &self.values[index(SettingKey::named("video", "renderer"))];
        let (Some(Value::Text(name)), Some(place)) = (value, &self.renderer_place) else { return Ok(()) };
        let is_known = built_in_renderer(name).is_some() || self.plugins.iter().any(|own| same_name(&own.name, name));
        let is_nearly_built_in = !did_you_mean(name, BUILT_IN_RENDERERS.map(RendererKind::name)).is_empty();
        ensure!(is_known || !is_nearly_built_in, "{place}: {}", unknown_renderer_message(name));
        Ok(())
    }

    fn add_value(&mut self, text: TomlText<'_>, section: &str, entry: &TomlEntry<'_, '_>) -> Result<()> {
        let keys = || KEYS.iter().filter(|key| key.section == section);
        match keys().find(|key| key.name == entry.name) {
            Some(key) => {
                let setting = entry.setting(text);
                if matches!(key.kind, SettingKind::Renderer) {
                    self.renderer_place = Some(setting.place.clone());
                }
                self.values[index(key)] = validate(key, setting).map_err(anyhow::Error::msg)?;
            }
            None => self.warn_unknown_key(text, entry, keys().map(|key| key.name)),
        }
        Ok(())
    }

    /// A plugin's action may be written `a.b`, `"a.b"`, or under `[bindings.a]`.
    fn add_binding(&mut self, text: TomlText<'_>, entry: &TomlEntry<'_, '_>) -> Result<()> {
        let is_built_in = ACTIONS.iter().any(|action| action.name == entry.name);
        match entry.value.get_ref().as_table().filter(|_| !is_built_in) {
            Some(table) => entries(text, table)?
                .iter()
                .try_for_each(|inner| self.bind(text, format!("{}.{}", entry.name, inner.name), inner))?,
            None if is_built_in || entry.name.contains('.') => self.bind(text, entry.name.clone(), entry)?,
            None => self.warn_unknown_key(text, entry, ACTIONS.iter().map(|action| action.name)),
        }
        Ok(())
    }

    fn bind(&mut self, text: TomlText<'_>, action: String, entry: &TomlEntry<'_, '_>) -> Result<()> {
        let PluginSetting { value, place, .. } = entry.setting(text);
        if let Some(first) = self.bindings.iter().find(|first| first.action == action) {
            Err(text.error(entry.key.span(), format!("{action} is bound at {} already; merge the two", first.place)))?;
        }
        let inputs = value
            .as_texts()
            .ok_or_else(|| text.error(entry.value.span(), "expected names in quotes, as in [\"W\", \"1\"]"))?;
        // Some users unbind an action by writing `""`, so empty names are skipped.
        let inputs = inputs.into_iter().filter(|input| !input.is_empty());
        self.bindings.push(ConfigBinding {
            action,
            inputs: inputs.map(|input| if input == " " { "Space" } else { input }.to_owned()).collect(),
            place,
        });
        Ok(())
    }

    fn warn_unknown_key<'a>(
        &mut self,
        text: TomlText<'_>,
        entry: &TomlEntry<'_, '_>,
        known: impl Iterator<Item = &'a str>,
    ) {
        let sections = KEYS
            .iter()
            .map(|key| (key.section, key.name))
            .chain(ACTIONS.iter().map(|action| ("bindings", action.name)));
        let sections =
            Vec::from_iter(sections.filter(|(_, name)| *name == entry.name).map(|(section, _)| format!("[{section}]")));
        let hint = if sections.is_empty() {
            did_you_mean(&entry.name, known)
        } else {
            format!("; it belongs under {}", sections.join(" or "))
        };
        self.warnings.push(
            text.error(entry.key.span(), format!("unknown key {:?} is ignored{hint}", entry.key.get_ref())).to_string(),
        );
    }
}

/// Validates a setting's value, and returns it in its canonical spelling.
fn validate(key: &SettingKey, setting: PluginSetting) -> Result<Option<Value>, String> {
    let (name, place) = (setting.key.clone(), setting.place.clone());
    let mut settings = PluginSettings { written: vec![setting], requested_keys: Vec::new() };
    Ok(match key.kind {
        SettingKind::Flag => settings.flag(&name)?.map(Value::Flag),
        SettingKind::Number { min, max, .. } => settings.number(&name, min, max)?.map(Value::Number),
        SettingKind::Integer([min, max], _) => {
            settings.integer(&name, min, max)?.map(|whole| Value::Number(whole as f64))
        }
        SettingKind::Choice(names) => settings.choice(&name, names)?.map(|chosen| names[chosen].into()),
        SettingKind::Path => settings.text(&name)?.map(Value::from),
        SettingKind::Renderer => {
            let renderer = settings.text(&name)?.map(parse_renderer).transpose();
            renderer.map_err(|error| format!("{place}: {error}"))?.map(Value::Text)
        }
        SettingKind::Size => {
            let message = settings.error_message(&name, "write one like \"1280x720\", or \"native\"");
            let size = settings.text(&name).map_err(|_| message)?.map(str::parse::<RenderSize>).transpose();
            size.map_err(|error| format!("{place}: {error}"))?.map(|size| Value::Text(size.to_string()))
        }
    })
}

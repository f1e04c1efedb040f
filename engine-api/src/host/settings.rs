//! Typed access to a plugin's table in config.toml.

use std::fmt::Display;

use crate::plugin_types::Value;

/// The keys that the game itself reads from a plugin's table. Any future keys will begin with [`RESERVED_PREFIX`].
const RESERVED_KEYS: [&str; 4] = ["enabled", "library", "layer", "order"];
const RESERVED_PREFIX: &str = "pilaster_";

fn is_reserved(key: &str) -> bool {
    RESERVED_KEYS.iter().any(|reserved| reserved.eq_ignore_ascii_case(key))
}

#[derive(Clone, Debug)]
pub struct PluginSetting {
    pub key: String,
    pub value: Value,
    /// The setting's file, line and column, for messages.
    pub place: String,
}

#[derive(Clone, Debug, Default)]
pub struct PluginSettings {
    /// The settings that the config file contains.
    pub written: Vec<PluginSetting>,
    /// Every key that has been looked up, whether or not it was present.
    pub requested_keys: Vec<String>,
}

/// The values that a plugin's setting accepts.
#[derive(Clone, Debug, PartialEq)]
pub enum SettingType {
    Flag,
    Number {
        least: f64,
        most: f64,
        default: f64,
        is_whole: bool,
    },
    /// The colour and its default are written as `#rrggbb`.
    Colour {
        default: String,
    },
    Choice(Vec<String>),
    /// Any text, or a list of texts.
    Text,
}

/// A setting that a plugin has read, as a menu needs it.
#[derive(Clone, Debug)]
pub struct DeclaredSetting {
    pub key: String,
    pub label: String,
    pub hint: String,
    pub kind: SettingType,
    /// The value that the plugin got.
    pub value: Value,
}

impl DeclaredSetting {
    /// The label is made from the key: `fade_time` becomes "Fade time".
    pub(super) fn new(key: &str, kind: SettingType, value: Value) -> Self {
        let mut label = key.replace(['_', '-'], " ");
        if let Some(first_letter) = label.get_mut(..1) {
            first_letter.make_ascii_uppercase();
        }
        Self { key: key.to_owned(), label, hint: String::new(), kind, value }
    }
}

/// The result of reading a setting: `Ok(None)` if the key is absent, or an error message if the value is bad.
type ReadResult<T> = Result<Option<T>, String>;

impl PluginSettings {
    /// Removes and returns the settings whose keys are reserved for the game.
    pub fn take_reserved(&mut self) -> Self {
        let written = self.written.extract_if(.., |setting| is_reserved(&setting.key)).collect();
        Self { written, requested_keys: Vec::new() }
    }

    pub fn unread(&self) -> impl Iterator<Item = &PluginSetting> {
        self.written
            .iter()
            .filter(|setting| !self.requested_keys.iter().any(|key| setting.key.eq_ignore_ascii_case(key)))
    }

    /// All valid keys, for a "did you mean" hint.
    pub fn known_keys(&self) -> impl Iterator<Item = &str> {
        self.requested_keys.iter().map(String::as_str).chain(RESERVED_KEYS)
    }

    pub(super) fn check_not_reserved(key: &str) -> Result<(), String> {
        if is_reserved(key) || key.to_ascii_lowercase().starts_with(RESERVED_PREFIX) {
            return Err(format!("it has a setting `{key}`, but that key is the game's; give the setting another name"));
        }
        Ok(())
    }

    pub fn error_message(&self, key: &str, reason: impl Display) -> String {
        match self.written.iter().find(|setting| setting.key.eq_ignore_ascii_case(key)) {
            Some(PluginSetting { place, value, .. }) => format!("{place}: `{key}` cannot be {value}; {reason}"),
            None => format!("`{key}` is not set; {reason}"),
        }
    }

    fn read<'a, T>(
        &'a mut self,
        key: &str,
        wanted: &str,
        convert: impl FnOnce(&'a Value) -> Option<T>,
    ) -> ReadResult<T> {
        self.requested_keys.push(key.to_owned());
        let Some(setting) = self.written.iter().find(|setting| setting.key.eq_ignore_ascii_case(key)) else {
            return Ok(None);
        };
        convert(&setting.value).map(Some).ok_or_else(|| self.error_message(key, format_args!("use {wanted}")))
    }

    pub fn flag(&mut self, key: &str) -> ReadResult<bool> {
        self.read(key, "true or false", |value| if let Value::Flag(flag) = value { Some(*flag) } else { None })
    }

    pub fn integer(&mut self, key: &str, least: i64, most: i64) -> ReadResult<i64> {
        let wanted = format!("a whole number from {least} to {most}");
        self.read(key, &wanted, |value| value.whole_within(&(least as f64..=most as f64)))
    }

    pub fn number(&mut self, key: &str, least: f64, most: f64) -> ReadResult<f64> {
        self.read(key, &format!("a number from {least} to {most}"), |value| value.within(&(least..=most)))
    }

    pub fn colour(&mut self, key: &str) -> ReadResult<u32> {
        self.read(key, "a colour such as \"#ffa040\" or [255, 160, 64]", |value| match value {
            Value::List(channels) if channels.len() == 3 => channels
                .iter()
                .try_fold(0, |rgb, channel| Some(rgb << 8 | channel.whole_within(&(0.0..=255.0))? as u32)),
            _ => {
                let digits = value.as_text()?.trim().trim_start_matches('#');
                digits
                    .chars()
                    .try_fold(0, |rgb: u32, digit| Some(rgb << 4 | digit.to_digit(16)?))
                    .filter(|_| digits.len() == 6)
            }
        })
    }

    pub fn choice(&mut self, key: &str, names: &[impl AsRef<str>]) -> ReadResult<usize> {
        let quoted: Vec<String> = names.iter().map(|name| format!("{:?}", name.as_ref())).collect();
        self.read(key, &quoted.join(" or "), |value| {
            let typed = value.as_text()?.trim().to_lowercase();
            names.iter().position(|name| name.as_ref().to_lowercase() == typed)
        })
    }

    pub fn text(&mut self, key: &str) -> ReadResult<&str> {
        self.read(key, "text in quotes", Value::as_text)
    }

    pub fn list(&mut self, key: &str) -> ReadResult<Vec<&str>> {
        self.read(key, "texts in quotes, as in [\"one\", \"two\"]", Value::as_texts)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_games_keys_are_reserved_in_any_letter_case() {
        for key in ["order", "Order", "pilaster_speed", "Pilaster_speed"] {
            assert!(PluginSettings::check_not_reserved(key).is_err(), "{key}");
        }
        assert!(PluginSettings::check_not_reserved("pilasters").is_ok());
    }
}

//! Writes the TOML of the translation.

use std::fmt::{Display, Write};
use std::ops::RangeInclusive;

use crate::dehacked::tables::UNIT;

/// A value that can stand after a key.
pub trait Value {
    fn to_toml(&self) -> String;
}

/// A table under construction.
#[derive(Clone, Default, PartialEq)]
pub struct Table {
    entries: Vec<(String, String)>,
}

impl Table {
    /// The table of a state action.
    pub fn action(name: &str) -> Self {
        Self::default().with("do", name)
    }

    /// Adds a property. `key` must be safe to write without quotes.
    pub fn set(&mut self, key: &str, value: impl Value) {
        self.entries.push((key.to_owned(), value.to_toml()));
    }

    pub fn with(mut self, key: &str, value: impl Value) -> Self {
        self.set(key, value);
        self
    }

    pub fn with_some(self, key: &str, value: Option<impl Value>) -> Self {
        match value {
            Some(value) => self.with(key, value),
            None => self,
        }
    }

    /// Gives an action the condition `key = value`.
    pub fn only_if(self, key: &str, value: impl Value) -> Self {
        self.with("if", Self::default().with(key, value))
    }

    pub fn extend(&mut self, other: Self) {
        self.entries.extend(other.entries);
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Writes the table under a `[header]`, with a line for each property.
    pub fn write_section(&self, header: impl Display, text: &mut String) {
        let _ = writeln!(text, "\n[{header}]");
        for (key, value) in &self.entries {
            let _ = writeln!(text, "{key} = {value}");
        }
    }
}

impl Value for Table {
    fn to_toml(&self) -> String {
        let entries = Vec::from_iter(self.entries.iter().map(|(key, value)| format!("{key} = {value}")));
        format!("{{ {} }}", entries.join(", "))
    }
}

impl Value for str {
    fn to_toml(&self) -> String {
        toml::Value::from(self).to_string()
    }
}

impl Value for String {
    fn to_toml(&self) -> String {
        self.as_str().to_toml()
    }
}

impl<Item: Value + ?Sized> Value for &Item {
    fn to_toml(&self) -> String {
        (**self).to_toml()
    }
}

impl<Item: Value> Value for Vec<Item> {
    fn to_toml(&self) -> String {
        format!("[{}]", Vec::from_iter(self.iter().map(Value::to_toml)).join(", "))
    }
}

/// A list with a line for each item.
pub struct Lines(pub Vec<Table>);

impl Value for Lines {
    fn to_toml(&self) -> String {
        format!("[\n{}]", String::from_iter(self.0.iter().map(|item| format!("  {},\n", item.to_toml()))))
    }
}

macro_rules! written_as_displayed {
    ($($kind:ty),*) => {$(
        impl Value for $kind {
            fn to_toml(&self) -> String {
                self.to_string()
            }
        }
    )*};
}

written_as_displayed!(bool, i32, f64);

/// Converts a fixed-point number, and brings it within what the rules allow.
pub fn from_fixed(fixed: i32, limits: RangeInclusive<f64>) -> f64 {
    (f64::from(fixed) / f64::from(UNIT)).clamp(*limits.start(), *limits.end())
}

/// Converts a fixed-point angle to degrees, from -360 to 360.
pub fn degrees(fixed: i32) -> f64 {
    f64::from(fixed) / f64::from(UNIT) % 360.0
}

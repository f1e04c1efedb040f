//! The value of a key in config.toml.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;

/// A setting's value as a player might write it, for [`Harness::new`](crate::plugin::Harness::new).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// `true` or `false`.
    Flag(bool),
    /// An integer or a floating-point number.
    Number(f64),
    /// A string.
    Text(String),
    /// An array of values.
    List(Vec<Value>),
    /// A table or a date, which no plugin can read.
    #[doc(hidden)]
    Other,
}

impl From<bool> for Value {
    fn from(flag: bool) -> Self {
        Self::Flag(flag)
    }
}

impl From<i32> for Value {
    fn from(number: i32) -> Self {
        Self::Number(number.into())
    }
}

impl From<f64> for Value {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl Display for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Flag(flag) => flag.fmt(formatter),
            Self::Number(number) => number.fmt(formatter),
            Self::Text(text) => write!(formatter, "{text:?}"),
            Self::List(_) => formatter.write_str("this list"),
            Self::Other => formatter.write_str("a table or a date"),
        }
    }
}

impl Value {
    pub(crate) fn as_text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    #[doc(hidden)]
    pub fn as_texts(&self) -> Option<Vec<&str>> {
        match self {
            Self::List(items) => items.iter().map(Self::as_text).collect(),
            one => Some(vec![one.as_text()?]),
        }
    }

    pub(crate) fn within(&self, limits: &RangeInclusive<f64>) -> Option<f64> {
        if let Self::Number(number) = self { limits.contains(number).then_some(*number) } else { None }
    }

    pub(crate) fn whole_within(&self, limits: &RangeInclusive<f64>) -> Option<i64> {
        self.within(limits).filter(|number| number.fract() == 0.0).map(|number| number as i64)
    }
}

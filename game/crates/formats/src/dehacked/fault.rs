//! What is wrong with one line of a patch.

use std::fmt::{self, Display};

use crate::did_you_mean;

const MAX_QUOTED_LETTERS: usize = 40;

pub enum Fault {
    Message(String),
    /// The search for a similar name is slow, so it waits until the fault is shown.
    UnknownName {
        what: &'static str,
        name: String,
        known: Box<dyn Fn() -> Vec<&'static str>>,
    },
}

impl Fault {
    pub fn unknown(
        what: &'static str,
        name: &str,
        known: impl IntoIterator<Item = &'static str> + Clone + 'static,
    ) -> Self {
        Self::UnknownName { what, name: name.to_owned(), known: Box::new(move || Vec::from_iter(known.clone())) }
    }
}

impl<Text: Into<String>> From<Text> for Fault {
    fn from(message: Text) -> Self {
        Self::Message(message.into())
    }
}

impl Display for Fault {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Message(message) => formatter.write_str(message),
            Self::UnknownName { what, name, known } => {
                let hint = did_you_mean(name, known());
                write!(formatter, "there is no {what} {}{hint}; correct it or remove it", quoted(name))
            }
        }
    }
}

/// Quotes the start of some text from a patch, with its control codes escaped.
pub fn quoted(text: &str) -> String {
    match text.char_indices().nth(MAX_QUOTED_LETTERS) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}

//! A file that has been read into memory.

use std::borrow::Cow;
use std::sync::Arc;

use crate::{Result, TomlText};

/// A file's bytes, and the name that messages use for the file.
#[derive(Clone)]
pub struct File {
    pub name: String,
    pub bytes: Arc<Cow<'static, [u8]>>,
}

impl File {
    pub fn new(name: impl Into<String>, bytes: Vec<u8>) -> Self {
        Self { name: name.into(), bytes: Arc::new(bytes.into()) }
    }

    /// Wraps bytes that are built into the program, without copying them.
    pub fn embedded(name: impl Into<String>, bytes: &'static [u8]) -> Self {
        Self { name: name.into(), bytes: Arc::new(bytes.into()) }
    }

    /// Whether the file is built into the program.
    pub fn is_embedded(&self) -> bool {
        matches!(*self.bytes, Cow::Borrowed(_))
    }

    pub fn text(&self) -> Result<TomlText<'_>> {
        TomlText::new(&self.name, &self.bytes)
    }
}

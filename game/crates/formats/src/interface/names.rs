//! The names of pictures, sounds and music in the interface's tables.

use std::ops::Range;

use serde::{Deserialize, Deserializer};
use toml::Spanned;
use world::rules::FrameName;

use crate::fold_name;

/// A name as it was written, with its place in the file. An empty name cancels one from an earlier file.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(transparent)]
pub struct AssetName(Spanned<String>);

impl AssetName {
    /// A name that comes from no file.
    pub fn new(name: &str) -> Self {
        Self::written_at(0..0, name.to_owned())
    }

    pub(super) fn written_at(span: Range<usize>, name: String) -> Self {
        Self(Spanned::new(span, name))
    }

    pub fn folded(&self) -> String {
        fold_name(self.0.get_ref())
    }

    pub fn is_empty(&self) -> bool {
        self.0.get_ref().is_empty()
    }

    /// The name as the first frame of a sprite.
    pub fn frame_name(&self) -> FrameName {
        FrameName { sprite: self.folded(), letter: 'a' }
    }

    pub(crate) fn span(&self) -> Range<usize> {
        self.0.span()
    }
}

/// Replaces `value` if a later file has set it.
pub(super) fn override_with<Value>(value: &mut Option<Value>, later: Option<Value>) {
    if later.is_some() {
        *value = later;
    }
}

/// Reads a whole number from 1 to 8.
pub(super) fn scale<'de, Source: Deserializer<'de>>(source: Source) -> Result<Option<u8>, Source::Error> {
    let scale = i64::deserialize(source)?;
    if !(1..=8).contains(&scale) {
        return Err(serde::de::Error::custom(format!("{scale} is past the limit; use a whole number from 1 to 8")));
    }
    Ok(Some(scale as u8))
}

pub(super) fn seconds<'de, Source: Deserializer<'de>>(source: Source) -> Result<Option<u32>, Source::Error> {
    let seconds = u32::deserialize(source);
    seconds.map(Some).map_err(|_| serde::de::Error::custom("give a whole number of seconds, such as 90"))
}

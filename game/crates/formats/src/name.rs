//! Names as people type them.

use std::collections::HashMap;

use unicode_normalization::UnicodeNormalization;
use world::{TextureId, TextureName, TextureUse};

/// The form in which names are compared: no letter case, and one spelling of each accent.
pub fn fold(name: &str) -> String {
    name.trim().to_lowercase().nfc().collect()
}

pub fn without_accents(name: &str) -> String {
    name.nfd().filter(|&letter| !unicode_normalization::char::is_combining_mark(letter)).collect()
}

/// A sentence that offers the nearest known name, or nothing if none is near.
pub fn did_you_mean<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let likeness = |known: &str| strsim::normalized_damerau_levenshtein(&fold(name), &fold(known));
    let nearest =
        known.into_iter().map(|known| (likeness(known), known)).max_by(|a, b| a.0.total_cmp(&b.0).then(b.1.cmp(a.1)));
    nearest
        .filter(|(likeness, _)| *likeness >= 0.6)
        .map_or_else(String::new, |(_, known)| format!(" (did you mean {known:?}?)"))
}

/// Numbers a map's textures as they are first named.
#[derive(Default)]
pub(crate) struct TextureNames {
    ids: HashMap<TextureName, TextureId>,
    list: Vec<TextureName>,
}

impl TextureNames {
    pub fn id(&mut self, name: &str, used_as: TextureUse) -> TextureId {
        *self.ids.entry(TextureName { name: name.to_owned(), used_as }).or_insert_with_key(|name| {
            self.list.push(name.clone());
            TextureId(self.list.len() as u32 - 1)
        })
    }

    pub fn into_list(self) -> Vec<TextureName> {
        self.list
    }
}

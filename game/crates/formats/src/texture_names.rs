//! Gives ids to a map's textures in order of first use, and records where each was first used.

use std::collections::HashMap;

use world::{TextureId, TextureName, TextureUse};

use crate::Origin;

/// In a TOML map, the texture name that makes a floor or ceiling show the sky. It is also the default sky's name.
pub const SKY: &str = "sky";

#[derive(Default)]
pub struct TextureNames {
    ids: HashMap<TextureName, TextureId>,
    list: Vec<(TextureName, Origin)>,
}

impl TextureNames {
    pub fn id(&mut self, name: &str, used_as: TextureUse, origin: Origin) -> TextureId {
        *self.ids.entry(TextureName { name: name.to_owned(), used_as }).or_insert_with_key(|name| {
            self.list.push((name.clone(), origin));
            TextureId(self.list.len() as u32 - 1)
        })
    }

    pub fn get(&self, id: TextureId) -> &TextureName {
        &self.list[id.0 as usize].0
    }

    pub fn into_lists(self) -> (Vec<TextureName>, Vec<Origin>) {
        self.list.into_iter().unzip()
    }
}

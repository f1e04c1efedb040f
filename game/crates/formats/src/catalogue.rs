//! All of a library's art at once, for an editor to choose from.

use std::sync::Arc;

use world::{Art, Map, Rules, Sector, Surface, TextureName, TextureUse, Thing};

use crate::library::TextureSource;
use crate::{Library, Result, art, rules};

pub struct Catalogue {
    /// By `TextureId`. The first has no name, and is the stand-in for any that is missing.
    pub textures: Vec<TextureName>,
    pub rules: Arc<Rules>,
    pub art: Art,
    pub music: Vec<String>,
}

impl Library {
    pub fn catalogue(&self, sky: &str) -> Result<Catalogue> {
        let named = |name: &str, used_as: TextureUse| TextureName { name: name.to_owned(), used_as };
        // A file serves as both, and is listed once.
        let flats = self.flats.iter().filter(|(_, source)| !matches!(source, TextureSource::File(_)));
        let textures = (std::iter::once("")
            .chain(self.walls.keys().map(String::as_str))
            .map(|name| named(name, TextureUse::Wall)))
        .chain(flats.map(|(name, _)| named(name, TextureUse::Flat)));
        rules::read(self.rules(), &self.strings, |placed| {
            let map = Map {
                textures: textures.collect(),
                things: placed
                    .rules
                    .thing_kinds
                    .keys()
                    .map(|kind| Thing::plain(kind.clone(), Default::default()))
                    .collect(),
                sectors: vec![Sector::plain([0.0; 2], [Surface::Sky; 2], 0)],
                sky: sky.to_owned(),
                ..Map::default()
            };
            let (art, _) = art::gather(self, &map, &placed, false)?;
            Ok(Catalogue {
                textures: map.textures,
                rules: Arc::new(placed.rules),
                art,
                music: self.music.keys().cloned().collect(),
            })
        })
    }
}

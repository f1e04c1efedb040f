//! Loads all of a library's art at once, so that an editor can offer it.

use std::collections::BTreeMap;
use std::sync::Arc;

use world::{Art, Map, Rules, Sector, Surface, TextureName, TextureUse, Thing, Trigger, TriggerTarget, TypeRef};

use crate::art::ArtPurpose;
use crate::library::TextureSource;
use crate::{Library, Result, art, art_limit, rules};

pub struct Catalogue {
    /// Indexed by `TextureId`. The first texture has no name and is the placeholder for any missing texture.
    pub textures: Vec<TextureName>,
    pub rules: Arc<Rules>,
    pub art: Art,
    pub music: Vec<String>,
}

/// The name that stands for the same rule as a number does.
fn name_of<Id: PartialEq>(number: u16, kinds: &BTreeMap<TypeRef, Id>) -> Option<String> {
    let id = kinds.get(&TypeRef::Number(number))?;
    kinds.iter().find_map(|(kind, own)| match kind {
        TypeRef::Name(name) if own == id => Some(name.clone()),
        _ => None,
    })
}

impl Library {
    /// The name by which a TOML map can use the action that has a number. The action may be a member of a family.
    pub fn name_of_action(&self, number: u16) -> Option<String> {
        let trigger = Trigger { action: TypeRef::Number(number), target: TriggerTarget::Nothing };
        let rules = self.read_rules_for(&Map { triggers: vec![trigger], ..Map::default() }).ok()?;
        name_of(number, &rules.action_kinds)
    }

    /// Like [`Self::name_of_action`], for a sector's effect.
    pub fn name_of_effect(&self, number: u16) -> Option<String> {
        let sector = Sector { effect: Some(TypeRef::Number(number)), ..Sector::plain([0.0; 2], [Surface::Sky; 2], 0) };
        let rules = self.read_rules_for(&Map { sectors: vec![sector], ..Map::default() }).ok()?;
        name_of(number, &rules.effect_kinds)
    }

    pub fn catalogue(&self, sky: &str) -> Result<Catalogue> {
        let named = |name: &str, used_as: TextureUse| TextureName { name: name.to_owned(), used_as };
        // A picture file can be both a wall texture and a flat. List it only once, as a wall texture.
        let flats = self.flats.iter().filter(|(_, source)| !matches!(source, TextureSource::File(_)));
        let too_large = art_limit::textures_past_budget(self);
        let textures = (std::iter::once("")
            .chain(self.walls.keys().map(String::as_str).filter(|name| !too_large.contains(name)))
            .map(|name| named(name, TextureUse::Wall)))
        .chain(flats.map(|(name, _)| named(name, TextureUse::Flat)));
        rules::read(self.rules(), &self.strings, rules::UsedKinds::default(), |located| {
            let map = Map {
                textures: textures.collect(),
                things: located
                    .rules
                    .thing_kinds
                    .keys()
                    .map(|kind| Thing::plain(kind.clone(), Default::default()))
                    .collect(),
                sectors: vec![Sector::plain([0.0; 2], [Surface::Sky; 2], 0)],
                sky: sky.to_owned(),
                ..Map::default()
            };
            let (art, _) = art::load(self, &map, &located, ArtPurpose::Catalogue)?;
            Ok(Catalogue {
                textures: map.textures,
                rules: Arc::new(located.rules),
                art,
                music: self.music.keys().cloned().collect(),
            })
        })
    }
}

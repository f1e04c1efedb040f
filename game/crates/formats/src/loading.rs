//! Loads a map with its rules and art, and reports what the map names that is missing.

use std::sync::Arc;

use world::rules::{AmbienceRule, SoundId};
use world::{Art, Map, Point, Rules, SavedBspNode, Surface, TextureUse};

use crate::art::{ArtPurpose, MissingArt};
use crate::{
    Finding, FindingKind, FormatError, Library, Origin, ParsedMap, Result, art, did_you_mean, rules, unknown_kinds,
};

pub struct LoadedMap {
    pub map: Map,
    pub saved_tree: Option<Vec<SavedBspNode>>,
    pub rules: Arc<Rules>,
    pub art: Art,
    pub warnings: Vec<String>,
}

/// What a map needs besides its own geometry.
pub struct RulesAndArt {
    pub rules: Arc<Rules>,
    pub art: Art,
    /// The warnings about files other than the map's.
    pub warnings: Vec<FormatError>,
}

impl Library {
    /// Loads a map and the rules without any art. The result can be simulated but not drawn.
    pub fn load_without_art(&self, name: Option<&str>) -> Result<(Map, Arc<Rules>)> {
        let mut reading = self.read_map(name)?.into_playable()?;
        let rules = self.read_rules_for(&reading.map)?;
        self.apply_rules(&mut reading, &rules);
        Ok((reading.map, rules))
    }

    /// Loads the map that `read_map` selects, with the rules and the art. Fails if the map has an error.
    pub fn load(&self, name: Option<&str>) -> Result<LoadedMap> {
        let mut reading = self.read_map(name)?.into_playable()?;
        let RulesAndArt { rules, art, warnings: others } = self.load_rules_and_art(&mut reading)?;
        let warnings = reading.summary().into_iter().chain(others.iter().map(FormatError::to_string)).collect();
        Ok(LoadedMap { map: reading.map, saved_tree: reading.saved_tree, rules, art, warnings })
    }

    /// Loads the rules and the art for a map, applies the rules to the map, and adds to the map's findings.
    pub fn load_rules_and_art(&self, reading: &mut ParsedMap) -> Result<RulesAndArt> {
        let missing_game = reading.base_game.filter(|_| !self.has_base_game());
        rules::read(self.rules(), &self.strings, rules::UsedKinds::of(&reading.map), |located| {
            self.apply_rules(reading, &located.rules);
            let purpose = if missing_game.is_some() { ArtPurpose::PlayWithoutBaseGame } else { ArtPurpose::Play };
            let (art, mut missing) = art::load(self, &reading.map, &located, purpose)?;
            let mut warnings = self.damage.clone();
            warnings.append(&mut missing.warnings);
            warnings.extend(self.switches_lump().and_then(|list| list.warning));
            let pictures = match missing_game {
                Some(game) => missing_base_game(game, &missing).into_iter().collect(),
                None => missing_pictures(reading, missing),
            };
            let named = [pictures, unknown_kinds::findings(reading, &located.rules), self.missing_files(&reading.map)];
            reading.findings.extend(named.into_iter().flatten());

            let wanted =
                (0..).map(SoundId).zip(&located.rules.sounds).filter(|&(id, _)| !located.is_sound_optional(id));
            let names = wanted.flat_map(|(id, names)| names.iter().map(move |name| (id, name)));
            for (id, name) in names.filter(|(_, name)| !self.has_sound(name)) {
                let hint = did_you_mean(name, self.sounds.keys().map(String::as_str));
                warnings
                    .push(FormatError::new(located.sound_location(id), format!("there is no sounds/{name}.wav{hint}")));
            }
            for (name, place) in located.required_glow_textures() {
                if self.texture(name, TextureUse::Flat).is_none() {
                    let hint = did_you_mean(name, self.flats.keys().map(String::as_str));
                    warnings.push(FormatError::new(place, format!("there is no texture {name:?} to glow{hint}")));
                }
            }
            for (rule, place) in located.required_ambience() {
                warnings
                    .extend(self.missing_ambience(rule).into_iter().map(|message| FormatError::new(&place, message)));
            }
            Ok(RulesAndArt { rules: Arc::new(located.rules), art, warnings })
        })
    }

    fn missing_ambience(&self, rule: &AmbienceRule) -> Vec<String> {
        let mut messages = Vec::new();
        if !self.has_sound(&rule.sound) {
            let hint = did_you_mean(&rule.sound, self.sounds.keys().map(String::as_str));
            messages.push(format!("there is no sound {:?} in sounds/{hint}", rule.sound));
        }
        for name in rule.textures.iter().filter(|name| !name.ends_with('*')) {
            if self.texture(name, TextureUse::Flat).is_none() {
                let hint = did_you_mean(name, self.flats.keys().map(String::as_str));
                messages.push(format!("there is no texture {name:?} to make this sound{hint}"));
            }
        }
        messages
    }

    fn missing_files(&self, map: &Map) -> Vec<Finding> {
        let next = map.next.iter().filter(|next| !self.has_map(next));
        let next = next.map(|next| format!("its exit ends the game, since {}", self.no_such_map(next)));
        let music = map
            .music
            .iter()
            .chain(self.episode().music.iter().filter(|_| self.wads().is_empty()))
            .filter(|name| !self.has_music(name));
        let music = music.map(|name| {
            format!("there is no music/{name}.wav{}", did_you_mean(name, self.music.keys().map(String::as_str)))
        });
        next.chain(music)
            .map(|message| Finding::warning(FindingKind::MissingFile, Origin::Whole, None, message))
            .collect()
    }
}

fn missing_base_game(game: &str, MissingArt { textures, sprites, .. }: &MissingArt) -> Option<Finding> {
    let message = format!(
        "it was made for the base game {game}, so placeholders are drawn for {} missing textures and {} sprites; \
         give that IWAD before it",
        textures.len(),
        sprites.len()
    );
    (textures.len() + sprites.len() > 0)
        .then(|| Finding::warning(FindingKind::NoBaseGame, Origin::Whole, None, message))
}

fn missing_pictures(
    ParsedMap { map, origins, .. }: &ParsedMap,
    MissingArt { textures, sprites, .. }: MissingArt,
) -> Vec<Finding> {
    let mut places: Vec<Option<Point>> = vec![None; map.textures.len()];
    for (face, side) in map.faces().filter(|_| !textures.is_empty()) {
        let flats = [map[side.sector].floor_surface, map[side.sector].ceiling_surface].map(Surface::texture);
        for texture in [side.upper, side.middle, side.lower].into_iter().chain(flats).flatten() {
            places[texture.0 as usize].get_or_insert_with(|| map.edge(face).middle());
        }
    }
    let textures = textures.into_iter().map(|(id, brief)| {
        let index = id.map_or(usize::MAX, |id| id.0 as usize);
        let origin = origins.textures.get(index).copied();
        let at = places.get(index).copied().flatten();
        let message = format!("the texture {brief} is missing; correct its name, or give a file that has it");
        Finding {
            label: brief,
            ..Finding::warning(FindingKind::MissingTexture, origin.unwrap_or(Origin::Whole), at, message)
        }
    });
    let sprites = sprites.into_iter().map(|brief| {
        let message = format!("a picture is missing: {brief}; correct its name, or give a file that has it");
        Finding { label: brief, ..Finding::warning(FindingKind::MissingSprite, Origin::Whole, None, message) }
    });
    textures.chain(sprites).collect()
}

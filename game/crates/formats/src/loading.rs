//! Joins one of a library's maps to the rules and the art, and notes what it names that is not there.

use std::sync::Arc;

use world::rules::SoundId;
use world::{Art, Cut, Map, Point, Rules, Surface};

use crate::art::Missing;
use crate::{Error, Fault, Finding, Library, Origin, Reading, Result, art, did_you_mean, rules, unknown};

pub struct LoadedMap {
    pub map: Map,
    pub saved_tree: Option<Vec<Cut>>,
    pub rules: Arc<Rules>,
    pub art: Art,
    pub warnings: Vec<String>,
}

impl Library {
    /// A map and the rules, ready to be played but not drawn.
    pub fn load_unseen(&self, name: Option<&str>) -> Result<(Map, Arc<Rules>)> {
        let (mut reading, rules) = (self.read_map(name)?.playable()?, self.read_rules()?);
        self.wire(&mut reading, &rules);
        Ok((reading.map, rules))
    }

    /// A map as `read_map` finds it, with the rules and the art. One with an error is refused.
    pub fn load(&self, name: Option<&str>) -> Result<LoadedMap> {
        let mut reading = self.read_map(name)?.playable()?;
        let (rules, art, others) = self.dress(&mut reading)?;
        let warnings = reading.summary().into_iter().chain(others.iter().map(Error::to_string)).collect();
        Ok(LoadedMap { map: reading.map, saved_tree: reading.saved_tree, rules, art, warnings })
    }

    /// Adds to a map's findings. The warnings that come back are of other files than its own.
    pub fn dress(&self, reading: &mut Reading) -> Result<(Arc<Rules>, Art, Vec<Error>)> {
        let lacks = reading.base_game.filter(|_| !self.has_base_game());
        rules::read(self.rules(), &self.strings, |placed| {
            self.wire(reading, &placed.rules);
            let (art, missing) = art::gather(self, &reading.map, &placed, lacks.is_some())?;
            let pictures = match lacks {
                Some(game) => lacking(game, &missing).into_iter().collect(),
                None => missing_pictures(reading, missing),
            };
            let named = [pictures, unknown::findings(reading, &placed.rules), self.missing_files(&reading.map)];
            reading.findings.extend(named.into_iter().flatten());

            let mut warnings = self.damage.clone();
            let wanted = (0..).map(SoundId).zip(&placed.rules.sounds).filter(|&(id, _)| !placed.is_sound_optional(id));
            let names = wanted.flat_map(|(id, names)| names.iter().map(move |name| (id, name)));
            for (id, name) in names.filter(|(_, name)| !self.has_sound(name)) {
                let hint = did_you_mean(name, self.sounds.keys().map(String::as_str));
                warnings.push(Error::new(placed.sound_place(id), format!("there is no sounds/{name}.wav{hint}")));
            }
            Ok((Arc::new(placed.rules), art, warnings))
        })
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
        next.chain(music).map(|message| Finding::warning(Fault::MissingFile, Origin::Whole, None, message)).collect()
    }
}

fn lacking(game: &str, Missing { textures, sprites }: &Missing) -> Option<Finding> {
    let message = format!(
        "it was made for the base game {game}, so stand-ins are drawn for {} missing textures and {} sprites; give that IWAD before it",
        textures.len(),
        sprites.len()
    );
    (textures.len() + sprites.len() > 0).then(|| Finding::warning(Fault::NoBaseGame, Origin::Whole, None, message))
}

fn missing_pictures(Reading { map, origins, .. }: &Reading, Missing { textures, sprites }: Missing) -> Vec<Finding> {
    let mut places: Vec<Option<Point>> = vec![None; map.textures.len()];
    for (face, side) in map.faces().filter(|_| !textures.is_empty()) {
        let flats = [map[side.sector].floor_surface, map[side.sector].ceiling_surface].map(Surface::texture);
        for texture in [side.upper, side.middle, side.lower].into_iter().chain(flats).flatten() {
            places[texture.0 as usize].get_or_insert_with(|| map.edge(face).middle());
        }
    }
    let textures = textures.into_iter().map(|(id, brief)| {
        let index = id.map_or(usize::MAX, |id| id.0 as usize);
        let (origin, at) = (origins.textures.get(index).copied(), places.get(index).copied().flatten());
        let message = format!("the texture {brief} is missing; correct its name, or give a file that has it");
        Finding { brief, ..Finding::warning(Fault::MissingTexture, origin.unwrap_or(Origin::Whole), at, message) }
    });
    let sprites = sprites.into_iter().map(|brief| {
        let message = format!("a picture is missing: {brief}; correct its name, or give a file that has it");
        Finding { brief, ..Finding::warning(Fault::MissingSprite, Origin::Whole, None, message) }
    });
    textures.chain(sprites).collect()
}

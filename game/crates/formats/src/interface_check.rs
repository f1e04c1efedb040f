//! Finds the mistakes in `[theme]`, `[screens]`, `[captions]` and `[cheats]` that do not stop a game from loading.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::IgnoredAny;
use world::Rules;

use crate::game_file::GameToml;
use crate::interface::{AssetName, Cheat, CheatEffect, Screens, Theme};
use crate::name::sprite_name;
use crate::{File, FormatError, Library, Result, TextFormat, did_you_mean};

/// Each warning needs a search for its line and for a similar name, so their number is limited.
const MAX_WARNINGS: usize = 32;

/// The tables whose keys are names, with each key's place in the file.
#[derive(Default, Deserialize)]
#[serde(default)]
struct NamedEntries {
    screens: NamedMaps,
    captions: BTreeMap<AssetName, IgnoredAny>,
    cheats: BTreeMap<AssetName, Cheat>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct NamedMaps {
    maps: BTreeMap<AssetName, IgnoredAny>,
}

impl TextFormat for NamedEntries {
    const VERSION: u32 = GameToml::VERSION;

    fn version(&self) -> Option<u32> {
        None
    }
}

struct InterfaceChecker<'a> {
    library: &'a Library,
    rules: &'a Rules,
    file: &'a File,
    warnings: &'a mut Vec<FormatError>,
}

impl Library {
    /// Returns a warning for each name in the user's files that stands for nothing, each damaged picture, and each
    /// cheat that cannot be typed.
    pub fn check_interface(&self, files: &[File], rules: &Rules) -> Result<Vec<FormatError>> {
        let mut warnings = Vec::new();
        for file in files {
            let game: GameToml = file.text()?.parse()?;
            let is_art_optional = game.optional_art;
            let (interface, screens) = game.into_interface();
            let entries: NamedEntries = file.text()?.parse()?;
            let mut checker = InterfaceChecker { library: self, rules, file, warnings: &mut warnings };
            if !is_art_optional {
                checker.check_pictures(&interface.theme, &screens)?;
                checker.check_sounds(&interface.theme, &screens, &entries)?;
                checker.check_maps(&screens, &entries)?;
            }
            checker.check_things_and_powers(&screens, &entries)?;
            checker.check_page_names(&screens)?;
            checker.check_codes(&entries)?;
        }
        Ok(warnings)
    }

    pub(crate) fn has_picture(&self, name: &str) -> bool {
        let files = [name.to_owned(), format!("{name}-1"), format!("{name}-a"), format!("{name}-a-1")];
        files.iter().any(|file| self.sprite_files.contains_key(file))
            || self.has_lump(name)
            || self.flats.contains_key(name)
            || self.wad_sprites.rotations(name, 'a').is_some()
    }
}

impl InterfaceChecker<'_> {
    fn is_full(&self) -> bool {
        self.warnings.len() >= MAX_WARNINGS
    }

    fn warn(&mut self, about: &AssetName, message: String) -> Result<()> {
        if !self.is_full() {
            self.warnings.push(self.file.text()?.error(about.span(), message));
        }
        Ok(())
    }

    /// Warns of each name that `exists` refuses. `known` supplies the names to suggest.
    fn check_names<'n>(
        &mut self,
        what: &str,
        names: impl IntoIterator<Item = &'n AssetName>,
        exists: impl Fn(&str) -> bool,
        known: &[&str],
    ) -> Result<()> {
        for name in names {
            let folded = name.folded();
            if !self.is_full() && !folded.is_empty() && !exists(&folded) {
                let hint = did_you_mean(&folded, known.iter().copied());
                self.warn(name, format!("there is no {what} {folded:?}{hint}; correct the name, or add the {what}"))?;
            }
        }
        Ok(())
    }

    fn check_pictures(&mut self, theme: &Theme, screens: &Screens) -> Result<()> {
        let library = self.library;
        let sprites = Vec::from_iter(library.sprite_files.keys().map(|name| sprite_name(name)));
        let names = Vec::from_iter(theme.pictures().chain(&theme.tally_backdrop).chain(screens.pictures()));
        self.check_names("sprite", names.iter().copied(), |name| library.has_picture(name), &sprites)?;
        let has_letters = |_: &str| theme.heading_letters().iter().any(|(_, name)| library.has_picture(name));
        self.check_names("font", &theme.heading_font, has_letters, &[])?;

        let Some(palette) = library.palette.as_ref().filter(|_| !names.is_empty()) else { return Ok(()) };
        let loaded = library.load_pictures(palette, names.into_iter().map(AssetName::frame_name));
        self.warnings.extend(loaded.errors.into_iter().take(MAX_WARNINGS));
        for journey in screens.journeys.iter().flatten() {
            let Some(picture) = loaded.pictures.get(&journey.picture.frame_name()) else { continue };
            let (width, height) = (picture.frame(0).width, picture.frame(0).height);
            for place in &journey.places {
                let [x, y] = journey.offset_of(place, width);
                if x.abs() > width as f64 / 2.0 || !(0.0..=height as f64).contains(&y) {
                    self.warn(&place.map, format!("this place is outside its {width}x{height} picture; change `at`"))?;
                }
            }
        }
        Ok(())
    }

    fn check_sounds(&mut self, theme: &Theme, screens: &Screens, entries: &NamedEntries) -> Result<()> {
        let library = self.library;
        let sounds = Vec::from_iter(library.sounds.keys().map(String::as_str));
        let stamp_sounds = screens.pages().flat_map(|page| &page.stamp_sound);
        let names = theme.sounds.names().chain(stamp_sounds).chain(entries.captions.keys());
        self.check_names("sound", names, |name| library.has_sound(name), &sounds)?;
        let music = Vec::from_iter(library.music.keys().map(String::as_str));
        let of_stories = screens.maps.values().flat_map(|map| &map.story_music);
        let names = screens.pages().flat_map(|page| &page.music).chain(of_stories);
        self.check_names("music", names, |name| library.has_music(name), &music)
    }

    fn check_maps(&mut self, screens: &Screens, entries: &NamedEntries) -> Result<()> {
        let library = self.library;
        let places = screens.journeys.iter().flatten().flat_map(|journey| &journey.places);
        let names = places.map(|place| &place.map).chain(entries.screens.maps.keys());
        self.check_names("map", names, |name| library.has_map(name), &Vec::from_iter(library.map_names()))
    }

    fn check_page_names(&mut self, screens: &Screens) -> Result<()> {
        let known = Vec::from_iter(self.library.episode().screens.named_pages.keys().map(String::as_str));
        let names = screens.pages().flat_map(|page| &page.named_page);
        self.check_names("page", names, |name| known.contains(&name), &known)
    }

    fn check_things_and_powers(&mut self, screens: &Screens, entries: &NamedEntries) -> Result<()> {
        let rules = self.rules;
        let things = Vec::from_iter(rules.things.iter().map(|thing| thing.name.as_str()));
        let cast = screens.pages().flat_map(|page| &page.cast).map(|member| &member.thing);
        let gifts = entries.cheats.values().flat_map(|cheat| &cheat.gives);
        self.check_names("thing", cast.chain(gifts), |name| rules.thing_named(name).is_some(), &things)?;
        let powers = Vec::from_iter(rules.names.powers.iter().map(String::as_str));
        let names = entries.cheats.values().flat_map(|cheat| &cheat.power);
        self.check_names("power", names, |name| powers.contains(&name), &powers)
    }

    fn check_codes(&mut self, entries: &NamedEntries) -> Result<()> {
        let all_cheats = &self.library.interface().cheats;
        for (name, cheat) in &entries.cheats {
            let code = name.folded();
            let needs_digits =
                cheat.effects.iter().any(|effect| matches!(effect, CheatEffect::Warp | CheatEffect::Music));
            let mut beginnings = code.char_indices().skip(1).map(|(end, _)| &code[..end]);
            if code.is_empty() || !code.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '#') {
                self.warn(name, "this code cannot be typed; use only the letters a to z, digits and #".into())?;
            } else if needs_digits && !code.contains('#') {
                self.warn(name, format!("this cheat needs a map's number; write \"{code}##\""))?;
            } else if let Some(shorter) = beginnings.find(|beginning| all_cheats.contains_key(*beginning)) {
                self.warn(name, format!("the code {shorter:?} is always complete before this one; change either"))?;
            }
        }
        Ok(())
    }
}

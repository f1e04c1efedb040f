//! Finds the names in `[theme]`, `[screens]` and `[cheats]` that stand for nothing.

use world::Rules;

use crate::game_file::GameToml;
use crate::interface::AssetName;
use crate::name::sprite_name;
use crate::{File, FormatError, Library, Result, did_you_mean};

/// Each warning needs a search for its line and for a similar name, so their number is limited.
const MAX_WARNINGS: usize = 32;

struct NameChecker<'a> {
    file: &'a File,
    warnings: &'a mut Vec<FormatError>,
}

impl NameChecker<'_> {
    /// Warns of each name that `exists` refuses. `known` supplies the names to suggest.
    fn check<'n>(
        &mut self,
        what: &str,
        names: impl IntoIterator<Item = &'n AssetName>,
        exists: impl Fn(&str) -> bool,
        known: &[&str],
    ) -> Result<()> {
        for name in names {
            let folded = name.folded();
            if self.warnings.len() < MAX_WARNINGS && !folded.is_empty() && !exists(&folded) {
                let hint = did_you_mean(&folded, known.iter().copied());
                let message = format!("there is no {what} {folded:?}{hint}; correct the name, or add the {what}");
                self.warnings.push(self.file.text()?.error(name.span(), message));
            }
        }
        Ok(())
    }
}

impl Library {
    /// Returns a warning for each picture, sound, map, thing or power that the user's files name and do not have.
    pub fn check_interface(&self, files: &[File], rules: &Rules) -> Result<Vec<FormatError>> {
        let sprites = Vec::from_iter(self.sprite_files.keys().map(|name| sprite_name(name)));
        let sounds = Vec::from_iter(self.sounds.keys().map(String::as_str));
        let music = Vec::from_iter(self.music.keys().map(String::as_str));
        let maps = Vec::from_iter(self.map_names());
        let things = Vec::from_iter(rules.things.iter().map(|thing| thing.name.as_str()));
        let powers = Vec::from_iter(rules.names.powers.iter().map(String::as_str));
        let is_thing = |name: &str| rules.thing_named(name).is_some();

        let mut warnings = Vec::new();
        for file in files {
            let game: GameToml = file.text()?.parse()?;
            if game.optional_art {
                continue;
            }
            let (interface, screens) = game.into_interface();
            let theme = &interface.theme;
            let mut checker = NameChecker { file, warnings: &mut warnings };

            let pictures = theme.pictures().chain(&theme.tally_backdrop).chain(screens.pictures());
            checker.check("sprite", pictures, |name| self.has_picture(name), &sprites)?;
            let has_letters = |_: &str| theme.heading_letters().iter().any(|(_, name)| self.has_picture(name));
            checker.check("font", &theme.heading_font, has_letters, &[])?;
            let named_sounds = theme.sounds.names().chain(screens.pages().flat_map(|page| &page.stamp_sound));
            checker.check("sound", named_sounds, |name| self.has_sound(name), &sounds)?;
            checker.check(
                "music",
                screens.pages().flat_map(|page| &page.music),
                |name| self.has_music(name),
                &music,
            )?;
            let places = screens.journeys.iter().flatten().flat_map(|journey| &journey.places);
            checker.check("map", places.map(|place| &place.map), |name| self.has_map(name), &maps)?;
            let cast = screens.pages().flat_map(|page| &page.cast).map(|member| &member.thing);
            let gifts = interface.cheats.values().flat_map(|cheat| &cheat.gives);
            checker.check("thing", cast.chain(gifts), is_thing, &things)?;
            let named_powers = interface.cheats.values().flat_map(|cheat| &cheat.power);
            checker.check("power", named_powers, |name| powers.contains(&name), &powers)?;
        }
        Ok(warnings)
    }

    fn has_picture(&self, name: &str) -> bool {
        let files = [name.to_owned(), format!("{name}-1"), format!("{name}-a"), format!("{name}-a-1")];
        files.iter().any(|file| self.sprite_files.contains_key(file))
            || self.has_lump(name)
            || self.flats.contains_key(name)
            || self.wad_sprites.rotations(name, 'a').is_some()
    }
}

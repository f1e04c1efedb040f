//! Carries out the cheats that the player types.

use anyhow::{Context, Result, ensure};
use formats::Library;
use formats::interface::{Cheat, CheatEffect};
use pilaster_api::world::Event;

use super::Game;
use crate::input::cheat_codes::{CheatCodes, TypedCheat};

impl Game {
    /// Call this whenever the game's files may have changed.
    pub(super) fn listen_for_cheats(&mut self) {
        self.input.cheat_codes = CheatCodes::new(self.session.library().interface().cheats.keys().cloned().collect());
    }

    pub(super) fn take_typed_cheat(&mut self) {
        let Some(TypedCheat { code, digits }) = self.input.cheat_codes.completed.take() else { return };
        let Some(cheat) = self.session.library().interface().cheats.get(&code).cloned() else { return };
        let message = self.apply_cheat(&cheat, &digits).unwrap_or_else(|refusal| format!("{refusal:#}"));
        if !message.is_empty() {
            self.session.level_mut().post_message(message, Event::USUAL_MESSAGE_TIME);
        }
    }

    /// Returns the message for the player.
    fn apply_cheat(&mut self, cheat: &Cheat, digits: &str) -> Result<String> {
        let mut is_on = self.session.apply_cheat(cheat)?;
        let mut position = String::new();
        for effect in &cheat.effects {
            match effect {
                CheatEffect::NoClip => is_on = self.input.controls.toggle_no_clip(),
                CheatEffect::Warp => {
                    let map = self.numbered_map(digits)?;
                    self.prepare_to_save();
                    self.session.warp(&map)?;
                }
                CheatEffect::Music => {
                    let map = self.numbered_map(digits)?;
                    let music = self.session.library().load_without_art(Some(&map))?.0.music;
                    ensure!(music.is_some(), "{map} has no music");
                    self.play_music(music.as_deref());
                }
                CheatEffect::Position => {
                    let camera = self.session.sim().camera();
                    let [x, y] = camera.at.units();
                    position = format!("x {x:.0}, y {y:.0}, angle {:.0}", camera.angle.turns() * 360.0);
                }
                CheatEffect::Heal | CheatEffect::Weapons | CheatEffect::Keys => {}
            }
        }
        let message = cheat.off_message.as_ref().filter(|_| !is_on).unwrap_or(&cheat.message);
        Ok(self.session.library().player_text(message) + &position)
    }

    /// The map that some digits stand for. For example, 12 is E1M2, MAP12, or the twelfth of a game folder's maps.
    fn numbered_map(&self, digits: &str) -> Result<String> {
        let library = self.session.library();
        let (episode, mission) = digits.split_at_checked(1).unwrap_or_default();
        let names = [format!("E{episode}M{mission}"), format!("MAP{digits}")];
        let named = names.into_iter().find(|name| library.has_map(name));
        let found = named.or_else(|| map_in_order_of_play(library, digits.parse().ok()?));
        found.with_context(|| format!("There is no map {digits}"))
    }
}

/// Follows the exits of TOML maps from the first map, which is number 1.
fn map_in_order_of_play(library: &Library, number: usize) -> Option<String> {
    let next = |map: &String| {
        library.map_file(map)?;
        library.load_without_art(Some(map)).ok()?.0.next
    };
    let maps = std::iter::successors(Some(library.first_map().to_owned()), next);
    maps.take(library.map_names().count()).nth(number.checked_sub(1)?).filter(|map| library.map_file(map).is_some())
}

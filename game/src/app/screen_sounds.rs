//! Plays the music of each screen, and the sounds of the menus and the cards.

use std::time::Duration;

use formats::interface::AssetName;
use pilaster_api::world::Phase;
use session::cards::Card;

use super::Game;
use crate::menus::MenuSound;
use crate::presentation::card_sounds;

impl Game {
    pub(super) fn choose_music(&mut self) {
        let episode = self.session.library().episode();
        let map_music = self.session.map_music();
        let of_phase = match self.session.phase() {
            Phase::Title => episode.music.as_ref(),
            Phase::Tally => episode.tally_music.as_ref().or(map_music),
            Phase::Story => episode.story_music.as_ref().or(map_music),
            Phase::Ending => episode.story_music.as_ref().or(episode.music.as_ref()),
            _ => map_music,
        };
        let is_in_story = matches!(self.session.phase(), Phase::Story | Phase::Ending);
        let follows_map = is_in_story && !self.session.is_in_title_credits();
        let of_story = episode.screens.map(&self.session.sim().map().name).and_then(|map| map.story_music.as_ref());
        let of_story = of_story.filter(|name| follows_map && !name.is_empty());
        let of_card = self.session.card().and_then(Card::music).or(of_story).map(AssetName::folded);
        let name = of_card.or(of_phase.cloned());
        self.play_music(name.as_deref());
    }

    pub(super) fn play_music(&mut self, name: Option<&str>) {
        let Some(audio) = &mut self.audio else { return };
        let music = name.and_then(|name| self.session.campaign().library.music(name));
        audio.set_music(music, &self.session.campaign().library, &self.settings.config);
        self.settings.warn(audio.take_warnings(), &mut self.notices);
    }

    pub(super) fn play_menu_sound(&mut self) {
        let Some((sound, audio)) = self.menus.sound.take().zip(self.audio.as_mut()) else { return };
        let library = self.session.library();
        let sounds = &library.interface().theme.sounds;
        let name = match sound {
            MenuSound::Move => &sounds.cursor_move,
            MenuSound::Select => &sounds.select,
            MenuSound::Back => &sounds.back,
        };
        if let Some(name) = name {
            audio.play_interface_sound(library, &name.folded());
        }
    }

    /// Plays the sounds that the card on the screen makes in its next `elapsed` of time.
    pub(super) fn play_card_sounds(&mut self, elapsed: Duration) {
        let Some((card, audio)) = self.session.card().zip(self.audio.as_mut()) else { return };
        let library = self.session.library();
        let age = self.session.phase_age();
        for (time, name) in card_sounds(card, &library.interface().theme.sounds) {
            if (age..age + elapsed).contains(&time) {
                audio.play_interface_sound(library, &name);
            }
        }
    }
}

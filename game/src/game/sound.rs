//! Gives the speaker the map's sounds, and the music of the moment.

use super::Game;
use super::flow::Phase;

impl Game {
    pub(crate) fn load_sounds(&mut self) {
        let Some(speaker) = &mut self.speaker else { return };
        let faults = speaker.load_sounds(&self.course.library, self.level.sim.rules());
        self.complain(faults);
    }

    pub(crate) fn choose_music(&mut self) {
        let Some(speaker) = &mut self.speaker else { return };
        let (episode, own) = (self.sources.library.episode(), self.level.sim.map().music.as_ref());
        let name = match self.phase {
            Phase::Title(_) => episode.music.as_ref(),
            Phase::Playing => own,
            Phase::Tally => episode.tally_music.as_ref().or(own),
            Phase::Story => episode.story_music.as_ref().or(own),
            Phase::Ending => episode.story_music.as_ref().or(episode.music.as_ref()),
        };
        let fault = speaker.set_music(name.and_then(|name| self.course.library.music(name)), &self.config).err();
        self.complain(Vec::from_iter(fault));
    }
}

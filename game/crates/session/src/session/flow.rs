//! Leads from the title to a map, through its tally to the next map, and on to the ending.

use std::ops::ControlFlow;
use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use pilaster_api::world::Phase;
use sim::{Command, Outcome, Snapshot};

use super::{Session, SessionEvent, ShownCards};
use crate::campaign::{Campaign, GameOptions};
use crate::cards::map_rule;
use crate::content::LoadedFiles;
use crate::demo::{OpenedDemo, Playback, Prefer, Recorder};
use crate::effects::Marks;
use crate::gameplay::with_plugins_files;
use crate::level::ActiveLevel;

/// The title shows its picture, or else the first map's view, for this long before its demos begin.
const TITLE_STILL_TIME: Duration = Duration::from_secs(6);

#[doc(hidden)]
impl Session {
    pub fn phase(&self) -> Phase {
        self.level.phase
    }

    pub fn phase_age(&self) -> Duration {
        self.phase_age
    }

    pub fn is_at_title(&self) -> bool {
        self.level.phase == Phase::Title
    }

    /// Whether a map is being played, and not by a demo.
    pub fn is_player_in_control(&self) -> bool {
        self.level.phase == Phase::Playing && self.demos.playback.is_none()
    }

    /// The name of the map's music, or of the track that a thing has changed it to. A track that the map lacks is
    /// silent, unless the map has no tracks at all.
    pub fn map_music(&self) -> Option<&String> {
        let sim = &self.level.sim;
        let tracks = map_rule(sim, &sim.map().name).map(|rule| &rule.music_tracks);
        match tracks.filter(|tracks| !tracks.is_empty() && sim.music_track() != 0) {
            Some(tracks) => tracks.get(&sim.music_track()),
            None => sim.map().music.as_ref(),
        }
    }

    /// Whether the simulation runs in this phase.
    pub fn is_ticking(&self) -> bool {
        matches!(self.level.phase, Phase::Title | Phase::Playing)
    }

    /// Lets one frame's time pass, in which `ticks` ticks fall due. `player_command` is asked once for each tick.
    ///
    /// `dismisses_card` is whether the player has pressed a key that goes on from a card. The result is a break at
    /// the end of a playtest, or of a demo that the user named.
    pub fn advance(
        &mut self,
        elapsed: Duration,
        ticks: u64,
        dismisses_card: bool,
        player_command: &mut dyn FnMut() -> Command,
    ) -> ControlFlow<()> {
        self.phase_age += elapsed;
        match self.level.phase {
            Phase::Title => {
                let next_demo = self.demos.next_title_demo;
                let outcome = self.play_title_demos(next_demo, ticks);
                self.report(outcome);
                ControlFlow::Continue(())
            }
            Phase::Playing => self.play(ticks, player_command),
            _ => self.wait_on_card(dismisses_card),
        }
    }

    /// Plays one tick, for a caller that draws no frames. The world then has only that tick's events.
    pub fn tick(&mut self, command: &Command) {
        self.level.clear_events();
        self.play_tick(command);
    }

    /// Plays the demo's next tick, going straight on to the next map if one has ended. Gives false at the demo's end.
    ///
    /// The events pile up until a frame is drawn.
    pub fn advance_demo(&mut self) -> Result<bool> {
        let Some(command) = self.demos.playback.as_mut().and_then(Playback::next_command) else { return Ok(false) };
        if self.level.sim.outcome().is_some() && !self.load_following_map()? {
            return Ok(false);
        }
        self.play_tick(&command);
        Ok(true)
    }

    /// Like [`advance_demo`](Self::advance_demo), for a caller that draws no frames.
    pub fn tick_demo(&mut self) -> Result<bool> {
        self.level.clear_events();
        self.pending_events.clear();
        self.advance_demo()
    }

    /// After a demo's last tick, gives whether it all played as it was recorded, where that is known.
    pub fn check_demo_ending(&mut self) -> Option<bool> {
        self.demos.playback.as_mut()?.check_ending(&self.level.sim)
    }

    /// Goes back to an earlier snapshot of this map. Gives false if the snapshot does not fit the map.
    pub fn rewind(&mut self, snapshot: &Snapshot) -> bool {
        self.campaign.note_faults(&self.level.sim);
        self.level.restore(snapshot, &Marks::default())
    }

    /// Whether the game has a title screen, and its progress can be kept on the way there.
    pub fn may_return_to_title(&self) -> bool {
        let keeps_progress = (self.save_directory().is_some() && self.may_save()) || !self.has_unsaved_progress();
        self.first_phase() == Phase::Title && keeps_progress && !self.files.is_playtest
    }

    /// Leaves the game for the title screen, with an exit save. If that cannot be made, the game goes on.
    pub fn return_to_title(&mut self) -> Result<()> {
        self.write_exit_save()?;
        self.restart(self.campaign.options.clone(), None, self.first_phase())
    }

    /// Begins a new game on a skill, in the named map or else the first.
    pub fn new_game(&mut self, skill: String, map: Option<&str>) -> Result<()> {
        let saved = self.save_before_leaving();
        self.restart(GameOptions { skill: Some(skill), no_monsters: self.files.no_monsters }, map, Phase::Playing)?;
        self.pending_events.push(SessionEvent::AutosaveDue);
        self.report(saved);
        Ok(())
    }

    /// Records every tick from now on. Call this before the first tick.
    pub fn start_recording(&mut self, path: &Path) -> Result<()> {
        self.demos.recorder = Some(Recorder::new(path, &self.campaign, &self.level.sim.map().name, usize::MAX)?);
        Ok(())
    }

    pub fn finish_recording(&mut self) -> Result<()> {
        let Some(recorder) = self.demos.recorder.take() else { return Ok(()) };
        recorder.finish(self.hash_for_recording())
    }

    /// The hash with which a recording would end now.
    pub(super) fn hash_for_recording(&self) -> u64 {
        // A replay stops at the last command, which may be the one that ended the previous map.
        self.demos.hash_at_map_end.unwrap_or_else(|| self.level.sim.hash())
    }

    fn play(&mut self, ticks: u64, player_command: &mut dyn FnMut() -> Command) -> ControlFlow<()> {
        for _ in 0..ticks {
            if self.level.sim.outcome().is_some() {
                break;
            }
            let command = match &mut self.demos.playback {
                Some(playback) => playback.next_command(),
                None => Some(player_command()),
            };
            let Some(command) = command else { return self.stop_watching_demo() };
            self.play_tick(&command);
        }
        self.drop_cheats_on_exit_floor();
        match self.level.sim.outcome() {
            Some(Outcome::Finished) => self.show_tally(),
            Some(Outcome::Restart) if self.is_demo_over() => return self.stop_watching_demo(),
            Some(Outcome::Restart) => self.retry(),
            None => {}
        }
        ControlFlow::Continue(())
    }

    /// Plays one tick, checks it against any demo that is playing, and adds it to any recording.
    fn play_tick(&mut self, command: &Command) {
        let music_track = self.level.sim.music_track();
        self.tick_level(command);
        if self.level.sim.music_track() != music_track {
            self.pending_events.push(SessionEvent::MusicChanged);
        }
        self.saves.note_command(command);
        let sim = &self.level.sim;
        if let Some(playback) = &mut self.demos.playback {
            playback.check_tick(sim);
        }
        if let Some(recorder) = &mut self.demos.recorder {
            self.demos.hash_at_map_end = sim.outcome().map(|_| sim.hash());
            if let Err(error) = recorder.add(*command, sim) {
                self.demos.recorder = None;
                let text = format!("recording has stopped: {error:#}");
                self.pending_events.push(SessionEvent::Error { topic: "demo", text });
            }
        }
    }

    /// After a death, returns to the latest save of this run. With none, the map begins again.
    fn retry(&mut self) {
        let loaded = self.retry_save().map(Path::to_owned).map(|path| self.load(&path));
        if let Some(Ok(())) = loaded {
            return;
        }
        let restarted = self.load_following_map().map(drop);
        self.report(restarted.and(loaded.unwrap_or(Ok(()))));
    }

    pub(super) fn is_demo_over(&mut self) -> bool {
        self.demos.playback.as_mut().is_some_and(Playback::is_over)
    }

    pub(super) fn stop_watching_demo(&mut self) -> ControlFlow<()> {
        self.check_demo_ending();
        ControlFlow::Break(())
    }

    /// Plays the game's demos in turn, behind the title.
    fn play_title_demos(&mut self, next_demo: usize, ticks: u64) -> Result<()> {
        let mut is_over = self.demos.playback.is_none() && self.phase_age > TITLE_STILL_TIME;
        for _ in 0..ticks {
            let command = self.demos.playback.as_mut().map_or(Some(Command::default()), Playback::next_command);
            is_over |= command.is_none() || self.level.sim.outcome().is_some();
            self.tick_level(&command.unwrap_or_default());
        }
        if !is_over || self.files.library.episode().demos.is_empty() {
            return Ok(());
        }
        let chosen = self.choose_title_demo(next_demo);
        // The count moves on first, so that a demo which cannot be played is skipped.
        self.demos.next_title_demo = chosen + 1;
        self.phase_age = Duration::ZERO;
        self.demos.playback = None;

        let library = &self.files.library;
        let file = &library.episode().demos[chosen].file;
        let OpenedDemo { playback, mut campaign, first_map } =
            Playback::open(file, LoadedFiles::without_user_files(library.clone()), Prefer::Demo)?;
        campaign.find_gameplay(&self.files.gameplay, &file.name)?;
        let level = self.load_level(&campaign, Some(&first_map))?;
        self.demos.playback = Some(playback);
        self.enter_campaign(campaign, level, self.level.phase);
        Ok(())
    }

    /// Demos that are named after maps play in the maps' order. Other demos play in turn.
    fn choose_title_demo(&self, next_demo: usize) -> usize {
        let library = &self.files.library;
        let demos = &library.episode().demos;
        let was_playing = self.demos.playback.is_some();
        let next_map = self.level.sim.map().next.as_deref().filter(|_| was_playing);
        let wanted = formats::fold_name(next_map.unwrap_or(library.first_map()));
        match demos.iter().position(|demo| demo.name == wanted) {
            Some(named) if next_demo == 0 || was_playing => named,
            _ => next_demo % demos.len(),
        }
    }

    /// Loads the map that follows the one that has ended. Gives false if there is none.
    pub(super) fn load_following_map(&mut self) -> Result<bool> {
        let mut campaign = self.campaign.clone();
        let sim = &self.level.sim;
        let has_finished = sim.outcome() == Some(Outcome::Finished);
        if has_finished {
            campaign.automap_marks.fill(None);
        }
        let files_have_next_map = sim.next_map().is_some_and(|next| self.files.library.has_map(next));
        // A save's own map and rules hold only until the player leaves that map.
        if has_finished && files_have_next_map && self.demos.playback.is_none() {
            campaign.library = with_plugins_files(&self.files.library, &campaign.gameplay.plugins)?;
        }
        let Some(map) = campaign.advance(sim) else { return Ok(false) };
        let level = self.load_level(&campaign, Some(&map))?;
        let kept_powers = self.kept_powers();
        self.enter(campaign, level, Phase::Playing);
        if has_finished {
            self.set_powers(&kept_powers, true);
            self.pending_events.push(SessionEvent::AutosaveDue);
        }
        Ok(true)
    }

    /// The title screen, or play if the game has no title.
    pub(super) fn first_phase(&self) -> Phase {
        if self.files.library.episode().title.is_some() { Phase::Title } else { Phase::Playing }
    }

    pub(super) fn restart(&mut self, options: GameOptions, map: Option<&str>, phase: Phase) -> Result<()> {
        let campaign = Campaign::with_gameplay(&self.files.library, options, &self.files.gameplay)?;
        let level = self.load_level(&campaign, map)?;
        self.end_demos("its game is over");
        self.enter_campaign(campaign, level, phase);
        Ok(())
    }

    /// Stops playing and recording demos. Call it before the game jumps to where no command would have led it.
    pub(super) fn end_demos(&mut self, cause: &str) {
        self.demos.playback = None;
        if self.demos.recorder.is_some() {
            let finished = self.finish_recording();
            self.notify("demo", format!("The recording ends here, since {cause}"));
            self.report(finished);
        }
    }

    /// Like `enter`, for a map that does not follow from the present one.
    pub(super) fn enter_campaign(&mut self, campaign: Campaign, level: ActiveLevel, phase: Phase) {
        self.enter(campaign, level, phase);
        self.pending_events.push(SessionEvent::CampaignChanged);
    }

    pub(super) fn enter(&mut self, campaign: Campaign, level: ActiveLevel, phase: Phase) {
        self.campaign = campaign;
        self.level = level;
        self.saves.retry_save = None;
        self.saves.is_saved = false;
        self.pending_events.push(SessionEvent::MapLoaded);
        self.set_phase(phase);
    }

    pub fn set_phase(&mut self, phase: Phase) {
        self.level.phase = phase;
        if self.is_ticking() {
            self.cards = ShownCards::default();
        }
        if phase != Phase::Title {
            self.demos.next_title_demo = 0;
        }
        self.phase_age = Duration::ZERO;
        self.level.stop_camera();
        self.pending_events.push(SessionEvent::PhaseChanged);
    }
}

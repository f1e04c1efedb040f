//! From the title to a map, through its tally to the next, and on to the ending.

use std::ops::ControlFlow;
use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use sim::{Command, Outcome};
use world::rules::MapRule;

use super::Game;
use crate::actions::Action;
use crate::course::{Course, Terms};
use crate::demo::{Playback, Prefer};
use crate::level::Level;
use crate::stack::Stack;

pub const TOPIC: &str = "game";
/// The title shows the first map's view for this long before its demos.
const TITLE_STILL: Duration = Duration::from_secs(6);
/// A card cannot be dismissed sooner, by a player who is still firing; and one in a demo goes after the second.
pub const CARD_GUARD: Duration = Duration::from_millis(700);
const CARD_IN_DEMO: Duration = Duration::from_secs(3);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    /// With the number of the demo that comes next.
    Title(usize),
    Playing,
    Tally,
    /// Between two maps.
    Story,
    Ending,
}

impl Game {
    pub(super) fn is_at_title(&self) -> bool {
        matches!(self.phase, Phase::Title(_))
    }

    /// Lets time pass. It breaks at the end of a demo that the command line named, and of a trial.
    pub(super) fn go_on(&mut self, elapsed: Duration) -> ControlFlow<()> {
        self.phase_age += elapsed;
        self.display.age(elapsed);
        let input = self.inputs.activities();
        let is_dismissed = match self.playback {
            Some(_) => self.phase_age > CARD_IN_DEMO,
            None => {
                self.phase_age > CARD_GUARD
                    && [Action::Fire, Action::Use, Action::MenuSelect].iter().any(|&action| input[action].presses > 0)
            }
        };
        let outcome = match self.phase {
            Phase::Title(next) => self.attract(next, elapsed),
            Phase::Playing => return self.play(elapsed),
            _ if !is_dismissed => Ok(()),
            _ if self.playback.as_mut().is_some_and(Playback::is_over) => return self.end_demo(),
            Phase::Tally if self.sources.is_trial => return ControlFlow::Break(()),
            Phase::Tally if !self.story().is_empty() && self.level.sim.next_map().is_some() => {
                self.begin(Phase::Story);
                Ok(())
            }
            Phase::Tally | Phase::Story => self.move_on(),
            Phase::Ending if self.playback.is_some() => return self.end_demo(),
            Phase::Ending => self.start_over(),
        };
        self.report_any(outcome);
        ControlFlow::Continue(())
    }

    /// What is told after the map that has just been finished.
    pub(super) fn story(&self) -> &str {
        self.map_rule().map_or("", |rule| &rule.story[self.level.sim.exit() as usize])
    }

    pub(super) fn map_rule(&self) -> Option<&MapRule> {
        self.level.sim.rules().maps.get(&formats::fold(&self.level.sim.map().name))
    }

    pub(super) fn report_any(&mut self, outcome: Result<()>) {
        outcome.unwrap_or_else(|error| self.report(TOPIC, format!("{error:#}")));
    }

    fn play(&mut self, elapsed: Duration) -> ControlFlow<()> {
        if self.playback.is_none() {
            self.controls.take_in(self.inputs.activities(), &self.config, elapsed, self.level.sim.camera().pitch);
        }
        self.display.take_in(self.inputs.activities(), elapsed);
        for _ in 0..self.ticker.advance(elapsed) {
            if self.level.sim.outcome().is_some() {
                break;
            }
            let command =
                self.playback.as_mut().map_or_else(|| Some(self.controls.next_command()), Playback::next_command);
            let Some(command) = command else { return self.end_demo() };
            self.tick(&command);
            self.saves.note_command(&command);
            if let Some(playback) = &mut self.playback {
                playback.check_tick(&self.level.sim);
            }
            if let Some(Err(error)) = self.recorder.as_mut().map(|recorder| recorder.add(command, &self.level.sim)) {
                self.recorder = None;
                self.report("demo", format!("recording has stopped: {error:#}"));
            }
        }
        match self.level.sim.outcome() {
            Some(Outcome::Finished) => self.begin(Phase::Tally),
            Some(Outcome::Restart) if self.playback.as_mut().is_some_and(Playback::is_over) => return self.end_demo(),
            Some(Outcome::Restart) => self.retry(),
            None => {}
        }
        ControlFlow::Continue(())
    }

    /// After a death, returns to the latest save of this run. That may be the arrival in this map.
    fn retry(&mut self) {
        let loaded = self.retry_save().map(Path::to_owned).map(|path| self.load(&path));
        if let Some(Ok(())) = loaded {
            return;
        }
        let restarted = self.move_on();
        self.report_any(restarted.and(loaded.unwrap_or(Ok(()))));
    }

    fn tick(&mut self, command: &Command) {
        self.previous = self.level.sim.camera();
        self.level.sim.tick(command);
        self.last_hash = self.recorder.as_ref().and(self.level.sim.outcome()).map(|_| self.level.sim.hash());
        self.take_events();
    }

    fn end_demo(&mut self) -> ControlFlow<()> {
        if let Some(playback) = &mut self.playback {
            playback.check_ending(&self.level.sim);
        }
        ControlFlow::Break(())
    }

    /// Plays the game's demos in turn, behind the title.
    fn attract(&mut self, next: usize, elapsed: Duration) -> Result<()> {
        let mut is_over = self.playback.is_none() && self.phase_age > TITLE_STILL;
        for _ in 0..self.ticker.advance(elapsed) {
            let command = self.playback.as_mut().map_or(Some(Command::default()), Playback::next_command);
            is_over |= command.is_none() || self.level.sim.outcome().is_some();
            self.tick(&command.unwrap_or_default());
        }
        let library = &self.sources.library;
        let demos = &library.episode().demos;
        if !is_over || demos.is_empty() {
            return Ok(());
        }
        // Those that are named for maps go in the maps' order.
        let map =
            self.level.sim.map().next.as_deref().filter(|_| self.playback.is_some()).unwrap_or(library.first_map());
        let named = demos
            .iter()
            .position(|(name, _)| *name == formats::fold(map))
            .filter(|_| next == 0 || self.playback.is_some());
        let next = named.unwrap_or(next % demos.len());
        // Moved on first, so that a demo which cannot be played is passed over.
        let opened = Playback::open(&demos[next].1, Stack::bare(library.clone()), Prefer::Demo);
        (self.phase, self.phase_age, self.playback) = (Phase::Title(next + 1), Duration::ZERO, None);
        let (playback, course, map) = opened?;
        let level = Level::load(&course, Some(&map))?;
        self.playback = Some(playback);
        self.enter(course, level, Phase::Title(next + 1));
        Ok(())
    }

    /// After a map has ended: into the next, or the same again, or to the ending.
    fn move_on(&mut self) -> Result<()> {
        let (mut course, sim) = (self.course.clone(), &self.level.sim);
        let has_finished = sim.outcome() == Some(Outcome::Finished);
        // A save's own maps and rules hold only until the player leaves its map.
        if has_finished
            && self.playback.is_none()
            && sim.next_map().is_some_and(|next| self.sources.library.has_map(next))
        {
            course.library = self.sources.library.clone();
        }
        let Some(map) = course.follow(sim) else {
            self.begin(Phase::Ending);
            return Ok(());
        };
        let level = Level::load(&course, Some(&map))?;
        self.enter(course, level, Phase::Playing);
        if has_finished {
            self.autosave();
        }
        Ok(())
    }

    /// To the title, or if there is none, to the first map.
    fn start_over(&mut self) -> Result<()> {
        let has_title = self.sources.library.episode().title.is_some();
        self.restart(self.course.terms.clone(), None, if has_title { Phase::Title(0) } else { Phase::Playing })
    }

    pub(super) fn new_game(&mut self, skill: String, map: Option<&str>) -> Result<()> {
        let saved = self.save_before_leaving();
        self.restart(Terms { skill: Some(skill), no_monsters: self.no_monsters }, map, Phase::Playing)?;
        self.show_first_hint();
        self.autosave();
        self.report_any(saved);
        Ok(())
    }

    fn restart(&mut self, terms: Terms, map: Option<&str>, phase: Phase) -> Result<()> {
        let course = Course::new(self.sources.library.clone(), terms);
        let level = Level::load(&course, map)?;
        self.leave_demos("its game is over");
        self.enter(course, level, phase);
        Ok(())
    }

    /// Before the game jumps to where no commands would have led it.
    pub(super) fn leave_demos(&mut self, cause: &str) {
        self.playback = None;
        if self.recorder.is_some() {
            let finished = self.finish_recording();
            self.notices.add("demo".into(), format!("The recording ends here, since {cause}"), false);
            self.report_any(finished);
        }
    }

    pub(crate) fn finish_recording(&mut self) -> Result<()> {
        // A replay stops at the last command, which may be the one that ended the map before this.
        let hash = self.last_hash.unwrap_or_else(|| self.level.sim.hash());
        self.recorder.take().map_or(Ok(()), |recorder| recorder.finish(hash))
    }

    pub(super) fn enter(&mut self, course: Course, level: Level, phase: Phase) {
        (self.previous, self.course, self.level, self.is_map_new) = (level.sim.camera(), course, level, true);
        self.saves.retry_save = None;
        self.saves.is_saved = false;
        self.controls.forget_turning();
        self.notices.withdraw(TOPIC);
        self.load_sounds();
        self.begin(phase);
        self.display.enter(self.level.sim.map());
    }

    fn begin(&mut self, phase: Phase) {
        (self.phase, self.phase_age, self.previous) = (phase, Duration::ZERO, self.level.sim.camera());
        self.controls.let_go();
        self.menus.mark_stale();
        self.choose_music();
    }
}

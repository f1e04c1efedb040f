//! The main loop: all that happens in a frame before it is drawn.

use std::ops::ControlFlow;
use std::time::Duration;

use pilaster_api::GraphicsBackend;
use pilaster_api::world::{EventKind, Phase};

use super::clock::{FrameLimiter, MAX_FRAME_TIME};
use super::{Error, Game};
use crate::input::InputFocus;
use crate::menus::MenuContext;
use crate::presentation::BackendSettings;
use crate::settings::NOTICE_TOPIC;
use crate::settings::actions::InputAction;

/// How many times a second a game with nothing to draw looks for input.
const IDLE_RATE: u32 = 100;

impl Game {
    /// Plays in real time, until the player quits or the back end closes.
    /// A paused game draws only when something has changed, and a minimised game draws nothing.
    pub fn run(&mut self, backend: &mut dyn GraphicsBackend) -> Result<(), Error> {
        self.backend_settings = BackendSettings::default();
        self.presenter.forget_palette();
        let mut pacer = FrameLimiter::new();
        let mut elapsed = Duration::ZERO;
        let mut was_drawn = false;
        while let ControlFlow::Continue(has_changed) = self.advance(backend, elapsed) {
            let is_drawn = !backend.is_minimised() && (has_changed || backend.needs_redraw());
            if is_drawn {
                // Time spent idle is not a frame, and must not count as a slow one.
                self.frame(backend, if was_drawn { elapsed } else { Duration::ZERO })?;
            }
            elapsed = pacer.wait(if is_drawn { self.settings.config.frame_cap } else { IDLE_RATE });
            was_drawn = is_drawn;
        }
        Ok(())
    }

    /// Runs one frame, `elapsed` after the last: input, the ticks that are due, drawing and the flip.
    /// The result is a break when the player quits or the back end closes. Give the same back end each time.
    pub fn step(&mut self, backend: &mut dyn GraphicsBackend, elapsed: Duration) -> Result<ControlFlow<()>, Error> {
        if self.advance(backend, elapsed).is_break() {
            return Ok(ControlFlow::Break(()));
        }
        self.frame(backend, elapsed).map(ControlFlow::Continue)
    }

    /// Does all of a frame but the drawing. Continues with whether the picture may have changed.
    fn advance(&mut self, backend: &mut dyn GraphicsBackend, elapsed: Duration) -> ControlFlow<(), bool> {
        let elapsed = elapsed.min(MAX_FRAME_TIME);
        let was_paused = self.menus.is_open();
        let was_melting = self.presenter.overlays.melt.is_running();
        self.watch_config(backend, elapsed);
        self.watch_content(elapsed);
        self.take_dropped_files(backend);
        self.watch_gameplay();
        self.take_session_events(backend);
        self.poll_input(backend, elapsed, was_paused);
        if !backend.is_open() {
            self.prepare_to_save();
            let saved = self.session.save_before_leaving();
            self.report_any(saved);
            return ControlFlow::Break(());
        }
        self.presenter.overlays.melt.update(elapsed);
        self.take_commands(backend, elapsed)?;
        self.follow_session(backend);
        self.refresh_menus();
        self.apply_backend_settings(backend);

        let is_idle = was_paused || self.menus.is_open() || backend.is_minimised();
        self.set_paused(is_idle || self.is_paused_by_plugin());
        if self.is_paused {
            self.input.release_all();
        } else if !self.presenter.overlays.melt.is_running() {
            self.play_card_sounds(elapsed);
            if self.session.phase() == Phase::Playing {
                self.control_automap(backend, elapsed);
            }
            let flow = self.advance_session(elapsed);
            self.follow_session(backend);
            flow?;
        }
        let have_notices_changed = self.notices.update(elapsed) || self.plugins.has_notices();
        let have_menus_changed = std::mem::take(&mut self.menus.has_changed);
        let has_input = self.input.devices.frame_input().has_changed;
        ControlFlow::Continue(!is_idle || was_melting || have_notices_changed || have_menus_changed || has_input)
    }

    /// Takes the session's events, and melts the last screen away if another has come.
    fn follow_session(&mut self, backend: &mut dyn GraphicsBackend) {
        let has_new_screen = self.take_session_events(backend);
        let melts = self.settings.config.screen_melt && self.session.library().interface().theme.melts == Some(true);
        if has_new_screen && melts && !self.session.continues_last_card() {
            self.presenter.begin_melt(backend, self.session.world());
        }
    }

    fn set_paused(&mut self, is_paused: bool) {
        if is_paused != self.is_paused {
            self.is_paused = is_paused;
            self.session.level_mut().post_event(if is_paused { EventKind::Pause } else { EventKind::Resume });
        }
    }

    /// Plays the demo's next tick at once, whatever the clock and the plugins say. Gives false at the demo's end.
    pub(crate) fn play_demo_tick(&mut self, backend: &mut dyn GraphicsBackend) -> anyhow::Result<bool> {
        let has_played = self.session.advance_demo()?;
        self.take_session_events(backend);
        Ok(has_played)
    }

    /// Plays one tick at once, in which the player does nothing.
    pub(crate) fn play_idle_tick(&mut self, backend: &mut dyn GraphicsBackend) {
        // Only the end of a demo or of a playtest is a break.
        _ = self.session.advance(Duration::ZERO, 1, false, &mut sim::Command::default);
        self.take_session_events(backend);
    }

    /// Draws the moment that [`play_demo_tick`](Self::play_demo_tick) has reached.
    pub(crate) fn demo_frame(&mut self, backend: &mut dyn GraphicsBackend, elapsed: Duration) -> Result<(), Error> {
        self.notices.update(elapsed);
        self.poll_input(backend, elapsed, false);
        self.frame_at(backend, elapsed, 1.0)
    }

    /// Reloads the plugins that have been rebuilt, and reads every device.
    fn poll_input(&mut self, backend: &mut dyn GraphicsBackend, elapsed: Duration, is_menu_open: bool) {
        self.call_plugins(backend, elapsed, |plugins, context| {
            plugins.watch(context, elapsed);
            plugins.gather_input(context);
        });
        let have_plugins_changed = self.plugins.take_bindings_changed();
        if have_plugins_changed || !self.input.is_bound() {
            self.rebind();
        }
        self.input.devices.set_automap_claim(self.automap_claim());
        let focus = if is_menu_open {
            InputFocus::Menu
        } else if self.session.is_player_in_control() && !self.is_panning_automap() {
            InputFocus::Play
        } else {
            InputFocus::Watching
        };
        self.input.poll(&mut self.plugins, &self.settings.config, elapsed, focus);
        while let Some(error) = self.input.device_errors.as_ref().and_then(sdl::DeviceErrors::take) {
            log::warn!("{error}");
            self.notices.add_info("devices".into(), error.into());
            self.menus.has_changed = true;
        }
    }

    fn refresh_menus(&mut self) {
        self.menus.refresh(&MenuContext {
            config: &self.settings.config,
            inputs: &self.input.devices,
            plugins: &self.plugins,
            is_on_pad: self.menus.is_on_pad,
            is_at_title: self.session.is_at_title(),
            may_return_to_title: self.session.may_return_to_title(),
            palette: self.session.world().palette(),
            rules: self.session.sim().rules(),
            library: self.session.library(),
            saves: self.session.save_directory(),
            has_gameplay_for: &|save| self.session.has_gameplay_for(&save.gameplay_plugins),
            may_save_in_slot: self.session.may_save_in_slot(),
            has_gameplay_fault: self.session.gameplay_fault().is_some(),
            has_unsaved_progress: self.session.has_unsaved_progress(),
        });
    }

    fn apply_backend_settings(&mut self, backend: &mut dyn GraphicsBackend) {
        let is_watching =
            self.session.playback().is_some() || matches!(self.session.phase(), Phase::Title | Phase::Ending);
        let captures_pointer = !is_watching && !self.menus.is_open() && !self.is_panning_automap();
        for error in self.backend_settings.apply(backend, &self.settings.config, captures_pointer) {
            self.report(NOTICE_TOPIC, error);
        }
    }

    /// Gives the session the ticks that are due, with the player's command for each.
    fn advance_session(&mut self, elapsed: Duration) -> ControlFlow<()> {
        let is_panning_automap = self.is_panning_automap();
        let actions = self.input.devices.frame_input();
        let controls = &mut self.input.controls;
        if is_panning_automap {
            controls.release_all();
        } else if self.session.is_player_in_control() {
            controls.accumulate(actions, &self.settings.config, elapsed, self.session.sim().camera().pitch);
        }
        let ticks = if self.session.is_ticking() { self.ticker.advance(elapsed) } else { 0 };
        let dismissing_actions = [InputAction::Fire, InputAction::Use, InputAction::MenuSelect];
        let dismisses_card = dismissing_actions.into_iter().any(|action| actions[action].presses > 0);
        self.session.advance(elapsed, ticks, dismisses_card, &mut || controls.next_command())
    }
}

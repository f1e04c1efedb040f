//! Does what the player asks for in the menus and with the shortcut keys.

use std::ops::ControlFlow;
use std::time::Duration;

use anyhow::Result;
use pilaster_api::GraphicsBackend;
use pilaster_api::host::Value;
use pilaster_api::world::Phase;
use plugin_host::same_name;
use session::NOTICE_TOPIC;
use session::save::SaveSlot;

use super::Game;
use crate::input::automap_prompts::{DeviceKind, movement_label};
use crate::menus::{MenuBackground, MenuCommand};
use crate::plugins;
use crate::settings::actions::InputAction;
use crate::settings::{BUILT_IN_RENDERERS, ConfigChange, SettingKey};

const HINT_TIME: Duration = Duration::from_secs(8);

impl Game {
    /// The result is a break if the player quits.
    pub(super) fn take_commands(&mut self, backend: &mut dyn GraphicsBackend, elapsed: Duration) -> ControlFlow<()> {
        // While the menus wait for a key to bind, that key must do nothing else.
        let is_rebinding = self.menus.is_rebinding();
        if !is_rebinding {
            self.take_shortcuts(backend);
        }
        self.take_typed_cheat();
        let background = self.menu_background();
        let actions = self.input.devices.frame_input();
        let asks_for_menu = actions[InputAction::Menu].presses + actions[InputAction::MenuBack].presses > 0;
        let command = if self.session.is_in_title_credits() && asks_for_menu {
            Some(MenuCommand::ReturnToTitle)
        } else {
            self.menus.handle_input(&self.settings.config, &mut self.input.devices, elapsed, background)
        };
        self.play_menu_sound();
        if let Some(command) = command {
            self.apply(command, backend)?;
        }
        if !is_rebinding && self.input.devices.frame_input()[InputAction::Quit].presses > 0 {
            self.take_quit_key()?;
        }
        ControlFlow::Continue(())
    }

    pub(super) fn menu_background(&self) -> MenuBackground {
        match self.session.phase() {
            Phase::Title => MenuBackground::Title,
            Phase::Playing if self.session.sim().player_actor().is_alive() => MenuBackground::Play,
            _ => MenuBackground::Card,
        }
    }

    /// Handles the keys that do something at once, outside the simulation.
    fn take_shortcuts(&mut self, backend: &mut dyn GraphicsBackend) {
        let actions = self.input.devices.frame_input();
        let config = &self.settings.config;
        let was_pressed = |action: InputAction| actions[action].presses > 0;
        self.presenter.wants_screenshot |= was_pressed(InputAction::Screenshot);
        let saves = was_pressed(InputAction::QuickSave) && !self.menus.is_open();
        let loads = was_pressed(InputAction::QuickLoad) && !self.menus.is_open();

        let was_toggled = |action: InputAction| actions[action].presses % 2 == 1;
        let set_video = |name: &str, value: Value| ConfigChange::Set(SettingKey::named("video", name), value);
        let mut changes = Vec::new();
        if was_toggled(InputAction::SwitchRenderer) {
            let names = plugins::renderer_names(&self.plugins);
            let present = names.iter().position(|name| same_name(name, &config.renderer)).unwrap_or(0);
            changes.push(set_video("renderer", names[(present + 1) % names.len()].as_str().into()));
        }
        if was_toggled(InputAction::Fullscreen) {
            changes.push(set_video("fullscreen", (!config.fullscreen).into()));
        }
        if was_toggled(InputAction::FrameCounter) {
            changes.push(set_video("frame_counter", (!config.frame_counter).into()));
        }
        self.change_settings(&changes, backend);

        if loads {
            self.close_menus_after(Self::quick_load);
        } else if saves {
            self.close_menus_after(|game| game.save(SaveSlot::Quick));
        }
    }

    fn apply(&mut self, command: MenuCommand, backend: &mut dyn GraphicsBackend) -> ControlFlow<()> {
        match command {
            MenuCommand::ChangeConfig { changes, message } => {
                if let Some(message) = message {
                    self.notices.add_info("menu".into(), message);
                }
                for change in &changes {
                    if let ConfigChange::EnablePlugin(name, false) = change {
                        self.leave_plugin_renderer(name, backend);
                    }
                }
                self.change_settings(&changes, backend);
            }
            MenuCommand::TogglePlugin { name } => {
                self.leave_plugin_renderer(&name, backend);
                self.call_plugins(backend, Duration::ZERO, |plugins, context| plugins.toggle(&name, context));
            }
            MenuCommand::NewGame { skill, map } => self.close_menus_after(|game| game.new_game(skill, map.as_deref())),
            MenuCommand::OpenFiles(paths) => self.close_menus_after(|game| game.switch_to(&paths)),
            MenuCommand::Save { slot } => self.close_menus_after(|game| game.save(SaveSlot::Numbered(slot))),
            MenuCommand::Load(path) => self.close_menus_after(|game| game.session.load(&path)),
            MenuCommand::ShowCredits => {
                self.session.show_credits();
                self.menus.close();
            }
            MenuCommand::ReturnToTitle => self.return_to_title(),
            MenuCommand::SaveAndQuit => return self.save_and_quit(),
            MenuCommand::Quit => return ControlFlow::Break(()),
        }
        self.menus.mark_stale();
        ControlFlow::Continue(())
    }

    /// Goes back to the game's own renderer, if the plugin that is about to be turned off is drawing the world.
    fn leave_plugin_renderer(&mut self, plugin: &str, backend: &mut dyn GraphicsBackend) {
        if same_name(plugin, &self.settings.config.renderer) && self.plugins.has_renderer(plugin) {
            let usual = BUILT_IN_RENDERERS[0].name();
            self.change_settings(&[ConfigChange::Set(SettingKey::named("video", "renderer"), usual.into())], backend);
        }
    }

    /// Closes the menus if the task succeeds. Otherwise they stay open, and the error is shown.
    pub(super) fn close_menus_after(&mut self, task: impl FnOnce(&mut Self) -> Result<()>) {
        let outcome = task(self);
        if outcome.is_ok() {
            self.menus.close();
        }
        self.report_any(outcome);
    }

    pub(super) fn report_any(&mut self, outcome: Result<()>) {
        if let Err(error) = outcome {
            self.report(NOTICE_TOPIC, format!("{error:#}"));
        }
    }

    /// Begins a new game, with a hint about the main controls.
    fn new_game(&mut self, skill: String, map: Option<&str>) -> Result<()> {
        self.prepare_to_save();
        self.session.new_game(skill, map)?;
        let actions = [InputAction::Fire, InputAction::Use, InputAction::Run, InputAction::Automap];
        let [fire, operate, run, map] = actions.map(|action| self.menus.key_for(action, &self.input.devices));
        let title = self.session.world().map_title();
        let device = if self.menus.is_on_pad { DeviceKind::Pad } else { DeviceKind::Keyboard };
        let walk = movement_label(&self.input.devices, device).unwrap_or_default();
        let hint =
            format!("{title}\n\n{walk}: walk    {run}: run\n{fire}: fire    {map}: map\n{operate}: doors and levers");
        self.session.level_mut().post_message(hint, HINT_TIME);
        Ok(())
    }

    /// If the game cannot be saved, it goes on and says why.
    fn return_to_title(&mut self) {
        self.prepare_to_save();
        let outcome = self.session.return_to_title();
        if outcome.is_ok() {
            self.menus.open_top();
        }
        self.report_any(outcome);
    }

    fn quick_load(&mut self) -> Result<()> {
        if let Some(path) = self.session.quick_save_path()? {
            return self.session.load(&path);
        }
        let key = self.menus.key_for(InputAction::QuickSave, &self.input.devices);
        self.notices.add_info(NOTICE_TOPIC.into(), format!("There is no quick save yet; {key} makes one"));
        Ok(())
    }

    /// Quits at once if that loses nothing. Otherwise the first press asks, and the second saves if it can, and quits.
    fn take_quit_key(&mut self) -> ControlFlow<()> {
        if !self.session.has_unsaved_progress() || self.menus.is_asking_to_quit() {
            return self.save_and_quit();
        }
        self.menus.ask_to_quit();
        ControlFlow::Continue(())
    }

    /// If the save fails, the game goes on and says why.
    fn save_and_quit(&mut self) -> ControlFlow<()> {
        self.prepare_to_save();
        let Err(error) = self.session.write_exit_save() else { return ControlFlow::Break(()) };
        self.report_any(Err(error));
        ControlFlow::Continue(())
    }

    /// Tells the player what they should know as a game opens in a window. Add the devices first.
    pub(crate) fn greet(&mut self) {
        self.session.announce_files();
        if self.session.is_playtest() {
            self.rebind();
            let key = self.input.devices.prompt(InputAction::Quit, false).unwrap_or_else(|| "Quit".into());
            self.notices.add_info("playtest".into(), format!("{key} returns to the editor"));
        }
    }
}

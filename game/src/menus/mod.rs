//! The menus: the stack of open pages, and the handling of the player's input.

mod pages;
mod rebinding;
mod values;

use std::path::PathBuf;
use std::time::Duration;

pub use pages::MenuContext;
use pages::{MenuItem, MenuScreen};
use raster::Kernels;
use ui::menu::{Menu, MenuInput, RowRequest};

use crate::input::devices::{FrameInput, InputDevices};
use crate::input::names::InputName;
use crate::settings::actions::Action;
use crate::settings::{Config, ConfigChange};

const REPEAT_DELAY: Duration = Duration::from_millis(380);
const REPEAT_PERIOD: Duration = Duration::from_millis(70);
/// The rebinding prompt times out, because a player with only a gamepad has no Escape key to cancel with.
const PROMPT_TIMEOUT: Duration = Duration::from_secs(6);
const DOUBLE_CLICK: Duration = Duration::from_millis(400);
const ARROWS: [(Action, MenuInput); 4] = [
    (Action::MenuUp, MenuInput::Move(-1)),
    (Action::MenuDown, MenuInput::Move(1)),
    (Action::MenuLeft, MenuInput::Adjust(-1)),
    (Action::MenuRight, MenuInput::Adjust(1)),
];

/// A command from the menus for the game to carry out.
pub enum MenuCommand {
    /// Changes the config. The second field is a message for the player.
    ChangeConfig(Vec<ConfigChange>, Option<String>),
    /// Turns a plugin from the command line on or off, for this run only.
    TogglePlugin(String),
    /// Starts a new game. The fields are the skill and the map; `None` means the first map.
    NewGame(String, Option<String>),
    /// Opens another game's files.
    OpenFiles(Vec<PathBuf>),
    Save(u32),
    Load(PathBuf),
    SaveAndQuit,
    Quit,
}

pub struct Menus {
    pub view: Menu,
    /// The stack of open pages, each with its selected row.
    open: Vec<(MenuScreen, Option<usize>)>,
    items: Vec<MenuItem>,
    /// The action that is being rebound, and the time left before the prompt closes.
    pending_rebind: Option<(String, Duration)>,
    /// The time until each held arrow repeats.
    repeats: [Duration; ARROWS.len()],
    /// Whether the last press was on a gamepad. If so, prompts name gamepad buttons.
    pub is_on_pad: bool,
    is_stale: bool,
    /// Whether the menu's appearance has changed since this flag was last cleared.
    pub has_changed: bool,
}

impl Menus {
    pub fn new(kernels: Kernels) -> Self {
        Self {
            view: Menu::new(kernels),
            open: Vec::new(),
            items: Vec::new(),
            pending_rebind: None,
            repeats: [REPEAT_DELAY; ARROWS.len()],
            is_on_pad: false,
            is_stale: false,
            has_changed: false,
        }
    }

    pub fn is_open(&self) -> bool {
        !self.open.is_empty()
    }

    /// Whether the next input is for rebinding, and must do nothing else.
    pub fn is_rebinding(&self) -> bool {
        self.pending_rebind.is_some()
    }

    /// The name of the key or button that the player should press for an action.
    pub fn key_for(&self, action: Action, devices: &InputDevices) -> String {
        devices.prompt(action, self.is_on_pad).unwrap_or_else(|| "(unbound)".into())
    }

    /// Makes the next `refresh` rebuild the page, because its contents may have changed.
    pub fn mark_stale(&mut self) {
        self.is_stale = true;
    }

    /// Opens the page that asks about unsaved progress, over any page that is open.
    pub fn ask_to_quit(&mut self) {
        self.view.reset_pointer();
        self.open.push((MenuScreen::Quit, None));
        self.is_stale = true;
    }

    pub fn is_asking_to_quit(&self) -> bool {
        matches!(self.open.last(), Some((MenuScreen::Quit, _)))
    }

    pub fn close(&mut self) {
        self.open = Vec::new();
        self.has_changed = true;
    }

    pub fn refresh(&mut self, context: &MenuContext<'_>) {
        let Some((screen, selected)) = self.open.last_mut().filter(|_| self.is_stale) else { return };
        let (page, items) = pages::build(*screen, context);
        let default_row =
            if matches!(screen, MenuScreen::Skills(_)) { context.rules.default_skill().0 as usize } else { 0 };
        self.view.show(page, *selected.get_or_insert(default_row));
        self.items = items;
        self.is_stale = false;
        self.has_changed = true;
    }

    /// Handles one frame's input. On the title screen, any key or button opens the menu.
    pub fn handle_input(
        &mut self,
        config: &Config,
        inputs: &mut InputDevices,
        elapsed: Duration,
        is_at_title: bool,
    ) -> Option<MenuCommand> {
        let is_shortcut = |action: Action| inputs.frame_input()[action].presses > 0;
        let shortcuts =
            [Action::SwitchRenderer, Action::FrameCounter, Action::Fullscreen, Action::Screenshot, Action::QuickLoad];
        let opens_from_title = is_at_title
            && !self.is_open()
            && !shortcuts.into_iter().any(is_shortcut)
            && inputs.pressed().is_some_and(|name| !InputName::new(name).is_axis());
        if let Some(is_on_pad) = inputs
            .pressed()
            .filter(|_| self.is_open() || opens_from_title || inputs.frame_input()[Action::Menu].presses > 0)
            .map(|name| InputName::new(name).is_pad())
        {
            self.is_stale |= std::mem::replace(&mut self.is_on_pad, is_on_pad) != is_on_pad;
        }
        if self.is_rebinding() {
            return self.poll_rebind(inputs, elapsed);
        }
        let input = inputs.frame_input();
        let was_pressed = |action: Action| input[action].presses > 0;
        if self.is_open() && was_pressed(Action::MenuBack) {
            self.open.pop();
        } else if was_pressed(Action::Menu) || opens_from_title {
            self.view.reset_pointer();
            self.open = if self.is_open() { Vec::new() } else { vec![(MenuScreen::Top, None)] };
        } else if self.is_open() {
            let request = self.navigate(input, elapsed);
            self.open.last_mut()?.1 = Some(self.view.selected());
            let is_cleared = input[Action::MenuClear].presses > 0;
            return self.activate_row(request, is_cleared, config, inputs);
        } else {
            return None;
        }
        self.is_stale = true;
        self.has_changed = true;
        None
    }

    fn navigate(&mut self, input: &FrameInput, elapsed: Duration) -> Option<RowRequest> {
        let select = input[Action::MenuSelect];
        let motion = if select.level >= 0.5 && select.presses == 0 { MenuInput::Drag } else { MenuInput::Point };
        let mut request = input.pointer.and_then(|pixel| self.view.handle_input(motion(pixel)));
        for ((action, gesture), repeat_timer) in ARROWS.into_iter().zip(&mut self.repeats) {
            *repeat_timer = if input[action].level < 0.5 || input[action].presses > 0 {
                REPEAT_DELAY
            } else {
                repeat_timer.saturating_sub(elapsed)
            };
            let repeats = repeat_timer.is_zero();
            if repeats {
                *repeat_timer = REPEAT_PERIOD;
                self.has_changed = true;
            }
            let times = input[action].presses as i32 + i32::from(repeats);
            request = request.or(match gesture {
                MenuInput::Move(rows) => self.view.handle_input(MenuInput::Move(rows * times)),
                MenuInput::Adjust(steps) if times > 0 => self.view.handle_input(MenuInput::Adjust(steps * times)),
                _ => None,
            });
        }
        let gesture = if select.clicks > 0 { MenuInput::Click } else { MenuInput::Select };
        request.or_else(|| (select.presses > 0).then(|| self.view.handle_input(gesture))?)
    }

    fn activate_row(
        &mut self,
        request: Option<RowRequest>,
        is_cleared: bool,
        config: &Config,
        inputs: &mut InputDevices,
    ) -> Option<MenuCommand> {
        let change = |change: ConfigChange| Some(MenuCommand::ChangeConfig(vec![change], None));
        match (self.items.get(self.view.selected())?, request) {
            (MenuItem::Action(action), _) if is_cleared => return rebinding::clear(action, inputs),
            (_, None) | (MenuItem::Nothing, _) => return None,
            (MenuItem::Setting(key), Some(request)) => {
                let value = values::adjusted(key, config.value(key), request);
                return if value == *config.value(key) { None } else { change(ConfigChange::Set(key, value)) };
            }
            (MenuItem::Plugin { name, is_from_command_line: true, .. }, _) => {
                return Some(MenuCommand::TogglePlugin(name.clone()));
            }
            (MenuItem::Plugin { name, is_on, .. }, _) => {
                return change(ConfigChange::EnablePlugin(name.clone(), !is_on));
            }
            (MenuItem::Quit, _) => return Some(MenuCommand::Quit),
            (MenuItem::SaveAndQuit, _) => return Some(MenuCommand::SaveAndQuit),
            (MenuItem::NewGame(skill, map), _) => return Some(MenuCommand::NewGame(skill.clone(), map.clone())),
            (MenuItem::OpenFiles(paths), _) => return Some(MenuCommand::OpenFiles(paths.clone())),
            (MenuItem::Save(slot), _) => return Some(MenuCommand::Save(*slot)),
            (MenuItem::Load(path), _) => return Some(MenuCommand::Load(path.clone())),

            (MenuItem::Reset, _) => {
                self.open.pop();
                return Some(rebinding::reset(config));
            }
            (MenuItem::Open(screen), _) => self.open.push((*screen, None)),
            (MenuItem::Back, _) => drop(self.open.pop()),
            (MenuItem::Action(action), _) => {
                self.view.prompt = rebinding::prompt(action, inputs);
                self.pending_rebind = Some((action.clone(), PROMPT_TIMEOUT));
                inputs.reset_mouse_travel();
            }
        }
        self.is_stale = true;
        self.has_changed = true;
        None
    }

    fn poll_rebind(&mut self, inputs: &InputDevices, elapsed: Duration) -> Option<MenuCommand> {
        let (action, time_left) = self.pending_rebind.take()?;
        let is_double_click =
            |name: InputName| PROMPT_TIMEOUT - time_left < DOUBLE_CLICK && name.is_mouse() && !name.is_axis();
        let pressed = inputs.pressed().filter(|input| !is_double_click(InputName::new(input)));
        if pressed.is_none() && time_left > elapsed {
            self.pending_rebind = Some((action, time_left - elapsed));
            return None;
        }
        self.view.prompt = None;
        self.has_changed = true;
        // The pressed input may be an arrow that is still held, and it must not repeat.
        self.repeats.fill(Duration::MAX);
        rebinding::toggle(&action, pressed?, inputs)
    }
}

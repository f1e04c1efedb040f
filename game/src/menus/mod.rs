//! The menus: the stack of open pages, and the handling of the player's input.

mod pages;
mod plugins_page;
mod rebinding;
mod rows;
mod save_pages;
mod values;

use std::path::PathBuf;
use std::time::Duration;

use raster::Kernels;
pub use rows::MenuContext;
use rows::{MenuItem, MenuScreen};
use ui::menu::{Menu, MenuInput, RowRequest};

use crate::input::devices::{FrameInput, InputDevices};
use crate::input::names::InputName;
use crate::settings::actions::InputAction;
use crate::settings::{Config, ConfigChange};

const REPEAT_DELAY: Duration = Duration::from_millis(380);
const REPEAT_PERIOD: Duration = Duration::from_millis(70);
/// The rebinding prompt times out, because a player with only a gamepad has no Escape key to cancel with.
const PROMPT_TIMEOUT: Duration = Duration::from_secs(6);
const DOUBLE_CLICK: Duration = Duration::from_millis(400);
const ARROWS: [(InputAction, MenuInput); 4] = [
    (InputAction::MenuUp, MenuInput::Move(-1)),
    (InputAction::MenuDown, MenuInput::Move(1)),
    (InputAction::MenuLeft, MenuInput::Adjust(-1)),
    (InputAction::MenuRight, MenuInput::Adjust(1)),
];
/// These actions work on the title screen without opening the menu.
const SHORTCUTS: [InputAction; 5] = [
    InputAction::SwitchRenderer,
    InputAction::FrameCounter,
    InputAction::Fullscreen,
    InputAction::Screenshot,
    InputAction::QuickLoad,
];

/// A command from the menus for the game to carry out.
pub enum MenuCommand {
    ChangeConfig {
        changes: Vec<ConfigChange>,
        /// A message for the player.
        message: Option<String>,
    },
    /// Turns a plugin from the command line on or off, for this run only.
    TogglePlugin {
        name: String,
    },
    NewGame {
        skill: String,
        /// `None` means the first map.
        map: Option<String>,
    },
    /// Opens another game's files.
    OpenFiles(Vec<PathBuf>),
    Save {
        slot: u32,
    },
    Load(PathBuf),
    ShowCredits,
    ReturnToTitle,
    SaveAndQuit,
    Quit,
}

/// What the player has just done in the menus, for the game to play its sound.
#[derive(Clone, Copy)]
pub enum MenuSound {
    Move,
    Select,
    Back,
}

/// What lies behind the menus. This decides which inputs open them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MenuBackground {
    /// Any key or button opens the menus.
    Title,
    /// The Back button opens the menus too, so that a mouse can.
    Card,
    Play,
}

struct OpenPage {
    screen: MenuScreen,
    /// The selected row. This is `None` until the page is first shown.
    selected: Option<usize>,
}

impl OpenPage {
    fn new(screen: MenuScreen) -> Self {
        Self { screen, selected: None }
    }
}

pub struct Menus {
    pub view: Menu,
    /// The stack of open pages. The last one is shown.
    open: Vec<OpenPage>,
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
    /// The sound that is due, until the game takes it.
    pub sound: Option<MenuSound>,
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
            sound: None,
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
    pub fn key_for(&self, action: InputAction, devices: &InputDevices) -> String {
        devices.prompt(action, self.is_on_pad).unwrap_or_else(|| "(unbound)".into())
    }

    /// Makes the next `refresh` rebuild the page, because its contents may have changed.
    pub fn mark_stale(&mut self) {
        self.is_stale = true;
    }

    /// Opens the page that asks about unsaved progress, over any page that is open.
    pub fn ask_to_quit(&mut self) {
        self.view.reset_pointer();
        self.open.push(OpenPage::new(MenuScreen::Quit));
        self.is_stale = true;
    }

    /// Opens the top page, in place of any that are open.
    pub fn open_top(&mut self) {
        self.view.reset_pointer();
        self.open = vec![OpenPage::new(MenuScreen::Top)];
        self.is_stale = true;
    }

    pub fn is_asking_to_quit(&self) -> bool {
        self.open.last().is_some_and(|page| page.screen == MenuScreen::Quit)
    }

    pub fn close(&mut self) {
        self.open = Vec::new();
        self.has_changed = true;
    }

    pub fn refresh(&mut self, context: &MenuContext<'_>) {
        let Some(OpenPage { screen, selected }) = self.open.last_mut().filter(|_| self.is_stale) else { return };
        let (page, items) = pages::build(*screen, context);
        let default_row =
            if matches!(screen, MenuScreen::Skills(_)) { context.rules.default_skill().0 as usize } else { 0 };
        self.view.show(page, *selected.get_or_insert(default_row));
        self.items = items;
        self.is_stale = false;
        self.has_changed = true;
    }

    /// Handles one frame's input.
    pub fn handle_input(
        &mut self,
        config: &Config,
        inputs: &mut InputDevices,
        elapsed: Duration,
        background: MenuBackground,
    ) -> Option<MenuCommand> {
        self.note_pressed_device(inputs);
        if self.is_rebinding() {
            return self.poll_rebind(inputs, elapsed);
        }
        let goes_back = inputs.frame_input()[InputAction::MenuBack].presses > 0;
        let opens = match background {
            MenuBackground::Title => is_any_key_pressed(inputs),
            MenuBackground::Card => goes_back,
            MenuBackground::Play => false,
        };
        if self.is_open() && goes_back {
            self.open.pop();
            self.sound = Some(MenuSound::Back);
        } else if (opens && !self.is_open()) || inputs.frame_input()[InputAction::Menu].presses > 0 {
            self.toggle();
        } else if self.is_open() {
            return self.handle_page_input(config, inputs, elapsed);
        } else {
            return None;
        }
        self.is_stale = true;
        self.has_changed = true;
        None
    }

    /// Remembers whether this frame's press, if there is one, was on a gamepad.
    fn note_pressed_device(&mut self, inputs: &InputDevices) {
        let Some(is_on_pad) = inputs.pressed_name().map(InputName::is_pad) else { return };
        if is_on_pad != self.is_on_pad {
            self.is_on_pad = is_on_pad;
            self.is_stale = true;
        }
    }

    /// Closes all the pages, or opens the top page if none is open.
    fn toggle(&mut self) {
        if self.is_open() {
            self.sound = Some(MenuSound::Back);
            self.close();
        } else {
            self.sound = Some(MenuSound::Select);
            self.open_top();
        }
    }

    fn handle_page_input(
        &mut self,
        config: &Config,
        inputs: &mut InputDevices,
        elapsed: Duration,
    ) -> Option<MenuCommand> {
        let input = inputs.frame_input();
        let selected_before = self.view.selected();
        let request = self.navigate(input, elapsed);
        self.sound = match request {
            Some(RowRequest::Choose) if matches!(self.items.get(self.view.selected()), Some(MenuItem::Back)) => {
                Some(MenuSound::Back)
            }
            Some(RowRequest::Choose) => Some(MenuSound::Select),
            Some(RowRequest::Adjust(_)) => Some(MenuSound::Move),
            _ => (self.view.selected() != selected_before).then_some(MenuSound::Move),
        };
        self.open.last_mut()?.selected = Some(self.view.selected());
        let is_cleared = input[InputAction::MenuClear].presses > 0;
        self.activate_row(request, is_cleared, config, inputs)
    }

    fn navigate(&mut self, input: &FrameInput, elapsed: Duration) -> Option<RowRequest> {
        let select = input[InputAction::MenuSelect];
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
        if request.is_some() || select.presses == 0 {
            return request;
        }
        self.view.handle_input(if select.clicks > 0 { MenuInput::Click } else { MenuInput::Select })
    }

    fn activate_row(
        &mut self,
        request: Option<RowRequest>,
        is_cleared: bool,
        config: &Config,
        inputs: &mut InputDevices,
    ) -> Option<MenuCommand> {
        let change = |change: ConfigChange| Some(MenuCommand::ChangeConfig { changes: vec![change], message: None });
        match (self.items.get(self.view.selected())?, request) {
            (MenuItem::Action(action), _) if is_cleared => return rebinding::clear(action, inputs),
            (_, None) | (MenuItem::Nothing, _) => return None,
            (MenuItem::Setting { owner, control, value }, Some(request)) => {
                let wanted = control.adjusted(value, request);
                return if wanted == *value { None } else { change(owner.change_to(wanted)) };
            }
            (MenuItem::Plugin { name, is_from_command_line: true, .. }, _) => {
                return Some(MenuCommand::TogglePlugin { name: name.clone() });
            }
            (MenuItem::Plugin { name, is_on, .. }, _) => {
                return change(ConfigChange::EnablePlugin(name.clone(), !is_on));
            }
            (MenuItem::Quit, _) => return Some(MenuCommand::Quit),
            (MenuItem::Credits, _) => return Some(MenuCommand::ShowCredits),
            (MenuItem::TitleScreen, _) => return Some(MenuCommand::ReturnToTitle),
            (MenuItem::SaveAndQuit, _) => return Some(MenuCommand::SaveAndQuit),
            (MenuItem::NewGame { skill, map }, _) => {
                return Some(MenuCommand::NewGame { skill: skill.clone(), map: map.clone() });
            }
            (MenuItem::OpenFiles(paths), _) => return Some(MenuCommand::OpenFiles(paths.clone())),
            (MenuItem::Save(slot), _) => return Some(MenuCommand::Save { slot: *slot }),
            (MenuItem::Load(path), _) => return Some(MenuCommand::Load(path.clone())),

            (MenuItem::Reset, _) => {
                self.open.pop();
                return Some(rebinding::reset(config));
            }
            (MenuItem::Open(screen), _) => self.open.push(OpenPage::new(*screen)),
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

/// Whether a key or button was pressed in this frame, and none of the [`SHORTCUTS`] was used.
fn is_any_key_pressed(inputs: &InputDevices) -> bool {
    let is_shortcut = SHORTCUTS.into_iter().any(|action| inputs.frame_input()[action].presses > 0);
    !is_shortcut && inputs.pressed_name().is_some_and(|name| !name.is_axis())
}

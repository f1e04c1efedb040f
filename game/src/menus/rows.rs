//! What the menus' pages are made of: rows, what each row stands for, and the facts that rows are built from.

use std::path::PathBuf;

use formats::Library;
use pilaster_api::Palette;
use pilaster_api::host::Value;
use plugin_host::Plugins;
use session::save::{SaveDirectory, Summary};
use ui::menu::{MenuRow, RowWidget};
use world::Rules;

use super::values::SettingControl;
use crate::input::devices::InputDevices;
use crate::settings::{Config, ConfigChange, SettingKey};

/// The pages under Options that only list settings: each one's title, and its section of the config.
pub const SETTINGS_PAGES: [(&str, &str); 7] = [
    ("Video", "video"),
    ("Sound", "audio"),
    ("HUD", "hud"),
    ("Automap", "automap"),
    ("Accessibility", "comfort"),
    ("Mouse", "mouse"),
    ("Pad and joystick", "pad"),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MenuScreen {
    /// The pause menu, or the main menu on the title screen.
    Top,
    Chapters,
    /// The skill menu, with the index of the chapter at which the game will start.
    Skills(Option<usize>),
    Games,
    Save,
    /// Asks before the save in that slot is replaced.
    Replace(u32),
    Load,
    Options,
    /// The settings of one of [`SETTINGS_PAGES`].
    Settings(usize),
    Controls,
    Reset,
    Plugins,
    /// Asks before unsaved progress is dropped.
    Quit,
}

/// The action or setting that a menu row stands for.
pub enum MenuItem {
    Nothing,
    Open(MenuScreen),
    Back,
    Credits,
    TitleScreen,
    SaveAndQuit,
    Quit,
    NewGame {
        skill: String,
        /// `None` means the first map.
        map: Option<String>,
    },
    OpenFiles(Vec<PathBuf>),
    Save(u32),
    Load(PathBuf),
    Setting {
        owner: SettingOwner,
        control: SettingControl,
        value: Value,
    },
    Action(String),
    Reset,
    Plugin {
        name: String,
        is_on: bool,
        is_from_command_line: bool,
    },
}

/// Which key of the config a row changes.
pub enum SettingOwner {
    Game(&'static SettingKey),
    Plugin { plugin: String, key: String },
}

impl SettingOwner {
    pub fn change_to(&self, value: Value) -> ConfigChange {
        match self {
            Self::Game(key) => ConfigChange::Set(key, value),
            Self::Plugin { plugin, key } => {
                ConfigChange::SetPluginSetting { plugin: plugin.clone(), key: key.clone(), value }
            }
        }
    }
}

pub struct MenuContext<'a> {
    pub config: &'a Config,
    pub inputs: &'a InputDevices,
    pub plugins: &'a Plugins,
    pub is_on_pad: bool,
    pub is_at_title: bool,
    /// Whether the player can leave for a title screen, and lose nothing.
    pub may_return_to_title: bool,
    pub palette: &'a Palette,
    pub rules: &'a Rules,
    pub library: &'a Library,
    pub saves: Option<&'a SaveDirectory>,
    /// Whether the gameplay plugins that a save needs are loaded.
    pub has_gameplay_for: &'a dyn Fn(&Summary) -> bool,
    pub may_save_in_slot: bool,
    pub has_gameplay_fault: bool,
    pub has_unsaved_progress: bool,
}

/// A row as it is drawn, with what it stands for.
pub struct PageRow {
    pub shown: MenuRow,
    pub item: MenuItem,
}

pub fn row(label: &str, widget: RowWidget, hint: &str, item: MenuItem) -> PageRow {
    let shown = MenuRow { label: label.to_owned(), widget, hint: hint.to_owned(), picture: None, label_picture: None };
    PageRow { shown, item }
}

pub fn button(label: &str, item: MenuItem) -> PageRow {
    hinted_button(label, "", item)
}

pub fn hinted_button(label: &str, hint: &str, item: MenuItem) -> PageRow {
    row(label, RowWidget::Button, hint, item)
}

pub fn submenu(label: &str, screen: MenuScreen) -> PageRow {
    button(label, MenuItem::Open(screen))
}

pub fn heading(label: &str) -> PageRow {
    row(label, RowWidget::Heading, "", MenuItem::Nothing)
}

pub fn setting_row(label: &str, hint: &str, owner: SettingOwner, control: SettingControl, value: &Value) -> PageRow {
    row(label, control.widget(value), hint, MenuItem::Setting { owner, control, value: value.clone() })
}

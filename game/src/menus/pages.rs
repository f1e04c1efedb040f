//! Builds the rows of each menu page.

use std::path::PathBuf;

use formats::{Library, fold_name};
use plugin_host::{PluginConfig, PluginFolders, Plugins, same_name};
use session::save::{ListedSave, SLOTS, SaveDirectory};
use ui::menu::{MenuPage, MenuRow, RowWidget};
use world::Rules;
use world::rules::Chapter;

use super::values;
use crate::input::bindings::ActionBinding;
use crate::input::devices::InputDevices;
use crate::input::names::InputName;
use crate::installed_games;
use crate::settings::actions::{ActionGroup, InputAction};
use crate::settings::{Config, KEYS, SettingKey, SettingKind};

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
    Setting(&'static SettingKey),
    Action(String),
    Reset,
    Plugin {
        name: String,
        is_on: bool,
        is_from_command_line: bool,
    },
}

pub struct MenuContext<'a> {
    pub config: &'a Config,
    pub inputs: &'a InputDevices,
    pub plugins: &'a Plugins,
    pub is_on_pad: bool,
    pub is_at_title: bool,
    pub rules: &'a Rules,
    pub library: &'a Library,
    pub saves: Option<&'a SaveDirectory>,
    pub may_save: bool,
    pub has_unsaved_progress: bool,
}

/// A row as it is drawn, with what it stands for.
struct PageRow {
    shown: MenuRow,
    item: MenuItem,
}

fn row(label: &str, widget: RowWidget, hint: &str, item: MenuItem) -> PageRow {
    let shown = MenuRow { label: label.to_owned(), widget, hint: hint.to_owned() };
    PageRow { shown, item }
}

fn button(label: &str, item: MenuItem) -> PageRow {
    hinted_button(label, "", item)
}

fn hinted_button(label: &str, hint: &str, item: MenuItem) -> PageRow {
    row(label, RowWidget::Button, hint, item)
}

fn submenu(label: &str, screen: MenuScreen) -> PageRow {
    button(label, MenuItem::Open(screen))
}

fn heading(label: &str) -> PageRow {
    row(label, RowWidget::Heading, "", MenuItem::Nothing)
}

/// Returns a page, and the item that each of its rows stands for.
pub fn build(screen: MenuScreen, context: &MenuContext<'_>) -> (MenuPage, Vec<MenuItem>) {
    let (title, mut rows) = match screen {
        MenuScreen::Top if context.is_at_title => ("Menu", context.top()),
        MenuScreen::Top => ("Paused", context.top()),
        MenuScreen::Chapters => ("New game", context.chapter_choices()),
        MenuScreen::Skills(chapter) => ("New game", context.skills(chapter)),
        MenuScreen::Games => ("Games", games()),
        MenuScreen::Save => ("Save", context.slots()),
        MenuScreen::Load => ("Load", context.saved_games()),
        MenuScreen::Replace(slot) => ("Replace this save?", context.replace_choices(slot)),
        MenuScreen::Quit => ("Quit?", context.quit_choices()),
        MenuScreen::Options => ("Options", context.options()),
        MenuScreen::Controls => ("Controls", context.controls()),
        MenuScreen::Reset => ("Reset all?", reset_choices()),
        MenuScreen::Plugins => ("Plugins", context.plugins()),
    };
    let has_own_way_back =
        matches!(screen, MenuScreen::Top | MenuScreen::Reset | MenuScreen::Replace(_) | MenuScreen::Quit);
    if !has_own_way_back {
        rows.push(button("Back", MenuItem::Back));
    }
    let (rows, items) = rows.into_iter().map(|row| (row.shown, row.item)).unzip();
    let page = MenuPage { title: title.to_owned(), rows, footer: context.footer(screen) };
    (page, items)
}

fn games() -> Vec<PageRow> {
    let hint = "For more, drop a WAD on the window, or put it in the folder that DOOMWADDIR names.";
    let mut rows = vec![hinted_button("The built-in game", hint, MenuItem::OpenFiles(Vec::new()))];
    for path in installed_games::base_games() {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let hint = path.display().to_string();
        rows.push(hinted_button(&name, &hint, MenuItem::OpenFiles(vec![path])));
    }
    rows
}

fn reset_choices() -> Vec<PageRow> {
    vec![button("Keep my bindings", MenuItem::Back), button("Reset to the preset", MenuItem::Reset)]
}

impl MenuContext<'_> {
    /// Returns the line that names the keys or buttons for a page.
    fn footer(&self, screen: MenuScreen) -> String {
        let mut actions = vec![(InputAction::MenuSelect, "select")];
        if screen == MenuScreen::Controls {
            actions.push((InputAction::MenuClear, "clear"));
        }
        actions.push((InputAction::MenuBack, "back"));

        let mut prompts = Vec::new();
        for (action, verb) in actions {
            if let Some(key) = self.inputs.prompt(action, self.is_on_pad) {
                prompts.push(format!("{key}: {verb}"));
            }
        }
        prompts.join("  ")
    }

    /// Returns the chapters whose first map exists, each with its index.
    fn chapters(&self) -> impl Iterator<Item = (usize, &Chapter)> {
        self.rules.chapters.iter().enumerate().filter(|(_, chapter)| self.library.has_map(&chapter.first_map))
    }

    fn chapter_choices(&self) -> Vec<PageRow> {
        self.chapters().map(|(index, chapter)| submenu(&chapter.title, MenuScreen::Skills(Some(index)))).collect()
    }

    fn skills(&self, chapter: Option<usize>) -> Vec<PageRow> {
        let chapter = chapter.and_then(|index| self.rules.chapters.get(index));
        let map = chapter.map(|chapter| chapter.first_map.clone());
        let mut rows = Vec::new();
        for skill in &self.rules.skills {
            let item = MenuItem::NewGame { skill: skill.name.clone(), map: map.clone() };
            rows.push(button(&skill.title, item));
        }
        rows
    }

    /// Returns the page that "New game" opens. If the first map does not start a chapter, as with maps added
    /// mid-chapter, the chapter menu is skipped.
    fn new_game_screen(&self) -> MenuScreen {
        let first_map = fold_name(self.library.first_map());
        let starts_chapter = self.chapters().any(|(_, chapter)| fold_name(&chapter.first_map) == first_map);
        if starts_chapter && self.chapters().count() > 1 { MenuScreen::Chapters } else { MenuScreen::Skills(None) }
    }

    fn top(&self) -> Vec<PageRow> {
        let mut rows = Vec::new();
        if self.is_at_title {
            rows.push(submenu("New game", self.new_game_screen()));
        } else {
            rows.push(button("Resume", MenuItem::Back));
        }
        if self.saves.is_some() {
            if self.may_save {
                rows.push(submenu("Save", MenuScreen::Save));
            }
            rows.push(submenu("Load", MenuScreen::Load));
        }
        if !self.is_at_title {
            rows.push(submenu("New game", self.new_game_screen()));
        }
        rows.push(submenu("Options", MenuScreen::Options));
        rows.push(submenu("Controls", MenuScreen::Controls));
        rows.push(submenu("Plugins", MenuScreen::Plugins));
        if self.is_at_title {
            rows.push(submenu("Games", MenuScreen::Games));
        }
        let quit = if self.has_unsaved_progress { MenuItem::Open(MenuScreen::Quit) } else { MenuItem::Quit };
        rows.push(button("Quit", quit));
        rows
    }

    fn slots(&self) -> Vec<PageRow> {
        (1..=SLOTS).map(|slot| self.slot_row(slot)).collect()
    }

    fn slot_row(&self, slot: u32) -> PageRow {
        let label = format!("Slot {slot}");
        match self.saves.and_then(|saves| saves.slot_summary(slot)) {
            Some(old) => {
                row(&label, RowWidget::Text(old.title), &old.details, MenuItem::Open(MenuScreen::Replace(slot)))
            }
            None => row(&label, RowWidget::Text("(empty)".into()), "", MenuItem::Save(slot)),
        }
    }

    fn replace_choices(&self, slot: u32) -> Vec<PageRow> {
        let old = self.saves.and_then(|saves| saves.slot_summary(slot));
        let hint = old.map(|old| format!("Slot {slot}: {}. {}", old.title, old.details)).unwrap_or_default();
        vec![hinted_button("Keep it", &hint, MenuItem::Back), hinted_button("Replace it", &hint, MenuItem::Save(slot))]
    }

    fn quit_choices(&self) -> Vec<PageRow> {
        let mut rows = Vec::new();
        if self.saves.is_some() {
            let hint = "Makes an exit save, which Load will list first.";
            rows.push(hinted_button("Save and quit", hint, MenuItem::SaveAndQuit));
        }
        rows.push(button("Keep playing", MenuItem::Back));
        let hint = "All that you have done since your last save is lost.";
        rows.push(hinted_button("Quit without saving", hint, MenuItem::Quit));
        rows
    }

    fn saved_games(&self) -> Vec<PageRow> {
        let saves = self.saves.map(SaveDirectory::list).unwrap_or_default();
        if saves.is_empty() {
            return vec![heading("Nothing has been saved yet")];
        }
        let mut rows = Vec::new();
        for ListedSave { path, label, summary } in saves {
            rows.push(row(&label, RowWidget::Text(summary.title), &summary.details, MenuItem::Load(path)));
        }
        rows
    }

    /// Returns the rows for one section of the config. A path cannot be edited in a menu, so it has no row.
    fn settings(&self, section: &str) -> Vec<PageRow> {
        let mut rows = Vec::new();
        for key in KEYS.iter() {
            if key.section == section && !matches!(key.kind, SettingKind::Path) {
                let widget = values::widget(key, self.config.value(key));
                rows.push(row(key.title, widget, key.hint, MenuItem::Setting(key)));
            }
        }
        rows
    }

    fn options(&self) -> Vec<PageRow> {
        let sections = [
            ("Video", "video"),
            ("Sound", "audio"),
            ("Mouse", "mouse"),
            ("Pad and joystick", "pad"),
            ("Comfort", "comfort"),
        ];
        let mut rows = Vec::new();
        for (title, section) in sections {
            rows.push(heading(title));
            rows.extend(self.settings(section));
        }
        rows
    }

    fn controls(&self) -> Vec<PageRow> {
        let sections: [(&str, &[ActionGroup]); 3] = [
            ("Moving", &[ActionGroup::Move, ActionGroup::Modifier]),
            ("Game and plugins", &[ActionGroup::Play, ActionGroup::Always]),
            ("Menus", &[ActionGroup::Menu]),
        ];
        let mut rows = self.settings("input");
        for (title, groups) in sections {
            rows.push(heading(title));
            let bindings = self.inputs.actions().iter().filter(|binding| groups.contains(&binding.group));
            rows.extend(bindings.map(|binding| self.binding_row(binding)));
        }
        let hint = "Replaces your bindings with those of the preset.";
        rows.push(hinted_button("Reset all", hint, MenuItem::Open(MenuScreen::Reset)));
        rows
    }

    fn binding_row(&self, binding: &ActionBinding) -> PageRow {
        // The inputs on the kind of device that the player is holding come first.
        let mut inputs = Vec::from_iter(&binding.inputs);
        inputs.sort_by_key(|input| InputName::new(input).is_pad() != self.is_on_pad);
        let labels = Vec::from_iter(inputs.iter().map(|input| self.inputs.label(input))).join("  ");
        let text = if labels.is_empty() { "(none)".into() } else { labels.clone() };
        row(&binding.title, RowWidget::Text(text), &labels, MenuItem::Action(binding.name.clone()))
    }

    fn plugins(&self) -> Vec<PageRow> {
        let folders = PluginFolders::new(self.config.folder.as_deref());
        let names = self.plugin_names(&folders);
        if names.is_empty() {
            return vec![heading("None yet: try `pilaster plugin new`")];
        }
        names.iter().map(|name| self.plugin_row(name, &folders)).collect()
    }

    /// Returns the sorted names of the plugins that are on the command line, in the config or installed.
    fn plugin_names(&self, folders: &PluginFolders) -> Vec<String> {
        let mut names = Vec::from_iter(self.plugins.named().map(str::to_owned));
        names.extend(self.config.plugins.iter().map(|table| table.name.clone()));
        names.extend(folders.installed().into_iter().map(|(name, _)| name));
        names.sort_by_key(|name| name.to_lowercase().replace('-', "_"));
        names.dedup_by(|a, b| same_name(a, b));
        names
    }

    fn plugin_row(&self, name: &str, folders: &PluginFolders) -> PageRow {
        let table = self.config.plugins.iter().find(|table| same_name(&table.name, name));
        let is_from_command_line = self.plugins.named().any(|named| same_name(named, name));
        // Only a running plugin has a description.
        let description = self.plugins.description(name);
        let is_on = if is_from_command_line { description.is_some() } else { table.is_some_and(|table| table.enabled) };
        let lacks_library = |table: &PluginConfig| table.find_library(folders).is_err();
        let (state, hint) = match description {
            Some(description) => ("On", description),
            None if !is_from_command_line && table.is_some_and(lacks_library) => (
                if is_on { "On, but not built" } else { "Off, and not built" },
                "Its library was not found. The download has the shipped ones, and `cargo xtask play` builds them.",
            ),
            None if is_on => ("On, but stopped", "It has failed. The log says why."),
            None => ("Off", "A plugin is native code. Turn on only those that you trust."),
        };
        let item = MenuItem::Plugin { name: name.to_owned(), is_on, is_from_command_line };
        row(name, RowWidget::Choice(state.into()), hint, item)
    }
}

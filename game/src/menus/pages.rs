//! Builds the rows of each menu page.

use std::path::PathBuf;

use formats::{Library, fold_name};
use plugin_host::{PluginFolders, Plugins, same_name};
use ui::menu::{MenuPage, MenuRow, RowWidget};
use world::Rules;
use world::rules::Chapter;

use super::values;
use crate::input::bindings::ActionBinding;
use crate::input::devices::InputDevices;
use crate::input::names::InputName;
use crate::installed_games;
use crate::settings::actions::{Action, ActionGroup};
use crate::settings::{Config, KEYS, SettingKey, SettingKind};
use session::save::{ListedSave, SLOTS, SaveDirectory};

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
    /// Starts a new game. The fields are the skill and the map; `None` means the first map.
    NewGame(String, Option<String>),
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

fn row(label: &str, shown: RowWidget, hint: &str, item: MenuItem) -> (MenuRow, MenuItem) {
    (MenuRow { label: label.to_owned(), widget: shown, hint: hint.to_owned() }, item)
}

fn button(label: &str, item: MenuItem) -> (MenuRow, MenuItem) {
    row(label, RowWidget::Button, "", item)
}

fn heading(label: &str) -> (MenuRow, MenuItem) {
    row(label, RowWidget::Heading, "", MenuItem::Nothing)
}

pub fn build(screen: MenuScreen, context: &MenuContext<'_>) -> (MenuPage, Vec<MenuItem>) {
    let (title, mut rows) = match screen {
        MenuScreen::Top => (if context.is_at_title { "Menu" } else { "Paused" }, context.top()),
        MenuScreen::Chapters => {
            let chapter = |(index, chapter): (usize, &Chapter)| {
                button(&chapter.title, MenuItem::Open(MenuScreen::Skills(Some(index))))
            };
            ("New game", context.chapters().map(chapter).collect())
        }
        MenuScreen::Skills(chapter) => ("New game", context.skills(chapter)),
        MenuScreen::Games => ("Games", games()),
        MenuScreen::Save => ("Save", context.slots()),
        MenuScreen::Load => ("Load", context.saved_games()),
        MenuScreen::Replace(slot) => ("Replace this save?", context.replace_choices(slot)),
        MenuScreen::Quit => ("Quit?", context.quit_choices()),
        MenuScreen::Options => ("Options", context.options()),
        MenuScreen::Controls => ("Controls", context.controls()),
        MenuScreen::Reset => (
            "Reset all?",
            vec![button("Keep my bindings", MenuItem::Back), button("Reset to the preset", MenuItem::Reset)],
        ),
        MenuScreen::Plugins => ("Plugins", context.plugins()),
    };
    if !matches!(screen, MenuScreen::Top | MenuScreen::Reset | MenuScreen::Replace(_) | MenuScreen::Quit) {
        rows.push(button("Back", MenuItem::Back));
    }
    let (rows, items) = rows.into_iter().unzip();
    let clear = (screen == MenuScreen::Controls).then_some((Action::MenuClear, "clear"));
    let prompts = [(Action::MenuSelect, "select")].into_iter().chain(clear).chain([(Action::MenuBack, "back")]);
    let prompts =
        Vec::from_iter(prompts.filter_map(|(action, does)| {
            Some(format!("{}: {does}", context.inputs.prompt(action, context.is_on_pad)?))
        }));
    (MenuPage { title: title.to_owned(), rows, footer: prompts.join("  ") }, items)
}

fn games() -> Vec<(MenuRow, MenuItem)> {
    let game = |path: PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        row(&name, RowWidget::Button, &path.display().to_string(), MenuItem::OpenFiles(vec![path]))
    };
    let hint = "For more, drop a WAD on the window, or put it in the folder that DOOMWADDIR names.";
    [row("The built-in game", RowWidget::Button, hint, MenuItem::OpenFiles(Vec::new()))]
        .into_iter()
        .chain(installed_games::base_games().into_iter().map(game))
        .collect()
}

impl MenuContext<'_> {
    /// Returns the chapters whose first map exists, each with its index.
    fn chapters(&self) -> impl Iterator<Item = (usize, &Chapter)> {
        self.rules.chapters.iter().enumerate().filter(|(_, chapter)| self.library.has_map(&chapter.first_map))
    }

    fn skills(&self, chapter: Option<usize>) -> Vec<(MenuRow, MenuItem)> {
        let map = chapter.and_then(|index| self.rules.chapters.get(index)).map(|chapter| &chapter.first_map);
        self.rules
            .skills
            .iter()
            .map(|skill| button(&skill.title, MenuItem::NewGame(skill.name.clone(), map.cloned())))
            .collect()
    }

    fn top(&self) -> Vec<(MenuRow, MenuItem)> {
        let open = |title: &str, screen: MenuScreen| button(title, MenuItem::Open(screen));
        // If the first map does not start a chapter, as with maps added mid-chapter, the chapter menu is skipped.
        let is_first =
            |(_, chapter): (usize, &Chapter)| fold_name(&chapter.first_map) == fold_name(self.library.first_map());
        let first = if self.chapters().count() > 1 && self.chapters().any(is_first) {
            MenuScreen::Chapters
        } else {
            MenuScreen::Skills(None)
        };
        let rows = [
            (!self.is_at_title).then(|| button("Resume", MenuItem::Back)),
            self.is_at_title.then(|| open("New game", first)),
            self.saves.filter(|_| self.may_save).map(|_| open("Save", MenuScreen::Save)),
            self.saves.map(|_| open("Load", MenuScreen::Load)),
            (!self.is_at_title).then(|| open("New game", first)),
        ];
        let settings = [
            open("Options", MenuScreen::Options),
            open("Controls", MenuScreen::Controls),
            open("Plugins", MenuScreen::Plugins),
        ];
        let games = self.is_at_title.then(|| open("Games", MenuScreen::Games));
        let quit =
            if self.has_unsaved_progress { open("Quit", MenuScreen::Quit) } else { button("Quit", MenuItem::Quit) };
        rows.into_iter().flatten().chain(settings).chain(games).chain([quit]).collect()
    }

    fn slots(&self) -> Vec<(MenuRow, MenuItem)> {
        let slot = |number: u32| {
            let label = format!("Slot {number}");
            match self.saves.and_then(|saves| saves.slot_summary(number)) {
                Some(old) => {
                    row(&label, RowWidget::Text(old.title), &old.details, MenuItem::Open(MenuScreen::Replace(number)))
                }
                None => row(&label, RowWidget::Text("(empty)".into()), "", MenuItem::Save(number)),
            }
        };
        (1..=SLOTS).map(slot).collect()
    }

    fn replace_choices(&self, slot: u32) -> Vec<(MenuRow, MenuItem)> {
        let old = self.saves.and_then(|saves| saves.slot_summary(slot));
        let hint = old.map(|old| format!("Slot {slot}: {}. {}", old.title, old.details)).unwrap_or_default();
        vec![
            row("Keep it", RowWidget::Button, &hint, MenuItem::Back),
            row("Replace it", RowWidget::Button, &hint, MenuItem::Save(slot)),
        ]
    }

    fn quit_choices(&self) -> Vec<(MenuRow, MenuItem)> {
        let choice = |label: &str, hint: &str, item: MenuItem| row(label, RowWidget::Button, hint, item);
        let save = choice("Save and quit", "Makes an exit save, which Load will list first.", MenuItem::SaveAndQuit);
        let others = [
            choice("Keep playing", "", MenuItem::Back),
            choice("Quit without saving", "All that you have done since your last save is lost.", MenuItem::Quit),
        ];
        self.saves.map(|_| save).into_iter().chain(others).collect()
    }

    fn saved_games(&self) -> Vec<(MenuRow, MenuItem)> {
        let saves = self.saves.map(SaveDirectory::list).unwrap_or_default();
        let none = saves.is_empty().then(|| heading("Nothing has been saved yet"));
        let save = |ListedSave { path, label, summary }: ListedSave| {
            row(&label, RowWidget::Text(summary.title), &summary.details, MenuItem::Load(path))
        };
        none.into_iter().chain(saves.into_iter().map(save)).collect()
    }

    fn settings(&self, section: &str) -> impl Iterator<Item = (MenuRow, MenuItem)> {
        let keys = KEYS.iter().filter(move |key| key.section == section && !matches!(key.kind, SettingKind::Path));
        keys.map(|key| row(key.title, values::widget(key, self.config.value(key)), key.hint, MenuItem::Setting(key)))
    }

    fn options(&self) -> Vec<(MenuRow, MenuItem)> {
        let sections = [
            ("Video", "video"),
            ("Sound", "audio"),
            ("Mouse", "mouse"),
            ("Pad and joystick", "pad"),
            ("Comfort", "comfort"),
        ];
        sections
            .into_iter()
            .flat_map(|(title, section)| [heading(title)].into_iter().chain(self.settings(section)))
            .collect()
    }

    fn controls(&self) -> Vec<(MenuRow, MenuItem)> {
        let action = |binding: &ActionBinding| {
            let mut inputs = Vec::from_iter(&binding.inputs);
            inputs.sort_by_key(|input| InputName::new(input).is_pad() != self.is_on_pad);
            let labels = Vec::from_iter(inputs.iter().map(|input| self.inputs.label(input))).join("  ");
            row(
                &binding.title,
                RowWidget::Text(if labels.is_empty() { "(none)".into() } else { labels.clone() }),
                &labels,
                MenuItem::Action(binding.name.clone()),
            )
        };
        let mut rows = Vec::from_iter(self.settings("input"));
        let groups: [(&str, &[ActionGroup]); 3] = [
            ("Moving", &[ActionGroup::Move, ActionGroup::Modifier]),
            ("Game and plugins", &[ActionGroup::Play, ActionGroup::Always]),
            ("Menus", &[ActionGroup::Menu]),
        ];
        for (title, groups) in groups {
            rows.push(heading(title));
            rows.extend(self.inputs.actions().iter().filter(|binding| groups.contains(&binding.group)).map(action));
        }
        rows.push(row(
            "Reset all",
            RowWidget::Button,
            "Forgets your bindings, and takes the preset's.",
            MenuItem::Open(MenuScreen::Reset),
        ));
        rows
    }

    fn plugins(&self) -> Vec<(MenuRow, MenuItem)> {
        let folders = PluginFolders::new(self.config.folder.as_deref());
        let configured = self.config.plugins.iter().map(|table| table.name.clone());
        let installed = folders.installed().into_iter().map(|(name, _)| name);
        let mut names = Vec::from_iter(self.plugins.named().map(str::to_owned).chain(configured).chain(installed));
        names.sort_by_key(|name| name.to_lowercase().replace('-', "_"));
        names.dedup_by(|a, b| same_name(a, b));
        let plugin = |name: String| {
            let table = self.config.plugins.iter().find(|table| same_name(&table.name, &name));
            let (is_from_command_line, running) =
                (self.plugins.named().any(|named| same_name(named, &name)), self.plugins.description(&name));
            let is_on = if is_from_command_line { running.is_some() } else { table.is_some_and(|table| table.enabled) };
            let (state, hint) = match running {
                Some(description) => ("On", description),
                None if !is_from_command_line && table.is_some_and(|table| table.find_library(&folders).is_err()) => (
                    if is_on { "On, but not built" } else { "Off, and not built" },
                    "Its library was not found. The download has the shipped ones, and `cargo xtask play` builds them.",
                ),
                None if is_on => ("On, but stopped", "It has failed. The log says why."),
                None => ("Off", "A plugin is native code. Turn on only those that you trust."),
            };
            row(
                &name,
                RowWidget::Choice(state.into()),
                hint,
                MenuItem::Plugin { name: name.clone(), is_on, is_from_command_line },
            )
        };
        let none = names.is_empty().then(|| heading("None yet: try `pilaster plugin new`"));
        none.into_iter().chain(names.into_iter().map(plugin)).collect()
    }
}

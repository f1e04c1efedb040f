//! Builds the rows of each menu page.

use formats::fold_name;
use ui::menu::{MenuPage, PageKind, RowWidget};
use world::rules::Chapter;

use super::rows::{
    MenuContext, MenuItem, MenuScreen, PageRow, SETTINGS_PAGES, SettingOwner, button, heading, hinted_button, row,
    setting_row, submenu,
};
use super::values::SettingControl;
use crate::input::bindings::ActionBinding;
use crate::input::names::InputName;
use crate::settings::actions::{ActionGroup, InputAction};
use crate::settings::{KEYS, SettingKind};
use crate::{installed_games, plugins};

/// Returns a page, and the item that each of its rows stands for.
pub fn build(screen: MenuScreen, context: &MenuContext<'_>) -> (MenuPage, Vec<MenuItem>) {
    let game_title = context.library.episode().title.as_deref().unwrap_or_default();
    let (kind, title, mut rows) = match screen {
        MenuScreen::Top if context.is_at_title => (PageKind::Main, game_title, context.main_menu()),
        MenuScreen::Top => (PageKind::Large, "Paused", context.pause_menu()),
        MenuScreen::Chapters => (PageKind::Large, "Choose an episode", context.chapter_choices()),
        MenuScreen::Skills(chapter) => (PageKind::Large, "Choose a skill", context.skills(chapter)),
        MenuScreen::Games => (PageKind::List, "Games", games()),
        MenuScreen::Save => (PageKind::Pictures, "Save", context.slots()),
        MenuScreen::Load => (PageKind::Pictures, "Load", context.saved_games()),
        MenuScreen::Replace(slot) => (PageKind::Pictures, "Replace this save?", context.replace_choices(slot)),
        MenuScreen::Quit => (PageKind::Large, "Quit?", context.quit_choices()),
        MenuScreen::Options => (PageKind::Large, "Options", options()),
        MenuScreen::Settings(page) => (PageKind::List, SETTINGS_PAGES[page].0, context.settings_page(page)),
        MenuScreen::Controls => (PageKind::List, "Controls", context.controls()),
        MenuScreen::Reset => (PageKind::Large, "Reset all?", reset_choices()),
        MenuScreen::Plugins => (PageKind::List, "Plugins", context.plugins()),
    };
    let has_own_way_back =
        matches!(screen, MenuScreen::Top | MenuScreen::Reset | MenuScreen::Replace(_) | MenuScreen::Quit);
    if !has_own_way_back {
        rows.push(button("Back", MenuItem::Back));
    }
    let (rows, items) = rows.into_iter().map(|row| (row.shown, row.item)).unzip();
    let page = MenuPage { kind, title: title.to_owned(), rows, footer: context.footer(screen) };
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

fn options() -> Vec<PageRow> {
    let mut rows = vec![submenu("Controls", MenuScreen::Controls)];
    for (page, (title, _)) in SETTINGS_PAGES.iter().enumerate() {
        rows.push(submenu(title, MenuScreen::Settings(page)));
    }
    rows.push(submenu("Plugins", MenuScreen::Plugins));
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
        let mut rows = Vec::new();
        for (index, chapter) in self.chapters() {
            let mut row = submenu(&chapter.title, MenuScreen::Skills(Some(index)));
            row.shown.label_picture = chapter.picture.clone();
            rows.push(row);
        }
        rows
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

    fn main_menu(&self) -> Vec<PageRow> {
        let mut rows = Vec::from_iter(self.continue_row());
        rows.push(submenu("New game", self.new_game_screen()));
        if self.saves.is_some() {
            rows.push(submenu("Load", MenuScreen::Load));
        }
        rows.push(submenu("Options", MenuScreen::Options));
        if self.config.packed_game.is_none() {
            rows.push(submenu("Games", MenuScreen::Games));
        }
        if self.library.episode().screens.credits.as_ref().is_some_and(|pages| !pages.is_empty()) {
            rows.push(button("Credits", MenuItem::Credits));
        }
        rows.push(button("Quit", MenuItem::Quit));
        rows
    }

    fn pause_menu(&self) -> Vec<PageRow> {
        let mut rows = vec![button("Resume", MenuItem::Back)];
        if self.saves.is_some() {
            if self.may_save_in_slot {
                rows.push(submenu("Save", MenuScreen::Save));
            }
            rows.push(submenu("Load", MenuScreen::Load));
        }
        rows.push(submenu("New game", self.new_game_screen()));
        if self.may_return_to_title {
            let hint = if self.has_unsaved_progress { "Saves first. Continue brings you back here." } else { "" };
            rows.push(hinted_button("Title screen", hint, MenuItem::TitleScreen));
        }
        rows.push(submenu("Options", MenuScreen::Options));
        let quit = if self.has_unsaved_progress { MenuItem::Open(MenuScreen::Quit) } else { MenuItem::Quit };
        rows.push(button("Quit", quit));
        rows
    }

    fn quit_choices(&self) -> Vec<PageRow> {
        if self.has_gameplay_fault {
            let hint = "This game cannot be saved, since a plugin has stopped.";
            return vec![
                hinted_button("Keep playing", hint, MenuItem::Back),
                hinted_button("Quit without saving", hint, MenuItem::Quit),
            ];
        }
        let mut rows = Vec::new();
        if self.saves.is_some() {
            let hint = "Next time, Continue brings you back here.";
            rows.push(hinted_button("Save and quit", hint, MenuItem::SaveAndQuit));
        }
        rows.push(button("Keep playing", MenuItem::Back));
        let hint = "All that you have done since your last save is lost.";
        rows.push(hinted_button("Quit without saving", hint, MenuItem::Quit));
        rows
    }

    /// Returns the rows for one section of the config. A path cannot be edited in a menu, so it has no row.
    fn settings(&self, section: &str) -> Vec<PageRow> {
        let mut rows = Vec::new();
        let renderers = plugins::renderer_names(self.plugins);
        for key in KEYS.iter().filter(|key| key.section == section) {
            if let Some(control) = SettingControl::for_game(key.kind, &renderers) {
                let mut row =
                    setting_row(key.title, key.hint, SettingOwner::Game(key), control, self.config.value(key));
                // A word from the config begins with a capital here, as On and Off do.
                if let (SettingKind::Choice(_), RowWidget::Choice(word)) = (key.kind, &mut row.shown.widget) {
                    word[..1].make_ascii_uppercase();
                }
                rows.push(row);
            }
        }
        rows
    }

    fn settings_page(&self, page: usize) -> Vec<PageRow> {
        let (_, section) = SETTINGS_PAGES[page];
        let mut rows = self.settings(section);
        if section == "comfort" {
            rows.push(heading("Hold or toggle"));
            rows.extend(self.settings("held_actions"));
        }
        rows
    }

    fn controls(&self) -> Vec<PageRow> {
        let sections: [(&str, &[ActionGroup]); 4] = [
            ("Moving", &[ActionGroup::Move, ActionGroup::Modifier]),
            ("Game and plugins", &[ActionGroup::Play, ActionGroup::Always]),
            ("Automap", &[ActionGroup::Automap]),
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
}

//! Builds the rows of each menu page.

use formats::fold_name;
use session::save::{ListedSave, SLOTS, SaveDirectory};
use ui::menu::{MenuPage, RowWidget};
use world::rules::Chapter;

use super::rows::{
    MenuContext, MenuItem, MenuScreen, PageRow, SettingOwner, button, heading, hinted_button, row, setting_row, submenu,
};
use super::values::SettingControl;
use crate::input::bindings::ActionBinding;
use crate::input::names::InputName;
use crate::settings::KEYS;
use crate::settings::actions::{ActionGroup, InputAction};
use crate::{installed_games, plugins};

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
        let renderers = plugins::renderer_names(self.plugins);
        for key in KEYS.iter().filter(|key| key.section == section) {
            if let Some(control) = SettingControl::for_game(key.kind, &renderers) {
                rows.push(setting_row(key.title, key.hint, SettingOwner::Game(key), control, self.config.value(key)));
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

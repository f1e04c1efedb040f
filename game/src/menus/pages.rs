//! What each page holds.

use std::path::PathBuf;

use formats::{Library, fold};
use plugin_host::{Folders, Plugins, same_name};
use ui::menu::{Page, Row, Shown};
use world::Rules;
use world::rules::Chapter;

use super::values;
use crate::actions::{Action, Group};
use crate::bindings::Bound;
use crate::config::{Config, KEYS, Key, Kind};
use crate::doom;
use crate::input_names::InputName;
use crate::inputs::Inputs;
use crate::save::{ListedSave, SLOTS, SaveDirectory};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Screen {
    /// The pause menu, or the title's.
    Top,
    Chapters,
    /// For a game that begins at that chapter.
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

/// What a row stands for.
pub enum Item {
    Nothing,
    Open(Screen),
    Back,
    SaveAndQuit,
    Quit,
    /// At that skill, and in that map if not the first.
    Begin(String, Option<String>),
    Play(Vec<PathBuf>),
    Save(u32),
    Load(PathBuf),
    Setting(&'static Key),
    Action(String),
    Reset,
    Plugin {
        name: String,
        is_on: bool,
        is_named: bool,
    },
}

pub struct Facts<'a> {
    pub config: &'a Config,
    pub inputs: &'a Inputs,
    pub plugins: &'a Plugins,
    pub is_on_pad: bool,
    pub is_at_title: bool,
    pub rules: &'a Rules,
    pub library: &'a Library,
    pub saves: Option<&'a SaveDirectory>,
    pub may_save: bool,
    pub has_unsaved_progress: bool,
}

fn row(label: &str, shown: Shown, hint: &str, item: Item) -> (Row, Item) {
    (Row { label: label.to_owned(), shown, hint: hint.to_owned() }, item)
}

fn button(label: &str, item: Item) -> (Row, Item) {
    row(label, Shown::Button, "", item)
}

fn heading(label: &str) -> (Row, Item) {
    row(label, Shown::Heading, "", Item::Nothing)
}

pub fn build(screen: Screen, facts: &Facts<'_>) -> (Page, Vec<Item>) {
    let (title, mut rows) = match screen {
        Screen::Top => (if facts.is_at_title { "Menu" } else { "Paused" }, facts.top()),
        Screen::Chapters => {
            let chapter =
                |(place, chapter): (usize, &Chapter)| button(&chapter.title, Item::Open(Screen::Skills(Some(place))));
            ("New game", facts.chapters().map(chapter).collect())
        }
        Screen::Skills(chapter) => ("New game", facts.skills(chapter)),
        Screen::Games => ("Games", games()),
        Screen::Save => ("Save", facts.slots()),
        Screen::Load => ("Load", facts.saved_games()),
        Screen::Replace(slot) => ("Replace this save?", facts.replace_choices(slot)),
        Screen::Quit => ("Quit?", facts.quit_choices()),
        Screen::Options => ("Options", facts.options()),
        Screen::Controls => ("Controls", facts.controls()),
        Screen::Reset => {
            ("Reset all?", vec![button("Keep my bindings", Item::Back), button("Reset to the preset", Item::Reset)])
        }
        Screen::Plugins => ("Plugins", facts.plugins()),
    };
    if !matches!(screen, Screen::Top | Screen::Reset | Screen::Replace(_) | Screen::Quit) {
        rows.push(button("Back", Item::Back));
    }
    let (rows, items) = rows.into_iter().unzip();
    let clear = (screen == Screen::Controls).then_some((Action::MenuClear, "clear"));
    let prompts = [(Action::MenuSelect, "select")].into_iter().chain(clear).chain([(Action::MenuBack, "back")]);
    let prompts = Vec::from_iter(
        prompts.filter_map(|(action, does)| Some(format!("{}: {does}", facts.inputs.prompt(action, facts.is_on_pad)?))),
    );
    (Page { title: title.to_owned(), rows, footer: prompts.join("  ") }, items)
}

fn games() -> Vec<(Row, Item)> {
    let game = |path: PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        row(&name, Shown::Button, &path.display().to_string(), Item::Play(vec![path]))
    };
    let hint = "For more, drop a WAD on the window, or put it in the folder that DOOMWADDIR names.";
    [row("The built-in game", Shown::Button, hint, Item::Play(Vec::new()))]
        .into_iter()
        .chain(doom::installed().into_iter().map(game))
        .collect()
}

impl Facts<'_> {
    /// Those whose first maps are there.
    fn chapters(&self) -> impl Iterator<Item = (usize, &Chapter)> {
        self.rules.chapters.iter().enumerate().filter(|(_, chapter)| self.library.has_map(&chapter.first_map))
    }

    fn skills(&self, chapter: Option<usize>) -> Vec<(Row, Item)> {
        let map = chapter.and_then(|place| self.rules.chapters.get(place)).map(|chapter| &chapter.first_map);
        self.rules
            .skills
            .iter()
            .map(|skill| button(&skill.title, Item::Begin(skill.name.clone(), map.cloned())))
            .collect()
    }

    fn top(&self) -> Vec<(Row, Item)> {
        let open = |title: &str, screen: Screen| button(title, Item::Open(screen));
        // Maps that are added in the middle of a chapter are begun at once.
        let is_first = |(_, chapter): (usize, &Chapter)| fold(&chapter.first_map) == fold(self.library.first_map());
        let first = if self.chapters().count() > 1 && self.chapters().any(is_first) {
            Screen::Chapters
        } else {
            Screen::Skills(None)
        };
        let rows = [
            (!self.is_at_title).then(|| button("Resume", Item::Back)),
            self.is_at_title.then(|| open("New game", first)),
            self.saves.filter(|_| self.may_save).map(|_| open("Save", Screen::Save)),
            self.saves.map(|_| open("Load", Screen::Load)),
            (!self.is_at_title).then(|| open("New game", first)),
        ];
        let settings =
            [open("Options", Screen::Options), open("Controls", Screen::Controls), open("Plugins", Screen::Plugins)];
        let games = self.is_at_title.then(|| open("Games", Screen::Games));
        let quit = if self.has_unsaved_progress { open("Quit", Screen::Quit) } else { button("Quit", Item::Quit) };
        rows.into_iter().flatten().chain(settings).chain(games).chain([quit]).collect()
    }

    fn slots(&self) -> Vec<(Row, Item)> {
        let slot = |number: u32| {
            let label = format!("Slot {number}");
            match self.saves.and_then(|saves| saves.slot_summary(number)) {
                Some(old) => row(&label, Shown::Text(old.title), &old.details, Item::Open(Screen::Replace(number))),
                None => row(&label, Shown::Text("(empty)".into()), "", Item::Save(number)),
            }
        };
        (1..=SLOTS).map(slot).collect()
    }

    fn replace_choices(&self, slot: u32) -> Vec<(Row, Item)> {
        let old = self.saves.and_then(|saves| saves.slot_summary(slot));
        let hint = old.map(|old| format!("Slot {slot}: {}. {}", old.title, old.details)).unwrap_or_default();
        vec![
            row("Keep it", Shown::Button, &hint, Item::Back),
            row("Replace it", Shown::Button, &hint, Item::Save(slot)),
        ]
    }

    fn quit_choices(&self) -> Vec<(Row, Item)> {
        let choice = |label: &str, hint: &str, item: Item| row(label, Shown::Button, hint, item);
        let save = choice("Save and quit", "Makes an exit save, which Load will list first.", Item::SaveAndQuit);
        let others = [
            choice("Keep playing", "", Item::Back),
            choice("Quit without saving", "All that you have done since your last save is lost.", Item::Quit),
        ];
        self.saves.map(|_| save).into_iter().chain(others).collect()
    }

    fn saved_games(&self) -> Vec<(Row, Item)> {
        let saves = self.saves.map(SaveDirectory::list).unwrap_or_default();
        let none = saves.is_empty().then(|| heading("Nothing has been saved yet"));
        let save = |ListedSave { path, label, summary }: ListedSave| {
            row(&label, Shown::Text(summary.title), &summary.details, Item::Load(path))
        };
        none.into_iter().chain(saves.into_iter().map(save)).collect()
    }

    fn settings(&self, section: &str) -> impl Iterator<Item = (Row, Item)> {
        let keys = KEYS.iter().filter(move |key| key.section == section && !matches!(key.kind, Kind::Path));
        keys.map(|key| row(key.title, values::shown(key, self.config.value(key)), key.hint, Item::Setting(key)))
    }

    fn options(&self) -> Vec<(Row, Item)> {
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

    fn controls(&self) -> Vec<(Row, Item)> {
        let action = |bound: &Bound| {
            let mut inputs = Vec::from_iter(&bound.inputs);
            inputs.sort_by_key(|input| InputName::new(input).is_pad() != self.is_on_pad);
            let labels = Vec::from_iter(inputs.iter().map(|input| self.inputs.label(input))).join("  ");
            row(
                &bound.title,
                Shown::Text(if labels.is_empty() { "(none)".into() } else { labels.clone() }),
                &labels,
                Item::Action(bound.name.clone()),
            )
        };
        let mut rows = Vec::from_iter(self.settings("input"));
        let groups: [(&str, &[Group]); 3] = [
            ("Moving", &[Group::Move, Group::Modifier]),
            ("Game and plugins", &[Group::Play, Group::Always]),
            ("Menus", &[Group::Menu]),
        ];
        for (title, groups) in groups {
            rows.push(heading(title));
            rows.extend(self.inputs.actions().iter().filter(|bound| groups.contains(&bound.group)).map(action));
        }
        rows.push(row(
            "Reset all",
            Shown::Button,
            "Forgets your bindings, and takes the preset's.",
            Item::Open(Screen::Reset),
        ));
        rows
    }

    fn plugins(&self) -> Vec<(Row, Item)> {
        let folders = Folders::new(self.config.folder.as_deref());
        let configured = self.config.plugins.iter().map(|table| table.name.clone());
        let installed = folders.installed().into_iter().map(|(name, _)| name);
        let mut names = Vec::from_iter(self.plugins.named().map(str::to_owned).chain(configured).chain(installed));
        names.sort_by_key(|name| name.to_lowercase().replace('-', "_"));
        names.dedup_by(|a, b| same_name(a, b));
        let plugin = |name: String| {
            let table = self.config.plugins.iter().find(|table| same_name(&table.name, &name));
            let (is_named, running) =
                (self.plugins.named().any(|named| same_name(named, &name)), self.plugins.description(&name));
            let is_on = if is_named { running.is_some() } else { table.is_some_and(|table| table.enabled) };
            let (state, hint) = match running {
                Some(description) => ("On", description),
                None if !is_named && table.is_some_and(|table| table.find_library(&folders).is_err()) => (
                    if is_on { "On, but not built" } else { "Off, and not built" },
                    "Its library was not found. The download has the shipped ones, and `cargo xtask play` builds them.",
                ),
                None if is_on => ("On, but stopped", "It has failed. The log says why."),
                None => ("Off", "A plugin is native code. Turn on only those that you trust."),
            };
            row(&name, Shown::Choice(state.into()), hint, Item::Plugin { name: name.clone(), is_on, is_named })
        };
        let none = names.is_empty().then(|| heading("None yet: try `pilaster plugin new`"));
        none.into_iter().chain(names.into_iter().map(plugin)).collect()
    }
}

//! What each page holds.

use plugin_host::{Folders, Plugins, same_name};
use ui::menu::{Page, Row, Shown};

use super::values;
use crate::actions::{Action, Group};
use crate::bindings::Bound;
use crate::config::{Config, KEYS, Key};
use crate::input_names::InputName;
use crate::inputs::Inputs;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Screen {
    Pause,
    Options,
    Controls,
    Reset,
    Plugins,
}

/// What a row stands for.
pub enum Item {
    Nothing,
    Open(Screen),
    Back,
    Quit,
    Setting(&'static Key),
    Action(String),
    Reset,
    Plugin { name: String, is_on: bool, is_named: bool },
}

pub struct Facts<'a> {
    pub config: &'a Config,
    pub inputs: &'a Inputs,
    pub plugins: &'a Plugins,
    pub is_on_pad: bool,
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
        Screen::Pause => {
            let pages = [("Options", Screen::Options), ("Controls", Screen::Controls), ("Plugins", Screen::Plugins)];
            let pages = pages.map(|(title, screen)| button(title, Item::Open(screen)));
            (
                "Paused",
                [button("Resume", Item::Back)].into_iter().chain(pages).chain([button("Quit", Item::Quit)]).collect(),
            )
        }
        Screen::Options => ("Options", facts.options()),
        Screen::Controls => ("Controls", facts.controls()),
        Screen::Reset => {
            ("Reset all?", vec![button("Keep my bindings", Item::Back), button("Reset to the preset", Item::Reset)])
        }
        Screen::Plugins => ("Plugins", facts.plugins()),
    };
    if !matches!(screen, Screen::Pause | Screen::Reset) {
        rows.push(button("Back", Item::Back));
    }
    let (rows, items) = rows.into_iter().unzip();
    let clear = (screen == Screen::Controls).then_some((Action::MenuClear, "clear"));
    let prompts = [(Action::MenuSelect, "select")].into_iter().chain(clear).chain([(Action::MenuBack, "back")]);
    let prompts =
        Vec::from_iter(prompts.filter_map(|(action, does)| Some(format!("{}: {does}", facts.prompt(action)?))));
    (Page { title: title.to_owned(), rows, footer: prompts.join("  ") }, items)
}

impl Facts<'_> {
    /// The action's first input on the device in hand.
    fn prompt(&self, action: Action) -> Option<String> {
        let inputs = &self.inputs.actions()[action as usize].inputs;
        let in_hand = inputs.iter().find(|input| InputName::new(input).is_pad() == self.is_on_pad);
        Some(self.inputs.label(in_hand.or(inputs.first())?).replace("Escape", "Esc"))
    }

    fn settings(&self, section: &str) -> impl Iterator<Item = (Row, Item)> {
        let keys = KEYS.iter().filter(move |key| key.section == section && !key.title.is_empty());
        keys.map(|key| row(key.title, values::shown(key, self.config.value(key)), key.hint, Item::Setting(key)))
    }

    fn options(&self) -> Vec<(Row, Item)> {
        let sections = [("Video", "video"), ("Mouse", "mouse"), ("Pad and joystick", "pad"), ("Comfort", "comfort")];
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
                    "Its library was not found. `cargo xtask play` builds the shipped ones.",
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

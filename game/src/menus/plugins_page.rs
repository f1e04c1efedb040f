//! Builds the Plugins page: a row that turns each plugin on or off, and under it the plugin's settings.

use pilaster_api::host::{DeclaredSetting, Value};
use plugin_host::{PluginConfig, PluginFolders, same_name};
use ui::menu::RowWidget;

use super::rows::{MenuContext, MenuItem, PageRow, SettingOwner, heading, row, setting_row};
use super::values::SettingControl;

impl MenuContext<'_> {
    pub(super) fn plugins(&self) -> Vec<PageRow> {
        let folders = PluginFolders::new(self.config.folder.as_deref());
        let names = self.plugin_names(&folders);
        if names.is_empty() {
            return vec![heading("None yet: try `pilaster plugin new`")];
        }
        let mut rows = Vec::new();
        for name in &names {
            rows.push(self.plugin_row(name, &folders));
            if let Some((plugin, declared)) = self.plugins.declared().find(|(own, _)| same_name(own, name)) {
                rows.extend(declared.declared_settings.iter().map(|setting| plugin_setting_row(plugin, setting)));
            }
        }
        rows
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
        let hint = match self.plugins.has_gameplay(name) {
            true => format!("{}. Turning it on or off applies to the next new game.", hint.trim_end_matches('.')),
            false => hint.to_owned(),
        };
        let item = MenuItem::Plugin { name: name.to_owned(), is_on, is_from_command_line };
        row(name, RowWidget::Choice(state.into()), &hint, item)
    }
}

fn plugin_setting_row(plugin: &str, setting: &DeclaredSetting) -> PageRow {
    let DeclaredSetting { key, label, hint, kind, value } = setting;
    let indented = format!("  {label}");
    if let Some(control) = SettingControl::for_plugin(kind) {
        let owner = SettingOwner::Plugin { plugin: plugin.to_owned(), key: key.clone() };
        return setting_row(&indented, hint, owner, control, value);
    }
    let text = match value {
        Value::Text(text) if !text.is_empty() => text,
        _ => "(default)",
    };
    let hint = format!("Set `{key}` in config.toml. {hint}");
    row(&indented, RowWidget::Text(text.to_owned()), hint.trim_end(), MenuItem::Nothing)
}

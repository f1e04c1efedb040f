//! Creates, changes, renames and deletes sector styles. A style may be named in any letter case.

use std::sync::Arc;

use formats::fold_name;
use toml::Value;

use super::model::{EntryId, EntryRole, MapEntry, MapModel, Properties, StyleName};
use super::property_table::property_groups;

/// Whether a style can have a property.
fn is_shareable(key: &str) -> bool {
    let mut properties = property_groups(EntryRole::Defaults).iter().flat_map(|group| group.properties);
    properties.any(|property| property.key == key)
}

impl MapEntry {
    pub fn has_style(&self, style: &str) -> bool {
        self.text("style").is_some_and(|own| fold_name(own) == fold_name(style))
    }
}

impl MapModel {
    pub fn style(&self, name: &str) -> Option<&Properties> {
        self.styles.get(&fold_name(name))
    }

    pub fn sectors_with_style(&self, style: &str) -> Vec<EntryId> {
        self.of_role(EntryRole::Sector).filter(|(_, sector)| sector.has_style(style)).map(|(id, _)| id).collect()
    }

    /// Adds a style, and returns its name. The style takes the properties on which all of `sectors` agree, and they get
    /// the style. They look the same afterwards.
    pub fn create_style(&mut self, sectors: &[EntryId]) -> String {
        let mut names = (1..).map(|count| format!("style-{count}"));
        let name = names.find(|name| !self.styles.contains_key(name)).unwrap_or_default();
        for &id in sectors {
            self.remove_style_from(id);
        }
        let mut entries = sectors.iter().filter_map(|&id| self.get(id));
        let mut shared = entries.next().map(|first| first.properties.clone()).unwrap_or_default();
        shared.retain(|key, _| is_shareable(key));
        for entry in entries {
            shared.retain(|key, value| entry.properties.get(key) == Some(value));
        }
        for &id in sectors {
            self.change(id, |sector| sector.properties.retain(|key, _| !shared.contains_key(key)));
            self.set(id, "style", Some(name.clone().into()));
        }
        Arc::make_mut(&mut self.styles).insert(name.clone(), shared);
        Arc::make_mut(&mut self.style_names).insert(name.clone(), StyleName { written: name.clone(), in_file: None });
        name
    }

    /// Sets a property of a style, or removes it if `value` is `None`.
    pub fn set_in_style(&mut self, style: &str, key: &str, value: Option<Value>) {
        let Some(properties) = Arc::make_mut(&mut self.styles).get_mut(&fold_name(style)) else { return };
        match value {
            Some(value) => drop(properties.insert(key.to_owned(), value)),
            None => {
                properties.remove(key);
                self.fill_missing_textures();
            }
        }
    }

    /// Renames a style, here and in the sectors that have it.
    pub fn rename_style(&mut self, old: &str, new: &str) -> Result<(), String> {
        let new = new.trim();
        let [old_key, new_key] = [old, new].map(fold_name);
        if new.is_empty() {
            return Err("A style needs a name".into());
        }
        if new_key != old_key && self.styles.contains_key(&new_key) {
            return Err(format!("There is already a style \"{new}\"; choose another name"));
        }
        let Some(properties) = Arc::make_mut(&mut self.styles).remove(&old_key) else {
            return Err(format!("There is no style \"{old}\""));
        };
        Arc::make_mut(&mut self.styles).insert(new_key.clone(), properties);
        let names = Arc::make_mut(&mut self.style_names);
        let in_file = names.remove(&old_key).and_then(|name| name.in_file);
        names.insert(new_key, StyleName { written: new.to_owned(), in_file });
        for id in self.sectors_with_style(old) {
            self.set(id, "style", Some(new.into()));
        }
        Ok(())
    }

    /// Deletes a style. Its sectors get its properties as their own.
    pub fn delete_style(&mut self, name: &str) {
        for id in self.sectors_with_style(name) {
            self.remove_style_from(id);
        }
        Arc::make_mut(&mut self.styles).remove(&fold_name(name));
        Arc::make_mut(&mut self.style_names).remove(&fold_name(name));
    }

    /// A copy of a sector that looks the same, and has no style.
    pub fn without_style(&self, sector: &MapEntry) -> MapEntry {
        let mut properties = sector.text("style").and_then(|name| self.style(name)).cloned().unwrap_or_default();
        properties.extend(sector.properties.clone());
        properties.remove("style");
        MapEntry { properties, ..sector.clone() }
    }

    fn remove_style_from(&mut self, id: EntryId) {
        if let Some(plain) = self.get(id).map(|sector| self.without_style(sector)) {
            self.change(id, |sector| *sector = plain);
        }
    }

    /// The properties that a sector sets for itself although its style has them.
    pub fn style_overrides(&self, id: EntryId) -> Vec<String> {
        let Some(sector) = self.get(id) else { return Vec::new() };
        let style = sector.text("style").and_then(|name| self.style(name));
        style
            .into_iter()
            .flat_map(Properties::keys)
            .filter(|key| sector.properties.contains_key(*key))
            .cloned()
            .collect()
    }
}

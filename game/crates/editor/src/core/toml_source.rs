//! A map's original TOML text. Rendering writes a model's changes into that text and leaves the rest as it was.

use std::sync::Arc;

use toml::Value;
use toml_edit::{ArrayOfTables, DocumentMut, InlineTable, Table};
use world::Point;

use super::array_editor::{ArrayEditor, raw_text};
use super::model::{EntryId, EntryRole, MapEntry, MapModel, Properties, StyleName, as_number};
use super::toml_styles::render_styles;
use super::toml_table::{new_table, section_comments, update_table};

const ARRAY_ENTRIES: [(&str, EntryRole); 3] =
    [("sector", EntryRole::Sector), ("wall", EntryRole::Wall), ("thing", EntryRole::Thing)];
const SINGLE_ENTRIES: [(&str, EntryRole, EntryId); 2] =
    [("start", EntryRole::Start, EntryId::START), ("defaults", EntryRole::Defaults, EntryId::DEFAULTS)];

pub struct TomlSource {
    text: String,
    document: DocumentMut,
    pub model: MapModel,
}

impl TomlSource {
    /// Returns `None` if the text does not have the structure of a map. Other errors in the map are allowed.
    pub fn parse(text: &str) -> Option<Self> {
        let mut top = Properties::from_iter(text.parse::<toml::Table>().ok()?);
        let mut model = MapModel::default();
        for (name, role, _) in SINGLE_ENTRIES {
            if let Some(table) = top.remove(name) {
                model.add(parse_entry(role, table)?);
            }
        }
        for (name, role) in ARRAY_ENTRIES {
            let Value::Array(tables) = top.remove(name).unwrap_or(Value::Array(Vec::new())) else { return None };
            for table in tables {
                model.add(parse_entry(role, table)?);
            }
        }
        let styles = top.remove("styles").and_then(|styles| styles.as_table().cloned()).unwrap_or_default();
        for (name, style) in styles {
            let Value::Table(style) = style else { continue };
            let key = formats::fold_name(&name);
            Arc::make_mut(&mut model.styles).insert(key.clone(), Properties::from_iter(style));
            Arc::make_mut(&mut model.style_names).insert(key, StyleName { written: name.clone(), in_file: Some(name) });
        }
        model.add(MapEntry { role: EntryRole::Header, paths: Vec::new(), properties: top });
        Some(Self { text: text.to_owned(), document: text.replace("\r\n", "\n").parse().ok()?, model })
    }

    pub fn render(&self, model: &MapModel) -> String {
        if *model == self.model {
            return self.text.clone();
        }
        let mut document = self.document.clone();
        if let Some(header) = model.get(EntryId::HEADER) {
            update_table(document.as_table_mut(), self.model.get(EntryId::HEADER), header);
        }
        for (name, _, id) in SINGLE_ENTRIES {
            match (model.get(id), document.get_mut(name).and_then(toml_edit::Item::as_table_like_mut)) {
                (None, _) => drop(document.remove(name)),
                (Some(entry), Some(table)) => update_table(table, self.model.get(id), entry),
                (Some(entry), None) if entry.role == EntryRole::Start => {
                    document[name] = new_table::<InlineTable>(entry).into()
                }
                (Some(entry), None) => document[name] = new_table::<Table>(entry).into(),
            }
        }
        render_styles(&mut document, &self.model, model);
        for (name, role) in ARRAY_ENTRIES {
            self.render_list(&mut document, name, role, model);
        }
        let text = document.to_string();
        let text = if self.text.contains("\r\n") { text.replace('\n', "\r\n") } else { text };
        format!("{}{}", formats::text::leading_bom(&self.text), formats::text::strip_bom(&text))
    }

    fn render_list(&self, document: &mut DocumentMut, name: &str, role: EntryRole, model: &MapModel) {
        let mut olds = self.model.of_role(role).map(|(id, old)| (old, model.get(id)));
        let added = model.of_role(role).filter(|&(id, _)| self.model.get(id).is_none()).map(|(_, entry)| entry);

        if let Some(list) = document.get_mut(name).and_then(toml_edit::Item::as_array_mut) {
            let is_multiline = list.iter().any(|entry| raw_text(entry.decor().prefix()).contains('\n'));
            return ArrayEditor::rewrite(list, |editor, old_elements| {
                for (mut element, (old, new)) in old_elements.into_iter().zip(olds) {
                    if let Some((table, new)) = element.value.as_inline_table_mut().zip(new) {
                        update_table(table, Some(old), new);
                    }
                    if new.is_some() { editor.keep(element) } else { editor.leave_out(element, true) }
                }
                for entry in added {
                    editor.add(new_table::<InlineTable>(entry).into(), is_multiline);
                }
            });
        }
        let mut kept_comments = String::new();
        let mut tables = ArrayOfTables::new();
        for mut table in document.get(name).and_then(toml_edit::Item::as_array_of_tables).into_iter().flatten().cloned()
        {
            let own = raw_text(table.decor().prefix()).to_owned();
            let Some((old, Some(new))) = olds.next() else {
                kept_comments += section_comments(&own);
                continue;
            };
            update_table(&mut table, Some(old), new);
            table.decor_mut().set_prefix(std::mem::take(&mut kept_comments) + &own);
            tables.push(table);
        }
        for entry in added {
            tables.push(new_table(entry));
        }
        document.set_trailing(kept_comments + document.trailing().as_str().unwrap_or_default());
        document[name] = tables.into();
    }
}

fn parse_point(value: &Value) -> Option<Point> {
    let [x, y] = value.as_array()?.as_slice() else { return None };
    let units = [as_number(x)?, as_number(y)?];
    units.iter().all(|along| along.abs() <= Point::LIMIT).then(|| Point::from_units(units))
}

fn parse_entry(role: EntryRole, table: Value) -> Option<MapEntry> {
    let Value::Table(table) = table else { return None };
    let mut properties = Properties::from_iter(table);
    let path = |value: &Value| value.as_array()?.iter().map(parse_point).collect::<Option<Vec<_>>>();
    let paths = match role {
        EntryRole::Header | EntryRole::Defaults => Vec::new(),
        EntryRole::Start | EntryRole::Thing => vec![vec![parse_point(&properties.remove("at")?)?]],
        EntryRole::Sector | EntryRole::Wall => {
            let [points, holes] =
                ["points", "holes"].map(|key| properties.remove(key).unwrap_or(Value::Array(Vec::new())));
            [&points].into_iter().chain(holes.as_array()?).map(path).collect::<Option<_>>()?
        }
    };
    Some(MapEntry { role, paths, properties })
}

//! A map's original TOML text. Rendering writes a model's changes into that text and leaves the rest as it was.

use std::collections::BTreeSet;
use std::sync::Arc;

use toml::Value;
use toml_edit::{Array, ArrayOfTables, DocumentMut, InlineTable, Table, TableLike};
use world::Point;

use super::array_editor::{ArrayEditor, raw_text};
use super::model::{EntryId, EntryRole, MapEntry, MapModel, Properties, as_number, number_value};

const ARRAY_ENTRIES: [(&str, EntryRole); 3] =
    [("sector", EntryRole::Sector), ("wall", EntryRole::Wall), ("thing", EntryRole::Thing)];
const SINGLE_ENTRIES: [(&str, EntryRole, EntryId); 2] =
    [("start", EntryRole::Start, EntryId::START), ("defaults", EntryRole::Defaults, EntryId::DEFAULTS)];
const POINTS_PER_LINE: usize = 6;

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
        model.styles = Arc::new(
            styles
                .into_iter()
                .filter_map(|(name, style)| {
                    Some((formats::fold_name(&name), parse_entry(EntryRole::Defaults, style)?.properties))
                })
                .collect(),
        );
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
        // Section comments from above deleted entries. These comments describe more than one entry, so they are kept.
        let mut section_comments = String::new();
        let mut tables = ArrayOfTables::new();
        for mut table in document.get(name).and_then(toml_edit::Item::as_array_of_tables).into_iter().flatten().cloned()
        {
            let own = raw_text(table.decor().prefix()).to_owned();
            let Some((old, Some(new))) = olds.next() else {
                if let Some((above, _)) = own.rsplit_once("\n\n")
                    && above.contains('#')
                {
                    section_comments += &own[..=above.len()];
                }
                continue;
            };
            update_table(&mut table, Some(old), new);
            table.decor_mut().set_prefix(std::mem::take(&mut section_comments) + &own);
            tables.push(table);
        }
        for entry in added {
            tables.push(new_table(entry));
        }
        document.set_trailing(section_comments + document.trailing().as_str().unwrap_or_default());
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

fn new_table<NewTable: TableLike + Default>(entry: &MapEntry) -> NewTable {
    let mut table = NewTable::default();
    update_table(&mut table, None, entry);
    table
}

/// Writes a point with the fewest decimals that read back as the same point.
fn point_to_toml(point: Point) -> toml_edit::Value {
    let shortest = |units: f64| {
        let rounded = [1.0, 10.0, 100.0, 1000.0].map(|scale| (units * scale).round() / scale);
        let same = rounded.into_iter().find(|&short| Point::from_units([short; 2]) == Point::from_units([units; 2]));
        to_edit_value(&number_value(same.unwrap_or(units)))
    };
    Array::from_iter(point.units().map(shortest)).into()
}

fn to_edit_value(plain: &Value) -> toml_edit::Value {
    match plain {
        // A string that contains a line break is escaped. Otherwise it would be written over several lines, and a text
        // editor might change the line endings.
        Value::String(text) if text.contains(['\n', '\r']) => {
            let escaped: String = text.chars().map(|letter| format!("\\U{:08X}", u32::from(letter))).collect();
            format!("\"{escaped}\"").parse().unwrap_or_else(|_| text.into())
        }
        _ => plain.to_string().parse().unwrap_or_else(|_| plain.to_string().into()),
    }
}

fn path_to_toml(points: &[Point]) -> toml_edit::Value {
    let mut list = Array::from_iter(points.iter().copied().map(point_to_toml));
    if points.len() > POINTS_PER_LINE {
        for first in list.iter_mut().step_by(POINTS_PER_LINE) {
            first.decor_mut().set_prefix("\n  ");
        }
        list.set_trailing_comma(true);
        list.set_trailing("\n");
    }
    list.into()
}

/// Replaces a value, and keeps the whitespace and comments around the old one.
fn replace(old: &mut toml_edit::Value, mut new: toml_edit::Value) {
    *new.decor_mut() = old.decor().clone();
    *old = new;
}

fn set_or_remove(table: &mut dyn TableLike, key: &str, new: Option<toml_edit::Value>) {
    match (table.get_mut(key).and_then(toml_edit::Item::as_value_mut), new) {
        (Some(old), Some(new)) => replace(old, new),
        (None, Some(new)) => {
            // The space before the closing brace of `{ a = 1 }` belongs to the last value.
            let last = table.iter_mut().last().and_then(|(_, last)| last.as_value_mut());
            if let Some(last) = last.filter(|last| raw_text(last.decor().suffix()) == " ") {
                last.decor_mut().set_suffix("");
            }
            table.insert(key, new.into());
        }
        (_, None) => drop(table.remove(key)),
    }
}

/// Updates a list of points. An unchanged point keeps its text, and a moved point keeps its position in the list.
fn update_path(list: &mut Array, old: &[Point], new: &[Point]) {
    let old_points = BTreeSet::from_iter(old.iter().copied());
    let new_points = BTreeSet::from_iter(new.iter().copied());
    let mut new = new.iter().copied().peekable();
    ArrayEditor::rewrite(list, |editor, old_elements| {
        for (mut element, &was) in old_elements.into_iter().zip(old) {
            while let Some(added) = new.next_if(|next| new_points.contains(&was) && !old_points.contains(next)) {
                editor.add(point_to_toml(added), false);
            }
            match new.next_if(|next| *next == was || new_points.contains(&was) || !old_points.contains(next)) {
                Some(point) if point == was => editor.keep(element),
                Some(point) => {
                    replace(&mut element.value, point_to_toml(point));
                    editor.keep(element);
                }
                None => editor.leave_out(element, false),
            }
        }
        for point in new {
            editor.add(point_to_toml(point), false);
        }
    });
}

fn update_table(table: &mut dyn TableLike, old: Option<&MapEntry>, new: &MapEntry) {
    let old_paths = old.map_or(&[][..], |old| &old.paths);
    let old_value = |key: &str| old.and_then(|old| old.properties.get(key));
    // A thing is easier to read with its kind written before its position.
    let (first, rest): (Vec<_>, Vec<_>) =
        new.properties.iter().filter(|&(key, own)| old_value(key) != Some(own)).partition(|(key, _)| *key == "kind");
    for (key, own) in first {
        set_or_remove(table, key, Some(to_edit_value(own)));
    }
    if old_paths.first() != new.paths.first() {
        match (new.position(), table.get_mut("points").and_then(toml_edit::Item::as_array_mut)) {
            (Some(at), _) => set_or_remove(table, "at", Some(point_to_toml(at))),
            (None, Some(list)) => update_path(list, &old_paths[0], &new.paths[0]),
            (None, None) => set_or_remove(table, "points", Some(path_to_toml(&new.paths[0]))),
        }
    }
    let [old_holes, holes] = [old_paths, &new.paths].map(|paths| paths.get(1..).unwrap_or_default());
    match table.get_mut("holes").and_then(toml_edit::Item::as_array_mut) {
        _ if old_holes == holes => {}
        Some(lists) if old_holes.len() == holes.len() => {
            let lists = lists.iter_mut().filter_map(toml_edit::Value::as_array_mut);
            for (list, (old, new)) in lists.zip(old_holes.iter().zip(holes)) {
                update_path(list, old, new);
            }
        }
        _ => set_or_remove(
            table,
            "holes",
            (!holes.is_empty()).then(|| Array::from_iter(holes.iter().map(|hole| path_to_toml(hole))).into()),
        ),
    }
    for (key, own) in rest {
        set_or_remove(table, key, Some(to_edit_value(own)));
    }
    if let Some(old) = old {
        for key in old.properties.keys().filter(|key| !new.properties.contains_key(*key)) {
            set_or_remove(table, key, None);
        }
    }
}

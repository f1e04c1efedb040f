//! Writes one entry's changes into its TOML table, and leaves the rest of the table's text as it was.

use std::collections::BTreeSet;

use toml::Value;
use toml_edit::{Array, TableLike};
use world::Point;

use super::array_editor::{ArrayEditor, raw_text};
use super::model::{MapEntry, number_value};

const POINTS_PER_LINE: usize = 6;

/// The comments above a table that an empty line parts from it. They describe more than that table, so they are kept
/// when it is deleted.
pub fn section_comments(above_table: &str) -> &str {
    match above_table.rsplit_once("\n\n") {
        Some((comments, _)) if comments.contains('#') => &above_table[..=comments.len()],
        _ => "",
    }
}

pub fn new_table<NewTable: TableLike + Default>(entry: &MapEntry) -> NewTable {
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

pub fn update_table(table: &mut dyn TableLike, old: Option<&MapEntry>, new: &MapEntry) {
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

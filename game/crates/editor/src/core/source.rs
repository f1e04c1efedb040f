//! A map's text, and the same text with a plan's changes made in it and nothing else touched.

use std::collections::BTreeSet;
use std::sync::Arc;

use toml::Value;
use toml_edit::{Array, ArrayOfTables, DocumentMut, InlineTable, Table, TableLike};
use world::Point;

use super::plan::{Item, ItemId, Keys, Plan, Role, as_number, number};
use super::rows::{Rows, raw_text};

const LISTS: [(&str, Role); 3] = [("sector", Role::Sector), ("wall", Role::Wall), ("thing", Role::Thing)];
const SINGLES: [(&str, Role, ItemId); 2] =
    [("start", Role::Start, ItemId::START), ("defaults", Role::Defaults, ItemId::DEFAULTS)];
const POINTS_A_LINE: usize = 6;
const MARK: &str = "\u{feff}";

pub struct Source {
    text: String,
    document: DocumentMut,
    pub plan: Plan,
}

impl Source {
    /// `None` unless it has the shape of a map. It may have any other fault.
    pub fn parse(text: &str) -> Option<Self> {
        let (mut top, mut plan) = (Keys::from_iter(text.parse::<toml::Table>().ok()?), Plan::default());
        for (name, role, _) in SINGLES {
            if let Some(table) = top.remove(name) {
                plan.add(item(role, table)?);
            }
        }
        for (name, role) in LISTS {
            let Value::Array(tables) = top.remove(name).unwrap_or(Value::Array(Vec::new())) else { return None };
            for table in tables {
                plan.add(item(role, table)?);
            }
        }
        let styles = top.remove("styles").and_then(|styles| styles.as_table().cloned()).unwrap_or_default();
        plan.styles = Arc::new(
            styles
                .into_iter()
                .filter_map(|(name, style)| Some((formats::fold(&name), item(Role::Defaults, style)?.keys)))
                .collect(),
        );
        plan.add(Item { role: Role::Head, paths: Vec::new(), keys: top });
        Some(Self { text: text.to_owned(), document: text.replace("\r\n", "\n").parse().ok()?, plan })
    }

    pub fn render(&self, plan: &Plan) -> String {
        if *plan == self.plan {
            return self.text.clone();
        }
        let mut document = self.document.clone();
        if let Some(head) = plan.get(ItemId::HEAD) {
            update(document.as_table_mut(), self.plan.get(ItemId::HEAD), head);
        }
        for (name, _, id) in SINGLES {
            match (plan.get(id), document.get_mut(name).and_then(toml_edit::Item::as_table_like_mut)) {
                (None, _) => drop(document.remove(name)),
                (Some(item), Some(table)) => update(table, self.plan.get(id), item),
                (Some(item), None) if item.role == Role::Start => document[name] = written::<InlineTable>(item).into(),
                (Some(item), None) => document[name] = written::<Table>(item).into(),
            }
        }
        LISTS.into_iter().for_each(|(name, role)| self.render_list(&mut document, name, role, plan));
        let text = document.to_string();
        let text = if self.text.contains("\r\n") { text.replace('\n', "\r\n") } else { text };
        if self.text.starts_with(MARK) { format!("{MARK}{}", text.trim_start_matches(MARK)) } else { text }
    }

    fn render_list(&self, document: &mut DocumentMut, name: &str, role: Role, plan: &Plan) {
        let mut olds = self.plan.of_role(role).map(|(id, old)| (old, plan.get(id)));
        let added = plan.of_role(role).filter(|&(id, _)| self.plan.get(id).is_none()).map(|(_, item)| item);

        if let Some(list) = document.get_mut(name).and_then(toml_edit::Item::as_array_mut) {
            let is_tall = list.iter().any(|entry| raw_text(entry.decor().prefix()).contains('\n'));
            return Rows::rewrite(list, |rows, written_rows| {
                for (mut row, (old, new)) in written_rows.into_iter().zip(olds) {
                    if let Some((table, new)) = row.value.as_inline_table_mut().zip(new) {
                        update(table, Some(old), new);
                    }
                    if new.is_some() { rows.keep(row) } else { rows.leave_out(row, true) }
                }
                added.for_each(|item| rows.add(written::<InlineTable>(item).into(), is_tall));
            });
        }
        // Comments that head more than the entry which has gone.
        let mut orphans = String::new();
        let mut tables = ArrayOfTables::new();
        for mut table in document.get(name).and_then(toml_edit::Item::as_array_of_tables).into_iter().flatten().cloned()
        {
            let own = raw_text(table.decor().prefix()).to_owned();
            let Some((old, Some(new))) = olds.next() else {
                orphans += own
                    .rsplit_once("\n\n")
                    .filter(|(above, _)| above.contains('#'))
                    .map_or("", |(above, _)| &own[..=above.len()]);
                continue;
            };
            update(&mut table, Some(old), new);
            table.decor_mut().set_prefix(std::mem::take(&mut orphans) + &own);
            tables.push(table);
        }
        added.for_each(|item| tables.push(written(item)));
        document.set_trailing(orphans + document.trailing().as_str().unwrap_or_default());
        document[name] = tables.into();
    }
}

fn point(value: &Value) -> Option<Point> {
    let [x, y] = value.as_array()?.as_slice() else { return None };
    let units = [as_number(x)?, as_number(y)?];
    units.iter().all(|along| along.abs() <= Point::LIMIT).then(|| Point::from_units(units))
}

fn item(role: Role, table: Value) -> Option<Item> {
    let Value::Table(table) = table else { return None };
    let mut keys = Keys::from_iter(table);
    let path = |value: &Value| value.as_array()?.iter().map(point).collect::<Option<Vec<_>>>();
    let paths = match role {
        Role::Head | Role::Defaults => Vec::new(),
        Role::Start | Role::Thing => vec![vec![point(&keys.remove("at")?)?]],
        Role::Sector | Role::Wall => {
            let [points, holes] = ["points", "holes"].map(|key| keys.remove(key).unwrap_or(Value::Array(Vec::new())));
            [&points].into_iter().chain(holes.as_array()?).map(path).collect::<Option<_>>()?
        }
    };
    Some(Item { role, paths, keys })
}

fn written<Made: TableLike + Default>(item: &Item) -> Made {
    let mut table = Made::default();
    update(&mut table, None, item);
    table
}

/// With the fewest decimals that lead back to the same point.
fn pair(point: Point) -> toml_edit::Value {
    let shortest = |units: f64| {
        let rounded = [1.0, 10.0, 100.0, 1000.0].map(|scale| (units * scale).round() / scale);
        let same = rounded.into_iter().find(|&short| Point::from_units([short; 2]) == Point::from_units([units; 2]));
        value(&number(same.unwrap_or(units)))
    };
    Array::from_iter(point.units().map(shortest)).into()
}

fn value(plain: &Value) -> toml_edit::Value {
    match plain {
        // A string with a line's end in it would be written over several lines, whose ends an editor may change.
        Value::String(text) if text.contains(['\n', '\r']) => {
            format!("\"{}\"", text.chars().map(|letter| format!("\\U{:08X}", u32::from(letter))).collect::<String>())
                .parse()
                .unwrap_or_else(|_| text.into())
        }
        _ => plain.to_string().parse().unwrap_or_else(|_| plain.to_string().into()),
    }
}

fn path(points: &[Point]) -> toml_edit::Value {
    let mut list = Array::from_iter(points.iter().copied().map(pair));
    if points.len() > POINTS_A_LINE {
        list.iter_mut().step_by(POINTS_A_LINE).for_each(|first| first.decor_mut().set_prefix("\n  "));
        list.set_trailing_comma(true);
        list.set_trailing("\n");
    }
    list.into()
}

/// Keeps the space and comments round the old one.
fn replace(old: &mut toml_edit::Value, mut new: toml_edit::Value) {
    *new.decor_mut() = old.decor().clone();
    *old = new;
}

fn put(table: &mut dyn TableLike, key: &str, new: Option<toml_edit::Value>) {
    match (table.get_mut(key).and_then(toml_edit::Item::as_value_mut), new) {
        (Some(old), Some(new)) => replace(old, new),
        (None, Some(new)) => {
            // In `{ a = 1 }`, the space before the brace belongs to the last value.
            let last = table.iter_mut().last().and_then(|(_, last)| last.as_value_mut());
            if let Some(last) = last.filter(|last| raw_text(last.decor().suffix()) == " ") {
                last.decor_mut().set_suffix("");
            }
            table.insert(key, new.into());
        }
        (_, None) => drop(table.remove(key)),
    }
}

/// Each point that is still there stays as it was written, and one that has moved keeps its place.
fn update_path(list: &mut Array, old: &[Point], new: &[Point]) {
    let [were, are] = [old, new].map(|path| BTreeSet::from_iter(path.iter().copied()));
    let mut new = new.iter().copied().peekable();
    Rows::rewrite(list, |rows, written_rows| {
        for (mut row, &was) in written_rows.into_iter().zip(old) {
            while let Some(added) = new.next_if(|next| are.contains(&was) && !were.contains(next)) {
                rows.add(pair(added), false);
            }
            match new.next_if(|next| *next == was || are.contains(&was) || !were.contains(next)) {
                Some(point) if point == was => rows.keep(row),
                Some(point) => {
                    replace(&mut row.value, pair(point));
                    rows.keep(row);
                }
                None => rows.leave_out(row, false),
            }
        }
        new.for_each(|point| rows.add(pair(point), false));
    });
}

fn update(table: &mut dyn TableLike, old: Option<&Item>, new: &Item) {
    let old_paths = old.map_or(&[][..], |old| &old.paths);
    let old_keys = |key: &str| old.and_then(|old| old.keys.get(key));
    // A thing's kind reads best before its place.
    let (first, rest): (Vec<_>, Vec<_>) =
        new.keys.iter().filter(|&(key, own)| old_keys(key) != Some(own)).partition(|(key, _)| *key == "kind");
    first.into_iter().for_each(|(key, own)| put(table, key, Some(value(own))));
    if old_paths.first() != new.paths.first() {
        match (new.place(), table.get_mut("points").and_then(toml_edit::Item::as_array_mut)) {
            (Some(at), _) => put(table, "at", Some(pair(at))),
            (None, Some(list)) => update_path(list, &old_paths[0], &new.paths[0]),
            (None, None) => put(table, "points", Some(path(&new.paths[0]))),
        }
    }
    let [old_holes, holes] = [old_paths, &new.paths].map(|paths| paths.get(1..).unwrap_or_default());
    match table.get_mut("holes").and_then(toml_edit::Item::as_array_mut) {
        _ if old_holes == holes => {}
        Some(lists) if old_holes.len() == holes.len() => {
            let lists = lists.iter_mut().filter_map(toml_edit::Value::as_array_mut);
            lists.zip(old_holes.iter().zip(holes)).for_each(|(list, (old, new))| update_path(list, old, new));
        }
        _ => put(
            table,
            "holes",
            (!holes.is_empty()).then(|| Array::from_iter(holes.iter().map(|hole| path(hole))).into()),
        ),
    }
    rest.into_iter().for_each(|(key, own)| put(table, key, Some(value(own))));
    old.into_iter()
        .flat_map(|old| old.keys.keys())
        .filter(|key| !new.keys.contains_key(*key))
        .for_each(|key| put(table, key, None));
}

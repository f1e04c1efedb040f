//! Copying and pasting.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use formats::fold_name;
use toml::Value;
use world::{Edge, Point};

use super::elements::MapElement;
use super::geometry::{both_ways, pieces};
use super::model::{EntryId, EntryRole, MapEntry, MapModel, as_number, number_value};

/// The entries that stand for the elements on the clipboard, in the order of the file. A line brings every wall that
/// lies on it, and a sector the walls on its outline and its holes. A vertex brings nothing.
pub fn copy(model: &MapModel, elements: &BTreeSet<MapElement>) -> Vec<MapEntry> {
    let is_selected = |id: EntryId| elements.contains(&MapElement::Entry(id));
    let line = |element: &MapElement| if let MapElement::Line(edge) = *element { Some(edge) } else { None };
    let lines = Vec::from_iter(elements.iter().filter_map(line));
    let mut wanted = lines.clone();
    let mut names = BTreeSet::new();
    for (_, sector) in model.of_role(EntryRole::Sector).filter(|&(id, _)| is_selected(id)) {
        wanted.extend(sector.edges());
        names.extend(sector.text("name").map(fold_name));
    }
    // A wall that names its sectors need not lie on their outlines.
    for (_, wall) in model.of_role(EntryRole::Wall) {
        if wall.sector_names().any(|name| names.contains(&fold_name(name))) {
            wanted.extend(wall.edges());
        }
    }
    // Edges that are split at the same corners either have a piece in common, or do not overlap.
    let mut corners = model.vertices();
    corners.extend(lines.iter().flat_map(|line| [line.start, line.end]));
    let wanted = both_ways(wanted.into_iter().flat_map(|edge| pieces(edge, &corners)));

    let mut copies = Vec::new();
    for (id, entry) in model.entries() {
        if is_selected(id) {
            copies.push(entry.clone());
        } else if entry.role == EntryRole::Wall && !wanted.is_empty() {
            copies.extend(wanted_parts(entry, &wanted, &corners));
        }
    }
    let walls = copies.iter().filter(|entry| entry.role == EntryRole::Wall);
    let walled = both_ways(walls.flat_map(MapEntry::edges).flat_map(|edge| pieces(edge, &corners)));
    for line in lines {
        if !pieces(line, &corners).iter().any(|piece| walled.contains(piece)) {
            copies.push(MapEntry::new(EntryRole::Wall, vec![line.start, line.end], []));
        }
    }
    copies
}

/// A wall for each unbroken run of a wall's pieces that are in `wanted`.
fn wanted_parts(wall: &MapEntry, wanted: &HashSet<Edge>, corners: &BTreeSet<Point>) -> Vec<MapEntry> {
    let mut parts = Vec::<MapEntry>::new();
    let mut travelled = 0.0;
    let mut is_in_run = false;
    for edge in wall.edges() {
        for piece in pieces(edge, corners) {
            let is_wanted = wanted.contains(&piece);
            match parts.last_mut() {
                _ if !is_wanted => {}
                Some(part) if is_in_run => {
                    // The copy gets no corner that the wall does not have.
                    if piece.start != edge.start {
                        part.paths[0].pop();
                    }
                    part.paths[0].push(piece.end);
                }
                _ => parts.push(part_of(wall, piece, travelled)),
            }
            is_in_run = is_wanted;
            travelled += piece.length();
        }
    }
    parts
}

/// A wall on `piece`, which starts `distance` along `wall`. The texture on its right side stays where it was.
fn part_of(wall: &MapEntry, piece: Edge, distance: f64) -> MapEntry {
    let mut part = MapEntry { paths: vec![vec![piece.start, piece.end]], ..wall.clone() };
    if distance > 0.0 {
        let number = |key: &str, axis: usize| as_number(wall.properties.get(key)?.get(axis)?);
        let across = number("offset", 0).unwrap_or(0.0) + distance * number("scale", 0).unwrap_or(1.0);
        let offset = [across % Point::LIMIT, number("offset", 1).unwrap_or(0.0)];
        part.properties.insert("offset".into(), Value::Array(offset.map(number_value).into()));
    }
    part
}

/// Adds copies of the entries, offset by `by`. A player start that was copied with other entries does not replace the
/// map's own start.
pub fn paste(model: &mut MapModel, entries: &[MapEntry], by: [f64; 2]) -> BTreeSet<MapElement> {
    let new_names = free_sector_names(model, entries);
    let takes_start = entries.len() == 1 || model.get(EntryId::START).is_none();
    let mut pasted = BTreeSet::new();
    for entry in entries.iter().filter(|entry| entry.role != EntryRole::Start || takes_start) {
        let mut entry = entry.clone();
        for point in entry.paths.iter_mut().flatten() {
            *point = point.moved(by, 1.0);
        }
        rename_sectors(&mut entry, &new_names);
        pasted.insert(MapElement::Entry(model.add(entry)));
    }
    pasted
}

/// A name that the map does not use for each named sector among the entries, by its folded old name.
fn free_sector_names(model: &MapModel, entries: &[MapEntry]) -> BTreeMap<String, String> {
    let in_map = model.of_role(EntryRole::Sector).filter_map(|(_, sector)| sector.text("name"));
    let mut taken = BTreeSet::from_iter(in_map.map(fold_name));
    let mut new_names = BTreeMap::new();
    let sectors = entries.iter().filter(|entry| entry.role == EntryRole::Sector);
    for old in sectors.filter_map(|sector| sector.text("name")) {
        let mut name = old.to_owned();
        let mut count = 1;
        while !taken.insert(fold_name(&name)) {
            count += 1;
            name = format!("{old}-{count}");
        }
        new_names.insert(fold_name(old), name);
    }
    new_names
}

/// Gives a pasted sector its new name, and makes a pasted wall name the pasted sectors. A wall that names a sector that
/// was left behind loses its `sectors`, and so joins whatever it is pasted beside.
fn rename_sectors(entry: &mut MapEntry, new_names: &BTreeMap<String, String>) {
    if !entry.sector_names().all(|name| new_names.contains_key(&fold_name(name))) {
        entry.properties.remove("sectors");
    }
    let key = if entry.role == EntryRole::Sector { "name" } else { "sectors" };
    let names = match entry.properties.get_mut(key) {
        Some(Value::Array(names)) => names.as_mut_slice(),
        Some(name) => std::slice::from_mut(name),
        None => return,
    };
    for name in names {
        if let Some(new) = name.as_str().and_then(|old| new_names.get(&fold_name(old))) {
            *name = new.as_str().into();
        }
    }
}

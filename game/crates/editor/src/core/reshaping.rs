//! Splitting, merging and deleting.

use std::collections::BTreeSet;

use formats::fold_name;
use world::{Edge, Point, signed_area};

use super::built_map::BuiltMap;
use super::elements::{DragSet, MapElement};
use super::geometry::{both_ways, covers, pieces};
use super::line_walls::LineWalls;
use super::loops::outlines_and_holes;
use super::model::{EntryId, EntryRole, MapEntry, MapModel};

/// Inserts a vertex into every edge that passes through the point.
pub fn split(model: &mut MapModel, at: Point) {
    model.insert_vertices(&BTreeSet::from([at]), |_| true);
}

/// Merges vertices into one vertex, touching sectors into the first of them, or walls that meet end to end into one
/// wall.
pub fn merge(
    model: &mut MapModel,
    built: &BuiltMap,
    elements: &BTreeSet<MapElement>,
) -> Result<MapElement, &'static str> {
    let entries = BTreeSet::from_iter(elements.iter().filter_map(|element| element.entry(model)));
    let are_all = |role: EntryRole| {
        entries.len() > 1 && entries.iter().all(|&id| model.get(id).is_some_and(|entry| entry.role == role))
    };
    match elements.first() {
        Some(&MapElement::Vertex(first)) if elements.len() > 1 => {
            *model = DragSet::new(model, elements).moved(|_| first).model;
            Ok(MapElement::Vertex(first))
        }
        _ if are_all(EntryRole::Sector) => merge_sectors(model, built, &entries).map(MapElement::Entry),
        _ if are_all(EntryRole::Wall) => merge_walls(model, &entries).map(MapElement::Entry),
        _ => Err("Select two or more vertices, sectors or walls to merge"),
    }
}

fn merge_sectors(model: &mut MapModel, built: &BuiltMap, sectors: &BTreeSet<EntryId>) -> Result<EntryId, &'static str> {
    let map = &built.reading.map;
    let is_among = |side: &world::Side| sectors.contains(&built.sector_entry(side.sector));
    let bounds = |&(face, side): &(world::FaceId, &world::Side)| {
        is_among(side) && !map.sides(face.other()).is_some_and(|(behind, _)| is_among(behind))
    };
    let [outlines, _] = outlines_and_holes(&Vec::from_iter(map.faces().filter(bounds).map(|(face, _)| map.edge(face))));
    let (Ok([outline]), Some(&first)) = (<[_; 1]>::try_from(outlines), sectors.first()) else {
        return Err("Only sectors that share an edge can be merged");
    };
    // Solid pillars inside the merged sector are kept, whether they were holes in one sector or gaps between sectors.
    let walls = map.lines.iter().filter(|line| line.back.is_none()).map(|line| line.edge);
    let [_, pillars] = outlines_and_holes(&Vec::from_iter(walls));
    let is_own = |pillar: &Vec<Point>| {
        map.lines.iter().any(|line| line.edge == Edge { start: pillar[0], end: pillar[1] } && is_among(&line.front))
            && signed_area(pillar).abs() < signed_area(&outline)
    };
    let paths = Vec::from_iter([outline.clone()].into_iter().chain(pillars.into_iter().filter(is_own)));
    for &id in sectors.iter().skip(1) {
        model.remove(id);
    }
    model.change(first, |entry| entry.paths = paths);
    Ok(first)
}

fn merge_walls(model: &mut MapModel, walls: &BTreeSet<EntryId>) -> Result<EntryId, &'static str> {
    let mut paths = Vec::from_iter(walls.iter().filter_map(|&id| Some(model.get(id)?.paths[0].clone())));
    let mut whole = paths.remove(0);
    while !paths.is_empty() {
        let meets = |path: &Vec<Point>| {
            [path.first(), path.last()].iter().any(|end| [whole.first(), whole.last()].contains(end))
        };
        let mut path =
            paths.remove(paths.iter().position(meets).ok_or("Only walls that meet end to end can be merged")?);
        if path.first() == whole.first() || path.last() == whole.last() {
            path.reverse();
        }
        whole = if path.first() == whole.last() { [whole, path] } else { [path, whole] }.concat();
        whole.dedup();
    }
    let first = *walls.first().ok_or("Select the walls to merge")?;
    for &id in walls.iter().skip(1) {
        model.remove(id);
    }
    model.change(first, |entry| entry.paths[0] = whole);
    Ok(first)
}

/// Deletes elements. Deleting a line removes every wall on it. Deleting an opening that has no wall entry merges its two
/// sectors. Deleting a sector removes the walls that belong to no other.
pub fn delete(model: &mut MapModel, built: &BuiltMap, elements: &BTreeSet<MapElement>) -> Result<(), &'static str> {
    let before = model.clone();
    // Each group is a set of sectors that the deleted openings connect, and is merged into one sector.
    let mut groups = Vec::<BTreeSet<EntryId>>::new();
    model.rewrite_paths(|path, _| {
        let is_deleted = |point: &Point| elements.contains(&MapElement::Vertex(*point));
        path.iter().any(is_deleted).then(|| path.iter().copied().filter(|point| !is_deleted(point)).collect())
    });
    for &element in elements {
        match element {
            MapElement::Vertex(_) => {}
            MapElement::Entry(id) => model.remove(id),
            MapElement::Line(edge) if !LineWalls::new(&before, edge).all.is_empty() => cut_from_walls(model, edge),
            MapElement::Line(edge) => {
                let line = built.reading.map.lines.iter().find(|line| [edge, edge.reversed()].contains(&line.edge));
                let sides = line.and_then(|line| Some([&line.front, line.back.as_ref()?]));
                let mut group =
                    BTreeSet::from_iter(sides.into_iter().flatten().map(|side| built.sector_entry(side.sector)));
                let joined = Vec::from_iter(groups.extract_if(.., |other| !other.is_disjoint(&group)));
                group.extend(joined.into_iter().flatten());
                groups.push(group);
            }
        }
    }
    let sectors = before.of_role(EntryRole::Sector).filter(|&(id, _)| elements.contains(&MapElement::Entry(id)));
    let deleted_sectors = Vec::from_iter(sectors.map(|(_, sector)| sector));
    if !deleted_sectors.is_empty() {
        remove_mentions_of(model, &deleted_sectors);
        remove_walls_of(model, &deleted_sectors, &before.vertices());
    }
    for group in groups.iter().filter(|group| group.len() > 1) {
        if let Err(error) = merge_sectors(model, built, group) {
            *model = before;
            return Err(error);
        }
    }
    if *model == before { Err("A room needs its outer walls; delete a vertex or the sector") } else { Ok(()) }
}

/// Removes the walls that name only deleted sectors. A wall that names another sector too loses its `sectors`.
fn remove_mentions_of(model: &mut MapModel, deleted_sectors: &[&MapEntry]) {
    let names = BTreeSet::from_iter(deleted_sectors.iter().filter_map(|sector| sector.text("name")).map(fold_name));
    let is_deleted = |name: &str| names.contains(&fold_name(name));
    let naming = model.of_role(EntryRole::Wall).filter(|(_, wall)| wall.sector_names().any(is_deleted));
    let naming = Vec::from_iter(naming.map(|(id, wall)| (id, wall.sector_names().all(is_deleted))));
    for (id, names_no_other) in naming {
        if names_no_other {
            model.remove(id);
        } else {
            model.change(id, |wall| _ = wall.properties.remove("sectors"));
        }
    }
}

/// Removes the walls on the deleted sectors' edges, except where another sector has the same edge. `corners` are all
/// the map's corners before the deletion.
fn remove_walls_of(model: &mut MapModel, deleted_sectors: &[&MapEntry], corners: &BTreeSet<Point>) {
    let pieces_of = |entry: &MapEntry| Vec::from_iter(entry.edges().flat_map(|edge| pieces(edge, corners)));
    let still_used = both_ways(model.of_role(EntryRole::Sector).flat_map(|(_, sector)| pieces_of(sector)));
    let outlines = deleted_sectors.iter().flat_map(|sector| pieces_of(sector));
    let unused = both_ways(outlines.filter(|piece| !still_used.contains(piece)));

    // Removing a whole wall is much quicker than cutting it away piece by piece.
    let mut whole_walls = Vec::new();
    let mut parts = Vec::new();
    for (id, wall) in model.of_role(EntryRole::Wall) {
        let (gone, kept): (Vec<Edge>, Vec<Edge>) =
            pieces_of(wall).into_iter().partition(|piece| unused.contains(piece));
        if kept.is_empty() && !gone.is_empty() {
            whole_walls.push(id);
        } else {
            parts.extend(gone);
        }
    }
    for id in whole_walls {
        model.remove(id);
    }
    for part in parts {
        cut_from_walls(model, part);
    }
}

/// Removes `edge` from every wall entry that lies on it.
fn cut_from_walls(model: &mut MapModel, edge: Edge) {
    // The last wall goes first, because cutting a wall can give new ids to the walls over it.
    for id in LineWalls::new(model, edge).all.into_iter().rev() {
        cut_from_wall(model, id, edge);
    }
}

/// Removes `edge` from a wall entry. The rest of the wall, on either side of the edge, is kept.
fn cut_from_wall(model: &mut MapModel, id: EntryId, edge: Edge) {
    let Some(wall) = model.get(id).cloned() else { return };
    let path = &wall.paths[0];
    let own = |index: usize| Edge { start: path[index], end: path[index + 1] };
    let Some(index) = (0..path.len() - 1).find(|&index| covers(own(index), edge)) else {
        return;
    };
    let edge = if own(index).direction().dot(edge.direction()) > 0 { edge } else { edge.reversed() };
    let mut rests = [[&path[..=index], &[edge.start]].concat(), [&[edge.end], &path[index + 1..]].concat()];
    for rest in &mut rests {
        rest.dedup();
    }
    let mut rests = rests.into_iter().filter(|rest| rest.len() > 1);
    match rests.next() {
        Some(rest) => model.change(id, |entry| entry.paths[0] = rest),
        None => model.remove(id),
    }
    for rest in rests {
        let rest = MapEntry { paths: vec![rest], ..wall.clone() };
        // The new entry comes last in the file, so the walls that were over it must move behind it again.
        let is_on_rest = |other: &MapEntry| other.edges().any(|part| rest.edges().any(|own| covers(own, part)));
        let over = model.of_role(EntryRole::Wall).filter(|&(other, entry)| other > id && is_on_rest(entry));
        let over = Vec::from_iter(over.map(|(other, entry)| (other, entry.clone())));
        model.add(rest);
        for (other, entry) in over {
            model.remove(other);
            model.add(entry);
        }
    }
}

//! Splitting, merging, deleting and pasting.

use std::collections::BTreeSet;

use world::{Edge, Point};

use super::geometry::covers;
use super::loops::{area, outlines_and_holes};
use super::parts::{Grip, Part};
use super::plan::{Item, ItemId, Plan, Role};
use super::survey::Survey;

/// Puts a vertex in every edge that the point is on.
pub fn split(plan: &mut Plan, at: Point) {
    plan.pin(&BTreeSet::from([at]), |_| true);
}

/// Vertices become one, sectors that touch become the first of them, and walls that meet end to end become one.
pub fn merge(plan: &mut Plan, survey: &Survey, parts: &BTreeSet<Part>) -> Result<Part, &'static str> {
    let items = BTreeSet::from_iter(parts.iter().filter_map(|part| part.item(plan)));
    let are_all =
        |role: Role| items.len() > 1 && items.iter().all(|&id| plan.get(id).is_some_and(|item| item.role == role));
    match parts.first() {
        Some(&Part::Vertex(first)) if parts.len() > 1 => {
            *plan = Grip::new(plan, parts).moved(|_| first).0;
            Ok(Part::Vertex(first))
        }
        _ if are_all(Role::Sector) => merge_sectors(plan, survey, &items).map(Part::Item),
        _ if are_all(Role::Wall) => merge_walls(plan, &items).map(Part::Item),
        _ => Err("Select two or more vertices, sectors or walls to merge"),
    }
}

fn merge_sectors(plan: &mut Plan, survey: &Survey, sectors: &BTreeSet<ItemId>) -> Result<ItemId, &'static str> {
    let map = &survey.reading.map;
    let is_among = |side: &world::Side| sectors.contains(&survey.item(side.sector));
    let bounds = |&(face, side): &(world::FaceId, &world::Side)| {
        is_among(side) && !map.sides(face.other()).is_some_and(|(behind, _)| is_among(behind))
    };
    let [outlines, _] = outlines_and_holes(&Vec::from_iter(map.faces().filter(bounds).map(|(face, _)| map.edge(face))));
    let (Ok([outline]), Some(&first)) = (<[_; 1]>::try_from(outlines), sectors.first()) else {
        return Err("Only sectors that share an edge can be merged");
    };
    // The solid pillars in them stay, whether they were holes or only gaps between them.
    let walls = map.lines.iter().filter(|line| line.back.is_none()).map(|line| line.edge);
    let [_, pillars] = outlines_and_holes(&Vec::from_iter(walls));
    let is_own = |pillar: &Vec<Point>| {
        map.lines.iter().any(|line| line.edge == Edge { start: pillar[0], end: pillar[1] } && is_among(&line.front))
            && area(pillar).abs() < area(&outline)
    };
    let paths = Vec::from_iter([outline.clone()].into_iter().chain(pillars.into_iter().filter(is_own)));
    sectors.iter().skip(1).for_each(|&id| plan.remove(id));
    plan.change(first, |item| item.paths = paths);
    Ok(first)
}

fn merge_walls(plan: &mut Plan, walls: &BTreeSet<ItemId>) -> Result<ItemId, &'static str> {
    let mut paths = Vec::from_iter(walls.iter().filter_map(|&id| Some(plan.get(id)?.paths[0].clone())));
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
    walls.iter().skip(1).for_each(|&id| plan.remove(id));
    plan.change(first, |item| item.paths[0] = whole);
    Ok(first)
}

/// A line loses its wall entry; or with none, an opening goes and its sectors merge.
pub fn delete(plan: &mut Plan, survey: &Survey, parts: &BTreeSet<Part>) -> Result<(), &'static str> {
    let (before, mut groups) = (plan.clone(), Vec::<BTreeSet<ItemId>>::new());
    plan.reshape(|path, _| {
        let is_doomed = |point: &Point| parts.contains(&Part::Vertex(*point));
        path.iter().any(is_doomed).then(|| path.iter().copied().filter(|point| !is_doomed(point)).collect())
    });
    for &part in parts {
        match part {
            Part::Vertex(_) => {}
            Part::Item(id) => plan.remove(id),
            Part::Line(edge) => match plan.wall_on(edge) {
                Some(id) => cut_from_wall(plan, id, edge),
                None => {
                    let line =
                        survey.reading.map.lines.iter().find(|line| [edge, edge.reversed()].contains(&line.edge));
                    let sides = line.and_then(|line| Some([&line.front, line.back.as_ref()?]));
                    let mut group =
                        BTreeSet::from_iter(sides.into_iter().flatten().map(|side| survey.item(side.sector)));
                    let joined = Vec::from_iter(groups.extract_if(.., |other| !other.is_disjoint(&group)));
                    group.extend(joined.into_iter().flatten());
                    groups.push(group);
                }
            },
        }
    }
    if let Err(fault) =
        groups.iter().filter(|group| group.len() > 1).try_for_each(|group| merge_sectors(plan, survey, group).map(drop))
    {
        *plan = before;
        return Err(fault);
    }
    if *plan == before { Err("A room needs its outer walls; delete a vertex or the sector") } else { Ok(()) }
}

/// What is left at either end stays.
fn cut_from_wall(plan: &mut Plan, id: ItemId, edge: Edge) {
    let Some(wall) = plan.get(id).cloned() else { return };
    let path = &wall.paths[0];
    let own = |place: usize| Edge { start: path[place], end: path[place + 1] };
    let Some(place) = (0..path.len() - 1).find(|&place| covers(own(place), edge)) else {
        return;
    };
    let edge = if own(place).direction().dot(edge.direction()) > 0 { edge } else { edge.reversed() };
    let mut rests = [[&path[..=place], &[edge.start]].concat(), [&[edge.end], &path[place + 1..]].concat()];
    rests.iter_mut().for_each(Vec::dedup);
    let mut rests = rests.into_iter().filter(|rest| rest.len() > 1);
    match rests.next() {
        Some(rest) => plan.change(id, |item| item.paths[0] = rest),
        None => plan.remove(id),
    }
    rests.for_each(|rest| _ = plan.add(Item { paths: vec![rest], ..wall.clone() }));
}

/// A start that was copied with its room does not take the place of the map's.
pub fn paste(plan: &mut Plan, items: &[Item], by: [f64; 2]) -> BTreeSet<Part> {
    let moved = |item: &Item| Item {
        paths: item.paths.iter().map(|path| path.iter().map(|point| point.moved(by, 1.0)).collect()).collect(),
        ..item.clone()
    };
    let takes_start = items.len() == 1 || plan.get(ItemId::START).is_none();
    items
        .iter()
        .filter(|item| item.role != Role::Start || takes_start)
        .map(|item| Part::Item(plan.add(moved(item))))
        .collect()
}

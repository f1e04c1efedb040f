//! Draws lines over a map, and makes a sector from each region that the lines enclose.
//!
//! New and existing lines are split where they meet. Then the loop on each side of each new line is traced. A loop in
//! the void becomes a new room. A loop inside a sector becomes a piece of that sector, with its properties.

use std::collections::{BTreeMap, BTreeSet};
use std::f64::consts::TAU;

use world::{Edge, Point, signed_area};

use super::built_map::BuiltMap;
use super::geometry::{edges, is_slanted, lies_within, points_within};
use super::loops::{EdgeGraph, corners};
use super::model::{EntryId, EntryRole, MapEntry, MapModel, Properties};

/// The properties that a new room copies from the room that it is drawn against.
const COPIED_FROM_NEIGHBOUR: [&str; 7] =
    ["style", "floor", "ceiling", "light", "wall_texture", "floor_texture", "ceiling_texture"];
/// The properties that a sector drawn inside another sector does not copy from the outer one.
const NOT_COPIED_WHEN_NESTED: [&str; 6] = ["name", "secret", "tag", "action", "target", "moves_to"];
const UNREADABLE: &str = "Fix the map's problems first";
const STEP_DEPTH: f64 = 32.0;
const STEP_HEIGHT: f64 = 16.0;
const HEADROOM: f64 = 96.0;

/// A region bounded by a loop that runs along a drawn line.
struct DrawnRegion {
    ring: Vec<Point>,
    /// True if the region is inside the drawn shape, or if the drawn path is not closed.
    is_wanted: bool,
    /// The sectors on the other side of the region's existing edges.
    neighbours: Vec<EntryId>,
}

pub fn rectangle(from: Point, to: Point) -> Vec<Point> {
    vec![from, Point { x: to.x, y: from.y }, to, Point { x: from.x, y: to.y }]
}

/// A regular polygon with its corners on whole map units. If `sides` allows, flat sides face north, south, east and
/// west.
pub fn circle(centre: Point, radius: f64, sides: usize) -> Vec<Point> {
    let corner = |index: usize| {
        let (sine, cosine) = ((index as f64 + 0.5) / sides as f64 * TAU).sin_cos();
        let reach = radius / (TAU / 2.0 / sides as f64).cos();
        centre.moved([cosine, sine].map(|along| (along * reach).round()), 1.0)
    };
    (0..sides).map(corner).collect()
}

/// Fills a rectangle with steps that climb from the corner `from`. The steps climb away from the wall that they lead
/// out of, or else along the longer side. `build` is called again before each step.
pub fn stairs(
    model: &mut MapModel,
    build: impl Fn(&MapModel) -> Option<BuiltMap>,
    from: Point,
    to: Point,
) -> Result<Vec<EntryId>, &'static str> {
    const MAX_STEPS: f64 = 64.0;
    let start = from.units();
    let end = to.units();
    let before = build(model).ok_or(UNREADABLE)?;
    let is_on_a_line = |at: [f64; 2]| {
        let at = Point::from_units(at);
        before
            .grid
            .lines_near(world::Bounds::around(at))
            .any(|line| line.edge.side(at) == 0 && line.edge.distance(at) == 0.0)
    };
    let middle = Edge { start: from, end: to }.at(0.5);
    let starts_on_vertical_line = is_on_a_line([start[0], middle[1]]);
    let starts_on_horizontal_line = is_on_a_line([middle[0], start[1]]);
    let leads_out_of_wall =
        starts_on_vertical_line != starts_on_horizontal_line && before.sector_at(Point::from_units(middle)).is_none();
    let climbs_along_y = if leads_out_of_wall {
        starts_on_horizontal_line
    } else {
        (end[1] - start[1]).abs() > (end[0] - start[0]).abs()
    };
    let axis = usize::from(climbs_along_y);
    let count = ((end[axis] - start[axis]).abs() / STEP_DEPTH).round().clamp(1.0, MAX_STEPS);
    let at = |step: u32, mut side: [f64; 2]| {
        side[axis] = start[axis] + ((end[axis] - start[axis]) * f64::from(step) / count).round();
        Point::from_units(side)
    };
    let mut made = Vec::new();
    let mut base_heights = None;
    for step in 0..count as u32 {
        let built = build(model).ok_or(UNREADABLE)?;
        for id in draw(model, &built, &rectangle(at(step, start), at(step + 1, end)), true)? {
            let [floor, ceiling] = *base_heights.get_or_insert(["floor", "ceiling"].map(|key| model.number(id, key)));
            let rise = STEP_HEIGHT * f64::from(step + 1);
            // Stairs inside a room keep the room's ceiling while there is enough headroom. In a new passage, the
            // ceiling rises with the steps.
            let is_in_a_room =
                built.sector_at(Edge { start: at(step, start), end: at(step + 1, end) }.middle()).is_some();
            if !is_in_a_room || ceiling < floor + rise + HEADROOM {
                model.set_number(id, "ceiling", if is_in_a_room { floor + rise + HEADROOM } else { ceiling + rise });
            }
            model.set_number(id, "floor", floor + rise);
            model.set(
                id,
                "step_texture",
                model.value(id, "step_texture").or(model.value(id, "floor_texture")).cloned(),
            );
            made.push(id);
        }
    }
    Ok(made)
}

/// Draws a path and returns the new sectors. `built` must be built from the current model. If drawing fails, the model
/// is unchanged.
pub fn draw(
    model: &mut MapModel,
    built: &BuiltMap,
    points: &[Point],
    is_closed: bool,
) -> Result<Vec<EntryId>, &'static str> {
    let mut points = points.to_vec();
    if is_closed && signed_area(&points) < 0 {
        points.reverse();
    } else if is_closed && signed_area(&points) == 0 {
        return Err("That shape has no area");
    }
    let drawn = Vec::from_iter(edges(&points, is_closed));
    if drawn.iter().any(|edge| drawn.iter().any(|&other| edge.crossing(other).is_some())) {
        return Err("Those lines cross each other; draw them in order round the edge");
    }
    let map = &built.reading.map;
    let mut junctions = BTreeSet::from_iter(points.iter().copied());
    let mut old_corners = BTreeSet::new();
    for &edge in &drawn {
        for line in built.grid.lines_near(edge.bounds().grown(Point::STEPS_PER_UNIT)) {
            old_corners.extend([line.edge.start, line.edge.end]);
            let touches = |edge: Edge, other: Edge| lies_within(edge, other.start) || lies_within(edge, other.end);
            let crossing = edge.crossing(line.edge).filter(|_| !touches(edge, line.edge) && !touches(line.edge, edge));
            junctions.extend(crossing.map(|along| Point::from_units(edge.at(along.value()))));
        }
    }
    let cut = |edge: Edge, stops: &BTreeSet<Point>| {
        let points = [vec![edge.start], points_within(edge, stops), vec![edge.end]].concat();
        Vec::from_iter(edges(&points, false))
    };
    old_corners.extend(&junctions);
    let drawn = Vec::from_iter(drawn.into_iter().flat_map(|edge| cut(edge, &old_corners)));
    // The sector on the right of each existing directed edge.
    let mut old: BTreeMap<Edge, Option<EntryId>> = BTreeMap::new();
    for line in map.lines.iter().filter(|line| !line.is_self_referencing()) {
        let [front, back] = [Some(&line.front), line.back.as_ref()].map(|side| Some(built.sector_entry(side?.sector)));
        old.extend(cut(line.edge, &junctions).into_iter().flat_map(|edge| [(edge, front), (edge.reversed(), back)]));
    }

    let mut graph =
        EdgeGraph::from_iter(old.keys().copied().chain(drawn.iter().flat_map(|&edge| [edge, edge.reversed()])));
    let mut regions: BTreeMap<Option<EntryId>, Vec<DrawnRegion>> = BTreeMap::new();
    let inner_sides = drawn.iter().map(|&edge| (edge, true));
    let outer_sides = drawn.iter().map(|&edge| (edge, false));
    for (edge, is_inside) in inner_sides.chain(outer_sides) {
        let Some(found) = graph.trace(if is_inside { edge } else { edge.reversed() }) else { continue };
        let owner =
            found.iter().find_map(|edge| old.get(edge).copied()).unwrap_or_else(|| built.sector_at(edge.middle()));
        if owner.is_none() || !found.iter().all(|edge| old.contains_key(edge)) {
            let neighbours = found.iter().filter_map(|edge| *old.get(&edge.reversed())?).collect();
            regions.entry(owner).or_default().push(DrawnRegion {
                ring: corners(&found),
                is_wanted: is_inside || !is_closed,
                neighbours,
            });
        }
    }

    let mut new = model.clone();
    // Only slanted edges need the new vertices. On a horizontal or vertical edge, the map reader finds the junction
    // itself.
    new.insert_vertices(&junctions, is_slanted);
    let mut made = Vec::new();
    for (owner, regions) in regions {
        made.extend(make_sectors(&mut new, owner, regions));
    }
    if made.is_empty() {
        return Err("Those lines enclose no area; end on the first point, or go from one edge to another");
    }
    new.fill_missing_textures();
    *model = new;
    Ok(made)
}

/// Makes sectors from the regions that lie in the sector `owner`, or in the void if `owner` is `None`.
fn make_sectors(model: &mut MapModel, owner: Option<EntryId>, mut regions: Vec<DrawnRegion>) -> Vec<EntryId> {
    let are_nested = regions.iter().any(|region| signed_area(&region.ring) <= 0);
    regions.retain(|region| signed_area(&region.ring) > 0);
    let mut is_split = false;
    if let Some((id, entry)) = owner.filter(|_| !are_nested).and_then(|id| Some((id, model.get(id)?))) {
        let whole = signed_area(&entry.paths[0]).abs();
        // A sector may have several pieces, and another piece may have the same area as the outline.
        let is_in_outline = regions.iter().flat_map(|region| &region.ring).any(|point| entry.paths[0].contains(point));
        let is_cut_right_through = is_in_outline
            && (regions.iter().map(|region| signed_area(&region.ring)).sum::<i128>() - whole).abs() <= whole / 10_000;
        // The original sector keeps one region: the largest of those outside the drawn shape, or else the largest of
        // all.
        regions.sort_by_key(|region| (!region.is_wanted, signed_area(&region.ring)));
        if let Some(kept) = regions.pop().filter(|_| is_cut_right_through) {
            model.change(id, |entry| entry.paths[0] = match_old_ring(kept.ring, &entry.paths[0]));
            is_split = true;
            for region in &mut regions {
                region.is_wanted = true;
            }
        }
    }
    let mut made = Vec::new();
    for DrawnRegion { ring, is_wanted, neighbours } in regions {
        if !is_wanted {
            continue;
        }
        // A neighbour without an action is the better one to copy from.
        let template = neighbours
            .iter()
            .filter_map(|&id| model.get(id))
            .min_by_key(|entry| entry.properties.contains_key("action"));
        let properties = match (owner.and_then(|id| model.get(id)), template) {
            (Some(owner), _) => Properties::from_iter(
                owner
                    .properties
                    .clone()
                    .into_iter()
                    .filter(|(key, _)| is_split || !NOT_COPIED_WHEN_NESTED.contains(&key.as_str())),
            ),
            (None, Some(template)) => {
                let copied = if template.properties.contains_key("action") {
                    &["floor", "light"][..]
                } else {
                    &COPIED_FROM_NEIGHBOUR
                };
                Properties::from_iter(
                    template.properties.clone().into_iter().filter(|(key, _)| copied.contains(&key.as_str())),
                )
            }
            (None, None) => Properties::new(),
        };
        let id = model.add(MapEntry { role: EntryRole::Sector, paths: vec![ring], properties });
        if owner.is_none() && model.number(id, "ceiling") <= model.number(id, "floor") {
            model.set_number(id, "ceiling", model.number(id, "floor") + formats::DEFAULT_CEILING);
        }
        made.push(id);
    }
    made
}

/// Gives a ring the winding of the old ring, and a first point as near to the old one as possible, so that the file's
/// text changes least.
fn match_old_ring(mut ring: Vec<Point>, old: &[Point]) -> Vec<Point> {
    if signed_area(old) < 0 {
        ring.reverse();
    }
    // A horizontal or vertical edge needs no corner at a point where other edges only touch it.
    let all = ring.clone();
    let is_redundant = |index: usize| {
        let [before, own, after] = [all.len() - 1, 0, 1].map(|step| all[(index + step) % all.len()]);
        !old.contains(&own) && ([before.x, after.x] == [own.x; 2] || [before.y, after.y] == [own.y; 2])
    };
    ring = (0..all.len()).filter(|&index| !is_redundant(index)).map(|index| all[index]).collect();
    let first = old.iter().find_map(|point| ring.iter().position(|own| own == point));
    ring.rotate_left(first.unwrap_or(0));
    ring
}

//! Draws lines over a map, and makes a sector of each piece of ground that they close.
//!
//! The new lines and the old are cut where they meet, and the loop on each side of each new line is followed.
//! A loop in the void is a new room. One in a sector is a piece of it, with its keys.

use std::collections::{BTreeMap, BTreeSet};
use std::f64::consts::TAU;

use world::{Edge, Point};

use super::geometry::{edges, is_slanted, lies_within, points_within};
use super::loops::{Web, area, corners};
use super::plan::{Item, ItemId, Keys, Plan, Role};
use super::survey::Survey;

/// What a new room takes from the one that it is drawn against.
const LOOKS: [&str; 7] = ["style", "floor", "ceiling", "light", "wall_texture", "floor_texture", "ceiling_texture"];
/// What a sector that is drawn inside another does not take from it.
const PARTICULARS: [&str; 5] = ["secret", "tag", "action", "target", "moves_to"];
const UNREADABLE: &str = "Mend the map's problems first";
const TREAD: f64 = 32.0;
const RISE: f64 = 16.0;
const HEADROOM: f64 = 96.0;

/// A loop beside a drawn line.
struct Piece {
    ring: Vec<Point>,
    /// It is within what was drawn, or that was not closed.
    is_wanted: bool,
    /// Across its old edges.
    neighbours: Vec<ItemId>,
}

pub fn rectangle(from: Point, to: Point) -> Vec<Point> {
    vec![from, Point { x: to.x, y: from.y }, to, Point { x: from.x, y: to.y }]
}

/// With its corners on whole units, and a flat side to each point of the compass if `sides` allows.
pub fn circle(centre: Point, radius: f64, sides: usize) -> Vec<Point> {
    let corner = |place: usize| {
        let (sine, cosine) = ((place as f64 + 0.5) / sides as f64 * TAU).sin_cos();
        let reach = radius / (TAU / 2.0 / sides as f64).cos();
        centre.moved([cosine, sine].map(|along| (along * reach).round()), 1.0)
    };
    (0..sides).map(corner).collect()
}

/// Steps that fill a rectangle, and climb from `from`: away from the wall that they lead out of, or else along
/// the longer side. `survey` is asked again after each.
pub fn stairs(
    plan: &mut Plan,
    survey: impl Fn(&Plan) -> Option<Survey>,
    from: Point,
    to: Point,
) -> Result<Vec<ItemId>, &'static str> {
    const MOST_STEPS: f64 = 64.0;
    let (start, end) = (from.units(), to.units());
    let before = survey(plan).ok_or(UNREADABLE)?;
    let is_on_a_line = |at: [f64; 2]| {
        let at = Point::from_units(at);
        before
            .grid
            .lines_near(world::Bounds::around(at))
            .any(|line| line.edge.side(at) == 0 && line.edge.distance(at) == 0.0)
    };
    let middle = Edge { start: from, end: to }.at(0.5);
    let axis = match [[start[0], middle[1]], [middle[0], start[1]]].map(is_on_a_line) {
        [west_or_east, south_or_north]
            if west_or_east != south_or_north && before.sector_at(Point::from_units(middle)).is_none() =>
        {
            usize::from(south_or_north)
        }
        _ => usize::from((end[1] - start[1]).abs() > (end[0] - start[0]).abs()),
    };
    let count = ((end[axis] - start[axis]).abs() / TREAD).round().clamp(1.0, MOST_STEPS);
    let at = |step: u32, mut side: [f64; 2]| {
        side[axis] = start[axis] + ((end[axis] - start[axis]) * f64::from(step) / count).round();
        Point::from_units(side)
    };
    let (mut made, mut foot) = (Vec::new(), None);
    for step in 0..count as u32 {
        let survey = survey(plan).ok_or(UNREADABLE)?;
        for id in draw(plan, &survey, &rectangle(at(step, start), at(step + 1, end)), true)? {
            let [floor, ceiling] = *foot.get_or_insert(["floor", "ceiling"].map(|key| plan.amount(id, key)));
            let rise = RISE * f64::from(step + 1);
            // A flight in a room keeps that room's ceiling while there is headroom, and a new passage climbs with it.
            let is_in_a_room =
                survey.sector_at(Edge { start: at(step, start), end: at(step + 1, end) }.middle()).is_some();
            if !is_in_a_room || ceiling < floor + rise + HEADROOM {
                plan.set_amount(id, "ceiling", if is_in_a_room { floor + rise + HEADROOM } else { ceiling + rise });
            }
            plan.set_amount(id, "floor", floor + rise);
            plan.set(id, "step_texture", plan.value(id, "step_texture").or(plan.value(id, "floor_texture")).cloned());
            made.push(id);
        }
    }
    Ok(made)
}

/// Gives the new sectors. `survey` must be of the plan as it is. If it fails, nothing has changed.
pub fn draw(plan: &mut Plan, survey: &Survey, points: &[Point], is_closed: bool) -> Result<Vec<ItemId>, &'static str> {
    let mut points = points.to_vec();
    if is_closed && area(&points) < 0 {
        points.reverse();
    } else if is_closed && area(&points) == 0 {
        return Err("That shape has no area");
    }
    let drawn = Vec::from_iter(edges(&points, is_closed));
    if drawn.iter().any(|edge| drawn.iter().any(|&other| edge.crossing(other).is_some())) {
        return Err("Those lines cross each other; draw them in order round the edge");
    }
    let map = &survey.reading.map;
    let mut meetings = BTreeSet::from_iter(points.iter().copied());
    let mut old_corners = BTreeSet::new();
    for &edge in &drawn {
        for line in survey.grid.lines_near(edge.bounds().grown(Point::STEPS_PER_UNIT)) {
            old_corners.extend([line.edge.start, line.edge.end]);
            let touches = |edge: Edge, other: Edge| lies_within(edge, other.start) || lies_within(edge, other.end);
            let crossing = edge.crossing(line.edge).filter(|_| !touches(edge, line.edge) && !touches(line.edge, edge));
            meetings.extend(crossing.map(|along| Point::from_units(edge.at(along.value()))));
        }
    }
    let cut = |edge: Edge, stops: &BTreeSet<Point>| {
        let points = [vec![edge.start], points_within(edge, stops), vec![edge.end]].concat();
        Vec::from_iter(edges(&points, false))
    };
    old_corners.extend(&meetings);
    let drawn = Vec::from_iter(drawn.into_iter().flat_map(|edge| cut(edge, &old_corners)));
    // By directed edge, the sector on its right.
    let mut old: BTreeMap<Edge, Option<ItemId>> = BTreeMap::new();
    for line in map.lines.iter().filter(|line| !line.is_within_a_sector()) {
        let [front, back] = [Some(&line.front), line.back.as_ref()].map(|side| Some(survey.item(side?.sector)));
        old.extend(cut(line.edge, &meetings).into_iter().flat_map(|edge| [(edge, front), (edge.reversed(), back)]));
    }

    let mut web = Web::from_iter(old.keys().copied().chain(drawn.iter().flat_map(|&edge| [edge, edge.reversed()])));
    let mut pieces: BTreeMap<Option<ItemId>, Vec<Piece>> = BTreeMap::new();
    for (edge, is_inside) in
        [true, false].into_iter().flat_map(|is_inside| drawn.iter().map(move |&edge| (edge, is_inside)))
    {
        let Some(found) = web.follow(if is_inside { edge } else { edge.reversed() }) else { continue };
        let owner =
            found.iter().find_map(|edge| old.get(edge).copied()).unwrap_or_else(|| survey.sector_at(edge.middle()));
        if owner.is_none() || !found.iter().all(|edge| old.contains_key(edge)) {
            let neighbours = found.iter().filter_map(|edge| *old.get(&edge.reversed())?).collect();
            pieces.entry(owner).or_default().push(Piece {
                ring: corners(&found),
                is_wanted: is_inside || !is_closed,
                neighbours,
            });
        }
    }

    let mut new = plan.clone();
    // Where an edge is level or upright, the map's reader finds the meeting by itself.
    new.pin(&meetings, is_slanted);
    let made = Vec::from_iter(pieces.into_iter().flat_map(|(owner, pieces)| settle(&mut new, owner, pieces)));
    if made.is_empty() {
        return Err("Those lines close no ground; end on the first point, or go from one edge to another");
    }
    new.furnish();
    *plan = new;
    Ok(made)
}

/// Makes sectors of one owner's pieces.
fn settle(plan: &mut Plan, owner: Option<ItemId>, mut pieces: Vec<Piece>) -> Vec<ItemId> {
    let has_ground_round_them = pieces.iter().any(|piece| area(&piece.ring) <= 0);
    pieces.retain(|piece| area(&piece.ring) > 0);
    let mut is_split = false;
    if let Some((id, item)) = owner.filter(|_| !has_ground_round_them).and_then(|id| Some((id, plan.get(id)?))) {
        let whole = area(&item.paths[0]).abs();
        let is_cut_right_through =
            (pieces.iter().map(|piece| area(&piece.ring)).sum::<i128>() - whole).abs() <= whole / 10_000;
        // The sector itself keeps one: the largest, and if it can be, one that was not asked for.
        pieces.sort_by_key(|piece| (!piece.is_wanted, area(&piece.ring)));
        if let Some(kept) = pieces.pop().filter(|_| is_cut_right_through) {
            plan.change(id, |item| item.paths[0] = written_like(kept.ring, &item.paths[0]));
            is_split = true;
            pieces.iter_mut().for_each(|piece| piece.is_wanted = true);
        }
    }
    let add = |Piece { ring, neighbours, .. }: Piece| {
        let model =
            neighbours.iter().filter_map(|&id| plan.get(id)).min_by_key(|item| item.keys.contains_key("action"));
        let keys = match (owner.and_then(|id| plan.get(id)), model) {
            (Some(owner), _) => Keys::from_iter(
                owner.keys.clone().into_iter().filter(|(key, _)| is_split || !PARTICULARS.contains(&key.as_str())),
            ),
            (None, Some(model)) => {
                let looks = if model.keys.contains_key("action") { &["floor", "light"][..] } else { &LOOKS };
                Keys::from_iter(model.keys.clone().into_iter().filter(|(key, _)| looks.contains(&key.as_str())))
            }
            (None, None) => Keys::new(),
        };
        let id = plan.add(Item { role: Role::Sector, paths: vec![ring], keys });
        if owner.is_none() && plan.amount(id, "ceiling") <= plan.amount(id, "floor") {
            plan.set_amount(id, "ceiling", plan.amount(id, "floor") + formats::DEFAULT_CEILING);
        }
        id
    };
    pieces.into_iter().filter(|piece| piece.is_wanted).map(add).collect()
}

/// The same way round as the old ring, and from as near its start, so that its text changes least.
fn written_like(mut ring: Vec<Point>, old: &[Point]) -> Vec<Point> {
    if area(old) < 0 {
        ring.reverse();
    }
    // Where others only touch a level or upright edge, it needs no corner.
    let all = ring.clone();
    let is_idle = |place: usize| {
        let [before, own, after] = [all.len() - 1, 0, 1].map(|step| all[(place + step) % all.len()]);
        !old.contains(&own) && ([before.x, after.x] == [own.x; 2] || [before.y, after.y] == [own.y; 2])
    };
    ring = (0..all.len()).filter(|&place| !is_idle(place)).map(|place| all[place]).collect();
    let first = old.iter().find_map(|point| ring.iter().position(|own| own == point));
    ring.rotate_left(first.unwrap_or(0));
    ring
}

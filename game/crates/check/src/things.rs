//! Things that are meant to move, and begin where they cannot.

use std::collections::BTreeMap;

use formats::{Fault, Finding, Origin, Reading};
use sim::HIGHEST_STEP;
use world::rules::{ThingId, ThingRule};
use world::{Bounds, Grid, Line, Point, Rules};

/// In map units. Things that only just touch come apart.
const GRAZE: f64 = 1.0;

struct Body<'a> {
    rule: &'a ThingRule,
    at: Point,
    tiers: [bool; 3],
    /// It is there from the start, and so may be in another's way.
    is_present: bool,
    moves: bool,
    origin: Origin,
}

pub fn stuck(reading @ Reading { map, origins, .. }: &Reading, rules: &Rules, grid: &Grid) -> Vec<Finding> {
    let player = origins.start.map(|origin| Body {
        rule: &rules[ThingId::PLAYER],
        at: map.start.at,
        tiers: [true; 3],
        is_present: true,
        moves: true,
        origin,
    });
    let things = map.things.iter().zip(&origins.things).filter_map(|(thing, &origin)| {
        let rule = &rules[*rules.thing_kinds.get(&thing.kind)?];
        let moves = rule.speed > 0.0 && rule.radius > 0.0;
        let body = Body { rule, at: thing.pose.at, tiers: thing.tiers, is_present: !thing.waits, moves, origin };
        Some(body).filter(|_| moves || rule.is_solid)
    });
    let bodies = Vec::from_iter(player.into_iter().chain(things));

    let widest = bodies.iter().fold(1.0, |widest, body| body.rule.radius.max(widest));
    let cell = |at: Point| at.units().map(|along| (along / (2.0 * widest)).floor() as i32);
    let mut cells: BTreeMap<[i32; 2], Vec<&Body<'_>>> = BTreeMap::new();
    bodies.iter().filter(|body| body.is_present).for_each(|body| cells.entry(cell(body.at)).or_default().push(body));

    let finding = |body: &Body<'_>| {
        let [column, row] = cell(body.at);
        let near = (column - 1..=column + 1).flat_map(|column| cells.range([column, row - 1]..=[column, row + 1]));
        let in_another = || {
            let other = near.flat_map(|(_, others)| others).find(|other| collide(body, other))?;
            Some(format!("in the {} at {}, {}", other.rule.name, other.at, origins.name(other.origin)))
        };
        let cause = in_the_walls(reading, grid, body)?.or_else(in_another)?;
        let message = format!("the {} at {} is stuck {cause}; give it more room", body.rule.name, body.at);
        Some(Finding::warning(Fault::Stuck, body.origin, Some(body.at), message))
    };
    bodies.iter().filter(|body| body.moves).filter_map(finding).collect()
}

fn collide(body: &Body<'_>, other: &Body<'_>) -> bool {
    let share_a_skill = body.tiers.iter().zip(other.tiers).any(|(&own, other)| own && other);
    let overlap = body.at.distance(other.at) < body.rule.radius + other.rule.radius - GRAZE;
    body.is_present && share_a_skill && overlap && other.origin != body.origin && other.rule.hangs.is_none()
}

/// What holds it, if anything does; `None` outside the map, which is another fault.
fn in_the_walls(Reading { map, origins, .. }: &Reading, grid: &Grid, body: &Body<'_>) -> Option<Option<String>> {
    let (sector, Body { rule, at, .. }) = (&map[map.sector_at(grid, body.at)?], body);
    let near = grid.lines_near(Bounds::around(*at).grown(rule.radius as i32 * Point::STEPS_PER_UNIT));
    let is_wall = |line: &Line| {
        let Some(back) = line.back.as_ref().filter(|_| !line.blocking) else { return true };
        let others = [&line.front, back].map(|side| &map[side.sector]);
        others.into_iter().filter(|&other| !std::ptr::eq(other, sector)).any(|other| {
            (other.floor - sector.floor > HIGHEST_STEP && !rule.flies)
                || other.ceiling - other.floor.max(sector.floor) < rule.stature()
        })
    };
    let mut walls = near.filter(|line| is_wall(&map[line.line]));
    if let Some(wall) = walls.find(|wall| wall.edge.distance(*at) < rule.radius - GRAZE) {
        let (name, radius) = (origins.name(origins.lines[wall.line.0 as usize]), rule.radius);
        return Some(Some(format!("in a wall of {name}, which is nearer than its radius of {radius}")));
    }
    // A sector that an action works on may open.
    let (room, height) = (sector.ceiling - sector.floor, rule.stature());
    Some((room < height && sector.tag.is_none()).then(|| format!("in a sector {room} high, being {height} tall")))
}

//! Finds things that are meant to move but are stuck where they start.

use std::collections::{BTreeMap, BTreeSet};

use formats::{Finding, FindingKind, Origin, ParsedMap};
use sim::MAX_STEP_HEIGHT;
use world::rules::{ActionBehaviour, ActorFlags, ThingId, ThingRule};
use world::{Bounds, Grid, Line, Map, Point, Rules, Tag, Trigger, TriggerTarget};

/// The overlap that is allowed, in map units. Things that overlap this little can still move apart.
const OVERLAP_TOLERANCE: f64 = 1.0;

struct ThingBody<'a> {
    rule: &'a ThingRule,
    at: Point,
    tiers: [bool; 3],
    /// The thing is present from the start, so it may block another thing.
    is_present: bool,
    moves: bool,
    origin: Origin,
}

pub fn stuck(reading @ ParsedMap { map, origins, .. }: &ParsedMap, rules: &Rules, grid: &Grid) -> Vec<Finding> {
    let player = origins.start.map(|origin| ThingBody {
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
        let body = ThingBody {
            rule,
            at: thing.pose.at,
            tiers: thing.tiers,
            is_present: !thing.waits_for_summon,
            moves,
            origin,
        };
        (moves || rule.flags.has(ActorFlags::SOLID)).then_some(body)
    });
    let bodies = Vec::from_iter(player.into_iter().chain(things));

    let widest = bodies.iter().fold(1.0, |widest, body| body.rule.radius.max(widest));
    let cell = |at: Point| at.units().map(|along| (along / (2.0 * widest)).floor() as i32);
    let mut cells: BTreeMap<[i32; 2], Vec<&ThingBody<'_>>> = BTreeMap::new();
    for body in bodies.iter().filter(|body| body.is_present) {
        cells.entry(cell(body.at)).or_default().push(body);
    }

    let moved_tags = moved_tags(map, rules);
    let finding = |body: &ThingBody<'_>| {
        let [column, row] = cell(body.at);
        let near = (column - 1..=column + 1).flat_map(|column| cells.range([column, row - 1]..=[column, row + 1]));
        let in_another = || {
            let other = near.flat_map(|(_, others)| others).find(|other| collide(body, other))?;
            Some(format!("in the {} at {}, {}", other.rule.name, other.at, origins.name(other.origin)))
        };
        let cause = stuck_in_geometry(reading, grid, &moved_tags, body)?.or_else(in_another)?;
        let message = format!("the {} at {} is stuck {cause}; give it more room", body.rule.name, body.at);
        Some(Finding::warning(FindingKind::Stuck, body.origin, Some(body.at), message))
    };
    bodies.iter().filter(|body| body.moves).filter_map(finding).collect()
}

/// The tags of the sectors that some action moves.
fn moved_tags(map: &Map, rules: &Rules) -> BTreeSet<Tag> {
    let moved_tag =
        |trigger: &Trigger| match (rules[*rules.action_kinds.get(&trigger.action)?].behaviour, trigger.target) {
            (ActionBehaviour::Move(_), TriggerTarget::Tagged(tag)) => Some(tag),
            _ => None,
        };
    map.triggers.iter().filter_map(moved_tag).collect()
}

fn collide(body: &ThingBody<'_>, other: &ThingBody<'_>) -> bool {
    let share_a_skill = body.tiers.iter().zip(other.tiers).any(|(&own, other)| own && other);
    let overlap = body.at.distance(other.at) < body.rule.radius + other.rule.radius - OVERLAP_TOLERANCE;
    body.is_present && share_a_skill && overlap && other.origin != body.origin && other.rule.ceiling_offset.is_none()
}

/// Checks whether a wall or a low ceiling traps a thing. Returns `Some(Some(cause))` if so, and `Some(None)` if not.
/// Returns `None` if the thing is outside the map, which is a different problem.
fn stuck_in_geometry(
    ParsedMap { map, origins, .. }: &ParsedMap,
    grid: &Grid,
    moved_tags: &BTreeSet<Tag>,
    body: &ThingBody<'_>,
) -> Option<Option<String>> {
    let sector = &map[map.sector_at(grid, body.at)?];
    let ThingBody { rule, at, .. } = body;
    let near = grid.lines_near(Bounds::around(*at).grown(rule.radius as i32 * Point::STEPS_PER_UNIT));
    let is_wall = |line: &Line| {
        let Some(back) = line.back.as_ref().filter(|_| !line.blocking) else { return true };
        let others = [&line.front, back].map(|side| &map[side.sector]);
        // Boom's maps often hold a monster against a step until a script moves one of the floors.
        if map.is_for_boom && others.iter().any(|other| other.tag.is_some_and(|tag| moved_tags.contains(&tag))) {
            return false;
        }
        others.into_iter().filter(|&other| !std::ptr::eq(other, sector)).any(|other| {
            (other.floor - sector.floor > MAX_STEP_HEIGHT && !rule.flags.has(ActorFlags::FLIES))
                || other.ceiling - other.floor.max(sector.floor) < rule.effective_height()
        })
    };
    let mut walls = near.filter(|line| is_wall(&map[line.line]));
    if let Some(wall) = walls.find(|wall| wall.edge.distance(*at) < rule.radius - OVERLAP_TOLERANCE) {
        let name = origins.name(origins.lines[wall.line.0 as usize]);
        let radius = rule.radius;
        return Some(Some(format!("in a wall of {name}, which is nearer than its radius of {radius}")));
    }
    // A low sector that has a tag is not reported, because an action may open it.
    let room = sector.ceiling - sector.floor;
    let height = rule.effective_height();
    Some((room < height && sector.tag.is_none()).then(|| format!("in a sector {room} high, being {height} tall")))
}

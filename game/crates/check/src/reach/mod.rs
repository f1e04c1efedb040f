//! Checks whether the player can reach each exit and key.
//!
//! When it is unsure, the check assumes that the player can get through: doors never close, monsters never win, and the
//! player can always go back. A voodoo doll crosses every line that it could walk to. So a map that passes the check may still trap the player.

mod flood_fill;
mod heights;
mod machinery;
mod playthrough;

use std::collections::BTreeMap;

use formats::{Finding, FindingKind, Origin, ParsedMap};
use playthrough::{PlacedThing, Playthrough, actions, keys_of};
use world::rules::{ActionBehaviour, StateAction, StepId};
use world::{Grid, Map, Point, Rules, Thing, TriggerTarget};

/// A key or exit that the player cannot reach.
struct Unreached {
    description: String,
    at: Point,
    /// No other key or exit can be used instead.
    is_error: bool,
}

/// An unreached key or exit, with advice on fixing the problem and the names of the skills that have the problem.
struct UnreachedReport<'a> {
    item: Unreached,
    advice: String,
    skills: Vec<&'a str>,
}

pub fn unreached(reading @ ParsedMap { map, .. }: &ParsedMap, rules: &Rules, grid: &Grid) -> Vec<Finding> {
    let is_key = |thing: &Thing| {
        rules.thing_kinds.get(&thing.kind).is_some_and(|&id| keys_of(&rules[id], rules).next().is_some())
    };
    if !map.things.iter().any(is_key) && exits(map, rules).next().is_none() {
        return Vec::new();
    }
    if map.things.iter().any(|thing| runs_map_actions(thing, rules)) {
        return Vec::new();
    }
    let is_marker = |thing: &Thing| {
        let rule = rules.thing_kinds.get(&thing.kind).map(|&id| &rules[id]);
        rule.is_some_and(|rule| rule.is_voodoo_doll || rule.is_teleport_destination)
    };
    // Skills are checked together if they have the same keys, dolls, landings, tagged things and things with triggers.
    let relevant_things = Vec::from_iter(
        map.things
            .iter()
            .filter(|thing| is_key(thing) || is_marker(thing) || thing.trigger.is_some() || thing.tag.is_some()),
    );
    let mut skill_groups: BTreeMap<Vec<bool>, (usize, Vec<&str>)> = BTreeMap::new();
    for skill in &rules.skills {
        let tier = skill.tier as usize;
        let presence = relevant_things.iter().map(|thing| thing.tiers[tier]).collect();
        let (_, names) = skill_groups.entry(presence).or_insert((tier, Vec::new()));
        names.push(&skill.name);
    }
    let mut reports: BTreeMap<Origin, UnreachedReport<'_>> = BTreeMap::new();
    for (tier, skills) in skill_groups.into_values() {
        let Some(playthrough) = playthrough::play(map, rules, grid, tier) else {
            let message = "the map's floor area is too large to search, so its exits and keys are not checked";
            return vec![Finding::warning(FindingKind::Unchecked, Origin::Whole, None, message)];
        };
        for (origin, item) in
            missed_keys(&playthrough, reading, rules).chain(missed_exits(&playthrough, reading, rules))
        {
            let new_report = || UnreachedReport { item, advice: advice(&playthrough, map, rules), skills: Vec::new() };
            reports.entry(origin).or_insert_with(new_report).skills.extend(&skills);
        }
    }
    let finding = |(origin, report): (Origin, UnreachedReport<'_>)| {
        let UnreachedReport { item: Unreached { description, at, is_error }, advice, skills } = report;
        let when =
            if skills.len() < rules.skills.len() { format!(" on {}", skills.join(" or ")) } else { String::new() };
        let message = format!("the {description} at {at} cannot be reached{when}; {advice}");
        Finding { is_error, ..Finding::warning(FindingKind::Unreachable, origin, Some(at), message) }
    };
    reports.into_iter().map(finding).collect()
}

/// Whether a thing's own steps can move sectors or end the map. There is no telling when they will.
fn runs_map_actions(thing: &Thing, rules: &Rules) -> bool {
    let steps = rules.thing_kinds.get(&thing.kind).map_or(0..0, |&kind| rules[kind].steps.clone());
    let mut actions = steps.flat_map(|step| rules.actions_of(&rules[StepId(step)]));
    actions.any(|action| matches!(action, StateAction::MapAction { .. }))
}

fn exits(map: &Map, rules: &Rules) -> impl Iterator<Item = usize> {
    (0..map.triggers.len()).filter(|&trigger| {
        actions(map, rules, trigger).any(|action| matches!(action.behaviour, ActionBehaviour::Exit(_)))
    })
}

fn missed_keys<'a>(
    playthrough: &'a Playthrough<'_>,
    reading: &'a ParsedMap,
    rules: &'a Rules,
) -> impl Iterator<Item = (Origin, Unreached)> {
    playthrough.things.iter().zip(&playthrough.cleared).filter(|(_, is_cleared)| !**is_cleared).filter_map(
        |(&PlacedThing { index, thing, rule, .. }, _)| {
            let key = keys_of(rule, rules).next()?;
            let description = if rule.pickup.is_some() {
                format!("key {:?}", rule.name)
            } else {
                format!("key that the {} holds", rule.name)
            };
            let item = Unreached { description, at: thing.pose.at, is_error: !playthrough.keys.contains(&key) };
            Some((reading.origins.things[index], item))
        },
    )
}

fn missed_exits<'a>(
    playthrough: &'a Playthrough<'_>,
    ParsedMap { map, origins, .. }: &'a ParsedMap,
    rules: &'a Rules,
) -> impl Iterator<Item = (Origin, Unreached)> {
    let has_way_out =
        playthrough.has_reached_exit_floor() || exits(map, rules).any(|trigger| playthrough.fired[trigger]);
    exits(map, rules).filter(|&trigger| !playthrough.fired[trigger]).filter_map(move |trigger| {
        // An exit on a sector with no openings has no face of its own, so any face of the sector gives its position.
        let in_sector =
            || map.faces().find(|(_, side)| TriggerTarget::Sector(side.sector) == map.triggers[trigger].target);
        let face = playthrough.faces[trigger].first().copied().or_else(|| Some(in_sector()?.0));
        let on_thing = || map.things.iter().find(|thing| thing.trigger.is_some_and(|own| own.0 as usize == trigger));
        let at = face.map(|face| map.edge(face).middle()).or_else(|| Some(on_thing()?.pose.at))?;
        Some((origins.triggers[trigger], Unreached { description: "exit".into(), at, is_error: !has_way_out }))
    })
}

fn advice(playthrough: &Playthrough<'_>, map: &Map, rules: &Rules) -> String {
    let is_in_map = |key| playthrough.things.iter().any(|placed| keys_of(placed.rule, rules).any(|own| own == key));
    let locks = (0..map.triggers.len()).filter_map(|trigger| actions(map, rules, trigger).next()?.lock.as_ref());
    let mut keys = locks.filter(|lock| !lock.opens(is_in_map, |_| false)).flat_map(|lock| &lock.keys);
    match keys.find(|&&key| !is_in_map(key)) {
        Some(&key) => format!("a lock needs the key {:?}, which is not in the map; add it", rules[key].name),
        None => format!(
            "look on the way for a step over {}, a gap too low or narrow, or a door whose key or switch is behind it",
            sim::MAX_STEP_HEIGHT
        ),
    }
}

//! Whether the player can get to each exit and key.
//!
//! Doubts go their way: no door shuts, no monster wins and they can always go back. So a map that passes
//! may still trap them.

mod heights;
mod quest;
mod walk;

use std::collections::BTreeMap;

use formats::{Fault, Finding, Origin, Reading};
use quest::{Quest, actions, keys_of};
use world::rules::Response;
use world::{Grid, Map, Point, Rules, Target, Thing};

/// What is out of reach, where, and whether nothing else will serve in its place.
type Miss = (String, Point, bool);

pub fn unreached(reading @ Reading { map, .. }: &Reading, rules: &Rules, grid: &Grid) -> Vec<Finding> {
    let is_key = |thing: &Thing| {
        rules.thing_kinds.get(&thing.kind).is_some_and(|&id| keys_of(&rules[id], rules).next().is_some())
    };
    if !map.things.iter().any(is_key) && exits(map, rules).next().is_none() {
        return Vec::new();
    }
    // Skills that have the same things of any account are walked as one.
    let matter = Vec::from_iter(
        map.things.iter().filter(|thing| is_key(thing) || thing.trigger.is_some() || thing.tag.is_some()),
    );
    let mut alike: BTreeMap<Vec<bool>, (usize, Vec<&str>)> = BTreeMap::new();
    for skill in &rules.skills {
        let tier = skill.things as usize;
        alike
            .entry(matter.iter().map(|thing| thing.tiers[tier]).collect())
            .or_insert((tier, Vec::new()))
            .1
            .push(&skill.name);
    }
    let mut misses: BTreeMap<Origin, (Miss, String, Vec<&str>)> = BTreeMap::new();
    for (tier, skills) in alike.into_values() {
        let Some(quest) = quest::play(map, rules, grid, tier) else {
            let message = "it has too much ground to be walked, so its exits and keys are not checked";
            return vec![Finding::warning(Fault::Unchecked, Origin::Whole, None, message)];
        };
        for (origin, miss) in missed_keys(&quest, reading, rules).chain(missed_exits(&quest, reading, rules)) {
            misses.entry(origin).or_insert_with(|| (miss, advice(&quest, map, rules), Vec::new())).2.extend(&skills);
        }
    }
    let finding = |(origin, ((what, at, is_error), advice, skills)): (Origin, (Miss, String, Vec<&str>))| {
        let when =
            if skills.len() < rules.skills.len() { format!(" on {}", skills.join(" or ")) } else { String::new() };
        let message = format!("the {what} at {at} cannot be reached{when}; {advice}");
        Finding { is_error, ..Finding::warning(Fault::Unreachable, origin, Some(at), message) }
    };
    misses.into_iter().map(finding).collect()
}

fn exits(map: &Map, rules: &Rules) -> impl Iterator<Item = usize> {
    (0..map.triggers.len())
        .filter(|&trigger| actions(map, rules, trigger).any(|action| matches!(action.response, Response::Exit(_))))
}

fn missed_keys<'a>(
    quest: &'a Quest<'_>,
    reading: &'a Reading,
    rules: &'a Rules,
) -> impl Iterator<Item = (Origin, Miss)> {
    quest.things.iter().zip(&quest.had).filter(|(_, is_had)| !**is_had).filter_map(|(&(index, thing, rule, _), _)| {
        let key = keys_of(rule, rules).next()?;
        let what = if rule.gift.is_some() {
            format!("key {:?}", rule.name)
        } else {
            format!("key that the {} holds", rule.name)
        };
        Some((reading.origins.things[index], (what, thing.pose.at, !quest.keys.contains(&key))))
    })
}

fn missed_exits<'a>(
    quest: &'a Quest<'_>,
    Reading { map, origins, .. }: &'a Reading,
    rules: &'a Rules,
) -> impl Iterator<Item = (Origin, Miss)> {
    let has_way_out = exits(map, rules).any(|trigger| quest.fired[trigger]);
    exits(map, rules).filter(|&trigger| !quest.fired[trigger]).filter_map(move |trigger| {
        // An exit on a sector that no opening leads to is on no face.
        let in_sector = || map.faces().find(|(_, side)| Target::Sector(side.sector) == map.triggers[trigger].target);
        let face = quest.faces[trigger].first().copied().or_else(|| Some(in_sector()?.0));
        let on_thing = || map.things.iter().find(|thing| thing.trigger.is_some_and(|own| own.0 as usize == trigger));
        let at = face.map(|face| map.edge(face).middle()).or_else(|| Some(on_thing()?.pose.at))?;
        Some((origins.triggers[trigger], ("exit".into(), at, !has_way_out)))
    })
}

fn advice(quest: &Quest<'_>, map: &Map, rules: &Rules) -> String {
    let mut wanted = (0..map.triggers.len()).filter_map(|trigger| actions(map, rules, trigger).next()?.key);
    match wanted.find(|&key| !quest.things.iter().any(|(_, _, rule, _)| keys_of(rule, rules).any(|own| own == key))) {
        Some(key) => format!("a lock wants the key {:?}, which the map lacks; add it", rules[key].name),
        None => format!(
            "look on the way for a step over {}, a gap too low or narrow, or a door whose key or switch is behind it",
            sim::HIGHEST_STEP
        ),
    }
}

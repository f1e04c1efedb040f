//! The things, actions and effects that a map names and no rules describe.

use std::collections::BTreeMap;

use world::rules::Response;
use world::{Kind, Point, Rules, Target};

use crate::{Fault, Finding, Origin, Reading, did_you_mean};

/// Where a kind is first used, and how often in all.
type Uses<'a> = BTreeMap<&'a Kind, (Origin, Option<Point>, usize)>;

/// One finding for each name or number, at its first use.
pub fn findings(Reading { map, origins, .. }: &Reading, rules: &Rules) -> Vec<Finding> {
    let (mut sector_places, mut trigger_places) = (vec![None; map.sectors.len()], vec![None; map.triggers.len()]);
    let on_things = map.things.iter().map(|thing| (thing.trigger, thing.pose.at));
    for (trigger, at) in map.faces().map(|(face, side)| (side.trigger, map.edge(face).middle())).chain(on_things) {
        trigger.into_iter().for_each(|trigger| _ = trigger_places[trigger.0 as usize].get_or_insert(at));
    }
    for (face, side) in map.faces() {
        sector_places[side.sector.0 as usize].get_or_insert_with(|| map.edge(face).middle());
    }
    let things =
        map.things.iter().zip(&origins.things).map(|(thing, &origin)| (&thing.kind, origin, Some(thing.pose.at)));
    let triggers = || map.triggers.iter().zip(&origins.triggers).zip(&trigger_places);
    let actions = triggers().map(|((trigger, &origin), &at)| (&trigger.action, origin, at));
    let sectors = map.sectors.iter().zip(&origins.sectors).zip(&sector_places);
    let effects = sectors.filter_map(|((sector, &origin), &at)| Some((sector.effect.as_ref()?, origin, at)));

    let mut findings = unknown(Fault::UnknownThing, ["thing", "is left out"], gather(things), &rules.thing_kinds);
    findings.extend(unknown(Fault::UnknownAction, ["action", "does nothing"], gather(actions), &rules.action_kinds));
    findings.extend(unknown(Fault::UnknownEffect, ["effect", "does nothing"], gather(effects), &rules.effect_kinds));
    for ((trigger, &origin), &at) in triggers().filter(|((trigger, _), _)| trigger.target == Target::Nothing) {
        if rules
            .action_kinds
            .get(&trigger.action)
            .is_some_and(|&id| !matches!(rules[id].response, Response::Exit(_) | Response::Scroll(_)))
        {
            let brief = written(&trigger.action);
            let message = format!("the action {brief} has no `target`, and does nothing; give it one");
            findings.push(Finding { brief, ..Finding::warning(Fault::NoTarget, origin, at, message) });
        }
    }
    findings
}

fn gather<'a>(used: impl Iterator<Item = (&'a Kind, Origin, Option<Point>)>) -> Uses<'a> {
    let mut uses = Uses::new();
    used.for_each(|(kind, origin, at)| uses.entry(kind).or_insert((origin, at, 0)).2 += 1);
    uses
}

fn written(kind: &Kind) -> String {
    match kind {
        Kind::Name(name) => format!("{name:?}"),
        Kind::Number(number) | Kind::Foreign(number) => number.to_string(),
    }
}

fn unknown<Id>(fault: Fault, [noun, outcome]: [&str; 2], uses: Uses<'_>, known: &BTreeMap<Kind, Id>) -> Vec<Finding> {
    let names = || known.keys().filter_map(|kind| if let Kind::Name(name) = kind { Some(name.as_str()) } else { None });
    let knows_numbers = known.keys().any(|kind| matches!(kind, Kind::Number(_)));
    let finding = |(kind, (origin, at, count)): (&Kind, (Origin, Option<Point>, usize))| {
        let hinted =
            written(kind) + &if let Kind::Name(name) = kind { did_you_mean(name, names()) } else { String::new() };
        let others = if count > 1 { format!(", here and in {} more place(s)", count - 1) } else { String::new() };
        let message =
            format!("the {noun} {hinted} is unknown and {outcome}{others}; use one that the game's rules describe");
        // Rules that number none of these play a WAD as scenery, and Hexen's are named with what is not supported.
        let is_news = matches!(kind, Kind::Name(_)) || (matches!(kind, Kind::Number(_)) && knows_numbers);
        let brief = if is_news { hinted } else { String::new() };
        Finding { brief, unknown: Some(kind.clone()), ..Finding::warning(fault, origin, at, message) }
    };
    uses.into_iter().filter(|(kind, _)| !known.contains_key(kind)).map(finding).collect()
}

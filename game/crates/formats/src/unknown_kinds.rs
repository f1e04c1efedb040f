//! Finds the things, actions and effects that a map uses but the rules do not define.

use std::collections::BTreeMap;

use world::{Point, Rules, TriggerTarget, TypeRef};

use crate::{Finding, FindingKind, Origin, ParsedMap, did_you_mean};

/// The uses of each kind in a map.
type Uses<'a> = BTreeMap<&'a TypeRef, KindUses>;

/// Where a kind is first used, and how many times it is used in total.
struct KindUses {
    origin: Origin,
    at: Option<Point>,
    count: usize,
}

/// Returns one finding for each unknown name or number, at its first use, and one for each action that lacks a target.
pub fn findings(ParsedMap { map, origins, .. }: &ParsedMap, rules: &Rules) -> Vec<Finding> {
    let mut sector_places = vec![None; map.sectors.len()];
    let mut trigger_places = vec![None; map.triggers.len()];
    let on_things = map.things.iter().map(|thing| (thing.trigger, thing.pose.at));
    for (trigger, at) in map.faces().map(|(face, side)| (side.trigger, map.edge(face).middle())).chain(on_things) {
        if let Some(trigger) = trigger {
            trigger_places[trigger.0 as usize].get_or_insert(at);
        }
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

    let mut findings =
        unknown(FindingKind::UnknownThing, ["thing", "is left out"], count_uses(things), &rules.thing_kinds);
    findings.extend(unknown(
        FindingKind::UnknownAction,
        ["action", "does nothing"],
        count_uses(actions),
        &rules.action_kinds,
    ));
    findings.extend(unknown(
        FindingKind::UnknownEffect,
        ["effect", "does nothing"],
        count_uses(effects),
        &rules.effect_kinds,
    ));
    for ((trigger, &origin), &at) in triggers().filter(|((trigger, _), _)| trigger.target == TriggerTarget::Nothing) {
        if rules.action_kinds.get(&trigger.action).is_some_and(|&id| !rules[id].behaviour.needs_no_target()) {
            let brief = describe_kind(&trigger.action);
            let message = format!("the action {brief} has no `target`, and does nothing; give it one");
            findings.push(Finding { label: brief, ..Finding::warning(FindingKind::NoTarget, origin, at, message) });
        }
    }
    findings
}

fn count_uses<'a>(used: impl Iterator<Item = (&'a TypeRef, Origin, Option<Point>)>) -> Uses<'a> {
    let mut uses = Uses::new();
    for (kind, origin, at) in used {
        uses.entry(kind).or_insert(KindUses { origin, at, count: 0 }).count += 1;
    }
    uses
}

fn describe_kind(kind: &TypeRef) -> String {
    match kind {
        TypeRef::Name(name) => format!("{name:?}"),
        TypeRef::Number(number) | TypeRef::Foreign(number) => number.to_string(),
    }
}

fn unknown<Id>(
    fault: FindingKind,
    [noun, outcome]: [&str; 2],
    uses: Uses<'_>,
    known: &BTreeMap<TypeRef, Id>,
) -> Vec<Finding> {
    let names =
        || known.keys().filter_map(|kind| if let TypeRef::Name(name) = kind { Some(name.as_str()) } else { None });
    let knows_numbers = known.keys().any(|kind| matches!(kind, TypeRef::Number(_)));
    let finding = |(kind, KindUses { origin, at, count }): (&TypeRef, KindUses)| {
        let mut hinted = describe_kind(kind);
        if let TypeRef::Name(name) = kind {
            hinted += &did_you_mean(name, names());
        }
        let others = if count > 1 { format!(", here and in {} more place(s)", count - 1) } else { String::new() };
        let message =
            format!("the {noun} {hinted} is unknown and {outcome}{others}; use one that the game's rules describe");
        // The player's summary leaves out two cases. If the rules give no numbers to this category, a WAD is played as
        // scenery only. Hexen's numbers are already reported as unsupported features.
        let is_in_summary = matches!(kind, TypeRef::Name(_)) || (matches!(kind, TypeRef::Number(_)) && knows_numbers);
        let brief = if is_in_summary { hinted } else { String::new() };
        Finding { label: brief, unknown: Some(kind.clone()), ..Finding::warning(fault, origin, at, message) }
    };
    uses.into_iter().filter(|(kind, _)| !known.contains_key(kind)).map(finding).collect()
}

//! Finds a TOML map's line teleporters and forces that lack something that they need.

use std::collections::{BTreeMap, BTreeSet};

use formats::{Finding, FindingKind, ParsedMap};
use world::rules::{ActionBehaviour, ForceKind, ForceRule, SectorEffect, TeleportKind, ThingId};
use world::{Grid, Map, Rules, SectorId, Tag, TriggerTarget};

/// What the map has that its mechanisms may need.
struct Supplies {
    /// For each tag, how many two-sided lines have it.
    openings: BTreeMap<Tag, usize>,
    /// Each kind of thing, with each target that has such a thing in one of its sectors.
    things: BTreeSet<(ThingId, TriggerTarget)>,
}

impl Supplies {
    fn of(map: &Map, rules: &Rules, grid: &Grid) -> Self {
        let mut openings = BTreeMap::new();
        for tag in map.lines.iter().filter(|line| line.back.is_some()).filter_map(|line| line.tag) {
            *openings.entry(tag).or_default() += 1;
        }
        let mut things = BTreeSet::new();
        for thing in &map.things {
            if let (Some(&kind), Some(sector)) =
                (rules.thing_kinds.get(&thing.kind), map.sector_at(grid, thing.pose.at))
            {
                things.extend(targets_of(map, sector).map(|target| (kind, target)));
            }
        }
        Self { openings, things }
    }
}

fn targets_of(map: &Map, sector: SectorId) -> [TriggerTarget; 2] {
    [TriggerTarget::Sector(sector), map[sector].tag.map_or(TriggerTarget::Untagged, TriggerTarget::Tagged)]
}

pub fn incomplete(ParsedMap { map, origins, .. }: &ParsedMap, rules: &Rules, grid: &Grid) -> Vec<Finding> {
    let supplies = Supplies::of(map, rules, grid);
    let own_tags = map.faces().filter_map(|(face, side)| Some((side.trigger?.0, map[face.line()].tag?)));
    let own_tags = BTreeMap::from_iter(own_tags);
    let mut findings = Vec::new();
    for ((number, trigger), &origin) in (0..).zip(&map.triggers).zip(&origins.triggers) {
        let first = rules.action_kinds.get(&trigger.action).copied();
        for id in std::iter::successors(first, |&id| rules[id].chained_action) {
            let own_tag = own_tags.get(&number).copied();
            if let Some(message) = lack(rules[id].behaviour, trigger.target, own_tag, &supplies, rules) {
                findings.push(Finding::warning(FindingKind::NoTarget, origin, None, message));
            }
        }
    }
    findings
}

/// What an action lacks, and how to supply it. `own_tag` is the tag of the action's own wall.
fn lack(
    behaviour: ActionBehaviour,
    target: TriggerTarget,
    own_tag: Option<Tag>,
    supplies: &Supplies,
    rules: &Rules,
) -> Option<&'static str> {
    match behaviour {
        ActionBehaviour::Teleport { kind: TeleportKind::ToLine { .. }, .. } => {
            let exits = match target {
                TriggerTarget::Tagged(tag) => {
                    supplies.openings.get(&tag).map_or(0, |&count| count - usize::from(own_tag == Some(tag)))
                }
                _ => 0,
            };
            (exits == 0).then_some(
                "this teleporter has no line to lead to; give its `target` to another two-sided wall as its `tag`",
            )
        }
        ActionBehaviour::Force(ForceRule { kind, is_switched }) => {
            let enables = |effect: &SectorEffect| match kind {
                ForceKind::Friction(_) => effect.enables_friction,
                _ => effect.enables_pushers,
            };
            if is_switched && !rules.effects.iter().any(enables) {
                return Some(
                    "this force is `switched`, and no effect turns it on; add one with `friction` or `pushers`",
                );
            }
            let ForceKind::Point { pusher, puller, .. } = kind else { return None };
            let has_source =
                [pusher, puller].into_iter().flatten().any(|kind| supplies.things.contains(&(kind, target)));
            (!has_source).then_some("this force has no source; put its `pusher` or `puller` in the target sector")
        }
        _ => None,
    }
}

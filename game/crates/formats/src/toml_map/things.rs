//! Converts the things of a TOML map.

use toml::Spanned;
use world::Thing;

use super::file::{ThingEntry, tiers_of};
use super::triggers::TriggerTable;
use crate::{Finding, FindingKind, Origin};

pub fn thing(spanned: &Spanned<ThingEntry>, trigger_table: &mut TriggerTable) -> Thing {
    let entry = spanned.get_ref();
    if entry.waits && entry.tag.is_none() {
        let message = "this thing waits, but nothing can summon it; give it a `tag`";
        trigger_table.findings.push(Finding::error(
            FindingKind::NoTarget,
            Origin::of("thing", spanned),
            Some(entry.at.point()),
            message,
        ));
    }
    Thing {
        kind: trigger_table.kind(&entry.kind),
        pose: entry.at.facing(entry.angle),
        tiers: tiers_of(entry.skills.as_deref()),
        ambush: entry.ambush,
        is_friendly: entry.friendly,
        waits_for_summon: entry.waits,
        tag: trigger_table.tag(entry.tag.as_ref()),
        trigger: trigger_table.shared_trigger(&entry.action, &entry.target, entry.at.point()),
    }
}

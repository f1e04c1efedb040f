//! Collects a TOML map's tags, and the triggers that target them.

use std::collections::BTreeMap;

use toml::Spanned;
use world::{Point, Tag, Trigger, TriggerId, TriggerTarget, TypeRef};

use crate::name::unknown_name_message;
use crate::{Finding, FindingKind, Origin, fold_name};

pub type OptionalName = Option<Spanned<String>>;

pub struct TriggerTable {
    pub findings: Vec<Finding>,
    tags: BTreeMap<String, Tag>,
    pub triggers: Vec<(Trigger, Origin)>,
    /// Things with the same action and target share one trigger, which the last of those things activates.
    shared: BTreeMap<[String; 2], TriggerId>,
}

impl TriggerTable {
    pub fn new<'a>(tags: impl Iterator<Item = &'a String>) -> Self {
        let mut tags = BTreeMap::from_iter(tags.map(|tag| (fold_name(tag), Tag(0))));
        for (number, tag) in (0..).zip(tags.values_mut()) {
            *tag = Tag(number);
        }
        Self { findings: Vec::new(), tags, triggers: Vec::new(), shared: BTreeMap::new() }
    }

    pub fn tag(&self, name: Option<&String>) -> Option<Tag> {
        name.map(|name| self.tags[&fold_name(name)])
    }

    /// Adds a trigger. `own` is the target to use if `target` is not given. A trigger with an invalid target is
    /// reported and left out.
    pub fn trigger(
        &mut self,
        action: &OptionalName,
        target: &OptionalName,
        own: TriggerTarget,
        at: Option<Point>,
    ) -> Option<TriggerId> {
        let target = match target.as_ref().map(|name| (name, self.tags.get(&fold_name(name.get_ref())))) {
            None => action.as_ref().map(|_| own)?,
            Some((_, Some(&tag))) if action.is_some() => TriggerTarget::Tagged(tag),
            Some((name, _)) => {
                let message = match action {
                    None => "this target has no `action`; add one".into(),
                    Some(_) if self.tags.is_empty() => {
                        format!("nothing has the tag {:?}; give it to a sector, a wall or a thing", name.get_ref())
                    }
                    Some(_) => unknown_name_message(
                        "sector or thing with the tag",
                        name.get_ref(),
                        self.tags.keys().map(String::as_str),
                    ),
                };
                self.findings.push(Finding::error(FindingKind::NoTarget, Origin::of("target", name), at, message));
                return None;
            }
        };
        if let Some(action) = action {
            let trigger = Trigger { action: TypeRef::Name(fold_name(action.get_ref())), target };
            self.triggers.push((trigger, Origin::of("action", action)));
        }
        Some(TriggerId(self.triggers.len() as u32 - 1))
    }

    pub fn shared_trigger(&mut self, action: &OptionalName, target: &OptionalName, at: Point) -> Option<TriggerId> {
        let key = [action, target].map(|name| name.as_ref().map_or_else(String::new, |name| fold_name(name.get_ref())));
        if let Some(&trigger) = self.shared.get(&key) {
            return Some(trigger);
        }
        let trigger = self.trigger(action, target, TriggerTarget::Nothing, Some(at));
        if let Some(trigger) = trigger {
            self.shared.insert(key, trigger);
        }
        trigger
    }
}

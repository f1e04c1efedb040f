//! Tags, and the actions that name them.

use std::collections::BTreeMap;

use toml::Spanned;
use world::{Kind, Point, Tag, Target, Trigger, TriggerId};

use crate::name::offer;
use crate::{Fault, Finding, Origin, fold};

pub type Name = Option<Spanned<String>>;

pub struct Links {
    pub findings: Vec<Finding>,
    tags: BTreeMap<String, Tag>,
    pub triggers: Vec<(Trigger, Origin)>,
    /// Things with the same action and target have one trigger, which the last of them sets off.
    shared: BTreeMap<[String; 2], TriggerId>,
}

impl Links {
    pub fn new<'a>(tags: impl Iterator<Item = &'a String>) -> Self {
        let mut tags = BTreeMap::from_iter(tags.map(|tag| (fold(tag), Tag(0))));
        (0..).zip(tags.values_mut()).for_each(|(number, tag)| *tag = Tag(number));
        Self { findings: Vec::new(), tags, triggers: Vec::new(), shared: BTreeMap::new() }
    }

    pub fn tag(&self, name: Option<&String>) -> Option<Tag> {
        name.map(|name| self.tags[&fold(name)])
    }

    /// `own` is what it works on if it names no target. One whose target is wrong is left out.
    pub fn trigger(&mut self, action: &Name, target: &Name, own: Target, at: Option<Point>) -> Option<TriggerId> {
        let target = match target.as_ref().map(|name| (name, self.tags.get(&fold(name.get_ref())))) {
            None => action.as_ref().map(|_| own)?,
            Some((_, Some(&tag))) if action.is_some() => Target::Tagged(tag),
            Some((name, _)) => {
                let message = match action {
                    None => "this target has no `action`; add one".into(),
                    Some(_) if self.tags.is_empty() => {
                        format!("nothing has the tag {:?}; give it to a sector or a thing", name.get_ref())
                    }
                    Some(_) => {
                        offer("sector or thing with the tag", name.get_ref(), self.tags.keys().map(String::as_str))
                    }
                };
                self.findings.push(Finding::error(Fault::NoTarget, Origin::of("target", name), at, message));
                return None;
            }
        };
        self.triggers.extend(action.iter().map(|action| {
            (Trigger { action: Kind::Name(fold(action.get_ref())), target }, Origin::of("action", action))
        }));
        Some(TriggerId(self.triggers.len() as u32 - 1))
    }

    pub fn shared_trigger(&mut self, action: &Name, target: &Name, at: Point) -> Option<TriggerId> {
        let key = [action, target].map(|name| name.as_ref().map_or_else(String::new, |name| fold(name.get_ref())));
        if let Some(&trigger) = self.shared.get(&key) {
            return Some(trigger);
        }
        let trigger = self.trigger(action, target, Target::Nothing, Some(at));
        self.shared.extend(trigger.map(|trigger| (key, trigger)));
        trigger
    }
}

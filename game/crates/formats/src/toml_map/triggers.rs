//! Collects a TOML map's tags, and the triggers that target them.

use std::collections::{BTreeMap, BTreeSet};

use toml::Spanned;
use world::{Point, Tag, Trigger, TriggerId, TriggerTarget, TypeRef};

use crate::name::unknown_name_message;
use crate::{Finding, FindingKind, Origin, fold_name};

pub type OptionalName = Option<Spanned<String>>;

pub struct TriggerTable {
    pub findings: Vec<Finding>,
    tags: BTreeMap<String, Tag>,
    /// A name that is a number stands for that number, as it does in a Doom map.
    takes_numbers: bool,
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
        Self { findings: Vec::new(), tags, takes_numbers: false, triggers: Vec::new(), shared: BTreeMap::new() }
    }

    /// In a Doom map, a tag that is a number keeps its value, and may be a target even if nothing has it. The other
    /// tags get the lowest free numbers.
    pub fn for_doom_map<'a>(tags: impl Iterator<Item = &'a String>, targets: impl Iterator<Item = &'a String>) -> Self {
        let number_of = |name: &str| name.trim().parse::<u16>().ok().map(u32::from);
        let mut table = Self::new(tags.chain(targets.filter(|target| number_of(target).is_some())));
        let taken = BTreeSet::from_iter(table.tags.keys().filter_map(|name| number_of(name)));
        let mut free = (1..).filter(|number| !taken.contains(number));
        for (name, tag) in &mut table.tags {
            *tag = Tag(number_of(name).or_else(|| free.next()).unwrap_or_default());
        }
        Self { takes_numbers: true, ..table }
    }

    pub fn into_tag_names(self) -> BTreeMap<Tag, String> {
        self.tags.into_iter().map(|(name, tag)| (tag, name)).collect()
    }

    /// In a Doom map, tag 0 is no tag.
    pub fn tag(&self, name: Option<&String>) -> Option<Tag> {
        name.map(|name| self.tags[&fold_name(name)]).filter(|&tag| !self.takes_numbers || tag != Tag(0))
    }

    /// The type of thing, action or effect that a name stands for.
    pub fn kind(&self, name: &str) -> TypeRef {
        let name = fold_name(name);
        match name.parse() {
            Ok(number) if self.takes_numbers => TypeRef::Number(number),
            _ => TypeRef::Name(name),
        }
    }

    /// Like [`Self::kind`], for an action or effect that may be none.
    pub fn special(&self, name: &str) -> Option<TypeRef> {
        Some(self.kind(name)).filter(|kind| *kind != TypeRef::Number(0) && !name.trim().is_empty())
    }

    /// The one tag of a line in a Doom map, which is both its label and its action's target.
    pub fn line_tag(&mut self, target: Option<&Spanned<String>>, tag: Option<&String>, at: Point) -> Option<Tag> {
        let own = self.tag(tag);
        let Some(target) = target else { return own };
        let origin = Origin::of("target", target);
        if !self.tags.contains_key(&fold_name(target.get_ref())) {
            let message = unknown_name_message("tag", target.get_ref(), self.tags.keys().map(String::as_str));
            self.findings.push(Finding::error(FindingKind::NoTarget, origin, Some(at), message));
            return own;
        }
        let aimed_at = self.tag(Some(target.get_ref()));
        if own.is_some() && own != aimed_at {
            let message = "in a Doom map, a wall's target is also its tag, so its `tag` is ignored; remove that";
            self.findings.push(Finding::warning(FindingKind::BrokenReference, origin, Some(at), message));
        }
        aimed_at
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
            let trigger = Trigger { action: self.kind(action.get_ref()), target };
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

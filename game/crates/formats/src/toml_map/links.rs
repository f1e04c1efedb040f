//! Tags, and the actions that name them.

use std::collections::BTreeMap;

use toml::Spanned;
use world::{Kind, Tag, Target, Trigger, TriggerId};

use crate::name::offer;
use crate::{Origin, Result, Text, fold};

pub type Name = Option<Spanned<String>>;

pub struct Links<'a> {
    text: Text<'a>,
    tags: BTreeMap<String, Tag>,
    pub triggers: Vec<(Trigger, Origin)>,
    /// Things with the same action and target have one trigger, which the last of them sets off.
    shared: BTreeMap<[String; 2], TriggerId>,
}

impl<'a> Links<'a> {
    pub fn new<'b>(text: Text<'a>, tags: impl Iterator<Item = &'b String>) -> Self {
        let mut tags = BTreeMap::from_iter(tags.map(|tag| (fold(tag), Tag(0))));
        (0..).zip(tags.values_mut()).for_each(|(number, tag)| *tag = Tag(number));
        Self { text, tags, triggers: Vec::new(), shared: BTreeMap::new() }
    }

    pub fn tag(&self, name: Option<&String>) -> Option<Tag> {
        name.map(|name| self.tags[&fold(name)])
    }

    /// `own` is what it works on if it names no target.
    pub fn trigger(&mut self, action: &Name, target: &Name, own: Target) -> Result<Option<TriggerId>> {
        let target = match (action, target) {
            (None, None) => return Ok(None),
            (None, Some(target)) => return Err(self.text.error(target.span(), "this target has no `action`; add one")),
            (Some(_), None) => own,
            (Some(_), Some(name)) => Target::Tagged(*self.tags.get(&fold(name.get_ref())).ok_or_else(|| {
                self.text.error(
                    name.span(),
                    offer("sector or thing with the tag", name.get_ref(), self.tags.keys().map(String::as_str)),
                )
            })?),
        };
        self.triggers.extend(action.iter().map(|action| {
            (Trigger { action: Kind::Name(fold(action.get_ref())), target }, Origin::of("action", action))
        }));
        Ok(Some(TriggerId(self.triggers.len() as u32 - 1)))
    }

    pub fn shared_trigger(&mut self, action: &Name, target: &Name) -> Result<Option<TriggerId>> {
        let key = [action, target].map(|name| name.as_ref().map_or_else(String::new, |name| fold(name.get_ref())));
        if let Some(&trigger) = self.shared.get(&key) {
            return Ok(Some(trigger));
        }
        let trigger = self.trigger(action, target, Target::Nothing)?;
        self.shared.extend(trigger.map(|trigger| (key, trigger)));
        Ok(trigger)
    }
}

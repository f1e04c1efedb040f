//! Reads actors' flags, and the groups that things belong to.

use std::collections::BTreeSet;

use world::rules::{ActorFlags, GroupId, Groups};

use super::RulesReader;
use super::fields::{Fields, RuleValue};
use crate::name::unknown_name_message;
use crate::{Result, fold_name};

/// Reads the top-level `flags` lists of all the files. Returns the names in alphabetical order.
pub(super) fn custom_flags(lists: Vec<RuleValue<'_>>) -> Result<Vec<String>> {
    let mut names = BTreeSet::new();
    for value in lists.into_iter().rev().flat_map(RuleValue::list) {
        let name = fold_name(value.text()?);
        if ActorFlags::BUILT_IN.iter().any(|&(built_in, _)| built_in == name) {
            return Err(value.error(format!("{name:?} is a built-in flag; remove it from this list")));
        }
        names.insert(name);
        if names.len() > ActorFlags::MAX_CUSTOM {
            return Err(value.error(format!("the rules pass the limit of {} flags", ActorFlags::MAX_CUSTOM)));
        }
    }
    Ok(Vec::from_iter(names))
}

impl<'a> RulesReader<'a, '_> {
    /// Reads a list of flags' names.
    pub(super) fn flag_list(&self, fields: &mut Fields<'a>, key: &'static str) -> Result<ActorFlags> {
        let rules = &self.located.rules;
        let mut flags = ActorFlags::NONE;
        for value in fields.get(key).into_iter().flat_map(RuleValue::list) {
            let name = fold_name(value.text()?);
            let unknown = || value.error(unknown_name_message("flag", &name, rules.flags().map(|(name, _)| name)));
            flags.set(rules.flag_named(&name).ok_or_else(unknown)?, true);
        }
        Ok(flags)
    }

    /// Reads the flags that a thing begins with: those in its `flags` list, and a property for each built-in one.
    pub(super) fn thing_flags(&self, fields: &mut Fields<'a>, defaults: ActorFlags) -> Result<ActorFlags> {
        let mut flags = defaults | self.flag_list(fields, "flags")?;
        for &(name, flag) in ActorFlags::BUILT_IN {
            let follows_flies = flag == ActorFlags::FLOATS && flags.has(ActorFlags::FLIES);
            flags.set(flag, fields.flag(name, flags.has(flag) || follows_flies)?);
        }
        Ok(flags)
    }

    /// Reads `groups`. A thing that names no group for projectiles is in `kin`.
    pub(super) fn groups(&mut self, thing: &mut Fields<'a>, kin: Option<GroupId>) -> Result<Groups> {
        let mut fields = Fields::new(thing.get("groups"))?;
        let mut group = |key: &'static str, default: Option<GroupId>| {
            let Some(name) = fields.get(key) else { return Ok(default) };
            let name = fold_name(name.text()?);
            // The numbers below this stand for things, as `kin` names them.
            let unused = GroupId(self.sections.things.end_index() + self.group_ids.len() as u32);
            Ok((!name.is_empty()).then(|| *self.group_ids.entry(name).or_insert(unused)))
        };
        let groups = Groups {
            infighting: group("infighting", None)?,
            projectiles: group("projectiles", kin)?,
            blasts: group("blasts", None)?,
            touch: group("touch", None)?,
        };
        fields.finish().map(|()| groups)
    }
}

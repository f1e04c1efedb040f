//! Reads the names of gameplay plugins' behaviours, with their parameters, and the hooks that list them.

use pilaster_api::host::Value;
use toml::de::DeValue;
use world::rules::{BehaviourCall, BehaviourId, Hook, Hooks};

use super::RulesReader;
use super::fields::{Fields, RuleValue};
use crate::name::compose_accents;
use crate::{Result, fold_name};

/// Only the whole game has the first of these.
const HOOKS: [(&str, Hook); 6] = [
    ("on_start", Hook::Start),
    ("on_tick", Hook::Tick),
    ("on_spawn", Hook::Spawn),
    ("on_damage", Hook::Damage),
    ("on_death", Hook::Death),
    ("on_pickup", Hook::Pickup),
];
/// Each mention's line number is worked out as it is read, so their number is limited.
const MAX_CALLS: usize = 4096;

/// Whether the value of a `do` has the form `PLUGIN.BEHAVIOUR`.
pub fn is_behaviour(name: RuleValue<'_>) -> bool {
    name.text().is_ok_and(|name| name.contains('.'))
}

/// Whether a thing's table has a hook.
pub fn has_hooks(fields: &Fields<'_>) -> bool {
    fields.unrequested().any(|(key, ..)| HOOKS.iter().any(|(hook, _)| *hook == key))
}

fn parameter(value: RuleValue<'_>) -> Result<Value> {
    match value.value.get_ref() {
        DeValue::String(text) => Ok(Value::Text(compose_accents(text))),
        DeValue::Boolean(flag) => Ok(Value::Flag(*flag)),
        DeValue::Integer(_) | DeValue::Float(_) => Ok(Value::Number(value.number(&(-1e15..=1e15))?)),
        _ => Ok(Value::Other),
    }
}

impl<'a> RulesReader<'a, '_> {
    /// Adds a call of the named behaviour. Every key of `fields` that has not been requested becomes a parameter, so
    /// call this last.
    pub(super) fn behaviour_call(&mut self, name: RuleValue<'a>, fields: &mut Fields<'a>) -> Result<BehaviourId> {
        let folded = fold_name(name.text()?);
        let Some((plugin, behaviour)) = folded.split_once('.').filter(|(plugin, _)| !plugin.is_empty()) else {
            return Err(name.error("a behaviour's name is PLUGIN.BEHAVIOUR, as in \"horde.start\""));
        };
        let mut call = BehaviourCall {
            plugin: plugin.to_owned(),
            behaviour: behaviour.to_owned(),
            place: name.place(),
            parameters: Vec::new(),
            parameter_places: Vec::new(),
        };
        for (key, value, is_inherited) in fields.unrequested() {
            if !call.parameters.iter().any(|(known, _)| known == key) {
                call.parameters.push((key.to_owned(), parameter(value)?));
                call.parameter_places.push((!is_inherited).then(|| value.place()));
            }
        }
        fields.accept_every_key();
        let calls = &mut self.located.rules.behaviours;
        if calls.len() == MAX_CALLS {
            return Err(name.error(format!("the rules pass the limit of {MAX_CALLS} mentions of behaviours")));
        }
        calls.push(call);
        Ok(BehaviourId(calls.len() as u32 - 1))
    }

    /// Reads the hooks of a thing or of the player. An empty name cancels one that `like` has inherited.
    pub(super) fn hooks(&mut self, fields: &mut Fields<'a>) -> Result<Hooks> {
        let mut hooks = Hooks::default();
        for (key, hook) in &HOOKS[1..] {
            for entry in fields.named(key).into_iter().flat_map(RuleValue::list) {
                hooks.0.push((*hook, self.hook_entry(entry)?));
            }
        }
        Ok(hooks)
    }

    /// Reads `[hooks]`. Every file's hooks run, except that a file replaces the earlier ones' calls of a behaviour.
    pub(super) fn game_hooks(&mut self, mut fields: Fields<'a>) -> Result<Hooks> {
        let mut hooks = Hooks::default();
        for (key, hook) in HOOKS {
            let mut of_hook = Vec::<BehaviourId>::new();
            for in_file in fields.all(key).into_iter().rev() {
                let added = in_file.list().map(|entry| self.hook_entry(entry)).collect::<Result<Vec<_>>>()?;
                let rules = &self.located.rules;
                let name = |id: BehaviourId| (&rules[id].plugin, &rules[id].behaviour);
                of_hook.retain(|&old| added.iter().all(|&new| name(new) != name(old)));
                of_hook.extend(added);
            }
            hooks.0.extend(of_hook.into_iter().map(|id| (hook, id)));
        }
        fields.finish().map(|()| hooks)
    }

    /// Reads `behaviour_sounds`, which lists sounds that only behaviours play.
    pub(super) fn behaviour_sounds(&mut self, lists: Vec<RuleValue<'a>>) -> Result<()> {
        for name in lists.into_iter().flat_map(RuleValue::list) {
            self.located.rules.sounds.push(vec![fold_name(name.text()?)]);
            self.located.sounds.push(name);
        }
        Ok(())
    }

    /// Reads a name, or a table with `do` and parameters.
    fn hook_entry(&mut self, entry: RuleValue<'a>) -> Result<BehaviourId> {
        if entry.text().is_ok() {
            return self.behaviour_call(entry, &mut Fields::new([])?);
        }
        let mut fields = Fields::new([entry])?;
        let name = fields.required("do", "\"horde.start\"")?;
        self.behaviour_call(name, &mut fields)
    }
}

//! Reads `[weapons.NAME]`, `[ammo.NAME]`, `[keys.NAME]` and `[powers.NAME]`.

use world::Rules;
use world::rules::{
    ActionSpan, AmmoId, AmmoRule, AttackId, KeyId, KeyRule, NamedState, PowerRule, StateAction, StateNames, StateStep,
    StepAction, StepId, SwapStates, WeaponAction, WeaponRule,
};

use super::fields::{Fields, RuleValue};
use super::state_actions::Performer;
use super::{AMOUNT, DISTANCE, RulesReader, TICKS};
use crate::Result;

impl<'a> RulesReader<'a, '_> {
    pub(super) fn weapon(&mut self, name: &str, fields: &mut Fields<'a>) -> Result<WeaponRule> {
        let sprite = fields.get("sprite");
        let first_step = self.located.rules.steps.len() as u32;
        self.performer_name = name.to_owned();
        let mut states = self.states(fields, sprite, Performer::Weapon)?;
        let swap_states = self.swap_states(&mut states, first_step);
        let light = self.light(fields.get("light"))?;
        self.finish_step_lights(&states, light);
        let state = |fields: &Fields<'_>, name: &str| {
            let missing =
                || format!("this weapon has no {name} state; add states.{name} = [{{ frames = \"A\", ticks = 8 }}]");
            states.step(name, 0).ok_or_else(|| fields.error(missing()))
        };
        Ok(WeaponRule {
            name: name.to_owned(),
            slot: fields.required("slot", "2")?.integer(&(1..=9))? as u8,
            ammo: self.sections.ammo.optional_id(fields, "ammo", AmmoId)?,
            ammo_per_shot: fields.integer("uses", AMOUNT, 1)?,
            noise_range: fields.number("noise", DISTANCE, 1024.0)?,
            scale: fields.number("scale", 0.05..=8.0, 1.0)?,
            origin: fields.get("origin").map_or(Ok([0.0; 2]), |origin| origin.pair(&(-1000.0..=1000.0)))?,
            priority: fields.integer("rank", AMOUNT, 0)?,
            raise_sound: self.sound(fields, "raise_sound")?,
            ready: state(fields, "ready")?,
            fire: state(fields, "fire")?,
            swap_states,
            needs_press: fields.flag("needs_press", false)?,
            pushes: fields.flag("pushes", true)?,
            gives_way: fields.flag("gives_way", false)?,
            takes_over: fields.flag("takes_over", true)?,
            steps: first_step..self.located.rules.steps.len() as u32,
            states,
        })
    }

    /// The `lower` and `raise` states of a weapon that has a `ready`, `lower` or `raise` action. Both loop. One that
    /// is not written shows the first frame of the `ready` state.
    fn swap_states(&mut self, states: &mut StateNames, first_step: u32) -> Option<SwapStates> {
        let rules = &mut self.located.rules;
        if !rules.steps[first_step as usize..].iter().any(|step| rules.actions_of(step).any(StateAction::drives_weapon))
        {
            return None;
        }
        add_missing_ready_actions(rules, states, first_step);
        let frame = states.step("ready", 0).and_then(|step| rules[step].frame);
        let mut state = |name: &str, action: WeaponAction| {
            if let Some(written) = states.0.iter().find(|state| state.name == name) {
                let first = StepId(written.steps.start);
                rules.steps[written.steps.end as usize - 1].next.get_or_insert(first);
                return first;
            }
            let id = StepId(rules.steps.len() as u32);
            let start = rules.step_actions.len() as u32;
            let actions = ActionSpan { start, end: start + 1 };
            rules.step_actions.push(StepAction { action: StateAction::Weapon(action), condition: None });
            rules.steps.push(StateStep { frame, ticks: Some(1), actions, next: Some(id), ..StateStep::default() });
            states.0.push(NamedState { name: name.to_owned(), steps: id.0..id.0 + 1 });
            id
        };
        Some(SwapStates { lower: state("lower", WeaponAction::Lower), raise: state("raise", WeaponAction::Raise) })
    }

    pub(super) fn ammo(&mut self, name: &str, fields: &mut Fields<'a>) -> Result<AmmoRule> {
        let most = fields.required("most", "200")?.integer(&AMOUNT)?;
        Ok(AmmoRule {
            name: name.to_owned(),
            capacity: most,
            backpack_capacity: fields.integer("most_with_pack", most..=*AMOUNT.end(), most)?,
            icon: self.picture(fields, "icon")?,
        })
    }

    pub(super) fn key(&mut self, name: &str, fields: &mut Fields<'a>) -> Result<KeyRule> {
        let usual = format!("You need the {}", self.player_text(fields, "title", name)?);
        Ok(KeyRule {
            name: name.to_owned(),
            message: self.player_text(fields, "message", &usual)?,
            also_opens: self.sections.keys.optional_id(fields, "fits", KeyId)?,
            icon: self.picture(fields, "icon")?,
            colour: fields.get("colour").map_or(Ok([255; 3]), RuleValue::colour)?,
        })
    }

    pub(super) fn power(&mut self, fields: &mut Fields<'a>) -> Result<PowerRule> {
        let boosted = self.sections.attacks.optional_id(fields, "boosts", AttackId)?;
        let boost = fields.integer("boost", 1..=100, 2)?;
        let [lasts, shows] = ["lasts", "shows"].map(|key| fields.optional_integer(key, TICKS));
        let [palette, table] = ["palette", "colour_table"].map(|key| fields.optional_integer(key, 0..=255));
        Ok(PowerRule {
            duration: lasts?.map(|ticks| ticks as u16),
            makes_invulnerable: fields.flag("protects", false)?,
            blocks_floor_damage: fields.flag("insulates", false)?,
            monster_aim_error: fields.number("hides", 0.0..=180.0, 0.0)?,
            reveals_map: fields.flag("reveals_map", false)?,
            amplifies_light: fields.flag("lights", false)?,
            damage_boost: boosted.map(|attack| (attack, boost)),
            tint: fields.get("tint").map(RuleValue::colour).transpose()?,
            palette: palette?.map(|number| number as u8),
            colormap: table?.map(|number| number as u8),
            visible_ticks: shows?.map(|ticks| ticks as u16),
        })
    }
}

/// Lets a weapon that has no `ready` action fire in every step of its `ready` state.
fn add_missing_ready_actions(rules: &mut Rules, states: &StateNames, first_step: u32) {
    let is_ready = |action: StateAction| matches!(action, StateAction::Weapon(WeaponAction::Ready));
    if rules.steps[first_step as usize..].iter().any(|step| rules.actions_of(step).any(is_ready)) {
        return;
    }
    for index in states.0.iter().filter(|state| state.name == "ready").flat_map(|state| state.steps.clone()) {
        let step = &mut rules.steps[index as usize];
        let start = rules.step_actions.len() as u32;
        rules.step_actions.push(StepAction { action: StateAction::Weapon(WeaponAction::Ready), condition: None });
        rules.step_actions.extend_from_within(step.actions.indices());
        step.actions = ActionSpan { start, end: rules.step_actions.len() as u32 };
        step.ticks = step.ticks.or(Some(1));
    }
}

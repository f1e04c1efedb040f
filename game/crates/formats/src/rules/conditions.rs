//! Reads the `if` table of a state action.

use world::rules::{Condition, ConditionId, Subject};

use super::fields::{Fields, RuleValue};
use super::{AMOUNT, DISTANCE, FRACTION, RulesReader, TICKS};
use crate::Result;

const SUBJECTS: [(&str, Subject); 3] =
    [("target", Subject::Target), ("tracer", Subject::Tracer), ("owner", Subject::Owner)];

pub(super) fn subject(fields: &mut Fields<'_>) -> Result<Subject> {
    Ok(fields.choice("of", "actor", &SUBJECTS)?.unwrap_or_default())
}

pub(super) fn field_of_view(fields: &mut Fields<'_>) -> Result<f64> {
    fields.number("fov", 0.0..=360.0, 360.0)
}

impl<'a> RulesReader<'a, '_> {
    pub(super) fn condition(&mut self, table: RuleValue<'a>) -> Result<ConditionId> {
        let mut fields = Fields::new([table])?;
        let most_health = f64::from(*AMOUNT.end());
        let condition = Condition {
            chance: fields.optional_number("chance", FRACTION)?,
            period: fields.optional_integer("every", 1..=*TICKS.end())?,
            health_below: fields
                .optional_number("health_below", -most_health..=most_health)?
                .map(|health| health.ceil() as i32),
            flags_set: self.flag_list(&mut fields, "flags")?,
            flags_clear: self.flag_list(&mut fields, "not_flags")?,
            is_last_of_kind: fields.optional_flag("last_of_kind")?,
            subject: subject(&mut fields)?,
            subject_exists: fields.optional_flag("exists")?,
            closer_than: fields.optional_number("closer_than", DISTANCE)?,
            is_in_sight: fields.optional_flag("in_sight")?,
            is_in_reach: fields.optional_flag("in_reach")?,
            field_of_view: field_of_view(&mut fields)?,
            ammo_below: fields.optional_integer("ammo_below", AMOUNT)?,
            is_loaded: fields.optional_flag("loaded")?,
            is_firing: fields.optional_flag("firing")?,
            is_refiring: fields.optional_flag("refiring")?,
        };
        fields.finish()?;
        let conditions = &mut self.located.rules.conditions;
        conditions.push(condition);
        Ok(ConditionId(conditions.len() as u32 - 1))
    }
}

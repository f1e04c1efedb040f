//! Reads the actions that change only how a map looks.

use world::rules::appearance::AppearanceRule;

use super::fields::Fields;
use crate::Result;

/// The values of `do` that this module reads.
pub const KINDS: [&str; 0] = [];

pub fn read(kind: &str, fields: &mut Fields<'_>) -> Result<AppearanceRule> {
    Err(fields.error(format!("there is no kind of action {kind:?}")))
}

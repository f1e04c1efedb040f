//! What the player carries from one map to the next.
//!
//! [`Carry`] is part of the save format. `snapshot/mod.rs` says how that format may change.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// What the player carries. Items are stored by name, so this is valid under any rules and also passes from one map to
/// the next.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Carry {
    pub health: i32,
    pub armour: i32,
    /// The fraction of each hit's damage that the armour absorbs.
    pub absorbs: f64,
    pub ammo: BTreeMap<String, u32>,
    pub has_pack: bool,
    pub weapons: Vec<String>,
    /// The weapon that the player has chosen. It may not have been raised yet.
    pub in_hand: Option<String>,
    pub keys: Vec<String>,
}

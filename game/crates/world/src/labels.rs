//! The labels that maps and rules both use: tags, difficulties and types.

use serde::Deserialize;

/// A label shared by the sectors and things that an action works on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tag(pub u32);

/// A map holds one set of things for each of these three difficulties. Each skill uses one of the sets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Tier {
    Easy,
    Normal,
    Hard,
}

/// How a map refers to a type of thing, action or effect. TOML maps use names, and WADs use numbers.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum TypeRef {
    Name(String),
    Number(u16),
    /// A number that the rules cannot describe, such as an action number in a Hexen-format map.
    Foreign(u16),
}

//! The places at which the rules name a gameplay plugin's behaviour.

use pilaster_api::host::Value;

use super::BehaviourId;

/// One mention of a behaviour in the rules. Whether any plugin has the behaviour is checked when a map starts.
#[derive(Clone, Debug)]
pub struct BehaviourCall {
    /// The folded name before the full stop.
    pub plugin: String,
    /// The folded name after the full stop.
    pub behaviour: String,
    /// The file, line and column of the name.
    pub place: String,
    pub parameters: Vec<(String, Value)>,
    /// The place of each parameter. `None` for one that `like` has inherited, which may be meant for something else.
    pub parameter_places: Vec<Option<String>>,
}

/// A moment at which behaviours run without a step or an action.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hook {
    Start,
    Tick,
    Spawn,
    Damage,
    Death,
    Pickup,
}

/// The behaviours of one kind of thing, or of the whole game, in the order in which they run.
#[derive(Clone, Debug, Default)]
pub struct Hooks(pub Vec<(Hook, BehaviourId)>);

impl Hooks {
    pub fn on(&self, hook: Hook) -> impl Iterator<Item = BehaviourId> {
        self.0.iter().filter(move |(own, _)| *own == hook).map(|&(_, behaviour)| behaviour)
    }
}

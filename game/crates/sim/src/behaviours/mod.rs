//! Runs gameplay plugins' behaviours inside the tick.
//!
//! A behaviour may be called from the middle of an attack or a move, so it must leave that caller's ground alone. It
//! therefore frees no actor's slot, and has scratch buffers of its own. A plugin is never entered twice at once: its
//! other calls wait, or are skipped if their answer is needed at once. Nothing waits past the end of a tick, so a
//! snapshot needs only each plugin's bytes.

mod calling;
mod changes;
mod hooks;
mod items;
mod lifecycle;
mod needed;
mod reading;
mod room;
mod simulation;
mod unknown_names;

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use pilaster_api::abi::BehaviourCall;
use pilaster_api::host::gameplay::{Behaviours, GameplayPlugin};
use world::rules::BehaviourId;

use crate::actor::ActorSlot;
use crate::trace::FaceCrossing;

/// The bytes of each gameplay plugin's state, by the plugin's name.
pub type GameplayStates = BTreeMap<String, Vec<u8>>;

/// All that the simulation keeps for gameplay plugins. Without any, it is empty and has allocated nothing.
#[derive(Default)]
pub struct BehaviourRunner {
    plugins: Vec<RunningGameplay>,
    /// For each of the rules' behaviours, the code that runs it.
    bindings: Vec<Option<Binding>>,
    /// For each kind of thing, what behaviours are told about its picture.
    has_picture: Vec<bool>,
    /// One for each kind of thing.
    roles: Vec<needed::KindRole>,
    has_thing_tick_hooks: bool,
    /// Each actor's serial number and slot, sorted. Some of the actors may be gone.
    slots_by_serial: Vec<(u32, ActorSlot)>,
    /// The serial numbers of the actors that behaviours have removed. Their slots are freed when the tick ends.
    removed: BTreeSet<u32>,
    waiting: VecDeque<(BehaviourId, BehaviourCall)>,
    /// A behaviour is running, or the calls that have waited are.
    is_calling: bool,
    /// The innermost behaviour that is running.
    running: Option<BehaviourId>,
    unknown_names: Vec<unknown_names::UnknownName>,
    /// Tells the user of an unknown name.
    warn: Option<fn(&str)>,
    /// The messages of this tick.
    pub messages: Vec<String>,
}

#[derive(Clone, Copy)]
struct Binding {
    plugin: usize,
    behaviour: u32,
}

struct RunningGameplay {
    plugin: GameplayPlugin,
    /// `None` while one of its behaviours runs, and after a fault.
    instance: Option<Box<dyn Behaviours>>,
    /// The state at the end of the last tick that the plugin got through.
    state: Vec<u8>,
    /// What has stopped the plugin, in words for the player.
    fault: Option<String>,
    /// `on_start` has run.
    has_started: bool,
    calls_in_tick: usize,
    /// How often each of the plugin's behaviours has run.
    call_counts: Vec<u64>,
    /// Stands in for `Sim::crossings` while a behaviour runs.
    crossings: Vec<FaceCrossing>,
}

impl RunningGameplay {
    fn stop(&mut self, when: &str, reason: &str) {
        self.instance = None;
        self.fault = Some(format!("plugin {} has stopped {when}: {reason}", self.plugin.name));
    }
}

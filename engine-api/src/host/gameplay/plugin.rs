//! A gameplay plugin as the simulation knows it: its behaviours' names, its files, and a way to make instances.

use std::fmt;
use std::sync::Arc;

use super::simulation::Simulation;
use crate::abi::BehaviourCall;
use crate::plugin_types::Value;

/// The most state that a gameplay plugin may have.
pub const MAX_STATE_BYTES: usize = 1 << 20;

/// One instance of a gameplay plugin, which the simulation calls. After an error, the caller should only drop it.
pub trait Behaviours: Send + Sync {
    /// `behaviour` is an index into the plugin's [`Manifest::behaviours`].
    fn run(
        &mut self,
        behaviour: u32,
        parameters: &[(String, Value)],
        call: &mut BehaviourCall,
        game: &mut dyn Simulation,
    ) -> Result<(), String>;

    /// Replaces `state` with the instance's state. After an error, `state` is as it was.
    fn save(&mut self, state: &mut Vec<u8>) -> Result<(), String>;

    fn load(&mut self, state: &[u8], is_from_last_map: bool) -> Result<(), String>;
}

/// Makes an instance of a gameplay plugin, in its first state.
pub type CreateBehaviours = dyn Fn() -> Result<Box<dyn Behaviours>, String> + Send + Sync;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ParameterType {
    Number,
    Text,
    Flag,
}

impl ParameterType {
    /// Fails with a description of the values that it does accept.
    pub fn check(self, value: &Value) -> Result<(), &'static str> {
        match (self, value) {
            (Self::Number, Value::Number(_)) | (Self::Text, Value::Text(_)) | (Self::Flag, Value::Flag(_)) => Ok(()),
            (Self::Number, _) => Err("a number"),
            (Self::Text, _) => Err("text in quotes"),
            (Self::Flag, _) => Err("true or false"),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct DeclaredBehaviour {
    pub name: String,
    pub parameters: Vec<(String, ParameterType)>,
}

/// All that a gameplay plugin has registered.
#[derive(Clone, Default, PartialEq)]
pub struct Manifest {
    pub behaviours: Vec<DeclaredBehaviour>,
    /// Each file's path in a game folder, and its bytes.
    pub files: Vec<(String, Vec<u8>)>,
    /// The folders on disk whose files have still to be added to `files`.
    pub folders: Vec<String>,
}

/// A gameplay plugin that is ready to be given to a game. Make one with [`GameplayPlugin::new`].
#[derive(Clone)]
pub struct GameplayPlugin {
    #[doc(hidden)]
    pub name: String,
    #[doc(hidden)]
    pub manifest: Arc<Manifest>,
    /// A hash of the library's file, or `None` for code that is built into the program.
    #[doc(hidden)]
    pub library_hash: Option<u64>,
    pub(super) create: Arc<CreateBehaviours>,
}

#[doc(hidden)]
impl GameplayPlugin {
    pub fn create(&self) -> Result<Box<dyn Behaviours>, String> {
        (self.create)()
    }

    /// Letter case does not matter, and `-` and `_` are equal.
    pub fn is_named(&self, name: &str) -> bool {
        let plain = |letter: u8| if letter == b'-' { b'_' } else { letter.to_ascii_lowercase() };
        self.name.bytes().map(plain).eq(name.bytes().map(plain))
    }

    pub fn is_same_build(&self, other: &Self) -> bool {
        self.library_hash == other.library_hash && self.manifest == other.manifest
    }
}

impl fmt::Debug for GameplayPlugin {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "GameplayPlugin({:?})", self.name)
    }
}

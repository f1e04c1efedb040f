//! The trait that a gameplay plugin implements, and the list of its behaviours and files.

use super::call::Call;
use super::game::Game;
use super::state::State;
use crate::abi;

/// A plugin that changes the game. The value is all of the plugin's state, and begins each game as `default()`.
pub trait Gameplay: State + Default + Send + 'static {
    /// Lists the plugin's behaviours, and the rules, sprites and sounds that it brings.
    fn register(registry: &mut Registry<Self>);

    /// Makes the next map's state from the state in which a map ended. By default nothing passes between maps.
    /// Actors' ids mean nothing in the next map.
    #[must_use]
    fn next_map(self) -> Self {
        Self::default()
    }
}

/// A function that rules can name. A panic in it stops the plugin.
pub type Behaviour<G> = fn(&mut G, &mut Game<'_>, &mut Call<'_>);

/// Collects what a plugin adds to the game. Its files are read after the game's own, as a game folder would be.
pub struct Registry<G> {
    pub(super) behaviours: Vec<(&'static str, Behaviour<G>, Parameters)>,
    pub(super) files: Vec<(&'static str, &'static [u8])>,
    pub(super) folders: Vec<&'static str>,
}

impl<G: Gameplay> Registry<G> {
    pub(super) fn filled() -> Self {
        let mut registry = Self { behaviours: Vec::new(), files: Vec::new(), folders: Vec::new() };
        G::register(&mut registry);
        registry
    }

    /// Adds a behaviour, which rules name as `PLUGIN.name`. Declare its parameters on the result.
    pub fn behaviour(&mut self, name: &'static str, run: Behaviour<G>) -> &mut Parameters {
        &mut self.behaviours.push_mut((name, run, Parameters(Vec::new()))).2
    }

    /// Adds the plugin's rules, in the format of `game.toml`.
    pub fn rules(&mut self, text: &'static str) {
        self.file("game.toml", text.as_bytes());
    }

    /// Adds a file by its path in a game folder, such as `sprites/hook.png` or `sounds/clank.wav`.
    pub fn file(&mut self, path: &'static str, bytes: &'static [u8]) {
        self.files.push((path, bytes));
    }

    /// Adds the `game.toml`, `sprites` and `sounds` of a folder on disk. The folder is found as
    /// [`load_picture`](crate::plugin::Setup::load_picture) finds a file, and is watched for changes.
    pub fn folder(&mut self, path: &'static str) {
        self.folders.push(path);
    }
}

/// The parameters that rules may give to a behaviour. Any other, or one of another type, is an error in the rules.
///
/// A key that a step or an action has itself, such as `ticks`, `sound` or `message`, cannot be a parameter there.
pub struct Parameters(pub(super) Vec<(&'static str, u32)>);

impl Parameters {
    /// Declares a parameter for [`Call::number`].
    pub fn number(&mut self, name: &'static str) -> &mut Self {
        self.0.push((name, abi::PILASTER_PARAMETER_NUMBER));
        self
    }

    /// Declares a parameter for [`Call::text`].
    pub fn text(&mut self, name: &'static str) -> &mut Self {
        self.0.push((name, abi::PILASTER_PARAMETER_TEXT));
        self
    }

    /// Declares a parameter for [`Call::flag`].
    pub fn flag(&mut self, name: &'static str) -> &mut Self {
        self.0.push((name, abi::PILASTER_PARAMETER_FLAG));
        self
    }
}

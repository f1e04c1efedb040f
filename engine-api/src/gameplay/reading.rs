//! Lets effects and overlays read a gameplay plugin's state.

use super::registry::Gameplay;
use super::state::read_whole;

impl crate::plugin::World<'_> {
    /// A copy of the state of this library's [`Gameplay`], as the last tick left it.
    ///
    /// Returns `None` while the game in progress does not use the plugin, as in a demo that was made without it, and
    /// after a behaviour has panicked.
    pub fn gameplay<G: Gameplay>(&self) -> Option<G> {
        read_whole(self.gameplay_bytes()?)
    }
}

impl crate::World<'_> {
    /// A copy of the state of the named gameplay plugin, if it is running in this game.
    pub fn gameplay<G: Gameplay>(&self, plugin: &str) -> Option<G> {
        read_whole(self.source().gameplay_state(plugin)?)
    }
}

impl<P: crate::plugin::Plugin> crate::plugin::Harness<P> {
    /// Sets what [`World::gameplay`](crate::plugin::World::gameplay) gives.
    pub fn set_gameplay(&mut self, state: &impl Gameplay) {
        let mut bytes = Vec::new();
        state.write(&mut bytes);
        self.set_gameplay_bytes(bytes);
    }
}

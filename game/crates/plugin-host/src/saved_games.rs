//! Passes the plugins' own data to saved games and back.

use pilaster_api::host::{PluginContext, SavedPluginData};

use crate::Plugins;

impl Plugins {
    /// The data for a save that is about to be written. A plugin that is not running keeps the data that it last had.
    pub fn data_to_save(&mut self) -> SavedPluginData {
        for slot in &mut self.slots {
            slot.keep_game_data(&mut self.shared);
        }
        self.shared.game_data.clone()
    }

    /// Sets the data that each plugin gets when it starts. Call this before any plugin has seen a map.
    pub fn set_saved_data(&mut self, data: SavedPluginData) {
        self.shared.game_data = data;
    }

    /// Tells the plugins that a new or a loaded game has begun, and gives each one its data.
    pub fn load_game(&mut self, data: SavedPluginData, context: &PluginContext<'_>) {
        for slot in &mut self.slots {
            let own = data.get(&slot.data_key()).map(Vec::as_slice);
            slot.call(context, &mut self.shared, |instance| instance.load_from_game(own));
        }
        self.set_saved_data(data);
    }
}

//! The settings of a running game.

use std::collections::BTreeSet;

use ui::Notices;

use super::{Config, ConfigStore};

/// The topic of the notices about settings.
pub const NOTICE_TOPIC: &str = "settings";
/// Any further warnings go only to the log.
const MOST_WARNINGS_SHOWN: usize = 3;

pub struct Settings {
    pub store: ConfigStore,
    /// What the store's text says.
    pub config: Config,
    /// The warnings that have been given, so that none is given twice.
    pub warnings_given: BTreeSet<String>,
}

impl Settings {
    pub fn new(store: ConfigStore) -> Self {
        Self { config: store.config(), store, warnings_given: BTreeSet::new() }
    }

    /// Logs each warning that is new, and shows the first few.
    pub fn warn(&mut self, warnings: impl IntoIterator<Item = String>, notices: &mut Notices) {
        for warning in warnings {
            if self.warnings_given.contains(&warning) {
                continue;
            }
            log::warn!("{warning}");
            if self.warnings_given.len() < MOST_WARNINGS_SHOWN {
                notices.add_error(NOTICE_TOPIC.into(), warning.clone());
            }
            self.warnings_given.insert(warning);
        }
    }
}

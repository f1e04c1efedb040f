//! The `Session` itself. Each file here adds one part of its job.

mod cheats;
mod embedding;
mod flow;
mod gameplay_changes;
mod opening;
mod reloading;
mod saving;
mod showing_cards;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
pub use embedding::{SavedState, SessionOptions};
use formats::Library;
pub use gameplay_changes::GAMEPLAY_TOPIC;
use pilaster_api::gameplay::GameplayPlugin;
use saving::SaveState;
pub use showing_cards::CARD_DELAY;
use showing_cards::ShownCards;
use sim::Sim;

use crate::campaign::Campaign;
use crate::content::{LaunchOptions, LoadedFiles};
use crate::demo::{Playback, Recorder};
use crate::effects::EffectOptions;
use crate::level::{ActiveLevel, Pictures};

/// The topic of the notices about saving, loading and moving between maps.
pub const NOTICE_TOPIC: &str = "game";

/// A game with no window, clock, menus or config. It moves only when you step it.
///
/// ```
/// # use pilaster_session::{PlayerInput, Session, SessionOptions};
/// let mut session = Session::open(&SessionOptions::default())?;
/// let start = session.world().camera().position;
/// let saved = session.save_state();
///
/// for _ in 0..10 {
///     session.step(&[PlayerInput::default().with_forward(1.0)]);
/// }
/// assert_ne!(session.world().camera().position, start);
///
/// session.restore_state(&saved)?;
/// assert_eq!(session.world().camera().position, start);
/// # Ok::<(), Box<dyn std::error::Error + Send + Sync>>(())
/// ```
pub struct Session {
    files: GameFiles,
    campaign: Campaign,
    level: ActiveLevel,
    /// How long the session has been in its present phase, or on its present card.
    phase_age: Duration,
    cards: ShownCards,
    demos: Demos,
    saves: SaveState,
    /// The state in which the session was opened. `reset` returns to it.
    start: SavedState,
    /// The effects that an embedding program has asked for. The application passes its own to the level.
    effect_options: EffectOptions,
    /// What the application has not yet been told.
    pending_events: Vec<SessionEvent>,
}

/// The files that the game was opened with.
struct GameFiles {
    paths: Vec<PathBuf>,
    /// The first of `paths` is a base game that the player did not name.
    has_found_base_game: bool,
    launch: LaunchOptions,
    /// What the player should be told about the files, besides the lumps that are not read. Each has a topic.
    notices: Vec<(&'static str, String)>,
    /// What the files hold now. A campaign's library may differ, since a save or a demo brings its own map and rules.
    library: Library,
    /// The gameplay plugins that are loaded, which a new game takes. `library` does not have their files.
    gameplay: Vec<GameplayPlugin>,
    /// The map comes from the editor, and is in no file.
    is_playtest: bool,
    pictures: Pictures,
    /// Whether each new game begins without monsters, as the command line asked.
    no_monsters: bool,
}

impl GameFiles {
    fn new(files: &LoadedFiles, gameplay: &[GameplayPlugin], pictures: Pictures) -> Self {
        let unused = files.unused.iter().map(|warning| ("unused files", warning.to_string()));
        Self {
            paths: files.paths.clone(),
            has_found_base_game: files.has_found_base_game,
            launch: files.launch.clone(),
            notices: unused.chain(files.base_game_notice.clone().map(|notice| ("base game", notice))).collect(),
            library: files.library.clone(),
            gameplay: gameplay.to_vec(),
            is_playtest: false,
            pictures,
            no_monsters: false,
        }
    }
}

#[derive(Default)]
struct Demos {
    /// How far the title screen has got through its demos. It is 0 away from the title screen.
    next_title_demo: usize,
    /// A demo whose commands take the place of the player's.
    playback: Option<Playback>,
    recorder: Option<Recorder>,
    /// While recording: the hash of the map that the last tick ended, if that tick ended one.
    hash_at_map_end: Option<u64>,
}

/// A change that the application must act on.
#[doc(hidden)]
pub enum SessionEvent {
    /// A map has been loaded, to begin it or to go on from a save.
    MapLoaded,
    /// The map that has just been loaded belongs to a new game, or to a game from a save.
    CampaignChanged,
    /// The application should call `Session::autosave`, once its plugins have entered the new map.
    AutosaveDue,
    /// The phase has changed, or the next card has come.
    PhaseChanged,
    /// A thing in the map has changed the music.
    MusicChanged,
    /// News for the player.
    Notice { topic: &'static str, text: String },
    /// Something has failed, and the game goes on.
    Error { topic: &'static str, text: String },
}

#[doc(hidden)]
impl Session {
    pub fn sim(&self) -> &Sim {
        &self.level.sim
    }

    pub fn level(&self) -> &ActiveLevel {
        &self.level
    }

    pub fn level_mut(&mut self) -> &mut ActiveLevel {
        &mut self.level
    }

    pub fn campaign(&self) -> &Campaign {
        &self.campaign
    }

    /// The game folders, maps and WADs that the session was opened with.
    pub fn paths(&self) -> &[PathBuf] {
        &self.files.paths
    }

    /// What those files hold.
    pub fn library(&self) -> &Library {
        &self.files.library
    }

    pub fn is_playtest(&self) -> bool {
        self.files.is_playtest
    }

    /// The demo that is being played, if one is.
    pub fn playback(&self) -> Option<&Playback> {
        self.demos.playback.as_ref()
    }

    pub fn take_events(&mut self) -> Vec<SessionEvent> {
        std::mem::take(&mut self.pending_events)
    }

    fn notify(&mut self, topic: &'static str, text: impl Into<String>) {
        self.pending_events.push(SessionEvent::Notice { topic, text: text.into() });
    }

    /// Tells the application of an error that does not stop the game.
    fn report(&mut self, outcome: Result<()>) {
        if let Err(error) = outcome {
            self.pending_events.push(SessionEvent::Error { topic: NOTICE_TOPIC, text: format!("{error:#}") });
        }
    }

    fn load_level(&self, campaign: &Campaign, map: Option<&str>) -> Result<ActiveLevel> {
        ActiveLevel::load(campaign, map, self.files.pictures)
    }
}

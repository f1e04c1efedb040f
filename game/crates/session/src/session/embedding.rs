//! The part of `Session` that other programs may use.

use std::path::PathBuf;
use std::time::Duration;

use pilaster_api::gameplay::GameplayPlugin;
use pilaster_api::world::Phase;
use pilaster_api::{BackendError as Error, World};
use sim::{LightOptions, Snapshot};
use world::{Camera, TICKS_PER_SECOND};

use super::Session;
use crate::campaign::{Campaign, GameOptions};
use crate::content::{BaseGameSearch, ContentOptions, StartMap};
use crate::effects::Marks;
use crate::level::{ActiveLevel, Viewpoint};
use crate::player_input::PlayerInput;

/// What a [`Session`] opens. The default is the built-in game's first map, on its usual skill.
#[derive(Clone, Debug, Default)]
pub struct SessionOptions {
    content: ContentOptions,
    map: Option<StartMap>,
    game: GameOptions,
    gameplay: Vec<GameplayPlugin>,
}

impl SessionOptions {
    /// Adds a game folder, a TOML map, a WAD or a zip, which overrides the files before it.
    #[must_use]
    pub fn with_file(mut self, path: impl Into<PathBuf>) -> Self {
        self.content.paths.push(path.into());
        self
    }

    /// Begins in this map.
    #[must_use]
    pub fn with_map(self, name: impl Into<String>) -> Self {
        Self { map: Some(StartMap::Named(name.into())), ..self }
    }

    /// Plays on this skill: a name or a number, as `--skill` takes it.
    #[must_use]
    pub fn with_skill(mut self, skill: impl Into<String>) -> Self {
        self.game.skill = Some(skill.into());
        self
    }

    /// Leaves out the monsters, as `--no-monsters` does.
    #[must_use]
    pub fn without_monsters(mut self) -> Self {
        self.game.no_monsters = true;
        self
    }

    /// Makes the monsters fast on every skill, as `--fast-monsters` does.
    #[must_use]
    pub fn with_fast_monsters(mut self) -> Self {
        self.content.launch.fast_monsters = true;
        self
    }

    /// Makes dead monsters come back on every skill, as `--respawning-monsters` does.
    #[must_use]
    pub fn with_respawning_monsters(mut self) -> Self {
        self.content.launch.respawning_monsters = true;
        self
    }

    /// Plays WADs' maps at this compatibility level: a name or a number, as `--compatibility` takes it.
    #[must_use]
    pub fn with_compatibility(mut self, level: impl Into<String>) -> Self {
        self.content.launch.compatibility = Some(level.into());
        self
    }

    /// Adds behaviours of your own, with the rules, sprites and sounds that they bring.
    #[must_use]
    pub fn with_gameplay(mut self, plugin: GameplayPlugin) -> Self {
        self.gameplay.push(plugin);
        self
    }

    /// Looks for no base game, so that the session does not depend on what is installed.
    #[must_use]
    pub fn without_base_game(mut self) -> Self {
        self.content.base_game = BaseGameSearch::Off;
        self
    }
}

/// A session's whole state at one tick, held in memory.
#[derive(Clone)]
pub struct SavedState {
    campaign: Campaign,
    map: String,
    /// The loaded map that the state was taken from. Restoring into that same one loads nothing.
    map_id: u64,
    snapshot: Snapshot,
    marks: Marks,
    /// The player's speed is worked out from this.
    previous_camera: Camera,
}

impl SavedState {
    pub(super) fn new(campaign: &Campaign, level: &ActiveLevel) -> Self {
        let world = level.world();
        let snapshot = level.sim.snapshot();
        let mut campaign = campaign.clone();
        campaign.note_faults(&level.sim);
        Self {
            campaign,
            map: world.map_name().to_owned(),
            map_id: world.map_id(),
            snapshot,
            marks: level.marks().clone(),
            previous_camera: level.previous_camera,
        }
    }
}

/// Puts an error and its causes in one message.
fn flatten(error: anyhow::Error) -> Error {
    format!("{error:#}").into()
}

impl Session {
    /// Loads the files and begins a map. Warnings go to the `log` crate.
    pub fn open(options: &SessionOptions) -> Result<Self, Error> {
        let SessionOptions { content, map, game, gameplay } = options;
        let mut session = Self::begin_with(gameplay, content, map.as_ref(), game.clone()).map_err(flatten)?;
        session.view_last_tick(Duration::ZERO);
        Ok(session)
    }

    /// The game as it stands. Its events are those of the last step.
    pub fn world(&self) -> World<'_> {
        self.level.world()
    }

    /// Plays one tick, which is 1/35 of a second. Give one input for each of the world's players, in their order.
    ///
    /// A player with no input does nothing. When the map is finished, nothing more happens in it.
    pub fn step(&mut self, inputs: &[PlayerInput]) {
        self.tick(&inputs.first().copied().unwrap_or_default().command);
        self.view_last_tick(Duration::from_secs(1) / TICKS_PER_SECOND);
    }

    /// Returns to the moment at which the session was opened, with new random numbers.
    ///
    /// The same seed and the same inputs always give the same game, on every platform.
    pub fn reset(&mut self, seed: u64) -> Result<(), Error> {
        self.restore_state(&self.start.clone())?;
        self.start.map_id = self.world().map_id();
        self.level.sim.seed_random(seed);
        Ok(())
    }

    /// After a map is finished, begins the next one with all that the player carries.
    ///
    /// Gives false, and changes nothing, if the map is not finished or is the game's last.
    pub fn go_to_next_map(&mut self) -> Result<bool, Error> {
        if !self.world().is_map_finished() || !self.load_following_map().map_err(flatten)? {
            return Ok(false);
        }
        self.view_last_tick(Duration::ZERO);
        Ok(true)
    }

    /// Turns the world's lights, glowing floors and shadows on or off. They begin on, and never change the game.
    pub fn set_lights(&mut self, is_on: bool) {
        self.effect_options.shows_lights = is_on;
        self.update_scene();
    }

    /// Turns the marks that attacks leave on or off. They begin on, and never change the game.
    ///
    /// While they are off, the older marks are hidden and attacks leave no new ones.
    pub fn set_decals(&mut self, is_on: bool) {
        self.effect_options.shows_marks = is_on;
        self.update_scene();
    }

    /// Copies the whole state of the game.
    pub fn save_state(&self) -> SavedState {
        SavedState::new(&self.campaign, &self.level)
    }

    /// Returns to a saved state, which may come from another map or another session.
    ///
    /// The world then has one event, `MapStart`, as it has after a save is loaded.
    pub fn restore_state(&mut self, state: &SavedState) -> Result<(), Error> {
        if state.map_id != self.world().map_id() {
            self.level = self.load_level(&state.campaign, Some(&state.map)).map_err(flatten)?;
        }
        self.campaign = state.campaign.clone();
        if !self.level.restore(&state.snapshot, &state.marks) {
            return Err(format!("the saved state does not fit the map {}", state.map).into());
        }
        self.set_phase(Phase::Playing);
        self.level.previous_camera = state.previous_camera;
        self.view_last_tick(Duration::ZERO);
        Ok(())
    }

    /// Makes the world show the last tick from the player's eye.
    fn view_last_tick(&mut self, elapsed: Duration) {
        // Only the application acts on these, and an embedding program must not pile them up.
        self.pending_events.clear();
        self.level.set_viewpoint(Viewpoint::at_last_tick(&self.level.sim, elapsed));
        self.update_scene();
    }

    fn update_scene(&mut self) {
        let sector_lights = LightOptions { are_calm: false, extra_light: self.level.power_up_light() };
        self.level.update_scene(sector_lights, self.effect_options);
    }
}

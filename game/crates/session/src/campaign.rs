//! A run through a game's maps: the skill, and what the player carries from each map to the next.

use std::fmt;
use std::sync::Arc;

use anyhow::Result;
use formats::{Library, fold_name, unknown_name_message};
use pilaster_api::gameplay::GameplayPlugin;
use pilaster_api::host::SavedPluginData;
use sim::{Carry, Outcome, Revision, Sim, SimSetup};
use world::rules::{ExitKind, ThingId};
use world::{Map, Rules};

use crate::content::LaunchRules;
use crate::gameplay::{RunGameplay, with_plugins_files};

/// The options that are chosen when a new game starts.
#[derive(Clone, Debug, Default)]
pub struct GameOptions {
    /// The skill level. The default skill is used if this is `None`, or if the rules no longer have this skill.
    pub skill: Option<String>,
    /// Removes the monsters, except those whose death opens the way forward.
    pub no_monsters: bool,
}

/// Everything that is needed to start a map.
#[derive(Clone)]
pub struct Campaign {
    /// The game's files, or the files that are embedded in a save or demo.
    pub library: Library,
    /// The options, which apply to every map of the run.
    pub options: GameOptions,
    /// The rules from options such as `--fast`. They last for the whole run, even one that goes on from a save.
    pub launch_rules: LaunchRules,
    /// The health and inventory that the player entered this map with. `None` means a fresh start.
    pub entry: Option<Carry>,
    /// The simulation's revision. This is the latest one, unless an older demo is being played.
    pub revision: Revision,
    /// Whether the run began in a chosen map or with no monsters, or its files were edited. A test run has separate
    /// autosaves.
    pub is_test_run: bool,
    /// Whether the run has gone on from a tick that a gameplay plugin left half done. Such a run is a test run, and its
    /// saves replace those of no other kind of run.
    pub is_after_fault: bool,
    /// The ticks that were played in this run before the present map began.
    pub earlier_ticks: u64,
    /// What plugins keep in this run's saves. The simulation never reads it.
    pub plugin_data: SavedPluginData,
    /// The gameplay plugins that the run began with. `library` has their files.
    pub gameplay: RunGameplay,
    /// The places that the player has marked on this map's automap. The simulation never reads them.
    pub automap_marks: [Option<[f64; 2]>; 9],
}

/// An option whose value the game's rules do not allow.
#[derive(Debug)]
pub struct OptionError {
    pub option: &'static str,
    pub reason: String,
}

impl fmt::Display for OptionError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}: {}", self.option, self.reason)
    }
}

impl std::error::Error for OptionError {}

impl GameOptions {
    pub(crate) fn check(&self, rules: &Rules) -> Result<(), OptionError> {
        let Some(skill) = &self.skill else { return Ok(()) };
        if rules.skill_named(&fold_name(skill)).is_some() {
            return Ok(());
        }
        let names = rules.skills.iter().map(|skill| skill.name.as_str());
        let reason = match skill.parse::<u32>() {
            Ok(number) => format!("there is no skill {number}; use a number from 1 to {}", rules.skills.len()),
            Err(_) => unknown_name_message("skill", skill, names),
        };
        Err(OptionError { option: "skill", reason })
    }
}

impl Campaign {
    /// Creates a campaign in which the player carries nothing from an earlier map.
    pub fn new(library: Library, options: GameOptions) -> Self {
        Self {
            launch_rules: LaunchRules::of(&library),
            library,
            is_test_run: options.no_monsters,
            is_after_fault: false,
            options,
            entry: None,
            revision: Revision::LATEST,
            earlier_ticks: 0,
            plugin_data: SavedPluginData::new(),
            gameplay: RunGameplay::default(),
            automap_marks: Default::default(),
        }
    }

    /// Like [`new`](Self::new), with gameplay plugins and their files.
    pub fn with_gameplay(library: &Library, options: GameOptions, plugins: &[GameplayPlugin]) -> Result<Self> {
        let gameplay = RunGameplay::of(plugins);
        let library = with_plugins_files(library, &gameplay.plugins)?;
        Ok(Self { gameplay, ..Self::new(library, options) })
    }

    /// Finds the gameplay plugins that the save or demo called `owner` needs.
    pub fn find_gameplay(&mut self, available: &[GameplayPlugin], owner: &str) -> Result<()> {
        self.gameplay.find(available, &mut self.library, owner)
    }

    /// Call this before anything in `sim` is carried into another simulation, which will not know of its faults.
    pub(crate) fn note_faults(&mut self, sim: &Sim) {
        if sim.gameplay_faults().next().is_some() {
            self.is_after_fault = true;
            self.is_test_run = true;
        }
    }

    pub(crate) fn start(&self, map: Map, rules: Arc<Rules>) -> Result<Sim> {
        let skill = self.options.skill.as_ref().and_then(|skill| rules.skill_named(&fold_name(skill)));
        let carry = self.entry.as_ref();
        let setup = SimSetup { skill, no_monsters: self.options.no_monsters, carry, revision: self.revision };
        let mut sim = Sim::new(map, rules, setup);
        self.gameplay.start(&mut sim, &self.library)?;
        Ok(sim)
    }

    /// Starts a map's simulation without loading any pictures.
    pub fn start_without_pictures(&self, map: &str) -> Result<Sim> {
        let (map, rules) = self.library.load_without_art(Some(map))?;
        self.start(map, rules)
    }

    /// After a map has ended, updates what the player carries and returns the map to play next, if there is one. When a
    /// map restarts, the player has at least the starting health.
    pub fn advance(&mut self, sim: &Sim) -> Option<String> {
        let outcome = sim.outcome()?;
        self.earlier_ticks = self.ticks_played(sim);
        // The library may just have been changed from a save's to the game's own.
        self.launch_rules.add_to(&mut self.library).ok()?;
        if outcome == Outcome::Restart {
            if sim.rules().player.restart_clears_inventory {
                self.entry = None;
            }
            if let Some(entry) = &mut self.entry {
                entry.health = entry.health.max(sim.rules()[ThingId::PLAYER].health);
            }
            return Some(sim.map().name.clone());
        }
        let next = self.next_map(sim);
        self.note_faults(sim);
        self.entry = Some(sim.carry_to_next_map());
        self.gameplay.last_map = sim.gameplay_states();
        next.filter(|next| self.library.has_map(next)).map(str::to_owned)
    }

    /// The name of the map that a finished map leads to. The game may not have that map.
    pub fn next_map<'a>(&self, sim: &'a Sim) -> Option<&'a str> {
        let name = sim.map().name.as_str();
        let repeats = sim.exit() == ExitKind::Secret
            && self.entry.is_some()
            && sim.rules().maps.get(&fold_name(name)).is_some_and(|rule| rule.secret_repeats);
        if repeats { Some(name) } else { sim.next_map() }
    }

    /// The ticks that have been played in the whole run.
    pub fn ticks_played(&self, sim: &Sim) -> u64 {
        self.earlier_ticks.saturating_add(sim.ticks())
    }
}

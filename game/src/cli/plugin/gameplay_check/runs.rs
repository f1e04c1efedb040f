//! One run of the fight. This code runs in a child process.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use pilaster_api::gameplay::GameplayPlugin;
use serde::{Deserialize, Serialize};
use session::Session;
use session::save::SaveSlot;

use super::arena::Arena;
use super::script::{self, LAST_TICK};
use crate::cli::arguments::PluginCheckArgs;
use crate::cli::plugin::child::ChildMessage;
use crate::plugins::PluginChoice;
use crate::settings::{self, Config, ConfigStore};

/// The first run saves after these ticks: one at which the player is attacked, and two at which they fight back.
const SAVE_TICKS: [u64; 3] = [233, 361, 1187];
/// A restoring run restores this often. The number is prime, so that it falls on every part of a short cycle.
const RESTORE_PERIOD: u64 = 13;

#[derive(Serialize, Deserialize)]
pub struct RunRequest {
    pub kind: RunKind,
    /// Where the map and the saves go.
    pub folder: PathBuf,
}

#[derive(Serialize, Deserialize)]
pub enum RunKind {
    /// Plays from the start, and writes saves on the way.
    Saving,
    /// Plays from the start, and takes at least this long, so that a timer that uses the clock ends in another tick.
    Paced(Duration),
    /// Often replaces the game with a copy from memory, which finds state that is lost for only a short time.
    Restoring,
    FromSave(Save),
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Save {
    tick: u64,
    path: PathBuf,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Run {
    /// The tick after which the run began.
    pub first_tick: u64,
    /// The hash as the run began, and after each of its ticks.
    pub hashes: Vec<u64>,
    /// Each of the plugin's behaviours, with the ticks in which it ran.
    pub behaviours: BTreeMap<String, BTreeSet<u64>>,
    pub saves: Vec<Save>,
    /// A line about each name that a behaviour used, and that the rules lack.
    pub unknown_names: BTreeSet<String>,
}

impl Run {
    /// The first tick at which another run differs from this one, which must have begun at the start.
    pub fn first_difference(&self, other: &Self) -> Option<u64> {
        let mut hashes = (other.first_tick..).zip(&other.hashes);
        hashes.find(|&(tick, hash)| self.hashes.get(tick as usize) != Some(hash)).map(|(tick, _)| tick)
    }

    /// Adds the tick that has just been played. `calls` has each behaviour's count of calls before that tick.
    fn note_tick(&mut self, session: &Session, tick: u64, calls: &mut BTreeMap<String, u64>) {
        self.hashes.push(session.sim().hash());
        self.unknown_names.extend(session.sim().unknown_name_warnings().map(str::to_owned));
        for (name, count) in session.sim().behaviour_calls() {
            // The counts begin again in each map.
            let has_run = calls.insert(name.clone(), count).unwrap_or(0) != count && count > 0;
            self.behaviours.entry(name).or_default().extend(has_run.then_some(tick));
        }
    }
}

/// Plays the run that `request` describes, and sends it to the parent. A plugin with no gameplay sends none.
pub fn run(arguments: &PluginCheckArgs, request: &str) -> Result<()> {
    ChildMessage::Done(try_to_run(arguments, request).map_err(|error| format!("{error:#}"))).send();
    Ok(())
}

/// The gameplay of one library. The list is empty if the library has only effects.
pub fn load_gameplay(library: &Path, config: &Config) -> Result<Vec<GameplayPlugin>> {
    let choice = PluginChoice { named: vec![library.to_owned()], leave_out_configured: true, ..Default::default() };
    choice.load_gameplay(config)
}

fn try_to_run(arguments: &PluginCheckArgs, request: &str) -> Result<()> {
    let RunRequest { kind, folder } = serde_json::from_str(request)?;
    ChildMessage::Doing("loading".into()).send();
    let config = ConfigStore::open(settings::find(arguments.config.clone()))?.config();
    let gameplay = load_gameplay(&arguments.library, &config)?;
    if gameplay.is_empty() {
        return Ok(());
    }
    let arena = Arena::write(&gameplay, &arguments.files, &folder)?;
    let (mut session, first_tick) = match &kind {
        RunKind::FromSave(save) => {
            ChildMessage::Doing(format!("loading a save of tick {}", save.tick)).send();
            (Session::from_save_with(&gameplay, &save.path, &arena.paths)?, save.tick)
        }
        _ => (arena.begin(&gameplay)?, 0),
    };
    session.keep_saves_in(Some(&folder));

    let mut run = Run { first_tick, hashes: vec![session.sim().hash()], ..Run::default() };
    let mut calls = BTreeMap::new();
    let began = Instant::now();
    for tick in first_tick + 1..=LAST_TICK {
        ChildMessage::Doing(format!("playing tick {tick}")).send();
        script::play_tick(&mut session, &arena, tick)?;
        run.note_tick(&session, tick, &mut calls);
        match kind {
            RunKind::Saving if SAVE_TICKS.contains(&tick) && session.may_save() => {
                session.save(SaveSlot::Numbered(run.saves.len() as u32 + 1))?;
                let path = session.retry_save().context("no save was written")?.to_owned();
                run.saves.push(Save { tick, path });
            }
            RunKind::Restoring if tick.is_multiple_of(RESTORE_PERIOD) => {
                session.restore_state(&session.save_state()).map_err(|error| anyhow!("{error}"))?;
            }
            RunKind::Paced(length) => {
                let due = length.mul_f64(tick as f64 / LAST_TICK as f64);
                std::thread::sleep(due.saturating_sub(began.elapsed()));
            }
            _ => {}
        }
    }
    ChildMessage::Found(serde_json::to_string(&run)?).send();
    Ok(())
}

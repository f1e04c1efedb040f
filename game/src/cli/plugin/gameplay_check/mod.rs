//! The part of `pilaster plugin check` that proves a gameplay plugin deterministic.
//!
//! One scripted fight is played several times, each in a process of its own, and every tick's hash must match the
//! first run's. A new process has other addresses, other hash seeds, a later clock and fresh statics.

mod arena;
pub mod runs;
pub mod script;

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};

use super::child::{self, ChildMessage, ChildOutcome};
use crate::cli::arguments::PluginCheckArgs;
pub use arena::Arena;
use runs::{Run, RunKind, RunRequest};

/// The second run begins at least this long after the first, so that even a clock of whole seconds has moved on.
const CLOCK_GAP: Duration = Duration::from_secs(1);

const OUTSIDE_INPUT: &str = "A behaviour must not depend on the clock, files, addresses or the order of a HashMap. \
                             Take time from `Game::ticks`, and random numbers from `Game::random`";
const UNSAVED_STATE: &str = "The plugin has state that is not in the save. Move every static into the type that \
                             implements `Gameplay`, and let `impl_state!` store each of its fields";

/// Returns the lines to report, which are none for a plugin with no gameplay. An error begins with "while".
pub fn check(arguments: &PluginCheckArgs) -> Result<Vec<String>> {
    let folder = tempfile::tempdir().context("while making a temporary folder")?;
    let play = |kind: RunKind| play_in_child(arguments, folder.path(), kind);
    let Some(first) = play(RunKind::Saving)? else { return Ok(Vec::new()) };
    let first_ended = Instant::now();

    let restored = play(RunKind::Restoring)?;
    let mut loaded = Vec::new();
    for save in &first.saves {
        loaded.extend(play(RunKind::FromSave(save.clone()))?);
    }
    std::thread::sleep(CLOCK_GAP.saturating_sub(first_ended.elapsed()));
    let second = play(RunKind::Paced(Duration::from_secs(arguments.seconds)))?;

    // A plugin that differs between plain runs differs in the others too, so that comparison comes first.
    if let Some(tick) = second.and_then(|run| first.first_difference(&run)) {
        bail!("while playing the same input twice: {}. {OUTSIDE_INPUT}", describe_difference(&first, tick));
    }
    for run in &loaded {
        if let Some(tick) = first.first_difference(run) {
            let difference = describe_difference(&first, tick);
            bail!("while playing on from a save of tick {}: {difference}. {UNSAVED_STATE}", run.first_tick);
        }
    }
    if let Some(tick) = restored.and_then(|run| first.first_difference(&run)) {
        bail!("while saving and loading during play: {}. {UNSAVED_STATE}", describe_difference(&first, tick));
    }
    Ok(report(&first))
}

fn play_in_child(arguments: &PluginCheckArgs, folder: &Path, kind: RunKind) -> Result<Option<Run>> {
    // The first run prints the warnings, and the others would only repeat them.
    let is_quiet = !matches!(kind, RunKind::Saving);
    let request = serde_json::to_string(&RunRequest { kind, folder: folder.to_owned() }).context("while starting")?;
    let mut current_step = String::from("starting");
    let mut run = None;
    let words = arguments.for_child(&["fight", "--request", &request]);
    let ending = child::run(&words, is_quiet, |message| match message {
        ChildMessage::Doing(step) => current_step = step,
        ChildMessage::Found(json) => run = serde_json::from_str(&json).ok(),
        ChildMessage::Done(_) => {}
    });
    match ending.context("while starting another copy of this program")? {
        ChildOutcome::Done(Ok(())) => Ok(run),
        ChildOutcome::Done(Err(error)) => bail!("while {current_step}: {error}"),
        ChildOutcome::Died(how) => bail!("while {current_step}: it {how}"),
    }
}

fn describe_difference(first: &Run, tick: u64) -> String {
    let behaviours = first.behaviours.iter().filter(|(_, ticks)| ticks.contains(&tick));
    let names = Vec::from_iter(behaviours.map(|(name, _)| name.as_str()));
    if names.is_empty() {
        format!("the hashes first differ at tick {tick}")
    } else {
        format!("the hashes first differ at tick {tick}, in which {} ran", names.join(" and "))
    }
}

fn report(first: &Run) -> Vec<String> {
    let mut ran = Vec::new();
    let mut never_ran = Vec::new();
    for (name, ticks) in &first.behaviours {
        let list = if ticks.is_empty() { &mut never_ran } else { &mut ran };
        list.push(name.as_str());
    }
    let ticks = first.hashes.len() - 1;
    let saves = first.saves.len();
    let mut lines = vec![format!("fought    {ticks} ticks, with the same hashes twice over and from {saves} save(s)")];
    if !ran.is_empty() {
        lines.push(format!("ran       {}", ran.join(", ")));
    }
    if !never_ran.is_empty() {
        lines.push(format!("never ran {} (and so not checked)", never_ran.join(", ")));
    }
    lines.extend(first.unknown_names.iter().map(|warning| format!("warning   {warning}")));
    lines
}

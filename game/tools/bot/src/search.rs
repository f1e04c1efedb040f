//! Plays a map one task at a time, rewinding to a checkpoint whenever the bot dies or reaches a dead end.

use std::collections::BTreeMap;

use session::Session;
use sim::{Command, Outcome};
use world::Point;

use crate::diagnostics;
use crate::nav_grid::NavGrid;
use crate::pilot::{BotSnapshot, Pilot};
use crate::routes::{self, FailureLog};
use crate::tasks::{self, Task};
use crate::traversal::Traversal;

/// Of this many failures in a row, only the last counts as a try of the task, provided that each adds to the
/// `FailureLog`.
const FAILURES_PER_TRY: u32 = 10;
/// The longest wait, in ticks, for sectors to stop moving. A door that the player stands in never stops.
const MAX_MOVER_WAIT: u64 = 2500;

pub struct Attempt {
    pub commands: Vec<Command>,
    pub damage: i32,
    pub rewinds: u32,
    /// The bot's position at its furthest progress, if the bot gave up.
    pub stuck_at: Option<Point>,
}

#[derive(Clone)]
struct Checkpoint {
    bot_snapshot: BotSnapshot,
    tried: BTreeMap<Task, u32>,
}

/// Plays the session's map, giving up after `max_tasks` tasks. The session is left at the end of the attempt.
pub fn play(session: &mut Session, max_tasks: u32) -> Attempt {
    let nav_grid = NavGrid::new(session.sim());
    let mut pilot = Pilot::new(session, &nav_grid);
    let mut failure_log = FailureLog::default();
    let mut checkpoints = vec![Checkpoint { bot_snapshot: pilot.bot_snapshot(), tried: BTreeMap::new() }];
    let mut rewinds = 0;
    let mut dead_ends = 0_u32;
    let mut failures = 0;
    let mut has_no_new_progress = true;
    let mut most_checkpoints = 0;
    let mut furthest = pilot.bot_snapshot();
    for _ in 0..max_tasks {
        let Some(Checkpoint { bot_snapshot, tried }) = checkpoints.last_mut() else { break };
        let found = routes::find(Traversal::predicted(pilot.session.sim(), &nav_grid), &failure_log, None);
        let randomness = 0.2 + f64::from(dead_ends.min(8));
        let task = found
            .as_ref()
            .and_then(|found| tasks::choose(pilot.session.sim(), &found.sites, tried, randomness, &mut pilot.random));
        let Some(task) = task.filter(|_| failures < 6 * FAILURES_PER_TRY) else {
            if task.is_none()
                && pilot.session.sim().ticks() < bot_snapshot.ticks + MAX_MOVER_WAIT
                && pilot.wait_for_movers()
            {
                continue;
            }
            if pilot.session.sim().outcome() == Some(Outcome::Finished) {
                break;
            }
            // Something that failed before may work now.
            if std::mem::replace(&mut has_no_new_progress, true) && failure_log.allows_low_leaps {
                if let Some(found) = found.as_ref().filter(|_| dead_ends == 0 && log::log_enabled!(log::Level::Info)) {
                    diagnostics::log(&Traversal::predicted(pilot.session.sim(), &nav_grid), found);
                }
                dead_ends += 1;
                let back = pilot.random.usize(1..=(2_usize << dead_ends.min(6)).min(checkpoints.len()));
                checkpoints.truncate((checkpoints.len() - back).max(1));
            }
            log::debug!("dead end at {}; back to checkpoint {}", pilot.at(), checkpoints.len());
            failure_log = FailureLog { allows_low_leaps: true, ..FailureLog::default() };
            failures = 0;
            let last = checkpoints.last_mut().expect("the first is kept");
            for tries in last.tried.values_mut() {
                *tries = 1;
            }
            pilot.rewind(&last.bot_snapshot);
            continue;
        };
        let haste = if failures == 0 { 1.0 } else { pilot.random.f64().sqrt() };
        let failures_logged = failure_log.count();
        if failures != 0 {
            // Wait for a random time, so that the retry plays out differently.
            for _ in 0..pilot.random.u32(..40) {
                pilot.send_command(Command::default());
            }
        }
        let is_done = pilot.run_task(task, found.filter(|_| failures == 0), &mut failure_log, haste);
        let health = pilot.session.sim().player_actor().health;
        log::debug!(
            "{task:?}: done {is_done} at {}, tick {}, health {health}",
            pilot.at(),
            pilot.session.sim().ticks()
        );
        if pilot.session.sim().outcome() == Some(Outcome::Finished) {
            break;
        }
        has_no_new_progress &= !is_done || tried.contains_key(&task);
        if !pilot.has_paused
            && (is_done
                || failure_log.count() == failures_logged
                || failures % FAILURES_PER_TRY == FAILURES_PER_TRY - 1)
        {
            *tried.entry(task).or_default() += 1;
        }
        if is_done {
            pilot.come_to_rest();
            let tried = tried.clone();
            checkpoints.push(Checkpoint { bot_snapshot: pilot.bot_snapshot(), tried });
            failures = 0;
            if checkpoints.len() > most_checkpoints {
                most_checkpoints = checkpoints.len();
                furthest = pilot.bot_snapshot();
            }
        } else {
            pilot.rewind(bot_snapshot);
            failures += if health == 0 { 5 } else { 1 };
            rewinds += 1;
        }
    }
    let is_lost = pilot.session.sim().outcome() != Some(Outcome::Finished);
    if is_lost {
        pilot.rewind(&furthest);
    }
    Attempt { stuck_at: is_lost.then(|| pilot.at()), commands: pilot.commands, damage: pilot.damage, rewinds }
}

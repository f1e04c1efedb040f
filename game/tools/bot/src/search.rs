//! Plays a map an errand at a time, going back to an earlier moment whenever the bot dies or gets nowhere.

use std::collections::BTreeMap;

use sim::{Command, Outcome, Sim};
use world::Point;

use crate::errands::{self, Task};
use crate::ground::Ground;
use crate::misses;
use crate::pilot::{Moment, Pilot};
use crate::routes::{self, Lessons};
use crate::ways::Ways;

/// So many failures in a row that teach something do not count against an errand.
const FREE_SLIPS: u32 = 10;
/// In ticks. A door that the player stands in never settles.
const LONGEST_SETTLING: u64 = 2500;

pub struct Attempt {
    pub commands: Vec<Command>,
    pub damage: i32,
    pub retreats: u32,
    /// Where it had got furthest, if it gave up.
    pub trouble: Option<Point>,
}

#[derive(Clone)]
struct Checkpoint {
    moment: Moment,
    tried: BTreeMap<Task, u32>,
}

/// It gives up after so many errands. Leaves the game as the attempt ended.
pub fn play(sim: &mut Sim, most_errands: u32) -> Attempt {
    let ground = Ground::new(sim);
    let (mut pilot, mut lessons) = (Pilot::new(sim, &ground), Lessons::default());
    let mut checkpoints = vec![Checkpoint { moment: pilot.moment(), tried: BTreeMap::new() }];
    let (mut retreats, mut dead_ends, mut failures, mut is_spent) = (0, 0_u32, 0, true);
    let mut furthest = (0, pilot.moment());
    for _ in 0..most_errands {
        let Some(Checkpoint { moment, tried }) = checkpoints.last_mut() else { break };
        let found = routes::find(Ways::as_they_will_be(pilot.sim, &ground), &lessons, None);
        let whim = 0.2 + f64::from(dead_ends.min(8));
        let task = found.as_ref().and_then(|found| errands::choose(pilot.sim, found, tried, whim, &mut pilot.random));
        let Some(task) = task.filter(|_| failures < 6 * FREE_SLIPS) else {
            if task.is_none() && pilot.sim.ticks() < moment.ticks + LONGEST_SETTLING && pilot.let_things_settle() {
                continue;
            }
            if pilot.sim.outcome() == Some(Outcome::Finished) {
                break;
            }
            // What did not work once may do now.
            if std::mem::replace(&mut is_spent, true) && lessons.is_bold {
                if let Some(found) = found.as_ref().filter(|_| dead_ends == 0 && log::log_enabled!(log::Level::Info)) {
                    misses::log(&Ways::as_they_will_be(pilot.sim, &ground), found);
                }
                dead_ends += 1;
                let back = pilot.random.usize(1..=(2_usize << dead_ends.min(6)).min(checkpoints.len()));
                checkpoints.truncate((checkpoints.len() - back).max(1));
            }
            log::debug!("dead end at {}; back to checkpoint {}", pilot.at(), checkpoints.len());
            (lessons, failures) = (Lessons { is_bold: true, ..Lessons::default() }, 0);
            let last = checkpoints.last_mut().expect("the first is kept");
            last.tried.values_mut().for_each(|tries| *tries = 1);
            pilot.go_back(&last.moment);
            continue;
        };
        let (haste, learnt) = (if failures == 0 { 1.0 } else { pilot.random.f64().sqrt() }, lessons.count());
        (0..if failures == 0 { 0 } else { pilot.random.u32(..40) }).for_each(|_| pilot.press(Command::default()));
        let is_done = pilot.pursue(task, found.filter(|_| failures == 0), &mut lessons, haste);
        let health = pilot.sim.avatar().health;
        log::debug!("{task:?}: done {is_done} at {}, tick {}, health {health}", pilot.at(), pilot.sim.ticks());
        if pilot.sim.outcome() == Some(Outcome::Finished) {
            break;
        }
        is_spent &= !is_done || tried.contains_key(&task);
        if !pilot.has_paused && (is_done || lessons.count() == learnt || failures % FREE_SLIPS == FREE_SLIPS - 1) {
            *tried.entry(task).or_default() += 1;
        }
        if is_done {
            pilot.come_to_rest();
            let tried = tried.clone();
            checkpoints.push(Checkpoint { moment: pilot.moment(), tried });
            failures = 0;
            if checkpoints.len() > furthest.0 {
                furthest = (checkpoints.len(), pilot.moment());
            }
        } else {
            pilot.go_back(moment);
            (failures, retreats) = (failures + if health == 0 { 5 } else { 1 }, retreats + 1);
        }
    }
    let is_lost = pilot.sim.outcome() != Some(Outcome::Finished);
    if is_lost {
        pilot.go_back(&furthest.1);
    }
    Attempt { trouble: is_lost.then(|| pilot.at()), commands: pilot.commands, damage: pilot.damage, retreats }
}

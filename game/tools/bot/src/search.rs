//! Plays a map, going back to an earlier moment whenever the bot dies or gets nowhere.

use sim::{Command, Event, Outcome, Sim, Snapshot};

use crate::brain::Brain;
use crate::ground::Ground;

/// In ticks.
const CHECKPOINT_PERIOD: u64 = 70;
const PATIENCE: u64 = 35 * 50;
const LONGEST_GAME: u64 = 35 * 60 * 20;
const MOST_RETREATS: u32 = 60;

#[derive(Clone, Default)]
pub struct Attempt {
    pub commands: Vec<Command>,
    pub damage: i32,
    pub retreats: u32,
    /// Why it gave up, if it did.
    pub trouble: Option<String>,
}

struct Checkpoint {
    snapshot: Snapshot,
    brain: Brain,
    damage: i32,
    progressed_at: u64,
}

/// Leaves the game as the attempt ended.
pub fn play(sim: &mut Sim) -> Attempt {
    let (ground, mut brain, mut attempt) = (Ground::new(sim), Brain::new(), Attempt::default());
    let (mut checkpoints, mut progressed_at, mut furthest, mut depth) = (Vec::new(), 0, 0, 0);
    while sim.outcome() != Some(Outcome::Finished) {
        if sim.ticks().is_multiple_of(CHECKPOINT_PERIOD) {
            checkpoints.push(Checkpoint {
                snapshot: sim.snapshot(),
                brain: brain.clone(),
                damage: attempt.damage,
                progressed_at,
            });
        }
        sim.tick(attempt.commands.push_mut(brain.command(sim, &ground)));
        for event in sim.events() {
            match event {
                Event::Hurt(damage, _) => attempt.damage += damage,
                Event::Death(..) | Event::Pickup(..) | Event::Hit(Some(_), _) => progressed_at = sim.ticks(),
                _ => {}
            }
        }
        let is_dead = !sim.avatar().is_alive();
        if !is_dead && sim.ticks() < LONGEST_GAME.min(progressed_at + PATIENCE) {
            continue;
        }
        if attempt.retreats >= if is_dead { MOST_RETREATS } else { MOST_RETREATS / 6 } || sim.ticks() >= LONGEST_GAME {
            let what = if is_dead { "DIED" } else { "STUCK" };
            attempt.trouble = Some(format!("{what} at {}, {},", sim.avatar().at(), brain.doing()));
            break;
        }
        // The same trouble again has its cause further back.
        depth = if sim.ticks() > furthest + 4 * CHECKPOINT_PERIOD { 3 } else { depth + 2 };
        (furthest, attempt.retreats) = (furthest.max(sim.ticks()), attempt.retreats + 1);
        let idle = if is_dead { 0 } else { (PATIENCE / CHECKPOINT_PERIOD) as usize };
        checkpoints.truncate(checkpoints.len().saturating_sub(depth + idle).max(1));
        let Some(back) = checkpoints.pop() else { break };
        assert!(sim.restore(back.snapshot), "a game's own snapshot fits it");
        (brain, attempt.damage, progressed_at) = (back.brain, back.damage, back.progressed_at);
        brain.random.seed(attempt.retreats.into());
        attempt.commands.truncate(sim.ticks() as usize);
    }
    attempt
}

//! Boss actions.

use sim::Sim;

use super::super::corridor::*;
use super::{OPEN, add_lump, begin};

const BARON: u32 = 3003;
const IMP: u32 = 3001;
const KEEN: u32 = 72;
/// Each of these dies of one bullet, and never fights.
const FRAIL: &str = "things.baron = { like = 'baron', health = 1, states.idle = { frames = 'A' } }
things.imp = { like = 'imp', health = 1, states.idle = { frames = 'A' } }
things.hanging_captive = { like = 'hanging_captive', health = 1, hangs = 256 }\n";

/// Sectors 2 and 4 are closed doors with the tags 666 and 5.
fn arena(name: &'static str) -> Corridor {
    let mut arena = Corridor::new().cell(400, OPEN, "", "").cell(16, [0, 0], "id = 666;", "").cell(64, OPEN, "", "");
    arena.name = name;
    arena.cell(16, [0, 0], "id = 5;", "").cell(64, OPEN, "", "").with(FRAIL)
}

fn start(corridor: &Corridor, keys: &str) -> Sim {
    let mut campaign = corridor.campaign();
    add_lump(&mut campaign, "UMAPINFO", format!("map {} {{ {keys} }}", corridor.name));
    let mut sim = begin(&campaign, corridor.name);
    wait(&mut sim, 40);
    sim
}

fn kill_one(sim: &mut Sim) {
    let kills = sim.tally().kills.count;
    until(sim, firing(), 200, |sim| sim.tally().kills.count > kills);
    wait(sim, 80);
}

fn open_doors(sim: &Sim) -> [bool; 2] {
    [2, 4].map(|cell| sector(sim, cell).ceiling > 0.0)
}

#[test]
fn all_of_a_types_actions_run_when_its_last_thing_dies() {
    for (thing, name) in [(BARON, "baronofhell"), (IMP, "\"DoomImp\"")] {
        let corridor = arena("MAP01").thing(thing, [100, 0]).thing(thing, [200, 0]);
        let mut sim = start(&corridor, &format!("bossaction = {name}, 103, 666 bossaction = {name}, 31, 5"));
        kill_one(&mut sim);
        assert_eq!(open_doors(&sim), [false, false]);
        kill_one(&mut sim);
        assert_eq!(open_doors(&sim), [true, true]);
    }
}

#[test]
fn a_boss_that_was_spawned_later_runs_even_a_generalised_action() {
    let egg = "things.egg = { number = 5000, states.idle = [{ ticks = 5 }, { spawn = 'baron' }, { ticks = 9999 }] }";
    let mut sim = start(&arena("MAP01").with(egg).thing(5000, [100, 0]), "bossaction = BaronOfHell, 15418, 5");
    kill_one(&mut sim);
    assert_eq!(open_doors(&sim), [false, true]);
}

#[test]
fn the_actions_run_again_when_a_revived_boss_dies_again() {
    let skill = "skills = [{ name = 'normal', respawns = 200 }]\n";
    // Action 58 raises a floor by 24 units.
    let corridor = arena("MAP01").cell(64, OPEN, "id = 9;", "").with(skill).thing(BARON, [100, 0]);
    let mut sim = start(&corridor, "bossaction = BaronOfHell, 58, 9");
    kill_one(&mut sim);
    assert_eq!(sector(&sim, 6).floor, 24.0);
    until(&mut sim, Default::default(), 50_000, |sim| all(sim, "baron").iter().any(|baron| baron.is_alive()));
    until(&mut sim, firing(), 200, |sim| all(sim, "baron").iter().all(|baron| !baron.is_alive()));
    wait(&mut sim, 80);
    assert_eq!(sector(&sim, 6).floor, 48.0);
}

#[test]
fn a_boss_action_replaces_the_maps_own_and_leaves_the_keens() {
    let floor_after = |keys: &str| {
        let corridor = arena("E1M8").cell(64, [64, 256], "id = 666;", "").thing(BARON, [100, 0]);
        let mut sim = start(&corridor, keys);
        kill_one(&mut sim);
        sector(&sim, 6).floor
    };
    assert!(floor_after("") < 64.0);
    assert_eq!(["bossaction = clear", "bossaction = Fatso, 23, 666"].map(floor_after), [64.0; 2]);

    for (keys, doors) in [("bossaction = clear", [true, false]), ("bossaction = CommanderKeen, 103, 5", [true, true])] {
        let mut sim = start(&arena("MAP01").thing(KEEN, [100, 0]), keys);
        kill_one(&mut sim);
        assert_eq!(open_doors(&sim), doors);
    }
}

#[test]
fn an_exit_needs_no_tag() {
    let mut sim = start(&arena("MAP01").thing(BARON, [100, 0]), "bossaction = BaronOfHell, 51, 0");
    kill_one(&mut sim);
    assert!(sim.outcome().is_some() && sim.exit() == world::rules::ExitKind::Secret);
}

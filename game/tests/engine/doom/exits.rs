//! What ends one of Doom's maps, and where its exit leads. Each expected value is what dsda-doom does.

use formats::File;
use pilaster::tools::Campaign;
use sim::{Outcome, Sim};

use super::corridor::*;
use crate::support::wad::wad;

const OPEN: [i32; 2] = [0, 256];

/// Every map has a walk-over line of that type, just ahead.
fn campaign(maps: &[&'static str], special: u32) -> Campaign {
    let map = |name| {
        let mut corridor = Corridor::new().cell(64, OPEN, "", &format!("special = {special};"));
        corridor.name = name;
        corridor
    };
    let mut campaign = map(maps[0]).campaign();
    let lumps = Vec::from_iter(maps.iter().flat_map(|&name| map(name).lumps()));
    campaign.library.add_wad(File::new("more.wad", wad(&lumps))).unwrap();
    campaign
}

fn leave(campaign: &mut Campaign, map: &str) -> Option<String> {
    let mut sim = campaign.start_without_pictures(map).unwrap();
    until(&mut sim, running(), 20, |sim| sim.outcome().is_some());
    campaign.advance(&sim)
}

#[test]
fn maps_outside_the_usual_numbers_lead_to_the_next_number() {
    for [from, to] in [["MAP00", "MAP01"], ["MAP33", "MAP34"], ["MAP34", "MAP35"], ["MAP98", "MAP99"], ["E5M1", "E5M2"]]
    {
        assert_eq!(leave(&mut campaign(&[from, to], 52), from).unwrap(), to);
    }
    assert_eq!(leave(&mut campaign(&["MAP34"], 52), "MAP34"), None);
}

#[test]
fn a_secret_exit_with_no_secret_map_leads_where_the_last_exit_led() {
    let maps = ["MAP01", "MAP05", "MAP06"];
    assert_eq!(leave(&mut campaign(&maps, 124), "MAP05").unwrap(), "MAP01");
    let mut arrived = campaign(&maps, 124);
    leave(&mut arrived, "MAP01");
    assert_eq!(leave(&mut arrived, "MAP05").unwrap(), "MAP05");
    assert_eq!(leave(&mut campaign(&["E1M9", "E1M4"], 124), "E1M9").unwrap(), "E1M9");
}

#[test]
fn a_dead_voodoo_doll_ends_the_map_and_the_next_begins_with_nothing() {
    let corridor = Corridor::new().cell(428, OPEN, "", "").cell(400, OPEN, "", "special = 52;");
    let corridor = corridor.thing(2035, [340, 0]).thing(1, [368, 0]).giving(&[2001]);
    let mut campaign = corridor.campaign();
    let mut sim = campaign.start_without_pictures("MAP01").unwrap();
    wait(&mut sim, 40);
    // The first pellets that reach the barrel are enough.
    until(&mut sim, firing(), 200, |sim| !one(sim, "barrel").is_alive());
    until(&mut sim, Default::default(), 100, |sim| sim.outcome() == Some(Outcome::Finished));
    assert!(!sim.player_actor().is_alive());
    campaign.advance(&sim);
    let next = campaign.start_without_pictures("MAP01").unwrap();
    let weapons = |sim: &Sim| sim.carry().weapons;
    assert_eq!((next.player_actor().health, ammo(&next, "shells")), (100, 0));
    assert_eq!((weapons(&sim).len(), weapons(&next)), (3, vec!["fist".into(), "pistol".into()]));
}

#[test]
fn the_brain_ends_its_map_after_the_players_death_and_a_boss_does_not() {
    for (map, boss, ends) in [("MAP30", 88, true), ("E2M8", 16, false)] {
        let mut corridor = Corridor::new().cell(64, OPEN, "", "special = 6; id = 1;").cell(200, [0, 0], "", "");
        corridor.name = map;
        let corridor = corridor.cell(200, [0, 120], "id = 1;", "").cell(8, [0, 0], "", "").thing(boss, [400, 0]);
        // A voodoo doll under a lower crusher dies first.
        let mut sim = corridor.cell(64, [0, 56], "id = 1;", "").thing(1, [540, 0]).begin();
        hold(&mut sim, running(), 10);
        until(&mut sim, Default::default(), 9000, |sim| sim.actors().next().is_some_and(|boss| !boss.is_alive()));
        assert!(!sim.player_actor().is_alive());
        wait(&mut sim, 200);
        assert_eq!(sim.outcome().is_some(), ends, "{map}");
    }
}

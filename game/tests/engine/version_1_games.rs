//! The saves and demos in `fixtures/v1/played`, against what version 1 said of them.

use std::path::{Path, PathBuf};

use formats::File;
use pilaster::tools::{self, Campaign};
use serde_json::Value;
use sim::{Command, Revision, Sim};
use world::Angle;

use crate::support::pilaster;

const PLAYED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/v1/played");

pub fn fixture(name: &str) -> PathBuf {
    Path::new(PLAYED).join(name)
}

fn expected(extension: &str) -> Vec<Value> {
    let all: Vec<Value> = serde_json::from_slice(&std::fs::read(fixture("expected.json")).unwrap()).unwrap();
    let listed = Vec::from_iter(all.into_iter().filter(|entry| entry["file"].as_str().unwrap().ends_with(extension)));
    let files = std::fs::read_dir(PLAYED).unwrap().map(|entry| entry.unwrap().file_name());
    assert_eq!(listed.len(), files.filter(|name| name.to_str().unwrap().ends_with(extension)).count());
    listed
}

fn wads(entry: &Value) -> Vec<PathBuf> {
    entry["wads"].as_array().unwrap().iter().map(|name| fixture(name.as_str().unwrap())).collect()
}

fn assert_replays_as_expected(entry: &Value) {
    let file = entry["file"].as_str().unwrap();
    let output = pilaster().arg("replay").arg(fixture(file)).args(wads(entry)).arg("--json").output().unwrap();
    assert_eq!(String::from_utf8(output.stderr).unwrap(), "", "{file}");
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    for (field, value) in entry["replay"].as_object().unwrap() {
        assert_eq!(&report[field], value, "{field} of {file}");
    }
}

/// Continues the game with the first revision of the simulation, as version 1 did, and returns the hash.
fn hash_later(campaign: &Campaign, sim: &Sim) -> String {
    let campaign = Campaign { revision: Revision::FIRST, ..campaign.clone() };
    let mut later = campaign.start_without_pictures(&sim.map().name).unwrap();
    assert!(later.restore(&sim.snapshot()));
    for tick in 0..350 {
        let turn = Angle(1 << 23);
        later.tick(&Command { forward: 60, turn, fire: tick > 9, operate: tick % 9 == 2, ..Command::default() });
    }
    format!("{:016x}", later.hash())
}

#[test]
fn every_demo_ends_as_it_was_recorded() {
    expected(".demo").iter().for_each(assert_replays_as_expected);
}

#[test]
fn every_save_opens_whole_and_stays_whole_when_it_is_saved_again() {
    for entry in expected(".save") {
        assert_replays_as_expected(&entry);
        let name = entry["file"].as_str().unwrap();
        let library = tools::campaign(&wads(&entry), Default::default()).unwrap().library;
        let (campaign, sim) =
            tools::open_save(&File::new(name, std::fs::read(fixture(name)).unwrap()), &library).unwrap();
        assert_eq!(hash_later(&campaign, &sim), entry["hash_later"], "{name}");

        let again = File::new("again.save", tools::save_text(&campaign, &sim).unwrap().into());
        let (campaign_again, sim_again) = tools::open_save(&again, &library).unwrap();
        assert_eq!(hash_later(&campaign_again, &sim_again), entry["hash_later"], "{name}");
        let entry_health = |campaign: &Campaign| campaign.entry.as_ref().map(|entry| entry.health);
        assert_eq!(entry_health(&campaign_again), entry_health(&campaign));
        assert_eq!(campaign.entry.is_some(), name == "maze-carried-in.save");
    }
}

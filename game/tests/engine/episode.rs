//! The built-in episode: its demos, its showpieces, and the invariants that hold however it is played.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use pilaster::tools::{self, Campaign, GameOptions};
use sim::{Command, Sim, WeaponChoice};
use world::rules::ActionBehaviour;
use world::{Angle, Map, Point, Pose};

use crate::support::pilaster;

const MAPS: [&str; 7] = ["temple", "maze", "cave", "tides", "forge", "archive", "colossus"];

fn assets() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../assets")
}

fn campaign(skill: &str) -> Campaign {
    tools::campaign(&[], GameOptions { skill: Some(skill.into()), no_monsters: false }).unwrap()
}

fn demo(map: &str) -> PathBuf {
    assets().join(format!("demos/{map}.demo"))
}

/// A random player that keeps each command for a while, as a person does.
struct Monkey(fastrand::Rng, Command);

impl Monkey {
    fn next(&mut self) -> Command {
        let Self(random, held) = self;
        if random.u8(..12) == 0 {
            let (forward, right, turn) = (random.i8(-64..), random.i8(..), Angle(random.i32(-1 << 27..1 << 27) as u32));
            let weapon = [Some(WeaponChoice::Slot(random.u8(1..=9))), Some(WeaponChoice::Next), None, None, None]
                [random.usize(..5)];
            *held = Command {
                forward,
                right,
                turn,
                look: random.i16(-400..400),
                fire: random.bool(),
                aim_assist: random.bool(),
                weapon,
                ..*held
            };
        }
        Command { operate: random.u8(..4) == 0, weapon: held.weapon.take(), ..*held }
    }
}

#[test]
fn each_maps_demo_finishes_the_current_map_alive_at_normal_skill_fighting_and_without_cheats() {
    for map in MAPS {
        let output = pilaster().arg("replay").args([demo(map), assets()]).arg("--json").output().unwrap();
        let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
        let monsters = campaign("normal").start_without_pictures(map).unwrap().tally().kills.total;
        let stale = format!("make it again with `cargo run --release -p pilaster-bot assets {map}`: {report}");
        assert!(report["finished"] == true && report["as_recorded"] == true && report["map"] == map, "{stale}");
        assert!(
            report["health"].as_u64() > Some(0) && report["kills"].as_u64() > Some(u64::from(monsters) / 2),
            "{stale}"
        );
        let (options, commands) = tools::read_demo(&demo(map)).unwrap();
        assert!(options.skill.is_none() && !options.no_monsters && commands.iter().all(|command| !command.no_clip));
    }
}

#[test]
fn saving_at_random_ticks_and_going_on_is_the_same_as_playing_straight_through() {
    let (home, campaign, mut random) = (tempfile::tempdir().unwrap(), campaign("normal"), fastrand::Rng::with_seed(5));
    for map in MAPS {
        let (commands, mut straight) =
            (tools::read_demo(&demo(map)).unwrap().1, campaign.start_without_pictures(map).unwrap());
        let stops = BTreeSet::from_iter((0..12).map(|_| random.usize(..commands.len())));
        let mut broken = campaign.start_without_pictures(map).unwrap();
        for (tick, command) in commands.iter().enumerate() {
            if stops.contains(&tick) {
                broken = tools::save_and_load(home.path(), &campaign, &broken).unwrap();
            }
            [&mut straight, &mut broken].into_iter().for_each(|sim| sim.tick(command));
            assert_eq!(straight.events(), broken.events(), "{map}, tick {tick}");
        }
        assert_eq!(straight.hash(), broken.hash(), "{map}");
    }
}

#[test]
fn over_a_million_ticks_of_random_input_bring_no_panic_and_nothing_leaves_the_map() {
    let (mut monkey, mut kills) = (Monkey(fastrand::Rng::with_seed(7), Command::default()), 0);
    for (map, skill) in MAPS.into_iter().zip(["hard", "normal", "easy", "normal", "hard", "hard", "easy"]) {
        let mut sim = campaign(skill).start_without_pictures(map).unwrap();
        let (fresh, mut left) = (sim.snapshot(), 200_000);
        let places = Vec::from_iter(
            sim.actors().filter(|actor| sim.rules()[actor.kind].pickup.is_some()).map(sim::SimActor::at),
        );
        while left > 0 {
            // Each life begins next to a pickup, since random input would never get through the doors.
            assert!(sim.restore(&fresh));
            sim.place_player(Pose { at: places[monkey.0.usize(..places.len())], angle: Angle(monkey.0.u32(..)) });
            while sim.outcome().is_none() && sim.ticks() < 4000 && left > 0 {
                sim.tick(&monkey.next());
                left -= 1;
                let others = sim.actors().filter(|_| left % 100 == 0);
                for actor in [sim.player_actor()].into_iter().chain(others) {
                    let sector = sim.map().sector_at(sim.grid(), actor.at());
                    let is_in = sector
                        .is_some_and(|sector| sector == actor.sector && actor.feet() > sim.map()[sector].floor - 80.0);
                    assert!(is_in, "{map}: {} is out, in {sector:?}: {actor:?}", sim.rules()[actor.kind].name);
                }
            }
            kills += sim.tally().kills.count;
        }
    }
    assert!(kills > 300, "{kills}");
}

#[test]
fn the_maps_lead_one_to_the_next_load_without_a_warning_and_leave_an_idle_player_in_peace() {
    let chain = std::iter::successors(campaign("normal").library.load(None).ok(), |loaded| {
        campaign("normal").library.load(Some(loaded.map.next.as_ref()?)).ok()
    });
    assert_eq!(
        Vec::from_iter(chain.map(|loaded| (loaded.map.name, loaded.warnings))),
        MAPS.map(|map| (map.to_owned(), Vec::new()))
    );
    for map in MAPS {
        let [easy, normal, hard] = ["easy", "normal", "hard"].map(|skill| {
            let mut sim = campaign(skill).start_without_pictures(map).unwrap();
            (0..350).for_each(|_| sim.tick(&Command::default()));
            assert!(!sim.actors().any(sim::SimActor::is_awake) && sim.tally().secrets.total >= 2, "{map}");
            sim.tally().kills.total
        });
        assert!(easy < normal && normal < hard, "{map}");
    }
}

/// How many sides each closed ring of solid walls has.
fn rings(map: &Map) -> Vec<usize> {
    let walls = std::collections::BTreeMap::from_iter(
        map.lines.iter().filter(|line| line.back.is_none()).map(|line| (line.edge.start, line.edge.end)),
    );
    let ring = |&first: &Point| {
        let corners = Vec::from_iter(
            std::iter::successors(walls.get(&first), |corner| walls.get(corner).filter(|_| **corner != first)).take(99),
        );
        (corners.last() == Some(&&first) && corners.iter().all(|&&corner| corner >= first)).then_some(corners.len())
    };
    walls.keys().filter_map(ring).collect()
}

#[test]
fn the_episode_has_the_papers_showpieces_and_uses_every_kind_of_machinery() {
    let sims = MAPS.map(|map| campaign("normal").start_without_pictures(map).unwrap());
    let (temple, last) = (sims[0].map(), sims[6].map());
    assert!(rings(temple).iter().filter(|&&sides| sides == 8).count() >= 6);
    let text = std::fs::read_to_string(assets().join("maps/colossus.toml")).unwrap().parse::<toml::Table>().unwrap();
    assert!(text["sector"].as_array().unwrap().iter().any(|sector| sector["points"].as_array().unwrap().len() == 50));
    let murals = last
        .lines
        .iter()
        .filter_map(|line| line.front.middle)
        .filter(|texture| last.textures[texture.0 as usize].name == "mural");
    assert!(murals.count() >= 3);

    let actions = |sim: &Sim| {
        Vec::from_iter(
            (0..sim.map().triggers.len() as u32).map(|id| sim.live_action(world::TriggerId(id)).unwrap().clone()),
        )
    };
    let actions = Vec::from_iter(sims.iter().flat_map(actions));
    let kinds: [fn(&world::rules::ActionRule) -> bool; 4] = [
        |action| action.lock.is_some(),
        |action| matches!(action.behaviour, ActionBehaviour::Teleport { .. }),
        |action| matches!(action.behaviour, ActionBehaviour::Move(movement) if movement.crush_damage > 0),
        |action| matches!(action.behaviour, ActionBehaviour::Move(movement) if movement.plane == world::rules::Plane::Floor && movement.wait_ticks.is_some()),
    ];
    assert_eq!(kinds.map(|kind| actions.iter().any(kind)), [true; 4]);
}

#[test]
fn the_assets_stay_under_20_mb() {
    fn size(path: &Path) -> u64 {
        std::fs::read_dir(path).map_or_else(
            |_| path.metadata().unwrap().len(),
            |entries| entries.map(|entry| size(&entry.unwrap().path())).sum(),
        )
    }
    assert!(size(&assets()) < 20_000_000, "{}", size(&assets()));
}

#[test]
fn nobody_can_be_shut_out_of_the_last_fight() {
    let mut sim = campaign("easy").start_without_pictures("colossus").unwrap();
    let mut walk_north_from = |y: f64| {
        sim.place_player(Pose { at: Point::from_units([0.0, y]), angle: Angle::from_degrees(90.0) });
        (0..60).for_each(|tick| sim.tick(&Command { forward: 40, operate: tick == 5, ..Command::default() }));
        (0..25).for_each(|_| sim.tick(&Command::default()));
        let gate = &sim.map()[sim.map().sector_at(sim.grid(), Point::from_units([0.0, -696.0])).unwrap()];
        (gate.ceiling > gate.floor, sim.player_actor().at().units()[1])
    };
    assert!(!walk_north_from(-400.0).0);
    assert!(walk_north_from(-740.0).1 > -680.0);
}

fn without_monsters(map: &str) -> Sim {
    tools::campaign(&[], GameOptions { skill: None, no_monsters: true }).unwrap().start_without_pictures(map).unwrap()
}

/// Walks straight ahead from a place, and keeps using whatever is in the way.
fn walk_from(sim: &mut Sim, at: [f64; 2], degrees: f64, ticks: u32) {
    sim.place_player(Pose { at: Point::from_units(at), angle: Angle::from_degrees(degrees) });
    for tick in 0..ticks {
        sim.tick(&Command { forward: 64, operate: tick % 8 == 0, ..Command::default() });
    }
}

/// The height and the texture of the floor at a place.
fn floor_at(sim: &Sim, at: [f64; 2]) -> (f64, &str) {
    let sector = &sim.map()[sim.map().sector_at(sim.grid(), Point::from_units(at)).unwrap()];
    (sector.floor, &sim.map().textures[sector.floor_surface.texture().unwrap().0 as usize].name)
}

#[test]
fn the_tide_bares_the_sea_bed_and_a_stair_and_the_flood_lifts_a_player_who_leans_on_its_lever() {
    const BASIN: [f64; 2] = [0.0, 480.0];
    const MOON_KEY: [f64; 2] = [1360.0, 0.0];
    let mut sim = without_monsters("tides");
    assert_eq!(floor_at(&sim, BASIN), (-16.0, "water"));

    walk_from(&mut sim, [-560.0, 560.0], 315.0, 250);
    assert_eq!(floor_at(&sim, BASIN), (-192.0, "seabed"));
    walk_from(&mut sim, [-592.0, -250.0], 90.0, 60);
    assert_eq!(sim.player_actor().feet(), -24.0);

    walk_from(&mut sim, BASIN, 90.0, 100);
    assert_eq!(floor_at(&sim, BASIN), (-192.0, "seabed"), "the flood needs the key");
    walk_from(&mut sim, MOON_KEY, 0.0, 2);
    walk_from(&mut sim, BASIN, 90.0, 350);
    assert_eq!(floor_at(&sim, BASIN), (176.0, "water"));
    assert_eq!(sim.player_actor().feet(), 176.0);

    walk_from(&mut sim, [560.0, 144.0], 0.0, 60);
    assert_eq!(sim.tally().secrets.count, 1);
}

#[test]
fn the_secrets_of_the_tide_engine_and_the_archive_can_be_walked_into() {
    let mut tides = without_monsters("tides");
    // Start the pumps, one of whose pistons carries the player up to a secret.
    walk_from(&mut tides, [-2440.0, 0.0], 180.0, 20);
    let mut archive = without_monsters("archive");
    for (sim, approaches) in [
        (&mut tides, &[([60.0, -2336.0], 180.0), ([-1584.0, -240.0], 270.0), ([1900.0, -440.0], 0.0)][..]),
        (
            &mut archive,
            &[([380.0, -1104.0], 0.0), ([-1824.0, -96.0], 270.0), ([1296.0, 80.0], 270.0), ([2016.0, 40.0], 270.0)],
        ),
    ] {
        for (found, &(at, degrees)) in (1..).zip(approaches) {
            walk_from(sim, at, degrees, 500);
            assert_eq!(sim.tally().secrets.count, found, "from {at:?}");
        }
    }
}

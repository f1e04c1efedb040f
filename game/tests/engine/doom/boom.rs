//! Boom's and MBF21's actions and effects. `installed/referee` compares their timing with dsda-doom's.

use proptest::prelude::*;
use sim::{Command, Sim, SimEvent};
use world::{FaceId, LineId, ScrolledSurface, SectorId, Surface, TypeRef};

use super::corridor::{Corridor, HARDY, all, hold, one, operating, put, running, sector, until, wait, x};

const OPEN: [i32; 2] = [0, 256];

fn line(special: u32, tag: u32) -> String {
    format!("special = {special}; id = {tag};")
}

#[test]
fn the_rules_know_every_number_that_the_specifications_give() {
    // The steps are odd, so that each bit field takes all its values.
    let generalised = (0x2f80..0x8000).step_by(101).chain(0x2f80..0x2fa0);
    let actions = Vec::from_iter((1..=269).chain([271, 272, 1024, 1025, 1026]).chain(generalised));
    let mut corridor = Corridor::new();
    for (&special, effect) in actions.iter().zip((32..0x4000).step_by(31)) {
        corridor = corridor.cell(8, OPEN, &format!("special = {effect};"), &line(special, 1));
    }
    let sim = corridor.begin();
    assert_eq!(sim.map().triggers.len(), actions.len());
    for trigger in &sim.map().triggers {
        assert!(sim.rules().action_kinds.contains_key(&trigger.action), "{:?}", trigger.action);
    }
    for effect in sim.map().sectors.iter().filter_map(|sector| sector.effect.as_ref()) {
        assert!(sim.rules().effect_kinds.contains_key(effect), "{effect:?}");
    }
}

#[test]
fn a_walk_over_line_that_fails_is_used_up_only_in_a_map_for_doom() {
    let floor_after = |extra_special: u32, rules: &str| {
        // The lift is still moving when the player crosses the line that raises its floor by 24.
        let corridor = Corridor::new().cell(16, OPEN, "", &line(10, 1)).cell(400, OPEN, "", &line(58, 1));
        let corridor = corridor.cell(64, [0, 40], "id = 1;", &line(extra_special, 0)).cell(64, [-8, 256], "", "");
        let mut sim = corridor.with(rules).begin();
        hold(&mut sim, running(), 12);
        wait(&mut sim, 200);
        hold(&mut sim, Command { forward: -127, ..running() }, 20);
        wait(&mut sim, 40);
        sector(&sim, 3).floor
    };
    assert_eq!(floor_after(48, ""), 0.0);
    assert_eq!(floor_after(85, ""), 24.0);
    assert_eq!(floor_after(48, "maps.MAP01.for_boom = true"), 24.0);
    assert_eq!(floor_after(48, "compatibility = 'boom'"), 24.0);
    assert_eq!(floor_after(85, "compatibility = 'doom'"), 0.0);
}

#[test]
fn a_compatibility_level_turns_off_what_later_ports_added() {
    let corridor = Corridor::new().cell(64, OPEN, "special = 8192;", "special = 85; blockplayers = true;");
    for (level, has_boom, has_mbf21) in [("doom", false, false), ("boom", true, false), ("mbf21", true, true)] {
        let mut sim = corridor.clone().with(&format!("compatibility = '{level}'")).begin();
        hold(&mut sim, running(), 20);
        assert_eq!(sim.rules().action_kinds.contains_key(&TypeRef::Number(85)), has_boom, "{level}");
        assert_eq!(sim.rules().effect_kinds.contains_key(&TypeRef::Number(8192)), has_mbf21, "{level}");
        assert_eq!(x(&sim) < 32.0, has_mbf21, "{level}");
    }
}

#[test]
fn a_lock_of_several_keys_says_what_it_needs() {
    let mut sim = Corridor::new().cell(16, [0, 0], "", &line(0x3800 + 15 * 64 + 7, 0)).giving(&[5, 38]).begin();
    let events = hold(&mut sim, operating(), 3);
    let Some(&SimEvent::Locked(action)) = events.iter().find(|event| matches!(event, SimEvent::Locked(_))) else {
        panic!("the door opened");
    };
    assert_eq!(sim.rules()[action].lock.as_ref().unwrap().message, "You need all three keys");
}

#[test]
fn a_door_with_a_tag_lights_the_tagged_room_as_it_opens() {
    let corridor =
        Corridor::new().starting_on("lightlevel = 200;").cell(16, [0, 0], "lightlevel = 200;", &line(0x3c27, 5));
    let corridor = corridor.cell(64, OPEN, "id = 5; lightlevel = 100;", "").cell(64, OPEN, "lightlevel = 100;", "");
    let mut sim = corridor.begin();
    hold(&mut sim, operating(), 63);
    assert_eq!((sector(&sim, 1).ceiling, sector(&sim, 2).light), (126.0, 150));
    wait(&mut sim, 70);
    assert_eq!(sector(&sim, 2).light, 200);
}

#[test]
fn a_generalised_ceiling_copies_the_ceiling_texture_when_it_arrives() {
    let corridor = Corridor::new().cell(64, OPEN, "id = 1;", &line(0x4b02, 1));
    let mut sim = corridor.starting_on("textureceiling = \"F_SKY1\";").begin();
    hold(&mut sim, operating(), 20);
    assert_ne!(sector(&sim, 1).ceiling_surface, Surface::Sky);
    wait(&mut sim, 10);
    assert_eq!((sector(&sim, 1).ceiling, sector(&sim, 1).ceiling_surface), (232.0, Surface::Sky));
    assert_ne!(sector(&sim, 1).floor_surface, Surface::Sky);
}

#[test]
fn scrollers_move_their_surfaces_by_a_unit_for_each_32_of_their_lines() {
    // The lines are 128 long, and point south.
    let corridor = Corridor::new().cell(64, OPEN, "id = 1;", &line(251, 1)).cell(64, OPEN, "", &line(250, 1));
    let mut sim = corridor.cell(64, OPEN, "", &line(85, 0)).begin();
    wait(&mut sim, 10);
    let offsets = Vec::from_iter(sim.scroll_offsets(0.5));
    let scrolls_right = sim.map().lines.iter().rposition(|line| line.back.is_some()).unwrap();
    assert_eq!(offsets.len(), 3);
    assert!(offsets.contains(&(ScrolledSurface::Floor(SectorId(1)), [0.0, -38.0])));
    assert!(offsets.contains(&(ScrolledSurface::Ceiling(SectorId(1)), [0.0, -38.0])));
    assert!(offsets.contains(&(ScrolledSurface::Side(FaceId::new(LineId(scrolls_right as u32), false)), [-9.5, 0.0])));
}

#[test]
fn a_wall_scrolls_sideways_along_its_control_line_and_up_or_down_across_it() {
    // The control line is 128 long, and points south. These lines point south, east and west.
    let walls = "vertex { x = 60.0; y = 20.0; } vertex { x = 60.0; y = 10.0; }
        vertex { x = 70.0; y = 10.0; } vertex { x = 50.0; y = 10.0; }
        linedef { v1 = 6; v2 = 7; sidefront = 3; sideback = 3; twosided = true; id = 1; }
        linedef { v1 = 7; v2 = 8; sidefront = 3; sideback = 3; twosided = true; id = 1; }
        linedef { v1 = 7; v2 = 9; sidefront = 3; sideback = 3; twosided = true; id = 1; }";
    let mut sim = Corridor::new().cell(64, OPEN, "", &line(254, 1)).and_text(walls).begin();
    wait(&mut sim, 10);
    let offsets = Vec::from_iter(sim.scroll_offsets(1.0).map(|(_, offset)| offset));
    assert_eq!(offsets, [[-40.0, 0.0], [0.0, -40.0], [0.0, 40.0]]);
}

#[test]
fn a_monster_walks_out_of_a_passage_that_is_barely_wider_than_it() {
    // The spider is 128 wide, and the corridor 130.
    let corridor = Corridor::new().with_half_width(65).cell(2048, OPEN, "", "").thing(68, [1500, 0]);
    let mut sim = corridor.with(HARDY).with("things.arachnotron = { like = 'arachnotron', range = 0 }").begin();
    until(&mut sim, Command::default(), 700, |sim| one(sim, "arachnotron").at().units()[0] < 300.0);
}

#[test]
fn monsters_telefrag_only_in_map30_of_a_game_for_doom_or_boom() {
    for (name, rules, is_killed) in
        [("MAP30", "", true), ("MAP29", "", false), ("MAP30", "compatibility = 'mbf21'", false)]
    {
        let corridor =
            Corridor::new().cell(400, OPEN, "", &line(126, 1)).cell(400, OPEN, "", "").cell(8, [0, 0], "", "");
        // The imp comes from the west, and the teleporter leads to where a barrel stands.
        let mut corridor = corridor.cell(200, OPEN, "id = 1;", "").thing(14, [900, 0]).thing(2035, [900, 0]);
        corridor = corridor.with(HARDY).with(rules).thing_with(3001, [-600, 0], "angle = 0;");
        corridor.name = name;
        let mut sim = corridor.begin();
        put(&mut sim, 700.0, 0.0);
        wait(&mut sim, 700);
        assert_eq!(all(&sim, "barrel").iter().all(|barrel| !barrel.is_alive()), is_killed, "{name} {rules}");
    }
}

#[test]
fn fast_crushers_kill_in_the_tick_that_they_do_in_dsda_doom() {
    for (special, ceiling, tick) in [(0x2f91, 128, 153), (0x2f99, 200, 177), (77, 200, 277)] {
        let mut sim = Corridor::new().cell(400, [0, ceiling], "id = 1;", &line(special, 1)).begin();
        put(&mut sim, 16.0, 0.0);
        hold(&mut sim, running(), 6);
        until(&mut sim, Command::default(), 400, |sim| !sim.player_actor().is_alive());
        assert_eq!(sim.ticks(), tick, "{special:#x}");
    }
}

/// Everything that a save must bring back, including what is only seen.
fn state(sim: &Sim) -> String {
    let lightings = Vec::from_iter(sim.lightings().map(|(sector, effect)| (sector, effect.period)));
    format!("{} {:?} {:?} {lightings:?}", sim.hash(), sim.map().sectors, Vec::from_iter(sim.scroll_offsets(1.0)))
}

fn any_special() -> impl Strategy<Value = u32> {
    let is_exit = |special: &u32| [197, 198].contains(special);
    prop_oneof![(142..270_u32).prop_filter("an exit", move |special| !is_exit(special)), 0x2f80..0x8000_u32]
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(24))]

    #[test]
    fn a_loaded_game_goes_on_as_the_saved_one_whatever_mechanisms_are_running(
        cells in prop::collection::vec((any_special(), 1..4_u32, 1..4_u32, -16..8, 0..1024), 24),
        saved_at in 20..200_u32,
    ) {
        let mut corridor = Corridor::new().with(HARDY).thing(1, [80, 40]).thing(14, [300, 0]).thing(5001, [400, 30]);
        for (index, (special, tag, own_tag, floor, effect)) in cells.into_iter().enumerate() {
            let sky = if index % 3 == 0 { "textureceiling = \"F_SKY1\";" } else { "" };
            let keys = format!("id = {own_tag}; special = {}; {sky}", effect * 4);
            corridor = corridor.cell(40, [floor, 200 - floor], &keys, &line(special, tag));
        }
        let play = |sim: &mut Sim, ticks: u32| {
            for _ in 0..ticks {
                let forward = if sim.ticks() % 90 < 60 { 100 } else { -100 };
                sim.tick(&Command { forward, operate: sim.ticks().is_multiple_of(3), ..Command::default() });
            }
        };
        let mut sim = corridor.begin();
        play(&mut sim, saved_at);
        let saved = serde_json::to_string(&sim.snapshot()).unwrap();
        play(&mut sim, 150);
        let expected = state(&sim);
        // The game is loaded over its own later state.
        prop_assert!(sim.restore(&serde_json::from_str(&saved).unwrap()));
        play(&mut sim, 150);
        prop_assert_eq!(state(&sim), expected);
    }
}

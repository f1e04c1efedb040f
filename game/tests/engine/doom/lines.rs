use sim::{Command, Outcome, Sim, SimEvent};
use world::TriggerId;
use world::rules::ExitKind;

use super::corridor::*;

const TARGET: usize = 3;

/// The target is between floors at -64 and 96, and ceilings at 200 and 240. A door's line is on the target itself.
fn around(number: &str, code: &str, heights: [i32; 2]) -> Corridor {
    let line = format!("special = {number}; id = 5;");
    let [near, own] = if code.starts_with('D') { ["", &line] } else { [&line, ""] };
    let corridor = Corridor::new().starting_on("special = 8; texturefloor = \"NEAR\";").cell(256, [0, 256], "", near);
    let corridor = corridor.cell(128, [-64, 200], "special = 7; lightlevel = 100; texturefloor = \"LOW\";", "");
    corridor.cell(128, heights, "id = 5; special = 5; lightlevel = 150;", own).cell(
        128,
        [96, 240],
        "lightlevel = 200;",
        "",
    )
}

/// Activates the line, and stops in the tick when that happens. The line is at x = 32, or at 416 for a door.
fn set_off(sim: &mut Sim, code: &str) -> Vec<SimEvent> {
    match &code[..1] {
        "W" => {
            put(sim, 31.0, 0.0);
            hold(sim, running(), 1)
        }
        "G" => {
            put(sim, 0.0, 0.0);
            until(sim, firing(), 30, |sim| sim.events().iter().any(|event| matches!(event, SimEvent::Shot(..))));
            Vec::new()
        }
        way => {
            put(sim, if way == "D" { 390.0 } else { 0.0 }, 0.0);
            hold(sim, operating(), 1)
        }
    }
}

/// Runs `test` for each entry in `uses`: an action number, its code, and optionally the thing number of a key.
fn each(uses: &str, heights: [i32; 2], test: impl Fn(&mut Sim, &str)) {
    for words in uses.split(", ").map(|one| Vec::from_iter(one.split(' '))) {
        let (code, corridor) = (words[1], around(words[0], words[1], heights));
        let key = Vec::from_iter(words.get(2).map(|key| key.parse().unwrap()));
        let mut sim = corridor.clone().giving(&key).begin();
        wait(&mut sim, 1);
        let (untouched, name) = (sim.snapshot(), words.join(" "));
        for other in ["W", "S", "G"].into_iter().filter(|other| !code.starts_with(other) && !code.starts_with('D')) {
            set_off(&mut sim, other);
            assert!(
                sim.movers().is_empty() && sim.outcome().is_none() && sector(&sim, TARGET).light == 150,
                "{name} by {other}"
            );
            assert!(sim.restore(&untouched));
        }
        if !key.is_empty() {
            let mut locked = corridor.begin();
            assert!(set_off(&mut locked, code).iter().any(|event| matches!(event, SimEvent::Locked(_))), "{name}");
            assert!(locked.movers().is_empty(), "{name}");
        }
        set_off(&mut sim, code);
        assert_eq!(sim.live_action(TriggerId(0)).is_some(), code.ends_with('R'), "{name}");
        test(&mut sim, &name);
    }
}

/// For each move of a plane (0 is the floor): the height where it stops or reverses, its speed, and its wait there.
fn legs(sim: &mut Sim, plane: usize, count: usize) -> Vec<(f64, f64, u32)> {
    let height = |sim: &Sim| [sector(sim, TARGET).floor, sector(sim, TARGET).ceiling][plane];
    let mut legs: Vec<(f64, f64, u32)> = Vec::new();
    while !sim.movers().is_empty() && legs.len() <= count {
        let before = height(sim);
        wait(sim, 1);
        match (height(sim) - before, legs.last_mut()) {
            (0.0, last) => last.into_iter().for_each(|leg| leg.2 += u32::from(!sim.movers().is_empty())),
            (rise, Some(leg)) if rise * leg.1 > 0.0 => leg.0 = height(sim),
            (rise, _) => legs.push((height(sim), rise, 0)),
        }
    }
    legs.truncate(count);
    // Turning round takes a tick or two.
    legs.into_iter().map(|(height, speed, wait)| (height, speed, wait / 5 * 5)).collect()
}

fn moves(uses: &str, heights: [i32; 2], plane: usize, wanted: &[(f64, f64, u32)]) {
    each(uses, heights, |sim, name| assert_eq!(legs(sim, plane, 3), wanted, "{name}"));
}

#[test]
fn doors_open_to_4_under_the_lowest_ceiling_and_some_close_again() {
    let (shut, open) = ([32, 32], [32, 196]);
    moves("2 W1, 31 D1, 32 D1 5, 33 D1 13, 34 D1 6, 46 GR, 61 SR, 86 WR, 103 S1", shut, 1, &[(196.0, 2.0, 0)]);
    moves("106 WR, 109 W1, 112 S1, 115 SR, 118 D1", shut, 1, &[(196.0, 8.0, 0)]);
    moves("99 SR 40, 133 S1 5, 134 SR 38, 135 S1 13, 136 SR 39, 137 S1 6", shut, 1, &[(196.0, 8.0, 0)]);
    moves(
        "1 DR, 4 W1, 26 DR 40, 27 DR 39, 28 DR 38, 29 S1, 63 SR, 90 WR",
        shut,
        1,
        &[(196.0, 2.0, 150), (32.0, -2.0, 0)],
    );
    moves("105 WR, 108 W1, 111 S1, 114 SR, 117 DR", shut, 1, &[(196.0, 8.0, 150), (32.0, -8.0, 0)]);
    moves("3 W1, 42 SR, 50 S1, 75 WR", open, 1, &[(32.0, -2.0, 0)]);
    moves("107 WR, 110 W1, 113 S1, 116 SR", open, 1, &[(32.0, -8.0, 0)]);
    moves("16 W1, 76 WR", open, 1, &[(32.0, -2.0, 1050), (196.0, 2.0, 0)]);
}

#[test]
fn lifts_go_down_and_come_back_or_go_on_for_ever() {
    moves("10 W1, 21 S1, 62 SR, 88 WR", [32, 220], 0, &[(-64.0, -4.0, 105), (32.0, 4.0, 0)]);
    moves("120 WR, 121 W1, 122 S1, 123 SR", [32, 220], 0, &[(-64.0, -8.0, 105), (32.0, 8.0, 0)]);
    moves("53 W1, 87 WR", [32, 220], 0, &[(-64.0, -1.0, 105), (96.0, 1.0, 105), (-64.0, -1.0, 105)]);
}

#[test]
fn floors_go_to_their_published_heights() {
    let (low, high) = ([32, 700], [150, 700]);
    moves("23 S1, 38 W1, 60 SR, 82 WR, 37 W1, 84 WR", low, 0, &[(-64.0, -1.0, 0)]);
    moves("19 W1, 45 SR, 83 WR, 102 S1", high, 0, &[(96.0, -1.0, 0)]);
    moves("36 W1, 70 SR, 71 S1, 98 WR", high, 0, &[(104.0, -4.0, 0)]);
    moves("5 W1, 24 G1, 64 SR, 91 WR, 101 S1", low, 0, &[(200.0, 1.0, 0)]);
    moves("55 S1, 56 W1, 65 SR, 94 WR", low, 0, &[(192.0, 1.0, 0)]);
    moves("56 W1", [32, 128], 0, &[(120.0, 1.0, 0)]);
    moves("18 S1, 69 SR, 119 W1, 128 WR", low, 0, &[(96.0, 1.0, 0)]);
    moves("129 WR, 130 W1, 131 S1, 132 SR", low, 0, &[(96.0, 4.0, 0)]);
    moves("20 S1, 22 W1, 47 G1, 68 SR, 95 WR", low, 0, &[(96.0, 0.5, 0)]);
    moves("58 W1, 92 WR, 59 W1, 93 WR", low, 0, &[(56.0, 1.0, 0)]);
    moves("15 S1, 66 SR", low, 0, &[(56.0, 0.5, 0)]);
    moves("14 S1, 67 SR", low, 0, &[(64.0, 0.5, 0)]);
    moves("140 S1", low, 0, &[(544.0, 1.0, 0)]);
    moves("30 W1, 96 WR", low, 0, &[(72.0, 1.0, 0)]);
}

#[test]
fn a_floor_that_is_sent_the_wrong_way_jumps_there_or_stays() {
    each("19 W1", [32, 220], |sim, _| assert_eq!(sector(sim, TARGET).floor, 96.0));
    each("38 W1", [-100, 220], |sim, _| assert!(sim.movers().is_empty()));
}

#[test]
fn some_floors_take_a_texture_and_a_type() {
    let changes = |uses: &str, texture: &str, damage: Option<i32>| {
        each(uses, [32, 220], |sim, name| {
            let before = sim.snapshot();
            wait(sim, 200);
            let effect =
                |sim: &Sim| sim.effects().find(|(id, _)| id.0 == TARGET as u32).map(|(_, effect)| effect.damage);
            assert_eq!((flat(sim, TARGET), effect(sim)), (texture, damage), "{name}");
            let after = sim.snapshot();
            assert!(sim.restore(&before) && sim.restore(&after));
            assert_eq!((flat(sim, TARGET), effect(sim)), (texture, damage), "{name}, restored");
        });
    };
    changes("37 W1, 84 WR", "LOW", Some(5));
    changes("20 S1, 22 W1, 47 G1, 68 SR, 95 WR", "NEAR", None);
    changes("59 W1, 93 WR", "NEAR", Some(0));
    changes("14 S1, 15 S1, 66 SR, 67 SR", "NEAR", Some(10));
    changes("58 W1", "STONE", Some(10));
}

#[test]
fn ceilings_sink_rise_and_crush() {
    let room = [32, 160];
    moves("41 S1, 43 SR", room, 1, &[(32.0, -1.0, 0)]);
    moves("44 W1, 72 WR", room, 1, &[(40.0, -1.0, 0)]);
    moves("40 W1", room, 1, &[(240.0, 1.0, 0)]);
    moves("25 W1, 49 S1, 73 WR, 141 W1", room, 1, &[(40.0, -1.0, 0), (160.0, 1.0, 0), (40.0, -1.0, 0)]);
    moves("6 W1, 77 WR", room, 1, &[(40.0, -2.0, 0), (160.0, 2.0, 0), (40.0, -2.0, 0)]);
}

#[test]
fn a_slow_crusher_slows_to_an_eighth_and_deals_10_every_4_ticks() {
    let mut sim = around("73", "WR", [32, 100]).giving(&[2025]).with(HARDY).begin();
    wait(&mut sim, 1);
    set_off(&mut sim, "WR");
    put(&mut sim, 480.0, 0.0);
    wait(&mut sim, 20);
    let before = sector(&sim, TARGET).ceiling;
    assert_eq!(blows(&wait(&mut sim, 40)), [10; 10]);
    assert_eq!(before - sector(&sim, TARGET).ceiling, 5.0);
}

#[test]
fn what_is_stopped_goes_on_between_the_same_heights() {
    for (start, stop, plane, ends) in
        [(73, 74, 1, [40.0, 160.0]), (73, 57, 1, [40.0, 160.0]), (87, 89, 0, [-64.0, 96.0]), (87, 54, 0, [-64.0, 96.0])]
    {
        let corridor =
            around(&start.to_string(), "WR", [32, 160]).cell(128, [96, 240], "", &format!("special = {stop}; id = 5;"));
        let mut sim = corridor.begin();
        set_off(&mut sim, "WR");
        wait(&mut sim, 30);
        put(&mut sim, 671.0, 0.0);
        hold(&mut sim, running(), 1);
        let held = sector(&sim, TARGET).clone();
        wait(&mut sim, 50);
        assert_eq!(*sector(&sim, TARGET), held, "{stop}");
        set_off(&mut sim, "WR");
        assert_eq!(Vec::from_iter(legs(&mut sim, plane, 2).iter().map(|leg| leg.0)), ends, "{stop}");
    }
}

#[test]
fn stairs_rise_while_the_floor_has_one_texture() {
    for (number, code, step, speed) in
        [(7, "S", 8.0, 0.25), (8, "W", 8.0, 0.25), (100, "W", 16.0, 4.0), (127, "S", 16.0, 4.0)]
    {
        let corridor = Corridor::new().cell(256, [0, 256], "", &format!("special = {number}; id = 5;"));
        let steps = ["id = 5;", "", "", "texturefloor = \"OTHER\";", ""];
        let mut sim = steps.iter().fold(corridor, |corridor, keys| corridor.cell(32, [0, 256], keys, "")).begin();
        set_off(&mut sim, code);
        assert_eq!(sector(&sim, 4).floor, speed);
        wait(&mut sim, 100);
        assert_eq!(
            [1, 2, 3, 4, 5, 6].map(|cell| sector(&sim, cell).floor),
            [0.0, step, 2.0 * step, 3.0 * step, 0.0, 0.0]
        );
    }
}

#[test]
fn a_donut_levels_its_pillar_and_its_pool_with_the_floor_beyond() {
    let corridor = Corridor::new().cell(128, [8, 256], "texturefloor = \"DRY\";", "special = 9; id = 5;");
    let mut sim = corridor.cell(64, [-24, 256], "special = 7;", "").cell(64, [64, 256], "id = 5;", "").begin();
    set_off(&mut sim, "S");
    assert_eq!([2, 3].map(|cell| sector(&sim, cell).floor), [-23.5, 63.5]);
    wait(&mut sim, 120);
    assert_eq!(([2, 3].map(|cell| sector(&sim, cell).floor), flat(&sim, 2), flat(&sim, 3)), ([8.0; 2], "DRY", "STONE"));
    assert_eq!(sim.effects().count(), 0);
}

#[test]
fn lights_take_their_levels() {
    for (uses, light) in
        [("13 W1, 81 WR, 138 SR", 255), ("35 W1, 79 WR, 139 SR", 35), ("12 W1, 80 WR", 200), ("104 W1", 100)]
    {
        each(uses, [32, 220], |sim, name| assert_eq!(sector(sim, TARGET).light, light, "{name}"));
    }
    each("17 W1", [32, 220], |sim, _| assert!(sim.lightings().any(|(id, effect)| id.0 == 3 && effect.period == 40)));
}

#[test]
fn exits_end_the_map() {
    for (uses, exit) in [("11 S1, 52 W1", ExitKind::Normal), ("51 S1, 124 W1", ExitKind::Secret)] {
        each(uses, [32, 220], |sim, name| {
            assert_eq!((sim.outcome(), sim.exit()), (Some(Outcome::Finished), exit), "{name}")
        });
    }
}

#[test]
fn teleporters_lead_to_the_landing_in_their_sector_from_the_front_only() {
    for (number, takes_player, is_once) in
        [("39", true, true), ("97", true, false), ("125", false, true), ("126", false, false)]
    {
        let corridor = around(number, "W", [32, 220]).thing(14, [480, 0]).with(HARDY);
        let mut sim = corridor.begin();
        put(&mut sim, 33.0, 180.0);
        hold(&mut sim, running(), 1);
        assert!(x(&sim) < 32.0);
        assert_eq!(sim.live_action(TriggerId(0)).is_none(), number == "39", "only this one is used up from behind");

        let mut sim = corridor.begin();
        set_off(&mut sim, "W");
        assert_eq!(x(&sim) == 480.0, takes_player, "{number}");
        hold(&mut sim, running(), 18);
        assert_eq!(x(&sim) == 480.0, takes_player, "{number} holds the player for 18 ticks");

        let mut sim = corridor.thing_with(3002, [-100, 0], "angle = 0;").begin();
        put(&mut sim, 250.0, 0.0);
        until(&mut sim, Command::default(), 300, |sim| one(sim, "demon").at().units()[0] > 400.0);
        assert_eq!(sim.live_action(TriggerId(0)).is_none(), is_once, "{number}");
    }
}

#[test]
fn a_switch_is_used_from_its_front_and_changes_its_texture() {
    let shown = |sim: &Sim| {
        let line = sim.map().lines.iter().find(|line| line.front.trigger.is_some()).unwrap();
        sim.map().textures[line.front.upper.unwrap().0 as usize].name.to_uppercase()
    };
    let mut sim = around("62", "SR", [32, 220]).begin();
    put(&mut sim, 64.0, 180.0);
    hold(&mut sim, operating(), 1);
    wait(&mut sim, 1);
    assert!(sim.movers().is_empty());
    set_off(&mut sim, "SR");
    assert_eq!(shown(&sim), "SW2A");
    wait(&mut sim, 36);
    assert_eq!(shown(&sim), "SW1A");
}

#[test]
fn the_player_shuts_an_open_door_early_and_a_monster_opens_one_that_is_no_secret() {
    let mut sim = around("1", "DR", [32, 32]).begin();
    set_off(&mut sim, "DR");
    wait(&mut sim, 100);
    set_off(&mut sim, "DR");
    assert_eq!(sector(&sim, TARGET).ceiling, 194.0);
    for (keys, opens) in [("special = 1;", true), ("special = 1; secret = true;", false), ("special = 117;", false)] {
        let mut sim = Corridor::new()
            .cell(16, [0, 0], "", keys)
            .cell(512, [0, 256], "", "")
            .thing_with(3002, [-200, 0], "")
            .with(HARDY)
            .begin();
        wait(&mut sim, 12);
        put(&mut sim, 400.0, 0.0);
        assert_eq!((0..400).any(|_| !wait(&mut sim, 1).is_empty() && sector(&sim, 1).ceiling > 0.0), opens, "{keys}");
    }
}

#[test]
fn a_busy_sector_ignores_its_switch() {
    let mut sim = around("63", "SR", [32, 32]).begin();
    set_off(&mut sim, "SR");
    wait(&mut sim, 250);
    set_off(&mut sim, "SR");
    assert_eq!(legs(&mut sim, 1, 3), [(32.0, -2.0, 0)]);
}

#[test]
fn line_48_scrolls_a_texel_a_tick() {
    let mut sim = around("48", "", [32, 220]).begin();
    wait(&mut sim, 35);
    assert_eq!(Vec::from_iter(sim.scroll_offsets(1.0).map(|(_, offset)| offset)), [[35.0, 0.0]]);
}

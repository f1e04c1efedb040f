use std::collections::BTreeSet;

use sim::{Command, Outcome, Sim, SimEvent};
use world::rules::ExitKind;

use super::corridor::*;

/// Rules that make the pistol kill with one shot.
const DEADLY: &str =
    "attacks.aimed_bullet = { like = 'aimed_bullet', damage = 4000, dice = 1 }\nattacks.bullet.like = 'aimed_bullet'\n";

/// A hall with a monster that cannot move. The player is put back in their own place.
fn penned(number: u32, distance: i32) -> Corridor {
    let rooted = |name: &str| format!("things.{name} = {{ like = '{name}', speed = 0 }}\n");
    let corridor = Corridor::hall().thing(number, [distance, 0]).with(HARDY);
    let name = {
        let sim = corridor.begin();
        sim.rules()[sim.actors().next().unwrap().kind].name.clone()
    };
    corridor.with(&rooted(&name))
}

fn suffer(sim: &mut Sim, ticks: u32) -> Vec<i32> {
    let tick = |_| {
        put(sim, 0.0, 0.0);
        blows(&wait(sim, 1))
    };
    (0..ticks).flat_map(tick).collect()
}

#[test]
fn each_has_its_published_health_size_and_speed() {
    let small = [
        (3004, 20, 20, 70),
        (9, 30, 20, 93),
        (65, 70, 20, 93),
        (84, 50, 20, 93),
        (3001, 60, 20, 93),
        (3002, 150, 30, 175),
    ];
    let middling = [
        (58, 150, 30, 175),
        (3006, 100, 16, 47),
        (3005, 400, 31, 93),
        (69, 500, 24, 93),
        (3003, 1000, 24, 93),
        (68, 500, 64, 140),
    ];
    let large = [
        (71, 400, 31, 93),
        (66, 300, 20, 175),
        (67, 600, 48, 70),
        (64, 700, 20, 263),
        (7, 3000, 128, 140),
        (16, 4000, 40, 187),
    ];
    for (number, health, radius, speed) in [small, middling, large].concat() {
        let mut sim = Corridor::hall().thing(number, [1800, 0]).with(HARDY).begin();
        let monster = |sim: &Sim| *sim.actors().next().unwrap();
        let stride = |_| {
            let before = monster(&sim).at();
            wait(&mut sim, 1);
            (before.distance(monster(&sim).at()) * 35.0 + 0.51) as i32
        };
        let fastest = (0..22).map(stride).max().unwrap();
        assert!((fastest - speed).abs() <= 1, "{number} goes at {fastest}");
        assert_eq!((monster(&sim).health, sim.rules()[monster(&sim).kind].radius), (health, radius.into()), "{number}");
    }
}

#[test]
fn each_attack_deals_its_published_damage() {
    let guns = [3004, 9, 65, 84, 7].map(|number| (number, 200, 3, 5));
    let blows = [
        (3001, 55, 3, 8),
        (3002, 55, 4, 10),
        (58, 55, 4, 10),
        (3005, 55, 10, 6),
        (69, 55, 10, 8),
        (3003, 55, 10, 8),
        (66, 55, 6, 10),
    ];
    let thrown = [(3001, 3), (3005, 5), (69, 8), (3003, 8), (68, 5), (66, 10), (67, 8), (3006, 3)]
        .map(|(number, damage)| (number, 300, damage, 8));
    for (number, distance, damage, dice) in [&guns[..], &blows, &thrown].concat() {
        let dealt = BTreeSet::from_iter(suffer(&mut penned(number, distance).begin(), 20_000));
        assert_eq!(dealt, (1..=dice).map(|roll| roll * damage).collect(), "{number} from {distance}");
    }
}

#[test]
fn projectiles_fly_at_their_published_speeds_and_some_faster_in_a_nightmare() {
    let some = [
        (3001, "imp_ball", 10, 20),
        (3005, "cacodemon_ball", 10, 20),
        (3003, "baron_ball", 15, 20),
        (68, "arachnotron_plasma", 25, 25),
    ];
    let more = [
        (66, "revenant_missile", 10, 10),
        (66, "revenant_seeker", 10, 10),
        (67, "mancubus_ball", 20, 20),
        (16, "flying_rocket", 20, 20),
    ];
    for (number, name, usual, fast) in [some, more].concat() {
        for (skill, speed) in [("4", usual), ("5", fast)] {
            let mut sim = penned(number, 600).on(skill).begin();
            until(&mut sim, Command::default(), 3000, |sim| !all(sim, name).is_empty());
            assert_eq!(
                one(&sim, name).velocity().iter().map(|part| part * part).sum::<f64>().sqrt().round(),
                f64::from(speed),
                "{name}"
            );
        }
    }
}

#[test]
fn a_cyberdemon_fires_3_rockets_and_a_mancubus_6_balls() {
    for (number, name, count) in [(16, "flying_rocket", 3), (67, "mancubus_ball", 6)] {
        let (mut sim, mut thrown) = (penned(number, 1000).begin(), BTreeSet::new());
        until(&mut sim, Command::default(), 3000, |sim| !all(sim, name).is_empty());
        for _ in 0..58 {
            thrown.extend(all(&sim, name).iter().map(|shot| shot.serial));
            wait(&mut sim, 1);
        }
        assert_eq!(thrown.len(), count);
    }
}

#[test]
fn an_arch_vile_burns_and_throws_whom_it_still_sees() {
    let mut sim = penned(64, 500).begin();
    until(&mut sim, Command::default(), 1000, |sim| !all(sim, "vile_fire").is_empty());
    let burning = sim.snapshot();
    wait(&mut sim, 4);
    assert_eq!(one(&sim, "vile_fire").at().units(), [24.0, 0.0]);
    until(&mut sim, Command::default(), 60, |sim| sim.player_actor().health < 1_000_000);
    assert_eq!(blows(sim.events()), [20, 62]);
    wait(&mut sim, 9);
    assert!(sim.player_actor().feet() > 40.0);
    assert!(sim.restore(&burning));
    put(&mut sim, -5000.0, 0.0);
    assert_eq!(blows(&wait(&mut sim, 80)), [0; 0]);
}

#[test]
fn an_arch_vile_raises_the_dead_but_for_bosses() {
    for (number, name, rises) in [(3001, "imp", true), (16, "cyberdemon", false)] {
        let corridor = Corridor::new().cell(500, [0, 256], "", "").cell(16, [0, 0], "special = 14;", "").cell(
            200,
            [0, 256],
            "",
            "",
        );
        let soon = "effects.soon = { number = 14, action = 'door_open', after = 200 }\nthings.arch_vile = { like = 'arch_vile', range = 0 }\n";
        let mut sim = corridor.thing(number, [300, 0]).thing(64, [650, 0]).with(HARDY).with(DEADLY).with(soon).begin();
        until(&mut sim, firing(), 10, |sim| !one(sim, name).is_alive());
        wait(&mut sim, 900);
        assert_eq!(
            (one(&sim, name).is_alive(), sim.tally().kills),
            (rises, sim::Progress { count: 1, total: 2 + u32::from(rises) })
        );
    }
}

#[test]
fn a_pain_elemental_bears_up_to_21_souls_and_3_as_it_dies() {
    let mut sim = penned(71, 900).with("things.lost_soul = { like = 'lost_soul', health = 1000000 }\n").begin();
    suffer(&mut sim, 8000);
    assert_eq!((all(&sim, "lost_soul").len(), sim.tally().kills.total), (21, 1));
    let mut sim = penned(71, 900).with(DEADLY).begin();
    hold(&mut sim, firing(), 6);
    wait(&mut sim, 40);
    assert_eq!(all(&sim, "lost_soul").len(), 3);
}

#[test]
fn the_spawner_sends_a_cube_to_each_spot_in_turn_and_the_brain_ends_the_map() {
    let corridor = Corridor::hall().thing(89, [1500, 0]).thing(87, [0, 600]).thing(87, [0, -600]).thing(88, [300, 0]);
    let mut sim = corridor.with(HARDY).with(DEADLY).begin();
    for (count, side) in [(1, 600.0), (2, -600.0)] {
        let ticks = until(&mut sim, Command::default(), 400, |sim| sim.tally().kills.total == count);
        assert!(count == 1 || ticks == 150, "{ticks}");
        let at = world::Point::from_units([0.0, side]);
        assert!(sim.actors().any(|actor| actor.is_alive() && actor.is_awake() && actor.at().distance(at) < 20.0));
    }
    let mut sim = Corridor::hall().thing(88, [300, 0]).thing(88, [0, 500]).with(DEADLY).begin();
    assert!((120..130).contains(&until(&mut sim, firing(), 200, |sim| sim.outcome() == Some(Outcome::Finished))));
}

#[test]
fn the_last_death_of_a_kind_sets_off_its_maps_event() {
    let (lowered, raised, opened, still) = ([0.0, 64.0], [104.0, 200.0], [64.0, 252.0], [64.0, 64.0]);
    let some = [
        ("E1M8", 3003, 666, lowered),
        ("E4M8", 7, 666, lowered),
        ("E4M6", 16, 666, opened),
        ("E1M7", 3003, 666, still),
    ];
    let more = [
        ("MAP07", 67, 666, lowered),
        ("MAP07", 68, 667, raised),
        ("MAP32", 72, 666, opened),
        ("MAP08", 67, 666, still),
    ];
    for (name, number, tag, wanted) in [some, more].concat() {
        let ceiling = if wanted == raised { 200 } else { 64 };
        let mut corridor =
            Corridor::hall().cell(64, [64, ceiling], &format!("id = {tag};"), "").with(HARDY).with(DEADLY);
        corridor.name = name;
        let rooted = ["baron", "spider_boss", "cyberdemon", "mancubus", "arachnotron"]
            .map(|name| format!("things.{name} = {{ like = '{name}', speed = 0, range = 0 }}\n"));
        let mut sim = corridor.thing(number, [500, 0]).thing(number, [900, 0]).with(&rooted.concat()).begin();
        for (kills, heights) in [(1, [64.0, f64::from(ceiling)]), (2, wanted)] {
            until(&mut sim, firing(), 30, |sim| sim.tally().kills.count == kills);
            wait(&mut sim, 300);
            assert_eq!([sector(&sim, 2).floor, sector(&sim, 2).ceiling], heights, "{name} after {kills}");
        }
    }
    for (name, number) in [("E2M8", 16), ("E3M8", 7)] {
        let mut corridor = Corridor::hall().thing(number, [500, 0]).with(DEADLY);
        corridor.name = name;
        let mut sim = corridor.begin();
        until(&mut sim, firing(), 200, |sim| sim.outcome() == Some(Outcome::Finished));
        assert_eq!(sim.exit(), ExitKind::Normal);
    }
}

#[test]
fn a_shot_is_heard_through_one_blocking_line_but_not_two_nor_a_shut_door_nor_by_an_ambusher() {
    let (open, muffled) = (("", 256), ("blocksound = true;", 256));
    for ([first, second], keys, wakes) in [
        ([open; 2], "", true),
        ([muffled, open], "", true),
        ([muffled; 2], "", false),
        ([("", 0), open], "", false),
        ([open; 2], "ambush = true;", false),
    ] {
        // A sill and a lintel (a lower and an upper wall) block the line of sight.
        let corridor = Corridor::new().cell(64, [0, first.1.min(100)], "", first.0).cell(64, [0, 256], "", "").cell(
            64,
            [200, 256],
            "",
            "",
        );
        let mut sim = corridor.cell(3000, [0, 256], "", second.0).thing_with(3001, [3000, 0], keys).begin();
        hold(&mut sim, firing(), 30);
        assert_eq!(one(&sim, "imp").is_awake(), wakes, "{first:?} {second:?} {keys}");
    }
}

#[test]
fn monsters_fight_each_other_but_a_baron_does_not_burn_a_knight() {
    for (number, name, fights) in [(3002, "demon", true), (69, "hell_knight", false)] {
        let rooted = format!("things.{name} = {{ like = '{name}', speed = 0, range = 0 }}\n");
        let mut sim = penned(3003, 600).thing(number, [300, 0]).with(&rooted).begin();
        let health = one(&sim, name).health;
        suffer(&mut sim, 600);
        assert_eq!(one(&sim, name).health < health, fights);
    }
    let mut sim =
        penned(3004, 600).thing(3002, [500, 0]).with("things.demon = { like = 'demon', speed = 0.5 }\n").begin();
    until(&mut sim, Command::default(), 3000, |sim| !one(sim, "zombie").is_alive());
}

#[test]
fn flyers_cross_a_pit_and_nothing_crosses_a_line_that_bars_monsters() {
    for (number, floor, line, comes) in [
        (3005, -200, "", true),
        (3002, -200, "", false),
        (3002, 0, "", true),
        (3005, 0, "blockmonsters = true;", false),
    ] {
        let mut sim = Corridor::new()
            .cell(200, [0, 256], "", "")
            .cell(200, [floor, 256], "", line)
            .cell(200, [0, 256], "", "")
            .thing(number, [550, 0])
            .with(HARDY)
            .begin();
        suffer(&mut sim, 1500);
        assert_eq!(sim.actors().next().unwrap().at().units()[0] < 232.0, comes, "{number} {floor} {line}");
    }
}

#[test]
fn zombies_drop_half_loads_and_burst_under_a_great_blow() {
    for (number, drop) in
        [(3004, "dropped_clip"), (9, "dropped_shotgun"), (65, "dropped_chaingun"), (84, "dropped_clip")]
    {
        let mut sim = Corridor::hall().thing(number, [300, 0]).with(DEADLY).begin();
        let events = hold(&mut sim, firing(), 20);
        let is_slop =
            |event: &SimEvent| matches!(event, SimEvent::Sound(sound, _) if sim.rules()[*sound] == ["dsslop"]);
        assert!(events.iter().any(is_slop) && all(&sim, drop).len() == 1, "{number}");
    }
}

#[test]
fn five_skills_take_three_sets_of_things_and_in_the_last_the_dead_come_back() {
    let sets = ["skill2 = true;", "skill3 = true;", "skill4 = true;"];
    let corridor = (0..)
        .zip(sets)
        .fold(Corridor::hall(), |corridor, (set, keys)| corridor.thing_with(3001, [300 + 100 * set, 0], keys));
    for (skill, place, returns) in
        [("1", 300.0, false), ("2", 300.0, false), ("3", 400.0, false), ("4", 500.0, false), ("5", 500.0, true)]
    {
        let mut sim = corridor.clone().on(skill).with(DEADLY).with(HARDY).begin();
        assert_eq!(Vec::from_iter(sim.actors().map(|imp| imp.at().units()[0])), [place]);
        hold(&mut sim, firing(), 6);
        wait(&mut sim, 410);
        assert!(!one(&sim, "imp").is_alive());
        wait(&mut sim, 12_000);
        assert_eq!(one(&sim, "imp").is_alive(), returns, "{skill}");
    }
}

#[test]
fn a_spare_start_is_an_effigy_of_the_player() {
    let mut sim = Corridor::hall().thing(1, [300, 0]).begin();
    assert_eq!(blows(&hold(&mut sim, firing(), 6)).len(), 1);
}

//! Doors, lifts, crushers, switches, teleporters, floors that hurt, secrets and exits.

use pilaster_sim::{InterpolatedScene, LightOptions, Outcome, Sim, SimEvent};

use crate::arena::*;

const RULES: &str = r#"
things.key = { gives.key = "red" }
things.pad = {}
effects.acid = { damage = 5, every = 10 }
effects.blink = { light = "blink", dims = 100, period = 10 }
[actions]
door = { on = "use", do = "move_ceiling", to = "lowest_ceiling", offset = -6, speed = 10, wait = 50 }
locked = { like = "door", key = "red" }
open = { on = ["use", "cross"], once = true, do = "move_ceiling", offset = 100, speed = 10 }
shoot = { like = "open", on = "shot" }
lift = { on = ["use", "cross"], do = "move_floor", to = "lowest_floor", speed = 4, wait = 30 }
raise = { on = "use", do = "move_floor", to = "next_floor", speed = 4 }
crush = { on = "use", do = "move_ceiling", to = "floor", offset = 8, speed = 4, repeats = true, crush = 3 }
stop = { on = "use", do = "stop" }
dark = { on = "use", do = "light", light = 7, also = "open" }
teleport = { on = "cross", do = "teleport" }
summon = { do = "summon" }
exit = { on = "cross", do = "exit" }
"#;

fn corridor(parts: &[&str]) -> Sim {
    begin(&format!("{CORRIDOR}{}", parts.concat()), RULES)
}

/// A switch on the wall behind the player's start.
fn switch(action: &str) -> String {
    format!("\n[[wall]]\npoints = [[-64, -30], [-64, 30]]\naction = '{action}'\ntarget = 'it'\n")
}

fn press_switch(sim: &mut Sim, ticks: u32) {
    put(sim, [-10.0, 0.0], 180.0);
    hold(sim, operate(), 1);
    hold(sim, idle(), ticks);
}

fn ceiling(sim: &Sim) -> f64 {
    sim.map().sectors[1].ceiling
}

#[test]
fn a_door_opens_at_its_speed_waits_and_shuts_but_not_on_anyone() {
    let mut sim = corridor(&[&stretch([60, 76], "ceiling = 0\naction = 'door'")]);
    let mut heights = Vec::new();
    for (command, ticks) in [(idle(), 5), (operate(), 5), (idle(), 20), (idle(), 50), (idle(), 30)] {
        hold(&mut sim, command, ticks);
        heights.push(ceiling(&sim));
    }
    assert_eq!(heights, [0.0, 50.0, 250.0, 250.0, 0.0]);
    hold(&mut sim, operate(), 30);
    // Only the edge of the player's body is in the doorway.
    put(&mut sim, [50.0, 0.0], 0.0);
    let mut lowest = f64::MAX;
    for _ in 0..300 {
        hold(&mut sim, idle(), 1);
        lowest = lowest.min(ceiling(&sim));
    }
    assert!((56.0..70.0).contains(&lowest) && sim.player_actor().health == 100, "{lowest}");
}

#[test]
fn a_locked_door_asks_for_its_key() {
    let mut sim = corridor(&[&stretch([60, 76], "ceiling = 0\naction = 'locked'"), &thing("key", [-45, 40], "")]);
    assert!(matches!(hold(&mut sim, operate(), 5)[..], [SimEvent::Locked(_)]) && ceiling(&sim) == 0.0);
    put(&mut sim, [-40.0, 40.0], 0.0);
    hold(&mut sim, idle(), 1);
    put(&mut sim, [0.0, 0.0], 0.0);
    hold(&mut sim, operate(), 5);
    assert_eq!(ceiling(&sim), 50.0);
}

#[test]
fn a_lift_comes_down_and_takes_up_the_player_and_what_lies_on_it() {
    let mut sim = corridor(&[
        &stretch([60, 180], "floor = 100\nceiling = 256\naction = 'lift'"),
        &stretch([180, 900], "floor = 100\nceiling = 256"),
        &thing("pad", [100, 40], ""),
    ]);
    hold(&mut sim, operate(), 25);
    assert_eq!(all(&sim, "pad")[0].feet(), 0.0);
    hold(&mut sim, run(), 80);
    assert!(x(&sim) > 200.0 && sim.player_actor().feet() == 100.0 && all(&sim, "pad")[0].feet() == 100.0);
}

#[test]
fn one_switch_moves_every_sector_with_the_tag_each_to_its_own_height() {
    let steps = [
        stretch([100, 200], "tag = 'it'\nmoves_to = 20"),
        stretch([200, 300], "tag = 'IT'"),
        stretch([300, 400], "floor = 44"),
    ];
    let mut sim = corridor(&[&steps.concat(), &switch("raise")]);
    press_switch(&mut sim, 30);
    assert_eq!([1, 2].map(|sector| sim.map().sectors[sector].floor), [20.0, 44.0]);
}

#[test]
fn a_crusher_pounds_and_hurts_until_it_is_stopped() {
    let stop = "[[wall]]\npoints = [[-40, 64], [20, 64]]\naction = 'stop'\ntarget = 'it'";
    let mut sim =
        corridor(&[&stretch([100, 300], "tag = 'it'"), &switch("crush"), stop, &thing("dummy", [200, 0], "")]);
    press_switch(&mut sim, 61);
    // The ceiling is below the dummy's height of 60 for the last 13 of its 30 ticks down, and hurts on every fourth
    // tick.
    assert!([88, 91].contains(&healths(&sim, "dummy")[0]) && ceiling(&sim) > 120.0);
    put(&mut sim, [0.0, 0.0], 90.0);
    hold(&mut sim, idle(), 10);
    hold(&mut sim, operate(), 1);
    let stopped = ceiling(&sim);
    hold(&mut sim, idle(), 100);
    assert!(ceiling(&sim) == stopped && stopped < 100.0);
}

#[test]
fn lines_are_set_off_by_crossing_or_shooting_and_some_only_once() {
    let tripwire = "[[wall]]\npoints = [[50, -64], [50, 64]]\naction = 'open'\ntarget = 'it'";
    let mut sim = corridor(&[&stretch([1900, 1916], "ceiling = 0\ntag = 'it'"), tripwire]);
    hold(&mut sim, operate(), 20);
    assert_eq!(ceiling(&sim), 0.0);
    for _ in 0..2 {
        put(&mut sim, [0.0, 0.0], 0.0);
        hold(&mut sim, run(), 40);
        assert_eq!(ceiling(&sim), 100.0);
    }
    let mut sim = corridor(&[&stretch([100, 116], "ceiling = 0\ntag = 'it'"), &switch("shoot")]);
    press_switch(&mut sim, 20);
    assert_eq!(ceiling(&sim), 0.0);
    hold(&mut sim, fire(), 20);
    assert_eq!(ceiling(&sim), 100.0);
}

#[test]
fn an_action_may_change_the_light_and_do_another_too() {
    let mut sim = corridor(&[&stretch([100, 116], "ceiling = 0\ntag = 'it'"), &switch("dark")]);
    press_switch(&mut sim, 20);
    assert_eq!((sim.map().sectors[1].light, ceiling(&sim)), (7, 100.0));
}

#[test]
fn a_teleporter_sets_the_player_down_at_rest_and_crushes_whoever_is_there() {
    let far = [thing("pad", [1500, 0], "angle = 90\ntag = 'far'"), thing("dummy", [1510, 0], "")].concat();
    let mut sim = corridor(&[&stretch([100, 164], "action = 'teleport'\ntarget = 'far'"), &far]);
    while !hold(&mut sim, run(), 1).iter().any(SimEvent::is_player_teleport) {
        assert!(x(&sim) < 100.0);
    }
    assert_eq!(
        (x(&sim), sim.player_actor().angle.turns(), sim.player_actor().velocity(), healths(&sim, "dummy")),
        (1500.0, 0.25, [0.0; 3], vec![0])
    );
}

#[test]
fn a_pickup_summons_monsters_and_the_last_of_their_deaths_opens_the_way() {
    let guards = [300, 500]
        .map(|x| thing("guard", [x, 0], "waits = true\ntag = 'foes'\naction = 'open'\ntarget = 'gate'"))
        .concat();
    let mut sim = corridor(&[
        &stretch([900, 916], "ceiling = 0\ntag = 'gate'"),
        &guards,
        &thing("key", [60, 0], "action = 'summon'\ntarget = 'foes'"),
    ]);
    hold(&mut sim, idle(), 10);
    assert_eq!((all(&sim, "guard").len(), sim.tally().kills), (0, pilaster_sim::Progress { count: 0, total: 2 }));
    put(&mut sim, [60.0, 0.0], 0.0);
    hold(&mut sim, idle(), 2);
    assert!(all(&sim, "guard").iter().filter(|guard| guard.is_awake()).count() == 2);
    for (killed, height) in [(1, 0.0), (2, 100.0)] {
        while let Some(guard) =
            all(&sim, "guard").into_iter().find(|guard| guard.is_alive()).filter(|_| sim.tally().kills.count < killed)
        {
            let turn = sim.player_actor().at().angle_to(guard.at()) - sim.player_actor().angle;
            assert!(sim.player().inventory.ammo[0] > 0);
            hold(&mut sim, pilaster_sim::Command { turn, ..fire() }, 1);
        }
        hold(&mut sim, idle(), 15);
        assert_eq!(ceiling(&sim), height);
    }
}

#[test]
fn a_floor_hurts_a_secret_counts_once_and_an_exit_ends_it_all() {
    let mut sim =
        corridor(&[&stretch([100, 200], "effect = 'acid'\nsecret = true"), &stretch([400, 500], "action = 'exit'")]);
    put(&mut sim, [150.0, 0.0], 0.0);
    let secrets = hold(&mut sim, idle(), 30).iter().filter(|event| **event == SimEvent::Secret).count();
    assert_eq!(
        (sim.player_actor().health, secrets, sim.tally().secrets),
        (85, 1, pilaster_sim::Progress { count: 1, total: 1 })
    );
    hold(&mut sim, run(), 100);
    assert!(sim.outcome() == Some(Outcome::Finished) && (400.0..420.0).contains(&x(&sim)));
}

#[test]
fn the_drawn_scene_is_interpolated_between_two_ticks() {
    let mut sim = corridor(&[&stretch([60, 76], "ceiling = 0\naction = 'door'\neffect = 'blink'\nlight = 200")]);
    let mut shown = InterpolatedScene::default();
    let mut see = |sim: &Sim, fraction: f64| {
        shown.update(sim, fraction, LightOptions::default());
        (shown.sectors[1].ceiling, shown.sectors[1].light)
    };
    hold(&mut sim, operate(), 3);
    assert_eq!([see(&sim, 0.0), see(&sim, 0.5)], [(20.0, 200), (25.0, 200)]);
    hold(&mut sim, idle(), 24);
    assert_eq!(see(&sim, 0.5), (250.0, 100));
}

#[test]
fn a_things_trigger_works_on_a_sector_that_is_already_moving() {
    let mut sim = corridor(&[
        &stretch([100, 300], "tag = 'it'\nmoves_to = 200"),
        &switch("crush"),
        &thing("key", [0, 40], "action = 'open'\ntarget = 'it'"),
    ]);
    press_switch(&mut sim, 3);
    put(&mut sim, [0.0, 40.0], 0.0);
    hold(&mut sim, idle(), 30);
    assert!(ceiling(&sim) == 200.0 && sim.movers().is_empty());
}

//! State actions with parameters and conditions, for things and weapons, and the flags that they change.

use pilaster_sim::{Command, Sim, SimEvent, WeaponChoice};

use crate::arena::*;

/// A hall with one `actor`, 200 units ahead of the player and facing them, whose table has these properties.
fn with_actor(properties: &str, more: &str) -> Sim {
    let rules = format!("{more}\n[things.actor]\nlike = 'dummy'\n{properties}");
    begin(&[HALL, &thing("actor", [200, 0], "angle = 180")].concat(), &rules)
}

fn state<'a>(sim: &'a Sim, kind: &str) -> &'a str {
    let actor = all(sim, kind)[0];
    sim.rules()[actor.kind].states.locate(actor.step().unwrap()).unwrap().0
}

#[test]
fn a_jump_is_taken_exactly_when_its_condition_holds() {
    for (condition, holds) in [
        ("health_below = 101", true),
        ("health_below = 100", false),
        ("closer_than = 201", true),
        ("closer_than = 200", false),
        ("in_sight = true", true),
        ("in_sight = true, of = 'tracer'", false),
        ("in_reach = true", false),
        ("exists = false, of = 'owner'", true),
        ("flags = ['solid', 'angry']", true),
        ("flags = ['solid', 'flies']", false),
        ("not_flags = 'angry'", false),
        ("ammo_below = 21", true),
        ("ammo_below = 20", false),
        ("chance = 1", true),
        ("chance = 0", false),
        ("last_of_kind = true", true),
        ("health_below = 101, closer_than = 100", false),
    ] {
        let states = format!(
            "states.idle = {{ ticks = 1, do = 'look' }}\nstates.there = {{ frames = 'A' }}\n\
             states.chase = {{ frames = 'A', do = [{{ do = 'flags', set = 'angry' }}, {{ do = 'jump', to = 'there', if = {{ {condition} }} }}] }}"
        );
        let mut sim = with_actor(&states, "flags = ['angry']");
        hold(&mut sim, idle(), 12);
        assert_eq!(state(&sim, "actor"), if holds { "there" } else { "chase" }, "{condition}");
    }
}

#[test]
fn a_steps_actions_run_in_order_until_one_ends_the_step() {
    let shot = |damage: i32| format!("{{ do = 'hitscan', damage = {damage} }}");
    let actions =
        [shot(1), "{ do = 'skip', if = { chance = 0 } }".into(), shot(2), "'skip'".into(), shot(4)].join(", ");
    let mut sim = with_actor(&format!("states.idle = {{ frames = 'A', do = [{actions}], attack = 'slug' }}"), "");
    hold(&mut sim, idle(), 2);
    assert_eq!(sim.player_actor().health, 97);
}

#[test]
fn spawned_things_take_their_place_and_speed_from_the_spawners_direction() {
    let spawn = "states.idle = { frames = 'A', do = 'spawn', thing = 'spark', count = 2, offset = [30, 10, 20], velocity = [0, 0, 3] }";
    let mut sim = with_actor(spawn, "things.spark.flies = true");
    hold(&mut sim, idle(), 5);
    let places = Vec::from_iter(all(&sim, "spark").iter().map(|spark| (spark.at().units(), spark.feet())));
    assert_eq!(places, [([170.0, -10.0], 35.0), ([230.0, 10.0], 35.0)]);
}

#[test]
fn healing_stops_at_full_health_and_a_thing_that_is_not_shootable_lets_shots_pass() {
    let mut sim = with_actor("states.idle = { frames = 'A', ticks = 30, do = 'heal', amount = 7 }", "");
    hold(&mut sim, idle(), 1);
    hold(&mut sim, fire(), 1);
    hold(&mut sim, idle(), 30);
    assert_eq!(healths(&sim, "actor"), [97]);
    hold(&mut sim, idle(), 60);
    assert_eq!(healths(&sim, "actor"), [100]);

    let mut sim = with_actor("states.pain = { frames = 'A', do = 'flags', clear = ['shootable', 'solid'] }", "");
    hold(&mut sim, fire(), 50);
    hold(&mut sim, run(), 50);
    assert_eq!(healths(&sim, "actor"), [90]);
    assert!(x(&sim) > 300.0);
}

const DART: &str =
    "[things.dart]\nmissile = true\nflies = true\nradius = 2\nheight = 2\nsolid = false\nimpact = { damage = 5 }\n";
const THROW: &str = "[weapons.gun]\nlike = 'gun'\n\
    states.fire = { frames = 'A', ticks = 200, do = 'projectile', projectile = 'dart', speed = 10, throws = true }\n";

fn after_a_throw(map: &[&str], dart: &str) -> Sim {
    let mut sim = begin(&map.concat(), &[THROW, DART, dart].concat());
    hold(&mut sim, fire(), 1);
    hold(&mut sim, idle(), 90);
    sim
}

#[test]
fn a_missile_can_seek_a_victim_that_it_finds_or_rip_through_several() {
    let aside = thing("dummy", [400, 200], "");
    let seeks = |fov: i32| {
        format!(
            "states.idle = {{ ticks = 1, do = [{{ do = 'find_tracer', fov = {fov} }}, {{ do = 'seek', turn = 10 }}] }}\n"
        )
    };
    let rules = |fov: i32| seeks(fov) + "[things.dummy]\nlike = 'dummy'\ncounts = true\n";
    assert_eq!(healths(&after_a_throw(&[HALL, &aside], &rules(90)), "dummy"), [95]);
    assert_eq!(healths(&after_a_throw(&[HALL, &aside], &rules(30)), "dummy"), [100]);

    let row = [HALL, &thing("dummy", [200, 0], ""), &thing("dummy", [400, 0], "")];
    assert_eq!(healths(&after_a_throw(&row, ""), "dummy"), [95, 100]);
    // The dart overlaps each body for 44 units, and so in five of its steps.
    assert_eq!(healths(&after_a_throw(&row, "rips = true"), "dummy"), [75, 75]);
}

#[test]
fn a_bouncing_thing_comes_back_from_walls_and_settles_on_the_floor() {
    let ball = "things.ball = { bounces = true, radius = 4, height = 8, solid = false, rebound = 0.8 }";
    let throw = "states.idle = { frames = 'A', do = 'spawn', thing = 'ball', turn = 90, offset = [400, 0, 100], velocity = [12, 0, 0] }";
    let mut sim = with_actor(throw, ball);
    let mut heights = Vec::new();
    for _ in 0..300 {
        sim.tick(&idle());
        heights.push(all(&sim, "ball")[0].feet());
    }
    let peaks = Vec::from_iter(
        heights.windows(3).filter(|three| three[0] < three[1] && three[1] >= three[2]).map(|three| three[1]),
    );
    assert!(peaks.len() >= 3 && (50.0..70.0).contains(&peaks[0]) && peaks.is_sorted_by(|a, b| a > b), "{peaks:?}");
    let ball = all(&sim, "ball")[0];
    assert!(ball.velocity() == [0.0; 3] && ball.feet() == 0.0 && ball.at().units()[1] > -400.0, "{ball:?}");
}

#[test]
fn a_touchy_thing_dies_when_a_body_walks_into_it_and_not_before() {
    let mut sim = with_actor("touchy = true\nstates.death = { frames = 'Z', attack = 'blast' }", "");
    hold(&mut sim, idle(), 50);
    assert_eq!(healths(&sim, "actor"), [100]);
    hold(&mut sim, run(), 40);
    assert!(healths(&sim, "actor") == [0] && sim.player_actor().health < 100);
}

#[test]
fn a_touchy_thing_needs_no_health() {
    let rules =
        "things.mine = { touchy = true, radius = 8, solid = false, states.death = { ticks = 1, attack = 'blast' } }";
    let mut sim = begin(&[HALL, &thing("mine", [200, 0], "")].concat(), rules);
    hold(&mut sim, run(), 40);
    assert!(all(&sim, "mine").is_empty() && (1..100).contains(&sim.player_actor().health));
}

#[test]
fn a_spawn_that_would_be_inside_a_wall_happens_at_the_spawner() {
    let mut sim = with_actor("states.idle = { frames = 'A', do = 'spawn', thing = 'post', offset = [0, 900, 0] }", "");
    hold(&mut sim, idle(), 2);
    assert_eq!(all(&sim, "post")[0].at().units(), [200.0, 0.0]);
}

#[test]
fn things_that_breed_into_a_heap_are_not_all_solid_and_leave_room_for_monsters() {
    let rules =
        "things.chip = { solid = true, radius = 1 }\nthings.casing = { bounces = true, health = 1, shootable = false }";
    let spawn = |kind: &str| format!("{{ do = 'spawn', thing = '{kind}', count = 100, offset = [200, 0, 0] }}");
    let states = format!(
        "states.idle = [{{ frames = '{}', ticks = 1, do = [{}, {}] }}, {{ frames = 'A', spawn = 'guard' }}]",
        "A".repeat(30),
        spawn("chip"),
        spawn("casing")
    );
    let mut sim = with_actor(&states, rules);
    hold(&mut sim, idle(), 35);
    let solid = all(&sim, "chip").iter().filter(|chip| chip.is_solid()).count();
    assert_eq!((all(&sim, "chip").len(), solid, all(&sim, "guard").len()), (3000, 2048, 1));
}

#[test]
fn a_weapon_that_only_raises_itself_still_fires() {
    let rules = "weapons.gun = { like = 'gun', states.raise = { frames = 'A', ticks = 1, do = 'raise' } }";
    let mut sim = begin(&[HALL, &thing("dummy", [200, 0], "")].concat(), rules);
    hold(&mut sim, fire(), 15);
    assert_eq!(healths(&sim, "dummy"), [80]);
}

#[test]
fn a_map_action_moves_the_sectors_with_the_things_tag() {
    let map = [CORRIDOR, &stretch([400, 500], "floor = 64\ntag = 'gate'"), &thing("lever", [100, 0], "tag = 'gate'")]
        .concat();
    let rules = "actions.sink = { do = 'move_floor', to = 'lowest_floor' }\n\
        things.lever = { like = 'dummy', states.pain = { ticks = 1, do = 'map_action', action = 'sink' } }";
    let mut sim = begin(&map, rules);
    hold(&mut sim, fire(), 60);
    assert!(sim.map().sectors.iter().all(|sector| sector.floor == 0.0));
}

/// A weapon that fires three shots, and must then reload before it can fire or be put away.
const REVOLVER: &str = r#"
player.weapons = ["gun", "revolver"]
flags = ["once", "twice"]
[weapons.revolver]
slot = 3
sprite = "x"
ammo = "slugs"
states.ready = { frames = "A", do = "ready" }
states.fire = [
  { frames = "B", ticks = 4, do = [{ do = "hitscan", damage = 1 }, "use_ammo", { do = "flash", to = "flame" }] },
  { do = "jump", to = "reload", if = { flags = "twice" } },
  { do = [{ do = "flags", set = "twice", if = { flags = "once" } }, { do = "flags", set = "once" }] },
]
states.reload = { frames = "C", ticks = 30, do = "flags", clear = ["once", "twice"] }
states.flame = { frames = "F", ticks = 2 }
"#;

#[test]
fn a_weapons_own_steps_decide_when_it_fires_and_when_it_can_be_put_away() {
    let mut sim = begin(HALL, REVOLVER);
    let mut shots = Vec::new();
    let mut flashes = 0;
    for tick in 0..55 {
        sim.tick(&fire());
        shots.extend(sim.events().iter().any(|event| matches!(event, SimEvent::Shot(..))).then_some(tick));
        flashes += u32::from(sim.player().weapon_state.flash_step().is_some());
    }
    assert_eq!((shots, flashes, sim.player().inventory.ammo[0]), (vec![0, 4, 8, 42, 46, 50], 12, 14));

    let held = |sim: &Sim| sim.rules()[sim.player().weapon_state.weapon.unwrap()].name.clone();
    hold(&mut sim, Command { weapon: Some(WeaponChoice::Slot(2)), ..idle() }, 1);
    hold(&mut sim, idle(), 28);
    assert_eq!((held(&sim), sim.player().weapon_state.ticks_lowered), ("revolver".into(), 0));
    hold(&mut sim, idle(), 8);
    assert_eq!(held(&sim), "gun");
}

#[test]
fn a_pickup_that_loads_an_empty_weapon_switches_to_it_only_from_one_that_gives_way() {
    for gives_way in [true, false] {
        let rules = format!(
            "player = {{ weapons = ['gun', 'stick'], ammo = {{}} }}\nthings.box.gives.ammo.slugs = 5\n\
             weapons.stick = {{ like = 'gun', slot = 1, ammo = '', gives_way = {gives_way} }}"
        );
        let mut sim = begin(&[HALL, &thing("box", [0, 0], "")].concat(), &rules);
        hold(&mut sim, idle(), 20);
        assert_eq!(sim.rules()[sim.player().weapon_state.weapon.unwrap()].name == "gun", gives_way);
    }
}

#[test]
fn a_game_goes_on_alike_after_a_save_at_any_tick_of_a_reload() {
    let mut sim = begin(HALL, REVOLVER);
    for _ in 0..45 {
        sim.tick(&fire());
        let [mut loaded, mut again] = [0, 1].map(|_| begin(HALL, REVOLVER));
        assert!(loaded.restore(&sim.snapshot()));
        hold(&mut loaded, fire(), 60 - sim.ticks() as u32);
        hold(&mut again, fire(), 60);
        assert_eq!(loaded.hash(), again.hash());
    }
}

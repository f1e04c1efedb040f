//! Weapons, attacks and damage.

use pilaster_sim::{Command, Outcome, SimEvent, WeaponChoice};

use crate::arena::*;

fn armed(attack: &str) -> String {
    format!("attacks.slug = {attack}\nthings.ball = {{ radius = 4, height = 8, flies = true }}\n")
}

fn shoot_once(map: &str, rules: &str, command: Command) -> pilaster_sim::Sim {
    let mut sim = begin(map, rules);
    hold(&mut sim, command, 1);
    hold(&mut sim, idle(), 70);
    sim
}

#[test]
fn a_held_trigger_fires_at_the_weapons_pace_and_hits_only_the_nearest() {
    let mut sim = begin(&[HALL, &thing("dummy", [600, 0], ""), &thing("dummy", [300, 15], "")].concat(), "");
    let events = hold(&mut sim, fire(), 30);
    assert_eq!((healths(&sim, "dummy"), sim.player().inventory.ammo[0]), (vec![100, 70], 17));
    assert_eq!(events.iter().filter(|event| matches!(event, SimEvent::HitThing(_))).count(), 3);
    hold(&mut sim, fire(), 500);
    assert_eq!((healths(&sim, "dummy"), sim.player().inventory.ammo[0]), (vec![0, 0], 0));
}

#[test]
fn walls_and_ledges_stop_a_shot_and_bars_do_not() {
    let wall = "[[wall]]\npoints = [[100, -64], [100, 64]]\ntexture = 'a'\n";
    let between = [
        (wall.into(), 100),
        (format!("{wall}see_through = true"), 90),
        (stretch([90, 110], "floor = 42"), 100),
        (stretch([90, 110], "floor = 40"), 90),
    ];
    for (between, left) in between {
        let sim = shoot_once(&[CORRIDOR, &between, &thing("dummy", [300, 0], "")].concat(), "", fire());
        assert_eq!(healths(&sim, "dummy"), [left], "{between}");
    }
}

#[test]
fn a_target_on_a_ledge_is_hit_by_looking_up_or_with_the_aim_assist() {
    let map = [CORRIDOR, &stretch([370, 500], "floor = 100\nceiling = 256"), &thing("dummy", [400, 0], "")].concat();
    let look = ((130.0 - 41.0) / 400.0 / Command::PITCH_STEP) as i16;
    let commands = [fire(), Command { look, ..fire() }, Command { aim_assist: true, ..fire() }];
    assert_eq!(commands.map(|command| healths(&shoot_once(&map, "", command), "dummy")[0]), [100, 90, 90]);
}

#[test]
fn a_melee_attack_has_a_range_and_each_pellet_does_damage() {
    let hit = |attack: &str, x: i32| {
        healths(&shoot_once(&[HALL, &thing("dummy", [x, 0], "")].concat(), &armed(attack), fire()), "dummy")[0]
    };
    assert_eq!([80, 120].map(|x| hit("{ kind = 'melee', damage = 30, range = 64 }", x)), [70, 100]);
    let scatter = "{ kind = 'hitscan', damage = 1, count = 50, spread = 10 }";
    assert!(hit(scatter, 60) == 50 && (75..99).contains(&hit(scatter, 900)));
}

#[test]
fn a_projectile_takes_its_time_and_is_gone_when_it_lands() {
    let mut sim = begin(
        &[HALL, &thing("dummy", [224, 0], "")].concat(),
        &armed("{ kind = 'projectile', projectile = 'ball', damage = 25, speed = 10 }"),
    );
    hold(&mut sim, fire(), 1);
    hold(&mut sim, idle(), 17);
    assert_eq!((healths(&sim, "dummy"), all(&sim, "ball").len()), (vec![100], 1));
    hold(&mut sim, idle(), 3);
    assert_eq!((healths(&sim, "dummy"), all(&sim, "ball").len()), (vec![75], 0));
}

#[test]
fn a_blast_fades_with_distance_spares_the_sheltered_and_sets_off_the_next_keg() {
    let rules =
        "things.keg = { radius = 10, height = 60, health = 5, mass = 1e9, states.death = { attack = 'blast' } }";
    let things =
        [("keg", [300, 0]), ("dummy", [300, 70]), ("dummy", [300, -70]), ("keg", [380, 0]), ("dummy", [475, 0])];
    let shelter = "[[wall]]\npoints = [[200, -30], [500, -30]]\ntexture = 'a'";
    let sim =
        shoot_once(&format!("{HALL}{shelter}{}", things.map(|(kind, at)| thing(kind, at, "")).concat()), rules, fire());
    // The first dummy is 50 units from one keg and about 86 from the other. The last dummy is 75 from the second keg.
    assert_eq!((healths(&sim, "dummy"), all(&sim, "keg").len()), (vec![100 - 50 - 13, 100, 75], 0));
}

#[test]
fn a_shield_stops_its_share_from_in_front_unless_it_is_pierced() {
    let hit = |angle: i32, pierces: bool| {
        let rules = armed(&format!("{{ kind = 'hitscan', damage = 20, pierces = {pierces} }}"))
            + "things.dummy = { like = 'dummy', states.idle = { frames = 'A', shield = 0.75 } }";
        healths(
            &shoot_once(&[HALL, &thing("dummy", [300, 0], &format!("angle = {angle}"))].concat(), &rules, fire()),
            "dummy",
        )[0]
    };
    assert_eq!([hit(180, false), hit(90, false), hit(180, true)], [95, 80, 80]);
}

#[test]
fn weapons_are_chosen_by_slot_or_in_turn_and_an_empty_one_gives_way() {
    let rules = "player = { weapons = ['club', 'cannon', 'gun'], ammo.slugs = 1 }\n[weapons]\n\
                 club = { like = 'gun', slot = 1, ammo = '' }\ncannon = { like = 'gun', slot = 3, uses = 2 }";
    let mut sim = begin(HALL, rules);
    let mut after = |command: Command| {
        hold(&mut sim, command, if command.fire { 12 } else { 1 });
        hold(&mut sim, idle(), 30);
        sim.rules()[sim.player().weapon_state.weapon.unwrap()].name.clone()
    };
    let choices = [WeaponChoice::Slot(3), WeaponChoice::Slot(7), WeaponChoice::Next, WeaponChoice::Previous];
    assert_eq!(
        choices.map(|choice| after(Command { weapon: Some(choice), ..idle() })),
        ["cannon", "cannon", "club", "gun"]
    );
    assert_eq!(after(fire()), "club");
}

#[test]
fn the_dead_player_sinks_cannot_act_and_may_then_ask_to_try_again() {
    let mut sim = begin(&format!("{HALL}effect = 'fire'"), "effects.fire = { damage = 100 }");
    hold(&mut sim, Command { operate: true, ..run() }, 2);
    hold(&mut sim, Command { fire: true, ..run() }, 100);
    assert!(sim.player_actor().health == 0 && sim.camera().height < 12.0 && x(&sim) < 20.0 && sim.outcome().is_none());
    assert_eq!(sim.player().inventory.ammo[0], 20);
    hold(&mut sim, operate(), 1);
    assert_eq!(sim.outcome(), Some(Outcome::Restart));
}

#[test]
fn rules_that_loop_or_breed_for_ever_cannot_hang_a_tick() {
    let rules = "[things]\nspin = { states.idle = { goto = 'idle' } }\nbreed = { states.idle = { spawn = 'breed', \
        ticks = 1 } }";
    let mut sim = begin(&[HALL, &thing("spin", [100, 0], ""), &thing("breed", [200, 0], "")].concat(), rules);
    hold(&mut sim, idle(), 3);
    assert!((1000..=2 + 65_536).contains(&sim.actors().count()));
}

#[test]
fn a_thing_that_breeds_on_one_spot_stops_at_the_limit() {
    let mut sim = begin(&[HALL, &thing("breed", [200, 0], "")].concat(), "things.breed.states.idle.spawn = 'breed'");
    hold(&mut sim, idle(), 1);
    assert_eq!(sim.actors().count(), 1 + 65_536);
}

#[test]
fn a_map_with_more_things_than_the_spawn_limit_still_has_projectiles() {
    let rules = "things.pebble = {}\nthings.ball.flies = true\n\
        attacks.slug = { kind = 'projectile', projectile = 'ball', speed = 1, damage = 1 }";
    let pebbles = String::from_iter((0..66_000).map(|at| thing("pebble", [at % 1000 - 1000, at / 1000], "")));
    let mut sim = begin(&[HALL, &pebbles].concat(), rules);
    hold(&mut sim, fire(), 1);
    assert_eq!(all(&sim, "ball").len(), 1);
    assert!(sim.restore(&sim.snapshot()) && all(&sim, "ball").len() == 1);
}

#[test]
fn a_monster_that_breeds_as_it_walks_stops_at_1024_young() {
    let rules =
        "things.guard = { like = 'guard', states.chase = { frames = 'B', ticks = 2, do = 'chase', spawn = 'guard' } }";
    let mut sim = begin(&[HALL, &thing("guard", [300, 0], "angle = 180")].concat(), rules);
    hold(&mut sim, idle(), 12);
    assert_eq!(
        (all(&sim, "guard").len(), sim.tally().kills),
        (1 + 1024, pilaster_sim::Progress { count: 0, total: 1 + 1024 })
    );
}

#[test]
fn the_death_of_a_spawned_thing_makes_room_for_another() {
    let rules =
        "things.dummy = { like = 'dummy', health = 1, states.idle = { frames = 'A', ticks = 1, spawn = 'dummy' } }";
    let mut sim = begin(&[HALL, &thing("dummy", [300, 0], "")].concat(), rules);
    hold(&mut sim, idle(), 1);
    hold(&mut sim, fire(), 30);
    // The first of the three dummies to die is the map's own, which never counted towards the limit.
    let living = healths(&sim, "dummy").into_iter().filter(|&health| health > 0).count();
    assert_eq!((all(&sim, "dummy").len(), living), (1024 + 3, 1024));
}

#[test]
fn a_thing_with_no_idle_state_goes_back_to_its_plain_frame_after_flinching() {
    let rules = "things.dummy = { like = 'dummy', states.pain = { frames = 'P', ticks = 5 } }";
    let sim = shoot_once(&[HALL, &thing("dummy", [300, 0], "")].concat(), rules, fire());
    let dummy = all(&sim, "dummy")[0];
    let rules = sim.rules();
    assert_eq!((dummy.health, rules[rules[dummy.step().unwrap()].frame.unwrap()].letter), (90, 'a'));
}

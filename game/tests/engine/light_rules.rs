//! How the rules give lights to things, steps and floors, and the errors in those rules.

use pilaster::api::world::{Glow, SectorId};

use crate::shooting_range::{assert_near, fire, game_folder, lights, room, session, thing, try_session, wait};
use crate::support::command_line::run;

fn room_with(kind: &str) -> String {
    room(-128, 256, "") + &thing(kind, [100, 0])
}

#[test]
fn a_thing_with_no_sprite_gives_light_from_its_middle() {
    let rules = "things.bulb.light = { colour = '#ff3300', radius = 320, brightness = 2 }";
    let session = session(rules, &room_with("bulb"));
    let [light] = lights(session.world())[..] else { panic!("expected one light") };
    assert_eq!(light.colour, [2.0, 0.4, 0.0]);
    assert_eq!(light.radius, 320.0);
    assert_near(light.position, [100.0, 0.0, 28.0]);
    assert_eq!(session.world().actors().count(), 0);
}

#[test]
fn a_light_that_is_written_in_place_can_start_from_a_named_one() {
    let rules = "lights.red = { colour = '#ff0000', radius = 320 }\nthings.bulb.light = { like = 'red', radius = 50 }";
    let [light] = lights(session(rules, &room_with("bulb")).world())[..] else { panic!("expected one light") };
    assert_eq!((light.colour, light.radius), ([1.0, 0.0, 0.0], 50.0));
}

#[test]
fn check_warns_of_a_glow_whose_texture_is_misspelt() {
    let folder = game_folder("glows.moltn = { colour = '#ff6020' }", &room(-64, 64, ""), "");
    let (_, report, _) = run(&folder, "check game");
    assert!(
        report.contains("game.toml:9:") && report.contains("\"moltn\" to glow (did you mean \"molten\"?)"),
        "{report}"
    );
}

#[test]
fn check_accepts_a_map_with_an_invisible_lamp() {
    let exit = "[[wall]]\npoints = [[256, -128], [256, 128]]\naction = 'exit'\n";
    let (code, report, errors) = run(&game_folder("", &(room_with("light-warm") + exit), ""), "check game");
    assert_eq!((code, errors.as_str()), (0, ""));
    assert!(!report.contains("light-warm"), "{report}");
}

#[test]
fn a_step_can_replace_or_put_out_the_light_of_its_thing() {
    let rules = "
        lights.wide = { colour = [255, 255, 255], radius = 300 }
        things.beacon.light = { colour = '#ffffff', radius = 100 }
        things.beacon.states.idle = [{ ticks = 20 }, { ticks = 20, light = 'wide' }, { ticks = 20, light = false }]
    ";
    let mut session = session(rules, &room_with("beacon"));
    let mut radii = Vec::new();
    for _ in 0..79 {
        wait(&mut session, 1);
        radii.push(session.world().lights().next().map(|light| light.radius));
    }
    radii.dedup();
    assert_eq!(radii[..4], [Some(100.0), Some(300.0), None, Some(100.0)]);
}

#[test]
fn a_dead_thing_stops_shining_even_in_a_state_of_its_own() {
    let rules = "
        things.globe.radius = 16
        things.globe.health = 1
        things.globe.light = { colour = '#ffffff', radius = 100 }
        things.globe.states = { death = { ticks = 5, goto = 'wreck' }, wreck = { sprite = 'urn', frames = 'A' } }
    ";
    let mut session = session(rules, &room_with("globe"));
    assert_eq!(session.world().lights().count(), 1);
    fire(&mut session, 0.0);
    for _ in 0..20 {
        assert_eq!(session.world().lights().count(), 0);
        wait(&mut session, 1);
    }
    assert_eq!(session.world().actors().count(), 1);
}

#[test]
fn a_fading_light_dims_evenly_over_its_steps() {
    let rules = "
        things.flash = { radius = 16, health = 1, sprite = 'blast', states.death = { frames = 'ABC', ticks = 3, light = 'dying' } }
        lights.dying = { colour = '#ffffff', radius = 100, fades = true }
    ";
    let mut session = session(rules, &room_with("flash"));
    let mut tenths = Vec::new();
    for tick in 0..12 {
        session.step(&[pilaster::PlayerInput::default().with_fire(tick == 0)]);
        tenths.extend(session.world().lights().map(|light| (light.colour[0] * 10.0).round() as i32));
    }
    assert_eq!(tenths, [9, 8, 7, 6, 5, 4, 3, 2, 1]);
}

#[test]
fn floors_glow_by_name_and_the_closest_name_wins() {
    let rules = "
        glows.'MARBLE*' = { colour = '#ff0000', height = 40 }
        glows.'marble-m*' = { colour = '#00ff00' }
        glows.marble-dark = false
    ";
    let textures = ["tiles", "marble", "marble-moss", "marble-dark"];
    let rooms = (0..)
        .zip(textures)
        .map(|(index, texture)| room(index * 128 - 64, index * 128 + 64, &format!("floor_texture = '{texture}'")));
    let session = session(rules, &String::from_iter(rooms));
    let glows = Vec::from_iter(session.world().sectors().map(|sector| sector.floor_glow));
    assert_eq!(glows, [None, Some(Glow::new([1.0, 0.0, 0.0], 40.0)), Some(Glow::new([0.0, 1.0, 0.0], 64.0)), None]);
}

#[test]
fn a_glow_follows_a_change_of_floor_texture() {
    let rules = "actions.flood = { on = 'shot', do = 'move_floor', offset = 8, texture_from = 'line' }";
    let switch = "[[wall]]\npoints = [[64, -128], [64, 128]]\naction = 'flood'\ntarget = 'pit'\n";
    let map = room(-64, 64, "floor_texture = 'molten'") + &room(-192, -64, "tag = 'pit'") + switch;
    let mut session = session(rules, &map);
    assert_eq!(session.world().sector(SectorId(1)).unwrap().floor_glow, None);
    let revision = session.world().map_revision();
    fire(&mut session, 0.0);
    assert!(session.world().sector(SectorId(1)).unwrap().floor_glow.is_some());
    assert_ne!(session.world().map_revision(), revision);
}

#[test]
fn a_bad_light_glow_or_mark_is_reported_with_its_place_and_its_fix() {
    for (rules, expected) in [
        ("things.a.light = { colour = '#ff602', radius = 9 }", "as in [255, 200, 0] or \"#ffc800\""),
        ("things.a.light = { colour = '#+f6020', radius = 9 }", "a colour is red, green and blue"),
        ("things.a.light = { colour = '#ff6020', radius = 2000 }", "use a number from 1 to 1024"),
        ("things.a.light = { colour = '#ff6020', radius = nan }", "use a number from 1 to 1024"),
        ("things.a.light = { colour = '#ff6020' }", "this needs `radius`"),
        ("things.a.light = { color = '#ff6020', radius = 9 }", "\"colour\""),
        ("things.a.light = { colour = '#ff6020', radius = 9, flicker = 2 }", "use a number from 0 to 1"),
        ("things.a.light = true", "a name in quotes, or false"),
        ("things.a.light = 'muzle'", "\"muzzle\""),
        ("things.a.wound_mark = { shape = 'stian', radius = 9 }", "\"stain\""),
        ("marks.a = { shape = 'hole', radius = 129 }", "use a number from 1 to 128"),
        ("things.a.light = { like = 'fier' }", "\"fire\""),
        ("things.a.light = { like = 'fire', raduis = 9 }", "there is no property \"raduis\""),
        ("things.a.light = { like = 'fire', flicker = true }", "use a number from 0 to 1"),
        ("things.a.light = { like = 'fire', colour = [1.0, 0.5, 0.0] }", "a whole number from 0 to 255"),
        ("glows.'*ten' = { colour = '#ff6020' }", "only at the end"),
        ("glows.a = { colour = '#ff6020', hieght = 9 }", "\"height\""),
    ] {
        let error = try_session(rules, &room(-64, 64, "")).err().expect(rules).to_string();
        assert!(error.contains("game.toml:9:") && error.contains(expected), "{rules}: {error}");
    }
}

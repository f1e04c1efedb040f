//! Where the world's lights are, what they reach, and what the settings do to them.

use pilaster::api::{BlankRenderer, World};
use pilaster::{PlayerInput, Session, SessionOptions};
use proptest::prelude::*;

use crate::shooting_range::{assert_near, fire, lights, rig, room, rooms_with_door, session, thing, wait};

const BULB: &str = "things.bulb.light = { colour = '#ff0000', radius = 200, height = 40 }\n";
const FLASHING_GUN: &str = "
    weapons.flasher = { like = 'gun', states.fire = { frames = 'B', ticks = 20, bright = true, light = 'white' } }
    things.flasher.gives.weapon = 'flasher'
    lights.white = { colour = '#ffffff', radius = 200 }
";

fn red_at(session: &Session, position: [f64; 3]) -> f32 {
    session.world().light_at(position)[0]
}

#[test]
fn lights_add_up_and_fall_off_with_distance() {
    let map = room(-256, 256, "") + &thing("bulb", [100, 0]) + &thing("bulb", [-100, 0]);
    let session = session(BULB, &map);
    assert_eq!(session.world().light_at([0.0, 0.0, 40.0]), [2.0 * 0.75 * 0.75, 0.0, 0.0]);
    assert_eq!(red_at(&session, [100.0, 0.0, 40.0]), 1.0);
}

#[test]
fn a_shut_door_stops_light_until_it_opens() {
    let mut session = session(BULB, &(rooms_with_door() + &thing("bulb", [100, 0])));
    assert_eq!(red_at(&session, [0.0, 0.0, 40.0]), 0.0);
    wait(&mut session, 1);
    session.step(&[PlayerInput::default().with_use(true)]);
    wait(&mut session, 35);
    assert_eq!(red_at(&session, [0.0, 0.0, 40.0]), 0.75 * 0.75);
}

#[test]
fn floors_ceilings_and_steps_hide_a_light() {
    let map = room(-128, 32, "") + &room(32, 48, "floor = 48") + &room(48, 256, "") + &thing("bulb", [100, 0]);
    let session = session(BULB, &map);
    assert!(red_at(&session, [0.0, 0.0, 100.0]) > 0.0);
    for hidden in [[0.0, 0.0, 20.0], [110.0, 0.0, -1.0], [110.0, 0.0, 129.0], [100.0, 130.0, 40.0]] {
        assert_eq!(red_at(&session, hidden), 0.0, "{hidden:?}");
    }
}

#[test]
fn a_light_keeps_clear_of_the_ceiling_and_the_walls() {
    let session = session(BULB, &(room(-128, 128, "") + &room(128, 256, "ceiling = 32") + &thing("bulb", [255, 127])));
    assert_near(lights(session.world())[0].position, [250.0, 122.0, 26.0]);
}

#[test]
fn the_light_of_a_projectile_moves_between_ticks() {
    let rules = "attacks.shot = { kind = 'projectile', projectile = 'spark', damage = 1, speed = 10 }";
    let mut rig = rig(rules, &room(-128, 2048, ""), "");
    rig.hold("MouseLeft", 1.0).frames(1, 30);
    rig.hold("MouseLeft", 0.0).frames(5, 30);
    let east_of = |world: World<'_>| lights(world)[0].position[0];
    for _ in 0..10 {
        let before = east_of(rig.game.world());
        rig.frames(1, 10);
        // At 10 units a tick, the spark flies 3.5 units in 10 milliseconds.
        assert!((east_of(rig.game.world()) - before - 3.5).abs() < 0.01);
    }
}

#[test]
fn flicker_is_smooth_differs_between_things_and_obeys_the_comfort_setting() {
    let rules = "things.torch.light = { colour = '#ff0000', radius = 200, flicker = 0.5 }";
    let map = room(-128, 256, "") + &thing("torch", [100, 0]) + &thing("torch", [100, 64]);
    let strengths = |config: &str| {
        let mut rig = rig(rules, &map, config);
        Vec::from_iter((0..100).map(|_| {
            rig.frames(1, 5);
            [0, 1].map(|index| lights(rig.game.world())[index].colour[0])
        }))
    };
    let flickering = strengths("");
    assert!(flickering.iter().flatten().all(|strength| (0.5..=1.0).contains(strength)));
    assert!(flickering.windows(2).all(|pair| (pair[0][0] - pair[1][0]).abs() < 0.04));
    assert!(flickering.iter().any(|frame| (frame[0] - flickering[0][0]).abs() > 0.05));
    assert!(flickering.iter().any(|frame| (frame[0] - frame[1]).abs() > 0.05));
    assert!(strengths("comfort.blinking_lights = false").iter().all(|&frame| frame == [0.75; 2]));
}

#[test]
fn a_muzzle_flash_is_a_light_or_else_brightens_the_level() {
    let map = room(-128, 128, "light = 100") + &thing("flasher", [0, 0]);
    for (config, strength, sector_light) in [
        ("", Some(1.0), 100),
        ("comfort.flashes = 0.5", Some(0.5), 100),
        ("comfort.flashes = 0", None, 100),
        ("comfort.blinking_lights = false", None, 100),
        ("video.lights = false", None, 120),
    ] {
        let mut rig = rig(FLASHING_GUN, &map, config);
        rig.frames(10, 100);
        rig.hold("MouseLeft", 1.0).frames(2, 50);
        let world = rig.game.world();
        assert_eq!(world.lights().next().map(|light| light.colour[0]), strength, "{config}");
        assert_eq!(world.sectors().next().unwrap().light, sector_light, "{config}");
    }
}

#[test]
fn the_weapon_of_a_dead_player_gives_no_light() {
    let rules = "
        attacks.shot = { kind = 'projectile', projectile = 'bomb', damage = 1, speed = 30 }
        attacks.ruin = { kind = 'splash', damage = 9000, range = 500 }
        things.bomb = { flies = true, height = 2, states.death = { attack = 'ruin' } }
        weapons.torch = { like = 'gun', light = { colour = '#ffffff', radius = 200 } }
        things.torch.gives.weapon = 'torch'
    ";
    let mut session = session(rules, &(room(-128, 128, "") + &thing("torch", [0, 0])));
    wait(&mut session, 35);
    assert_eq!(session.world().lights().count(), 1);
    fire(&mut session, 0.0);
    wait(&mut session, 20);
    assert!(!session.world().player().unwrap().is_alive());
    assert_eq!(session.world().lights().count(), 0);
}

#[test]
fn the_weapon_takes_the_colour_of_a_light_that_reaches_it() {
    let weapon_pixels = |bulb_at: i32, config: &str| {
        let map = rooms_with_door().replace("128]]\n", "128]]\nlight = 96\n") + &thing("bulb", [bulb_at, 0]);
        let mut rig = rig(BULB, &map, config);
        rig.game.set_renderer(BlankRenderer).unwrap();
        let colours = *rig.game.world().palette().colours();
        Vec::from_iter(rig.frames(1, 0).into_iter().map(|index| colours[usize::from(index)]))
    };
    let redness =
        |pixels: &[[u8; 3]]| pixels.iter().map(|pixel| i64::from(pixel[0]) - i64::from(pixel[1])).sum::<i64>();
    let unlit = weapon_pixels(20, "video.lights = false");
    assert!(redness(&weapon_pixels(20, "")) > redness(&unlit) + 10_000);
    assert!(weapon_pixels(100, "") == unlit, "the door is shut");
}

#[test]
fn saving_the_config_switches_lights_glow_and_decals() {
    let map = room(-128, 256, "floor_texture = 'molten'") + &thing("bulb", [100, 0]) + &thing("flask", [100, 64]);
    let mut rig = rig(BULB, &map, "");
    rig.hold("MouseLeft", 1.0).frames(1, 50);
    rig.hold("MouseLeft", 0.0);
    for (config, light_count, decal_count) in [
        ("video.lights = false", 0, 1),
        ("video.decals = false", 1, 1),
        ("video = { lights = false, decals = false }", 0, 0),
        ("", 1, 2),
    ] {
        let world = rig.save(config).game.world();
        assert_eq!(world.lights().count(), light_count, "{config}");
        assert_eq!(world.sectors().filter_map(|sector| sector.floor_glow).count(), light_count, "{config}");
        assert_eq!(world.decals().count(), decal_count, "{config}");
    }
}

#[test]
fn switching_lights_changes_the_map_revision_with_no_tick() {
    let mut session = session("", &room(-128, 128, "floor_texture = 'molten'"));
    let revision = session.world().map_revision();
    session.set_lights(false);
    assert_ne!(session.world().map_revision(), revision);
    assert_eq!(session.world().sectors().next().unwrap().floor_glow, None);
}

#[test]
fn the_title_demos_carry_rules_that_have_lights() {
    let demos = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../assets/demos");
    for entry in std::fs::read_dir(demos).unwrap() {
        let path = entry.unwrap().path();
        let mut session = Session::watch_demo(&path, &[]).unwrap();
        session.set_lights(true);
        assert!(session.world().lights().count() > 0, "{}", path.display());
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(6))]

    #[test]
    fn no_light_passes_a_solid_wall(
        bulb in [1..200_i32, -127..127],
        points in prop::collection::vec([-127.0..-8.0, -127.0..127.0, 0.0..128.0], 200),
    ) {
        let wall = "[[wall]]\npoints = [[-4, -128], [-4, 0], [-4, 128]]\ntexture = 'marble'\n";
        let session = session(BULB, &(room(-128, 256, "") + wall + &thing("bulb", bulb)));
        for point in points {
            prop_assert_eq!(red_at(&session, point), 0.0);
        }
    }

    #[test]
    fn effects_never_change_the_game_and_lights_stay_in_open_space(
        seed: u64,
        moves in prop::collection::vec([-1.0..1.0, -0.3..0.3], 30),
    ) {
        let open = || Session::open(&SessionOptions::default().with_map("forge")).unwrap();
        let mut with_effects = open();
        let mut without = open();
        without.set_lights(false);
        without.set_decals(false);
        for session in [&mut with_effects, &mut without] {
            session.reset(seed).unwrap();
            for &[forward, turn] in moves.iter().flat_map(|step| [step; 12]) {
                session.step(&[PlayerInput::default().with_forward(forward).with_turn(turn).with_fire(true)]);
            }
        }
        prop_assert_eq!(with_effects.sim().hash(), without.sim().hash());
        prop_assert_eq!(without.world().lights().count() + without.world().decals().count(), 0);
        let world = with_effects.world();
        prop_assert!(world.decals().count() > 0 && world.lights().count() > 0);
        for light in world.lights() {
            prop_assert_ne!(world.light_at(light.position), [0.0; 3]);
        }
    }
}

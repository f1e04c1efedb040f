//! The events that plugins receive.

use crate::rig::{Rig, add_second_map, logged, stateless, studio_with_weapons};
use crate::support::libraries;

const FIGHT: &str = "[[thing]]\nkind = 'keg'\nat = [300, 0]\n[[thing]]\nkind = 'shot'\nat = [0, 0]\n\
                     [[wall]]\npoints = [[-40, 20], [-40, -20]]\naction = 'exit'";
const CONFIG: &str = "[bindings]\nfire = 'I'\nback = 'K'";

#[test]
fn a_plugin_hears_of_each_shot_hit_death_explosion_and_pickup_and_of_the_next_map() {
    let studio = studio_with_weapons(FIGHT);
    add_second_map(&studio);
    let listen = "fn event(&mut self, world: &World<'_>, event: &Event<'_>) {
        world.log(Level::Info, &format!(\"{:?} {} {:.0}\", event.kind(), event.name(), event.position[0] / 100.0));
    }";
    let mut rig = Rig::new(&studio, CONFIG, &[&stateless(studio.path(), "ears", "", listen)]);
    rig.hold("I", 1.0).wait().wait().hold("I", 0.0).wait();
    rig.hold("K", 1.0).wait().wait().wait().wait().wait().hold("K", 0.0).hold("I", 1.0).step();
    let log = logged().replace("plugin ears: ", "");
    let mut heard = Vec::new();
    log.lines().for_each(|line| heard.extend((!heard.contains(&line)).then_some(line)));
    let expected = [
        "MapStart studio 0",
        "Pickup shot 0",
        "Shot repeater 0",
        "Hit keg 3",
        "Death keg 3",
        "Explosion keg 3",
        "MapStart two 0",
    ];
    let is_asked_for = |line: &str| {
        ["MapStart", "Pickup", "Shot", "Hit", "Death", "Explosion"].iter().any(|kind| line.starts_with(kind))
    };
    heard.retain(|line| is_asked_for(line) && !line.starts_with("Hit  "));
    assert_eq!(heard, expected);
}

#[test]
fn the_particles_plugin_throws_sparks_where_a_shot_lands() {
    let studio = studio_with_weapons("");
    let pictures = |fires: f32| {
        [vec![], vec![libraries::shipped("particles")]].map(|plugins| {
            let mut rig = Rig::new(&studio, CONFIG, &Vec::from_iter(plugins.iter().map(AsRef::as_ref)));
            rig.hold("I", fires).wait().picture()
        })
    };
    let ([quiet, also_quiet], [plain, sparking]) = (pictures(0.0), pictures(1.0));
    assert!(quiet == also_quiet && plain != sparking);
}

/// Plays with a plugin that logs each event of the listed kinds, with the details that `format` gives.
fn hear(studio: &tempfile::TempDir, kinds: &str, format: &str, play: impl FnOnce(&mut Rig)) -> Vec<String> {
    let listen = format!(
        "fn event(&mut self, world: &World<'_>, event: &Event<'_>) {{
            use EventKind::*;
            let who = |id: Option<u32>| id.map_or(\"nobody\", |id| world.actor(id).map_or(\"player\", |actor| actor.kind()));
            let round = |vector: [f32; 3]| vector.map(|part| part.round() as i32);
            let surface = event.surface().map(|own| (own.kind(), round(own.normal), world.picture_name(own.texture().unwrap())));
            if matches!(event.kind(), {kinds}) {{
                world.log(Level::Info, &format!(\"{{:?}} {{}}\", event.kind(), format!({format})));
            }}
        }}"
    );
    play(&mut Rig::new(studio, CONFIG, &[&stateless(studio.path(), "ears", "", &listen)]));
    let mut lines = Vec::from_iter(logged().lines().map(|line| line.replace("plugin ears: ", "").trim().to_owned()));
    lines.dedup();
    lines
}

#[test]
fn a_blow_tells_who_did_how_much_to_whom_and_from_where() {
    let studio = studio_with_weapons(
        "[[thing]]\nkind = 'target'\nat = [200, 0]\n[[thing]]\nkind = 'sniper'\nat = [0, 300]\nangle = 270",
    );
    let rules = "attacks.bolt = { kind = 'hitscan', damage = 6 }\nattacks.snipe = { kind = 'hitscan', damage = 8 }\n\
                 player.weapons = ['gun']\nweapons.gun = { slot = 1, states.ready = [{ ticks = 1 }], states.fire = [{ ticks = 9, attack = 'bolt' }] }\n\
                 things.target = { sprite = 'stat', radius = 20, health = 10, states.idle = [{ frames = 'A' }], states.death = [{ frames = 'A' }] }\n\
                 things.sniper = { sprite = 'stat', radius = 20, health = 10, states.idle = [{ frames = 'A', ticks = 40 }, { frames = 'A', attack = 'snipe' }] }";
    std::fs::write(studio.path().join("game.toml"), rules).unwrap();
    let details = r#""{} {} {} {:?} {surface:?}", who(event.source()), who(event.target()), event.amount, event.direction().map(round)"#;
    let heard = hear(&studio, "Attack | Hit | Damage | Death", details, |rig| {
        rig.hold("I", 1.0).wait().wait().wait().hold("I", 0.0).wait().wait();
    });
    let expected = [
        "Hit player target 6 Some([1, 0, 0]) None",
        "Damage player target 6 Some([1, 0, 0]) None",
        "Hit player target 6 Some([1, 0, 0]) None",
        "Damage player target 6 Some([1, 0, 0]) None",
        "Death player target 6 Some([1, 0, 0]) None",
        "Hit player nobody 0 Some([1, 0, 0]) Some((Wall, [-1, 0, 0], \"wall\"))",
        "Attack sniper nobody 0 Some([0, -1, 0]) None",
        // The usual skill lets three quarters of the damage through.
        "Damage sniper player 6 Some([0, -1, 0]) None",
    ];
    assert_eq!(heard, expected);
}

#[test]
fn a_walk_tells_of_steps_a_landing_a_secret_a_teleport_and_the_maps_end() {
    let path = "[[sector]]\npoints = [[-50, -50], [150, -50], [150, 50], [-50, 50]]\nfloor = 40\nfloor_texture = 'bars'\n\
                [[sector]]\npoints = [[160, -50], [400, -50], [400, 50], [160, 50]]\nsecret = true\n\
                [[wall]]\npoints = [[450, 50], [450, -50]]\naction = 'teleport'\ntarget = 'far'\n\
                [[thing]]\nkind = 'landing'\nat = [-400, 300]\ntag = 'far'\n\
                [[wall]]\npoints = [[-380, 350], [-380, 250]]\naction = 'exit'";
    let details = r#""{} {:?}", event.name(), surface.map(|(_, _, texture)| texture)"#;
    let mut heard =
        hear(&studio_with_weapons(path), "Footstep | Landing | Secret | Teleport | MapEnd", details, |rig| {
            rig.hold("W", 1.0).wait().wait().wait().wait().wait().wait().wait().wait().wait().wait();
        });
    heard.retain(|line| line != "Footstep  Some(\"floor\")");
    let expected = [
        "Footstep  Some(\"bars\")",
        "Landing  Some(\"floor\")",
        "Secret  None",
        "Teleport player None",
        "MapEnd studio None",
    ];
    assert_eq!(heard, expected);
}

#[test]
fn a_door_and_a_lift_tell_when_they_start_and_stop() {
    let details = r#""{} {:?} {:?}", event.name(), surface.unwrap().0, event.direction().unwrap()[2]"#;
    for (keys, first, second) in [
        ("ceiling = 0\naction = 'door'", "door Ceiling 1.0", "door Ceiling -1.0"),
        ("floor = 64\naction = 'lift'", "lift Floor -1.0", "lift Floor 1.0"),
    ] {
        let studio =
            studio_with_weapons(&format!("[[sector]]\npoints = [[40, -50], [60, -50], [60, 50], [40, 50]]\n{keys}"));
        let heard = hear(&studio, "MoveStart | MoveStop", details, |rig| {
            rig.tap("E");
            (0..70).for_each(|_| _ = rig.step());
        });
        assert_eq!(
            heard,
            [first, second].map(|movement| ["MoveStart ", "MoveStop "].map(|kind| kind.to_owned() + movement)).concat()
        );
    }
}

#[test]
fn a_plugin_hears_of_weapon_changes_pauses_saves_and_loads() {
    let kinds = "WeaponChange | Pause | Resume | Save | Load | MapStart";
    let heard = hear(&studio_with_weapons(""), kinds, r#""{}", event.name()"#, |rig| {
        rig.tap("1").wait().wait().tap("Escape Escape").step().tap("F5 F9");
    });
    let expected = [
        "MapStart studio",
        "WeaponChange hammer",
        "Pause studio",
        "Resume studio",
        "Save studio",
        "MapStart studio",
        "Load studio",
    ];
    assert_eq!(heard, expected);
}

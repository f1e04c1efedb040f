//! The events that plugins receive during a fight.

use crate::rig::{Rig, logged, stateless, studio};
use crate::support::libraries;

const FIGHT: &str = "[[thing]]\nkind = 'keg'\nat = [300, 0]\n[[thing]]\nkind = 'shot'\nat = [0, 0]\n\
                     [[wall]]\npoints = [[-40, 20], [-40, -20]]\naction = 'exit'";
const CONFIG: &str = "[bindings]\nfire = 'I'\nback = 'K'";

/// The player has the built-in game's weapons.
fn armed(more: &str) -> tempfile::TempDir {
    let studio = studio(more);
    std::fs::remove_file(studio.path().join("game.toml")).unwrap();
    studio
}

#[test]
fn a_plugin_hears_of_each_shot_hit_death_explosion_and_pickup_and_of_the_next_map() {
    let studio = armed(FIGHT);
    let map = std::fs::read_to_string(studio.path().join("maps/studio.toml")).unwrap();
    std::fs::write(studio.path().join("maps/studio.toml"), format!("next = 'two'\n{map}")).unwrap();
    std::fs::write(studio.path().join("maps/two.toml"), map).unwrap();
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
    heard.retain(|line| !line.starts_with("Hit  "));
    assert_eq!(heard, expected);
}

#[test]
fn the_particles_plugin_throws_sparks_where_a_shot_lands() {
    let studio = armed("");
    let pictures = |fires: f32| {
        [vec![], vec![libraries::shipped("particles")]].map(|plugins| {
            let mut rig = Rig::new(&studio, CONFIG, &Vec::from_iter(plugins.iter().map(AsRef::as_ref)));
            rig.hold("I", fires).wait().picture()
        })
    };
    let ([quiet, also_quiet], [plain, sparking]) = (pictures(0.0), pictures(1.0));
    assert!(quiet == also_quiet && plain != sparking);
}

//! Where things end up when they fly or are summoned, in this revision of the simulation and in the first.

use pilaster::tools::{self, Campaign};
use sim::{Command, Revision, Sim};

use crate::shooting_range::{game_folder, room};

fn begin(rules: &str, map: &str, revision: Revision) -> Sim {
    let folder = game_folder(rules, map, "");
    let campaign = tools::campaign(&[folder.path().join("game")], Default::default()).unwrap();
    Campaign { revision, ..campaign }.start_without_pictures("range").unwrap()
}

#[test]
fn a_projectile_that_lands_exactly_on_a_line_is_in_the_next_sector_once_it_has_left_the_line() {
    let is_ever_in_wrong_sector = |revision: Revision| {
        // The border is tried at every distance within one of the projectile's steps, and from both sides.
        (96..104).flat_map(|border| [(border, 0), (-border, 180)]).any(|(border, degrees)| {
            let rules = "attacks.shot = { kind = 'projectile', projectile = 'spark', damage = 1, speed = 8 }";
            let mut sim = begin(rules, &(room(-512, border, "") + &room(border, 512, "light = 99")), revision);
            sim.tick(&Command { turn: world::Angle::from_degrees(degrees.into()), ..Command::default() });
            (0..60).any(|_| {
                sim.tick(&Command { fire: true, ..Command::default() });
                sim.actors().any(|actor| sim.map().sector_at(sim.grid(), actor.at()) != Some(actor.sector))
            })
        })
    };
    assert!(is_ever_in_wrong_sector(Revision::FIRST) && !is_ever_in_wrong_sector(Revision::LATEST));
}

#[test]
fn a_summoned_lamp_hangs_from_the_ceiling() {
    let map = room(-128, 48, "ceiling = 200")
        + "[[wall]]\npoints = [[48, 32], [48, -32]]\naction = 'appear'\ntarget = 'lamp'\n\
           [[thing]]\nkind = 'lamp'\nat = [-64, 0]\nwaits = true\ntag = 'lamp'";
    for (revision, feet) in [(Revision::FIRST, 0.0), (Revision::LATEST, 200.0 - 48.0)] {
        let mut sim = begin("", &map, revision);
        sim.tick(&Command { operate: true, ..Command::default() });
        assert_eq!(Vec::from_iter(sim.actors().map(|lamp| lamp.feet())), [feet]);
    }
}

//! The lights, glowing floors and marks that Doom's rules add.

use pilaster::api::world::{DecalShape, SectorId};
use pilaster::{PlayerInput, Session, SessionOptions};

use super::corridor::Corridor;
use crate::shooting_range::{lights, marks, wait};
use crate::support::command_line::folder;
use crate::support::wad;

fn open(corridor: &Corridor) -> Session {
    let mut lumps = wad::base();
    // The last six lumps are a map, which the corridor replaces.
    lumps.truncate(lumps.len() - 6);
    lumps.extend([("F_START", vec![]), ("NUKAGE1", vec![9; 4096]), ("F_END", vec![])]);
    lumps.extend(corridor.lumps());
    let folder = folder(&[("base.wad", wad::iwad(&lumps))]);
    Session::open(&SessionOptions::default().with_file(folder.path().join("base.wad"))).unwrap()
}

#[test]
fn each_torch_and_key_gives_light_of_its_own_colour() {
    let red_things = [46, 57, 13];
    let green_things = [45, 56];
    let blue_things = [44, 55, 5];
    for (channel, numbers) in [&red_things[..], &green_things, &blue_things].into_iter().enumerate() {
        for &number in numbers {
            let session = open(&Corridor::hall().thing(number, [200, 0]));
            let [light] = lights(session.world())[..] else { panic!("thing {number} does not give one light") };
            assert_eq!(light.colour.iter().filter(|&&other| other < light.colour[channel]).count(), 2, "{number}");
        }
    }
}

#[test]
fn a_pistol_shot_gives_a_short_flash_and_leaves_a_hole() {
    let mut session = open(&Corridor::new().cell(64, [0, 128], "", ""));
    wait(&mut session, 40);
    let mut lit_ticks = 0;
    for tick in 0..35 {
        session.step(&[PlayerInput::default().with_fire(tick == 0)]);
        lit_ticks += lights(session.world()).len();
    }
    assert!((1..14).contains(&lit_ticks), "{lit_ticks}");
    assert_eq!(Vec::from_iter(marks(session.world()).iter().map(|mark| mark.shape)), [DecalShape::Hole]);
}

#[test]
fn only_a_bright_floor_glows() {
    let session = open(&Corridor::new().cell(64, [0, 128], "texturefloor = \"NUKAGE1\";", ""));
    let glow = |sector| session.world().sector(SectorId(sector)).unwrap().floor_glow;
    assert!(glow(0).is_none() && glow(1).is_some());
}

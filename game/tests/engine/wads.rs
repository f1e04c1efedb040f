//! How WADs are read and stacked.

use formats::{File, Library, LoadedMap};

use crate::support::wad::{Lump, base, iwad, patch, room, textures, wad};

pub fn load(wads: &[Vec<u8>], map: Option<&str>) -> formats::Result<LoadedMap> {
    let mut library = Library::default();
    pilaster::tools::add_map_rules(&mut library).unwrap();
    wads.iter().try_for_each(|bytes| library.add_wad(File::new("test.wad", bytes.clone())).map(drop))?;
    library.load(map)
}

pub fn over_base(lumps: &[Lump]) -> LoadedMap {
    load(&[iwad(&base()), wad(lumps)], None).unwrap()
}

/// The first pixel of the flat, then of the wall.
fn colours(loaded: &LoadedMap) -> Vec<u8> {
    loaded.art.textures.iter().map(|texture| texture.at(0).indices[0]).collect()
}

#[test]
fn a_wall_texture_and_a_flat_may_share_a_name() {
    let loaded = over_base(&[]);
    assert_eq!((colours(&loaded), loaded.warnings), (vec![60, 50], vec![]));
}

#[test]
fn a_later_wad_replaces_patches_flats_and_sprites() {
    let loaded = over_base(&[
        ("bricks", patch(8, 8, |_, _| Some(51))),
        ("FF_START", vec![]),
        ("STONE\0xy", vec![61; 4096]),
        ("FF_END", vec![]),
        ("SS_START", vec![]),
        ("SPOSA0", patch(8, 8, |_, _| Some(71))),
        ("SS_END", vec![]),
    ]);
    assert_eq!(colours(&loaded), [61, 51]);
    assert_eq!(loaded.art.sprites.iter().map(|sprite| sprite.at(0).indices[0]).collect::<Vec<_>>(), [71, 70]);
}

#[test]
fn the_first_definition_of_a_texture_counts() {
    let list = textures(&["BRICKS", "NEW"], &[("STONE", [8, 8], &[[0, 0, 1]]), ("STONE", [8, 8], &[[0, 0, 0]])]);
    assert_eq!(colours(&over_base(&[&list[..], &[("NEW", patch(8, 8, |_, _| Some(52)))]].concat())), [60, 52]);
}

#[test]
fn a_lone_patch_begins_at_the_top_and_a_raised_one_loses_its_end() {
    // The expected pixels are what dsda-doom shows. The patch is one run of the pixels 1, 2, 3 and 4.
    let ramp = vec![1, 0, 4, 0, 0, 0, 0, 0, 12, 0, 0, 0, 0, 4, 0, 1, 2, 3, 4, 0, 255];
    let list = textures(&["BRICKS", "RAMP"], &[("STONE", [2, 4], &[[1, 0, 0], [0, 2, 1], [1, -2, 1]])]);
    let loaded = over_base(&[&list[..], &[("RAMP", ramp)]].concat());
    assert_eq!(loaded.art.textures[1].at(0).indices, [1, 1, 2, 2, 3, 50, 4, 50]);
}

#[test]
fn the_last_wad_with_maps_gives_the_first_map_and_its_name_gives_the_sky() {
    for (name, sky) in [("MAP11", "SKY1"), ("MAP12", "SKY2"), ("MAP21", "SKY3"), ("E4M2", "SKY4"), ("ARENA", "SKY1")] {
        let map = over_base(&room(name, "STONE", "STONE")).map;
        assert_eq!((map.name.as_str(), map.sky.as_str()), (name, sky));
    }
}

#[test]
fn a_line_that_names_no_real_side_is_a_warning() {
    let mut lumps = room("MAP01", "STONE", "STONE");
    lumps[2].1[14 + 10] = 99;
    let loaded = over_base(&lumps);
    assert_eq!(loaded.map.lines.len(), 3);
    assert!(
        matches!(&loaded.warnings[..], [only] if only.starts_with("test.wad, map MAP01, linedef 1: it names sidedef 99,"))
    );
}

#[test]
fn a_texture_that_claims_far_more_than_its_bytes_can_give_gets_a_stand_in() {
    let (empty, many) = (patch(8192, 8192, |_, _| None), vec![[0, 0, 0]; 2000]);
    for (size, placements, bytes, expected) in [
        ([8192, 8192], &many[..1], patch(8, 8, |_, _| Some(1)), "its header says 8192x8192"),
        ([64, 64], &many[..1], empty, "lump BIG: its header says 8192x8192"),
        ([64, 64], &many[..], patch(1024, 1024, |_, _| None), "pass the limit of 512 Mi pixels"),
    ] {
        let loaded = over_base(&[&textures(&["BIG"], &[("STONE", size, placements)])[..], &[("BIG", bytes)]].concat());
        assert!(loaded.warnings[0].contains(expected), "{:?}", loaded.warnings);
    }
}

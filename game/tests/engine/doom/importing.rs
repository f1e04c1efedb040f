//! A WAD's map plays the same after the editor has turned it into TOML, and what is lost is listed.

use editor::core::import;
use formats::File;
use sim::Sim;

use super::corridor::*;

const OPEN: [i32; 2] = [0, 256];

/// Imports the map under another name, so that the rules add nothing to it. Also returns what was left out.
fn imported(corridor: &Corridor) -> (Sim, Vec<String>) {
    let mut campaign = corridor.campaign();
    let import = import(&campaign.library, Some(corridor.name)).unwrap();
    campaign.library.add_map("mine", File::new("mine.toml", import.text.into()));
    (campaign.start_without_pictures("mine").unwrap(), import.left_out)
}

#[test]
fn bosses_and_keens_keep_what_their_deaths_set_off() {
    let frail = "things.mancubus = { like = 'mancubus', health = 1 }\nthings.arachnotron = { like = 'arachnotron', health = 1 }\n";
    // The heights of the sector with that tag, before and after.
    for (boss, tag, before, after) in
        [(67, 666, [64, 256], [0.0, 256.0]), (68, 667, OPEN, [40.0, 256.0]), (72, 666, [0, 0], [0.0, 60.0])]
    {
        let mut corridor = Corridor::new().cell(400, [0, 64], "", "").cell(64, before, &format!("id = {tag};"), "");
        corridor.name = "MAP07";
        let (mut sim, left_out) = imported(&corridor.thing(boss, [200, 0]).with(HARDY).with(frail));
        hold(&mut sim, firing(), 500);
        assert_eq!(([sector(&sim, 2).floor, sector(&sim, 2).ceiling], left_out), (after, vec![]), "{boss}");
    }
}

#[test]
fn a_door_opens_from_its_front_and_leaves_other_sectors_with_its_tag_alone() {
    // One door faces west and the other east, so one of them is on the back of its line in the TOML map.
    for is_flipped in [false, true] {
        let corridor = Corridor::new().cell(16, [0, 0], "id = 3;", "special = 1;").cell(64, OPEN, "", "");
        let corridor = corridor.cell(16, [0, 0], "id = 3;", "");
        let (mut sim, _) = imported(&if is_flipped { corridor.turned_round() } else { corridor });
        put(&mut sim, 0.0, if is_flipped { 180.0 } else { 0.0 });
        hold(&mut sim, operating(), 20);
        assert_eq!([1, 3].map(|cell| sector(&sim, cell).ceiling > 0.0), [true, false], "{is_flipped}");
    }
}

#[test]
fn a_line_that_has_only_a_flag_keeps_it() {
    let keys = "blockmonsters blocklandmonsters blockplayers blocksound passuse secret mapped dontdraw";
    for key in keys.split(' ') {
        let corridor = Corridor::new().cell(64, OPEN, "", &format!("{key} = true;"));
        let opening = |sim: &Sim| {
            let line = sim.map().lines.iter().find(|line| line.back.is_some()).unwrap();
            (line.flags, line.blocking)
        };
        let (flags, _) = opening(&corridor.begin());
        assert_ne!(flags, world::LineFlags::default(), "{key}");
        let (sim, left_out) = imported(&corridor);
        assert_eq!((opening(&sim), left_out), ((flags, false), vec![]), "{key}");
    }
}

#[test]
fn all_that_is_left_out_is_listed() {
    let corridor = Corridor::new()
        .cell(64, OPEN, "special = 99;", "special = 85; blockmonsters = true; secret = true;")
        .cell(64, OPEN, "", "special = 2; id = 77; blocksound = true; blockmonsters = true;")
        .thing(4444, [64, 0])
        .thing(2001, [0, 999])
        .and_text("thing { x = 0.0; y = 9.0; type = 2001; skill3 = true; dm = true; }");
    let expected = [
        "actions of unknown type 85: 1",
        "multiplayer things: 1",
        "sector effects of unknown type 99: 1",
        "tags that no sector has: 1",
        "things of unknown type 4444: 1",
        "things outside the map: 1",
    ];
    assert_eq!(imported(&corridor).1, expected);
}

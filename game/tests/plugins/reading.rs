//! What plugins can read of the world.

use crate::rig::{Rig, logged, stateless, studio, studio_with_weapons, updating};

/// Runs `body` in the third frame, where `say!` writes to the log. Returns the log's lines.
fn said(studio: &tempfile::TempDir, body: &str) -> Vec<String> {
    let source = format!(
        "macro_rules! say {{ ($($words:tt)*) => {{ world.log(Level::Info, &format!($($words)*)) }} }}
        if (0.25..0.35).contains(&world.seconds()) {{ {body} }}"
    );
    Rig::new(studio, "", &[&stateless(studio.path(), "reader", "", &updating(&source))]).wait();
    logged().lines().map(|line| line.replace("plugin reader: ", "")).collect()
}

#[test]
fn a_plugin_reads_the_player_their_inventory_the_actors_and_the_tally() {
    let things = [("key-sun", 0), ("cuirass", 0), ("sentinel", 300)];
    let things = things.map(|(kind, x)| format!("[[thing]]\nkind = '{kind}'\nat = [{x}, 0]\n")).concat();
    let lines = said(
        &studio_with_weapons(&things),
        r#"let player = world.player();
        say!("{}/{} {} {:?} {:?} {}", player.health, player.full_health, player.armour, player.weapon(), player.eye, player.speed);
        let ammo = world.held_ammo().unwrap();
        say!("{} {} {}", ammo.name(), ammo.count, world.picture_name(ammo.icon().unwrap()));
        say!("{:?}", Vec::from_iter(world.weapons().filter(|own| own.is_owned).map(|own| (own.name(), own.ammo()))));
        say!("{:?}", Vec::from_iter(world.keys().filter(|key| key.is_owned).map(|key| key.name())));
        let id = world.actors().find(|actor| actor.is_monster).unwrap().id;
        let actor = world.actor(id).unwrap();
        let picture = world.picture(actor.picture()).unwrap();
        say!("{} {} {}/{} {}", actor.kind(), actor.state(), actor.health, actor.full_health, actor.is_awake);
        say!("{} {:?} {}", world.picture_name(picture.id()), picture.letter(), picture.rotations);
        say!("{} {}", world.find_sprite("Sentinel", 'A') == Some(picture.id()), world.find_sprite("colossus", 'a').is_some());
        say!("{}/{} {}", world.tally().kills, world.tally().total_kills, world.actor(player.id).is_some());"#,
    );
    let expected = [
        "100/100 100 Some(\"repeater\") [0.0, 0.0, 41.0] 0",
        "bolts 50 bolts",
        "[(\"hammer\", None), (\"repeater\", Some(\"bolts\"))]",
        "[\"sun\"]",
        "sentinel idle 60/60 false",
        "sentinel Some('a') 8",
        "true false",
        "0/1 false",
    ];
    assert_eq!(lines, expected);
}

#[test]
fn a_plugin_traces_rays_and_reads_the_textures_and_the_light_at_a_point() {
    let step = "[[sector]]\npoints = [[100, 100], [200, 100], [200, 200], [100, 200]]\nfloor = 32\nlight = 99\n\
                floor_texture = 'Wall'\nstep_texture = 'bars'\n[[thing]]\nkind = 'statue'\nat = [-200, 0]";
    let lines = said(
        &studio(step),
        r#"let rays = [[600.0, 0.0, 41.0], [0.0, 0.0, 500.0], [200.0, 300.0, 1.0], [300.0, 300.0, 23.0], [-600.0, 0.0, 41.0]];
        for to in rays {
            let hit = world.trace_with_actors([0.0, 0.0, 41.0], to).unwrap();
            let surface = hit.surface().map(|own| (own.kind(), world.picture_name(own.texture().unwrap())));
            say!("{:.0?} {:?} {surface:?} {}", hit.position.map(|at| at.round() + 0.0), hit.normal.map(|at| at + 0.0), hit.actor().is_some());
        }
        say!("{:?} {:?}", world.trace([0.0; 3], [9.0; 3]).is_some(), world.trace([0.0, 0.0, 41.0], [-1e9, 0.0, 41.0]).map(|hit| hit.distance.round()));
        let sector = world.sector_at([150.0, 150.0]).unwrap();
        let texture = sector.floor_texture().unwrap();
        say!("{} {} {} {} {:?}", sector.floor, sector.ceiling, sector.light, world.picture_name(texture), world.pixels(texture).unwrap().get(0, 0));"#,
    );
    let expected = [
        "[512, 0, 41] [-1.0, 0.0, 0.0] Some((Wall, \"wall\")) false",
        "[0, 0, 128] [0.0, 0.0, -1.0] Some((Ceiling, \"floor\")) false",
        "[100, 150, 21] [-1.0, 0.0, 0.0] Some((Wall, \"bars\")) false",
        "[150, 150, 32] [0.0, 0.0, 1.0] Some((Floor, \"wall\")) false",
        "[-195, 0, 41] [1.0, 0.0, 0.0] None true",
        "false Some(512.0)",
        "32 128 99 wall Some(10)",
    ];
    assert_eq!(lines, expected);
}

#[test]
fn a_plugin_knows_which_lines_have_been_seen() {
    let body = r#"let seen_at = |x: f32| world.lines().any(|line| line.start[0] == x && line.end[0] == x && world.has_seen(&line));
        say!("{} {}", seen_at(512.0), seen_at(-512.0));"#;
    assert_eq!(said(&studio(""), body), ["true false"]);
}

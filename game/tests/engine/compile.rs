//! `pilaster compile`, and the trees that it saves.

use proptest::prelude::*;
use serde_json::Value;
use tempfile::TempDir;

use crate::support::command_line::{assert_one_error, folder, run, shot};
use crate::support::nodes::{NONE, Nodes, lumps};
use crate::support::pilaster;
use crate::support::sketch::{Sketch, square};
use crate::support::wad::{base, iwad, shorts, wad};

/// Runs `pilaster compile`. Returns the JSON report of each map, and the output WAD.
fn compile(folder: &TempDir, input: &str) -> (Vec<Value>, Vec<u8>) {
    let (code, out, errors) = run(folder, &format!("compile {input} --out out.wad --json"));
    assert_eq!(code, 0, "{errors}");
    let maps = serde_json::from_str::<Value>(&out).unwrap()["maps"].as_array().unwrap().clone();
    (maps, std::fs::read(folder.path().join("out.wad")).unwrap())
}

fn tree_lump(wad: &[u8]) -> &[u8] {
    lumps(wad).into_iter().find(|(_, bytes)| bytes.starts_with(b"XNOD") || bytes.starts_with(b"XGL3")).unwrap().1
}

/// Takes a screenshot of a WAD. Returns whether the saved BSP tree was used, and the picture.
fn open(wad: &[u8]) -> (bool, Vec<u8>) {
    let folder = folder(&[("base.wad", iwad(&base())), ("map.wad", wad.into())]);
    let arguments = "shot base.wad map.wad --at 70,64,200 --size 160x100 --bare --out a.png".split(' ');
    let log = String::from_utf8(
        pilaster().current_dir(&folder).args(arguments).env("RUST_LOG", "info").output().unwrap().stderr,
    )
    .unwrap();
    assert!(log.contains("the saved tree") != log.contains("a new tree"), "{log}");
    (log.contains("the saved tree"), std::fs::read(folder.path().join("a.png")).unwrap())
}

#[test]
fn only_the_nodes_change_and_they_are_the_same_on_every_run() {
    let (sketch, junk) = (Sketch::town(200), |name| (name, vec![7; 30]));
    let (doom, hexen, text) = (sketch.doom("MAP01"), sketch.hexen("map02"), sketch.udmf("ARENA"));
    let old_nodes = ["SEGS", "SSECTORS", "NODES"].map(junk);
    let parts = [
        &[junk("demo1\0xy")],
        &doom[..5],
        &old_nodes,
        &doom[5..],
        &["REJECT", "BLOCKMAP", "GL_MAP01", "GL_VERT"].map(junk),
        &hexen,
        &[junk("SCRIPTS")],
        &text[..2],
        &["ZNODES", "DIALOGUE"].map(junk),
        &text[2..],
        &[("F_START", vec![]), junk("FLAT"), ("F_END", vec![])],
    ];
    let input = iwad(&parts.concat());
    let folder = folder(&[("in.wad", input.clone())]);
    let (maps, output) = compile(&folder, "in.wad");
    assert_eq!(Vec::from_iter(maps.iter().map(|map| map["name"].as_str().unwrap())), ["MAP01", "MAP02", "ARENA"]);

    let others = |wad| {
        let is_made = |name: &str| {
            ["SEGS", "SSECTORS", "NODES", "ZNODES", "REJECT", "BLOCKMAP", "GL_MAP01", "GL_VERT"].contains(&name)
        };
        Vec::from_iter(lumps(wad).into_iter().filter(|(name, _)| !is_made(name)))
    };
    assert_eq!((&output[..4], others(&output)), (&b"IWAD"[..], others(&input)));
    let names = Vec::from_iter(lumps(&output).into_iter().map(|(name, _)| name)).join(" ");
    let expected = "map02 THINGS LINEDEFS SIDEDEFS VERTEXES SEGS SSECTORS NODES SECTORS REJECT BLOCKMAP BEHAVIOR SCRIPTS ARENA TEXTMAP ZNODES DIALOGUE ENDMAP";
    assert!(names.contains(expected) && !names.contains("GL_"), "{names}");
    assert!(compile(&folder, "in.wad").1 == output && compile(&folder, "out.wad").1 == output);

    let (only, partly) = compile(&folder, "in.wad --map arena");
    assert_eq!((only.len(), &lumps(&partly)[..20]), (1, &lumps(&input)[..20]));
    assert_one_error(&folder, "compile in.wad --map MAP03 --out out.wad", "there is no map \"MAP03\" (did you mean");
}

/// Finds the sector at a point by counting ray crossings of the sketch's own rings. Each ring has five sides.
fn sector_in_town(sketch: &Sketch, [x, y]: [f64; 2]) -> Option<i32> {
    let crosses = |line: &&[i32; 6]| {
        let [[ax, ay], [bx, by]] = [0, 1].map(|end| sketch.vertices[line[end] as usize].map(f64::from));
        (ay > y) != (by > y) && x < ax + (y - ay) / (by - ay) * (bx - ax)
    };
    match sketch.lines[4..].chunks(5).find(|ring| ring.iter().filter(crosses).count() % 2 == 1) {
        Some([[.., front, back], ..]) => (*back >= 0).then(|| sketch.sides[*front as usize].0),
        _ => Some(0),
    }
}

#[test]
fn another_port_finds_each_points_sector_and_each_line_whole() {
    let (sketch, mut random) = (Sketch::town(600), fastrand::Rng::with_seed(1));
    for (source, is_closed) in [(sketch.doom("MAP01"), false), (sketch.udmf("MAP01"), true)] {
        let (maps, output) = compile(&folder(&[("in.wad", wad(&source))]), "in.wad");
        let tree = Nodes::read(tree_lump(&output));
        assert_eq!([&maps[0]["segs"], &maps[0]["nodes"]], [tree.segs.len(), tree.nodes.len()]);
        let vertices = Vec::from_iter(
            sketch.vertices.iter().map(|vertex| vertex.map(f64::from)).chain(tree.added_vertices.iter().copied()),
        );
        let run = |[from, to]: [usize; 2]| [0, 1].map(|axis| vertices[to][axis] - vertices[from][axis]);

        let mut covered = vec![[[0.0; 2]; 2]; sketch.lines.len()];
        for (number, seg) in tree.segs.iter().enumerate() {
            if seg.linedef != NONE {
                (0..2).for_each(|axis| covered[seg.linedef][seg.side][axis] += run(seg.vertices)[axis]);
            }
            let is_wall = seg.linedef != NONE && sketch.lines[seg.linedef][5] < 0;
            assert_eq!(seg.partner == NONE, is_wall || !is_closed, "{seg:?}");
            if let Some(partner) = tree.segs.get(seg.partner) {
                assert_eq!((partner.partner, partner.vertices), (number, [seg.vertices[1], seg.vertices[0]]));
            }
        }
        for (&[from, to, .., back], covered) in sketch.lines.iter().zip(covered) {
            let whole = run([from as usize, to as usize]);
            assert_eq!(covered, [whole, whole.map(|along| if back < 0 { 0.0 } else { -along })]);
        }

        for point in (0..3000).map(|_| [(); 2].map(|()| random.f64() * 1400.0 - 700.0)) {
            let Some(sector) = sector_in_town(&sketch, point) else { continue };
            let (segs, boxes) = tree.descend(point);
            assert_eq!(sketch.sides[sketch.lines[segs[0].linedef][4 + segs[0].side] as usize].0, sector, "{point:?}");
            for seg in segs {
                let ([x, y], [east, north]) = (vertices[seg.vertices[0]], run(seg.vertices));
                assert!((point[0] - x) * north - (point[1] - y) * east > -0.1, "{point:?} is behind {seg:?}");
                let is_within =
                    |&[top, bottom, left, right]: &[f64; 4]| (left..=right).contains(&x) && (bottom..=top).contains(&y);
                assert!(seg.linedef == NONE || boxes.iter().all(is_within));
            }
        }
    }
}

#[test]
fn a_saved_tree_is_used_unless_it_is_stale_or_damaged() {
    let (sketch, mut moved) = (Sketch::town(200), Sketch::town(200));
    moved.vertices[4..].iter_mut().for_each(|vertex| vertex[0] += 9);
    let formats: [fn(&Sketch, &'static str) -> _; 3] = [Sketch::doom, Sketch::hexen, Sketch::udmf];
    for (format, lump) in formats.into_iter().zip(["NODES", "NODES", "ZNODES"]) {
        let with_tree = |sketch: &Sketch, tree: &[u8]| {
            let mut lumps = format(sketch, "MAP01");
            lumps.insert(2, (lump, tree.into()));
            open(&wad(&lumps))
        };
        let compiled = compile(&folder(&[("in.wad", wad(&format(&sketch, "MAP01")))]), "in.wad").1;
        let (tree, (was_saved, picture)) = (tree_lump(&compiled), with_tree(&sketch, &[]));
        assert!(!was_saved && open(&compiled) == (true, picture.clone()));
        assert!(with_tree(&moved, tree) == (false, with_tree(&moved, &[]).1));

        let (mut swapped, mut looped, children) = (tree.to_vec(), tree.to_vec(), tree.len() - 8);
        swapped[children..].rotate_left(4);
        looped[children..][..4].copy_from_slice(&(Nodes::read(tree).nodes.len() as u32 - 1).to_le_bytes());
        for damaged in [&swapped, &looped, &tree[..tree.len() - 1]] {
            assert!(with_tree(&sketch, damaged) == (false, picture.clone()));
        }
    }
}

#[test]
fn a_spiral_a_comb_and_a_heap_of_one_line_make_shallow_trees() {
    let mut heap = Sketch::room();
    for sector in 1..20_000 {
        heap.sectors.push((0, 128, "STONE"));
        heap.sides.push((sector, ["-"; 3]));
        heap.lines.push([0, 1, 1, 0, sector + 3, -1]);
    }
    for sketch in [Sketch::spiral(30_000), Sketch::comb(30_000), heap] {
        let maps = compile(&folder(&[("in.wad", wad(&sketch.udmf("MAP01")))]), "in.wad").0;
        assert!(maps[0]["depth"].as_u64().unwrap() < 60, "{maps:?}");
    }
}

#[test]
fn a_binary_map_with_more_lines_than_xnod_can_number_gets_gl_nodes() {
    let mut sketch = Sketch::room().with_platform();
    sketch.lines.splice(0..0, vec![[0, 0, 0, 0, 0, -1]; 65_536]);
    let output = compile(&folder(&[("in.wad", wad(&sketch.doom("MAP01")))]), "in.wad").1;
    let (_, lump) = lumps(&output).into_iter().find(|(name, _)| name == "SSECTORS").unwrap();
    assert!(Nodes::read(lump).segs.iter().all(|seg| seg.linedef >= 65_536) && open(&output).0);
}

#[test]
fn a_map_too_big_for_the_format_is_refused_and_the_old_file_is_left_whole() {
    let (mut wide, mut tangled) = (Sketch::room(), Sketch::room());
    wide.ring(&square([32_700, 0], 68), 0, None);
    for along in 0..1500 {
        tangled.ring(&[[along, -9], [along, 2000]], 0, Some(0));
        tangled.ring(&[[-9, along], [2000, along]], 0, Some(0));
    }
    for (sketch, expected) in [
        (wide, "map MAP01: it reaches the coordinate 32768"),
        (tangled, "map MAP01: its BSP tree passes the limit of 4000000 splits"),
    ] {
        let folder = folder(&[("in.wad", wad(&sketch.udmf("MAP01"))), ("out.wad", "old".into())]);
        let (code, _, errors) = run(&folder, "compile in.wad --out out.wad");
        assert!(code == 1 && errors.contains(expected), "{errors}");
        assert_eq!(
            (std::fs::read(folder.path().join("out.wad")).unwrap(), folder.path().read_dir().unwrap().count()),
            ("old".into(), 2)
        );
    }
}

#[test]
fn what_cannot_be_compiled_is_named() {
    let mut cut = wad(&Sketch::room().doom("MAP01"));
    let last_length = cut.len() - 12;
    cut[last_length + 2] = 1;
    let folder = folder(&[("art.wad", wad(&base()[..2])), ("cut.wad", cut), ("bad.toml", "[[sector]]".into())]);
    assert_one_error(&folder, "compile art.wad --out a.wad", "art.wad: this WAD has no maps");
    assert_one_error(&folder, "compile cut.wad --out a.wad", "lump SECTORS ends at byte");
    assert_one_error(&folder, "compile bad.toml --out a.wad", "bad.toml:1:1: this sector has no floor_texture");
    assert_one_error(&folder, "compile . --out a.wad", "this is a folder");
    assert_eq!(run(&folder, "compile art.wad --out new.toml").0, 2);
}

#[test]
fn old_tables_are_dropped_unless_they_are_asked_for_and_then_a_stale_blockmap_gets_a_warning() {
    // Five blocks each way, all with one list. The room's corner is at [-256, -256].
    let blockmap =
        |(west, lines): (i32, &[i32])| shorts(&[&[west, -256, 5, 5][..], &[29; 25], &[0], lines, &[-1]].concat());
    for (listed, flag, is_told) in [
        ((-256, &[1, 2, 3][..]), "--keep-tables", false),
        ((-256, &[1, 3]), "--keep-tables", false),
        ((-256, &[1]), "--keep-tables", true),
        ((-400, &[1, 2, 3]), "--keep-tables", true),
        ((-400, &[1, 2, 3]), "--empty-blockmap", false),
        ((-400, &[1, 2, 3]), "", false),
    ] {
        let old = [("REJECT", vec![1]), ("BLOCKMAP", blockmap(listed)), ("GL_MAP01", vec![]), ("GL_NODES", vec![7])];
        let folder = folder(&[("in.wad", wad(&[&Sketch::room().doom("MAP01")[..], &old].concat()))]);
        let errors = run(&folder, &format!("compile in.wad --out out.wad {flag}")).2;
        assert_eq!(errors.contains("BLOCKMAP is stale, so in other ports linedef 2 at [256, 0]"), is_told, "{errors}");
        let output = std::fs::read(folder.path().join("out.wad")).unwrap();
        let expected = match flag {
            "--keep-tables" => old.map(|(_, bytes)| bytes).to_vec(),
            "--empty-blockmap" => vec![vec![], vec![]],
            _ => vec![vec![0], vec![]],
        };
        assert_eq!(Vec::from_iter(lumps(&output)[9..].iter().map(|(_, bytes)| bytes.to_vec())), expected);
    }
}

#[test]
fn a_tree_is_used_though_its_longest_partitions_had_to_be_halved() {
    let mut sketch = Sketch::room();
    sketch.ring(&[[-19_000, 900], [19_001, 901], [19_001, 30_001]], 0, None);
    for lumps in [sketch.doom("MAP01"), sketch.udmf("MAP01")] {
        assert!(open(&compile(&folder(&[("in.wad", wad(&lumps))]), "in.wad").1).0);
    }
}

#[test]
fn a_compiled_map_plays_out_as_its_source_does() {
    let folder = folder(&[]);
    let assets = std::path::Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../assets"));
    for map in ["temple", "maze", "cave", "tides", "forge", "archive", "colossus"] {
        std::fs::copy(assets.join(format!("maps/{map}.toml")), folder.path().join(format!("{map}.toml"))).unwrap();
        compile(&folder, &format!("{map}.toml"));
        let (options, commands) = pilaster::tools::read_demo(&assets.join(format!("demos/{map}.demo"))).unwrap();
        let [source, compiled] = [format!("{map}.toml"), "out.wad".into()].map(|file| {
            let mut sim = pilaster::tools::campaign(&[folder.path().join(file)], options.clone())
                .unwrap()
                .start_without_pictures(map)
                .unwrap();
            commands.iter().for_each(|command| sim.tick(command));
            (
                sim.outcome(),
                sim.ticks(),
                sim.tally(),
                sim.player_actor().at(),
                sim.map().title.clone(),
                sim.map().music.clone(),
                sim.map().next.clone(),
            )
        });
        assert_eq!((&compiled, source.0), (&source, Some(sim::Outcome::Finished)));
    }
}

#[test]
fn a_sector_with_no_openings_keeps_its_action() {
    let map = "start.at = [64, 64]\n[[sector]]\npoints = [[0, 0], [900, 0], [900, 128], [0, 128]]\naction = 'belt'
        wall_texture = 'marble'\nfloor_texture = 'tiles'\nceiling_texture = 'tiles'";
    let rules = "actions.belt = { do = 'scroll', moves = 'things', speed = 4 }";
    let folder = folder(&[("m.toml", map.into()), ("game/game.toml", rules.into())]);
    compile(&folder, "m.toml");
    let files = ["game", "out.wad"].map(|file| folder.path().join(file));
    let mut sim = pilaster::tools::campaign(&files, Default::default()).unwrap().start_without_pictures("m").unwrap();
    for _ in 0..100 {
        sim.tick(&sim::Command::default());
    }
    assert!(sim.player_actor().at().units()[0] > 400.0);
}

prop_compose! {
    /// Generates a platform and a wall in the `cell`th cell to the east, with every property that affects the picture.
    fn fitting(cell: i32)(
        corners in [0.0..40.0, 0.0..40.0, 0.0..40.0_f64],
        heights in [-20.0..30.0, 60.0..150.0, -99.0..99.0_f64],
        textures in prop::array::uniform3(prop::sample::select(&["grate", "mural", "Tiles", "sky"][..])),
        flags in prop::array::uniform4(prop::option::of(any::<bool>())),
    ) -> String {
        let ([a, b, c], [floor, ceiling, slide], x) = (corners, heights, f64::from(cell * 100));
        let keys = ["tiled", "blocking", "upper_unpegged", "lower_unpegged"].into_iter().zip(flags);
        format!(
            "[[sector]]\npoints = [[{x}, {a}], [{}, {b}], [{}, 90]]\nfloor = {floor}\nceiling = {ceiling}\nlight = {}\nflow = [{a}, 0]\n\
             ceiling_texture = {:?}\nstep_texture = {:?}\n{}\n\
             [[wall]]\npoints = [[{x}, -{a}1], [{}, -60]]\ntexture = {:?}\noffset = [{slide}, {c}]\n{}\
             [[thing]]\nkind = 'sentinel'\nat = [{x}, -90]\nangle = {slide}\n",
            x + 80.0, x + c, 100 + c as u8, textures[0], textures[1], if flags[0].is_some() { "tag = 'a'" } else { "" }, x + 50.0, textures[2],
            String::from_iter(keys.filter_map(|(key, flag)| Some(format!("{key} = {}\n", flag?)))),
        )
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 8, max_shrink_iters: 20, ..ProptestConfig::default() })]

    #[test]
    fn toml_to_wad_and_back_draws_the_same_picture(fittings in [fitting(1), fitting(2), fitting(3)], title in ".{0,9}[\"\\\\\n}]", angle in -40.0..40.0) {
        let map = format!(
            "title = {}\nsky = 'sky-night'\nstart = {{ at = [-20.3, 0.7], angle = {angle} }}\n\
             defaults = {{ wall_texture = 'brick', floor_texture = 'mosaic', ceiling_texture = 'sky' }}\n\
             [[sector]]\npoints = [[-99, -200], [500.5, -170], [470, 200], [-99, 150]]\n{}",
            Value::from(title).to_string().replace('\u{7f}', ""), fittings.concat()
        );
        let folder = folder(&[("Säule.toml", map.into())]);
        prop_assert_eq!(&compile(&folder, "Säule.toml").0[0]["name"], "MAP01");
        prop_assert!(shot(&folder, "Säule.toml --size 320x200") == shot(&folder, "out.wad --size 320x200"));
    }
}

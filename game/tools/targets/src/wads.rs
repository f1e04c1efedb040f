//! Fuzzes WADs: their art, their maps in each format, and their stored BSP trees.

use std::sync::LazyLock;

use formats::{File, WadArchive};

use crate::maps::{base_game, check_and_play, compile_first_map};
use crate::sketch::{Sketch, text_map};
use crate::wad::{Lump, patch, textures, wad};
use crate::{Target, fixture, picture_seeds};

/// Fuzzes a WAD's directory, texture lists, patches, flats and sprites.
pub const WAD: Target = Target {
    run,
    seeds: || {
        let list = textures(&["A", "B"], &[("STONE", [8, 4], &[[0, 0, 0], [3, -1, 1], [-2, 2, 0]])]);
        let patch = patch(4, 4, |x, y| (x != y).then_some(9));
        let png = picture_seeds::png(2, 2, |_, _| Some(9));
        let marker = |name: &'static str| (name, Vec::new());
        let sections = [
            marker("FF_START"),
            ("STONE", vec![9; 16]),
            marker("SS_START"),
            ("SPOSA1B2", patch.clone()),
            marker("S_END"),
        ];
        let walls = [marker("TX_START"), ("STONE", patch.clone()), marker("TX_END"), ("SKY1", png.clone())];
        vec![wad(&[&list[..], &[("A", patch), ("B", png)], &sections].concat()), wad(&walls)]
    },
    words: "",
};

pub const BINARY_MAP: Target =
    Target { run, seeds: || vec![wad(&scene().doom("E1M1")), wad(&scene().hexen("MAP01"))], words: "" };

pub const UDMF: Target = Target {
    run: |text| run(&wad(&[("MAP01", Vec::new()), ("TEXTMAP", text.into()), ("ENDMAP", Vec::new())])),
    seeds: || {
        let own = crate::nodes::lumps(fixture!("v1/fight.wad"))[1].1.to_vec();
        let odd = scene().text("zdoom").replace("sidedef {", "sidedef /* a */ { offsetx_mid = 0x10; a = \"\\\"\";");
        vec![scene().text("doom").into(), odd.into(), own]
    },
    words: "false hexen zfloor alpha arg0 id offsety_top offsety lightlevel wrapmidtex dontpegtop F_SKY1 user_scrollx user_flowy user_moves_to",
};

/// Fuzzes node lumps. Whatever the lump holds, the frame must equal the frame drawn with a newly built BSP tree.
pub const NODES: Target = Target {
    run: |lump| {
        static FRESH: LazyLock<Option<(Vec<u8>, bool)>> = LazyLock::new(|| picture(&[]));
        let (pixels, was_restored) = picture(lump).unwrap();
        assert!(FRESH.as_ref().is_some_and(|(fresh, _)| *fresh == pixels));
        was_restored
    },
    seeds: || {
        let tree = |lumps: Vec<Lump>| {
            let bytes = compile_first_map(&WadArchive::open(File::new("in.wad", wad(&lumps))).unwrap()).unwrap();
            crate::nodes::lumps(&bytes).into_iter().find(|(name, _)| name.ends_with("NODES")).unwrap().1.to_vec()
        };
        vec![tree(Sketch::town(20).doom("MAP01")), tree(text_map("MAP01", Sketch::town(20).text("doom")))]
    },
    words: "",
};

fn scene() -> Sketch {
    let mut sketch = Sketch::room().with_platform();
    sketch.things.push([80, 30, 90, 9]);
    (sketch.lines[4][3], sketch.sectors[1].2) = (1, "F_SKY1");
    sketch
}

fn run(bytes: &[u8]) -> bool {
    let mut library = base_game();
    let file = File::new("a.wad", bytes.into());
    if let Ok(archive) = WadArchive::open(file.clone()) {
        drop(compile_first_map(&archive));
    }
    library.add_wad(file).is_ok() && check_and_play(&library)
}

fn picture(nodes: &[u8]) -> Option<(Vec<u8>, bool)> {
    let mut library = base_game();
    library
        .add_wad(File::new("a.wad", wad(&[Sketch::town(20).doom("MAP01"), vec![("NODES", nodes.into())]].concat())))
        .ok()?;
    let loaded = library.load(None).ok()?;
    let restored = loaded.saved_tree.as_ref().and_then(|cuts| bsp::restore(&loaded.map, cuts));
    let mut stage = crate::test_scene::TestScene::new(loaded);
    let was_restored = restored.is_some();
    if let Some(tree) = restored {
        stage.tree = tree;
    }
    Some((stage.draw(crate::test_scene::camera([150.0, 70.0], 200.0), crate::play::small(false)), was_restored))
}

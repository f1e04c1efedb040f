//! Lumps as people type them, lumps with mistakes, and lumps that are damaged.

use std::sync::LazyLock;

use pilaster::tools::Campaign;
use targets::Target;

use super::{EXIT, add_lump, begin, game, warnings};

const MAPS: [&str; 3] = ["MAP01", "MAP02", "MAP05"];
const PLAIN: &str = "// One map.\nmap MAP01\n{\n  levelname = \"Caf\u{e9}\" /* a\n b */\n  next = \"MAP05\"\n}\n";

static BASE: LazyLock<Campaign> = LazyLock::new(|| game(&MAPS, EXIT, " "));

/// The first map's title and next map, and the warnings.
fn read(text: impl Into<Vec<u8>>) -> ([String; 2], Vec<String>) {
    let mut campaign = BASE.clone();
    add_lump(&mut campaign, "UMAPINFO", text);
    let map = begin(&campaign, "MAP01").map().clone();
    ([map.title, map.next.unwrap_or_default()], warnings(&campaign))
}

#[test]
fn a_lump_means_the_same_however_it_was_saved() {
    let forms: [Vec<u8>; 9] = [
        PLAIN.replace('\n', "\r\n").into(),
        PLAIN.replace('\n', "\r").into(),
        format!("\u{feff}{PLAIN}").into(),
        format!("{PLAIN}\0\0").into(),
        format!("{PLAIN}\x1ajunk").into(),
        PLAIN.replace("map MAP01", "MAP map01").replace("levelname = ", "LevelName=").into(),
        PLAIN.replace("\"MAP05\"", "map05").into(),
        PLAIN.chars().map(|letter| letter as u8).collect(),
        format!("\u{feff}{PLAIN}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    for form in forms {
        assert_eq!(read(form), (["MAP01: Caf\u{e9}".into(), "MAP05".into()], vec![]));
    }
}

#[test]
fn a_fault_gets_one_warning_with_its_line_and_the_rest_still_applies() {
    for (fault, advice) in [
        ("levlname = \"B\"", "did you mean \"levelname\""),
        ("kex_thing = 1, 2, 3", "no key \"kex_thing\""),
        ("author = \"Lost quote", "no closing quote"),
        ("author = \"Me\";", "out of place"),
        ("author \"Me\"", "`key = value`"),
        ("author =", "has no value"),
        ("intertext = \"a\" \"b\"", "no comma"),
        ("partime = -5", "whole number from 0"),
        ("endgame = yes", "true or false"),
        ("music = \"D_TOO_LONG\"", "1 to 8 letters"),
        ("music = \"D_NONE\"", "there is no music D_NONE"),
        ("nextsecret = \"MAP77\"", "there is no map MAP77"),
        ("episode = \"M_EPI1\"", "a picture, a name and a key"),
        ("bossaction = Cyberdeamon, 11, 0", "did you mean \"Cyberdemon\""),
        ("bossaction = Deh_Actor_205, 23, 4", "DeHackEd"),
        ("bossaction = Fatso, 23, 0", "cannot have tag 0"),
        ("bossaction = Fatso, 97, 1", "teleporter"),
    ] {
        let (map, told) = read(format!("map MAP01 {{\nlevelname = \"A\"\n{fault}\nnext = \"MAP05\"\n}}"));
        assert_eq!(map, ["MAP01: A", "MAP05"], "{fault}");
        let is_clear = told[0].starts_with("mod.wad, lump UMAPINFO, line 3: ") && told[0].contains(advice);
        assert!(told.len() == 1 && is_clear, "{fault}: {told:?}");
    }
    for before in ["map MAP02 { author = \"Me\"", "map MAP02 author = \"Me\" }", "defaultmap { a = 1 }", "}"] {
        let (map, told) = read(format!("{before}\n{PLAIN}"));
        assert!(map[1] == "MAP05" && told.len() == 1 && told[0].contains("line 1: "), "{before}: {told:?}");
    }
}

#[test]
fn what_passes_a_limit_is_refused_and_warnings_are_few() {
    let (map, told) = read(PLAIN.to_owned() + &" ".repeat(1 << 20));
    assert!(map[1] == "MAP02" && told.len() == 1 && told[0].contains("limit of 1 MiB"), "{told:?}");
    let keys = String::from_iter((0..1000).map(|number| format!("key{number} = 1\n")));
    let (_, told) = read(format!("map MAP01 {{\n{keys} }}"));
    assert!(told.len() == 17 && told[16].contains("984 more faults"), "{told:?}");
    let (_, told) = read("map MAP01 { episode = \"A\", \"B\", \"c\" }\n".repeat(40));
    assert!(told.len() == 1 && told[0].contains("limit of 32"), "{told:?}");
}

const EVERY_KEY: &str = r#"map MAP01 { levelname = "A" label = clear author = "B" levelpic = "P" next = "MAP05"
nextsecret = "MAP02" skytexture = "TALL" music = "P" exitpic = "P" enterpic = "P" partime = 5 nointermission = true
intertext = "$a", "b\n" intertextsecret = clear interbackdrop = "P" intermusic = "P" episode = clear
episode = "P", "C", "c" bossaction = clear bossaction = Fatso, 23, 666 } // D
map MAP02 { endgame = true endpic = "P" endbunny = true endcast = false }"#;

/// Whatever a lump holds, the rules that are made from it must be valid. A lump with no warning counts as accepted.
fn read_any(name: &'static str, bytes: &[u8]) -> bool {
    let mut campaign = BASE.clone();
    add_lump(&mut campaign, "P", [1]);
    // These rules are short, and so are quick to read.
    let rules = formats::File::new("game.toml", "things.mancubus = {}".into());
    campaign.library.replace_rules(vec![rules]).unwrap();
    add_lump(&mut campaign, name, bytes);
    campaign.library.load_without_art(Some("MAP01")).unwrap();
    warnings(&campaign).is_empty()
}

#[test]
fn mutated_lumps() {
    let umapinfo = Target {
        run: |bytes| read_any("UMAPINFO", bytes),
        seeds: || vec![EVERY_KEY.into(), PLAIN.into()],
        words: "/* */ \\ \" $ $$ ; E1M10 E65535M65535 MAP00 0x3c38 \u{e9}",
    };
    let musinfo = Target {
        run: |bytes| read_any("MUSINFO", bytes),
        seeds: || vec!["MAP01\n1 P\n2 P // A\n\nMAP02\n64 P\n".into()],
        words: "0 65 \" ; E1M1",
    };
    let mut random = fastrand::Rng::with_seed(1);
    for (target, rounds) in [(umapinfo, 600), (musinfo, 200)] {
        let seeds = (target.seeds)();
        assert!(seeds.iter().all(|seed| (target.run)(seed)), "a seed was refused");
        let mut accepted = 0;
        for seed in seeds.iter().cycle().take(rounds) {
            let mut bytes = seed.clone();
            for _ in 0..random.usize(1..4) {
                target.mutate(&mut bytes, &mut random);
            }
            accepted += usize::from((target.run)(&bytes));
        }
        assert!((rounds / 20..rounds * 19 / 20).contains(&accepted), "{accepted} of {rounds} were accepted");
    }
}

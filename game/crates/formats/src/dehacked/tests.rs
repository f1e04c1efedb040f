//! What patches do to the tables. game/tests/engine/doom/patch_files.rs tests what they do to a game.

use super::pointers::Pointer;
use super::*;

const PLAIN: &str = "Thing 12 (Imp)\nHit points = 16\nBits = 2147483654\n\nFrame 452\nDuration = -1\n";

fn read(bytes: impl AsRef<[u8]>) -> Patches {
    let mut patches = Patches::default();
    patches.read_lump("a.wad", "a", bytes.as_ref());
    patches
}

fn tables(bytes: impl AsRef<[u8]>) -> Tables {
    let patches = read(bytes);
    assert_eq!(patches.warnings(), []);
    patches.changes.tables
}

fn warned_lines(patches: &Patches) -> Vec<String> {
    patches.warnings().into_iter().map(|warning| warning.place).collect()
}

#[test]
fn the_original_tables_refer_only_to_entries_that_exist() {
    let original = Tables::original();
    for frame in original.frames.values() {
        assert!(original.frames.contains_key(&frame.next) && original.sprites.contains_key(&frame.sprite));
    }
    // DeHackEd counts 448 code pointers in Doom's 967 frames.
    assert_eq!(original.frames.range(..967).filter(|(_, frame)| frame.pointer.is_some()).count(), 448);
}

#[test]
fn a_patch_means_the_same_however_it_is_saved() {
    let expected = tables(PLAIN);
    assert_eq!(
        (expected.thing(12).health, expected.thing(12).bits, expected.frame(452).duration),
        (16, 0x8000_0006, -1)
    );
    let utf16 = format!("\u{feff}{PLAIN}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let spellings: [Vec<u8>; 17] = [
        utf16,
        format!("Patch File for DeHackEd v3.0\nDoom version = 19\n{PLAIN}").replace(' ', "\u{a0}").into(),
        format!("\u{feff}{}\x1a", PLAIN.replace('\n', "\r\n")).into(),
        PLAIN.replace('\n', "\r").into(),
        format!("{}\0\0\0", PLAIN.trim_end()).into(),
        [b"# caf\xe9\n", PLAIN.as_bytes()].concat(),
        PLAIN.to_uppercase().into(),
        PLAIN.replace(" = ", "=").replace(" (", "(").into(),
        PLAIN.replace(' ', " \t ").replace('\n', "  \n  ").into(),
        PLAIN.replace("\n\n", "\n").replace('\n', " # a = b\n// c\n").into(),
        PLAIN.replace("(Imp)", "(a = b)").into(),
        PLAIN.replace("16", "0x10").into(),
        PLAIN.replace("16", "020").into(),
        PLAIN.replace("-1", "4294967295").into(),
        PLAIN.replace("2147483654", "-2147483642").into(),
        PLAIN.replace("2147483654", "solid+SHOOTABLE | Translucent").into(),
        PLAIN.replace("2147483654", "SOLID, 4 TRANSLUCENT").into(),
    ];
    for bytes in spellings {
        assert!(tables(&bytes) == expected, "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn a_faulty_line_gets_one_warning_and_the_rest_applies() {
    for (before, faulty, after) in [
        ("Thing 2\n", "Hit pionts = 3", ""),
        ("Thing 2\n", "Hit points = many", ""),
        ("Thing 2\n", "Hit points = 99999999999999999999", ""),
        ("Thing 2\n", "Hit points", ""),
        ("Thing 2\n", "Death frame = -3", ""),
        ("Thing 2\n", "Bits = SOLLID", ""),
        ("Thing 2\n\n", "Hit points = 3", ""),
        ("Frame 2\n", "Sprite subnumber = 99", ""),
        ("", "Thing 0", "Mass = 1\nSpeed = 1\n"),
        ("", "Thnig 3", "Mass = 1\n"),
        ("", "Weapon 9", "Ammo type = 1\n"),
        ("", "[LEVELS]", "a\n\nb = c\n"),
        ("", "Text 2000000000 2000000000", "abc\n"),
        ("", "Text 4 4", "TRUEIMPY\n"),
        ("", "INCLUDE other.deh", ""),
        ("[CODEPTR]\n", "FRAME 5 = Dance", ""),
        ("[PARS]\n", "par 1", ""),
        ("[STRINGS]\n", "GOTCLIPP = a \\", "b\n"),
        ("[SPRITES]\n", "TROO = TOOLONG", ""),
    ] {
        let patches = read(format!("{before}{faulty}\n{after}\n{PLAIN}"));
        assert_eq!(warned_lines(&patches), [format!("a, line {}", before.lines().count() + 1)], "{faulty}");
        assert!(*patches.tables() == tables(PLAIN), "{faulty}");
    }
}

#[test]
fn codep_frame_gives_the_original_pointer_of_that_frame() {
    let patched =
        tables("[CODEPTR]\nFRAME 176 = NULL\nframe 9000 = A_Mushroom\n\nPointer 93 (Frame 196)\nCodep Frame = 176");
    let pointers = [176, 196, 9000].map(|number| patched.frame(number).pointer);
    assert_eq!(pointers, [None, Some(Pointer::Chase), Some(Pointer::Mushroom)]);
    assert_eq!(tables("Pointer 93\nCodep Frame = 176").frame(196).pointer, Some(Pointer::Chase));
}

#[test]
fn new_entries_begin_with_dsdhackeds_defaults() {
    let patched = tables("Thing 2000000000\nMass = 5\n\nFrame 70000\nArgs8 = -2\nSprite subnumber = 32770");
    let thing = patched.thing(2_000_000_000);
    assert_eq!((thing.mass, thing.health, thing.melee_range, thing.fast_speed), (5, 0, 64 << 16, None));
    let frame = patched.frame(70000);
    assert_eq!(
        (frame.duration, frame.next, frame.args[7], frame.subframe, frame.is_bright),
        (-1, 70000, Some(-2), 2, true)
    );
    assert_eq!(patched.sprite(frame.sprite), None);
}

#[test]
fn a_text_block_counts_no_carriage_returns_and_never_takes_in_the_next_block() {
    let mut patches = read(
        "Text 8 7\r\nSLIME16\nA\r\nB\r\nCDE\r\n\r\nText 10 20\nlevel 2: xShort\n\nText 7 5\nE1M3: ycafé\n\n\
         Text 7 4\nE1M4: ycafé\nText 13 2\nA_Init: %i.\n\nab\nnonsense",
    );
    assert_eq!(warned_lines(&patches), ["a, line 19"]);
    let strings = patches.take_strings();
    let texts = ["bgflat06", "hustr_2", "hustr_e1m3", "hustr_e1m4"].map(|name| strings[name].as_str());
    assert_eq!(texts, ["A\nB\nCDE", "Short", "café", "café"]);
}

#[test]
fn a_new_sprite_may_take_the_lumps_that_a_renamed_one_has_left() {
    let mut patches = read("Text 4 4\nTROOPOSS\n\n[SPRITES]\nPOSS = SARG\n300 = TROO\n301 = NEW1");
    let aliases = patches.changes.lump_names.resolve(&mut patches.changes.tables).sprites;
    let lumps = [0, 29, 300, 301].map(|number| {
        let name = patches.tables().sprite(number).unwrap().to_lowercase();
        aliases.get(&name).cloned().unwrap_or(name)
    });
    assert_eq!(lumps, ["poss", "sarg", "troo", "new1"]);
}

#[test]
fn floods_of_entries_faults_and_patches_stop_at_the_limits() {
    let patches = read(String::from_iter((1..9000).map(|number| format!("Thing {number}\nMass = 1\n"))));
    let warnings = patches.warnings();
    assert_eq!((patches.tables().things.len(), warnings.len()), (8192, 101));
    assert!(warnings[0].message.contains("8192 things") && warnings[100].message.contains("707 more"));

    let mut patches = Patches::default();
    for health in 1..1000 {
        patches.read_lump("a.wad", "a", format!("Thing 2\nHit points = {health}").as_bytes());
    }
    assert_eq!((patches.tables().thing(2).health, patches.warnings().len()), (256, 1));
}

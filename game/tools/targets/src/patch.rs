//! Fuzzes DeHackEd patches, by playing a map with the things that the seeds change.

use std::sync::LazyLock;

use formats::{File, Library, PatchFile};
use session::content::{add_game_rules, add_map_rules};
use session::{Campaign, GameOptions};

use crate::{Target, play, wad};

pub const PATCH: Target = Target {
    run,
    seeds: || vec![DEHACKED.into(), BEX.into(), MBF21.into()],
    words: "Sound Sprite [HELPER] INCLUDE NOTEXT NULL Mushroom RandomJump Spawn LineEffect HealChase WeaponJump RefireTo \
        BOUNCES TOUCHY FRIEND MISSILE RIP Args8 0 -1 2147483647 4294967295 0x80000000",
};

const DEHACKED: &str = "Patch File for DeHackEd v3.0\r\nDoom version = 21\r\nPatch format = 6\r\n\r\n\
    Thing 3 (Sergeant)\r\nHit points = 10\r\nSpeed = 12\r\nWidth = 1048576\r\nBits = 4194310\r\n\r\n\
    Frame 218\r\nDuration = 2\r\nNext frame = 217\r\n\r\nPointer 107 (Frame 218)\r\nCodep Frame = 454\r\n\r\n\
    Weapon 1\r\nAmmo type = 5\r\nShooting frame = 77\r\n\r\nAmmo 0\r\nMax ammo = 99\r\n\r\n\
    Misc 0\r\nInitial Health = 150\r\n\r\nCheat 0\r\nGod mode = safe\r\n\r\nText 4 4\r\nTROOSPOS\r\n";

const BEX: &str = "Thing 3\nBits = SOLID | SHOOTABLE\n\nFrame 209\nUnknown 1 = 217\nUnknown 2 = 128\n\n\
    [CODEPTR]\nFRAME 209 = RandomJump\nFRAME 14 = FireMissile\n\n[PARS]\npar 1 30\n\n\
    [STRINGS]\nHUSTR_1 = One\\n\\\n  two\n\n[SPRITES]\nPOSS = SPOS\n\n[SOUNDS]\npistol = bang\n\n[MUSIC]\nrunnin = own\n";

const MBF21: &str = "Thing 500\nInitial frame = 5000\nDeath frame = 99\nSpeed = 655360\nMissile damage = 2\n\
    Bits = MISSILE+NOGRAVITY\nMBF21 Bits = RIP\n\nThing 3\nSplash group = 1\nDropped item = 64\n\n\
    Frame 5000\nSprite number = 300\nDuration = 3\n\nFrame 218\nArgs1 = 500\nArgs2 = 65536\n\nFrame 14\nArgs1 = 500\n\n\
    Weapon 1\nAmmo per shot = 2\nMBF21 Bits = SILENT\n\n\
    [CODEPTR]\nFRAME 218 = MonsterProjectile\nFRAME 14 = WeaponProjectile\n\n[SPRITES]\n300 = SPOS\n";

/// No patch may make the rules unreadable. Returns whether the patch has no faults.
fn run(bytes: &[u8]) -> bool {
    static BASE_GAME: LazyLock<File> = LazyLock::new(|| File::new("base.wad", wad::iwad(&wad::base())));
    let file = File::new("a.deh", bytes.into());
    let mut library = Library::default();
    library.read_patch_file(&PatchFile { included: vec![file.clone()], file });
    library.add_wad(BASE_GAME.clone()).unwrap();
    add_map_rules(&mut library).unwrap();
    add_game_rules(&mut library).unwrap();
    let has_no_faults = library.ignored_lumps().is_empty();
    let mut sim = Campaign::new(library, GameOptions::default()).start_without_pictures("MAP01").unwrap();
    play::fight(&mut sim, 70);
    has_no_faults
}

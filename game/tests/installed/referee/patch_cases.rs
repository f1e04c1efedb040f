//! Each family of DeHackEd's code pointers. A case ends with an exit or a death exactly if its pointer has the effect
//! that the specs describe, and most cases have a twin in which it must not.

use super::cases::{OPEN, SHUT, SWITCH_EXIT, wait, walk};
use super::map::Row;
use super::{Case, Input};
use crate::support::patch::{FOR_EVER, UNIT, block, frame, sequence};

/// The number in maps of thing 200, which runs the pointers under test.
const ACTOR: i32 = 9000;
/// The frame that ends the map.
const EXIT: i32 = 2090;
const LAMP: i32 = 2028;
const ZOMBIE: i32 = 3004;
const FRAIL_PLAYER: &str = "Misc 0\nInitial Health = 1\n\n";
const SOLID: &str = "; Bits = SOLID+SHOOTABLE";

type Pointers<'a> = &'a [(&'a str, &'a [i32])];

pub fn all() -> impl Iterator<Item = Case> {
    [jumps(), attacks(), blasts(), spawning(), map_actions(), bodies(), sides(), weapons(), values(), reactions()]
        .into_iter()
        .flatten()
}

fn hall() -> Row {
    Row::default().tagged([-512, 1024], OPEN, 0)
}

fn case(name: impl Into<String>, must_end: bool, map: Row, patch: String, script: &[Input]) -> Case {
    let mut case = super::cases::case(name, map, script);
    let patch = format!("Doom version = 2021\nPatch format = 6\n\n{patch}")
        + &frame(EXIT, "LineEffect", &[SWITCH_EXIT], FOR_EVER, 0);
    case.lumps.push(("DEHACKED", patch.into()));
    Case { track_slack: Some(f64::INFINITY), must_end: Some(must_end), ..case }
}

/// Thing 200, which waits a moment, notices the player, and then runs the pointers.
fn actor(properties: &str, pointers: Pointers<'_>) -> String {
    let size = format!("Width = {}; Height = {}; Mass = 100; Hit points = 100", 8 * UNIT, 56 * UNIT);
    block("Thing 200", &format!("ID # = {ACTOR}; Initial frame = 2000; First moving frame = 2003; {size}{properties}"))
        + &frame(2000, "NULL", &[], 1, 2001)
        + &frame(2001, "NULL", &[], 4, 2002)
        + &frame(2002, "Look", &[], 1, 2002)
        + &sequence(2003, pointers)
}

/// The actor stands `distance` in front of a player who does nothing.
fn facing(name: &str, must_end: bool, distance: i32, patch: String) -> Case {
    case(format!("{name}, {must_end}"), must_end, hall().thing(64 + distance, ACTOR), patch, &[wait(120)])
}

fn jumps() -> Vec<Case> {
    const SPARE_BIT: i32 = 1024;
    let jump = |name: &str, must_end: bool, pointers: Pointers<'_>| facing(name, must_end, 300, actor(SOLID, pointers));
    let test_flags = ("JumpIfFlagsSet", &[EXIT, 2, SPARE_BIT][..]);
    let mut cases = vec![
        jump("flags", false, &[test_flags]),
        jump("flags added", true, &[("AddFlags", &[0, SPARE_BIT]), test_flags]),
        jump("flags removed", false, &[("AddFlags", &[0, SPARE_BIT]), ("RemoveFlags", &[2, 0]), test_flags]),
        jump("no tracer", false, &[("JumpIfTracerInSight", &[EXIT])]),
    ];
    for (must_end, sign) in [(true, 1), (false, -1)] {
        cases.extend([
            jump("health", must_end, &[("JumpIfHealthBelow", &[EXIT, 100 + i32::from(must_end)])]),
            jump("distance", must_end, &[("JumpIfTargetCloser", &[EXIT, (300 + 10 * sign) * UNIT])]),
            jump("sight", must_end, &[("Turn", &[45]), ("JumpIfTargetInSight", &[EXIT, (90 + 10 * sign) * UNIT])]),
            jump("facing", must_end, &[("Face", &[90 + 90 * sign]), ("JumpIfTargetInSight", &[EXIT, 90 * UNIT])]),
            jump("chance", must_end, &[("RandomJump", &[EXIT, 128 + 128 * sign])]),
        ]);
    }
    cases
}

/// Thing 201, a slow missile that runs `pointer` in every tick.
fn missile(bits: &str, pointer: &str, values: &[i32]) -> String {
    let size = format!("Width = {}; Height = {}; Speed = {}", 2 * UNIT, 8 * UNIT, 4 * UNIT);
    block(
        "Thing 201",
        &format!("Initial frame = 2100; Missile damage = 1; Mass = 100; Bits = MISSILE+NOBLOCKMAP{bits}; {size}"),
    ) + &frame(2100, pointer, values, 1, 2100)
}

fn attacks() -> Vec<Case> {
    let attack = |pointer: &str, values: &[i32], must_end: bool, distance: i32, more: &str| {
        let patch = actor("; Missile damage = 3; Attack sound = 1; Bits = SOLID+SHOOTABLE", &[(pointer, values)]);
        facing(pointer, must_end, distance, patch + FRAIL_PLAYER + more)
    };
    let straight = missile("+NOGRAVITY", "NULL", &[]);
    let seeker = missile("+NOGRAVITY", "SeekTracer", &[0, 10 * UNIT]);
    let mut cases = vec![
        attack("MonsterBulletAttack", &[0, 0, 1, 1, 1], true, 500, ""),
        attack("MonsterProjectile", &[201], true, 200, &straight),
        attack("MonsterProjectile", &[201, 12 * UNIT], false, 200, &straight),
        attack("MonsterProjectile", &[201, 12 * UNIT, 0, 42 * UNIT], true, 200, &straight),
        attack("MonsterProjectile", &[201, 0, 20 * UNIT], false, 200, &straight),
        attack("MonsterProjectile", &[201, 12 * UNIT], true, 200, &seeker),
        attack("MonsterProjectile", &[201, 12 * UNIT], true, 200, &missile("+NOGRAVITY", "Tracer", &[])),
        attack("MonsterProjectile", &[201], false, 200, &missile("", "NULL", &[])),
        attack("MonsterProjectile", &[201], true, 200, &missile("+BOUNCES", "NULL", &[])),
    ];
    for (must_end, distance) in [(true, 56), (false, 66)] {
        for (pointer, values) in
            [("Scratch", &[5][..]), ("MonsterMeleeAttack", &[]), ("SargAttack", &[]), ("SkelFist", &[])]
        {
            cases.push(attack(pointer, values, must_end, distance, ""));
        }
    }
    let of_doom =
        "TroopAttack HeadAttack BruisAttack CyberAttack BspiAttack FatAttack1 SkullAttack PainAttack VileAttack";
    cases.extend(of_doom.split(' ').map(|pointer| attack(pointer, &[], true, 150, "")));
    cases
}

fn blasts() -> Vec<Case> {
    let blast = |name: &str, must_end: bool, distance: i32, properties: &str, player: &str, pointer: (&str, &[i32])| {
        facing(name, must_end, distance, actor(properties, &[pointer]) + FRAIL_PLAYER + &block("Thing 1", player))
    };
    let explode = ("Explode", &[][..]);
    let dies_loudly = format!("{SOLID}; Death frame = {EXIT}");
    let mut cases = vec![
        blast("splash group", false, 100, "; Splash group = 1", "Splash group = 1", explode),
        blast("immune", false, 100, "", "MBF21 Bits = NORADIUSDMG", explode),
        blast("forced", true, 100, "; MBF21 Bits = FORCERADIUSDMG", "MBF21 Bits = NORADIUSDMG", explode),
        blast("own blast", true, 400, &dies_loudly, "", explode),
        blast("Die", true, 400, &dies_loudly, "", ("Die", &[])),
        blast("Die", false, 400, &format!("; Death frame = {EXIT}"), "", ("Die", &[])),
    ];
    for (must_end, distance) in [(true, 190), (false, 230)] {
        cases.push(blast("RadiusDamage", must_end, distance, "", "", ("RadiusDamage", &[50, 200])));
        cases.push(blast("Detonate", must_end, distance, "; Missile damage = 200", "", ("Detonate", &[])));
    }
    cases
}

fn spawning() -> Vec<Case> {
    // Thing 201 explodes after ten ticks, and kills a player who is within 60 units.
    let bomb = block("Thing 201", &format!("Initial frame = 2100; Bits = NOGRAVITY; Width = {UNIT}"))
        + &frame(2100, "NULL", &[], 10, 2101)
        + &frame(2101, "RadiusDamage", &[50, 60], 1, 0);
    let spawn = |pointer: &str, values: &[i32], must_end: bool, distance: i32| {
        facing(pointer, must_end, distance, actor("", &[(pointer, values)]) + FRAIL_PLAYER + &bomb)
    };
    let healer = |pointer: &str, values: &[i32], must_end: bool| {
        let patch = actor("", &[])
            + &frame(2003, pointer, values, 2, 2003)
            + &sequence(2004, &[])
            + &block("Thing 2", &format!("Initial frame = 2050; Respawn frame = {EXIT}"))
            + &sequence(2050, &[("NULL", &[]), ("Die", &[])]);
        case(pointer, must_end, hall().thing(400, ACTOR).thing(376, ZOMBIE), patch, &[wait(100)])
    };
    vec![
        spawn("Spawn", &[201], true, 50),
        spawn("Spawn", &[201], false, 100),
        spawn("SpawnObject", &[201, 0, 260 * UNIT], true, 300),
        spawn("SpawnObject", &[201, 180 * UNIT, 260 * UNIT], false, 300),
        spawn("SpawnObject", &[201, 90 * UNIT, 0, -260 * UNIT], true, 300),
        spawn("SpawnObject", &[201, 0, 0, 0, 20 * UNIT, 25 * UNIT], true, 280),
        healer("HealChase", &[2004], true),
        healer("VileChase", &[], true),
        healer("Chase", &[], false),
    ]
}

fn map_actions() -> Vec<Case> {
    const WALK_EXIT: i32 = 52;
    let door = || {
        Row::default().room(0, 256).tagged([256, 272], SHUT, 666).room(272, 400).room(400, 500).line(400, WALK_EXIT, 0)
    };
    let opens = |pointer: &str, values: &[i32], must_end: bool, map: Row| {
        let patch = actor("", &[]) + &sequence(2002, &[(pointer, values)]);
        case(format!("{pointer} {values:?}"), must_end, map.thing(20, ACTOR), patch, &[walk(120, 1.0)])
    };
    let types = [(61, true), (103, true), (0x3C38, true), (2, false), (1, false), (46, false)];
    let mut cases = Vec::from(types.map(|(action, works)| opens("LineEffect", &[action, 666], works, door())));
    cases.push(opens("KeenDie", &[], true, door()));
    cases.push(opens("KeenDie", &[], false, door().thing_at([20, 20], ACTOR)));
    cases.push(facing("BrainDie", true, 300, actor("", &[("BrainDie", &[])])));
    for (must_end, bits) in [(true, "MAP07BOSS1"), (false, "MAP07BOSS2")] {
        let map = Row::default().room(0, 256).tagged([256, 272], [100, 200], 666).tagged([272, 400], [0, 200], 0);
        let map = map.tagged([400, 500], [0, 200], 0).line(400, WALK_EXIT, 0).thing(20, ACTOR);
        let patch = actor(&format!("{SOLID}; MBF21 Bits = {bits}; Death frame = 2050"), &[])
            + &sequence(2002, &[("Die", &[])])
            + &sequence(2050, &[("Fall", &[]), ("BossDeath", &[])]);
        let mut boss = case(bits, must_end, map, patch, &[walk(200, 1.0)]);
        boss.lumps[0].0 = "MAP07";
        cases.push(boss);
    }
    cases
}

fn bodies() -> Vec<Case> {
    let walk_into = |bits: &str, must_end: bool| {
        let patch = actor(&format!("; First moving frame = 0; Death frame = {EXIT}; Bits = {bits}"), &[])
            + &sequence(2000, &[]);
        case(bits, must_end, hall().thing(200, ACTOR), patch, &[walk(40, 0.5), wait(40)])
    };
    let first_frame = |duration: i32, next: i32, must_end: bool| {
        let patch = actor("", &[]) + &frame(2000, "BrainDie", &[], duration, next);
        facing("first frame", must_end, 300, patch)
    };
    // A thing that gets past the obstacle has come near enough to kill the player when it explodes.
    let thrown_past = |bits: &str, obstacle_height: i32, must_end: bool| {
        let patch = actor("", &[("SpawnObject", &[201, 0, 0, 0, 32 * UNIT, 8 * UNIT])])
            + &block(
                "Thing 201",
                &format!("Initial frame = 2100; Width = {UNIT}; Height = {UNIT}; Mass = 100; Bits = {bits}"),
            )
            + &frame(2100, "NULL", &[], 34, 2101)
            + &frame(2101, "RadiusDamage", &[50, 100], 1, 0)
            + &block("Thing 82", &format!("Height = {}", obstacle_height * UNIT));
        case(bits, must_end, hall().thing(400, ACTOR).thing(300, LAMP), patch + FRAIL_PLAYER, &[wait(90)])
    };
    vec![
        thrown_past("NOGRAVITY", 64, true),
        thrown_past("NOGRAVITY+BOUNCES", 64, false),
        thrown_past("NOGRAVITY+MISSILE", 64, false),
        thrown_past("NOGRAVITY+MISSILE", 16, true),
        walk_into("SOLID+SHOOTABLE+TOUCHY", true),
        walk_into("BOUNCES+TOUCHY", true),
        walk_into("SOLID+SHOOTABLE", false),
        walk_into("SOLID+SHOOTABLE+NOBLOCKMAP", false),
        first_frame(FOR_EVER, 0, false),
        first_frame(0, EXIT, false),
        first_frame(9, EXIT, true),
    ]
}

/// What things do when they are hurt, die, or are made to fall.
fn reactions() -> Vec<Case> {
    // The player's first shot does 10 damage.
    let shot = |name: &str, must_end: bool, properties: &str, frames: String| {
        let patch = actor(&format!("{SOLID}{properties}"), &[])
            + &sequence(2000, &[("NULL", &[])])
            + &block("Weapon 1", "Shooting frame = 2200")
            + &frame(2200, "WeaponBulletAttack", &[0, 0, 1, 10, 1], 200, 10);
        let script = [wait(20), Input { ticks: 60, fires: true, ..Input::default() }];
        case(name, must_end, hall().thing(300, ACTOR), patch + &frames + FRAIL_PLAYER, &script)
    };
    let turret = "; First moving frame = 0; Pain chance = 256; Injury frame = 2050";
    let gibs = |health: i32| sequence(2050, &[("JumpIfHealthBelow", &[EXIT, health])]);
    let fire = block("Thing 5", "Initial frame = 2100") + &sequence(2100, &[("NULL", &[]), ("Explode", &[])]);
    let hanging = |pointer: &str, must_end: bool| {
        let patch = actor("; Bits = SOLID+SPAWNCEILING+NOGRAVITY", &[(pointer, &[512, 0])])
            + &block("Thing 200", &format!("Height = {}", 8 * UNIT));
        // A thing that has fallen to the floor fires its missile into the player, and not over them.
        let patch = patch
            + &frame(2004, "NULL", &[], 30, 2005)
            + &sequence(2005, &[("SpawnObject", &[201, 0, 0, 0, UNIT, 8 * UNIT])]);
        facing(pointer, must_end, 200, patch + &missile("+NOGRAVITY", "NULL", &[]) + FRAIL_PLAYER)
    };
    vec![
        shot("turret", true, turret, sequence(2050, &[("NULL", &[]), ("MonsterBulletAttack", &[0, 0, 1, 1, 1])])),
        shot("dormant", false, &format!("; First moving frame = {EXIT}"), String::new()),
        shot("overkill", true, "; Hit points = 1; Death frame = 2050", gibs(-8)),
        shot("less overkill", false, "; Hit points = 1; Death frame = 2050", gibs(-9)),
        facing("VileTarget", true, 500, actor("", &[("VileTarget", &[])]) + &fire + FRAIL_PLAYER),
        facing("BFGSpray", false, 300, actor("", &[("BFGSpray", &[])]) + FRAIL_PLAYER),
        hanging("RemoveFlags", true),
        hanging("AddFlags", false),
    ]
}

fn sides() -> Vec<Case> {
    let zombie =
        block("Thing 2", &format!("Death frame = {EXIT}; Exploding frame = 0; Far attack frame = 0; Hit points = 1"));
    let shoots = |name: &str, must_end: bool, properties: &str, more: &str| {
        let patch = actor(&format!("{SOLID}{properties}"), &[("MonsterProjectile", &[201])])
            + &missile("+NOGRAVITY", "NULL", &[])
            + &zombie
            + &block("Thing 2", &format!("Speed = 0{more}"));
        case(name, must_end, hall().thing(400, ACTOR).thing(300, ZOMBIE), patch, &[wait(80)])
    };
    let baron = |bits: &str| block("Thing 16", &format!("Bits = SOLID+SHOOTABLE+COUNTKILL{bits}")) + &zombie;
    let with_baron = || hall().thing(300, 3003).thing(-100, ZOMBIE).thing_at([200, 30], ZOMBIE);
    vec![
        shoots("no projectile group", true, "", ""),
        shoots("one projectile group", false, "; Projectile group = 3", "; Projectile group = 3"),
        case("a friend fights", true, with_baron(), baron("+FRIEND"), &[wait(500)]),
        case("a friend spares", false, hall().thing(300, 3003), baron("+FRIEND") + FRAIL_PLAYER, &[wait(400)]),
        case("an enemy does not", true, hall().thing(300, 3003), baron("") + FRAIL_PLAYER, &[wait(400)]),
    ]
}

fn weapons() -> Vec<Case> {
    const READY: i32 = 10;
    let bullet =
        |number: i32, duration: i32, next: i32| frame(number, "WeaponBulletAttack", &[0, 0, 1, 10, 1], duration, next);
    let fires = |name: &str, must_end: bool, health: i32, distance: i32, properties: &str, frames: String| {
        let patch = actor(&format!("{SOLID}; Death frame = {EXIT}; Hit points = {health}; Mass = 1000000"), &[])
            + &block("Weapon 1", &format!("Shooting frame = 2200{properties}"))
            + &frames;
        let script = [wait(20), Input { ticks: 100, fires: true, ..Input::default() }];
        case(format!("{name}, {must_end}"), must_end, hall().thing(64 + distance, ACTOR), patch, &script)
    };
    let no_auto_fire = "; MBF21 Bits = NOAUTOFIRE";
    let mut cases = vec![
        fires("one press", false, 20, 300, no_auto_fire, bullet(2200, 7, READY)),
        fires("ReFire", true, 20, 300, no_auto_fire, bullet(2200, 7, 2201) + &frame(2201, "ReFire", &[], 1, READY)),
        fires(
            "RefireTo",
            true,
            20,
            300,
            no_auto_fire,
            bullet(2200, 7, 2201) + &frame(2201, "RefireTo", &[2200], 1, READY),
        ),
        fires("GunFlashTo", true, 10, 300, "", frame(2200, "GunFlashTo", &[2210], 200, READY) + &bullet(2210, 1, 0)),
        fires(
            "WeaponProjectile",
            true,
            1,
            200,
            "",
            frame(2200, "WeaponProjectile", &[201], 200, READY) + &missile("+NOGRAVITY", "NULL", &[]),
        ),
    ];
    for (must_end, more) in [(true, 0), (false, 1)] {
        let counted = frame(2200, "CheckAmmo", &[2210, 15], 0, 2201) + &frame(2201, "ConsumeAmmo", &[15], 0, 2202);
        let counted = counted + &bullet(2202, 5, READY) + &frame(2210, "NULL", &[], 5, READY);
        let per_shot = frame(2200, "ConsumeAmmo", &[], 0, 2201) + &bullet(2201, 5, READY);
        let jump = frame(2200, "WeaponJump", &[2210, 256 * (1 - more)], 200, READY) + &bullet(2210, 1, READY);
        cases.extend([
            fires("rate of fire", must_end, 50 + more, 300, "", bullet(2200, 22, READY)),
            fires("CheckAmmo", must_end, 30 + more, 300, "", counted),
            fires("Ammo per shot", must_end, 20 + more, 300, "; Ammo per shot = 20", per_shot),
            fires("WeaponJump", must_end, 10, 300, "", jump),
            fires(
                "WeaponMeleeAttack",
                must_end,
                1,
                50 + 70 * more,
                "",
                frame(2200, "WeaponMeleeAttack", &[], 20, READY),
            ),
        ]);
        // An actor that faces away wakes only if it hears something.
        let alert = if must_end { "WeaponAlert" } else { "NULL" };
        let patch = actor(&format!("; First moving frame = {EXIT}"), &[])
            + &block("Weapon 1", "Shooting frame = 2200; MBF21 Bits = SILENT")
            + &frame(2200, alert, &[], 20, READY);
        let script = [wait(20), Input { ticks: 30, fires: true, ..Input::default() }];
        cases.push(case(alert, must_end, hall().thing(-300, ACTOR), patch, &script));
    }
    cases
}

/// The miscellaneous values and pickups. The actor's one bullet does 120 damage, after the player has taken a pickup.
fn values() -> Vec<Case> {
    const SOULSPHERE: i32 = 2013;
    const GREEN_ARMOUR: i32 = 2018;
    let shot = |name: &str, must_end: bool, pickup: i32, patch: String| {
        let shooter = actor("", &[("MonsterBulletAttack", &[0, 0, 1, 120, 1])]) + &block("Frame 2001", "Duration = 40");
        let map = hall().thing(500, ACTOR).thing(100, pickup);
        case(name, must_end, map, shooter + &patch, &[wait(3), walk(6, 0.5), wait(120)])
    };
    vec![
        shot("soulsphere", false, SOULSPHERE, String::new()),
        shot("weak soulsphere", true, SOULSPHERE, block("Misc 0", "Soulsphere Health = 20")),
        shot("low limit", true, SOULSPHERE, block("Misc 0", "Max Soulsphere = 120")),
        shot("armour of class 1", true, GREEN_ARMOUR, block("Misc 0", "Initial Health = 70")),
        shot("armour of class 2", false, GREEN_ARMOUR, block("Misc 0", "Initial Health = 70; Green Armor Class = 2")),
        shot("a pickup that changes", false, 2014, block("Frame 816", "Duration = 1; Next frame = 842")),
        shot("a pickup is what it looks like", false, LAMP, block("Thing 82", "Bits = SPECIAL; Initial frame = 842")),
    ]
}

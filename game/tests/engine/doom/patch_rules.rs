//! What DeHackEd patches do to play. tests/installed/referee compares each family of code pointers with dsda-doom.

use proptest::prelude::*;
use sim::{Command, Sim, SimEvent, WeaponChoice};
use world::Rules;
use world::rules::{ActorFlags, StepId, ThingRule};

use super::corridor::{Corridor, DUMMY, HARDY, all, ammo, firing, hold, one, running, until, wait};
use crate::support::patch::{FOR_EVER, UNIT, block, frame, sequence};

const FRAMES: &str = include_str!("../../../rules/dehacked/frames.tsv");

fn warnings(corridor: &Corridor) -> Vec<String> {
    corridor.campaign().library.ignored_lumps().iter().map(ToString::to_string).collect()
}

/// What can be seen of a thing's rule, without the indices that change when another thing does.
fn outline(rules: &Rules, thing: &ThingRule) -> String {
    let picture = |step: Option<StepId>| step.and_then(|step| rules[step].frame).map(|frame| rules[frame].clone());
    let pictures = [thing.idle, thing.chase, thing.melee, thing.missile, thing.pain, thing.death].map(picture);
    let flags = [ActorFlags::SOLID, ActorFlags::SHADOW, ActorFlags::FRIENDLY].map(|flag| thing.flags.has(flag));
    format!("{} {pictures:?} {flags:?}", thing.name)
}

#[test]
fn a_change_to_one_thing_does_not_reach_the_things_whose_rules_inherit_from_it() {
    let plain = Corridor::new().begin();
    for (number, name) in
        [(2, "zombie"), (3, "shotgun_zombie"), (13, "demon"), (16, "baron"), (32, "imp_ball"), (44, "armour")]
    {
        let sim =
            Corridor::new().patched(&block(&format!("Thing {number}"), "Initial frame = 911; Bits = FRIEND")).begin();
        for before in &plain.rules().things[1..] {
            let after = &sim.rules()[sim.rules().thing_named(&before.name).unwrap()];
            let is_same = outline(plain.rules(), before) == outline(sim.rules(), after);
            assert_eq!(is_same, before.name != name, "{name} and {}", before.name);
            assert!(
                before.name == name || (after.health, after.mass) == (before.health, before.mass),
                "{}",
                before.name
            );
        }
    }
}

#[test]
fn a_patch_that_only_brightens_frames_leaves_the_states_alone() {
    let sim = Corridor::new().patched(&block("Frame 685", "Sprite subnumber = 32773")).begin();
    let is_bright = |sim: &Sim| {
        let cyberdemon = &sim.rules()[sim.rules().thing_named("cyberdemon").unwrap()];
        sim.rules()[cyberdemon.states.step("missile", 1).unwrap()].is_bright
    };
    assert!(is_bright(&sim));
    let all_three =
        String::from_iter([685, 687, 689].map(|number| block(&format!("Frame {number}"), "Sprite subnumber = 32773")));
    let sim = Corridor::new().patched(&all_three).begin();
    assert!(is_bright(&sim) && !is_bright(&Corridor::new().begin()));
    assert_eq!(sim.rules().steps.len(), Corridor::new().begin().rules().steps.len());
}

/// The tick of each shot, and the ammunition that is left, when a weapon is fired for 100 ticks.
fn shots(corridor: Corridor, slot: u8, presses: usize) -> (Vec<u32>, [u32; 4]) {
    let mut sim = corridor.giving(&[2001, 82, 2002, 2003, 2004, 2006, 2005, 8, 17, 2046]).with(HARDY).begin();
    wait(&mut sim, 50);
    for _ in 0..presses {
        hold(&mut sim, Command { weapon: Some(WeaponChoice::Slot(slot)), ..Command::default() }, 1);
        wait(&mut sim, 50);
    }
    let has_shot = |events: Vec<SimEvent>| events.iter().any(|event| matches!(event, SimEvent::Shot(..)));
    // In Doom, the idling chainsaw notices the fire button only once in four ticks.
    let longest_wait = if (slot, presses) == (1, 2) { 4 } else { 1 };
    until(&mut sim, firing(), longest_wait, |sim| sim.player().weapon_state.is_firing);
    let ticks = Vec::from_iter((0..100).filter(|_| has_shot(hold(&mut sim, firing(), 1))));
    (ticks, ["bullets", "shells", "rockets", "cells"].map(|name| ammo(&sim, name)))
}

#[test]
fn translated_weapons_fire_at_the_same_ticks_as_those_of_dooms_rules() {
    // The other weapons inherit from the fist, so a change to it translates them all.
    let translated = || Corridor::hall().patched(&block("Weapon 0", "MBF21 Bits = 0"));
    assert!(translated().begin().rules().weapons.iter().all(|weapon| weapon.swap_states.is_some()));
    for (slot, presses) in [(1, 1), (1, 2), (2, 1), (3, 1), (3, 2), (4, 1), (5, 1), (6, 1), (7, 1)] {
        let expected = shots(Corridor::hall(), slot, presses);
        assert!(!expected.0.is_empty());
        assert_eq!(shots(translated(), slot, presses), expected, "slot {slot}, pressed {presses} times");
    }
}

#[test]
fn every_translated_monster_wakes_attacks_and_dies() {
    let numbers = [3004, 9, 65, 84, 3001, 3002, 58, 3006, 3005, 3003, 69, 68, 71, 66, 67, 64, 7, 16, 888];
    for number in numbers {
        let corridor = Corridor::hall().thing(number, [400, 0]).giving(&[2004, 8, 17, 17, 17, 17, 17]).with(HARDY);
        // This value changes the rule of every monster but the lost soul.
        let patch = block("Misc 0", "Monsters Infight = 221") + &block("Thing 19", "Mass = 51");
        let mut sim = corridor.patched(&patch).begin();
        let monster = *sim.actors().find(|actor| actor.is_alive()).unwrap();
        assert!(sim.rules()[monster.kind].is_solid_when_dead, "{number} was not translated");
        until(&mut sim, Command::default(), 1500, |sim| sim.player_actor().health < 1_000_000);
        for _ in 0..4000 {
            let Some(monster) = sim.actors().find(|actor| actor.serial == monster.serial && actor.is_alive()) else {
                break;
            };
            let at = sim.player_actor().at();
            sim.place_player(world::Pose { at, angle: at.angle_to(monster.at()) });
            sim.fill_ammo();
            sim.tick(&firing());
        }
        wait(&mut sim, 150);
        assert!(!sim.actors().any(|actor| actor.serial == monster.serial && actor.is_solid()), "{number} still blocks");
        assert_eq!(sim.tally().kills.count, u32::from(number != 3006), "{number}");
    }
}

#[test]
fn ammunition_and_dropped_items_follow_the_patch() {
    let patch = block("Ammo 0", "Max ammo = 77; Per ammo = 14")
        + &block("Misc 0", "Initial Bullets = 3")
        + &block("Thing 12", "Hit points = 1; Dropped item = 64");
    let mut sim = Corridor::new()
        .cell(1024, [0, 256], "", "")
        .thing(3001, [100, 0])
        .thing(2048, [900, 0])
        .patched(&patch)
        .begin();
    until(&mut sim, firing(), 20, |sim| !one(sim, "imp").is_alive());
    until(&mut sim, running(), 100, |sim| all(sim, "dropped_clip").is_empty());
    assert_eq!(ammo(&sim, "bullets"), 3 - 1 + 7);
    hold(&mut sim, running(), 100);
    assert_eq!(ammo(&sim, "bullets"), 77);
}

#[test]
fn a_number_that_a_patch_moves_or_removes_no_longer_places_the_old_thing() {
    let patch = block("Thing 12", "ID # = 3004") + &block("Thing 2", "ID # = -1");
    let sim = Corridor::hall().thing(3004, [400, 0]).thing(3001, [400, 200]).patched(&patch).begin();
    assert_eq!((all(&sim, "imp").len(), all(&sim, "zombie").len()), (1, 0));
    assert_eq!(one(&sim, "imp").at().units(), [400.0, 0.0]);
}

#[test]
fn an_arch_viles_changed_fire_appears_at_its_target() {
    let patch = block("Thing 5", "Initial frame = 911");
    let mut sim = Corridor::hall().thing(64, [600, 0]).with(HARDY).patched(&patch).begin();
    until(&mut sim, Default::default(), 500, |sim| !all(sim, "vile_fire").is_empty());
    assert_eq!(one(&sim, "vile_fire").at(), sim.player_actor().at());
}

#[test]
fn a_translated_spawner_sends_cubes_that_hatch() {
    let patch = block("Thing 29", &format!("Speed = {}", 30 * UNIT));
    let mut sim = Corridor::hall().thing(89, [1500, 0]).thing(87, [900, 600]).with(HARDY).patched(&patch).begin();
    until(&mut sim, Default::default(), 230, |sim| sim.tally().kills.total == 1);
}

#[test]
fn mbfs_flag_in_a_map_makes_a_friend_unless_the_map_is_for_doom() {
    let corridor = || Corridor::hall().thing_with(3001, [400, 0], "friend = true;");
    assert!(one(&corridor().begin(), "imp").is_friendly());
    assert_eq!(corridor().begin().tally().kills.total, 0);
    assert!(!one(&corridor().with("compatibility = 'doom'\n").begin(), "imp").is_friendly());
}

#[test]
fn the_players_own_frames_run_their_pointers() {
    let patch = block("Thing 1", "Injury frame = 2000") + &sequence(2000, &[("BrainDie", &[])]);
    let mut sim = Corridor::hall().thing(3002, [200, 0]).patched(&patch).begin();
    until(&mut sim, Default::default(), 500, |sim| sim.outcome().is_some());
    assert!(sim.player_actor().health < 100);
}

#[test]
fn a_loop_that_takes_no_time_gets_one_warning_and_a_tick() {
    let patch = block("Thing 31", "Initial frame = 2000")
        + &frame(2000, "NULL", &[], 1, 2001)
        + &frame(2001, "Turn", &[1], 0, 2001);
    let corridor = Corridor::hall().thing(2035, [400, 0]).patched(&patch);
    let warnings = warnings(&corridor);
    assert!(
        warnings.len() == 1 && warnings[0].contains("line ") && warnings[0].contains("frame 2001 is in a loop"),
        "{warnings:?}"
    );
    let mut sim = corridor.begin();
    wait(&mut sim, 10);
    assert_eq!(one(&sim, "barrel").angle.signed_degrees().round(), -170.0);
}

#[test]
fn a_thing_that_chases_with_no_target_runs_its_frames_once_in_a_tick() {
    let patch = block("Thing 31", "Initial frame = 2000") + &frame(2000, "NULL", &[], 1, 2001);
    let patch = patch + &frame(2001, "Turn", &[1], 0, 2002) + &frame(2002, "Chase", &[], 5, 2001);
    let hidden = Corridor::new().cell(64, [0, 0], "", "").cell(512, [0, 256], "", "").thing(2035, [400, 0]);
    let mut sim = hidden.patched(&patch).begin();
    wait(&mut sim, 20);
    assert!((-171.0..=-160.0).contains(&one(&sim, "barrel").angle.signed_degrees()));
}

#[test]
fn a_thing_that_breeds_and_explodes_without_end_stays_within_the_limits() {
    let patch = block("Thing 200", "ID # = 9000; Initial frame = 2000")
        + &frame(2000, "NULL", &[], 1, 2001)
        + &frame(2001, "Spawn", &[200], 0, 2002)
        + &frame(2002, "RadiusDamage", &[i32::MAX, i32::MAX], 0, 2003)
        + &frame(2003, "RandomJump", &[2001, 256], 0, 2001);
    let mut sim = Corridor::hall().thing(9000, [400, 0]).patched(&patch).begin();
    for _ in 0..6 {
        sim.tick(&Command::default());
        assert!(sim.events().len() <= 1 << 17);
    }
    assert!((100..=66_000).contains(&sim.actors().count()));
}

#[test]
fn things_that_share_too_many_frames_are_left_out_with_a_warning() {
    let frames = String::from_iter((2000..7000).map(|number| frame(number, "NULL", &[], 1, number + 1)));
    let things = String::from_iter((200..230).map(|number| block(&format!("Thing {number}"), "Initial frame = 2000")));
    let corridor = Corridor::new().patched(&(frames + &things));
    let warnings = warnings(&corridor);
    assert!(
        !warnings.is_empty() && warnings.iter().all(|warning| warning.contains("limit of 100000 frames")),
        "{warnings:?}"
    );
}

/// Patches in which a few things and a weapon run any pointers with any values.
fn wild_patch() -> impl Strategy<Value = String> {
    let of_doom =
        FRAMES.lines().filter_map(|line| line.split('\t').nth(5)).filter(|name| name.len() > 2 && *name != "pointer");
    let later = "Detonate Mushroom Die Spawn Turn Face Scratch PlaySound RandomJump LineEffect SpawnObject MonsterProjectile \
        MonsterBulletAttack MonsterMeleeAttack RadiusDamage NoiseAlert HealChase SeekTracer FindTracer ClearTracer \
        JumpIfHealthBelow JumpIfTargetInSight JumpIfTargetCloser JumpIfTracerInSight JumpIfTracerCloser JumpIfFlagsSet AddFlags \
        RemoveFlags WeaponProjectile WeaponBulletAttack WeaponMeleeAttack WeaponSound WeaponJump ConsumeAmmo CheckAmmo RefireTo \
        GunFlashTo WeaponAlert";
    let pointers = Vec::from_iter(std::collections::BTreeSet::from_iter(of_doom.chain(later.split_whitespace())));
    let frames = || prop_oneof![8 => 2000..2016, 1 => Just(0), 1 => 1..1076];
    let value = move || {
        prop_oneof![
            frames(),
            0..40,
            (-90..90).prop_map(|units| units * UNIT),
            any::<i32>(),
            Just(i32::MIN),
            Just(i32::MAX)
        ]
    };
    let duration = prop_oneof![0..4, Just(FOR_EVER), Just(1)];
    let one_frame = (prop::sample::select(pointers), prop::collection::vec(value(), 2), duration, frames());
    let thing = (prop::collection::vec(frames(), 7), prop::collection::vec(value(), 7), any::<[u32; 2]>());
    (prop::collection::vec(one_frame, 16), prop::collection::vec(thing, 5), prop::collection::vec(frames(), 5)).prop_map(|(frames, things, weapon)| {
        let pairs = |keys: &str, values: &[i32]| Vec::from_iter(keys.split(',').zip(values).map(|(key, value)| format!("{key} = {value}"))).join("; ");
        let mut patch = block("Weapon 1", &pairs("Deselect frame,Select frame,Bobbing frame,Shooting frame,Firing frame", &weapon));
        for (number, (pointer, values, duration, next)) in (2000..).zip(frames) {
            patch += &frame(number, pointer, &values, duration, next);
        }
        for (number, (states, values, [bits, more_bits])) in [1, 2, 12, 31, 32].into_iter().zip(things) {
            let states = pairs("Initial frame,First moving frame,Injury frame,Close attack frame,Far attack frame,Death frame,Respawn frame", &states);
            let values = pairs("Hit points,Speed,Width,Height,Mass,Missile damage,Reaction time", &values);
            patch += &block(&format!("Thing {number}"), &format!("{states}; {values}; Bits = {bits}; MBF21 Bits = {}", more_bits & 0x7ffff));
        }
        patch
    })
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(48))]

    #[test]
    fn any_patch_plays_and_goes_on_alike_after_a_save(patch in wild_patch()) {
        let corridor = Corridor::hall().thing(3004, [200, 0]).thing(3001, [300, 60]).thing(2035, [120, -40]).with(DUMMY).patched(&patch);
        let command = Command { forward: 40, ..firing() };
        let mut sim = corridor.begin();
        hold(&mut sim, command, 20);
        let mut loaded = corridor.begin();
        prop_assert!(loaded.restore(&sim.snapshot()));
        for _ in 0..20 {
            sim.tick(&command);
            loaded.tick(&command);
        }
        prop_assert_eq!(sim.hash(), loaded.hash());
    }
}

//! Freedoom as a game.

use std::path::Path;

use formats::{File, Music, decode_music, decode_sound};
use pilaster::tools::{self, Campaign, GameOptions};
use sim::{Command, Sim, WeaponChoice};
use world::{Angle, Pose, TICKS_PER_SECOND, TypeRef};

use crate::support::pilaster;

/// Rules for a player with very high health, every weapon and full ammunition.
const WELL_ARMED: &str = "[player]
health = 1000000
weapons = ['chainsaw', 'shotgun', 'double_shotgun', 'chaingun', 'rocket_launcher', 'plasma_gun', 'big_gun', 'pistol']
ammo = { bullets = 200, shells = 50, rockets = 50, cells = 300 }";

fn campaign(paths: &[&Path], skill: &str) -> Campaign {
    let options = GameOptions { skill: Some(skill.into()), no_monsters: false };
    let mut campaign = tools::campaign(&Vec::from_iter(paths.iter().map(|path| path.to_path_buf())), options).unwrap();
    campaign.library.add_rules(&File::new("game.toml", WELL_ARMED.into())).unwrap();
    campaign
}

pub fn knows_every_number(iwad: &Path) {
    let output = pilaster().arg("check").arg(iwad).arg("--json").output().unwrap();
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    let numbers = |map: &serde_json::Value, list: &str| {
        Vec::from_iter(map[list].as_array().unwrap().iter().map(|number| number.as_u64().unwrap()))
    };
    for map in report["maps"].as_array().unwrap() {
        assert_eq!(numbers(map, "unknown_things"), [0; 0], "{}", map["name"]);
        assert!(numbers(map, "unknown_actions").iter().all(|&number| number > 141 || number == 85), "{}", map["name"]);
        assert!(numbers(map, "unknown_effects").iter().all(|&number| number > 17), "{}", map["name"]);
        assert_eq!(map["errors"].as_array().unwrap().len(), 0, "{}", map["name"]);
    }
    assert!(output.status.success());
}

/// Checks that the IWAD has everything that the rules name. Pass a Doom II IWAD, since only that has it all.
pub fn has_all_that_the_rules_name(iwad: &Path) {
    let library = campaign(&[iwad], "3").library;
    let catalogue = library.catalogue("SKY1").unwrap();
    let rules = &catalogue.rules;
    let is_own = |name: &str| name.len() == 4 || name.starts_with("st") && !name.starts_with("stcfn");
    for (name, frame) in rules.frames.iter().zip(&catalogue.art.frames).filter(|(name, _)| is_own(&name.sprite)) {
        assert!(frame.is_some(), "{name:?}");
    }
    for name in rules.sounds.concat() {
        let file = library.sound(&name).expect(&name);
        assert_eq!(decode_sound(&file).unwrap().samples.is_empty(), file.bytes.len() == 4, "{name}");
    }
}

pub fn leads_from_first_to_last(iwad: &Path, orders: &[&str]) {
    let library = campaign(&[iwad], "3").library;
    for order in orders {
        let (names, mut next) = (Vec::from_iter(order.split(' ')), order.split(' ').next().map(str::to_owned));
        for (place, name) in names.iter().enumerate() {
            assert_eq!(next.as_deref(), Some(name.trim_start_matches('*')));
            let (map, _) = library.load_without_art(next.as_deref()).unwrap();
            assert!(map.title.contains(&format!("{}: ", &map.name[1..])), "{}", map.title);
            let music = decode_music(&library.music(map.music.as_ref().unwrap()).unwrap());
            assert!(matches!(music, Ok(Music::Score(_))), "{name}");
            next =
                if names.get(place + 1).is_some_and(|name| name.starts_with('*')) { map.secret_next } else { map.next };
        }
        assert_eq!(next, None);
    }
}

/// Plays with random input, and returns the hash. Now and then the player is moved to where a monster started.
fn play_at_random(sim: &mut Sim, ticks: u32, save_at: Option<(u32, &Campaign)>) -> u64 {
    let (mut random, mut command) = (fastrand::Rng::with_seed(9), Command::default());
    let posts = Vec::from_iter(sim.actors().filter(|actor| actor.is_alive()).map(|actor| actor.at()));
    let is_inside = |sim: &Sim, at| sim.map().sector_at(sim.grid(), at).is_some();
    sim.wake_all();
    let mut recent = sim.snapshot();
    for tick in 0..ticks {
        if tick % 10 == 0 {
            let weapon = (random.u8(..20) == 0).then(|| WeaponChoice::Slot(random.u8(1..=7)));
            let (forward, right, turn) =
                (random.i8(-40..), random.i8(..), Angle(random.i32(-150 << 20..150 << 20) as u32));
            command = Command {
                forward,
                right,
                turn,
                fire: random.bool(),
                operate: random.bool(),
                aim_assist: true,
                weapon,
                ..command
            };
        }
        // Neither an exit nor a death ends the test.
        let is_over = sim.outcome().is_some() || !sim.player_actor().is_alive();
        assert!(!is_over || sim.restore(&recent));
        if tick % 350 == 349 || is_over {
            sim.place_player(Pose {
                at: random.choice(&posts).map_or(sim.map().start.at, |at| *at),
                angle: command.turn,
            });
            recent = sim.snapshot();
        }
        if let Some((_, campaign)) = save_at.filter(|&(when, _)| when == tick) {
            let snapshot = serde_json::from_str(&serde_json::to_string(&sim.snapshot()).unwrap()).unwrap();
            *sim = campaign.start_without_pictures(&sim.map().name).unwrap();
            assert!(sim.restore(&snapshot));
        }
        sim.tick(&command);
        for actor in sim
            .actors()
            .chain([sim.player_actor()])
            .filter(|actor| tick % 175 == 0 && sim.rules()[actor.kind].health > 0)
        {
            let name = &sim.rules()[actor.kind].name;
            assert!(
                is_inside(sim, actor.at()),
                "in {} at tick {tick}, a {name} is outside, at {}",
                sim.map().name,
                actor.at()
            );
        }
    }
    sim.hash()
}

/// Plays each map for 10 seconds, or `PILASTER_SOAK_SECONDS`. The second run is saved and loaded half way through.
pub fn survives_random_play(paths: &[&Path]) {
    let seconds = std::env::var("PILASTER_SOAK_SECONDS").map_or(10, |seconds| seconds.parse().unwrap());
    let (campaigns, ticks) = (["4", "5"].map(|skill| campaign(paths, skill)), seconds * TICKS_PER_SECOND);
    let names = campaigns[0].library.map_names();
    for (name, campaign) in names.zip(campaigns.iter().cycle()) {
        let [first, second] = [None, Some((ticks / 2, campaign))]
            .map(|save_at| play_at_random(&mut campaign.start_without_pictures(name).unwrap(), ticks, save_at));
        assert_eq!(first, second, "{name}");
    }
}

/// Activates each line of the test map from its front, in every way. Each action must have an effect.
pub fn does_every_action(iwad: &Path, corpus: &Path) {
    let campaign = campaign(&[iwad, &corpus.join("wads/helion_vandacts.wad")], "3");
    let mut sim = campaign.start_without_pictures("MAP01").unwrap();
    let (fresh, map, mut numbers) = (sim.snapshot(), sim.map().clone(), std::collections::BTreeMap::new());
    for (index, line) in map.lines.iter().enumerate() {
        let Some((trigger, action)) = line.front.trigger.and_then(|id| Some((id, sim.live_action(id)?.clone()))) else {
            continue;
        };
        let TypeRef::Number(number) = map.triggers[trigger.0 as usize].action else { continue };
        let facing = line.edge.start.angle_to(line.edge.end) + Angle::from_degrees(90.0);
        sim.place_player(Pose { at: line.edge.middle().moved(facing.direction(), -20.0), angle: facing });
        let own_side = world::ScrolledSurface::Side(world::FaceId::new(world::LineId(index as u32), false));
        let (ways, mut has_worked) =
            (action.activation, sim.scroll_offsets(1.0).any(|(surface, _)| surface == own_side));
        let sectors = Vec::from_iter(sim.sectors(&map.triggers[trigger.0 as usize].target).iter().copied());
        for _ in 0..12 {
            sim.tick(&Command {
                forward: if ways.on_cross { 127 } else { 0 },
                operate: ways.on_use,
                fire: ways.on_shot,
                ..Command::default()
            });
            let is_told =
                |event: &sim::SimEvent| event.is_player_teleport() || matches!(event, sim::SimEvent::Locked(_));
            has_worked |= sim.outcome().is_some()
                || sim.events().iter().any(is_told)
                || sectors.iter().any(|&id| sim.map()[id] != map[id]);
        }
        *numbers.entry(number).or_default() |= has_worked;
        assert!(sim.restore(&fresh));
    }
    // These actions stop something that is not yet moving, start a blinking that is only visual, or are for monsters.
    let idle =
        Vec::from_iter(numbers.iter().filter(|(_, has_worked): &(_, &bool)| !**has_worked).map(|(number, _)| *number));
    assert_eq!((numbers.len(), idle), (139, vec![17, 54, 57, 74, 89, 125, 126]));
}

//! The grapple and horde plugins, in real maps.

use pilaster::api::gameplay::{Game, Gameplay, GameplayPlugin, Item, Registry, Vector};
use pilaster::{PlayerInput, Session, SessionOptions};
use plugin_host::PluginLoader;
use tempfile::TempDir;

use crate::support::command_line::folder;
use crate::support::libraries;

const DEFAULTS: &str =
    "defaults = { wall_texture = 'marble', floor_texture = 'tiles', ceiling_texture = 'coffers', ceiling = 400 }";
const PHYSICS: [&str; 2] = ["physics = 'pilaster'", "physics = 'doom'"];
const GRAPPLE_SLOT: u8 = 8;

/// A hall from x = -200 to 1000 and from y = -300 to 300, with the player at the origin. `more` ends the map.
fn hall(rules: &str, more: &str) -> TempDir {
    let outline = "[[sector]]\npoints = [[-200, -300], [1000, -300], [1000, 300], [-200, 300]]";
    let map = format!("start.at = [0, 0]\n{DEFAULTS}\n{outline}\n{more}");
    folder(&[("game.toml", rules.into()), ("maps/hall.toml", map.into())])
}

/// A sector that spans the hall from north to south.
fn strip(west: i32, east: i32, properties: &str) -> String {
    format!("[[sector]]\npoints = [[{west}, -300], [{east}, -300], [{east}, 300], [{west}, 300]]\n{properties}\n")
}

fn open(plugin: &str, game: &TempDir) -> Session {
    let mut loader = PluginLoader::new(session::files::read, None);
    let gameplay = loader.load_gameplay(&libraries::shipped(plugin), None).unwrap().unwrap();
    let options = SessionOptions::default().without_base_game().with_file(game.path()).with_gameplay(gameplay);
    let mut session = Session::open(&options).unwrap();
    play(&mut session, 20, PlayerInput::default().with_weapon_slot(GRAPPLE_SLOT));
    session
}

/// Returns where the player's feet are afterwards.
fn play(session: &mut Session, ticks: u32, input: PlayerInput) -> [f64; 3] {
    for _ in 0..ticks {
        session.step(&[input]);
    }
    assert_eq!(session.gameplay_fault(), None);
    let player = session.sim().player_actor();
    let [x, y] = player.at().units();
    [x, y, player.feet()]
}

fn wait(session: &mut Session, ticks: u32) -> [f64; 3] {
    play(session, ticks, PlayerInput::default())
}

/// Looks up by `slope`, and taps fire.
fn throw(session: &mut Session, slope: f64) {
    play(session, 1, PlayerInput::default().with_look(slope));
    play(session, 1, PlayerInput::default().with_fire(true));
}

fn living_monsters(session: &Session) -> Vec<[f64; 2]> {
    let sim = session.sim();
    let monsters = sim.actors().filter(|actor| actor.is_alive() && sim.rules()[actor.kind].is_monster());
    monsters.map(|monster| monster.at().units()).collect()
}

#[test]
fn the_grapple_carries_the_player_over_a_pit_and_onto_a_ledge() {
    let map = strip(100, 500, "floor = -200") + &strip(500, 1000, "floor = 160");
    // The first throw hits the ledge's face, 40 below its top. The second just clears it, and hits the far wall.
    for (rules, slope) in PHYSICS.into_iter().flat_map(|rules| [(rules, 79.0 / 500.0), (rules, 124.0 / 500.0)]) {
        let mut session = open("grapple", &hall(rules, &map));
        throw(&mut session, slope);
        let [x, _, z] = wait(&mut session, 140);
        assert!(x > 500.0 && z == 160.0, "{rules}, {slope}: the player is at x = {x}, z = {z}");
    }
}

#[test]
fn the_grapple_takes_the_player_through_a_window_that_they_only_just_fit() {
    for rules in PHYSICS {
        let mut session = open("grapple", &hall(rules, &strip(300, 332, "floor = 36\nceiling = 100")));
        throw(&mut session, 0.0);
        assert!(wait(&mut session, 140)[0] > 900.0, "{rules}");
    }
}

#[test]
fn no_throw_pulls_the_player_through_a_grate_or_a_slit_or_leaves_them_hanging() {
    let grate = "[[wall]]\npoints = [[-100, -300], [-100, 300]]\ntexture = 'grate'\n";
    let map = strip(300, 308, "floor = 30\nceiling = 80") + grate;
    for rules in PHYSICS {
        let mut session = open("grapple", &hall(rules, &map));
        let mut random = fastrand::Rng::with_seed(23);
        let mut distance = 0.0;
        let mut last_y = 0.0_f64;
        for _ in 0..60 {
            play(&mut session, 1, PlayerInput::default().with_turn(6.0 * random.f64() - 3.0));
            let pitch = session.sim().camera().pitch;
            throw(&mut session, random.f64().powi(3) - 0.05 - pitch);
            let [x, y, z] = wait(&mut session, 150);
            assert!((-100.0..300.0).contains(&x) && y.abs() < 300.0 && z == 0.0, "{rules}: {x}, {y}, {z}");
            distance += (y - last_y).abs();
            last_y = y;
        }
        assert!(distance > 5000.0, "{rules}: the player has moved only {distance}");
    }
}

#[test]
fn a_pull_goes_on_from_a_saved_state() {
    let game = hall("", "");
    let [mut saving, mut loading] = [(); 2].map(|()| open("grapple", &game));
    throw(&mut saving, 0.1);
    assert!((100.0..700.0).contains(&wait(&mut saving, 35)[0]));
    loading.restore_state(&saving.save_state()).unwrap();
    let end = wait(&mut loading, 100);
    assert!(end[0] > 950.0);
    assert_eq!(end, wait(&mut saving, 100));
}

#[test]
fn the_hordes_monsters_appear_only_where_they_can_walk_to_the_player() {
    // Beyond x = 500 are a pit, and a part of the hall that the pit cuts off.
    let mut session = open("horde", &hall("player.health = 100000", &strip(500, 700, "floor = -100")));
    let mut most = 0;
    for _ in 0..100 {
        wait(&mut session, 6);
        let sim = session.sim();
        // An owl can fly over the pit.
        let walkers =
            sim.actors().filter(|actor| sim.rules()[actor.kind].is_monster() && sim.rules()[actor.kind].name != "owl");
        for monster in walkers {
            assert!(monster.feet() >= 0.0 && monster.at().units()[0] < 520.0, "{:?}", monster.at());
        }
        most = most.max(living_monsters(&session).len());
    }
    assert!(most >= 4, "{most}");
}

#[test]
fn the_horde_follows_a_player_who_has_left_it_behind() {
    let island = "[[sector]]\npoints = [[2000, -400], [2800, -400], [2800, 400], [2000, 400]]";
    let mut session = open("horde", &hall("player.health = 100000", island));
    wait(&mut session, 15 * 35);
    let count = living_monsters(&session).len();
    let pose = world::Pose { at: world::Point::from_units([2400.0, 0.0]), angle: world::Angle::default() };
    session.level_mut().place_player(pose);
    wait(&mut session, 11 * 35);
    let monsters = living_monsters(&session);
    assert!(count > 0 && !monsters.is_empty() && monsters.iter().all(|[x, _]| *x > 2000.0), "{monsters:?}");
}

#[test]
fn a_wave_goes_on_from_a_saved_state() {
    let game = hall("player.health = 100000", "");
    let [mut saving, mut loading] = [(); 2].map(|()| open("horde", &game));
    wait(&mut saving, 8 * 35);
    let so_far = living_monsters(&saving).len();
    loading.restore_state(&saving.save_state()).unwrap();
    for session in [&mut saving, &mut loading] {
        play(session, 10 * 35, PlayerInput::default().with_turn(0.1).with_fire(true));
    }
    assert!(so_far > 0 && loading.sim().tally().kills.total as usize > so_far);
    assert_eq!(saving.sim().hash(), loading.sim().hash());
}

/// Each of these things but the last has a part in the way through a map, or is the player's friend.
const CAST_RULES: &str = "keys.brass = {}
    things.brass = { like = 'vial', gives = { key = 'brass' } }
    things.warden = { like = 'scarab', drops = ['brass'] }
    things.egg = { states.idle = [{ ticks = 1, spawn = 'brass' }] }
    things.hen = { like = 'scarab', states.death = [{ frames = 'A', ticks = 1, spawn = 'egg' }] }
    things.keen = { like = 'scarab', states.death = [{ frames = 'A', ticks = 1, do = { do = 'map_action', action = 'exit' } }] }
    things.pet = { like = 'scarab', friendly = true }";

fn cast() -> TempDir {
    let mut map = String::from("[[thing]]\nkind = 'sentinel'\nat = [900, 200]\naction = 'exit'\n");
    for (index, kind) in ["brass", "warden", "hen", "keen", "pet", "scarab"].iter().enumerate() {
        map += &format!("[[thing]]\nkind = '{kind}'\nat = [{}, -200]\n", 400 + 100 * index);
    }
    hall(CAST_RULES, &map)
}

fn kinds_present(session: &Session, among: &[&str]) -> Vec<String> {
    let names = session.sim().actors().map(|actor| session.sim().rules()[actor.kind].name.clone());
    names.filter(|name| among.contains(&name.as_str())).collect()
}

#[test]
fn the_horde_spares_friends_and_the_monsters_that_open_the_way() {
    let all = ["sentinel", "warden", "hen", "keen", "pet", "scarab"];
    assert_eq!(kinds_present(&open("horde", &cast()), &all), all[..5]);
}

/// Removes every actor that it can, and gets every name wrong, in each tick.
#[derive(Default)]
struct Careless;

pilaster::api::impl_state!(Careless);

impl Gameplay for Careless {
    fn register(registry: &mut Registry<Self>) {
        registry.rules("hooks.on_tick = 'careless.tick'\nthings.warden = { like = 'warden', mass = 7 }");
        registry.behaviour("tick", |_, game, _| Self::tick(game));
    }
}

impl Careless {
    fn tick(game: &mut Game<'_>) {
        for actor in Vec::from_iter(game.actors().map(|actor| actor.id)) {
            game.remove(actor);
        }
        let player = game.player().id;
        game.spawn("no-thing", Vector::ZERO, 0.0);
        game.fits("no-fit", Vector::ZERO);
        game.set_state(player, "no-state");
        game.attack(player, "no-attack");
        game.give(Item::Ammo("no-ammo"), 1);
        game.select_weapon("no-weapon");
        game.play_sound("no-sound", None);
        game.set_flag(player, "no-flag", true);
        game.run_action("no-action", None, player);
        // None of these is a mistake.
        game.set_state(player, "chase");
        assert!(game.kind("asked").is_none() && game.count(Item::Key("asked")) == 0 && !game.has_flag(player, "asked"));
    }
}

fn play_carelessly() -> Session {
    let game = cast();
    let plugin = GameplayPlugin::new::<Careless>("careless").unwrap();
    let options = SessionOptions::default().without_base_game().with_file(game.path()).with_gameplay(plugin);
    let mut session = Session::open(&options).unwrap();
    wait(&mut session, 3);
    session
}

#[test]
fn no_plugin_can_remove_what_is_needed_to_finish_the_map() {
    let all = ["sentinel", "brass", "warden", "hen", "keen", "pet", "scarab"];
    assert_eq!(kinds_present(&play_carelessly(), &all), all[..5]);
}

#[test]
fn each_unknown_name_is_reported_once() {
    let session = play_carelessly();
    let names = Vec::from_iter(session.sim().unknown_name_warnings().map(|line| line.split('"').nth(1).unwrap()));
    let expected = "no-thing no-fit no-state no-attack no-ammo no-weapon no-sound no-flag no-action";
    assert_eq!(names.join(" "), expected);
}

#[test]
fn a_game_folder_overrides_a_plugins_hooks_and_things() {
    let first_wave = |rules: &str| {
        let mut session = open("horde", &hall(&format!("player.health = 100000\n{rules}"), ""));
        wait(&mut session, 25 * 35);
        session
    };
    let usual = first_wave("");
    let tuned = first_wave(
        "hooks.on_tick = { do = 'horde.tick', size = 10 }\nthings.horde-gate = { like = 'horde-gate', mass = 7 }",
    );
    assert!(tuned.sim().tally().kills.total > usual.sim().tally().kills.total);
    assert!(tuned.sim().rules().things.iter().any(|thing| thing.name == "horde-gate" && thing.mass == 7.0));
}

#[test]
fn the_horde_plays_alike_with_and_without_a_game_folders_pictures() {
    let rules = "player.health = 100000
        [things.pup]
        sprite = 'pup'
        radius = 16
        health = 5
        states.idle = [{ frames = 'A', ticks = 4, do = 'look' }]
        states.chase = [{ frames = 'A', ticks = 4, do = 'chase' }]
        states.melee = [{ frames = 'A', ticks = 4 }]";
    let game = hall(rules, "");
    let hash = || {
        let mut session = open("horde", &game);
        wait(&mut session, 12 * 35);
        assert!(!kinds_present(&session, &["pup"]).is_empty());
        session.sim().hash()
    };
    let without = hash();
    std::fs::create_dir(game.path().join("sprites")).unwrap();
    std::fs::write(game.path().join("sprites/pup.png"), include_bytes!("../../../assets/sprites/urn.png")).unwrap();
    assert_eq!(hash(), without);
}

#[test]
fn a_plugin_can_add_to_a_thing_of_a_game_folder() {
    let session = play_carelessly();
    let warden = session.sim().rules().things.iter().find(|thing| thing.name == "warden").unwrap();
    assert!(warden.mass == 7.0 && warden.drops.len() == 1);
}

#[test]
fn the_horde_leaves_out_the_monsters_whose_pictures_the_wads_lack() {
    // A WAD with one empty lump brings Doom's rules, and none of its pictures.
    let wad = b"PWAD\x01\0\0\0\x0c\0\0\0\x0c\0\0\0\0\0\0\0NOTHING\0";
    let files = folder(&[("bare.wad", wad.to_vec())]);
    let game = hall("player.health = 100000", "");
    let mut loader = PluginLoader::new(session::files::read, None);
    let horde = loader.load_gameplay(&libraries::shipped("horde"), None).unwrap().unwrap();
    let options = SessionOptions::default().without_base_game().with_file(files.path().join("bare.wad"));
    let mut session = Session::open(&options.with_file(game.path()).with_gameplay(horde)).unwrap();
    wait(&mut session, 12 * 35);
    let sim = session.sim();
    let doom_kinds = sim.rules().thing_kinds.iter().filter(|(kind, _)| matches!(kind, world::TypeRef::Number(_)));
    let doom_kinds = Vec::from_iter(doom_kinds.map(|(_, &kind)| kind));
    assert!(doom_kinds.len() > 100 && !living_monsters(&session).is_empty());
    assert!(sim.actors().all(|actor| !doom_kinds.contains(&actor.kind)));
}

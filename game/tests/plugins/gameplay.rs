//! Gameplay plugins that are built into this program: what behaviours can do, and when they run.
//! `gameplay_libraries.rs` has the tests that need a real library.

use std::cell::Cell;

use pilaster::api::gameplay::{ActorId, Call, Cause, Game, Gameplay, GameplayPlugin, HitKind, Item, Registry, Vector};
use pilaster::api::world::EventKind;
use pilaster::{PlayerInput, Session, SessionOptions};
use tempfile::TempDir;

use crate::rig::{add_second_map, studio};

type Script = fn(&mut Probe, &mut Game<'_>, &mut Call<'_>);

thread_local! {
    static SCRIPT: Cell<Script> = const { Cell::new(|_, _, _| {}) };
}

/// `probe.note` logs its call, and `probe.run` does what the test has asked for.
#[derive(Default)]
struct Probe {
    log: Vec<String>,
    count: u32,
}

pilaster::api::impl_state!(Probe { log, count });

impl Gameplay for Probe {
    fn register(registry: &mut Registry<Self>) {
        registry.behaviour("note", Self::note).text("say").number("size").flag("is_big");
        registry.behaviour("run", |probe, game, call| SCRIPT.get()(probe, game, call));
        registry.rules("things.gift = { sprite = 'probe-gift', gives = { health = 5, health_limit = 200 } }");
        registry.file("sprites/probe-gift.png", include_bytes!("../../../assets/sprites/urn.png"));
        registry.file("sounds/probe-ping.wav", include_bytes!("../../../assets/sounds/tick.wav"));
    }

    fn next_map(self) -> Self {
        assert!(self.count < 1000, "too much to carry");
        Self { count: self.count, ..Self::default() }
    }
}

impl Probe {
    fn note(&mut self, game: &mut Game<'_>, call: &mut Call<'_>) {
        let kind = |id: Option<ActorId>| id.and_then(|id| game.actor(id)).map_or("none", |actor| actor.kind());
        let mut line = format!("{} {} {}", call.text("say", ""), kind(Some(call.actor())), kind(call.other()));
        if call.flag("is_big", false) {
            line += &format!(" {}", call.number("size", 1.0));
        }
        self.log.push(line);
    }
}

const DUMMY: &str = "sprite = 'stat', radius = 16, height = 56, health = 20";
const ON_START: &str = "hooks.on_start = 'probe.run'";
const ON_TICK: &str = "hooks.on_tick = 'probe.run'";

fn game_folder(rules: &str, map: &str) -> TempDir {
    let folder = studio(map);
    std::fs::write(folder.path().join("game.toml"), rules).unwrap();
    folder
}

fn options(folder: &TempDir, script: Script) -> SessionOptions {
    SCRIPT.set(script);
    SessionOptions::default().with_file(folder.path()).with_gameplay(GameplayPlugin::new::<Probe>("probe").unwrap())
}

fn open(rules: &str, map: &str, script: Script) -> Session {
    Session::open(&options(&game_folder(rules, map), script)).unwrap()
}

/// Plays some ticks. An assertion that fails inside a behaviour fails the test here.
#[track_caller]
fn play(session: &mut Session, ticks: u32, input: PlayerInput) -> Probe {
    for _ in 0..ticks {
        session.step(&[input]);
        assert_eq!(session.gameplay_fault(), None);
    }
    session.world().gameplay("probe").unwrap()
}

#[track_caller]
fn wait(session: &mut Session, ticks: u32) -> Probe {
    play(session, ticks, PlayerInput::default())
}

fn at(x: f64, y: f64) -> Vector {
    Vector::new(x, y, 0.0)
}

#[test]
fn steps_of_things_and_weapons_and_line_actions_run_behaviours_with_their_parameters() {
    let rules = "player.weapons = ['wand']
        things.bell = { states.idle = [{ do = 'Probe.Note', say = 'ring', size = 2.5, is_big = true }, { frames = 'A', sprite = 'stat' }] }
        actions.chime = { on = 'cross', once = true, do = 'probe.note', say = 'line' }
        [weapons.wand]
        slot = 1
        states.ready = [{ ticks = 1 }]
        states.fire = [{ ticks = 100, do = 'probe.note', say = 'zap' }]";
    let map = "[[sector]]\npoints = [[40, -50], [60, -50], [60, 50], [40, 50]]\naction = 'chime'
        [[thing]]\nkind = 'bell'\nat = [-100, 0]";
    let mut session = open(rules, map, |_, _, _| {});
    let probe = play(&mut session, 30, PlayerInput::default().with_forward(1.0).with_fire(true));
    assert_eq!(probe.log, ["zap player none", "ring bell none 2.5", "line player none"]);
}

#[test]
fn a_things_own_hooks_run_before_the_whole_games() {
    let hook = |name: &str, say: &str| format!("{name} = {{ do = 'probe.note', say = '{say}' }}");
    let own = ["on_spawn", "on_damage", "on_death"].map(|name| hook(name, &format!("own {name}"))).join(", ");
    let shared = ["on_start", "on_damage", "on_death", "on_pickup"].map(|name| hook(name, name)).join("\n");
    let rules =
        format!("player.weapons = ['hammer']\nthings.dummy = {{ {DUMMY}, health = 1, {own} }}\n[hooks]\n{shared}");
    let map = "[[thing]]\nkind = 'dummy'\nat = [40, 0]\n[[thing]]\nkind = 'gift'\nat = [0, 0]";
    let mut session = open(&rules.replace("health = 20, ", ""), map, |_, _, _| {});
    let expected = [
        "on_start player none",
        "own on_spawn dummy none",
        "on_pickup gift player",
        "own on_damage dummy player",
        "on_damage dummy player",
        "own on_death dummy player",
        "on_death dummy player",
    ];
    assert_eq!(play(&mut session, 30, PlayerInput::default().with_fire(true)).log, expected);
}

#[test]
fn hooks_change_damage_and_refuse_pickups() {
    let rules = "skills = [{ name = 'plain' }]\nplayer.on_damage = 'probe.run'\nhooks.on_pickup = 'probe.run'
        effects.sting = { damage = 10 }\nthings.clock = { on_tick = 'probe.run' }";
    let map = "effect = 'sting'\n[[thing]]\nkind = 'gift'\nat = [0, 0]\n[[thing]]\nkind = 'clock'\nat = [90, 0]";
    let mut session = open(rules, map, |probe, game, call| {
        probe.count += u32::from(call.is_caused_by(Cause::Tick));
        if call.is_caused_by(Cause::Damage) {
            call.set_damage(if game.count(Item::Health) == 100 { call.damage() * 3 } else { 0 });
        }
        if game.ticks() < 100 {
            call.refuse();
        }
    });
    assert_eq!(wait(&mut session, 100).count, 100);
    assert_eq!(session.sim().player_actor().health, 70);
    wait(&mut session, 1);
    assert_eq!(session.sim().player_actor().health, 75);
}

#[test]
fn a_behaviour_reads_the_map_and_the_rules() {
    let rules =
        format!("{ON_START}\nthings.dummy = {{ {DUMMY} }}\nthings.ghost = {{ states.idle = [{{ ticks = 1 }}] }}");
    let map = "[[sector]]\npoints = [[100, -50], [200, -50], [200, 50], [100, 50]]\nfloor = 100\ntag = 'block'
        [[sector]]\npoints = [[-200, -50], [-100, -50], [-100, 50], [-200, 50]]\nfloor = -100
        [[thing]]\nkind = 'dummy'\nat = [300, 0]\n[[thing]]\nkind = 'dummy'\nat = [0, 100]";
    let mut session = open(&rules, map, |probe, game, _| {
        let player = game.player();
        assert_eq!((player.eye, player.aim), (Vector::new(0.0, 0.0, 41.0), at(1.0, 0.0)));
        let [_, hidden, seen] = Vec::from_iter(game.actors().map(|actor| actor.id))[..] else { panic!() };
        assert!(game.can_see(player.id, seen) && !game.can_see(player.id, hidden));

        let wall = game.trace(player.eye, player.aim, 1000.0).unwrap();
        assert_eq!((wall.kind(), wall.position.x, wall.normal), (HitKind::Wall, 100.0, at(-1.0, 0.0)));
        assert!(game.trace(player.eye, player.aim, 99.0).is_none());
        let ceiling = game.trace(player.eye, Vector::UP, 1000.0).unwrap();
        assert!(ceiling.kind() == HitKind::Ceiling && ceiling.position.distance(Vector::UP * 128.0) < 0.1);
        let north = at(0.0, 1.0);
        assert_eq!(game.trace(player.eye, north, 1000.0).unwrap().position.y, 512.0);
        assert_eq!(game.trace_with_actors(player.eye, north, 1000.0, player.id).unwrap().kind(), HitKind::Actor(seen));

        let block = game.sector_at(at(150.0, 0.0)).unwrap();
        assert!(block.floor == 100.0 && block.tag().is_some() && game.sector_at(at(600.0, 0.0)).is_none());
        let places = [at(0.0, -100.0), at(0.0, 80.0), at(10.0, 0.0), at(90.0, 0.0), at(150.0, 0.0), at(505.0, 0.0)];
        assert_eq!(places.map(|place| game.fits("dummy", place)), [true, false, false, false, false, false]);
        let goals = [at(0.0, 300.0), at(300.0, 0.0), at(-150.0, 0.0)];
        assert_eq!(goals.map(|goal| game.can_walk("dummy", Vector::ZERO, goal)), [true, false, false]);
        assert_eq!(goals.map(|goal| game.can_walk("player", Vector::ZERO, goal)), [true, false, true]);

        assert!(game.kinds().any(|kind| kind.name() == "owl" && kind.is_monster && kind.flies && kind.has_picture));
        assert!(!game.kind("ghost").unwrap().has_picture && game.kind("gift").unwrap().gives_health == 5);
        assert!(game.weapons().any(|weapon| weapon.name() == "hammer" && weapon.ammo().is_none()));
        assert_eq!(Vec::from_iter(game.spots().map(|spot| spot.position)), [at(300.0, 0.0), at(0.0, 100.0)]);
        probe.count = 1;
    });
    assert_eq!(wait(&mut session, 1).count, 1);
}

#[test]
fn a_behaviour_changes_actors_items_and_the_map() {
    let rules = format!(
        "{ON_START}\nthings.dummy = {{ {DUMMY} }}\nattacks.poke = {{ kind = 'hitscan', damage = 7 }}
        actions.sink = {{ number = 77, do = 'move_floor', to = 'lowest_floor', speed = 50 }}
        ammo.pebbles.most = 30\npowers.glow = {{}}\nkeys.brass.title = 'brass key'"
    );
    let map = "[[sector]]\npoints = [[300, 300], [400, 300], [400, 400], [300, 400]]\nfloor = 100\ntag = 'block'";
    let mut session = open(&rules, map, |_, game, _| {
        let player = game.player().id;
        let dummy = game.spawn("dummy", at(-100.0, 0.0), 0.0).unwrap();
        assert!(game.set_position(dummy, at(100.0, 0.0)) && game.attack(player, "poke"));
        assert!(game.hurt(dummy, 10, None) && game.heal(dummy, 100, 9));
        assert_eq!(game.actor(dummy).unwrap().health, 9);
        assert!(
            game.has_flag(dummy, "solid") && game.set_flag(dummy, "solid", false) && !game.has_flag(dummy, "solid")
        );

        let [kept, removed] = [-200.0, 200.0].map(|y| game.spawn("scarab", at(-400.0, y), 0.0).unwrap());
        assert!(game.set_target(kept, Some(dummy)) && game.actor(kept).unwrap().state() == "chase");
        assert!(game.set_state(kept, "idle") && game.actor(kept).unwrap().target() == Some(dummy));
        assert!(game.remove(removed) && game.actor(removed).is_none() && !game.remove(removed) && !game.remove(player));

        assert_eq!([game.give(Item::Ammo("pebbles"), 50), game.take(Item::Ammo("pebbles"), 8)], [30, 8]);
        assert_eq!([game.take(Item::Health, 500), game.give(Item::Armour, 40)], [99, 40]);
        for item in [Item::Weapon("mortar"), Item::Key("brass"), Item::Power("glow")] {
            assert_eq!([game.give(item, 5), game.count(item)], [1, 1]);
        }
        assert!(game.select_weapon("mortar") && game.push(player, Vector::new(0.0, 10.0, 8.0)));
        assert!(game.set_angle(player, std::f64::consts::PI));
        let tag = game.sector_at(at(350.0, 350.0)).unwrap().tag();
        assert!(game.run_action("77", tag, player) && game.play_sound("probe-ping", None));
        game.show_message("Hello");
    });
    wait(&mut session, 1);
    let world = session.world();
    assert!(world.events().any(|event| event.kind == EventKind::Message && event.message == "Hello"));
    assert!(world.events().any(|event| event.kind == EventKind::Sound && event.name == "probe-ping"));
    assert_eq!(world.tally().kills.total, 1);
    assert_eq!(world.actors().filter(|actor| actor.kind == "scarab").count(), 1);
    let body = session.sim().player_actor();
    assert!(body.at().units()[1] > 5.0 && body.feet() > 5.0 && body.angle.turns() == 0.5, "{body:?}");
    wait(&mut session, 20);
    assert!(session.sim().map().sectors.iter().all(|sector| sector.floor == 0.0));
    assert_eq!(session.sim().carry().in_hand.as_deref(), Some("mortar"));
}

#[test]
fn what_a_behaviour_does_skips_its_own_damage_hooks_and_delays_its_other_hooks() {
    let rules = format!(
        "things.dummy = {{ {DUMMY} }}\n[hooks]\non_damage = 'probe.run'\non_death = {{ do = 'probe.note', say = 'died' }}"
    );
    let map = "[[thing]]\nkind = 'dummy'\nat = [40, 0]";
    let mut session = open(&format!("player.weapons = ['hammer']\n{rules}"), map, |probe, game, call| {
        game.hurt(call.actor(), 1000, None);
        probe.log.push("hurt".into());
    });
    assert_eq!(play(&mut session, 30, PlayerInput::default().with_fire(true)).log, ["hurt", "died dummy none"]);
}

#[test]
fn another_plugins_hooks_see_what_a_behaviour_does() {
    let rules = "hooks.on_start = 'probe.run'\nhooks.on_damage = ['probe.note', { do = 'other.note', say = 'saw' }]";
    let folder = game_folder(rules, "");
    let options = options(&folder, |_, game, call| _ = game.hurt(call.actor(), 4, None));
    let mut session = Session::open(&options.with_gameplay(GameplayPlugin::new::<Probe>("other").unwrap())).unwrap();
    assert!(wait(&mut session, 1).log.is_empty());
    assert_eq!(session.world().gameplay::<Probe>("other").unwrap().log, ["saw player none"]);
}

#[test]
fn a_panic_between_maps_is_named() {
    let folder = game_folder(ON_START, "");
    add_second_map(&folder);
    let options = options(&folder, |probe, game, call| {
        probe.count = 1000;
        game.run_action("exit", None, call.actor());
    });
    let mut session = Session::open(&options.with_map("studio")).unwrap();
    wait(&mut session, 1);
    assert!(session.go_to_next_map().unwrap() && !session.may_save());
    assert!(session.gameplay_fault().unwrap().ends_with("too much to carry"));
}

#[test]
fn an_endless_chain_of_hooks_stops_the_plugin() {
    let rules = "hooks.on_start = 'probe.run'\nactions.again.do = 'probe.run'";
    let mut session = open(rules, "", |_, game, call| _ = game.run_action("again", None, call.actor()));
    session.step(&[]);
    let fault = session.gameplay_fault().unwrap();
    assert!(fault.contains("probe.run") && fault.contains("100000 times in one tick"), "{fault}");
}

/// Calls every function with ids, names and numbers at random, from every kind of hook.
fn run_wild(probe: &mut Probe, game: &mut Game<'_>, call: &mut Call<'_>) {
    const NUMBERS: [f64; 12] =
        [0.0, 1.0, -7.5, 60.0, -300.0, 511.0, 3e4, 1e-300, 1e300, f64::MAX, f64::INFINITY, f64::NAN];
    const AMOUNTS: [i32; 6] = [0, 1, 30, -1, i32::MAX, i32::MIN];
    const KINDS: [&str; 8] = ["scarab", "owl", "keg", "gift", "fireball", "colossus", "player", "é"];
    const NAMES: [&str; 7] = ["chase", "missile", "death", "fire", "ready", "mortar", ""];
    probe.count += 1;
    if probe.count.is_multiple_of(3) && !call.is_caused_by(Cause::Tick) {
        return;
    }
    for _ in 0..if call.is_caused_by(Cause::Tick) { 20 } else { 1 } {
        let mut ids = Vec::from_iter(game.actors().map(|actor| actor.id));
        ids.extend([ActorId(0), ActorId(u32::MAX), ActorId(probe.count % 50), call.actor(), call.actor()]);
        let [actor, other] = [(); 2].map(|()| *game.choose(&ids).unwrap());
        let [first, second] = [(); 2].map(|()| Vector::from([(); 3].map(|()| *game.choose(&NUMBERS).unwrap())));
        let amount = *game.choose(&AMOUNTS).unwrap();
        let kind = *game.choose(&KINDS).unwrap();
        let name = *game.choose(&NAMES).unwrap();
        let item = *game.choose(&[Item::Health, Item::Armour, Item::Ammo("bolts"), Item::Weapon(name)]).unwrap();
        let (flag, _) = *game.choose(world::rules::ActorFlags::BUILT_IN).unwrap();
        let attack = *game.choose(&["blast", "lob", "ray", ""]).unwrap();
        match game.random_below(16) {
            0 | 1 => _ = game.spawn(kind, first, second.x),
            2 => _ = game.remove(actor),
            3 => _ = game.set_position(actor, first),
            4 => _ = game.push(actor, first),
            5 => _ = game.set_angle(actor, first.x),
            6 => _ = game.set_target(actor, Some(other)),
            7 => _ = game.set_state(actor, name),
            8 => _ = game.set_flag(actor, flag, amount > 0),
            9 => _ = game.hurt(actor, amount, Some(other)),
            10 => _ = game.heal(actor, amount, i32::MAX),
            11 => _ = game.attack(actor, attack),
            12 => _ = (game.give(item, amount), game.take(item, amount), game.select_weapon(name)),
            13 => _ = (game.trace_with_actors(first, second, first.z, actor), game.trace(first, second, 1e9)),
            14 => _ = (game.fits(kind, first), game.can_walk(kind, first, second), game.can_see(actor, other)),
            _ => call.set_damage(amount),
        }
    }
}

#[test]
fn wild_ids_and_numbers_never_spoil_the_game_and_a_restored_game_plays_the_same() {
    for physics in ["pilaster", "doom"] {
        let hooks = ["tick", "spawn", "damage", "death", "pickup"].map(|hook| format!("on_{hook} = 'probe.run'"));
        let rules = format!(
            "physics = '{physics}'\nattacks.blast = {{ kind = 'splash', damage = 50, range = 300 }}
            attacks.lob = {{ kind = 'projectile', projectile = 'fireball', damage = 5, speed = 9 }}
            attacks.ray = {{ kind = 'hitscan', damage = 5, count = 3 }}\n[hooks]\n{}",
            hooks.join("\n")
        );
        let mut session = open(&rules, "", run_wild);
        let input = PlayerInput::default().with_forward(1.0).with_turn(0.05);
        let mut hashes = Vec::new();
        for seed in 0..12 {
            session.reset(seed).unwrap();
            play(&mut session, 60, input);
            let saved = session.save_state();
            play(&mut session, 60, input);
            hashes.push(session.sim().hash());
            session.restore_state(&saved).unwrap();
            play(&mut session, 60, input);
            assert_eq!(session.sim().hash(), hashes[seed as usize], "{physics}, seed {seed}");
        }
        hashes.dedup();
        assert_eq!(hashes.len(), 12);
    }
}

#[test]
fn the_plugins_state_is_in_the_hash_and_passes_between_maps_as_it_chooses() {
    let folder = game_folder(ON_TICK, "");
    add_second_map(&folder);
    let script: Script = |probe, game, call| {
        probe.count += 1;
        probe.log.push(game.map().name().into());
        if game.ticks() == 2 {
            game.run_action("exit", None, call.actor());
        }
    };
    let mut idle = Session::open(&options(&folder, |_, _, _| {}).with_map("studio")).unwrap();
    wait(&mut idle, 1);
    let mut session = Session::open(&options(&folder, script).with_map("studio")).unwrap();
    wait(&mut session, 1);
    assert_ne!(session.sim().hash(), idle.sim().hash());

    assert_eq!(wait(&mut session, 10).count, 3);
    assert!(session.go_to_next_map().unwrap());
    let probe = wait(&mut session, 1);
    assert_eq!((probe.count, probe.log), (4, vec!["two".to_owned()]));
}

#[test]
fn a_mistake_in_a_behaviours_name_or_parameters_is_reported_with_its_line() {
    let cases = [
        (
            "hooks.on_tick = 'horde.tick'",
            "game.toml:2:17: \"horde.tick\" needs the gameplay plugin horde; add `--plugin horde`",
        ),
        (
            "actions.a.do = 'probe.nite'",
            "game.toml:2:16: in the plugin probe, there is no behaviour \"nite\" (did you mean \"note\"?)",
        ),
        (
            "player.on_death = { do = 'probe.note', sizes = 1 }",
            "game.toml:2:48: for probe.note, there is no parameter \"sizes\"",
        ),
        (
            "player.on_death = { do = 'probe.note', size = [] }",
            "game.toml:2:47: for probe.note, `size` must be a number",
        ),
        ("hooks.on_tick = 'tick'", "game.toml:2:17: a behaviour's name is PLUGIN.BEHAVIOUR"),
        ("hooks.on_tock = 'probe.run'", "did you mean \"on_tick\""),
    ];
    for (rule, expected) in cases {
        let error = Session::open(&options(&game_folder(&format!("\n{rule}"), ""), |_, _, _| {})).err().unwrap();
        assert!(error.to_string().contains(expected), "{error}");
    }
}

#[test]
fn a_plugins_sprite_is_loaded_in_a_wads_palette() {
    let Some(wad) = crate::support::iwad("freedoom2.wad") else { return };
    let rules = crate::support::command_line::folder(&[("game.toml", ON_START.into())]);
    let options = options(&rules, |_, game, _| {
        assert!(game.kinds().any(|kind| kind.number == 3001 && kind.is_monster && kind.has_picture));
        game.spawn("gift", game.player_actor().position + game.player().aim * 64.0, 0.0).unwrap();
    });
    let mut session = Session::open(&options.with_file(wad).with_map("MAP01")).unwrap();
    wait(&mut session, 1);
    let rules = session.sim().rules();
    let frame = rules.frames.iter().position(|frame| frame.sprite == "probe-gift").unwrap();
    assert!(session.level().art().frames[frame].is_some());
    assert!(session.level().warnings.is_empty(), "{:?}", session.level().warnings);
}

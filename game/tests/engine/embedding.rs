//! A program's own renderer, sound and overlays, and the `World` and `Session` that they read.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use pilaster::api::world::{EventKind, LineAction, LineId, Phase};
use pilaster::api::{
    AudioBackend, AudioSource, BackendError, BlankRenderer, Frame, HeadlessBackend, NoInput, NoOverlay, Overlay,
    OverlayContext, RenderContext, SilentAudio, World, WorldRenderer,
};
use pilaster::{BuiltInOverlay, Game, Options, PlayerInput, RendererKind, Session, SessionOptions, SoftwareRenderer};

use crate::rig::Rig;
use crate::support::command_line::folder;

const DEFAULTS: &str = "defaults = { wall_texture = 'marble', floor_texture = 'tiles', ceiling_texture = 'tiles' }\n";
const ROOM: &str = "[[sector]]\npoints = [[-64, -64], [256, -64], [256, 64], [-64, 64]]\n";
const EXIT: &str = "[[wall]]\npoints = [[256, -64], [256, 64]]\naction = 'exit'\n";

/// Two maps. In the first, a key lies between the start and the exit.
fn two_maps() -> tempfile::TempDir {
    let key = "[[thing]]\nkind = 'key-sun'\nat = [128, 0]\n";
    folder(&[
        ("c.toml", "video.frame_counter = false".into()),
        ("game/maps/a.toml", format!("next = 'b'\nstart.at = [0, 0]\n{DEFAULTS}{ROOM}{EXIT}{key}").into()),
        ("game/maps/b.toml", format!("start.at = [8, 16]\n{DEFAULTS}{ROOM}floor = 8\n{EXIT}").into()),
    ])
}

fn open_session(folder: &tempfile::TempDir) -> Session {
    Session::open(&SessionOptions::default().with_file(folder.path().join("game")).with_map("a")).unwrap()
}

/// Runs east to the exit, and gives the kind and name of each event on the way.
fn finish_map(session: &mut Session) -> Vec<(EventKind, String)> {
    let mut events = Vec::new();
    for tick in 0..70 {
        session.step(&[PlayerInput::default().with_forward(1.0).with_use(tick % 2 == 0)]);
        events.extend(session.world().events().map(|event| (event.kind, event.name.to_owned())));
    }
    assert!(session.world().is_map_finished());
    events
}

fn picture(renderer: &mut SoftwareRenderer, world: World<'_>) -> Vec<u8> {
    let mut pixels = vec![0; 160 * 120];
    renderer.draw(&mut Frame::new(&mut pixels, 160, 120, 160), &RenderContext::new(world));
    pixels
}

struct Draw<Closure>(Closure);

impl<Closure: FnMut(&mut Frame<'_>, &OverlayContext<'_>)> Overlay for Draw<Closure> {
    fn draw(&mut self, frame: &mut Frame<'_>, context: &OverlayContext<'_>) {
        self.0(frame, context);
    }
}

fn overlay(draw: impl FnMut(&mut Frame<'_>, &OverlayContext<'_>)) -> impl Overlay {
    Draw(draw)
}

#[test]
fn a_world_tells_of_the_map_its_actors_and_the_player_as_the_map_file_has_them() {
    let folder = two_maps();
    let mut session = open_session(&folder);
    let world = session.world();
    assert_eq!((world.map_name(), world.line_count(), world.sectors().count()), ("a", 4, 1));
    assert_eq!((world.sector_at([0.0, 0.0]).is_some(), world.sector_at([300.0, 0.0])), (true, None));
    let exits = (0..4).map(LineId).filter(|&id| world.line_action(id) == Some(LineAction::Exit));
    assert_eq!(Vec::from_iter(exits.map(|id| world.line(id).unwrap().start[0])), [256.0]);
    assert_eq!(
        Vec::from_iter(world.actors().map(|actor| (actor.kind, actor.position))),
        [("key-sun", [128.0, 0.0, 0.0])]
    );
    assert_eq!((world.camera().position, world.players().count()), ([0.0, 0.0, 41.0], 1));
    assert!(world.player().unwrap().keys().all(|key| !key.is_owned));

    assert!(!session.go_to_next_map().unwrap());
    let events = finish_map(&mut session);
    assert_eq!(events.iter().filter(|event| **event == (EventKind::Pickup, "key-sun".into())).count(), 1);
    let owned = session.world().player().unwrap().keys().filter(|key| key.is_owned);
    assert_eq!((Vec::from_iter(owned.map(|key| key.name)), session.world().actors().count()), (vec!["sun"], 0));
}

#[test]
fn a_saved_state_and_a_reset_reach_back_into_an_earlier_map_and_the_renderer_follows() {
    let folder = two_maps();
    let mut session = open_session(&folder);
    let mut renderer = SoftwareRenderer::new(RendererKind::Bsp, 1).unwrap();
    let at_start = picture(&mut renderer, session.world());
    let saved = session.save_state();
    for by_reset in [false, true] {
        finish_map(&mut session);
        assert!(session.go_to_next_map().unwrap());
        assert_eq!(session.world().player().unwrap().position, [8.0, 16.0, 8.0]);
        assert!(picture(&mut renderer, session.world()) != at_start);
        if by_reset { session.reset(0) } else { session.restore_state(&saved) }.unwrap();
        assert!(picture(&mut renderer, session.world()) == at_start);
    }
}

#[test]
fn a_restored_player_has_the_speed_that_was_saved() {
    let mut session = open_session(&two_maps());
    (0..5).for_each(|_| session.step(&[PlayerInput::default().with_forward(1.0)]));
    let (saved, speed) = (session.save_state(), session.world().player().unwrap().speed);
    session.reset(1).unwrap();
    assert_eq!(session.world().player().unwrap().speed, 0.0);
    session.restore_state(&saved).unwrap();
    assert!(speed > 1.0 && session.world().player().unwrap().speed == speed);
}

#[test]
fn the_world_tells_the_title_from_play_and_from_the_tally() {
    assert_eq!(Game::open(&Options::default()).unwrap().world().phase(), Phase::Title);
    let mut rig = Rig::open(two_maps(), "game", Some("a"));
    rig.hold("W", 1.0).frames(20, 100);
    assert_eq!(rig.game.world().phase(), Phase::Playing);
    rig.tap("E").frames(1, 100);
    assert_eq!(rig.game.world().phase(), Phase::Tally);
}

#[test]
fn a_renderer_that_has_followed_a_game_draws_what_a_new_one_would() {
    let demo = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../assets/demos/temple.demo");
    let config = folder(&[("c.toml", Vec::new())]);
    let mut game = pilaster::tools::watch_demo(&demo, &[], &config.path().join("c.toml")).unwrap();
    let mut backend = HeadlessBackend::new(8, 8);
    let mut follower = SoftwareRenderer::new(RendererKind::Bsp, 1).unwrap();
    let first_lines = Vec::from_iter(game.world().lines());
    for frame in 0.. {
        _ = game.step(&mut backend, Duration::from_millis(70)).unwrap();
        let followed = picture(&mut follower, game.world());
        if frame % 37 == 0 || game.world().is_map_finished() {
            let mut fresh = SoftwareRenderer::new(RendererKind::Grid, 1).unwrap();
            assert!(followed == picture(&mut fresh, game.world()), "frame {frame}");
        }
        if game.world().is_map_finished() {
            break;
        }
    }
    // The demo has pressed a switch, and only lines with actions have changed.
    let changed = Vec::from_iter(game.world().lines().zip(first_lines).filter(|(now, first)| now != first));
    assert!(!changed.is_empty() && changed.iter().all(|(line, _)| line.has_action));
}

#[test]
fn overlays_are_drawn_in_one_order_and_each_event_comes_once() {
    use BuiltInOverlay::{Automap, Cards, FrameCounter, Hud, Menus, Notices, PowerEffect, Weapon};
    let mut rig = Rig::open(two_maps(), "game", Some("a"));
    let drawn = Rc::new(RefCell::new(Vec::new()));
    let named = |name: String| {
        let drawn = Rc::clone(&drawn);
        overlay(move |_, _| drawn.borrow_mut().push(name.clone()))
    };
    rig.game.add_overlay(named("added".into()));
    for built_in in [Notices, Menus, Cards, FrameCounter, Hud, PowerEffect, Weapon, Automap] {
        rig.game.replace_overlay(built_in, named(format!("{built_in:?}")));
    }
    let events = Rc::new(RefCell::new(Vec::new()));
    let heard = Rc::clone(&events);
    rig.game.add_overlay(overlay(move |_, context| {
        heard.borrow_mut().extend(context.world().events().map(|event| event.kind))
    }));

    let mut order_after = |keys: &str| {
        rig.tap(keys);
        drawn.take();
        rig.frames(1, 0);
        drawn.take().join(" ")
    };
    assert_eq!(order_after("D"), "Weapon PowerEffect Hud added Cards Notices");
    assert_eq!(order_after("Tab Escape"), "Automap Hud added Cards Menus Notices");
    rig.tap("Escape").hold("W", 1.0).frames(40, 30);
    let count = |kind| events.borrow().iter().filter(|&&heard| heard == kind).count();
    assert_eq!([count(EventKind::MapStart), count(EventKind::Pickup)], [1, 1]);
}

struct CountsMaps(Rc<RefCell<Vec<String>>>, bool);

impl WorldRenderer for CountsMaps {
    fn name(&self) -> &str {
        "counting"
    }

    fn load_map(&mut self, world: World<'_>) -> Result<(), BackendError> {
        self.0.borrow_mut().push(world.map_name().to_owned());
        if self.1 { Ok(()) } else { Err("no room".into()) }
    }

    fn draw(&mut self, frame: &mut Frame<'_>, _: &RenderContext<'_>) {
        frame.rows_mut().for_each(|row| row.fill(7));
    }
}

#[test]
fn a_programs_renderer_loads_each_map_and_one_that_cannot_is_refused() {
    let mut rig = Rig::open(two_maps(), "game", Some("a"));
    let maps = Rc::new(RefCell::new(Vec::new()));
    assert_eq!(rig.game.set_renderer(CountsMaps(Rc::default(), false)).unwrap_err().to_string(), "no room");
    assert!(rig.frames(1, 0)[..320].iter().any(|&pixel| pixel != 7));

    rig.game.set_renderer(CountsMaps(Rc::clone(&maps), true)).unwrap();
    assert_eq!(rig.frames(1, 0)[..320], [7; 320]);
    rig.hold("W", 1.0).frames(20, 100);
    rig.hold("W", 0.0).tap("E").frames(10, 100);
    rig.tap("E");
    assert_eq!(*maps.borrow(), ["a", "b"]);
}

struct Recorder(Option<AudioSource>, Rc<RefCell<Vec<i16>>>);

impl AudioBackend for Recorder {
    fn start(&mut self, source: AudioSource) -> Result<(), BackendError> {
        self.0 = Some(source);
        Ok(())
    }

    fn update(&mut self, elapsed: Duration) {
        let mut samples = vec![0; 2 * (elapsed.as_secs_f64() * f64::from(AudioSource::RATE)) as usize];
        self.0.as_mut().unwrap().fill(&mut samples);
        self.1.borrow_mut().extend(samples);
    }
}

#[test]
fn a_programs_audio_back_end_hears_a_shot_and_nothing_before_it() {
    let mut rig = Rig::with_config("audio.music = 0");
    let samples = Rc::new(RefCell::new(Vec::new()));
    rig.game.set_audio(Recorder(None, Rc::clone(&samples))).unwrap();
    rig.frames(10, 100);
    assert!(samples.take() == vec![0; 2 * 44_100]);
    rig.hold("MouseLeft", 1.0).frames(10, 100);
    assert!(samples.take().iter().any(|sample| sample.unsigned_abs() > 1000));
}

#[test]
fn a_game_runs_on_the_parts_that_do_nothing() {
    let mut game = Game::open(&Options::default().with_map("temple")).unwrap();
    game.add_device(NoInput);
    game.set_audio(SilentAudio).unwrap();
    game.set_renderer(BlankRenderer).unwrap();
    for built_in in [BuiltInOverlay::Weapon, BuiltInOverlay::Hud, BuiltInOverlay::FrameCounter] {
        game.replace_overlay(built_in, NoOverlay);
    }
    let mut backend = HeadlessBackend::new(64, 48);
    for _ in 0..5 {
        assert!(game.step(&mut backend, Duration::from_millis(200)).unwrap().is_continue());
    }
    assert_eq!(game.world().ticks(), 35);
    assert!(backend.front_buffer() == [backend.palette().nearest([0; 3]); 64 * 48]);
}

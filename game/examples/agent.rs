//! Plays with no window, as a learning agent would: it resets with a seed, steps, reads the world and the frame, and
//! saves and restores the state.
//!
//! `cargo run --release --example agent [-- WAD MAP]`

use std::f64::consts::{PI, TAU};

use pilaster::api::{Frame, RenderContext, World, WorldRenderer};
use pilaster::{PlayerInput, RendererKind, Session, SessionOptions, SoftwareRenderer};

const WIDTH: usize = 320;
const HEIGHT: usize = 240;
/// The agent attacks monsters that are nearer than this, in map units.
const RANGE: f64 = 600.0;
/// In radians a tick.
const FASTEST_TURN: f64 = 0.2;

/// A game, with the picture that the agent sees of it.
struct Environment {
    session: Session,
    renderer: SoftwareRenderer,
    /// Palette indices, row by row. `session.world().palette()` has their colours.
    pixels: Vec<u8>,
}

impl Environment {
    fn open(options: &SessionOptions) -> Result<Self, pilaster::Error> {
        let renderer = SoftwareRenderer::new(RendererKind::Bsp, 1)?;
        Ok(Self { session: Session::open(options)?, renderer, pixels: vec![0; WIDTH * HEIGHT] })
    }

    /// Plays some ticks, and draws a frame after each.
    fn play(&mut self, ticks: u32) {
        for _ in 0..ticks {
            let input = choose_input(self.session.world());
            self.session.step(&[input]);
            let mut frame = Frame::new(&mut self.pixels, WIDTH, HEIGHT, WIDTH);
            self.renderer.draw(&mut frame, &RenderContext::new(self.session.world()));
        }
    }

    fn describe(&self) -> String {
        let world = self.session.world();
        let health = world.player().map_or(0, |player| player.health);
        let colours = world.palette().colours();
        let green: usize = self.pixels.iter().map(|&index| usize::from(colours[usize::from(index)][1])).sum();
        let brightness = green / self.pixels.len();
        format!(
            "tick {}: health {health}, {} killed, brightness {brightness}",
            world.ticks(),
            world.tally().kills.count
        )
    }
}

/// Runs ahead, turns away from walls, and fires at the nearest monster in range.
fn choose_input(world: World<'_>) -> PlayerInput {
    let Some(player) = world.player() else { return PlayerInput::default() };
    let input =
        PlayerInput::default().with_forward(1.0).with_use(world.ticks().is_multiple_of(2)).with_aim_assist(true);
    let monsters = world.actors().filter(|actor| actor.is_monster && actor.health > 0);
    let offsets = monsters.map(|monster| [0, 1].map(|axis| monster.position[axis] - player.position[axis]));
    let distance = |[east, north]: &[f64; 2]| east.hypot(*north);
    let nearest = offsets.filter(|offset| distance(offset) < RANGE).min_by(|a, b| distance(a).total_cmp(&distance(b)));
    match nearest {
        _ if player.speed < 1.0 => input.with_turn(FASTEST_TURN),
        Some([east, north]) => {
            let turn = (north.atan2(east) - player.angle + PI).rem_euclid(TAU) - PI;
            input.with_turn(turn.clamp(-FASTEST_TURN, FASTEST_TURN)).with_fire(turn.abs() < FASTEST_TURN)
        }
        None => input,
    }
}

fn main() -> Result<(), pilaster::Error> {
    let options = match &Vec::from_iter(std::env::args().skip(1))[..] {
        [wad, map] => SessionOptions::default().with_file(wad).with_map(map),
        _ => SessionOptions::default(),
    };
    let mut environment = Environment::open(&options)?;
    for seed in 1..=3 {
        environment.session.reset(seed)?;
        environment.play(350);
        let checkpoint = environment.session.save_state();
        environment.play(350);
        println!("seed {seed}, {}", environment.describe());

        environment.session.restore_state(&checkpoint)?;
        environment.play(350);
        println!("  again, {}", environment.describe());
    }
    Ok(())
}

#[test]
fn a_seed_or_a_restored_state_gives_the_same_game_again() {
    let mut environment = Environment::open(&SessionOptions::default()).unwrap();
    let outcome = |environment: &Environment| {
        let actors = Vec::from_iter(environment.session.world().actors().map(|actor| (actor.id, actor.position)));
        (environment.describe(), actors, environment.pixels.clone())
    };
    let mut play_seed = |seed| {
        environment.session.reset(seed).unwrap();
        environment.play(700);
        outcome(&environment)
    };
    let (first, other, again) = (play_seed(1), play_seed(2), play_seed(1));
    assert!(first == again && first != other);

    environment.session.reset(1).unwrap();
    environment.play(300);
    let checkpoint = environment.session.save_state();
    let player_before = environment.session.world().player().map(|player| (player.position, player.speed));
    environment.play(123);
    environment.session.restore_state(&checkpoint).unwrap();
    assert_eq!(environment.session.world().player().map(|player| (player.position, player.speed)), player_before);
    environment.play(400);
    assert!(outcome(&environment) == first);
}

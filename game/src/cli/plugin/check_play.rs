//! The steps of `pilaster plugin check` that play the real game: its screens, the player's death, and demos.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use pilaster_api::world::Phase;
use pilaster_api::{GraphicsBackend, HeadlessBackend};
use world::Pose;

use super::check_steps::PluginCheck;
use super::child::ChildMessage;
use super::gameplay_check::{Arena, script};
use super::guarded_backend::GuardedBackend;

const DEMO_SIZE: [usize; 2] = [160, 100];
/// A demo is played as a slow computer would play it, with several ticks' events in each frame.
const DEMO_TICKS_PER_FRAME: u64 = 7;
const DEMO_FRAME_TIME: Duration = Duration::from_millis(200);
/// The gameplay check's fight is drawn at each of these sizes in turn.
const ARENA_SIZES: [[usize; 2]; 4] = [DEMO_SIZE, [1, 1], [200, 1], [1, 200]];
const ARENA_TICKS_PER_FRAME: usize = 23;
const FRAMES_PER_SCREEN: usize = 10;
/// The monsters have two minutes to kill the player.
const MAX_FRAMES_TO_DIE: usize = 600;
/// Ten seconds, which is time for an effect that follows a death to finish.
const FRAMES_AFTER_DEATH: usize = 50;

impl PluginCheck {
    /// Opens and closes the automap and the menu, and then shows each screen that is not play.
    pub fn show_every_screen(&mut self) -> Result<()> {
        let mut backend = HeadlessBackend::new(DEMO_SIZE[0], DEMO_SIZE[1]);
        for (key, screen) in [("Tab", "the automap"), ("Escape", "the menu")] {
            let is_pressed = self.add_key(key);
            ChildMessage::Doing(format!("showing {screen}")).send();
            // The first press opens the screen, and the second closes it.
            for frame in 0..2 * FRAMES_PER_SCREEN {
                is_pressed.set(frame % FRAMES_PER_SCREEN == 1);
                self.step(&mut backend)?;
            }
        }
        for phase in [Phase::Title, Phase::Tally, Phase::Story, Phase::Ending, Phase::Playing] {
            ChildMessage::Doing(format!("showing the {phase:?} phase")).send();
            self.game.session.set_phase(phase);
            for _ in 0..FRAMES_PER_SCREEN {
                self.draw_frame(&mut backend)?;
            }
        }
        Ok(())
    }

    /// Keeps the player in a monster's reach until they die, and goes on for a while after that.
    pub fn play_until_death(&mut self) -> Result<()> {
        let mut backend = HeadlessBackend::new(DEMO_SIZE[0], DEMO_SIZE[1]);
        let mut frames = 0;
        while self.game.session.sim().player_actor().is_alive() {
            ensure!(frames < MAX_FRAMES_TO_DIE, "the monsters did not kill the player");
            let sim = self.game.session.sim();
            let monster = sim.actors().find(|actor| actor.is_alive() && sim.rules()[actor.kind].is_monster());
            let pose = monster.map(|monster| Pose { at: monster.at(), angle: monster.angle });
            self.game.session.level_mut().place_player(pose.context("the map has no monsters")?);
            self.stand_still(&mut backend)?;
            frames += 1;
        }
        for _ in 0..FRAMES_AFTER_DEATH {
            self.stand_still(&mut backend)?;
        }
        Ok(())
    }

    /// Plays the game's demo to its end, and returns the number of ticks.
    pub fn play_demo(&mut self, name: &Path) -> Result<u64> {
        let mut backend = HeadlessBackend::new(DEMO_SIZE[0], DEMO_SIZE[1]);
        let mut ticks = 0;
        loop {
            ChildMessage::Doing(format!("playing the demo {}, at tick {ticks}", name.display())).send();
            self.draw_frame(&mut backend)?;
            let ticks_before = ticks;
            while ticks < ticks_before + DEMO_TICKS_PER_FRAME && self.game.play_demo_tick(&mut backend)? {
                ticks += 1;
            }
            if ticks == ticks_before {
                return Ok(ticks);
            }
        }
    }

    /// Draws the gameplay check's fight, so that the plugin's effects meet the states that its behaviours make.
    pub fn draw_arena(&mut self, arena: &Arena) -> Result<()> {
        let mut ticks = 1..=script::LAST_TICK;
        for size in ARENA_SIZES.into_iter().cycle() {
            ChildMessage::Doing(format!("drawing a fight at {}x{}, at tick {}", size[0], size[1], ticks.start()))
                .send();
            for tick in ticks.by_ref().take(ARENA_TICKS_PER_FRAME) {
                script::play_tick(&mut self.game.session, arena, tick)?;
            }
            self.draw_frame(&mut GuardedBackend::new(size))?;
            if ticks.is_empty() {
                break;
            }
        }
        Ok(())
    }

    fn stand_still(&mut self, backend: &mut HeadlessBackend) -> Result<()> {
        ChildMessage::Doing("showing the player's death".into()).send();
        for _ in 0..DEMO_TICKS_PER_FRAME {
            self.game.play_idle_tick(backend);
        }
        self.draw_frame(backend)
    }

    fn draw_frame(&mut self, backend: &mut dyn GraphicsBackend) -> Result<()> {
        self.game.demo_frame(backend, DEMO_FRAME_TIME).map_err(anyhow::Error::from_boxed)?;
        self.check_for_faults()
    }
}

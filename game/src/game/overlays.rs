//! Tells the weapon and the automap what to show.

use std::f64::consts::PI;
use std::fmt::Write;
use std::time::Duration;

use pilaster_api::{Frame, Overlay, OverlayContext};
use sim::Tally;
use ui::{Automap, Font, Ink, WeaponView};
use world::rules::Response;
use world::{LIGHT_ROWS, Line, Picture};

use super::Game;
use super::drawing::BOBS_A_SECOND;
use super::flow::Phase;
use crate::actions::Action;
use crate::display::powers_shown;
use crate::plugin_view::Moment;

/// The world is this many rows of the light table darker behind a card or the automap.
const DIMMED_ROW: usize = LIGHT_ROWS * 11 / 16;
const EXIT_MARK: [u8; 3] = [110, 230, 110];
const TELEPORTER_MARK: [u8; 3] = [70, 226, 240];
const HINT_LASTS: Duration = Duration::from_secs(8);

impl Game {
    pub(super) fn draw_hud(&self, frame: &mut Frame<'_>, context: &OverlayContext<'_>, moment: Moment) {
        let is_in_map = self.phase == Phase::Playing;
        if is_in_map && self.display.has_automap {
            self.dim(frame);
            self.draw_automap(frame, context, moment);
        } else if is_in_map || (self.is_at_title() && self.playback.is_some()) {
            self.draw_weapon(frame, context, moment);
            let table =
                powers_shown(&self.level.sim).find_map(|power| self.level.tables.get(usize::from(power.table?)));
            table.into_iter().for_each(|table| frame.rows_mut().for_each(|row| self.kernels.recolour(row, table)));
        }
        if is_in_map {
            self.draw_status(frame, context, moment);
        }
    }

    /// In the game's own font, if it has one.
    pub(super) fn letter(&self, letter: char) -> Option<&Picture> {
        self.level.picture(self.level.sim.rules().hud.font.get(&letter).copied(), 0.0)
    }

    pub(super) fn dim(&self, frame: &mut Frame<'_>) {
        let dimmer = &self.level.materials.colours.light[DIMMED_ROW];
        frame.rows_mut().for_each(|row| self.kernels.recolour(row, dimmer));
    }

    fn draw_weapon(&self, frame: &mut Frame<'_>, context: &OverlayContext<'_>, moment: Moment) -> Option<()> {
        let (sim, hand) = (&self.level.sim, self.level.sim.player().hand);
        let (weapon, step) = (&sim.rules()[hand.weapon?], sim.rules()[hand.step()?]);
        let light = if step.is_bright { 255 } else { self.level.shown.sectors[sim.avatar().sector.0 as usize].light };
        let is_sinking = !sim.avatar().is_alive() || (hand.wanted != hand.weapon && !hand.is_firing);
        let onward = if is_sinking { self.ticker.fraction() } else { -self.ticker.fraction() };
        let colours = &self.level.materials.colours;
        let shimmer = |texel: u8| render::shimmer(colours, texel, (moment.seconds * 1000.0) as u64);
        let is_hidden = powers_shown(sim).any(|power| power.hides > 0.0);
        let mut view = WeaponView {
            picture: self.level.picture(step.frame, moment.seconds)?,
            flash: self.level.picture(step.flash, moment.seconds),
            scale: weapon.scale,
            origin: weapon.origin,
            lift: self.bar_share() / 2.0,
            swing: self.stride() * (2.0 * self.config.head_bob).min(1.0) * (PI * BOBS_A_SECOND * moment.seconds).sin(),
            lowered: ((f64::from(hand.lowered) + onward) / f64::from(sim.rules().player.swap_ticks)).clamp(0.0, 1.0),
            ink: if is_hidden {
                Ink::Veil(&shimmer)
            } else {
                Ink::Lit(&colours.light[usize::from(208_u8.saturating_sub(light)) / 10])
            },
            pixel_aspect: moment.lens.pixel_aspect,
        };
        view.draw(frame, context);
        Some(())
    }

    fn draw_automap(&self, frame: &mut Frame<'_>, context: &OverlayContext<'_>, moment: Moment) {
        let (sim, caption) = (&self.level.sim, &mut *self.display.caption.borrow_mut());
        let Tally { kills: [kills, monsters], secrets: [found, secrets], .. } = sim.tally();
        caption.clear();
        write!(caption, "{}\nKills {kills}/{monsters}  Secrets {found}/{secrets}", sim.map().title)
            .expect("a string accepts any text");
        let mark = |line: &Line| {
            let action = sim.live_action(line.front.trigger.or(line.back.as_ref().and_then(|back| back.trigger))?)?;
            action.key.map(|key| sim.rules()[key].colour).or(match action.response {
                _ if line.marks.is_secret => None,
                Response::Exit(_) => Some(EXIT_MARK),
                Response::Teleport(..) if action.is_for_player => Some(TELEPORTER_MARK),
                _ => None,
            })
        };
        let (camera, zoom, pixel_aspect) = (moment.camera, self.display.zoom, moment.lens.pixel_aspect);
        Automap {
            map: sim.map(),
            is_seen: &|line| sim.has_seen(line),
            mark: &mark,
            camera,
            zoom,
            caption,
            font: Font(&|letter| self.letter(letter)),
            foot: 1.0 - self.bar_share(),
            pixel_aspect,
        }
        .draw(frame, context);
    }

    /// What the player presses for an action.
    pub(super) fn prompt(&self, action: Action) -> String {
        self.inputs.prompt(action, self.menus.is_on_pad).unwrap_or_else(|| "(unbound)".into())
    }

    pub(super) fn show_first_hint(&mut self) {
        let [fire, operate, run, map] =
            [Action::Fire, Action::Use, Action::Run, Action::Automap].map(|action| self.prompt(action));
        let title = &self.level.sim.map().title;
        self.display.say_for(
            HINT_LASTS,
            format_args!("{title}\n\n{fire}: fire    {run}: run\n{operate}: doors and levers    {map}: map"),
        );
    }
}

//! Tells the weapon, the HUD, the automap and the cards what to show.

use std::f64::consts::{PI, TAU};
use std::fmt::Write;
use std::time::Duration;

use pilaster_api::{Frame, Overlay, OverlayContext};
use sim::{Hand, Tally};
use ui::{Automap, Card, Gauge, Hud, TitleCard, WeaponView};
use world::rules::{AmmoId, KeyId, Response, ThingId};
use world::{LIGHT_ROWS, Line};

use super::Game;
use super::drawing::BOBS_A_SECOND;
use super::flow::{CARD_GUARD, Phase};
use crate::actions::Action;
use crate::plugin_view::Moment;
use crate::save::clock;

/// The world is this many rows of the light table darker behind a card or the automap.
const DIMMED_ROW: usize = LIGHT_ROWS * 11 / 16;
/// Health is framed in red at this share of its start.
const LOW_HEALTH: f64 = 0.25;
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
        }
        if is_in_map {
            self.draw_gauges(frame, context, moment);
        }
    }

    fn dim(&self, frame: &mut Frame<'_>) {
        let dimmer = &self.level.materials.colours.light[DIMMED_ROW];
        frame.rows_mut().for_each(|row| self.kernels.recolour(row, dimmer));
    }

    fn draw_weapon(&self, frame: &mut Frame<'_>, context: &OverlayContext<'_>, moment: Moment) -> Option<()> {
        let (sim, hand) = (&self.level.sim, self.level.sim.player().hand);
        let (weapon, step) = (&sim.rules()[hand.weapon?], sim.rules()[hand.step()?]);
        let light = if step.is_bright { 255 } else { self.level.shown.sectors[sim.avatar().sector.0 as usize].light };
        let is_sinking = !sim.avatar().is_alive() || (hand.wanted != hand.weapon && !hand.is_firing);
        let onward = if is_sinking { self.ticker.fraction() } else { -self.ticker.fraction() };
        let mut view = WeaponView {
            picture: self.level.picture(step.frame, moment.seconds)?,
            scale: weapon.scale,
            swing: self.stride() * (2.0 * self.config.head_bob).min(1.0) * (PI * BOBS_A_SECOND * moment.seconds).sin(),
            lowered: ((f64::from(hand.lowered) + onward) / f64::from(Hand::OUT_OF_SIGHT)).clamp(0.0, 1.0),
            light: &self.level.materials.colours.light[usize::from(208_u8.saturating_sub(light)) / 10],
            pixel_aspect: moment.lens.pixel_aspect,
        };
        view.draw(frame, context);
        Some(())
    }

    fn draw_gauges(&self, frame: &mut Frame<'_>, context: &OverlayContext<'_>, moment: Moment) {
        let (sim, display) = (&self.level.sim, &self.display);
        let (rules, player, health) = (sim.rules(), sim.player(), sim.avatar().health);
        let picture = |frame| self.level.picture(frame, moment.seconds);
        let gauge = |icon, value: u32| Gauge { icon: picture(icon), value, is_alarming: false };
        let ammo = |ammo @ AmmoId(index)| gauge(rules[ammo].icon, player.inventory.ammo[index as usize]);
        let keys = (0..).map(KeyId).zip(&player.inventory.keys).filter(|(_, has)| **has);
        let is_low = f64::from(health) <= LOW_HEALTH * f64::from(rules[ThingId::PLAYER].health);
        let bearing = |from| (moment.camera.at.bearing(from) - moment.camera.angle).turns() * TAU;
        let mut hud = Hud {
            plate: picture(rules.hud.plate),
            digits: picture(rules.hud.digits),
            health: Gauge { is_alarming: is_low || display.wound.is_some(), ..gauge(rules.hud.health, health as u32) },
            armour: (player.inventory.armour > 0).then(|| gauge(rules.hud.armour, player.inventory.armour as u32)),
            ammo: player.hand.weapon.and_then(|weapon| rules[weapon].ammo).map(ammo),
            keys: &mut keys.map(|(key, _)| (picture(rules[key].icon), rules[key].colour)),
            has_crosshair: player.hand.weapon.is_some() && health > 0 && !display.has_automap,
            wound: display.wound.flatten().map(bearing),
            message: &display.message,
            pixel_aspect: moment.lens.pixel_aspect,
        };
        hud.draw(frame, context);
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
                Response::Exit => Some(EXIT_MARK),
                Response::Teleport(_) => Some(TELEPORTER_MARK),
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
            pixel_aspect,
        }
        .draw(frame, context);
    }

    /// Over the HUD and the plugins, and under the menus.
    pub(super) fn draw_card(&self, frame: &mut Frame<'_>, context: &OverlayContext<'_>, moment: Moment) {
        let (sim, episode, pixel_aspect) = (&self.level.sim, self.sources.library.episode(), moment.lens.pixel_aspect);
        let prompt = |what: &str| match self.playback.is_none() && self.phase_age > CARD_GUARD {
            true => format!("Press {} to {what}", self.prompt(Action::Use)),
            false => String::new(),
        };
        let (heading, text, prompt) = match self.phase {
            Phase::Title(_) => {
                let logo = self.level.logo.as_ref().map(|logo| logo.at((moment.seconds * 1000.0) as u64));
                let (title, is_small) = (episode.title.as_deref().unwrap_or_default(), self.playback.is_some());
                return TitleCard { logo, title, prompt: "Press any key", is_small, pixel_aspect }.draw(frame, context);
            }
            Phase::Playing if sim.player().may_restart() => ("You have fallen", String::new(), prompt("try again")),
            Phase::Playing => return,
            Phase::Tally => (sim.map().title.as_str(), tally(sim.tally(), sim.ticks()), prompt("go on")),
            Phase::Ending => ("The End", episode.ending.clone().unwrap_or_default(), prompt("go on")),
        };
        self.dim(frame);
        Card { heading, text: &text, prompt: &prompt, pixel_aspect }.draw(frame, context);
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

fn tally(Tally { kills, treasures, secrets }: Tally, ticks: u64) -> String {
    let counts =
        [("Kills", kills), ("Treasures", treasures), ("Secrets", secrets)].into_iter().filter(|(_, [_, all])| *all > 0);
    let rows = counts.map(|(what, [some, all])| (what, format!("{some} of {all}"))).chain([("Time", clock(ticks))]);
    Vec::from_iter(rows.map(|(what, count)| format!("{what:<12}{count:>10}"))).join("\n\n")
}

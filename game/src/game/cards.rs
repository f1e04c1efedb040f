//! Tells the title, the tally, the story and the ending what to show.

use pilaster_api::{Frame, Overlay, OverlayContext};
use sim::Tally;
use ui::{Backdrop, Card, Font, TitleCard};

use super::Game;
use super::flow::{CARD_GUARD, Phase};
use crate::actions::Action;
use crate::plugin_view::Moment;
use crate::save::clock;

impl Game {
    /// Under a card or a menu. Gives whether there is one.
    pub(super) fn draw_backdrop(&self, frame: &mut Frame<'_>, context: &OverlayContext<'_>, moment: Moment) -> bool {
        let (sim, pixel_aspect) = (&self.level.sim, moment.lens.pixel_aspect);
        let backdrop = match self.phase {
            Phase::Title(_) => sim.rules().hud.title_backdrop.filter(|_| self.playback.is_none()),
            Phase::Playing => None,
            Phase::Tally => sim.rules().hud.tally_backdrop,
            Phase::Story | Phase::Ending => self.map_rule().and_then(|rule| rule.backdrop),
        };
        let backdrop = self.level.picture(backdrop, moment.seconds);
        backdrop.into_iter().for_each(|picture| Backdrop { picture, pixel_aspect }.draw(frame, context));
        backdrop.is_some()
    }

    /// Over the HUD and the plugins, and under the menus.
    pub(super) fn draw_card(
        &self,
        frame: &mut Frame<'_>,
        context: &OverlayContext<'_>,
        moment: Moment,
        has_backdrop: bool,
    ) {
        let (sim, episode, pixel_aspect) = (&self.level.sim, self.sources.library.episode(), moment.lens.pixel_aspect);
        let prompt = |what: &str| match self.playback.is_none() && self.phase_age > CARD_GUARD {
            true => format!("Press {} to {what}", self.prompt(Action::Use)),
            false => String::new(),
        };
        let (heading, text, prompt) = match self.phase {
            Phase::Title(_) => {
                let logo = self.level.logo.as_ref().map(|logo| logo.at((moment.seconds * 1000.0) as u64));
                let title = episode.title.as_deref().filter(|_| !has_backdrop).unwrap_or_default();
                let is_small = self.playback.is_some();
                return TitleCard { logo, title, prompt: "Press any key", is_small, pixel_aspect }.draw(frame, context);
            }
            Phase::Playing if sim.player().may_restart() => {
                let retry = if self.retry_save().is_some() { "load your last save" } else { "try again" };
                ("You have fallen", String::new(), prompt(retry))
            }
            Phase::Playing => return,
            Phase::Tally => (sim.map().title.as_str(), tally(sim.tally(), sim.ticks()), prompt("go on")),
            Phase::Story => ("", self.story().to_owned(), prompt("go on")),
            Phase::Ending if !self.story().is_empty() => ("", self.story().to_owned(), prompt("go on")),
            Phase::Ending => ("The End", episode.ending.clone().unwrap_or_default(), prompt("go on")),
        };
        self.dim(frame);
        let font = Font(&|letter| self.letter(letter));
        Card { heading, text: &text, prompt: &prompt, font, pixel_aspect }.draw(frame, context);
    }
}

fn tally(Tally { kills, treasures, secrets }: Tally, ticks: u64) -> String {
    let counts =
        [("Kills", kills), ("Treasures", treasures), ("Secrets", secrets)].into_iter().filter(|(_, [_, all])| *all > 0);
    let rows = counts.map(|(what, [some, all])| (what, format!("{some} of {all}"))).chain([("Time", clock(ticks))]);
    Vec::from_iter(rows.map(|(what, count)| format!("{what:<12}{count:>10}"))).join("\n\n")
}

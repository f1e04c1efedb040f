//! The card that shows where the player goes next, on a map of the whole journey if the game has one.

use std::time::Duration;

use pilaster_api::world::Picture;
use pilaster_api::{Frame, Overlay, OverlayContext};

use crate::backdrop::backdrop_scale;
use crate::canvas::{CLASSIC_SCREEN, GOLD, UiCanvas};
use crate::heading::{Heading, HeadingFont, Tint};
use crate::label::TEXT_COLOUR;
use crate::panel::{self, PixelBox};
use crate::theme::Style;

/// The distance between two of the route's dots, and the side of each, in dots.
const ROUTE_STEP: f64 = 10.0;
const ROUTE_DOT: f64 = 4.0;
/// The route's last leg is drawn dot by dot, over this time.
const TRAVEL_TIME: Duration = Duration::from_millis(900);
const MARGIN: f64 = 8.0;
/// The size of the author's name, as a share of the title's.
const BYLINE_FACTOR: f64 = 0.55;

/// A map's title, with a picture of it if the game has one.
#[derive(Clone, Copy)]
pub struct MapTitle<'a> {
    pub text: &'a str,
    pub picture: Option<&'a Picture>,
    /// Whether a label of the theme may stand for the text.
    pub may_be_label: bool,
    /// Who made the map. It may be empty.
    pub author: &'a str,
}

impl<'a> MapTitle<'a> {
    pub(crate) fn heading(self, canvas: &UiCanvas<'_, '_>, font: HeadingFont<'a>) -> Heading<'a> {
        let pictured = self.picture.and_then(|picture| font.picture(canvas, picture));
        let write = if self.may_be_label { HeadingFont::heading } else { HeadingFont::spelt };
        pictured.unwrap_or_else(|| write(font, canvas, self.text))
    }

    /// The smaller line under the title, if the map has an author.
    pub(crate) fn byline(self, canvas: &UiCanvas<'_, '_>, font: HeadingFont<'a>) -> Option<Heading<'a>> {
        let small = HeadingFont { factor: BYLINE_FACTOR * font.factor, ..font };
        (!self.author.is_empty()).then(|| small.spelt(canvas, &format!("by {}", self.author)))
    }
}

/// The marks on a journey's picture. Each place is in the picture's pixels, from the middle of its top edge.
pub struct JourneyMap<'a> {
    /// The picture, which has already been drawn as the backdrop.
    pub picture: &'a Picture,
    pub finished: Vec<[f64; 2]>,
    pub next: [f64; 2],
    pub finished_marker: Option<&'a Picture>,
    /// The first of these that fits on the screen marks the next place.
    pub next_markers: Vec<&'a Picture>,
    pub has_route: bool,
}

pub struct JourneyCard<'a> {
    pub style: Style<'a>,
    pub map: Option<JourneyMap<'a>>,
    pub next_title: MapTitle<'a>,
    pub age: Duration,
}

impl Overlay for JourneyCard<'_> {
    fn draw(&mut self, frame: &mut Frame<'_>, context: &OverlayContext<'_>) {
        let world = context.world();
        let mut canvas = UiCanvas::for_world(frame, world);
        if let Some(map) = &self.map {
            map.draw(&mut canvas, self.age);
        }
        let max_width = canvas.size[0] - 4.0 * MARGIN;
        let font = HeadingFont::new(self.style.theme, world, self.style.text_size, max_width);
        let entering = font.heading(&canvas, "Entering");
        let title = self.next_title.heading(&canvas, font);
        let byline = self.next_title.byline(&canvas, font);
        let [byline_width, byline_room] =
            byline.as_ref().map_or([0.0; 2], |line| [line.size[0], line.size[1] + MARGIN]);

        let width = title.size[0].max(entering.size[0]).max(byline_width);
        let size = [width + 4.0 * MARGIN, entering.size[1] + title.size[1] + byline_room + 2.5 * MARGIN];
        let top = if self.map.is_some() { 0.0 } else { (canvas.size[1] - size[1]) / 2.0 };
        let middle = canvas.size[0] / 2.0;
        let area = PixelBox::around(&canvas, [middle, top + size[1] / 2.0], size);
        if self.map.is_none() {
            panel::draw_frame(&mut canvas, self.style.theme, area);
        }
        entering.draw_centred(&mut canvas, [middle, top + MARGIN + entering.size[1] / 2.0], Tint::plain(TEXT_COLOUR));
        let bottom = top + size[1] - MARGIN;
        title.draw_centred(&mut canvas, [middle, bottom - byline_room - title.size[1] / 2.0], Tint::plain(GOLD));
        if let Some(byline) = byline {
            byline.draw_centred(&mut canvas, [middle, bottom - byline.size[1] / 2.0], Tint::plain(TEXT_COLOUR));
        }
    }
}

impl JourneyMap<'_> {
    fn draw(&self, canvas: &mut UiCanvas<'_, '_>, age: Duration) {
        let scale = backdrop_scale(canvas, self.picture);
        let origin = [canvas.size[0] / 2.0, (canvas.size[1] - self.picture.height as f64 * scale) / 2.0];
        let on_screen = |place: [f64; 2]| [0, 1].map(|axis| origin[axis] + place[axis] * scale);
        let corner = |marker: &Picture, place: [f64; 2]| {
            [0, 1].map(|axis| on_screen(place)[axis] - f64::from(marker.anchor[axis]) * scale)
        };

        if self.has_route {
            for leg in self.finished.windows(2) {
                draw_leg(canvas, on_screen(leg[0]), on_screen(leg[1]), 1.0);
            }
            if let Some(&last) = self.finished.last() {
                draw_leg(canvas, on_screen(last), on_screen(self.next), age.div_duration_f64(TRAVEL_TIME).min(1.0));
            }
        }
        if let Some(marker) = self.finished_marker {
            for &place in &self.finished {
                canvas.picture(marker, 0..marker.width, corner(marker, place), scale, None);
            }
        }
        // The same marker is chosen on a wide screen as on a narrow one.
        let half_width = canvas.classic_scale() * CLASSIC_SCREEN[0] / 2.0;
        let fits = |marker: &&&Picture| {
            let left = corner(marker, self.next)[0] - origin[0];
            left >= -half_width && left + marker.width as f64 * scale <= half_width
        };
        if let Some(marker) = self.next_markers.iter().find(fits).or(self.next_markers.first()) {
            canvas.picture(marker, 0..marker.width, corner(marker, self.next), scale, None);
        }
    }
}

/// Draws a dotted line from one place, `share` of the way to another.
fn draw_leg(canvas: &mut UiCanvas<'_, '_>, from: [f64; 2], to: [f64; 2], share: f64) {
    let length = (to[0] - from[0]).hypot(to[1] - from[1]);
    let steps = (length / ROUTE_STEP).round().min(canvas.size[0]);
    for step in 1..(steps * share) as u32 {
        let at = [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * f64::from(step) / steps);
        for (side, colour) in [(2.0 * ROUTE_DOT, [0; 3]), (ROUTE_DOT, GOLD)] {
            canvas.fill(at.map(|middle| middle - side / 2.0), [side; 2], colour);
        }
    }
}

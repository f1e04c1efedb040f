//! The map from above, as far as the player has seen it, with north at the top.

use pilaster_api::{Frame, Overlay, OverlayContext};
use world::{Camera, Line, LineId, Map};

use crate::Font;
use crate::easel::{Easel, GOLD, STRETCH};
use crate::label::PLAIN;

const STEP: [u8; 3] = [150, 120, 80];
const LINTEL: [u8; 3] = [80, 90, 100];
/// The player's arrow, in map units ahead and to the left.
const ARROW: [[f64; 2]; 4] = [[28.0, 0.0], [-18.0, 18.0], [-8.0, 0.0], [-18.0, -18.0]];

pub struct Automap<'a> {
    pub map: &'a Map,
    pub is_seen: &'a dyn Fn(LineId) -> bool,
    /// For a line that is a lock, a teleporter or an exit.
    pub mark: &'a dyn Fn(&Line) -> Option<[u8; 3]>,
    pub camera: Camera,
    /// Dots a map unit.
    pub zoom: f64,
    pub caption: &'a str,
    pub font: Font<'a>,
    /// How far down the frame the caption's foot is, from 0 to 1.
    pub foot: f64,
    pub pixel_aspect: f64,
}

impl Overlay for Automap<'_> {
    fn draw(&mut self, frame: &mut Frame<'_>, context: &OverlayContext<'_>) {
        let mut easel = Easel::new(frame, context.palette(), self.pixel_aspect);
        let [wall, step, lintel, gold] = [PLAIN, STEP, LINTEL, GOLD].map(|colour| context.palette().nearest(colour));
        let (middle, pen) = (self.camera.at.units(), easel.dot[1].round().max(1.0) as u32);
        let pixel = |easel: &Easel<'_, '_>, [east, north]: [f64; 2]| {
            easel.pixel([easel.size[0] / 2.0 + STRETCH * east * self.zoom, easel.size[1] / 2.0 - north * self.zoom])
        };
        for (_, line) in (0..).map(LineId).zip(&self.map.lines).filter(|(id, _)| (self.is_seen)(*id)) {
            let (near, far) = (&self.map[line.front.sector], line.back.as_ref().map(|back| &self.map[back.sector]));
            // A shut door is drawn as a wall, or the map would give secret ones away.
            let is_wall = line.opaque
                || line.marks.is_secret
                || far.is_none_or(|far| [near, far].iter().any(|sector| sector.ceiling <= sector.floor));
            let (colour, pen) = match (self.mark)(line) {
                Some(colour) => (context.palette().nearest(colour), 2 * pen),
                None if is_wall => (wall, pen),
                None if line.blocking || far.is_some_and(|far| far.floor != near.floor) => (step, pen),
                None if far.is_some_and(|far| far.ceiling != near.ceiling) => (lintel, pen),
                None => continue,
            };
            let [from, to] = [line.edge.start, line.edge.end]
                .map(|end| pixel(&easel, [0, 1].map(|axis| end.units()[axis] - middle[axis])));
            easel.frame.draw_line(from, to, pen, colour);
        }
        let ([cosine, sine], size) = (self.camera.angle.direction(), (0.25 / self.zoom).max(1.0));
        let arrow = ARROW.map(|[ahead, left]| {
            pixel(&easel, [ahead * cosine - left * sine, ahead * sine + left * cosine].map(|along| along * size))
        });
        (0..arrow.len())
            .for_each(|corner| easel.frame.draw_line(arrow[corner], arrow[(corner + 1) % arrow.len()], pen, gold));
        let top = [easel.size[0] / 2.0, easel.size[1] * self.foot - 44.0];
        self.font.write(&mut easel, top, self.caption, 1.4, GOLD);
    }
}

//! The figures in the mural and the relief, in Greek black-figure style. A man is 100 units tall and faces right.

use super::materials::{GOLD, aether};
use super::sketch::FigureDrawing;
use crate::paint::FloatRgb;

pub const BLACK: FloatRgb = [26.0, 20.0, 16.0];
pub const WHITE: FloatRgb = [232.0, 218.0, 194.0];
pub const RED: FloatRgb = [128.0, 26.0, 24.0];
const METAL: FloatRgb = [112.0, 72.0, 30.0];

/// The positions of an elbow and a hand.
pub struct Arm {
    pub elbow: [i32; 2],
    pub hand: [i32; 2],
}

fn arm(sketch: &mut FigureDrawing, shoulder: i32, Arm { elbow, hand }: Arm) {
    sketch.line(&[[shoulder, 76, 8], [elbow[0], elbow[1], 6], [hand[0], hand[1], 4]]).disc(hand[0], hand[1], 6);
}

fn striding_legs(sketch: &mut FigureDrawing) {
    sketch.line(&[[-2, 47, 13], [-8, 28, 7], [-13, 20, 8], [-19, 4, 4]]).line(&[[-20, 2, 5], [-10, 1, 2]]);
    sketch.line(&[[2, 47, 13], [13, 29, 7], [13, 19, 8], [15, 4, 4]]).line(&[[14, 2, 5], [25, 1, 2]]);
}

fn head(sketch: &mut FigureDrawing) {
    sketch.line(&[[0, 78, 6], [1, 88, 6]]).disc(1, 92, 14).fill(&[[6, 96], [11, 89], [6, 88]]);
}

pub fn man(sketch: &mut FigureDrawing, back: Arm, front: Arm) {
    striding_legs(sketch.ink(BLACK));
    sketch.fill(&[[-12, 80], [12, 80], [9, 67], [5, 55], [-5, 55], [-9, 67]]);
    head(sketch);
    arm(sketch, -10, back);
    arm(sketch, 10, front);
    sketch.fill(&[[1, 88], [8, 87], [11, 80], [3, 83]]).line(&[[-5, 92, 5], [-8, 84, 4]]);
    sketch.ink(RED).incised().fill(&[[-6, 56], [6, 56], [13, 39], [0, 42], [-12, 38]]);
    sketch.ink(WHITE).disc(4, 93, 2).line(&[[-6, 56, 2], [6, 56, 2]]);
}

pub fn smith(sketch: &mut FigureDrawing) {
    man(sketch, Arm { elbow: [-22, 86], hand: [-15, 102] }, Arm { elbow: [20, 65], hand: [32, 60] });
    sketch.ink(BLACK).line(&[[-21, 99, 3], [4, 112, 3]]).fill(&[[-3, 117], [6, 121], [13, 106], [4, 102]]);
    sketch.line(&[[32, 60, 2], [46, 46, 2]]).line(&[[31, 57, 2], [48, 49, 2]]);
}

pub fn anvil(sketch: &mut FigureDrawing) {
    sketch.ink(BLACK).fill(&[[-11, 0], [11, 0], [5, 10], [5, 28], [21, 40], [-14, 40], [-13, 32], [-5, 28], [-5, 10]]);
    sketch.ink(WHITE).rays([0, 50], 9, [[8, 2], [14, 1]]).ink(GOLD).line(&[[-8, 43, 5], [8, 43, 5]]);
}

pub fn priestess(sketch: &mut FigureDrawing) {
    head(sketch.ink(WHITE));
    sketch.line(&[[4, 75, 6], [16, 64, 5], [29, 72, 4]]).line(&[[4, 77, 5], [20, 77, 4], [28, 91, 4]]);
    sketch.line(&[[4, 2, 4], [19, 1, 2]]);
    sketch.ink(BLACK).line(&[[3, 100, 4], [-5, 96, 7], [-8, 86, 6], [-10, 74, 3]]).disc(5, 92, 2);
    sketch.fill(&[[-8, 80], [7, 80], [9, 70], [5, 58], [9, 40], [13, 4], [-17, 3], [-9, 42], [-5, 58]]);
    sketch.ink(RED).incised().fill(&[[-5, 57], [5, 57], [9, 38], [-10, 33]]);
    sketch
        .ink(WHITE)
        .line(&[[-14, 9, 2], [11, 10, 2]])
        .line(&[[-3, 30, 1], [-6, 13, 1]])
        .line(&[[3, 31, 1], [4, 13, 1]]);
}

pub fn hoplite(sketch: &mut FigureDrawing) {
    man(sketch, Arm { elbow: [-21, 66], hand: [-20, 80] }, Arm { elbow: [16, 66], hand: [20, 62] });
    sketch.ink(BLACK).line(&[[-22, 2, 2], [-19, 104, 2]]).line(&[[-19, 103, 6], [-19, 116, 0]]);
    sketch.ink(RED).incised().line(&[[9, 103, 5], [1, 106, 8], [-8, 102, 7], [-12, 92, 4], [-12, 84, 1]]);
    sketch.ink(BLACK).incised().disc(12, 61, 38).ink(RED).incised().disc(12, 61, 29);
    sketch.ink(WHITE).rays([12, 61], 8, [[2, 4], [11, 1]]);
}

pub fn gear(sketch: &mut FigureDrawing, [x, y]: [i32; 2], radius: i32) {
    sketch.ink(BLACK).incised().disc(x, y, radius * 2).rays(
        [x, y],
        10,
        [[radius, radius / 3 + 1], [radius * 6 / 5, radius / 3]],
    );
    sketch.ink(GOLD).disc(x, y, radius * 3 / 2).ink(BLACK).rays(
        [x, y],
        5,
        [[0, radius / 3], [radius * 3 / 4, radius / 5]],
    );
}

/// Draws the giant, seen from the front.
pub fn giant(sketch: &mut FigureDrawing) {
    for side in [-1, 1] {
        for (ink, shrink) in [(BLACK, 0), (METAL, 4)] {
            sketch.ink(ink).line(&[
                [side * 8, 44, 16 - shrink],
                [side * 12, 25, 11 - shrink],
                [side * 13, 6, 10 - shrink],
            ]);
            sketch.line(&[[side * 20, 73, 15 - shrink], [side * 29, 57, 11 - shrink], [side * 29, 40, 11 - shrink]]);
        }
        sketch.ink(BLACK).block([side * 7, 0], [side * 24, 6]).disc(side * 29, 37, 12);
        sketch.ink(GOLD).disc(side * 12, 25, 7).disc(side * 29, 57, 6);
    }
    sketch.ink(BLACK).incised().fill(&[
        [-20, 81],
        [20, 81],
        [16, 62],
        [10, 50],
        [16, 36],
        [-16, 36],
        [-10, 50],
        [-16, 62],
    ]);
    sketch.ink(METAL).fill(&[[-17, 79], [17, 79], [14, 63], [8, 52], [-8, 52], [-14, 63]]);
    for strip in -2..=2 {
        sketch.ink(GOLD).line(&[[strip * 4, 47, 2], [strip * 6, 39, 3]]);
    }
    gear(sketch, [0, 67], 9);
    sketch.ink(RED).line(&[[-10, 96, 4], [-5, 101, 5], [5, 101, 5], [10, 96, 4]]);
    sketch.ink(BLACK).incised().line(&[[0, 91, 17], [0, 86, 14]]).ink(GOLD).line(&[[0, 96, 2], [0, 86, 2]]);
    sketch.ink(aether(0.7)).disc(0, 67, 6).disc(-4, 90, 3).disc(4, 90, 3);
}

pub fn automaton(sketch: &mut FigureDrawing) {
    sketch.ink(BLACK).line(&[[-2, 48, 8], [-7, 26, 5], [-16, 4, 5]]).line(&[[2, 48, 8], [18, 36, 5], [16, 14, 5]]);
    sketch.block([-20, 0], [-5, 5]).block([13, 10], [28, 15]).block([-8, 43], [8, 52]).line(&[[0, 50, 5], [0, 88, 5]]);
    sketch.fill(&[[-14, 81], [14, 81], [9, 55], [-9, 55]]).fill(&[[-7, 85], [10, 85], [10, 94], [4, 101], [-7, 99]]);
    sketch
        .line(&[[12, 76, 7], [20, 62, 5], [31, 68, 5]])
        .line(&[[31, 30, 2], [31, 104, 2]])
        .line(&[[31, 103, 7], [31, 117, 0]]);
    sketch.line(&[[-10, 68, 3], [-23, 68, 3]]).disc(-25, 74, 10).disc(-25, 62, 10);
    sketch.ink(RED).line(&[[5, 104, 5], [-4, 105, 6], [-12, 96, 3]]);
    sketch.ink(GOLD).disc(-7, 26, 6).disc(18, 36, 6).disc(20, 62, 5).disc(-25, 74, 4).disc(-25, 62, 4);
    sketch.rays([0, 69], 8, [[4, 4], [8, 3]]).ink(aether(0.7)).disc(0, 69, 6).line(&[[4, 92, 3], [9, 92, 3]]);
}

pub fn clockwork_horse(sketch: &mut FigureDrawing) {
    sketch.ink(RED).line(&[[16, 68, 7], [22, 86, 9], [32, 96, 6]]).line(&[[-34, 60, 4], [-46, 58, 7], [-50, 32, 2]]);
    sketch.ink(BLACK).line(&[[-24, 53, 26], [-4, 51, 20], [18, 54, 27], [28, 76, 15], [33, 88, 12], [48, 75, 7]]);
    sketch.line(&[[32, 92, 4], [31, 101, 1]]).line(&[[22, 48, 10], [42, 46, 6], [42, 28, 4], [46, 25, 6]]);
    sketch.line(&[[17, 46, 10], [19, 24, 5], [18, 5, 4], [21, 2, 6]]).line(&[
        [-27, 48, 15],
        [-37, 26, 5],
        [-38, 5, 4],
        [-35, 2, 6],
    ]);
    sketch.line(&[[-20, 46, 13], [-22, 26, 5], [-13, 5, 4], [-10, 2, 6]]);
    gear(sketch, [-23, 53], 10);
    gear(sketch, [17, 54], 10);
    sketch.ink(GOLD).line(&[[-8, 52, 2], [3, 52, 2]]).ink(aether(0.7)).disc(37, 87, 4);
}

pub fn temple(sketch: &mut FigureDrawing) {
    sketch.ink(RED).block([-44, 9], [44, 56]).ink(BLACK).block([-62, 0], [62, 4]).incised().block([-57, 5], [57, 9]);
    for column in [-48, -30, -12, 12, 30, 48] {
        sketch.ink(BLACK).block([column - 5, 9], [column + 5, 54]).block([column - 7, 51], [column + 7, 56]);
        sketch.ink(WHITE).fill(&[[column - 4, 10], [column + 4, 10], [column + 3, 51], [column - 3, 51]]);
    }
    sketch.ink(BLACK).incised().block([-56, 56], [56, 66]).incised().fill(&[[-62, 67], [62, 67], [0, 89]]);
    for triglyph in -5..=5 {
        sketch.ink(WHITE).block([triglyph * 10 - 2, 59], [triglyph * 10 + 2, 64]);
    }
    sketch.ink(RED).incised().fill(&[[-42, 70], [42, 70], [0, 85]]).ink(GOLD).disc(0, 76, 8);
}

pub fn olive_tree(sketch: &mut FigureDrawing) {
    sketch.ink(BLACK).line(&[[0, 0, 11], [3, 20, 6], [-2, 42, 5]]);
    for [x, y] in [[-16, 58], [-9, 82], [12, 88], [17, 62], [2, 68]] {
        sketch.line(&[[-1, 40, 4], [x, y, 2]]).rays([x, y], 7, [[4, 1], [10, 4]]);
    }
}

pub fn ship(sketch: &mut FigureDrawing) {
    sketch
        .ink(BLACK)
        .line(&[[0, 14, 3], [0, 88, 2]])
        .line(&[[0, 86, 1], [52, 28, 1]])
        .line(&[[0, 86, 1], [-52, 26, 1]]);
    sketch.fill(&[[-29, 80], [29, 80], [35, 60], [31, 39], [0, 43], [-27, 39], [-24, 60]]);
    sketch.ink(WHITE).fill(&[[-27, 78], [28, 78], [33, 60], [30, 41], [0, 45], [-25, 41], [-22, 60]]);
    for stripe in [-14, 2, 18] {
        sketch.ink(RED).line(&[[stripe - 2, 76, 5], [stripe + 2, 61, 5], [stripe, 47, 5]]);
    }
    sketch.ink(BLACK).line(&[[-33, 80, 3], [33, 80, 3]]).fill(&[
        [-54, 22],
        [48, 20],
        [55, 36],
        [56, 12],
        [70, 6],
        [-38, 4],
    ]);
    sketch.line(&[[-44, 12, 12], [-58, 26, 7], [-60, 40, 4], [-52, 46, 3]]);
    for rower in [-34, -21, -8, 8, 21, 34] {
        sketch.ink(BLACK).line(&[[rower, 20, 7], [rower + 2, 26, 5]]).disc(rower + 3, 32, 6);
        sketch.ink(WHITE).line(&[[rower + 3, 17, 1], [rower - 9, -4, 2]]);
    }
    sketch.disc(48, 13, 6).ink(BLACK).disc(49, 13, 3);
}

pub fn gull(sketch: &mut FigureDrawing) {
    sketch.ink(BLACK).line(&[[-11, 2, 1], [-5, 5, 2], [0, 0, 3], [5, 6, 2], [11, 5, 1]]);
}

pub fn dolphin(sketch: &mut FigureDrawing) {
    sketch.ink(BLACK).line(&[[-24, -6, 2], [-14, 5, 7], [0, 9, 12], [13, 5, 10], [22, -2, 2]]);
    sketch.fill(&[[-5, 13], [-7, 22], [5, 13]]).fill(&[[-23, -4], [-33, -7], [-25, -8], [-22, -15]]);
    sketch.fill(&[[3, 4], [0, -5], [9, 2]]).ink(WHITE).disc(14, 5, 2).line(&[[-12, 3, 1], [0, 5, 2], [9, 2, 1]]);
}

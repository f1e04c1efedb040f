//! Models: lists of shapes, each with its material.

use std::sync::Arc;

use super::material::Material;
use super::shape::Shape;
use super::space::{Place, Posable, Pose, v};

#[derive(Clone)]
pub struct Part {
    pub shape: Shape,
    skin: Arc<dyn Fn(Place) -> Material + Send + Sync>,
    /// Where the part has been moved since it was painted.
    pose: Pose,
    /// Parts with the same number stay together when the model is wrecked.
    piece: usize,
    pub is_head: bool,
}

impl Part {
    /// The material at a point, and that point as it lay when it was painted.
    pub fn surface(&self, at: Place) -> (Material, Place) {
        let at = self.pose.undo(at);
        ((self.skin)(at), at)
    }
}

#[derive(Clone, Default)]
pub struct Model {
    pub parts: Vec<Part>,
    /// Where each extra light is, and how far it reaches.
    pub(super) lamps: Vec<(Place, f32)>,
}

impl Posable for Model {
    fn posed(self, pose: &Pose) -> Self {
        let moved = |part: Part| Part { shape: part.shape.posed(pose), pose: part.pose.posed(pose), ..part };
        Self {
            parts: self.parts.into_iter().map(moved).collect(),
            lamps: self.lamps.into_iter().map(|(at, reach)| (pose.apply(at), reach * pose.scale)).collect(),
        }
    }
}

impl Model {
    pub fn of(shape: Shape, material: Material) -> Self {
        Self::default().with(shape, material)
    }

    pub fn all(count: usize, each: impl Fn(usize) -> Self) -> Self {
        (0..count).map(each).fold(Self::default(), Self::and)
    }

    pub fn with(self, shape: Shape, material: Material) -> Self {
        self.painted(shape, move |_| material)
    }

    pub fn painted(mut self, shape: Shape, skin: impl Fn(Place) -> Material + Send + Sync + 'static) -> Self {
        self.parts.push(Part { shape, skin: Arc::new(skin), pose: Pose::REST, piece: 0, is_head: false });
        self
    }

    pub fn lit(mut self, from: Place, reach: f32) -> Self {
        self.lamps.push((from, reach));
        self
    }

    pub fn and(mut self, other: Self) -> Self {
        self.parts.extend(other.parts);
        self.lamps.extend(other.lamps);
        self
    }

    pub fn and_if(self, is_wanted: bool, other: Self) -> Self {
        if is_wanted { self.and(other) } else { self }
    }

    /// Adds something that comes off in a wreck.
    pub fn loosely(self, mut other: Self) -> Self {
        let first = self.piece_count().max(1);
        other.parts.iter_mut().for_each(|part| part.piece += first);
        self.and(other)
    }

    /// Adds the piece that lands in front of a wreck, to show whose it was.
    pub fn headed(self, mut head: Self) -> Self {
        head.parts.iter_mut().for_each(|part| part.is_head = true);
        self.loosely(head)
    }

    /// With its mirror image.
    pub fn paired(self) -> Self {
        self.clone().and(self.mirrored())
    }

    /// Repeated round the upright axis.
    pub fn around(self, count: usize) -> Self {
        Self::all(count, |copy| self.clone().yawed(360.0 * copy as f32 / count as f32))
    }

    pub fn reskinned(mut self, change: impl Fn(Material) -> Material + Copy + Send + Sync + 'static) -> Self {
        for part in &mut self.parts {
            let skin = part.skin.clone();
            part.skin = Arc::new(move |at| change(skin(at)));
        }
        self
    }

    pub fn stretched(self, by: Place) -> Self {
        let stretch = |model: Self, part: Part| {
            model.painted(part.shape.clone().stretched(by), move |at| {
                part.surface(v(at.x / by.x, at.y / by.y, at.z / by.z)).0
            })
        };
        self.parts.into_iter().fold(Self::default(), stretch)
    }

    fn piece_count(&self) -> usize {
        self.parts.iter().map(|part| part.piece + 1).max().unwrap_or(0)
    }

    pub fn pieces(&self) -> Vec<Self> {
        let parts = |piece: usize| self.parts.iter().filter(|part| part.piece == piece).cloned().collect();
        (0..self.piece_count())
            .map(|piece| Self { parts: parts(piece), lamps: Vec::new() })
            .filter(|piece| !piece.parts.is_empty())
            .collect()
    }
}

//! Models: lists of shapes, each with its material.

use std::sync::Arc;

use super::material::Material;
use super::shape::Shape;
use super::space::{Transform, Transformable, Vec3, v};

#[derive(Clone)]
pub struct ModelPart {
    pub shape: Shape,
    skin: Arc<dyn Fn(Vec3) -> Material + Send + Sync>,
    /// The transform that has been applied to the part since it was given its material.
    transform: Transform,
    /// Parts with the same number stay together when the model is wrecked.
    piece: usize,
    pub is_head: bool,
}

impl ModelPart {
    /// Returns the material at a point, and that point's position before the part was transformed.
    pub fn surface(&self, at: Vec3) -> (Material, Vec3) {
        let at = self.transform.undo(at);
        ((self.skin)(at), at)
    }
}

#[derive(Clone, Default)]
pub struct Model {
    pub parts: Vec<ModelPart>,
    /// The position and range of each extra light.
    pub(super) lamps: Vec<(Vec3, f32)>,
}

impl Transformable for Model {
    fn transformed(self, transform: &Transform) -> Self {
        let moved = |part: ModelPart| ModelPart {
            shape: part.shape.transformed(transform),
            transform: part.transform.transformed(transform),
            ..part
        };
        Self {
            parts: self.parts.into_iter().map(moved).collect(),
            lamps: self.lamps.into_iter().map(|(at, reach)| (transform.apply(at), reach * transform.scale)).collect(),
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

    pub fn painted(mut self, shape: Shape, skin: impl Fn(Vec3) -> Material + Send + Sync + 'static) -> Self {
        self.parts.push(ModelPart {
            shape,
            skin: Arc::new(skin),
            transform: Transform::IDENTITY,
            piece: 0,
            is_head: false,
        });
        self
    }

    pub fn lit(mut self, from: Vec3, reach: f32) -> Self {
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

    /// Adds `other` as a separate piece, which comes off when the model is wrecked.
    pub fn and_detachable(self, mut other: Self) -> Self {
        let first = self.piece_count().max(1);
        other.parts.iter_mut().for_each(|part| part.piece += first);
        self.and(other)
    }

    /// Adds the head: the piece that lands in front of the wreck and shows which enemy it was.
    pub fn and_head(self, mut head: Self) -> Self {
        head.parts.iter_mut().for_each(|part| part.is_head = true);
        self.and_detachable(head)
    }

    /// Returns the model together with its mirror image.
    pub fn paired(self) -> Self {
        self.clone().and(self.mirrored())
    }

    /// Returns `count` copies of the model, evenly spaced round the vertical axis.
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

    pub fn stretched(self, by: Vec3) -> Self {
        let stretch = |model: Self, part: ModelPart| {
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

//! Models: lists of shapes, each with its material.

use std::sync::Arc;

use super::material::Material;
use super::shape::Shape;
use super::space::{Transform, Transformable, Vec3, v};

#[derive(Clone)]
pub struct ModelPart {
    pub shape: Shape,
    material_at: Arc<dyn Fn(Vec3) -> Material + Send + Sync>,
    /// The transform that has been applied to the part since it was given its material.
    transform: Transform,
    /// Parts with the same number stay together when the model is wrecked.
    piece: usize,
    pub is_head: bool,
}

impl ModelPart {
    /// Returns the material at a point.
    pub fn material(&self, at: Vec3) -> Material {
        (self.material_at)(self.local_point(at))
    }

    /// Returns the position that a point had before the part was transformed.
    pub fn local_point(&self, at: Vec3) -> Vec3 {
        self.transform.apply_inverse(at)
    }
}

/// An extra light that shines on a model.
#[derive(Clone)]
pub(super) struct PointLight {
    pub position: Vec3,
    pub range: f32,
}

#[derive(Clone, Default)]
pub struct Model {
    pub parts: Vec<ModelPart>,
    pub(super) lights: Vec<PointLight>,
}

impl Transformable for Model {
    fn transformed(self, transform: &Transform) -> Self {
        let moved = |part: ModelPart| ModelPart {
            shape: part.shape.transformed(transform),
            transform: part.transform.transformed(transform),
            ..part
        };
        let moved_light = |light: PointLight| PointLight {
            position: transform.apply(light.position),
            range: light.range * transform.scale,
        };
        Self {
            parts: self.parts.into_iter().map(moved).collect(),
            lights: self.lights.into_iter().map(moved_light).collect(),
        }
    }
}

impl Model {
    pub fn of(shape: Shape, material: Material) -> Self {
        Self::default().with(shape, material)
    }

    /// Joins `count` models into one. `each` makes a model from its index.
    pub fn from_fn(count: usize, each: impl Fn(usize) -> Self) -> Self {
        (0..count).map(each).fold(Self::default(), Self::and)
    }

    /// Adds a shape that has one material.
    pub fn with(self, shape: Shape, material: Material) -> Self {
        self.painted(shape, move |_| material)
    }

    /// Adds a shape whose material changes from point to point.
    pub fn painted(mut self, shape: Shape, material_at: impl Fn(Vec3) -> Material + Send + Sync + 'static) -> Self {
        self.parts.push(ModelPart {
            shape,
            material_at: Arc::new(material_at),
            transform: Transform::IDENTITY,
            piece: 0,
            is_head: false,
        });
        self
    }

    pub fn with_light(mut self, position: Vec3, range: f32) -> Self {
        self.lights.push(PointLight { position, range });
        self
    }

    /// Adds all the parts and lights of another model.
    pub fn and(mut self, other: Self) -> Self {
        self.parts.extend(other.parts);
        self.lights.extend(other.lights);
        self
    }

    pub fn and_if(self, is_wanted: bool, other: Self) -> Self {
        if is_wanted { self.and(other) } else { self }
    }

    /// Adds `other` as a separate piece, which comes off when the model is wrecked.
    pub fn and_detachable(self, mut other: Self) -> Self {
        let first = self.piece_count().max(1);
        for part in &mut other.parts {
            part.piece += first;
        }
        self.and(other)
    }

    /// Adds the head: the piece that lands in front of the wreck and shows which enemy it was.
    pub fn and_head(self, mut head: Self) -> Self {
        for part in &mut head.parts {
            part.is_head = true;
        }
        self.and_detachable(head)
    }

    /// Returns the model together with its mirror image.
    pub fn with_mirror_copy(self) -> Self {
        self.clone().and(self.mirrored())
    }

    /// Returns `count` copies of the model, evenly spaced round the vertical axis.
    pub fn radial_copies(self, count: usize) -> Self {
        Self::from_fn(count, |copy| self.clone().yawed(360.0 * copy as f32 / count as f32))
    }

    pub fn map_materials(mut self, change: impl Fn(Material) -> Material + Copy + Send + Sync + 'static) -> Self {
        for part in &mut self.parts {
            let material_at = part.material_at.clone();
            part.material_at = Arc::new(move |at| change(material_at(at)));
        }
        self
    }

    pub fn stretched(self, by: Vec3) -> Self {
        let mut model = Self::default();
        for part in self.parts {
            let shape = part.shape.clone().stretched(by);
            model = model.painted(shape, move |at| part.material(v(at.x / by.x, at.y / by.y, at.z / by.z)));
        }
        model
    }

    fn piece_count(&self) -> usize {
        self.parts.iter().map(|part| part.piece + 1).max().unwrap_or(0)
    }

    pub fn pieces(&self) -> Vec<Self> {
        let parts = |piece: usize| self.parts.iter().filter(|part| part.piece == piece).cloned().collect();
        (0..self.piece_count())
            .map(|piece| Self { parts: parts(piece), lights: Vec::new() })
            .filter(|piece| !piece.parts.is_empty())
            .collect()
    }
}

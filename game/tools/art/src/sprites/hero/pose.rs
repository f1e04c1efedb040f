//! The hero's poses. He faces the viewer, so his left side is at positive x.

use super::equipment::{FRONT_GRIP, REAR_GRIP};
use crate::sprites::sculpture::*;

#[derive(Clone, Copy)]
pub struct FootPose {
    pub ankle: Vec3,
    /// How far the toes point down, in degrees.
    pub pitch: f32,
}

impl FootPose {
    fn mirrored(self) -> Self {
        Self { ankle: self.ankle.mirrored(), ..self }
    }
}

pub struct HeroPose {
    /// Places the torso, whose origin is between the hips.
    pub torso: Transform,
    pub head_yaw: f32,
    pub left_hand: Vec3,
    pub right_hand: Vec3,
    pub left_foot: FootPose,
    pub right_foot: FootPose,
    /// The direction in which the knees bend.
    pub knee_direction: Vec3,
    pub crossbow: Transform,
    /// How far the cloak swings to the hero's left, in degrees.
    pub cloak_swing: f32,
    /// How far the cloak lifts from his back, in degrees.
    pub cloak_lift: f32,
    pub is_firing: bool,
    /// The camera's angle above the horizontal.
    pub tilt: f32,
}

impl HeroPose {
    /// Returns an upright pose with both hands on the crossbow.
    fn holding_crossbow(torso: Transform, crossbow: Transform) -> Self {
        Self {
            torso,
            head_yaw: 0.0,
            left_hand: FRONT_GRIP.transformed(&crossbow),
            right_hand: REAR_GRIP.transformed(&crossbow),
            left_foot: FootPose { ankle: v(5.5, 3, 2.5), pitch: 0.0 },
            right_foot: FootPose { ankle: v(-5.5, 3, -2.5), pitch: 0.0 },
            knee_direction: FRONT,
            crossbow,
            cloak_swing: 0.0,
            cloak_lift: 0.0,
            is_firing: false,
            tilt: 6.0,
        }
    }

    pub fn standing() -> Self {
        let torso = Transform::IDENTITY.at(UP * 34.0);
        Self::holding_crossbow(torso, carried_crossbow(&torso))
    }

    /// Returns one quarter of the walk cycle. The feet are apart in the even quarters, and pass in the odd ones.
    pub fn walking(quarter: usize) -> Self {
        let left_foot_cycle = [
            FootPose { ankle: v(4, 3.6, 11), pitch: -16.0 },
            FootPose { ankle: v(3.6, 3, 0), pitch: 0.0 },
            FootPose { ankle: v(4, 8, -13), pitch: 48.0 },
            FootPose { ankle: v(4.4, 13.5, -5), pitch: 58.0 },
        ];
        let stride = [1.0, 0.0, -1.0, 0.0][quarter];
        let weight_shift = [0.0, 1.0, 0.0, -1.0][quarter];
        let hip_height = [32.4, 34.0][quarter % 2];
        let torso = Transform::IDENTITY.pitched(6.0).yawed(stride * 6.0).at(v(weight_shift * 0.9, hip_height, 0));
        Self {
            head_yaw: stride * -6.0,
            left_foot: left_foot_cycle[quarter],
            right_foot: left_foot_cycle[(quarter + 2) % 4].mirrored(),
            cloak_swing: stride * -5.0 + weight_shift * 2.0,
            cloak_lift: [9.0, 4.0][quarter % 2],
            ..Self::holding_crossbow(torso, carried_crossbow(&torso))
        }
    }

    pub fn firing() -> Self {
        let torso = Transform::IDENTITY.pitched(-3.0).yawed(-16.0).at(v(0, 32.8, -2));
        let crossbow = Transform::IDENTITY.pitched(-9.0).at(v(-8, 52, 4));
        Self {
            head_yaw: 16.0,
            left_foot: FootPose { ankle: v(6.5, 3, 6), pitch: 0.0 },
            right_foot: FootPose { ankle: v(-7, 3, -8), pitch: 0.0 },
            cloak_swing: 4.0,
            cloak_lift: 8.0,
            is_firing: true,
            ..Self::holding_crossbow(torso, crossbow)
        }
    }

    /// Returns the pose in which he lies on his back, with one knee drawn up and the crossbow beside him.
    pub fn dead() -> Self {
        Self {
            torso: Transform::IDENTITY.pitched(-90.0).at(v(0, 5.5, 3.2)),
            head_yaw: 45.0,
            left_hand: v(19, 2, -18),
            right_hand: v(-17, 2, 0),
            left_foot: FootPose { ankle: v(6, 3, 21), pitch: 0.0 },
            right_foot: FootPose { ankle: v(-7, 3.5, 26), pitch: -75.0 },
            knee_direction: v(-0.3, 1, 0),
            crossbow: Transform::IDENTITY.yawed(160.0).at(v(-12, 2, 12)),
            cloak_swing: 20.0,
            cloak_lift: -14.0,
            is_firing: false,
            tilt: 22.0,
        }
    }
}

/// Places the crossbow in front of the right side of the chest.
fn carried_crossbow(torso: &Transform) -> Transform {
    Transform::IDENTITY.pitched(-13.0).at(v(-2.5, 12.5, 7.5)).transformed(torso)
}

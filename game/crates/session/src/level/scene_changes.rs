//! Takes in what plugins have changed in one frame, so that everyone who reads the world sees it.

use std::sync::{Mutex, OnceLock, PoisonError};

use pilaster_api::host::SceneChanges;
use pilaster_api::world::ActorId;
use sim::InterpolatedScene;

use super::ActiveLevel;

/// Ways to find the scene's actors, other than by their index.
#[derive(Default)]
pub struct ActorLists {
    /// Each actor's id and index, sorted by id. The list is made when it is first needed in a frame.
    by_id: OnceLock<Vec<(ActorId, u32)>>,
    /// The memory for `by_id` while that list is not made, so that a steady frame allocates nothing.
    spare: Mutex<Vec<(ActorId, u32)>>,
    /// The indices of the actors whose sprites no plugin has changed. This is in use only while `has_changed_sprites`.
    unchanged: Vec<u32>,
    has_changed_sprites: bool,
}

impl ActorLists {
    /// Call this whenever the scene's actors change.
    pub fn reset(&mut self, scene: &InterpolatedScene) {
        let spare = self.spare.get_mut().unwrap_or_else(PoisonError::into_inner);
        if let Some(used) = self.by_id.take() {
            *spare = used;
        }
        spare.clear();
        spare.reserve(scene.owners.capacity());
        self.has_changed_sprites = false;
    }

    pub fn index_of(&self, id: ActorId, scene: &InterpolatedScene) -> Option<u32> {
        let by_id = self.by_id.get_or_init(|| {
            let mut list = std::mem::take(&mut *self.spare.lock().unwrap_or_else(PoisonError::into_inner));
            list.extend(scene.owners.iter().map(|owner| ActorId(owner.serial)).zip(0..));
            list.sort_unstable();
            list
        });
        let place = by_id.binary_search_by_key(&id, |&(id, _)| id).ok()?;
        Some(by_id[place].1)
    }

    /// The index of the actor that has the world's sprite of this number.
    #[inline]
    pub fn owner_of_sprite(&self, number: u32) -> Option<u32> {
        if self.has_changed_sprites { self.unchanged.get(number as usize).copied() } else { Some(number) }
    }

    fn leave_out_sprites(&mut self, sorted_ids: &[ActorId], scene: &InterpolatedScene) {
        self.has_changed_sprites = !sorted_ids.is_empty();
        if !self.has_changed_sprites {
            return;
        }
        self.unchanged.clear();
        for (owner, index) in scene.owners.iter().zip(0..) {
            if sorted_ids.binary_search(&ActorId(owner.serial)).is_err() {
                self.unchanged.push(index);
            }
        }
    }
}

impl ActiveLevel {
    /// Call this once after [`update_scene`](Self::update_scene). That undoes the changes, but for the lasting decals
    /// and the hidden parts of the HUD.
    pub fn apply_changes(&mut self, changes: &SceneChanges) {
        self.hidden_hud_parts = changes.hidden_hud_parts;
        self.actor_lists.leave_out_sprites(&changes.restyled_actors, &self.scene);
        self.effects.apply_changes(&self.sim, &self.art, changes);
    }
}

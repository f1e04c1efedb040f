//! The simulation's revisions. This file lists every difference between them.
//!
//! A demo holds only commands, so it must always be played by the revision that recorded it. Most new or corrected
//! behaviour needs no revision: it is added as a rule, which an older demo does not contain.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Revision(u32);

impl Revision {
    pub const FIRST: Self = Self(1);
    pub const LATEST: Self = Self(2);

    /// Gives `None` for a number that this build does not know.
    pub fn from_number(number: u32) -> Option<Self> {
        (Self::FIRST.0..=Self::LATEST.0).contains(&number).then_some(Self(number))
    }

    pub fn number(self) -> u32 {
        self.0
    }

    /// From revision 2, a body that has ended up inside or among solid things can walk out. See `unwedging.rs`.
    pub(crate) fn frees_wedged_bodies(self) -> bool {
        self.0 >= 2
    }

    /// From revision 2, an action that is on only one side of a line has that side as its front.
    pub(crate) fn lone_side_is_front(self) -> bool {
        self.0 >= 2
    }

    /// From revision 2, a projectile finds its new sector even if its step begins or ends exactly on a line.
    pub(crate) fn projectiles_leave_lines(self) -> bool {
        self.0 >= 2
    }

    /// From revision 2, a thing that hangs still hangs after it has been summoned or teleported.
    pub(crate) fn placed_things_hang(self) -> bool {
        self.0 >= 2
    }

    /// From revision 2, lines can block only players or only land monsters, things can be friendly, and self-referencing
    /// sectors are where the map's nodes put them. See `Map::revert_to_first_revision`.
    pub(crate) fn reads_maps_in_full(self) -> bool {
        self.0 >= 2
    }

    /// From revision 2, "use" goes on through a line that passes it even after that line has worked.
    pub(crate) fn passes_use_after_success(self) -> bool {
        self.0 >= 2
    }

    /// From revision 2, a plane that moves down by the shortest texture sinks. Before, it could only rise.
    pub(crate) fn textures_lower_planes(self) -> bool {
        self.0 >= 2
    }

    /// From revision 2, a voodoo doll collects pickups, opens locks with the player's keys, and needs no health to cross
    /// lines.
    pub(crate) fn dolls_act_for_player(self) -> bool {
        self.0 >= 2
    }

    /// From revision 2, monsters take no notice of the things that are deep in a heap. See `actor_grid.rs`.
    pub(crate) fn buries_heaps(self) -> bool {
        self.0 >= 2
    }

    /// From revision 2, a step that begins in line with a line that it cannot touch does not look up its sector again.
    pub(crate) fn ignores_distant_lines(self) -> bool {
        self.0 >= 2
    }

    /// From revision 2, the distant monsters of a large crowd take several steps at once. See `strides.rs`.
    pub(crate) fn crowds_stride(self) -> bool {
        self.0 >= 2
    }

    /// From revision 2, a turn can have far more steps, and all the turns of a tick share a limit. See `work_limit.rs`.
    pub(crate) fn limits_work(self) -> bool {
        self.0 >= 2
    }

    /// From revision 2, a thing that is thrown upwards stops at the ceiling.
    pub(crate) fn things_hit_ceilings(self) -> bool {
        self.0 >= 2
    }

    /// From revision 2, a map's own things do not count towards the limit on spawned things.
    pub(crate) fn spawn_limit_excludes_map(self) -> bool {
        self.0 >= 2
    }
}

impl Default for Revision {
    fn default() -> Self {
        Self::LATEST
    }
}

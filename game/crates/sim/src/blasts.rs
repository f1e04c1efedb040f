//! Splash damage, which hurts everything around an explosion.

use world::rules::ActorFlags;
use world::{Bounds, Point};

use crate::actor::ActorSlot;
use crate::actor_grid::{FINE_CELL_SIZE, Search};
use crate::damage::DamageInfo;
use crate::event::WorldPosition;
use crate::{Sim, SimEvent};

#[derive(Clone, Copy)]
pub struct Blast {
    pub damage: i32,
    pub range: f64,
    pub ignores_height: bool,
    /// The thing that explodes is hurt too.
    pub hurts_self: bool,
}

impl Sim {
    /// Applies splash damage, which falls linearly to zero at `range`. Walls block it.
    pub(crate) fn splash(&mut self, inflictor: ActorSlot, place: WorldPosition, blast: Blast) {
        let Blast { damage, range, ignores_height, hurts_self } = blast;
        if !self.spend_work(1 + (range / FINE_CELL_SIZE) as usize) {
            return;
        }
        let at = Point::from_units([place[0], place[1]]);
        let attacker = self.responsible_actor(inflictor);
        self.events.push(SimEvent::Explosion(self.actors[inflictor].kind, self.report_by(attacker, place)));
        let mut nearby = std::mem::take(&mut self.nearby);
        let search = Search::new(self.layers_hit_by(inflictor), Bounds::around(at), range);
        let search = if hurts_self { search } else { search.except(inflictor) };
        self.actors.list_near(search, |victim| self.actors[victim].is_alive(), &mut nearby);
        self.spend_work(nearby.len());
        for victim in nearby.drain(..) {
            let target = &self.actors[victim];
            let rule = &self.rules[self.actors[victim].kind];
            let aside = (self.body_distance(at, target.body.at) - rule.radius).max(0.0);
            let above =
                (target.body.feet - place[2]).max(place[2] - target.body.feet - rule.effective_height()).max(0.0);
            let distance = if ignores_height { aside } else { (aside * aside + above * above).sqrt() };
            let share = 1.0 - distance / range;
            if share > 0.0
                && target.is_alive()
                && !self.is_immune_to_blast(victim, inflictor)
                && self.sees_from(at, place[2], victim).is_some()
            {
                let damage = (f64::from(damage) * share) as i32;
                let heading = Some(at.angle_to(target.body.at));
                let blast = DamageInfo { damage, attacker: Some(attacker), heading, ..DamageInfo::default() };
                let slope = (self.centre_of(victim)[2] - place[2]) / at.distance(target.body.at).max(1.0);
                self.apply_damage(victim, DamageInfo { origin: Some(place), slope, ..blast });
            }
        }
        self.nearby = nearby;
    }

    fn is_immune_to_blast(&self, victim: ActorSlot, inflictor: ActorSlot) -> bool {
        let [victim, inflictor] = [victim, inflictor].map(|actor| &self.actors[actor]);
        let group = self.rules[victim.kind].groups.blasts;
        (group.is_some() && group == self.rules[inflictor.kind].groups.blasts)
            || (victim.flags.has(ActorFlags::IGNORES_SPLASH) && !inflictor.flags.has(ActorFlags::FORCES_SPLASH))
    }
}

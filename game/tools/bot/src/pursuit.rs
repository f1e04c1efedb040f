//! Sees one errand through, working each door and lift on the way.

use std::collections::BTreeMap;

use sim::{Command, WeaponChoice};
use world::rules::{AttackKind, Response, WeaponId};
use world::{SectorId, TriggerId};

use crate::errands::{self, Site, Task};
use crate::fighting;
use crate::pilot::{Intent, Pilot};
use crate::routes::{self, Gait, Lessons, Passage, Routes};
use crate::walking::Halt;
use crate::ways::Ways;

const MOST_LEGS: u32 = 80;
/// After so many kills it stops to think again, since it may want supplies.
const SKIRMISH: u32 = 3;
/// Of one switch for one sector, in one errand.
const MOST_OPENINGS: u32 = 4;
/// In ticks.
const WORK_TIME: u32 = 40;
const LONGEST_ORDEAL: u32 = 1500;

/// The next stretch: to the errand itself, or to a switch for a sector that is in the way.
struct Leg {
    task: Task,
    site: Site,
    route: Vec<(usize, Gait)>,
    opens: Option<(TriggerId, SectorId)>,
}

fn first_leg(ways: &Ways<'_>, routes: &Routes, mut task: Task) -> Result<Leg, Option<Passage>> {
    let (ground, mut opens, mut before) = (ways.ground, None, u32::MAX);
    loop {
        let site = *routes.sites.get(&task).ok_or(None)?;
        let route = routes.to(&site);
        let is_shut = |[(from, _), (to, gait)]: &&[(usize, Gait); 2]| match gait {
            Gait::Walk => ways.drop(*from, *to).is_none(),
            Gait::Leap(angle) => ways.leap(*from, angle.direction()).is_none(),
            Gait::Teleport(pad) => ground.at(*pad).is_some_and(|pad| ways.drop(*from, pad).is_none()),
        };
        let Some(&[(from, _), (to, gait)]) = route.array_windows().find(is_shut) else {
            return Ok(Leg { task, site, route, opens });
        };
        let into = if let Gait::Teleport(pad) = gait { ground.at(pad).unwrap_or(to) } else { to };
        before = before.min(if site.onto == Some(to) { site.cost } else { routes.costs[to] });
        let sectors =
            ground.sectors(into).iter().chain(ground.sectors(from)).filter(|&&sector| !ways.sim.is_moving(sector));
        let openers = sectors
            .flat_map(|sector| routes.openers.get(sector).into_iter().flatten().map(|&trigger| (trigger, *sector)));
        let rank = |(trigger, sector): (TriggerId, SectorId)| {
            let site = routes.sites.get(&Task::Work(trigger)).filter(|site| site.cost < before)?;
            let Response::Move(movement) = ways.sim.live_action(trigger)?.response else { return None };
            let mut opened = ways.clone();
            opened.allow(sector, movement.plane, ways.sim.goal(sector, &movement));
            Some((
                opened.drop(from, into).is_none(),
                site.mark.distance(ground.middle(from)) as u32,
                site.cost,
                trigger,
                sector,
            ))
        };
        let (.., cost, trigger, sector) =
            openers.filter_map(rank).min().ok_or(Some(Passage::new(ground, from, into)))?;
        (task, opens, before) = (Task::Work(trigger), Some((trigger, sector)), cost);
    }
}

impl Pilot<'_> {
    /// Whether it was done. If not, `lessons` may have something more in them.
    pub fn pursue(&mut self, task: Task, mut known: Option<Routes>, lessons: &mut Lessons, haste: f64) -> bool {
        let mut openings = BTreeMap::<(TriggerId, SectorId), u32>::new();
        let kills = self.sim.tally().kills[0];
        for _ in 0..MOST_LEGS {
            self.has_paused = self.sim.tally().kills[0] >= kills + SKIRMISH && self.sim.avatar().is_alive();
            if self.has_paused {
                return true;
            }
            if self.is_over() || errands::is_done(self.sim, task) {
                return self.sim.avatar().is_alive();
            }
            let ways = Ways::as_they_will_be(self.sim, self.ground);
            let Some(routes) = known.take().or_else(|| routes::find(ways.clone(), lessons, Some(task))) else {
                return false;
            };
            let leg = match first_leg(&ways, &routes, task) {
                Ok(leg) => leg,
                Err(_) if self.let_things_settle() => continue,
                Err(passage) => {
                    passage.into_iter().for_each(|passage| *lessons.slips.entry(passage).or_default() += 3);
                    lessons.useless.extend(openings.into_keys().next_back().filter(|_| passage.is_none()));
                    return false;
                }
            };
            match self.follow(&leg.route, haste) {
                _ if self.is_over() => return self.sim.avatar().is_alive(),
                Ok(()) => self.work(leg.task, leg.site),
                Err(Halt::Astray) => {
                    self.come_to_rest();
                    continue;
                }
                Err(Halt::Slipped(passage)) => {
                    log::debug!("slipped at {}, {} up", self.at(), self.sim.avatar().feet());
                    *lessons.slips.entry(passage).or_default() += 1;
                    return false;
                }
            }
            match (leg.opens, task) {
                (Some(opening), _) => {
                    let count = openings.entry(opening).or_default();
                    *count += 1;
                    if *count > MOST_OPENINGS {
                        lessons.useless.insert(opening);
                        return false;
                    }
                }
                (None, Task::Hunt(_)) => {}
                (None, _) => return self.sim.avatar().is_alive(),
            }
        }
        false
    }

    pub fn come_to_rest(&mut self) {
        for _ in 0..60 {
            self.act(Intent { facing: self.sim.avatar().angle, ..Intent::default() });
            if self.sim.avatar().velocity()[2] == 0.0 {
                break;
            }
        }
    }

    /// Waits a little, if anything is moving that will stop, or is about to set something off.
    pub fn let_things_settle(&mut self) -> bool {
        let will_stop = |mover: &sim::Mover| matches!(self.sim.rules()[mover.action].response, Response::Move(movement) if !movement.repeats);
        let is_dying =
            |actor: &sim::Actor| actor.has_trigger() && !actor.is_alive() && self.sim.rules()[actor.kind].health > 0;
        let (is_stirring, place) =
            (self.sim.movers().iter().any(will_stop) || self.sim.actors().any(is_dying), self.at());
        for _ in 0..if is_stirring { 70 } else { 0 } {
            if !self.fight(None) {
                self.act(self.settling_at(place));
            }
        }
        is_stirring && !self.is_over()
    }

    fn work(&mut self, task: Task, Site { square, onto, mark, slope, .. }: Site) {
        let (place, stride) = (self.ground.middle(square), self.towards(mark, 4.0));
        let triggers = if let Task::Work(trigger) = task {
            self.sim.live_action(trigger).map(|action| action.triggers)
        } else {
            None
        };
        match task {
            Task::Work(_) if onto.is_some() => {
                let beyond = mark.moved(place.bearing(mark).direction(), 3.0);
                (0..8).take_while(|_| self.approach(beyond)).count();
            }
            Task::Work(_) if triggers.is_some_and(|ways| ways.on_use) => {
                self.take_aim(place, mark, 0.0, None);
                self.act(Intent { operate: true, ..self.towards(mark, 0.0) });
                self.act(self.towards(mark, 0.0));
            }
            Task::Work(_) => {
                for _ in 0..WORK_TIME {
                    let weapon = self.gun().filter(|&gun| self.sim.player().hand.wanted != Some(gun));
                    self.take_aim(place, mark, slope, weapon.map(|gun| WeaponChoice::Slot(self.sim.rules()[gun].slot)));
                    self.act(Intent { fire: true, slope, ..self.towards(mark, 0.0) });
                }
            }
            Task::Fetch(_) => {
                for _ in 0..WORK_TIME {
                    if !errands::is_done(self.sim, task) {
                        self.act(Intent { velocity: stride.velocity.map(|part| part / 2.0), ..stride });
                    }
                }
            }
            Task::Hunt(serial) => {
                for _ in 0..4 * WORK_TIME {
                    let quarry = self.sim.actors().find(|actor| actor.serial == serial && actor.is_alive()).copied();
                    if !quarry
                        .is_some_and(|quarry| fighting::is_in_sight(self.sim, &quarry) && self.attack(&quarry, None))
                    {
                        self.act(self.settling_at(place));
                    }
                }
            }
            Task::Endure(_) => (0..LONGEST_ORDEAL).for_each(|_| self.press(Command::default())),
        }
    }

    /// Whether it is still on the way.
    fn approach(&mut self, place: world::Point) -> bool {
        self.act(self.towards(place, (self.at().distance(place) / 2.0).min(4.0)));
        self.at().distance(place) > 2.0
    }

    fn take_aim(&mut self, place: world::Point, mark: world::Point, slope: f64, mut weapon: Option<WeaponChoice>) {
        for _ in 0..WORK_TIME {
            let facing = self.at().bearing(mark);
            if (facing - self.sim.avatar().angle).signed_degrees().abs() < 1.0
                && self.at().distance(place) < 6.0
                && weapon.is_none()
            {
                return;
            }
            self.act(Intent { facing, slope, weapon: weapon.take(), ..self.settling_at(place) });
        }
    }

    /// The loaded one whose shots land at once, and stray least.
    fn gun(&self) -> Option<WeaponId> {
        let rules = self.sim.rules();
        let loaded = self.sim.player().inventory.loaded(rules);
        let attacks = loaded.filter_map(|weapon| Some((fighting::first_attack(rules, rules[weapon].fire)?, weapon)));
        attacks
            .filter(|(attack, _)| matches!(attack.kind, AttackKind::Hitscan))
            .min_by_key(|(attack, _)| attack.spread[0] as u32)
            .map(|(_, weapon)| weapon)
    }
}

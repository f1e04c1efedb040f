//! Carries out one task, operating each door and lift on the way.

use std::collections::BTreeMap;

use sim::{Command, WeaponChoice};
use world::rules::{ActionBehaviour, AttackKind, WeaponId};
use world::{SectorId, TriggerId};

use crate::combat;
use crate::pilot::{Intent, Pilot};
use crate::routes::{self, FailureLog, MoveKind, Passage, RouteStep, Routes};
use crate::tasks::{self, Task, TaskSite};
use crate::traversal::Traversal;
use crate::walking::WalkError;

const MAX_LEGS: u32 = 80;
/// After this many kills the bot stops to plan again, because it may need supplies.
const KILLS_BEFORE_REPLAN: u32 = 3;
/// The most times that one switch is used to open one sector during one task.
const MAX_OPENINGS: u32 = 4;
/// The basic time limit, in ticks, for aiming, shooting or picking up at a task's site.
const WORK_TIME: u32 = 40;
/// The longest time, in ticks, to stand on a floor that ends the map.
const MAX_EXIT_FLOOR_TICKS: u32 = 1500;

/// The next part of a journey: to the task itself, or to the switch for a sector that blocks the way.
struct RouteLeg {
    task: Task,
    site: TaskSite,
    route: Vec<RouteStep>,
    opens: Option<(TriggerId, SectorId)>,
}

fn first_leg(traversal: &Traversal<'_>, routes: &Routes, mut task: Task) -> Result<RouteLeg, Option<Passage>> {
    let nav_grid = traversal.nav_grid;
    let mut opens = None;
    let mut before = u32::MAX;
    loop {
        let site = *routes.sites.get(&task).ok_or(None)?;
        let route = routes.to(&site);
        let is_shut = |[from, to]: &&[RouteStep; 2]| match to.move_kind {
            MoveKind::Walk => traversal.drop_height(from.square, to.square).is_none(),
            MoveKind::Leap(angle) => traversal.leap(from.square, angle.direction()).is_none(),
            MoveKind::Teleport(pad) => {
                nav_grid.at(pad).is_some_and(|pad| traversal.drop_height(from.square, pad).is_none())
            }
        };
        let Some(&[RouteStep { square: from, .. }, RouteStep { square: to, move_kind }]) =
            route.array_windows().find(is_shut)
        else {
            return Ok(RouteLeg { task, site, route, opens });
        };
        let into = if let MoveKind::Teleport(pad) = move_kind { nav_grid.at(pad).unwrap_or(to) } else { to };
        before = before.min(if site.onto == Some(to) { site.cost } else { routes.costs[to] });
        let sectors = nav_grid
            .sectors(into)
            .iter()
            .chain(nav_grid.sectors(from))
            .filter(|&&sector| !traversal.sim.is_moving(sector));
        let openers = sectors
            .flat_map(|sector| routes.openers.get(sector).into_iter().flatten().map(|&trigger| (trigger, *sector)));
        let rank = |(trigger, sector): (TriggerId, SectorId)| {
            let site = routes.sites.get(&Task::Activate(trigger)).filter(|site| site.cost < before)?;
            let ActionBehaviour::Move(movement) = traversal.sim.live_action(trigger)?.behaviour else { return None };
            let mut opened = traversal.clone();
            opened.allow(sector, movement.plane, traversal.sim.movement_goal(sector, &movement));
            Some((
                opened.drop_height(from, into).is_none(),
                site.aim_point.distance(nav_grid.centre(from)) as u32,
                site.cost,
                trigger,
                sector,
            ))
        };
        let (.., cost, trigger, sector) =
            openers.filter_map(rank).min().ok_or(Some(Passage::new(nav_grid, from, into)))?;
        (task, opens, before) = (Task::Activate(trigger), Some((trigger, sector)), cost);
    }
}

impl Pilot<'_> {
    /// Carries out a task. Returns true if the task was done or paused. A failure may add to `failure_log`.
    pub fn run_task(
        &mut self,
        task: Task,
        mut known: Option<Routes>,
        failure_log: &mut FailureLog,
        haste: f64,
    ) -> bool {
        let mut openings = BTreeMap::<(TriggerId, SectorId), u32>::new();
        let kills = self.session.sim().tally().kills.count;
        for _ in 0..MAX_LEGS {
            self.has_paused = self.session.sim().tally().kills.count >= kills + KILLS_BEFORE_REPLAN
                && self.session.sim().player_actor().is_alive();
            if self.has_paused {
                return true;
            }
            if self.is_over() || tasks::is_done(self.session.sim(), task) {
                return self.session.sim().player_actor().is_alive();
            }
            let traversal = Traversal::predicted(self.session.sim(), self.nav_grid);
            let Some(routes) = known.take().or_else(|| routes::find(traversal.clone(), failure_log, Some(task))) else {
                return false;
            };
            let leg = match first_leg(&traversal, &routes, task) {
                Ok(leg) => leg,
                Err(_) if self.wait_for_movers() => continue,
                Err(passage) => {
                    if let Some(passage) = passage {
                        *failure_log.step_failures.entry(passage).or_default() += 3;
                    } else if let Some(opening) = openings.into_keys().next_back() {
                        failure_log.useless_switches.insert(opening);
                    }
                    return false;
                }
            };
            match self.follow(&leg.route, haste) {
                _ if self.is_over() => return self.session.sim().player_actor().is_alive(),
                Ok(()) => self.perform_task(leg.task, leg.site),
                Err(WalkError::OffRoute) => {
                    self.come_to_rest();
                    continue;
                }
                Err(WalkError::StepFailed(passage)) => {
                    log::debug!("slipped at {}, {} up", self.at(), self.session.sim().player_actor().feet());
                    *failure_log.step_failures.entry(passage).or_default() += 1;
                    return false;
                }
            }
            match (leg.opens, task) {
                (Some(opening), _) => {
                    let count = openings.entry(opening).or_default();
                    *count += 1;
                    if *count > MAX_OPENINGS {
                        failure_log.useless_switches.insert(opening);
                        return false;
                    }
                }
                (None, Task::Kill(_)) => {}
                (None, _) => return self.session.sim().player_actor().is_alive(),
            }
        }
        false
    }

    pub fn come_to_rest(&mut self) {
        for _ in 0..60 {
            self.act(Intent { facing: self.session.sim().player_actor().angle, ..Intent::default() });
            if self.session.sim().player_actor().velocity()[2] == 0.0 {
                break;
            }
        }
    }

    /// Waits two seconds if a moving sector will stop, or a dying actor is about to activate a trigger. Returns whether
    /// the bot waited and can still play.
    pub fn wait_for_movers(&mut self) -> bool {
        let will_stop = |mover: &sim::Mover| {
            let behaviour = self.session.sim().rules()[mover.action].behaviour;
            matches!(behaviour, ActionBehaviour::Move(movement) if !movement.repeats)
        };
        let is_dying = |actor: &sim::SimActor| {
            actor.has_trigger() && !actor.is_alive() && self.session.sim().rules()[actor.kind].health > 0
        };
        let is_changing =
            self.session.sim().movers().iter().any(will_stop) || self.session.sim().actors().any(is_dying);
        let place = self.at();
        if !is_changing {
            return false;
        }
        for _ in 0..70 {
            if !self.fight(None) {
                self.act(self.stopping_at(place));
            }
        }
        !self.is_over()
    }

    fn perform_task(&mut self, task: Task, TaskSite { square, onto, aim_point, slope, .. }: TaskSite) {
        let place = self.nav_grid.centre(square);
        let stride = self.towards(aim_point, 4.0);
        let activation = if let Task::Activate(trigger) = task {
            self.session.sim().live_action(trigger).map(|action| action.activation)
        } else {
            None
        };
        match task {
            Task::Activate(_) if onto.is_some() => {
                let beyond = aim_point.moved(place.angle_to(aim_point).direction(), 3.0);
                for _ in 0..8 {
                    if !self.approach(beyond) {
                        break;
                    }
                }
            }
            Task::Activate(_) if activation.is_some_and(|activation| activation.on_use) => {
                self.take_aim(place, aim_point, 0.0, None);
                self.act(Intent { operate: true, ..self.towards(aim_point, 0.0) });
                self.act(self.towards(aim_point, 0.0));
            }
            Task::Activate(_) => {
                for _ in 0..WORK_TIME {
                    let weapon = self.most_accurate_gun().filter(|&most_accurate_gun| {
                        self.session.sim().player().weapon_state.wanted_weapon != Some(most_accurate_gun)
                    });
                    self.take_aim(
                        place,
                        aim_point,
                        slope,
                        weapon.map(|most_accurate_gun| {
                            WeaponChoice::Slot(self.session.sim().rules()[most_accurate_gun].slot)
                        }),
                    );
                    self.act(Intent { fire: true, slope, ..self.towards(aim_point, 0.0) });
                }
            }
            Task::PickUp(_) => {
                for _ in 0..WORK_TIME {
                    if !tasks::is_done(self.session.sim(), task) {
                        self.act(Intent { velocity: stride.velocity.map(|part| part / 2.0), ..stride });
                    }
                }
            }
            Task::Kill(serial) => {
                for _ in 0..4 * WORK_TIME {
                    let victim =
                        self.session.sim().actors().find(|actor| actor.serial == serial && actor.is_alive()).copied();
                    if !victim.is_some_and(|victim| {
                        combat::is_in_sight(self.session.sim(), &victim) && self.attack(&victim, None)
                    }) {
                        self.act(self.stopping_at(place));
                    }
                }
            }
            Task::StandOnExitFloor(_) => {
                for _ in 0..MAX_EXIT_FLOOR_TICKS {
                    self.send_command(Command::default());
                }
            }
        }
    }

    /// Moves towards `place` for one tick. Returns true if the bot has not arrived yet.
    fn approach(&mut self, place: world::Point) -> bool {
        self.act(self.towards(place, (self.at().distance(place) / 2.0).min(4.0)));
        self.at().distance(place) > 2.0
    }

    fn take_aim(&mut self, place: world::Point, aim_point: world::Point, slope: f64, mut weapon: Option<WeaponChoice>) {
        for _ in 0..WORK_TIME {
            let facing = self.at().angle_to(aim_point);
            if (facing - self.session.sim().player_actor().angle).signed_degrees().abs() < 1.0
                && self.at().distance(place) < 6.0
                && weapon.is_none()
            {
                return;
            }
            self.act(Intent { facing, slope, weapon: weapon.take(), ..self.stopping_at(place) });
        }
    }

    /// The loaded hitscan weapon that has the least spread.
    fn most_accurate_gun(&self) -> Option<WeaponId> {
        let rules = self.session.sim().rules();
        let loaded = self.session.sim().player().inventory.loaded_weapons(rules);
        let attacks = loaded.filter_map(|weapon| Some((combat::first_attack(rules, rules[weapon].fire)?, weapon)));
        attacks
            .filter(|(attack, _)| matches!(attack.kind, AttackKind::Hitscan))
            .min_by_key(|(attack, _)| attack.spread[0] as u32)
            .map(|(_, weapon)| weapon)
    }
}

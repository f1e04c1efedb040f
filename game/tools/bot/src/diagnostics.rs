//! Helps to debug a dead end, by logging the keys and triggers that the bot comes near but cannot reach.

use world::Point;

use crate::routes::Routes;
use crate::tasks::Task;
use crate::traversal::Traversal;

const NEAR: f64 = 160.0;

pub fn log(traversal: &Traversal<'_>, routes: &Routes) {
    let sim = traversal.sim;
    let nav_grid = traversal.nav_grid;
    let log_if_near = |what: String, at: Point, height: f64| {
        let reached = nav_grid.within(at, NEAR).filter(|&square| routes.costs[square] < u32::MAX);
        if let Some(square) = reached.min_by_key(|&square| nav_grid.centre(square).distance(at) as u32) {
            let distance = nav_grid.centre(square).distance(at);
            let rise = height - traversal.possible_heights(square).floors[1];
            log::info!("{}: {what} at {at} is {distance:.0} away and {rise} up", sim.map().name);
        }
    };
    for actor in
        sim.actors().filter(|actor| sim.rules()[actor.kind].pickup.as_ref().is_some_and(|pickup| pickup.key.is_some()))
    {
        log_if_near(sim.rules()[actor.kind].name.clone(), actor.at(), actor.feet());
    }
    for (face, side) in sim.map().faces().filter(|(face, _)| !face.is_back()) {
        let usable_trigger =
            traversal.usable_trigger(face).filter(|(trigger, _)| !routes.sites.contains_key(&Task::Activate(*trigger)));
        if let Some((trigger, action)) = usable_trigger
            .filter(|(_, action)| !matches!(action.behaviour, world::rules::ActionBehaviour::Teleport { .. }))
            && (action.activation.on_use || action.activation.on_cross || action.activation.on_shot)
        {
            log_if_near(
                format!("{:?}", sim.map().triggers[trigger.0 as usize]),
                sim.map().edge(face).middle(),
                sim.map()[side.sector].floor,
            );
        }
    }
}

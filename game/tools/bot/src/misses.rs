//! For whoever looks into a dead end: the keys and triggers that the bot comes near, and cannot get at.

use world::Point;

use crate::errands::Task;
use crate::routes::Routes;
use crate::ways::Ways;

const NEAR: f64 = 160.0;

pub fn log(ways: &Ways<'_>, routes: &Routes) {
    let (sim, ground) = (ways.sim, ways.ground);
    let tell = |what: String, at: Point, height: f64| {
        let reached = ground.within(at, NEAR).filter(|&square| routes.costs[square] < u32::MAX);
        if let Some(square) = reached.min_by_key(|&square| ground.middle(square).distance(at) as u32) {
            let (distance, rise) = (ground.middle(square).distance(at), height - ways.room(square).floors[1]);
            log::info!("{}: {what} at {at} is {distance:.0} away and {rise} up", sim.map().name);
        }
    };
    for actor in
        sim.actors().filter(|actor| sim.rules()[actor.kind].gift.as_ref().is_some_and(|gift| gift.key.is_some()))
    {
        tell(sim.rules()[actor.kind].name.clone(), actor.at(), actor.feet());
    }
    for (face, side) in sim.map().faces().filter(|(face, _)| !face.is_back()) {
        let armed = ways.armed(face).filter(|(trigger, _)| !routes.sites.contains_key(&Task::Work(*trigger)));
        if let Some((trigger, action)) =
            armed.filter(|(_, action)| !matches!(action.response, world::rules::Response::Teleport(..)))
            && (action.triggers.on_use || action.triggers.on_cross || action.triggers.on_shot)
        {
            tell(
                format!("{:?}", sim.map().triggers[trigger.0 as usize]),
                sim.map().edge(face).middle(),
                sim.map()[side.sector].floor,
            );
        }
    }
}

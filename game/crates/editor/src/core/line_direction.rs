//! Which way a line faces. Conveyors, forces, control lines and one-way triggers depend on that.

use std::collections::BTreeSet;

use toml::Value;
use world::{Edge, Line, Map};

use super::geometry::covers;
use super::line_walls::LineWalls;
use super::model::{EntryRole, MapModel};

/// The first of a map's lines that lies on `edge`.
pub fn line_on(map: &Map, edge: Edge) -> Option<&Line> {
    map.lines.iter().find(|line| covers(edge, line.edge))
}

/// Tells the length and the direction of the line on `edge`, if the map has one.
pub fn describe_line(map: &Map, edge: Edge) -> Option<String> {
    const COMPASS: [&str; 8] =
        ["east", "north-east", "north", "north-west", "west", "south-west", "south", "south-east"];
    let edge = line_on(map, edge)?.edge;
    let eighths = (edge.start.angle_to(edge.end).signed_degrees() / 45.0).round() as i32;
    let [runs, faces] = [eighths, eighths - 2].map(|eighths| COMPASS[eighths.rem_euclid(8) as usize]);
    let length = (edge.length() * 10.0).round() / 10.0;
    Some(format!("The line runs {runs} for {length} units. Its front faces {faces}."))
}

/// Makes the other side of each two-sided line its front. A wall with `one_side` changes sides with the front.
pub fn flip_lines(model: &mut MapModel, map: &Map, edges: &[Edge]) -> Result<(), &'static str> {
    let lines = edges.iter().filter_map(|&edge| line_on(map, edge)).filter(|line| line.back.is_some());
    let fronts = Vec::from_iter(lines.map(|line| line.edge));
    if fronts.is_empty() {
        return Err("A solid wall always faces its sector. Only a line with two sides can be flipped");
    }
    let mut to_reverse = BTreeSet::new();
    for front in fronts {
        let walls_on_it = |model: &MapModel| {
            let walls = model.of_role(EntryRole::Wall);
            Vec::from_iter(walls.filter_map(|(id, wall)| Some((id, wall.edges().find(|&own| covers(own, front))?))))
        };
        if walls_on_it(model).is_empty() {
            model.ensure_wall_on(front);
        }
        let walls = walls_on_it(model);
        let has_direction = LineWalls::new(model, front).is_directed(model);
        if let Some(&(id, edge)) = walls.last().filter(|_| !has_direction) {
            model.set(id, "directed", Some(true.into()));
            let already_faces_back = edge.direction().dot(front.direction()) < 0;
            if already_faces_back {
                continue;
            }
        }
        to_reverse.extend(walls.into_iter().map(|(id, _)| id));
    }
    for id in to_reverse {
        model.change(id, |wall| {
            wall.paths[0].reverse();
            if let Some(Value::Array(front_and_back)) = wall.properties.get_mut("sectors") {
                front_and_back.reverse();
            }
        });
    }
    Ok(())
}

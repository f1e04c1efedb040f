//! The maps that the benchmarks draw, as TOML. A *cell* is the ray-caster paper's, of 64 units.

use std::f64::consts::TAU;

type Outline = Vec<[i32; 2]>;

const CELL: i32 = 64;
/// The ordinary enemies.
pub const KINDS: [&str; 5] = ["scarab", "sentinel", "arbalest", "owl", "bull"];

/// The corners of a regular polygon, anticlockwise. `turns` is the first corner's angle, in full turns.
fn polygon([x, y]: [i32; 2], radius: f64, corners: u32, turns: f64) -> Outline {
    let corner = |corner: u32| {
        let (sine, cosine) = ((turns + f64::from(corner) / f64::from(corners)) * TAU).sin_cos();
        [x + (cosine * radius).round() as i32, y + (sine * radius).round() as i32]
    };
    (0..corners).map(corner).collect()
}

fn square([x, y]: [i32; 2], side: i32) -> Outline {
    [[-1, -1], [1, -1], [1, 1], [-1, 1]].map(|[east, north]| [x + east * side / 2, y + north * side / 2]).into()
}

fn sector(outline: &Outline, holes: &[Outline], ceiling: i32) -> String {
    format!(
        "[[sector]]\npoints = {outline:?}\nholes = {holes:?}\nceiling = {ceiling}\n\
         wall_texture = 'marble'\nfloor_texture = 'tiles'\nceiling_texture = 'plates'\n"
    )
}

fn from_origin(sectors: &str) -> String {
    format!("start.at = [0, 0]\n{sectors}")
}

/// Two rows of three octagonal columns.
fn six_columns([x, y]: [i32; 2]) -> Vec<Outline> {
    let column = |place: i32| [x + (place % 3 - 1) * 3 * CELL, y + (place / 3 * 2 - 1) * 2 * CELL];
    (0..6).map(|place| polygon(column(place), 32.0, 8, 1.0 / 16.0)).collect()
}

/// A square room, twelve cells wide.
pub fn square_room() -> String {
    from_origin(&sector(&square([0, 0], 12 * CELL), &[], 128))
}

/// The square room, with the paper's six columns in it.
pub fn hall_of_columns() -> String {
    from_origin(&sector(&square([0, 0], 12 * CELL), &six_columns([0, 0]), 128))
}

/// A square room, four cells wide.
pub fn small_room() -> String {
    from_origin(&sector(&square([0, 0], 4 * CELL), &[], 128))
}

/// The small room, walled in at the middle of a field with a hundred times its area.
pub fn small_room_in_a_field() -> String {
    small_room() + &sector(&square([0, 0], 40 * CELL), &[square([0, 0], 5 * CELL)], 128)
}

/// Halls of 256 turned pillars, five to a row, with the start in the first.
pub fn pillared_halls(count: i32) -> String {
    const SIDE: i32 = 16 * 3 * CELL;
    let hall = |hall: i32| {
        let middle = [(hall + 2) % 5 - 2, hall / 5].map(|along| along * (SIDE + CELL));
        let pillar = |place: i32| {
            let [east, north] = [place % 16, place / 16].map(|along| (2 * along - 15) * SIDE / 32);
            polygon([middle[0] + east, middle[1] + north], 32.0, 4, f64::from(place) * 0.037)
        };
        sector(&square(middle, SIDE), &Vec::from_iter((0..256).map(pillar)), 128)
    };
    from_origin(&String::from_iter((0..count).map(hall)))
}

/// 64 cells each way, seen from the middle of one side. The crowd is spread evenly over the quarter turn ahead, from
/// two cells away to the far wall.
pub fn large_hall(crowd: u32) -> String {
    let side = 64 * CELL;
    let places = (2 * CELL..side - CELL).step_by(CELL as usize).flat_map(|x| {
        let row = (CELL - side / 2..side / 2 - CELL).step_by(CELL as usize);
        row.filter(move |y| y.abs() < x).map(move |y| [x, y + x / CELL * 23 % CELL - CELL / 2])
    });
    let mut places = Vec::from_iter(places);
    fastrand::Rng::with_seed(1).shuffle(&mut places);
    let monster = |(at, kind): (&[i32; 2], &&str)| format!("[[thing]]\nkind = '{kind}'\nat = {at:?}\n");
    let monsters = String::from_iter(places[..crowd as usize].iter().zip(KINDS.iter().cycle()).map(monster));
    from_origin(&(sector(&square([side / 2 - CELL / 2, 0], side), &[], 256) + &monsters))
}

/// 30 cells by 28, with 140 walls: the paper's round room, and a passage to a hall of columns and pillars.
pub fn large_map() -> String {
    let (west, east, half) = (6 * CELL, 25 * CELL, 14 * CELL);
    let mut outline = polygon([0, 0], f64::from(5 * CELL), 50, 0.01);
    let door = outline[0][1];
    outline.extend([[west, -door], [west, -half], [east, -half], [east, half], [west, half], [west, door]]);
    let pillar = |place: i32| square([(9 + 3 * (place % 5)) * CELL, (1 - place / 5 * 2) * 9 * CELL], CELL);
    let holes = Vec::from_iter(six_columns([15 * CELL, 0]).into_iter().chain((0..9).map(pillar)));
    from_origin(&sector(&outline, &holes, 128))
}

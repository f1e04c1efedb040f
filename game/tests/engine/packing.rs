//! `pilaster pack`, and the games that it makes.

//! How any exercise is checked.
//!
//! The `builder` describes an exercise. A `trial` runs the learner's function on its inputs, which
//! `order` arranges, and the `judge` decides on each answer. After a `failure`, an `investigation`
//! looks for a known mistake (see `diagnosis`) or a clue.
//!
//! The `verdict` shows the result, and the `report` gives it to marking.

pub mod builder;
mod diagnosis;
pub mod failure;
mod guard;
pub mod inputs;
mod investigation;
pub mod judge;
pub mod lists;
mod order;
pub mod report;
mod submission;
mod trial;
pub mod verdict;

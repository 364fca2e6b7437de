//! How any exercise is checked.
//!
//! The `builder` describes an exercise. A `trial` runs the learner's function on its inputs, which
//! `order` arranges. Some of them come from the task's `domain`. The `judge` decides on each answer,
//! perhaps from `stored` answers, and `method` decides on how the function works. After a `failure`,
//! an `investigation` looks for a known mistake (see `diagnosis`) or a clue.
//!
//! The `verdict` shows the result, and the `report` gives it to marking.

pub mod builder;
mod diagnosis;
pub mod domain;
pub mod failure;
mod guard;
pub mod inputs;
mod investigation;
pub mod judge;
pub mod lists;
mod method;
mod order;
pub mod report;
mod stored;
mod submission;
mod trial;
pub mod verdict;

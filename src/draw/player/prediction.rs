//! A value that is shown only after a guess.

use std::fmt::Display;

use itertools::Itertools;

use super::page::Widget;
use crate::error::require;
use crate::figure::displayed_as_figure;
use crate::text::{self, json};
use crate::{Draw, Figure, Result};

const MAX_QUESTION: usize = 400;
const MAX_VALUE: usize = 200;
const MAX_CHOICES: usize = 12;

const PREDICTION: Widget = Widget {
    kind: "prediction",
    invitation: "Run the cell, or trust the notebook, to enter your guess.",
    scripts: &[include_str!("asking.js"), include_str!("prediction.js")],
    styles: &[include_str!("asking.css")],
};

/// A question that takes a guess before it shows its answer. [`predict`] makes one.
#[derive(Clone)]
pub struct Prediction {
    question: String,
    value: String,
    choices: Option<Vec<String>>,
}

/// Asks the question, takes a guess, and only then shows the value.
///
/// ```
/// use boardwork::prelude::*;
///
/// let figure = predict("How many ways can eight queens stand?", queens::count(8)?).figure();
/// assert_eq!(figure.text(), "Predict: How many ways can eight queens stand?");
/// # Ok::<(), boardwork::Error>(())
/// ```
pub fn predict(question: &str, value: impl Display) -> Prediction {
    Prediction { question: question.into(), value: value.to_string(), choices: None }
}

impl Prediction {
    /// Offers 2 to 12 choices in place of a box to type in. One must be written as the value is.
    ///
    /// ```
    /// use boardwork::prelude::*;
    ///
    /// let solutions = predict("And six queens?", queens::count(6)?);
    /// assert!(solutions.among([4, 12, 20]).figure().text().ends_with("Choices: 4; 12; 20."));
    /// assert!(solutions.among([12, 20]).figure().text().contains("none of the choices"));
    /// # Ok::<(), boardwork::Error>(())
    /// ```
    #[must_use]
    pub fn among<C: Display>(&self, choices: impl IntoIterator<Item = C>) -> Self {
        let choices = choices.into_iter().take(MAX_CHOICES + 1).map(|choice| choice.to_string());
        Self { choices: Some(choices.collect()), ..self.clone() }
    }

    fn require_sense(&self) -> Result<()> {
        let choices = self.choices.iter().flatten();
        let values = choices.chain([&self.value]).map(|value| ("a value", value, MAX_VALUE));
        for (what, words, most) in values.chain([("the question", &self.question, MAX_QUESTION)]) {
            let length = words.trim().chars().count();
            require!(
                (1..=most).contains(&length),
                "{what} has {length} characters, but must have 1 to {most}"
            );
        }
        if let Some(choices) = &self.choices {
            require!(
                (2..=MAX_CHOICES).contains(&choices.len()) && choices.iter().all_unique(),
                "a prediction needs 2 to {MAX_CHOICES} choices, all different"
            );
            require!(
                choices.contains(&self.value),
                "the value is {}, which is none of the choices",
                self.value
            );
        }
        Ok(())
    }
}

impl Draw for Prediction {
    fn figure(&self) -> Figure {
        if let Err(error) = self.require_sense() {
            return Figure::drawn(Err(error));
        }
        let mut words = format!("Predict: {}", self.question);
        if let Some(choices) = &self.choices {
            words += &format!(" Choices: {}.", choices.join("; "));
        }
        let data = format!(
            "{{\"question\":{},\"value\":{},\"choices\":[{}]}}",
            json(&self.question),
            json(&self.value),
            self.choices.iter().flatten().map(|choice| json(choice)).format(","),
        );
        let still = Figure::markup(format!("<p>{}</p>", text::prose(&words)), String::new());
        PREDICTION.figure(&still, &data, words)
    }
}

displayed_as_figure!(Prediction);

//! Reads a player's data, as its script does.

use boardwork::prelude::*;
use serde_json::Value;

pub struct Timeline {
    pub steps: Vec<Step>,
    pub source: Vec<String>,
    pub notice: String,
    pub stopped_at: Option<String>,
}

#[derive(Debug)]
pub struct Step {
    pub kind: char,
    pub words: Vec<String>,
    /// The step's line of code, and for a call that of its caller.
    pub code: Vec<String>,
    /// The same lines, by their numbers in their functions.
    pub lines: Vec<usize>,
    /// Of its own line.
    pub indent: usize,
    /// Each has a letter for how it was read, a name and a value.
    pub variables: Vec<(char, String, String)>,
    pub picture: Option<String>,
}

pub fn data_of(figure: &Figure) -> Value {
    let html = figure.html();
    assert!(html.len() <= 1_000_000);
    let start = html.find("{\"timeline\"").or(html.find("{\"kinds\"")).unwrap();
    let data = &html[start..html.rfind(");\n})()").unwrap()];
    serde_json::from_str(data).unwrap()
}

impl Timeline {
    pub fn of(run: &Run) -> Self {
        let data = data_of(&run.player());
        let text = |value: &Value| value.as_str().unwrap().to_string();
        let sources = data["sources"].as_array().unwrap().iter().map(text).collect_vec();
        let numbered =
            sources.iter().flat_map(|source| (1..).zip(source.lines().map(String::from)));
        let (numbers, source): (Vec<usize>, Vec<_>) = numbered.unzip();
        let code = |line: usize| line.checked_sub(1).map(|line| source[line].trim().to_string());
        let (mut picture, mut variables) = (vec![], vec![]);
        let (kinds, packed) = (text(&data["kinds"]), text(&data["steps"]));
        let steps = kinds.chars().zip_eq(packed.split(',')).map(|(kind, packed)| {
            let field = |at: usize| {
                let numbers = packed.split(';').nth(at).unwrap_or("").split_whitespace();
                numbers.map(|number| number.parse::<usize>().unwrap()).collect_vec()
            };
            let strings = |numbers: &[usize]| {
                numbers.iter().map(|&n| text(&data["strings"][n])).collect_vec()
            };
            let changed = |list: &mut Vec<usize>, changes: Vec<usize>| {
                list.truncate(*changes.first()?);
                list.extend(&changes[1..]);
                Some(strings(list))
            };
            let variable = |packed: String| {
                let (name, value) = packed[1..].split_once(' ').unwrap();
                (packed.as_bytes()[0] as char, name.to_string(), value.to_string())
            };
            let lines = field(2).into_iter().filter_map(|line| line.checked_sub(1)).collect_vec();
            Step {
                lines: lines.iter().map(|&line| numbers[line]).collect(),
                indent: lines
                    .first()
                    .map_or(0, |&line| source[line].len() - source[line].trim_start().len()),
                kind,
                words: strings(&field(0)),
                picture: changed(&mut picture, field(1)).map(|shapes| shapes.concat()),
                code: field(2).into_iter().map(|line| code(line).unwrap_or_default()).collect(),
                variables: changed(&mut variables, field(3))
                    .into_iter()
                    .flatten()
                    .map(variable)
                    .collect(),
            }
        });
        let (steps, stopped_at) =
            (steps.collect(), code(data["stoppedAt"].as_u64().unwrap() as usize));
        Self { steps, source, notice: text(&data["notice"]), stopped_at }
    }

    pub fn count(&self, kinds: &str) -> usize {
        self.steps.iter().filter(|step| kinds.contains(step.kind)).count()
    }

    /// The steps at the line that starts with this code.
    pub fn at(&self, code: &str) -> Vec<&Step> {
        let is_there = |step: &&Step| step.code.first().is_some_and(|line| line.starts_with(code));
        let steps = self.steps.iter().filter(is_there).collect_vec();
        assert!(!steps.is_empty(), "no step is at {code}");
        steps
    }

    /// The texts in each picture, leaving out those that are the same as the one before.
    pub fn states(&self) -> Vec<String> {
        let texts = |svg: &String| {
            let texts = svg.split("</text>").filter_map(|part| Some(part.rsplit_once("'>")?.1));
            texts.filter(|text| !text.contains('<')).join(" ")
        };
        self.steps.iter().filter_map(|step| step.picture.as_ref()).map(texts).dedup().collect()
    }
}

impl Step {
    /// The values that are shown, as `n = 4, row = 0`.
    pub fn values(&self) -> String {
        self.read_as("sv")
    }

    /// Those that stay on show while this line waits for a call.
    pub fn steady_values(&self) -> String {
        self.read_as("s")
    }

    fn read_as(&self, letters: &str) -> String {
        let shown = self.variables.iter().filter(|(how, ..)| letters.contains(*how));
        shown.map(|(_, name, value)| format!("{name} = {value}")).join(", ")
    }
}

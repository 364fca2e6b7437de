//! Reads a figure back from its SVG.

use boardwork::prelude::*;

/// Left, top, right and bottom.
pub type Area = [f64; 4];

/// What an SVG shows, and where.
pub struct Drawn {
    pub page: Area,
    texts: Vec<(String, Area)>,
    /// The boxes of calls, each with its fill and whether it is dashed.
    pub boxes: Vec<(Area, String, bool)>,
    pub alt: String,
}

impl Drawn {
    pub fn new(drawing: &dyn Draw) -> Self {
        let figure = drawing.figure();
        assert!(!figure.html().contains("boardwork-error"), "{}", figure.text());
        let svg = figure.svg().unwrap();
        let document = roxmltree::Document::parse(&svg).unwrap();
        let root = document.root_element();
        let page = [0.0, 0.0, number(root, "width") - 24.0, number(root, "height") - 24.0];
        let (mut texts, mut boxes) = (vec![], vec![]);
        for node in document.descendants() {
            if node.has_tag_name("text") {
                texts.push((node.text().unwrap_or("").into(), on_page(node, text_area(node))));
            } else if node.attribute("rx") == Some("5") {
                let area = on_page(node, [0.0, 0.0, number(node, "width"), number(node, "height")]);
                let fill = node.attribute("fill").unwrap().into();
                boxes.push((area, fill, node.has_attribute("stroke-dasharray")));
            }
        }
        Self { page, texts, boxes, alt: figure.text() }
    }

    /// Returns the areas of the texts that start with these words.
    pub fn areas(&self, start: &str) -> Vec<Area> {
        self.texts.iter().filter(|(text, _)| text.starts_with(start)).map(|it| it.1).collect()
    }

    pub fn count(&self, wanted: &str) -> usize {
        self.texts.iter().filter(|(text, _)| text == wanted).count()
    }

    #[track_caller]
    pub fn shows(&self, wanted: &[&str]) {
        for text in wanted {
            assert!(self.count(text) > 0, "no {text:?} in {:?}", self.joined());
        }
    }

    #[track_caller]
    pub fn says(&self, sentence: &str) {
        assert!(self.alt.contains(sentence), "{}", self.alt);
    }

    /// All of the text without its spaces, which is the same however it was wrapped.
    pub fn joined(&self) -> String {
        self.texts.iter().map(|(text, _)| text.replace(' ', "")).collect()
    }

    pub fn grows_downward(&self) -> bool {
        let root = self.boxes[0].0;
        self.boxes[1..].iter().all(|(area, ..)| area[1] > root[3])
    }

    #[track_caller]
    pub fn is_tidy(&self) {
        let boxes = self.boxes.iter().map(|(area, ..)| *area).collect_vec();
        for (index, &area) in boxes.iter().enumerate() {
            assert!(contains(self.page, area));
            assert!(!boxes[..index].iter().any(|&other| overlap(area, other)));
        }
        for (index, (text, area)) in self.texts.iter().enumerate() {
            assert!(contains(self.page, *area), "{text:?} leaves the page");
            let crosses = |&other: &Area| overlap(other, *area) && !contains(other, *area);
            assert!(!boxes.iter().any(crosses), "{text:?} crosses a box");
            let hit = self.texts[..index].iter().find(|(_, other)| overlap(*area, *other));
            assert!(hit.is_none(), "{text:?} overlaps {hit:?}");
        }
    }
}

fn number(node: roxmltree::Node, attribute: &str) -> f64 {
    node.attribute(attribute).unwrap().parse().unwrap()
}

fn text_area(node: roxmltree::Node) -> Area {
    let [x, y, size] = ["x", "y", "font-size"].map(|attribute| number(node, attribute));
    let latin = if node.has_attribute("font-family") { 0.6 } else { 0.5 };
    let ems = |c: char| if c > '\u{2e80}' { 1.0 } else { latin };
    let width = size * node.text().unwrap_or("").chars().map(ems).sum::<f64>();
    let left = match node.attribute("text-anchor") {
        Some("start") => x,
        Some("end") => x - width,
        _ => x - width / 2.0,
    };
    [left, y - 0.75 * size, left + width, y + 0.2 * size]
}

fn on_page(node: roxmltree::Node, area: Area) -> Area {
    let transforms = node.ancestors().filter_map(|group| group.attribute("transform"));
    transforms.fold(area, |[left, top, right, bottom], transform| {
        let numbers = transform.split(['(', ')', ' ']).filter_map(|part| part.parse().ok());
        let [x, y, scale]: [f64; 3] = numbers.collect_array().unwrap();
        [x + scale * left, y + scale * top, x + scale * right, y + scale * bottom]
    })
}

fn overlap(a: Area, b: Area) -> bool {
    a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3]
}

fn contains(outer: Area, inner: Area) -> bool {
    (0..2).all(|side| outer[side] - 1.0 <= inner[side] && inner[side + 2] <= outer[side + 2] + 1.0)
}

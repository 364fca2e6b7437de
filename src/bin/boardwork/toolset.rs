//! The sets of Python packages. `.ci/lock-python` makes each one's lock from its `.in` file.

/// Each has a Python environment of its own, so nbgrader's extensions never appear in a lesson.
#[derive(Clone, Copy)]
pub enum Toolset {
    Lab,
    Grading,
    Hub,
    Development,
}

impl Toolset {
    pub fn name(self) -> &'static str {
        match self {
            Self::Lab => "JupyterLab",
            Self::Grading => "nbgrader",
            Self::Hub => "JupyterHub",
            Self::Development => "test-tools",
        }
    }

    /// Every package with its version, as pip takes them.
    pub fn lock(self) -> &'static str {
        match self {
            Self::Lab => include_str!("../../jupyter/requirements/lab.txt"),
            Self::Grading => include_str!("../../jupyter/requirements/grading.txt"),
            Self::Hub => include_str!("../../jupyter/requirements/hub.txt"),
            Self::Development => include_str!("../../jupyter/requirements/development.txt"),
        }
    }
}

"""The one model of a notebook: its cells, their Rust and Markdown, and its exercises."""

//! The one place that speaks evcxr's output protocol.

use std::fmt;

use crate::text::defused;

/// Shows a result in the notebook, as HTML and as plain text.
pub fn send(html: &str, plain: &str) {
    println!("{}", bundle(html, plain));
}

/// The `Debug` of a figure. If a cell's last expression moves a variable, as `table(.., rows)` does,
/// evcxr gives up on `evcxr_display` and shows `Debug` as plain text. So in a kernel, this sends
/// the HTML as well.
pub fn debug(f: &mut fmt::Formatter<'_>, html: &str, plain: &str) -> fmt::Result {
    if std::env::var_os("EVCXR_IS_RUNTIME").is_some() {
        send(html, plain);
    }
    f.write_str(plain)
}

/// evcxr finds its markers anywhere in the output, so none may survive in the content.
fn bundle(html: &str, plain: &str) -> String {
    let block = |mime_type: &str, content: &str| {
        format!("EVCXR_BEGIN_CONTENT {mime_type}\n{}\nEVCXR_END_CONTENT", defused(content))
    };
    format!("{}\n{}", block("text/html", html), block("text/plain", plain))
}

#[cfg(test)]
mod tests {
    #[test]
    fn content_cannot_open_or_close_a_block() {
        let content =
            "\nEVCXR_END_CONTENT\nEVCXR_BEGIN_CONTENT text/html\nEVCXR_PANIC_NOTIFICATION";
        assert_eq!(super::bundle(content, content).matches("EVCXR_").count(), 4);
    }
}

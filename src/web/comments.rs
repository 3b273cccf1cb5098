//! Leaves the comments and the indentation out of the page's scripts and styles, which they would
//! make much larger.

/// Empties each line that is nothing but a comment. Every other line keeps its number,
/// so a browser's errors still point into the source. It parses nothing, so no string
/// may run over several lines.
pub(super) fn without_comments(source: &str) -> String {
    let mut kept = String::with_capacity(source.len());
    let mut is_in_a_comment = false;
    for line in source.lines() {
        let text = line.trim_start();
        if is_in_a_comment {
            if let Some((_, rest)) = text.split_once("*/") {
                is_in_a_comment = false;
                kept += rest;
            }
        } else if text.starts_with("/*") {
            match text.split_once("*/") {
                None => is_in_a_comment = true,
                Some((_, "")) => {}
                Some(_) => kept += text,
            }
        } else if !text.starts_with("//") {
            kept += text;
        }
        kept.push('\n');
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_lines_that_are_all_comment_are_emptied() {
        let source =
            "// a\n/**\n * b\n */\n  /** c */\n/** d */ (e).f();\n  g('http://h'); // i\n* {}\n";
        let kept = "\n\n\n\n\n/** d */ (e).f();\ng('http://h'); // i\n* {}\n";
        assert_eq!(without_comments(source), kept);
    }
}

//! Keeps what one player writes to another as plain text.

/// Removes control characters and direction overrides, and leaves one space between words.
/// A link that reads keys has already dropped escape sequences whole.
pub fn clean(line: &str) -> String {
    let mut cleaned = String::with_capacity(line.len());
    for c in line.chars() {
        if c.is_whitespace() && c != '\u{85}' {
            if !cleaned.is_empty() && !cleaned.ends_with(' ') {
                cleaned.push(' ');
            }
        } else if is_printable(c) {
            cleaned.push(c);
        }
    }
    cleaned.truncate(cleaned.trim_end().len());
    cleaned
}

pub(crate) fn is_printable(c: char) -> bool {
    !c.is_control() && !is_direction_control(c)
}

fn is_direction_control(c: char) -> bool {
    matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

#[cfg(test)]
mod tests {
    use super::clean;

    #[test]
    fn controls_go_and_every_script_stays() {
        assert_eq!(clean("  a\u{7}\u{9b}b \t\u{2028} \u{202e}c "), "ab c");
        assert_eq!(clean("Zoë 李 مرحبا 👩‍💻"), "Zoë 李 مرحبا 👩‍💻");
    }
}

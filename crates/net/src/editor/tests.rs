//! The editor against an emulated terminal, so these test what the screen shows.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::*;
use crate::MAX_LINE_BYTES;

const LEFT: &str = "\x1b[D";
const RIGHT: &str = "\x1b[C";
const UP: &str = "\x1b[A";
const DOWN: &str = "\x1b[B";
const DELETE: &str = "\x1b[3~";

struct Desk {
    editor: Editor,
    terminal: vt100::Parser,
    width: u16,
    inputs: Vec<Input>,
}

impl Desk {
    fn with(features: Features, width: u16) -> Self {
        let (editor, terminal) = (
            Editor::new(features, None, b""),
            vt100::Parser::new(100.try_into().unwrap(), width.try_into().unwrap(), 0),
        );
        let mut desk = Self { editor, terminal, width, inputs: Vec::new() };
        desk.reply("", LinePrompt::Command("lobby"), None);
        desk
    }

    fn new() -> Self {
        Self::with(Features::MarkedPastes, 40)
    }

    fn show(&mut self, reply: Reply) {
        self.terminal.process(self.editor.show(reply, Some(self.width)).as_bytes());
    }

    fn reply(&mut self, text: &str, prompt: LinePrompt, cue: Option<Cue>) {
        self.show(Reply { text: text.into(), prompt: Some(prompt), cue, ..Reply::default() });
    }

    /// As one read would, with each input answered by `prompt`.
    fn types_then(&mut self, bytes: impl AsRef<[u8]>, prompt: LinePrompt) -> &mut Self {
        for &byte in bytes.as_ref() {
            if let Some(input) = self.editor.push(byte) {
                self.inputs.push(input);
                self.reply("", prompt, None);
            }
        }
        self.show(Reply::default());
        self
    }

    fn types(&mut self, bytes: impl AsRef<[u8]>) -> &mut Self {
        self.types_then(bytes, LinePrompt::Command("lobby"))
    }

    fn cursor(&self) -> (u16, u16) {
        self.terminal.screen().cursor_position()
    }

    /// The cursor's row, with a `|` at the cursor.
    fn row(&self) -> String {
        let ((row, column), screen) = (self.cursor(), self.terminal.screen());
        let part = |from, to| screen.rows(from, to - from).nth(row.into()).unwrap();
        format!("{}|{}", part(0, column), part(column, self.width).trim_end())
    }

    fn enters(&mut self) -> Input {
        self.types("\n").inputs.pop().unwrap()
    }
}

fn line(text: &str) -> Input {
    Input::Line(text.into())
}

#[test]
fn each_key_does_what_it_does_in_a_shell() {
    for (keys, row) in [
        ("\x7f\x08", "one two thr|"),
        ("\x1b[D\x1bOD\x02X", "one two thX|ree"),
        ("\x01\x06\x1b[C\x1b[3~\x04", "on|two three"),
        ("\x1b[H\x1b[F", "one two three|"),
        ("\x1b[1;5D\x1bb\x0b", "one |"),
        ("\x01\x1bf\x1bd", "one| three"),
        ("\x17\x1b\x7f", "one |"),
        ("\x1bb\x15\x05 \x19", "three one two |"),
        ("\x1b[15~\x1bOP\x1b]0;title\x07\x00\x1a\u{202e}\u{9b}", "one two three|"),
    ] {
        assert_eq!(
            Desk::new().types("one two three").types(keys).row(),
            format!("lobby> {row}"),
            "{keys:?}"
        );
    }
}

#[test]
fn a_wide_or_accented_letter_is_one_step() {
    let mut desk = Desk::new();
    desk.types("李e\u{301}雷").types(LEFT.repeat(2));
    assert_eq!((desk.row(), desk.cursor()), ("lobby> 李|e\u{301}雷".into(), (0, 9)));
    desk.types(DELETE).types(RIGHT).types("👩‍💻\x7f");
    assert_eq!(desk.enters(), line("李雷"));
    assert_eq!(desk.types(b"caf\xc3\xa9 \xc3b Ren\xe9").enters(), line("café Ãb René"));
}

#[test]
fn news_goes_above_the_row_which_comes_back_as_it_was() {
    for features in [Features::Dumb, Features::Escapes] {
        let mut desk = Desk::with(features, 40);
        desk.types("say a rather long thing").types(LEFT);
        desk.reply("Hi.\r\n", LinePrompt::Command("way"), None);
        assert_eq!(desk.terminal.screen().contents().lines().next().unwrap().trim_end(), "Hi.");
        assert_eq!((desk.row(), desk.cursor().0), ("way> say a rather long thin|g".into(), 1));
    }
}

#[test]
fn a_long_line_scrolls_sideways_and_is_left_whole_on_the_screen() {
    let mut desk = Desk::with(Features::Escapes, 20);
    assert_eq!(desk.types("abcdefghijklmnopqrstuvwxyz").row(), "lobby> <vwxyz|");
    assert_eq!(desk.types("\x01").row(), "lobby> |abcdefghijk>");
    desk.enters();
    assert_eq!(desk.terminal.screen().contents(), "lobby> abcdefghijklmnopqrstuvwxyz\nlobby> ");
}

#[test]
fn history_keeps_the_draft_and_no_password() {
    let mut desk = Desk::new();
    desk.types("who\n\ngames\nwho\n").types_then("login ada\n", LinePrompt::Password);
    assert_eq!(desk.types(format!("{UP}cut\x15swordfish")).row(), "password> |");
    assert_eq!(desk.enters(), line("swordfish"));
    b"from habit\n".iter().for_each(|&byte| drop(desk.editor.push(byte)));
    desk.reply("No.\r\n", LinePrompt::Command("lobby"), Some(Cue::Secret));

    desk.types("dra\x19ft");
    let rows = [UP, UP, UP, UP, DOWN, DOWN, DOWN, DOWN].map(|key| desk.types(key).row());
    let wanted = ["login ada", "who", "games", "games", "who", "login ada", "draft", "draft"];
    assert_eq!(rows, wanted.map(|text| format!("lobby> {text}|")));
    assert!(!desk.terminal.screen().contents().contains("swordfish"));
}

#[test]
fn a_password_pasted_after_its_command_is_never_drawn() {
    let mut desk = Desk::new();
    desk.types_then("login ada\nsword\tfish\nhalf", LinePrompt::Password);
    assert_eq!(desk.inputs[1], line("sword\tfish"));
    assert_eq!(desk.terminal.screen().contents(), "lobby> login ada\npassword> \npassword> ");
}

#[test]
fn tab_asks_for_the_rest_of_a_word_unless_it_was_pasted() {
    let mut desk = Desk::new();
    assert_eq!(desk.types(format!("qu!{LEFT}\t")).inputs, [Input::Complete("qu".into())]);
    desk.show(Reply { cue: Some(Cue::Insert("est ".into())), ..Reply::default() });
    assert_eq!(desk.row(), "lobby> quest |!");

    let mut desk = Desk::new();
    desk.types("\x1b[200~0\t0\x15\t0\n6\t2\x1b[201~\t");
    assert_eq!(desk.inputs, [line("0\t0\t0"), Input::Complete("6\t2".into())]);
}

#[test]
fn a_line_that_did_not_fit_is_refused_and_can_be_had_back() {
    let mut desk = Desk::new();
    assert_eq!(desk.types("x".repeat(MAX_LINE_BYTES + 1)).enters(), Input::TooLong);
    assert_eq!(desk.types(UP).enters(), line(&"x".repeat(MAX_LINE_BYTES)));
}

#[test]
fn ctrl_c_drops_the_line_and_ctrl_d_ends_only_an_empty_one() {
    let mut desk = Desk::new();
    assert_eq!(desk.types("half\x04\x03\x04").inputs, [Input::Interrupt, Input::Quit]);
    assert!(desk.terminal.screen().contents().starts_with("lobby> half^C\n"));
}

#[derive(Clone, Debug)]
enum Step {
    Letter(&'static str),
    Key(&'static str),
    News,
}

fn steps() -> impl Strategy<Value = Vec<Step>> {
    let step = prop_oneof![
        10 => select(&["a", "W", " ", "李", "é", "o\u{308}", "🦀"][..]).prop_map(Step::Letter),
        5 => select(&[LEFT, LEFT, RIGHT, "\x7f", DELETE, "\x01", "\x05"][..]).prop_map(Step::Key),
        1 => Just(Step::News),
    ];
    proptest::collection::vec(step, 0..120)
}

fn awkward_bytes() -> impl Strategy<Value = Vec<u8>> {
    const PIECES: &[&str] = &[
        UP,
        DOWN,
        LEFT,
        "\x1b[200~",
        "\x1b[201~",
        "\x1b",
        "\n",
        "\x17",
        "\x19",
        "👩‍",
        "\u{301}",
        "🇸",
        "❤\u{fe0f}",
    ];
    let piece = prop_oneof![
        20 => select(PIECES).prop_map(|piece| piece.as_bytes().to_vec()),
        40 => any::<u8>().prop_map(|byte| vec![byte]),
        1 => (0..MAX_LINE_BYTES).prop_map(|length| vec![b'x'; length]),
    ];
    proptest::collection::vec(piece, 0..100).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    /// The model is two stacks of letters, one on each side of the cursor.
    #[test]
    fn the_row_always_shows_the_text_around_the_cursor(
        steps in steps(),
        width in 16..60_u16,
        features in select(&[Features::Dumb, Features::Escapes][..]),
    ) {
        let (mut desk, mut news) = (Desk::with(features, width), 0);
        let (mut before, mut after) = (Vec::new(), Vec::new());
        for step in steps {
            match step {
                Step::Letter(letter) => before.push(letter),
                Step::Key(LEFT) => after.extend(before.pop()),
                Step::Key(RIGHT) => before.extend(after.pop()),
                Step::Key("\x7f") => drop(before.pop()),
                Step::Key(DELETE) => drop(after.pop()),
                Step::Key("\x01") => after.extend(before.drain(..).rev()),
                Step::Key(_) => before.extend(after.drain(..).rev()),
                Step::News => news += 1,
            }
            match step {
                Step::Letter(bytes) | Step::Key(bytes) => drop(desk.types(bytes)),
                Step::News => desk.reply("News.\r\n", LinePrompt::Command("lobby"), None),
            }
            let (row, rest) = (desk.row(), after.iter().rev().copied().collect::<String>());
            let (left, right) = row.strip_prefix("lobby> ").unwrap().split_once('|').unwrap();
            prop_assert_eq!(desk.cursor().0, news, "the row wrapped");
            match left.strip_prefix('<') {
                Some(end) => prop_assert!(!end.is_empty() && before.concat().ends_with(end), "{}", row),
                None => prop_assert_eq!(left, before.concat()),
            }
            match right.strip_suffix('>') {
                Some(start) => prop_assert!(rest.starts_with(start), "{}", row),
                None => prop_assert_eq!(right, rest.trim_end()),
            }
        }
        before.extend(after.into_iter().rev());
        prop_assert_eq!(desk.enters(), line(&before.concat()));
    }

    #[test]
    fn any_bytes_give_bounded_plain_lines_however_they_are_split(
        bytes in awkward_bytes(),
        size in 1..40_usize,
        width in 2..40_u16,
    ) {
        let typed_in = |size| {
            let mut editor = Editor::new(Features::Dumb, Some(LinePrompt::Command("lobby")), b"");
            let (mut inputs, mut drawn) = (Vec::new(), String::new());
            for piece in bytes.chunks(size) {
                for &byte in piece {
                    if let Some(input) = editor.push(byte) {
                        inputs.push(input);
                        drawn += &editor.show(Reply { prompt: Some(LinePrompt::Command("lobby")), ..Reply::default() }, Some(width));
                    }
                }
                drawn += &editor.show(Reply::default(), Some(width));
            }
            (inputs, drawn)
        };
        let (inputs, drawn) = typed_in(size);
        prop_assert_eq!(&inputs, &typed_in(usize::MAX).0);
        prop_assert!(drawn.chars().all(|c| !c.is_control() || c == '\r' || c == '\n'));
        for input in inputs {
            if let Input::Line(text) = input {
                prop_assert!(text.len() <= MAX_LINE_BYTES);
                prop_assert!(!text.contains(|c: char| c.is_control() && c != '\t'));
            }
        }
    }
}

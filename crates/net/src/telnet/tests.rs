//! The codec on its own. What a client sees of it is tested over sockets, in `tests/`.

use bytes::BytesMut;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tokio_util::codec::Decoder;

use super::codec::{Codec, MAX_SUBNEGOTIATION};
use crate::{Input, MAX_LINE_BYTES, Terminal};

/// Everything that comes of some bytes: the inputs, our answers, and what we learn.
fn decode<'a>(pieces: impl IntoIterator<Item = &'a [u8]>) -> (Vec<Input>, Vec<u8>, Terminal) {
    let (mut codec, mut inputs, mut unread) = (Codec::default(), Vec::new(), BytesMut::new());
    for piece in pieces {
        unread.extend(piece);
        inputs.extend(std::iter::from_fn(|| codec.decode(&mut unread).unwrap()));
        assert!(unread.is_empty());
        assert!(codec.sub.len() <= MAX_SUBNEGOTIATION);
    }
    inputs.extend(codec.decode_eof(&mut unread).unwrap());
    assert!(
        !inputs.iter().any(
            |input| matches!(input, Input::Line(line) if line.chars().count() > MAX_LINE_BYTES)
        )
    );
    let terminal = codec.options.terminal();
    (inputs, codec.options.outbox, terminal)
}

fn lines(bytes: &[u8]) -> Vec<String> {
    let text = |input| if let Input::Line(text) = input { text } else { format!("{input:?}") };
    decode([bytes]).0.into_iter().map(text).collect()
}

#[test]
fn every_line_end_is_one_line_end() {
    assert_eq!(lines(b"a\nb\r\nc\r\0d\re\n\nf"), ["a", "b", "c", "d", "e", "", "f"]);
}

#[test]
fn editing_keys_edit_and_escape_sequences_vanish() {
    assert_eq!(lines("ab李\x7f\x08c\n".as_bytes()), ["ac"]);
    assert_eq!(lines(b"caf\xe9\x08e\n\x08\x08x\n"), ["cafe", "x"]);
    assert_eq!(
        lines(b"a\x1b[1;5Ab\x1bOPc\x1b]0;title\x07d\x1b]8;;x\x1b\\e\xc2\x9b2Jf\n"),
        ["abcdef"]
    );
    assert_eq!(lines(b"a\x1b[\nb\n"), ["a", "b"]);
    assert_eq!(lines(b"a\x1b(0b\x1b[[Ac\n"), ["abc"]);
    assert_eq!(lines("é\x1bé\x1b[李🦀\x08\n".as_bytes()), ["éé李"]);
}

#[test]
fn the_keys_that_erase_a_word_or_a_line_do_so() {
    assert_eq!(
        lines(b"xyz\x15who\nsay one two  \x17three\nhalf\x03\x04"),
        ["who", "say one three", "Interrupt", "Quit"]
    );
}

#[test]
fn a_stray_byte_spoils_only_itself() {
    assert_eq!(lines(b"say caf\xc3\xa9 \xc3b\n"), ["say café Ãb"]);
}

#[test]
fn a_255_that_is_no_command_is_a_letter() {
    assert_eq!(lines(b"a\xff\xffb\nc\xff\n"), ["aÿb", "cÿ"]);
    assert!(!decode([&b"c\xff\n"[..]]).2.hides_passwords);
}

#[test]
fn a_window_size_may_hold_any_byte() {
    for (size, width) in [
        (&[0, 255, 255, 0, 24][..], Some(255)),
        (&[0, 255, 0, 24], Some(255)),
        (&[0, 90, 0, 255], Some(90)),
        (&[0, 90, 0, 255, 255], Some(90)),
        (&[0, 240, 0, 240], Some(240)),
        (&[0, 0, 0, 0], None),
    ] {
        let (inputs, _, terminal) = decode([&b"lo\xff\xfa\x1f"[..], size, b"\xff\xf0ok\n"]);
        assert_eq!((inputs, terminal.width), (vec![Input::Line("look".into())], width), "{size:?}");
    }
}

/// Mostly the bytes that mean something, since those are where a codec goes wrong.
fn awkward_bytes() -> impl Strategy<Value = Vec<u8>> {
    let special =
        proptest::sample::select(&b"\xff\xff\xff\xfa\xf0\xfb\xfd\xf4\x1f\x18\r\n\0\x1b[\x08"[..]);
    let run = prop_oneof![
        20 => special.prop_map(|byte| vec![byte]),
        20 => any::<u8>().prop_map(|byte| vec![byte]),
        1 => (0..2 * MAX_LINE_BYTES).prop_map(|length| vec![b'x'; length]),
    ];
    proptest::collection::vec(run, 0..200).prop_map(|runs| runs.concat())
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_bytes_stay_bounded_and_decode_alike_however_split(bytes in awkward_bytes(), size in 1..40_usize) {
        prop_assert_eq!(decode(bytes.chunks(size)), decode([&bytes[..]]));
    }
}

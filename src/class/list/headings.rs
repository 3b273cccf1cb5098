//! The words that stand over a list's columns, and in the rows that are no pupil's.

use std::collections::HashMap;
use std::sync::LazyLock;

use unicode_normalization::UnicodeNormalization;

use Meaning::{Email, First, Id, Last, Login, Name, Pupil};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Meaning {
    First,
    Last,
    /// The whole name, or whichever part of it has no column of its own.
    Name,
    /// A word such as `Student`, which may stand over names or over numbers.
    Pupil,
    Login,
    Email,
    Id,
}

/// `s name` is what is left of `Student's name` once [`meaning`] has taken off the first word.
#[rustfmt::skip]
const WORDS: [(Meaning, &str); 7] = [
    (First, "first name, first, first names, forename, forenames, given name, given names, \
        vorname, prénom, nombre, nombres, nome, voornaam, förnamn, fornavn, etunimi, imię, jméno, \
        keresztnév, prenume, adı, όνομα, имя, ім'я, име, 名, الاسم الأول, שם פרטי"),
    (Last, "last name, last, surname, family name, nachname, familienname, nom de famille, \
        apellido, apellidos, cognome, sobrenome, apelido, achternaam, efternamn, efternavn, \
        etternavn, sukunimi, nazwisko, příjmení, vezetéknév, soyad, soyadı, επώνυμο, фамилия, \
        прізвище, 姓, 성, اسم العائلة, שם משפחה"),
    (Name, "name, names, full name, s name, namen, nom, nom complet, naam, namn, navn, nimi, nume, \
        név, nombre completo, nome completo, imię i nazwisko, ad soyad, adı soyadı, họ và tên, \
        ονοματεπώνυμο, фио, піб, 姓名, 氏名, 名前, 이름, 성명, नाम, الاسم, שם, שם מלא"),
    (Pupil, "student, students, pupil, pupils, player, players, learner, schüler, schülerin, élève, \
        étudiant, alumno, estudiante, aluno, studente, leerling, uczeń, ученик, студент, учень, 学生"),
    (Login, "username, user, login, account, benutzername, anmeldename, nom d'utilisateur, логин"),
    (Email, "email, email address, mail, e-mail-adresse, adresse de courriel, courriel, correo, \
        correo electrónico, dirección de correo, адрес электронной почты"),
    (Id, "id, id number, user id, login id, sis user id, sis login id, sis id, org defined id, \
        student number, student no, pupil number, admission number, upn, id-nummer, \
        matrikelnummer, numéro d'identification, número de id, 学号, 学籍番号"),
];

/// These stand in place of a name, in the row that gives each column's full marks.
const FULL_MARKS: &str = "points, points possible, max points, maximum points, out of, punkte";
/// The same, for other rows that are no pupil's.
const SUMMARIES: &str = "date, due date, total, totals, sum, count, average, class average, \
    overall average, mean, median, test student, gesamt, summe, durchschnitt, datum, moyenne, \
    promedio, totale, totaal, razem, итого, всего, 合计, 合計, 平均";

/// The headings that make up a name, best first.
const NAME_COLUMNS: [&[Meaning]; 7] =
    [&[First, Last], &[Name, Last], &[First, Name], &[Name], &[Pupil], &[First], &[Last]];

/// A cell's letters and digits, without their case, accents or spacing.
pub(crate) fn letters(cell: &str) -> String {
    cell.to_lowercase().nfkd().filter(|c| c.is_alphanumeric()).collect()
}

pub(super) fn meaning(cell: &str) -> Option<Meaning> {
    static BY_LETTERS: LazyLock<HashMap<String, Meaning>> = LazyLock::new(|| {
        let each = |(meaning, words): (Meaning, &'static str)| {
            words.split(',').map(move |word| (letters(word), meaning))
        };
        WORDS.into_iter().flat_map(each).collect()
    });
    let letters = letters(cell);
    // As in `Student name` and `Pupil ID`.
    let after_whose = ["student", "pupil", "player"].iter().find_map(|it| letters.strip_prefix(it));
    BY_LETTERS.get(&letters).or_else(|| BY_LETTERS.get(after_whose?)).copied()
}

pub(super) fn column_of(headings: &[String], wanted: Meaning) -> Option<usize> {
    headings.iter().position(|heading| meaning(heading) == Some(wanted))
}

/// The columns that make up a full name, in the order of its parts.
pub(super) fn name_columns(headings: &[String]) -> Option<Vec<usize>> {
    let columns = |parts: &[Meaning]| parts.iter().map(|&part| column_of(headings, part)).collect();
    NAME_COLUMNS.into_iter().find_map(columns)
}

pub(super) fn is_of_a_name(heading: &str) -> bool {
    matches!(meaning(heading), Some(First | Last | Name | Pupil | Login))
}

pub(super) fn count_known(headings: &[String]) -> usize {
    headings.iter().filter_map(|heading| meaning(heading)).count()
}

/// Whether `cell` is one of these `phrases`, with or without a number after it. Spaces count here,
/// since Me An is a name.
fn is_among(phrases: &str, cell: &str) -> bool {
    let before_number = cell.split(char::is_numeric).next().unwrap_or(cell);
    let phrase = before_number.trim_matches(|c: char| !c.is_alphabetic()).to_lowercase();
    phrases.split(", ").any(|known| known == phrase)
}

/// Whether this is a word such as `Total` or `Points`.
pub(super) fn is_a_summary(name: &str) -> bool {
    is_among(SUMMARIES, name) || is_among(FULL_MARKS, name)
}

/// Whether this is the row that gives the most points for each column.
pub(crate) fn gives_full_marks(cells: &[String]) -> bool {
    let first = cells.iter().find(|cell| !cell.trim().is_empty());
    first.is_some_and(|first| is_among(FULL_MARKS, first))
}

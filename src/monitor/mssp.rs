//! MSSP, by which directories of telnet games ask a server about itself.

use net::Cue;

use crate::screens::Output;

/// What a directory of telnet games is told.
pub(crate) struct MsspStatus {
    pub name: String,
    pub players: usize,
    /// In seconds since 1970.
    pub started: i64,
    pub website: Option<String>,
}

fn variables(
    MsspStatus { name, players, started, website }: MsspStatus,
) -> Vec<(&'static str, String)> {
    let own = [("NAME", name), ("PLAYERS", players.to_string()), ("UPTIME", started.to_string())];
    let fixed = [
        ("CODEBASE", concat!("Questline ", env!("CARGO_PKG_VERSION"))),
        ("FAMILY", "Custom"),
        ("GENRE", "Fantasy"),
        ("LANGUAGE", "English"),
        ("ANSI", "1"),
        ("UTF-8", "1"),
    ];
    let website = website.map(|url| ("WEBSITE", url));
    own.into_iter().chain(website).chain(fixed.map(|(key, value)| (key, value.into()))).collect()
}

pub(crate) fn draw(out: &mut Output, mssp_status: MsspStatus) {
    out.prose(|page| {
        // A program's request is not echoed, so the prompt's line is still open.
        page.end_line();
        page.line("MSSP-REPLY-START");
        for (key, value) in variables(mssp_status) {
            page.line(format_args!("{key}\t{value}"));
        }
        page.line("MSSP-REPLY-END");
    });
}

/// For a directory that asked with the telnet option, which the link answers.
pub(crate) fn cue(out: &mut Output, mssp_status: MsspStatus) {
    out.cue = Some(Cue::Mssp(variables(mssp_status)));
}

//! Names that would pass for those who run the server.

use std::sync::LazyLock;

use protocol::{Code, Refusal};

use super::{Name, NameSkeleton};

/// These are refused as any word of a name, as in `the_host` or `admin.bo`.
static TITLES: LazyLock<[NameSkeleton; 5]> = LazyLock::new(|| {
    ["host", "admin", "administrator", "moderator", "sysop"].map(NameSkeleton::of)
});
/// These are refused only as the whole name, since `joe.root` is just a name.
static WHOLE_NAMES: LazyLock<[NameSkeleton; 9]> = LazyLock::new(|| {
    ["hosts", "thehost", "mod", "operator", "questline", "root", "server", "staff", "system"]
        .map(NameSkeleton::of)
});

impl Name {
    /// Refuses a title such as `admin`, and the name of one of the `hosts` with other punctuation.
    /// It is for a name that a player is taking: an account that has one keeps it.
    pub(crate) fn check_impersonates_no_host(&self, hosts: &[Name]) -> Result<(), Refusal> {
        let is_among = |claims: &[NameSkeleton], word: &str| {
            let word = NameSkeleton::of(word.trim_matches(char::is_numeric));
            claims.iter().any(|claim| claim.matches(&word))
        };
        let bare = self.bare();
        let is_a_title = self.words().chain([&*bare]).any(|word| is_among(&*TITLES, word))
            || is_among(&*WHOLE_NAMES, &bare);
        let is_alike =
            |host: &Name| NameSkeleton::of(&host.bare()).matches(&NameSkeleton::of(&bare));
        if is_a_title || (!bare.is_empty() && hosts.iter().any(is_alike)) {
            return Err(Code::BadName
                .because(format!("'{self}' could pass for a host of this server."))
                .advise("Choose another name."));
        }
        Ok(())
    }

    fn words(&self) -> impl Iterator<Item = &str> {
        self.as_str().split(|c: char| !c.is_alphanumeric())
    }

    /// Without its punctuation and symbols.
    fn bare(&self) -> String {
        self.words().collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn titles_and_hosts_names_are_refused_in_any_dress_and_ordinary_names_are_not() {
        let hosts = ["warden", "🦀"].map(Name::stored);
        let is_free = |name| Name::stored(name).check_impersonates_no_host(&hosts).is_ok();
        for name in [
            "host",
            "HOST",
            "h0st",
            "h\u{43e}st",
            "ho\u{200b}st",
            "h.o.s.t",
            "Admin2",
            "the_host",
            "bo❨host❩",
            "Server",
            "warden_",
            "War-den",
            "warden★",
        ] {
            assert!(!is_free(name), "{name}");
        }
        for name in ["ghost", "Hostetler", "badminton", "joe.root", "Modi", "wardens", "🐙", "李雷"]
        {
            assert!(is_free(name), "{name}");
        }
    }
}

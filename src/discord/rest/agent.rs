//! How the bot names itself to Discord.

use std::fmt;
use std::str::FromStr;

use reqwest::Url;

const DEFAULT_URL: &str = "https://github.com/serenity-rs/serenity";

/// `DiscordBot (URL, version)`. Discord may block a request that has no such header.
#[derive(Clone, Debug)]
pub struct UserAgent {
    url: String,
}

impl Default for UserAgent {
    fn default() -> Self {
        Self { url: DEFAULT_URL.to_owned() }
    }
}

impl FromStr for UserAgent {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let url = Url::parse(text).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
        let url = url.ok_or("must be an address such as https://example.org/my-bot")?;
        if !url.username().is_empty() || url.password().is_some() {
            return Err("is sent to Discord, so it must hold no name or password");
        }
        // In the header, these would end the address.
        let url = url.as_str().replace(',', "%2C").replace('(', "%28").replace(')', "%29");
        Ok(Self { url })
    }
}

impl fmt::Display for UserAgent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "DiscordBot ({}, {})", self.url, env!("CARGO_PKG_VERSION"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_web_address_makes_a_valid_header_and_nothing_else_does() {
        let agent: UserAgent = "https://example.org/a (b),ü".parse().unwrap();
        assert!(agent.to_string().starts_with("DiscordBot (https://example.org/a%20%28b%29%2C%C3"));
        for bad in ["gunbai", "ftp://example.org", "https://me:sesame@example.org"] {
            assert!(bad.parse::<UserAgent>().is_err(), "{bad}");
        }
    }
}

//! The ways in which a request can fail. No error holds a URL, since some URLs hold tokens.

use std::time::Duration;

use reqwest::StatusCode;
use serde_json::Value;

/// The most faulty fields that one refusal names.
const MAX_FIELDS: usize = 20;

/// Discord's error codes.
pub mod code {
    pub const UNKNOWN_CHANNEL: u64 = 10003;
    pub const UNKNOWN_GUILD: u64 = 10004;
    pub const UNKNOWN_MEMBER: u64 = 10007;
    pub const UNKNOWN_MESSAGE: u64 = 10008;
    pub const UNKNOWN_USER: u64 = 10013;
    pub const QUARANTINED: u64 = 20026;
    pub const TOO_MANY_OLD_EDITS: u64 = 30046;
    pub const DMS_OPENED_TOO_FAST: u64 = 40003;
    pub const ALREADY_ANSWERED: u64 = 40060;
    pub const THREAD_ARCHIVED: u64 = 50083;
    pub const THREAD_LOCKED: u64 = 160005;
    pub const AUTOMOD: u64 = 200000;
}

#[derive(Clone, Debug, thiserror::Error)]
pub enum RestError {
    /// The request was not carried out, and sending it again will not help.
    #[error("{message} ({status}, code {code}{fields})")]
    Refused {
        status: u16,
        code: u64,
        message: String,
        /// Empty, or a list such as `; embeds.0.title: BASE_TYPE_MAX_LENGTH`.
        fields: String,
    },
    /// The request was not carried out, and may be sent again after this long.
    #[error("rate limited for {0:?}")]
    Limited(Duration),
    /// Discord or a proxy failed. The request may have been carried out.
    #[error("Discord answered {0}")]
    Server(StatusCode),
    /// No readable answer came. The request may have been carried out.
    #[error("no answer: {0}")]
    Unanswered(String),
    /// Its files were not through in the time that their size allows. It may have been carried out.
    #[error("the upload took too long")]
    TooSlow,
}

impl RestError {
    /// What an answer with an error's status means.
    pub(super) fn from_answer(status: StatusCode, body: &Value) -> Self {
        // A 4xx that is not JSON comes from a proxy, and says nothing about the request.
        let from_discord = body.is_object() || status == StatusCode::PAYLOAD_TOO_LARGE;
        if !(status.is_client_error() && from_discord) {
            return Self::Server(status);
        }
        let mut fields = Vec::new();
        faulty_fields(&body["errors"], "", &mut fields);
        Self::Refused {
            status: status.as_u16(),
            code: body["code"].as_u64().unwrap_or(0),
            message: body["message"].as_str().unwrap_or("Refused").to_owned(),
            fields: fields.concat(),
        }
    }

    /// Whether the same message might get through without its files.
    pub fn blames_files(&self) -> bool {
        matches!(self, Self::TooSlow | Self::Refused { status: 413, .. })
    }

    pub fn has_code(&self, wanted: u64) -> bool {
        matches!(self, Self::Refused { code, .. } if *code == wanted)
    }

    pub fn is_refusal(&self) -> bool {
        matches!(self, Self::Refused { .. })
    }

    /// Whether the request may have been carried out despite the error.
    pub fn is_uncertain(&self) -> bool {
        matches!(self, Self::Server(_) | Self::Unanswered(_) | Self::TooSlow)
    }

    /// How long Discord has asked the bot to wait, if it has.
    pub fn retry_after(&self) -> Option<Duration> {
        if let Self::Limited(wait) = self { Some(*wait) } else { None }
    }
}

impl From<reqwest::Error> for RestError {
    fn from(error: reqwest::Error) -> Self {
        Self::Unanswered(anyhow::Error::new(error.without_url()).root_cause().to_string())
    }
}

/// Lists the paths and codes in a refusal's `errors`. Their messages are left out, since they may
/// quote what someone typed.
fn faulty_fields(errors: &Value, path: &str, found: &mut Vec<String>) {
    for (key, inner) in errors.as_object().into_iter().flatten() {
        if key != "_errors" {
            faulty_fields(inner, &format!("{path}.{}", identifier(key)), found);
            continue;
        }
        let (path, room) = (path.strip_prefix('.').unwrap_or("body"), MAX_FIELDS - found.len());
        for error in inner.as_array().into_iter().flatten().take(room) {
            found.push(format!("; {path}: {}", identifier(error["code"].as_str().unwrap_or("?"))));
        }
    }
}

fn identifier(text: &str) -> &str {
    let is_plain = text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    if is_plain && text.len() <= 64 { text } else { "?" }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_refusal_names_fields_and_codes_and_no_values() {
        let wrong = |code| json!({ "_errors": [{ "code": code, "message": "\"dawn\" is wrong" }] });
        let shown = |errors: Value| {
            let body = json!({ "code": 50035, "message": "Invalid Form Body", "errors": errors });
            RestError::from_answer(StatusCode::BAD_REQUEST, &body).to_string()
        };
        assert_eq!(
            shown(json!({ "3": { "name": wrong("TOO_LONG") }, "at dawn": wrong("UNKNOWN") })),
            "Invalid Form Body (400, code 50035; 3.name: TOO_LONG; ?: UNKNOWN)"
        );
        assert!(shown(wrong("DICT_TYPE_CONVERT")).contains("body: DICT_TYPE_CONVERT"));
        let many = (0..100).map(|index| (index.to_string(), wrong("X"))).collect();
        assert_eq!(shown(Value::Object(many)).matches(';').count(), MAX_FIELDS);
    }
}

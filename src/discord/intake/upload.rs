//! Downloads a file that someone has attached, from a trusted host and within a size limit.

use reqwest::Url;

use crate::discord::incoming::Attachment;
use crate::discord::rest::Rest;
use crate::rules::seam::{Refusal, Upload};
use crate::text::{MAX_FILE_BYTES, unmarked};

const MAX_FOR_IMPORT: usize = 10 << 20;

/// Whether files may be downloaded from this URL. With `api_url`, files come only from there,
/// since nothing may fall back to Discord's own hosts.
fn is_trusted(url: &Url, api_url: Option<&Url>) -> bool {
    match api_url {
        Some(api_url) => url.origin() == api_url.origin(),
        None => {
            url.scheme() == "https"
                && matches!(url.host_str(), Some("cdn.discordapp.com" | "media.discordapp.net"))
        }
    }
}

pub async fn fetch(rest: &Rest, verb: &str, file: &Attachment) -> Result<Upload, Refusal> {
    let max = if verb == "campaign import" { MAX_FOR_IMPORT } else { MAX_FILE_BYTES };
    let name = unmarked(&file.filename);
    let too_large =
        || Refusal::unreadable(format!("{name} is too large. The limit is {} MiB.", max >> 20));
    let failed = |_| {
        Refusal::not_now(format!(
            "The bot could not download {name} from Discord. Please send the command again."
        ))
    };
    if file.size as usize > max {
        return Err(too_large());
    }
    let url = Url::parse(&file.url).ok().filter(|url| is_trusted(url, rest.api_url.as_ref()));
    let url = url.ok_or_else(|| {
        Refusal::not_now(format!(
            "{name} is on a host that the bot may not download from. Please tell whoever \
             runs this bot."
        ))
    })?;
    let mut response =
        rest.download(url).send().await.and_then(|it| it.error_for_status()).map_err(failed)?;
    if !response.status().is_success() {
        return Err(Refusal::not_now(format!("{name} has moved. Please attach it again.")));
    }
    let mut bytes = Vec::new();
    while let Some(chunk) = response.chunk().await.map_err(failed)? {
        bytes.extend_from_slice(&chunk);
        if bytes.len() > max {
            return Err(too_large());
        }
    }
    Ok(Upload { name, bytes })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn files_come_from_the_apis_host_or_else_from_discords() {
        let url = |text: &str| Url::parse(text).unwrap();
        let (cdn, api_url) = (url("https://cdn.discordapp.com/a"), url("http://127.0.0.1:8000"));
        assert!(
            is_trusted(&cdn, None) && is_trusted(&url("http://127.0.0.1:8000/a"), Some(&api_url))
        );
        assert!(
            !is_trusted(&cdn, Some(&api_url))
                && !is_trusted(&url("http://127.0.0.1:8001/a"), Some(&api_url))
        );
        assert!(!is_trusted(&api_url, None));
    }
}

//! Fetching a file that someone has attached: from a known host, within a size and a time.

use reqwest::Url;
use serenity::all::Attachment;

use crate::discord::rest::Rest;
use crate::rules::seam::{Refusal, Upload};
use crate::text::{MAX_FILE_BYTES, unmarked};

const MAX_FOR_IMPORT: usize = 10 << 20;

/// With a base URL, files come from there alone, since nothing may fall back to Discord's own
/// hosts.
fn is_trusted(url: &Url, proxy: Option<&Url>) -> bool {
    match proxy {
        Some(proxy) => url.origin() == proxy.origin(),
        None => {
            url.scheme() == "https"
                && matches!(url.host_str(), Some("cdn.discordapp.com" | "media.discordapp.net"))
        }
    }
}

pub async fn fetch(rest: &Rest, verb: &str, file: &Attachment) -> Result<Upload, Refusal> {
    let most = if verb == "campaign import" { MAX_FOR_IMPORT } else { MAX_FILE_BYTES };
    let name = unmarked(&file.filename);
    let too_large =
        || Refusal::unreadable(format!("{name} is too large. The limit is {} MiB.", most >> 20));
    let failed = |_| {
        Refusal::not_now(format!(
            "I could not fetch {name} from Discord. Please send the command again."
        ))
    };
    if file.size as usize > most {
        return Err(too_large());
    }
    let url = Url::parse(&file.url).ok().filter(|url| is_trusted(url, rest.proxy.as_ref()));
    let url = url.ok_or_else(|| {
        Refusal::not_now(format!(
            "{name} lies on a host that I may not fetch from. Please tell whoever runs this bot."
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
        if bytes.len() > most {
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
        let (cdn, proxy) = (url("https://cdn.discordapp.com/a"), url("http://127.0.0.1:8000"));
        assert!(
            is_trusted(&cdn, None) && is_trusted(&url("http://127.0.0.1:8000/a"), Some(&proxy))
        );
        assert!(
            !is_trusted(&cdn, Some(&proxy))
                && !is_trusted(&url("http://127.0.0.1:8001/a"), Some(&proxy))
        );
        assert!(!is_trusted(&proxy, None));
    }
}

//! The desk's one page, and the modules and styles that it loads.

use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use maud::{DOCTYPE, html};

use fieldpost_report::{document, map};

/// The page may load what its own server gives, and nothing else.
const POLICY: &str = "default-src 'none'; script-src 'self'; connect-src 'self'; \
    style-src 'self' 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'";

/// Adds the headers that every answer carries, but for any that it has set itself.
pub fn secured(mut response: Response) -> Response {
    let headers = [
        (header::CACHE_CONTROL, "no-store"),
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::REFERRER_POLICY, "same-origin"),
        (header::X_FRAME_OPTIONS, "DENY"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ];
    for (name, value) in headers {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

/// Files under the calling crate's `src/assets`, each with its text.
#[macro_export]
macro_rules! assets {
    ($($path:literal,)*) => { &[$(($path, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/assets/", $path))),)*] };
}

const SHARED: &[(&str, &str)] =
    &[("page.css", document::STYLE), ("map.css", map::STYLE), ("map.js", map::SCRIPT)];

const OWN: &[(&str, &str)] = assets![
    "api.js",
    "correspondence.js",
    "desk.css",
    "dom.js",
    "dropping.js",
    "files.js",
    "home.js",
    "home/club.js",
    "home/home.css",
    "home/hosting_form.js",
    "home/identity.js",
    "home/kit.js",
    "home/mail.js",
    "home/module.js",
    "home/rows.js",
    "home/seats.js",
    "home/title_fields.js",
    "notices.js",
    "post/affairs.js",
    "post/enclosures.js",
    "post/hosting.js",
    "post/papers.js",
    "post/postbag.js",
    "pulse.js",
    "router.js",
    "signing.js",
    "start.js",
    "tabs.js",
];

const WORKSHOP: &[(&str, &str)] = assets![
    "workshop/aligning.js",
    "workshop/bench.js",
    "workshop/canvas.js",
    "workshop/card.js",
    "workshop/clipboard.js",
    "workshop/cutter.js",
    "workshop/easel.js",
    "workshop/footer.js",
    "workshop/forms.js",
    "workshop/gallery.js",
    "workshop/grid.js",
    "workshop/hex_map.js",
    "workshop/hex_sheet.js",
    "workshop/hex_tools.js",
    "workshop/hexes.js",
    "workshop/inks.js",
    "workshop/links.js",
    "workshop/offer.js",
    "workshop/palette.js",
    "workshop/photos.js",
    "workshop/picture/lines.js",
    "workshop/picture/looks.js",
    "workshop/picture/perspective.js",
    "workshop/picture/raster.js",
    "workshop/picture/registration.js",
    "workshop/picture/terrain.js",
    "workshop/picture/tracing.js",
    "workshop/proposals.js",
    "workshop/reader.js",
    "workshop/scan.js",
    "workshop/set_up.js",
    "workshop/share.js",
    "workshop/space_sheet.js",
    "workshop/spots.js",
    "workshop/tables.js",
    "workshop/texts.js",
    "workshop/workshop.css",
    "workshop/workshop.js",
];

const GAME_PAGE: &[(&str, &str)] = assets![
    "game.js",
    "play/beside.js",
    "play/board.js",
    "play/composer.js",
    "play/condition_menu.js",
    "play/conditions.js",
    "play/draft.js",
    "play/fan.js",
    "play/film.js",
    "play/form.js",
    "play/history.js",
    "play/lights.js",
    "play/openings.js",
    "play/order_list.js",
    "play/page.js",
    "play/patches.js",
    "play/picks.js",
    "play/play.css",
    "play/prompt.js",
    "play/roving.js",
    "play/sending.js",
    "play/standing.js",
    "play/text.js",
    "play/whatif.js",
];

/// A list that [`assets!`] has made.
pub type Assets = &'static [(&'static str, &'static str)];

fn assets(more: Assets) -> impl Iterator<Item = &'static (&'static str, &'static str)> {
    SHARED.iter().chain(OWN).chain(WORKSHOP).chain(GAME_PAGE).chain(more)
}

/// Serves a module or a style, of the desk's or among `more`.
pub fn asset(path: &str, more: Assets) -> Response {
    let Some((name, text)) = assets(more).find(|(name, _)| *name == path) else {
        return StatusCode::NOT_FOUND.into_response();
    };
    let is_style = name.ends_with(".css");
    let kind = if is_style { "text/css; charset=utf-8" } else { "text/javascript; charset=utf-8" };
    ([(header::CONTENT_TYPE, kind)], *text).into_response()
}

/// A page that runs the module `start`.
pub fn render(start: &str, more: Assets) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { "Fieldpost" }
                link rel="icon" href="data:,";
                @for (name, _) in assets(more).filter(|(name, _)| name.ends_with(".css")) {
                    link rel="stylesheet" href={ "/assets/" (name) };
                }
                script type="module" src={ "/assets/" (start) } {}
            }
            body.busy {
                #app { noscript { "This page needs JavaScript." } }
                #stopped hidden role="alert" {}
                #notices aria-live="polite" {}
            }
        }
    };
    page.into_string()
}

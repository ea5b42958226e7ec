//! The club's addresses. docs/club-routes.md describes those that programs may rely on.

use std::sync::Arc;

use axum::Router;
use axum::body::Bytes;
use axum::extract::{Path, Query, Request, State};
use axum::http::{StatusCode, header};
use axum::middleware::map_response;
use axum::response::{Html, IntoResponse, Json, Response};
use axum::routing::{get, post};
use serde::Deserialize;

use crate::admission::{Manner, Shared, turned_away};
use crate::games::Sending;
use crate::limits::{self, Cost};
use crate::visit::Visit;
use crate::{Club, requests};
use fieldpost_desk::api::Nothing;
use fieldpost_desk::page::{self, Assets};
use fieldpost_rules::reading;

const ASSETS: Assets = fieldpost_desk::assets![
    "club/api.js",
    "club/bytes.js",
    "club/club.css",
    "club/duties.js",
    "club/frame.js",
    "club/game.js",
    "club/home.js",
    "club/joining.js",
    "club/key.js",
    "club/mail.js",
    "club/new_game.js",
    "club/offers.js",
    "club/personal.js",
    "club/qr.js",
    "club/roster.js",
    "club/rows.js",
    "club/signing.js",
    "club/standings.js",
    "club/start.js",
    "club/terms_fields.js",
];

/// The paths that are all the one page.
const PAGES: [&str; 8] =
    ["/", "/new", "/standings", "/announce", "/games", "/games/{game}", "/members", "/me"];

type Served = State<Arc<Shared>>;

pub fn router(club: Arc<Club>) -> Router {
    let page = || get(async || Html(page::render("club/start.js", ASSETS)));
    (PAGES.iter().fold(Router::new(), |router, path| router.route(path, page())))
        .route("/assets/{*path}", get(async |Path(path): Path<String>| page::asset(&path, ASSETS)))
        .route("/api/{name}", post(api))
        .route("/standings.json", get(standings_json))
        .route("/standings.csv", get(standings_csv))
        .route("/games/{game}/packet", get(packet))
        .route("/games/{game}/audit", get(audit))
        .route("/games/{game}/files", post(file))
        .with_state(Arc::new(Shared::new(club)))
        .layer(map_response(async |response| page::secured(response)))
}

async fn api(State(shared): Served, Path(name): Path<String>, request: Request) -> Response {
    let largest = if name == "attach" { limits::ATTACHING } else { limits::REQUEST };
    let manner =
        Manner { largest, refused: StatusCode::OK, ..Manner::plain(requests::cost(&name)) };
    let work = move |visit: &Visit, body: Bytes| match requests::answer(visit, &name, &body) {
        Some(answer) => Ok(Json(answer?).into_response()),
        None => Ok(turned_away(StatusCode::NOT_FOUND, "the club has no such request")),
    };
    shared.serve(request, manner, work).await
}

#[derive(Deserialize)]
struct Since {
    #[serde(default)]
    since: u64,
    /// The public packet, even for someone who holds a seat.
    #[serde(default)]
    public: bool,
}

/// A file to save. It is never shown as a page of the club's.
fn download(name: &str, text: String) -> Response {
    let disposition = format!("attachment; filename=\"{name}\"");
    let kind = "application/octet-stream".to_owned();
    ([(header::CONTENT_TYPE, kind), (header::CONTENT_DISPOSITION, disposition)], text)
        .into_response()
}

async fn packet(
    State(shared): Served,
    Path(game): Path<String>,
    Query(Since { since, public }): Query<Since>,
    request: Request,
) -> Response {
    let is_whole = game
        .parse()
        .ok()
        .and_then(|game| shared.club.catalogue.get(game))
        .is_some_and(|known| known.ending.is_some() || known.number > since.saturating_add(20));
    let manner = Manner {
        is_long: is_whole,
        ..Manner::plain(if is_whole { Cost::Long } else { Cost::Work })
    };
    let work = move |visit: &Visit, _| {
        Ok(download(
            &format!("{}-packet.toml", visit.club.find(&game)?.game),
            visit.packet(&game, since, public)?,
        ))
    };
    shared.serve(request, manner, work).await
}

async fn audit(State(shared): Served, Path(game): Path<String>, request: Request) -> Response {
    let work = move |visit: &Visit, _| {
        Ok(download(
            &format!("{}-audit.html", visit.club.find(&game)?.game),
            visit.audit_page(&game)?,
        ))
    };
    shared.serve(request, Manner { is_long: true, ..Manner::plain(Cost::Long) }, work).await
}

async fn standings_json(State(shared): Served, request: Request) -> Response {
    let work = |visit: &Visit, _| Ok(Json(visit.standings(Nothing {})?).into_response());
    shared.serve(request, Manner::plain(Cost::Long), work).await
}

async fn standings_csv(State(shared): Served, request: Request) -> Response {
    let work =
        |visit: &Visit, _| Ok(download("standings.csv", visit.standings(Nothing {})?.csv()?));
    shared.serve(request, Manner::plain(Cost::Long), work).await
}

async fn file(State(shared): Served, Path(game): Path<String>, request: Request) -> Response {
    let work = move |visit: &Visit, body: Bytes| {
        Ok(Json(visit.send(Sending { game, file: reading::decode(&body)? })?).into_response())
    };
    shared.serve(request, Manner { takes_a_file: true, ..Manner::plain(Cost::Work) }, work).await
}

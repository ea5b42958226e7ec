//! Serving the desk to this computer's browser, and to nobody else.

use std::sync::Arc;

use axum::Router;
use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, Path, Request, State};
use axum::http::{Method, StatusCode};
use axum::middleware::{self, Next};
use axum::response::{Html, IntoResponse, Json, Response};
use axum::routing::{get, post};

use super::address::{self, Address, Claim, cannot_serve};
use super::telling::Refused;
use super::{Desk, page};
use fieldpost_ledger::digest::Hash;
use fieldpost_ledger::disk::{self, Access, LARGE_FILE};
use fieldpost_ledger::{Error, Result};
use fieldpost_rules::Fault;

pub struct Server(Claim);

impl Server {
    /// Without a port, it takes the one that the desk in `home` had last, or else any that is free.
    pub fn bind(home: &std::path::Path, port: Option<u16>) -> Result<Self> {
        address::claim(home, port).map(Self)
    }

    pub fn url(&self) -> String {
        format!("http://127.0.0.1:{}/?token={}", self.0.address.port, self.0.address.token)
    }

    /// Writes a page in `home` that only its owner can read, and that leads to [`Self::url`].
    pub fn write_doorway(&self, home: &std::path::Path) -> Result<std::path::PathBuf> {
        let (path, url) = (home.join("open-desk.html"), self.url());
        let page = format!(
            "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
             <meta http-equiv=\"refresh\" content=\"0; url={url}\">\n\
             <title>Fieldpost</title>\n<a href=\"{url}\">Open the desk</a>\n</html>\n"
        );
        disk::cache(&path, page, Access::Owner).map(|()| path)
    }

    pub fn run(self, desk: Desk) -> Result<()> {
        let (Claim { listener, address, lock: _lock }, desk) = (self.0, Arc::new(desk));
        let carrier = desk.clone();
        std::thread::Builder::new()
            .spawn(move || carrier.carry_the_post())
            .map_err(cannot_serve)?;
        let courier = desk.clone();
        std::thread::Builder::new()
            .spawn(move || courier.follow_the_clubs())
            .map_err(cannot_serve)?;
        let routes = Router::new()
            .route("/", get(async || Html(page::render("start.js", &[]))))
            .route("/assets/{*path}", get(async |Path(path): Path<String>| page::asset(&path, &[])))
            .route("/api/{name}", post(answer))
            .with_state(desk)
            .layer(DefaultBodyLimit::max(2 * LARGE_FILE as usize))
            .layer(middleware::from_fn_with_state(Arc::new(address), guard));
        let serve = async {
            listener.set_nonblocking(true)?;
            axum::serve(tokio::net::TcpListener::from_std(listener)?, routes).await
        };
        tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()
            .and_then(|runtime| runtime.block_on(serve))
            .map_err(cannot_serve)
    }
}

impl Address {
    /// The Host check stops DNS rebinding, the Origin check other sites, and the token other users of this computer.
    fn admits(&self, request: &Request) -> bool {
        let header = |name: &str| {
            request.headers().get(name).map(|value| value.to_str().unwrap_or_default())
        };
        let is_own = |host: &str| {
            ["127.0.0.1", "localhost"].iter().any(|name| host == format!("{name}:{}", self.port))
        };
        let in_query =
            || request.uri().query()?.split('&').find_map(|pair| pair.strip_prefix("token="));
        let token = if request.method() == Method::GET { in_query() } else { header("x-token") };
        // A module cannot carry the token, and holds nothing of the user's.
        let is_asset = request.uri().path().starts_with("/assets/");
        header("host").is_some_and(is_own)
            && header("origin").is_none_or(|origin| origin.strip_prefix("http://").is_some_and(is_own))
            // Comparing hashes takes the same time however much of a guess is right.
            && (is_asset || token.is_some_and(|token| Hash::of(token) == Hash::of(&self.token)))
    }
}

async fn guard(State(door): State<Arc<Address>>, request: Request, next: Next) -> Response {
    let response = match door.admits(&request) {
        true => next.run(request).await,
        false => (
            StatusCode::FORBIDDEN,
            "This is not the desk's whole address. Open the one that Fieldpost shows when it starts.\n",
        )
            .into_response(),
    };
    page::secured(response)
}

async fn answer(State(desk): State<Arc<Desk>>, Path(name): Path<String>, body: Bytes) -> Response {
    let answered = tokio::task::spawn_blocking(move || desk.answer(&name, &body)).await;
    match answered
        .unwrap_or_else(|_| Err(Error::trouble(Fault::new("a bug in Fieldpost; please report it"))))
    {
        Ok(value) => Json(value).into_response(),
        Err(error) => Json(Refused::from(&error)).into_response(),
    }
}

//! Letting a request in: who sends it, and whether it is within the limits.

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::time::Instant;

use axum::body::Bytes;
use axum::extract::{ConnectInfo, Request};
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Json, Response};
use tokio::sync::Semaphore;

use crate::Club;
use crate::limits::{self, Caller, Cost, Rates};
use crate::visit::Visit;
use fieldpost_desk::telling::Refused;
use fieldpost_ledger::error::Cause;
use fieldpost_ledger::{Error, Result};
use fieldpost_rules::Fault;

pub struct Shared {
    pub club: Arc<Club>,
    rates: Rates,
    at_work: Arc<Semaphore>,
    long_jobs: Arc<Semaphore>,
}

pub fn turned_away(status: StatusCode, why: &str) -> Response {
    let mut response = (status, Json(Refused::from(&Error::from(Fault::new(why))))).into_response();
    if matches!(status, StatusCode::TOO_MANY_REQUESTS | StatusCode::SERVICE_UNAVAILABLE) {
        response.headers_mut().insert(header::RETRY_AFTER, HeaderValue::from_static("2"));
    }
    response
}

/// How a route is served.
#[derive(Clone, Copy)]
pub struct Manner {
    pub cost: Cost,
    /// Whether it takes a signed file, which may come from someone who has not signed in.
    pub takes_a_file: bool,
    /// The largest body that someone who has signed in may send.
    pub largest: usize,
    /// Whether it reads a whole game.
    pub is_long: bool,
    /// The status of a refusal. A page has no use for one but 200.
    pub refused: StatusCode,
}

impl Manner {
    pub const fn plain(cost: Cost) -> Self {
        Self {
            cost,
            takes_a_file: false,
            largest: limits::REQUEST,
            is_long: false,
            refused: StatusCode::BAD_REQUEST,
        }
    }
}

fn text<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    headers.get_all(name).iter().next_back().map(|value| value.to_str().unwrap_or_default())
}

impl Shared {
    pub fn new(club: Arc<Club>) -> Self {
        let [at_work, long_jobs] =
            [limits::AT_WORK, limits::LONG_JOBS].map(|most| Arc::new(Semaphore::new(most)));
        Self { club, rates: Rates::default(), at_work, long_jobs }
    }

    /// A proxy adds the address that it was called from last. Nobody else is believed.
    fn address_of(&self, request: &Request) -> IpAddr {
        let peer = request
            .extensions()
            .get::<ConnectInfo<SocketAddr>>()
            .map_or([0; 4].into(), |peer| peer.ip().to_canonical());
        let is_near = peer.is_loopback() || matches!(peer, IpAddr::V4(four) if four.is_private());
        let forwarded = text(request.headers(), "x-forwarded-for")
            .and_then(|all| all.rsplit(',').next()?.trim().parse().ok());
        forwarded.filter(|_| is_near && self.club.address.is_behind_a_proxy).unwrap_or(peer)
    }

    /// Finds who is asking, holds them to the limits, and has the work done off the thread that serves.
    pub async fn serve(
        &self,
        request: Request,
        manner: Manner,
        work: impl FnOnce(&Visit, Bytes) -> Result<Response> + Send + 'static,
    ) -> Response {
        let (club, address, headers) =
            (self.club.clone(), self.address_of(&request), &request.headers().clone());
        if text(headers, "origin").is_some_and(|origin| !club.address.is_own(origin)) {
            return turned_away(
                StatusCode::FORBIDDEN,
                &format!("this club answers only its own page, at {}", club.address.origin()),
            );
        }
        let key = match text(headers, "authorization")
            .map(|given| club.door.key_of(given.strip_prefix("Bearer ")?))
        {
            Some(None) => return turned_away(StatusCode::UNAUTHORIZED, "sign in again"),
            key => key.flatten(),
        };
        let busy = || {
            turned_away(StatusCode::SERVICE_UNAVAILABLE, "the club is busy; try again in a moment")
        };
        let Ok(turn) = self.at_work.clone().try_acquire_owned() else { return busy() };
        let found = tokio::task::spawn_blocking(move || (Visit::new(club, key), turn).0).await;
        let Ok(Ok(visit)) = found else { return busy() };
        let caller = visit
            .as_member()
            .map_or_else(|| Caller::at(address), |member| Caller::Member(member.id.clone()));
        let length =
            text(headers, "content-length").and_then(|length| length.parse::<usize>().ok());
        let is_large = length.map_or(headers.contains_key(header::TRANSFER_ENCODING), |length| {
            length > limits::LARGE
        });
        if !self.rates.allows(
            caller,
            if is_large { Cost::Long } else { manner.cost },
            Instant::now(),
        ) {
            return turned_away(
                StatusCode::TOO_MANY_REQUESTS,
                "that is too many requests; wait a few seconds",
            );
        }
        let most = if manner.takes_a_file || key.is_some() {
            manner.largest
        } else {
            limits::STRANGERS_REQUEST
        };
        let too_large =
            || turned_away(StatusCode::PAYLOAD_TOO_LARGE, "that is larger than the club takes");
        if length.is_some_and(|length| length > most) {
            return too_large();
        }
        let body = match tokio::time::timeout(
            limits::BODY_TIME,
            axum::body::to_bytes(request.into_body(), most),
        )
        .await
        {
            Ok(Ok(body)) => body,
            Ok(Err(_)) => return too_large(),
            Err(_) => {
                return turned_away(StatusCode::REQUEST_TIMEOUT, "the request came too slowly");
            }
        };
        let Ok(turn) = if manner.is_long { &self.long_jobs } else { &self.at_work }
            .clone()
            .try_acquire_owned()
        else {
            return busy();
        };
        let done = tokio::task::spawn_blocking(move || {
            let _turn = turn;
            match work(&visit, body) {
                Ok(response) => Some(response),
                // The cause may name the host's files, and is for the host alone.
                Err(error) if error.cause == Cause::Trouble => {
                    visit.club.report("a request", &error);
                    None
                }
                Err(error) => Some((manner.refused, Json(Refused::from(&error))).into_response()),
            }
        });
        let trouble = || {
            turned_away(
                StatusCode::INTERNAL_SERVER_ERROR,
                "the club has trouble with its files; its host can see why in the log",
            )
        };
        done.await.ok().flatten().unwrap_or_else(trouble)
    }
}

//! The HTTP door: the page, and a module of routes for each feature.

mod accounts;
mod analyses;
mod backups;
mod builder;
mod caller;
mod cards;
mod coach;
mod collections;
mod computer;
mod courses;
mod deck_files;
mod decks;
mod drills;
mod endgames;
mod games;
mod guard;
mod human;
mod imports;
mod insights;
mod jobs;
mod lessons;
mod mining;
mod mirrors;
mod network;
mod openings;
mod page;
mod panels;
mod people;
mod phones;
mod play;
mod pocket;
mod puzzles;
mod repertoires;
mod reply;
mod rescue;
mod retro;
mod reviews;
mod scoresheets;
mod settings;
mod sharing;
mod stream;
mod undos;
mod visitor;

use std::{io, net::TcpListener, path::PathBuf, sync::Arc};

use axum::{
    Extension, Router, middleware,
    routing::{any, get, post},
};
pub use caller::can_tell_accounts;
pub use computer::Interrupt;
pub use guard::Keys;
use hindsight_app::App;
pub use network::own_addresses;
pub use phones::PhoneDoor;
use tower_http::compression::CompressionLayer;
use utoipa::OpenApi;
use utoipa_axum::router::OpenApiRouter;

type Routes = OpenApiRouter<App>;

#[derive(OpenApi)]
#[openapi(
    info(
        title = "Hindsight",
        description = "The routes behind Hindsight's page. docs/reference/http.md has the rules."
    ),
    components(schemas(reply::Problem, hindsight_app::cards::browse::CardStatus))
)]
struct Document;

fn routes() -> Routes {
    let features = [
        accounts::routes(),
        analyses::routes(),
        backups::routes(),
        builder::routes(),
        cards::routes(),
        coach::routes(),
        collections::routes(),
        computer::routes(),
        deck_files::routes(),
        courses::routes(),
        decks::routes(),
        drills::routes(),
        endgames::routes(),
        games::routes(),
        human::routes(),
        imports::routes(),
        insights::routes(),
        jobs::routes(),
        lessons::routes(),
        mining::routes(),
        mirrors::routes(),
        openings::routes(),
        panels::routes(),
        repertoires::routes(),
        phones::routes(),
        play::routes(),
        pocket::routes(),
        puzzles::routes(),
        retro::routes(),
        reviews::routes(),
        scoresheets::routes(),
        people::routes(),
        settings::routes(),
        sharing::routes(),
        undos::routes(),
        visitor::routes(),
    ];
    features.into_iter().fold(Routes::with_openapi(Document::openapi()), Routes::merge)
}

pub fn openapi() -> utoipa::openapi::OpenApi {
    let mut document = routes().into_openapi();
    reply::document_failures(&mut document);
    document
}

pub async fn serve(
    app: App,
    listener: TcpListener,
    keys: Keys,
    door: PhoneDoor,
    interrupt: Interrupt,
) -> io::Result<()> {
    serve_until(
        router(app).layer(Extension(door)).layer(Extension(interrupt)),
        listener,
        keys,
        std::future::pending(),
    )
    .await
}

fn router(app: App) -> Router {
    Router::from(routes())
        .route("/pocket", get(page::serve_pocket).layer(CompressionLayer::new()))
        .with_state(app)
}

/// Offers the folder's backups, until one has been restored.
pub async fn serve_rescue(
    folder: PathBuf,
    trouble: String,
    listener: TcpListener,
    keys: Keys,
    interrupt: Interrupt,
) -> io::Result<()> {
    let rescue = Arc::new(rescue::Rescue { folder, trouble, restored: Default::default() });
    serve_until(
        rescue::router(rescue.clone()).route("/api/quit", post(computer::quit)).layer(Extension(interrupt)),
        listener,
        keys,
        async move { rescue.restored.notified().await },
    )
    .await
}

async fn serve_until(
    routes: Router,
    listener: TcpListener,
    keys: Keys,
    end: impl Future<Output = ()> + Send + 'static,
) -> io::Result<()> {
    listener.set_nonblocking(true)?;
    let router = routes
        .fallback_service(any(page::serve).layer(CompressionLayer::new()))
        .method_not_allowed_fallback(reply::no_such_method)
        .layer(middleware::from_fn_with_state(keys, guard::check));
    let service = router.into_make_service_with_connect_info::<caller::Caller>();
    axum::serve(tokio::net::TcpListener::from_std(listener)?, service).with_graceful_shutdown(end).await
}

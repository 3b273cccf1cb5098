//! A server inside another program.

use questline::{Config, Listeners};
use tempfile::TempDir;
use tokio::sync::oneshot;

use crate::harness::{Client, assert_has};

#[tokio::test]
async fn run_serves_until_it_is_told_to_stop_and_says_goodbye() {
    let folder = TempDir::new().unwrap();
    let mut config = Config::default();
    config.listen.set_port(0);
    config.data_dir = folder.path().into();
    let listeners = Listeners::bind(&config).await.unwrap();
    let address = listeners.address();
    let (stop, stopped) = oneshot::channel::<()>();
    let player = tokio::task::spawn_blocking(move || {
        let mut client = Client::connect(address);
        client.read_to_prompt();
        assert_has(&client.types("zero"), "Set All to Zero: game01");
        drop(stop);
        assert_has(&client.read_to_end(), "The server is stopping.");
    });
    questline::run(listeners, async {
        stopped.await.unwrap_err();
    })
    .await;
    player.await.unwrap();
}

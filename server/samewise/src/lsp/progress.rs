//! Work-done progress, for work that lasts long enough to be noticed.

use std::time::Duration;

use tokio::sync::watch::Receiver;
use tokio::time::{sleep, timeout};
use tower_lsp_server::Client;
use tower_lsp_server::ls_types::ProgressToken;

/// Most checks are over by then, and a bar for each would only flicker.
const DELAY: Duration = Duration::from_millis(500);
const BETWEEN_REPORTS: Duration = Duration::from_millis(100);

/// What the worker is doing, in words.
pub type Activity = String;

pub async fn report(mut activity: Receiver<Option<Activity>>, client: Client) {
    for number in 0_u64.. {
        if activity.wait_for(Option::is_some).await.is_err() {
            return;
        }
        if timeout(DELAY, activity.wait_for(Option::is_none))
            .await
            .is_ok()
        {
            continue;
        }
        let token = ProgressToken::String(format!("samewise-{number}"));
        if client
            .create_work_done_progress(token.clone())
            .await
            .is_err()
        {
            continue;
        }
        let mut now = activity.borrow_and_update().clone();
        let bar = client.progress(token, "samewise").with_cancel_button();
        let bar = bar
            .with_message(now.clone().unwrap_or_default())
            .begin()
            .await;
        while now.is_some() && activity.changed().await.is_ok() {
            sleep(BETWEEN_REPORTS).await;
            now = activity.borrow_and_update().clone();
            if let Some(now) = &now {
                bar.report_with_message(now, None).await;
            }
        }
        bar.finish().await;
    }
}

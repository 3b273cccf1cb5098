use std::sync::mpsc::channel;

use futures::future::join_all;
use rusqlite::Connection;

use super::*;
use crate::util::clock::Clock;

fn writer() -> Writer {
    let connection = Connection::open_in_memory().unwrap();
    let schema = "CREATE TABLE numbers (n PRIMARY KEY);
        CREATE TRIGGER unlucky BEFORE INSERT ON numbers WHEN new.n = 13
        BEGIN SELECT RAISE(ROLLBACK, 'the whole transaction goes'); END";
    connection.execute_batch(schema).unwrap();
    Writer::spawn(Db::new(connection, Clock::SYSTEM), Disk::none(), 64).unwrap()
}

/// Panics after inserting 0.
fn insert(db: &Db, n: i64) -> Result<i64> {
    db.run("INSERT INTO numbers VALUES (?1)", [n]).map(|_| n).inspect(|&n| assert_ne!(n, 0))
}

async fn stored(writer: &Writer) -> Vec<i64> {
    let query = |db: &Db| db.column("SELECT n FROM numbers ORDER BY rowid", []);
    writer.commit(Room::Nothing, query).await.unwrap()
}

/// Inserts the numbers as one group, by keeping the writer busy until all have queued up.
async fn insert_together(writer: &Writer, numbers: &[i64]) -> Vec<Option<i64>> {
    let ((release, released), (start, mut started)) = (channel::<()>(), mpsc::channel(1));
    let busy = writer.commit(Room::Nothing, move |_| Ok((start.try_send(()), released.recv())));
    let group = async {
        started.recv().await;
        let insert = |&n| writer.commit(Room::Plenty, move |db| insert(db, n));
        tokio::join!(biased; join_all(numbers.iter().map(insert)), async { drop(release) }).0
    };
    tokio::join!(busy, group).1.into_iter().map(std::result::Result::ok).collect()
}

#[tokio::test]
async fn a_group_is_written_in_order_and_each_gets_its_own_answer() {
    let writer = writer();
    assert_eq!(insert_together(&writer, &[3, 1, 2]).await, [Some(3), Some(1), Some(2)]);
    assert_eq!(stored(&writer).await, [3, 1, 2]);
}

#[tokio::test]
async fn a_change_that_fails_or_panics_or_rolls_back_fails_alone_and_leaves_nothing() {
    let writer = writer();
    let answers = insert_together(&writer, &[5, 4, 5, 3, 0, 13, 2]).await;
    assert_eq!(answers, [Some(5), Some(4), None, Some(3), None, None, Some(2)]);
    assert_eq!(stored(&writer).await, [5, 4, 3, 2]);
}

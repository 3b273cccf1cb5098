//! Plays one quest in JSON mode: `cargo run --example bot -- 127.0.0.1:4000 barrow`.

use std::collections::HashMap;
use std::error::Error;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;

use serde_json::Value;

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let address = arguments.next().unwrap_or_else(|| "127.0.0.1:4000".into());
    let summary = play(&address, &arguments.next().unwrap_or_default())?;
    println!("{summary}");
    Ok(())
}

/// Plays a quest to its end, and returns its summary.
pub(crate) fn play(address: &str, labyrinth: &str) -> Result<Value, Box<dyn Error>> {
    let mut server = TcpStream::connect(address)?;
    server.write_all(format!("json\nquest {labyrinth}\n").as_bytes())?;
    let mut entered = HashMap::new();
    for line in BufReader::new(server.try_clone()?).lines() {
        // Only the banner, which comes before `json` is read, is not JSON.
        let Ok(object) = serde_json::from_str::<Value>(&line?) else { continue };
        let text = object["text"].as_str().unwrap_or_default();
        let answer = match (object["type"].as_str(), object["phase"].as_str()) {
            (Some("error"), _) => return Err(text.into()),
            (Some("event"), _) => {
                println!("{text}");
                continue;
            }
            (_, Some("party")) => "elf elf dwarf".into(),
            (_, Some("fight")) => fighter(&object),
            (_, Some("way")) => way(&object, &mut entered),
            (_, Some("over")) => return Ok(object["summary"].clone()),
            _ => continue,
        };
        server.write_all(format!("{answer}\n").as_bytes())?;
    }
    Err("the server closed the connection".into())
}

fn options(scene: &Value) -> impl DoubleEndedIterator<Item = &str> {
    scene["options"].as_array().into_iter().flatten().filter_map(Value::as_str)
}

/// A weapon while there is one, and then whoever is last in line.
fn fighter(scene: &Value) -> String {
    let armed = options(scene).find(|option| option.ends_with(" weapon"));
    armed.or(options(scene).next_back()).unwrap_or_default().into()
}

/// Mount Api if it is open, and otherwise the cave entered least often.
fn way(scene: &Value, entered: &mut HashMap<Option<u64>, u32>) -> String {
    *entered.entry(scene["cave"].as_u64()).or_default() += 1;
    let best = options(scene).min_by_key(|&way| {
        let cave = scene["exits"][way].as_u64();
        (cave != Some(100), entered.get(&cave).copied())
    });
    best.unwrap_or_default().into()
}

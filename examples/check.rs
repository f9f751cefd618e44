//! What `shogi-reach check --json` prints for the text on standard input.

use shogi_reach::analysis::{Analysis, Options};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let text = std::io::read_to_string(std::io::stdin())?;
    for answer in Analysis::new(Options::default())?.check(&text) {
        println!("{}", serde_json::to_string(&answer)?);
    }
    Ok(())
}

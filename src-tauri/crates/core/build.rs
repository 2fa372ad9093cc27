//! Lists the tokenizer's whole words, so that masking can use them without loading it.

use std::path::Path;

/// The ordinary tokens of `o200k_base` are numbered below this.
const TOKENS: u32 = 199_998;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    let tokenizer = tiktoken_rs::o200k_base()?;
    let tokens = (0..TOKENS).filter_map(|token| tokenizer.decode(&[token]).ok());
    let is_word = |token: &String| {
        token.strip_prefix(' ').is_some_and(|word| {
            word.chars().all(char::is_alphabetic) && word == word.to_lowercase()
        })
    };
    let words: String = tokens.filter(is_word).collect();
    Ok(std::fs::write(Path::new(&std::env::var("OUT_DIR")?).join("words.txt"), words)?)
}

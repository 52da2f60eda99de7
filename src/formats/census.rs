//! Counts the values in some CBOR without keeping any, to learn whether it is safe to read.

use anyhow::{Result, anyhow, ensure};
use ciborium_ll::{Decoder, Header};
use std::io::{self, BufRead, Read};

/// Fails as soon as it is certain that there are more than `limit` values. Whatever is malformed is left to the reader.
pub fn ensure_values_within(mut cbor: impl BufRead, limit: usize) -> Result<()> {
    let too_many = || anyhow!("it unpacks to more than the {limit} values that a file of its size may hold");
    for _ in 0..limit {
        match Decoder::from(&mut cbor).pull() {
            Ok(Header::Bytes(Some(length)) | Header::Text(Some(length))) => {
                _ = io::copy(&mut cbor.by_ref().take(length as u64), &mut io::sink());
            }
            Ok(Header::Array(Some(length)) | Header::Map(Some(length))) => {
                ensure!(length <= limit, too_many())
            }
            Ok(_) => {}
            Err(_) => return Ok(()),
        }
    }
    Err(too_many())
}

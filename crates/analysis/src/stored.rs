//! The stored form of results, from which a later run renders them again.
//!
//! A result has a single `Serialize` implementation. It writes the public JSON, except within
//! [`to_json`], where it also writes the fields marked `skip_serializing_if = "stored::is_public"`.

use std::cell::Cell;
use std::io::{Read, Write};
use std::marker::PhantomData;

use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

thread_local! {
    static IS_STORING: Cell<bool> = const { Cell::new(false) };
}

/// Whether the public JSON is being written, and not the stored form.
pub fn is_public<T>(_field: &T) -> bool {
    !IS_STORING.get()
}

/// Serialises the stored form, from which `Deserialize` restores the value.
pub fn to_json(value: &impl Serialize) -> Result<Vec<u8>> {
    let before = IS_STORING.replace(true);
    let json = serde_json::to_vec(value);
    IS_STORING.set(before);
    Ok(json?)
}

/// A large value that is seldom needed, as compressed JSON in Base64.
#[derive(Serialize, Deserialize)]
#[serde(transparent, bound = "")]
pub struct Compressed<T>(String, #[serde(skip)] PhantomData<T>);

impl<T: Serialize + DeserializeOwned> Compressed<T> {
    pub fn new(value: &T) -> Compressed<T> {
        let compress = || -> Result<Vec<u8>> {
            let mut encoder = DeflateEncoder::new(Vec::new(), Compression::new(2));
            encoder.write_all(&to_json(value)?)?;
            Ok(encoder.finish()?)
        };
        let bytes = compress().expect("plain data can be written to memory");
        Compressed(BASE64_STANDARD.encode(bytes), PhantomData)
    }

    /// Decompresses the value. Fails only if the stored text is corrupt.
    pub fn get(&self) -> Result<T> {
        let mut json = Vec::new();
        DeflateDecoder::new(&BASE64_STANDARD.decode(&self.0)?[..]).read_to_end(&mut json)?;
        Ok(serde_json::from_slice(&json)?)
    }
}

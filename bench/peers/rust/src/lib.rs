//! What a user would write to get RustCrypto into JavaScript. Data is converted where wasm-bindgen put it.
use aes_gcm::Aes256Gcm;
use chacha20poly1305::aead::{AeadInOut, KeyInit};
use chacha20poly1305::ChaCha20Poly1305;
use salsa20::cipher::{KeyIvInit, StreamCipher};
use sha3::{Digest, Sha3_256};
use wasm_bindgen::prelude::wasm_bindgen;

/// `buffer` holds the plaintext, and 16 bytes of room for the tag.
fn seal<Aead: AeadInOut + KeyInit>(key: &[u8], nonce: &[u8], buffer: &mut [u8]) {
    let (text, tag) = buffer.split_at_mut(buffer.len() - 16);
    let aead = Aead::new_from_slice(key).unwrap();
    tag.copy_from_slice(&aead.encrypt_inout_detached(nonce.try_into().unwrap(), &[], text.into()).unwrap());
}

#[wasm_bindgen]
pub fn chacha20_poly1305(key: &[u8], nonce: &[u8], buffer: &mut [u8]) {
    seal::<ChaCha20Poly1305>(key, nonce, buffer);
}

#[wasm_bindgen]
pub fn aes_gcm(key: &[u8], nonce: &[u8], buffer: &mut [u8]) {
    seal::<Aes256Gcm>(key, nonce, buffer);
}

#[wasm_bindgen]
pub fn salsa20(key: &[u8], nonce: &[u8], buffer: &mut [u8]) {
    salsa20::Salsa20::new_from_slices(key, nonce).unwrap().apply_keystream(buffer);
}

#[wasm_bindgen]
pub fn sha3_256(data: &[u8]) -> Vec<u8> {
    Sha3_256::digest(data).to_vec()
}

#[wasm_bindgen]
pub fn x25519(secret_key: &[u8], point: &[u8]) -> Vec<u8> {
    x25519_dalek::x25519(secret_key.try_into().unwrap(), point.try_into().unwrap()).to_vec()
}

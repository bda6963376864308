//! The cryptographic API, through an applet that makes one call for each command.

mod keys;
mod openssl;
mod public_key;
mod remote;
mod symmetric;
mod vectors;

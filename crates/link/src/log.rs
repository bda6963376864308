//! The log's bytes: UTF-8, in which each line, or piece of one, starts with a mark that says whose it is.
//!
//! A mark is a [`Source`], the app's name, and [`TEXT`]. After an error's name come [`PACKAGE`] and its
//! package's checksum, seven bits at a time from the lowest. UTF-8 has none of the marks' own bytes,
//! so a reader can join anywhere.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Output = 0xf8,
    Errors,
    /// The app manager, about the app.
    Manager,
}

pub const PACKAGE: u8 = 0xfe;
pub const TEXT: u8 = 0xff;

#[cfg(feature = "client")]
pub use reader::{Line, Reader};

#[cfg(feature = "client")]
mod reader {
    use super::{PACKAGE, Source, TEXT};

    #[derive(Clone, Debug, PartialEq, Eq)]
    pub struct Line {
        pub source: Source,
        pub app: String,
        /// The checksum of the package that wrote an error.
        pub package: Option<u32>,
        /// Without its line feed.
        pub text: String,
    }

    /// Puts lines together from the log's bytes, however those are divided.
    #[derive(Clone, Debug, Default)]
    pub struct Reader {
        /// From the last mark on, and empty until there has been one.
        piece: Vec<u8>,
        /// The marks and the starts of lines that another app's have interrupted.
        unfinished: Vec<(Vec<u8>, Vec<u8>)>,
    }

    impl Reader {
        pub fn read(&mut self, bytes: &[u8]) -> Vec<Line> {
            let mut lines = Vec::new();
            for &byte in bytes {
                if source(byte).is_some() {
                    self.close_piece();
                    self.piece.push(byte);
                } else if byte == b'\n' && self.piece.contains(&TEXT) {
                    self.close_piece();
                    lines.extend(self.unfinished.pop().and_then(line));
                } else if !self.piece.is_empty() {
                    self.piece.push(byte);
                }
            }
            lines
        }

        /// Gives the lines that have not ended, and starts afresh, as is right after a gap.
        pub fn flush(&mut self) -> Vec<Line> {
            self.close_piece();
            self.unfinished.drain(..).filter_map(line).filter(|it| !it.text.is_empty()).collect()
        }

        /// Leaves the piece's line last among the unfinished ones.
        fn close_piece(&mut self) {
            let piece = std::mem::take(&mut self.piece);
            let Some(end) = piece.iter().position(|&byte| byte == TEXT) else { return };
            let earlier = self.unfinished.iter().position(|(mark, _)| *mark == piece[..end]);
            let mut text = earlier.map_or_else(Vec::new, |at| self.unfinished.remove(at).1);
            text.extend(&piece[end + 1..]);
            self.unfinished.push((piece[..end].to_vec(), text));
        }
    }

    fn source(byte: u8) -> Option<Source> {
        [Source::Output, Source::Errors, Source::Manager].into_iter().find(|&it| it as u8 == byte)
    }

    fn line((mark, text): (Vec<u8>, Vec<u8>)) -> Option<Line> {
        let mut parts = mark.get(1..)?.split(|&byte| byte == PACKAGE);
        let app = String::from_utf8_lossy(parts.next()?).into();
        let package =
            parts.next().map(|it| it.iter().rfold(0, |sum, &bits| sum << 7 | u32::from(bits)));
        Some(Line {
            source: source(mark[0])?,
            app,
            package,
            text: String::from_utf8_lossy(&text).into(),
        })
    }
}

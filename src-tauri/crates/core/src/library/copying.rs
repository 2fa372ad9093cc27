//! One compressed copy of a file. Writing it never loses what it alone has.

use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;

use crate::Result;
use crate::error::At;
use crate::store::write_with;
use crate::transcript::{open_plain, written};

const LEVEL: i32 = 7;

pub(super) struct Copy {
    pub path: PathBuf,
    /// The folder for what it held before, as `<its time>-<its name>`.
    pub aside: PathBuf,
}

impl Copy {
    pub fn update(&self, original: impl Fn() -> io::Result<Box<dyn Read>>) -> Result<()> {
        let path = &self.path;
        if path.exists() && !self.is_start_of(original().at(path)?).at(path)? {
            let (time, name) =
                (written(&path.metadata().at(path)?), path.file_name().unwrap_or_default());
            let aside = self.aside.join(format!("{time}-{}", name.display()));
            write_with(&aside, |out| io::copy(&mut File::open(path)?, out).map(drop))?;
        }
        self.replace(original)
    }

    pub fn replace(&self, original: impl Fn() -> io::Result<Box<dyn Read>>) -> Result<()> {
        write_with(&self.path, |out| {
            let mut packer = zstd::Encoder::new(out, LEVEL)?;
            packer.include_checksum(true)?;
            io::copy(&mut original()?, &mut packer)?;
            packer.finish().map(drop)
        })
    }

    /// Whether `new` starts with all that can be read of the copy, which may be damaged.
    fn is_start_of(&self, mut new: impl Read) -> io::Result<bool> {
        let (mut old, mut held, mut found) =
            (open_plain(&self.path)?, vec![0; 1 << 16], Vec::new());
        while let Ok(length @ 1..) = old.read(&mut held) {
            found.clear();
            new.by_ref().take(length as u64).read_to_end(&mut found)?;
            if found != held[..length] {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

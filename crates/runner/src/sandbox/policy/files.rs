//! What a confined program may open.
//!
//! Only the access rights of Landlock ABI version 1 are relied on, so that every kernel from 5.15
//! on gives the same guarantees.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreated,
    RulesetCreatedAttr, path_beneath_rules,
};

use crate::sandbox::confinement::Confinement;
use crate::sandbox::confinement::NO_LANDLOCK;

/// What every program may read. It is not all of /usr, /etc or /proc: people keep work in
/// /usr/src and secrets in /etc, and /proc shows other processes.
const SYSTEM: &str = "\
    /bin /sbin /lib /lib32 /lib64 /nix/store /usr/bin /usr/sbin /usr/lib /usr/lib32 /usr/lib64 \
    /usr/libexec /usr/include /usr/share /usr/local/bin /usr/local/lib /usr/local/lib64 \
    /usr/local/libexec /usr/local/include /usr/local/share /etc/alternatives \
    /etc/crypto-policies /etc/group /etc/hosts /etc/ld.so.cache /etc/ld.so.conf \
    /etc/ld.so.conf.d /etc/localtime /etc/mime.types /etc/nsswitch.conf /etc/os-release \
    /etc/passwd /etc/pki/tls/openssl.cnf /etc/ssl/certs /etc/ssl/openssl.cnf /etc/timezone \
    /proc/cgroups /proc/cpuinfo /proc/loadavg /proc/meminfo /proc/stat /proc/sys/vm /proc/uptime \
    /sys/devices/system/cpu /sys/devices/system/node /sys/fs/cgroup /sys/kernel/mm /dev/random \
    /dev/urandom /dev/zero";
/// Folders of /etc whose names end in a version.
const VERSIONED: [&str; 2] = ["java", "python3"];

pub fn rules(confinement: &Confinement) -> Result<RulesetCreated> {
    let all_rights = AccessFs::from_all(ABI::V1);
    let required = Ruleset::default()
        .set_compatibility(CompatLevel::HardRequirement)
        .handle_access(all_rights)
        .map_err(|_| anyhow!(NO_LANDLOCK))?;
    // Without the `Refer` right, no file can be moved from one folder to another.
    let rules = required
        .set_compatibility(CompatLevel::BestEffort)
        .handle_access(AccessFs::Refer)?
        .create()?;
    let readable = SYSTEM
        .split_whitespace()
        .map(PathBuf::from)
        .chain(versioned_settings())
        .chain(confinement.readable.iter().map(PathBuf::from));
    let writable = [Path::new(&confinement.scratch), Path::new("/dev/null")];
    Ok(rules
        .add_rules(path_beneath_rules(readable, AccessFs::from_read(ABI::V1)))?
        .add_rules(path_beneath_rules(writable, all_rights | AccessFs::Refer))?)
}

fn versioned_settings() -> impl Iterator<Item = PathBuf> {
    let is_versioned = |entry: &fs::DirEntry| {
        VERSIONED.iter().any(|name| entry.file_name().to_string_lossy().starts_with(name))
    };
    let entries = fs::read_dir("/etc").into_iter().flatten().flatten();
    entries.filter(is_versioned).map(|entry| entry.path())
}

/// Confines the calling process, which may still look at itself in /proc.
pub fn enforce(rules: RulesetCreated) -> Result<()> {
    let own = path_beneath_rules(["/proc/self"], AccessFs::from_read(ABI::V1));
    rules.add_rules(own)?.restrict_self()?;
    Ok(())
}

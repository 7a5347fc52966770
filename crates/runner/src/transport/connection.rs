//! The transport to a real process.

use ishitori_analysis::asking::{Answers, Fault, Stop};

use super::host::HostProtocol;
use super::interface::{Batch, Features, Transport};
use super::link::{Link, Stage};
use super::program::ProgramProtocol;
use super::spare::Spare;
use crate::process::{Child, Pending};

pub struct Connection {
    pub link: Link,
    pub protocol: Protocol,
    pub spare: Spare,
}

pub enum Protocol {
    Program(ProgramProtocol),
    Host(HostProtocol),
}

impl Transport for Connection {
    fn features(&self) -> Features {
        self.link.features
    }

    fn mapped_questions(&mut self) -> Option<&mut [u32]> {
        let Protocol::Host(host) = &mut self.protocol else { return None };
        host.file.mapped_questions()
    }

    fn poll(&mut self, batch: Batch, answers: &mut Answers) -> Result<Option<Pending>, Stop> {
        let Link { process, lines, .. } = &mut self.link;
        let pending = match &mut self.protocol {
            Protocol::Program(program) => program.poll(process, lines, batch, answers),
            Protocol::Host(host) => host.poll(process, lines, batch, answers),
        }?;
        let has_answered = matches!(pending, Some(Pending::Waiting { answered: true, .. }));
        process.tail.note_poll(has_answered, pending.is_none());
        if answers.has_faults() {
            self.spare.note_fault()?;
        }
        Ok(pending)
    }

    fn child(&mut self) -> &mut dyn Child {
        &mut self.link.process
    }

    fn has_ignored_batch(&self) -> bool {
        matches!(&self.protocol, Protocol::Program(it) if it.has_ignored_batch(&self.link.process))
    }

    fn is_describing_fault(&self) -> bool {
        matches!(&self.protocol, Protocol::Host(host) if host.is_describing_fault())
    }

    fn switch_to_spare(&mut self) -> anyhow::Result<bool> {
        self.spare.wake(&mut self.link)
    }

    fn explain(mut self: Box<Self>, fault: Fault) -> anyhow::Result<Fault> {
        self.spare.note_fault()?;
        self.link.explain(fault, Stage::Playing)
    }
}

//! Tuples and arrays of hardware are hardware, and they nest.

use crate::{Command, Device, Error, Hardware, Query, Result, Settings};

/// Asks each member until one has the device.
fn first<T>(
    members: &mut [&mut dyn Hardware],
    ask: &mut dyn FnMut(&mut dyn Hardware) -> Result<T>,
) -> Result<T> {
    let mut answers = members.iter_mut().map(|member| ask(*member));
    answers.find(|answer| !matches!(answer, Err(Error::Absent))).unwrap_or(Err(Error::Absent))
}

macro_rules! group {
    ($self:ident => $members:expr) => {
        fn open(&mut $self, device: Device, settings: &Settings) -> Result {
            first(&mut $members, &mut |member| member.open(device, settings))
        }

        fn close(&mut $self, device: Device) {
            $members.into_iter().for_each(|member| member.close(device));
        }

        fn query(&mut $self, device: Device, query: Query) -> Result<u32> {
            first(&mut $members, &mut |member| member.query(device, query))
        }

        fn command(&mut $self, device: Device, command: Command) -> Result {
            first(&mut $members, &mut |member| member.command(device, command))
        }

        fn transfer(&mut $self, device: Device, write: &[u8], read: &mut [u8]) -> Result {
            first(&mut $members, &mut |member| member.transfer(device, write, read))
        }

        fn poll(&mut $self) -> Option<Device> {
            $members.into_iter().find_map(|member| member.poll())
        }
    };
}

impl<T: Hardware, const N: usize> Hardware for [T; N] {
    group!(self => self.each_mut().map(|member| member as &mut dyn Hardware));
}

macro_rules! tuples {
    ([$($done:tt)*]) => {};
    ([$($member:ident $index:tt)*] $next:ident $next_index:tt $($rest:tt)*) => {
        impl<$($member: Hardware,)* $next: Hardware> Hardware for ($($member,)* $next,) {
            group!(self => [$(&mut self.$index as &mut dyn Hardware,)* &mut self.$next_index as &mut dyn Hardware]);
        }
        tuples!([$($member $index)* $next $next_index] $($rest)*);
    };
}

tuples!([] A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7 I 8 J 9 K 10 L 11);

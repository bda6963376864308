use embedded_io::ErrorKind;
use mote_io::{Command, Device, Error, Hardware, Query, Serial, Settings};

use crate::mock::Uart;

const PORT: Device = Device::Serial { port: 0 };

fn open(uart: &Uart) -> Serial<&Uart, 4> {
    let mut serial = Serial::with_queues(0, uart);
    serial.open(PORT, &Settings::Serial(Default::default())).unwrap();
    serial
}

fn read_all(serial: &mut dyn Hardware) -> Vec<u8> {
    let mut bytes = vec![0; serial.query(PORT, Query::Readable).unwrap() as usize];
    serial.transfer(PORT, &[], &mut bytes).unwrap();
    bytes
}

#[test]
fn input_beyond_the_queue_waits_in_the_port() {
    let uart = Uart::default();
    let mut serial = open(&uart);
    assert_eq!(serial.poll(), None);
    uart.receive(b"abcdef");
    assert_eq!([serial.poll(), serial.poll()], [Some(PORT), None]);
    assert_eq!(read_all(&mut serial), b"abcd");
    assert_eq!([serial.poll(), serial.poll()], [Some(PORT), None]);
    assert_eq!(read_all(&mut serial), b"ef");
}

#[test]
fn output_is_taken_whole_or_not_at_all_and_never_waits() {
    let uart = Uart::default();
    let mut serial = open(&uart);
    serial.transfer(PORT, b"abc", &mut []).unwrap();
    assert_eq!(serial.transfer(PORT, b"de", &mut []), Err(Error::Busy));
    assert_eq!((serial.poll(), serial.query(PORT, Query::Writable)), (None, Ok(1)));
    uart.room.set(2);
    assert_eq!((serial.poll(), serial.query(PORT, Query::Writable)), (Some(PORT), Ok(3)));

    serial.close(PORT);
    assert!(serial.is_sending());
    uart.room.set(9);
    assert_eq!((serial.poll(), serial.is_sending()), (None, false));
    assert_eq!(*uart.sent.borrow(), b"abc");
}

#[test]
fn each_queue_can_be_discarded() {
    let uart = Uart::default();
    let mut serial = open(&uart);
    uart.receive(b"more than its queue holds");
    serial.transfer(PORT, b"cd", &mut []).unwrap();
    serial.command(PORT, Command::DiscardInput).unwrap();
    assert_eq!(serial.query(PORT, Query::Readable), Ok(0));
    assert_eq!(serial.query(PORT, Query::Writable), Ok(2));
    serial.command(PORT, Command::DiscardOutput).unwrap();
    assert_eq!(serial.query(PORT, Query::Writable), Ok(4));
}

#[test]
fn noise_costs_a_byte_and_a_disconnection_fails_after_the_last_one() {
    let uart = Uart::default();
    let mut serial = open(&uart);
    let line = [Ok(1), Err(ErrorKind::InvalidData), Ok(2), Err(ErrorKind::NotConnected)];
    uart.incoming.borrow_mut().extend(line);
    assert_eq!([serial.poll(), serial.poll(), serial.poll()], [Some(PORT), Some(PORT), None]);
    assert_eq!(read_all(&mut serial), [1, 2]);
    assert_eq!(serial.query(PORT, Query::Readable), Err(Error::Failed));
    assert_eq!(serial.query(PORT, Query::Writable), Err(Error::Failed));

    serial.close(PORT);
    serial.open(PORT, &Settings::Serial(Default::default())).unwrap();
    assert_eq!(serial.query(PORT, Query::Readable), Ok(0));
}

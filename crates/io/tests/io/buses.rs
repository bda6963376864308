use mote_io::{Device, Error, Hardware, I2c, I2cSettings, Settings, Spi};

use crate::mock::Bus;

fn at(address: u8) -> Device {
    Device::I2c { port: 1, address }
}

#[test]
fn each_i2c_transfer_is_one_transaction() {
    let (bus, mut reply) = (Bus::default(), [0; 2]);
    let mut adapter = I2c::new(1, &bus);
    adapter.transfer(at(0x48), &[], &mut []).unwrap();
    adapter.transfer(at(0x48), &[1, 2], &mut []).unwrap();
    adapter.transfer(at(0x48), &[], &mut [0]).unwrap();
    adapter.transfer(at(0x48), &[3], &mut reply).unwrap();
    assert_eq!(reply, [7, 7]);
    let expected = ["[Write([])]", "[Write([1, 2])]", "[Read([0])]", "[Write([3]), Read([0, 0])]"];
    assert_eq!(*bus.0.borrow(), expected);
}

#[test]
fn i2c_errors_keep_their_cause() {
    let bus = Bus::default();
    let mut adapter = I2c::new(1, &bus);
    assert_eq!(adapter.transfer(at(0x20), &[0], &mut []), Err(Error::NoAcknowledge));
    assert_eq!(adapter.transfer(at(0x49), &[0], &mut []), Err(Error::Failed));
    let elsewhere = Device::I2c { port: 0, address: 0x48 };
    assert_eq!(adapter.transfer(elsewhere, &[0], &mut []), Err(Error::Absent));
}

#[test]
fn firmware_may_refuse_settings() {
    let bus = Bus::default();
    let mut adapter = I2c::new(1, &bus)
        .on_open(|_, settings| (settings.hz >= 100_000).then_some(()).ok_or(Error::Unsupported));
    let speed = |hz| Settings::I2c(I2cSettings { hz, ..Default::default() });
    assert_eq!(adapter.open(at(0x48), &speed(400_000)), Ok(()));
    assert_eq!(adapter.open(at(0x48), &speed(10_000)), Err(Error::Unsupported));
}

#[test]
fn each_spi_transfer_is_one_transaction_with_the_chip_that_it_selects() {
    let (first, second, mut reply) = (Bus::default(), Bus::default(), [0x0f]);
    let mut chips = [Spi::new(0, Some(9), &first), Spi::new(0, Some(10), &second)];
    let chip = Device::Spi { port: 0, select: Some(10) };
    chips.open(chip, &Settings::Spi(Default::default())).unwrap();
    chips.transfer(chip, &[1], &mut []).unwrap();
    chips.transfer(chip, &[], &mut [2]).unwrap();
    chips.transfer(chip, &[3], &mut reply).unwrap();
    assert_eq!(reply, [0xf0]);
    let expected =
        ["[Write([1])]", "[TransferInPlace([2])]", "[Write([3]), TransferInPlace([15])]"];
    assert_eq!(*second.0.borrow(), expected);
    assert!(first.0.borrow().is_empty());
}

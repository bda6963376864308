mod buses;
mod mock;
mod pins;
mod serial;

use mote_io::Device;

#[test]
fn each_device_has_an_id_of_its_own_above_the_firmwares_channels() {
    let devices = [
        Device::Pin(0),
        Device::Pin(Device::NO_PIN - 1),
        Device::I2c { port: 0, address: 0 },
        Device::I2c { port: 255, address: 127 },
        Device::Spi { port: 0, select: Some(0) },
        Device::Spi { port: 255, select: None },
        Device::Serial { port: 0 },
        Device::Serial { port: 255 },
    ];
    for device in devices {
        assert!((0x1_0000..1 << 30).contains(&device.id()));
        assert_eq!(Device::from_id(device.id()), Some(device));
    }
    assert_eq!(Device::from_id(0xffff), None);
}

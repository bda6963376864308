use mote_io::{
    Analog, Command, Device, DigitalSettings, Error, Hardware, Input, InputOutput, Mode, Output,
    Pwm, Query, Settings,
};

use crate::mock::{Pin, Timer};

const PIN: Device = Device::Pin(2);

fn input(rising: bool, falling: bool) -> Settings {
    Settings::Digital(DigitalSettings { rising, falling, ..Default::default() })
}

fn output(starts_high: bool, active_low: bool) -> Settings {
    let mode = Mode::Output;
    Settings::Digital(DigitalSettings { mode, starts_high, active_low, ..Default::default() })
}

#[test]
fn an_input_reports_once_each_edge_that_was_asked_for() {
    for (rising, falling) in [(false, false), (true, false), (false, true), (true, true)] {
        let pin = Pin::default();
        let mut adapter = Input::new(2, &pin);
        adapter.open(PIN, &input(rising, falling)).unwrap();
        assert_eq!(adapter.poll(), None);
        for (level, is_reported) in [(true, rising), (false, falling)] {
            pin.is_high.set(level);
            assert_eq!(adapter.query(PIN, Query::Value), Ok(level.into()));
            assert_eq!([adapter.poll(), adapter.poll()], [is_reported.then_some(PIN), None]);
        }
        adapter.close(PIN);
        pin.is_high.set(true);
        assert_eq!(adapter.poll(), None);
    }
}

#[test]
fn an_input_that_fails_reports_it_once() {
    let pin = Pin::default();
    let mut adapter = Input::new(2, &pin);
    adapter.open(PIN, &input(true, false)).unwrap();
    pin.is_broken.set(true);
    assert_eq!([adapter.poll(), adapter.poll()], [Some(PIN), None]);
    assert_eq!(adapter.query(PIN, Query::Value), Err(Error::Failed));
}

#[test]
fn an_output_starts_as_asked_and_is_left_off() {
    for active_low in [false, true] {
        let pin = Pin::default();
        let mut adapter = Output::new(2, &pin);
        adapter.open(PIN, &output(true, active_low)).unwrap();
        assert!(pin.is_high.get());
        adapter.command(PIN, Command::Write((!active_low).into())).unwrap();
        adapter.close(Device::Pin(3));
        assert_eq!(pin.is_high.get(), !active_low);
        adapter.close(PIN);
        assert_eq!(pin.is_high.get(), active_low);
    }
}

#[test]
fn a_pin_refuses_what_it_is_not() {
    let (pin, unsupported) = (Pin::default(), Err(Error::Unsupported));
    assert_eq!(Input::new(2, &pin).open(PIN, &output(true, false)), unsupported);
    let mut adapter = Output::new(2, &pin);
    assert_eq!(adapter.open(PIN, &input(false, false)), unsupported);
    assert_eq!(adapter.open(PIN, &Settings::Pwm { hz: None }), unsupported);
    // Closing after a refusal leaves the pin alone.
    pin.is_high.set(true);
    adapter.close(PIN);
    assert!(pin.is_high.get());
}

#[test]
fn a_two_way_pin_is_configured_at_each_opening() {
    let pin = Pin::default();
    let mut adapter = InputOutput::new(2, &pin).on_open(|pin, settings| {
        pin.is_output.set(settings.mode.is_output());
        Ok(())
    });
    adapter.open(PIN, &output(true, false)).unwrap();
    assert!(pin.is_output.get() && pin.is_high.get());
    adapter.close(PIN);
    adapter.open(PIN, &input(true, false)).unwrap();
    assert!(!pin.is_output.get());
    pin.is_high.set(true);
    assert_eq!((adapter.poll(), adapter.query(PIN, Query::Value)), (Some(PIN), Ok(1)));
}

#[test]
fn an_analog_input_is_a_closure() {
    let mut adapter = Analog::new(2, || Ok(700), 10);
    adapter.open(PIN, &Settings::Analog { bits: Some(12) }).unwrap();
    assert_eq!(adapter.query(PIN, Query::Resolution), Ok(10));
    assert_eq!(adapter.query(PIN, Query::Value), Ok(700));
}

#[test]
fn a_duty_spans_the_timers_whole_range() {
    for (top, bits) in [(1, 1), (255, 8), (1000, 9), (u16::MAX, 16)] {
        let timer = Timer { top, duty: 1.into() };
        let mut adapter = Pwm::new(2, &timer, 500);
        adapter.open(PIN, &Settings::Pwm { hz: Some(50) }).unwrap();
        assert_eq!(timer.duty.get(), 0);
        assert_eq!(adapter.query(PIN, Query::Resolution), Ok(bits));
        assert_eq!(adapter.query(PIN, Query::Hz), Ok(500));
        adapter.command(PIN, Command::Write((1 << bits) - 1)).unwrap();
        assert_eq!(timer.duty.get(), top);
        adapter.close(PIN);
        assert_eq!(timer.duty.get(), 0);
    }
}

#[test]
fn a_pwm_reports_the_frequency_that_it_was_tuned_to() {
    let timer = Timer { top: 255, duty: 0.into() };
    let mut adapter = Pwm::new(2, &timer, 500).on_open(|_, hz| Ok(hz.next_power_of_two()));
    adapter.open(PIN, &Settings::Pwm { hz: Some(50) }).unwrap();
    assert_eq!(adapter.query(PIN, Query::Hz), Ok(64));
}

#[test]
fn groups_nest_and_find_the_member_that_has_a_device() {
    let [red, green, button] = [(); 3].map(|()| Pin::default());
    let lights = [Output::new(10, &red), Output::new(11, &green)];
    let hardware: &mut dyn Hardware = &mut (lights, (Input::new(2, &button),));
    hardware.open(Device::Pin(11), &output(false, false)).unwrap();
    hardware.command(Device::Pin(11), Command::Write(1)).unwrap();
    assert_eq!((red.is_high.get(), green.is_high.get()), (false, true));
    hardware.close(Device::Pin(11));
    assert!(!green.is_high.get());

    assert_eq!(hardware.open(Device::Pin(12), &output(false, false)), Err(Error::Absent));
    assert_eq!(hardware.open(PIN, &output(false, false)), Err(Error::Unsupported));
    hardware.open(PIN, &input(true, true)).unwrap();
    button.is_high.set(true);
    assert_eq!((hardware.poll(), hardware.query(PIN, Query::Value)), (Some(PIN), Ok(1)));
}

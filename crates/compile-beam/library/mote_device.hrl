%% The numbers that the natives for pins and buses take, as in crates/io/src/numbers.rs.

%% The first of a device's settings.
-define(DIGITAL, 0).
-define(ANALOG, 1).
-define(PWM, 2).
-define(I2C, 3).
-define(SPI, 4).
-define(SERIAL, 5).

-define(QUERY_VALUE, 0).
-define(QUERY_RESOLUTION, 1).
-define(QUERY_HZ, 2).
-define(QUERY_READABLE, 3).
-define(QUERY_WRITABLE, 4).
-define(QUERY_CLEAR_TO_SEND, 5).
-define(QUERY_DATA_SET_READY, 6).

-define(COMMAND_WRITE, 0).
-define(COMMAND_DISCARD_INPUT, 1).
-define(COMMAND_DISCARD_OUTPUT, 2).
-define(COMMAND_DATA_TERMINAL_READY, 3).
-define(COMMAND_REQUEST_TO_SEND, 4).
-define(COMMAND_BREAK, 5).

-define(NO_PIN, 16#ffff).
-define(MOST_TRANSFER, 1024).
-define(MOST_I2C_TRANSFER, 260).

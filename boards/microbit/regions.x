_stack_start = ORIGIN(STACK) + LENGTH(STACK);
_stack_end = ORIGIN(STACK);
_store_start = ORIGIN(STORE);
_store_end = ORIGIN(STORE) + LENGTH(STORE);
/* The buffer is all the RAM that the statics leave. */
_buffer_start = ALIGN(__sheap, 8);
_buffer_end = ORIGIN(RAM) + LENGTH(RAM);

/* cortex-m-rt reads this for the names of interrupt handlers. Here they all share the default one. */

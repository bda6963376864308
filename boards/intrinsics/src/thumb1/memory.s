@ Copying and filling. Each goes by words if its addresses and its length allow, and else by bytes.

.section .text.mote_copy, "ax", %progbits

@ r0: to, which is kept. r1: from. r2: length.
routine memcpy, __aeabi_memcpy, __aeabi_memcpy4, __aeabi_memcpy8
routine memmove, __aeabi_memmove, __aeabi_memmove4, __aeabi_memmove8
    push {r0, lr}
    movs r3, r0
    orrs r3, r1
    orrs r3, r2
    lsls r3, r3, #30
    bne .Lcopy_bytes
    cmp r0, r1
    bhi .Lwords_down
    b .Lwords_up
1:  ldmia r1!, {r3}
    stmia r0!, {r3}
.Lwords_up:
    subs r2, #4
    bcs 1b
    pop {r0, pc}

1:  ldr r3, [r1, r2]
    str r3, [r0, r2]
.Lwords_down:
    subs r2, #4
    bcs 1b
    pop {r0, pc}

.Lcopy_bytes:
    cmp r0, r1
    bhi .Lbytes_down
    @ The index climbs to zero from below the ends.
    adds r0, r2
    adds r1, r2
    rsbs r2, r2, #0
    beq 2f
1:  ldrb r3, [r1, r2]
    strb r3, [r0, r2]
    adds r2, #1
    bne 1b
2:  pop {r0, pc}

1:  ldrb r3, [r1, r2]
    strb r3, [r0, r2]
.Lbytes_down:
    subs r2, #1
    bcs 1b
    pop {r0, pc}

.section .text.mote_fill, "ax", %progbits

@ r0: to, which is kept. r1: length. r2: the byte.
routine __aeabi_memclr, __aeabi_memclr4, __aeabi_memclr8
    movs r2, #0
routine __aeabi_memset, __aeabi_memset4, __aeabi_memset8
    movs r3, r0
    orrs r3, r1
    lsls r3, r3, #30
    bne .Lfill_bytes
    uxtb r2, r2
    lsls r3, r2, #8
    orrs r2, r3
    lsls r3, r2, #16
    orrs r2, r3
    b .Lfill_words
1:  str r2, [r0, r1]
.Lfill_words:
    subs r1, #4
    bcs 1b
    bx lr

1:  strb r2, [r0, r1]
.Lfill_bytes:
    subs r1, #1
    bcs 1b
    bx lr

@ Unsigned division of 64 bits. Rust never calls it with a divisor of zero.

.section .text.mote_divide_long, "ax", %progbits

@ Divides r1:r0 by r3:r2. It leaves the quotient in r1:r0, and the remainder in r3:r2.
routine __aeabi_uldivmod
    push {r4, r5, r6, r7, lr}
    cbnz r3, .Llong_divisor
    udiv r7, r1, r2         @ The quotient's high word
    mls r1, r7, r2, r1
    cbnz r1, .Llong_dividend
    udiv r6, r0, r2
    mls r2, r6, r2, r0
    b .Ldivided

@ The low word is two digits of 16 bits. With the divisor shifted to the top, a guess is nearly right.
.Llong_dividend:
    clz lr, r2
    lsl r2, r2, lr
    lsl r1, r1, lr
    rsb r4, lr, #32
    lsr r4, r0, r4
    orrs r1, r4
    lsl r0, r0, lr
    movs r6, #1             @ The digits push this bit out after two rounds
1:  lsrs r4, r2, #16
    adds r4, #1
    udiv r4, r1, r4         @ The guess, which is never too large
    lsrs r3, r1, #16
    lsls r1, r1, #16
    orr r1, r1, r0, lsr #16
    lsls r0, r0, #16
    umull r5, r12, r4, r2
    subs r1, r5
    sbc r3, r3, r12
2:  subs r1, r2
    sbcs r3, r3, #0
    itt pl
    addpl r4, #1
    bpl 2b
    add r1, r2
    lsls r6, r6, #16
    add r6, r4
    bcc 1b
    lsr r2, r1, lr
    movs r3, #0
.Ldivided:
    mov r0, r6
    mov r1, r7
    pop {r4, r5, r6, r7, pc}

@ The quotient has one word, and comes a bit at a time as the dividend moves up into r5:r4.
.Llong_divisor:
    mov r4, r1
    movs r5, #0
    movs r1, #32
1:  adds r0, r0
    adcs r4, r4
    adcs r5, r5
    cmp r4, r2
    sbcs r6, r5, r3
    bcc 2f
    subs r4, r2
    mov r5, r6
    adds r0, #1
2:  subs r1, #1
    bne 1b
    mov r2, r4
    mov r3, r5
    pop {r4, r5, r6, r7, pc}

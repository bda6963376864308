@ Unsigned division, a bit at a time. Rust never calls these with a divisor of zero.

.section .text.mote_divide, "ax", %progbits

@ Divides r0 by r1. It leaves the quotient in r0, and the remainder in r1.
routine __aeabi_uidiv, __aeabi_uidivmod
    movs r2, r1             @ The divisor, shifted up until it is past half of the dividend
    movs r1, r0
    lsrs r0, r0, #1
    movs r3, #0             @ How far
    b 2f
1:  lsls r2, r2, #1
    adds r3, #1
2:  cmp r2, r0
    bls 1b
    movs r0, #0
3:  cmp r1, r2
    bcc 4f
    subs r1, r2
4:  adcs r0, r0             @ The carry says whether it was subtracted
    lsrs r2, r2, #1
    subs r3, #1
    bcs 3b
    bx lr

.section .text.mote_divide_long, "ax", %progbits

@ Divides r1:r0 by r3:r2. It leaves the quotient in r1:r0, and the remainder in r3:r2.
routine __aeabi_uldivmod
    push {r4, r5, r6, lr}
    movs r4, #0             @ The dividend moves up into r5:r4, and the quotient follows it
    movs r5, #0
    movs r6, #64
1:  adds r0, r0
    adcs r1, r1
    adcs r4, r4
    adcs r5, r5
    cmp r5, r3
    bne 2f
    cmp r4, r2
2:  bcc 3f
    subs r4, r2
    sbcs r5, r3
    adds r0, #1
3:  subs r6, #1
    bne 1b
    movs r2, r4
    movs r3, r5
    pop {r4, r5, r6, pc}

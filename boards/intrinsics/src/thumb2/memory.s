@ Copying and filling. A single word may be at any address, but a pair must be aligned.

.section .text.mote_copy, "ax", %progbits

@ r0: to. r1: from. r2: length.
routine __aeabi_memmove4, __aeabi_memmove8
    subs r3, r0, r1
    cmp r3, r2
    blo .Lcopy_down
routine __aeabi_memcpy4, __aeabi_memcpy8
    subs r2, #16
    blo 2f
1:  ldrd r3, r12, [r1], #8
    strd r3, r12, [r0], #8
    ldrd r3, r12, [r1], #8
    strd r3, r12, [r0], #8
    subs r2, #16
    bhs 1b
2:  adds r2, #16
    bne .Lcopy_up
    bx lr

routine __aeabi_memmove
    subs r3, r0, r1
    cmp r3, r2
    blo .Lcopy_down
routine __aeabi_memcpy
    cmp r2, #32
    blo .Lcopy_up
    orr r3, r0, r1
    lsls r3, r3, #30
    beq __aeabi_memcpy4
.Lcopy_up:
    subs r2, #4
    blo 2f
1:  ldr r3, [r1], #4
    str r3, [r0], #4
    subs r2, #4
    bhs 1b
2:  adds r2, #4
    beq 4f
3:  ldrb r3, [r1], #1
    strb r3, [r0], #1
    subs r2, #1
    bne 3b
4:  bx lr

1:  ldr r3, [r1, r2]
    str r3, [r0, r2]
.Lcopy_down:
    subs r2, #4
    bhs 1b
    adds r2, #3
    bmi 3f
2:  ldrb r3, [r1, r2]
    strb r3, [r0, r2]
    subs r2, #1
    bhs 2b
3:  bx lr

.section .text.mote_fill, "ax", %progbits

@ r0: to. r1: length. r2: the byte.
routine __aeabi_memset, __aeabi_memset4, __aeabi_memset8
    uxtb r2, r2
    mov r3, #0x01010101
    muls r2, r3, r2
    b .Lfill
routine __aeabi_memclr, __aeabi_memclr4, __aeabi_memclr8
    movs r2, #0
.Lfill:
    lsls r3, r0, #30
    bne 3f
    subs r1, #16
    blo 2f
1:  strd r2, r2, [r0], #8
    strd r2, r2, [r0], #8
    subs r1, #16
    bhs 1b
2:  adds r1, #16
3:  subs r1, #4
    blo 5f
4:  str r2, [r0, r1]
    subs r1, #4
    bhs 4b
5:  adds r1, #3
    bmi 7f
6:  strb r2, [r0, r1]
    subs r1, #1
    bhs 6b
7:  bx lr

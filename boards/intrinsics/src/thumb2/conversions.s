@ Between a double in r1:r0, and an integer of 32 bits or a float in r0.

.section .text.mote_integer_to_double, "ax", %progbits

routine __aeabi_i2d
    ands r1, r0, #SIGN
    bpl 1f
    negs r0, r0
    b 2f
routine __aeabi_ui2d
    movs r1, #0
1:  cbz r0, 3f
2:  clz r2, r0
    lsls r0, r2
    movw r3, #1053
    subs r3, r2
    orr r1, r1, r3, lsl #20
    add r1, r1, r0, lsr #11
    lsls r0, r0, #21
3:  bx lr

.section .text.mote_float_to_double, "ax", %progbits

routine __aeabi_f2d
    and r1, r0, #SIGN
    ubfx r3, r0, #23, #8
    lsls r0, r0, #9
    cmp r3, #0xff
    it eq
    movweq r3, #0x7ff - 896
    cbnz r3, 2f
    cbz r0, 3f
    clz r2, r0              @ A subnormal float is a normal double
    negs r3, r2
    adds r2, #1
    lsls r0, r2
2:  add r3, r3, #896        @ The difference between the biases
    orr r1, r1, r3, lsl #20
    orr r1, r1, r0, lsr #12
    lsls r0, r0, #20
3:  bx lr

.section .text.mote_double_to_float, "ax", %progbits

routine __aeabi_d2f
    if_nan r0, r1, 4f
    ubfx r3, r1, #20, #11
    lsls r2, r1, #11        @ The significand's top word, whose last bit stands for all the rest
    orr r2, r2, r0, lsr #21
    orr r2, r2, #SIGN
    lsls r0, r0, #11
    it ne
    orrne r2, r2, #1
    and r0, r1, #SIGN
    subw r3, r3, #897       @ The float's exponent field, less one
    cmp r3, #0xfe
    bge 3f
    cmn r3, #24
    blt 5f
1:  cmp r3, #0
    bge 2f
    lsrs r2, r2, #1
    it cs
    orrcs r2, r2, #1
    adds r3, #1
    b 1b
2:  orr r0, r0, r3, lsl #23
    lsls r1, r2, #24
    lsrs r3, r2, #9         @ Carry if it is past half way, or there and odd
    sbcs r1, r1, #SIGN
    adc r0, r0, r2, lsr #8
    bx lr
4:  mov r0, #0x00400000
3:  orr r0, r0, #0x7f800000
5:  bx lr

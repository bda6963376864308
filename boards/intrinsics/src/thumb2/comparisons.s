@ Comparing doubles. x is in r1:r0, y is in r3:r2, and the answer goes in r0.

.macro if_nan low, high, label
    cmp \low, #1
    adc r12, \high, \high
    cmn r12, #0x200000
    bhi \label
.endm

.macro negate_both
    eor r1, r1, #0x80000000
    eor r3, r3, #0x80000000
.endm

@ Answers with the top bit of r1, or with its opposite.
.macro answer_sign inverted
.if \inverted
    mvns r1, r1
.endif
    lsrs r0, r1, #31
    bx lr
.endm

@ Numbers of one sign are in the order of their bits, or in the reverse.
.macro less_than inverted
    if_nan r0, r1, .Lfalse
    if_nan r2, r3, .Lfalse
    orrs r12, r1, r3
    bmi 1f
    subs r0, r2
    sbcs r1, r3
    answer_sign \inverted
1:  tst r1, r3
    bpl 2f
    subs r2, r0
    sbc r1, r3, r1
    answer_sign \inverted
2:  orrs r0, r2
    orrs r0, r0, r12, lsl #1
    it eq
    moveq r1, #0            @ The two zeros are equal
    answer_sign \inverted
.endm

.section .text.mote_compare, "ax", %progbits

routine __aeabi_dcmpgt
    negate_both
routine __aeabi_dcmplt
    less_than 0

routine __aeabi_dcmple
    negate_both
routine __aeabi_dcmpge
    less_than 1

routine __aeabi_dcmpun
    if_nan r0, r1, .Ltrue
    if_nan r2, r3, .Ltrue
.Lfalse:
    movs r0, #0
    bx lr

routine __aeabi_dcmpeq
    cmp r0, r2
    bne .Lfalse
    cmp r1, r3
    beq 1f
    orrs r1, r3
    orrs r0, r0, r1, lsl #1
    bne .Lfalse
1:  if_nan r0, r1, .Lfalse
.Ltrue:
    movs r0, #1
    bx lr

@ IEEE 754's arithmetic on doubles. x is in r1:r0, y is in r3:r2, and the result goes in r1:r0.
@
@ A result on its way to .Lround has its significand in r1:r0 with the top bit at 20, what lies below
@ that in r12, its exponent field less one in r4, and its sign alone in r5.

.equ SIGN, 0x80000000
.equ TOP_BIT, 0x100000
@ Exponent fields from here on take the long way. It is the last that an instruction can hold.
.equ HUGE, 0x7f8

.macro enter
    push {r4, r5, r6, r7, lr}
.endm

.macro leave
    pop {r4, r5, r6, r7, pc}
.endm

.macro exponents
    ubfx r4, r1, #20, #11
    ubfx r6, r3, #20, #11
.endm

.macro test_zero low, high
    orrs r12, \low, \high, lsl #1
.endm

.macro double_result
    adds r12, r12, r12
    adcs r0, r0
    adcs r1, r1
    subs r4, #1
.endm

.macro halve_result
    lsrs r1, r1, #1
    rrxs r0, r0
    rrxs r12, r12
.endm

.section .text.mote_doubles, "ax", %progbits

routine __aeabi_dsub
    eor r3, r3, #SIGN
routine __aeabi_dadd
    enter
    lsls r4, r1, #1
    cmp r0, r2
    sbcs r4, r4, r3, lsl #1
    bcs 1f
    mov r4, r0              @ x becomes the one that is further from zero
    mov r0, r2
    mov r2, r4
    mov r4, r1
    mov r1, r3
    mov r3, r4
1:  exponents
    and r5, r1, #SIGN
    eor r7, r1, r3
    cbz r6, .Ladd_tiny
    cmp r4, #HUGE
    bhs .Ladd_huge
.Ladd_normal:
    mov r12, #1
    bfi r3, r12, #20, #12
    subs r6, r4, r6
    cmp r6, #32
    bhs .Ladd_far
.Ladd_near:
    bfi r1, r12, #20, #12
    rsb lr, r6, #32
    lsl r12, r2, lr
    lsrs r2, r6
    lsl lr, r3, lr
    orr r2, r2, lr
    lsrs r3, r6
    subs r4, #1
    cmp r7, #0
    bmi .Lsubtract
    adds r0, r2
    adcs r1, r3
.Lshorten:
    cmp r1, #2 * TOP_BIT
    blo .Lround
    halve_result
    adds r4, #1
    b .Lshorten

.Ladd_tiny:
    test_zero r2, r3
    beq 1f
    cmp r4, #64
    bhs .Lleave
    bl .Lnormalize_operands
    b .Ladd_normal
1:  test_zero r0, r1
    it eq
    andeq r1, r3
.Lleave:
    leave

.Ladd_huge:
    movw r12, #0x7ff
    cmp r4, r12
    bne .Ladd_normal
    cmp r6, r12
    bne .Lleave
    cmp r7, #0
    bmi .Lnan
    leave

@ Of the bits that go first, it matters only whether there are any.
.Ladd_far:
    cmp r6, #54
    bhi .Lleave
    lsls lr, r2, #9
    lsr r2, r2, #23
    orr r2, r2, r3, lsl #9
    it ne
    orrne r2, r2, #1
    lsrs r3, r3, #23
    subs r6, #23
    b .Ladd_near

.Lsubtract:
    rsbs r12, r12, #0
    sbcs r0, r2
    sbcs r1, r3
    cmp r1, #TOP_BIT
    bhs .Lround
    double_result
    cmp r1, #TOP_BIT
    bhs .Lround
@ Shifts up a result that has nothing in r12.
.Llengthen:
    cbnz r1, 1f
    cmp r0, #0
    beq .Lleave
    lsrs r1, r0, #11
    lsls r0, r0, #21
    subs r4, #21
    b .Llengthen
1:  clz r2, r1
    subs r2, #11
    subs r4, r2
    lsls r1, r2
    rsb r3, r2, #32
    lsr r3, r0, r3
    orrs r1, r3
    lsls r0, r2
    b .Lround

routine __aeabi_l2d
    enter
    ands r5, r1, #SIGN
    bpl 1f
    negs r0, r0
    sbc r1, r1, r1, lsl #1
    b 1f
routine __aeabi_ul2d
    enter
    movs r5, #0
1:  movw r4, #1074
    mov r12, #0
    cmp r1, #TOP_BIT
    blo .Llengthen
    b .Lshorten

routine __aeabi_dmul
    enter
    eor r5, r1, r3
    and r5, r5, #SIGN
    exponents
    cbz r4, .Lmultiply_unusual
    cbz r6, .Lmultiply_unusual
    cmp r4, #HUGE
    bhs .Lmultiply_unusual
    cmp r6, #HUGE
    bhs .Lmultiply_unusual
.Lmultiply_normal:
    add r4, r6
    subw r4, r4, #1023
    ubfx r6, r1, #0, #20
    orr r6, r6, #TOP_BIT
    lsls r3, r3, #11
    orr r3, r3, r2, lsr #21
    orr r3, r3, #SIGN
    lsls r2, r2, #11
    umull r7, r1, r0, r2
    umull r12, r0, r0, r3
    umaal r12, r1, r6, r2
    umaal r0, r1, r6, r3
    orr r7, r7, r7, lsl #16 @ Of the lowest word, it matters only whether it is zero
    orr r12, r12, r7, lsr #16
    cmp r1, #TOP_BIT
    bhs .Lround
    double_result
.Lround:
    cmp r4, #HUGE
    bhs .Lextreme
.Lround_in_range:
    lsrs r2, r0, #1         @ Carry if it is past half way, or there and odd
    sbcs r2, r12, #SIGN
    adcs r0, r0, #0
    adc r1, r1, r4, lsl #20
    orrs r1, r5
    leave

.Lmultiply_unusual:
    movw r7, #0x7ff
    cmp r4, r7
    it ne
    cmpne r6, r7
    beq 1f
    test_zero r0, r1
    beq .Lzero
    test_zero r2, r3
    beq .Lzero
    bl .Lnormalize_operands
    b .Lmultiply_normal
1:  test_zero r0, r1
    beq .Lnan
    test_zero r2, r3
    beq .Lnan
    bl .Lrefuse_nans
    b .Linfinity

.Lextreme:
    bmi 1f
    movw r2, #0x7fe
    cmp r4, r2
    blo .Lround_in_range
.Linfinity:
    orr r5, r5, #0x7f000000
    orr r5, r5, #0x00f00000
.Lzero:
    mov r1, r5
    movs r0, #0
    leave
1:  cmn r4, #54
    blt .Lzero
2:  halve_result
    it cs
    orrcs r12, r12, #1
    adds r4, #1
    bne 2b
    b .Lround_in_range

.Lrefuse_nans:
    if_nan r0, r1, .Lnan
    if_nan r2, r3, .Lnan
    bx lr
.Lnan:
    mov r5, #TOP_BIT / 2
    b .Linfinity

@ Gives a subnormal operand its top bit, and an exponent field to match. Neither may be zero.
.macro normalize low, high, exponent
    cbnz \exponent, 2f
1:  adds \low, \low
    adcs \high, \high
    tst \high, #TOP_BIT
    bne 2f
    subs \exponent, #1
    b 1b
2:
.endm

.Lnormalize_operands:
    normalize r0, r1, r4
    normalize r2, r3, r6
    bx lr

routine __aeabi_ddiv
    enter
    eor r5, r1, r3
    and r5, r5, #SIGN
    exponents
    cbz r4, .Ldivide_unusual
    cbz r6, .Ldivide_unusual
    cmp r4, #HUGE
    bhs .Ldivide_unusual
    cmp r6, #HUGE
    blo .Ldivide_normal
.Ldivide_unusual:
    bl .Lrefuse_nans
    movw r7, #0x7ff
    cmp r6, r7
    bne 1f
    cmp r4, r7
    beq .Lnan
    b .Lzero
1:  cmp r4, r7
    beq .Linfinity
    test_zero r2, r3
    bne 2f
    test_zero r0, r1
    beq .Lnan
    b .Linfinity
2:  test_zero r0, r1
    beq .Lzero
    bl .Lnormalize_operands
.Ldivide_normal:
    subs r4, r6
    addw r4, r4, #1022
    movs r6, #1
    bfi r1, r6, #20, #12
    bfi r3, r6, #20, #12
    cmp r0, r2
    sbcs r6, r1, r3
    bcs 1f
    adds r0, r0             @ The quotient is to be from one to two
    adcs r1, r1
    subs r4, #1
1:  add lr, r3, #1
    negs r2, r2
    sbc r3, r3, r3, lsl #1
    movs r6, #0
    movs r7, #0
@ Six digits of nine bits gather in r7:r6. Each is a guess that may be one short, which the next makes up.
2:  lsls r1, r1, #9
    orr r1, r1, r0, lsr #23
    lsls r0, r0, #9
    udiv r12, r1, lr
    umlal r0, r1, r12, r2
    mla r1, r12, r3, r1
    lsls r7, r7, #9
    orr r7, r7, r6, lsr #23
    adds r6, r12, r6, lsl #9
    adc r7, r7, #0
    cmp r7, #2 * TOP_BIT
    blo 2b
    adds r2, r0
    adcs r3, r1
    itt cs
    movcs r0, r2
    movcs r1, r3
    adcs r6, r6, #0
    adc r7, r7, #0
    orrs r0, r1
    lsl r12, r6, #30
    it ne
    orrne r12, r12, #1
    lsrs r0, r6, #2
    orr r0, r0, r7, lsl #30
    lsrs r1, r7, #2
    b .Lround

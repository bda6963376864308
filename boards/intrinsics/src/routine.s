@ Starts a routine that has each of these names.
.macro routine names:vararg
.irp name, \names
.global \name
.type \name, %function
.thumb_func
\name:
.endr
.endm

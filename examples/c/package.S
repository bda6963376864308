// Puts app.mote among the constants, which on a chip are in flash.

        .section .rodata
        .global package, package_size
        .balign 4
package_size:
        .long end - package
package:
        .incbin "app.mote"
end:

#ifdef __linux__
        .section .note.GNU-stack, "", %progbits
#endif

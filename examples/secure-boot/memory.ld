/* Three parts of flash; boot.sh knows them too. The Makefile makes IMAGE one of them. */
MEMORY
{
    BOOT (rx) : ORIGIN = 0x00000000, LENGTH = 64K
    SIGNATURE (r) : ORIGIN = 0x00010000, LENGTH = 128K
    APPLICATION (rx) : ORIGIN = 0x00030000, LENGTH = 512K
    RAM (rw) : ORIGIN = 0x20000000, LENGTH = 64K
    KERNEL_RAM (rx) : ORIGIN = 0x21000000, LENGTH = 64K
}

retirement_fuse = ORIGIN(BOOT) + LENGTH(BOOT) - 4;
signature_slot = ORIGIN(SIGNATURE);
application_slot = ORIGIN(APPLICATION);
application_slot_bytes = LENGTH(APPLICATION);
stack_top = ORIGIN(RAM) + LENGTH(RAM);

ENTRY(reset)

SECTIONS
{
    .text : { KEEP(*(.vectors)) *(.text .text.* .rodata .rodata.*) . = ALIGN(4); } > IMAGE
    /* Empty, unless the library was built with HBS_KERNEL_SECTION=.hbs_kernels. */
    .kernels : { kernels_start = .; *(.hbs_kernels) . = ALIGN(4); kernels_end = .; } > KERNEL_RAM AT > IMAGE
    .data : { data_start = .; *(.data .data.*) . = ALIGN(4); data_end = .; } > RAM AT > IMAGE
    .bss (NOLOAD) : { *(.bss .bss.*) . = ALIGN(4); bss_end = .; } > RAM
    /DISCARD/ : { *(.ARM.exidx*) }
}

kernels_image = LOADADDR(.kernels);
data_image = LOADADDR(.data);
image_bytes = ABSOLUTE(data_image + SIZEOF(.data) - ADDR(.text));

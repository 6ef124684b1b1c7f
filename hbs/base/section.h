/* Where the kernels lie. With -DHBS_KERNEL_SECTION=NAME, the Cortex-M4 kernels and their tables go
 * into the linker section NAME, so that firmware can run them from RAM.
 * Otherwise no kernel keeps a constant among its code, which execute-only flash could not read. */
#ifndef HBS_SECTION_H
#define HBS_SECTION_H

#include "hbs/base/core_check.h"

/* clang-format off */
#ifdef __ASSEMBLER__

/* Each use starts a section of its own, which the linker drops if nothing calls it. Sections that
 * share a name need `unique` for that: binutils 2.35 or later, or clang. */
#ifdef HBS_KERNEL_SECTION
#define HBS_KERNEL_CODE(name) .section HBS_KERNEL_SECTION, "ax", %progbits, unique, __COUNTER__
#define HBS_KERNEL_DATA(name) HBS_KERNEL_CODE(name)
#else
#define HBS_KERNEL_CODE(name) .section .text.name, "ax", %progbits
#define HBS_KERNEL_DATA(name) .section .rodata.name, "a", %progbits
#endif
/* clang-format on */

/* For a table in C that a kernel reads. A file may mark only one, or the linker keeps them all. */
#elif defined(HBS_KERNEL_SECTION)
#define HBS_QUOTED(name) #name
#define HBS_IN_SECTION(name) __attribute__((section(HBS_QUOTED(name))))
#define HBS_KERNEL_TABLE HBS_IN_SECTION(HBS_KERNEL_SECTION)
#else
#define HBS_KERNEL_TABLE
#endif

#endif

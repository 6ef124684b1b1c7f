"""`ref` gives the PC's bytes on RV32 and on big-endian PowerPC, in qemu-user and without libc."""

import subprocess

import pytest

from hbsm4 import paths, variants
from hbsm4.bench import samples

pytestmark = pytest.mark.full

PROCESSORS = {
    "riscv32": (
        "riscv64-unknown-elf-gcc -march=rv32imac -mabi=ilp32 -Wl,--no-relax",
        "mv a0, %0; li a7, 93; ecall",
    ),
    "ppc": ("powerpc-linux-gnu-gcc -fno-pic -fno-stack-protector", "mr 3, %0; li 0, 1; sc"),
}
STRING_H = """#include <stddef.h>
void *memcpy(void *, const void *, size_t), *memmove(void *, const void *, size_t);
void *memset(void *, int, size_t);
"""
MAIN = """
#include <string.h>
#include "api.h"
void *memmove(void *out, const void *in, size_t length) {
    volatile char *to = out; const char *from = in;
    for (size_t i = 0; i < length; i++) {
        size_t at = to < from ? i : length - 1 - i;
        to[at] = from[at];
    }
    return out;
}
void *memcpy(void *out, const void *in, size_t length) { return memmove(out, in, length); }
void *memset(void *out, int value, size_t length) {
    while (length) { ((volatile char *)out)[--length] = value; }
    return out;
}
static const uint8_t seeds[] = {SEEDS}, hedge[] = {HEDGE}, expected[] = {EXPECTED};
int randombytes(uint8_t *out, size_t length) {
    static int calls;
    return !memcpy(out, calls++ ? hedge : seeds, length);
}
void _start(void) {
    static uint8_t made[sizeof expected], key[CRYPTO_SECRETKEYBYTES];
    uint8_t *signature = made + CRYPTO_PUBLICKEYBYTES;
    size_t length;
    int wrong = crypto_sign_keypair(made, key)
        || crypto_sign_signature(signature, &length, seeds, 99, key)
        || crypto_sign_verify(signature, length, seeds, 99, made)
        || !crypto_sign_verify(signature, length, seeds, 98, made);
    for (size_t i = 0; i < sizeof made; i++) { wrong |= made[i] != expected[i]; }
    __asm__ volatile("EXIT" : : "r"(wrong));
}
"""
SETS = [f"lms-{name}-w4-h2" for name, each in variants.HASHES.items() if each.stateful]
SETS += ["xmssmt-robust-shake256-w16-h4-d2", "xmss-cs-sha256-w16-h2", "slhdsa-sha2-192f"]


@pytest.mark.parametrize("name", SETS)
@pytest.mark.parametrize("processor", PROCESSORS)
def test_keys_and_signatures(tmp_path, processor, name):
    variant, (compiler, leave) = variants.parse(name), PROCESSORS[processor]
    key, seeds = samples.ReferenceKey(variant, 0), samples.random("key", 0)
    main = MAIN.replace("EXIT", leave)
    arrays = {"SEEDS": seeds, "HEDGE": samples.random("sign", 0)}
    for word, data in (arrays | {"EXPECTED": key.public_key + key.sign(0, seeds[:99])}).items():
        main = main.replace(word, ",".join(map(str, data)))
    for file, text in {
        "main.c": main,
        "string.h": STRING_H,
        "api.h": variants.api_header(variant),
    }.items():
        (tmp_path / file).write_text(text)
    root = paths.source_root()
    command = [
        *compiler.split(),
        "-O2",
        "-ffreestanding",
        "-nostdlib",
        "-static",
        "-I.",
        f"-I{root}",
    ]
    command += ["main.c", *(root / each for each in paths.library_sources("portable")), "-lgcc"]
    subprocess.run(command, cwd=tmp_path, check=True)
    assert subprocess.run([f"qemu-{processor}", tmp_path / "a.out"]).returncode == 0
